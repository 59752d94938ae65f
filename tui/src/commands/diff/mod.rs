//! `siltbox diff`: plays two files in step, up to the first tick at which their states differ.
//!
//! It compares what the runs do, not what they expect: a failed expectation does not stop it.

mod differences;

use std::path::PathBuf;
use std::process::ExitCode;

use differences::Differences;
use miette::ensure;
use serde_json::json;
use siltbox_core::{Machine, Rgb, Size, World};

use crate::files::output::Output;
use crate::files::overlap::{self, Role};
use crate::flags::ThreadCount;
use crate::messages::{print, printable, warn};
use crate::pictures::{self, Camera, PictureFlags};
use crate::progress;
use crate::script::{CUT_OFF, Cue, Fault, Playback, spare_scripts};
use crate::threads::Threads;

/// Pixels between the panels of the picture.
const GAP: usize = 4;

/// What marks a pixel that differs. No scene has much of it.
const MARK: Rgb = Rgb::hex(0xff_20e0);

/// Find the first tick at which two runs part
#[derive(clap::Args)]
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
    States,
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
        let parting =
            Threads::new(self.threads.count)?.install(|machine| part(&mut runs, machine))?;
        runs.iter_mut().try_for_each(Playback::spare_named_files)?;
        let worlds = runs.each_ref().map(Playback::world);
        let mut differences = Differences::default();
        if parting == Parting::States {
            differences.find(worlds);
        }
        if let Some(png) = png {
            self.picture(worlds, png)?;
        }
        let tick = worlds[0].ticks();
        if self.json {
            let listed = differences.listed.iter();
            let listed: Vec<_> =
                listed.map(|(at, a, b)| json!({"at": at, "a": a, "b": b})).collect();
            let (same, count) = (parting == Parting::Never, differences.count);
            print(json!({"same": same, "tick": tick, "count": count, "differences": listed}))?;
        } else {
            print(match parting {
                Parting::Never => format!("the runs are the same, up to their end at tick {tick}"),
                Parting::States => format!("the runs part at tick {tick}{differences}"),
                Parting::Ended(run) => format!(
                    "the runs are the same up to tick {tick}, where {} ends and the other goes on",
                    printable(&[&self.a, &self.b][run].to_string_lossy())
                ),
            })?;
        }
        Ok(ExitCode::from(u8::from(parting != Parting::Never)))
    }

    fn picture(&self, worlds: [&World<'_>; 2], out: Output) -> miette::Result<()> {
        let mut first = Camera::new(&self.look, worlds[0])?;
        let mut second = Camera::new(&self.look.at_size(first.size()), worlds[1])?;
        let (width, height) = (first.size().width as usize, first.size().height);
        let size = Size::new((3 * width + 2 * GAP) as u32, height);
        out.fill(|out| {
            let (a, b) = (first.pixels(worlds[0])?, second.pixels(worlds[1])?);
            pictures::write_png(out, size, |rows| {
                a.chunks(width).zip(b.chunks(width)).try_for_each(|(a, b)| {
                    let dim = |color: &Rgb| Rgb::BLACK.mix(Rgb::WHITE, u32::from(color.luma()) / 2);
                    let marks = a.iter().zip(b).map(|(a, b)| if a == b { dim(a) } else { MARK });
                    rows(&[a, b, &marks.collect::<Vec<_>>()].join(&[Rgb::WHITE; GAP][..]))
                })
            })
        })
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
                    return Ok(Parting::States);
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
    loop {
        match run.step(machine, &mut ()) {
            Ok(Cue::Tick) => return Ok(true),
            Ok(Cue::End) => {
                if run.outcome().cut_off {
                    warn(Fault::new(run.path(), CUT_OFF));
                }
                return Ok(false);
            }
            Err(fault) if fault.failed_at.is_none() => return Err(fault),
            _ => {}
        }
    }
}
