//! Finds, 32 cells at a time, the few that need a turn: those that have a partner for one of their
//! reactions and, under rules 2, a draw that is low enough.
//!
//! An earlier turn never gives a later cell a partner, since what it changes has acted.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, mask8x32, u8x32, u16x16, u32x16};

use super::super::cell::{DEGREE, SPARE, SPARE_BITS};
use super::super::elements::ElementId;
use super::super::elements::reaction::{ANY_LIFE, CERTAIN, Effect, Reaction};
use super::super::scan::{LANES, Tags, maybe_active};
use super::super::stripes::Order;
use super::super::table::Table;
use super::super::tag::{ACTED, Tag};
use super::super::version::Version;
use super::Reactor;

/// What the rows of the table ask of some cells.
struct Cells<S: Simd> {
    simd: S,
    /// The heat in whole degrees, rounded down after one unit is taken off. A heat is above a whole
    /// degree just where this is not below it.
    degrees: i16x32<S>,
    spares: (u16x16<S>, u16x16<S>),
    /// The ranks of the four neighbours, with the highest for one that has acted.
    around: [u8x32<S>; 4],
}

/// Gives a turn to those of up to 32 cells of a column that may do something with it.
#[inline(always)]
pub fn sweep_chunk<S: Simd, V: Version>(
    simd: S,
    reactor: &mut Reactor<'_, '_, V>,
    chunk: Range<usize>,
    order: Order,
) {
    let (top, grid) = (chunk.start, &*reactor.grid);
    let (table, tags) = (grid.version.table(), &*grid.tags);
    let words: &[u32; LANES] = grid.words[top..].first_chunk().expect("the grid has a tail");
    let own = Tags::load(simd, tags, top, 0);
    let idle = (!own.have(ACTED)).to_bitmask() as u32 & u32::MAX >> (LANES - chunk.len());
    let active = maybe_active(simd, table.lookups, own.ranks, words) & idle;
    if active == 0 {
        return;
    }
    let cells = Cells::new(simd, tags, top, grid.stride, words);
    let zero = u8x32::splat(simd, 0);
    // The chance in 256 that one of a cell's rows happens, rounded up, and the first that can.
    let (mut chance, mut first_row) = (zero, !zero);
    let (mut left, mut needs_turn) = (active, 0);
    while left != 0 {
        let tag = tags[top + left.trailing_zeros() as usize];
        let (kind, is_kind) = (grid.version.kind(tag), own.ranks.simd_eq(tag.rank() as u8));
        left &= !(is_kind.to_bitmask() as u32);
        if kind.stable != [0, i32::MAX] {
            needs_turn |= (is_kind & cells.may_be_outside(kind.stable)).to_bitmask() as u32;
        }
        for (row, reaction) in table.reactions(kind).iter().enumerate() {
            // These look at more than their neighbours' ranks.
            if matches!(reaction.change.effect, Effect::Pour | Effect::Hold) {
                needs_turn |= is_kind.to_bitmask() as u32;
                first_row = is_kind.select(zero, first_row);
                continue;
            }
            let can = cells.can::<V::Tag>(is_kind, reaction, &table);
            if reaction.change.effect == Effect::Sprout || reaction.is_fussy() {
                needs_turn |= can.to_bitmask() as u32;
            }
            let share = reaction.chance.div_ceil(CERTAIN / 256).min(255) as u8;
            chance = chance.saturating_add(can.select(u8x32::splat(simd, share), zero));
            first_row = first_row.min(can.select(u8x32::splat(simd, row as u8), !zero));
        }
    }
    let may_react = chance.simd_gt(0).to_bitmask() as u32 & active & !needs_turn;
    let mut turns = needs_turn & active | may_react;
    if V::HAS_ONE_DRAW && may_react != 0 {
        let mut draws = [0; LANES];
        for (lane, draw) in draws.iter_mut().enumerate() {
            *draw = (reactor.roll(top + lane) >> 24) as u8;
        }
        let is_low = u8x32::from_slice(simd, &draws).min(u8x32::splat(simd, 254)).simd_lt(chance);
        turns &= needs_turn | is_low.to_bitmask() as u32;
        // Those that lose their turn may react in the next tick.
        reactor.grid.touch(top);
    }
    let first_row = first_row.to_array();
    while turns != 0 {
        let lane = order.next_lane(turns) as usize % LANES;
        turns ^= 1 << lane;
        reactor.turn(top + lane, first_row[lane].into());
    }
}

impl<S: Simd> Cells<S> {
    #[inline(always)]
    fn new<T: Tag>(simd: S, tags: &[T], top: usize, stride: usize, words: &[u32; LANES]) -> Self {
        let (low, high) = words.split_at(LANES / 2);
        let (low, high) = (u32x16::from_slice(simd, low), u32x16::from_slice(simd, high));
        let heats: [i32x16<S>; 2] = [(low >> SPARE_BITS).bitcast(), (high >> SPARE_BITS).bitcast()];
        let spares = (low & SPARE).relaxed_narrow(high & SPARE).split();
        let stride = stride as isize;
        Self {
            simd,
            degrees: ((heats[0] - 1) >> DEGREE.ilog2())
                .saturating_narrow((heats[1] - 1) >> DEGREE.ilog2()),
            spares,
            around: [
                Tags::load(simd, tags, top, 1).idle_ranks(),
                Tags::load(simd, tags, top, -1).idle_ranks(),
                Tags::load(simd, tags, top, stride).idle_ranks(),
                Tags::load(simd, tags, top, -stride).idle_ranks(),
            ],
        }
    }

    /// Where the heat is above some whole degrees.
    #[inline(always)]
    fn above(&self, degrees: i32) -> mask8x32<S> {
        let (low, high) = self.degrees.split();
        let limit = (degrees - 1).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        low.simd_gt(limit).narrow(high.simd_gt(limit))
    }

    /// A superset of the cells whose heat is outside a range.
    #[inline(always)]
    fn may_be_outside(&self, [low, high]: [i32; 2]) -> mask8x32<S> {
        self.above(high.div_euclid(DEGREE)) | !self.above(low.saturating_add(DEGREE - 1) / DEGREE)
    }

    /// Those of some cells that a row applies to, and that have a partner for it. For a fussy row
    /// it is a superset.
    #[inline(always)]
    fn can<T: Tag>(
        &self,
        cells: mask8x32<S>,
        reaction: &Reaction,
        table: &Table<'_>,
    ) -> mask8x32<S> {
        let mut applies = cells;
        if reaction.above >= 0 {
            applies &= self.above(reaction.above / DEGREE);
        }
        if reaction.life != ANY_LIFE {
            let ([least, most], (low, high)) = (reaction.life, self.spares);
            applies &=
                (low - least).simd_le(most - least).narrow((high - least).simd_le(most - least));
        }
        let [a, b, c, d] = self.around;
        match reaction.partners[0] {
            ElementId::LOOSE => {
                let lightest = (a - 1).min(b - 1).min(c - 1).min(d - 1);
                applies & lightest.simd_lt(table.lookups.first_solid - 1)
            }
            class if class.is_class() => applies,
            _ => {
                let mut near = mask8x32::splat(self.simd, false);
                for element in reaction.partners() {
                    let tag = table.tags[usize::from(element.0) % table.tags.len()];
                    let rank = (tag >> T::RANK_SHIFT) as u8;
                    near |= a.simd_eq(rank) | b.simd_eq(rank) | c.simd_eq(rank) | d.simd_eq(rank);
                }
                applies & near
            }
        }
    }
}
