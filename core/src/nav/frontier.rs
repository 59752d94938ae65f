//! The open list and the per-cell records that both searches share, and the path left in them.
//!
//! A record counts only if it bears the number of the present query, so nothing is cleared
//! between queries. The order of cells depends on nothing but the order of offers.

use core::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};

use super::{Cell, Moves};
use crate::storage::{Buffer, words_for};
use crate::{Error, Size, Storage};

/// The costs of steps. Their ratio is a convergent of the square root of 2, so two paths compare
/// as their true lengths do unless they differ by 13,860 diagonals or more.
pub(super) const STRAIGHT: u32 = 13_860;
pub(super) const DIAGONAL: u32 = 19_601;

/// From here, the dearest step and the longest estimate still fit a [`Priced`].
pub(super) const MAX_COST: u64 = 79_000_000 * STRAIGHT as u64;

/// The cost between two cells of a grid with nothing in the way.
#[inline(always)]
pub(super) fn distance(from: Cell, to: Cell, moves: Moves) -> u32 {
    let (dx, dy) = (u32::from(from.x.abs_diff(to.x)), u32::from(from.y.abs_diff(to.y)));
    match moves {
        Moves::Four => (dx + dy) * STRAIGHT,
        Moves::Eight => dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT),
    }
}

/// A cost in the upper 40 bits and a cell in the lower 24. A path through every cell of the
/// largest grid costs under 2^39.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
struct Priced(u64);

impl Priced {
    #[inline(always)]
    fn new(cost: u64, cell: Cell) -> Self {
        Self(cost << 24 | u64::from(u32::from(cell.y) << 12 | u32::from(cell.x)))
    }

    #[inline(always)]
    fn cost(self) -> u64 {
        self.0 >> 24
    }

    #[inline(always)]
    fn cell(self) -> Cell {
        Cell::new(self.0 as u16 & 0xfff, (self.0 >> 12) as u16 & 0xfff)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    /// The best cost so far, and the cell that it comes from.
    best: Priced,
    query: u32,
    /// Where the cell waits in the heap, if it does.
    slot: u32,
}

/// A cell whose cost is final.
pub(super) struct Reached {
    pub cell: Cell,
    pub cost: u64,
    pub parent: Cell,
}

/// The memory of a search.
pub(super) struct Scratch<'a> {
    records: Buffer<'a, Record>,
    open: Buffer<'a, Priced>,
    query: u32,
}

impl<'a> Scratch<'a> {
    pub const fn storage_words(cells: usize) -> usize {
        words_for::<Record>(cells).saturating_add(words_for::<Priced>(cells))
    }

    pub fn new(cells: usize, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self { records: storage.take(cells)?, open: storage.take(cells)?, query: 0 })
    }

    pub fn reserve(&mut self, cells: usize) -> Result<(), Error> {
        self.records.grow_to(cells, "cells to search")?;
        self.open.grow_to(cells, "cells to search")
    }

    /// Starts a query with nothing open.
    pub fn begin(&mut self, size: Size) -> Result<Frontier<'_>, Error> {
        self.reserve(size.area())?;
        self.query = self.query.checked_add(1).unwrap_or_else(|| {
            self.records.fill(Record::zeroed());
            1
        });
        let (records, open) = (&mut *self.records, &mut *self.open);
        let (width, ties) = (size.width as usize, open.len());
        Ok(Frontier { records, open, query: self.query, width, heap: 0, ties, lowest: 0 })
    }
}

/// One query. `open` holds a heap at its start and, at its end, a stack of the cells that tie
/// with the last one taken: they skip the heap, and the newest is nearest to the goal.
pub(super) struct Frontier<'s> {
    records: &'s mut [Record],
    open: &'s mut [Priced],
    query: u32,
    width: usize,
    heap: usize,
    ties: usize,
    lowest: u64,
}

/// Children of a heap entry. Four share half a cache line, and halve the depth.
const BRANCHES: usize = 4;

impl<'s> Frontier<'s> {
    #[inline(always)]
    fn record(&mut self, cell: Cell) -> &mut Record {
        &mut self.records[usize::from(cell.y) * self.width + usize::from(cell.x)]
    }

    /// Opens a cell, unless it has been reached as cheaply. `remaining` must be a consistent
    /// estimate of the cost from there to the goal.
    #[inline(always)]
    pub fn offer(&mut self, cell: Cell, cost: u64, parent: Cell, remaining: impl FnOnce() -> u32) {
        let query = self.query;
        let record = self.record(cell);
        let known = record.query == query;
        if known && record.best.cost() <= cost {
            return;
        }
        let slot = record.slot as usize;
        (record.best, record.query) = (Priced::new(cost, parent), query);
        let entry = Priced::new(cost + u64::from(remaining()), cell);
        if known {
            self.rise(slot, entry);
        } else if entry.cost() == self.lowest {
            self.ties -= 1;
            self.open[self.ties] = entry;
        } else {
            self.heap += 1;
            self.rise(self.heap - 1, entry);
        }
    }

