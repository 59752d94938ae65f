//! Conduction between each cell and its eight neighbours, from the last tick's temperatures.
//!
//! A pair's flow is a function of that pair alone, and leaves one cell as it enters the other. So
//! the total is exact, and neither the order of the work nor its division shows in the result.

#[cfg(feature = "simd")]
mod inert;
mod scalar;
mod stripe;

use bytemuck::{Pod, Zeroable};
use stripe::{LANE_ROWS, Stripe};

use super::cell::{ACTED, Heat, SPARE_BITS, kind};
use super::grid::Grid;
use super::sleep::{Bands, runs, widened};
use crate::storage::{Buffer, words_for};
use crate::{Error, Machine, Size, Storage};

/// Columns in a job. With fewer, the scratch rows would pass a byte a cell.
pub(super) const STRIPE: usize = 64;

/// Fewer rows than this do not fill a vector unit.
const SHORT: usize = 16;

/// This much of a difference drives no flow. Steel then rests within 8 units (1/32 °C) of its
/// neighbour, which is what eight roundings can add up to: no cell overshoots, and all can sleep.
const SLACK: Heat = 6;

/// The heat that passes from a cell to one that is `difference` colder, in 16ths of a unit.
#[inline(always)]
const fn rate(difference: Heat, conductivity: Heat) -> Heat {
    let excess = difference.abs() - SLACK;
    if excess > 0 { (excess * conductivity) >> 8 } else { 0 }
}

/// What rounds the 16ths in a tick. All pairs share it, so heat spreads in perfect symmetry, and
/// any 16 ticks in a row see each value once.
const fn dither(now: u64) -> Heat {
    ((now as u8).reverse_bits() >> 4) as Heat
}

/// What is known of one stripe.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Activity {
    /// Where heat was flowing in the last tick.
    flowing: Bands,
    /// Where this tick works.
    awake: Bands,
    /// Where this tick may have a cell that reacts or changes phase.
    pub reactive: Bands,
}

pub(super) struct Conduction<'a> {
    pub stripes: Buffer<'a, Activity>,
    /// For each stripe, the columns left and right of it as they were before the tick.
    halo_tags: Buffer<'a, u8>,
    halo_words: Buffer<'a, u32>,
    lanes: Buffer<'a, Heat>,
}

/// The number of stripes, and the length of a scratch row.
const fn layout(size: Size) -> (usize, usize) {
    ((size.width as usize).div_ceil(STRIPE), size.height as usize + 2)
}

impl<'a> Conduction<'a> {
    pub const fn storage_words(size: Size) -> usize {
        let (stripes, stride) = layout(size);
        words_for::<Activity>(stripes)
            + words_for::<u8>(2 * stripes * stride)
            + words_for::<u32>(2 * stripes * stride)
            + words_for::<Heat>(LANE_ROWS * stripes * stride)
    }

    pub fn new(size: Size, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let (stripes, stride) = layout(size);
        Ok(Self {
            stripes: storage.take(stripes)?,
            halo_tags: storage.take(2 * stripes * stride)?,
            halo_words: storage.take(2 * stripes * stride)?,
            lanes: storage.take(LANE_ROWS * stripes * stride)?,
        })
    }

    pub fn is_flowing(&self) -> bool {
        self.stripes.iter().any(|stripe| stripe.flowing != 0)
    }

