//! Bubbles of air in a world without the flow. Plain air makes way as often as it is asked to, and
//! would cross a whole pool in one tick. So while cells move, that of a bubble has a mark, which
//! makes it a gas like any other.

use super::super::Gravity;
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::amount::{is_held, is_painted};

/// How far under a liquid air is marked.
const DEPTH: usize = 12;

/// Lets cells `make_moves`, with the bubbles marked.
pub fn with_bubbles<'a, V: Version>(
    grid: &mut Grid<'a, V>,
    gravity: &Gravity,
    make_moves: impl FnOnce(&mut Grid<'a, V>),
) {
    let (down, mut are_any) = (gravity.offsets(grid.stride).0, false);
    for x in 0..grid.size.width {
        let column = grid.column(x);
        let is_lidded = |tag: V::Tag, above: V::Tag| tag.is_gas() & above.is(Matter::Liquid);
        let above = &grid.tags[column.start.wrapping_add_signed(-down)..];
        if !grid.tags[column.clone()]
            .iter()
            .zip(above)
            .fold(false, |any, (&a, &b)| any | is_lidded(a, b))
        {
            continue;
        }
        for top in column {
            let amount = grid.amounts[top];
            let is_lidded = is_lidded(grid.tags[top], grid.tags[top.wrapping_add_signed(-down)]);
            for cells in
                (0..DEPTH).take_while(|_| is_lidded && (is_held(amount) || is_painted(amount)))
            {
                match &mut grid.tags[top.wrapping_add_signed(cells as isize * down)] {
                    tag if !tag.is_gas() => break,
                    tag if *tag == Tag::AIR => (*tag, are_any) = (tag.with(V::Tag::RESIDUE), true),
                    _ => {}
                }
            }
        }
    }
    make_moves(grid);
    for tag in grid.tags.iter_mut().take(if are_any { usize::MAX } else { 0 }) {
        *tag = if tag.rank() == 0 { tag.without(V::Tag::RESIDUE) } else { *tag };
    }
}
