//! The parts of figures on the screen, drawn from the nearest to the furthest, a row at a time.
//!
//! A sample belongs to the first opaque rod that covers it, so no hidden part is shaded.

use bytemuck::{Pod, Zeroable};

use super::SAMPLE_ROWS;
use super::cast::Column;
use super::eye::SUBPIXEL;
use super::shading::{FINE, Lighting, UNIT, direction, each, share};
use crate::dungeon::Material;
use crate::render::Quality;
use crate::render::light::{BITS, Linear, ONE};
use crate::storage::{Buffer, List, words_for};
use crate::{Error, Rgb, Storage};

/// How a rod takes light.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finish {
    Round,
    Flat,
    /// Soft-edged light, added to what is behind.
    Glow,
    /// Soft-edged darkness.
    Shadow,
}

/// A ball on the screen, in subpixels.
#[derive(Clone, Copy)]
pub(super) struct Disc {
    pub x: i32,
    pub y: i32,
    pub radius: i32,
}

/// Lengths along and across a rod are in 4,096ths of its extent, so that their squares fit 32 bits
/// at any resolution.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Rod {
    /// Left, top, right and bottom, in pixels. The last two are outside.
    bounds: [i32; 4],
    start: [i32; 2],
    /// Its direction, and the same scaled to turn subpixels into its own lengths.
    axis: [i32; 2],
    scale: [i32; 2],
    length: i32,
    radius: i32,
    taper: i32,
    /// How far the samples of a pixel are from its centre.
    margin: i32,
    depth: i32,
    lighting: Lighting,
    base: Rgb,
    finish: u8,
    /// Metallic, roughness, emission and transmission.
    shares: [u8; 4],
}

/// A radius of so many margins is about three pixels.
const THICK: i32 = 5;

/// Extra fraction bits of [`Rod::scale`].
const SCALE_BITS: u32 = 14;

impl Rod {
    pub fn new(
        ends: [Disc; 2],
        depth: i32,
        material: &Material,
        finish: Finish,
        lighting: Lighting,
    ) -> Self {
        let [from, to] = ends;
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let shift = ((dx.abs() | dy.abs() | 1).ilog2()).saturating_sub(13);
        let ([x, y, _], length) = direction([dx >> shift, dy >> shift, 0]);
        let (axis, length) = if length < 8 { ([UNIT, 0], 0) } else { ([x, y], length << shift) };
        let extent = length + 2 * from.radius.max(to.radius) + (4 << SUBPIXEL);
        let unit = (ONE << SCALE_BITS) / extent;
        let own = |subpixels: i32| (subpixels * unit) >> SCALE_BITS;
        let low =
            |at: fn(&Disc) -> i32| (at(&from) - from.radius).min(at(&to) - to.radius) >> SUBPIXEL;
        let high = |at: fn(&Disc) -> i32| {
            ((at(&from) + from.radius).max(at(&to) + to.radius) >> SUBPIXEL) + 1
        };
        let Material { base, metallic, roughness, emission, transmission } = *material;
        Self {
            bounds: [low(|end| end.x), low(|end| end.y), high(|end| end.x), high(|end| end.y)],
            start: [from.x, from.y],
            axis,
            scale: axis.map(|along| ((along >> 4) * unit) >> (FINE - 4)),
            length: own(length),
            radius: own(from.radius),
            taper: (own(to.radius - from.radius) << BITS) / own(length).max(1),
            margin: own(10),
            depth,
            lighting,
            base,
            finish: finish as u8,
            shares: [metallic, roughness, emission, transmission],
        }
    }

    /// The offset of a place on the screen from the nearest point of the axis, along and across
    /// it, with its square and the radius there.
    #[inline(always)]
    fn probe(&self, x: i32, y: i32) -> ([i32; 2], i32, i32) {
        let (dx, dy, [cos, sin]) = (x - self.start[0], y - self.start[1], self.scale);
        let (along, across) =
            ((dx * cos + dy * sin) >> SCALE_BITS, (dy * cos - dx * sin) >> SCALE_BITS);
        let nearest = along.max(0).min(self.length);
        let beyond = along - nearest;
        let radius = self.radius + ((nearest * self.taper) >> BITS);
        ([beyond, across], beyond * beyond + across * across, radius)
    }

    #[inline(always)]
    fn shade<const HIGH: bool>(&self, [along, across]: [i32; 2], radius: i32) -> Linear {
        let [metallic, roughness, emission, transmission] = self.shares;
        let material = Material { base: self.base, metallic, roughness, emission, transmission };
        let bulge = if self.finish == Finish::Flat as u8 { UNIT / 3 } else { UNIT };
        let (per_radius, [cos, sin]) = ((bulge << 4) / radius.max(1), self.axis);
        let tilt = |offset: i32| (((offset >> FINE) * per_radius) >> 4).clamp(-UNIT, UNIT);
        let (right, down) = (tilt(along * cos - across * sin), tilt(along * sin + across * cos));
        let toward = i32::from(DOME[((right * right + down * down) >> 20).min(255) as usize]);
        let normal = [right, -toward, -down];
        self.lighting.shade::<HIGH>(&material, if HIGH { direction(normal).0 } else { normal })
    }
}

/// The height of a unit ball, by 256ths of the squared distance from its middle.
static DOME: [u16; 256] = {
    let (mut table, mut index) = ([0; 256], 0);
    while index < 256 {
        table[index] = ((511 - 2 * index as u32) << 19).isqrt() as u16;
        index += 1;
    }
    table
};

/// What the rods have made of a pixel so far. All zeros is untouched.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Layer {
    pub light: [i32; 3],
    /// The share of the light from behind that does not get through.
    pub absorbed: [u16; 3],
    /// The samples behind something opaque, and those behind something clear.
    pub covered: u8,
    veiled: u8,
    pub touched: u32,
}

