//! How a surface answers the torch: Cook-Torrance with GGX, Smith and Schlick, in integers.
//!
//! A light of strength 1 makes a white, matt surface that faces it give back 1. At low quality
//! there are no highlights, and so no product wider than 32 bits and no division.

use bytemuck::{Pod, Zeroable};

use crate::dungeon::Material;
use crate::render::light::{BITS, Linear, ONE};

/// A place in cells or an offset, with [`BITS`] fraction bits: x, y, and z up.
pub(super) type Place = [i32; 3];

/// Fraction bits of a direction. A narrow highlight needs cosines to about 1 in 10,000.
pub(super) const FINE: u32 = 14;
pub(super) const UNIT: i32 = 1 << FINE;

/// Nothing further away is drawn, in cells. All light has faded by then.
pub(super) const RANGE: i32 = 10;

/// What a non-metal reflects straight back: 4%.
const SHEEN: i32 = ONE / 25;
/// Smoother than this, the highlight of a point of light falls between pixels.
const SMOOTHEST: u8 = 56;

/// 2^31 / sqrt(x) for x from 2^30 to 2^32, in steps of 2^24.
static INVERSE_ROOTS: [u32; 193] = {
    let (mut table, mut index) = ([0; 193], 0);
    while index < table.len() {
        table[index] = ((1u64 << 38) / (index as u64 + 64)).isqrt() as u32;
        index += 1;
    }
    table
};

/// The share of the torch that arrives, by 64ths of a cell: an inverse square, softened because
/// a flame is no point, and faded out toward [`RANGE`].
static FALLOFF: [u16; RANGE as usize * 64] = {
    let (mut table, mut index) = ([0; RANGE as usize * 64], 0);
    while index < table.len() {
        let (square, range) = ((index * index) as u64, table.len() as u64 * table.len() as u64);
        const SOFTNESS: u64 = 5 * 64 * 64;
        table[index] =
            (ONE as u64 * SOFTNESS / (square + SOFTNESS) * (range - square) / range) as u16;
        index += 1;
    }
    table
};

/// A value for each axis. A small chip does not inline `array::map`.
#[inline(always)]
pub(super) fn each(value: impl Fn(usize) -> i32) -> Place {
    [value(0), value(1), value(2)]
}

#[inline(always)]
pub(super) fn dot(a: Place, b: Place) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// A factor and a shift that together divide by the root of `square` and leave [`FINE`] bits.
#[inline(always)]
fn inverse_root(square: u32) -> (i32, u32) {
    let shift = (square | 16).leading_zeros() & !1;
    let scaled = (square | 16) << shift;
    let (index, part) = ((scaled >> 24) as usize - 64, (scaled >> 16) & 255);
    let (low, high) = (INVERSE_ROOTS[index], INVERSE_ROOTS[index + 1]);
    ((low - (((low - high) * part) >> 8)) as i32, 31 - FINE - shift / 2)
}

/// The direction and the length of a vector that is shorter than 2^15.
#[inline(always)]
pub(super) fn direction(vector: Place) -> (Place, i32) {
    let (factor, shift) = inverse_root(dot(vector, vector) as u32);
    let unit = each(|axis| (vector[axis] * factor) >> shift);
    (unit, dot(unit, vector) >> FINE)
}

/// The light at a place.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Lighting {
    pub to_torch: Place,
    pub to_eye: Place,
    /// What arrives from the torch, and from all round.
    pub direct: [i32; 3],
    pub ambient: [i32; 3],
    /// What is left of a surface's own glow at this distance.
    pub haze: i32,
}

/// The flame in the player's hand.
#[derive(Clone, Copy, Default)]
pub(super) struct Torch {
    /// From the eye.
    pub at: Place,
    pub strength: Linear,
}

impl Torch {
    /// The share of its light that comes back from the walls, from all sides.
    const BOUNCE: i32 = ONE / 7;

