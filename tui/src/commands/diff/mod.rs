//! `siltbox diff`: plays two files in step, up to the first tick at which their states differ.
//!
//! It compares what the runs do, not what they expect: a failed expectation does not stop it.

mod differences;
mod pictures;

use std::path::PathBuf;
use std::process::ExitCode;

use differences::Differences;
use miette::ensure;
use pictures::Pictures;
use serde_json::json;
use siltbox_core::{Machine, World};

use crate::files::output::Output;
use crate::files::overlap::{self, Role};
use crate::flags::ThreadCount;
use crate::messages::{print, printable, warn};
use crate::pictures::PictureFlags;
use crate::progress;
use crate::script::{CUT_OFF, Fault, Playback, spare_scripts};
use crate::threads::Threads;

/// Find the first tick at which two runs part
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("picture").multiple(true))]
#[command(after_help = "Exit status: 0 if the runs are the same, 1 if they part.

Example:
  siltbox diff before.silt after.silt --png parting.png --scale 4")]
pub struct Args {
    /// A script, a recording or a snapshot
    a: PathBuf,
    /// Another
    b: PathBuf,
    #[command(flatten)]
    threads: ThreadCount,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Play on from the parting to the first tick at which the pictures differ, and draw that one
    #[arg(long, group = "picture")]
    visible: bool,
    #[command(flatten)]
    look: PictureFlags,
    /// Write a picture of both states and, on their right, of what differs
    #[arg(long, value_name = "FILE", group = "picture")]
    png: Option<PathBuf>,
}

/// How two runs compare.
#[derive(Clone, Copy, PartialEq)]
enum Parting {
    Never,
    /// Their states differ.
    States {
        /// Whether both have another tick.
        goes_on: bool,
    },
    /// The one of this index ends, and the other goes on.
    Ended(usize),
}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        overlap::distinct([&self.a, &self.b], &self.png)?;
        overlap::declare(&self.png, Role::Other);
        spare_scripts(&self.png)?;
        let mut runs = [Playback::open(&self.a)?, Playback::open(&self.b)?];
        let png = self.png.as_deref().map(Output::create).transpose()?;
        let threads = Threads::new(self.threads.count)?;
        let parting = threads.install(|machine| part(&mut runs, machine))?;
        let (tick, mut differences) = (runs[0].world().ticks(), Differences::default());
        let (mut sequel, mut visible_tick) = (String::new(), None);
        if let Parting::States { goes_on } = parting {
            differences = Differences::between(runs.each_ref().map(Playback::world));
            if self.visible {
                let is_seen = threads.install(|machine| self.go_on(&mut runs, goes_on, machine))?;
                let (last, worlds) =
                    (runs[0].world().ticks(), runs.each_ref().map(Playback::world));
                visible_tick = is_seen.then_some(last);
                sequel = match is_seen {
                    true if last == tick => "\nthe pictures differ at once".into(),
                    true => format!(
                        "\nthe pictures first differ at tick {last}{}",
                        Differences::between(worlds)
                    ),
                    false => {
                        format!("\nthe pictures are the same up to tick {last}, where a run ends")
                    }
                };
            } else if goes_on && !self.json {
                sequel = self.offer(runs.each_ref().map(Playback::world)).into();
            }
        }
        runs.iter_mut().try_for_each(Playback::spare_named_files)?;
        if let Some(png) = png {
            let worlds = runs.each_ref().map(Playback::world);
            let mut pictures = Pictures::new(&self.look, worlds)?;
            png.fill(|out| pictures.write_png(worlds, out))?;
        }
        if self.json {
            let listed = differences.listed.iter();
            let listed: Vec<_> =
                listed.map(|(at, a, b)| json!({"at": at, "a": a, "b": b})).collect();
            let (same, count) = (parting == Parting::Never, differences.count);
            print(json!({
                "same": same,
                "tick": tick,
                "count": count,
                "differences": listed,
                "parts": differences.parts,
                "visible_tick": visible_tick,
            }))?;
        } else {
            print(match parting {
                Parting::Never => format!("the runs are the same, up to their end at tick {tick}"),
                Parting::States { .. } => {
                    format!("the runs part at tick {tick}{differences}{sequel}")
                }
                Parting::Ended(run) => format!(
                    "the runs are the same up to tick {tick}, where {} ends and the other goes on",
                    printable(&[&self.a, &self.b][run].to_string_lossy())
                ),
            })?;
        }
        Ok(ExitCode::from(u8::from(parting != Parting::Never)))
    }

    /// Plays on from a parting until the pictures differ, or one of the runs ends.
    fn go_on(
        &self,
        runs: &mut [Playback; 2],
        mut goes_on: bool,
        machine: &Machine<'_>,
    ) -> miette::Result<bool> {
        let mut pictures = Pictures::new(&self.look, runs.each_ref().map(Playback::world))?;
        loop {
            let differ = pictures.differ(runs.each_ref().map(Playback::world))?;
            if differ || !goes_on {
                return Ok(differ);
            }
            for run in &mut *runs {
                run.tick(machine);
                goes_on &= commands(run, machine)?;
            }
        }
    }

    /// What to say of a parting that no picture shows.
    fn offer(&self, worlds: [&World<'_>; 2]) -> &'static str {
        match Pictures::new(&self.look, worlds).and_then(|mut pictures| pictures.differ(worlds)) {
            Ok(false) => "\nthe pictures are still the same: --visible plays on until they differ",
            _ => "",
        }
    }
}

/// Plays both runs until they part. The one that starts earlier first catches up.
fn part(runs: &mut [Playback; 2], machine: &Machine<'_>) -> miette::Result<Parting> {
    let bar = progress::bar("comparing", 0);
    if !bar.is_hidden() {
        bar.set_length(runs[0].last_tick().min(runs[1].last_tick()));
    }
    let mut goes_on = [commands(&mut runs[0], machine)?, commands(&mut runs[1], machine)?];
    loop {
        let ticks = runs.each_ref().map(|run| run.world().ticks());
        if ticks[0] == ticks[1] {
            match goes_on {
                _ if runs[0].world().hash() != runs[1].world().hash() => {
                    return Ok(Parting::States { goes_on: goes_on == [true; 2] });
                }
                [false, false] => return Ok(Parting::Never),
                [true, true] => {}
                [first, _] => return Ok(Parting::Ended(first.into())),
            }
        }
        for run in (0..2).filter(|&run| ticks[run] <= ticks[1 - run]) {
            let (ends, starts) = (ticks[run], ticks[1 - run]);
            ensure!(
                goes_on[run],
                "the runs share no tick: one ends at {ends}, and the other starts at {starts}"
            );
            runs[run].tick(machine);
            goes_on[run] = commands(&mut runs[run], machine)?;
        }
        bar.set_position(ticks[0].min(ticks[1]));
    }
}

/// Carries out the commands of this tick. Returns whether another tick follows.
fn commands(run: &mut Playback, machine: &Machine<'_>) -> Result<bool, Fault> {
    let goes_on = run.finish_tick(machine, &mut ())?;
    if !goes_on && run.outcome().cut_off {
        warn(Fault::new(run.path(), CUT_OFF));
    }
    Ok(goes_on)
}