impl Layer {
    /// Adds light that comes from behind all that is there already.
    #[inline(always)]
    pub fn add(&mut self, light: Linear) {
        let arrives = match self.touched {
            0 => light,
            _ => Linear(self.light) + light * Linear(each(|i| ONE - i32::from(self.absorbed[i]))),
        };
        (self.light, self.touched) = (arrives.0, 1);
    }

    fn absorb(&mut self, shares: Linear) {
        for (absorbed, share) in self.absorbed.iter_mut().zip(shares.0) {
            *absorbed += (((ONE - i32::from(*absorbed)) * share) >> BITS) as u16;
        }
        self.touched = 1;
    }
}

pub(super) struct Rods<'a> {
    rods: List<'a, Rod>,
    /// A depth in the upper half, and an index in the lower.
    order: Buffer<'a, u32>,
}

impl<'a> Rods<'a> {
    /// In a crowd with more parts than this, the furthest are left out.
    const fn room(quality: Quality) -> usize {
        if matches!(quality, Quality::Low) { 128 } else { 1024 }
    }

    pub const fn storage_words(quality: Quality) -> usize {
        words_for::<Rod>(Self::room(quality)) + words_for::<u32>(Self::room(quality))
    }

    pub fn new(quality: Quality, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self {
            rods: storage.list(Self::room(quality))?,
            order: storage.take(Self::room(quality))?,
        })
    }

    pub fn clear(&mut self) {
        self.rods.truncate(0);
    }

    /// Adds a rod that is drawn in the order of `rank`, a depth.
    pub fn push(&mut self, rod: Rod, rank: i32) -> Result<(), Error> {
        let (key, index) = ((rank.clamp(0, 0xffff) as u32) << 16, self.rods.len());
        if index < self.order.len() {
            self.order[index] = key | index as u32;
            return self.rods.push(rod, "parts");
        }
        if let Some(furthest) = self.order.iter_mut().max().filter(|furthest| **furthest > key) {
            *furthest = key | *furthest & 0xffff;
            self.rods[*furthest as usize & 0xffff] = rod;
        }
        Ok(())
    }

    pub fn sort(&mut self) {
        self.order[..self.rods.len()].sort_unstable();
    }

    /// Draws a row of pixels. At high quality there are eight columns to a pixel.
    pub fn draw<const HIGH: bool>(&self, row: i32, columns: &[Column], layers: &mut [Layer]) {
        for key in &self.order[..self.rods.len()] {
            let rod = &self.rods[*key as usize & 0xffff];
            let [left, top, right, bottom] = rod.bounds;
            if (top..bottom).contains(&row) {
                let span = left.max(0) as usize..right.clamp(0, layers.len() as i32) as usize;
                let mut spare = None;
                for x in span {
                    if layers[x].covered != u8::MAX {
                        draw_pixel::<HIGH>(rod, x, row, columns, &mut layers[x], &mut spare);
                    }
                }
            }
        }
    }
}

/// At low quality, a thick rod leaves the light of a pixel in `spare` for the next one.
#[inline(always)]
fn draw_pixel<const HIGH: bool>(
    rod: &Rod,
    x: usize,
    row: i32,
    columns: &[Column],
    layer: &mut Layer,
    spare: &mut Option<(usize, Linear)>,
) {
    let (left, top) = ((x as i32) << SUBPIXEL, row << SUBPIXEL);
    let (offset, square, radius) = rod.probe(left + 8, top + 8);
    // With one sample, a thin rod is drawn a little fat so that it does not break up.
    let margin = if HIGH { rod.margin } else { rod.margin / 4 };
    if square > (radius + margin).pow(2) {
        return;
    }
    let in_front = |column: &Column| rod.depth < column.end().depth;
    let mut samples = if HIGH {
        let inside = radius > margin && square < (radius - margin).pow(2);
        (0..).zip(&columns[x * 8..][..8]).fold(0, |samples, (sample, column)| {
            let covers = inside || {
                let (_, square, radius) =
                    rod.probe(left + 2 * sample + 1, top + SAMPLE_ROWS[sample as usize]);
                square <= radius * radius
            };
            samples | u8::from(covers && in_front(column)) << sample
        })
    } else {
        u8::MAX * u8::from(in_front(&columns[x]))
    };
    let transmission = share(rod.shares[3]);
    samples &= !(layer.covered | if transmission > 0 { layer.veiled } else { 0 });
    if samples == 0 {
        return;
    }
    let part = if HIGH { samples.count_ones() as i32 * (ONE / 8) } else { ONE };
    if HIGH && rod.finish >= Finish::Glow as u8 {
        let inward = (ONE - square / ((radius * radius) >> BITS).max(1)).max(0);
        let soft = (((inward * inward) >> BITS) * part) >> BITS;
        if rod.finish == Finish::Shadow as u8 {
            return layer.absorb(Linear([soft * 3 / 4; 3]));
        }
        return layer.add(Linear(rod.lighting.direct) * ((soft * soft) >> BITS));
    }
    let light = match spare.take() {
        Some((next, light)) if next == x => light,
        _ => {
            let light = rod.shade::<HIGH>(offset, radius) * (((ONE - transmission) * part) >> BITS);
            *spare = (!HIGH && radius > THICK * rod.margin).then_some((x + 1, light));
            light
        }
    };
    layer.add(light);
    if transmission > 0 {
        let through = Linear::of(rod.base) * transmission;
        layer.absorb(Linear(each(|i| ONE - through.0[i])) * part);
        layer.veiled |= samples;
    } else {
        layer.covered |= samples;
    }
}
