//! The wind carries gases, and the heat in them, by swaps alone.
//!
//! A cell steps downwind into one that stands out less: fumes into air, and warm or cold air into
//! milder air. The front goes first, so that a whole cloud moves by a cell and the air that was
//! ahead of it ends up behind.

use super::super::super::cell::heat_of;
use super::super::super::grid::Grid;
use super::super::super::stripes::nth;
use super::super::super::tag::{POROUS, Tag};
use super::super::super::version::Version;
use super::super::{KELVIN, Warmth, warmth};
use super::{ONE, Wind};
use crate::math::mix;

/// The thickest fan that a cell is blown through.
const THICKEST: usize = 16;

/// The golden part of [`ONE`], by which the steps of a line come evenly.
const STRIDE: u32 = 633;

/// A way that the wind can blow.
#[derive(Clone, Copy)]
struct Way {
    axis: usize,
    sign: i32,
    /// A line steps if its speed is beyond its own threshold, and this.
    least: i32,
    phase: u32,
}

/// How much a cell stands out. What is no gas does so most.
#[inline(always)]
fn salience<T: Tag>(tag: T, word: u32, ambient: Warmth) -> i32 {
    if tag.rank() == 0 { (warmth(heat_of(word)) - ambient).abs() } else { 1 << 30 }
}

impl Wind<'_> {
    #[inline(never)]
    pub fn carry<V: Version>(&mut self, grid: &mut Grid<'_, V>, now: u64) {
        if self.is_calm {
            return;
        }
        let phase = (now as u32).wrapping_mul(STRIDE);
        for turn in 0..4 {
            let (axis, sign) = (
                (turn / 2) ^ (now & 1) as usize,
                if (turn as u64 ^ now >> 1) & 1 == 0 { 1 } else { -1 },
            );
            let mut way = Way { axis, sign, least: 0, phase };
            while self.sweep(grid, way) {
                way.least += ONE;
            }
        }
    }

    /// Moves what the wind takes one way by a cell. Returns whether any goes further.
    fn sweep<V: Version>(&mut self, grid: &mut Grid<'_, V>, way: Way) -> bool {
        let (step, mut fastest) = (self.steps()[way.axis], 0);
        let (columns, rows) = (1..self.wide - 1, 1..self.high - 1);
        for column in (0..columns.len()).map(|n| nth(&columns, n, way.sign > 0)) {
            for row in (0..rows.len()).map(|n| nth(&rows, n, way.sign > 0)) {
                let tile = column * self.high + row;
                let faces = [tile, tile + step]
                    .map(|face| way.sign * self.speeds[way.axis][face] - way.least);
                let most = faces[0].max(faces[1]);
                if (most <= 0) | (self.loads[tile] == 0) {
                    continue;
                }
                fastest = fastest.max(most);
                let faces = if way.sign > 0 { faces } else { [faces[1], faces[0]] };
                if self.shift(grid, (column, row), faces, way) {
                    grid.sleep.touch(4 * column - 3, 4 * row - 3);
                    self.loads[tile.wrapping_add_signed(way.sign as isize * step as isize)] = 1;
                }
            }
        }
        fastest > ONE
    }

    /// The same for one tile, with the speeds upwind and downwind. Returns whether a cell has moved.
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
        let (along, across, first_line) =
            if way.axis == 0 { (stride, 1, 4 * row) } else { (1, stride, 4 * column) };
        let (tags, words, mut has_moved) = (&mut *grid.tags, &mut *grid.words, false);
        let ahead = way.sign as isize * along as isize;
        for line in 0..4 {
            let threshold =
                (mix((first_line + line) as u32).wrapping_add(way.phase) % ONE as u32) as i32;
            if upwind.max(downwind) <= threshold {
                continue;
            }
            for quarters in (1..=4).rev() {
                let cell = if way.sign > 0 { quarters - 1 } else { 4 - quarters };
                let bit = if way.axis == 0 { 4 * cell + line } else { 4 * line + cell };
                let speed = 4 * upwind + (downwind - upwind) * quarters as i32;
                if (speed <= 4 * threshold) | (room >> bit & 1 == 0) {
                    continue;
                }
                let from = corner + line * across + cell * along;
                let mut to = from.wrapping_add_signed(ahead);
                for _ in (0..THICKEST).take_while(|_| tags[from].is_gas()) {
                    if !tags[to].has(POROUS) {
                        break;
                    }
                    to = to.wrapping_add_signed(ahead);
                }
                let ([a, b], [own, other]) = ([tags[from], tags[to]], [words[from], words[to]]);
                let swaps = a.is_gas()
                    & (salience(a, own, ambient) > salience(b, other, ambient) + KELVIN / 4);
                (tags[from], tags[to], words[from], words[to]) =
                    core::hint::select_unpredictable(swaps, (b, a, other, own), (a, b, own, other));
                has_moved |= swaps;
                if swaps && to != from.wrapping_add_signed(ahead) {
                    grid.sleep.touch(to / stride, to % stride);
                }
            }
        }
        has_moved
    }
}
