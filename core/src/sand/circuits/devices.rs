//! Each fixture's turn at the start of a tick, and what the simpler loads do with their power.

use super::super::Gravity;
use super::super::cell::{DEGREE, Heat, SPARE};
use super::super::elements::role::{LOW, ON, Role, STOPPED, WIRED};
use super::super::grid::Grid;
use super::super::sleep::runs;
use super::super::tag::{ACTED, Tag};
use super::super::version::Version;
use super::law::Part;
use super::{Circuits, door, logic, ring, valve};

/// What devices work with, besides the cells.
#[derive(Clone, Copy)]
pub(in super::super) struct Scenery<'s> {
    pub gravity: &'s Gravity,
    pub now: u64,
    /// Whether the cell at an index belongs to a solid that has come loose.
    pub is_piece: &'s dyn Fn(usize) -> bool,
}

impl Circuits<'_> {
    /// Gives the fixtures their turns, and returns the energy that they have added. One that
    /// changes nothing leaves its surroundings asleep.
    pub(in super::super) fn drive<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        scenery: Scenery<'_>,
    ) -> i64 {
        let (band_bits, mut added) = (grid.sleep.band_bits, 0);
        for column in (1..=grid.size.width as usize).take_while(|_| self.has_fixtures) {
            for row in runs(self.fixtures[column], band_bits, grid.stride).flatten() {
                let index = column * grid.stride + row;
                let role = grid.kind(index).role;
                if !Part::of(role).is_fixture() || grid.tags[index].has(ACTED) {
                    continue;
                }
                let (old, is_fed) = (grid.get(index), self.fed.has((column, row)));
                let mut new = old;
                match role {
                    Role::Hotplate if is_fed => new.heat = Heat::from(old.spare) * DEGREE,
                    Role::Hotplate
                    | Role::Battery
                    | Role::Switch
                    | Role::Crossing
                    | Role::Input => {}
                    Role::Fan => new.spare = fan(grid, index, is_fed),
                    Role::Load => new.spare = is_fed.into(),
                    Role::Valve => {
                        new.spare = if is_fed { 0 } else { ON };
                        if is_fed {
                            valve::let_through(grid, index, scenery.gravity);
                        }
                    }
                    Role::Door => {
                        let (energy, made) = door::slide(grid, index, is_fed, scenery);
                        added += energy;
                        if let Some(at) = made {
                            self.fixtures[at / grid.stride] |=
                                1 << ((at % grid.stride) >> band_bits);
                        }
                    }
                    _ => new.spare = logic::next_state(grid, (index, old), is_fed, scenery.gravity),
                }
                if new != old {
                    added += i64::from(new.heat - old.heat);
                    // It has not acted, so that a load reacts even to a pulse of one tick.
                    grid.put(index, new, 0);
                    grid.touch(index);
                }
            }
        }
        added
    }
}

/// A fan blows by itself until it has touched wiring or had power. From then on it needs power.
fn fan<V: Version>(grid: &Grid<'_, V>, index: usize, is_fed: bool) -> u16 {
    let spare = |at: usize| (grid.words[at] & SPARE) as u16;
    let is_wiring = |at: usize| match grid.kind(at).role {
        Role::Fan => spare(at) & WIRED != 0,
        role => role.is_wiring(),
    };
    let is_wired =
        is_fed || is_wiring(index) || ring(index, grid.stride).into_iter().any(is_wiring);
    let state = if is_fed { WIRED } else { WIRED | STOPPED };
    spare(index) & LOW | if is_wired { state } else { 0 }
}
