//! A finger draws where it is, and works the palette.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use siltbox_core::play::{Input, Touch};
use siltbox_core::sand::Element;
use siltbox_embedded::{Buttons, Layout, Rotation, SceneKind, Show, Stage};

use crate::panel::Panel;
use crate::stage::record;

const SCREEN: Layout = Layout::new::<Rgb565>(320, 240).with_palette(true);

/// The middles of keys: in the row, and in the open palette.
const WALL: (i32, i32) = (140, 220);
const MORE: (i32, i32) = (300, 220);
const CLEAR: (i32, i32) = (180, 220);
const LAVA: (i32, i32) = (180, 128);

fn empty(layout: Layout) -> Show<'static> {
    Show::newest(SceneKind::Sand, layout).with_opening("rect air 0 0 1 1")
}

/// Touches each place in turn, without a tick.
fn tap(stage: &mut Stage<'_>, places: &[(i32, i32)]) {
    for place in
        [None].into_iter().chain(places.iter().flat_map(|&place| [Some(place.into()), None]))
    {
        stage.touch(place);
        stage.update(0, Buttons::empty()).unwrap();
    }
}

#[test]
fn what_a_finger_draws_appears_under_it_however_the_picture_is_turned() {
    for rotation in [Rotation::Deg0, Rotation::Deg90, Rotation::Deg180, Rotation::Deg270] {
        record(&empty(SCREEN.with_rotation(rotation)), |stage| {
            let mut panel = Panel::<Rgb565>::new(320, 240);
            tap(stage, &[(90, 70)]);
            stage.input(Input::Pointer(Touch::Move, 200, 150));
            stage.draw(&mut panel).unwrap();
            assert_eq!(panel.end_frame(), 320 * 240);
            let is_sand = |x, y| panel.at(x, y).r() > 20;
            assert!(is_sand(90, 70) && !is_sand(90, 84) && !is_sand(76, 70), "{rotation:?}");
        });
    }
}

#[test]
fn the_row_and_the_open_palette_choose_what_a_stroke_draws() {
    record(&empty(SCREEN), |stage| {
        let count = |stage: &Stage<'_>, element| stage.world().sand().unwrap().count(element);
        tap(stage, &[WALL]);
        // It ends over a key, which it does not press.
        for place in [(20, 100), (300, 100), MORE] {
            stage.touch(Some(place.into()));
        }
        assert!(count(stage, Element::Wall) > 140 * 5);
        tap(stage, &[MORE, LAVA]);
        assert_eq!(count(stage, Element::Lava), 0);
        tap(stage, &[(100, 40)]);
        assert!(count(stage, Element::Lava) > 10);
        tap(stage, &[MORE, CLEAR]);
        assert_eq!(count(stage, Element::Air), 160 * 95);
    });
}

#[test]
fn the_panel_is_right_after_any_touches_in_any_scene_and_a_still_palette_sends_nothing() {
    for (&scene, size) in
        SceneKind::ALL.iter().zip([(320, 240), (240, 320), (163, 121), (480, 320), (320, 240)])
    {
        let layout = Layout::new::<Rgb565>(size.0, size.1).with_palette(true);
        record(&Show::newest(scene, layout), |stage| {
            let [mut kept, mut fresh] = [0; 2].map(|_| Panel::<Rgb565>::new(size.0, size.1));
            for frame in 0..120_u32 {
                let bits = (frame / 2).wrapping_mul(0x9e37_79b9);
                let y = if bits & 1 == 0 { size.1 - 9 } else { (bits >> 8) % size.1 };
                stage.touch(
                    (frame % 3 != 0)
                        .then_some(Point::new(((bits >> 20) % size.0) as i32, y as i32)),
                );
                stage.update(frame * 20, Buttons::empty()).unwrap();
                stage.draw(&mut kept).unwrap();
                kept.end_frame();
            }
            stage.draw(&mut kept).unwrap();
            assert_eq!(kept.end_frame(), 0);
            stage.invalidate();
            stage.draw(&mut fresh).unwrap();
            assert!(kept.pixels == fresh.pixels, "{scene:?}");
        });
    }
}

#[test]
fn in_the_dungeon_the_keys_are_buttons() {
    let text = record(&Show::newest(SceneKind::Dungeon, SCREEN), |stage| tap(stage, &[(180, 220)]));
    assert!(text.contains("\npress left\n"));
}

#[test]
fn a_palette_that_has_no_room_is_refused() {
    let show = Show::newest(SceneKind::Sand, Layout::new::<Rgb565>(128, 128).with_palette(true));
    let error = Stage::new(&show, &mut vec![0; show.storage_words()]).unwrap_err();
    assert!(error.message().contains("160x120"), "{error}");
}
