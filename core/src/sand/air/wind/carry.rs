//! The wind carries gases, and the heat in them, by swaps alone.
//!
//! A cell steps downwind into one that stands out less: fumes into air, and warm or cold air into
//! milder air. The front goes first, so that a whole cloud moves by a cell and the air that was
//! ahead of it ends up behind.

use super::super::super::cell::{SPARE, heat_of};
use super::super::super::grid::Grid;
use super::super::super::lanes::Lanes;
use super::super::super::stripes::nth;
use super::super::super::tag::{POROUS, Tag};
use super::super::super::version::Version;
use super::super::{KELVIN, Warmth, warmth};
use super::{ONE, Wind};
use crate::Machine;

/// The thickest fan that a cell is blown through.
const THICKEST: isize = 16;

/// The golden part of [`ONE`], by which the steps of a line come evenly.
const STRIDE: i32 = 633;

/// What each line of tiles is ahead of the one before it.
const SCATTER: i32 = 424;

/// A way that the wind can blow.
#[derive(Clone, Copy)]
struct Way {
    axis: usize,
    sign: i32,
    /// A line steps if its speed is beyond its own threshold, and this.
    least: i32,
    phase: i32,
}

/// How much a cell stands out. All but air do so most.
#[inline(always)]
fn salience<T: Tag>(tag: T, word: u32, ambient: Warmth) -> i32 {
    core::hint::select_unpredictable(
        tag.rank() == 0,
        (warmth(heat_of(word)) - ambient).abs(),
        1 << 30,
    )
}

/// Whether a flame touches anything. It then stays, or no fire would outlive its own draught.
#[inline(never)]
fn clings<T: Tag>(tags: &[T], flame: usize, stride: usize) -> bool {
    [flame - 1, flame + 1, flame - stride, flame + stride]
        .iter()
        .any(|&at| !tags[at].is_gas() && !tags[at].has(POROUS))
}

impl Wind<'_> {
    #[inline(never)]
    pub fn carry<V: Version>(&mut self, grid: &mut Grid<'_, V>, now: u64, _machine: &Machine<'_>) {
        let phase = (now as u32).wrapping_mul(STRIDE as u32) as i32 & (ONE - 1);
        for turn in 0..if self.is_calm { 0 } else { 4 } {
            let (axis, sign) =
                (((turn / 2) ^ now & 1) as usize, if (turn ^ now >> 1) & 1 == 0 { 1 } else { -1 });
            let mut way = Way { axis, sign, least: 0, phase };
            while with_lanes!(_machine, true, zero => self.sweep(zero, grid, way)) {
                way.least += ONE;
            }
        }
    }

    /// Moves what the wind takes one way by a cell. Returns whether any goes further.
    #[inline(always)]
    fn sweep<V: Version, L: Lanes>(&mut self, zero: L, grid: &mut Grid<'_, V>, way: Way) -> bool {
        let (step, mut fastest, lanes) =
            (self.steps()[way.axis], zero, zero.of(|lane| lane as i32));
        let (columns, runs) = (1..self.wide - 1, 0..(self.high - 2).div_ceil(L::LEN));
        for column in (0..columns.len()).map(|n| nth(&columns, n, way.sign > 0)) {
            for first in (0..runs.len()).map(|n| 1 + L::LEN * nth(&runs, n, way.sign > 0)) {
                let (tile, speeds) = (column * self.high + first, &*self.speeds[way.axis]);
                let rows = lanes + first as i32;
                let is_laden =
                    !zero.load(&self.loads, tile).is(0) & !rows.is_above(self.high as i32 - 2);
                let line = if way.axis == 0 { rows } else { zero + column as i32 };
                let least = ((line * SCATTER + way.phase) & (ONE - 1)) + way.least;
                let [near, far] = [
                    zero.load(speeds, tile) * way.sign - least,
                    zero.load(speeds, tile + step) * way.sign - least,
                ];
                let most = near.most(far) & is_laden;
                fastest = fastest.most(most);
                let mut turns = most.is_above(0).bits();
                while turns != 0 {
                    let lane =
                        if way.sign > 0 { turns.ilog2() } else { turns.trailing_zeros() } as usize;
                    turns ^= 1 << lane;
                    let faces = if way.sign > 0 {
                        [near.lane(lane), far.lane(lane)]
                    } else {
                        [far.lane(lane), near.lane(lane)]
                    };
                    if self.shift(grid, (column, first + lane), faces, way) {
                        grid.sleep.touch(4 * column - 3, 4 * (first + lane) - 3);
                        self.loads[(tile + lane)
                            .wrapping_add_signed(way.sign as isize * step as isize)] = 1;
                    }
                }
            }
        }
        fastest.is_above(ONE).any()
    }

    /// The same for one tile, with what the speeds upwind and downwind have to spare. Returns whether
    /// a cell has moved.
    #[inline(always)]
    fn shift<V: Version>(
        &self,
        grid: &mut Grid<'_, V>,
        (column, row): (usize, usize),
        [upwind, downwind]: [i32; 2],
        way: Way,
    ) -> bool {
        let (tile, stride) = (column * self.high + row, grid.stride);
        let (room, ambient, corner) =
            (self.rooms[tile], self.ambients[tile], (4 * column - 3) * stride + 4 * row - 3);
        let ([along, across], [onward, aside]) =
            if way.axis == 0 { ([stride, 1], [4, 1]) } else { ([1, stride], [1, 4]) };
        let (tags, words, mut has_moved) = (&mut *grid.tags, &mut *grid.words, false);
        let ahead = way.sign as isize * along as isize;
        for quarters in
            (1..=4).rev().filter(|&quarters| 4 * upwind + (downwind - upwind) * quarters as i32 > 0)
        {
            let cell = if way.sign > 0 { quarters - 1 } else { 4 - quarters };
            for line in (0..4).filter(|line| room >> (cell * onward + line * aside) & 1 != 0) {
                let from = corner + line * across + cell * along;
                let mut to = from.wrapping_add_signed(ahead);
                if tags[to].has(POROUS) && tags[from].is_gas() {
                    let mut beyond =
                        (0..THICKEST).map(|cells| to.wrapping_add_signed(cells * ahead));
                    to = beyond.find(|&at| !tags[at].has(POROUS)).unwrap_or(to);
                    grid.sleep.touch(to / stride, to % stride);
                }
                let ([a, b], [own, other]) = ([tags[from], tags[to]], [words[from], words[to]]);
                let swaps = a.is_gas()
                    & (salience(a, own, ambient) > salience(b, other, ambient) + KELVIN / 4);
                let swaps =
                    swaps & !(a.is_gas() & (own & SPARE != 0) && clings(tags, from, stride));
                (tags[from], tags[to]) = core::hint::select_unpredictable(swaps, (b, a), (a, b));
                (words[from], words[to]) =
                    core::hint::select_unpredictable(swaps, (other, own), (own, other));
                has_moved |= swaps;
            }
        }
        has_moved
    }
}
