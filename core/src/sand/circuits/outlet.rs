//! Finds where a liquid or a powder has its surface, for a valve or a door that has to put a cell there.

use super::super::Gravity;
use super::super::cell::Cell;
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;

/// The last cell on the way to the surface, and the gas beyond it if the way has reached any.
pub struct Outlet {
    pub top: usize,
    pub gas: Option<usize>,
}

/// Goes up from `start` through cells for which `is_open` holds. Under a ceiling it goes sideways,
/// first by the step `ahead`, and then once the other way.
pub fn outlet<V: Version>(
    grid: &Grid<'_, V>,
    start: usize,
    mut ahead: isize,
    gravity: &Gravity,
    is_open: impl Fn(V::Tag) -> bool,
) -> Outlet {
    let (up, mut top, mut has_turned) = (-gravity.offsets(grid.stride).0, start, false);
    loop {
        let ways = [up, ahead].map(|step| top.wrapping_add_signed(step));
        match ways.into_iter().find(|&at| grid.tags[at].is_gas() || is_open(grid.tags[at])) {
            Some(at) if grid.tags[at].is_gas() => return Outlet { top, gas: Some(at) },
            Some(at) => top = at,
            None if has_turned => return Outlet { top, gas: None },
            None => (ahead, has_turned) = (-ahead, true),
        }
    }
}

/// Exchanges two cells, which then have acted.
pub fn exchange<V: Version>(grid: &mut Grid<'_, V>, a: usize, b: usize) {
    let (first, second) = (grid.get(a), grid.get(b));
    place(grid, a, second);
    place(grid, b, first);
}

/// Puts a cell somewhere, where it has acted. The chemistry will pass it by, so a change of phase that
/// this tick's heat has made due is made here.
pub fn place<V: Version>(grid: &mut Grid<'_, V>, index: usize, cell: Cell) {
    grid.set(index, cell);
    let settled = grid.elements().settled(cell, cell.heat & 1 != 0);
    if settled != cell {
        grid.turn(index, settled);
    }
}
