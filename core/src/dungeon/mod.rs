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
mod fittings;
mod generate;
pub(crate) mod ground;
mod level;
pub(crate) mod look;
mod looks;
mod material;
mod names;
pub(crate) mod rules;
mod snapshot;
mod tactics;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod units;
#[cfg(feature = "alloc")]
mod walkthrough;

use core::fmt::Arguments;

pub(crate) use command::Command;
pub use engine::{Behaviour, Blueprint, Event};
pub use entity::{Body, Component, Entity, Fighter, Memory, Trigger};
pub use level::{Fault, MAX_FLOORS, MAX_SIDE, MAX_THINGS};
pub use look::{Look, Part};
pub use material::Material;
pub use names::MAX_NAME;
pub use rules::{Pack, Press};
pub use shelf::Handle;
pub use units::{Amount, Facing};
#[cfg(feature = "alloc")]
pub use walkthrough::{Obstacle, Walk};

use self::entity::{Entities, Slot};
use self::ground::Ground;
use self::level::Level;
use self::names::Log;
use self::rules::{Player, extra_entities};
use self::shelf::Shelf;
use crate::nav::{Grid, Search, Terrain};
use crate::scene::{About, Scene};
use crate::setup::needs_rules;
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
    /// Its ground, from rules 2 on, and whether any of that burns.
    ground: Buffer<'a, Ground>,
    pub(crate) has_fire: bool,
    entities: Entities<'a>,
    pub(crate) player: Player,
    pack: Pack,
    /// The pack that the player came to this floor with.
    brought: Pack,
    status: Status,
    pub(crate) since_end: u16,
    pub(crate) log: Log<'a>,
    search: Search<'a>,
    seed: u64,
    rules: u32,
    /// The tick that is being computed.
    now: u64,
}

impl Dungeon<'_> {
    /// The room that the built-in campaign of rules 1 takes.
    pub const CAMPAIGN: Capacity = Capacity::NONE.with_level_cells(2368).with_entities(100);

    /// The same under any rules.
    pub const fn campaign_capacity(rules: u32) -> Capacity {
        // One floor may still be as full as under rules 1, and no Pico has room for more.
        let newer = Capacity { elsewhere: 28, ..Self::CAMPAIGN.with_entities(128) };
        if rules < 2 { Self::CAMPAIGN } else { newer }
    }

    /// The cells of one floor, those of them that have ground, and its entities.
    const fn room(setup: &Setup, capacity: &Capacity) -> (usize, usize, usize) {
        const LARGEST: usize = (MAX_SIDE * MAX_SIDE) as usize;
        let cells = if capacity.level_cells < LARGEST { capacity.level_cells } else { LARGEST };
        let ground = if setup.rules < 2 { 0 } else { cells };
        let entities = capacity.entities.saturating_sub(capacity.elsewhere);
        (cells, ground, entities.saturating_add(extra_entities(setup.rules)))
    }

    pub(crate) const fn storage_words(setup: &Setup, capacity: &Capacity) -> usize {
        let (cells, ground, entities) = Self::room(setup, capacity);
        let terrain = words_for::<Terrain>(cells) + words_for::<Ground>(ground);
        let floor = terrain + Search::storage_words(cells) + Log::STORAGE_WORDS;
        (Level::storage_words(capacity).saturating_add(floor))
            .saturating_add(words_for::<Slot>(entities))
    }

    pub(crate) const fn has_newer_rules(&self) -> bool {
        cfg!(feature = "rules-2") && self.rules >= 2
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
        (0..self.floors()).try_for_each(|index| {
            let floor = self.level.floors[index];
            self.reserve_floor(floor.size().area(), floor.things().len())
        })
    }

    fn reserve_floor(&mut self, cells: usize, things: usize) -> Result<(), Error> {
        self.grid.cells.grow_to(cells, "level cells")?;
        self.ground.grow_to(if self.has_newer_rules() { cells } else { 0 }, "level cells")?;
        self.search.reserve(cells)?;
        self.entities.reserve(things + extra_entities(self.rules))
    }

    fn clear(&mut self) {
        self.each(Self::despawn);
        self.level.clear();
        self.log.clear();
        (self.grid.size, self.floor, self.player) = Default::default();
        (self.pack, self.brought, self.has_fire) = Default::default();
        self.finish(Status::Playing);
    }

    fn start(&mut self) -> Result<(), Error> {
        self.judge()?;
        self.reserve()?;
        self.pack = Pack::default();
        self.begin(0, Player::default())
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
        versions: &[
            presets!("dungeon": "campaign"),
            #[cfg(feature = "rules-2")]
            presets!("dungeon": "campaign" + "-2", "descent"),
        ],
    };

    fn new(setup: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let (cells, ground, entities) = Self::room(setup, &storage.capacity());
        Ok(Self {
            behaviours: Shelf::new(rules::BEHAVIOURS),
            looks: Shelf::new(looks::LOOKS),
            materials: Shelf::new(material::MATERIALS),
            level: Level::new(storage)?,
            floor: 0,
            grid: Grid { size: Size::default(), cells: storage.take(cells)? },
            ground: storage.take(ground)?,
            has_fire: false,
            entities: Entities::new(storage.list(entities)?),
            player: Player::default(),
            pack: Pack::default(),
            brought: Pack::default(),
            status: Status::Playing,
            since_end: 0,
            log: Log::new(storage)?,
            search: Search::take(cells, storage)?,
            seed: setup.seed,
            rules: setup.rules,
            now: 0,
        })
    }

    fn parse<'t>(&self, verb: &str, words: &mut Words<'t>) -> Result<Command<'t>, Error> {
        Command::parse(verb, words)
    }

    fn apply(&mut self, command: &Command<'_>, _: u64) -> Result<(), Error> {
        if let Some(word) = command.newer_word().filter(|_| !self.has_newer_rules()) {
            return Err(needs_rules(word, 2));
        }
        match (*command, self.is_started()) {
            (Command::Clear, _) => {
                self.clear();
                Ok(())
            }
            (Command::Start, _) => self.start(),
            (Command::Generate { floors, seed }, _) => {
                self.reserve_generated(floors)?;
                self.clear();
                self.generate(floors, seed.unwrap_or(self.seed))?;
                self.start()
            }
            (Command::Retry, true) if self.level.seed.is_some() => Err(error!(
                Invalid,
                "a generated dungeon gives one life; `start` plays it again from the top"
            )),
            (Command::Retry, true) => {
                self.pack = self.brought;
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
            self.tick_fire();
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
