//! Switches. The spare of each of their cells says whether it is closed.

use super::super::Point;
use super::super::cell::{Cell, SPARE};
use super::super::elements::Part;
use super::super::grid::Grid;
use super::super::version::Version;
use super::Circuits;
use crate::Error;

/// For a cell of a switch.
#[inline(always)]
pub fn is_closed<V: Version>(grid: &Grid<'_, V>, index: usize) -> bool {
    grid.words[index] & SPARE != 0
}

impl Circuits<'_> {
    /// Flips a cell of a switch, and sets all of the switch the same way.
    pub(in super::super) fn toggle<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        at: Point,
    ) -> Result<(), Error> {
        let start = grid.inside(at)?;
        let (element, closes) = (grid.kind(start).element, !is_closed(grid, start));
        if grid.kind(start).part != Part::Switch {
            let found = grid.elements().named(element);
            return Err(error!(Invalid, "there is no switch at {at}, but {found}"));
        }
        // The marks of the power are borrowed, since it has to be found anew anyway.
        let is_joined = |_, to: usize| grid.kind(to).element == element;
        self.powered.clear();
        self.powered.seed((start / grid.stride, start % grid.stride), is_joined);
        self.powered.spread(is_joined);
        for index in self.powered.indices() {
            grid.set(index, Cell { spare: closes.into(), ..grid.get(index) });
        }
        self.has_closed_switches |= closes;
        self.solve(grid);
        Ok(())
    }
}
