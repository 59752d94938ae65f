//! What reaches the panel is the painter's picture, however it got there.

use std::collections::BTreeSet;
use std::fmt::Debug;

use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use siltbox_core::render::{Frame, Painter, Quality, View};
use siltbox_core::{Machine, Rgb, Setup, Storage, World};
use siltbox_embedded::{
    Buttons, Capacity, DrawError, Ink, Layout, Rotation, SceneKind, Screen, Show, Stage,
};

use crate::panel::{LooseWire, Panel};

const ROTATIONS: [Rotation; 4] =
    [Rotation::Deg0, Rotation::Deg90, Rotation::Deg180, Rotation::Deg270];

const POUR: &str = "siltbox 1\nscene sand\nsize 30 21\n\
                    rect sand 3 0 6 8\nrect water 14 2 9 6\nrect lava 26 0 3 3\ntick 40";

fn storage(show: &Show<'_>) -> Vec<u64> {
    vec![u64::MAX; show.storage_words()]
}

/// Plays two stages alike. One panel gets only the changes, and a new one gets every frame whole.
fn incremental_equals_whole<C: Ink + Debug>(show: Show<'_>, width: u32, height: u32) {
    let (mut words, mut twin_words) = (storage(&show), storage(&show));
    let mut stage = Stage::new(&show, &mut words).unwrap();
    let mut twin = Stage::new(&show, &mut twin_words).unwrap();
    let mut panel = Panel::<C>::new(width, height);
    let presses = [Buttons::empty(), Buttons::TOOL, Buttons::LEFT, Buttons::USE, Buttons::VIEW];
    for frame in 0..30 {
        let buttons = presses[frame as usize / 2 % presses.len()].when(frame > 10);
        let mut fresh = Panel::new(width, height);
        twin.invalidate();
        for (stage, panel) in [(&mut stage, &mut panel), (&mut twin, &mut fresh)] {
            stage.update(frame * 100, buttons).unwrap();
            stage.draw(panel).unwrap();
        }
        panel.end_frame();
        assert_eq!(fresh.end_frame(), (width * height) as usize);
        assert!(panel.pixels == fresh.pixels, "frame {frame} of {show:?}");
    }
}

#[test]
fn sending_only_changes_gives_the_picture_of_a_full_redraw_in_every_scene() {
    for &scene in SceneKind::ALL {
        incremental_equals_whole::<Rgb565>(
            Show::new(scene, Layout::new::<Rgb565>(160, 128).with_scale(2)),
            160,
            128,
        );
        incremental_equals_whole::<BinaryColor>(
            Show::new(scene, Layout::new::<BinaryColor>(128, 64)),
            128,
            64,
        );
    }
}

#[test]
fn sending_only_changes_gives_the_picture_of_a_full_redraw_at_odd_sizes() {
    for (width, height) in [(1, 1), (8, 8), (67, 50), (131, 97), (403, 49)] {
        for (rotation, band) in ROTATIONS.into_iter().zip([1, 7, 8, 1000]) {
            let layout =
                Layout::new::<Gray4>(width, height).with_rotation(rotation).with_band(band);
            for layout in [layout, layout.with_scale(3.min(width))] {
                incremental_equals_whole::<Gray4>(
                    Show::script(POUR, layout).unwrap(),
                    width,
                    height,
                );
            }
        }
    }
}

fn poured() -> World<'static> {
    let mut player = siltbox_core::replay::Player::new(POUR).unwrap();
    let mut world = player.start(Storage::heap()).unwrap();
    player.run(&mut world, &Machine::SERIAL).unwrap();
    world
}

