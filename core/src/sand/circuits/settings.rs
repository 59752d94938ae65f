//! `toggle` and `adjust`, which change all the cells of a device that are joined to one.

use super::super::Point;
use super::super::cell::Cell;
use super::super::elements::role::{ON, Role, Timer};
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Rules;
use super::law::is_on;
use super::{Circuits, spot};
use crate::Error;

impl Circuits<'_> {
    /// Flips a switch or a latch, or presses a button.
    pub(in super::super) fn toggle<V: Rules>(
        &mut self,
        grid: &mut Grid<'_, V>,
        at: Point,
    ) -> Result<(), Error> {
        let start = grid.inside(at)?;
        let (role, value) = (grid.kind(start).role, (!is_on(grid, start)).into());
        match role {
            Role::Switch | Role::Latch => {
                self.change(grid, start, |spare| role.write(spare, value));
            }
            Role::Button => {
                self.change(grid, start, |spare| {
                    ON | Timer { passed: 0, ..Timer::of(spare) }.bits()
                });
            }
            _ => {
                let found = grid.elements().name(grid.kind(start).element);
                return Err(error!(Invalid, "there is no switch at {at}, but {found}"));
            }
        }
        Ok(())
    }

    /// Gives each cell of the device at an index a new spare.
    pub(in super::super) fn change<V: Rules>(
        &mut self,
        grid: &mut Grid<'_, V>,
        start: usize,
        new: impl Fn(u16) -> u16,
    ) {
        // The marks of the power are borrowed, since it has to be found anew anyway.
        let is_joined = |_, to: usize| grid.tags[to].rank() == grid.tags[start].rank();
        self.fed.clear();
        self.fed.seed(spot(grid, start), is_joined);
        self.fed.spread(is_joined);
        for index in self.fed.indices() {
            let cell = grid.get(index);
            grid.set(index, Cell { spare: new(cell.spare), ..cell });
        }
        self.solve(grid);
    }
}
