//! The exchange of heat in one stripe, for a vector unit, in lanes of 16 bits.

mod column;

use core::ops::Range;

use column::{Column, STEP, STEP_BITS, high_half};
use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, u32x16};

use super::super::cell::{Heat, SPARE_BITS};
use super::super::scan::{LANES, Tags, maybe_active};
use super::super::sleep::{Bands, bands_of, runs, widened};
use super::super::tag::clear_acted;
use super::super::version::Version;
use super::law::{Dither, LEAST_DIFFERENCE, SHARE_BITS};
use super::{Found, Stripe};

/// The words of scratch that a stripe needs: three columns, what one hands to the next, and room to
/// align them.
pub const fn scratch_len(stride: usize) -> usize {
    (3 * Column::lanes(stride) + stride.next_multiple_of(LANES) + LANES) / 2
}

/// Exchanges heat within some rows.
#[inline(always)]
pub fn conduct<S: Simd, V: Version>(
    simd: S,
    stripe: &mut Stripe<'_, V>,
    rows: &Range<usize>,
    scratch: &mut [Heat],
) -> Found {
    let scratch: &mut [i16] = bytemuck::cast_slice_mut(scratch);
    let skip = scratch.as_ptr().align_offset(64).min(LANES);
    let (handed, scratch) = scratch[skip..].split_at_mut(rows.len().next_multiple_of(LANES));
    let handed = handed.as_chunks_mut().0;
    let mut parts = scratch.chunks_exact_mut(Column::lanes(rows.len()));
    let [mut left, mut middle, mut right] =
        [(); 3].map(|()| Column::new(parts.next().unwrap_or_default()));
    let (band_bits, dither, mut found) = (stripe.band_bits, stripe.dither, Found::default());
    let version = stripe.version;
    let lookups = version.table().lookups;
    // The vectors that cover the runs of some bands.
    let vectors = |bands: Bands| {
        runs(bands & bands_of(rows, band_bits), band_bits, rows.end + 1).map(|run| {
            run.start.saturating_sub(rows.start) / LANES..(run.end - rows.start).div_ceil(LANES)
        })
    };
    let bands = |cells: Range<usize>| {
        bands_of(&(rows.start + cells.start..rows.end.min(rows.start + cells.end)), band_bits)
    };
    for number in 0..stripe.width() + 2 {
        (left, middle, right) = (middle, right, left);
        let (tags, words) = stripe.column(number, rows);
        right.read(simd, version, tags, words, bands);
        let (tags, words) = match number {
            0 => continue,
            // The halo only gives.
            1 => Default::default(),
            _ => stripe.column_mut(number - 1, rows),
        };
        // Only whole eighths can be added to the high half of a product.
        match dither.lift & 1 {
            0 => add_by_rests::<S, false>(simd, [&middle, &right], handed, dither, words),
            _ => add_by_rests::<S, true>(simd, [&middle, &right], handed, dither.mirrored(), words),
        }
        if number == 1 {
            continue;
        }
        let columns = [&left, &middle, &right];
        for part in vectors(!found.flowing) {
            for at in part {
                let bands = bands(at * LANES..(at + 1) * LANES);
                if bands & !found.flowing != 0 && flows(simd, columns, at) {
                    found.flowing |= bands;
                }
            }
        }
        clear_acted(tags);
        for part in vectors(widened(left.harsh | middle.harsh | right.harsh)) {
            let cells = part.start * LANES..words.len().min(part.end * LANES);
            add_by_steps(simd, columns, part, words);
            // A last chunk may overlap the one before.
            for end in (cells.start + LANES..cells.end + LANES).step_by(LANES) {
                let chunk = end.min(cells.end).saturating_sub(LANES)..end.min(cells.end);
                if bands(chunk.clone()) & !found.reactive == 0 {
                    continue;
                }
                let is_inert =
                    match (tags[chunk.clone()].as_array(), words[chunk.clone()].as_array()) {
                        (Some(tags), Some(words)) => {
                            maybe_active(simd, lookups, Tags::new(simd, tags).ranks, words) == 0
                        }
                        _ => false,
                    };
                if !is_inert {
                    found.reactive |= bands(chunk);
                }
            }
        }
    }
    found
}

