use core::fmt;

use super::*;
use crate::testing::{fast, world};
use crate::{Capacity, ErrorKind, Journal, SceneKind, Size, Storage, World};

fn refusal(script: &str) -> String {
    run(script).unwrap_err().to_string()
}

/// The first preset of a scene after some ticks.
fn busy(scene: SceneKind, ticks: u32) -> World<'static> {
    world(scene, 40, 30, 5, &format!("preset {}\ntick {ticks}", scene.presets()[0].name()))
}

#[test]
fn the_header_comes_in_any_order_below_comments() {
    let script = "\u{feff}# mine\n\nSEED 9\nsize 12 7\nSiltbox 1\n\trules 1\nscene Sand";
    let setup = *Player::new(script).unwrap().setup();
    assert_eq!((setup.scene, setup.size, setup.seed), (SceneKind::Sand, Size::new(12, 7), 9));
}

#[test]
fn a_bad_header_is_refused_on_its_line_with_what_would_be_right() {
    for (script, message) in [
        ("", "line 1: the script has no line `siltbox 1`"),
        ("scene sand\ntick 1", "line 2: a script starts with `siltbox 1`, not with `tick`"),
        ("siltbox 1\ntick 1", "line 2: a line such as `scene sand` must come before `tick`"),
        ("siltbox 1\nsceen sand", "line 2: unknown command `sceen`; did you mean `scene`?"),
        ("siltbox 1\nscene snad", "line 2: unknown scene `snad`; did you mean `sand`?"),
        ("siltbox 1\nscene sand\nsise 4 4", "line 3: unknown command `sise`; did you mean `size`?"),
        ("siltbox 1\nseed 1\nseed 2", "line 3: the seed is 2 here, but 1 on line 2"),
        ("siltbox 1\nseed 1\nseed 1", "line 3: the script has no line such as `scene sand`"),
        ("siltbox 1\nsize 4 4 4", "line 2: found `4` after the end of the command"),
        ("siltbox 1\nsize 9000 9\nscene sand", "line 2: sand has sides of 1 to 8192, not 9000x9"),
        (
            "siltbox 1\nscene sand\ntick 1\nseed 2",
            "line 4: `seed` must come before the first command: move it up",
        ),
        ("siltbox 1\nscene sand\nend\ntick 1", "line 4: nothing may follow the `end` on line 3"),
    ] {
        assert_eq!(refusal(script), message);
    }
}

#[test]
fn a_newer_format_or_newer_rules_are_refused_by_number() {
    for (script, words) in
        [("siltbox 7\nwarp 9", "`siltbox 7`"), ("siltbox 1\nscene sand\nrules 99", "not 99")]
    {
        let error = run(script).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn a_line_may_be_exactly_as_long_as_the_limit() {
    let script = |length| format!("siltbox 1\nscene sand\n{}\r\n", "#".repeat(length));
    assert!(run(&script(MAX_LINE)).is_ok());
    assert_eq!(refusal(&script(MAX_LINE + 1)), "line 3: a line may have 65536 bytes");
}

#[test]
fn a_recording_has_a_hash_every_second_and_at_its_close() {
    let mut world = world(SceneKind::Sand, 8, 6, 3, "");
    let mut recorder = Recorder::new(String::new(), world.setup());
    let mut hashes = Vec::new();
    for tick in 0..70 {
        if tick == 25 {
            world.execute("CLEAR # all", &mut recorder).unwrap();
        }
        world.tick(&fast());
        recorder.ticked(&world);
        hashes.push(world.hash());
    }
    let expected = format!(
        "siltbox 1\nscene sand\nsize 8 6\nseed 3\nrules 1\nrecording\ntick 25\nclear\ntick 35\n\
         expect hash {:016x}\ntick 10\nexpect hash {:016x}\nend\n",
        hashes[59], hashes[69]
    );
    assert_eq!(recorder.finish(&world).unwrap(), expected);
}

#[test]
fn a_recording_cut_at_any_byte_plays_its_whole_lines_and_says_so() {
    let header = "siltbox 1\nscene sand\nrecording\n";
    let body = "tick 25\nclear\ntick 100\nend";
    for length in 0..=body.len() {
        let outcome = run(&format!("{header}{}", &body[..length])).unwrap();
        let whole_lines = body[..length].matches('\n').count();
        assert_eq!(outcome.ticks, [0, 25, 25, 125][whole_lines]);
        assert_eq!(outcome.cut_off, length < body.len());
    }
    assert!(run("siltbox 1\nscene sand\nclear\nrecording\ntick 1\n").unwrap().cut_off);
    let by_hand = run("siltbox 1\nscene sand\nrules 1\ntick 10").unwrap();
    assert_eq!((by_hand.ticks, by_hand.cut_off), (10, false));
}

#[test]
fn a_recorder_writes_nothing_after_a_failed_write() {
    /// Refuses one piece of text.
    struct Flaky(String);
    impl fmt::Write for Flaky {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            (text != "lost").then(|| self.0.push_str(text)).ok_or(fmt::Error)
        }
    }
    let mut recorder = Recorder::continued(Flaky(String::new()), 0);
    ["kept", "lost", "later"].iter().for_each(|line| recorder.command(line));
    assert_eq!(recorder.get_ref().0, "kept\n");
    assert!(recorder.finish(&world(SceneKind::Sand, 1, 1, 0, "")).is_err());
}

#[test]
fn a_recording_from_the_middle_of_play_goes_on_as_the_unbroken_run() {
    for &scene in SceneKind::ALL {
        let text = Recorder::from_state(String::new(), &busy(scene, 37)).get_ref().clone();
        for text in [text.to_uppercase().replace('\n', "\r\n"), text] {
            let outcome = run(&format!("{text}tick 23\n")).unwrap();
            assert_eq!((outcome.checks, outcome.hash), (1, busy(scene, 60).hash()), "{scene:?}");
        }
    }
}

#[test]
fn a_state_counts_only_straight_after_the_header() {
    let script = "siltbox 1\nscene sand\ntick 1\nstate 00";
    let mut player = Player::new(script).unwrap();
    let mut world = player.start(Storage::heap()).unwrap();
    let error = player.run(&mut world, &fast()).unwrap_err().to_string();
    assert_eq!(error, "line 4: `state` must come before the first command: move it up");
    assert!(!player.has_state());
}

#[test]
fn a_state_plays_in_borrowed_storage() {
    let original = world(SceneKind::Sand, 30, 20, 1, "tick 3");
    let text = Recorder::from_state(String::new(), &original).finish(&original).unwrap();
    let mut player = Player::new(&text).unwrap();
    let mut words = vec![0; World::storage_words(player.setup(), &Capacity::NONE)];
    let mut copy = player.start(Storage::borrowed(&mut words, Capacity::NONE)).unwrap();
    assert_eq!(player.run(&mut copy, &fast()).unwrap().hash, original.hash());
}

#[test]
fn a_state_that_is_short_long_or_garbled_is_refused() {
    let text = Recorder::from_state(String::new(), &busy(SceneKind::Sand, 9)).get_ref().clone();
    let (header, _) = text.split_once("state").unwrap();
    for (script, cause) in [
        (format!("{header}state 0900\n"), "cut off"),
        (text.replace("\nexpect", " 00\nexpect"), "longer"),
        (text.replacen("state ", "state 0 ", 1), "`0` is neither"),
        (text.replacen("state ", "state 65*4 ", 1), "`65*4` is neither"),
    ] {
        let error = run(&script).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Damaged);
        assert!(error.message().contains(cause) && error.line() > Some(6), "{error}");
    }
}
