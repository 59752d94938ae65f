//! An image as a world of sand: each pixel becomes the element of the nearest colour.

use image::{Rgba, RgbaImage};
use siltbox_core::Rgb;
use siltbox_core::sand::Element;

use super::Site;

/// The whole world becomes the image, as large as it fits, standing on the floor.
pub fn build(site: &mut Site<'_, '_>, image: &RgbaImage) -> miette::Result<()> {
    let world = site.world.setup().size;
    let scale = (f64::from(world.width) / f64::from(image.width()))
        .min(f64::from(world.height) / f64::from(image.height()));
    let side = |pixels: u32| ((f64::from(pixels) * scale).round() as u32).max(1);
    let (width, height) = (side(image.width()), side(image.height()));
    let (left, top) = ((world.width - width) / 2, world.height - height);
    // The nearest pixel, since a blend of two elements' colours would be a third element.
    let source = |cell: u32, cells: u32, pixels: u32| {
        ((2 * u64::from(cell) + 1) * u64::from(pixels) / (2 * u64::from(cells))) as u32
    };
    site.execute("clear")?;
    for y in 0..height {
        let pixel = |x| image[(source(x, width, image.width()), source(y, height, image.height()))];
        let row: Vec<Element> = (0..width).map(|x| nearest(pixel(x))).collect();
        let mut x = left as usize;
        for run in row.chunk_by(Element::eq) {
            if run[0] != Element::Air {
                site.execute(&format!("rect {} {x} {} {} 1", run[0], top + y, run.len()))?;
            }
            x += run.len();
        }
    }
    Ok(())
}

/// The element whose colour is nearest. What is transparent is air, and sources and explosives
/// need their exact colour, so that a photograph does not destroy itself.
fn nearest(Rgba([r, g, b, alpha]): Rgba<u8>) -> Element {
    use Element::*;
    let distance = |element: &&Element| {
        let Rgb { r: x, g: y, b: z } = element.color();
        let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        match 3 * square(r, x) + 4 * square(g, y) + 2 * square(b, z) {
            1.. if matches!(element, Tap | Drain | Heater | Cooler | Blast | Ember) => u32::MAX,
            distance => distance,
        }
    };
    *Element::ALL.iter().filter(|_| alpha >= 128).min_by_key(distance).unwrap_or(&Air)
}
