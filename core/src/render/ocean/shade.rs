//! From samples to pixels: sun, caustics and shadow on each thing, then the water before it.
//!
//! Light is computed once for each surface in a pixel, and the samples say how much of the pixel
//! each covers. So edges are smooth at little more than the cost of one sample.

use super::canvas::Sample;
use super::eye::{BITS, NEARNESS};
use super::sun::{self, Shadows};
use super::water::{Haze, Water, clearness};
use crate::Rgb;
use crate::ocean::arrow::{Arrow, UNIT_BITS};
use crate::render::light::{self, Linear, ONE};

/// The light from all sides, and that of the sun at its mean.
const AMBIENT: Linear = Linear([900, 1350, 1750]);
const SUNLIGHT: Linear = Linear([3300, 3500, 2900]);

/// The floor gets less of both, so that what swims and grows stands out from it.
const FLOOR_AMBIENT: Linear = Linear([170, 420, 800]);
const FLOOR_SUNLIGHT: Linear = Linear([1500, 2050, 1900]);

/// What is left of each colour at the end of sight. Water takes red first.
const FAR_TINT: Linear = Linear([300, 2700, 4096]);

/// The caustic net's mean, to which it fades where it would be finer than the pixels.
const MEAN_CAUSTIC: i32 = 62;

pub struct Shader<'s> {
    pub water: Water<'s>,
    pub shadows: Shadows<'s>,
    /// A pixel is `2^fineness` samples wide.
    pub fineness: u32,
    /// The net fades by a 256th for each such distance.
    pub blur: i32,
    pub mono: bool,
}

/// The samples of a pixel that lie on one surface.
struct Patch {
    nearness: i32,
    is_floor: bool,
    /// Each weighted by the share of the pixel that it covers.
    color: Linear,
    sunlit: Linear,
    cover: i32,
}

