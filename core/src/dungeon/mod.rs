//! A first-person crawler on a grid, and the small entity engine that its rules are written in.
//!
//! Commands describe a level, `start` begins it, and `press` plays it. Cells have the level
//! file's coordinates, with y up. `examples/lantern.rs` adds a behaviour from outside.

#[macro_use]
mod shelf;

mod command;
mod engine;
mod entity;
mod facts;
mod level;
pub(crate) mod look;
mod looks;
mod material;
mod names;
pub(crate) mod rules;
mod snapshot;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod units;

use core::fmt::Arguments;

pub(crate) use command::Command;
pub use engine::{Behaviour, Blueprint, Event};
pub use entity::{Body, Component, Entity, Fighter, Memory, Trigger};
pub use level::{Fault, MAX_FLOORS, MAX_SIDE, MAX_THINGS};
pub use look::{Look, Part};
pub use material::Material;
pub use names::MAX_NAME;
pub use rules::Press;
pub use shelf::Handle;
pub use units::{Amount, Facing};

use self::entity::{Entities, Slot};
use self::level::Level;
use self::names::Log;
use self::rules::{EXTRA_ENTITIES, Player};
use self::shelf::Shelf;
use crate::nav::{Grid, Search, Terrain};
use crate::scene::{About, Scene};
use crate::state::{Sink, Source};
use crate::storage::{Buffer, words_for};
use crate::text::Words;
use crate::{Capacity, Error, Machine, Setup, Size, Storage};

/// The styles of masonry and light. Floors that name none take them in turn.
pub const THEMES: &[&str] = &["keep", "cistern", "crypt", "forge"];

/// The picture moves for so many ticks after the game has ended.
pub(crate) const END_TICKS: u16 = 45;

/// How the game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It goes on, or has not started.
    Playing,
    /// The player has left the last floor.
    Won,
    /// The player has no health left.
    Dead,
}

impl Status {
    const ALL: [Self; 3] = [Self::Playing, Self::Won, Self::Dead];

    /// `playing`, `won` or `dead`.
    pub const fn name(self) -> &'static str {
        ["playing", "won", "dead"][self as usize]
    }
}

/// The state of the dungeon scene.
pub struct Dungeon<'a> {
    behaviours: Shelf<dyn Behaviour>,
    pub(crate) looks: Shelf<Look>,
    pub(crate) materials: Shelf<Material>,
    level: Level<'a>,
    floor: usize,
    /// The floor in play. It has no cells before `start`.
    grid: Grid<Buffer<'a, Terrain>>,
    entities: Entities<'a>,
    pub(crate) player: Player,
    status: Status,
    pub(crate) since_end: u16,
    pub(crate) log: Log<'a>,
    search: Search<'a>,
    seed: u64,
    /// The tick that is being computed.
    now: u64,
}

impl Dungeon<'_> {
    /// The room that the built-in campaign takes.
    pub const CAMPAIGN: Capacity = Capacity::NONE.with_level_cells(2368).with_entities(100);

    /// The cells and the entities of one floor.
    const fn room(capacity: &Capacity) -> (usize, usize) {
        const LARGEST: usize = (MAX_SIDE * MAX_SIDE) as usize;
        let cells = if capacity.level_cells < LARGEST { capacity.level_cells } else { LARGEST };
        (cells, capacity.entities.saturating_add(EXTRA_ENTITIES))
    }

    pub(crate) const fn storage_words(_: &Setup, capacity: &Capacity) -> usize {
        let (cells, entities) = Self::room(capacity);
        let floor = words_for::<Terrain>(cells) + Search::storage_words(cells) + Log::STORAGE_WORDS;
        (Level::storage_words(capacity).saturating_add(floor))
            .saturating_add(words_for::<Slot>(entities))
    }

    /// Adds a line to the message log.
    pub fn say(&mut self, text: Arguments<'_>) {
        self.log.say(text);
    }

    /// The index into [`THEMES`] of the floor in play.
    pub(crate) fn theme(&self) -> usize {
        self.level.floors.get(self.floor).map_or(0, |floor| usize::from(floor.theme) % THEMES.len())
    }

    /// Replaces a component.
    fn put<C: Component>(&mut self, entity: Entity, component: C) {
        if let Some(old) = self.get_mut(entity) {
            *old = component;
        }
    }

    fn finish(&mut self, status: Status) {
        (self.status, self.since_end) = (status, 0);
    }

    /// Refuses a level for its first fault.
    fn judge(&self) -> Result<(), Error> {
        if self.level.floors.is_empty() {
            return Err(error!(
                Invalid,
                "there is no level; use `level FILE` or `preset campaign`"
            ));
        }
        let mut first = None;
        self.faults(|fault| first = first.or(Some(fault)));
        first.map_or(Ok(()), |fault| match fault.cell {
            Some(cell) => Err(error!(Invalid, "floor {} at {cell}: {fault}", fault.floor)),
            None => Err(error!(Invalid, "floor {}: {fault}", fault.floor)),
        })
    }

    /// Sets aside what the largest floor needs, so that no tick can run out.
    fn reserve(&mut self) -> Result<(), Error> {
        for floor in self.level.floors.iter() {
            self.grid.cells.grow_to(floor.size().area(), "level cells")?;
            self.search.reserve(floor.size().area())?;
            self.entities.reserve(floor.things().len() + EXTRA_ENTITIES)?;
        }
        Ok(())
    }

    fn begin(&mut self, floor: usize, player: Player) -> Result<(), Error> {
        self.player = player;
        self.finish(Status::Playing);
        self.log.clear();
        self.enter_floor(floor)
    }

    /// Takes the player, with their health, to the next floor.
    fn descend(&mut self) {
        let health = self.get::<Fighter>(self.player()).map(|fighter| fighter.health);
        if self.floor + 1 == self.floors() {
            self.finish(Status::Won);
        } else if let Err(error) = self.enter_floor(self.floor + 1) {
            // Only a program's own destroy hooks can take the room that `start` reserved.
            self.say(format_args!("{error}"));
        } else if let Some((fighter, health)) = self.get_mut::<Fighter>(self.player()).zip(health) {
            fighter.health = health;
        }
    }
}

