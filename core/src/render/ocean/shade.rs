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
const AMBIENT: Linear = Linear([2100, 2400, 2500]);
const SUNLIGHT: Linear = Linear([5200, 5000, 3800]);

/// The floor gets less of both, so that what swims and grows stands out from it.
const FLOOR_AMBIENT: Linear = Linear([30, 1050, 2300]);
const FLOOR_SUNLIGHT: Linear = Linear([2300, 3900, 3900]);

/// What is left of each colour at the end of sight. Water takes red first.
const FAR_TINT: Linear = Linear([0, 2600, 5400]);

/// The caustic net's mean, to which it fades where it would be finer than the pixels.
const MEAN_CAUSTIC: i32 = 62;

/// The nearness of 512 units, far beyond sight.
const FAINTEST: i32 = (NEARNESS >> (BITS + 9)) as i32;

/// 65,536 over each number of samples in a pixel.
const INVERSES: [u32; 16] = {
    let (mut table, mut count) = ([0; 16], 0);
    while count < 16 {
        count += 1;
        table[count as usize - 1] = (1_u32 << 16).div_ceil(count);
    }
    table
};

pub struct Shader<'s> {
    pub water: Water<'s>,
    pub shadows: Shadows<'s>,
    /// A pixel is `2^fineness` samples wide.
    pub fineness: u32,
    pub mono: bool,
}

/// The samples of a pixel that lie on one surface.
struct Patch {
    nearness: i32,
    is_floor: bool,
    color: Linear,
    /// How squarely the sun strikes it, and the share of the pixel that it covers.
    sun: i32,
    cover: i32,
}

impl Patch {
    /// Takes the nearest sample out of a pixel's, with all that are like it.
    #[inline(always)]
    fn take_nearest(samples: &mut [Sample]) -> Option<Self> {
        let nearest = samples.iter().fold(0, |nearest, sample| nearest.max(sample.nearness));
        if nearest < FAINTEST {
            return None;
        }
        let (is_floor, limit) = (nearest & 1 == 1, nearest * 5 / 8);
        // Red and blue are summed in one word, and green and sun in another.
        let (mut sums, mut count) = ([0_u32; 2], 0);
        for sample in samples.iter_mut() {
            // All ones or none, because a branch here would be taken at random.
            let is_like = -i32::from((sample.is_floor() == is_floor) & (sample.nearness > limit));
            let bytes = sample.surface & is_like as u32;
            sums = [sums[0] + (bytes & 0xff_00ff), sums[1] + (bytes >> 8 & 0xff_00ff)];
            (sample.nearness, count) = (sample.nearness & !is_like, count - is_like);
        }
        let inverse = if samples.len() == 1 { 1 << 16 } else { INVERSES[count as usize - 1] };
        let [r, g, b, sun] = [sums[0] & 0xffff, sums[1] & 0xffff, sums[0] >> 16, sums[1] >> 16];
        let mean = |sum: u32| ((sum * inverse) >> 16) as u8;
        let (color, sun) =
            (Linear::of(Rgb::new(mean(r), mean(g), mean(b))), i32::from(mean(sun)) << 4);
        Some(Self {
            nearness: nearest,
            is_floor,
            color,
            sun,
            cover: count * (ONE / samples.len() as i32),
        })
    }
}

