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
    Linear([44, 36, 270]),
    Linear([44, 38, 280]),
    Linear([46, 42, 300]),
    Linear([48, 48, 330]),
    Linear([52, 56, 380]),
    Linear([54, 66, 440]),
    Linear([56, 84, 520]),
    Linear([56, 116, 630]),
    Linear([54, 170, 780]),
    Linear([46, 280, 980]),
    Linear([40, 430, 1220]),
    Linear([40, 600, 1480]),
    Linear([50, 770, 1720]),
    Linear([66, 920, 1920]),
    Linear([90, 1060, 2100]),
    Linear([120, 1180, 2250]),
    Linear([150, 1280, 2400]),
];

/// Sunlight that the water scatters toward the eye.
const SCATTER: Linear = Linear([620, 2300, 2300]);

/// What comes through the surface: the sky, and the sun's own disc.
const SKY: Linear = Linear([2200, 6000, 7000]);
const GLARE: Linear = Linear([16_000, 15_000, 11_000]);

/// The sine of the rise beyond which the sky shows through a calm surface: 41 degrees.
const WINDOW: i32 = 10_700;

/// The rings on which the sun's shafts are sampled: the radius in units, how fine the shafts are,
/// and how fast they drift.
const RINGS: [(i32, i32, i32); 3] = [(24, 5, 5), (52, 3, -4), (84, 3, 3)];

/// The share of light that crosses each whole number of units: 0.9 exp(-0.013 d).
static CLEARNESS: [u16; 512] = {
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
    /// Whether shafts are sampled on all rings, and caustics from two nets.
    pub is_fine: bool,
    /// How fast fine patterns fade with distance, so that none is finer than the pixels.
    pub blur: i32,
}

/// What the water adds along one ray.
#[derive(Clone, Copy)]
pub struct Haze {
    /// The colour of endless water.
    pub glow: Linear,
    /// The brightness of the shaft at each of [`RINGS`].
    shafts: [i32; RINGS.len()],
}

impl Water<'_> {
    /// How much of a fine pattern is lost at a distance, in 256ths.
    #[inline(always)]
    pub fn blurred(&self, distance: i32) -> i32 {
        (distance * self.blur) >> 16
    }

    /// How far a pattern that drifts at some speed has come.
    #[inline(always)]
    pub fn drift(&self, along: i32, scale: i32, speed: i32) -> i32 {
        along.wrapping_mul(scale).wrapping_add(self.time.wrapping_mul(speed))
    }

    pub fn haze(&self, direction: Arrow) -> Haze {
        let rise = (direction.z + UNIT).clamp(0, 2 * UNIT - 1);
        let (step, share) = ((rise >> 11) as usize, (rise & 2047) << 1);
        let sunward = ((direction.dot(sun::DIRECTION) >> 17) + ONE / 2).clamp(0, ONE);
        let glow = GLOW[step].mix(GLOW[step + 1], share) + SCATTER * (power(sunward, 4) / 2);

        // The rings are round the ray of sun through the eye, so a shaft keeps to one ring for all
        // its length, and shafts fan out from the sun.
        let ([u, v], [eye_u, eye_v]) = (sun::entry(direction), sun::entry(self.eye.world));
        let (outward, slant) = Arrow::new(u, v, 0).polar();
        let rise = (direction.z << BITS) / slant.max(UNIT / 64);
        let strength = ONE / 6 + power(sunward, 2);
        let mut shafts = [0; RINGS.len()];
        for (shaft, &(radius, scale, speed)) in shafts.iter_mut().zip(self.rings()) {
            let out = outward.stretched(radius << BITS);
            let u = self.drift(eye_u.wrapping_add(out.x), scale, 2 * speed);
            let v = self.drift(eye_v.wrapping_add(out.y), scale, 3 * speed);
            let beam = (self.swell.smooth(u, v) - 122).max(0).pow(2) >> 4;
            // Shafts begin just under the surface, and fade with depth.
            let depth = -(self.eye.world.z + rise * radius) >> (BITS - 2);
            let reach = (depth * 4).min(280 - depth * 5 / 8).max(0);
            *shaft = (((beam * reach) >> 8) * strength) >> 10;
        }
        Haze { glow, shafts }
    }

    fn rings(&self) -> &'static [(i32, i32, i32)] {
        &RINGS[..if self.is_fine { RINGS.len() } else { 2 }]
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
        // A slanting ray's pixel is long, and too coarse for the crests well before the swell.
        let sharpness = (300 - self.blurred(distance) * 2).clamp(0, 256);
        if sharpness == 0 && direction.z < WINDOW / 2 {
            return haze.glow
                + SKY * (300 + long * 5).max(-420) * clearness(distance)
                + haze.shafts(distance);
        }
        let short = self
            .swell
            .smooth(self.drift(at.y, 3, -34).wrapping_add(long * 12), self.drift(at.x, 4, -46))
            - 128;
        let crest = self.net.smooth(
            self.drift(at.x, 3, 26).wrapping_add(short * 16),
            self.drift(at.y, 3, -11).wrapping_add(long * 22),
        );
        let wave = long + short;

        // Outside the window the surface is a mirror, but for the sides of waves.
        let window = ((direction.z + wave * 30 - WINDOW) / 2).clamp(0, ONE);

        let ripple = (300 + long * 5 + (((crest * crest / 24 + short * 5 - 300) * sharpness) >> 8))
            .max(-420);
        let sunward = (direction.dot(sun::DIRECTION) >> 17) + ONE / 2;
        let glare = power((sunward + wave / 3 + crest / 5 - 16).clamp(0, ONE), 8);
        let surface = SKY * (power(window, 1) / 5 + ripple) + GLARE * (glare * 2);
        haze.glow + surface * clearness(distance) + haze.shafts(distance)
    }
}

impl Haze {
    /// `share` of the way to another. [`ONE`] is all of it.
    #[inline]
    pub fn mix(&self, other: &Self, share: i32) -> Self {
        let shafts = Linear(self.shafts).mix(Linear(other.shafts), share).0;
        Self { glow: self.glow.mix(other.glow, share), shafts }
    }

    /// The light of the shafts that are nearer than a distance.
    #[inline]
    pub fn shafts(&self, distance: i32) -> Linear {
        let before = |(shaft, (radius, ..)): (i32, (i32, i32, i32))| {
            shaft * ((distance >> 5) - (radius << 3)).clamp(0, 256)
        };
        SCATTER * (self.shafts.into_iter().zip(RINGS).map(before).sum::<i32>() >> 8)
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
