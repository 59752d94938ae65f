//! The uniform grid. Only its occupied cells exist: the spheres are sorted by cell, row by row, so
//! it costs nothing for empty space, however large the world.
//!
//! It looks further than a sphere is wide, so one sort serves until two spheres may have come a
//! [`SKIN`] closer along x, or [`TALL`] of them along y.

use super::law::{DIAMETER, Tally};

pub const SKIN: i32 = DIAMETER / 4;

/// With 3, a row holds two layers of a close packing, so all rows of a pile are as dense, which
/// suits the vector unit. One pair at a time, the lowest rows are the least work.
const TALL: i32 = if cfg!(feature = "simd") { 3 } else { 1 };

/// The height of a row.
const ROW: i32 = DIAMETER + TALL * SKIN;

/// The width of a cell is `1 << COLUMN`: narrow, so that little lies in reach but does not touch.
const COLUMN: u32 = 14;

/// Spheres that may touch are at most this many columns apart.
pub const REACH: i32 = (DIAMETER + SKIN) >> COLUMN;

/// How much of the skin a move has used up.
pub fn wear(tally: &Tally) -> i32 {
    (tally.most[0] - tally.least[0]).max((tally.most[1] - tally.least[1] + TALL - 1) / TALL)
}

#[derive(Clone, Copy)]
pub struct Grid {
    /// What a row adds to a key. Empty columns keep one row's end from the next one's start.
    pub stride: i32,
}

impl Grid {
    pub fn new(width: i32) -> Self {
        Self { stride: (width >> COLUMN) + 2 * REACH + 2 }
    }

    #[inline(always)]
    pub fn key(self, x: i32, y: i32) -> i32 {
        // y / ROW by a product, which a Cortex-M0+ has. No row comes out lower than ROW.
        const INVERSE: u32 = (1 << 18) / (ROW as u32 >> COLUMN);
        let row = ((y as u32 >> COLUMN).wrapping_mul(INVERSE) >> 18) as i32;
        row.wrapping_mul(self.stride).wrapping_add(x >> COLUMN)
    }

    /// Names, for each slot, the later slots within reach of it.
    #[inline(always)]
    pub fn pairs(self, keys: &[i32], mut test: impl FnMut(usize, core::ops::Range<usize>)) {
        let (mut beside, mut first, mut last) = (0, 0, 0);
        let pass = |from: &mut usize, most: i32| {
            while keys.get(*from).is_some_and(|&key| key <= most) {
                *from += 1;
            }
        };
        for (slot, &key) in keys.iter().enumerate() {
            pass(&mut beside, key + REACH);
            pass(&mut first, key + self.stride - REACH - 1);
            pass(&mut last, key + self.stride + REACH);
            test(slot, slot + 1..beside);
            test(slot, first..last);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bodies::spheres::scale::MAX_SPAN;

    #[test]
    fn spheres_within_a_row_of_each_other_are_in_neighbouring_rows() {
        let row = |y| Grid { stride: 1 }.key(0, y);
        for y in (0..MAX_SPAN * DIAMETER - ROW).step_by(1 << 14) {
            assert!(row(y + ROW) - row(y) <= 1, "{y}");
        }
    }
}
