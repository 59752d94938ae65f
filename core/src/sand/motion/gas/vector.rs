//! The steps of the gases of a column, chosen for 32 cells at a time. The result is that of the
//! plain loops.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};

use super::super::super::cell::SPARE;
use super::super::super::scan::{LANES, Scalar, Tags, look_up};
use super::super::super::stripes::nth;
use super::super::super::table::Buoyancy;
use super::super::super::tag::{ACTED, Tag};
use super::super::super::version::Version;
use super::super::mover::{Mover, beyond};
use super::by_column::{Column, Steps};
use super::{DOWN, SIDE};
use crate::math::Dice;

/// What the gases of a chunk do along one axis, as a bit for each.
#[derive(Default)]
struct Choice {
    /// Those that step toward lower indices, and toward higher ones.
    back: u32,
    forth: u32,
    /// Those that rise in air.
    rising: u32,
    is_restless: bool,
}

/// The first row of each chunk that some rows lie in, and a bit for each of them in it.
#[inline(always)]
fn chunks(rows: &Range<usize>, upward: bool) -> impl Iterator<Item = (usize, u32)> {
    let chunks = rows.start / LANES..rows.end.div_ceil(LANES);
    (0..chunks.len()).map(move |turn| {
        let first = nth(&chunks, turn, upward) * LANES;
        let (before, after) =
            (rows.start.saturating_sub(first), (first + LANES).saturating_sub(rows.end));
        (first, u32::MAX << before & u32::MAX >> after)
    })
}

/// [`Mover::gas_step`] for the cells `inside` a chunk, along an axis whose steps are `offset`.
#[inline(always)]
fn choose<S: Simd, V: Version>(
    simd: S,
    mover: &Mover<'_, V>,
    (top, dice): (usize, Dice),
    (first, inside): (usize, u32),
    (axis, offset): (usize, isize),
) -> Choice {
    let (lookups, own) =
        (mover.version.table().lookups, Tags::load(simd, mover.tags, top + first, 0));
    let drifters = (own.ranks - 1).simd_lt(lookups.first_dense - 1) & !own.have(ACTED);
    let drifters = drifters.to_bitmask() as u32 & inside;
    if drifters == 0 {
        return Choice::default();
    }
    let mut draws = [[0; 4]; LANES / 4];
    for (four, draws) in draws.iter_mut().enumerate() {
        *draws = Column::draws(dice, first / 4 + four);
    }
    let draws = u8x32::from_slice(simd, draws.as_flattened());
    let (weight, air) =
        (look_up(simd, &lookups.gas_weight, own.ranks), mover.kind(Tag::AIR).weight);
    let (rises, neutral) = (weight.simd_lt(air), weight.simd_eq(air));
    let [heavy, even] =
        [Buoyancy::Sinks, Buoyancy::Neutral].map(|buoyancy| mover.params.drifts.of(buoyancy, axis));
    let with = neutral.select(draws.simd_lt(even.with as u8), draws.simd_lt(heavy.with as u8));
    let either =
        neutral.select(draws.simd_lt(even.either as u8), draws.simd_lt(heavy.either as u8));
    let sorts = with & !neutral & mask8x32::splat(simd, heavy.sorts);
    let favours_forth = neutral.select(
        mask8x32::splat(simd, even.favoured > 0),
        rises ^ mask8x32::splat(simd, heavy.favoured > 0),
    );
    let goes_back = with ^ favours_forth;
    let (back, forth) = (
        Tags::load(simd, mover.tags, top + first, -offset),
        Tags::load(simd, mover.tags, top + first, offset),
    );
    let is_open = (back.ranks.simd_lt(lookups.first_dense) & !back.ranks.simd_eq(own.ranks))
        | (forth.ranks.simd_lt(lookups.first_dense) & !forth.ranks.simd_eq(own.ranks));
    let target = goes_back.select(back.idle_ranks(), forth.idle_ranks());
    let is_unsorted = weight.simd_lt(look_up(simd, &lookups.gas_weight, target)) ^ rises;
    let steps = either
        & target.simd_lt(lookups.first_dense)
        & !target.simd_eq(own.ranks)
        & !(sorts & is_unsorted);
    let (steps, goes_back) = (steps.to_bitmask() as u32 & drifters, goes_back.to_bitmask() as u32);
    let steps =
        if mover.is_flames_only() { steps & with_life(&mover.words[top + first..]) } else { steps };
    Choice {
        back: steps & goes_back,
        forth: steps & !goes_back,
        rising: rises.to_bitmask() as u32,
        is_restless: is_open.to_bitmask() as u32 & drifters != 0,
    }
}

