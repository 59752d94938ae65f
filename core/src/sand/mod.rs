//! Falling sand with heat, chemistry and pressure.
//!
//! A tick is: conduction, reactions, motion, levelling, bodies. The total energy changes only by
//! edits and by sources, and what there is of each element only by those and by reactions.

#[macro_use]
mod scan;

mod blast;
#[cfg(feature = "workshop")]
pub(crate) mod bodies;
pub(crate) mod cell;
mod command;
mod edit;
pub(crate) mod element;
mod facts;
mod gravity;
mod grid;
mod heat;
mod level;
mod motion;
mod react;
mod reaction;
mod shape;
mod sleep;
mod snapshot;
#[cfg(test)]
mod tests;

use fixed::types::I24F8;

pub(crate) use command::{Command, Paint, Replacing};
pub use element::Element;
pub(crate) use gravity::Gravity;
pub(crate) use grid::leading_air;
pub(crate) use motion::CELL_A_TICK;
pub(crate) use shape::{Brush, Point, Shape};

use self::cell::{Cell, Heat, celsius};
use self::edit::Clipboard;
use self::grid::Grid;
use self::heat::Conduction;
use self::react::Chemistry;
use crate::math::{Dice, Purpose};
use crate::scene::{About, Scene};
use crate::state::{Sink, Source};
use crate::text::Words;
use crate::{Capacity, Error, Machine, Setup, Size, Storage};

/// A temperature in °C, at the full precision of the simulation.
pub type Celsius = I24F8;

pub(crate) const fn to_celsius(heat: Heat) -> Celsius {
    Celsius::from_bits(heat - celsius(0))
}

/// Why draws are made. Recordings depend on these numbers.
mod purpose {
    use super::Purpose;

    pub const SWEEP: Purpose = Purpose::new('s', 0);
    pub const MOTION: Purpose = Purpose::new('s', 1);
    pub const REACTION: Purpose = Purpose::new('s', 2);
    pub const LEVEL: Purpose = Purpose::new('s', 3);
    pub const PAINT: Purpose = Purpose::new('s', 4);
}

/// The draws of one tick.
#[derive(Clone, Copy)]
struct Draws {
    seed: u64,
    now: u64,
}

impl Draws {
    fn dice(self, purpose: Purpose) -> Dice {
        Dice::new(self.seed, self.now, purpose)
    }
}

/// The state of the sand scene.
pub struct Sand<'a> {
    pub(crate) grid: Grid<'a>,
    pub(crate) gravity: Gravity,
    conduction: Conduction<'a>,
    seed: u64,
    ledger: i64,
    /// How many edits have scattered cells, so that two in one tick draw differently.
    scatters: u32,
    clipboard: Clipboard<'a>,
    /// Whether a liquid may be out of level. It only saves work.
    uneven: bool,
    #[cfg(feature = "workshop")]
    pub(crate) bodies: bodies::Bodies<'a>,
}

impl Sand<'_> {
    pub(crate) const fn storage_words(size: Size, capacity: &Capacity) -> usize {
        let words = Grid::storage_words(size) + Conduction::storage_words(size);
        let words = words + Clipboard::storage_words(capacity);
        #[cfg(feature = "workshop")]
        let words = words + crate::bodies::Rig::storage_words(capacity);
        words
    }

    /// The size in cells.
    pub fn size(&self) -> Size {
        self.grid.size
    }

    /// What the cell at a place is made of and how hot it is, if the place is in the world.
    pub fn cell(&self, x: i32, y: i32) -> Option<(Element, Celsius)> {
        let cell = self.grid.get(self.grid.find(x, y)?);
        Some((cell.element, to_celsius(cell.temperature())))
    }

    /// How many cells of an element there are.
    pub fn count(&self, element: Element) -> u64 {
        self.cells().filter(|cell| cell.element == element).count() as u64
    }

    /// The mean temperature of the cells.
    pub fn mean_temperature(&self) -> Celsius {
        let temperature =
            |index| cell::kind(self.grid.tags[index]).temperature(self.grid.words[index]);
        let sum: i64 = self.grid.indices().map(|index| i64::from(temperature(index))).sum();
        to_celsius(crate::math::div_round(sum, self.size().area() as i64) as Heat)
    }

    /// The exact total of heat above 0 °C and of stored energy, bodies included. The unit warms
    /// one cell by 1/256 °C.
    pub fn energy(&self) -> i64 {
        let energy = self.cells().map(Cell::energy).sum::<i64>();
        #[cfg(feature = "workshop")]
        let energy = energy + self.bodies.energy();
        energy
    }

    /// The energy that taps, drains, heaters and coolers have added since the world was cleared.
    /// Between edits, [`energy`](Self::energy) less this is constant.
    pub fn ledger(&self) -> i64 {
        self.ledger
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.grid.indices().map(|index| self.grid.get(index))
    }
}

