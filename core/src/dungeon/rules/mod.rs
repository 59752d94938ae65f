//! The rules of the game, each a behaviour, and the entities that a floor starts with.

mod barriers;
mod fire;
mod fixtures;
mod missiles;
mod monster;
mod pack;
mod player;
mod tactics;
mod traps;

use super::tactics::Tactics;
pub(crate) use fixtures::{DOOR_TICKS, FADE_TICKS};
#[cfg(feature = "alloc")]
pub(super) use monster::SIGHT;
pub(crate) use pack::MOST_THROWN;
pub use pack::Pack;
pub use player::Press;
pub(crate) use player::{ACTION_TICKS, FULL_HEALTH, PLAYER_WIND_UP, Player, Weapon};

use self::pack::Loot;
use super::ground::{Barrier, Ground};
use super::level::{Thing, ThingKind};
use super::units::{ENTRY, EXIT};
use super::{Behaviour, Blueprint, Dungeon, Facing, Fighter, Handle, Memory, Trigger};
use crate::Error;
use crate::math::Cells;
use crate::nav::{Cell, Filter, Terrain};

built_in! { dyn Behaviour, BEHAVIOURS:
    pub(crate) PLAYER = player::Hero;
    pub(crate) MONSTER = monster::Monster;
    pub(crate) REMAINS = fixtures::Remains;
    pub(crate) PICKUP = fixtures::Pickup;
    pub(crate) DOOR = fixtures::SlidingDoor;
    pub(crate) EXIT = fixtures::Exit;
    pub(crate) LOOT = pack::Collectable;
    pub(crate) MISSILE = missiles::Flying;
    pub(crate) LEVER = barriers::Lever;
    pub(crate) SPIKES = traps::Spikes;
    pub(crate) PLATE = traps::Plate;
}

/// The entities besides a floor's things: the player, the exit, the doors that one player can
/// set sliding in the time that a door takes, and the remains of a monster as it dies.
/// Rules 2 adds what flies, and what has been thrown.
pub(super) const fn extra_entities(rules: u32) -> usize {
    8 + if rules < 2 { 0 } else { missiles::MOST_MISSILES + missiles::MOST_DROPPED }
}

/// Reached only at the centre of the cell, when the step is over.
const UNDERFOOT: Trigger = Trigger::for_player(Cells::ZERO);

impl Dungeon<'_> {
    /// Replaces all entities and terrain with those of a floor of a level without faults.
    pub(super) fn enter_floor(&mut self, index: usize) -> Result<(), Error> {
        self.each(Self::despawn);
        let floor = self.level.floors[index];
        (self.floor, self.grid.size) = (index, floor.size());
        self.grid.cells[..floor.size().area()].fill(Default::default());
        self.ground.fill(Ground::default());
        // A key is for its own floor.
        (self.pack.keys, self.has_fire) = (0, false);
        self.brought = self.pack;
        let (mut entry, mut exit) = Default::default();
        for (cell, terrain) in self.level.tiles(&floor) {
            self.grid.set(cell, terrain, true);
            if terrain.has(ENTRY) {
                entry = cell;
            } else if terrain.has(EXIT) {
                exit = cell;
            }
        }
        self.log.say(format_args!("{}", self.level.names.get(floor.name)));
        self.spawn_player(entry, self.first_facing(entry))?;
        for (order, number) in (0..).zip(floor.things()) {
            self.place(self.level.things[number], number, order)?;
        }
        if self.has_newer_rules() && self.bosses().next().is_some() {
            self.grid.set(exit, Terrain::DOOR, true);
            self.change_ground(exit, |ground| ground.bar(Barrier::Seal));
        }
        let exit = Blueprint::at(exit).with_trigger(UNDERFOOT);
        self.spawn(exit.with_behaviour(<dyn Behaviour>::EXIT)).map(drop)
    }

    /// Brings a thing onto the floor. It has this `number` in the level, and `order` on its floor.
    fn place(&mut self, thing: Thing, number: usize, order: u16) -> Result<(), Error> {
        let plain = Blueprint::at(thing.cell).named(thing.name).with_look(Handle::new(thing.look));
        let mut bar = |cell, barrier| self.change_ground(cell, |ground| ground.bar(barrier));
        let blueprint = match thing.kind() {
            ThingKind::Monster => {
                let order = if self.has_newer_rules() { order } else { 0 };
                (plain.with_behaviour(<dyn Behaviour>::MONSTER))
                    .with_agent(Filter(thing.avoids), thing.speed)
                    .with_fighter(Fighter::new(thing.health, thing.damage, thing.attack_speed))
                    .with_memory(monster::MonsterMemory::first(Tactics(thing.variant), order))
            }
            ThingKind::Weapon | ThingKind::Heal | ThingKind::Sign => (plain
                .with_behaviour(<dyn Behaviour>::PICKUP))
            .with_trigger(UNDERFOOT)
            .with_memory(Memory([number as u32, 0, 0, 0])),
            ThingKind::Key => Loot::Key(thing.color()).at(thing.cell),
            ThingKind::Knives => Loot::Knives(thing.variant).at(thing.cell),
            ThingKind::Torches => Loot::Torches(thing.variant).at(thing.cell),
            ThingKind::Trap => traps::blueprint(&thing),
            ThingKind::Lever => {
                bar(thing.pair(), Barrier::Gate);
                barriers::lever(&thing)
            }
            ThingKind::Lock | ThingKind::Secret => {
                let is_lock = thing.kind() == ThingKind::Lock;
                bar(
                    thing.cell,
                    if is_lock { Barrier::Lock(thing.color()) } else { Barrier::Secret },
                );
                return Ok(());
            }
            ThingKind::Oil => {
                self.spill(thing.cell, thing.pair());
                return Ok(());
            }
        };
        self.spawn(blueprint).map(drop)
    }

    /// Covers what is neither wall nor water in a box, from its south-western corner.
    fn spill(&mut self, corner: Cell, extent: Cell) {
        let span =
            |start: u16, cells: u16, side: u32| start..start.saturating_add(cells).min(side as u16);
        for y in span(corner.y, extent.y, self.grid.size.height) {
            for x in span(corner.x, extent.x, self.grid.size.width) {
                if !self.grid.at(Cell::new(x, y)).has(Terrain::WALL | Terrain::WATER) {
                    self.change_ground(Cell::new(x, y), Ground::spill);
                }
            }
        }
    }

    /// Inward from the border. From anywhere else, along the longest straight way, and of several
    /// such the first clockwise from north.
    fn first_facing(&self, entry: Cell) -> Facing {
        let way = |facing: &Facing| {
            let cells =
                core::iter::successors(Some(entry), |cell| Some(cell.offset(facing.step())));
            let filter = Filter::WALKER.allowing(Terrain::DOOR);
            cells.take_while(|&cell| self.grid.admits(cell, filter)).count()
        };
        let longest = || Facing::ALL.into_iter().rev().max_by_key(way);
        Facing::inward(entry, self.grid.size).or_else(longest).unwrap_or_default()
    }
}
