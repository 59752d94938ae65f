//! Falling sand with heat, chemistry and pressure.
//!
//! A tick is: conduction, powered devices, reactions, motion, air, levelling, flow, bodies, pieces,
//! circuits. The total energy changes only by edits and by sources, and what there is of each
//! element only by those and by reactions.

/// Evaluates an expression for the [`Simulation`] of a [`Sand`], whichever version it has.
macro_rules! with_simulation {
    (mut $sand:expr, $simulation:ident => $work:expr) => {
        with_simulation!(@ &mut $sand.0, $simulation => $work)
    };
    (@ $any:expr, $simulation:ident => $work:expr) => {
        match $any {
            $crate::sand::AnySimulation::Rules1($simulation) => $work,
            #[cfg(feature = "rules-2")]
            $crate::sand::AnySimulation::Rules2($simulation) => $work,
        }
    };
    ($sand:expr, $simulation:ident => $work:expr) => {
        with_simulation!(@ &$sand.0, $simulation => $work)
    };
}

#[cfg(any(feature = "flow", feature = "air"))]
#[macro_use]
#[cfg_attr(not(feature = "flow"), allow(dead_code))]
mod lanes;
#[macro_use]
mod scan;

#[cfg(feature = "air")]
pub(crate) mod air;
mod atmosphere;
#[cfg(feature = "workshop")]
pub(crate) mod bodies;
pub(crate) mod cell;
mod chemistry;
#[cfg(feature = "rules-2")]
pub(crate) mod circuits;
mod clipboard;
pub(crate) mod command;
#[cfg(feature = "rules-2")]
mod definitions;
mod edit;
pub(crate) mod elements;
mod facts;
mod flood;
#[cfg(feature = "flow")]
mod flow;
mod gravity;
mod grid;
mod handling;
mod heat;
mod level;
mod motion;
mod paint;
pub(crate) mod palette;
#[cfg(feature = "pieces")]
pub(crate) mod pieces;
mod pressure;
#[cfg(any(feature = "pieces", all(feature = "workshop", feature = "rules-2")))]
mod probe;
mod query;
#[cfg(feature = "rules-2")]
mod redefine;
mod shape;
mod simulation;
mod sleep;
mod snapshot;
mod stripes;
pub(crate) mod table;
pub(crate) mod tag;
#[cfg(test)]
mod tests;
pub(crate) mod version;

use fixed::types::{I16F16, I24F8};

#[cfg(feature = "rules-2")]
pub(crate) use command::Adjustment;
pub(crate) use command::{Command, Dye, Paint, Replacing};
pub(crate) use edit::{FASTEST, GALE};
pub use elements::{Element, Matter};
pub(crate) use gravity::Gravity;
pub(crate) use grid::Grid;
pub(crate) use handling::Handling;
pub(crate) use motion::CELL_A_TICK;
#[cfg(feature = "pieces")]
pub use pieces::Piece;
pub use query::Hit;
pub(crate) use shape::{Brush, Point, Shape};
pub(crate) use simulation::Simulation;

use self::cell::{Heat, celsius};
#[cfg(feature = "rules-2")]
use self::definitions::Definitions;
use self::elements::{ElementId, Elements, Role};
use self::version::Rules1;
use crate::math::{Dice, Purpose};
use crate::scene::{About, Scene};
use crate::state::{Sink, Source};
use crate::text::Words;
use crate::{Capacity, Error, Machine, Preset, Rgb, Setup, Size, Storage};

/// The longest side of a world. A place fits a draw's key in 16 bits for each axis.
const MAX_SIDE: u32 = 8192;

/// The presets of rules 1. Recordings hold their commands, but scripts only their names.
#[cfg(feature = "workshop")]
const PRESETS: &[Preset] = presets!("sand": "cascade", "volcano", "hourglass", "forest", "dam", "rain", "still", "quarry", "churn");
#[cfg(not(feature = "workshop"))]
const PRESETS: &[Preset] = presets!("sand": "cascade", "volcano", "hourglass", "forest", "rain", "still", "quarry", "churn");

