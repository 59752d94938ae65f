//! Fire on the floor. It spreads through oil and wooden doors, by their sides, and burns out.

use crate::dungeon::{Amount, Body, Dungeon, Entity, Facing, Status};
use crate::nav::{Agent, Cell, Filter, Terrain};

/// The fire takes a step in so many ticks.
const STEP_TICKS: u64 = 6;
/// In steps: how long oil and a door burn, and a torch on bare stone.
const FUEL_STEPS: u8 = 60;
const TORCH_STEPS: u8 = 30;
/// A cell lights its neighbours once it has burnt for so many steps: slower than the player walks.
const CATCHING_STEPS: u8 = 4;
/// Who stands in fire is hurt once in so many ticks.
const BURN_TICKS: u64 = 30;
const PLAYER_BURN: Amount = Amount::whole(1);
const MONSTER_BURN: Amount = Amount::whole(2);

impl Dungeon<'_> {
    /// Whether a cell of the floor in play is on fire.
    pub fn is_burning(&self, cell: Cell) -> bool {
        self.ground(cell).flame > 0
    }

    /// Lights a cell if it has oil or a shut door of plain wood. Returns whether it did.
    pub(super) fn kindle(&mut self, cell: Cell) -> bool {
        let ground = self.ground(cell);
        let has_fuel = match self.grid.at(cell).has(Terrain::DOOR) {
            true => ground.barrier().is_none(),
            false => ground.has_oil(),
        };
        let catches = has_fuel && ground.flame == 0;
        if catches {
            self.light(cell, FUEL_STEPS);
        }
        catches
    }

    /// A torch falls in a cell, and burns there for a while even without fuel.
    pub(super) fn drop_flame(&mut self, cell: Cell) {
        if !self.kindle(cell) && !self.is_burning(cell) && self.grid.admits(cell, Filter::WALKER) {
            self.light(cell, TORCH_STEPS);
        }
    }

    fn light(&mut self, cell: Cell, steps: u8) {
        self.change_ground(cell, |ground| {
            ground.flame = steps;
            ground.scorch();
        });
        self.has_fire = true;
    }

    pub(in crate::dungeon) fn tick_fire(&mut self) {
        if self.has_fire && self.now.is_multiple_of(STEP_TICKS) {
            self.spread_fire();
        }
        if self.has_fire && self.now.is_multiple_of(BURN_TICKS) {
            self.each(Self::singe);
        }
    }

    /// All burn down before any spreads, so the order of the cells does not matter.
    fn spread_fire(&mut self) {
        self.has_fire = false;
        for (index, cell) in self.grid.cells().enumerate() {
            let Some(flame) = self.ground[index].flame.checked_sub(1) else { continue };
            self.ground[index].flame = flame;
            self.has_fire |= flame > 0;
            if flame == 0 && self.grid.at(cell).has(Terrain::DOOR) {
                self.grid.set(cell, Terrain::DOOR, false);
                self.look_around();
            }
        }
        for (index, cell) in self.grid.cells().enumerate() {
            if (1..=FUEL_STEPS - CATCHING_STEPS).contains(&self.ground[index].flame) {
                for side in Facing::ALL {
                    self.kindle(cell.offset(side.step()));
                }
            }
        }
    }

    /// Hurts an agent that is in fire, unless it is a ghost.
    fn singe(&mut self, entity: Entity) {
        let is_solid = self.get::<Agent>(entity).is_some_and(|it| it.filter() != Filter::GHOST);
        let cell = self.get::<Body>(entity).map(Body::nearest_cell);
        if !is_solid || !cell.is_some_and(|cell| self.is_burning(cell)) {
            return;
        }
        if entity == self.player() {
            self.wound_player("The fire", "burns", PLAYER_BURN);
        } else if self.status == Status::Playing {
            self.strike(Entity::default(), entity, MONSTER_BURN);
        }
    }
}