impl Shader<'_> {
    /// Row `row` of the picture, from the rows of samples that it covers.
    pub fn row(&self, row: u32, samples: &[Sample], pixels: &mut [Rgb]) {
        match self.fineness {
            0 => self.row_of::<1>(row, samples, pixels),
            1 => self.row_of::<2>(row, samples, pixels),
            _ => self.row_of::<4>(row, samples, pixels),
        }
    }

    fn row_of<const SIDE: usize>(&self, row: u32, samples: &[Sample], pixels: &mut [Rgb]) {
        let (eye, width) = (self.water.eye, pixels.len() * SIDE);
        // Haze changes slowly, so it is computed every few pixels and blended between.
        let stride = match pixels.len() {
            ..128 if self.water.is_fine => 1,
            192.. if self.water.is_fine => 3,
            _ => 2,
        };
        let haze = |ray: Arrow| self.water.haze(ray.polar().0);
        let rays = eye.rays(row, self.fineness);
        let mut after = haze(rays.at(0));
        for (first, pixels) in (0..).step_by(1 << stride).zip(pixels.chunks_mut(1 << stride)) {
            let before = core::mem::replace(&mut after, haze(rays.at(first + (1 << stride))));
            for (step, pixel) in pixels.iter_mut().enumerate() {
                let (column, mut own) = (first + step, [[Sample::default(); SIDE]; SIDE]);
                for (line, own) in own.iter_mut().enumerate() {
                    own.copy_from_slice(&samples[line * width + column * SIDE..][..SIDE]);
                }
                let haze = before.mix(&after, (step as i32) << (light::BITS - stride));
                *pixel = self.pixel(rays.at(column), &haze, own.as_flattened_mut());
            }
        }
    }

    #[inline(always)]
    fn pixel(&self, ray: Arrow, haze: &Haze, samples: &mut [Sample]) -> Rgb {
        if self.mono && is_between_animals(samples) {
            return Rgb::BLACK;
        }
        let (direction, stretch) = ray.polar();
        let (mut total, mut open) = (Linear::default(), ONE);
        while open > 0
            && let Some(patch) = Patch::take_nearest(samples)
        {
            let (light, cover) = self.patch(&patch, ray, stretch, haze);
            (total, open) = (total + light, open - cover);
        }
        if open > 0 {
            let water = self.water.open(direction, haze);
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

        let sharpness = (256 - water.blurred(distance)).max(0);
        let contrast =
            if sharpness > 0 { self.caustic(at, patch.is_floor) - MEAN_CAUSTIC } else { 0 };
        let caustic = MEAN_CAUSTIC + ((contrast * sharpness) >> 8);
        let unshaded = 256 - self.shadows.cover(offset) * 13 / 16;
        let sun = ((ONE / 5 + caustic * 54) * ((unshaded * patch.sun) >> 8)) >> light::BITS;
        let light = if patch.is_floor {
            let grain = if water.is_fine { self.grain(at, sharpness) } else { ONE };
            patch.color * (FLOOR_AMBIENT + FLOOR_SUNLIGHT * sun) * grain
        } else {
            patch.color * (AMBIENT + SUNLIGHT * sun)
        };

        let clear = clearness(distance);
        let light = if self.mono {
            if patch.is_floor {
                light * (ONE / 3)
            } else {
                (light + Linear([ONE / 3; 3])) * (3 * ONE)
            }
        } else {
            light * FAR_TINT.mix(Linear([ONE; 3]), (clear * 3 / 2).min(ONE))
        };
        let veil = if self.mono {
            Linear::default()
        } else {
            haze.glow * (ONE - clear) + haze.shafts(distance)
        };
        let cover = (patch.cover * presence) >> light::BITS;
        ((light * clear + veil) * cover, cover)
    }

    /// The brightness of the sand, around [`ONE`]: patches, and ripples that wind through them.
    #[inline]
    fn grain(&self, at: Arrow, sharpness: i32) -> i32 {
        let swell = &self.water.swell;
        let dune = swell.smooth(at.x.wrapping_mul(3), at.y.wrapping_mul(2));
        if sharpness <= 128 {
            return ONE + (dune - 128) * 5;
        }
        let ripple = swell.smooth(at.x.wrapping_mul(22).wrapping_add(dune << 6), at.y << 2);
        ONE + (dune - 128) * 5 + (((ripple - 128) * (sharpness - 128)) >> 4)
    }

    /// The sunlight that the waves focus on a place, from 0 to about 255: a net that a passing
    /// swell bends, and on the floor a second that drifts across it.
    #[inline]
    fn caustic(&self, at: Arrow, is_floor: bool) -> i32 {
        let (water, [u, v]) = (&self.water, sun::entry(at));
        let bend = water.swell.smooth(water.drift(u, 3, 70), water.drift(v, 3, 26)) - 128;
        let main = water.net.smooth(
            water.drift(u, 3, 11).wrapping_add(bend * 13),
            water.drift(v, 3, -7).wrapping_sub(bend * 9),
        );
        if !(water.is_fine && is_floor) {
            return main;
        }
        let (along, across) = (u.wrapping_add(v), u.wrapping_sub(v));
        let other = water
            .net
            .smooth(water.drift(along, 3, -19).wrapping_sub(bend * 10), water.drift(across, 3, 13));
        (main * 160 + other * 50 + main * other) >> BITS
    }
}

/// Whether the samples of a pixel lie on two animals, one well behind the other. Without colour,
/// only a dark line keeps the fish of a shoal apart.
fn is_between_animals(samples: &[Sample]) -> bool {
    let animals = samples.iter().filter(|sample| sample.nearness > 0 && !sample.is_floor());
    let (least, most) = animals.fold((i32::MAX, 0), |(least, most), sample| {
        (least.min(sample.nearness), most.max(sample.nearness))
    });
    least < most - most / 12
}

/// Without colour the water is black, but for the brightest of the surface.
fn highlights(Linear([_, green, _]): Linear) -> Linear {
    Linear([(green - ONE / 2).max(0) / 4; 3])
}