    /// The light at a place within [`RANGE`] of the eye, where lamps give `ambient`.
    #[inline(always)]
    pub fn light<const HIGH: bool>(&self, at: Place, ambient: Linear) -> Lighting {
        let (to_torch, distance) = direction(each(|axis| (self.at[axis] - at[axis]) >> 2));
        let arrives = FALLOFF.get(distance as usize >> 4).map_or(0, |&share| i32::from(share));
        let haze = (arrives * 10).min(ONE);
        let direct = self.strength * arrives;
        let to_eye = if HIGH { direction(at.map(|along| -along >> 2)).0 } else { to_torch };
        let ambient = ambient * haze + direct * Self::BOUNCE;
        Lighting { to_torch, to_eye, direct: direct.0, ambient: ambient.0, haze }
    }
}

/// Schlick's weight of the reflection at a grazing angle, from a cosine.
#[inline(always)]
pub(super) fn grazing(cosine: i32) -> i32 {
    let rest = (UNIT - cosine).clamp(0, UNIT);
    let square = (rest * rest) >> FINE;
    (((square * square) >> FINE) * rest) >> (2 * FINE - BITS)
}

/// A share of 255 with [`BITS`] fraction bits.
#[inline(always)]
pub(super) fn share(byte: u8) -> i32 {
    (i32::from(byte) * 4113) >> 8
}

impl Lighting {
    /// All the light that falls on a surface.
    #[inline(always)]
    pub fn irradiance(&self, normal: Place) -> Linear {
        let facing = dot(normal, self.to_torch).max(0) >> (2 * FINE - BITS);
        Linear(self.direct) * facing + Linear(self.ambient)
    }

    /// What a matt surface gives back of its [`irradiance`](Self::irradiance), with its own glow.
    #[inline(always)]
    pub fn matt(&self, material: &Material, irradiance: Linear) -> Linear {
        let light = match material.emission {
            0 => irradiance,
            emission => irradiance + Linear([(i32::from(emission) * self.haze) >> 5; 3]),
        };
        Linear::of(material.base) * light
    }

    /// The light that leaves a surface toward the eye.
    #[inline(always)]
    pub fn shade<const HIGH: bool>(&self, material: &Material, normal: Place) -> Linear {
        let to_torch = dot(normal, self.to_torch) >> FINE;
        if !HIGH || to_torch <= 0 {
            return self.matt(material, self.irradiance(normal));
        }
        let to_eye = (dot(normal, self.to_eye) >> FINE).max(0);
        let (halfway, _) = direction(each(|i| (self.to_torch[i] + self.to_eye[i]) >> 1));
        let (base, metallic) = (Linear::of(material.base), share(material.metallic));
        let straight_back = Linear([SHEEN; 3]).mix(base, metallic);
        let weight = grazing(dot(halfway, self.to_eye) >> FINE);
        let fresnel = straight_back.mix(Linear([ONE; 3]), weight);
        let lobe = lobe(material.roughness, sine_squared(normal, halfway), to_torch, to_eye);
        let enters = Linear(fresnel.0.map(|reflected| ONE - reflected)) * (ONE - metallic);
        let diffuse = base * enters * (to_torch >> (FINE - BITS));
        (diffuse + fresnel * lobe) * Linear(self.direct) + self.matt(material, Linear(self.ambient))
    }
}

/// The squared sine between two directions, with 16 fraction bits. Their difference keeps the
/// digits near the middle of a highlight that their cosine loses.
#[inline(always)]
fn sine_squared(a: Place, b: Place) -> i64 {
    let apart = each(|axis| a[axis] - b[axis]);
    let chord = i64::from(dot(apart, apart)) >> (2 * FINE - 16);
    (chord - ((chord * chord) >> 18)).max(0)
}

