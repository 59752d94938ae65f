//! The exchange of heat in one stripe, for a processor with no vector unit and few registers.
//!
//! Each pair is met once. The loops are small and not inlined, so that each has all the registers.

use core::hint::{black_box, cold_path};
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::super::cell::{Heat, SPARE, SPARE_BITS};
use super::super::elements;
use super::super::sleep::bands_of;
use super::super::table::MILD;
use super::super::tag::{Tag, clear_acted};
use super::super::version::Version;
use super::law::{Dither, SHARE_BITS, is_flowing};
use super::{Found, STRIPE, Stripe};

/// A cell's part in the exchange.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lane {
    /// Above the start of [`MILD`].
    temperature: Heat,
    conductivity: Heat,
    gained: Heat,
}

/// The lanes of a cell and of the one on its right. With both in one row, one pointer reaches all
/// that a cell meets. The rows of the next column start one lane further on.
type Row = [Lane; 2];

const AIR_CONDUCTIVITY: Heat = elements::AIR_CONDUCTIVITY as Heat;

/// The words of scratch that a stripe needs.
pub const fn scratch_len(stride: usize) -> usize {
    (2 * stride + STRIPE + 1) * size_of::<Lane>() / size_of::<Heat>()
}

/// Exchanges heat within some rows.
pub fn conduct<V: Version>(
    stripe: &mut Stripe<'_, V>,
    rows: &Range<usize>,
    scratch: &mut [Heat],
) -> Found {
    let mut common = None;
    if (0..stripe.width() + 2)
        .all(|column| is_even(stripe.version, stripe.column(column, rows), &mut common))
    {
        (1..=stripe.width()).for_each(|column| clear_acted(stripe.column_mut(column, rows).0));
        return Found::default();
    }
    let lanes: &mut [Lane] = bytemuck::cast_slice_mut(&mut scratch[..scratch_len(stripe.stride)]);
    let (len, band_bits, mut found) = (rows.len(), stripe.band_bits, Found::default());
    for column in 0..stripe.width() + 2 {
        // There is a row before and after the cells, which conducts nothing.
        let all: &mut [Row] = &mut lanes[column..].as_chunks_mut().0[..len + 2];
        (all[0][1], all[len + 1][1]) = (Lane::zeroed(), Lane::zeroed());
        let (tags, words) = stripe.column(column, rows);
        if !read_mild(stripe.version, tags, words, &mut all[1..]) {
            read(stripe.version, tags, words, &mut all[1..]);
            found.reactive = bands_of(rows, band_bits);
        }
        // A band is searched for flows until one is found. Those that have any are done as one.
        let mut first = if column == 0 { len } else { 0 };
        while first < len {
            let band = (rows.start + first) >> band_bits;
            let known = (found.flowing >> band).trailing_ones() as usize;
            let end = (((band + known.max(1)) << band_bits) - rows.start).min(len);
            let part = &mut all[first..end + 2];
            if known > 0 || flows(part) {
                found.flowing |= 1 << band;
                exchange(part, stripe.dither);
            } else {
                part[1..=end - first].iter_mut().for_each(|[_, lane]| lane.gained = 0);
            }
            first = end;
        }
        if column > 1 {
            let (tags, words) = stripe.column_mut(column - 1, rows);
            write(&all[1..], words);
            clear_acted(tags);
        }
    }
    found
}

/// Whether all cells are mild, and those that conduct have the heat that is `common` to all so far.
#[inline(never)]
fn is_even<V: Version>(
    version: V,
    (mut tags, mut words): (&[V::Tag], &[u32]),
    common: &mut Option<u32>,
) -> bool {
    while let (Some(&tag), Some(&word)) = (tags.first(), words.first()) {
        let (limit, heat) = (version.kind(tag).mild_limit, word >> SPARE_BITS);
        let conducts = limit & 255 != 0;
        if (heat << SPARE_BITS | SPARE).wrapping_sub((MILD.start as u32) << SPARE_BITS) >= limit
            || conducts && *common.get_or_insert(heat) != heat
        {
            return false;
        }
        let like = leading_like(tags, words, tag, heat);
        (tags, words) = (&tags[like..], &words[like..]);
    }
    true
}

/// How many cells from the first on have this tag and this heat.
#[inline(never)]
fn leading_like<T: Tag>(tags: &[T], words: &[u32], tag: T, heat: u32) -> usize {
    let cells = tags.iter().zip(words);
    cells.take_while(|&(&own, &word)| own == tag && word >> SPARE_BITS == heat).count()
}

/// Returns false, having read only some, if a cell may not be mild.
fn read_mild<V: Version>(version: V, tags: &[V::Tag], words: &[u32], rows: &mut [Row]) -> bool {
    let (rows, last_rows) = rows[..tags.len()].as_chunks_mut();
    let ((tags, last_tags), (words, last_words)) = (tags.as_chunks(), words.as_chunks());
    read_mild_tens(version, tags, words, rows)
        && read_mild_cells(version, last_tags, last_words, last_rows)
}

