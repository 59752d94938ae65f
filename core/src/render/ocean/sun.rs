//! The sun, and the shadows that it casts: an orthographic map of the highest thing in each of
//! its rays.
//!
//! The map follows the diver by whole texels of a grid that is fixed in the world, so shadows do
//! not crawl.

use super::eye::{BITS, Corner, Eye, SUBSAMPLE_BITS};
use super::raster::{Clip, FRACTION};
use crate::ocean::arrow::Arrow;
use crate::ocean::seabed::DEEPEST;

/// Toward the sun from under water: high, and ahead of a diver at the start.
pub const DIRECTION: Arrow = Arrow::new(7283, 1821, 14_565);

/// A thing shades only what is this far below it, in units, and so not its own skin.
const BIAS: i32 = 3;

/// Where the ray of sun through a place in the world enters the water. The slopes are those of
/// [`DIRECTION`].
#[inline(always)]
pub fn entry(at: Arrow) -> [i32; 2] {
    [at.x.wrapping_sub(at.z >> 1), at.y.wrapping_sub(at.z >> 3)]
}

/// The place in the world at an offset from another.
#[inline(always)]
pub fn beside(at: Arrow, offset: Arrow) -> Arrow {
    Arrow::new(at.x.wrapping_add(offset.x), at.y.wrapping_add(offset.y), at.z + offset.z)
}

/// Where the shadow map lies.
#[derive(Clone, Copy)]
pub struct Map {
    side: i32,
    /// The side of a texel, as a power of two.
    bits: u32,
    eye: Arrow,
    /// The [`entry`] of the first texel's corner.
    origin: [i32; 2],
}

impl Map {
    /// An offset from the eye as a place in the map, in 256ths of a texel, and a height.
    #[inline(always)]
    fn locate(&self, offset: Arrow) -> Arrow {
        let at = beside(self.eye, offset);
        let [u, v] = entry(at);
        let along = |entry: i32, origin: i32| (entry.wrapping_sub(origin) << 8) >> self.bits;
        let height = ((at.z >> BITS) - DEEPEST).clamp(0, 255);
        Arrow::new(along(u, self.origin[0]), along(v, self.origin[1]), height)
    }

    /// Whether the shadow of something at an offset may fall on the map.
    pub fn may_hold(&self, offset: Arrow, radius: i32) -> bool {
        let (at, margin) = (self.locate(offset), (2 * radius) << 8 >> self.bits);
        [at.x, at.y].iter().all(|along| (-margin..(self.side << 8) + margin).contains(along))
    }

    /// A corner for [`triangle`](Shadows::triangle).
    pub fn corner(&self, offset: Arrow) -> Corner {
        let Arrow { x, y, z } = self.locate(offset);
        let coarser = 8 - SUBSAMPLE_BITS;
        Corner { x: x >> coarser, y: y >> coarser, nearness: z, ..Corner::default() }
    }
}

pub struct Shadows<'s> {
    /// Heights in units above the deepest floor.
    tops: &'s mut [u8],
    pub map: Map,
}

impl<'s> Shadows<'s> {
    /// The map for what an eye sees, with texels that are `2^bits` 256ths of a unit wide.
    pub fn new(tops: &'s mut [u8], bits: u32, eye: &Eye) -> Self {
        let side = 1 << (tops.len().ilog2() / 2);
        let ahead = eye.forward().stretched((side << bits) / 4);
        let middle = entry(beside(eye.world, Arrow { z: -(20 << BITS), ..ahead }));
        let origin = middle.map(|along| (along >> bits << bits).wrapping_sub((side / 2) << bits));
        Self { tops, map: Map { side, bits, eye: eye.world, origin } }
    }

    pub fn clear(&mut self) {
        self.tops.fill(0);
    }

    /// Casts the shadow of a ball, of one texel at least.
    pub fn blot(&mut self, offset: Arrow, radius: i32) {
        let (at, radius) = (self.map.locate(offset), (radius << 8 >> self.map.bits).max(150));
        let span = |middle: i32| {
            ((middle - radius + 128) >> 8).max(0)..((middle + radius + 128) >> 8).min(self.map.side)
        };
        for row in span(at.y) {
            for column in span(at.x) {
                let (x, y) = ((column << 8) + 128 - at.x, (row << 8) + 128 - at.y);
                if x * x + y * y <= radius * radius {
                    let top = &mut self.tops[(row * self.map.side + column) as usize];
                    *top = (*top).max(at.z as u8);
                }
            }
        }
    }

    pub fn triangle(&mut self, corners: [&Corner; 3]) {
        let clip = Clip { width: self.map.side, rows: [0, self.map.side] };
        if clip.may_hold(corners) {
            clip.fill(corners, &mut |span| {
                let mut height = span.values[0];
                for top in &mut self.tops[span.start..][..span.len] {
                    *top = (*top).max((height >> FRACTION) as u8);
                    height = height.wrapping_add(span.steps[0]);
                }
            });
        }
    }

    /// How much of the sun is hidden at an offset, in 256ths.
    #[inline]
    pub fn cover(&self, offset: Arrow) -> i32 {
        let at = self.map.locate(offset);
        let (u, v, last) = (at.x - 128, at.y - 128, (self.map.side - 1) << 8);
        let inside = u.min(v).min(last - u).min(last - v);
        if inside <= 0 {
            return 0;
        }
        let row = |row: i32| {
            let tops = &self.tops[(row * self.map.side + (u >> 8)) as usize..][..2];
            let hides = |top: u8| i32::from(i32::from(top) >= at.z + BIAS);
            hides(tops[0]) * (256 - (u & 255)) + hides(tops[1]) * (u & 255)
        };
        let cover = (row(v >> 8) * (256 - (v & 255)) + row((v >> 8) + 1) * (v & 255)) >> 8;
        // Shadows fade over the outer sixteenth of the map.
        (cover * (inside << 4 >> self.map.side.ilog2()).min(256)) >> 8
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;
    use crate::math::{Angle, Cells, Vec3};
    use crate::ocean::diver::Diver;

    /// The shade along a line on the floor under a ball, as an eye somewhere else computes it.
    fn shade(anchor: [i32; 2], fraction: Cells, yaw: i32) -> Vec<i32> {
        let at = Vec3::new(fraction, fraction, Cells::lit("-60") + fraction);
        let diver = Diver { anchor, at, yaw: Angle::degrees(yaw), ..Diver::default() };
        let (eye, mut tops) = (Eye::new(&diver, Size::new(8, 8), 100), vec![0; 256 * 256]);
        let mut shadows = Shadows::new(&mut tops, BITS, &eye);
        let offset = |x: i32, y: i32, z: i32| Arrow::new(x, y, z) - eye.world;
        shadows.blot(offset(0, 0, -40 << BITS), 3 << BITS);
        (-40..0).map(|x| shadows.cover(offset(x << BITS | 77, -5 << BITS, -80 << BITS))).collect()
    }

    #[test]
    fn a_shadow_falls_away_from_the_sun_and_stays_put_while_the_diver_moves() {
        let still = shade([0, 0], Cells::ZERO, 0);
        // 40 units lower, the sun's ray has gone 20 along x and 5 along y.
        assert_eq!([still[14], still[20], still[26]], [0, 256, 0]);
        assert_eq!(shade([3, -7], Cells::lit("0.37"), 20), still);
        assert_eq!(shade([-11, 2], Cells::lit("0.81"), 200), still);
    }
}
