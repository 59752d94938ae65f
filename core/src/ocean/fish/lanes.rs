//! What a fish sees of the others, sixteen at a time. It gives the sums of [`Company::of`].

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16};

use super::super::arrow::Arrow;
use super::grid::{LANES, Survey, VISION};
use super::neighbours::{Company, ELBOW_ROOM, GAZE_BITS};

#[inline(always)]
pub fn company<S: Simd>(simd: S, seen: Arrow, gaze: Arrow, survey: &Survey<'_>) -> Company {
    const COUNTING: [i16; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    let zero = i16x16::splat(simd, 0);
    let (mut offset, mut crowding, mut motion) = ([zero; 3], [zero; 3], [zero; 3]);
    let (runs, count) = survey.runs(seen);
    for run in &runs[..count] {
        let mut first = run.slots.start;
        while first < run.slots.end {
            let mut apart = [zero; 3];
            let (mut square, mut ahead) = (zero, zero);
            for (axis, gaze) in gaze.to_array().into_iter().enumerate() {
                let places = i16x16::from_slice(simd, &survey.places[axis][first..first + LANES]);
                apart[axis] = places - run.from[axis];
                // Just out of sight is as good as far out, and keeps the squares in 16 bits.
                let near = apart[axis].abs().min(VISION as i16 + 1);
                square += near * near;
                ahead += apart[axis] * gaze as i16;
            }
            let behind = ahead.min(zero) >> GAZE_BITS;
            let left = (run.slots.end - first).min(LANES) as i16;
            let unseen = square.simd_gt((VISION * VISION) as i16)
                | (behind * behind).simd_gt(square)
                | i16x16::from_slice(simd, &COUNTING).simd_gt(left - 1);
            let seen = !unseen.to_vector();
            let closeness = (zero + (ELBOW_ROOM * ELBOW_ROOM) as i16 - square).max(zero) >> 5;
            let weight = (closeness * closeness) >> 9;
            for axis in 0..3 {
                let motions = i16x16::from_slice(simd, &survey.motions[axis][first..first + LANES]);
                offset[axis] += apart[axis] & seen;
                crowding[axis] += (apart[axis] & seen) * weight;
                motion[axis] += motions & seen;
            }
            first += LANES;
        }
    }
    let ([a, b, c], [d, e, f], [g, h, last]) = (offset, crowding, motion);
    let even = fold(fold(halve(a), halve(e)), fold(halve(c), halve(g)));
    let odd = fold(fold(halve(b), halve(f)), fold(halve(d), halve(h)));
    let [a, b, c, d, e, f, g, h] = fold(even, odd).to_array();
    Company { offset: [a, b, c], crowding: [d, e, f], motion: [g, h, last.reduce_sum()] }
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
