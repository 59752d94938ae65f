//! Shrinks an image by the area that each element has in each cell.
//!
//! Elements are counted, not colours averaged: the mean of a wall and its sky is the colour of
//! smoke, which would float away. And the largest part does not simply win, or a thin wall would
//! vanish, and fine stripes would beat against the cells and form broad bands.

use std::cmp::Reverse;

use image::RgbaImage;
use siltbox_core::Size;
use siltbox_core::sand::ElementInfo;

use super::{AIR, nearest, places};

/// A solid can claim a cell with one part in so many of it, and anything else with one in so many.
const SOLID_PARTS: u64 = 8;
const LOOSE_PARTS: u64 = 4;

/// The element of each cell, row by row. Of those that can claim a cell, solids go first, and then
/// the rarest in the image: thin things are rare, and all cells of a pattern decide alike.
pub fn by_area(image: &RgbaImage, size: Size, elements: &[ElementInfo<'_>]) -> Vec<u8> {
    let (pixels, (width, height)) = (classified(image, elements), image.dimensions());
    let mut totals = vec![0_u64; elements.len()];
    pixels.iter().for_each(|&element| totals[usize::from(element)] += 1);
    let mut claimants: Vec<usize> = (usize::from(AIR) + 1..elements.len()).collect();
    claimants.sort_by_key(|&number| (elements[number].is_loose, totals[number]));
    // A pixel's area is the number of cells. This is a line of pixels across half a cell.
    let half_line = u64::from(width) * u64::from(size.height) / 2;
    let mut areas = vec![0; elements.len()];
    let element_of = |(x, y)| {
        areas.fill(0);
        for (row, tall) in overlaps(y, size.height, height) {
            for (column, wide) in overlaps(x, size.width, width) {
                let element = pixels[row as usize * width as usize + column as usize];
                let is_edge = is_blend(image, &pixels, column, row);
                // A cell with nothing but edges still needs an element.
                areas[usize::from(element)] += if is_edge { 1 } else { tall * wide };
            }
        }
        let whole: u64 = areas.iter().sum();
        let parts = |n: usize| if elements[n].is_loose { LOOSE_PARTS } else { SOLID_PARTS };
        let claimed = claimants.iter().copied().find(|&n| areas[n] * parts(n) >= whole);
        let largest = |among: &dyn Fn(&usize) -> bool| {
            (0..elements.len()).filter(among).max_by_key(|&n| (areas[n], Reverse(n)))
        };
        // However thin a wall is, it survives in the open.
        let found = claimed.or_else(|| largest(&|_| true).filter(|&n| n != usize::from(AIR)));
        let wall = || largest(&|&n| !elements[n].is_loose && areas[n] >= half_line.max(1));
        found.or_else(wall).map_or(AIR, |number| number as u8)
    };
    places(size).map(element_of).collect()
}

/// The element of each pixel, row by row.
fn classified(image: &RgbaImage, elements: &[ElementInfo<'_>]) -> Vec<u8> {
    // One more than the element of each opaque colour that has been met.
    let mut known = vec![0_u8; 1 << 24];
    let element_of = |pixel: &image::Rgba<u8>| {
        let [r, g, b, u8::MAX] = pixel.0 else { return nearest(*pixel, elements) };
        let entry = &mut known[u32::from_be_bytes([0, r, g, b]) as usize];
        if *entry == 0 {
            *entry = nearest(*pixel, elements) + 1;
        }
        *entry - 1
    };
    image.pixels().map(element_of).collect()
}

/// The pixels under a cell along one axis, each with its overlap, in which a pixel is `cells` long.
fn overlaps(cell: u32, cells: u32, pixels: u32) -> impl Iterator<Item = (u32, u64)> {
    let (start, long) = (u64::from(cell) * u64::from(pixels), u64::from(cells));
    let end = start + u64::from(pixels);
    (start / long..end.div_ceil(long))
        .map(move |pixel| (pixel as u32, end.min((pixel + 1) * long) - start.max(pixel * long)))
}

/// Whether a pixel is the smoothed edge between two other elements, and so no element itself.
fn is_blend(image: &RgbaImage, elements: &[u8], x: u32, y: u32) -> bool {
    let element = |(x, y): (u32, u32)| elements[y as usize * image.width() as usize + x as usize];
    let is_between = |a: (u32, u32), b: (u32, u32)| {
        let channel = |c: usize| {
            let (own, a, b) = (image[(x, y)][c], image[a][c], image[b][c]);
            (a.min(b)..=a.max(b)).contains(&own)
        };
        element(a) != element((x, y)) && element(b) != element((x, y)) && (0..3).all(channel)
    };
    (1..image.width() - 1).contains(&x) && is_between((x - 1, y), (x + 1, y))
        || (1..image.height() - 1).contains(&y) && is_between((x, y - 1), (x, y + 1))
}
