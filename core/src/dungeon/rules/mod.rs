//! The rules of the game, each a behaviour, and the entities that a floor starts with.

mod fixtures;
mod monster;
mod player;

pub(crate) use fixtures::{DOOR_TICKS, FADE_TICKS};
pub(crate) use monster::MONSTER_WIND_UP;
pub use player::Press;
pub(crate) use player::{ACTION_TICKS, FULL_HEALTH, PLAYER_WIND_UP, Player, Weapon};

use super::level::ThingKind;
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
}

/// The entities besides a floor's things: the player, the exit, the doors that one player can
/// set sliding in the time that a door takes, and the remains of a monster as it dies.
pub(super) const EXTRA_ENTITIES: usize = 8;

/// Reached only at the centre of the cell, when the step is over.
const UNDERFOOT: Trigger = Trigger::for_player(Cells::ZERO);

impl Dungeon<'_> {
    /// Replaces all entities and terrain with those of a floor of a level without faults.
    pub(super) fn enter_floor(&mut self, index: usize) -> Result<(), Error> {
        self.each(Self::despawn);
        let floor = self.level.floors[index];
        (self.floor, self.grid.size) = (index, floor.size());
        self.grid.cells[..floor.size().area()].fill(Default::default());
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
        for number in floor.things() {
            let thing = self.level.things[number];
            let plain = Blueprint::at(thing.cell).named(thing.name);
            let plain = plain.with_look(Handle::new(thing.look));
            self.spawn(match thing.kind() {
                ThingKind::Monster => (plain.with_behaviour(<dyn Behaviour>::MONSTER))
                    .with_agent(Filter(thing.avoids), thing.speed)
                    .with_fighter(Fighter::new(thing.health, thing.damage, thing.attack_speed)),
                _ => (plain.with_behaviour(<dyn Behaviour>::PICKUP))
                    .with_trigger(UNDERFOOT)
                    .with_memory(Memory([number as u32, 0, 0, 0])),
            })?;
        }
        let exit = Blueprint::at(exit).with_trigger(UNDERFOOT);
        self.spawn(exit.with_behaviour(<dyn Behaviour>::EXIT)).map(drop)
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
