//! Rigid bodies in the plane, and the impulses that keep them apart or together. The sand's
//! pieces and the rig each find their own contacts, and this solves them.
//!
//! Every number has 24 fraction bits unless it says otherwise. Lengths are in cells, angles in
//! radians clockwise on the screen, and times in ticks.

// The pieces and the rig each use a part of it.
#![cfg_attr(not(all(feature = "pieces", feature = "workshop")), allow(dead_code, unused_imports))]

mod axis;
mod band;
mod blow;
mod body;
mod contact;
mod link;
mod pairs;
mod plane;
mod rows;
mod shape;

pub(crate) use band::{Factors, factorize};
pub(crate) use blow::strike;
pub(crate) use body::{Body, TOP_SPEED};
pub(crate) use contact::{Contact, Touch, brace, relax, solve, solve_unmended, warm_start};
pub(crate) use link::Link;
pub(crate) use pairs::{Contacts, Impulse, Memory, Pair, Room, each_touching};
pub(crate) use plane::{HALF_TURN, Rotation, Vector};
pub(crate) use rows::{Row, solve_positions, solve_velocities};
pub(crate) use shape::{Near, Shape};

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

/// `product / 2^bits`, to the nearest. Halves go up, which saves the solver a fifth of its time.
#[inline(always)]
const fn scaled(product: i64, bits: u32) -> i64 {
    product.wrapping_add(1 << (bits - 1)) >> bits
}

/// `a * b / 2^bits` for any two numbers. It stays within 2^60.
pub(crate) fn wide_times(a: i64, b: i64, bits: u32) -> i64 {
    let product = i128::from(a) * i128::from(b);
    ((product + (1 << (bits - 1)) + (product >> 127)) >> bits).clamp(-1 << 60, 1 << 60) as i64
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
