//! Gas that has lost its last cell, as when a bubble is squeezed out. It rises unseen through the
//! liquid or the powder until it meets a pocket.

use super::super::Gravity;
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::pockets::Pockets;

/// Returns whether any has moved.
#[inline(never)]
pub fn rise<V: Version>(
    grid: &mut Grid<'_, V>,
    pockets: &Pockets<'_>,
    gravity: &Gravity,
    now: u64,
) -> bool {
    let ((down, side), mut has_moved) = (gravity.offsets(grid.stride), false);
    let side = if now & 1 == 0 { side } else { -side };
    for (x, run, pocket) in pockets.each_run().take_while(|_| !gravity.is_none()) {
        for y in run.rows().take_while(|_| pockets.group(pocket).volume == 0) {
            let from = grid.index(x, y as i32);
            let amount = grid.amounts[from];
            let is_loose = |offset: isize| !grid.tags[from.wrapping_add_signed(offset)].is_solid();
            let way = [0, side, -side].into_iter().find(|&aside| {
                amount != 0 && (aside == 0 || is_loose(aside)) && is_loose(aside - down)
            });
            if let Some(aside) = way {
                grid.move_gas(from, from.wrapping_add_signed(aside - down));
                has_moved |= grid.amounts[from] != amount;
            }
        }
    }
    has_moved
}
