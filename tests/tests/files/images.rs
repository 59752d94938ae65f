//! What `image` makes of a picture that is larger than the world.

use image::{Rgb, RgbImage};
use siltbox_core::sand::Element::{self, *};

use super::*;

fn color(element: Element) -> Rgb<u8> {
    let siltbox_core::Rgb { r, g, b } = element.color();
    Rgb([r, g, b])
}

/// Runs some lines after the picture has become a world of 96 x 54.
fn built(rules: u32, picture: &RgbImage, lines: &str) -> Ran {
    let folder = Folder::default();
    picture.save(folder.path("p.png")).unwrap();
    let script = format!("siltbox 1\nscene sand\nrules {rules}\nsize 96 54\nimage p.png\n{lines}");
    siltbox(folder.write("s.silt", script), "run s.silt")
}

#[test]
fn a_cup_of_thin_slanted_walls_holds_its_water_under_rules_2() {
    for thickness in [1, 2, 4] {
        // A V whose tip is at 480 440, with a block of water above it.
        let cup = RgbImage::from_fn(960, 540, |x, y| match 440 - (x as i32 - 480).abs() * 3 / 2 {
            wall if y > 99 && (wall - 1..wall + thickness).contains(&(y as i32)) => color(Wall),
            _ if (400..560).contains(&x) && (50..150).contains(&y) => color(Water),
            _ => color(Air),
        });
        let holds = "tick 300\nexpect count water 160 in 0 0 96 45";
        built(2, &cup, holds).says(0, &[]);
        built(1, &cup, holds).says(1, &["expected 160"]);
    }
}

#[test]
fn stripes_finer_than_a_cell_become_one_even_field_under_rules_2() {
    for (width, pair) in
        [(203, [Stone, Air]), (970, [Stone, Air]), (970, [Steel, Wood]), (401, [Sand, Water])]
    {
        // One column more of the second, so that the first is the rarer.
        let stripes =
            RgbImage::from_fn(width | 1, width * 54 / 96, |x, _| color(pair[1 - x as usize % 2]));
        let is_even = format!("expect count {} 5184", pair[0]);
        built(2, &stripes, &is_even).says(0, &[]);
        built(1, &stripes, &is_even).says(1, &["expected 5184"]);
    }
}

#[test]
fn the_smoothed_edge_of_a_shape_becomes_no_third_element() {
    let sharp = RgbImage::from_fn(1600, 900, |x, y| {
        color(if x.abs_diff(800).pow(2) + y.abs_diff(450).pow(2) < 90_000 { Sand } else { Air })
    });
    let smooth = image::imageops::thumbnail(&sharp, 400, 225);
    // A disc of radius 18 has 1018 cells, and a rim of 113.
    built(2, &smooth, "expect count sand 1018 to 1075\nexpect count air 4109 to 4166").says(0, &[]);
    for solid in [Wood, Stone, Coal, Wall] {
        built(2, &smooth, &format!("expect count {solid} 0")).says(0, &[]);
    }
}
