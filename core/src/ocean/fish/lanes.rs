//! What a fish sees of the others, sixteen at a time. It gives the sums of [`NeighbourSums::of`].

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16};

use super::grid::{LANES, Run, Survey, VISION};
use super::neighbours::{ELBOW_ROOM, GAZE_BITS, NeighbourSums};
use crate::ocean::arrow::Arrow;

#[inline(always)]
pub fn neighbour_sums<S: Simd>(
    simd: S,
    seen: Arrow,
    gaze: Arrow,
    survey: &Survey<'_>,
) -> NeighbourSums {
    const COUNTING: [i16; LANES] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16];
    const SIGHT: i16 = (VISION * VISION) as i16;
    let zero = i16x16::splat(simd, 0);
    let (mut offset, mut crowding, mut motion) = ([zero; 3], [zero; 3], [zero; 3]);
    let gaze = [zero + gaze.x as i16, zero + gaze.y as i16, zero + gaze.z as i16];
    let (runs, count) = survey.runs(seen);
    for &Run { ref slots, from } in &runs[..count] {
        let len = slots.end.saturating_sub(slots.start);
        let rounds = len.div_ceil(LANES);
        let ([x, y, z], [u, v, w]) = (survey.places, survey.motions);
        let lanes = |array| in_lanes(array, slots.start, rounds);
        let (places, motions) = ([lanes(x), lanes(y), lanes(z)], [lanes(u), lanes(v), lanes(w)]);
        let from = [zero + from[0], zero + from[1], zero + from[2]];
        for round in 0..rounds {
            let mut apart = [zero; 3];
            let (mut square, mut ahead) = (zero.cast_unsigned(), zero);
            for axis in 0..3 {
                apart[axis] = i16x16::load_array_ref(simd, &places[axis][round]) - from[axis];
                // Squares across two cells fit 16 bits. Those from floor to surface would not.
                let near = if axis == 2 { apart[axis].abs().min(255) } else { apart[axis] };
                square = square.saturating_add((near * near).cast_unsigned());
                ahead += apart[axis] * gaze[axis];
            }
            let square = square.min(SIGHT as u16 + 1).cast_signed();
            let behind = ahead.min(zero) >> GAZE_BITS;
            let left = (len - round * LANES).min(LANES) as i16;
            // Each is negative for a fish that is too far, in the blind spot, or past the run.
            let margins = (zero + SIGHT - square)
                | (square - behind * behind)
                | (zero + left - i16x16::load_array(simd, COUNTING));
            let seen = !(margins >> 15);
            let closeness = (zero + (ELBOW_ROOM * ELBOW_ROOM) as i16 - square).max(zero) >> 5;
            let weight = (closeness * closeness) >> 9;
            for axis in 0..3 {
                offset[axis] += apart[axis] & seen;
                crowding[axis] += (apart[axis] & seen) * weight;
                motion[axis] += i16x16::load_array_ref(simd, &motions[axis][round]) & seen;
            }
        }
    }
    let ([a, b, c], [d, e, f], [g, h, last]) = (offset, crowding, motion);
    let even = fold(fold(halve(a), halve(e)), fold(halve(c), halve(g)));
    let odd = fold(fold(halve(b), halve(f)), fold(halve(d), halve(h)));
    let [a, b, c, d, e, f, g, h] = fold(even, odd).to_array();
    NeighbourSums { offset: [a, b, c], crowding: [d, e, f], motion: [g, h, last.reduce_sum()] }
}

#[inline(always)]
fn in_lanes(array: &[i16], start: usize, rounds: usize) -> &[[i16; LANES]] {
    &array[start..].as_chunks().0[..rounds]
}

#[inline(always)]
fn halve<S: Simd>(lanes: i16x16<S>) -> i16x8<S> {
    let (low, high) = lanes.split();
    low + high
}

/// Adds the halves of each and interleaves the results. Three rounds total eight vectors at once.
#[inline(always)]
fn fold<S: Simd>(a: i16x8<S>, b: i16x8<S>) -> i16x8<S> {
    a.zip_low(b) + a.zip_high(b)
}
