//! The order in which cells move.
//!
//! Columns are swept from the side that gravity points to, and each from its low end, so that
//! what falls makes room for what follows. Where gravity does not decide, a draw does. A wide
//! world is cut into stripes at a place drawn anew in each tick, so no border stays long enough
//! to show; the even stripes move first, then the odd ones.

mod chunk;
mod fall;
mod gas;
mod mover;
mod rest;
mod scalar;

use core::ops::Range;

pub(crate) use mover::CELL_A_TICK;
use mover::{Mover, Rules};

use super::gravity::Gravity;
use super::grid::Grid;
use super::scan::{LANES, Scan};
use super::sleep::{Bands, REACH, widened};
use super::{Draws, purpose};
use crate::Machine;

/// Columns in a stripe. Half of it is the margin on each side, which must exceed the reach.
const STRIPE: usize = 64;
const _: () = assert!(STRIPE / 2 > REACH);

/// Worlds up to this width are one stripe: threads would gain them nothing.
const NARROW: usize = 256;

/// The cells that one job may read and change, and the columns in which it moves them.
struct Stripe<'s> {
    mover: Mover<'s>,
    /// Counted from the first column of the slices.
    columns: Range<usize>,
    touched: &'s mut [Bands],
    awake: &'s [Bands],
}

/// How every stripe is swept.
#[derive(Clone, Copy)]
struct Sweep {
    stride: usize,
    band_bits: u32,
    leftward: bool,
    upward: bool,
}

pub(super) fn step(grid: &mut Grid<'_>, gravity: &Gravity, draws: Draws, machine: &Machine<'_>) {
    let (width, stride) = (grid.size.width as usize, grid.stride);
    let rules = Rules::new(gravity, stride, draws);
    let draw = draws.dice(purpose::SWEEP).roll(0);
    let against =
        |step: i32, coin: u32| if step == 0 || gravity.is_none() { coin != 0 } else { step > 0 };
    let (leftward, upward) = (against(gravity.down.0, draw & 1), against(gravity.down.1, draw & 2));
    let sweep = Sweep { stride, band_bits: grid.sleep.band_bits, leftward, upward };

    // Stripe n starts at column n x pitch - shift, which may be left of the world.
    let (pitch, shift) = match width {
        ..=NARROW => (2 * NARROW, 0),
        _ => (STRIPE, (draw >> 2) as usize % (2 * STRIPE)),
    };
    let edge = |at: usize, limit: usize| at.saturating_sub(shift).min(limit);
    for phase in 0..2 {
        let (mut tags, mut words) = (&mut *grid.tags, &mut *grid.words);
        let (mut touched, awake) = (&mut *grid.sleep.touched, &*grid.sleep.awake);
        let mut taken = 0;
        let stripes = (phase * pitch..width + 1 + shift).step_by(2 * pitch).filter_map(|start| {
            let columns = edge(start, width + 1).max(1)..edge(start + pitch, width + 1);
            let (first, end) = (taken, edge(start + pitch + pitch / 2, width + 2));
            // The last slice keeps the tail of the grid.
            let cells = if end == width + 2 { tags.len() } else { (end - first) * stride };
            let (tags, words) = (tags.split_off_mut(..cells)?, words.split_off_mut(..cells)?);
            let touched = touched.split_off_mut(..end - first)?;
            taken = end;
            (!columns.is_empty()).then(|| Stripe {
                mover: Mover { tags, words, first: first * stride, rules: &rules },
                columns: columns.start - first..columns.end - first,
                touched,
                awake: &awake[first..end],
            })
        });
        machine.each(stripes, |mut stripe| match machine.is_plain() {
            true => stripe.sweep_plainly(sweep),
            false => with_scan!(machine, scan => stripe.sweep(sweep, scan)),
        });
    }
}

/// The `nth` of a range, counted from its end if `reversed`.
#[inline(always)]
pub(super) fn nth(range: &Range<usize>, nth: usize, reversed: bool) -> usize {
    if reversed { range.end - 1 - nth } else { range.start + nth }
}

impl Stripe<'_> {
    /// The specification: every cell gets its turn.
    fn sweep_plainly(&mut self, Sweep { stride, band_bits, leftward, upward }: Sweep) {
        for column in (0..self.columns.len()).map(|n| nth(&self.columns, n, leftward)) {
            for row in (0..stride - 2).map(|n| nth(&(1..stride - 1), n, upward)) {
                if self.mover.act(column * stride + row) {
                    self.touched[column] |= 1 << (row >> band_bits);
                }
            }
        }
    }

    /// Only cells that may be able to act get a turn. A move can free others just where it
    /// started, which is in this column or, for what comes later, within two of it.
    #[inline(always)]
    fn sweep(&mut self, Sweep { stride, band_bits, leftward, upward }: Sweep, scan: impl Scan) {
        let (columns, chunks) = (self.columns.clone(), 0..(stride - 1).div_ceil(LANES));
        for column in (0..columns.len()).map(|n| nth(&columns, n, leftward)) {
            let near = &self.touched[column.saturating_sub(2)..self.touched.len().min(column + 3)];
            let mut awake =
                self.awake[column] | widened(near.iter().fold(0, |all, bands| all | bands));
            if awake == 0 {
                continue;
            }
            for row in (0..chunks.end).map(|n| nth(&chunks, n, upward) * LANES) {
                let band = 1 << (row >> band_bits);
                let (top, len) = (column * stride + row, (stride - row).min(LANES));
                if awake & band != 0 && self.mover.sweep_chunk(top, len, upward, scan) {
                    self.touched[column] |= band;
                    awake |= widened(band);
                }
            }
        }
    }
}
