//! A set of cells, one bit each, that can spread to the cells that touch it by a side or a corner.
//!
//! What is still to be looked at is a mask of bands for each column, so no shape overflows a list.

use super::super::sleep::{Bands, bands_of, runs};
use crate::storage::{Buffer, words_for};
use crate::{Error, Storage};

/// A column and a row, both counted with the border.
pub type Spot = (usize, usize);

/// The rows in a word.
const ROWS: usize = u32::BITS as usize;

pub struct Marks<'a> {
    /// Column by column, each in whole words, with the top row lowest.
    words: Buffer<'a, u32>,
    /// For each column, where it has marks.
    bands: Buffer<'a, Bands>,
    /// For each column, where the marks in and beside it have yet to spread to.
    pending: Buffer<'a, Bands>,
    /// As in the grid.
    stride: usize,
    band_bits: u32,
}

impl<'a> Marks<'a> {
    pub const fn storage_words(columns: usize, stride: usize) -> usize {
        words_for::<u32>(columns * stride.div_ceil(ROWS)) + 2 * words_for::<Bands>(columns)
    }

    pub fn new(
        columns: usize,
        stride: usize,
        band_bits: u32,
        storage: &mut Storage<'a>,
    ) -> Result<Self, Error> {
        let words = storage.take(columns * stride.div_ceil(ROWS))?;
        let (bands, pending) = (storage.take(columns)?, storage.take(columns)?);
        Ok(Self { words, bands, pending, stride, band_bits })
    }

    #[inline(always)]
    fn words_in_column(&self) -> usize {
        self.stride.div_ceil(ROWS)
    }

    #[inline(always)]
    fn column(&self, column: usize) -> &[u32] {
        &self.words[column * self.words_in_column()..][..self.words_in_column()]
    }

    #[inline(always)]
    fn index(&self, (column, row): Spot) -> usize {
        column * self.stride + row
    }

    pub fn bands(&self) -> &[Bands] {
        &self.bands
    }

    #[inline(always)]
    pub fn has(&self, (column, row): Spot) -> bool {
        self.words[column * self.words_in_column() + row / ROWS] >> (row % ROWS) & 1 != 0
    }

    /// The grid's indices of the marked cells.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        let columns = (0..self.bands.len()).filter(|&column| self.bands[column] != 0);
        columns.flat_map(move |column| {
            let words = self.column(column).iter().enumerate();
            words.flat_map(move |(nth, &word)| {
                ones(word).map(move |bit| self.index((column, nth * ROWS + bit)))
            })
        })
    }

    pub fn clear(&mut self) {
        let len = self.words_in_column();
        for (words, bands) in self.words.chunks_mut(len).zip(self.bands.iter_mut()) {
            if core::mem::take(bands) != 0 {
                words.fill(0);
            }
        }
    }

    #[inline(always)]
    pub fn mark(&mut self, (column, row): Spot) {
        let word = column * self.words_in_column() + row / ROWS;
        self.words[word] |= 1 << (row % ROWS);
        self.bands[column] |= 1 << (row >> self.band_bits);
    }

    /// Whether a mark passes to a cell inside the border from one of the eight around it.
    #[inline(always)]
    fn reaches(&self, to @ (column, row): Spot, passes: impl Fn(usize, usize) -> bool) -> bool {
        let passes = |from: Spot| self.has(from) && passes(self.index(from), self.index(to));
        (column - 1..column + 2).any(|column| (row - 1..row + 2).any(|row| passes((column, row))))
    }

    /// Marks a cell and what its mark passes to up and down, and leaves the rest to
    /// [`spread`](Self::spread). `passes` takes the indices of two cells, and is false for the border.
    #[inline]
    pub fn seed(&mut self, (column, row): Spot, passes: impl Fn(usize, usize) -> bool) {
        self.mark((column, row));
        let [top, bottom] = [-1, 1].map(|step| {
            let mut end = row;
            loop {
                let next = (column, end.wrapping_add_signed(step));
                if self.has(next) || !passes(self.index((column, end)), self.index(next)) {
                    return end;
                }
                self.mark(next);
                end = next.1;
            }
        });
        let bands = bands_of(&(top - 1..bottom + 2), self.band_bits);
        self.pending[column - 1..=column + 1].iter_mut().for_each(|pending| *pending |= bands);
    }

    /// Marks all that the seeds' marks pass to, however far.
    pub fn spread(&mut self, passes: impl Fn(usize, usize) -> bool + Copy) {
        self.spread_by(passes, |_, _| usize::MAX);
    }

    /// The same where marks also leap. `leaps` visits the cells that they leap to from one.
    pub fn spread_with_leaps(
        &mut self,
        passes: impl Fn(usize, usize) -> bool + Copy,
        leaps: impl Fn(usize, &mut dyn FnMut(usize)),
    ) {
        self.spread_by(passes, |marks, (column, nth)| {
            let (stride, mut leftmost) = (marks.stride, usize::MAX);
            for row in ones(marks.column(column)[nth]).map(|bit| nth * ROWS + bit) {
                leaps(marks.index((column, row)), &mut |to| {
                    if !marks.has((to / stride, to % stride)) {
                        marks.seed((to / stride, to % stride), passes);
                        leftmost = leftmost.min(to / stride);
                    }
                });
            }
            leftmost
        });
    }

    /// `leap` seeds more from the `nth` word of a column, and returns the leftmost column of that.
    #[inline(always)]
    fn spread_by(
        &mut self,
        passes: impl Fn(usize, usize) -> bool + Copy,
        leap: impl Fn(&mut Self, (usize, usize)) -> usize,
    ) {
        let mut column = 1;
        while column + 1 < self.pending.len() {
            let (pending, mut leftmost) = (core::mem::take(&mut self.pending[column]), column);
            for rows in runs(pending, self.band_bits, self.stride) {
                for nth in rows.start / ROWS..rows.end.div_ceil(ROWS) {
                    for row in ones(self.fringe(column, nth)).map(|bit| nth * ROWS + bit) {
                        let spot = (column, row);
                        if rows.contains(&row) && !self.has(spot) && self.reaches(spot, passes) {
                            self.seed(spot, passes);
                        }
                    }
                    leftmost = leftmost.min(leap(self, (column, nth)));
                }
            }
            // Nothing is ever pending further left than this.
            let mut earlier = (leftmost - 1).max(1)..=column;
            column = earlier.find(|&column| self.pending[column] != 0).unwrap_or(column + 1);
        }
    }

    /// The cells of a column's `nth` word that have no mark, and touch one in another column.
    #[inline]
    fn fringe(&self, column: usize, nth: usize) -> u32 {
        let (left, right) = (self.column(column - 1), self.column(column + 1));
        let beside = |nth: usize| left.get(nth).map_or(0, |word| word | right[nth]);
        let (above, level, below) = (beside(nth.wrapping_sub(1)), beside(nth), beside(nth + 1));
        let touching = level | level << 1 | level >> 1 | above >> (ROWS - 1) | below << (ROWS - 1);
        touching & !self.column(column)[nth]
    }
}

/// The numbers of the bits that are set.
fn ones(mut word: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