    /// Takes the most promising cell, unless every path through it costs more than `limit`.
    #[inline(always)]
    pub fn take(&mut self, limit: u64) -> Option<Reached> {
        let entry = if let Some(&tie) = self.open.get(self.ties) {
            self.ties += 1;
            tie
        } else {
            self.heap = self.heap.checked_sub(1)?;
            let first = self.open[0];
            self.sink(self.open[self.heap]);
            first
        };
        self.lowest = entry.cost();
        let best = self.record(entry.cell()).best;
        let reached = Reached { cell: entry.cell(), cost: best.cost(), parent: best.cell() };
        (self.lowest <= limit).then_some(reached)
    }

    #[inline(always)]
    fn place(&mut self, slot: usize, entry: Priced) {
        self.open[slot] = entry;
        self.record(entry.cell()).slot = slot as u32;
    }

    #[inline(always)]
    fn rise(&mut self, mut slot: usize, entry: Priced) {
        while slot > 0 {
            let above = (slot - 1) / BRANCHES;
            if self.open[above] <= entry {
                break;
            }
            self.place(slot, self.open[above]);
            slot = above;
        }
        self.place(slot, entry);
    }

    #[inline(always)]
    fn sink(&mut self, entry: Priced) {
        let mut slot = 0;
        loop {
            let first = slot * BRANCHES + 1;
            let lesser =
                |a: (Priced, usize), b: (Priced, usize)| select_unpredictable(b.0 < a.0, b, a);
            let least = match self.open[..self.heap].get(first..).unwrap_or(&[]) {
                &[a, b, c, d, ..] => {
                    let pairs = (
                        lesser((a, first), (b, first + 1)),
                        lesser((c, first + 2), (d, first + 3)),
                    );
                    lesser((entry, slot), lesser(pairs.0, pairs.1))
                }
                few => few.iter().copied().zip(first..).fold((entry, slot), lesser),
            };
            self.place(slot, least.0);
            if least.1 == slot {
                return;
            }
            slot = least.1;
        }
    }

    /// The way from a cell that has been taken to the one that was offered as its own parent.
    pub fn path(self, from: Cell) -> Path<'s> {
        Path { records: self.records, width: self.width, at: from, corner: from }
    }
}

/// The steps of a path. Its length is `straight + diagonal * √2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Length {
    /// Steps along a row or a column.
    pub straight: u32,
    /// The others.
    pub diagonal: u32,
}

/// The cells of a shortest path, from the one after its start to its goal.
#[derive(Clone)]
pub struct Path<'s> {
    records: &'s [Record],
    width: usize,
    at: Cell,
    /// The next cell with a record: straight on, then diagonally.
    corner: Cell,
}

opaque_debug!(Path<'_>: at);

impl Path<'_> {
    /// The steps that are left.
    pub fn length(&self) -> Length {
        let (mut length, mut at, mut corner) = (Length::default(), self.at, self.corner);
        loop {
            let (dx, dy) = (at.x.abs_diff(corner.x), at.y.abs_diff(corner.y));
            length.straight += u32::from(dx.abs_diff(dy));
            length.diagonal += u32::from(dx.min(dy));
            (at, corner) = (corner, self.after(corner));
            if at == corner {
                return length;
            }
        }
    }

    fn after(&self, cell: Cell) -> Cell {
        self.records[usize::from(cell.y) * self.width + usize::from(cell.x)].best.cell()
    }
}

impl Iterator for Path<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        if self.at == self.corner {
            self.corner = self.after(self.at);
        }
        let (dx, dy) = self.at.toward(self.corner);
        let step = |along: i32, other: i32| along.signum() * i32::from(along.abs() >= other.abs());
        self.at = self.at.offset((step(dx, dy), step(dy, dx)));
        ((dx, dy) != (0, 0)).then_some(self.at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_records_are_not_believed_when_the_number_of_queries_wraps_around() {
        let mut scratch = Scratch::new(1, &mut Storage::heap()).unwrap();
        let (size, cell) = (Size::new(1, 1), Cell::new(0, 0));
        scratch.begin(size).unwrap().offer(cell, 1, cell, || 0);
        scratch.query = u32::MAX;
        let mut frontier = scratch.begin(size).unwrap();
        frontier.offer(cell, 7, cell, || 0);
        assert_eq!(frontier.take(u64::MAX).unwrap().cost, 7);
    }
}