/// Evaluates an expression for each of four sides. A loop might not be unrolled.
macro_rules! each_side {
    ($side:ident => $work:expr) => {
        each_side!($side in 0 1 2 3 => $work)
    };
    ($side:ident in $($number:literal)* => $work:expr) => {{
        $(let $side = $number; $work;)*
    }};
}

/// One value of each cell of a vector, and of its neighbours before and after it in the grid.
struct Around<S: Simd> {
    own: i16x32<S>,
    earlier: [i16x32<S>; 4],
    later: [i16x32<S>; 4],
}

impl<S: Simd> Around<S> {
    #[inline(always)]
    fn new(simd: S, [left, middle, right]: [&[i16]; 3], at: usize) -> Self {
        let ([a, b, c], [above, own, below], [d, e, f]) =
            (shifted(simd, left, at), shifted(simd, middle, at), shifted(simd, right, at));
        Self { own, earlier: [a, b, c, above], later: [d, e, f, below] }
    }
}

/// A vector of a row as seen from each cell: the lanes above, its own, those below.
#[inline(always)]
fn shifted<S: Simd>(simd: S, row: &[i16], at: usize) -> [i16x32<S>; 3] {
    let lanes = &row[(at + 1) * LANES - 1..][..LANES + 2];
    [
        i16x32::from_slice(simd, &lanes[..LANES]),
        i16x32::from_slice(simd, &lanes[1..=LANES]),
        i16x32::from_slice(simd, &lanes[2..]),
    ]
}

/// Adds heat to the cells of one vector, of which the last may lack some.
#[inline(always)]
fn add<S: Simd>(simd: S, (low, high): (i32x16<S>, i32x16<S>), words: &mut [u32], at: usize) {
    let gained: [u32x16<S>; 2] = [(low << SPARE_BITS).bitcast(), (high << SPARE_BITS).bitcast()];
    match words.as_chunks_mut::<LANES>() {
        (whole, _) if at < whole.len() => {
            let (low, high) = whole[at].split_at_mut(LANES / 2);
            (u32x16::from_slice(simd, low) + gained[0]).store_slice(low);
            (u32x16::from_slice(simd, high) + gained[1]).store_slice(high);
        }
        (_, last) => {
            let mut lanes = [0; LANES];
            gained[0].store_slice(&mut lanes[..LANES / 2]);
            gained[1].store_slice(&mut lanes[LANES / 2..]);
            for (word, gained) in last.iter_mut().zip(lanes) {
                *word = word.wrapping_add(gained);
            }
        }
    }
}

