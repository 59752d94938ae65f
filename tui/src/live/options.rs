//! The commands that take over the terminal, and their flags.
//!
//! A flag means the same before the command's name as after it.

use std::num::NonZero;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum, value_parser};
use miette::{bail, ensure};
use siltbox_core::{SceneKind, Size};

use crate::cli;
use crate::scenes::image_verb;
use crate::terminal::Colors;

/// Flags of every command that takes over the terminal.
#[derive(Args, Clone)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Start from this ready-made world
    #[arg(long, value_name = "NAME", help_heading = "World")]
    pub preset: Option<String>,
    /// What all chance starts from [default: a new one each time]
    #[arg(long, value_name = "N", help_heading = "World")]
    pub seed: Option<u64>,
    /// The size in cells [default: to fit the terminal]
    #[arg(long, value_name = "WxH", value_parser = cli::size, help_heading = "World")]
    pub size: Option<Size>,
    /// Let the spheres settle into this image, or build it of sand
    #[arg(long, value_name = "IMAGE", help_heading = "World")]
    pub picture: Option<PathBuf>,
    /// Let the diver swim alone, as a screensaver
    #[arg(long, help_heading = "World")]
    pub autopilot: bool,

    /// Go on from a snapshot, or from the end of a recording or script
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    pub open: Option<PathBuf>,
    /// Record the play here
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    pub record: Option<PathBuf>,
    /// Write a snapshot here on leaving
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    pub save: Option<PathBuf>,
    /// Let --record and --save replace a file
    #[arg(long, help_heading = "Files")]
    pub force: bool,

    /// The keyboard: on AZERTY, Z Q S D move and only Ctrl-C quits [default: qwerty]
    #[arg(long, value_name = "LAYOUT", ignore_case = true, help_heading = "Terminal")]
    pub keys: Option<Keyboard>,
    /// The colours to use [default: by NO_COLOR, COLORTERM and TERM, else 256]
    #[arg(long, value_name = "MODE", ignore_case = true, help_heading = "Terminal")]
    pub color: Option<Colors>,
    /// At most so many frames a second [default: 60, in a kiosk 20]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000))]
    #[arg(help_heading = "Terminal")]
    pub fps: Option<u32>,
    /// At most so many kilobits a second, for tmux and mosh, which hide the link's speed
    /// [default: 800 in tmux or screen over SSH]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    #[arg(help_heading = "Terminal")]
    pub max_kbps: Option<u32>,

    /// Serve a stranger: no files, no Ctrl-Z, a small world, one thread
    #[arg(long, help_heading = "Hosting")]
    pub kiosk: bool,
    /// End after so long without input [default: never, in a kiosk 300]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
    #[arg(help_heading = "Hosting")]
    pub idle: Option<u32>,
    /// So many threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = cli::threads, help_heading = "Hosting")]
    pub threads: Option<NonZero<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Keyboard {
    Qwerty,
    Azerty,
}

/// The commands that take over the terminal.
#[derive(Subcommand)]
pub enum Command {
    /// Pour sand, water and lava, and watch heat flow
    Sand(Options),
    /// Pour thousands of spheres that settle into a picture
    Spheres(Options),
    /// Build with particles, walls and springs
    Workshop(Options),
    /// Fight through a dungeon in first person
    Dungeon {
        /// A level file [default: the built-in campaign]
        #[arg(value_name = "LEVEL.json")]
        level: Option<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    /// Dive among shoals and sharks
    Ocean(Options),
    /// Watch a recording: pause, seek, and take over at any tick
    Replay {
        /// A recording or a script
        file: PathBuf,
        #[command(flatten)]
        options: Options,
    },
}

/// What a run opens on.
pub enum Opening {
    Menu,
    /// A new world, with the file of its level.
    Scene(SceneKind, Option<PathBuf>),
    /// The end of a file, which must hold this scene if one is named.
    File(PathBuf, Option<SceneKind>),
    Replay(PathBuf),
}

/// What the command line asks for. Refuses flags that contradict each other.
pub fn resolve(command: Option<Command>, outer: &Options) -> miette::Result<(Opening, Options)> {
    let scene = |scene, level, options| (Opening::Scene(scene, level), Some(options));
    let (opening, inner) = match command {
        None => (Opening::Menu, None),
        Some(Command::Sand(options)) => scene(SceneKind::Sand, None, options),
        Some(Command::Spheres(options)) => scene(SceneKind::Spheres, None, options),
        Some(Command::Workshop(options)) => scene(SceneKind::Workshop, None, options),
        Some(Command::Dungeon { level, options }) => scene(SceneKind::Dungeon, level, options),
        Some(Command::Ocean(options)) => scene(SceneKind::Ocean, None, options),
        Some(Command::Replay { file, options }) => (Opening::Replay(file), Some(options)),
    };
    let options = inner.map_or_else(|| outer.clone(), |inner| inner.or(outer.clone()));

    let contents = given([
        ("a level file", matches!(opening, Opening::Scene(_, Some(_)))),
        ("`replay`", matches!(opening, Opening::Replay(_))),
        ("--open", options.open.is_some()),
        ("--picture", options.picture.is_some()),
        ("--preset", options.preset.is_some()),
    ]);
    if let [one, other, ..] = contents[..] {
        bail!("{one} and {other} both say what is in the world: leave one out");
    }
    let opening = match (opening, options.open.clone()) {
        (Opening::Scene(scene, _), Some(file)) => Opening::File(file, Some(scene)),
        (_, Some(file)) => Opening::File(file, None),
        (Opening::Menu, _) if options.picture.is_some() => Opening::Scene(SceneKind::Spheres, None),
        (Opening::Menu, _) if options.preset.is_some() => {
            bail!("--preset needs a scene, as in `siltbox sand --preset NAME`")
        }
        (Opening::Scene(scene, _), _)
            if options.picture.is_some() && image_verb(scene).is_none() =>
        {
            bail!("--picture is for spheres and sand, not for the {}", scene.name())
        }
        (opening, None) => opening,
    };
    let from_file = matches!(opening, Opening::File(..) | Opening::Replay(_));
    ensure!(
        !from_file || (options.seed.is_none() && options.size.is_none()),
        "a file brings its own seed and size: leave out --seed and --size"
    );
    ensure!(
        !options.kiosk || !(from_file || options.record.is_some() || options.save.is_some()),
        "a kiosk keeps no files: leave out `replay`, --open, --record and --save"
    );
    Ok((opening, options))
}

fn given<const N: usize>(flags: [(&str, bool); N]) -> Vec<&str> {
    flags.into_iter().filter_map(|(name, given)| given.then_some(name)).collect()
}

impl Options {
    /// These flags, and the other's where these are silent.
    fn or(self, other: Self) -> Self {
        Self {
            preset: self.preset.or(other.preset),
            seed: self.seed.or(other.seed),
            size: self.size.or(other.size),
            picture: self.picture.or(other.picture),
            autopilot: self.autopilot || other.autopilot,
            open: self.open.or(other.open),
            record: self.record.or(other.record),
            save: self.save.or(other.save),
            force: self.force || other.force,
            keys: self.keys.or(other.keys),
            color: self.color.or(other.color),
            fps: self.fps.or(other.fps),
            max_kbps: self.max_kbps.or(other.max_kbps),
            kiosk: self.kiosk || other.kiosk,
            idle: self.idle.or(other.idle),
            threads: self.threads.or(other.threads),
        }
    }
}
