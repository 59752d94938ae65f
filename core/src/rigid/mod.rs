//! Rigid bodies in the plane, and the impulses that keep them apart. It knows nothing of shapes:
//! a scene finds the contacts, and this solves them.
//!
//! Every number has 24 fraction bits unless it says otherwise. Lengths are in cells, angles in
//! radians clockwise on the screen, and times in ticks.

mod body;
mod contact;
mod plane;

pub(crate) use body::{Body, TOP_SPEED};
pub(crate) use contact::{Contact, Touch, brace, relax, solve, warm_start};
pub(crate) use plane::{HALF_TURN, Rotation, Vector};

use crate::math::shift_round_wide;

const BITS: u32 = 24;

/// A cell, a radian, or the whole of something.
pub(crate) const ONE: i64 = 1 << BITS;

/// With four, a pile sinks into itself.
pub(crate) const SUBSTEPS: i64 = 1 << SUBSTEP_BITS;
const SUBSTEP_BITS: u32 = 3;

/// The product, which has to be under 32,768. Only a forged snapshot makes it wrap.
#[inline(always)]
pub(crate) const fn times(a: i64, b: i64) -> i64 {
    scaled(a.wrapping_mul(b), BITS)
}

/// [`shift_round_wide`] for a product that may have wrapped.
#[inline(always)]
const fn scaled(product: i64, bits: u32) -> i64 {
    product.wrapping_add((1 << (bits - 1)) + (product >> 63)) >> bits
}

/// The nearest whole number.
#[inline(always)]
pub(crate) const fn round(value: i64) -> i32 {
    ((value + ONE / 2) >> BITS) as i32
}

/// What a substep has of a rate for a whole tick.
#[inline(always)]
pub(crate) const fn per_substep(rate: i64) -> i64 {
    shift_round_wide(rate, SUBSTEP_BITS)
}