/// The flows that the rests of the temperatures drive, with all the rounding: within a column, and
/// from it to the next. `handed` comes with what the column before gave, and takes what the next gets.
#[inline(always)]
fn add_by_rests<S: Simd, const MIRRORED: bool>(
    simd: S,
    [middle, right]: [&Column<'_>; 2],
    handed: &mut [[i16; LANES]],
    dither: Dither,
    words: &mut [u32],
) {
    // With one length for all, one check of an index does for all.
    let lanes = (handed.len() + 2) * LANES;
    let rests = [&middle.rests[..lanes], &right.rests[..lanes]];
    let shares = [&middle.shares[..lanes], &right.shares[..lanes]];
    let [mut below_here, mut below_there] = [i16x32::splat(simd, 0); 2];
    for (at, handed) in handed.iter_mut().enumerate().rev() {
        let ([a, b, _], [c, d, _]) = (shifted(simd, rests[0], at), shifted(simd, shares[0], at));
        let (above, own) = ((a, c), (b, d));
        let ([a, b, _], [c, d, _]) = (shifted(simd, rests[1], at), shifted(simd, shares[1], at));
        let (high, level) = ((a, c), (b, d));
        let down = flow::<S, MIRRORED>(simd, above, own, dither);
        let across = flow::<S, MIRRORED>(simd, own, level, dither);
        let rising = flow::<S, MIRRORED>(simd, own, high, dither);
        let falling = flow::<S, MIRRORED>(simd, above, level, dither);
        // Two flows leave the cell above, and one enters the cell beside that.
        let (leaving, entering) = (down + falling, rising);
        let lost = across + rising - down + leaving.slide::<1>(below_here);
        let gained = i16x32::from_slice(simd, handed) - lost;
        (across + falling + entering.slide::<1>(below_there)).store_slice(handed);
        (below_here, below_there) = (leaving, entering);
        add(simd, (if MIRRORED { -gained } else { gained }).widen(), words, at);
    }
}

/// The flow between cells of some rests and shares, or if mirrored the flow the other way.
#[inline(always)]
fn flow<S: Simd, const MIRRORED: bool>(
    simd: S,
    from: (i16x32<S>, i16x32<S>),
    to: (i16x32<S>, i16x32<S>),
    dither: Dither,
) -> i16x32<S> {
    let difference = if MIRRORED { to.0 - from.0 } else { from.0 - to.0 };
    let eighths = high_half(simd, difference + dither.shift as i16, from.1.min(to.1));
    (eighths + (dither.lift >> (SHARE_BITS - 3)) as i16) >> 3
}

/// The flows that the whole steps drive, in some vectors. They are exact.
#[inline(always)]
fn add_by_steps<S: Simd>(
    simd: S,
    [left, middle, right]: [&Column<'_>; 3],
    vectors: Range<usize>,
    words: &mut [u32],
) {
    let lanes = middle.steps.len();
    let steps = [&left.steps[..lanes], middle.steps, &right.steps[..lanes]];
    let shares = [&left.shares[..lanes], &middle.shares[..lanes], &right.shares[..lanes]];
    for at in vectors {
        let (steps, shares) = (Around::new(simd, steps, at), Around::new(simd, shares, at));
        // Four flows fit 16 bits, and eight do not.
        let [mut earlier, mut later] = [i16x32::splat(simd, 0); 2];
        each_side!(side => {
            let more = steps.earlier[side] - steps.own;
            earlier += high_half(simd, more, shares.earlier[side].min(shares.own));
            let more = steps.later[side] - steps.own;
            later += high_half(simd, more, shares.later[side].min(shares.own));
        });
        let (earlier, later, step) = (earlier.widen(), later.widen(), i32::from(STEP));
        add(simd, ((earlier.0 + later.0) * step, (earlier.1 + later.1) * step), words, at);
    }
}

/// Whether any cell of a vector exchanges heat with a later one, in any tick.
#[inline(always)]
fn flows<S: Simd>(simd: S, [left, middle, right]: [&Column<'_>; 3], at: usize) -> bool {
    let rests = Around::new(simd, [left.rests, middle.rests, right.rests], at);
    let steps = Around::new(simd, [left.steps, middle.steps, right.steps], at);
    let shares = Around::new(simd, [left.shares, middle.shares, right.shares], at);
    let (least, mut any) = (LEAST_DIFFERENCE as i16, i16x32::splat(simd, 0));
    each_side!(side => {
        // Within one step, the low 16 bits tell a small difference.
        let more = (steps.later[side] - steps.own) >> STEP_BITS;
        let difference = rests.later[side] - rests.own + more * (STEP << SHARE_BITS);
        let differs =
            difference.simd_ge(least) | difference.simd_le(-least) | more.abs().simd_gt(1);
        let share = shares.later[side].min(shares.own);
        any = differs.select(any | share, any);
    });
    any.simd_gt(0).any_true()
}
