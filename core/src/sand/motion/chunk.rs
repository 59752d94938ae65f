//! The turns of up to 32 cells of a column, with a short cut for most of what moves: falling
//! straight down through air. The result is that of giving every cell its turn.

use core::hint::select_unpredictable;
use core::mem::replace;

use super::super::cell::SPARE;
use super::super::scan::{LANES, Movers, Scan};
use super::super::stripes::Order;
use super::super::tag::{ACTED, FLAGS, MOVING, Tag};
use super::super::version::Version;
use super::mover::{Falls, Mover, is_creeping};

/// A chunk and the cells below it that a fall can reach. The size is known, so that indices into
/// it need no checks.
pub struct Chunk<'w, T> {
    pub tags: &'w mut [T; 2 * LANES],
    pub words: &'w mut [u32; 2 * LANES],
    pub falls: &'w Falls,
}

impl<T: Tag> Chunk<'_, T> {
    /// Lets a cell fall if that is all that it does, and returns the row that it comes to. All is
    /// air between it and the row `floor`.
    #[inline(always)]
    pub fn fall(&mut self, row: usize, floor: usize) -> Option<usize> {
        let row = row % LANES;
        if self.tags[row].only(FLAGS | T::COLORED) != MOVING {
            return None;
        }
        let word = self.words[row];
        let fall = *self.falls.get((word & SPARE) as usize)?;
        let to = row + usize::from(fall >> 5);
        if to >= floor || fall < 32 {
            return None;
        }
        self.words[row] = replace(&mut self.words[to], word & !31 | u32::from(fall % 32));
        // Keeps the compiler from loading more than a small processor has registers for.
        #[cfg(not(feature = "simd"))]
        core::hint::black_box(());
        self.tags[to] = T::of(replace(&mut self.tags[row], T::AIR).into() + ACTED);
        Some(to)
    }
}

impl<V: Version> Mover<'_, V> {
    #[inline(always)]
    pub fn chunk(&mut self, top: usize) -> Option<Chunk<'_, V::Tag>> {
        let (tags, words) = (self.tags.get_mut(top..)?, self.words.get_mut(top..)?);
        Some(Chunk {
            tags: tags.first_chunk_mut()?,
            words: words.first_chunk_mut()?,
            falls: &self.params.falls,
        })
    }

    /// Returns whether any of the `len` cells from `top` on was restless.
    #[inline(always)]
    pub fn sweep_chunk(&mut self, top: usize, len: usize, order: Order, scan: impl Scan) -> bool {
        let Some(Movers { loose, gases, able }) =
            scan.movers(self.version, self.tags, top, self.params.offsets())
        else {
            return self.sweep_cells(top, len, order);
        };
        let mut inside = u32::MAX >> (LANES - len);
        if V::GASES_STEP_TOGETHER {
            self.has_met_gas |= gases & able & inside != 0;
            inside &= !gases;
        }
        if self.params.flows::<V>() && able != 0 {
            inside &= !scan.liquids(self.tags, top);
        }
        let (loose, mut able, mut restless) = (loose & inside, able & inside, false);
        if self.params.upright && able != 0 {
            restless = self.fall_while_possible(top, &mut able, loose, scan);
        }
        while able != 0 {
            let row = order.next_lane(able);
            let (index, turn) = (top + row as usize, 1 << row);
            let (tag, word) = (self.tags[index], self.words[index]);
            restless |= match self.params.upright & !tag.has(ACTED) & is_creeping(word) {
                _ if tag.is_gas() => {
                    !tag.has(ACTED) && tag != Tag::AIR && self.gas_turn(index, tag)
                }
                true => self.leave_rest_upright(index, tag),
                false => self.act_on(index, tag, word),
            };
            // Only air left behind lets the next cell start: all else has acted.
            let next = loose & if order.upward { turn >> 1 } else { turn << 1 };
            able = able ^ turn | select_unpredictable(self.tags[index] == Tag::AIR, next, 0);
        }
        restless
    }

    /// Takes cells off `able` from the bottom, for as long as they just fall.
    #[inline(always)]
    fn fall_while_possible(
        &mut self,
        top: usize,
        able: &mut u32,
        loose: u32,
        scan: impl Scan,
    ) -> bool {
        let Some(mut chunk) = self.chunk(top) else { return false };
        // A cell that falls may free the one above it.
        let all = *able | loose & *able >> 1;
        let (mut filled, mut waiting) = (scan.filled(chunk.tags), all);
        while let Some(row) = waiting.checked_ilog2() {
            let floor = row + 1 + (filled >> (row + 1)).trailing_zeros();
            let Some(to) = chunk.fall(row as usize, floor as usize) else {
                *able = *able & waiting | 1 << row;
                return waiting != all;
            };
            filled |= 1 << to;
            filled &= !(1 << row);
            waiting ^= 1 << row;
        }
        *able = 0;
        true
    }

    /// [`act`](Self::act), quicker for a cell that goes straight down.
    #[inline(always)]
    fn act_on(&mut self, index: usize, tag: V::Tag, word: u32) -> bool {
        let is_straight = (2..32).contains(&(word & SPARE)) & (tag.only(FLAGS) == MOVING);
        match self.params.upright & is_straight {
            true => self.fly_straight(index, tag, word),
            false => self.act(index),
        }
    }
}
