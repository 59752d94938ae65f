//! The image of a floor, as the rows of its commands. Every pixel that is not exactly a known
//! colour is either a warning or a fault.

use std::collections::BTreeMap;
use std::path::Path;

use image::Rgba;
use siltbox_core::dungeon::MAX_SIDE;

use super::fields::Fields;
use crate::files::{self, images};

const COLORS: [([u8; 3], char, &str); 6] = [
    ([0, 0, 0], '#', "wall"),
    ([255, 255, 255], '.', "floor"),
    ([0xaa, 0x77, 0x22], 'D', "door"),
    ([0, 0, 255], '~', "water"),
    ([255, 0, 0], 'S', "entry"),
    ([0, 255, 0], 'E', "exit"),
];

/// How far each channel may be from a known colour. The nearest two are 119 apart.
const NEAR: u8 = 40;

/// How many places of one wrong colour are named.
const PLACES: usize = 10;

/// The rows of the floor's map, the top one first.
pub fn rows(floor: &Fields<'_>, folder: &Path) -> Option<Vec<String>> {
    let name = floor.path("map")?;
    let file = files::locate(folder, &name).map_err(|report| report.to_string());
    let image = file.and_then(|file| open(&file).map_err(|cause| format!("{name} {cause}")));
    let image = image.inspect_err(|cause| floor.fault("map", format!("the map {cause}"))).ok()?;
    let mut odd: BTreeMap<[u8; 4], Vec<(u32, u32)>> = BTreeMap::new();
    let mut rows = vec![String::new(); image.height() as usize];
    for (x, row, &Rgba(pixel)) in image.enumerate_pixels() {
        let known = nearest(pixel);
        if known.is_none_or(|known| known.0 != pixel[..3] || pixel[3] < 255) {
            odd.entry(pixel).or_default().push((x, row));
        }
        rows[row as usize].push(known.map_or('.', |known| known.1));
    }
    for (pixel @ [r, g, b, alpha], pixels) in odd {
        let place = |(x, row): &(u32, u32)| {
            format!("({x}, {}), column {x}, row {row}", image.height() - 1 - row)
        };
        let mut places: Vec<String> = pixels.iter().take(PLACES).map(place).collect();
        places
            .extend((pixels.len() > PLACES).then(|| format!("and {} more", pixels.len() - PLACES)));
        let opacity = if alpha < 255 { format!(" with alpha {alpha}") } else { String::new() };
        let found = format!("#{r:02X}{g:02X}{b:02X}{opacity} in {name} at {}", places.join("; "));
        match nearest(pixel) {
            Some((.., meaning)) => {
                floor.warn("map", format!("the colour {found} is read as {meaning}"));
            }
            None if alpha == 0 => {
                floor.fault("map", format!("transparent pixel {found}; paint it opaque"));
            }
            None => floor.fault(
                "map",
                format!(
                    "unknown colour {found}; use black, white, #AA7722, #0000FF, #FF0000 or #00FF00"
                ),
            ),
        }
    }
    Some(rows)
}

fn nearest(pixel: [u8; 4]) -> Option<([u8; 3], char, &'static str)> {
    let is_near = |color: &[u8; 3]| color.iter().zip(pixel).all(|(a, b)| a.abs_diff(b) <= NEAR);
    COLORS.into_iter().find(|known| pixel[3] > 0 && is_near(&known.0))
}

fn open(path: &Path) -> Result<image::RgbaImage, String> {
    match images::dimensions(path) {
        Some((width, height)) if width.max(height) > MAX_SIDE => {
            Err(format!("is {width}x{height}, and a floor may be up to {MAX_SIDE}x{MAX_SIDE}"))
        }
        _ => {
            images::open(path).map_err(|report| format!("cannot be read: {}", report.root_cause()))
        }
    }
}
