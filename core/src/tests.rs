//! What holds in all five scenes alike.

use crate::math::mix;
use crate::play::{Choice, Hud, Input, Key, Touch};
use crate::render::{Frame, Painter};
use crate::testing::{Player, Tape, assert_exact, assert_refused, fast, world, world_of};
use crate::{Capacity, ErrorKind, Machine, Rgb, SceneKind, Setup, Size, Storage, Vec2, World};

fn opening(scene: SceneKind) -> String {
    format!("preset {}\ntick 40", scene.presets()[0].name())
}

/// Every scene under each version of its rules.
fn all_versions(size: Size) -> impl Iterator<Item = Setup> {
    SceneKind::ALL.iter().flat_map(move |&scene| {
        let setup = Setup::new(scene).with_size(size).with_seed(2);
        (1..=scene.newest_rules()).map(move |rules| setup.with_rules(rules))
    })
}

#[test]
fn scenes_and_sizes_read_back_from_their_text() {
    for &scene in SceneKind::ALL {
        assert_eq!(scene.name().to_uppercase().parse(), Ok(scene));
    }
    assert!(["", "sands", "sand sand"].iter().all(|bad| bad.parse::<SceneKind>().is_err()));
    for text in [&Size::new(64, 32).to_string(), "64X32", "64 × 32"] {
        assert_eq!(text.parse(), Ok(Size::new(64, 32)));
    }
    assert!(["64", "0x5", "5x", "5x-1", "1x2x3"].iter().all(|bad| bad.parse::<Size>().is_err()));
}

#[test]
fn every_scene_replays_survives_snapshots_and_paints_in_bands() {
    SceneKind::ALL.iter().for_each(|&scene| assert_exact(scene, &opening(scene)));
}

#[test]
fn every_preset_has_the_same_hash_in_dirty_borrowed_storage_of_exactly_the_stated_size() {
    let bodies =
        Capacity::NONE.with_spheres(9001).with_particles(301).with_walls(65).with_springs(601);
    let capacity = bodies.with_hinges(21).with_level_cells(3983).with_entities(385).with_fish(801);
    let capacity = capacity.with_cell_colors();
    for setup in all_versions(Size::new(61, 47)) {
        for preset in setup.presets() {
            let script = format!("preset {}\ntick 9", preset.name());
            let on_heap = world_of(setup, &script);
            let mut words = vec![u64::MAX; World::storage_words(&setup, &capacity)];
            let short = World::new(setup, Storage::borrowed(&mut words[1..], capacity));
            assert_eq!(short.unwrap_err().kind(), ErrorKind::Full);
            let mut world = World::new(setup, Storage::borrowed(&mut words, capacity)).unwrap();
            world.run(&script, &Machine::SERIAL).unwrap();
            assert_eq!(world.hash(), on_heap.hash(), "{}", preset.name());
        }
    }
}

/// A scene's last arm takes whatever word the others do not, so a word that is listed but
/// forgotten would be taken for another.
#[test]
fn no_listed_command_is_taken_for_another() {
    for &scene in SceneKind::ALL {
        for verb in scene.commands() {
            let mut tape = Tape::default();
            let _ = world(scene, 20, 20, 0, "").execute(verb, &mut tape);
            assert!(tape.0.is_empty() || tape.0.trim_end() == verb, "{verb} became {}", tape.0);
        }
    }
}

#[test]
fn an_expectation_without_its_value_or_with_a_negative_tolerance_is_bad_input_and_no_failure() {
    const NEWER: &[&str] =
        &["pressure", "pieces", "powered", "potions", "knives", "torches", "keys", "fires"];
    for &scene in SceneKind::ALL {
        let mut world = world(scene, 40, 30, 0, &opening(scene));
        for fact in scene.facts().chain(["hash"]) {
            let is_newer = NEWER.contains(&fact) && world.setup().rules == 1;
            let cause = if is_newer { "needs `rules 2`" } else { "is missing" };
            assert_refused(&mut world, &format!("expect {fact}"), cause);
        }
        let measure = match scene.name() {
            "dungeon" => continue,
            "ocean" => "speed 0",
            _ if scene.facts().any(|fact| fact == "position") => "position 0 1 1",
            _ => continue,
        };
        let error = world.run(&format!("expect {measure} within -1"), &fast()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid, "{error}");
    }
}

