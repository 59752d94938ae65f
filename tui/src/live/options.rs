//! The commands that take over the terminal, and their flags.
//!
//! A flag means the same before the command's name as after it.

use std::path::PathBuf;

use clap::{Arg, ArgGroup, Args, Subcommand, ValueEnum, value_parser};
use miette::{bail, ensure};
use siltbox_core::{SceneKind, Size};

use crate::flags::{Physics, ThreadCount};
use crate::scenes::{Contents, preset_names};
use crate::terminal::Colors;

/// Flags of every command that takes over the terminal.
#[derive(Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Start from this ready-made world [default: the scene's first]
    #[arg(long, value_name = "NAME", help_heading = "World")]
    pub preset: Option<String>,
    /// What all chance starts from [default: a new one each time]
    #[arg(long, value_name = "N", help_heading = "World")]
    pub seed: Option<u64>,
    /// The size in cells [default: to fit the terminal]
    #[arg(long, value_name = "WxH", help_heading = "World")]
    pub size: Option<Size>,
    /// Let the spheres settle into this image, or build it of sand
    #[arg(long, value_name = "IMAGE", help_heading = "World")]
    pub picture: Option<PathBuf>,
    /// Add the sand's elements in this file, and read it anew whenever it is saved
    #[arg(long, value_name = "FILE", help_heading = "World")]
    pub elements: Option<PathBuf>,
    /// The level file, which `dungeon` takes without a flag.
    #[arg(skip)]
    pub level: Option<PathBuf>,
    /// Make a dungeon from the seed, with one life [default: 6 floors]
    #[arg(long, value_name = "FLOORS", value_parser = value_parser!(u16).range(1..=100))]
    #[arg(num_args = 0..=1, default_missing_value = "6", help_heading = "World")]
    pub generate: Option<u16>,
    /// Play the dungeon of the day, which is the same for everyone until midnight UTC
    #[arg(long, help_heading = "World")]
    pub daily: bool,
    /// Let the ocean or the dungeon play by itself, as a screensaver
    #[arg(long, help_heading = "World")]
    pub autopilot: bool,
    #[command(flatten, next_help_heading = "World")]
    pub physics: Physics,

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
    /// The colours to use [default: by NO_COLOR, COLORTERM, TERM and the terminal's name, else 256]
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
    #[command(flatten, next_help_heading = "Hosting")]
    pub threads: ThreadCount,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Keyboard {
    Qwerty,
    Azerty,
}

