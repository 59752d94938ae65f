//! A uniform grid of columns over the box of the fish, sorted anew every tick.
//!
//! A cell is twice as wide as a fish sees, so all its neighbours are in the nearest two cells
//! along x and along y. Cells reach from floor to surface, because the fish keep to a thin band,
//! and two cells of a row lie in one run of memory.

use core::ops::Range;

use super::{Fish, SPEED_BITS};
use crate::math::shift_round;
use crate::ocean::arrow::Arrow;
use crate::storage::{Buffer, words_for};
use crate::{Error, Storage};

/// Fraction bits of a place as one fish sees another's. A square within sight fits 16 bits.
pub const SEEN_BITS: u32 = 4;

/// Fraction bits of a velocity as one fish sees another's. The sum over 340 fits 16 bits.
pub const SEEN_SPEED_BITS: u32 = 2;

/// How far a fish sees others, with [`SEEN_BITS`].
pub const VISION: i32 = 5 << SEEN_BITS;

/// The side of a cell, with [`SEEN_BITS`].
const CELL: i32 = 2 * VISION;

/// The values that a vector unit reads at once. So many may be read past the last fish.
pub const LANES: usize = 16;

/// In a run of more fish than this none is seen, so that no state, however it was made, takes time
/// with the square of its fish. Among 20,000 that swim freely, the fullest run has about 400.
const THRONG: usize = 1024;

/// The box of the fish.
#[derive(Clone, Copy)]
pub struct Extent {
    /// Along each side.
    cells: i32,
}

impl Extent {
    /// A box in which there are always fish about, and no more than one to 13 square units, so
    /// that the work for each fish does not grow with their number.
    pub const fn of(count: usize) -> Self {
        let cells = match count {
            0..100 => 16,
            100..400 => 20,
            400..5200 => 26,
            _ => (count * 13 / 100).isqrt() as i32,
        };
        Self { cells }
    }

    /// Half its side, in units.
    #[inline(always)]
    pub const fn half(self) -> i32 {
        self.cells * (CELL >> (SEEN_BITS + 1))
    }

    /// Brings back a place that is less than a side outside.
    #[inline(always)]
    pub fn wrap(self, at: Arrow) -> Arrow {
        let half = self.half() << 16;
        let along = |x: i32| {
            x + if x < -half { 2 * half } else { 0 } - if x >= half { 2 * half } else { 0 }
        };
        Arrow::new(along(at.x), along(at.y), at.z)
    }

    /// A place from the corner of the box, with [`SEEN_BITS`].
    #[inline(always)]
    pub const fn seen(self, at: Arrow) -> Arrow {
        let (half, coarser) = (self.half() << 16, 16 - SEEN_BITS);
        Arrow::new((at.x + half) >> coarser, (at.y + half) >> coarser, at.z >> coarser)
    }

    #[inline(always)]
    pub const fn cell(self, at: Arrow) -> u32 {
        let seen = self.seen(at);
        (in_cells(seen.y) * self.cells + in_cells(seen.x)) as u32
    }

    const fn starts(self) -> usize {
        (self.cells * self.cells) as usize + 2
    }
}

/// `seen / CELL` for 0 to 65,535, without dividing.
#[inline(always)]
const fn in_cells(seen: i32) -> i32 {
    ((seen as u32 * (1_u32 << 23).div_ceil(CELL as u32)) >> 23) as i32
}

pub struct Grid<'a> {
    extent: Extent,
    /// The first fish of each cell, and then the count.
    starts: Buffer<'a, u32>,
    /// Six arrays of `stride` values: places and velocities as seen, one part after another.
    seen: Buffer<'a, i16>,
    stride: usize,
}