/// The compiler does not unroll a loop that may end early, unless it knows the length.
#[inline(never)]
fn read_mild_tens<V: Version>(
    version: V,
    tags: &[[V::Tag; 10]],
    words: &[[u32; 10]],
    rows: &mut [[Row; 10]],
) -> bool {
    for ((tags, words), rows) in tags.iter().zip(words).zip(rows) {
        if !read_mild_cells(version, tags, words, rows) {
            return false;
        }
    }
    true
}

#[inline(always)]
fn read_mild_cells<V: Version>(
    version: V,
    tags: &[V::Tag],
    words: &[u32],
    rows: &mut [Row],
) -> bool {
    for ((&tag, &word), [_, lane]) in tags.iter().zip(words).zip(rows) {
        let limit = version.kind(tag).mild_limit;
        let above = word.wrapping_sub((MILD.start as u32) << SPARE_BITS);
        if above >= limit {
            return false;
        }
        (lane.temperature, lane.conductivity) =
            ((above >> SPARE_BITS) as Heat, limit as Heat & 255);
    }
    true
}

#[inline(never)]
fn read<V: Version>(version: V, tags: &[V::Tag], words: &[u32], rows: &mut [Row]) {
    for ((&tag, &word), [_, lane]) in tags.iter().zip(words).zip(rows) {
        lane.temperature = version.kind(tag).temperature(word) - MILD.start;
        lane.conductivity = version.kind(tag).conductivity.into();
    }
}

#[inline(never)]
fn write(rows: &[Row], mut words: &mut [u32]) {
    let add = |rows: &[Row], words: &mut [u32]| {
        for (word, [lane, _]) in words.iter_mut().zip(rows) {
            *word = word.wrapping_add_signed(lane.gained << SPARE_BITS);
        }
    };
    // Five rows are as far as an instruction's offset reaches.
    let mut rows = &rows[..words.len()];
    while let (Some(rows), Some(words)) = (rows.split_off(..5), words.split_off_mut(..5)) {
        add(rows, words);
    }
    add(rows, words);
}

/// Whether [`exchange`] would move heat in any tick.
#[inline(never)]
fn flows(rows: &[Row]) -> bool {
    rows.array_windows().any(|[[high, above], [level, cell], [low, _]]| {
        [high, level, low, above].into_iter().any(|other| {
            let difference = other.temperature.wrapping_sub(cell.temperature);
            is_flowing(difference, cell.conductivity.min(other.conductivity))
        })
    })
}

/// Lets each cell on the right meet the one above it and the three on its left.
#[inline(never)]
fn exchange(rows: &mut [Row], dither: Dither) {
    // `black_box` keeps the compiler from holding lanes in registers that it does not have.
    let mut rows = black_box(rows);
    while let [a, b, c, d, e, ..] = &mut *rows {
        meet([&mut *a, &mut *b, &mut *c], dither);
        meet([b, &mut *c, &mut *d], dither);
        meet([c, d, e], dither);
        rows = &mut rows[3..];
    }
    while let [a, b, c, ..] = &mut *rows {
        meet([a, b, c], dither);
        rows = &mut rows[1..];
    }
}

#[inline(always)]
fn meet([[high, above], [level, cell], [low, _]]: [&mut Row; 3], dither: Dither) {
    let (Lane { temperature, conductivity, .. }, mut gained) = (*cell, 0);
    let mut take = |other: &mut Lane, flow: Heat| {
        other.gained = other.gained.wrapping_sub(flow);
        gained = flow.wrapping_add(gained);
    };
    let flow = |other: &Lane, conductivity| {
        dither.flow(other.temperature.wrapping_sub(temperature), conductivity)
    };
    // Half of most worlds is air, where most flows round to nothing.
    if conductivity == AIR_CONDUCTIVITY {
        // The `^` changes nothing, but keeps the compiler from taking this sum apart.
        let base = dither.product(-temperature, AIR_CONDUCTIVITY) ^ dither.lift >> SHARE_BITS;
        for other in [above, high, level, low] {
            match other.temperature.wrapping_mul(AIR_CONDUCTIVITY).wrapping_add(base) >> SHARE_BITS
            {
                0 => {}
                most if other.conductivity >= AIR_CONDUCTIVITY => take(other, most),
                _ => {
                    cold_path();
                    take(other, flow(other, other.conductivity));
                }
            }
        }
    } else {
        for other in [above, high, level, low] {
            // Without this branch, the compiler puts off the sum and runs out of registers.
            match flow(other, conductivity.min(other.conductivity)) {
                0 => {}
                flow => take(other, flow),
            }
        }
    }
    cell.gained = gained;
    black_box(());
}
