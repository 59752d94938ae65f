//! The exchange of heat in one stripe, for a vector unit, in lanes of 16 bits.
//!
//! Each cell adds up its own eight flows: a pair is worked out twice, and nothing is handed on.

mod column;

use core::ops::Range;

use column::{Column, Lanes, STEP, STEP_BITS, VECTOR, high_half};
use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x16, u32x16};

use super::super::cell::{Heat, SPARE_BITS};
use super::super::grid::clear_acted;
use super::super::scan::{LANES, maybe_active};
use super::super::sleep::{Bands, bands_of, runs, widened};
use super::law::{Dither, LEAST_DIFFERENCE, SHARE_BITS};
use super::{Found, Stripe};

/// The words of scratch that a stripe needs: three columns, and room to align them.
pub const fn scratch_len(stride: usize) -> usize {
    (3 * Column::lanes(stride) + LANES) / 2
}

/// Exchanges heat within some rows.
#[inline(always)]
pub fn conduct<S: Simd>(
    simd: S,
    stripe: &mut Stripe<'_>,
    rows: &Range<usize>,
    scratch: &mut [Heat],
) -> Found {
    let scratch: &mut [i16] = bytemuck::cast_slice_mut(scratch);
    let skip = scratch.as_ptr().align_offset(64).min(LANES);
    let mut parts = scratch[skip..].chunks_exact_mut(Column::lanes(rows.len()));
    let [mut left, mut middle, mut right] =
        [(); 3].map(|()| Column::new(parts.next().unwrap_or_default()));
    let (band_bits, dither, mut found) = (stripe.band_bits, stripe.dither, Found::default());
    // The vectors that cover the runs of some bands.
    let vectors = |bands: Bands| {
        runs(bands & bands_of(rows, band_bits), band_bits, rows.end + 1).map(|run| {
            run.start.saturating_sub(rows.start) / VECTOR..(run.end - rows.start).div_ceil(VECTOR)
        })
    };
    let bands = |cells: Range<usize>| {
        bands_of(&(rows.start + cells.start..rows.end.min(rows.start + cells.end)), band_bits)
    };
    for number in 0..stripe.width() + 2 {
        (left, middle, right) = (middle, right, left);
        let (tags, words) = stripe.column(number, rows);
        right.read(simd, tags, words, bands);
        if number < 2 {
            continue;
        }
        let (tags, words) = stripe.column_mut(number - 1, rows);
        let columns = [&left, &middle, &right];
        for part in vectors(!found.flowing) {
            for at in part {
                let bands = bands(at * VECTOR..(at + 1) * VECTOR);
                if bands & !found.flowing != 0 && flows(simd, columns, at) {
                    found.flowing |= bands;
                }
            }
        }
        // Only whole eighths can be added to the high half of a product.
        match dither.lift & 1 {
            0 => add_by_rests::<S, false>(simd, columns, dither, words),
            _ => add_by_rests::<S, true>(simd, columns, dither.mirrored(), words),
        }
        clear_acted(tags);
        for part in vectors(widened(left.harsh | middle.harsh | right.harsh)) {
            let cells = part.start * VECTOR..words.len().min(part.end * VECTOR);
            add_by_steps(simd, columns, part, &mut words[cells.clone()]);
            // A last chunk may overlap the one before.
            for end in (cells.start + LANES..cells.end + LANES).step_by(LANES) {
                let chunk = end.min(cells.end).saturating_sub(LANES)..end.min(cells.end);
                if chunk.len() < LANES
                    || maybe_active(simd, &tags[chunk.clone()], &words[chunk.clone()]) != 0
                {
                    found.reactive |= bands(chunk);
                }
            }
        }
    }
    found
}

