//! Finds the cells that a flood fills, in no memory but their own flags and a short list.

use super::grid::Grid;
use super::tag::{ACTED, Tag, clear_acted};
use super::version::Rules;

/// Marks as acted just the cells of one element that are connected to `start` by their sides.
/// The list of places to go on from is bounded; what it drops, a search of the grid finds again.
pub(super) fn mark_connected<V: Rules>(grid: &mut Grid<'_, V>, start: usize) {
    clear_acted(&mut grid.tags);
    let (wanted, stride, all) = (grid.tags[start].rank(), grid.stride, grid.indices());
    let (tags, mut dropped) = (&mut *grid.tags, false);
    let is_open = |tag: V::Tag| tag.rank() == wanted && !tag.has(ACTED);
    let fill = |tags: &mut [V::Tag], from: usize, dropped: &mut bool| {
        let mut pending = heapless::Vec::<usize, 64>::from_array([from]);
        while let Some(mut index) = pending.pop() {
            while is_open(tags[index]) && is_open(tags[index - 1]) {
                index -= 1;
            }
            let top = index;
            while is_open(tags[index]) {
                tags[index] = tags[index].with(ACTED);
                for beside in [index - stride, index + stride] {
                    if is_open(tags[beside]) && (index == top || !is_open(tags[beside - 1])) {
                        *dropped |= pending.push(beside).is_err();
                    }
                }
                index += 1;
            }
        }
    };
    fill(tags, start, &mut dropped);
    while core::mem::take(&mut dropped) {
        for index in all.clone() {
            if is_open(tags[index])
                && (tags[index - stride].has(ACTED) || tags[index + stride].has(ACTED))
            {
                fill(tags, index, &mut dropped);
            }
        }
    }
}