fn with_screen<T>(setup: &Setup, layout: Layout, then: impl FnOnce(&mut Screen<'_>) -> T) -> T {
    let mut words = vec![0; Screen::storage_words(setup, &layout, &Capacity::NONE)];
    then(&mut Screen::new(setup, layout, Capacity::NONE, &mut words).unwrap())
}

#[test]
fn the_panel_shows_the_painters_picture_scaled_and_turned_clockwise() {
    let world = poured();
    let (size, scale) = (world.setup().size, 3);
    let (frame, view) = (Frame::new(size).with_quality(Quality::Low), View::new(&world, size));
    let mut painter = Painter::new(world.setup(), frame, Storage::heap()).unwrap();
    let mut picture = vec![Rgb::BLACK; size.area()];
    painter.prepare(&world, &view).unwrap();
    painter.paint(&world, &view, 0, &mut picture);

    let (right, bottom) = (size.width * scale - 1, size.height * scale - 1);
    for rotation in ROTATIONS {
        let place = |x, y| match rotation {
            Rotation::Deg0 => (x, y),
            Rotation::Deg90 => (bottom - y, x),
            Rotation::Deg180 => (right - x, bottom - y),
            Rotation::Deg270 => (y, right - x),
        };
        let (a, b) = (place(0, 0), place(right, bottom));
        let (width, height) = (a.0.max(b.0) + 1, a.1.max(b.1) + 1);
        let layout = Layout::new::<Rgb888>(width, height).with_status_bar(false);
        let mut panel = Panel::<Rgb888>::new(width, height);
        with_screen(world.setup(), layout.with_scale(scale).with_rotation(rotation), |screen| {
            screen.draw(&world, &view, &mut panel).unwrap();
        });
        for (x, y) in (0..=bottom).flat_map(|y| (0..=right).map(move |x| (x, y))) {
            let (Rgb { r, g, b }, at) =
                (picture[(y / scale * size.width + x / scale) as usize], place(x, y));
            assert_eq!(panel.at(at.0, at.1), Rgb888::new(r, g, b), "({x}, {y}) at {rotation:?}");
        }
    }
}

#[test]
fn raw_rows_hold_the_same_pixels_through_any_buffer() {
    for (rotation, scale) in
        ROTATIONS.into_iter().flat_map(|turn| [1, 2, 3].map(|scale| (turn, scale)))
    {
        let layout = Layout::new::<Rgb565>(100, 100).with_rotation(rotation).with_scale(scale);
        let show = Show::script(POUR, layout).unwrap();
        let mut words = storage(&show);
        let mut stage = Stage::new(&show, &mut words).unwrap();
        (0..5).for_each(|frame| stage.update(frame * 20, Buttons::empty()).unwrap());
        let mut changes = stage.changes().unwrap();
        while let Some(patch) = changes.next_patch() {
            let expected: Vec<_> =
                patch.colors().flat_map(|c: Rgb565| c.into_storage().to_be_bytes()).collect();
            for len in [100, 333, 10_000] {
                let (mut rows, mut buffer, mut bytes) = (patch.rgb565(), vec![0; len], Vec::new());
                while let Some(more) = rows.read(&mut buffer) {
                    bytes.extend_from_slice(more);
                }
                assert!(bytes == expected, "{:?} at {rotation:?} x{scale}", patch.area());

                let ((mut rows, repeats), mut bytes) = (patch.distinct_rgb565(), Vec::new());
                while !rows.is_empty() {
                    for row in
                        rows.read(&mut buffer).unwrap().chunks(2 * patch.area().size.width as usize)
                    {
                        bytes.extend(row.repeat(repeats as usize));
                    }
                }
                assert!(bytes == expected, "{:?} at {rotation:?} x{scale}", patch.area());
            }
        }
    }
}

#[test]
fn one_new_cell_costs_one_tile_and_no_change_costs_nothing() {
    let setup = Setup::new(SceneKind::Sand).with_size(siltbox_core::Size::new(64, 32));
    let mut world = World::new(setup, Storage::heap()).unwrap();
    let (view, mut panel) = (View::new(&world, setup.size), Panel::<Rgb565>::new(64, 32));
    with_screen(&setup, Layout::new::<Rgb565>(64, 32), |screen| {
        let sent = ["", "", "rect steel 20 9 1 1", ""].map(|line| {
            world.run(line, &Machine::SERIAL).unwrap();
            screen.draw(&world, &view, &mut panel).unwrap();
            panel.end_frame()
        });
        assert_eq!(sent, [64 * 32, 0, 16 * 4, 0]);
    });
}

#[test]
fn a_failure_at_any_patch_is_returned_and_the_next_frame_repairs_it() {
    let show = Show::script(POUR, Layout::new::<Rgb565>(70, 60)).unwrap();
    let mut failures = 0;
    for patches in 0..12 {
        let (mut words, mut panel) = (storage(&show), Panel::<Rgb565>::new(70, 60));
        let mut stage = Stage::new(&show, &mut words).unwrap();
        stage.draw(&mut panel).unwrap();
        panel.end_frame();
        (0..5).for_each(|frame| stage.update(frame * 20, Buttons::empty()).unwrap());
        panel.fails_after = Some(patches);
        if let Err(error) = stage.draw(&mut panel) {
            assert_eq!(error, DrawError::Display(LooseWire));
            failures += 1;
        }
        panel.fails_after = None;
        panel.end_frame();
        stage.draw(&mut panel).unwrap();
        let mut fresh = Panel::new(70, 60);
        stage.invalidate();
        stage.draw(&mut fresh).unwrap();
        assert!(panel.pixels == fresh.pixels, "after {patches} patches");
    }
    assert!(failures > 3, "only {failures} frames failed");
}

#[test]
fn in_one_bit_the_common_elements_differ_and_nothing_at_rest_shimmers() {
    let elements = ["air", "sand", "water", "stone", "steel", "oil"];
    let setup = Setup::new(SceneKind::Sand).with_size(siltbox_core::Size::new(16, 16));
    let densities = elements.map(|element| {
        let mut world = World::new(setup, Storage::heap()).unwrap();
        world.run(&format!("rect {element} 0 0 16 16 temp 20"), &Machine::SERIAL).unwrap();
        let (view, mut panel) = (View::new(&world, setup.size), Panel::<BinaryColor>::new(32, 32));
        with_screen(&setup, Layout::new::<BinaryColor>(32, 32).with_scale(2), |screen| {
            screen.draw(&world, &view, &mut panel).unwrap();
            panel.end_frame();
            let before = panel.pixels.clone();
            world.run("tick 7", &Machine::SERIAL).unwrap();
            screen.draw(&world, &view, &mut panel).unwrap();
            assert!(panel.pixels == before, "{element} shimmers");
        });
        // In sixteenths, the steps of the dither.
        (panel.pixels.iter().filter(|&&pixel| pixel == Some(BinaryColor::On)).count() + 32) / 64
    });
    assert_eq!(densities[0], 0, "air is black");
    assert_eq!(BTreeSet::from(densities).len(), elements.len(), "{elements:?}: {densities:?}");
}
