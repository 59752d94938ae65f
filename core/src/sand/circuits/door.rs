//! A door slides open while it has power, and shut when it has none.
//!
//! Each line of it draws itself into its last cell, which counts the cells that it holds. A door
//! that closes lifts liquid and powder out of its way, and waits for anything else.

use super::super::cell::Cell;
use super::super::elements::ElementId;
use super::super::elements::role::{LOW, Role};
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::outlet::{exchange, outlet, place};
use super::{Scenery, ring};

/// The ticks that it takes for a cell.
const PACE: u64 = 3;

/// The turn of a cell of a door. Returns the energy that it has added, and where it has made a cell.
pub fn slide<V: Version>(
    grid: &mut Grid<'_, V>,
    index: usize,
    is_fed: bool,
    scenery: Scenery<'_>,
) -> (i64, Option<usize>) {
    let (cell, stride) = (grid.get(index), grid.stride as isize);
    let step = [stride, 1, -stride, -1][Role::Door.read(cell.spare) as usize / 90];
    let [ahead, behind] = [step, -step].map(|step| index.wrapping_add_signed(step));
    let is_door = |at: usize| grid.tags[at].rank() == grid.tags[index].rank();
    let (held, is_due) = (cell.spare & LOW, scenery.now.is_multiple_of(PACE));
    if is_fed && is_door(ahead) && !is_door(behind) {
        let next = grid.get(ahead);
        match (next.spare & LOW) + held {
            LOW.. => {}
            _ if !is_due => grid.touch(index),
            _ => {
                place(grid, ahead, Cell { spare: next.spare + held + 1, ..next });
                let air = Cell { heat: cell.heat, ..grid.elements().cell(ElementId::AIR) };
                return (replace(grid, index, air), None);
            }
        }
    } else if !is_fed
        && held > 0
        && let Some(room) = room_for(grid, behind, scenery)
    {
        if is_due {
            if room != behind {
                exchange(grid, behind, room);
            }
            place(grid, index, Cell { spare: cell.spare - held, ..cell });
            let leaf = Cell { spare: cell.spare - 1, heat: grid.get(behind).heat, ..cell };
            return (replace(grid, behind, leaf), Some(behind));
        }
        grid.touch(index);
    }
    (0, None)
}

/// The gas that can take the place of what is in the doorway.
fn room_for<V: Version>(grid: &Grid<'_, V>, index: usize, scenery: Scenery<'_>) -> Option<usize> {
    let (tag, (_, side)) = (grid.tags[index], scenery.gravity.offsets(grid.stride));
    // A piece would stick to it.
    if tag.is_solid() || ring(index, grid.stride).into_iter().any(scenery.is_piece) {
        return None;
    } else if tag.is_gas() {
        return Some(index);
    }
    let gases =
        [side, -side].map(|way| outlet(grid, index, way, scenery.gravity, Tag::is_dense).gas);
    gases.into_iter().flatten().min_by_key(|&at| scenery.gravity.height(grid.place(at)))
}

/// Returns the energy that it adds.
fn replace<V: Version>(grid: &mut Grid<'_, V>, index: usize, cell: Cell) -> i64 {
    let added = grid.elements().energy(cell) - grid.elements().energy(grid.get(index));
    place(grid, index, cell);
    added
}
