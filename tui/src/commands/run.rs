//! `siltbox run`: plays a script without a terminal, and writes what was asked for.
//!
//! When an expectation fails, the state at that line is still shown and dumped, but it is neither
//! saved nor recorded.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use miette::IntoDiagnostic;
use serde_json::json;

use crate::files::output::Output;
use crate::files::overlap::{self, Role};
use crate::files::snapshot::Snapshot;
use crate::files::target;
use crate::flags::ThreadCount;
use crate::messages::{print, tell, warn};
use crate::pictures::{PictureTaker, Shots};
use crate::scenes::dump::{Dump, hex};
use crate::script::{CUT_OFF, Fault, Playback, spare_scripts};
use crate::threads::Threads;

/// Run a script, a recording or a snapshot, with no terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  siltbox run dam.silt --json
  siltbox run dam.silt --png dam.png --scale 4 --view temperature
  siltbox run dam.silt --gif dam.gif --fps 20 --from 60 --to 600")]
pub struct Args {
    /// The file, or - for standard input
    script: PathBuf,
    #[command(flatten)]
    threads: ThreadCount,
    /// Print the scene, the tick, the hash and the time spent in ticks as JSON
    #[arg(long)]
    json: bool,
    /// Write the last state as JSON
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,
    /// Write a self-contained recording, with a hash every second
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a snapshot of the last state
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    shots: Shots,
}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        self.check_outputs()?;
        let mut playback = Playback::open(&self.script)?;
        let create = |path: &Option<PathBuf>| path.as_deref().map(Output::create).transpose();
        let (dump, save) = (create(&self.dump)?, create(&self.save)?);
        let mut recorder = create(&self.record)?.map(|out| playback.recorder(out));
        let mut taker = PictureTaker::new(&self.shots, playback.world())?;
        let (spent, failure) = Threads::new(self.threads.count)?.install(|machine| {
            playback.play(machine, recorder.as_mut(), |world| taker.shoot(world))
        })?;

        let outcome = playback.outcome();
        playback.spare_named_files()?;
        let world = playback.world();
        if let Some(fault) = &failure {
            tell(format_args!("failed: {fault}"));
        } else {
            if let Some(recorder) = recorder {
                recorder.finish(world).into_diagnostic()?.commit()?;
            }
            save.map_or(Ok(()), |save| save.fill(|out| Snapshot::of(world).write(out)))?;
            if outcome.cut_off {
                warn(Fault::new(&self.script, CUT_OFF));
            }
        }
        if let Some(dump) = dump {
            dump.fill(|out| {
                serde_json::to_writer(&mut *out, &Dump(world))?;
                writeln!(out)
            })?;
        }
        taker.finish(world)?;
        let (scene, tick) = (world.setup().scene.name(), outcome.ticks);
        let (hash, seconds) = (hex(outcome.hash), spent.as_secs_f64());
        if self.json {
            print(json!({"scene": scene, "tick": tick, "hash": hash, "sim_seconds": seconds}))?;
        } else if !self.outputs().any(|path| target::is_standard(path)) {
            print(format_args!("{scene} at tick {tick}: hash {hash}"))?;
        }
        Ok(ExitCode::from(u8::from(failure.is_some())))
    }

    fn check_outputs(&self) -> miette::Result<()> {
        let views = || [&self.dump, &self.shots.png, &self.shots.gif].into_iter().flatten();
        overlap::distinct([&self.script], self.outputs())?;
        overlap::declare(views().chain(&self.record), Role::Other);
        overlap::declare(&self.save, Role::Snapshot);
        spare_scripts(views())
    }

    fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.dump, &self.record, &self.save, &self.shots.png, &self.shots.gif]
            .into_iter()
            .flatten()
    }
}
