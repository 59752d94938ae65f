//! What every scene provides, and the one list of them.

use core::fmt;
use core::str::FromStr;

use crate::state::{Sink, Source};
use crate::text::Words;
use crate::{Error, Machine, Setup, Size, Storage};

/// A tick is always this fraction of a second of game time.
pub const TICKS_PER_SECOND: u32 = 60;

/// The list of scenes. Calls a macro with a row for each: its feature, name, world, painter and
/// controls.
macro_rules! with_scenes {
    ($then:ident $($arguments:tt)*) => {
        $then! { [$($arguments)*]
            "sand" Sand (sand::Sand) (sand::SandPainter) (sand::SandControls)
            "spheres" Spheres (bodies::Spheres) (spheres::SpheresPainter) (spheres::SpheresControls)
            "workshop" Workshop (bodies::Workshop) (workshop::WorkshopPainter) (workshop::WorkshopControls)
            "dungeon" Dungeon (dungeon::Dungeon) (dungeon::DungeonPainter) (dungeon::DungeonControls)
            "ocean" Ocean (ocean::Ocean) (ocean::OceanPainter) (ocean::OceanControls)
        }
    };
}

/// A simulation. Its state changes only in `apply`, `tick` and `load`.
///
/// A scene also has `const fn storage_words(setup: &Setup, capacity: &Capacity) -> usize`, which a
/// trait cannot declare.
pub(crate) trait Scene<'a>: Sized {
    /// An edit or an action. It prints as the line that parses back to it.
    type Command<'t>: fmt::Display;

    const ABOUT: About;

    /// An empty world, of a size that `ABOUT` allows.
    fn new(setup: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error>;

    /// Reads the arguments of `verb`, which is one of `ABOUT.verbs`.
    fn parse<'t>(&self, verb: &str, words: &mut Words<'t>) -> Result<Self::Command<'t>, Error>;

    /// Carries out a command after `now` ticks, or refuses it and changes nothing.
    fn apply(&mut self, command: &Self::Command<'_>, now: u64) -> Result<(), Error>;

    /// Checks the rest of an `expect` line, whose `fact` is one of `ABOUT.facts`.
    fn expect(&self, fact: &str, words: &mut Words<'_>) -> Result<(), Error>;

    /// Refuses to go on while the world lacks something that its storage had no room for.
    fn ready(&self) -> Result<(), Error> {
        Ok(())
    }

    /// Refuses to go on while a command waits for later ones to complete it.
    fn check_whole(&self) -> Result<(), Error> {
        Ok(())
    }

    /// What the last command did differently than it asked, if that has not been taken yet.
    fn take_warning(&mut self) -> Option<Error> {
        None
    }

    /// Computes tick number `now`, counted from 0.
    fn tick(&mut self, now: u64, machine: &Machine<'_>);

    /// Whether ticks are known to leave both the state and the picture as they are.
    fn is_asleep(&self) -> bool {
        false
    }

    /// Writes everything that a later tick or picture depends on.
    fn save(&self, sink: &mut Sink<'_>);

    /// Reads what `save` wrote into a new world. No stream may lead to a panic, now or later.
    fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error>;
}

/// The fixed facts about a scene.
pub(crate) struct About {
    /// One line for menus.
    pub summary: &'static str,
    /// The size when a script names none.
    pub size: Size,
    /// The longest side that it accepts.
    pub max_side: u32,
    /// The first words of its commands.
    pub verbs: &'static [&'static str],
    /// Commands that a host turns into others, because they read a file or need a second world.
    pub includes: &'static [&'static str],
    /// The words that may follow `expect`, besides `hash`.
    pub facts: &'static [&'static str],
    /// The presets of each version of its rules that this build has, from 1 on.
    pub versions: &'static [&'static [Preset]],
}

/// Two constant lists of words as one, for a scene that holds a part with words of its own.
#[allow(unused_macros, reason = "only scenes with a rig do")]
macro_rules! joined {
    ($first:expr, $second:expr) => {
        &const {
            let mut all = [""; $first.len() + $second.len()];
            let (first, second) = all.split_at_mut($first.len());
            first.copy_from_slice($first);
            second.copy_from_slice($second);
            all
        }
    };
}

