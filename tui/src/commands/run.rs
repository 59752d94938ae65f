//! `siltbox run`: plays a script without a terminal, and writes what was asked for.
//!
//! When an expectation fails, the state at that line is still shown and dumped, but it is neither
//! saved nor recorded.

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use miette::{IntoDiagnostic, ensure};
use serde_json::json;
use siltbox_core::{TICKS_PER_SECOND, World};

use crate::output::{Output, print, tell, unwritable};
use crate::pictures::{Camera, Film, Look};
use crate::script::{CUT_OFF, Fault, Playback};
use crate::threads::Threads;
use crate::{scenes, snapshot};

/// Run a script, a recording or a snapshot, with no terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  siltbox run dam.silt --json
  siltbox run dam.silt --png dam.png --scale 4 --view temperature
  siltbox run dam.silt --gif dam.gif --fps 20 --from 60 --to 600")]
pub struct Args {
    /// The file, or - for standard input
    script: PathBuf,
    /// Threads to compute with; the results are the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = crate::cli::threads)]
    threads: Option<NonZero<usize>>,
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
    look: Look,
    /// Write a picture of the last state, or of the one at --to
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// The animation's frames a second; viewers show no more than 50
    #[arg(long, value_name = "N", default_value = "20", value_parser = clap::value_parser!(u64).range(1..=50))]
    fps: u64,
    /// The animation's first tick
    #[arg(long, value_name = "TICK")]
    from: Option<u64>,
    /// The last tick that is pictured
    #[arg(long, value_name = "TICK")]
    to: Option<u64>,
}

impl Args {
    pub fn run(self) -> miette::Result<ExitCode> {
        self.check()?;
        let mut playback = Playback::open(&self.script)?;
        let create = |path: &Option<PathBuf>| path.as_deref().map(Output::create).transpose();
        let (dump, save) = (create(&self.dump)?, create(&self.save)?);
        let mut recorder = create(&self.record)?.map(|out| playback.recorder(out));
        let mut crew = Crew::new(&self, playback.world())?;
        let (spent, failure) = Threads::new(self.threads)?
            .install(|machine| playback.play(machine, &mut recorder, |world| crew.shoot(world)))?;

        let (world, outcome) = (playback.world(), playback.outcome());
        if let Some(fault) = &failure {
            tell(format_args!("failed: {fault}"));
        } else {
            if let Some(recorder) = recorder {
                recorder.finish(world).into_diagnostic()?.commit()?;
            }
            save.map_or(Ok(()), |save| save.fill(|out| snapshot::write(out, world)))?;
            if outcome.cut_off {
                tell(format_args!("warning: {}", Fault::new(&self.script, CUT_OFF)));
            }
        }
        if let Some(dump) = dump {
            dump.fill(|out| {
                serde_json::to_writer(&mut *out, &scenes::state(world))?;
                writeln!(out)
            })?;
        }
        crew.finish(world)?;
        let (scene, tick) = (world.setup().scene.name(), outcome.ticks);
        let (hash, seconds) = (format!("{:016x}", outcome.hash), spent.as_secs_f64());
        if self.json {
            print(json!({"scene": scene, "tick": tick, "hash": hash, "sim_seconds": seconds}))?;
        } else if !self.outputs().any(|path| path == "-" || path == "/dev/stdout") {
            print(format_args!("{scene} at tick {tick}: hash {hash}"))?;
        }
        Ok(ExitCode::from(u8::from(failure.is_some())))
    }

    fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.dump, &self.record, &self.save, &self.png, &self.gif].into_iter().flatten()
    }

    /// Refuses flags by which one file would take the place of another.
    fn check(&self) -> miette::Result<()> {
        let (from, to) = (self.from.unwrap_or(0), self.to.unwrap_or(u64::MAX));
        ensure!(from <= to, "--from {from} comes after --to {to}");
        crate::output::distinct([&self.script], self.outputs())
    }
}

/// Takes the pictures of a run. Each shows a tick after its commands.
struct Crew {
    camera: Option<Camera>,
    /// With whether it has been painted.
    png: Option<(Output, bool)>,
    gif: Option<(Film<Output>, PathBuf)>,
    fps: u64,
    from: u64,
    to: u64,
}

impl Crew {
    fn new(args: &Args, world: &World<'_>) -> miette::Result<Self> {
        let wanted = args.png.is_some() || args.gif.is_some();
        let camera = wanted.then(|| Camera::new(&args.look, world)).transpose()?;
        let png = args.png.as_deref().map(Output::create).transpose()?.map(|out| (out, false));
        let gif = args.gif.as_ref().zip(camera.as_ref()).map(|(path, camera)| {
            let film = Film::new(Output::create(path)?, camera.size(), args.fps);
            film.map(|film| (film, path.clone())).map_err(|error| unwritable(path, &error))
        });
        let (first, to) = (world.ticks(), args.to.unwrap_or(u64::MAX));
        ensure!(first <= to, "--to {to} comes before the first tick, {first}");
        let from = args.from.unwrap_or(0).max(first);
        Ok(Self { camera, png, gif: gif.transpose()?, fps: args.fps, from, to })
    }

    fn shoot(&mut self, world: &World<'_>) -> miette::Result<()> {
        let (Some(camera), tick) = (&mut self.camera, world.ticks()) else { return Ok(()) };
        if let Some((film, path)) = &mut self.gif
            && (self.from..=self.to).contains(&tick)
            && tick - self.from >= film.frames() * u64::from(TICKS_PER_SECOND) / self.fps
        {
            let added = camera.pixels(world).and_then(|pixels| film.add(pixels));
            added.map_err(|error| unwritable(path, &error))?;
        }
        if let Some((out, painted @ false)) = &mut self.png
            && tick == self.to
        {
            camera.write_png(world, out).map_err(|error| unwritable(out.path(), &error))?;
            *painted = true;
        }
        Ok(())
    }

    fn finish(mut self, world: &World<'_>) -> miette::Result<()> {
        let (from, last) = (self.from, world.ticks());
        if (last + 1..u64::MAX).contains(&self.to) {
            tell(format_args!("warning: --to {} is past the last tick, {last}", self.to));
        }
        self.to = self.to.min(last);
        self.shoot(world)?;
        self.png.map_or(Ok(()), |(out, _)| out.commit())?;
        let Some((film, path)) = self.gif else { return Ok(()) };
        ensure!(film.frames() > 0, "--from {from} is past the last tick, {last}");
        film.finish().map_err(|error| unwritable(&path, &error))?.commit()
    }
}
