//! The scans of a vector unit.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64, u32x16};

use super::super::cell::{
    ACTED, AIR, FIRST_DENSE, FIRST_SOLID, FLAGS, KINDS, MOVING, RANKS, SPARE_BITS,
};
use super::{LANES, Movers, Range, Scan};

#[inline(always)]
fn load<S: Simd>(simd: S, tags: &[u8], top: usize, offset: isize) -> u8x32<S> {
    u8x32::from_slice(simd, &tags[top.wrapping_add_signed(offset)..][..LANES])
}

/// Tags, with the highest in place of those that have acted.
#[inline(always)]
fn idle<S: Simd>(simd: S, tags: &[u8], top: usize, offset: isize) -> u8x32<S> {
    let tags = load(simd, tags, top, offset);
    (tags & ACTED).simd_eq(0).select(tags, u8x32::splat(simd, u8::MAX))
}

/// A table's entries for the ranks of some tags.
#[inline(always)]
pub fn look_up<S: Simd>(simd: S, table: &[u8; RANKS], tags: u8x32<S>) -> u8x32<S> {
    let ranks = tags >> 2;
    let within = ranks & 15;
    let mut parts = [within; 4];
    for (part, entries) in parts.iter_mut().zip(table.chunks_exact(16)) {
        *part =
            u8x32::block_splat(u8x16::from_slice(simd, entries)).swizzle_dyn_within_blocks(within);
    }
    let (odd, high) = ((ranks & 16).simd_eq(16), (ranks & 32).simd_eq(32));
    high.select(odd.select(parts[3], parts[2]), odd.select(parts[1], parts[0]))
}

/// A heat fits a byte in steps of 16 °C. With the offset of the scale, 0 °C starts a step.
const STEP_BITS: u32 = 12;

/// For each rank, the first step that is wholly in its inert range, and the first after those.
static INERT: [[u8; RANKS]; 2] = {
    let (mut tables, mut rank) = ([[0; RANKS]; 2], 0);
    while rank < RANKS {
        let (low, high) = KINDS[rank].inert;
        tables[0][rank] = (low as u32).div_ceil(1 << STEP_BITS) as u8;
        tables[1][rank] = match high >> STEP_BITS {
            ..0 => 0,
            256.. => 255,
            step => step as u8,
        };
        rank += 1;
    }
    tables
};

/// A superset of the cells that are not inert.
#[inline(always)]
pub fn maybe_active<S: Simd>(simd: S, tags: &[u8], words: &[u32]) -> u32 {
    let halves = u32x16::from_slice(simd, &words[..16]).split();
    let (a, b) = (halves.0 >> (SPARE_BITS + STEP_BITS), halves.1 >> (SPARE_BITS + STEP_BITS));
    let halves = u32x16::from_slice(simd, &words[16..]).split();
    let (c, d) = (halves.0 >> (SPARE_BITS + STEP_BITS), halves.1 >> (SPARE_BITS + STEP_BITS));
    let steps = a.relaxed_narrow(b).relaxed_narrow(c.relaxed_narrow(d));
    let tags = u8x32::from_slice(simd, tags);
    let (first, end) = (look_up(simd, &INERT[0], tags), look_up(simd, &INERT[1], tags));
    (steps.simd_lt(first) | steps.simd_ge(end)).to_bitmask() as u32
}

impl<S: Simd> Scan for S {
    #[inline(always)]
    fn movers(self, tags: &[u8], top: usize, [a, b, c]: [isize; 3]) -> Option<Movers> {
        let own = load(self, tags, top, 0);
        let loose = (own.simd_gt(AIR) & own.simd_lt(FIRST_SOLID)).to_bitmask() as u32;
        if loose == 0 {
            return Some(Movers { loose, able: 0 });
        }
        // What has acted neither moves nor gives way.
        let lightest =
            idle(self, tags, top, a).min(idle(self, tags, top, b)).min(idle(self, tags, top, c));
        let moves = lightest.simd_lt(own & !FLAGS) | (own & MOVING).simd_eq(MOVING);
        let able = (moves | own.simd_lt(FIRST_DENSE)) & (own & ACTED).simd_eq(0);
        Some(Movers { loose, able: able.to_bitmask() as u32 & loose })
    }

    #[inline(always)]
    fn filled(self, tags: &[u8; 2 * LANES]) -> u64 {
        !u8x64::from_slice(self, tags).simd_eq(AIR).to_bitmask()
    }

    #[inline(always)]
    fn find_top(
        self,
        tags: &[u8],
        cells: Range<usize>,
        up: isize,
        is_top: impl Fn(&usize) -> bool,
    ) -> Option<usize> {
        for top in cells.clone().step_by(LANES) {
            let (own, above) = (load(self, tags, top, 0), load(self, tags, top, up));
            let resting =
                own.simd_ge(FIRST_DENSE) & own.simd_lt(FIRST_SOLID) & (own & FLAGS).simd_eq(0);
            let mut worth =
                (resting & (above.simd_lt(own) | above.simd_ge(FIRST_SOLID))).to_bitmask();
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
