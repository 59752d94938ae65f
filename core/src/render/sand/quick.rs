//! The normal view at low quality, which is most of what a microcontroller paints.
//!
//! Its loops are small and not inlined, so that each has all the registers.

use core::ops::Range;

use super::colors;
use crate::Rgb;
use crate::render::flood;
use crate::sand::Grid;
use crate::sand::cell::{celsius, heat_of};
use crate::sand::elements::ElementId;
use crate::sand::tag::{Tag, leading_air};
use crate::sand::version::{Rulebook, Version};

/// What spares work in one picture.
#[derive(Default)]
pub struct Survey {
    /// The rows of cells that are all air.
    sky: usize,
    /// The columns of pixels in which anything may shine.
    warm: Range<usize>,
}

impl Survey {
    /// `columns` has the index of the top cell under each column of pixels.
    pub fn new<V: Rulebook>(grid: &Grid<'_, V>, columns: &[u32]) -> Self {
        let height = grid.size.height as usize;
        let below = |sky, &top: &u32| leading_air(&grid.tags[top as usize..][..sky]);
        let sky = columns.iter().fold(height, below);
        let is_warm = |&top: &u32| any_warm(&grid.words[top as usize..][sky..height]);
        let warm = columns
            .iter()
            .position(is_warm)
            .map_or(0..0, |first| first..columns.iter().rposition(is_warm).unwrap_or(first) + 1);
        Self { sky, warm }
    }

    /// Paints row `y` of the cells.
    pub fn paint<V: Rulebook>(
        &self,
        grid: &Grid<'_, V>,
        columns: &[u32],
        y: usize,
        pixels: &mut [Rgb],
    ) {
        let (tags, words) = (&*grid.tags, &*grid.words);
        flood(pixels, grid.elements()[ElementId::AIR].color);
        if y >= self.sky {
            paint_dull(grid.version.lend(), &tags[y..], columns, colors::grain(y + 1), pixels);
            if V::Tag::COLORED != 0 && grid.has_colors {
                paint_own_colors(grid, columns, y, pixels);
            }
        }
        for (pixel, &top) in pixels[self.warm.clone()].iter_mut().zip(&columns[self.warm.clone()]) {
            let index = top as usize + y;
            if colors::may_shine(tags[index], words[index]) {
                *pixel = colors::plain(grid, index);
            }
        }
    }
}

/// Whether any cell has 128 °C or more, which the high bits tell. Few flames are colder.
#[inline(never)]
fn any_warm(words: &[u32]) -> bool {
    const _: () = assert!(celsius(128).count_ones() == 1);
    heat_of(words.iter().fold(0, |all, word| all | word)) >= celsius(128)
}

/// Paints all but air in a row in its element's colour, as if nothing shone. `tags` starts with that
/// row, and `key` is its part of the grain.
#[inline(never)]
fn paint_dull<V: Version>(
    version: V,
    tags: &[V::Tag],
    columns: &[u32],
    key: u32,
    pixels: &mut [Rgb],
) {
    let paint = |pixels: &mut [Rgb], columns: &[u32]| {
        for (pixel, &top) in pixels.iter_mut().zip(columns) {
            if let Some(&tag) = tags.get(top as usize).filter(|&&tag| tag != Tag::AIR) {
                *pixel = colors::shade_of(
                    &version.kind(tag).shades,
                    top.wrapping_mul(top).wrapping_mul(key),
                );
            }
        }
    };
    // Of a known length, so that the loop is unrolled.
    let ((pixels, last_pixels), (columns, last_columns)) =
        (pixels.as_chunks_mut::<4>(), columns.as_chunks::<4>());
    pixels.iter_mut().zip(columns).for_each(|(pixels, columns)| paint(pixels, columns));
    paint(last_pixels, last_columns);
}

/// Paints over the cells of row `y` that have a colour of their own.
#[inline(never)]
fn paint_own_colors<V: Rulebook>(
    grid: &Grid<'_, V>,
    columns: &[u32],
    y: usize,
    pixels: &mut [Rgb],
) {
    for (pixel, index) in pixels.iter_mut().zip(columns.iter().map(|&top| top as usize + y)) {
        if grid.tags[index].has(V::Tag::COLORED) {
            *pixel = colors::plain(grid, index);
        }
    }
}
