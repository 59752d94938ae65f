//! The turns of up to 32 cells of a column, with short cuts for most of what moves: falling
//! straight down through air, and settling. The result is that of giving every cell its turn.

use core::hint::select_unpredictable;

use super::super::cell::{SPARE, Velocity};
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
    /// Lets a cell fall if that is all that it does, given so many cells of air below it, and
    /// returns how far.
    #[inline(always)]
    pub fn fall(&mut self, row: usize, air: usize) -> Option<usize> {
        let row = row % LANES;
        let (tag, word) = (self.tags[row], self.words[row]);
        let fall = self.falls[word as usize % 32];
        let (speed, cells) = (fall % 32, usize::from(fall >> 5));
        if tag.only(FLAGS | T::COLORED) != MOVING
            || word & SPARE >= 32
            || cells.wrapping_sub(1) >= air
        {
            return None;
        }
        (self.tags[row], self.words[row]) = (T::AIR, self.words[row + cells]);
        (self.tags[row + cells], self.words[row + cells]) =
            (tag.with(ACTED), word & !31 | u32::from(speed));
        Some(cells)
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
                true => self.settle(index, tag, word),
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
            let air = (filled >> (row + 1)).trailing_zeros();
            let Some(cells) = chunk.fall(row as usize, air as usize) else {
                *able = *able & waiting | 1 << row;
                return waiting != all;
            };
            filled |= 1 << (row as usize + cells);
            filled &= !(1 << row);
            waiting ^= 1 << row;
        }
        *able = 0;
        true
    }

    /// [`leave_rest_upright`](Self::leave_rest_upright), with no branch while all around is
    /// liquid or powder: in a slurry, each would be a toss of a coin.
    #[inline(always)]
    fn settle(&mut self, index: usize, tag: V::Tag, word: u32) -> bool {
        let (stride, kind) = (self.params.side as usize, self.kind(tag));
        let yields = |target: V::Tag| kind.displaces(self.kind(target)) & !target.has(ACTED);
        let is_open = |beside: usize| {
            let pair = &self.tags[beside..][..2];
            yields(pair[0]) & yields(pair[1])
        };
        let sinks = yields(self.tags[index + 1]);
        let (left, right, roll) =
            (is_open(index - stride), is_open(index + stride), self.roll(index));
        let (able, rightward) = (sinks | left | right, right & (!left | (roll & 1 != 0)));
        let aside = select_unpredictable(rightward, index + stride, index - stride);
        let to = select_unpredictable(sinks, index, aside) + 1;
        let medium = self.tags[to];
        if able & (medium.is_gas() | tag.with(medium.into()).has(V::Tag::COLORED)) {
            return self.leave_rest_upright(index, tag);
        }
        let moves = able & (roll >> 24 < self.fluidity(tag).min(self.fluidity(medium)));
        let stops = !able & tag.has(MOVING);
        let creep = |side: i32| Velocity { down: 1, side }.bits();
        let velocity = select_unpredictable(
            sinks,
            creep(0),
            select_unpredictable(rightward, creep(1), creep(-1)),
        );

        // A cell that stays swaps with itself.
        let staying = select_unpredictable(
            stops,
            (tag.without(MOVING).with(ACTED), word & !SPARE),
            (tag, word),
        );
        let to = select_unpredictable(moves, to, index);
        (self.tags[index], self.words[index]) = (medium.with(ACTED), self.words[to]);
        self.tags[to] = select_unpredictable(moves, tag.with(FLAGS), staying.0);
        self.words[to] = select_unpredictable(moves, word & !SPARE | velocity, staying.1);
        able | stops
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
