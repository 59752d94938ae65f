//! The turns of up to 32 cells of a column, for a processor with no vector unit and few registers.
//!
//! Under upright gravity two small loops deal with most cells: those that stay, and those that
//! fall. The result is that of giving every cell its turn.

use core::mem::replace;

use super::super::cell::SPARE;
use super::super::elements::Matter;
use super::super::scan::LANES;
use super::super::stripes::Order;
use super::super::tag::{ACTED, FLAGS, MOVING, Tag};
use super::super::version::Version;
use super::chunk::Chunk;
use super::mover::{CELL_A_TICK, Falls, Mover, is_creeping};

/// The tags of a chunk, and of the cell below it.
type Tags<T> = [T; LANES + 1];

impl<V: Version> Mover<'_, V> {
    /// Returns whether any of the `len` cells from `top` on was restless.
    #[inline(never)]
    pub fn sweep_cells(&mut self, top: usize, len: usize, order: Order) -> bool {
        let is_idle = |&tag: &V::Tag| tag == Tag::AIR || tag.is_solid() || tag.is(Matter::Liquid);
        if self.params.flows::<V>() && self.tags[top..top + len].iter().all(is_idle) {
            return false;
        }
        if !self.params.upright || self.params.flows::<V>() {
            return order.rows(top..top + len).fold(false, |restless, index| {
                restless | (self.tags[index] != Tag::AIR && self.act(index))
            });
        }
        let (stride, mut row, mut restless) = (self.params.side as u16 as usize, len, false);
        // Said once here, these spare every cell its checks of indices.
        assert!((stride..1 << 30).contains(&top) && top + stride + LANES < self.tags.len());
        assert!(top + 2 * LANES <= self.tags.len() && self.words.len() == self.tags.len());
        loop {
            let tags = |first: usize| self.tags[first..=first + LANES].as_array().expect("it fits");
            row = last_able(tags(top), tags(top - stride), tags(top + stride), row);
            if row >= LANES {
                return restless;
            }
            let (index, tag) = (top + row, self.tags[top + row]);
            let (spare, below) = (self.words[index] & SPARE, self.tags[index + 1]);
            restless |= if !tag.has(MOVING) || spare <= 1 {
                self.start(index, tag, below)
            } else if spare >= 32 {
                match is_creeping(spare) {
                    true => self.leave_rest_upright(index, tag),
                    false => self.fly_anywhere(index, tag),
                }
            } else if below == Tag::AIR
                && let Some(Chunk { tags, words, falls }) = self.chunk(top)
                && let done = drop_cells(tags, words, falls, row)
                && done <= row
            {
                row = done;
                true
            } else {
                self.fly_straight(index, tag, spare)
            };
        }
    }

    /// The turn of a cell that has no speed. Its short cut for the start of a fall saves a
    /// Cortex-M0+ 2% of a frame; a large processor gains nothing by one.
    #[inline(always)]
    fn start(&mut self, index: usize, tag: V::Tag, below: V::Tag) -> bool {
        let is_certain = || {
            let (own, medium) = (self.kind(tag), self.kind(below));
            !below.is_gas()
                && !below.has(ACTED)
                && own.displaces(medium)
                && own.fluidity & medium.fluidity == 256
        };
        let (displaced, speed) = match () {
            () if tag.is_gas() => return self.gas_turn(index, tag),
            () if tag.with(below.into()).has(V::Tag::COLORED) => {
                return self.leave_rest_upright(index, tag);
            }
            () if below == Tag::AIR => (below, CELL_A_TICK as u32),
            () if below < tag && is_certain() => (below.with(ACTED), 1),
            () => return self.leave_rest_upright(index, tag),
        };
        (self.tags[index], self.tags[index + 1]) = (displaced, tag.with(FLAGS));
        let word = self.words[index] & !SPARE | speed;
        self.words[index] = replace(&mut self.words[index + 1], word);
        true
    }
}

/// The last row before `end` whose cell may be able to act, or a number beyond all rows.
#[inline(never)]
fn last_able<T: Tag>(own: &Tags<T>, left: &Tags<T>, right: &Tags<T>, end: usize) -> usize {
    let mut row = end;
    loop {
        row = row.wrapping_sub(1);
        if row >= LANES {
            return row;
        }
        let tag = own[row];
        if tag == T::AIR || tag.has(ACTED) {
            continue;
        }
        // Only the powders of wide tags may slide down less than 45°.
        let is_open =
            |side: &Tags<T>| side[row] < tag && (side[row + 1] < tag || tag.is(Matter::Powder));
        if tag.has(MOVING)
            || !tag.is_solid()
                && (own[row + 1] < tag || tag.is_gas() || is_open(left) || is_open(right))
        {
            return row;
        }
    }
}

/// From a row with air below it up, lets cells fall for as long as that is all that they do.
/// Returns the last row that is done with.
#[inline(never)]
fn drop_cells<T: Tag>(
    tags: &mut [T; 2 * LANES],
    words: &mut [u32; 2 * LANES],
    falls: &Falls,
    first: usize,
) -> usize {
    let mut row = first % LANES;
    // All between the row and the floor is air.
    let mut floor = (row + 2..row + 7).find(|&row| tags[row] != T::AIR).unwrap_or(row + 7);
    let mut chunk = Chunk { tags, words, falls };
    while row < LANES {
        if chunk.tags[row] != T::AIR {
            let Some(to) = chunk.fall(row, floor) else { break };
            floor = to;
        }
        row = row.wrapping_sub(1);
    }
    row.wrapping_add(1)
}
