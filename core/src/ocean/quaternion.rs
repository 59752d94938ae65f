//! Orientations that can be blended.

use super::arrow::{Arrow, Axes, UNIT, UNIT_BITS};
use crate::math::{Angle, shift_round};

/// A rotation, as a unit quaternion with [`UNIT_BITS`] fraction bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quaternion([i32; 4]);

impl Quaternion {
    /// Turned from x toward y, then nose up, then leaning to the left.
    pub fn from_angles(yaw: Angle, pitch: Angle, bank: Angle) -> Self {
        Self::about(3, yaw).times(Self::about(2, -pitch)).times(Self::about(1, -bank))
    }

    fn about(axis: usize, angle: Angle) -> Self {
        let half = Angle(angle.0 / 2);
        let mut parts = [shift_round(half.cos().to_bits(), 16 - UNIT_BITS), 0, 0, 0];
        parts[axis] = shift_round(half.sin().to_bits(), 16 - UNIT_BITS);
        Self(parts)
    }

    fn times(self, other: Self) -> Self {
        let (Self([a, b, c, d]), Self([w, x, y, z])) = (self, other);
        let product = [
            a * w - b * x - c * y - d * z,
            a * x + b * w + c * z - d * y,
            a * y - b * z + c * w + d * x,
            a * z + b * y - c * x + d * w,
        ];
        Self(product.map(|part| shift_round(part, UNIT_BITS)))
    }

    /// `share` of the shorter way to `other`, at a steady rate. [`UNIT`] is all of it.
    pub fn slerp(self, other: Self, share: i32) -> Self {
        let dot: i32 = self.0.iter().zip(other.0).map(|(a, b)| a * b).sum();
        let (cosine, sign) = (shift_round(dot.abs(), UNIT_BITS).min(UNIT), dot.signum() | 1);
        let arc = i32::from(Angle::of(cosine, (UNIT * UNIT - cosine * cosine).isqrt()).0);
        let sine = |share: i32| Angle(shift_round(arc * share, UNIT_BITS) as u16).sin().to_bits();
        // Under a degree the sines are too coarse to divide by, and the arc is a straight line.
        let weight = |share: i32| if arc < 182 { share } else { sine(share) * UNIT / sine(UNIT) };
        let (from, to) = (weight(UNIT - share), weight(share) * sign);
        Self(core::array::from_fn(|i| shift_round(self.0[i] * from + other.0[i] * to, UNIT_BITS)))
    }

    /// Where it takes x, y and z.
    pub fn axes(self) -> Axes {
        let Self([w, x, y, z]) = self;
        let column = |x, y, z| Arrow::new(x, y, z).shrunk(UNIT_BITS - 1);
        let half = UNIT * UNIT / 2;
        Axes {
            forward: column(half - y * y - z * z, x * y + w * z, x * z - w * y),
            left: column(x * y - w * z, half - x * x - z * z, y * z + w * x),
            up: column(x * z + w * y, y * z - w * x, half - x * x - y * y),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn facing(yaw: i32, pitch: i32) -> Quaternion {
        Quaternion::from_angles(Angle::degrees(yaw), Angle::degrees(pitch), Angle(0))
    }

    #[track_caller]
    fn assert_faces(found: Quaternion, yaw: i32, pitch: i32) {
        let (found, wanted) =
            (found.axes(), Axes::looking(Angle::degrees(yaw), Angle::degrees(pitch)));
        for error in
            [found.forward - wanted.forward, found.left - wanted.left, found.up - wanted.up]
        {
            assert!(error.polar().1 < UNIT / 200, "{found:?} is not {wanted:?}");
        }
    }

    #[test]
    fn slerp_turns_the_shorter_way_at_a_steady_rate() {
        for eighths in 0..=8 {
            let share = UNIT * eighths / 8;
            assert_faces(facing(300, 0).slerp(facing(100, 0), share), 300 + 20 * eighths, 0);
            assert_faces(facing(30, -40).slerp(facing(30, 40), share), 30, 10 * eighths - 40);
            assert_faces(facing(77, 5).slerp(facing(77, 5), share), 77, 5);
        }
    }
}
