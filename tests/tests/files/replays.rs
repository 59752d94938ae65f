//! The files in `tests/replays`, which hold every release to what earlier ones wrote.

use std::fs;

use siltbox_core::replay::Player;
use siltbox_core::{Machine, SceneKind, Storage};
use siltbox_tests::root;

use super::*;

/// The text of `FOLDER/SCENE.silt`.
pub fn text(folder: &str, scene: SceneKind) -> String {
    let path = root().join("tests/replays").join(folder).join(scene.name()).with_extension("silt");
    fs::read_to_string(path).unwrap()
}

#[test]
fn every_file_verifies_and_every_recording_on_several_threads() {
    let (folder, replays) = (Folder::default(), root().join("tests/replays"));
    let output = folder.siltbox("verify --threads 2").arg(&replays).assert().success();
    let total = format!("{} passed, 0 failed, 0 unreadable\n", 4 * SceneKind::ALL.len());
    assert!(output.get_output().stdout.ends_with(total.as_bytes()));
    for scene in SceneKind::ALL {
        let recording = replays.join(scene.name()).with_extension("silt");
        folder.siltbox("verify --threads 3").arg(recording).assert().success();
    }
}

#[test]
fn the_plain_loops_of_the_core_alone_give_the_recorded_hashes() {
    for &scene in SceneKind::ALL {
        let recording = text("", scene);
        let mut player = Player::new(&recording).unwrap();
        let mut world = player.start(Storage::heap()).unwrap();
        let outcome = player.run(&mut world, &Machine::PLAIN).unwrap();
        assert_eq!(outcome.checks as usize, recording.matches("\nexpect ").count());
    }
}

#[test]
fn no_command_or_fact_of_any_scene_is_missing() {
    for &scene in SceneKind::ALL {
        let both = text("scripts", scene) + &text("", scene);
        let facts = scene.facts().map(|fact| format!("expect {fact}"));
        for start in scene.commands().chain(["preset"]).map(String::from).chain(facts) {
            let is_used = [' ', '\n'].iter().any(|end| both.contains(&format!("\n{start}{end}")));
            assert!(is_used, "scripts/{}.silt has no line `{start}`", scene.name());
        }
    }
}

#[test]
fn every_hash_stands_beside_a_fact() {
    for &scene in SceneKind::ALL {
        for text in [text("", scene), text("snapshots", scene)] {
            for tick in text.split("\ntick ").filter(|tick| tick.contains("expect hash")) {
                let (all, hashes) = (tick.matches("\nexpect "), tick.matches("\nexpect hash"));
                assert!(all.count() > hashes.count(), "{}: tick {tick}", scene.name());
            }
        }
    }
}