/// The fish as their neighbours see them during one tick.
pub struct Survey<'s> {
    pub extent: Extent,
    starts: &'s [u32],
    /// x, y and z. They wrap around, and their differences are right.
    pub places: [&'s [i16]; 3],
    pub motions: [&'s [i16]; 3],
}

/// Fish that lie together in memory and may be neighbours.
pub struct Run {
    pub slots: Range<usize>,
    /// The place of the fish that looks, moved by a side if it looks across the edge of the box.
    pub from: [i16; 3],
}

impl<'a> Grid<'a> {
    pub const fn storage_words(room: usize) -> usize {
        words_for::<u32>(Extent::of(room).starts()) + words_for::<i16>(6 * (room + LANES))
    }

    pub fn new(room: usize, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let starts = storage.take(Extent::of(room).starts())?;
        let seen = storage.take(6 * (room + LANES))?;
        Ok(Self { extent: Extent::of(0), starts, seen, stride: LANES })
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub fn resize(&mut self, count: usize) -> Result<(), Error> {
        self.starts.grow_to(Extent::of(count).starts(), "cells of fish")?;
        self.seen.grow_to(6 * (count + LANES), "values of fish")?;
        (self.extent, self.stride) = (Extent::of(count), count + LANES);
        Ok(())
    }

    /// Copies `fish` to `sorted`, cell by cell, and notes in `slots` where each has gone.
    pub fn sort(&mut self, fish: &[Fish], sorted: &mut [Fish], slots: &mut [u32]) {
        // Counts go two places up and cursors one, which leaves the starts in their own.
        let (extent, starts) = (self.extent, &mut self.starts[..self.extent.starts()]);
        starts.fill(0);
        fish.iter().for_each(|fish| starts[fish.cell as usize + 2] += 1);
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        for fish in fish {
            let cursor = &mut starts[fish.cell as usize + 1];
            sorted[*cursor as usize] = *fish;
            slots[fish.id as usize] = *cursor;
            *cursor += 1;
        }

        let mut arrays = self.seen.chunks_exact_mut(self.stride);
        let [x, y, z, u, v, w] =
            core::array::from_fn(|_| &mut arrays.next().unwrap_or_default()[..sorted.len()]);
        let speed = |part: i32| shift_round(part, SPEED_BITS - SEEN_SPEED_BITS) as i16;
        for (slot, fish) in sorted.iter().enumerate() {
            let (seen, motion) = (extent.seen(fish.at), fish.motion);
            (x[slot], y[slot], z[slot]) = (seen.x as i16, seen.y as i16, seen.z as i16);
            (u[slot], v[slot], w[slot]) = (speed(motion.x), speed(motion.y), speed(motion.z));
        }
    }

    pub fn count(&self, cell: u32) -> u32 {
        self.starts[cell as usize + 1] - self.starts[cell as usize]
    }

    pub fn survey(&self) -> Survey<'_> {
        let array = |index: usize| &self.seen[index * self.stride..][..self.stride];
        Survey {
            extent: self.extent,
            starts: &self.starts,
            places: [0, 1, 2].map(array),
            motions: [3, 4, 5].map(array),
        }
    }
}

impl Survey<'_> {
    /// The runs that hold every fish within [`VISION`] of a place as seen, each once, unless they
    /// are a [`THRONG`].
    #[inline(always)]
    pub fn runs(&self, seen: Arrow) -> ([Run; 4], usize) {
        let cells = self.extent.cells;
        // The cells on both sides of the nearest border: their numbers, and where that puts us.
        let sides = |along: i32| {
            let (after, side) = (in_cells(along + VISION), cells * CELL);
            let before = if after == 0 { (cells - 1, along + side) } else { (after - 1, along) };
            [before, if after == cells { (0, along - side) } else { (after, along) }]
        };
        let ([left, right], [below, above]) = (sides(seen.x), sides(seen.y));
        let run = |(column, x): (i32, i32), (row, y): (i32, i32), width: usize| {
            let cell = (row * cells + column) as usize;
            let (start, end) = (self.starts[cell] as usize, self.starts[cell + width] as usize);
            let slots = start..if end - start > THRONG { start } else { end };
            Run { slots, from: [x as i16, y as i16, seen.z as i16] }
        };
        if right.0 == 0 {
            (
                [
                    run(left, below, 1),
                    run(left, above, 1),
                    run(right, below, 1),
                    run(right, above, 1),
                ],
                4,
            )
        } else {
            const NONE: Run = Run { slots: 0..0, from: [0; 3] };
            ([run(left, below, 2), run(left, above, 2), NONE, NONE], 2)
        }
    }
}