/// A bit for each of the first words of a chunk whose spare is not zero.
#[inline(always)]
fn with_life(words: &[u32]) -> u32 {
    words[..LANES]
        .iter()
        .zip(0..)
        .fold(0, |all, (word, lane)| all | u32::from(word & SPARE != 0) << lane)
}

impl<S: Simd> Steps for S {
    #[inline(always)]
    fn along<V: Version>(
        self,
        mover: &mut Mover<'_, V>,
        column: Column,
        rows: Range<usize>,
    ) -> bool {
        // A gas that spreads along the column changes what the cells after it find.
        if mover.column_axis() == SIDE {
            return Scalar.along(mover, column, rows);
        }
        // Bit n is the pair of the nth cell in the order of the sweep and the one before it.
        let (mut carried, mut allowed, mut is_restless) = (0, u32::MAX, false);
        for chunk @ (first, inside) in chunks(&rows, column.upward) {
            let choice = choose(self, mover, (column.top, column.dice[0]), chunk, (DOWN, 1));
            is_restless |= choice.is_restless;
            let (onward, backward, inside) = match column.upward {
                true => {
                    (choice.back.reverse_bits(), choice.forth.reverse_bits(), inside.reverse_bits())
                }
                false => (choice.forth, choice.back, inside),
            };
            let start = nth(&rows, 0, column.upward) / LANES == first / LANES;
            let whole = if start { inside & inside << 1 } else { inside };
            let mut pairs = (onward << 1 | carried | backward) & allowed & whole;
            (carried, allowed) = (onward >> (LANES - 1), u32::MAX);
            while pairs != 0 {
                let turn = pairs.trailing_zeros() as usize;
                let upper = if column.upward { LANES - turn } else { turn };
                let upper = column.top + first + upper - 1;
                mover.exchange(upper, upper + 1);
                pairs &= !(3 << turn);
                allowed = u32::MAX ^ u32::from(turn == LANES - 1);
            }
        }
        is_restless
    }

    #[inline(always)]
    fn across<V: Version>(
        self,
        mover: &mut Mover<'_, V>,
        column: Column,
        rows: Range<usize>,
    ) -> bool {
        let (axis, stride, mut is_restless) =
            (1 - mover.column_axis(), mover.params.stride as isize, false);
        for chunk @ (first, _) in chunks(&rows, column.upward) {
            let choice = choose(self, mover, (column.top, column.dice[1]), chunk, (axis, stride));
            is_restless |= choice.is_restless;
            let (top, steps) = (column.top + first, choice.back | choice.forth);
            if steps == 0 {
                continue;
            }
            let way = |lane: u32| if choice.back >> lane & 1 != 0 { -stride } else { stride };
            // Those with air to rise or sink into do not spread, and no step here fills that air.
            let heavy = mover.params.drifts.of(Buoyancy::Sinks, DOWN).favoured;
            let clear = Tags::load(self, mover.tags, top, -heavy).air() & choice.rising
                | Tags::load(self, mover.tags, top, heavy).air() & !choice.rising;
            let mut left = steps;
            while left != 0 {
                let lane = if column.upward { left.ilog2() } else { left.trailing_zeros() };
                let (from, step) = (top + lane as usize, way(lane));
                let to = beyond(from, step);
                mover.swap(
                    from,
                    if clear >> lane & 1 != 0 { to } else { mover.end_of_step(from, step, axis) },
                );
                left ^= 1 << lane;
            }
        }
        is_restless
    }
}
