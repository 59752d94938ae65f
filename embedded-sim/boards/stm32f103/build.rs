//! Tells the linker of the memory, and turns presets into runs of cells, since the chip has no room
//! to read their scripts.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use siltbox_core::sand::Element;
use siltbox_core::{Capacity, SceneKind, Setup, Size, Storage, World};

/// The presets that are made of elements alone: no bodies, and no tap that must be told what to pour.
const PRESETS: [&str; 3] = ["hourglass", "quarry", "forest"];

/// The program checks that its world has this size.
const SIZE: Size = Size::new(64, 32);

/// Column by column, each element and the row at which it ends.
fn runs(preset: &str) -> Result<Vec<(Element, u8)>, Box<dyn Error>> {
    let setup = Setup::new(SceneKind::Sand).with_size(SIZE);
    let mut words = vec![0; World::storage_words(&setup, &Capacity::NONE)];
    let mut world = World::new(setup, Storage::borrowed(&mut words, Capacity::NONE))?;
    world.execute(&format!("preset {preset}"), &mut ())?;
    let sand = world.sand().ok_or("the scene is sand")?;
    let element = |x, y| sand.cell(x, y).map(|(element, _)| element);
    let places = (0..SIZE.width as i32).flat_map(|x| (0..SIZE.height as i32).map(move |y| (x, y)));
    let ends = places.filter(|&(x, y)| element(x, y) != element(x, y + 1));
    Ok(ends.filter_map(|(x, y)| Some((element(x, y)?, y as u8 + 1))).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=memory.x");

    let (width, height) = (SIZE.width, SIZE.height);
    let mut code =
        format!("{{ use Element::*; assert!(SIZE.width == {width} && SIZE.height == {height}); &[");
    for preset in PRESETS {
        code += &format!("&{:?},", runs(preset)?);
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("presets.rs"), code + "] }")?)
}
