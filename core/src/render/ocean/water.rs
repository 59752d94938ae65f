//! The water itself: its colour in each direction, its fog, the shafts of sun in it, and its
//! surface from below.

use super::eye::{BITS, Eye};
use super::sun;
use super::texture::Texture;
use crate::ocean::arrow::{Arrow, UNIT, UNIT_BITS};
use crate::render::light::{self, Linear, ONE};

/// The colour of deep water, from straight down to straight up in even steps of the sine. It is
/// the background, and what fog leads to.
const GLOW: [Linear; 17] = [
    Linear([44, 36, 230]),
    Linear([44, 38, 240]),
    Linear([46, 42, 260]),
    Linear([48, 48, 290]),
    Linear([52, 56, 330]),
    Linear([56, 66, 380]),
    Linear([60, 80, 440]),
    Linear([64, 102, 520]),
    Linear([66, 140, 630]),
    Linear([62, 230, 810]),
    Linear([56, 380, 1060]),
    Linear([56, 570, 1340]),
    Linear([70, 780, 1620]),
    Linear([100, 1000, 1900]),
    Linear([150, 1220, 2150]),
    Linear([210, 1420, 2350]),
    Linear([270, 1600, 2500]),
];

/// Sunlight that the water scatters toward the eye.
const SCATTER: Linear = Linear([620, 2300, 2300]);

/// What comes through the surface: the sky, and the sun's own disc.
const SKY: Linear = Linear([2600, 6400, 7400]);
const GLARE: Linear = Linear([16_000, 15_000, 11_000]);

/// The sun's shafts are sampled at these distances, in units.
const SHELLS: [i32; 4] = [17, 31, 53, 88];

/// The share of light that crosses each whole number of units: 0.9 exp(-0.013 d).
const CLEARNESS: [u16; 512] = {
    /// exp(-0.013), with 32 fraction bits.
    const A_UNIT: u64 = 4_239_494_078;
    let (mut table, mut share, mut units) = ([0; 512], (9 << 32) / 10, 0);
    while units < table.len() {
        table[units] = (share >> (32 - light::BITS)) as u16;
        share = (share * A_UNIT) >> 32;
        units += 1;
    }
    table
};

/// The share of light that crosses a distance. [`ONE`] is all of it.
#[inline]
pub fn clearness(distance: i32) -> i32 {
    CLEARNESS[((distance >> BITS) as usize).min(CLEARNESS.len() - 1)].into()
}

/// The water of one picture.
pub struct Water<'w> {
    pub eye: &'w Eye,
    pub swell: Texture<'w>,
    pub net: Texture<'w>,
    /// The ticks so far. They wrap around without a jump in any pattern.
    pub time: i32,
    /// Whether shafts are sampled at all distances, or at two.
    pub is_fine: bool,
}

/// What the water adds along one ray.
pub struct Haze {
    /// The colour of endless water.
    pub glow: Linear,
    /// How near the ray passes the sun, up to [`ONE`].
    sunward: i32,
    /// The brightness of the shaft at each of [`SHELLS`].
    shafts: [i32; 4],
}

impl Water<'_> {
    /// How far a pattern that drifts at some speed has come.
    #[inline(always)]
    pub fn drift(&self, along: i32, scale: i32, speed: i32) -> i32 {
        along.wrapping_mul(scale).wrapping_add(self.time.wrapping_mul(speed))
    }

    #[inline]
    pub fn haze(&self, direction: Arrow) -> Haze {
        let rise = (direction.z + UNIT).clamp(0, 2 * UNIT - 1);
        let (step, share) = ((rise >> 11) as usize, (rise & 2047) << 1);
        let sunward = ((direction.dot(sun::DIRECTION) >> 17) + ONE / 2).clamp(0, ONE);
        let halo = power(sunward, 4);
        let glow = GLOW[step].mix(GLOW[step + 1], share) + SCATTER * (halo * 3 / 4);

        let mut shafts = [0; 4];
        let strength = ONE / 8 + power(sunward, 2);
        for (shell, shaft) in shafts.iter_mut().enumerate() {
            if self.is_fine || shell == 1 {
                let at = sun::beside(self.eye.world, direction.stretched(SHELLS[shell] << BITS));
                let [u, v] = sun::entry(at);
                let (scale, way) = ([8, 6, 4, 3][shell], [7, -6, 5, -4][shell]);
                let wave = self
                    .swell
                    .smooth(self.drift(u, scale, 2 * way) >> 1, self.drift(v, scale, 3 * way) >> 1);
                let beam = (wave - 126).max(0).pow(2) >> 4;
                // Shafts begin just under the surface, and fade with depth.
                let depth = -at.z >> (BITS - 2);
                let reach = (depth * 8).min(256 - (depth >> 1)).max(0);
                *shaft = (((beam * reach) >> 8) * strength) >> if self.is_fine { 10 } else { 9 };
            }
        }
        Haze { glow, sunward, shafts }
    }

    /// The light along a ray that meets nothing but water, or the surface.
    #[inline]
    pub fn open(&self, direction: Arrow, haze: &Haze) -> Linear {
        let depth = -self.eye.world.z;
        if direction.z * (480 << BITS >> UNIT_BITS) <= depth {
            return haze.glow + haze.shafts(i32::MAX);
        }
        let distance = ((depth as u32) << UNIT_BITS) / direction.z as u32;
        let distance = (distance as i32).min(500 << BITS);
        let at = sun::beside(self.eye.world, direction.stretched(distance));
        let long =
            self.swell.smooth(self.drift(at.x, 3, 50) >> 1, self.drift(at.y, 2, 12) >> 1) - 128;
        let short =
            self.swell.smooth(self.drift(at.y, 3, -34) + long * 12, self.drift(at.x, 4, -46)) - 128;
        let crest = self
            .net
            .smooth(self.drift(at.x, 2, 22) + short * 9, self.drift(at.y, 2, -9) + long * 14);
        let wave = long + short;

        // Beyond 49 degrees from straight up the surface is a mirror, but for the sides of waves.
        let window = ((direction.z + wave * 26 - 9600) / 2).clamp(0, ONE);
        let ripple = (crest * 5 + wave * 6).max(-200);
        let glare = power((haze.sunward + wave * 3 / 4 + crest / 8).clamp(0, ONE), 7);
        let surface = SKY * (power(window, 1) / 2 + ripple) + GLARE * (glare * 2);
        haze.glow + surface * clearness(distance) + haze.shafts(distance)
    }
}

impl Haze {
    /// The light of the shafts that are nearer than a distance.
    #[inline]
    pub fn shafts(&self, distance: i32) -> Linear {
        let before =
            |(shaft, shell): (i32, i32)| shaft * ((distance >> 4) - (shell << 4)).clamp(0, 256);
        SCATTER * (self.shafts.into_iter().zip(SHELLS).map(before).sum::<i32>() >> 8)
    }
}

/// A share of [`ONE`], squared so many times.
#[inline(always)]
fn power(share: i32, squarings: u32) -> i32 {
    (0..squarings).fold(share << 3, |share, _| (share * share) >> (light::BITS + 3)) >> 3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fog_is_one_minus_point_nine_times_the_exponential() {
        for units in 0..500 {
            let exact = 0.9 * (-0.013 * f64::from(units)).exp();
            assert!((f64::from(clearness(units << BITS)) / f64::from(ONE) - exact).abs() < 0.0003);
        }
    }
}
