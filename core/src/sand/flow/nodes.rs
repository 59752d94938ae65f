//! The nodes: blocks of 2x2 cells, inside a rim of closed ones, column by column.

use super::super::grid::Grid;
use super::super::lanes::{Lanes, WIDEST, runs};
use super::super::tag::Tag;
use super::super::version::Version;
use super::Tick;
use super::calm::Calm;
use super::masks::are_gases;
use super::region::shape;
use super::region::{Region, parts};
use crate::storage::{Buffer, words_for};
use crate::{Error, Size, Storage};

/// The bits of a node's form. The lowest four say which of its cells are open, column by column.
/// This one says that it is mostly liquid, and so has a pressure.
pub const FULL: i32 = 16;
/// Some of it is afloat.
pub const WET: i32 = 32;

/// Gas is shut in if so many of the eight cells round its node are afloat.
const RING: i32 = 7;

/// The distance between columns, which has room for whole runs of the solver.
const fn stride(size: Size) -> usize {
    (shape(size).1 - 2).next_multiple_of(2 * WIDEST) + 2
}

const fn len(size: Size) -> usize {
    shape(size).0 * stride(size)
}

pub struct Nodes<'a> {
    pub stride: usize,
    pub forms: Buffer<'a, u8>,
    /// Of the face on its left, and of the one above it: see [`super::faces`].
    pub speeds: [Buffer<'a, i32>; 2],
    pub responses: [Buffer<'a, u16>; 2],
    /// The speed that a difference of it gives to one cell of water in a tick. The next tick
    /// starts from it, so it is state.
    pub pressures: Buffer<'a, i32>,
    /// The bits of a [`Calm`], which are state too.
    pub calms: Buffer<'a, u8>,
}

impl<'a> Nodes<'a> {
    pub const fn storage_words(size: Size) -> usize {
        let len = len(size);
        2 * words_for::<u8>(len) + 2 * words_for::<u16>(len) + 3 * words_for::<i32>(len)
    }

    pub fn new(size: Size, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let len = len(size);
        Ok(Self {
            stride: stride(size),
            forms: storage.take(len)?,
            speeds: [storage.take(len)?, storage.take(len)?],
            responses: [storage.take(len)?, storage.take(len)?],
            pressures: storage.take(len)?,
            calms: storage.take(len)?,
        })
    }

    /// The node of the cell at a place.
    #[inline(always)]
    pub fn at(&self, (x, y): (i32, i32)) -> usize {
        (x + 2) as usize / 2 * self.stride + (y + 2) as usize / 2
    }

    #[inline(always)]
    pub fn is_full(&self, place: (i32, i32)) -> bool {
        i32::from(self.forms[self.at(place)]) & FULL != 0
    }

    #[inline(always)]
    pub fn calm(&self, node: usize) -> Calm {
        Calm(self.calms[node])
    }

    /// Finds the forms, and clears the state of the nodes that have run dry.
    #[inline(never)]
    pub(super) fn classify<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        masses: &[u16],
        region: &Region<'_>,
        tick: &Tick<'_>,
    ) {
        let (high, stride, tags) = (self.stride, grid.stride, &*grid.tags);
        let state = parts(&mut self.pressures, high, high).zip(parts(&mut self.calms, high, high));
        let jobs = parts(&mut self.forms, high, high).zip(state).enumerate();
        tick.machine.each(jobs, |(job, (forms, (pressures, calms)))| {
            with_lanes!(tick.machine, tick.is_wide, zero => {
                for (own, column) in region.job(job).enumerate() {
                    for (row, _) in runs(zero, region.near(column).rows(), region.high - 1) {
                        let (node, corner) = (own * high + row, corner(column, row, stride));
                        let is_afloat = |step: usize| masses[corner + step] != 0;
                        if tick.is_scalar(zero) && [0, 1, stride, stride + 1].into_iter().all(is_afloat) {
                            forms[node] = (15 | FULL | WET) as u8;
                            continue;
                        }
                        let form = form(zero, tags, masses, corner, stride);
                        form.store(forms, node);
                        (zero.load(pressures, node) & form.have(FULL)).store(pressures, node);
                        (zero.load(calms, node) & form.have(WET)).store(calms, node);
                    }
                }
            });
        });
    }
}

/// The index of the first cell of a node, in a grid with this stride.
#[inline(always)]
pub fn corner(column: usize, row: usize, stride: usize) -> usize {
    (2 * column - 1) * stride + 2 * row - 1
}

#[inline(always)]
fn form<T: Tag, L: Lanes>(zero: L, tags: &[T], masses: &[u16], corner: usize, stride: usize) -> L {
    let (mut open, mut wet, mut gases) = (zero, zero, zero);
    for column in 0..2 {
        let top = corner + column * stride;
        let (masses, tags) = (zero.load_pairs(masses, top), zero.load_pairs(tags, top));
        for row in 0..2 {
            let (is_afloat, is_gas) = (!masses[row].is(0), are_gases::<T, _>(tags[row]));
            open = open | (is_afloat | is_gas) & (1 << (2 * column + row));
            (wet, gases) = (wet - is_afloat, gases - (is_gas & !is_afloat));
        }
    }
    let (is_wet, mut is_full) = (wet.is_above(0), wet.exceeds(gases));
    if (is_wet & !is_full).any() {
        // The liquid round a bubble must not rush in.
        is_full = is_full | is_wet & ring(zero, masses, corner, stride).is_above(RING - 1);
    }
    if (is_full & !wet.is_above(2)).any() {
        // A film on a wall has no pressure, whichever half of a node it lies in.
        is_full =
            is_full & (wet.is_above(2) | !exposure(zero, tags, open, corner, stride).is_above(1));
    }
    // A slanted wall parts it. One pressure for both sides would reach through.
    let is_parted = open.is(0b0110) | open.is(0b1001);
    (open | is_full & FULL) & !is_parted | is_wet & WET
}

/// How many cells of gas outside a node touch its open cells.
#[inline(always)]
fn exposure<T: Tag, L: Lanes>(zero: L, tags: &[T], open: L, corner: usize, stride: usize) -> L {
    let mut count = zero;
    // In a world of odd width, the last nodes have the border in them and nothing beyond.
    for (column, beside) in
        [(0, corner - stride), (1, (corner + 2 * stride).min(tags.len() - 2 * L::LEN))]
    {
        let top = corner + column * stride;
        let ([above, _], [_, below]) =
            (zero.load_pairs(tags, top - 1), zero.load_pairs(tags, top + 1));
        let [upper, lower] = zero.load_pairs(tags, beside);
        for (row, tag) in [(0, above), (0, upper), (1, below), (1, lower)] {
            count = count - (are_gases::<T, _>(tag) & open.have(1 << (2 * column + row)));
        }
    }
    count
}

/// How many of the cells that touch a node are afloat.
#[inline(always)]
fn ring<L: Lanes>(zero: L, masses: &[u16], corner: usize, stride: usize) -> L {
    let mut count = zero + 8;
    for (top, beside) in [(corner, corner - stride), (corner + stride, corner + 2 * stride)] {
        let ([above, _], [_, below]) =
            (zero.load_pairs(masses, top - 1), zero.load_pairs(masses, top + 1));
        let [upper, lower] = zero.load_pairs(masses, beside);
        count = count + above.is(0) + below.is(0) + upper.is(0) + lower.is(0);
    }
    count
}
