//! An open valve passes liquids and powders straight through itself, a cell a tick in each line, and
//! only downhill. Gas passes it as it does a fan.

use super::super::Gravity;
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::tag::{ACTED, Tag};
use super::super::version::Version;
use super::outlet::{exchange, outlet};

/// The turn of a cell of a valve. The first of each line through it works for the whole line.
pub fn let_through<V: Version>(grid: &mut Grid<'_, V>, index: usize, gravity: &Gravity) {
    let ((down, side), rank) = (gravity.offsets(grid.stride), grid.tags[index].rank());
    for step in [down, side].into_iter().filter(|_| !gravity.is_none()) {
        let before = index.wrapping_add_signed(-step);
        let mut line = (1..).map(|cells| index.wrapping_add_signed(step * cells));
        if grid.tags[before].rank() != rank
            && let Some(after) = line.find(|&at| grid.tags[at].rank() != rank)
            && !pass(grid, [before, after], side, gravity)
        {
            pass(grid, [after, before], -side, gravity);
        }
    }
}

/// Moves a cell from one end of a line to the other if that is downhill, and returns whether it has.
fn pass<V: Version>(
    grid: &mut Grid<'_, V>,
    [from, to]: [usize; 2],
    onward: isize,
    gravity: &Gravity,
) -> bool {
    let (mover, target) = (grid.tags[from], grid.tags[to]);
    let (is_liquid, height) =
        (|tag: V::Tag| tag.is(Matter::Liquid), |at: usize| gravity.height(grid.place(at)));
    if !mover.is_dense() || mover.has(ACTED) {
        return false;
    }
    // A liquid presses with all that stands above it, against all that stands on the other side.
    let top =
        if is_liquid(mover) { outlet(grid, from, -onward, gravity, is_liquid).top } else { from };
    let gas = match () {
        () if target.is_gas() => Some(to),
        () if is_liquid(target) && is_liquid(mover) => {
            outlet(grid, to, onward, gravity, is_liquid).gas
        }
        () => None,
    };
    let falls_on =
        |at: usize| grid.tags[at.wrapping_add_signed(gravity.offsets(grid.stride).0)].is_gas();
    match gas {
        Some(gas) if height(top) > height(gas) || height(top) == height(gas) && falls_on(gas) => {
            exchange(grid, from, gas);
            exchange(grid, from, top);
        }
        _ if height(from) > height(to) && grid.version.sinks_into(mover, target) => {
            exchange(grid, from, to);
        }
        _ => return false,
    }
    true
}