/// A ready-made world: a script without ticks that first clears the scene.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    pub(crate) name: &'static str,
    pub(crate) script: &'static str,
}

/// The presets in `presets/SCENE/NAME.silt`. `"NAME" + "-2"` takes one from `NAME-2.silt`.
macro_rules! presets {
    ($scene:literal: $($name:literal $(+ $suffix:literal)?),* $(,)?) => {
        &[$($crate::Preset {
            name: $name,
            script: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"), "/presets/", $scene, "/", $name, $($suffix,)? ".silt"
            )),
        }),*]
    };
}

impl Preset {
    /// The word that follows `preset` in a script.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Its commands.
    pub const fn script(&self) -> &'static str {
        self.script
    }

    /// The width and the height of one that does not grow with the world, from a line `# size W H`.
    /// It stands in the middle of the floor, unless `afloat` follows.
    pub(crate) fn extent(&self) -> Option<(Size, bool)> {
        let line = self.script.lines().nth(1)?.strip_prefix("# size ")?;
        let mut words = Words::new(line, Size::default());
        let mut side = || words.integer("side", 1..=u32::MAX).ok();
        Some((Size::new(side()?, side()?), words.skip("afloat")))
    }

    /// What it shows, from the comment on its first line.
    pub fn summary(&self) -> &'static str {
        self.script.lines().next().unwrap_or("").trim_start_matches(['#', ' '])
    }
}

macro_rules! scene_kind {
    ([] $($feature:literal $name:ident ($($world:tt)*) $painter:tt $controls:tt)*) => {
        /// One of the scenes in this build.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum SceneKind {
            $(#[cfg(feature = $feature)] #[doc = concat!("`scene ", $feature, "`")] $name,)*
        }

        impl SceneKind {
            /// The scenes in this build, in the order of the menu.
            pub const ALL: &[Self] = &[$(#[cfg(feature = $feature)] Self::$name,)*];

            /// The names of all scenes, those left out of this build too.
            pub(crate) const NAMES: &[&str] = &[$($feature,)*];

            /// The word that follows `scene` in a script.
            pub const fn name(self) -> &'static str {
                match self {
                    $(#[cfg(feature = $feature)] Self::$name => $feature,)*
                }
            }

            pub(crate) const fn about(self) -> &'static About {
                match self {
                    $(#[cfg(feature = $feature)] Self::$name => &crate::$($world)*::ABOUT,)*
                }
            }
        }
    };
}

with_scenes!(scene_kind);

impl SceneKind {
    /// What the scene is, in a line.
    pub const fn summary(self) -> &'static str {
        self.about().summary
    }

    /// The version of its physics that a script without a `rules` line has. It is 1 for ever.
    pub const fn rules(self) -> u32 {
        1
    }

    /// The newest version of its physics in this build.
    pub const fn newest_rules(self) -> u32 {
        self.about().versions.len() as u32
    }

    /// Its ready-made worlds under rules 1. [`Setup::presets`] has those of any version.
    pub const fn presets(self) -> &'static [Preset] {
        self.about().versions[0]
    }

    /// The first words of its own commands, which come besides `tick`, `expect`, `preset` and `end`.
    pub fn commands(self) -> impl Iterator<Item = &'static str> + Clone {
        self.about().verbs.iter().chain(self.about().includes).copied()
    }

    /// The words that may follow `expect`, besides `hash`.
    pub fn facts(self) -> impl Iterator<Item = &'static str> + Clone {
        self.about().facts.iter().copied()
    }

    /// The size of world that suits a screen of so many pixels.
    pub fn size_for(self, screen: Size) -> Size {
        let side = |pixels: u32| pixels.clamp(1, self.about().max_side);
        Size::new(side(screen.width), side(screen.height))
    }
}

impl FromStr for SceneKind {
    type Err = Error;

    /// Reads a [`name`](Self::name) in any letter case.
    fn from_str(text: &str) -> Result<Self, Error> {
        let mut words = Words::new(text, Size::default());
        let name = words.keyword("scene", Self::NAMES.iter().copied())?;
        words.finish()?;
        let scene = Self::ALL.iter().copied().find(|scene| scene.name() == name);
        scene.ok_or_else(|| error!(Unsupported, "this build leaves out the scene {name}"))
    }
}
