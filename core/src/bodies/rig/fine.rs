//! The rig's arithmetic: lengths with 32 fraction bits, scaled by shares with 30.
//!
//! In a substep, gravity of 20 adds 20/960² cells a substep to a velocity. That is 1.4 units with
//! 16 fraction bits, and 93,207 with 32. No product needs more than 32 x 32 bits.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};

use super::{Pair, STEPS_PER_SECOND};
use crate::math::{Cells, Decimal, Vec2, div_round, narrow, shift_round_wide};

/// One cell.
pub const CELL: i64 = 1 << 32;

/// A number from -1 to 1 with 30 fraction bits. `length * share` rounds to the nearest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Share(pub i32);

impl Share {
    pub const ZERO: Self = Self(0);
    pub const HALF: Self = Self(1 << 29);
    pub const ONE: Self = Self(1 << 30);

    /// `part / whole`, where `0 <= part` and `0 < whole`; at most 1.
    pub fn of(part: i64, whole: i64) -> Self {
        let excess = 31u32.saturating_sub(whole.leading_zeros());
        Self((((part.min(whole) >> excess) << 30) / (whole >> excess)) as i32)
    }

    pub fn from_decimal(value: Decimal) -> Self {
        Self(value.to_bits(30) as i32)
    }

    /// What is left of 1.
    #[must_use]
    pub fn rest(self) -> Self {
        Self(Self::ONE.0 - self.0)
    }
}

impl Mul<Share> for i64 {
    type Output = Self;

    /// For values within 2^61.
    #[inline]
    fn mul(self, share: Share) -> Self {
        let (high, low) = ((self >> 30) as i32, self as i32 & (Share::ONE.0 - 1));
        let share = Self::from(share.0);
        Self::from(high) * share + shift_round_wide(Self::from(low) * share, 30)
    }
}

/// A direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Normal {
    pub x: Share,
    pub y: Share,
}

impl Normal {
    pub const RIGHT: Self = Self { x: Share::ONE, y: Share::ZERO };

    /// A quarter turn on, from x toward y.
    #[must_use]
    pub const fn turned(self) -> Self {
        Self { x: Share(-self.y.0), y: self.x }
    }
}

impl Mul<i64> for Normal {
    type Output = Fine;

    #[inline]
    fn mul(self, length: i64) -> Fine {
        Fine { x: length * self.x, y: length * self.y }
    }
}

/// A place in cells, or a velocity in cells a substep, with 32 fraction bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Fine {
    pub x: i64,
    pub y: i64,
}

streamed!(Fine: x y);

impl Fine {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    /// From cells a second to cells a substep.
    #[must_use]
    pub fn per_step(self) -> Self {
        self.map(|part| div_round(part, STEPS_PER_SECOND))
    }

    #[inline]
    #[must_use]
    pub fn map(self, with: impl Fn(i64) -> i64) -> Self {
        Self { x: with(self.x), y: with(self.y) }
    }

    /// Its part in a direction.
    #[inline]
    pub fn along(self, normal: Normal) -> i64 {
        self.x * normal.x + self.y * normal.y
    }

    /// At least its length, and at most 1.42 times that.
    #[inline]
    pub fn reach(self) -> i64 {
        self.x.abs() + self.y.abs()
    }

    /// Its length and its direction, to nine digits. No vector points right.
    pub fn polar(self) -> (i64, Normal) {
        if self == Self::ZERO {
            return (0, Normal::RIGHT);
        }
        // Scaled so that the larger part has 30 bits.
        let bits = 64 - (self.x.abs() | self.y.abs()).leading_zeros();
        let (down, up) = (bits.saturating_sub(30), 30u32.saturating_sub(bits));
        let [x, y] = [self.x, self.y].map(|part| i64::from((part << up >> down) as i32));
        let length = ((x * x + y * y) as u64).isqrt() as i64;
        let inverse = (1 << 61) / length;
        let [x, y] = [x, y].map(|part| Share(shift_round_wide(part * inverse, 31) as i32));
        (length << down >> up, Normal { x, y })
    }

    /// To 16 fraction bits.
    #[inline]
    pub fn coarse(self) -> Vec2 {
        Vec2::new(coarse(self.x), coarse(self.y))
    }
}

/// A length to 16 fraction bits. It saturates.
#[inline]
pub fn coarse(length: i64) -> Cells {
    narrow(shift_round_wide(length, 16))
}

impl From<Vec2> for Fine {
    #[inline]
    fn from(vector: Vec2) -> Self {
        Self { x: i64::from(vector.x.to_bits()) << 16, y: i64::from(vector.y.to_bits()) << 16 }
    }
}

impl From<Pair> for Fine {
    fn from(pair: Pair) -> Self {
        Self { x: pair.0.to_bits(32), y: pair.1.to_bits(32) }
    }
}

impl Add for Fine {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Fine {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Fine {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self.map(|part| -part)
    }
}

impl Mul<Share> for Fine {
    type Output = Self;

    #[inline]
    fn mul(self, share: Share) -> Self {
        if share == Share::ONE { self } else { self.map(|part| part * share) }
    }
}

impl AddAssign for Fine {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fine {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn polar_form_agrees_with_floats(x in -1i64 << 47..1 << 47, y in -1i64 << 47..1 << 47, down in 0..30) {
            let vector = Fine { x: x >> down, y: y >> down };
            let (length, normal) = vector.polar();
            let exact = (vector.x as f64).hypot(vector.y as f64);
            assert!((length as f64 - exact).abs() <= 1.0 + exact * 1e-8);
            assert!((normal * length - vector).reach() as f64 <= 4.0 + exact * 2e-8);
        }
    }
}
