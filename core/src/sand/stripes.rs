//! The order in which a pass visits cells, and how it is shared among threads.
//!
//! A wide world is cut into stripes at a place drawn anew in each tick, so no border stays long
//! enough to show. The even stripes go first, then the odd ones, so each has the near half of
//! both its neighbours to itself.

use core::ops::Range;

use super::grid::Grid;
use super::scan::LANES;
use super::sleep::Sleep;
use super::version::Version;
use crate::storage::Buffer;

/// Columns in a stripe.
const STRIPE: usize = 64;

/// How many columns beyond its own a stripe may read and change.
pub(super) const MARGIN: usize = STRIPE / 2;

/// Worlds up to this width are one stripe: threads would gain them nothing.
const NARROW: usize = 256;

/// The most stripes in a phase.
#[cfg(feature = "rules-2")]
pub(super) const MOST_STRIPES: usize = super::MAX_SIDE as usize / (2 * STRIPE) + 2;

/// The directions in which a stripe is swept.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub leftward: bool,
    pub upward: bool,
}

/// The `nth` of a range, counted from its end if `reversed`.
#[inline(always)]
pub(super) fn nth(range: &Range<usize>, nth: usize, reversed: bool) -> usize {
    if reversed { range.end - 1 - nth } else { range.start + nth }
}

impl Order {
    #[inline(always)]
    pub fn columns(self, columns: Range<usize>) -> impl Iterator<Item = usize> {
        (0..columns.len()).map(move |n| nth(&columns, n, self.leftward))
    }

    #[inline(always)]
    pub fn rows(self, rows: Range<usize>) -> impl Iterator<Item = usize> {
        (0..rows.len()).map(move |n| nth(&rows, n, self.upward))
    }

    /// The first row of each chunk of a column of `stride` cells.
    #[inline(always)]
    pub fn chunks(self, stride: usize) -> impl Iterator<Item = usize> {
        self.rows(0..(stride - 1).div_ceil(LANES)).map(|chunk| chunk * LANES)
    }

    /// The next of some lanes of a chunk, which are not none.
    #[inline(always)]
    pub fn next_lane(self, lanes: u32) -> u32 {
        if self.upward { lanes.ilog2() } else { lanes.trailing_zeros() }
    }
}

/// The cells that one job may read and change.
pub(super) struct Stripe<'s, V: Version> {
    /// A part of the world's grid. Its indices and places count from its own first column.
    pub grid: Grid<'s, V>,
    /// The columns whose cells get a turn, counted the same way.
    pub columns: Range<usize>,
    /// The columns of the world's grid before that part.
    pub skipped: usize,
}

impl<V: Version> Stripe<'_, V> {
    /// What to add to the index of a cell in a column, with wrapping, to get the key of its draws.
    #[inline(always)]
    pub fn key_offset(&self, column: usize) -> u32 {
        let (stride, whole) = (self.grid.stride, self.skipped + column);
        let top = V::key(whole * stride + 1, || (whole as i32 - 1, 0));
        top.wrapping_sub((column * stride + 1) as u32)
    }
}

impl<V: Version> Grid<'_, V> {
    /// The even stripes (`phase` 0) or the odd ones (1), cut where a draw says.
    pub(super) fn stripes(
        &mut self,
        phase: usize,
        draw: u32,
    ) -> impl Iterator<Item = Stripe<'_, V>> {
        // Stripe n starts at column n x pitch - shift, which may be left of the world.
        match self.size.width as usize {
            ..=NARROW => self.cut(phase, 2 * NARROW, 0),
            _ => self.cut(phase, STRIPE, draw as usize % (2 * STRIPE)),
        }
    }

    /// The whole world as one stripe.
    pub(super) fn uncut(&mut self) -> impl Iterator<Item = Stripe<'_, V>> {
        self.cut(0, self.size.width as usize + 2, 0)
    }

    fn cut(
        &mut self,
        phase: usize,
        pitch: usize,
        shift: usize,
    ) -> impl Iterator<Item = Stripe<'_, V>> {
        let Self { version, size, stride, has_colors, .. } = *self;
        let (width, band_bits) = (size.width as usize, self.sleep.band_bits);
        let (mut tags, mut words) = (&mut *self.tags, &mut *self.words);
        let (mut touched, mut awake) = (&mut *self.sleep.touched, &mut *self.sleep.awake);
        let (mut colors, mut taken) = (&mut *self.colors, 0);
        #[cfg(feature = "air")]
        let mut amounts = &mut *self.amounts;
        #[cfg(feature = "pieces")]
        let mut reshaped = &mut *self.reshaped;
        let edge = move |at: usize, limit: usize| at.saturating_sub(shift).min(limit);
        (phase * pitch..width + 1 + shift).step_by(2 * pitch).filter_map(move |start| {
            let columns = edge(start, width + 1).max(1)..edge(start + pitch, width + 1);
            let (skipped, end) = (taken, edge(start + pitch + pitch / 2, width + 2));
            // The last part keeps the tail of the grid.
            let cells = if end == width + 2 { tags.len() } else { (end - skipped) * stride };
            taken = end;
            let grid = Grid {
                version,
                size,
                stride,
                tags: take(&mut tags, cells),
                words: take(&mut words, cells),
                colors: take(&mut colors, cells),
                has_colors,
                #[cfg(feature = "air")]
                amounts: take(&mut amounts, cells),
                #[cfg(feature = "air")]
                gas_ledger: Buffer::Borrowed(&mut []),
                #[cfg(feature = "pieces")]
                reshaped: take(&mut reshaped, end - skipped),
                sleep: Sleep {
                    band_bits,
                    touched: take(&mut touched, end - skipped),
                    awake: take(&mut awake, end - skipped),
                },
            };
            (!columns.is_empty()).then(|| Stripe {
                grid,
                columns: columns.start - skipped..columns.end - skipped,
                skipped,
            })
        })
    }
}

/// The first values of a slice, or none if there are too few.
#[inline]
fn take<'s, T>(values: &mut &'s mut [T], len: usize) -> Buffer<'s, T> {
    Buffer::Borrowed(values.split_off_mut(..len).unwrap_or_default())
}
