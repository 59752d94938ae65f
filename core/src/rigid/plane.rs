//! Vectors and rotations.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};

use super::{BITS, ONE, round, scaled, times};
use crate::math::{Vec2, narrow, shift_round_wide};

const QUARTER_TURN: i64 = 26_353_589;
pub const HALF_TURN: i64 = 2 * QUARTER_TURN;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Vector {
    pub x: i64,
    pub y: i64,
}

streamed!(Vector: x y);

impl Vector {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    #[inline(always)]
    pub const fn whole((x, y): (i32, i32)) -> Self {
        Self { x: x as i64 * ONE, y: y as i64 * ONE }
    }

    /// The nearest whole numbers.
    #[inline(always)]
    pub const fn rounded(self) -> (i32, i32) {
        (round(self.x), round(self.y))
    }

    #[inline(always)]
    #[must_use]
    pub fn map(self, with: impl Fn(i64) -> i64) -> Self {
        Self { x: with(self.x), y: with(self.y) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> i64 {
        scaled(self.x.wrapping_mul(other.x).wrapping_add(self.y.wrapping_mul(other.y)), BITS)
    }

    /// Positive if the other points clockwise of this.
    #[inline(always)]
    pub fn cross(self, other: Self) -> i64 {
        self.turned().dot(other)
    }

    /// A quarter turn clockwise.
    #[inline(always)]
    #[must_use]
    pub const fn turned(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// At least its length, and at most 1.12 times that.
    #[inline(always)]
    pub fn reach(self) -> i64 {
        let (x, y) = (self.x.abs(), self.y.abs());
        x.max(y) + x.min(y) / 2
    }

    /// To 16 fraction bits, for up to 32,768.
    pub fn length(self) -> i64 {
        let Self { x, y } = self.map(|part| part >> 8);
        (((x * x + y * y) as u64).isqrt() as i64) << 8
    }

    /// Its direction, or zero if it has none.
    #[must_use]
    pub fn unit(self) -> Self {
        let most = self.x.abs().max(self.y.abs()).max(1);
        let scaled = self.map(|part| (part << BITS) / most);
        let length = ((scaled.x.pow(2) + scaled.y.pow(2)) as u64).isqrt().max(1) as i64;
        scaled.map(|part| (part << BITS) / length)
    }

    /// Its length and its direction, both to the last bit or two. No vector points right.
    #[inline]
    pub fn polar(self) -> (i64, Self) {
        if self == Self::ZERO {
            return (0, Rotation::NONE.0);
        }
        // Scaled so that the larger part has 30 bits.
        let bits = 64 - (self.x.abs() | self.y.abs()).leading_zeros();
        let (down, up) = (bits.saturating_sub(30), 30u32.saturating_sub(bits));
        let scaled = self.map(|part| part << up >> down);
        let length = ((scaled.x.pow(2) + scaled.y.pow(2)) as u64).isqrt() as i64;
        let inverse = (1 << 60) / length;
        (length << down >> up, scaled.map(|part| shift_round_wide(part * inverse, 60 - BITS)))
    }

    /// The same direction, but no longer than `most`.
    #[must_use]
    pub fn at_most(self, most: i64) -> Self {
        match self.reach() > most && self.length() > most {
            true => self.unit() * most,
            false => self,
        }
    }
}

impl From<Vec2> for Vector {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x: x.to_bits().into(), y: y.to_bits().into() }.map(|part| part << (BITS - 16))
    }
}

impl From<Vector> for Vec2 {
    fn from(vector: Vector) -> Self {
        let Vector { x, y } = vector.map(|part| shift_round_wide(part, BITS - 16));
        Self::new(narrow(x), narrow(y))
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Neg for Vector {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

/// By a number with 24 fraction bits.
impl Mul<i64> for Vector {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: i64) -> Self {
        self.map(|part| times(part, factor))
    }
}

impl AddAssign for Vector {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// Where an angle takes the x axis: its cosine and its sine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Rotation(pub Vector);

impl Rotation {
    pub const NONE: Self = Self(Vector { x: ONE, y: 0 });

    /// An angle as whole quarter turns, from 0 to 3, and the rest, which is at most an eighth.
    pub fn split(angle: i64) -> (u32, Self) {
        let quarters = (angle + QUARTER_TURN / 2).div_euclid(QUARTER_TURN);
        let rest = angle - quarters * QUARTER_TURN;
        let square = times(rest, rest);
        let series = |divisors: [u32; 3]| {
            let term = |inner, divisor| ONE - i64::from(times(square, inner) as u32 / divisor);
            divisors.into_iter().fold(ONE, term)
        };
        let (cos, sin) = (series([30, 12, 2]), times(rest, series([42, 20, 6])));
        (quarters as u32 & 3, Self(Vector { x: cos, y: sin }))
    }

    #[inline]
    pub fn new(angle: i64) -> Self {
        let (quarters, rest) = Self::split(angle);
        Self((0..quarters).fold(rest.0, |axis, _| axis.turned()))
    }

    /// The angle that gives it, within half a turn either way.
    pub fn angle(self) -> i64 {
        let miss = |angle: i64| Self::new(angle).turn_back(self.0);
        let nearest = (-1..=2).map(|quarters| quarters * QUARTER_TURN).max_by_key(|&it| miss(it).x);
        let angle = (0..4).fold(nearest.unwrap_or(0), |angle, _| angle + miss(angle).y);
        if angle > HALF_TURN { angle - 2 * HALF_TURN } else { angle }
    }

    #[inline(always)]
    pub fn turn(self, vector: Vector) -> Vector {
        Self(Vector { x: self.0.x, y: -self.0.y }).turn_back(vector)
    }

    #[inline(always)]
    pub fn turn_back(self, vector: Vector) -> Vector {
        Vector { x: self.0.dot(vector), y: self.0.cross(vector) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rotations_agree_with_floats_and_quarter_turns_are_exact() {
        for angle in (-HALF_TURN..=HALF_TURN).step_by(4099) {
            let (Rotation(found), (sin, cos)) =
                (Rotation::new(angle), (angle as f64 / ONE as f64).sin_cos());
            assert!(
                (found.x as f64 / ONE as f64 - cos).hypot(found.y as f64 / ONE as f64 - sin) < 5e-6
            );
            assert!((Rotation(found).angle() - angle + 64).rem_euclid(2 * HALF_TURN) <= 128);
        }
        assert_eq!(Rotation::new(QUARTER_TURN).turn(Vector::whole((3, 1))), Vector::whole((-1, 3)));
    }
}
