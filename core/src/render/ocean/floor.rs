//! The floor as a mesh of squares that is fixed in the world, so that it does not swim.

use super::canvas::{Canvas, Skin};
use super::eye::{BITS, Corner, Eye};
use super::sun;
use crate::math::Vec3;
use crate::ocean::Seabed;
use crate::ocean::arrow::Arrow;
use crate::ocean::seabed::{DEEPEST, HIGHEST};
use crate::storage::{Buffer, words_for};
use crate::{Error, Rgb, Storage};

const SAND: Rgb = Rgb::hex(0xe4d2a2);
const REEF: Rgb = Rgb::hex(0x7c9488);

pub struct Floor<'a> {
    /// The side of a square, as a power of two.
    bits: u32,
    /// The corners along each side of the mesh.
    side: usize,
    /// Those that are out of view have no nearness.
    corners: Buffer<'a, Corner>,
}

/// The corners along each side of a mesh that reaches `sight` units every way.
const fn side(sight: i32, bits: u32) -> usize {
    2 * (sight >> bits) as usize + 2
}

impl<'a> Floor<'a> {
    pub const fn storage_words(sight: i32, bits: u32) -> usize {
        words_for::<Corner>(side(sight, bits).pow(2))
    }

    /// Of squares that are `2^bits` units wide.
    pub fn new(sight: i32, bits: u32, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let side = side(sight, bits);
        Ok(Self { bits: bits + BITS, side, corners: storage.take(side * side)? })
    }

    /// Lays the mesh around the eye.
    pub fn lay(&mut self, eye: &Eye, bed: &Seabed) {
        let (side, step) = (self.side, 1 << self.bits);
        let first = |along: i32| -(along & (step - 1)) - (side as i32 / 2 - 1) * step;
        let (left, bottom) = (first(eye.world.x), first(eye.world.y));
        for (row, corners) in (0..).zip(self.corners.chunks_exact_mut(side)) {
            for (column, corner) in (0..).zip(corners) {
                let (x, y) = (left + column * step, bottom + row * step);
                let deepest = Arrow::new(x, y, (DEEPEST << BITS) - eye.world.z);
                *corner = Corner::default();
                // The margin takes in the neighbours that a visible corner's slope comes from.
                if eye.may_see(deepest, (HIGHEST - DEEPEST) << BITS, 3 * step) {
                    let at = eye.ground(x, y);
                    let offset = eye.offset(Vec3::new(at.x, at.y, bed.sound(at)));
                    let Rgb { r, g, b } =
                        SAND.mix(REEF, (bed.growth(at) * 2 - 200).clamp(0, 256) as u32);
                    *corner = eye.corner(offset, [r, g, b, 0]);
                }
            }
        }
        self.shade(eye);
    }

    /// Gives each corner the sun that its slope takes.
    fn shade(&mut self, eye: &Eye) {
        let (side, corners) = (self.side, &mut *self.corners);
        let sun = eye.corner(sun::DIRECTION, [0; 4]).seen;
        for index in side..corners.len() - side {
            let around = [index + 1, index - 1, index + side, index - side].map(|at| &corners[at]);
            if around.iter().all(|corner| corner.nearness != 0) {
                let [east, west, north, south] = around.map(|corner| corner.seen);
                let along = |to: Arrow| to.boxed(Arrow::MOST).polar().0;
                let normal = along(east - west).cross(along(north - south));
                // Steeper than life, or gentle dunes would look flat.
                let facing = normal.dot(sun) >> 20;
                corners[index].values[3] = (facing * 5 / 2 - 385).clamp(20, 255) as u8;
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let rows = self.corners.chunks_exact(self.side);
        for (south, north) in rows.clone().zip(rows.skip(1)) {
            for (south, north) in south.windows(2).zip(north.windows(2)) {
                let square = [&south[0], &south[1], &north[1], &north[0]];
                if square.iter().all(|corner| corner.nearness != 0) {
                    canvas.quad(square, &Skin::Floor);
                }
            }
        }
    }
}
