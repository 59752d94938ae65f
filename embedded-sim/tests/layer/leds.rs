//! Each grain is one LED, the chain reaches each LED once, and no frame takes too much current.

use std::collections::HashSet;

use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use embedded_graphics::prelude::*;
use siltbox_embedded::{
    Buttons, Layout, Matrix, Rotation, SceneKind, Show, Wiring, draw_scrolling_message,
};

use crate::panel::Panel;
use crate::stage::{frames, record};

const WIRING: Wiring = Wiring::rows(16, 16).serpentine();

/// 49 grains in a block, and ten of the darkest powder beside it.
const GRAINS: &str =
    "siltbox 1\nscene sand\nsize 16 16\nrect sand 0 9 7 7\nrect coal 9 15 5 1\nrect soil 9 14 5 1";

fn lit_after(show: &Show<'_>, millis: u32, (width, height): (u32, u32)) -> usize {
    let mut panel = Panel::<BinaryColor>::new(width, height);
    record(show, |stage| {
        frames(stage, 0..millis, Buttons::empty());
        stage.draw(&mut panel).unwrap();
    });
    panel.pixels.iter().filter(|&&pixel| pixel == Some(BinaryColor::On)).count()
}

#[test]
fn each_grain_lights_one_led_and_air_none_in_one_bit_and_in_the_dimmest_colours() {
    assert_eq!(
        lit_after(&Show::script(GRAINS, Layout::new::<BinaryColor>(16, 16)).unwrap(), 60, (16, 16)),
        59
    );
    let mut matrix = Matrix::<256>::new(WIRING).with_brightness(2);
    record(
        &Show::script(GRAINS, Layout::new::<Rgb888>(16, 16).with_leds(true)).unwrap(),
        |stage| {
            frames(stage, 0..60, Buttons::empty());
            stage.draw(&mut matrix).unwrap();
        },
    );
    assert_eq!(matrix.levels().filter(|&level| level != [0; 3]).count(), 59);
}

#[test]
fn on_an_oled_sand_is_solid_and_water_has_a_line_on_a_sparse_pattern() {
    let lit = |element: &str| {
        let script = format!("siltbox 1\nscene sand\nsize 128 64\nrect {element} 0 34 128 30");
        let layout = Layout::new::<BinaryColor>(128, 64).with_status_bar(false);
        lit_after(&Show::script(&script, layout).unwrap(), 40, (128, 64))
    };
    assert_eq!(lit("sand"), 128 * 30);
    assert!((128 * 4..128 * 8).contains(&lit("water")));
}

#[test]
fn spheres_show_on_the_smallest_matrices() {
    for size in [(8, 8), (8, 16), (16, 16), (32, 8)] {
        let show = Show::newest(SceneKind::Spheres, Layout::new::<BinaryColor>(size.0, size.1));
        let lit = lit_after(&show, 6000, size);
        assert!((8..(size.0 * size.1) as usize).contains(&lit), "{lit} at {size:?}");
    }
}

#[test]
fn levels_follow_a_gamma_of_2_2() {
    let mut matrix = Matrix::<256>::new(Wiring::rows(256, 1));
    matrix
        .draw_iter(
            (0..=255).map(|value| Pixel(Point::new(value.into(), 0), Rgb888::new(255, value, 0))),
        )
        .unwrap();
    for (value, [red, green, _]) in (0..).zip(matrix.levels()) {
        let light = 255.0 * (f64::from(value) / 255.0).powf(2.2);
        assert!(red == 255 && (f64::from(green) - light).abs() < 2.55, "{value} gives {green}");
    }
}

#[test]
fn a_frame_is_dimmed_to_the_cap_and_not_much_below() {
    for supply in [0, 5, 100, 500, 5000] {
        let mut matrix = Matrix::<256>::new(WIRING).with_power(supply, 20);
        let color = |at: Point| Rgb888::new(255, at.x as u8 * 16, at.y as u8 * 16);
        matrix.draw_iter(matrix.bounding_box().points().map(|at| Pixel(at, color(at)))).unwrap();
        let current = matrix.levels().flatten().map(u32::from).sum::<u32>() * 20 / 255;
        assert!(current <= supply && current + 60 >= supply, "{current} of {supply} mA");
    }
}

#[test]
fn a_chain_reaches_each_pixel_once_and_a_serpentine_never_jumps() {
    static TILES: [[(Point, Rotation); 1]; 4] = [
        [(Point::zero(), Rotation::Deg0)],
        [(Point::zero(), Rotation::Deg90)],
        [(Point::zero(), Rotation::Deg180)],
        [(Point::zero(), Rotation::Deg270)],
    ];
    let mut starts = HashSet::new();
    for (tile, tiles) in [Wiring::rows(5, 3), Wiring::columns(5, 3)]
        .iter()
        .flat_map(|tile| TILES.iter().map(move |tiles| (tile, tiles)))
    {
        let wiring = tile.serpentine().with_tiles(tiles);
        let chain: Vec<_> = (0..wiring.len()).map(|led| wiring.place(led)).collect();
        let all = embedded_graphics::primitives::Rectangle::new(Point::zero(), wiring.size());
        assert_eq!(HashSet::<_>::from_iter(chain.clone()), all.points().collect());
        assert!(
            chain
                .windows(2)
                .all(|pair| (pair[1] - pair[0]).abs().x + (pair[1] - pair[0]).abs().y == 1)
        );
        starts.insert((chain[0].x == 0, chain[0].y == 0, chain[1] - chain[0]));
    }
    assert_eq!(starts.len(), 8, "four corners, and two ways from each");
}

#[test]
fn a_message_scrolls_in_from_the_right_and_out_at_the_left() {
    let mut matrix = Matrix::<256>::new(WIRING);
    let mut lit = Vec::new();
    while draw_scrolling_message(&mut matrix, &"Oh", lit.len() as u32).unwrap() {
        lit.push(matrix.levels().any(|level| level != [0; 3]));
    }
    // The matrix, and two letters and a space of five pixels each.
    assert_eq!((lit.len(), lit[0], lit[1], lit[30]), (16 + 15, false, true, false));
}
