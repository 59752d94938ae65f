//! Angles as fractions of a turn, which wrap around by themselves.

use core::ops::{Add, Neg, Sub};

use bytemuck::{Pod, Zeroable};

use super::{Decimal, Unit, div_round};

include!(concat!(env!("OUT_DIR"), "/sine.rs"));

/// An angle in 65,536ths of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Angle(pub u16);

impl Angle {
    /// A right angle.
    pub const QUARTER: Self = Self(1 << 14);

    /// The nearest angle to so many degrees.
    pub const fn degrees(degrees: i32) -> Self {
        Self(div_round((degrees as i64) << 16, 360) as u16)
    }

    pub(crate) const fn from_degrees(degrees: Decimal) -> Self {
        const TURN: i64 = Decimal::whole(360).billionths();
        Self(div_round((degrees.billionths() % TURN) << 16, TURN) as u16)
    }

    /// From -180 up to 180, with the three decimals that tell all angles apart.
    pub(crate) const fn to_degrees(self) -> Decimal {
        Decimal::thousandths(div_round(self.signed() as i64 * 360_000, 1 << 16))
    }

    /// In 65,536ths of a turn, from half a turn back up to half a turn on.
    #[inline]
    pub const fn signed(self) -> i32 {
        self.0 as i16 as i32
    }

    /// A pitch raised by so many 65,536ths of a turn, but not past straight up or down.
    pub fn raised(self, by: i32) -> Self {
        let most = Self::QUARTER.signed();
        Self(self.signed().saturating_add(by).clamp(-most, most) as u16)
    }

    /// The sine, within 1/65,536.
    #[inline]
    pub fn sin(self) -> Unit {
        let half = u32::from(self.0 & 0x7fff);
        let quarter = half.min(0x8000 - half);
        let (index, part) = ((quarter >> 6) as usize, quarter & 63);
        let size = ((SINE[index] * (64 - part) + SINE[index + 1] * part + 32) >> 6) as i32;
        Unit::from_bits(if self.0 < 0x8000 { size } else { -size })
    }

    /// The cosine, within 1/65,536.
    #[inline]
    pub fn cos(self) -> Unit {
        (self + Self::QUARTER).sin()
    }

    /// The direction of `(x, y)` from the x axis toward the y axis; zero for no vector.
    pub fn of(x: i32, y: i32) -> Self {
        let (across, up) = (i64::from(x).abs(), i64::from(y).abs());
        let mut angle = 0;
        for bit in (0..=14).rev() {
            let more = Self(angle | 1 << bit);
            let (sin, cos) = (i64::from(more.sin().to_bits()), i64::from(more.cos().to_bits()));
            if up > 0 && more.0 <= Self::QUARTER.0 && sin * across <= cos * up {
                angle = more.0;
            }
        }
        let angle = Self(if x < 0 { 0x8000 - angle } else { angle });
        if y < 0 { -angle } else { angle }
    }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sines_and_directions_agree_with_floats_at_every_angle() {
        for angle in (0..=u16::MAX).map(Angle) {
            let (sin, cos) = (f64::from(angle.0) / 65536.0 * std::f64::consts::TAU).sin_cos();
            assert!((angle.sin().to_num::<f64>() - sin).abs() < 2e-5);
            assert!((angle.cos().to_num::<f64>() - cos).abs() < 2e-5);
            let found = Angle::of((cos * 1e9) as i32, (sin * 1e9) as i32);
            assert!((found - angle).signed().abs() <= 1);
            assert_eq!(Angle::from_degrees(angle.to_degrees()), angle);
        }
    }

    #[test]
    fn the_sine_table_is_the_one_that_recordings_were_made_with() {
        let bytes: Vec<u8> = SINE.iter().flat_map(|value| value.to_le_bytes()).collect();
        assert_eq!(xxhash_rust::xxh64::xxh64(&bytes, 0), 2_808_402_961_236_841_779);
    }
}
