//! Which parts of the world can change. A part that sleeps would not have changed anyway.
//!
//! A column is cut into at most 32 bands, one bit each. Columns and rows count the border here.

use core::ops::Range;

use crate::storage::{Buffer, words_for};
use crate::{Error, Size, Storage};

/// One bit for each band of a column, the top one lowest.
pub(crate) type Bands = u32;

/// How many columns away from an acting cell another can change (7), and how far away a third
/// can notice (2).
pub(crate) const REACH: usize = 9;

/// The rows of the lowest band, as a power of two. It is more than the reach, and the width of
/// the masks that motion works with.
const MIN_BAND_BITS: u32 = 5;

pub(crate) struct Sleep<'a> {
    /// A band has 2 to this power rows.
    pub band_bits: u32,
    /// For each column, where a cell has acted or wanted to since the start of the last tick.
    pub touched: Buffer<'a, Bands>,
    /// For each column, what is within reach of that: the work of this tick.
    pub awake: Buffer<'a, Bands>,
}

/// The bands and their neighbours.
#[inline]
pub(crate) const fn widened(bands: Bands) -> Bands {
    bands | bands << 1 | bands >> 1
}

/// The bands that some rows lie in.
pub(crate) fn bands_of(rows: &Range<usize>, band_bits: u32) -> Bands {
    Bands::MAX << (rows.start >> band_bits) & Bands::MAX >> (31 - ((rows.end - 1) >> band_bits))
}

/// The rows of each run of neighbouring bands, inside the border of a column of `stride` cells.
pub(crate) fn runs(
    mut bands: Bands,
    band_bits: u32,
    stride: usize,
) -> impl Iterator<Item = Range<usize>> {
    core::iter::from_fn(move || {
        let first = bands.trailing_zeros();
        let end = first + bands.checked_shr(first)?.trailing_ones();
        bands &= Bands::MAX.checked_shl(end).unwrap_or(0);
        let rows =
            ((first as usize) << band_bits).max(1)..((end as usize) << band_bits).min(stride - 1);
        (!rows.is_empty()).then_some(rows)
    })
}

impl<'a> Sleep<'a> {
    pub const fn storage_words(size: Size) -> usize {
        2 * words_for::<Bands>(size.width as usize + 2)
    }

    pub fn new(size: Size, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let rows = (size.height + 2).div_ceil(Bands::BITS).next_power_of_two();
        let columns = size.width as usize + 2;
        let (touched, awake) = (storage.take(columns)?, storage.take(columns)?);
        Ok(Self { band_bits: rows.ilog2().max(MIN_BAND_BITS), touched, awake })
    }

    #[inline]
    pub fn touch(&mut self, column: usize, row: usize) {
        self.touched[column] |= 1 << (row >> self.band_bits);
    }

    pub fn touch_all(&mut self) {
        self.touched.fill(Bands::MAX);
    }

    pub fn is_touched(&self) -> bool {
        self.touched.iter().fold(0, |all, bands| all | bands) != 0
    }

    /// Whether anything has happened in this tick or the one before.
    #[cfg(any(feature = "flow", feature = "pieces"))]
    pub fn is_stirring(&self) -> bool {
        self.is_touched() || self.awake.iter().any(|&bands| bands != 0)
    }

    /// Starts a tick: wakes what is near anything touched, and lets the rest sleep.
    pub fn wake(&mut self) {
        let (touched, awake) = (&mut *self.touched, &mut *self.awake);
        awake.fill(0);
        let mut before = 0;
        for (column, bands) in touched.iter_mut().enumerate() {
            let near = widened(core::mem::take(bands));
            // The column before has seen to all but one, if it was touched in the same bands.
            let first =
                if near & !before == 0 { column + REACH } else { column.saturating_sub(REACH) };
            awake.iter_mut().take(column + REACH + 1).skip(first).for_each(|bands| *bands |= near);
            before = near;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn runs_join_neighbouring_bands_and_stop_at_the_border() {
        let runs = |bands| super::runs(bands, 5, 140).collect::<Vec<_>>();
        assert_eq!(runs(0b1_1001), [1..32, 96..139]);
        assert_eq!(runs(u32::MAX).pop(), Some(1..139));
        assert!(runs(1 << 31).is_empty());
    }
}
