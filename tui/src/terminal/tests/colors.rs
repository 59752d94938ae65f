//! What the scenes' own colours become where there are only 256 or 16.

use siltbox_core::Rgb;
use siltbox_core::sand::Element;

use crate::terminal::ink::{Ink, error};
use crate::terminal::palette::Palette;
use crate::terminal::{Colors, Style};

fn palette(colors: Colors) -> Palette {
    Palette::new(Style { colors, unicode: true })
}

/// What open water is shown as, from the depths to just under the surface.
fn sea(colors: Colors) -> Vec<Rgb> {
    let stops = [0x1c_2478, 0x1c_3c8c, 0x1a_64a8, 0x20_8cbe, 0x3c_aacd].map(Rgb::hex);
    let mut palette = palette(colors);
    let water = stops.windows(2).flat_map(|ends| (0..32).map(|at| ends[0].mix(ends[1], 8 * at)));
    let mut shown: Vec<_> = water.map(|color| palette.fill(color).rgb()).collect();
    shown.dedup();
    shown
}

#[test]
fn the_colours_of_the_interface_keep_their_own_numbers() {
    let mut palette = palette(Colors::Indexed);
    for ink in [117, 203, 215, 233, 234, 235, 238, 239, 245, 251, 255].map(Ink::Indexed) {
        assert_eq!(palette.plain(ink.rgb()), ink);
    }
}

#[test]
fn soil_and_wood_are_brown_and_stone_is_grey() {
    const CEILING_BEAM: Rgb = Rgb::hex(0x3c_2412);
    let is_warm = |Rgb { r, g, b }| r > g && g >= b && r >= b + 24;
    for mut palette in [Colors::Indexed, Colors::Basic].map(palette) {
        for color in [Element::Soil.color(), Element::Wood.color(), CEILING_BEAM] {
            assert!(is_warm(palette.fill(color).rgb()), "{color:?}");
        }
        let [grain, _] = palette.pixels([Element::Soil.color(), Element::Air.color()]);
        assert!(is_warm(grain.rgb()), "{grain:?}");
        let Rgb { r, g, b } = palette.fill(Element::Stone.color()).rgb();
        assert!(r == g && g == b);
    }
}

#[test]
fn a_grain_of_any_element_can_be_seen_against_the_air() {
    for mut palette in [Colors::Indexed, Colors::Basic].map(palette) {
        let air = Element::Air.color();
        for element in Element::ALL.iter().filter(|&&element| element != Element::Air) {
            let [grain, _] = palette.pixels([element.color(), air]);
            assert!(error(grain.rgb(), palette.fill(air).rgb()) > 12.0 * 12.0, "{element}");
        }
    }
}

#[test]
fn the_sea_is_blue_and_changes_in_small_steps() {
    for (colors, fewest, largest_step) in [(Colors::Indexed, 10, 30.0), (Colors::Basic, 5, 36.0)] {
        let shown = sea(colors);
        assert!(shown.len() >= fewest, "{shown:?}");
        assert!(
            shown.iter().all(|color| color.b >= color.g && color.b > color.r + 60),
            "{shown:?}"
        );
        for pair in shown.windows(2) {
            assert!(error(pair[0], pair[1]).sqrt() <= largest_step, "{pair:?}");
        }
    }
}

#[test]
fn a_night_sky_has_no_pattern() {
    for mut palette in [Colors::Indexed, Colors::Basic].map(palette) {
        for share in 0..=256 {
            let ink = palette.fill(Rgb::hex(0x0a_0e1c).mix(Rgb::hex(0x1b_2238), share));
            assert!(!matches!(ink, Ink::Blend(_)), "{ink:?}");
        }
    }
}

#[test]
fn without_shade_characters_soil_is_one_warm_colour() {
    let mut palette = Palette::new(Style { colors: Colors::Indexed, unicode: false });
    let ink = palette.fill(Element::Soil.color());
    assert!(matches!(ink, Ink::Indexed(_)) && ink.rgb().r > ink.rgb().b, "{ink:?}");
}
