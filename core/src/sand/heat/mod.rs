//! Conduction between each cell and its eight neighbours, from the last tick's temperatures.
//!
//! A pair's flow is a function of that pair alone, and leaves one cell as it enters the other. So
//! the total is exact, and neither the order of the work nor its division shows in the result.

mod law;
mod scalar;
mod stripe;
#[cfg(feature = "simd")]
mod vector;

use bytemuck::{Pod, Zeroable};
use law::{Dither, is_flowing};
use stripe::Stripe;

use super::cell::{Heat, SPARE_BITS};
use super::grid::Grid;
use super::sleep::{Bands, runs, widened};
use super::tag::{ACTED, Tag};
use super::version::Version;
use crate::storage::{Buffer, words_for};
use crate::{Error, Machine, Size, Storage};

/// Columns in a job. With fewer, the scratch rows would pass a byte a cell.
const STRIPE: usize = 64;

/// What an exchange has come across.
#[derive(Default)]
struct Found {
    flowing: Bands,
    /// Where a cell may now react or change phase.
    reactive: Bands,
}

/// What is known of one stripe.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Activity {
    /// Where heat was flowing in the last tick.
    flowing: Bands,
    /// Where this tick works.
    awake: Bands,
    /// Where this tick may have a cell that reacts or changes phase.
    reactive: Bands,
}

/// Where a cell may react or change phase in this tick.
#[derive(Clone, Copy)]
pub(crate) struct Reactive<'r>(&'r [Activity]);

impl Reactive<'_> {
    /// In a column, counted with the border.
    #[inline]
    pub fn bands(self, column: usize) -> Bands {
        self.0[(column - 1) / STRIPE].reactive
    }
}

pub(super) struct Conduction<'a, T> {
    stripes: Buffer<'a, Activity>,
    /// For each stripe, the columns left and right of it as they were before the tick.
    halo_tags: Buffer<'a, T>,
    halo_words: Buffer<'a, u32>,
    lanes: Buffer<'a, Heat>,
}

/// The number of stripes, and the length of a scratch row.
const fn layout(size: Size) -> (usize, usize) {
    ((size.width as usize).div_ceil(STRIPE), size.height as usize + 2)
}

/// The scratch of one stripe.
const fn scratch_len(stride: usize) -> usize {
    #[cfg(feature = "simd")]
    if vector::scratch_len(stride) > scalar::scratch_len(stride) {
        return vector::scratch_len(stride);
    }
    scalar::scratch_len(stride)
}

impl<'a, T: Tag> Conduction<'a, T> {
    pub const fn storage_words(size: Size) -> usize {
        let (stripes, stride) = layout(size);
        words_for::<Activity>(stripes)
            + words_for::<T>(2 * stripes * stride)
            + words_for::<u32>(2 * stripes * stride)
            + words_for::<Heat>(stripes * scratch_len(stride))
    }

    pub fn new(size: Size, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let (stripes, stride) = layout(size);
        Ok(Self {
            stripes: storage.take(stripes)?,
            halo_tags: storage.take(2 * stripes * stride)?,
            halo_words: storage.take(2 * stripes * stride)?,
            lanes: storage.take(stripes * scratch_len(stride))?,
        })
    }

    pub fn reactive(&self) -> Reactive<'_> {
        Reactive(&self.stripes)
    }

    pub fn is_flowing(&self) -> bool {
        self.stripes.iter().any(|stripe| stripe.flowing != 0)
    }

    /// Exchanges heat, and clears the marks of the cells that acted in the last tick.
    pub fn step<V: Version<Tag = T>>(
        &mut self,
        grid: &mut Grid<'_, V>,
        now: u64,
        machine: &Machine<'_>,
    ) {
        if machine.is_plain() {
            return self.step_plainly(grid, now);
        }
        let (width, stride, band_bits) =
            (grid.size.width as usize, grid.stride, grid.sleep.band_bits);
        let (version, dither) = (grid.version, Dither::new(now));
        self.wake(grid);
        let inside = stride..(width + 1) * stride;
        let cells = grid.tags[inside.clone()].chunks_mut(STRIPE * stride);
        let cells = cells.zip(grid.words[inside].chunks_mut(STRIPE * stride));
        let halos = self.halo_tags.chunks(2 * stride).zip(self.halo_words.chunks(2 * stride));
        let scratch = self.lanes.chunks_mut(scratch_len(stride)).zip(self.stripes.iter_mut());
        let jobs = cells.zip(halos).zip(scratch).filter(|(_, (_, activity))| activity.awake != 0);
        machine.each(jobs, |(((tags, words), halo), (lanes, activity))| {
            let mut stripe = Stripe { version, tags, words, halo, stride, band_bits, dither };
            for rows in runs(activity.awake, band_bits, stride) {
                let found = match () {
                    #[cfg(feature = "simd")]
                    () if machine.has_vectors() => {
                        fearless_simd::dispatch!(machine.simd(), simd => vector::conduct(simd, &mut stripe, &rows, lanes))
                    }
                    () => scalar::conduct(&mut stripe, &rows, lanes),
                };
                activity.flowing |= found.flowing;
                activity.reactive |= found.reactive;
            }
        });
    }

    /// Decides where to work, and keeps the columns that neighbouring stripes will change.
    fn wake<V: Version<Tag = T>>(&mut self, grid: &Grid<'_, V>) {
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
    fn step_plainly<V: Version<Tag = T>>(&mut self, grid: &mut Grid<'_, V>, now: u64) {
        let stride = grid.stride;
        // The temperatures of the last three columns, from before the tick.
        let before = &mut self.lanes[..3 * stride];
        let slot = |index: usize| index % (3 * stride);
        let mut flowing = false;
        for index in 0..(grid.size.width as usize + 2) * stride {
            before[slot(index)] = grid.kind(index).temperature(grid.words[index]);
            // This was the last neighbour of the cell that is one left and one up.
            let Some(cell) = index.checked_sub(stride + 1).filter(|&cell| cell > stride) else {
                continue;
            };
            for neighbour in
                [cell - stride, cell, cell + stride].into_iter().flat_map(|at| at - 1..=at + 1)
            {
                let conductivity =
                    grid.kind(cell).conductivity.min(grid.kind(neighbour).conductivity);
                let (first, second) = (cell.min(neighbour), cell.max(neighbour));
                let difference = before[slot(first)] - before[slot(second)];
                let flow = Dither::new(now).flow(difference, conductivity.into());
                let gained = if cell == first { -flow } else { flow };
                grid.words[cell] = grid.words[cell].wrapping_add_signed(gained << SPARE_BITS);
                flowing |= is_flowing(difference, conductivity.into());
            }
            grid.tags[cell] = grid.tags[cell].without(ACTED);
        }
        let flowing = if flowing { Bands::MAX } else { 0 };
        self.stripes.fill(Activity { flowing, awake: Bands::MAX, reactive: Bands::MAX });
    }
}