/// One value of each cell of a column, and of its neighbours before and after it in the grid.
struct Around<'a> {
    own: &'a [Lanes],
    earlier: [&'a [Lanes]; 4],
    later: [&'a [Lanes]; 4],
}

impl<'a> Around<'a> {
    #[inline(always)]
    fn new([left, middle, right]: [&'a [i16]; 3], vectors: Range<usize>) -> Self {
        let ([a, b, c], [above, own, below], [d, e, f]) = (
            column::shifted(left, &vectors),
            column::shifted(middle, &vectors),
            column::shifted(right, &vectors),
        );
        Self { own, earlier: [a, b, c, above], later: [d, e, f, below] }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> i16x16<S> {
    i16x16::from_slice(simd, lanes)
}

#[inline(always)]
fn widen<S: Simd>(lanes: i16x16<S>) -> i32x16<S> {
    let (low, high) = lanes.widen();
    low.combine(high)
}

/// Adds heat to the cells of one vector, of which the last may lack some.
#[inline(always)]
fn add<S: Simd>(simd: S, gained: i32x16<S>, words: &mut [u32], at: usize) {
    let gained: u32x16<S> = (gained << SPARE_BITS).bitcast();
    match words.as_chunks_mut::<VECTOR>() {
        (whole, _) if at < whole.len() => {
            (u32x16::from_slice(simd, &whole[at]) + gained).store_slice(&mut whole[at]);
        }
        (_, last) => {
            for (word, gained) in last.iter_mut().zip(gained.as_slice()) {
                *word = word.wrapping_add(*gained);
            }
        }
    }
}

/// The flows that the rests of the temperatures drive, with all the rounding.
#[inline(always)]
fn add_by_rests<S: Simd, const MIRRORED: bool>(
    simd: S,
    [left, middle, right]: [&Column<'_>; 3],
    dither: Dither,
    words: &mut [u32],
) {
    let len = words.len().div_ceil(VECTOR);
    let rests = Around::new([left.rests, middle.rests, right.rests], 0..len);
    let shares = Around::new([left.shares, middle.shares, right.shares], 0..len);
    let [from, to] = [(rests.earlier, shares.earlier), (rests.later, shares.later)];
    let (from, to) = if MIRRORED { (to, from) } else { (from, to) };
    let (shift, eighths) = (dither.shift as i16, (dither.lift >> (SHARE_BITS - 3)) as i16);
    for at in 0..len {
        let (rest, share) = (load(simd, &rests.own[at]), load(simd, &shares.own[at]));
        let (giving, taking, mut gained) = (rest + shift, rest - shift, i16x16::splat(simd, 0));
        for side in 0..4 {
            let taken = load(simd, &from.0[side][at]) - taking;
            let taken = high_half(simd, taken, load(simd, &from.1[side][at]).min(share));
            let given = giving - load(simd, &to.0[side][at]);
            let given = high_half(simd, given, load(simd, &to.1[side][at]).min(share));
            gained += ((taken + eighths) >> 3) - ((given + eighths) >> 3);
        }
        add(simd, widen(gained), words, at);
    }
}

/// The flows that the whole steps drive. They are exact.
#[inline(always)]
fn add_by_steps<S: Simd>(
    simd: S,
    [left, middle, right]: [&Column<'_>; 3],
    vectors: Range<usize>,
    words: &mut [u32],
) {
    let steps = Around::new([left.steps, middle.steps, right.steps], vectors.clone());
    let shares = Around::new([left.shares, middle.shares, right.shares], vectors.clone());
    for at in 0..steps.own.len() {
        let (step, share) = (load(simd, &steps.own[at]), load(simd, &shares.own[at]));
        // Four flows fit 16 bits, and eight do not.
        let [mut earlier, mut later] = [i16x16::splat(simd, 0); 2];
        for side in 0..4 {
            let more = load(simd, &steps.earlier[side][at]) - step;
            earlier += high_half(simd, more, load(simd, &shares.earlier[side][at]).min(share));
            let more = load(simd, &steps.later[side][at]) - step;
            later += high_half(simd, more, load(simd, &shares.later[side][at]).min(share));
        }
        add(simd, (widen(earlier) + widen(later)) * i32::from(STEP), words, at);
    }
}

/// Whether any cell of a vector exchanges heat with a later one, in any tick.
#[inline(always)]
fn flows<S: Simd>(simd: S, [left, middle, right]: [&Column<'_>; 3], at: usize) -> bool {
    let rests = Around::new([left.rests, middle.rests, right.rests], at..at + 1);
    let steps = Around::new([left.steps, middle.steps, right.steps], at..at + 1);
    let shares = Around::new([left.shares, middle.shares, right.shares], at..at + 1);
    let (least, mut any) = (LEAST_DIFFERENCE as i16, i16x16::splat(simd, 0));
    for side in 0..4 {
        // Within one step, the low 16 bits tell a small difference.
        let more = (load(simd, &steps.later[side][0]) - load(simd, &steps.own[0])) >> STEP_BITS;
        let difference = load(simd, &rests.later[side][0]) - load(simd, &rests.own[0]);
        let difference = difference + more * (STEP << SHARE_BITS);
        let differs =
            difference.simd_ge(least) | difference.simd_le(-least) | more.abs().simd_gt(1);
        any |=
            differs.select(load(simd, &shares.later[side][0]).min(load(simd, &shares.own[0])), any);
    }
    any.simd_gt(0).any_true()
}
