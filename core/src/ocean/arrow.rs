//! Short vectors whose products fit 32 bits.
//!
//! They serve where [`Vec3`] costs too much: a vector unit takes eight at once, and a Cortex-M0+
//! multiplies them in one cycle. Nothing here divides or branches, and rounding is symmetric.

use core::ops::{Add, Neg, Sub};

use bytemuck::{Pod, Zeroable};

use crate::math::{Angle, Cells, Vec2, Vec3, shift_round};

/// Fraction bits of a direction.
pub const UNIT_BITS: u32 = 14;
/// The length of a direction.
pub const UNIT: i32 = 1 << UNIT_BITS;

/// A vector in any fixed-point unit. z is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Arrow {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl Arrow {
    pub const ZERO: Self = Self::new(0, 0, 0);

    /// The longest part that [`polar`](Self::polar) takes: three squares of it fit 31 bits.
    pub const MOST: i32 = 26_000;

    #[inline(always)]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// `vector` with so many fraction bits, fewer than 16.
    pub fn of(vector: Vec3, bits: u32) -> Self {
        Self::from(vector).shrunk(16 - bits)
    }

    /// The vector that it stands for, if it has so many fraction bits, at most 16.
    pub fn to_vector(self, bits: u32) -> Vec3 {
        Vec3::from_bits(self.to_array().map(|part| part << (16 - bits)))
    }

    /// A place with 16 fraction bits, as seen from above.
    #[inline(always)]
    pub const fn flat(self) -> Vec2 {
        Vec2::from_bits([self.x, self.y])
    }

    #[inline(always)]
    pub const fn to_array(self) -> [i32; 3] {
        [self.x, self.y, self.z]
    }

    #[inline(always)]
    pub const fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The vector product of two directions.
    #[inline(always)]
    pub const fn cross(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self::new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
            .shrunk(UNIT_BITS)
    }

    #[inline(always)]
    pub const fn times(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }

    /// Divided by `2^bits`.
    #[inline(always)]
    pub const fn shrunk(self, bits: u32) -> Self {
        Self::new(shift_round(self.x, bits), shift_round(self.y, bits), shift_round(self.z, bits))
    }

    /// A direction at a length.
    #[inline(always)]
    pub const fn stretched(self, length: i32) -> Self {
        self.times(length).shrunk(UNIT_BITS)
    }

    /// With no part longer than `most`.
    #[inline(always)]
    pub fn boxed(self, most: i32) -> Self {
        let part = |value: i32| value.max(-most).min(most);
        Self::new(part(self.x), part(self.y), part(self.z))
    }

    /// The direction and the length, each within 0.2%. No vector gives no direction.
    #[inline(always)]
    pub fn polar(self) -> (Self, i32) {
        let square = (self.dot(self) as u32).max(1);
        let doublings = square.leading_zeros() / 2;
        // The square, moved to between 1/4 and 1, with 15 fraction bits.
        let x = ((square << (2 * doublings)) >> 17) as i32;
        // A parabola is within 3% of 1/sqrt(x) there, and one step of Newton's squares the error.
        let guess = 43_762 + ((x * (((x * 26_845) >> 15) - 53_826)) >> 15);
        let error = (((x * guess) >> 15) * guess) >> UNIT_BITS;
        let inverse = (guess * (3 * UNIT + 8 - error)) >> (UNIT_BITS + 1);
        (self.times(inverse).shrunk(16 - doublings), (x * inverse) >> (13 + doublings))
    }

    /// No longer than `most`, in the same direction unless a part is beyond [`MOST`](Self::MOST).
    #[inline(always)]
    pub fn capped(self, most: i32) -> Self {
        let (direction, length) = self.boxed(Self::MOST).polar();
        direction.stretched(length.min(most))
    }
}

impl From<Vec3> for Arrow {
    /// With all 16 fraction bits.
    #[inline(always)]
    fn from(vector: Vec3) -> Self {
        let [x, y, z] = vector.to_bits();
        Self::new(x, y, z)
    }
}

impl Add for Arrow {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Arrow {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Neg for Arrow {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

/// The three directions of a swimmer.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Axes {
    pub forward: Arrow,
    pub left: Arrow,
    pub up: Arrow,
}

impl Axes {
    /// Upright, along a direction. Straight up or down, left is along y.
    #[inline(always)]
    pub fn along(forward: Arrow) -> Self {
        let x = -forward.y;
        let y = if x == 0 && forward.x == 0 { 1 } else { forward.x };
        let (left, _) = Arrow::new(x, y, 0).polar();
        Self { forward, left, up: forward.cross(left) }
    }

    /// Upright, turned from x toward y and then toward z.
    pub fn looking(yaw: Angle, pitch: Angle) -> Self {
        let level =
            |angle: Angle| Arrow::of(Vec3::new(angle.cos(), angle.sin(), Cells::ZERO), UNIT_BITS);
        let (left, slope) = (level(yaw + Angle::QUARTER), level(pitch));
        let forward = Arrow { z: slope.y, ..level(yaw).stretched(slope.x) };
        Self { forward, left, up: forward.cross(left) }
    }

    /// How far forward, left and up a vector shorter than 2^17 reaches.
    #[inline(always)]
    pub const fn measure(&self, vector: Arrow) -> Arrow {
        Arrow::new(vector.dot(self.forward), vector.dot(self.left), vector.dot(self.up))
            .shrunk(UNIT_BITS)
    }

    /// The vector that reaches so far forward, left and up.
    #[inline(always)]
    pub fn place(&self, parts: Arrow) -> Arrow {
        (self.forward.times(parts.x) + self.left.times(parts.y) + self.up.times(parts.z))
            .shrunk(UNIT_BITS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn directions_and_lengths_agree_with_floats(
            parts in [-Arrow::MOST..=Arrow::MOST, -Arrow::MOST..=Arrow::MOST, -Arrow::MOST..=Arrow::MOST],
            smaller in 0..15,
        ) {
            let [x, y, z] = parts.map(|part| part / (1 << smaller));
            let exact = f64::from(x * x + y * y + z * z).sqrt();
            let (direction, length) = Arrow::new(x, y, z).polar();
            assert!((f64::from(length) - exact).abs() <= 1.0 + exact * 0.002);
            for (found, part) in direction.to_array().into_iter().zip([x, y, z]) {
                let error = f64::from(found) / f64::from(UNIT) - f64::from(part) / exact.max(1.0);
                assert!(error.abs() < 0.002);
            }
            assert_eq!((-Arrow::new(x, y, z)).polar(), (-direction, length));
        }
    }
}
