//! The diver's eye: from places in the water to samples of the picture, and back.
//!
//! The painter's places are offsets from the eye, so they are small wherever the diver is.

use bytemuck::{Pod, Zeroable};

use crate::Size;
use crate::math::{Cells, Vec2, Vec3};
use crate::ocean::arrow::{Arrow, Axes, UNIT, UNIT_BITS};
use crate::ocean::diver::Diver;

/// Fraction bits of a place or a length. An offset of 500 units times a direction fits 32 bits.
pub const BITS: u32 = 8;

/// Fraction bits of a position among the samples.
pub const SUBSAMPLE_BITS: u32 = 4;

/// Nothing nearer is drawn.
pub const NEAREST: i32 = 1 << BITS;

/// Nearness times depth. Nearness, unlike depth, changes evenly across a triangle in the picture.
pub const NEARNESS: u32 = 1 << 28;

/// A corner of a triangle.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Corner {
    /// How far it is ahead of the eye, to the left and above.
    pub seen: Arrow,
    /// Among the samples, if it is no nearer than [`NEAREST`].
    pub x: i32,
    pub y: i32,
    pub nearness: i32,
    /// Four values that are blended across the triangle.
    pub values: [u8; 4],
}

#[derive(Clone, Copy)]
pub struct Eye {
    axes: Axes,
    /// From the anchor, with 16 fraction bits.
    at: Vec3,
    /// In the world. x and y wrap around, after a whole number of repeats of every texture.
    pub world: Arrow,
    /// How far it sees.
    pub sight: i32,
    /// The middle of the picture, and the distance to its plane, with [`SUBSAMPLE_BITS`].
    middle: [i32; 2],
    focal: i32,
    /// Half the picture's width and height over `focal`, in 256ths.
    slopes: [i32; 2],
}

impl Eye {
    /// For a picture of so many samples. `sight` is in units.
    pub fn new(diver: &Diver, samples: Size, sight: i32) -> Self {
        let middle =
            [samples.width, samples.height].map(|side| (side as i32) << (SUBSAMPLE_BITS - 1));
        // 76 degrees across or 60 from top to bottom, whichever shows less.
        let focal = (middle[0] * 41 / 32).max(middle[1] * 7 / 4);
        let (offset, [x, y]) = (Arrow::of(diver.at, BITS), diver.anchor);
        let world = Arrow::new(
            (x << BITS).wrapping_add(offset.x),
            (y << BITS).wrapping_add(offset.y),
            offset.z,
        );
        let slopes = middle.map(|half| half * 256 / focal + 1);
        let at = offset.to_vector(BITS);
        Self { axes: diver.axes(), at, world, sight: sight << BITS, middle, focal, slopes }
    }

    pub fn forward(&self) -> Arrow {
        self.axes.forward
    }

    /// The offset to a place that is given from the anchor.
    #[inline]
    pub fn offset(&self, place: Vec3) -> Arrow {
        Arrow::of(place - self.at, BITS)
    }

    /// The place, from the anchor, that is straight above or below an offset.
    pub fn ground(&self, x: i32, y: i32) -> Vec2 {
        let along = |offset: i32| Cells::from_bits(offset << (16 - BITS));
        Vec2::new(self.at.x + along(x), self.at.y + along(y))
    }

    /// Whether an offset is within sight along the ground, give or take `margin`.
    #[inline]
    pub fn is_in_range(&self, offset: Arrow, margin: i32) -> bool {
        let (x, y, most) = (offset.x.abs(), offset.y.abs(), self.sight + margin);
        x < most && y < most && (x >> 4).pow(2) + (y >> 4).pow(2) < (most >> 4).pow(2)
    }

    /// A bit for each side of the view that a ball lies wholly beyond.
    #[inline]
    fn beyond(&self, seen: Arrow, radius: i32) -> u8 {
        let [across, up] = self.slopes.map(|slope| (((seen.x + radius) * slope) >> 8) + radius);
        u8::from(seen.y > across)
            | u8::from(-seen.y > across) << 1
            | u8::from(seen.z > up) << 2
            | u8::from(-seen.z > up) << 3
            | u8::from(seen.x < -radius) << 4
    }

    /// Whether a ball may be in view somewhere between an offset and `height` above it.
    #[inline]
    pub fn may_see(&self, offset: Arrow, height: i32, radius: i32) -> bool {
        let beyond = |z| self.beyond(self.axes.measure(Arrow { z, ..offset }), radius);
        self.is_in_range(offset, radius) && beyond(offset.z) & beyond(offset.z + height) == 0
    }

    /// How many samples wide the radius of a ball looks, if it may reach some of these rows.
    #[inline]
    pub fn extent(&self, offset: Arrow, radius: i32, rows: [i32; 2]) -> Option<i32> {
        let seen = self.is_in_range(offset, radius).then(|| self.axes.measure(offset))?;
        if self.beyond(seen, radius) != 0 {
            return None;
        }
        if seen.x < radius + NEAREST {
            return Some(i32::MAX);
        }
        let nearest = Arrow { x: seen.x - radius, ..seen };
        let extent = self.scaled(radius, nearness(nearest.x)) >> SUBSAMPLE_BITS;
        let (row, reach) = (self.project(seen, [0; 4]).y >> SUBSAMPLE_BITS, 2 * extent + 2);
        (row + reach >= rows[0] && row - reach < rows[1]).then_some(extent)
    }

    #[inline]
    pub fn corner(&self, offset: Arrow, values: [u8; 4]) -> Corner {
        self.project(self.axes.measure(offset), values)
    }

    #[inline]
    pub fn project(&self, seen: Arrow, values: [u8; 4]) -> Corner {
        let nearness = nearness(seen.x.max(NEAREST));
        let x = self.middle[0] - self.scaled(seen.y, nearness);
        Corner { seen, x, y: self.middle[1] - self.scaled(seen.z, nearness), nearness, values }
    }

    /// The size in the picture of a length at some nearness.
    #[inline]
    fn scaled(&self, length: i32, nearness: i32) -> i32 {
        ((i64::from(length) * i64::from(nearness) * i64::from(self.focal)) >> NEARNESS.ilog2())
            as i32
    }

    /// The rays of a row of pixels, each `2^fineness` samples wide.
    pub fn rays(&self, row: u32, fineness: u32) -> Rays {
        let pixel = 1 << (fineness + SUBSAMPLE_BITS);
        let share =
            |length: i32| (i64::from(length) << (UNIT_BITS + Rays::FINER)) / i64::from(self.focal);
        let up = (share(self.middle[1] - row as i32 * pixel - pixel / 2) >> Rays::FINER) as i32;
        Rays {
            middle: self.axes.place(Arrow::new(UNIT, 0, up)),
            left: self.axes.left,
            first: share(self.middle[0] - pixel / 2) as i32,
            step: share(pixel) as i32,
        }
    }
}

/// The rays through the middles of a row of pixels.
pub struct Rays {
    middle: Arrow,
    left: Arrow,
    /// How far left the first ray leans, and how much less the next.
    first: i32,
    step: i32,
}

impl Rays {
    /// The fraction bits that `first` and `step` have beyond a direction's.
    const FINER: u32 = 13;

    /// It reaches [`UNIT`] ahead of the eye. Past the picture's edge, rays soon stop leaning.
    #[inline(always)]
    pub fn at(&self, column: usize) -> Arrow {
        let lean = (self.first - column as i32 * self.step) >> Self::FINER;
        self.middle + self.left.stretched(lean.max(-UNIT))
    }
}

#[inline]
fn nearness(depth: i32) -> i32 {
    (NEARNESS / depth as u32) as i32
}