impl<'a> Scene<'a> for Sand<'a> {
    type Command<'t> = Command;

    const ABOUT: About = About {
        summary: "Sand, water, fire and lava, with heat and pressure",
        rules: 1,
        size: Size::new(160, 90),
        max_side: 8192,
        verbs: command::VERBS,
        includes: &["image"],
        facts: facts::FACTS,
        #[cfg(feature = "workshop")]
        presets: presets!("sand": "cascade", "volcano", "hourglass", "forest", "dam", "rain", "still", "quarry", "churn"),
        #[cfg(not(feature = "workshop"))]
        presets: presets!("sand": "cascade", "volcano", "hourglass", "forest", "rain", "still", "quarry", "churn"),
    };

    fn new(setup: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self {
            grid: Grid::new(setup.size, storage)?,
            gravity: Gravity::default(),
            conduction: Conduction::new(setup.size, storage)?,
            seed: setup.seed,
            ledger: 0,
            scatters: 0,
            clipboard: Clipboard::new(storage)?,
            uneven: true,
            #[cfg(feature = "workshop")]
            bodies: bodies::Bodies::new(setup, storage)?,
        })
    }

    fn parse<'t>(verb: &str, words: &mut Words<'t>) -> Result<Command, Error> {
        Command::parse(verb, words)
    }

    fn apply(&mut self, command: &Command, now: u64) -> Result<(), Error> {
        self.edit(command, Draws { seed: self.seed, now })
    }

    fn expect(&self, fact: &str, words: &mut Words<'_>) -> Result<(), Error> {
        self.check(fact, words)
    }

    #[cfg(feature = "workshop")]
    fn take_warning(&mut self) -> Option<Error> {
        self.bodies.rig.take_warning()
    }

    fn tick(&mut self, now: u64, machine: &Machine<'_>) {
        if self.is_asleep() && !machine.is_plain() {
            return;
        }
        let (grid, gravity, draws) =
            (&mut self.grid, &self.gravity, Draws { seed: self.seed, now });
        #[cfg(feature = "workshop")]
        let covered = self.bodies.cover(grid, gravity);
        self.uneven |= grid.sleep.is_touched();
        grid.sleep.wake();
        self.conduction.step(grid, now, machine);
        let on_body_hit = &mut |_hit| {
            #[cfg(feature = "workshop")]
            self.bodies.take_hit(_hit);
        };
        Chemistry { grid, gravity, ledger: &mut self.ledger, on_body_hit }
            .step(&self.conduction, draws);
        motion::step(grid, gravity, draws, machine);
        if now.is_multiple_of(level::PERIOD)
            && (self.uneven || grid.sleep.is_touched() || machine.is_plain())
        {
            self.uneven = level::step(grid, gravity, draws, machine);
        }
        #[cfg(feature = "workshop")]
        self.bodies.step(grid, gravity, covered, machine);
    }

    fn is_asleep(&self) -> bool {
        #[cfg(feature = "workshop")]
        if !self.bodies.rig.particles().is_empty() {
            return false;
        }
        !(self.uneven || self.conduction.is_flowing() || self.grid.sleep.is_touched())
    }

    fn save(&self, sink: &mut Sink<'_>) {
        self.write(sink);
    }

    fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        self.read(source)
    }
}
