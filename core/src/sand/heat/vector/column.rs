//! What a column had before the tick, in lanes of 16 bits.
//!
//! A temperature is split into whole steps of 112 °C and the rest. Flows are linear in the steps,
//! which need no rounding, and mild cells have none: most of a world is done with the rests alone.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x16, u8x32, u16x16, u32x16};

use super::super::super::cell::{BORDER, Heat, KINDS, RANKS, SPARE_BITS, kind};
use super::super::super::scan::{LANES, look_up, maybe_active};
use super::super::super::sleep::Bands;
use super::super::law::{MILD, MILD_CONDUCTIVITIES, NEVER_MILD, SHARE_BITS};

/// The lanes of one vector.
pub const VECTOR: usize = LANES / 2;

pub type Lanes = [i16; VECTOR];

/// A step in 4096s of heat: the most that leaves a difference of two rests room for the dither.
pub const STEP: i16 = 7;

/// Conductivities are kept shifted up, so that the high half of a product with a rest is in
/// eighths of a unit. So are steps, so that the high half of their product is the whole of it.
const SHARES_BITS: u32 = 16 + 3 - SHARE_BITS;
pub const STEP_BITS: u32 = 16 - SHARES_BITS;

static CONDUCTIVITIES: [u8; RANKS] = {
    let (mut table, mut rank) = ([0; RANKS], 0);
    while rank < RANKS {
        table[rank] = KINDS[rank].conductivity;
        rank += 1;
    }
    table
};

/// Each row has a vector before the cells and at least one after them, which conduct nothing.
pub struct Column<'c> {
    pub rests: &'c mut [i16],
    pub steps: &'c mut [i16],
    pub shares: &'c mut [i16],
    /// Where a cell is not mild.
    pub harsh: Bands,
}

/// Some vectors of a row as seen from each cell: the lanes above, its own, those below.
#[inline(always)]
pub fn shifted<'r>(row: &'r [i16], vectors: &Range<usize>) -> [&'r [Lanes]; 3] {
    let (first, len) = (VECTOR * (vectors.start + 1), vectors.len());
    let (above, own, below) = (&row[first - 1..], &row[first..], &row[first + 1..]);
    [&above.as_chunks().0[..len], &own.as_chunks().0[..len], &below.as_chunks().0[..len]]
}

#[inline(always)]
pub fn high_half<S: Simd>(simd: S, a: i16x16<S>, b: i16x16<S>) -> i16x16<S> {
    i16x16::from_fn(simd, |lane| ((i32::from(a[lane]) * i32::from(b[lane])) >> 16) as i16)
}

impl<'c> Column<'c> {
    /// The lanes that a column of so many cells takes.
    pub const fn lanes(cells: usize) -> usize {
        3 * (cells.next_multiple_of(LANES) + 2 * VECTOR)
    }

    pub fn new(lanes: &'c mut [i16]) -> Self {
        lanes.fill(0);
        let (rests, others) = lanes.split_at_mut(lanes.len() / 3);
        let (steps, shares) = others.split_at_mut(rests.len());
        Self { rests, steps, shares, harsh: 0 }
    }

    /// Takes in the cells. `bands` says where some of them lie.
    #[inline(always)]
    pub fn read<S: Simd>(
        &mut self,
        simd: S,
        tags: &[u8],
        words: &[u32],
        bands: impl Fn(Range<usize>) -> Bands,
    ) {
        if core::mem::take(&mut self.harsh) != 0 {
            self.steps.fill(0);
        }
        let len = tags.len().div_ceil(LANES);
        let rests = &mut self.rests[VECTOR..].as_chunks_mut().0[..len];
        let steps = &mut self.steps[VECTOR..].as_chunks_mut().0[..len];
        let shares = &mut self.shares[VECTOR..].as_chunks_mut().0[..len];
        let ((tags, last_tags), (words, last_words)) = (tags.as_chunks(), words.as_chunks());
        let mut last = ([BORDER; LANES], [(MILD.start as u32) << SPARE_BITS; LANES]);
        last.0[..last_tags.len()].copy_from_slice(last_tags);
        last.1[..last_words.len()].copy_from_slice(last_words);
        let words = &words[..tags.len()];
        for at in 0..len {
            let (tags, words) =
                if at < tags.len() { (&tags[at], &words[at]) } else { (&last.0, &last.1) };
            let ranks = u8x32::from_slice(simd, tags);
            let mut conductivities = look_up(simd, &MILD_CONDUCTIVITIES, ranks);
            if conductivities.simd_eq(NEVER_MILD).any_true()
                | !read_mild(simd, words, &mut rests[at])
            {
                conductivities = look_up(simd, &CONDUCTIVITIES, ranks);
                read_harsh(simd, tags, words, &mut rests[at], &mut steps[at]);
                self.harsh |= bands(at * LANES..(at + 1) * LANES);
            }
            let (low, high) = conductivities.widen();
            let shares: &mut [i16; LANES] = &mut shares[at];
            (low.combine(high) << SHARES_BITS).store_slice(bytemuck::cast_slice_mut(shares));
        }
    }
}

#[inline(always)]
fn above_mild<S: Simd>(simd: S, words: &[u32]) -> i32x16<S> {
    (u32x16::from_slice(simd, words) >> SPARE_BITS).bitcast::<i32x16<S>>() - MILD.start
}

/// Returns false if a heat is not in the mild range.
#[inline(always)]
fn read_mild<S: Simd>(simd: S, words: &[u32; LANES], rests: &mut [i16; LANES]) -> bool {
    let mut most = u16x16::splat(simd, 0);
    for (words, rests) in words.chunks_exact(VECTOR).zip(rests.chunks_exact_mut(VECTOR)) {
        // What does not fit 16 bits is beyond the range either way.
        let (low, high) = above_mild(simd, words).split();
        let above = low.saturating_narrow(high);
        above.store_slice(rests);
        most = most.max(above.bitcast::<u16x16<S>>());
    }
    most.simd_lt(MILD.len() as u16).all_true()
}

#[inline(always)]
fn read_harsh<S: Simd>(
    simd: S,
    tags: &[u8; LANES],
    words: &[u32; LANES],
    rests: &mut [i16; LANES],
    steps: &mut [i16; LANES],
) {
    /// So many steps below the mild range is below any heat.
    const DEPTH: i16 = 4;
    for half in [0..VECTOR, VECTOR..LANES] {
        let above = above_mild(simd, &words[half.clone()]);
        let ((low, high), (coarse_low, coarse_high)) =
            (above.split(), (above >> SHARE_BITS).split());
        let reciprocal = i16x16::splat(simd, (0x1_0000 / STEP as i32 + 1) as i16);
        let coarse = coarse_low.relaxed_narrow(coarse_high) + DEPTH * STEP;
        let whole = high_half(simd, coarse, reciprocal) - DEPTH;
        (low.narrow(high) - whole * (STEP << SHARE_BITS)).store_slice(&mut rests[half.clone()]);
        (whole << STEP_BITS).store_slice(&mut steps[half]);
    }
    // Only these can be on a plateau, where the temperature is not the heat.
    let mut doubtful = maybe_active(simd, tags, words);
    while doubtful != 0 {
        let (lane, step) = (doubtful.trailing_zeros() as usize, Heat::from(STEP) << SHARE_BITS);
        let above = kind(tags[lane]).temperature(words[lane]) - MILD.start;
        rests[lane] = above.rem_euclid(step) as i16;
        steps[lane] = (above.div_euclid(step) as i16) << STEP_BITS;
        doubtful &= doubtful - 1;
    }
}