/// The commands that take over the terminal. Each hides the flags that it has no use for.
#[derive(Subcommand)]
pub enum Command {
    /// Pour sand, water and lava, and watch heat flow
    #[command(mut_args = hiding(&["generate", "daily", "autopilot"]), after_help = about(SceneKind::Sand, "
  siltbox sand --preset volcano
  siltbox sand --size 400x200 --record dam.silt
  siltbox sand --elements my-pack.silt
  siltbox sand --picture map.png"))]
    Sand(Options),
    /// Pour thousands of spheres that settle into a picture
    #[command(mut_args = hiding(&["generate", "daily", "autopilot", "elements", "without"]), after_help = about(SceneKind::Spheres, "
  siltbox spheres --preset wave
  siltbox spheres --picture cat.jpg"))]
    Spheres(Options),
    /// Build with particles, walls and springs
    #[command(mut_args = hiding(&["generate", "daily", "autopilot", "picture", "elements", "without"]), after_help = about(SceneKind::Workshop, "
  siltbox workshop --preset bridge --save bridge.snap
  siltbox workshop --open bridge.snap --save bridge.snap"))]
    Workshop(Options),
    /// Fight through a dungeon in first person
    #[command(mut_args = hiding(&["picture", "elements", "without"]), after_help = about(SceneKind::Dungeon, "
  siltbox dungeon
  siltbox dungeon --generate --seed 7
  siltbox dungeon --daily
  siltbox dungeon castle.json --record run.silt"))]
    Dungeon {
        /// A level file [default: the built-in campaign]
        #[arg(value_name = "LEVEL.json")]
        level: Option<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    /// Dive among shoals and sharks
    #[command(mut_args = hiding(&["generate", "daily", "picture", "elements", "without"]), after_help = about(SceneKind::Ocean, "
  siltbox ocean --seed 7
  siltbox ocean --autopilot"))]
    Ocean(Options),
    /// Solve a puzzle with few tools, or judge whether a recording does
    ///
    /// Without a name it shows them all. With --judge, the exit status is 0 for a solution, 1 for
    /// any other recording, and 2 for bad input.
    #[command(mut_args = hiding(&[
        "preset", "seed", "size", "picture", "elements", "autopilot", "rules", "without", "open",
        "generate", "daily",
    ]))]
    #[command(group = ArgGroup::new("report").args(["list", "judge"]), after_help = "Examples:
  siltbox challenge
  siltbox challenge siphon --record mine.silt
  siltbox challenge siphon --judge mine.silt
  siltbox challenge my-puzzle.silt")]
    Challenge {
        /// One that comes with siltbox, or a file
        #[arg(value_name = "NAME|FILE")]
        challenge: Option<PathBuf>,
        /// Print the challenges, with the stars that you have
        #[arg(long, conflicts_with_all = ["challenge", "record", "save"])]
        list: bool,
        /// Say whether this recording is a solution
        #[arg(long, value_name = "FILE", requires = "challenge", conflicts_with_all = ["record", "save"])]
        judge: Option<PathBuf>,
        /// Print the list or the verdict as JSON
        #[arg(long, requires = "report")]
        json: bool,
        #[command(flatten)]
        options: Options,
    },
    /// Watch a recording: pause, seek, and take over at any tick
    #[command(mut_args = hiding(&[
        "preset", "seed", "size", "picture", "elements", "autopilot", "rules", "without", "open", "kiosk",
        "generate", "daily",
    ]))]
    #[command(after_help = "Examples:
  siltbox replay dam.silt
  siltbox replay dam.silt --record mine.silt    keep what is played after taking over")]
    Replay {
        /// A recording, a script or a snapshot
        file: PathBuf,
        #[command(flatten)]
        options: Options,
    },
}

/// Leaves flags out of a command's help. They are still read, so that the refusal can say why.
fn hiding(flags: &[&str]) -> impl FnMut(Arg) -> Arg {
    |flag| {
        let is_hidden = flags.contains(&flag.get_id().as_str());
        flag.hide(is_hidden)
    }
}

/// What ends the help of a scene.
fn about(scene: SceneKind, examples: &str) -> String {
    format!("Presets: {}\n\nExamples:{examples}", preset_names(scene))
}

/// What a run opens on.
pub enum Opening {
    Menu,
    /// A new world, with other contents than its first preset if any are named.
    Scene(SceneKind, Option<Contents>),
    /// The end of a file, which must hold this scene if one is named.
    File(PathBuf, Option<SceneKind>),
    Replay(PathBuf),
    /// One of a name or in a file, or else the list of them.
    Challenge(Option<PathBuf>),
}