/// pi D G / (4 cos(eye)), which is the highlight without its colour, up to 16.
#[inline(always)]
fn lobe(roughness: u8, sine_squared: i64, to_torch: i32, to_eye: i32) -> i32 {
    let roughness = i64::from(roughness.max(SMOOTHEST)) * 257;
    let alpha = (roughness * roughness) >> 16;
    let spread = (alpha * alpha) >> 12;
    // GGX is spread / (pi peak^2), with 20 fraction bits in both.
    let peak = ((sine_squared * ((1 << 20) - spread)) >> 16) + spread;
    let k = ((roughness + 65_536).pow(2) >> (32 + 3 - FINE)) as i32;
    let smith = |cosine: i32| ((cosine * (UNIT - k)) >> FINE) + k;
    let masking = i64::from((smith(to_torch) * smith(to_eye)) >> FINE);
    let above = (spread * i64::from(to_torch)) << (20 + BITS - 2 - 8);
    (above as u64 / (((peak * peak) >> 8) * masking).max(1) as u64).min(16 << BITS) as i32
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;
    use crate::math::{Dice, Purpose};

    /// The formulas as the textbooks give them, for one channel, and the colourless highlight.
    fn cook_torrance(
        [n, l, v]: [[f64; 3]; 3],
        base: f64,
        metallic: f64,
        roughness: f64,
    ) -> [f64; 2] {
        let dot = |a: [f64; 3], b: [f64; 3]| (0..3).map(|i| a[i] * b[i]).sum::<f64>();
        let sum = [0, 1, 2].map(|i| l[i] + v[i]);
        let h = sum.map(|along| along / dot(sum, sum).sqrt());
        let a2 = roughness.powi(4);
        let d = a2 / (PI * (dot(n, h).powi(2) * (a2 - 1.0) + 1.0).powi(2));
        let k = (roughness + 1.0).powi(2) / 8.0;
        let g: f64 = [dot(n, l), dot(n, v)].map(|cos| cos / (cos * (1.0 - k) + k)).iter().product();
        let f0 = 0.04 + (base - 0.04) * metallic;
        let f = f0 + (1.0 - f0) * (1.0 - dot(h, v)).powi(5);
        let highlight = (PI * d * g / (4.0 * dot(n, v))).min(16.0);
        [(1.0 - f) * (1.0 - metallic) * base * dot(n, l) + f * highlight, highlight]
    }

    #[test]
    fn shading_is_within_two_percent_of_cook_torrance_in_floats() {
        let mut highlights = 0;
        for case in 0..50_000 {
            let dice = Dice::new(1, case, Purpose::new('t', 0));
            let unit = |v: [f64; 3]| v.map(|x| x / v.iter().map(|x| x * x).sum::<f64>().sqrt());
            let [n, l, v] = [0u32, 3, 6].map(|first| {
                let along = |axis: u32| f64::from(dice.below(first + axis, 2001)) / 1000.0 - 1.0;
                unit([along(0), along(1), along(2).abs() + 0.3])
            });
            // Every other normal is near the middle of the highlight, where precision is hardest.
            let n =
                if case % 2 == 0 { n } else { unit([0, 1, 2].map(|i| l[i] + v[i] + n[i] / 4.0)) };
            let [normal, to_torch, to_eye] =
                [n, l, v].map(|unit| unit.map(|x| (x * f64::from(UNIT)).round() as i32));
            if dot(normal, to_torch).min(dot(normal, to_eye)) <= 0 {
                continue;
            }
            let roughness = SMOOTHEST + dice.below(9, 200) as u8;
            let metallic = [0, 128, 255][dice.below(10, 3) as usize];
            let material = Material { metallic, ..Material::hex(dice.roll(11) >> 8, roughness) };
            let light = Lighting { to_torch, to_eye, direct: [ONE; 3], ..Lighting::default() };
            let found = f64::from(light.shade::<true>(&material, normal).0[0]) / f64::from(ONE);
            let [base, metallic, roughness] =
                [material.base.r, metallic, roughness].map(|byte| f64::from(byte) / 255.0);
            let [expected, highlight] =
                cook_torrance([n, l, v], base.powf(2.2), metallic, roughness);
            // Colours are in 4,096ths, and a highlight multiplies the rounding of its colour.
            let rounding = (6.0 + 3.0 * highlight) / f64::from(ONE);
            assert!((found - expected).abs() < 0.02 * expected + rounding, "{found} {expected}");
            highlights += u32::from(expected > 1.0);
        }
        assert!(highlights > 2000);
    }
}