/// Those of rules 2.
#[cfg(all(feature = "workshop", feature = "air"))]
const NEWER_PRESETS: &[Preset] = presets!("sand": "mill", "cascade" + "-2", "volcano" + "-2", "hourglass" + "-2", "forest" + "-2", "dam" + "-2", "harbour", "geyser", "cannon", "terrarium", "fireworks", "lock", "thermostat", "counter", "rain" + "-2", "still" + "-2", "quarry" + "-2", "churn" + "-2");
#[cfg(all(feature = "rules-2", feature = "workshop", not(feature = "air")))]
const NEWER_PRESETS: &[Preset] = presets!("sand": "cascade" + "-2", "volcano" + "-2", "hourglass" + "-2", "forest" + "-2", "dam" + "-2", "terrarium", "fireworks", "lock", "thermostat", "rain" + "-2", "still" + "-2", "quarry" + "-2", "churn" + "-2");
#[cfg(all(feature = "rules-2", not(feature = "workshop")))]
const NEWER_PRESETS: &[Preset] = presets!("sand": "cascade" + "-2", "volcano" + "-2", "hourglass" + "-2", "forest" + "-2", "terrarium", "fireworks", "lock", "thermostat", "rain" + "-2", "still" + "-2", "quarry" + "-2", "churn" + "-2");

/// A temperature in °C, at the full precision of the simulation.
pub type Celsius = I24F8;

/// A pressure in atmospheres. One holds up 320 cells of water.
pub type Atmospheres = I16F16;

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
    #[cfg(feature = "rules-2")]
    pub const REACTION_SWEEP: Purpose = Purpose::new('s', 5);
    pub const GAS_ALONG: Purpose = Purpose::new('s', 6);
    pub const GAS_ACROSS: Purpose = Purpose::new('s', 7);
    #[cfg(feature = "flow")]
    pub const FLOW: Purpose = Purpose::new('s', 8);
    #[cfg(feature = "air")]
    pub const AIR: Purpose = Purpose::new('s', 9);
    #[cfg(feature = "air")]
    pub const THERMALS: Purpose = Purpose::new('s', 10);
    #[cfg(feature = "pieces")]
    pub const PIECES: Purpose = Purpose::new('s', 11);
}

/// The draws of one tick.
#[derive(Clone, Copy)]
pub(crate) struct Draws {
    seed: u64,
    now: u64,
}

impl Draws {
    fn dice(self, purpose: Purpose) -> Dice {
        Dice::new(self.seed, self.now, purpose)
    }
}

/// The state of the sand scene.
pub struct Sand<'a>(pub(crate) AnySimulation<'a>);

#[allow(clippy::large_enum_variant, reason = "a chip has no heap to box one in")]
pub(crate) enum AnySimulation<'a> {
    Rules1(Simulation<'a, Rules1>),
    #[cfg(feature = "rules-2")]
    Rules2(Simulation<'a, Definitions<'a>, u16>),
}

/// One of the elements that a world has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ElementInfo<'w> {
    /// The word for it in scripts.
    pub name: &'w str,
    /// Its colour at room temperature.
    pub color: Rgb,
    /// How it moves.
    pub matter: Matter,
    /// In grams a cubic metre: air has 1,204 and water a million.
    pub density: u32,
    /// Whether it is a powder, a liquid or a gas.
    pub is_loose: bool,
    /// Whether a new cell of it sets to work at once: a device, an explosion or burning fuel, and
    /// under rules 2 also what lives or is short-lived.
    pub is_active: bool,
    /// What it does, in a line. That of a world's own element may be empty.
    pub about: &'w str,
}

impl<'w> ElementInfo<'w> {
    fn new(elements: &Elements<'w>, id: ElementId) -> Self {
        let row = &elements[id];
        let is_newer = usize::from(id.0) >= Element::ALL.len();
        let is_at_work = row.role.is_device() || row.role == Role::Explosion || row.is_living;
        Self {
            name: elements.name(id),
            color: row.color,
            matter: row.matter,
            density: u32::from(row.density) * if row.matter == Matter::Gas { 1 } else { 1000 },
            is_loose: row.is_loose(),
            is_active: is_at_work || row.is_hidden || row.life > 0 && (is_newer || row.charge > 0),
            about: elements.about(id),
        }
    }
}

