//! The cells round the eye: which of them rays have reached, and the light of lamps at their corners.
//!
//! Lamps give soft light from all sides, and none of it passes a wall or a shut door.

use super::shading::{Place, RANGE, each};
use crate::nav::{Cell, Filter, Grid, Terrain};
use crate::render::light::{BITS, Linear, ONE};
use crate::storage::{Buffer, words_for};
use crate::{Error, Storage};

/// Corners along a side. A row of cells fits a `u32`.
const SIDE: usize = 2 * RANGE as usize + 4;
/// How far a lamp shines, in cells.
const REACH: i32 = 3;
/// A corner keeps this many fewer fraction bits of its light, and so has room for a strength of 2.
const COARSER: u32 = 3;

pub(super) struct Vicinity<'a> {
    origin: Cell,
    reached: Buffer<'a, u32>,
    corners: Buffer<'a, [u16; 4]>,
}

impl<'a> Vicinity<'a> {
    pub const STORAGE_WORDS: usize = words_for::<u32>(SIDE) + words_for::<[u16; 4]>(SIDE * SIDE);

    pub fn new(storage: &mut Storage<'a>) -> Result<Self, Error> {
        let (reached, corners) = (storage.take(SIDE)?, storage.take(SIDE * SIDE)?);
        Ok(Self { origin: Cell::default(), reached, corners })
    }

    /// Starts a picture, with no cell reached and the same light everywhere.
    pub fn centre_on(&mut self, eye: Cell, ambient: Linear) {
        self.origin = eye.offset((-RANGE - 1, -RANGE - 1));
        self.reached.fill(0);
        let [r, g, b] = ambient.0.map(|channel| (channel >> COARSER) as u16);
        self.corners.fill([r, g, b, 0]);
    }

    #[inline]
    fn local(&self, cell: Cell) -> Option<(usize, usize)> {
        let (x, y) = (cell.x.wrapping_sub(self.origin.x), cell.y.wrapping_sub(self.origin.y));
        (usize::from(x.max(y)) < SIDE).then_some((x.into(), y.into()))
    }

    #[inline]
    pub fn reach(&mut self, cell: Cell) {
        if let Some((x, y)) = self.local(cell) {
            self.reached[y] |= 1 << x;
        }
    }

    /// Whether a ray has come within so many cells, at most [`REACH`], of a cell.
    pub fn is_near_view(&self, cell: Cell, cells: usize) -> bool {
        self.local(cell).is_some_and(|(x, y)| {
            let columns = ((1 << (2 * cells + 1)) - 1) << x >> cells;
            let rows = &self.reached[y.saturating_sub(cells)..SIDE.min(y + cells + 1)];
            rows.iter().any(|row| row & columns != 0)
        })
    }

    /// Whether a lamp in a cell may shine on something in view.
    pub fn is_lit_from(&self, cell: Cell) -> bool {
        self.is_near_view(cell, REACH as usize)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (origin, side) = (self.origin, 0..SIDE as i32);
        side.clone().flat_map(move |y| side.clone().map(move |x| origin.offset((x, y))))
    }

    /// Adds the light of a lamp at a place on the floor.
    pub fn shine(&mut self, grid: &Grid<&[Terrain]>, at: Place, light: Linear) {
        let home = Cell::new((at[0] >> BITS) as u16, (at[1] >> BITS) as u16);
        // A bit for each of the 8x8 corners round the lamp.
        let mut lit = 0u64;
        for (x, y) in (0..7).flat_map(|y| (0..7).map(move |x| (x, y))) {
            let cell = home.offset((x - REACH, y - REACH));
            if self.is_near_view(cell, 1)
                && grid.admits(cell, Filter::FLYER)
                && grid.is_clear(home, cell, Filter::FLYER)
            {
                lit |= 0x303 << (8 * y + x);
            }
        }
        while lit != 0 {
            let bit = lit.trailing_zeros() as i32;
            lit &= lit - 1;
            let by = (bit % 8 - REACH, bit / 8 - REACH);
            let Some((x, y)) = self.local(home.offset(by)) else { continue };
            let [dx, dy] = [by.0 * ONE - at[0] % ONE, by.1 * ONE - at[1] % ONE];
            let square = (dx * dx + dy * dy) >> BITS;
            let gain = (REACH * REACH * ONE - square).max(0) * (ONE / 9) / (square + ONE);
            for (sum, more) in self.corners[y * SIDE + x].iter_mut().zip((light * gain).0) {
                *sum = (*sum + (more >> COARSER) as u16).min(1023);
            }
        }
    }

    /// The light at a place on the floor.
    #[inline(always)]
    pub fn light(&self, x: i32, y: i32) -> Linear {
        let Some((column, row)) = self.local(Cell::new((x >> BITS) as u16, (y >> BITS) as u16))
        else {
            return Linear::default();
        };
        let Some(corners) = self.corners[row * SIDE + column..].get(..SIDE + 2) else {
            return Linear::default();
        };
        let (u, v) = ((x & (ONE - 1)) >> 4, (y & (ONE - 1)) >> 4);
        let weights = [(256 - u) * (256 - v), u * (256 - v), (256 - u) * v, u * v];
        Linear(each(
            #[inline(always)]
            |channel| {
                let at = |corner: usize| i32::from(corners[corner][channel]);
                let sum = at(0) * weights[0] + at(1) * weights[1];
                (sum + at(SIDE) * weights[2] + at(SIDE + 1) * weights[3]) >> (16 - COARSER)
            },
        ))
    }
}
