//! The order in which cells move.
//!
//! Columns are swept from the side that gravity points to, and each from its low end, so that
//! what falls makes room for what follows. Where gravity does not decide, a draw does.

mod chunk;
mod drift;
mod fall;
mod gas;
mod mover;
mod rest;
mod scalar;

use gas::{Column, Steps};
pub(crate) use mover::CELL_A_TICK;
use mover::{Mover, Params};

use super::gravity::Gravity;
use super::grid::Grid;
use super::scan::{LANES, Scalar, Scan};
use super::sleep::{Bands, REACH, bands_of, runs, widened};
use super::stripes::{MARGIN, Order, Stripe};
use super::version::Version;
use super::{Draws, purpose};
use crate::Machine;
use crate::math::Dice;

const _: () = assert!(MARGIN > REACH);

pub(super) fn step<V: Version>(
    grid: &mut Grid<'_, V>,
    gravity: &Gravity,
    draws: Draws,
    flows: bool,
    machine: &Machine<'_>,
) {
    let params = Params::new(gravity, grid.stride, draws, flows, grid.has_air());
    let draw = draws.dice(purpose::SWEEP).roll(0);
    let against =
        |step: i32, coin: u32| if step == 0 || gravity.is_none() { coin != 0 } else { step > 0 };
    let (leftward, upward) = (against(gravity.down.0, draw & 1), against(gravity.down.1, draw & 2));
    let gas_dice = [purpose::GAS_ALONG, purpose::GAS_ACROSS].map(|purpose| draws.dice(purpose));
    let sweep = Sweep { params: &params, order: Order { leftward, upward }, gas_dice };
    for phase in 0..2 {
        machine.each(grid.stripes(phase, draw >> 2), |mut stripe| match machine.is_plain() {
            true => sweep.plainly(&mut stripe),
            false => with_scan!(machine, scan => sweep.quickly(&mut stripe, scan)),
        });
    }
}

/// How every stripe is swept in one tick.
struct Sweep<'s> {
    params: &'s Params,
    order: Order,
    gas_dice: [Dice; 2],
}

impl Sweep<'_> {
    /// What moves the cells of one column, and where they have been restless.
    #[inline(always)]
    fn mover<'m, V: Version>(
        &'m self,
        stripe: &'m mut Stripe<'_, V>,
        column: usize,
    ) -> (Mover<'m, V>, &'m mut Bands) {
        let (key_offset, params) = (stripe.key_offset(column), self.params);
        let Grid { version, tags, words, colors, sleep, .. } = &mut stripe.grid;
        let mover = Mover {
            version: *version,
            tags,
            words,
            colors,
            key_offset,
            params,
            has_met_gas: false,
        };
        (mover, &mut sleep.touched[column])
    }

    #[inline(always)]
    fn gases<V: Version>(&self, mover: &Mover<'_, V>, column: usize) -> Column {
        let top = column * self.params.stride;
        let key = mover.key_offset.wrapping_add(top as u32 + 1);
        Column { top, dice: self.gas_dice.map(|dice| dice.within(key)), upward: self.order.upward }
    }

    /// The specification: every cell gets its turn.
    fn plainly<V: Version>(&self, stripe: &mut Stripe<'_, V>) {
        let (stride, band_bits) = (stripe.grid.stride, stripe.grid.sleep.band_bits);
        for column in self.order.columns(stripe.columns.clone()) {
            let (mut mover, touched) = self.mover(stripe, column);
            for row in self.order.rows(1..stride - 1) {
                if mover.act(column * stride + row) {
                    *touched |= 1 << (row >> band_bits);
                }
            }
            let gases = self.gases(&mover, column);
            if V::GASES_STEP_TOGETHER && mover.drift_column(gases, 1..stride - 1, Scalar) {
                *touched = Bands::MAX;
            }
        }
    }

    /// Only cells that may be able to act get a turn. A move can free others just where it
    /// started, which is in this column or, for what comes later, within two of it.
    #[inline(always)]
    fn quickly<V: Version>(&self, stripe: &mut Stripe<'_, V>, scan: impl Scan + Steps) {
        let (stride, band_bits) = (stripe.grid.stride, stripe.grid.sleep.band_bits);
        for column in self.order.columns(stripe.columns.clone()) {
            let sleep = &stripe.grid.sleep;
            let near =
                &sleep.touched[column.saturating_sub(2)..sleep.touched.len().min(column + 3)];
            let mut awake =
                sleep.awake[column] | widened(near.iter().fold(0, |all, bands| all | bands));
            if awake == 0 {
                continue;
            }
            let (mut mover, touched) = self.mover(stripe, column);
            let (mut with_gas, mut passed_over) = (0, 0);
            for row in self.order.chunks(stride) {
                let band = 1 << (row >> band_bits);
                let (top, len) = (column * stride + row, (stride - row).min(LANES));
                if awake & band == 0 {
                    passed_over |= band;
                } else if mover.sweep_chunk(top, len, self.order, scan) {
                    *touched |= band;
                    awake |= widened(band);
                }
                if V::GASES_STEP_TOGETHER && core::mem::take(&mut mover.has_met_gas) {
                    with_gas |= band;
                }
            }
            // A band may have woken after its turn.
            with_gas |= passed_over & awake;
            if V::GASES_STEP_TOGETHER && with_gas != 0 {
                let gases = self.gases(&mover, column);
                for rows in runs(widened(with_gas), band_bits, stride) {
                    let bands = bands_of(&rows, band_bits);
                    if mover.drift_column(gases, rows, scan) {
                        *touched |= bands & with_gas;
                    }
                }
            }
        }
    }
}
