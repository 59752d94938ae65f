//! The cells that one job of the exchange owns, and the columns beside them.

use core::ops::Range;

use super::super::version::Version;
use super::law::Dither;

pub struct Stripe<'s, V: Version> {
    pub version: V,
    pub tags: &'s mut [V::Tag],
    pub words: &'s mut [u32],
    /// The column on the left, then the one on the right.
    pub halo: (&'s [V::Tag], &'s [u32]),
    pub stride: usize,
    pub band_bits: u32,
    pub dither: Dither,
}

impl<V: Version> Stripe<'_, V> {
    /// Its own columns.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.tags.len() / self.stride
    }

    /// Some rows of a column. Its own are 1 to `width`, between those of the halo.
    #[inline(always)]
    pub fn column(&self, column: usize, rows: &Range<usize>) -> (&[V::Tag], &[u32]) {
        let ((tags, words), top) = match column {
            0 => (self.halo, 0),
            _ if column * self.stride > self.tags.len() => (self.halo, self.stride),
            _ => ((&*self.tags, &*self.words), (column - 1) * self.stride),
        };
        (&tags[top..][rows.clone()], &words[top..][rows.clone()])
    }

    /// Some rows of one of its own columns.
    #[inline(always)]
    pub fn column_mut(
        &mut self,
        column: usize,
        rows: &Range<usize>,
    ) -> (&mut [V::Tag], &mut [u32]) {
        let top = (column - 1) * self.stride;
        (&mut self.tags[top..][rows.clone()], &mut self.words[top..][rows.clone()])
    }
}
