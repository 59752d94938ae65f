//! What a program or an `expect` line can ask of the dungeon. Nothing here changes it.

use super::level::Fault;
use super::units::{ENTRY, EXIT};
use super::{Amount, Behaviour, Body, Dungeon, Entity, Facing, Fighter, Handle, Status};
use crate::Error;
use crate::nav::{Cell, Filter, Grid, Query, Search, Terrain};
use crate::text::{Words, expect};

pub(super) const FACTS: &[&str] = &[
    "status", "floor", "position", "facing", "health", "weapon", "monsters", "slain", "potions",
    "knives", "torches", "keys", "fires",
];

/// The name of the weapon that the player starts with.
const FIRST_WEAPON: &str = "Rusty Dagger";

impl Dungeon<'_> {
    /// Whether a level is being played, or has been.
    pub(crate) fn is_started(&self) -> bool {
        self.grid.size.width > 0
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The name of the level.
    pub(crate) fn title(&self) -> &str {
        self.level.names.get(self.level.title)
    }

    /// The floor in play, from 0.
    pub fn floor(&self) -> usize {
        self.floor
    }

    /// The name of a floor of the level.
    pub fn floor_name(&self, floor: usize) -> Option<&str> {
        self.level.floors.get(floor).map(|floor| self.level.names.get(floor.name))
    }

    /// The seed that the level was generated from, if it was.
    pub(crate) fn generated_from(&self) -> Option<u64> {
        self.level.seed
    }

    /// The monsters that have died since the level started.
    pub fn slain(&self) -> u32 {
        self.player.slain
    }

    /// The number of floors.
    pub fn floors(&self) -> usize {
        self.level.floors.len()
    }

    /// The terrain of the floor in play, with y up.
    pub fn grid(&self) -> Grid<&[Terrain]> {
        Grid { size: self.grid.size, cells: &self.grid.cells[..self.grid.size.area()] }
    }

    /// The exit of the floor in play.
    pub fn exit(&self) -> Option<Cell> {
        self.get(self.with_behaviour(<dyn Behaviour>::EXIT).next()?).map(Body::cell)
    }

    /// The player. Before `start`, the handle names nothing.
    pub fn player(&self) -> Entity {
        self.player.entity
    }

    /// The name of the weapon in hand.
    pub fn weapon(&self) -> &str {
        Some(self.level.names.get(self.player.weapon.name))
            .filter(|name| !name.is_empty())
            .unwrap_or(FIRST_WEAPON)
    }

    /// The living monsters of the floor in play, in the level's order.
    pub fn monsters(&self) -> impl Iterator<Item = Entity> {
        self.with_behaviour(<dyn Behaviour>::MONSTER)
    }

    /// The name that the level gives an entity. It holds no control codes.
    pub fn name(&self, entity: Entity) -> &str {
        self.get::<Body>(entity).map_or("", |body| self.level.names.get(body.name))
    }

    /// The entities that have a behaviour.
    pub(crate) fn with_behaviour(
        &self,
        behaviour: Handle<dyn Behaviour>,
    ) -> impl Iterator<Item = Entity> {
        self.entities().filter(move |&entity| self.behaviour_of(entity) == Some(behaviour))
    }

    /// Reports everything for which `start` would refuse the level, floor by floor.
    pub fn faults(&self, mut report: impl FnMut(Fault)) {
        self.level.faults(&mut report);
    }

    /// The fewest steps from a floor's entry to its exit, for someone who opens doors. It knows
    /// nothing of locks, gates and secret walls, as `walkthrough` does.
    pub fn shortest_way(
        &self,
        floor: usize,
        search: &mut Search<'_>,
    ) -> Result<Option<u32>, Error> {
        let Some(floor) = self.level.floors.get(floor) else { return Ok(None) };
        let image = self.level.image(floor);
        let ends = [ENTRY, EXIT].map(|flag| image.cells().find(|&cell| image.at(cell).has(flag)));
        let [Some(entry), Some(exit)] = ends else { return Ok(None) };
        let query = Query::new(entry, exit).with_filter(Filter::WALKER.allowing(Terrain::DOOR));
        Ok(search.find(&image, query)?.map(|path| path.length().straight))
    }

    pub(super) fn check(&self, fact: &str, words: &mut Words<'_>) -> Result<(), Error> {
        let player = self.player();
        let absent = || error!(Expectation, "expected a {fact}, but no level has started");
        let body = || self.get::<Body>(player).ok_or_else(absent);
        match fact {
            "status" => {
                let expected = words.keyword(fact, Status::ALL.map(Status::name))?;
                expect::equal(fact, expected, self.status.name(), words)
            }
            "floor" => {
                expect::equal(fact, words.integer(fact, 0..=u32::MAX)?, self.floor as u32, words)
            }
            "monsters" => expect::count(fact, self.monsters().count(), words),
            "slain" => expect::count("monsters slain", self.slain() as usize, words),
            "potions" | "knives" | "torches" | "keys" | "fires" if !self.has_newer_rules() => {
                Err(crate::setup::needs_rules(fact, 2))
            }
            "potions" => expect::count(fact, self.pack.potions().count(), words),
            "knives" => expect::count(fact, self.pack.knives() as usize, words),
            "torches" => expect::count(fact, self.pack.torches() as usize, words),
            "keys" => expect::count(fact, self.pack.keys().count(), words),
            "fires" => {
                let burning = self.grounds().iter().filter(|ground| ground.flame > 0);
                expect::count("burning cells", burning.count(), words)
            }
            "weapon" => expect::equal(fact, words.name("name")?, self.weapon(), words),
            "position" => {
                let (x, y) = (words.integer("x", 0..=u16::MAX)?, words.integer("y", 0..=u16::MAX)?);
                expect::equal(fact, Cell::new(x, y), body()?.cell, words)
            }
            "facing" => {
                let expected = words.keyword(fact, Facing::ALL.map(Facing::name))?;
                expect::equal(fact, expected, body()?.facing.name(), words)
            }
            _ => {
                let expected = Amount::parse(fact, words)?;
                expect::equal(
                    fact,
                    expected,
                    self.get::<Fighter>(player).ok_or_else(absent)?.health,
                    words,
                )
            }
        }
    }
}
