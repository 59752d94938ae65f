//! The turns of up to 32 cells of a column, with short cuts for most of what moves: falling
//! straight down through air, and settling. The result is that of giving every cell its turn.

use core::hint::select_unpredictable;

use super::super::cell::{ACTED, AIR, FIRST_DENSE, FIRST_SOLID, FLAGS, MOVING, SPARE, Velocity};

use super::super::scan::{LANES, Movers, Scan};
use super::mover::{Falls, Mover, is_creeping, sinks_into};
use super::rest::fluidity;

/// For each loose rank, the tags that yield to it when it is at rest.
static YIELDS: [[bool; 256]; 32] = {
    assert!(FIRST_SOLID >> 2 <= 32);
    let (mut yields, mut pair) = ([[false; 256]; 32], 0);
    while pair < 32 * 256 {
        let (rank, target) = (pair / 256, pair as u8);
        yields[rank][target as usize] =
            target & ACTED == 0 && sinks_into((rank << 2) as u8, target);
        pair += 1;
    }
    yields
};

/// A chunk and the cells below it that a fall can reach. The size is known, so that indices into
/// it need no checks.
pub struct Window<'w> {
    pub tags: &'w mut [u8; 2 * LANES],
    pub words: &'w mut [u32; 2 * LANES],
    pub falls: &'w Falls,
}

impl Window<'_> {
    /// Lets a cell fall if that is all that it does, given so many cells of air below it, and
    /// returns how far.
    #[inline(always)]
    fn fall(&mut self, row: usize, air: usize) -> Option<usize> {
        let row = row % LANES;
        let (tag, word) = (self.tags[row], self.words[row]);
        let fall = self.falls[word as usize % 32];
        let (speed, cells) = (fall % 32, usize::from(fall >> 5));
        if tag & FLAGS != MOVING || word & SPARE >= 32 || cells.wrapping_sub(1) >= air {
            return None;
        }
        (self.tags[row], self.words[row]) = (AIR, self.words[row + cells]);
        (self.tags[row + cells], self.words[row + cells]) =
            (tag | ACTED, word & !31 | u32::from(speed));
        Some(cells)
    }
}

impl Mover<'_> {
    #[inline(always)]
    pub fn window(&mut self, top: usize) -> Option<Window<'_>> {
        let (tags, words) = (self.tags.get_mut(top..)?, self.words.get_mut(top..)?);
        Some(Window {
            tags: tags.first_chunk_mut()?,
            words: words.first_chunk_mut()?,
            falls: &self.rules.falls,
        })
    }

    /// Returns whether any of the `len` cells from `top` on was restless.
    #[inline(always)]
    pub fn sweep_chunk(&mut self, top: usize, len: usize, upward: bool, scan: impl Scan) -> bool {
        let Some(Movers { loose, able }) = scan.movers(self.tags, top, self.rules.offsets()) else {
            return self.sweep_cells(top, len, upward);
        };
        let inside = u32::MAX >> (LANES - len);
        let (loose, mut able, mut restless) = (loose & inside, able & inside, false);
        if self.rules.upright && able != 0 {
            restless = self.fall_while_possible(top, &mut able, loose, scan);
        }
        while able != 0 {
            let row = if upward { able.ilog2() } else { able.trailing_zeros() };
            let (index, turn) = (top + row as usize, 1 << row);
            let (tag, word) = (self.tags[index], self.words[index]);
            restless |= match self.rules.upright
                & (tag >= FIRST_DENSE)
                & (tag & ACTED == 0)
                & is_creeping(word)
            {
                true => self.settle(index, tag, word),
                false => self.act_on(index, tag, word),
            };
            // Only air left behind lets the next cell start: all else has acted.
            let next = loose & if upward { turn >> 1 } else { turn << 1 };
            able = able ^ turn | select_unpredictable(self.tags[index] == AIR, next, 0);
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
        let Some(mut window) = self.window(top) else { return false };
        // A cell that falls may free the one above it.
        let all = *able | loose & *able >> 1;
        let (mut filled, mut waiting) = (scan.filled(window.tags), all);
        while let Some(row) = waiting.checked_ilog2() {
            let air = (filled >> (row + 1)).trailing_zeros();
            let Some(cells) = window.fall(row as usize, air as usize) else {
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
    fn settle(&mut self, index: usize, tag: u8, word: u32) -> bool {
        let (stride, yields) = (self.rules.side as usize, &YIELDS[usize::from(tag >> 2) % 32]);
        let is_open = |beside: usize| {
            let pair = &self.tags[beside..][..2];
            yields[usize::from(pair[0])] & yields[usize::from(pair[1])]
        };
        let sinks = yields[usize::from(self.tags[index + 1])];
        let (left, right, roll) =
            (is_open(index - stride), is_open(index + stride), self.roll(index));
        let (able, rightward) = (sinks | left | right, right & (!left | (roll & 1 != 0)));
        let aside = select_unpredictable(rightward, index + stride, index - stride);
        let to = select_unpredictable(sinks, index, aside) + 1;
        let medium = self.tags[to];
        if able & (medium < FIRST_DENSE) {
            return self.leave_rest_upright(index, tag);
        }
        let moves = able & (roll >> 24 < fluidity(tag).min(fluidity(medium)));
        let stops = !able & (tag & MOVING != 0);
        let creep = |side: i32| Velocity { down: 1, side }.bits();
        let velocity = select_unpredictable(
            sinks,
            creep(0),
            select_unpredictable(rightward, creep(1), creep(-1)),
        );

        // A cell that stays swaps with itself.
        let staying =
            select_unpredictable(stops, (tag & !MOVING | ACTED, word & !SPARE), (tag, word));
        let to = select_unpredictable(moves, to, index);
        (self.tags[index], self.words[index]) = (medium | ACTED, self.words[to]);
        self.tags[to] = select_unpredictable(moves, tag | FLAGS, staying.0);
        self.words[to] = select_unpredictable(moves, word & !SPARE | velocity, staying.1);
        able | stops
    }

    /// [`act`](Self::act), quicker for a cell that goes straight down.
    #[inline(always)]
    fn act_on(&mut self, index: usize, tag: u8, word: u32) -> bool {
        let is_straight = (2..32).contains(&(word & SPARE)) & (tag & FLAGS == MOVING);
        match self.rules.upright & is_straight {
            true => self.fly_straight(index, tag, word),
            false => self.act(index),
        }
    }
}
