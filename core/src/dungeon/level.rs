//! A level as its commands describe it. Play never changes it, so a floor can start again.
//!
//! Any rows and things may be added. [`Level::faults`] is the one judge of whether they can be
//! played, for scripts, snapshots and level files alike.

use core::fmt;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::names::{Name, Names};
use super::tactics::Tactics;
use super::units::{DOORWAY, ENTRY, EXIT};
use super::{Amount, Look};
use crate::nav::{Cell, Filter, Grid, Terrain};
use crate::state::{Sink, Source};
use crate::storage::{List, words_for};
use crate::{Capacity, Error, Size, Storage};

/// The longest side of a floor, in cells.
pub const MAX_SIDE: u32 = 256;
/// The most floors in a level.
pub const MAX_FLOORS: usize = 1000;
/// The most monsters, items and signs on a floor.
pub const MAX_THINGS: usize = 10_000;

/// The letters of a `row`.
const TILES: [(char, Terrain); 6] = [
    ('#', Terrain::WALL),
    ('.', Terrain::FLOOR),
    ('~', Terrain::WATER),
    ('D', Terrain(Terrain::DOOR.0 | DOORWAY.0)),
    ('S', ENTRY),
    ('E', EXIT),
];

fn tile(letter: char) -> Option<Terrain> {
    TILES.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter)).map(|tile| tile.1)
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Floor {
    pub name: Name,
    first_cell: u32,
    first_thing: u32,
    things: u16,
    width: u16,
    height: u16,
    pub theme: u16,
}

streamed!(Floor: name first_cell first_thing things width height theme);

impl Floor {
    pub fn size(&self) -> Size {
        Size::new(self.width.into(), self.height.into())
    }

    fn cells(&self) -> Range<usize> {
        self.first_cell as usize..self.first_cell as usize + self.size().area()
    }

    pub fn things(&self) -> Range<usize> {
        self.first_thing as usize..self.first_thing as usize + usize::from(self.things)
    }
}

/// What a [`Thing`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ThingKind {
    Monster,
    Weapon,
    Heal,
    Sign,
    Key,
    Lock,
    Lever,
    Trap,
    Secret,
    Oil,
    Knives,
    Torches,
}

impl ThingKind {
    /// Each with its verb, and what a fault calls it. Snapshots hold their order.
    pub const ALL: [(Self, &str, &str); 12] = [
        (Self::Monster, "monster", "the monster"),
        (Self::Weapon, "weapon", "the weapon"),
        (Self::Heal, "heal", "the potion"),
        (Self::Sign, "sign", "the sign"),
        (Self::Key, "key", "the key"),
        (Self::Lock, "lock", "the lock"),
        (Self::Lever, "lever", "the lever"),
        (Self::Trap, "trap", "the trap"),
        (Self::Secret, "secret", "the secret wall"),
        (Self::Oil, "oil", "the oil"),
        (Self::Knives, "knives", "the bundle of knives"),
        (Self::Torches, "torches", "the bundle of torches"),
    ];

    pub const fn verb(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Whether only rules 2 has it. Such a thing has no name.
    pub const fn is_fitting(self) -> bool {
        self as u8 > Self::Sign as u8
    }
}

/// A monster, an item, a sign or a fitting, as it starts.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Thing {
    pub name: Name,
    pub cell: Cell,
    /// A monster's health, or what a potion gives back.
    pub health: Amount,
    pub damage: Amount,
    pub attack_speed: Amount,
    /// A monster's, or else a [`pair`](Self::pair).
    pub speed: Amount,
    pub kind: u8,
    pub look: u8,
    /// What a monster's filter keeps it out of.
    pub avoids: Terrain,
    /// A monster's tactics, the colour of a key or a lock, the kind of a trap, or a count.
    pub variant: u8,
}

streamed!(Thing: name cell health damage attack_speed speed kind look avoids variant);

impl Thing {
    pub fn kind(&self) -> ThingKind {
        ThingKind::ALL[usize::from(self.kind) % ThingKind::ALL.len()].0
    }

    /// The first word of its line that only rules 2 knows.
    pub fn newer_word(&self) -> Option<&'static str> {
        if self.kind().is_fitting() {
            return Some(self.kind().verb());
        }
        let tactic = Tactics::NAMES.into_iter().find(|named| Tactics(self.variant).has(named.1));
        let look = Look::nameable().find(|look| look.0 == self.look && look.0 > Look::HAND.0);
        tactic.map(|named| named.0).or(look.map(|look| look.1.name))
    }
}

/// A reason why a level cannot be played. It prints as what is wrong, without its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The floor, from 0.
    pub floor: usize,
    /// The monster, item or sign, counted from 0 in the order of the floor's commands.
    pub thing: Option<usize>,
    /// The cell.
    pub cell: Option<Cell>,
    subject: &'static str,
    problem: &'static str,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.subject, self.problem)
    }
}

