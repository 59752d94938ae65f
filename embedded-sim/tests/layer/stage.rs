//! Buttons, tilt and time become commands, and the recording of them replays.

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use siltbox_core::Cells;
use siltbox_core::sand::Element;
use siltbox_core::{ErrorKind, Machine, Storage, replay};
use siltbox_embedded::{Buttons, Layout, Rotation, SceneKind, Show, Stage};

const OLED: Layout = Layout::new::<BinaryColor>(128, 64).with_scale(2);

const EMPTY: &str = "siltbox 1\nscene sand\nsize 32 32\n";

/// Plays a show, and returns its recording, which is checked to end at the same hash.
pub fn record(show: &Show<'_>, play: impl FnOnce(&mut Stage<'_>)) -> String {
    let (mut words, mut text) = (vec![0; show.storage_words()], String::new());
    let mut stage = Stage::recording(show, &mut words, Some(&mut text)).unwrap();
    play(&mut stage);
    stage.finish_recording().unwrap();
    let hash = stage.world().hash();
    let outcome = replay::run(&text).unwrap();
    assert_eq!((outcome.hash, outcome.cut_off), (hash, false));
    text
}

pub fn frames(stage: &mut Stage<'_>, millis: std::ops::Range<u32>, buttons: Buttons) {
    millis.step_by(20).for_each(|now| stage.update(now, buttons).unwrap());
}

#[test]
fn every_preset_fits_the_storage_of_its_show_on_each_named_panel() {
    for (width, height) in [(240, 240), (160, 128), (320, 240), (128, 64)] {
        for &scene in SceneKind::ALL {
            let layout = Layout::new::<Rgb565>(width, height);
            let show = Show::new(scene, layout);
            let mut words = vec![0; show.storage_words()];
            let stage = Stage::new(&show, &mut words).unwrap();
            for preset in scene.presets() {
                let text = format!("{}preset {}\ntick 2", header(&stage), preset.name());
                let script = Show::script(&text, layout).unwrap();
                let mut words = vec![0; script.storage_words()];
                let mut stage = Stage::new(&script, &mut words).unwrap();
                for now in [0, 100] {
                    let result = stage.update(now, Buttons::empty());
                    assert_eq!(result, Ok(()), "{} at {width}x{height}", preset.name());
                }
            }
        }
    }
}

fn header(stage: &Stage<'_>) -> String {
    let setup = stage.world().setup();
    let fish = if setup.scene == SceneKind::Ocean { "fish 60\n" } else { "" };
    let (scene, size) = (setup.scene.name(), setup.size);
    format!("siltbox 1\nscene {scene}\nsize {} {}\n{fish}", size.width, size.height)
}

#[test]
fn two_buttons_pour_sand() {
    record(&Show::script(EMPTY, OLED).unwrap(), |stage| {
        frames(stage, 0..40, Buttons::empty());
        frames(stage, 40..60, Buttons::PEN);
        frames(stage, 60..500, Buttons::LEFT);
        let sand = stage.world().sand().unwrap();
        let is_poured = |x| (0..32).any(|y| sand.cell(x, y).unwrap().0 == Element::Sand);
        assert!(is_poured(16) && is_poured(10), "the pen starts in the middle, and moves left");
    });
}

#[test]
fn any_buttons_in_any_scene_give_a_recording_that_replays() {
    let all =
        [Buttons::UP, Buttons::LEFT, Buttons::USE, Buttons::PEN, Buttons::TOOL, Buttons::NEXT];
    for &scene in SceneKind::ALL {
        record(&Show::new(scene, OLED), |stage| {
            for frame in 0..150_u32 {
                let bits = (frame / 3).wrapping_mul(0x9e37_79b9) >> 20;
                let down = (0..all.len()).map(|i| all[i].when(bits >> (2 * i) & 3 == 0));
                stage.update(frame * 20, down.fold(Buttons::empty(), |a, b| a | b)).unwrap();
            }
        });
    }
}