impl<'a> Scene<'a> for Dungeon<'a> {
    type Command<'t> = Command<'t>;

    const ABOUT: About = About {
        summary: "A torchlit first-person crawler, with monsters that hunt you",
        size: Size::new(200, 110),
        max_side: 8192,
        verbs: command::VERBS,
        includes: &["level"],
        facts: facts::FACTS,
        versions: &[presets!("dungeon": "campaign")],
    };

    fn new(setup: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let (cells, entities) = Self::room(&storage.capacity());
        Ok(Self {
            behaviours: Shelf::new(rules::BEHAVIOURS),
            looks: Shelf::new(looks::LOOKS),
            materials: Shelf::new(material::MATERIALS),
            level: Level::new(storage)?,
            floor: 0,
            grid: Grid { size: Size::default(), cells: storage.take(cells)? },
            entities: Entities::new(storage.list(entities)?),
            player: Player::default(),
            status: Status::Playing,
            since_end: 0,
            log: Log::new(storage)?,
            search: Search::take(cells, storage)?,
            seed: setup.seed,
            now: 0,
        })
    }

    fn parse<'t>(&self, verb: &str, words: &mut Words<'t>) -> Result<Command<'t>, Error> {
        Command::parse(verb, words)
    }

    fn apply(&mut self, command: &Command<'_>, _: u64) -> Result<(), Error> {
        match (*command, self.is_started()) {
            (Command::Clear, _) => {
                self.each(Self::despawn);
                self.level.clear();
                self.log.clear();
                (self.grid.size, self.floor, self.player) = Default::default();
                self.finish(Status::Playing);
                Ok(())
            }
            (Command::Start, _) => {
                self.judge()?;
                self.reserve()?;
                self.begin(0, Player::default())
            }
            (Command::Retry, true) => {
                self.player.weapon = self.player.brought;
                self.begin(self.floor, self.player)
            }
            (Command::Press(key), true) => {
                if self.status == Status::Playing {
                    self.press(key);
                }
                Ok(())
            }
            (Command::Press(_) | Command::Retry, false) => Err(error!(
                Invalid,
                "no level has started; use `level FILE`, `preset campaign` or `start` first"
            )),
            (_, true) => Err(error!(Invalid, "the level has started; `clear` begins another")),
            (Command::Title(title), _) => {
                self.level.names.add(title).map(|name| self.level.title = name)
            }
            (Command::Floor { name, theme }, _) => {
                let next = (self.floors() % THEMES.len()) as u16;
                self.level.add_floor(name, theme.unwrap_or(next))
            }
            (Command::Row(row), _) => self.level.add_row(row),
            (Command::Place(name, thing), _) => self.level.add_thing(name, thing),
        }
    }

    fn expect(&self, fact: &str, words: &mut Words<'_>) -> Result<(), Error> {
        self.check(fact, words)
    }

    fn tick(&mut self, now: u64, _: &Machine<'_>) {
        self.now = now;
        self.log.tick();
        if self.status != Status::Playing {
            self.since_end = self.since_end.saturating_add(1).min(END_TICKS);
        } else if self.is_started() {
            self.run_entities();
            if self.player.leaving && self.status == Status::Playing {
                self.descend();
            }
        }
    }

    fn save(&self, sink: &mut Sink<'_>) {
        self.write(sink);
    }

    fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        self.read(source)
    }
}
