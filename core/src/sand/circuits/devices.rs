//! What cells do while they have power.

use super::super::cell::{Cell, DEGREE, Heat};
use super::super::elements::{Part, Role};
use super::super::grid::Grid;
use super::super::version::Version;
use super::Circuits;

impl Circuits<'_> {
    /// Brings what heats back to its temperature, and returns the energy that this has added.
    pub(in super::super) fn drive<V: Version>(&mut self, grid: &mut Grid<'_, V>) -> i64 {
        if !core::mem::take(&mut self.may_heat) {
            return 0;
        }
        let mut added = 0;
        for index in self.powered.indices() {
            let kind = grid.kind(index);
            if kind.part != Part::Load
                || !matches!(grid.elements()[kind.element].role, Role::Heating(_))
            {
                continue;
            }
            self.may_heat = true;
            let cell = grid.get(index);
            let heat = Heat::from(cell.spare) * DEGREE;
            // One that is hot enough already leaves its surroundings asleep.
            if cell.heat != heat {
                added += i64::from(heat - cell.heat);
                grid.set(index, Cell { heat, ..cell });
            }
        }
        added
    }
}
