//! Whole pictures of the ocean.

use crate::render::{Frame, Painter, Quality, View};
use crate::testing::{self, fast};
use crate::{Rgb, SceneKind, Size, Storage, World};

fn dive(seed: u64, script: &str) -> World<'static> {
    testing::world(SceneKind::Ocean, 80, 48, seed, script)
}

fn picture(world: &World<'_>, frame: Frame) -> Vec<Rgb> {
    testing::painted(world, frame, 0)
}

const SMALL: Frame = Frame::new(Size::new(80, 48));

fn differing(a: &[Rgb], b: &[Rgb], by: u8) -> usize {
    a.iter().zip(b).filter(|(a, b)| a.luma().abs_diff(b.luma()) > by).count()
}

#[test]
fn a_picture_is_the_same_however_it_is_cut_into_bands() {
    for (seed, script) in
        [(1, "tick 230"), (2, "autopilot on\ntick 900"), (3, "swim 1 0 -1\ntick 140")]
    {
        let world = dive(seed, script);
        for frame in [SMALL, Frame::new(Size::new(131, 67)), SMALL.with_quality(Quality::Low)] {
            let whole = picture(&world, frame);
            assert!([1, 7].iter().all(|&band| picture(&world, frame.with_band(band)) == whole));
        }
    }
}

#[test]
fn any_view_paints_at_any_size() {
    let mut world = dive(5, "");
    for (turn, (width, height)) in
        (0..).zip([(1, 1), (1, 300), (8192, 2), (3, 2000), (64, 64)].repeat(3))
    {
        let (yaw, pitch) = (turn * 67, [-90, -35, 0, 35, 90, 5][turn as usize % 6]);
        let (x, z) = (
            [30, 999_999_999, -8_388_608, 41][turn as usize % 4],
            [-200, 0, -60][turn as usize % 3],
        );
        world.run(&format!("place {x} {turn} {z}\nlook {yaw} {pitch}\ntick 20"), &fast()).unwrap();
        for quality in [Quality::Low, Quality::High] {
            let frame = Frame::new(Size::new(width, height)).with_quality(quality);
            assert!(picture(&world, frame).iter().all(|&pixel| pixel != Rgb::BLACK));
        }
    }
}

#[test]
fn swimming_through_a_shoal_a_shark_and_a_reef_paints_every_moment() {
    let mut world = dive(1, "tick 100\nswim 1 0 0");
    let frame = Frame::new(Size::new(40, 24));
    let (mut painter, view) = (
        Painter::new(world.setup(), frame, Storage::heap()).unwrap(),
        View::new(&world, frame.size),
    );
    let mut pixels = vec![Rgb::BLACK; frame.size.area()];
    for moment in 0..200 {
        world.run(if moment == 100 { "swim 1 0 -1" } else { "tick 2" }, &fast()).unwrap();
        painter.prepare(&world, &view).unwrap();
        painter.paint(&world, &view, 0, &mut pixels);
    }
    // Nothing of the earlier pictures is left in the last.
    assert!(pixels == picture(&world, frame));
}

#[test]
fn the_water_is_blue_violet_ahead_and_brighter_toward_the_sun() {
    let middle = |look: &str| {
        picture(&dive(0, &format!("fish 0\nplace 0 0 -30\nlook {look}")), SMALL)[24 * 80 + 40]
    };
    let (Rgb { r, g, b }, sun) = (middle("180 0"), middle("14 63"));
    assert!(b > 100 && g < b / 2 && r < b / 2 && r > g / 3, "{r} {g} {b}");
    assert!(sun.luma() > 220);
}

#[test]
fn caustics_move_over_the_floor() {
    let at = |ticks| {
        picture(&dive(0, &format!("fish 0\nplace -300 40 -200\nlook 0 -50\ntick {ticks}")), SMALL)
    };
    assert!(differing(&at(0), &at(60), 12) > 80 * 48 / 8);
}

#[test]
fn the_first_shoal_stands_out_in_colour_and_on_black() {
    for frame in [SMALL, SMALL.with_quality(Quality::Low), SMALL.with_mono(true)] {
        let [with, without] = ["", "fish 0"].map(|script| picture(&dive(0, script), frame));
        assert!(differing(&with, &without, 50) > 120);
    }
    let black = picture(&dive(0, "fish 0"), SMALL.with_mono(true));
    assert!(black.iter().filter(|pixel| pixel.luma() < 16).count() > 80 * 48 / 3);
}
