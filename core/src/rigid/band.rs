//! An exact solve for rows that follow each other along a chain, as the guess that
//! [conjugate gradients](super::rows) start each step from. A rope then takes one step, not one
//! for each link.
//!
//! Rows that share a body are coupled only within a short run of the list. That leaves a banded
//! matrix which is still positive, and Gauss's elimination takes linear time.

use bytemuck::{Pod, Zeroable};

use super::axis::Motion;
use super::{BITS, Body, ONE, Row, times, wide_times};

/// Two welds are six rows.
const WIDTH: usize = 5;

/// Joints that say the same twice would leave nothing to divide by.
const LEAST_PIVOT: i64 = ONE >> 18;

/// One row of the two triangular factors.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Factors {
    /// Of the rows before it, the nearest first: how much of each has been taken from it, and how
    /// much it acts on each.
    lower: [i32; WIDTH],
    upper: [i32; WIDTH],
    inverse_pivot: i64,
}

/// How fast a unit impulse of one row makes another part, through one of its two bodies.
fn coupling(to: &Row, from: &Row, body: u16) -> i64 {
    let [side, other] = [from, to].map(|row| usize::from(row.bodies[1] == body));
    let mut unit = Motion::STILL;
    unit.apply_to(side, &from.axis, from.way(), if side == 0 { ONE } else { -ONE });
    unit.0.swap(side, other);
    unit.1.swap(side, other);
    unit.parting(&to.axis, to.way())
}

/// Fills one of `factors` for each of the first rows.
pub fn factorize(bodies: &mut [Body], rows: &[Row], factors: &mut [Factors]) {
    let rows = &rows[..factors.len()];
    // A body's `turn` is the row at which its present run has started.
    rows.iter()
        .flat_map(|row| row.bodies)
        .for_each(|id| bodies[usize::from(id)].turn = i64::MIN / 2);
    for (nth, row) in rows.iter().enumerate() {
        let (mut lower, mut upper) = ([0; WIDTH], [0; WIDTH]);
        for id in row.bodies {
            let body = &mut bodies[usize::from(id)];
            if nth as i64 - body.turn > WIDTH as i64 || body.is_fixed() {
                body.turn = nth as i64;
            }
            for (back, earlier) in rows[body.turn as usize..nth].iter().rev().enumerate() {
                if earlier.bodies.contains(&id) {
                    lower[back] += coupling(row, earlier, id);
                    upper[back] += coupling(earlier, row, id);
                }
            }
        }
        let mut pivot = ONE + row.yielding(ONE) + LEAST_PIVOT;
        for back in (0..WIDTH.min(nth)).rev() {
            let earlier = &factors[nth - 1 - back];
            for further in back + 1..WIDTH {
                lower[back] -= times(lower[further], earlier.upper[further - back - 1].into());
                upper[back] -= times(upper[further], earlier.lower[further - back - 1].into());
            }
            let narrow = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into());
            (lower[back], upper[back]) =
                (narrow(wide_times(lower[back], earlier.inverse_pivot, BITS)), narrow(upper[back]));
            pivot -= times(lower[back], upper[back]);
        }
        let [lower, upper] = [lower, upper].map(|band| band.map(|value| value as i32));
        factors[nth] =
            Factors { lower, upper, inverse_pivot: (ONE << BITS) / pivot.max(LEAST_PIVOT) };
    }
}

/// Replaces the `guess` of each of the first rows, which is its error, with the impulse that takes
/// all those errors away.
pub(super) fn substitute(rows: &mut [Row], factors: &[Factors]) {
    let bounded = |value: i64| value.clamp(-1 << 50, 1 << 50);
    for (nth, factors) in factors.iter().enumerate() {
        let earlier = rows[..nth].iter().rev().zip(factors.lower).filter(|it| it.1 != 0);
        let taken: i64 =
            earlier.map(|(row, share)| wide_times(row.guess, share.into(), BITS)).sum();
        rows[nth].guess = bounded(rows[nth].guess - taken);
    }
    for (nth, factors) in factors.iter().enumerate().rev() {
        let guess = bounded(wide_times(rows[nth].guess, factors.inverse_pivot, BITS));
        rows[nth].guess = guess;
        for (row, share) in rows[..nth].iter_mut().rev().zip(factors.upper).filter(|it| it.1 != 0) {
            row.guess -= wide_times(guess, share.into(), BITS);
        }
    }
}