/// What the command line asks for. Refuses flags that contradict each other.
pub fn resolve(command: Option<Command>, outer: Options) -> miette::Result<(Opening, Options)> {
    let (mut level, mut replay, mut challenge) = (None, None, None);
    let (scene, inner) = match command {
        None => (None, outer.clone()),
        Some(Command::Sand(options)) => (Some(SceneKind::Sand), options),
        Some(Command::Spheres(options)) => (Some(SceneKind::Spheres), options),
        Some(Command::Workshop(options)) => (Some(SceneKind::Workshop), options),
        Some(Command::Ocean(options)) => (Some(SceneKind::Ocean), options),
        Some(Command::Dungeon { level: file, options }) => {
            level = file;
            (Some(SceneKind::Dungeon), options)
        }
        Some(Command::Challenge { challenge: name, options, .. }) => {
            challenge = Some(name);
            (None, options)
        }
        Some(Command::Replay { file, options }) => {
            replay = Some(file);
            (None, options)
        }
    };
    let options = Options { level: level.clone(), ..inner.or(outer) };
    let scene = match &options.elements {
        Some(file) => {
            ensure!(replay.is_none(), "a recording brings its own elements: leave out --elements");
            ensure!(options.physics.rules != Some(1), "--elements needs rules 2 or later");
            Some(Contents::Pack(file.clone()).scene(scene)?)
        }
        None => scene,
    };
    let sources = given([
        ("a level file", level.is_some()),
        ("`replay`", replay.is_some()),
        ("`challenge`", challenge.is_some()),
        ("--open", options.open.is_some()),
        ("--picture", options.picture.is_some()),
        ("--preset", options.preset.is_some()),
        ("--generate", options.generate.is_some()),
        ("--daily", options.daily),
    ]);
    if let [one, other, ..] = sources[..] {
        bail!("{one} and {other} both say what is in the world: leave one out");
    }
    ensure!(
        !options.daily || options.seed.is_none(),
        "the date is the seed of --daily: leave out --seed"
    );
    ensure!(
        options.physics.rules != Some(1) || !(options.daily || options.generate.is_some()),
        "a generated dungeon needs rules 2 or later"
    );
    let contents = (level.map(Contents::Level))
        .or(options.generate.map(Contents::Generated))
        .or(options.daily.then_some(Contents::Daily))
        .or(options.picture.clone().map(Contents::Image))
        .or(options.preset.clone().map(Contents::Preset));
    if challenge.is_some() {
        let Options { seed, size, physics, elements, autopilot, .. } = &options;
        ensure!(
            seed.is_none()
                && size.is_none()
                && *physics == Physics::default()
                && elements.is_none()
                && !autopilot,
            "a challenge brings its own world: leave out --seed, --size, --rules, --without, --elements and --autopilot"
        );
    }
    let opening = match (replay, options.open.clone(), contents) {
        _ if let Some(name) = challenge => Opening::Challenge(name),
        (Some(file), ..) => Opening::Replay(file),
        (_, Some(file), _) => Opening::File(file, scene),
        (.., Some(contents)) => Opening::Scene(contents.scene(scene)?, Some(contents)),
        _ => scene.map_or(Opening::Menu, |scene| Opening::Scene(scene, None)),
    };
    let from_file = matches!(opening, Opening::File(..) | Opening::Replay(_));
    ensure!(
        !from_file || (options.seed.is_none() && options.size.is_none()),
        "a file brings its own seed and size: leave out --seed and --size"
    );
    ensure!(
        !from_file || options.physics == Physics::default(),
        "a file brings its own rules: leave out --rules and --without"
    );
    // No scene has more rules or passes than the sand.
    options.physics.check(match opening {
        Opening::Scene(scene, _) => scene,
        _ => SceneKind::Sand,
    })?;
    ensure!(
        !options.kiosk || !(from_file || options.record.is_some() || options.save.is_some()),
        "a kiosk keeps no files: leave out `replay`, --open, --record and --save"
    );
    ensure!(
        !options.autopilot || matches!(scene, None | Some(SceneKind::Ocean | SceneKind::Dungeon)),
        "--autopilot is for the ocean and the dungeon"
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
            elements: self.elements.or(other.elements),
            level: self.level.or(other.level),
            generate: self.generate.or(other.generate),
            daily: self.daily || other.daily,
            autopilot: self.autopilot || other.autopilot,
            physics: Physics {
                rules: self.physics.rules.or(other.physics.rules),
                without: self.physics.without.or(other.physics.without),
            },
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
            threads: ThreadCount { count: self.threads.count.or(other.threads.count) },
        }
    }
}
