//! Takes the pictures that the flags of a run ask for, as its ticks go by.

use std::path::PathBuf;

use miette::ensure;
use siltbox_core::{TICKS_PER_SECOND, World};

use super::film::Film;
use super::{Camera, PictureFlags};
use crate::files::output::Output;
use crate::files::target::unwritable;
use crate::messages::warn;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("picture").multiple(true))]
pub struct Shots {
    #[command(flatten)]
    look: PictureFlags,
    /// Write a picture of the last state, or of the one at --to
    #[arg(long, value_name = "FILE", group = "picture")]
    pub png: Option<PathBuf>,
    /// Write an animation
    #[arg(long, value_name = "FILE", group = "picture")]
    pub gif: Option<PathBuf>,
    /// The animation's frames a second; viewers show no more than 50
    #[arg(long, value_name = "N", requires = "gif", default_value = "20", value_parser = clap::value_parser!(u64).range(1..=50))]
    fps: u64,
    /// The animation's first tick
    #[arg(long, value_name = "TICK", requires = "gif")]
    from: Option<u64>,
    /// The last tick that is pictured
    #[arg(long, value_name = "TICK", requires = "picture")]
    to: Option<u64>,
}

impl Shots {
    /// An animation of every tick that is shot.
    pub fn animation(path: PathBuf, look: PictureFlags, fps: u64) -> Self {
        Self { look, png: None, gif: Some(path), fps, from: None, to: None }
    }
}

/// The pictures in the making. Each shows a tick after its commands.
pub struct PictureTaker {
    camera: Option<Camera>,
    /// With whether it has been painted.
    png: Option<(Output, bool)>,
    gif: Option<(Film<Output>, PathBuf)>,
    fps: u64,
    from: u64,
    to: u64,
}

impl PictureTaker {
    pub fn new(args: &Shots, world: &World<'_>) -> miette::Result<Self> {
        let (from, to) = (args.from.unwrap_or(0), args.to.unwrap_or(u64::MAX));
        ensure!(from <= to, "--from {from} comes after --to {to}");
        let wanted = args.png.is_some() || args.gif.is_some();
        let camera = wanted.then(|| Camera::new(&args.look, world)).transpose()?;
        let png = args.png.as_deref().map(Output::create).transpose()?.map(|out| (out, false));
        let gif = args.gif.as_ref().zip(camera.as_ref()).map(|(path, camera)| {
            let film = Film::new(Output::create(path)?, camera.size(), args.fps);
            film.map(|film| (film, path.clone())).map_err(|error| unwritable(path, &error))
        });
        let first = world.ticks();
        ensure!(first <= to, "--to {to} comes before the first tick, {first}");
        let from = from.max(first);
        Ok(Self { camera, png, gif: gif.transpose()?, fps: args.fps, from, to })
    }

    pub fn shoot(&mut self, world: &World<'_>) -> miette::Result<()> {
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

    pub fn finish(mut self, world: &World<'_>) -> miette::Result<()> {
        let (from, last) = (self.from, world.ticks());
        if (last + 1..u64::MAX).contains(&self.to) {
            warn(format_args!("--to {} is past the last tick, {last}", self.to));
        }
        self.to = self.to.min(last);
        self.shoot(world)?;
        self.png.map_or(Ok(()), |(out, _)| out.commit())?;
        let Some((film, path)) = self.gif else { return Ok(()) };
        ensure!(film.frames() > 0, "--from {from} is past the last tick, {last}");
        film.finish().map_err(|error| unwritable(&path, &error))?.commit()
    }
}
