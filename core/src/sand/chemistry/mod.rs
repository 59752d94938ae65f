//! Changes of phase and reactions. A cell takes part in at most one a tick, and then does not
//! move in it. Only devices and paid rows change the total energy, and they enter that in the ledger.
//!
//! The versions differ in how a cell draws among its reactions, and in the order of the cells.

mod blast;
#[cfg(feature = "rules-2")]
mod draw_per_cell;
mod draw_per_row;
#[cfg(feature = "rules-2")]
mod gestures;
mod reactor;
#[cfg(feature = "rules-2")]
mod surroundings;
mod taps;
#[cfg(feature = "simd")]
mod vector;

pub(super) use blast::Hit;
use reactor::{Reactor, Turn};

use super::Draws;
use super::cell::heat_of;
use super::gravity::Gravity;
use super::grid::Grid;
use super::heat::Reactive;
use super::scan::LANES;
use super::stripes::{Order, Stripe};
use super::version::Version;
use crate::Machine;
use crate::math::Dice;

/// Hears of each covered cell and each solid that a blast reaches.
pub(super) type OnHit<'h> = &'h mut dyn FnMut(Hit);

/// What a tick's chemistry works with, besides the cells.
#[derive(Clone, Copy)]
pub(crate) struct Context<'c> {
    pub gravity: &'c Gravity,
    /// Where conduction found that a cell may need a turn.
    pub reactive: Reactive<'c>,
    pub draws: Draws,
    /// Whether liquids have momentum, so that taps pour them in streams.
    pub flows: bool,
    pub machine: &'c Machine<'c>,
}

/// Gives every cell its turn, and returns the energy that devices have added. There is an `on_hit`
/// if there are bodies or pieces.
#[inline(always)]
pub(super) fn step<V: Version>(
    grid: &mut Grid<'_, V>,
    context: Context<'_>,
    on_hit: Option<OnHit<'_>>,
) -> i64 {
    #[cfg(feature = "rules-2")]
    if V::HAS_ONE_DRAW {
        return draw_per_cell::step(grid, context, on_hit);
    }
    draw_per_row::step(grid, context, on_hit)
}

/// Lets a cell that keeps its phase try its reactions.
#[inline(always)]
fn react<V: Version>(reactor: &mut Reactor<'_, '_, V>, turn: &Turn<'_>) {
    #[cfg(feature = "rules-2")]
    if V::HAS_ONE_DRAW {
        return draw_per_cell::react(reactor, turn);
    }
    draw_per_row::react(reactor, turn);
}

/// Gives the cells of a stripe their turns, and returns the energy that devices have added.
fn sweep<V: Version>(
    mut stripe: Stripe<'_, V>,
    context: Context<'_>,
    (dice, order): (Dice, Order),
    on_hit: OnHit<'_>,
) -> i64 {
    let (stride, band_bits, mut ledger) = (stripe.grid.stride, stripe.grid.sleep.band_bits, 0_i64);
    for column in order.columns(stripe.columns.clone()) {
        let bands = context.reactive.bands(stripe.skipped + column);
        if bands == 0 {
            continue;
        }
        let mut reactor = Reactor {
            dice,
            key_offset: stripe.key_offset(column),
            grid: &mut stripe.grid,
            skipped: stripe.skipped,
            gravity: context.gravity,
            flows: context.flows,
            ledger: &mut ledger,
            #[cfg(feature = "events")]
            listener: context.machine.listener,
            on_hit,
        };
        let (top, machine) = (column * stride, context.machine);
        let chunks = order.chunks(stride).filter(|row| bands >> (row >> band_bits) & 1 != 0);
        let chunks = chunks.map(|row| top + row..top + stride.min(row + LANES));
        match () {
            () if machine.is_plain() => {
                order.rows(top + 1..top + stride - 1).for_each(|index| reactor.turn(index, 0));
            }
            #[cfg(feature = "simd")]
            () if machine.has_vectors() => fearless_simd::dispatch!(machine.simd(), simd => {
                for chunk in chunks {
                    vector::sweep_chunk(simd, &mut reactor, chunk, order);
                }
            }),
            () => chunks.for_each(|chunk| reactor.sweep_cells(chunk, order)),
        }
    }
    ledger
}

impl<V: Version> Reactor<'_, '_, V> {
    /// Without a vector unit: gives a turn to each cell that is not inert.
    #[inline(never)]
    fn sweep_cells(&mut self, mut cells: core::ops::Range<usize>, order: Order) {
        loop {
            let grid = &*self.grid;
            let mut rest = grid.tags[cells.clone()].iter().zip(&grid.words[cells.clone()]);
            let is_active = |(&tag, &word): (&V::Tag, &u32)| {
                let [low, high] = grid.version.kind(tag).inert();
                heat_of(word) > high || heat_of(word) < low
            };
            let found =
                if order.upward { rest.rposition(is_active) } else { rest.position(is_active) };
            let Some(index) = found.map(|found| cells.start + found) else { return };
            cells = if order.upward { cells.start..index } else { index + 1..cells.end };
            self.turn(index, if self.has_partner(index) { 0 } else { Turn::NO_PARTNER });
        }
    }
}
