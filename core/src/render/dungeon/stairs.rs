//! The flight of steps behind the arch of an exit that is not in the outer wall.
//!
//! The player may come from any side, so each side of the cell has an arch, and a ray that passes
//! under one meets steps that rise away from it. They are traced for each sample, and need neither
//! a texture of their own nor memory.

use super::cast::{Column, Hit};
use super::masonry::Texture;
use super::shading::Place;
use super::surfaces::Surfaces;
use crate::render::light::{BITS, Linear, ONE};

/// More would blur in a terminal.
const STEPS: i32 = 5;
/// The height and the depth of a step, in cells. The last tread is below the eye, and so in view.
const RISE: i32 = ONE / 11;
const TREAD: i32 = ONE / 5;
/// From the arch to the first step. The eye stops before it.
const LANDING: i32 = ONE / 4;
/// From the arch to the lit doorway at the top.
const LENGTH: i32 = LANDING + STEPS * TREAD;
/// From the middle of the flight to a wall: a little more than to the side of the arch.
const HALF_WIDTH: i32 = ONE * 36 / 100;
/// The pale edge of a step is so high.
const NOSING: i32 = RISE / 3;

/// The light in the doorway at the top.
const GLOW: Linear = Linear([ONE / 7, ONE * 3 / 2, ONE * 3 / 10]);

#[derive(Clone, Copy, PartialEq)]
enum Face {
    Tread,
    Riser,
    Nosing,
    Wall,
    Doorway,
}

/// A ray in the flight's own space: across from its middle, inward from its arch, and up.
struct Ray {
    /// Where it passes the arch.
    across: i32,
    up: i32,
    /// How far it goes across and up for each cell inward.
    drift: i32,
    climb: i32,
}

impl Ray {
    #[inline(always)]
    fn at(&self, inward: i32) -> Place {
        let along = |start: i32, slope: i32| start + ((slope * inward) >> BITS);
        [along(self.across, self.drift), inward, along(self.up, self.climb)]
    }

    /// The first face that it meets, and where.
    #[inline(always)]
    fn trace(&self) -> (Face, Place) {
        let (face, inward) = self.trace_steps();
        let place = self.at(inward);
        if place[0].abs() <= HALF_WIDTH || self.drift == 0 {
            return (face, place);
        }
        let to_wall = ((HALF_WIDTH * place[0].signum() - self.across) << BITS) / self.drift;
        (Face::Wall, self.at(to_wall.clamp(0, inward)))
    }

    /// The same as if there were no walls, and how far inward.
    #[inline(always)]
    fn trace_steps(&self) -> (Face, i32) {
        for step in 0..=STEPS {
            let (inward, foot) = (LANDING + step * TREAD, step * RISE);
            let above_foot = self.at(inward)[2] - foot;
            if above_foot < 0 {
                let back = (above_foot << BITS) / self.climb.min(-1);
                return (Face::Tread, (inward - back).max(0));
            } else if above_foot < RISE && step < STEPS {
                return (
                    if above_foot < RISE - NOSING { Face::Riser } else { Face::Nosing },
                    inward,
                );
            }
        }
        (Face::Doorway, LENGTH)
    }
}

impl Surfaces<'_> {
    /// The ray of a column and a row that passes under the arch of `hit`.
    #[inline(always)]
    fn ray_into(&self, column: &Column, hit: &Hit, y: i32) -> Ray {
        let (eye, axis) = (&self.eye, usize::from(hit.normal[0] == 0));
        let cell = [self.exit.x, self.exit.y].map(|along| i32::from(along) * ONE + ONE / 2);
        let to_arch = (eye.at[axis] - cell[axis]) * i32::from(hit.normal[axis]) - ONE / 2;
        // A ray that grazes the arch soon meets a wall, so its slopes may be held in range.
        let inward = column.ray[axis].abs().max(ONE / 8);
        let drift = (column.ray[1 - axis] << BITS) / inward;
        let climb = ((((eye.centre[1] - y) << BITS) / eye.focal) << BITS) / inward;
        let at_arch = |start: i32, slope: i32| start + (((slope >> 2) * to_arch) >> (BITS - 2));
        let across = at_arch(eye.at[1 - axis] - cell[1 - axis], drift);
        Ray { across, up: at_arch(eye.at[2], climb), drift, climb }
    }

    /// The light from the flight. At high quality it is the mean of four rows, since steps are thin.
    #[inline(never)]
    pub(super) fn stairs<const HIGH: bool>(&self, column: &Column, hit: &Hit, y: i32) -> Linear {
        let (_, [dx, dy]) = self.ground(column, hit.depth - ONE / 2);
        let lighting = self.torch.light::<false>([dx, dy, 0], Linear::default());
        let torch = lighting.irradiance(lighting.to_torch);
        let light = |y: i32| {
            let (face, [across, inward, up]) = self.ray_into(column, hit, y).trace();
            let depth = inward * ONE / LENGTH;
            // The joints of one step are not in line with those of the next.
            let slab = across + ONE / 4 + (inward + TREAD - LANDING) / TREAD % 2 * (ONE / 8);
            // The torch reaches the lowest steps, and the glow the highest.
            let (texture, u, v, lit, glowing) = match face {
                Face::Doorway => return GLOW * ((lighting.haze * doorway(across, up)) >> BITS),
                Face::Tread => (Texture::Paving, slab, ONE / 4, ONE, ONE * 3),
                Face::Nosing => (Texture::Paving, slab, ONE / 4, ONE * 3, ONE * 4),
                Face::Riser => (Texture::Paving, slab, ONE / 4, ONE / 3, ONE / 5),
                Face::Wall => (Texture::Wall, inward, -up, ONE / 3, ONE * 2 / 3),
            };
            let (stone, _) = self.atlas.sample::<HIGH>(texture as u8, hit.level, u, v);
            let glow = GLOW * (ONE / 6 + ((depth * depth) >> BITS)) * lighting.haze * glowing;
            Linear::of(stone.base) * (torch * (ONE - depth) * lit + glow)
        };
        if !HIGH {
            return light(y);
        }
        [-6, -2, 2, 6].into_iter().fold(Linear::default(), |sum, by| sum + light(y + by))
            * (ONE / 4)
    }

    /// Whether a screen of one bit is bright there: at the edges of steps, and in the doorway.
    #[inline(never)]
    pub(super) fn is_stairs_outline(&self, column: &Column, hit: &Hit, y: i32) -> bool {
        match self.ray_into(column, hit, y).trace() {
            (Face::Doorway, [across, _, up]) => doorway(across, up) == ONE,
            (face, _) => matches!(face, Face::Tread | Face::Nosing),
        }
    }
}

/// How bright the end of the flight is: fully within a round-headed opening, and fading outside.
fn doorway(across: i32, up: i32) -> i32 {
    const RADIUS: i32 = ONE / 5;
    const SPRING: i32 = STEPS * RISE + ONE / 4;
    let above = (up - SPRING).clamp(0, ONE);
    let outside = (across * across + above * above - RADIUS * RADIUS).max(0) >> BITS;
    ONE * (ONE / 100) / (ONE / 100 + outside)
}
