//! Light in linear colour, and its way to the screen: ACES tone mapping, then gamma 2.2.

use core::ops::{Add, Mul};

use crate::Rgb;

include!(concat!(env!("OUT_DIR"), "/decode.rs"));
include!(concat!(env!("OUT_DIR"), "/film.rs"));

/// Fraction bits of a channel. A product of two channels fits 32 bits while it is under 128.
pub const BITS: u32 = 12;
/// What a white surface gives back under a light of strength 1.
pub const ONE: i32 = 1 << BITS;

/// Red, green and blue in proportion to their power.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Linear(pub [i32; 3]);

impl Linear {
    /// Undoes a colour's gamma.
    #[inline]
    pub const fn of(color: Rgb) -> Self {
        Self([
            DECODE[color.r as usize] as i32,
            DECODE[color.g as usize] as i32,
            DECODE[color.b as usize] as i32,
        ])
    }

    /// `share` of the way to `other`, where [`ONE`] is all of it.
    #[inline]
    #[must_use]
    pub fn mix(self, other: Self, share: i32) -> Self {
        self.zip(other, |from, to| from + (((to - from) * share) >> BITS))
    }

    /// The colour that shows this light.
    #[inline]
    pub fn develop(self) -> Rgb {
        // Fine steps in the dark, where the eye needs them, and coarse ones up to 8.
        let [r, g, b] = self.0.map(|light| match light.max(0) as usize {
            dark @ ..1024 => FILM[dark],
            bright => FILM[1024 + (bright >> 5).min(1023)],
        });
        Rgb::new(r, g, b)
    }

    #[inline(always)]
    fn zip(self, other: Self, with: impl Fn(i32, i32) -> i32) -> Self {
        let (Self([r, g, b]), Self([x, y, z])) = (self, other);
        Self([with(r, x), with(g, y), with(b, z)])
    }
}

impl Add for Linear {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl Mul for Linear {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| (a * b) >> BITS)
    }
}

impl Mul<i32> for Linear {
    type Output = Self;

    /// By a gain with [`BITS`] fraction bits.
    #[inline]
    fn mul(self, gain: i32) -> Self {
        self * Self([gain; 3])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn developed_light_is_within_a_step_of_aces_and_gamma_in_floats() {
        for light in 0..12 * ONE {
            let x = f64::from(light) / f64::from(ONE);
            let film = (x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)).min(1.0);
            let found = f64::from(Linear([light; 3]).develop().g);
            assert!((found - film.powf(1.0 / 2.2) * 255.0).abs() < 1.5, "{x}");
        }
    }

    #[test]
    fn the_tables_are_those_that_frame_hashes_were_made_with() {
        let decode = DECODE.iter().flat_map(|value| value.to_le_bytes());
        let bytes: Vec<u8> = decode.chain(FILM).collect();
        assert_eq!(xxhash_rust::xxh64::xxh64(&bytes, 0), 5_792_033_374_158_854_787);
    }
}
