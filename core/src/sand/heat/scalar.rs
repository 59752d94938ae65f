//! The exchange of heat in one stripe, for a processor with no vector unit and few registers.
//!
//! Each pair is met once, and most leave at the first comparison. The flows are those of
//! [`rate`](super::rate) and [`dither`](super::dither), added straight into copies of the words.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::super::cell::{ACTED, Heat, SPARE, SPARE_BITS, kind};
use super::super::sleep::Bands;
use super::SLACK;
use super::stripe::Stripe;

// A product is in 4096ths of a unit, which is where a word has its spare bits.
const _: () = assert!(SPARE_BITS == 8 + 4);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lane {
    temperature: Heat,
    conductivity: u32,
    word: u32,
    /// The bits of all products in this row so far.
    products: u32,
}

/// Exchanges heat within some rows, and returns the bands in which any flows.
pub fn conduct(stripe: &mut Stripe<'_>, rows: &Range<usize>, lanes: &mut [Heat]) -> Bands {
    // Each column has a lane before and after its cells, which conducts nothing.
    let len = rows.len();
    let lanes: &mut [Lane] = bytemuck::cast_slice_mut(&mut lanes[..8 * (len + 2)]);
    lanes.fill(Lane::zeroed());
    let (mut left, mut here) = lanes.split_at_mut(len + 2);
    for column in 0..stripe.width() + 2 {
        core::mem::swap(&mut left, &mut here);
        let (tags, words) = stripe.column(column, rows);
        read(tags, words, &mut here[1..]);
        if column > 0 {
            exchange(left, here, (stripe.dither as u32) << 8);
        }
        if let Some(top) = column.checked_sub(2).map(|done| done * stripe.stride) {
            let cells = top + rows.start..top + rows.end;
            write(&left[1..], &mut stripe.tags[cells.clone()], &mut stripe.words[cells]);
        }
    }
    let products = left[1..].iter().zip(&here[1..]).map(|(a, b)| a.products | b.products);
    let flows = rows.clone().zip(products).filter(|(_, products)| products >> 8 != 0);
    flows.fold(0, |bands, (row, _)| bands | 1 << (row >> stripe.band_bits))
}

// The three loops are not inlined, so that each has all the registers.
#[inline(never)]
fn read(tags: &[u8], words: &[u32], lanes: &mut [Lane]) {
    for ((&tag, &word), lane) in tags.iter().zip(words).zip(lanes) {
        lane.word = word;
        lane.conductivity = kind(tag).conductivity.into();
        lane.temperature = kind(tag).temperature(word);
    }
}

#[inline(never)]
fn write(lanes: &[Lane], tags: &mut [u8], words: &mut [u32]) {
    for ((tag, word), lane) in tags.iter_mut().zip(words).zip(lanes) {
        (*tag, *word) = (*tag & !ACTED, lane.word);
    }
}

/// Lets each cell of a column meet the one above it and the three on its left.
#[inline(never)]
fn exchange(left: &mut [Lane], here: &mut [Lane], dither: u32) {
    let (mut left, mut here) = (left, here);
    while let ([high, level, low, ..], [above, cell, ..]) = (&mut *left, &mut *here) {
        let mut own = Lane { products: 0, ..*cell };
        meet(&mut own, high, dither);
        meet(&mut own, level, dither);
        meet(&mut own, low, dither);
        meet(&mut own, above, dither);
        cell.word = own.word;
        cell.products |= own.products;
        (left, here) = (&mut left[1..], &mut here[1..]);
    }
}

#[inline(always)]
fn meet(cell: &mut Lane, other: &mut Lane, dither: u32) {
    let difference = cell.temperature.wrapping_sub(other.temperature);
    let mut amount = |excess: Heat| {
        let product = (excess as u32).wrapping_mul(cell.conductivity.min(other.conductivity));
        cell.products |= product;
        product.wrapping_add(dither) & !SPARE
    };
    if difference > SLACK {
        let amount = amount(difference - SLACK);
        (cell.word, other.word) = (cell.word.wrapping_sub(amount), other.word.wrapping_add(amount));
    } else if difference < -SLACK {
        let amount = amount(-SLACK - difference);
        (cell.word, other.word) = (cell.word.wrapping_add(amount), other.word.wrapping_sub(amount));
    }
}
