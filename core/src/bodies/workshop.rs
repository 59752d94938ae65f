//! The workshop scene: a rig, alone under gravity.

use core::fmt;

use super::rig::{self, Rig};
use super::{Body, GRAVITY, Pair, load_gravity};
use crate::math::Vec2;
use crate::scene::{About, Scene};
use crate::state::{Sink, Source};
use crate::text::Words;
use crate::{Capacity, Error, Machine, Setup, Size, Storage};

/// The state of the workshop scene.
pub struct Workshop<'a> {
    pub(crate) rig: Rig<'a>,
    pub(crate) gravity: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "there is no heap to box a variant in")]
pub(crate) enum WorkshopCommand {
    Clear,
    Gravity(Pair),
    Rig(rig::Command),
}

impl fmt::Display for WorkshopCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clear => f.write_str("clear"),
            Self::Gravity(gravity) => write!(f, "gravity {gravity}"),
            Self::Rig(command) => command.fmt(f),
        }
    }
}

impl Workshop<'_> {
    pub(crate) const fn storage_words(setup: &Setup, capacity: &Capacity) -> usize {
        Rig::storage_words(setup, capacity)
    }

    /// The particles and the beams, in order of creation.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = Body> {
        self.rig.bodies()
    }

    /// The kinetic and the potential energy, in units of mass times cells² a second². Potential
    /// energy is that of the springs, and of gravity above the world's lowest corner.
    pub(crate) fn energy(&self) -> [i64; 2] {
        self.rig.energy(self.gravity)
    }
}

impl<'a> Scene<'a> for Workshop<'a> {
    type Command<'t> = WorkshopCommand;

    const ABOUT: About = About {
        summary: "Wheels, beams, springs and motors to build machines with",
        size: Size::new(160, 90),
        max_side: rig::MAX_SIDE,
        verbs: joined!(&["clear", "gravity"], rig::VERBS),
        includes: &[],
        facts: rig::FACTS,
        versions: &[
            presets!("workshop": "cradle", "galton", "bridge", "cloth", "jelly", "gas"),
            #[cfg(feature = "rules-2")]
            presets!(
                "workshop": "car", "trebuchet", "clock", "collapse", "marbles", "cradle" + "-2",
                "galton" + "-2", "bridge" + "-2", "cloth" + "-2", "jelly" + "-2", "gas" + "-2",
            ),
        ],
    };

    fn new(setup: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self { rig: Rig::new(setup, storage)?, gravity: GRAVITY })
    }

    fn parse<'t>(&self, verb: &str, words: &mut Words<'t>) -> Result<WorkshopCommand, Error> {
        match verb {
            "clear" => Ok(WorkshopCommand::Clear),
            "gravity" => Pair::vector(words, "gravity").map(WorkshopCommand::Gravity),
            _ => rig::Command::parse(verb, words).map(WorkshopCommand::Rig),
        }
    }

    fn apply(&mut self, command: &WorkshopCommand, _: u64) -> Result<(), Error> {
        match command {
            WorkshopCommand::Clear => {
                self.rig.clear();
                self.gravity = GRAVITY;
            }
            WorkshopCommand::Gravity(gravity) => {
                self.gravity = gravity.to_gravity()?;
                self.rig.wake();
            }
            WorkshopCommand::Rig(command) if command.temperature().is_some() => {
                return Err(error!(Invalid, "a particle has a `temp` only in the sand scene"));
            }
            WorkshopCommand::Rig(command) => self.rig.apply(command)?,
        }
        Ok(())
    }

    fn expect(&self, fact: &str, words: &mut Words<'_>) -> Result<(), Error> {
        self.rig.expect(fact, words)
    }

    fn tick(&mut self, _: u64, machine: &Machine<'_>) {
        self.rig.tick(self.gravity, machine);
    }

    fn take_warning(&mut self) -> Option<Error> {
        self.rig.take_warning()
    }

    fn is_asleep(&self) -> bool {
        self.rig.is_asleep()
    }

    fn save(&self, sink: &mut Sink<'_>) {
        sink.part("gravity");
        sink.put(self.gravity);
        self.rig.save(sink);
    }

    fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        self.gravity = load_gravity(source)?;
        self.rig.load(source)
    }
}