pub(crate) struct Level<'a> {
    pub title: Name,
    /// What it was generated from, if it was. It then gives one life.
    pub seed: Option<u64>,
    pub names: Names<'a>,
    pub floors: List<'a, Floor>,
    /// The cells of each floor in turn, its top row first.
    cells: List<'a, Terrain>,
    pub things: List<'a, Thing>,
}

impl<'a> Level<'a> {
    /// Borrowed storage has a floor for each 32 cells, and 32 bytes for the average name.
    const fn room(capacity: &Capacity) -> (usize, usize) {
        let floors = capacity.level_cells.div_ceil(32);
        (floors, floors.saturating_add(capacity.entities).saturating_mul(32))
    }

    pub const fn storage_words(capacity: &Capacity) -> usize {
        let (floors, bytes) = Self::room(capacity);
        (words_for::<u8>(bytes).saturating_add(words_for::<Floor>(floors)))
            .saturating_add(words_for::<Terrain>(capacity.level_cells))
            .saturating_add(words_for::<Thing>(capacity.entities))
    }

    pub fn new(storage: &mut Storage<'a>) -> Result<Self, Error> {
        let capacity = storage.capacity();
        let (floors, bytes) = Self::room(&capacity);
        Ok(Self {
            title: Name::default(),
            seed: None,
            names: Names(storage.list(bytes)?),
            floors: storage.list(floors)?,
            cells: storage.list(capacity.level_cells)?,
            things: storage.list(capacity.entities)?,
        })
    }

    pub fn clear(&mut self) {
        (self.title, self.seed) = Default::default();
        self.names.0.truncate(0);
        self.floors.truncate(0);
        self.cells.truncate(0);
        self.things.truncate(0);
    }

    /// Makes sure that a level of so many floors, cells, things and bytes of names fits.
    pub fn reserve(
        &mut self,
        floors: usize,
        cells: usize,
        things: usize,
        bytes: usize,
    ) -> Result<(), Error> {
        self.cells.reserve_in_all(cells, "level cells")?;
        self.things.reserve_in_all(things, "entities")?;
        self.floors.reserve_in_all(floors, "floors")?;
        self.names.0.reserve_in_all(bytes, "bytes of names")
    }

    pub fn add_floor(&mut self, name: &str, theme: u16) -> Result<(), Error> {
        if self.floors.len() == MAX_FLOORS {
            return Err(error!(Full, "a level has up to {MAX_FLOORS} floors"));
        }
        self.floors.reserve(1, "floors")?;
        let (first_cell, first_thing) = (self.cells.len() as u32, self.things.len() as u32);
        let name = self.names.add(name)?;
        let floor = Floor { name, first_cell, first_thing, theme, ..Floor::default() };
        self.floors.push(floor, "floors")
    }

    pub fn add_row(&mut self, row: &str) -> Result<(), Error> {
        let floor = last(&mut self.floors)?;
        if let Some(letter) = row.chars().find(|&letter| tile(letter).is_none()) {
            return Err(error!(Invalid, "a row is made of # . ~ D S E, not `{letter}`"));
        }
        let size = Size::new(row.len() as u32, u32::from(floor.height) + 1);
        if !size.has_sides_up_to(MAX_SIDE) {
            return Err(error!(Full, "a floor has sides of 1 to {MAX_SIDE}, not {size}"));
        }
        if floor.height > 0 && size.width != u32::from(floor.width) {
            let (first, found) = (floor.width, size.width);
            return Err(error!(Invalid, "this floor's rows have {first} cells, not {found}"));
        }
        self.cells.reserve(row.len(), "level cells")?;
        (floor.width, floor.height) = (size.width as u16, size.height as u16);
        row.chars().filter_map(tile).try_for_each(|tile| self.cells.push(tile, "level cells"))
    }

    pub fn add_thing(&mut self, name: &str, thing: Thing) -> Result<(), Error> {
        let floor = last(&mut self.floors)?;
        if usize::from(floor.things) == MAX_THINGS {
            return Err(error!(Full, "a floor has up to {MAX_THINGS} monsters, items and signs"));
        }
        self.things.reserve(1, "entities")?;
        let name = self.names.add(name)?;
        floor.things += 1;
        self.things.push(Thing { name, ..thing }, "entities")
    }

    /// The cells of a floor with their terrain, as an image has them: the top row first.
    pub fn tiles(&self, floor: &Floor) -> impl Iterator<Item = (Cell, Terrain)> {
        let (grid, top) = (self.image(floor), floor.height.wrapping_sub(1));
        grid.cells().map(move |cell| (Cell::new(cell.x, top - cell.y), grid.at(cell)))
    }

