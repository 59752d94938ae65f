//! The normal view at low quality, which is most of what a microcontroller paints.
//!
//! Its loops are small and not inlined, so that each has all the registers.

use core::ops::Range;

use super::colors;
use crate::Rgb;
use crate::sand::cell::{AIR, Heat, SPARE_BITS, celsius};
use crate::sand::{Element, Sand, leading_air};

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
    pub fn new(world: &Sand<'_>, columns: &[u32]) -> Self {
        let (grid, height) = (&world.grid, world.size().height as usize);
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
    pub fn paint(&self, world: &Sand<'_>, columns: &[u32], y: usize, pixels: &mut [Rgb]) {
        let (tags, words) = (&*world.grid.tags, &*world.grid.words);
        fill_with_air(pixels);
        if y >= self.sky {
            paint_dull(columns, &tags[y..], colors::grain(y + 1), pixels);
        }
        for (pixel, &top) in pixels[self.warm.clone()].iter_mut().zip(&columns[self.warm.clone()]) {
            let index = top as usize + y;
            if colors::may_shine(tags[index], words[index]) {
                *pixel = colors::plain(tags[index], words[index], index);
            }
        }
    }
}

/// Whether any cell has 128 °C or more, which the high bits tell. Few flames are colder.
#[inline(never)]
fn any_warm(words: &[u32]) -> bool {
    const _: () = assert!(celsius(128).count_ones() == 1);
    (words.iter().fold(0, |all, word| all | word) >> SPARE_BITS) as Heat >= celsius(128)
}

#[inline(never)]
fn fill_with_air(pixels: &mut [Rgb]) {
    const NIGHT: Rgb = Element::Air.color();
    let words: [u32; 3] = bytemuck::cast([NIGHT; 4]);
    let (fours, rest) = pixels.as_chunks_mut::<4>();
    match bytemuck::try_cast_slice_mut::<_, [u32; 3]>(fours) {
        Ok(fours) => fours.iter_mut().for_each(|[a, b, c]| [*a, *b, *c] = words),
        Err(_) => fours.fill([NIGHT; 4]),
    }
    rest.fill(NIGHT);
}

/// Paints all but air as if nothing shone. `key` is random for each row.
#[inline(never)]
fn paint_dull(columns: &[u32], tags: &[u8], key: u32, pixels: &mut [Rgb]) {
    for (pixel, &top) in pixels.iter_mut().zip(columns) {
        match tags.get(top as usize) {
            None | Some(&AIR) => {}
            Some(&tag) => *pixel = colors::shade(tag, top.wrapping_mul(top).wrapping_mul(key)),
        }
    }
}
