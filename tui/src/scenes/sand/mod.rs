//! An image as a world of sand: each pixel stands for the element of the nearest colour.
//!
//! Recordings hold the commands that an image became, but scripts only its name. So what an image
//! becomes is a part of the rules.

pub mod pack;
mod shrink;

use image::{Rgba, RgbaImage};
use siltbox_core::sand::ElementInfo;
use siltbox_core::{Passes, Rgb, Size};

use super::Site;

/// The number of the element that fills an empty world.
const AIR: u8 = 0;

/// The whole world becomes the image, as large as it fits, standing on the floor.
pub fn build(site: &mut Site<'_, '_>, image: &RgbaImage) -> miette::Result<()> {
    let (setup, sand) = (*site.world.setup(), site.world.sand());
    let elements: Vec<ElementInfo<'_>> = sand.iter().flat_map(|sand| sand.elements()).collect();
    let size = fitted(image, setup.size);
    let shrinks = size.width < image.width() || size.height < image.height();
    let cells = match setup.rules {
        2.. if shrinks => shrink::by_area(image, size, &elements),
        _ => sampled(image, size, &elements),
    };
    let names: Vec<String> = elements.iter().map(|element| element.name.into()).collect();
    let (left, top) = ((setup.size.width - size.width) / 2, setup.size.height - size.height);
    site.execute("clear")?;
    for (y, row) in (top..).zip(cells.chunks(size.width as usize)) {
        let mut x = left as usize;
        for run in row.chunk_by(u8::eq) {
            if run[0] != AIR {
                let name = &names[usize::from(run[0])];
                site.execute(&format!("rect {name} {x} {y} {} 1", run.len()))?;
            }
            x += run.len();
        }
    }
    if setup.has(Passes::PIECES) {
        site.execute("stand")?;
    }
    Ok(())
}

/// The largest size in a world that has the image's proportions.
fn fitted(image: &RgbaImage, world: Size) -> Size {
    let scale = (f64::from(world.width) / f64::from(image.width()))
        .min(f64::from(world.height) / f64::from(image.height()));
    let side = |pixels: u32| ((f64::from(pixels) * scale).round() as u32).max(1);
    Size::new(side(image.width()), side(image.height()))
}

/// For each cell, row by row, the element of the pixel at its centre.
fn sampled(image: &RgbaImage, size: Size, elements: &[ElementInfo<'_>]) -> Vec<u8> {
    let source = |cell: u32, cells: u32, pixels: u32| {
        ((2 * u64::from(cell) + 1) * u64::from(pixels) / (2 * u64::from(cells))) as u32
    };
    let pixel = |(x, y)| {
        image[(source(x, size.width, image.width()), source(y, size.height, image.height()))]
    };
    places(size).map(|place| nearest(pixel(place), elements)).collect()
}

/// All places, row by row.
fn places(size: Size) -> impl Iterator<Item = (u32, u32)> {
    (0..size.height).flat_map(move |y| (0..size.width).map(move |x| (x, y)))
}

/// The element whose colour is nearest. What is transparent is air, and sources and explosives
/// need their exact colour, so that a photograph does not destroy itself.
fn nearest(Rgba([r, g, b, alpha]): Rgba<u8>, elements: &[ElementInfo<'_>]) -> u8 {
    let distance = |element: &ElementInfo<'_>| {
        let Rgb { r: x, g: y, b: z } = element.color;
        let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        match 3 * square(r, x) + 4 * square(g, y) + 2 * square(b, z) {
            1.. if element.is_active => u32::MAX,
            distance => distance,
        }
    };
    let numbered = (0..=u8::MAX).zip(elements).filter(|_| alpha >= 128);
    numbered.min_by_key(|(_, element)| distance(element)).map_or(AIR, |(number, _)| number)
}
