//! The nearest thing at each sample of a band, before any light falls on it.
//!
//! Plants are cut out sample by sample and depth-tested like all else, so they overlap rightly
//! in any order.

use bytemuck::{Pod, Zeroable};

use super::eye::{Corner, Eye, NEAREST};
use super::raster::{self, Clip, FRACTION, Span};
use super::texture::Texture;
use crate::ocean::arrow::Arrow;

/// What one ray meets.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    /// 0 in open water. Its lowest bit is set on what is lit as the floor.
    pub nearness: i32,
    /// From the lowest byte up: red, green, blue, and how squarely the sun strikes it.
    pub surface: u32,
}

impl Sample {
    pub fn is_floor(&self) -> bool {
        self.nearness & 1 == 1
    }
}

/// What a triangle is made of.
#[derive(Clone, Copy)]
pub enum Skin<'s> {
    /// The corners' values are red, green, blue and sun. Only the counter-clockwise side shows.
    Floor,
    /// The same for an animal.
    Body,
    /// The same from both sides.
    Fin,
    /// The corners' values are a place in a sprite, and sun. Each 16 shades have a colour.
    Sprite(Texture<'s>, &'s [u32; 16]),
}

pub struct Canvas<'c> {
    pub eye: &'c Eye,
    pub clip: Clip,
    pub samples: &'c mut [Sample],
    /// Whether plants are as dim as the floor, so that without colour only animals are white.
    pub dim_plants: bool,
}

impl Canvas<'_> {
    #[inline]
    pub fn triangle(&mut self, corners: [&Corner; 3], skin: &Skin<'_>) {
        if corners.iter().any(|corner| corner.seen.x < NEAREST) {
            self.clip(corners, skin);
        } else if self.clip.may_hold(corners) {
            self.fill(corners, skin);
        }
    }

    #[inline]
    pub fn quad(&mut self, [a, b, c, d]: [&Corner; 4], skin: &Skin<'_>) {
        self.triangle([a, b, c], skin);
        self.triangle([a, c, d], skin);
    }

    /// Draws the part of a triangle that is far enough ahead of the eye.
    fn clip(&mut self, corners: [&Corner; 3], skin: &Skin<'_>) {
        let (mut kept, mut count) = ([Corner::default(); 4], 0);
        let is_ahead = |corner: &Corner| corner.seen.x >= NEAREST;
        for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (corners[from], corners[to])) {
            if is_ahead(from) {
                kept[count] = *from;
                count += 1;
            }
            if is_ahead(from) != is_ahead(to) {
                // Always from the same end, so that two triangles cut their common edge alike.
                let (inner, outer) = if is_ahead(from) { (from, to) } else { (to, from) };
                let share = ((inner.seen.x - NEAREST) << 12) / (inner.seen.x - outer.seen.x);
                let seen = inner.seen + (outer.seen - inner.seen).times(share).shrunk(12);
                let values = core::array::from_fn(|i| {
                    let [inner, outer] = [inner, outer].map(|corner| i32::from(corner.values[i]));
                    (inner + (((outer - inner) * share) >> 12)) as u8
                });
                kept[count] = self.eye.project(Arrow { x: NEAREST, ..seen }, values);
                count += 1;
            }
        }
        for last in 2..count {
            let corners = [&kept[0], &kept[last - 1], &kept[last]];
            if self.clip.may_hold(corners) {
                self.fill(corners, skin);
            }
        }
    }

    fn fill(&mut self, corners: [&Corner; 3], skin: &Skin<'_>) {
        if matches!(skin, Skin::Floor | Skin::Body) && raster::area(corners) >= 0 {
            return;
        }
        self.clip.fill(corners, &mut |span| {
            let samples = &mut self.samples[span.start..][..span.len];
            match *skin {
                Skin::Sprite(sprite, colors) => {
                    cut_out(samples, span, sprite, colors, self.dim_plants);
                }
                _ => blend(samples, span, matches!(skin, Skin::Floor)),
            }
        });
    }
}

#[inline(always)]
fn byte(value: i32) -> u32 {
    (value >> (FRACTION + 8)).clamp(0, 255) as u32
}

#[inline]
fn blend(samples: &mut [Sample], span: &Span, is_floor: bool) {
    let mut values = span.values;
    for sample in samples {
        let [nearness, r, g, b, sun] = values;
        let nearness = (nearness >> FRACTION) & !1 | i32::from(is_floor);
        if nearness > sample.nearness {
            let surface = byte(r) | byte(g) << 8 | byte(b) << 16 | byte(sun) << 24;
            *sample = Sample { nearness, surface };
        }
        for (value, step) in values.iter_mut().zip(span.steps) {
            *value = value.wrapping_add(step);
        }
    }
}

#[inline]
fn cut_out(
    samples: &mut [Sample],
    span: &Span,
    sprite: Texture<'_>,
    colors: &[u32; 16],
    is_floor: bool,
) {
    let ([mut nearness, mut u, mut v, sun, _], steps) = (span.values, span.steps);
    let sun = byte(sun) << 24;
    for sample in samples {
        // Holes and hidden samples come at random, so a branch would cost more than it saves.
        let shade = sprite.nearest(u >> FRACTION, v >> FRACTION);
        let (depth, surface) = ((nearness >> FRACTION) & !1, colors[usize::from(shade >> 4)] | sun);
        let own = Sample { nearness: depth | i32::from(is_floor), surface };
        *sample =
            core::hint::select_unpredictable((shade > 0) & (depth > sample.nearness), own, *sample);
        nearness = nearness.wrapping_add(steps[0]);
        (u, v) = (u.wrapping_add(steps[1]), v.wrapping_add(steps[2]));
    }
}