    /// A floor upside down.
    pub fn image(&self, floor: &Floor) -> Grid<&[Terrain]> {
        Grid { size: floor.size(), cells: &self.cells[floor.cells()] }
    }

    /// Reports everything that keeps the level from being played, floor by floor.
    pub fn faults(&self, report: &mut dyn FnMut(Fault)) {
        for (index, floor) in self.floors.iter().enumerate() {
            let mut fault = |thing, cell, subject, problem| {
                report(Fault { floor: index, thing, cell, subject, problem });
            };
            for (flag, subject) in [(ENTRY, "the entry"), (EXIT, "the exit")] {
                let found = || self.tiles(floor).filter(|tile| tile.1.has(flag));
                let count = found().count();
                if count == 0 {
                    fault(None, None, subject, "is missing; a floor has exactly one");
                }
                for (cell, _) in found().filter(|_| count > 1) {
                    fault(None, Some(cell), subject, "is one of several; a floor has one");
                }
            }
            let things = &self.things[floor.things()];
            for (number, thing) in things.iter().enumerate() {
                let subject = ThingKind::ALL[thing.kind() as usize].2;
                if let Some(problem) = self.misplaced(floor, thing, &things[..number]) {
                    fault(Some(number), Some(thing.cell), subject, problem);
                }
            }
        }
    }

    fn misplaced(&self, floor: &Floor, thing: &Thing, earlier: &[Thing]) -> Option<&'static str> {
        let image = self.image(floor);
        if !image.contains(thing.cell) {
            return Some("is outside the map");
        }
        let at = |Cell { x, y }| image.at(Cell::new(x, (floor.height - 1).wrapping_sub(y)));
        let terrain = at(thing.cell);
        let barred = |thing: &Thing| match thing.kind() {
            ThingKind::Lock => Some(thing.cell),
            ThingKind::Lever => Some(thing.pair()),
            _ => None,
        };
        // Several levers may lift one gate.
        let clashes = |other: &Thing| {
            barred(other) == barred(thing)
                && [thing, other].iter().any(|it| it.kind() == ThingKind::Lock)
        };
        match thing.kind() {
            ThingKind::Monster => {}
            ThingKind::Oil => return None,
            ThingKind::Secret => {
                return (!terrain.has(Terrain::WALL)).then_some("is not on a wall");
            }
            ThingKind::Lock if !terrain.has(Terrain::DOOR) => return Some("is not on a door"),
            _ if terrain.has(Terrain::WALL) => return Some("is in a wall"),
            ThingKind::Lever if !at(thing.pair()).has(Terrain::DOOR) => {
                return Some("opens a cell that is not a door");
            }
            ThingKind::Lock | ThingKind::Lever if earlier.iter().any(clashes) => {
                return Some("is for a door that has a lock or a lever already");
            }
            _ => return None,
        }
        let shares = |other: &Thing| other.cell == thing.cell && other.kind() == ThingKind::Monster;
        if !Filter(thing.avoids).allowing(Terrain::WATER).admits(terrain) {
            Some(if terrain.has(Terrain::WALL) { "is in a wall" } else { "is in a shut door" })
        } else if terrain.has(ENTRY) {
            Some("is on the entry, where the player starts")
        } else {
            earlier.iter().any(shares).then_some("is in the same cell as another")
        }
    }

    pub fn save(&self, sink: &mut Sink<'_>) {
        sink.put(self.title);
        sink.list(&self.names.0);
        sink.list(&self.floors);
        sink.list(&self.cells);
        sink.list(&self.things);
    }

    pub fn load(&mut self, source: &mut Source<'_>, is_newer: bool) -> Result<(), Error> {
        self.title = source.get()?;
        source.list(&mut self.names.0, "bytes of names", |_| true)?;
        let (mut cells, mut things) = (0, 0);
        source.list(&mut self.floors, "floors", |floor| {
            let follows =
                (floor.first_cell as usize, floor.first_thing as usize) == (cells, things);
            let fits = floor.size().longer() <= MAX_SIDE && usize::from(floor.things) <= MAX_THINGS;
            follows && fits && {
                (cells, things) = (floor.cells().end, floor.things().end);
                true
            }
        })?;
        let is_tile = |cell: &Terrain| TILES.iter().any(|tile| tile.1 == *cell);
        source.list(&mut self.cells, "level cells", is_tile)?;
        source.list(&mut self.things, "entities", |it| is_newer || it.newer_word().is_none())?;
        let whole = (cells, things) == (self.cells.len(), self.things.len());
        if whole && self.floors.len() <= MAX_FLOORS && self.names.is_sound() {
            return Ok(());
        }
        Err(error!(Damaged, "the snapshot holds an impossible level"))
    }
}

fn last(floors: &mut [Floor]) -> Result<&mut Floor, Error> {
    floors.last_mut().ok_or_else(|| error!(Invalid, "a `floor` must come first"))
}
