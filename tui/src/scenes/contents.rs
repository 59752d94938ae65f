//! What a world can be filled with from outside the core, by a flag or by a line of script.
//!
//! All of it becomes plain commands, so a recording needs no other file.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use miette::{IntoDiagnostic, bail, ensure, miette};
use siltbox_core::{Journal, Machine, SceneKind, Setup, World};

use super::{dungeon, sand, spheres};
use crate::files::{self, images};

const DAILY_FLOORS: u16 = 6;

#[derive(Clone)]
pub enum Contents {
    Preset(String),
    Level(PathBuf),
    /// A dungeon of so many floors, from the world's seed.
    Generated(u16),
    /// The dungeon whose seed is today's date in UTC, as in 20270131.
    Daily,
    /// An image, as sand or as spheres.
    Image(PathBuf),
    /// Elements for the sand.
    Pack(PathBuf),
    /// The picture that spheres settle into when none is named.
    Sunset,
}

/// A world that is being filled.
pub struct Site<'s, 'w> {
    pub world: &'s mut World<'w>,
    pub machine: &'s Machine<'s>,
    pub journal: &'s mut dyn Journal,
}

impl Site<'_, '_> {
    pub(super) fn execute(&mut self, line: &str) -> miette::Result<()> {
        self.world.execute(line, self.journal).map(drop).into_diagnostic()
    }
}

impl Contents {
    /// The commands that name a file.
    pub const VERBS: [&str; 4] = ["level", "picture", "image", "elements"];

    /// The line that makes today's dungeon.
    pub fn daily() -> String {
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        format!("generate {DAILY_FLOORS} seed {}", now[..10].replace('-', ""))
    }

    /// What a line that the core left to the host stands for, in a script in `folder`.
    pub fn of_line(verb: &str, argument: &str, folder: &Path) -> miette::Result<Self> {
        let file = || {
            ensure!(!argument.is_empty(), "`{verb}` needs the name of a file");
            files::locate(folder, argument)
        };
        match verb {
            "level" => file().map(Self::Level),
            "elements" => file().map(Self::Pack),
            "picture" if argument.is_empty() => Ok(Self::Sunset),
            "picture" | "image" => file().map(Self::Image),
            _ => bail!("there is no command `{verb}`"),
        }
    }

    /// The scene that was asked for if these contents suit it, or else the first that they suit.
    pub fn scene(&self, asked: Option<SceneKind>) -> miette::Result<SceneKind> {
        let (suited, refusal): (&[SceneKind], _) = match self {
            Self::Level(_) | Self::Generated(_) | Self::Daily => {
                (&[SceneKind::Dungeon], "a level becomes a dungeon")
            }
            Self::Image(_) | Self::Sunset => {
                (&[SceneKind::Spheres, SceneKind::Sand], "an image becomes spheres or sand")
            }
            Self::Pack(_) => (&[SceneKind::Sand], "elements are for the sand"),
            Self::Preset(name) => return scene_with(name, asked),
        };
        match asked {
            Some(scene) if !suited.contains(&scene) => bail!("{refusal}, not the {}", scene.name()),
            _ => Ok(asked.unwrap_or(suited[0])),
        }
    }

    /// Fills a world of a [`scene`](Self::scene) that they suit.
    pub fn load(&self, site: &mut Site<'_, '_>) -> miette::Result<()> {
        let setup = *site.world.setup();
        match self {
            Self::Preset(name) => site.execute(&format!("preset {name}")),
            Self::Level(file) => {
                let level = dungeon::Level::open(file, setup.rules)?;
                level.commands.iter().try_for_each(|line| site.execute(line))
            }
            Self::Daily => site.execute(&Self::daily()),
            Self::Generated(floors) => site.execute(&format!("generate {floors}")),
            Self::Image(file) if setup.scene == SceneKind::Sand => {
                sand::build(site, &images::open(file)?)
            }
            Self::Image(file) => spheres::pour(site, &images::open(file)?),
            Self::Pack(file) => sand::pack::Pack::open(file)?.load(site),
            Self::Sunset => spheres::pour(site, &spheres::sunset(setup.size)),
        }
    }
}

/// The names of a scene's presets, as a list for people.
pub fn preset_names(scene: SceneKind) -> String {
    let names = Setup::newest(scene).presets().iter().map(|preset| preset.name());
    names.collect::<Vec<_>>().join(", ")
}

fn scene_with(preset: &str, asked: Option<SceneKind>) -> miette::Result<SceneKind> {
    let scenes = if asked.is_some() { asked.as_slice() } else { SceneKind::ALL };
    let has_it = |scene: &&SceneKind| {
        Setup::newest(**scene)
            .presets()
            .iter()
            .any(|known| known.name().eq_ignore_ascii_case(preset))
    };
    scenes.iter().find(has_it).copied().ok_or_else(|| {
        let lists =
            scenes.iter().map(|&scene| format!("{} has {}", scene.name(), preset_names(scene)));
        miette!(help = lists.collect::<Vec<_>>().join("; "), "unknown preset `{preset}`")
    })
}