impl Sand<'_> {
    pub(crate) const fn storage_words(setup: &Setup, capacity: &Capacity) -> usize {
        match setup.rules {
            #[cfg(feature = "rules-2")]
            2 => {
                Definitions::storage_words(capacity)
                    + Simulation::<Definitions<'_>>::storage_words(setup, capacity)
            }
            _ => Simulation::<Rules1>::storage_words(setup, capacity),
        }
    }

    /// The size in cells.
    pub fn size(&self) -> Size {
        with_simulation!(self, sand => sand.grid.size)
    }

    /// The world's elements. The first is the air of an empty world.
    pub fn elements(&self) -> impl ExactSizeIterator<Item = ElementInfo<'_>> + Clone {
        let elements = self.definitions();
        elements.ids().map(move |id| ElementInfo::new(&elements, id))
    }

    /// The `element` and `reaction` lines of the world's own that are in force.
    #[cfg(feature = "rules-2")]
    pub fn own_definitions(&self) -> core::str::Lines<'_> {
        self.own().map_or("", Definitions::lines).lines()
    }

    /// What the world's elements do, as Markdown that also reads as plain text. If the world has
    /// definitions of its own, it is about those alone.
    #[cfg(feature = "rules-2")]
    pub fn reference(&self) -> impl core::fmt::Display {
        elements::Reference(self.definitions())
    }

    #[cfg(feature = "rules-2")]
    fn own(&self) -> Option<&Definitions<'_>> {
        match &self.0 {
            AnySimulation::Rules1(_) => None,
            AnySimulation::Rules2(sand) => Some(&sand.grid.version),
        }
    }

    /// The element of the cell at a place, if the place is in the world.
    pub fn element(&self, x: i32, y: i32) -> Option<ElementInfo<'_>> {
        Some(ElementInfo::new(&self.definitions(), self.element_at(x, y)?.0))
    }

    /// The pressure at a place, if there is gas. In a world without the air it is 1.
    pub fn pressure(&self, x: i32, y: i32) -> Option<Atmospheres> {
        with_simulation!(self, sand => {
            let is_gas = tag::Tag::is_gas(sand.grid.tags[sand.grid.find(x, y)?]);
            is_gas.then(|| Atmospheres::from_bits(sand.pressure((x, y))))
        })
    }

    /// Whether the cell at a place has power: it is a battery, a conductor of a net that touches
    /// one, a device that either feeds, or a gate or a sensor that is on. Under rules 1 no cell has.
    #[cfg(feature = "rules-2")]
    pub fn is_powered(&self, x: i32, y: i32) -> bool {
        with_simulation!(self, sand => sand.circuits.is_powered(&sand.grid, (x, y)))
    }

    /// The exact amount of gas that is shut in. A cell at one atmosphere and 20 °C has 256.
    #[cfg(feature = "air")]
    pub fn gas(&self) -> i64 {
        with_simulation!(self, sand => sand.grid.gas())
    }

    /// The gas that the sky and edits have added since the world was cleared.
    /// [`gas`](Self::gas) less this changes only by what cells make or take as they change.
    #[cfg(all(test, feature = "air"))]
    fn gas_ledger(&self) -> i64 {
        with_simulation!(self, sand => sand.grid.gas_ledger.first().copied().unwrap_or(0))
    }

    /// The solids that have come loose, whether they move or rest.
    #[cfg(feature = "pieces")]
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.solids().into_iter().flat_map(pieces::Pieces::loose)
    }

    #[cfg(feature = "pieces")]
    pub(crate) fn solids(&self) -> Option<&pieces::Pieces<'_>> {
        with_simulation!(self, sand => sand.pieces())
    }

    /// What the cell at a place is made of and how hot it is, if the place is in the world. An
    /// element that is newer than [`Element`] is given as the one most like it.
    pub fn cell(&self, x: i32, y: i32) -> Option<(Element, Celsius)> {
        let (element, celsius) = self.element_at(x, y)?;
        Some((self.definitions().nearest_released(element), celsius))
    }

    /// How many cells of an element there are.
    pub fn count(&self, element: Element) -> u64 {
        with_simulation!(self, sand => {
            sand.cells().filter(|cell| cell.element == element.id()).count() as u64
        })
    }

    /// The mean temperature of the cells.
    pub fn mean_temperature(&self) -> Celsius {
        to_celsius(with_simulation!(self, sand => sand.mean_temperature()))
    }

    /// The exact total of heat above 0 °C and of stored energy, bodies included. The unit warms
    /// one cell by 1/256 °C.
    pub fn energy(&self) -> i64 {
        with_simulation!(self, sand => sand.energy())
    }

    /// The energy that taps, heaters and other devices have added since the world was cleared.
    /// Between edits, [`energy`](Self::energy) less this is constant.
    pub fn ledger(&self) -> i64 {
        with_simulation!(self, sand => sand.ledger)
    }

    #[cfg(feature = "rules-2")]
    pub(crate) fn set_ledger(&mut self, ledger: i64) {
        match &mut self.0 {
            AnySimulation::Rules1(sand) => sand.ledger = ledger,
            AnySimulation::Rules2(sand) => sand.ledger = ledger,
        }
    }

    pub(crate) fn definitions(&self) -> Elements<'_> {
        with_simulation!(self, sand => sand.grid.elements())
    }

    pub(crate) fn element_at(&self, x: i32, y: i32) -> Option<(ElementId, Celsius)> {
        let (element, heat) = with_simulation!(self, sand => sand.cell(x, y))?;
        Some((element, to_celsius(heat)))
    }

    /// The role and the setting of the device at a place, if it has one.
    #[cfg(feature = "rules-2")]
    pub(crate) fn setting_at(&self, at: Point) -> Option<(Role, i32)> {
        let cell = with_simulation!(self, sand => sand.grid.get(sand.grid.find(at.x, at.y)?));
        let role = self.definitions()[cell.element].role;
        (role == Role::Tap || role.setting().is_some()).then(|| (role, role.read(cell.spare)))
    }

    pub(crate) fn gravity(&self) -> &Gravity {
        with_simulation!(self, sand => &sand.gravity)
    }

    /// Whether its rules know the words that rules 2 has added.
    pub(crate) fn has_newer_words(&self) -> bool {
        !matches!(self.0, AnySimulation::Rules1(_))
    }

    /// Whether its gas has pressure and wind.
    pub(crate) fn has_air(&self) -> bool {
        with_simulation!(self, sand => sand.grid.has_air())
    }

    /// Whether its solids fall.
    pub(crate) fn has_pieces(&self) -> bool {
        cfg_select! {
            feature = "pieces" => { self.solids().is_some() }
            _ => { false }
        }
    }

    /// The size of what `paste` would place.
    pub(crate) fn copied(&self, seat: crate::seats::SeatId) -> Size {
        with_simulation!(self, sand => sand.clipboards.copied(seat))
    }

    /// What `rect` does without options, by a way that needs none of the other commands' code.
    pub(crate) fn fill(&mut self, element: Element, x: i32, y: i32, size: Size, now: u64) {
        with_simulation!(mut self, sand => sand.fill(element.id(), x, y, size, now));
    }
}

