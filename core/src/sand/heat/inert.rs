//! The exchange where no cell is near a change, so that its heat is its temperature. Where all
//! are also within 128 °C of each other, 16-bit lanes give the same bits at twice the speed.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::super::cell::{Heat, KINDS, RANKS, SPARE_BITS};
use super::super::scan::LANES;
use super::super::sleep::Bands;
use super::SLACK;
use super::stripe::{Lane, Stripe, Wide, Width};

/// The bounds of a rank's inert range fit a byte in steps of 16 °C, rounded inward. With the
/// offset of the scale, 0 °C falls on a step.
const STEP_BITS: u32 = 12;

/// For each rank, its conductivity and the steps at which its inert range starts and ends.
static TABLES: [[u8; RANKS]; 3] = {
    let (mut tables, mut rank) = ([[0; RANKS]; 3], 0);
    while rank < RANKS {
        let (low, high) = KINDS[rank].inert;
        tables[0][rank] = KINDS[rank].conductivity;
        tables[1][rank] = (low as u32).div_ceil(1 << STEP_BITS) as u8;
        tables[2][rank] = match high >> STEP_BITS {
            ..0 => 0,
            256.. => 255,
            step => step as u8,
        };
        rank += 1;
    }
    tables
};

/// A table's entries for 32 tags.
#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &[u8; RANKS], tags: u8x32<S>) -> u8x32<S> {
    let ranks = tags >> 2;
    let within = ranks & 15;
    let part = |part: usize| {
        let entries = fearless_simd::u8x16::from_slice(simd, &table[16 * part..][..16]);
        u8x32::block_splat(entries).swizzle_dyn_within_blocks(within)
    };
    let (odd, high) = ((ranks & 16).simd_eq(16), (ranks & 32).simd_eq(32));
    high.select(odd.select(part(3), part(2)), odd.select(part(1), part(0)))
}

/// The starts of vectors that cover `len` cells. The last may overlap the one before.
#[inline(always)]
fn vectors(len: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(LANES)).map(move |vector| (vector * LANES).min(len - LANES))
}

/// Exchanges heat within some rows if all their cells are inert, and returns the bands in which any flows.
#[inline(always)]
pub fn conduct<S: Simd>(
    simd: S,
    stripe: &mut Stripe<'_>,
    rows: &Range<usize>,
    lanes: &mut [Heat],
) -> Option<Bands> {
    if rows.len() < LANES {
        return None;
    }
    let (mut least, mut most) = (u32::MAX, 0);
    let (mut floor, mut ceiling) = (u8x32::splat(simd, 0), u8x32::splat(simd, 255));
    for column in 0..stripe.width() + 2 {
        let (tags, words) = stripe.column(column, rows);
        if tags[0] == super::super::cell::BORDER {
            continue;
        }
        for &word in words {
            (least, most) = (least.min(word), most.max(word));
        }
        for at in vectors(tags.len()) {
            let tags = u8x32::from_slice(simd, &tags[at..][..LANES]);
            floor = floor.max(look_up(simd, &TABLES[1], tags));
            ceiling = ceiling.min(look_up(simd, &TABLES[2], tags));
        }
        let step = |step: u8| u32::from(step) << STEP_BITS;
        let (least, most) = (least >> SPARE_BITS, most >> SPARE_BITS);
        // No exchange takes a cell outside the range of its neighbours.
        if least < step(floor.reduce_max()) || most > step(ceiling.reduce_min()) {
            return None;
        }
    }
    Some(match (most >> SPARE_BITS) - (least >> SPARE_BITS) {
        ..=0x7fff => stripe.conduct(Narrow(simd), rows, lanes),
        _ => stripe.conduct(Broad(simd), rows, lanes),
    })
}

#[derive(Clone, Copy)]
struct Narrow<S>(S);

impl<S: Simd> Width for Narrow<S> {
    type Lane = i16;

    /// Only differences matter, so the low bits of a temperature are enough.
    #[inline(always)]
    fn read(
        self,
        tags: &[u8],
        words: &[u32],
        temperatures: &mut [i16],
        conductivities: &mut [i16],
    ) {
        for (temperature, word) in temperatures.iter_mut().zip(words) {
            *temperature = (word >> SPARE_BITS) as i16;
        }
        let conductivities: &mut [u16] = bytemuck::cast_slice_mut(conductivities);
        for at in vectors(tags.len()) {
            let (low, high) =
                look_up(self.0, &TABLES[0], u8x32::from_slice(self.0, &tags[at..][..LANES]))
                    .widen();
            (low << 8).store_slice(&mut conductivities[at..][..LANES / 2]);
            (high << 8).store_slice(&mut conductivities[at + LANES / 2..][..LANES / 2]);
        }
    }

    #[inline(always)]
    fn flow(from: [i16; 2], to: [i16; 2], dither: Heat) -> [i16; 2] {
        let difference = from[0].wrapping_sub(to[0]);
        let excess = difference.unsigned_abs().saturating_sub(SLACK as u16);
        let conductivity = (from[1] as u16).min(to[1] as u16);
        let rate = (u32::from(excess).wrapping_mul(conductivity.into()) >> 16) as u16;
        let (amount, sign) = ((rate.wrapping_add(dither as u16) >> 4) as i16, difference >> 15);
        [(amount ^ sign).wrapping_sub(sign), rate as i16]
    }
}

impl Lane for i16 {
    /// An `|` would make the compiler keep the products above in 32 bits.
    #[inline(always)]
    fn either(a: i16, b: i16) -> i16 {
        a.saturating_add(b)
    }

    #[inline(always)]
    fn narrow(heat: Heat) -> i16 {
        heat as i16
    }
}

/// [`Wide`], without its look-up of plateaus.
#[derive(Clone, Copy)]
struct Broad<S>(S);

impl<S: Simd> Width for Broad<S> {
    type Lane = Heat;

    #[inline(always)]
    fn read(
        self,
        tags: &[u8],
        words: &[u32],
        temperatures: &mut [Heat],
        conductivities: &mut [Heat],
    ) {
        for (temperature, word) in temperatures.iter_mut().zip(words) {
            *temperature = (word >> SPARE_BITS) as Heat;
        }
        for at in vectors(tags.len()) {
            let found =
                look_up(self.0, &TABLES[0], u8x32::from_slice(self.0, &tags[at..][..LANES]));
            for (conductivity, &found) in
                conductivities[at..][..LANES].iter_mut().zip(found.as_slice())
            {
                *conductivity = found.into();
            }
        }
    }

    #[inline(always)]
    fn flow(from: [Heat; 2], to: [Heat; 2], dither: Heat) -> [Heat; 2] {
        Wide::flow(from, to, dither)
    }
}
