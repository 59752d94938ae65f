//! The test pattern and messages show what the manual says of them.

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics_simulator::SimulatorDisplay;
use siltbox_embedded::{draw_message, draw_test_pattern};

#[test]
fn the_test_pattern_has_a_frame_on_the_very_edge_and_red_green_and_blue_from_the_top() {
    let mut display = SimulatorDisplay::<Rgb565>::new(Size::new(160, 128));
    draw_test_pattern(&mut display).unwrap();
    let at = |x, y| display.get_pixel(Point::new(x, y));
    assert_eq!([at(0, 64), at(159, 64), at(80, 0), at(80, 127)], [Rgb565::WHITE; 4]);
    assert_eq!([at(1, 64), at(158, 64), at(80, 1), at(80, 126)], [Rgb565::BLACK; 4]);
    let mut ramps: Vec<_> = (12..127).map(|y| at(32, y)).filter(|&c| c != Rgb565::BLACK).collect();
    ramps.dedup();
    assert_eq!(ramps, [Rgb565::RED, Rgb565::GREEN, Rgb565::BLUE, Rgb565::WHITE]);
}

#[test]
fn a_message_goes_on_below_when_the_panel_is_too_narrow() {
    let mut display = MockDisplay::<BinaryColor>::new();
    display.set_allow_overdraw(true);
    draw_message(&mut display.cropped(&Rectangle::new(Point::zero(), Size::new(10, 14))), &"LT L")
        .unwrap();
    display.assert_pattern(&[
        "#.....###.",
        "#......#..",
        "#......#..",
        "#......#..",
        "#......#..",
        "####...#..",
        "..........",
        "..........",
        "#.........",
        "#.........",
        "#.........",
        "#.........",
        "#.........",
        "####......",
    ]);
}

#[test]
fn cards_fit_a_panel_of_any_size() {
    for (width, height) in [(0, 0), (1, 1), (8, 8), (35, 9), (36, 300)] {
        let mut display = SimulatorDisplay::<Rgb565>::new(Size::new(width, height));
        draw_message(&mut display, &"no room").unwrap();
        draw_test_pattern(&mut display).unwrap();
        let corner = display.bounding_box().bottom_right();
        assert!(corner.is_none_or(|corner| display.get_pixel(corner) == Rgb565::WHITE));
    }
}