#[test]
fn gravity_follows_the_panel_however_the_picture_is_turned() {
    let turns = [
        (Rotation::Deg0, [1, 0]),
        (Rotation::Deg90, [0, -1]),
        (Rotation::Deg180, [-1, 0]),
        (Rotation::Deg270, [0, 1]),
    ];
    for (rotation, signs) in turns {
        let text = record(&Show::script(EMPTY, OLED.with_rotation(rotation)).unwrap(), |stage| {
            frames(stage, 0..40, Buttons::empty());
            // Half a g, since a whole one that points down is no change.
            stage.tilt(500, 0);
        });
        let gravity = text.lines().find_map(|line| line.strip_prefix("gravity ")).unwrap();
        let found: Vec<_> =
            gravity.split(' ').map(|part| part.parse::<Cells>().unwrap().signum()).collect();
        assert_eq!(found, signs, "{rotation:?}");
    }
}

#[test]
fn left_alone_each_preset_gets_twenty_seconds_and_a_touch_buys_two_minutes() {
    let show = Show::new(SceneKind::Sand, OLED);
    let presets = SceneKind::Sand.presets().len() as u32;
    for (touch, end) in [(Buttons::empty(), 20 * presets), (Buttons::TOOL, 102 + 20 * presets)] {
        let mut words = vec![0; show.storage_words()];
        let mut stage = Stage::new(&show, &mut words).unwrap();
        let over = (0..1000).find(|&second| {
            stage.update(second * 1000, touch.when(second == 1)).unwrap();
            stage.is_over()
        });
        assert_eq!(over, Some(end));
    }
}

#[test]
fn a_script_keeps_its_hashes_under_tilt_and_names_the_line_that_fails() {
    let script = format!("{EMPTY}rect sand 0 0 4 4\ntick 30\n");
    let hash = replay::run(&script).unwrap().hash;
    let script = format!("{script}expect hash {hash:016x}\ntick 1\nexpect count sand 17");
    let show = Show::script(&script, OLED).unwrap();
    let mut words = vec![0; show.storage_words()];
    let mut stage = Stage::new(&show, &mut words).unwrap();
    stage.tilt(1000, 0);
    let error =
        (0..100).find_map(|frame| stage.update(frame * 20, Buttons::empty()).err()).unwrap();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Expectation, Some(8)));
    assert!(!stage.is_scripted());
}

#[test]
fn storage_one_word_short_is_refused_with_both_numbers() {
    let show = Show::new(SceneKind::Sand, OLED);
    let (needed, mut words) = (show.storage_words(), vec![0; show.storage_words() - 1]);
    let error = Stage::new(&show, &mut words).unwrap_err();
    assert_eq!(
        error.message(),
        format!("this needs {needed} words of storage, and has {}", needed - 1)
    );
}

#[test]
fn a_panel_without_pixels_or_smaller_than_its_scale_is_refused() {
    for layout in [Layout::new::<Rgb565>(0, 10), OLED.with_scale(0), OLED.with_scale(65)] {
        let error = Stage::new(&Show::new(SceneKind::Sand, layout), &mut [0; 9000]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid, "{error}");
    }
}

#[test]
fn on_the_heap_a_show_outgrows_its_capacity() {
    let show = Show::script("siltbox 1\nscene ocean\nfish 61\ntick 1", OLED).unwrap();
    let errors = [show, show.with_heap()].map(|show| {
        let mut words = vec![0; show.storage_words()];
        let mut stage = Stage::new(&show, &mut words).unwrap();
        [0, 20].into_iter().find_map(|now| stage.update(now, Buttons::empty()).err())
    });
    assert_eq!(errors.map(|error| error.map(|error| error.kind())), [Some(ErrorKind::Full), None]);
}

#[test]
fn a_script_that_starts_from_a_state_is_recorded_with_it() {
    let mut world = replay::Player::new(EMPTY).unwrap().start(Storage::heap()).unwrap();
    world.run("rect sand 0 0 4 4\ntick 3", &Machine::SERIAL).unwrap();
    let script = replay::Recorder::from_state(String::new(), &world).finish(&world).unwrap();
    let text = record(&Show::script(&script, OLED).unwrap(), |stage| {
        frames(stage, 0..100, Buttons::empty());
    });
    assert!(text.contains("\nstate "));
}

#[test]
fn the_status_bar_hides_no_cell_of_a_flat_scene() {
    // The bar has seven of the 64 rows.
    let size = Show::new(SceneKind::Sand, OLED).setup().size;
    assert_eq!((size.width, size.height), (64, (64 - 7) / 2));
}
