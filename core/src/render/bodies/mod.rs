//! Shaded, anti-aliased shapes over a band of rows: what the pictures of bodies are made of.
//!
//! Lengths here are in pixels with 8 fraction bits, from the top left corner of the whole picture,
//! so a shape's pixels do not depend on the band.

mod ball;
mod bar;
pub(crate) mod legend;
#[cfg(feature = "workshop")]
mod rig;

pub(super) use ball::Ball;
pub(super) use bar::bar;
#[cfg(feature = "workshop")]
pub(super) use rig::{Coloring, draw_rig};

use core::ops::Range;

use super::{Camera, Frame};
use crate::math::{Cells, Vec2, narrow};
use crate::{Rgb, Size};

/// One pixel.
pub(super) const PIXEL: i32 = 256;

/// Takes cells to pixels without a division.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    /// Where the world's top left corner is seen.
    corner: [i32; 2],
    /// Pixels a cell, with 16 fraction bits.
    scale: i32,
}

impl Lens {
    pub fn new(camera: &Camera) -> Self {
        let lens = Self { corner: [0; 2], scale: camera.pixels(Cells::ONE).to_bits().max(1) };
        Self { corner: lens.place(-camera.origin), ..lens }
    }

    /// The same lens for places that are counted in `unit`s from the world's corner.
    pub fn in_units(&self, unit: Cells) -> Self {
        let scale = Cells::from_bits(self.scale).saturating_mul(unit).to_bits().max(1);
        Self { scale, ..*self }
    }

    /// The y that is seen at a height of the picture.
    pub fn y_at(&self, height: i32) -> Cells {
        let y = (i64::from(height - self.corner[1]) << 24) / i64::from(self.scale);
        narrow(y)
    }

    /// Bounded, so that sums and differences fit.
    #[inline]
    pub fn length(&self, length: Cells) -> i32 {
        ((i64::from(length.to_bits()) * i64::from(self.scale)) >> 24).clamp(-1 << 27, 1 << 27)
            as i32
    }

    #[inline]
    pub fn place(&self, place: Vec2) -> [i32; 2] {
        [self.corner[0] + self.length(place.x), self.corner[1] + self.length(place.y)]
    }
}

/// Some rows of a picture.
pub(super) struct Band<'b> {
    pub pixels: &'b mut [Rgb],
    pub frame: &'b Frame,
    pub rows: Range<i32>,
}

impl<'b> Band<'b> {
    pub fn new(frame: &'b Frame, top: u32, pixels: &'b mut [Rgb]) -> Self {
        let rows = top as i32..top as i32 + (pixels.len() / frame.size.width as usize) as i32;
        Self { pixels, frame, rows }
    }

    /// The least and the most y of things that show in it, if they reach so far from that y.
    pub fn heights(&self, lens: &Lens, reach: i32) -> [Cells; 2] {
        let (top, bottom) = (self.rows.start * PIXEL - reach, self.rows.end * PIXEL + reach);
        [lens.y_at(top), lens.y_at(bottom)]
    }

    /// Its rows whose middles lie between two heights.
    #[inline]
    pub fn rows_within(&self, top: i32, bottom: i32) -> Range<i32> {
        first_after(top).max(self.rows.start)..first_after(bottom).min(self.rows.end)
    }

    /// The pixels of a row whose middles lie between two places, and the middle of the first.
    #[inline]
    pub fn span(&mut self, row: i32, left: i32, right: i32) -> (i32, &mut [Rgb]) {
        let width = self.frame.size.width as i32;
        let first = first_after(left).clamp(0, width);
        let (start, end) =
            ((row - self.rows.start) * width, first_after(right).clamp(first, width));
        (middle(first), &mut self.pixels[(start + first) as usize..(start + end) as usize])
    }

    /// Paints an empty world: a dusk that lightens toward the floor, and black around it.
    pub fn clear(&mut self, lens: &Lens, world: Size) {
        let (zenith, horizon) = (Rgb::hex(0x0a_0e1c), Rgb::hex(0x1b_2238));
        let corner = Vec2::new(Cells::from_num(world.width), Cells::from_num(world.height));
        let ([left, top], [right, bottom]) = (lens.place(Vec2::ZERO), lens.place(corner));
        let (is_black, fade) =
            (self.frame.mono || self.frame.leds, (1 << 30) / (bottom - top).max(1));
        for row in self.rows.clone() {
            let inside = !is_black && (top..bottom).contains(&middle(row));
            let [from, to] = if inside { [left, right] } else { [0, 0] };
            self.span(row, 0, from).1.fill(Rgb::BLACK);
            self.span(row, to, i32::MAX / 2).1.fill(Rgb::BLACK);
            if inside {
                let color = zenith.mix(horizon, (((middle(row) - top) * fade) >> 22) as u32);
                super::flood(self.span(row, from, to).1, color);
            }
        }
    }
}

/// The first pixel whose middle is at or after a place.
#[inline]
fn first_after(place: i32) -> i32 {
    (place + PIXEL / 2 - 1) >> 8
}

#[inline]
fn middle(pixel: i32) -> i32 {
    pixel * PIXEL + PIXEL / 2
}

/// Lays a colour over `cover` 256ths of a pixel.
#[inline(always)]
pub(super) fn blend(pixel: &mut Rgb, color: Rgb, cover: i32) {
    *pixel = if cover >= PIXEL { color } else { pixel.mix(color, cover.max(0) as u32) };
}
