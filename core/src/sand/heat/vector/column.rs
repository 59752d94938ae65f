//! What a column had before the tick, in lanes of 16 bits.
//!
//! A temperature is split into whole steps of 112 °C and the rest. Flows are linear in the steps,
//! which need no rounding, and mild cells have none: most of a world is done with the rests alone.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, u8x32, u16x32, u32x16};

use super::super::super::cell::{Heat, SPARE_BITS};
use super::super::super::scan::{LANES, Tags, look_up, maybe_outside};
use super::super::super::sleep::Bands;
use super::super::super::table::Lookups;
use super::super::super::table::MILD;
use super::super::super::tag::Tag;
use super::super::super::version::Version;
use super::super::law::SHARE_BITS;

/// A step in 4096s of heat: the most that leaves a difference of two rests room for the dither.
pub const STEP: i16 = 7;

/// Conductivities are kept shifted up, so that the high half of a product with a rest is in
/// eighths of a unit. So are steps, so that the high half of their product is the whole of it.
const SHARES_BITS: u32 = 16 + 3 - SHARE_BITS;
pub const STEP_BITS: u32 = 16 - SHARES_BITS;

/// Each row has a vector before the cells and one after them, which conduct nothing.
pub struct Column<'c> {
    pub rests: &'c mut [i16],
    pub steps: &'c mut [i16],
    pub shares: &'c mut [i16],
    /// Where a cell is not mild.
    pub harsh: Bands,
}

#[inline(always)]
pub fn high_half<S: Simd>(simd: S, a: i16x32<S>, b: i16x32<S>) -> i16x32<S> {
    let mut halves = [0; LANES];
    for ((half, &a), &b) in halves.iter_mut().zip(a.as_slice()).zip(b.as_slice()) {
        *half = ((i32::from(a) * i32::from(b)) >> 16) as i16;
    }
    i16x32::from_slice(simd, &halves)
}

impl<'c> Column<'c> {
    /// The lanes that a column of so many cells takes.
    pub const fn lanes(cells: usize) -> usize {
        3 * (cells.next_multiple_of(LANES) + 2 * LANES)
    }

    pub fn new(lanes: &'c mut [i16]) -> Self {
        lanes.fill(0);
        let (rests, others) = lanes.split_at_mut(lanes.len() / 3);
        let (steps, shares) = others.split_at_mut(rests.len());
        Self { rests, steps, shares, harsh: 0 }
    }

    /// Takes in the cells. `bands` says where some of them lie.
    #[inline(always)]
    pub fn read<S: Simd, V: Version>(
        &mut self,
        simd: S,
        version: V,
        tags: &[V::Tag],
        words: &[u32],
        bands: impl Fn(Range<usize>) -> Bands,
    ) {
        if core::mem::take(&mut self.harsh) != 0 {
            self.steps.fill(0);
        }
        let ((tags, last_tags), (words, last_words)) = (tags.as_chunks(), words.as_chunks());
        let len = tags.len();
        let rests = &mut self.rests.as_chunks_mut().0[1..len + 2];
        let steps = &mut self.steps.as_chunks_mut().0[1..len + 2];
        let shares = &mut self.shares.as_chunks_mut().0[1..len + 2];
        for (at, (tags, words)) in tags.iter().zip(words).enumerate() {
            if !read_vector(
                simd,
                version,
                tags,
                words,
                [&mut rests[at], &mut steps[at], &mut shares[at]],
            ) {
                self.harsh |= bands(at * LANES..(at + 1) * LANES);
            }
        }
        if !last_tags.is_empty() {
            let (mut tags, mut words) =
                ([V::Tag::BORDER; LANES], [(MILD.start as u32) << SPARE_BITS; LANES]);
            tags[..last_tags.len()].copy_from_slice(last_tags);
            words[..last_words.len()].copy_from_slice(last_words);
            if !read_vector(
                simd,
                version,
                &tags,
                &words,
                [&mut rests[len], &mut steps[len], &mut shares[len]],
            ) {
                self.harsh |= bands(len * LANES..(len + 1) * LANES);
            }
        }
    }
}

/// Returns whether all cells are mild. If so, it leaves their steps alone.
#[inline(always)]
fn read_vector<S: Simd, V: Version>(
    simd: S,
    version: V,
    tags: &[V::Tag; LANES],
    words: &[u32; LANES],
    [rests, steps, shares]: [&mut [i16; LANES]; 3],
) -> bool {
    let (ranks, lookups) = (Tags::new(simd, tags).ranks, version.table().lookups);
    let mut conductivities = look_up(simd, &lookups.mild_conductivity, ranks);
    let is_mild =
        !conductivities.simd_eq(Lookups::NEVER_MILD).any_true() & read_mild(simd, words, rests);
    if !is_mild {
        conductivities = look_up(simd, &lookups.conductivity, ranks);
        read_harsh(simd, version, (tags, ranks), words, rests, steps);
    }
    let (low, high) = conductivities.widen();
    (low.combine(high) << SHARES_BITS).store_slice(bytemuck::cast_slice_mut(shares));
    is_mild
}

/// How far each heat is above the start of the mild range, in two halves.
#[inline(always)]
fn above_mild<S: Simd>(simd: S, words: &[u32; LANES]) -> [i32x16<S>; 2] {
    let (low, high) = words.split_at(LANES / 2);
    let (low, high) = (u32x16::from_slice(simd, low), u32x16::from_slice(simd, high));
    let (low, high): (i32x16<S>, i32x16<S>) =
        ((low >> SPARE_BITS).bitcast(), (high >> SPARE_BITS).bitcast());
    [low - MILD.start, high - MILD.start]
}

/// Returns false if a heat is not in the mild range.
#[inline(always)]
fn read_mild<S: Simd>(simd: S, words: &[u32; LANES], rests: &mut [i16; LANES]) -> bool {
    // What does not fit 16 bits is beyond the range either way.
    let [low, high] = above_mild(simd, words);
    let above = low.saturating_narrow(high);
    above.store_slice(rests);
    above.bitcast::<u16x32<S>>().simd_lt(MILD.len() as u16).all_true()
}

#[inline(always)]
fn read_harsh<S: Simd, V: Version>(
    simd: S,
    version: V,
    (tags, ranks): (&[V::Tag; LANES], u8x32<S>),
    words: &[u32; LANES],
    rests: &mut [i16; LANES],
    steps: &mut [i16; LANES],
) {
    /// So many steps below the mild range is below any heat.
    const DEPTH: i16 = 4;
    let [low, high] = above_mild(simd, words);
    let reciprocal = i16x32::splat(simd, (0x1_0000 / STEP as i32 + 1) as i16);
    let coarse = (low >> SHARE_BITS).relaxed_narrow(high >> SHARE_BITS) + DEPTH * STEP;
    let whole = high_half(simd, coarse, reciprocal) - DEPTH;
    (low.narrow(high) - whole * (STEP << SHARE_BITS)).store_slice(rests);
    (whole << STEP_BITS).store_slice(steps);
    // Only these can be on a plateau, where the temperature is not the heat.
    let mut doubtful = maybe_outside(simd, &version.table().lookups.between_plateaus, ranks, words);
    while doubtful != 0 {
        let (lane, step) = (doubtful.trailing_zeros() as usize, Heat::from(STEP) << SHARE_BITS);
        let above = version.kind(tags[lane]).temperature(words[lane]) - MILD.start;
        rests[lane] = above.rem_euclid(step) as i16;
        steps[lane] = (above.div_euclid(step) as i16) << STEP_BITS;
        doubtful &= doubtful - 1;
    }
}