impl Shader<'_> {
    /// Row `row` of the picture, from the rows of samples that it covers.
    pub fn row(&self, row: u32, samples: &[Sample], pixels: &mut [Rgb]) {
        match self.fineness {
            0 => self.row_of::<1, 1>(row, samples, pixels),
            1 => self.row_of::<2, 4>(row, samples, pixels),
            _ => self.row_of::<4, 16>(row, samples, pixels),
        }
    }

    fn row_of<const SIDE: usize, const AREA: usize>(
        &self,
        row: u32,
        samples: &[Sample],
        pixels: &mut [Rgb],
    ) {
        let width = pixels.len() * SIDE;
        for (column, (pixel, ray)) in
            pixels.iter_mut().zip(self.water.eye.rays(row, self.fineness)).enumerate()
        {
            let own: [Sample; AREA] =
                core::array::from_fn(|i| samples[i / SIDE * width + column * SIDE + i % SIDE]);
            *pixel = self.pixel(ray, &own);
        }
    }

    fn pixel(&self, ray: Arrow, samples: &[Sample]) -> Rgb {
        let (direction, stretch) = ray.polar();
        let haze = self.water.haze(direction);
        let each = ONE >> (2 * self.fineness);
        let (mut total, mut open, mut done) = (Linear::default(), ONE, 0_u32);
        for (first, leader) in samples.iter().enumerate() {
            if leader.nearness < 1 << 11 || done >> first & 1 == 1 {
                continue;
            }
            let (nearness, is_floor) = (leader.nearness, leader.is_floor());
            let (mut sum, mut color, mut sunlit, mut count) =
                (0, Linear::default(), Linear::default(), 0);
            for (index, sample) in samples.iter().enumerate().skip(first) {
                if sample.is_floor() == is_floor
                    && (sample.nearness - nearness).abs() < nearness >> 3
                    && done >> index & 1 == 0
                {
                    let own = Linear::of(sample.color);
                    (color, sunlit) = (color + own, sunlit + own * (i32::from(sample.sun) << 4));
                    (sum, count, done) = (sum + sample.nearness, count + 1, done | 1 << index);
                }
            }
            let (color, sunlit, cover) = (color * each, sunlit * each, count * each);
            let patch = Patch { nearness: sum / count, is_floor, color, sunlit, cover };
            let (light, cover) = self.patch(&patch, ray, stretch, &haze);
            (total, open) = (total + light, open - cover);
        }
        if open > 0 {
            let water = self.water.open(direction, &haze);
            total = total + if self.mono { highlights(water) } else { water } * open;
        }
        let color = total.develop();
        if self.mono { Rgb::new(color.luma(), color.luma(), color.luma()) } else { color }
    }

    /// The light from a patch, and the share of the pixel that it hides. At the end of sight it
    /// hides none, so that nothing comes into view all at once.
    #[inline]
    fn patch(&self, patch: &Patch, ray: Arrow, stretch: i32, haze: &Haze) -> (Linear, i32) {
        let (eye, water) = (self.water.eye, &self.water);
        let depth = ((NEARNESS / patch.nearness as u32) as i32).min(eye.sight);
        let (offset, distance) = (ray.stretched(depth), (stretch * depth) >> UNIT_BITS);
        let presence = ((eye.sight - distance) >> 2).clamp(0, ONE);
        let at = sun::beside(eye.world, offset);

        let sharpness = (256 - distance / self.blur).max(0);
        let caustic = MEAN_CAUSTIC + (((self.caustic(at) - MEAN_CAUSTIC) * sharpness) >> 8);
        let unshaded = 256 - self.shadows.cover(offset) * 7 / 8;
        let sun = ((ONE * 2 / 5 + caustic * 44) * unshaded) >> 8;
        let light = if patch.is_floor {
            let dune = water.swell.smooth(at.x.wrapping_mul(3), at.y.wrapping_mul(2));
            let ripple =
                water.swell.smooth(at.x.wrapping_mul(22).wrapping_add(dune << 6), at.y << 2);
            let grain = ONE + (dune - 128) * 5 + (((ripple - 128) * sharpness) >> 5);
            (patch.color * FLOOR_AMBIENT + patch.sunlit * FLOOR_SUNLIGHT * sun) * grain
        } else {
            patch.color * AMBIENT + patch.sunlit * SUNLIGHT * sun
        };

        let clear = clearness(distance);
        let light = if self.mono {
            if patch.is_floor {
                light * (ONE / 5)
            } else {
                (light + Linear([patch.cover / 3; 3])) * (3 * ONE)
            }
        } else {
            light * FAR_TINT.mix(Linear([ONE; 3]), (clear * 5 / 4).min(ONE))
        };
        let veil = if self.mono {
            Linear::default()
        } else {
            haze.glow * (ONE - clear) + haze.shafts(distance)
        };
        ((light * clear + veil * patch.cover) * presence, (patch.cover * presence) >> light::BITS)
    }

    /// The sunlight that the waves focus on a place, from 0 to about 255: two nets that drift
    /// across each other, both bent by a passing swell.
    #[inline]
    fn caustic(&self, at: Arrow) -> i32 {
        let (water, [u, v]) = (&self.water, sun::entry(at));
        let bend = water.swell.smooth(water.drift(u, 3, 70), water.drift(v, 3, 26)) - 128;
        let main = water.net.smooth(
            water.drift(u, 3, 11).wrapping_add(bend * 13),
            water.drift(v, 3, -7).wrapping_sub(bend * 9),
        );
        if !water.is_fine {
            return main;
        }
        let (along, across) = (u.wrapping_add(v), u.wrapping_sub(v));
        let other = water
            .net
            .smooth(water.drift(along, 3, -19).wrapping_sub(bend * 10), water.drift(across, 3, 13));
        (main * 160 + other * 50 + main * other) >> BITS
    }
}

/// Without colour the water is black, but for the brightest of the surface.
fn highlights(Linear([_, green, _]): Linear) -> Linear {
    Linear([(green - ONE / 2).max(0) / 4; 3])
}
