//! The scans of a vector unit.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x16, u8x32, u16x16, u32x16};

use super::super::cell::SPARE_BITS;
use super::super::elements::Matter;
use super::super::table::lookups::{Lookup, Lookups, STEP_BITS};
use super::super::tag::{ACTED, FLAGS, MOVING, Tag};
use super::super::version::Version;
use super::{LANES, Movers, Range, Scan};

/// The tags of 32 cells, as two bytes each whatever their width.
#[derive(Clone, Copy)]
pub struct Tags<S: Simd> {
    pub ranks: u8x32<S>,
    /// The low bits.
    flags: u8x32<S>,
}

impl<S: Simd> Tags<S> {
    #[inline(always)]
    pub fn new<T: Tag>(simd: S, tags: &[T; LANES]) -> Self {
        if size_of::<T>() == 1 {
            let flags = u8x32::from_slice(simd, bytemuck::cast_slice(tags));
            return Self { ranks: flags >> T::RANK_SHIFT, flags };
        }
        let (low, high) = bytemuck::cast_slice::<T, u16>(tags).split_at(LANES / 2);
        let (low, high) = (u16x16::from_slice(simd, low), u16x16::from_slice(simd, high));
        Self {
            ranks: (low >> T::RANK_SHIFT).relaxed_narrow(high >> T::RANK_SHIFT),
            flags: (low & 255).relaxed_narrow(high & 255),
        }
    }

    /// Those at an offset from `top` on.
    #[inline(always)]
    pub fn load<T: Tag>(simd: S, tags: &[T], top: usize, offset: isize) -> Self {
        let tags = tags[top.wrapping_add_signed(offset)..].first_chunk();
        Self::new(simd, tags.expect("the grid has a tail"))
    }

    /// Where any of some flags is set.
    #[inline(always)]
    pub fn have(self, flags: u32) -> mask8x32<S> {
        !(self.flags & flags as u8).simd_eq(0)
    }

    /// A bit for each cell that is air and has not acted.
    #[inline(always)]
    pub fn air(self) -> u32 {
        (self.ranks | self.flags).simd_eq(0).to_bitmask() as u32
    }

    /// The ranks, with the highest in place of those that have acted.
    #[inline(always)]
    pub fn idle_ranks(self) -> u8x32<S> {
        let has_acted = (self.flags & ACTED as u8).simd_eq(ACTED as u8);
        self.ranks | has_acted.to_vector().bitcast::<u8x32<S>>()
    }
}

/// A table's entries for some ranks.
#[inline(always)]
pub fn look_up<S: Simd>(simd: S, lookup: &Lookup, ranks: u8x32<S>) -> u8x32<S> {
    let (within, mut block) = (ranks & 15, ranks & !15);
    let mut found = u8x32::splat(simd, lookup.blocks[15][15]);
    for entries in lookup.blocks.iter().take(lookup.used) {
        let entries = u8x32::block_splat(u8x16::from_slice(simd, entries));
        found = block.simd_eq(0).select(entries.swizzle_dyn_within_blocks(within), found);
        block -= 16;
    }
    found
}

/// A superset of the cells whose heat is outside the range that is looked up for their rank.
#[inline(always)]
pub fn maybe_outside<S: Simd>(
    simd: S,
    [first, end]: &[Lookup; 2],
    ranks: u8x32<S>,
    words: &[u32; LANES],
) -> u32 {
    let halves = u32x16::from_slice(simd, &words[..16]).split();
    let (a, b) = (halves.0 >> (SPARE_BITS + STEP_BITS), halves.1 >> (SPARE_BITS + STEP_BITS));
    let halves = u32x16::from_slice(simd, &words[16..]).split();
    let (c, d) = (halves.0 >> (SPARE_BITS + STEP_BITS), halves.1 >> (SPARE_BITS + STEP_BITS));
    let steps = a.relaxed_narrow(b).relaxed_narrow(c.relaxed_narrow(d));
    let (first, end) = (look_up(simd, first, ranks), look_up(simd, end, ranks));
    (steps.simd_lt(first) | steps.simd_ge(end)).to_bitmask() as u32
}

/// A superset of the cells that are not inert.
#[inline(always)]
pub fn maybe_active<S: Simd>(
    simd: S,
    lookups: &Lookups,
    ranks: u8x32<S>,
    words: &[u32; LANES],
) -> u32 {
    maybe_outside(simd, &lookups.inert, ranks, words)
}

impl<S: Simd> Scan for S {
    #[inline(always)]
    fn movers<V: Version>(
        self,
        version: V,
        tags: &[V::Tag],
        top: usize,
        [a, b, c]: [isize; 3],
    ) -> Option<Movers> {
        let (own, lookups) = (Tags::load(self, tags, top, 0), version.table().lookups);
        let loose = (own.ranks - 1).simd_lt(lookups.first_solid - 1).to_bitmask() as u32;
        let gases = own.ranks.simd_lt(lookups.first_dense).to_bitmask() as u32 & loose;
        if loose == gases {
            return Some(Movers {
                loose,
                gases,
                able: gases & !(own.have(ACTED).to_bitmask() as u32),
            });
        }
        // What has acted neither moves nor gives way.
        let lightest = (Tags::load(self, tags, top, a).idle_ranks())
            .min(Tags::load(self, tags, top, b).idle_ranks())
            .min(Tags::load(self, tags, top, c).idle_ranks());
        let moves = lightest.simd_lt(own.ranks) | own.have(MOVING);
        let able = (moves | own.ranks.simd_lt(lookups.first_dense)) & !own.have(ACTED);
        Some(Movers { loose, gases, able: able.to_bitmask() as u32 & loose })
    }

    #[inline(always)]
    fn liquids<T: Tag>(self, tags: &[T], top: usize) -> u32 {
        let matters = Tags::load(self, tags, top, 0).flags & (3 * T::MATTER) as u8;
        matters.simd_eq((Matter::Liquid as u32 * T::MATTER) as u8).to_bitmask() as u32
    }

    #[inline(always)]
    fn filled<T: Tag>(self, tags: &[T; 2 * LANES]) -> u64 {
        let (low, high) = (Tags::load(self, tags, 0, 0), Tags::load(self, tags, LANES, 0));
        !(u64::from(low.air()) | u64::from(high.air()) << LANES)
    }

    #[inline(always)]
    fn find_top<V: Version>(
        self,
        version: V,
        tags: &[V::Tag],
        cells: Range<usize>,
        up: isize,
        is_top: impl Fn(&usize) -> bool,
    ) -> Option<usize> {
        let &Lookups { first_dense, first_solid, .. } = version.table().lookups;
        for top in cells.clone().step_by(LANES) {
            let (own, above) = (Tags::load(self, tags, top, 0), Tags::load(self, tags, top, up));
            let dense = (own.ranks - first_dense).simd_lt(first_solid - first_dense);
            let rises = above.ranks.simd_lt(own.ranks) | above.ranks.simd_ge(first_solid);
            let mut worth = (dense & rises & !own.have(FLAGS)).to_bitmask();
            while worth != 0 {
                let index = top + worth.trailing_zeros() as usize;
                if index < cells.end && is_top(&index) {
                    return Some(index);
                }
                worth &= worth - 1;
            }
        }
        None
    }
}