/// Any input that a device could send, and the ends of every range.
fn any_input(draw: u32) -> Input {
    use Key::*;
    let number = |salt: u32| match mix(draw ^ salt) % 100 {
        98 => i32::MIN,
        99 => i32::MAX,
        near => near as i32 - 15,
    };
    let pick = mix(!draw) as usize;
    let named = [Up, Down, Left, Right, Enter, Tab, BackTab, Backspace, Escape, Char(' ')];
    let touches = [Touch::Press, Touch::PressOther, Touch::Move, Touch::Move, Touch::Release];
    match draw % 16 {
        0..4 => Input::Key(Char(char::from(b'!' + (pick % 94) as u8))),
        4..8 => Input::Key(named[pick % named.len()]),
        8 => Input::Release(named[pick % named.len()]),
        9 => Input::Wheel(number(1).saturating_sub(35)),
        10 => Input::Choose(number(1) as usize),
        11 => Input::Tilt(Vec2::from_bits([1, 2].map(|salt| number(salt).saturating_mul(2000)))),
        _ => Input::Pointer(touches[pick % touches.len()], number(1), number(2)),
    }
}

#[test]
fn whatever_a_player_does_replays_from_the_lines_that_it_led_to() {
    for &scene in SceneKind::ALL {
        let (mut player, mut script) = (Player::new(scene, &opening(scene)), opening(scene));
        for step in 1..3000 {
            let input = any_input(mix(step));
            // A million fish are no fault, only slow.
            if scene.name() != "ocean" || input != Input::Key(Key::Char(']')) {
                player.input(input);
            }
            if step % 4 == 0 {
                player.wait(1);
                script += &format!("\n{}tick 1", player.recorded());
            }
            if step % 200 == 0 {
                let (view, frame) = (player.controls.view(), Frame::new(Size::new(64, 48)));
                let mut painter =
                    Painter::new(player.world.setup(), frame, Storage::heap()).unwrap();
                painter.prepare(&player.world, view).unwrap();
                painter.paint(&player.world, view, 0, &mut [Rgb::BLACK; 64 * 48]);
            }
        }
        script += &format!("\n{}", player.recorded());
        assert!(script.lines().filter(|line| *line != "tick 1").count() > 100, "{scene:?}");
        assert_eq!(world(scene, 64, 48, 0, &script).hash(), player.world.hash(), "{scene:?}");
    }
}

#[test]
fn no_status_line_repeats_the_name_of_a_tool() {
    #[derive(Default)]
    struct Words {
        readings: Vec<String>,
        tool: Option<&'static str>,
    }
    impl Hud for Words {
        fn reading(&mut self, label: &str, value: std::fmt::Arguments<'_>) {
            self.readings.extend([label.into(), value.to_string()]);
        }

        fn choice(&mut self, choice: Choice) {
            self.tool = self.tool.or(choice.selected.then_some(choice.name));
        }
    }
    for &scene in SceneKind::ALL {
        let mut player = Player::new(scene, "");
        for _ in 0..60 {
            let mut words = Words::default();
            player.controls.hud(&player.world, &mut words);
            assert!(words.readings.iter().all(|word| Some(&**word) != words.tool), "{scene:?}");
            player.input(Input::Key(Key::Tab));
        }
    }
}

#[test]
fn the_next_preset_is_the_one_after_that_which_the_world_opened_with() {
    for &scene in SceneKind::ALL {
        let [first, .., last] = scene.presets() else { continue };
        let mut player = Player::new(scene, &format!("preset {}", last.name()));
        player.controls.next_preset(&mut player.world, &mut ());
        assert_eq!(player.world.preset, first.name());
    }
}

#[cfg(feature = "sand")]
#[test]
fn fill_does_what_the_rect_that_it_records_does() {
    let before = "scatter oil 0 0 30 20 40\ntick 7";
    let sand = all_versions(Size::new(30, 20)).filter(|setup| setup.scene == SceneKind::Sand);
    for (setup, &element) in
        sand.flat_map(|s| crate::sand::Element::ALL.iter().map(move |e| (s, e)))
    {
        let (mut filled, mut tape) = (world_of(setup, before), Tape::default());
        filled.fill(element, 25..u16::MAX, 2..9, &mut tape);
        assert_eq!(tape.0, format!("rect {element} 25 2 65510 7\n"));
        filled.run("tick 9", &fast()).unwrap();
        let replayed = world_of(setup, &format!("{before}\n{}tick 9", tape.0));
        assert_eq!(filled.hash(), replayed.hash(), "{element}");
    }
}

#[cfg(feature = "ocean")]
#[test]
fn a_key_whose_release_is_lost_with_the_focus_does_not_swim_on() {
    let mut player = Player::new(SceneKind::Ocean, "fish 0");
    player.controls.options_mut().releases = true;
    player.keys([Key::Char('w')]);
    player.wait(90);
    player.lift();
    player.wait(1);
    assert_eq!(player.recorded(), "swim 1 0 0\nswim 0 0 0\n");
}

/// Programs rely on this, and a type's variance changes without a word.
#[test]
fn a_world_can_stand_in_for_one_with_a_shorter_lifetime() {
    fn shortened<'a>(world: World<'static>, _: &'a ()) -> World<'a> {
        world
    }
    let world = World::new(Setup::new(SceneKind::ALL[0]), Storage::heap()).unwrap();
    assert_eq!(shortened(world, &()).ticks(), 0);
}
