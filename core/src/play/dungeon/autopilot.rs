//! Plays for a screen that nobody is using: follows the left wall, fights whatever it meets, and
//! makes for an exit that it has a straight way to.
//!
//! It needs no memory for a map, so it runs on any board.

use crate::dungeon::rules::FULL_HEALTH;
use crate::dungeon::units::EXIT;
use crate::dungeon::{Dungeon, Press};
use crate::nav::{Filter, Terrain};

/// Ticks of rest after each action, so that an onlooker can follow.
const REST_TICKS: u8 = 5;

#[derive(Default)]
pub(super) struct Autopilot {
    /// It has turned toward an opening, and takes that before it looks left again.
    committed: bool,
    rest: u8,
}

impl Autopilot {
    pub fn choose(&mut self, world: &Dungeon<'_>) -> Option<Press> {
        let (body, _, fighter) = world.hero()?;
        if world.is_busy() || world.sliding_doors().next().is_some() {
            return None;
        }
        if self.rest > 0 {
            self.rest -= 1;
            return None;
        }
        let (grid, toward) =
            (world.grid(), |turn| body.cell.offset(body.facing.turned(turn).step()));
        let is_door = |cell| grid.at(cell).has(Terrain::DOOR) && world.can_open(cell);
        let is_way = |cell| grid.admits(cell, Filter::WALKER) || is_door(cell);
        let is_open = |turn| is_way(toward(turn));
        if fighter.health.0 <= FULL_HEALTH.0 / 2 && world.pack().potions().next().is_some() {
            return Some(Press::Drink);
        } else if world.lever_in(body.cell).is_some() {
            return Some(Press::Open);
        }
        // In the open there is no wall to follow, and turning left would go round in circles.
        let has_passed_wall = || {
            let beside = toward(3).offset(body.facing.turned(2).step());
            !is_way(beside)
        };
        let to_exit = (0..4).find(|&turn| {
            let step = body.facing.turned(turn).step();
            core::iter::successors(Some(toward(turn)), |cell| Some(cell.offset(step)))
                .take_while(|&cell| grid.admits(cell, Filter::WALKER))
                .any(|cell| grid.at(cell).has(EXIT))
        });
        let press = match (0..4).find(|&turn| world.fighter_in(toward(turn)).is_some()) {
            Some(0) => return fighter.is_ready().then_some(Press::Attack),
            Some(3) => Press::Left,
            Some(_) => Press::Right,
            None if let Some(turn) = to_exit => {
                [Press::Forward, Press::Right, Press::Right, Press::Left][turn as usize]
            }
            None if !self.committed && is_open(3) && has_passed_wall() => Press::Left,
            None if is_door(toward(0)) => return Some(Press::Open),
            None if is_open(0) => Press::Forward,
            None => Press::Right,
        };
        self.committed = press != Press::Forward;
        self.rest = if self.committed { REST_TICKS } else { 0 };
        Some(press)
    }
}
