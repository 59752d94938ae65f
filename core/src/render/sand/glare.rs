//! What an explosion does to the picture: a flash round its cells, and its wave in the air.

use super::super::Camera;
use super::{Frame, NORMAL, Quality, View};
use crate::Rgb;
use crate::math::{Cells, Vec2};
use crate::sand::Simulation;
use crate::sand::elements::Role;
use crate::sand::tag::Tag;
use crate::sand::version::Rulebook;

const FLASH: Rgb = Rgb::hex(0xff_f0c8);

/// A build without rules 2 is for a chip that has no flash to spare for these effects.
const IS_LINKED: bool = cfg!(feature = "rules-2");

/// The most flashes in a picture. Any others join the last.
const MOST: usize = 6;
/// Cells that are so near to the middle of a flash belong to it.
const NEAR: i32 = 20;

#[derive(Clone, Copy, Default)]
struct Flash {
    /// Of the places of its cells.
    sum: [i64; 2],
    cells: i64,
}

impl Flash {
    fn middle(&self) -> [i32; 2] {
        self.sum.map(|sum| (sum / self.cells) as i32)
    }
}

/// What one look at the cells in view tells about a picture.
#[derive(Default)]
pub struct Glare {
    /// In pixels: the middle and the radius of each flash, and then its strength in 256ths.
    flashes: heapless::Vec<([i32; 2], i32, i32), MOST>,
    /// Whether any gas in view is a pale vapour.
    has_mist: bool,
}

impl Glare {
    /// `columns` has the index of the top cell under each column of pixels.
    pub fn new<V: Rulebook>(
        world: &Simulation<'_, V>,
        view: &View,
        frame: &Frame,
        columns: &[u32],
    ) -> Self {
        let (mut glare, mut flashes) = (Self::default(), heapless::Vec::<Flash, MOST>::new());
        if !IS_LINKED || frame.quality != Quality::High || frame.mono || view.mode != NORMAL {
            return glare;
        }
        let (grid, camera) = (&world.grid, &view.camera);
        let row = |pixel: u32| {
            camera.place(0, pixel as i32).y.to_num::<i32>().clamp(0, grid.size.height as i32 - 1)
                as usize
        };
        let (first, last) = (row(0), row(frame.size.height));
        for top in columns.chunk_by(u32::eq).map(|same| same[0] as usize).filter(|&top| top != 0) {
            for index in (top + first..=top + last).filter(|&index| grid.tags[index].is_fume()) {
                glare.has_mist |= super::mist::is_vapour(grid, grid.tags[index]);
                if grid.elements()[grid.kind(index).element].role == Role::Explosion {
                    add(&mut flashes, grid.place(index));
                }
            }
        }
        glare.flashes = flashes.iter().map(|flash| on_screen(flash, camera)).collect();
        glare
    }

    pub fn has_mist(&self) -> bool {
        IS_LINKED && self.has_mist
    }

    /// Adds the flashes to a row of pixels.
    pub fn add(&self, row: u32, pixels: &mut [Rgb]) {
        for &([x, y], radius, strength) in self.flashes.iter().filter(|_| IS_LINKED) {
            let (down, square) = (i64::from(row as i32 - y), i64::from(radius).pow(2));
            let columns = (x - radius).max(0)..(x + radius).clamp(0, pixels.len() as i32);
            for column in columns.filter(|_| down * down < square) {
                let inward =
                    256 * (square - down * down - i64::from(column - x).pow(2)).max(0) / square;
                let pixel = &mut pixels[column as usize];
                *pixel =
                    pixel.mix(FLASH, ((inward.pow(4) * i64::from(strength)) >> 32) as u32 & !7);
            }
        }
    }
}

fn add(flashes: &mut heapless::Vec<Flash, MOST>, (x, y): (i32, i32)) {
    let is_near = |flash: &Flash| matches!(flash.middle(), [u, v] if (u - x).abs().max((v - y).abs()) <= NEAR);
    let index = flashes.iter().position(is_near).unwrap_or_else(|| {
        let _ = flashes.push(Flash::default());
        flashes.len() - 1
    });
    let Flash { sum, cells } = flashes[index];
    flashes[index] =
        Flash { sum: [sum[0] + i64::from(x), sum[1] + i64::from(y)], cells: cells + 1 };
}

fn on_screen(flash: &Flash, camera: &Camera) -> ([i32; 2], i32, i32) {
    let ([x, y], side) =
        (flash.middle().map(Cells::saturating_from_num), flash.cells.isqrt().min(64) as i32);
    let Vec2 { x, y } = camera.project(Vec2::new(x, y));
    let radius = camera.pixels(Cells::from_num(8 + 5 * side)).to_num::<i32>().max(1);
    ([x.to_num(), y.to_num()], radius, (120 + 16 * side).min(250))
}

/// A gas with the wave that is passing through it. A breeze is too weak to show.
#[cfg(feature = "air")]
#[inline(always)]
pub fn in_wave<V: Rulebook>(world: &Simulation<'_, V>, index: usize, color: Rgb) -> Rgb {
    const WAVE: Rgb = Rgb::hex(0xff_e4c0);
    let excess = (world.wave(world.grid.place(index)) - WEAKEST_WAVE).max(0);
    color.mix(WAVE, (56 * excess / WEAKEST_WAVE).min(136) as u32 & !7)
}

/// In the units of the wind.
#[cfg(feature = "air")]
pub const WEAKEST_WAVE: i32 = crate::sand::air::ONE * 2 / 5;
