//! Where the flow works. Outside of it nothing is afloat and all is zero, so its extent changes
//! no result: the plain machine takes the whole world.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::super::grid::Grid;
use super::super::sleep::{Bands, Sleep, bands_of, runs};
use super::super::version::Version;
use super::masks::is_awake;
use crate::storage::{Buffer, words_for};
use crate::{Error, Machine, Size, Storage};

/// The columns of nodes in one job for a thread.
pub const JOB: usize = 16;

/// Some rows of a column of nodes. Row 0 is the rim, so zeros stand for none.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Span {
    start: u16,
    end: u16,
}

impl Span {
    pub fn new(rows: Range<usize>) -> Self {
        Self { start: rows.start as u16, end: rows.end as u16 }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.end == 0
    }

    #[inline(always)]
    pub fn rows(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }

    /// The rows of its cells, counted with the border.
    #[inline(always)]
    pub fn cell_rows(self) -> Range<usize> {
        let row = |node: u16| (2 * usize::from(node)).max(2) - 1;
        row(self.start)..row(self.end)
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        let start = self.start.wrapping_sub(1).min(other.start.wrapping_sub(1)).wrapping_add(1);
        Self { start, end: self.end.max(other.end) }
    }
}

pub struct Region<'a> {
    /// For each column of nodes, all rows in which something has been afloat in this tick.
    found: Buffer<'a, Span>,
    /// Those, and the ones of the tick before, which have to be cleared.
    wet: Buffer<'a, Span>,
    /// The rows of a column of nodes, with the rim.
    pub high: usize,
}

impl<'a> Region<'a> {
    pub const fn storage_words(size: Size) -> usize {
        2 * words_for::<Span>(shape(size).0)
    }

    pub fn new(size: Size, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let (wide, high) = shape(size);
        Ok(Self { found: storage.take(wide)?, wet: storage.take(wide)?, high })
    }

    pub fn is_empty(&self) -> bool {
        self.wet.iter().all(|span| span.is_empty())
    }

    /// In nodes.
    pub fn area(&self) -> usize {
        self.wet.iter().map(|span| span.rows().len()).sum()
    }

    /// The columns of nodes inside the rim.
    pub fn columns(&self) -> Range<usize> {
        1..self.wet.len() - 1
    }

    /// The columns of the `nth` job.
    pub fn job(&self, nth: usize) -> Range<usize> {
        1 + nth * JOB..(1 + (nth + 1) * JOB).min(self.columns().end)
    }

    /// The columns of cells of the `nth` job, each counted from the job's first and from the
    /// border, with their wet rows.
    #[inline(always)]
    pub fn cell_job(&self, nth: usize) -> impl Iterator<Item = (usize, usize, Range<usize>)> {
        let columns = self.job(nth);
        let columns = (2 * columns.start - 1..2 * columns.end - 1).enumerate();
        columns.map(|(own, column)| (own, column, self.cell_rows(column as i32 - 1)))
    }

    #[inline(always)]
    pub fn wet(&self, column: usize) -> Span {
        self.wet[column]
    }

    /// The nodes of a column that are wet, or beside a wet one.
    #[inline(always)]
    pub fn near(&self, column: usize) -> Span {
        match self.wet[column - 1].and(self.wet[column]).and(self.wet[column + 1]) {
            span if span.is_empty() => span,
            Span { start, end } => {
                Span { start: start.max(2) - 1, end: (end + 1).min(self.high as u16 - 1) }
            }
        }
    }

    /// The wet rows of a column of cells, counted with the border.
    #[inline(always)]
    pub fn cell_rows(&self, x: i32) -> Range<usize> {
        self.wet[x as usize / 2 + 1].cell_rows()
    }

    /// Takes in the cell at a place.
    #[inline(always)]
    pub fn include(&mut self, (x, y): (i32, i32)) {
        let (column, row) = (x as usize / 2 + 1, y as usize / 2 + 1);
        self.found[column] = self.found[column].and(Span::new(row..row + 1));
        self.wet[column] = self.wet[column].and(self.found[column]);
    }

    pub fn include_all(&mut self) {
        let columns = self.columns();
        self.wet[columns].fill(Span::new(1..self.high - 1));
    }

    /// Starts a tick. Liquid that is awake has touched its band, or whatever woke it has.
    pub fn find<V: Version>(&mut self, grid: &Grid<'_, V>, machine: &Machine<'_>) {
        let Sleep { band_bits, touched, awake } = &grid.sleep;
        let has_any = |tags: &&[V::Tag]| tags.iter().fold(false, |any, &tag| any | is_awake(tag));
        for column in 1..=grid.size.width as usize {
            let bands =
                if machine.is_plain() { Bands::MAX } else { touched[column] | awake[column] };
            for rows in runs(bands, *band_bits, grid.stride) {
                let tags = &grid.tags[column * grid.stride..][rows.clone()];
                let Some(before) = tags.chunks(32).position(|tags| has_any(&tags)) else {
                    continue;
                };
                let after = tags.rchunks(32).position(|tags| has_any(&tags)).unwrap_or(0);
                let (start, end) = (32 * before, tags.len() - 32 * after);
                let first = tags[start..].iter().position(|&tag| is_awake(tag)).map(|n| start + n);
                let last = tags[..end].iter().rposition(|&tag| is_awake(tag));
                for row in [first, last].into_iter().flatten() {
                    self.include((column as i32 - 1, (rows.start + row) as i32 - 1));
                }
            }
        }
        if machine.is_plain() && !self.is_empty() {
            self.include_all();
        }
    }

    /// Ends a tick, and keeps the other passes awake where it has worked.
    pub fn finish(&mut self, sleep: &mut Sleep<'_>) {
        for column in self.columns() {
            let found = core::mem::take(&mut self.found[column]);
            self.wet[column] = found;
            if !found.is_empty() {
                let bands = bands_of(&found.cell_rows(), sleep.band_bits);
                sleep.touched[2 * column - 1] |= bands;
                sleep.touched[2 * column] |= bands;
            }
        }
    }
}

/// The part of a plane that each job may write, given its length for one column of nodes and the
/// index at which the first starts.
pub fn parts<T>(plane: &mut [T], first: usize, len: usize) -> impl Iterator<Item = &mut [T]> {
    plane[first..].chunks_mut(JOB * len)
}

/// The columns and the rows of nodes, with the rim.
pub const fn shape(size: Size) -> (usize, usize) {
    ((size.width as usize).div_ceil(2) + 2, (size.height as usize).div_ceil(2) + 2)
}