impl<'a> Scene<'a> for Sand<'a> {
    type Command<'t> = Command<'t>;

    const ABOUT: About = About {
        summary: "Sand, water, fire and lava, with heat and pressure: drag to draw",
        size: Size::new(160, 90),
        max_side: MAX_SIDE,
        verbs: command::VERBS,
        includes: &[
            "image",
            #[cfg(feature = "rules-2")]
            "elements",
        ],
        facts: facts::FACTS,
        versions: &[
            PRESETS,
            #[cfg(feature = "rules-2")]
            NEWER_PRESETS,
        ],
    };

    fn new(setup: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self(match setup.rules {
            #[cfg(feature = "rules-2")]
            2 => {
                AnySimulation::Rules2(Simulation::new(Definitions::new(storage)?, setup, storage)?)
            }
            _ => AnySimulation::Rules1(Simulation::new(Rules1, setup, storage)?),
        }))
    }

    fn parse<'t>(&self, verb: &str, words: &mut Words<'t>) -> Result<Command<'t>, Error> {
        #[cfg(feature = "rules-2")]
        match ["element", "reaction", "redefine"].contains(&verb) {
            true if !self.has_newer_words() => return Err(crate::setup::needs_rules(verb, 2)),
            true => {}
            false => self.check_whole()?,
        }
        Command::parse(&self.definitions(), verb, words)
    }

    fn apply(&mut self, command: &Command<'_>, now: u64) -> Result<(), Error> {
        match &mut self.0 {
            AnySimulation::Rules1(sand) => sand.edit(command, now),
            #[cfg(feature = "rules-2")]
            AnySimulation::Rules2(sand) => sand.define_or_edit(command, now),
        }
    }

    #[cfg(feature = "rules-2")]
    fn check_whole(&self) -> Result<(), Error> {
        self.own().map_or(Ok(()), Definitions::check_whole)
    }

    fn expect(&self, fact: &str, words: &mut Words<'_>) -> Result<(), Error> {
        self.check(fact, words)
    }

    #[cfg(feature = "workshop")]
    fn take_warning(&mut self) -> Option<Error> {
        with_simulation!(mut self, sand => sand.bodies.rig.take_warning())
    }

    fn tick(&mut self, now: u64, machine: &Machine<'_>) {
        with_simulation!(mut self, sand => sand.tick(now, machine));
    }

    fn is_asleep(&self) -> bool {
        with_simulation!(self, sand => sand.is_asleep())
    }

    fn save(&self, sink: &mut Sink<'_>) {
        with_simulation!(self, sand => sand.write(sink));
    }

    fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        with_simulation!(mut self, sand => sand.read(source))
    }
}