    /// Exchanges heat, and clears the marks of the cells that acted in the last tick.
    pub fn step(&mut self, grid: &mut Grid<'_>, now: u64, machine: &Machine<'_>) {
        if machine.is_plain() {
            return self.step_plainly(grid, now);
        }
        let (width, stride, band_bits) =
            (grid.size.width as usize, grid.stride, grid.sleep.band_bits);
        self.wake(grid);
        let inside = stride..(width + 1) * stride;
        let cells = grid.tags[inside.clone()].chunks_mut(STRIPE * stride);
        let cells = cells.zip(grid.words[inside].chunks_mut(STRIPE * stride));
        let halos = self.halo_tags.chunks(2 * stride).zip(self.halo_words.chunks(2 * stride));
        let scratch = self.lanes.chunks_mut(LANE_ROWS * stride).zip(self.stripes.iter_mut());
        let jobs = cells.zip(halos).zip(scratch).filter(|(_, (_, activity))| activity.awake != 0);
        machine.each(jobs, |(((tags, words), halo), (lanes, activity))| {
            let mut stripe = Stripe { tags, words, halo, stride, band_bits, dither: dither(now) };
            for rows in runs(activity.awake, band_bits, stride) {
                #[cfg(feature = "simd")]
                if let Some(flowing) =
                    fearless_simd::dispatch!(machine.simd(), simd => inert::conduct(simd, &mut stripe, &rows, lanes))
                {
                    activity.flowing |= flowing;
                    continue;
                }
                activity.flowing |= if cfg!(not(feature = "simd")) || rows.len() < SHORT {
                    scalar::conduct(&mut stripe, &rows, lanes)
                } else {
                    vectorized!(machine, stripe.conduct(stripe::Wide, &rows, lanes))
                };
                activity.reactive |= stripe.bands(&rows);
            }
        });
    }

    /// Decides where to work, and keeps the columns that neighbouring stripes will change.
    fn wake(&mut self, grid: &Grid<'_>) {
        let (width, stride) = (grid.size.width as usize, grid.stride);
        let (stripes, mut flowing_left) = (&mut *self.stripes, 0);
        for number in 0..stripes.len() {
            let columns = 1 + number * STRIPE..(1 + (number + 1) * STRIPE).min(width + 1);
            let flowing = stripes[number].flowing;
            let flowing_right = stripes.get(number + 1).map_or(0, |stripe| stripe.flowing);
            let near = widened(flowing_left | flowing | flowing_right);
            let awake =
                grid.sleep.awake[columns.clone()].iter().fold(near, |all, bands| all | bands);
            (stripes[number], flowing_left) =
                (Activity { flowing: 0, awake, reactive: 0 }, flowing);
            for rows in runs(awake, grid.sleep.band_bits, stride) {
                for (halo, column) in
                    [(2 * number, columns.start - 1), (2 * number + 1, columns.end)]
                {
                    let at =
                        |column: usize| column * stride + rows.start..column * stride + rows.end;
                    self.halo_tags[at(halo)].copy_from_slice(&grid.tags[at(column)]);
                    self.halo_words[at(halo)].copy_from_slice(&grid.words[at(column)]);
                }
            }
        }
    }

    /// The specification: each cell adds up what its eight neighbours give it.
    fn step_plainly(&mut self, grid: &mut Grid<'_>, now: u64) {
        let stride = grid.stride;
        // The temperatures of the last three columns, from before the tick.
        let before = &mut self.lanes[..3 * stride];
        let slot = |index: usize| index % (3 * stride);
        let mut flowing = 0;
        for index in 0..(grid.size.width as usize + 2) * stride {
            before[slot(index)] = kind(grid.tags[index]).temperature(grid.words[index]);
            // This was the last neighbour of the cell that is one left and one up.
            let Some(cell) = index.checked_sub(stride + 1).filter(|&cell| cell > stride) else {
                continue;
            };
            for neighbour in
                [cell - stride, cell, cell + stride].into_iter().flat_map(|at| at - 1..=at + 1)
            {
                let conductivity =
                    kind(grid.tags[cell]).conductivity.min(kind(grid.tags[neighbour]).conductivity);
                let difference = before[slot(neighbour)] - before[slot(cell)];
                let rate = rate(difference, conductivity.into());
                let gained = difference.signum() * ((rate + dither(now)) >> 4);
                grid.words[cell] = grid.words[cell].wrapping_add_signed(gained << SPARE_BITS);
                flowing |= rate;
            }
            grid.tags[cell] &= !ACTED;
        }
        let flowing = if flowing == 0 { 0 } else { Bands::MAX };
        self.stripes.fill(Activity { flowing, awake: Bands::MAX, reactive: Bands::MAX });
    }
}
