//! The light that flames and glowing things shed around them: a coarse map of it, blurred.

use super::colors::emission;
use super::{Frame, NORMAL, Quality, View};
use crate::math::Cells;
use crate::sand::Simulation;
use crate::sand::version::Rulebook;
use crate::storage::{Buffer, words_for};
use crate::{Error, Rgb, Storage};

/// The side of a tile of the map, in cells and at least in pixels.
const TILE: u32 = 3;

/// The light at its brightest.
const LIGHT: Rgb = Rgb::hex(0x9c_3c0a);

pub struct Bloom<'a> {
    /// The light at the corners of the tiles, row by row. It is empty where there is no bloom.
    map: Buffer<'a, u8>,
    columns: usize,
    /// The side of a tile in pixels, or `None` if nothing glows in this picture.
    tile: Option<u32>,
}

const fn corners(pixels: u32, tile: u32) -> usize {
    (pixels / tile) as usize + 2
}

const fn len(frame: &Frame) -> usize {
    match frame.quality {
        Quality::High if !frame.mono => {
            corners(frame.size.width, TILE) * corners(frame.size.height, TILE)
        }
        _ => 0,
    }
}

impl<'a> Bloom<'a> {
    pub const fn storage_words(frame: &Frame) -> usize {
        words_for::<u8>(len(frame))
    }

    pub fn new(frame: &Frame, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self { map: storage.take(len(frame))?, columns: 0, tile: None })
    }

    pub fn gather<V: Rulebook>(&mut self, world: &Simulation<'_, V>, view: &View, frame: &Frame) {
        self.tile = None;
        if self.map.is_empty() || view.mode != NORMAL {
            return;
        }
        let tile = view.camera.pixels(Cells::from_num(TILE)).round().to_num::<u32>().max(TILE);
        self.columns = corners(frame.size.width, tile);
        let (columns, grid) = (self.columns, &world.grid);
        let map = &mut self.map[..columns * corners(frame.size.height, tile)];
        let third = tile as i32 / 3;
        for (corner, light) in map.iter_mut().enumerate() {
            let (x, y) =
                ((corner % columns) as i32 * tile as i32, (corner / columns) as i32 * tile as i32);
            let samples = [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)].map(|(dx, dy)| {
                let place = view.camera.place(x + dx * third, y + dy * third);
                let index = grid.find(place.x.to_num(), place.y.to_num());
                index.map_or(0, |index| {
                    let light = emission(grid.kind(index), grid.words[index]);
                    #[cfg(feature = "rules-2")]
                    let light = light.max(super::circuits::emission(world, index));
                    light
                })
            });
            *light = (samples.iter().sum::<u32>() / 3).min(255) as u8;
        }
        if map.iter().any(|&light| light != 0) {
            self.tile = Some(tile);
            for _ in 0..3 {
                map.chunks_exact_mut(columns).for_each(|row| blur(row, 1));
                (0..columns).for_each(|column| blur(&mut map[column..], columns));
            }
        }
    }

    /// Whether anything in the picture glows.
    pub fn shines(&self) -> bool {
        self.tile.is_some()
    }

    /// Adds the light to a row of pixels. What is bright already gains little.
    pub fn add(&self, row: u32, pixels: &mut [Rgb]) {
        let Some(tile) = self.tile else { return };
        let (above, down) = ((row / tile) as usize * self.columns, row % tile);
        let at = |corner: usize| {
            u32::from(self.map[above + corner]) * (tile - down)
                + u32::from(self.map[above + self.columns + corner]) * down
        };
        for (corner, pixels) in pixels.chunks_mut(tile as usize).enumerate() {
            let (left, right) = (at(corner) / tile, at(corner + 1) / tile);
            if left + right == 0 {
                continue;
            }
            for (across, pixel) in (0..).zip(pixels) {
                // In steps, so that a flicker changes few pixels.
                let light = LIGHT.scaled(((left * (tile - across) + right * across) / tile) & !7);
                let screen = |own: u8, light: u8| {
                    own + ((u32::from(255 - own) * u32::from(light)) >> 8) as u8
                };
                *pixel = Rgb::new(
                    screen(pixel.r, light.r),
                    screen(pixel.g, light.g),
                    screen(pixel.b, light.b),
                );
            }
        }
    }
}

/// Averages every `step`th value with its two neighbours.
fn blur(values: &mut [u8], step: usize) {
    let mut before = values[0];
    for index in (0..values.len()).step_by(step) {
        let (own, after) = (values[index], *values.get(index + step).unwrap_or(&values[index]));
        values[index] = ((u32::from(before) + u32::from(own) + u32::from(after) + 1) / 3) as u8;
        before = own;
    }
}
