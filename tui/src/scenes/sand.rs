//! The host's part of the sand scene: images as worlds, and the state as JSON.

use image::Rgba;
use serde::{Serialize, Serializer};
use siltbox_core::Rgb;
use siltbox_core::sand::{Celsius, Element, Sand};

use super::{Include, bodies};
use crate::images;

/// `image FILE`: the whole world becomes the image, as large as it fits, standing on the floor.
pub fn expand(include: &mut Include<'_, '_>) -> miette::Result<()> {
    miette::ensure!(!include.argument.is_empty(), "`image` needs the name of a file");
    let image = images::open(&include.path())?;
    let world = include.world.setup().size;
    let scale = (f64::from(world.width) / f64::from(image.width()))
        .min(f64::from(world.height) / f64::from(image.height()));
    let side = |pixels: u32| ((f64::from(pixels) * scale).round() as u32).max(1);
    let (width, height) = (side(image.width()), side(image.height()));
    let (left, top) = ((world.width - width) / 2, world.height - height);
    // The nearest pixel, since a blend of two elements' colours would be a third element.
    let source = |cell: u32, cells: u32, pixels: u32| {
        ((2 * u64::from(cell) + 1) * u64::from(pixels) / (2 * u64::from(cells))) as u32
    };
    include.execute("clear")?;
    for y in 0..height {
        let pixel = |x| image[(source(x, width, image.width()), source(y, height, image.height()))];
        let row: Vec<Element> = (0..width).map(|x| nearest(pixel(x))).collect();
        let mut x = left as usize;
        for run in row.chunk_by(Element::eq) {
            if run[0] != Element::Air {
                include.execute(&format!("rect {} {x} {} {} 1", run[0], top + y, run.len()))?;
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

/// A value for each cell, row by row, made as it is written.
struct Rows<'r, 'w, T>(&'r Sand<'w>, fn((Element, Celsius)) -> T);

impl<T: Serialize> Serialize for Rows<'_, '_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self(sand, value), size) = (self, self.0.size());
        let row = |y| {
            (0..size.width as i32).filter_map(|x| sand.cell(x, y)).map(value).collect::<Vec<_>>()
        };
        serializer.collect_seq((0..size.height as i32).map(row))
    }
}

pub fn dump(sand: &Sand<'_>) -> impl Serialize {
    #[derive(Serialize)]
    struct Dump<Cells, Temperatures> {
        width: u32,
        height: u32,
        energy: i64,
        ledger: i64,
        cells: Cells,
        celsius: Temperatures,
        bodies: serde_json::Value,
    }
    let mut bodies = bodies::dump(sand.bodies().map(|(body, _)| body));
    for (index, (_, celsius)) in sand.bodies().enumerate() {
        bodies[index]["celsius"] = celsius.to_num::<f64>().into();
    }
    Dump {
        width: sand.size().width,
        height: sand.size().height,
        energy: sand.energy(),
        ledger: sand.ledger(),
        cells: Rows(sand, |(element, _)| element.name()),
        celsius: Rows(sand, |(_, celsius)| celsius.to_num::<f64>()),
        bodies,
    }
}
