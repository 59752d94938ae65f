//! The files in `tests/replays`, which hold every release to what earlier ones wrote.

use std::fs;

use siltbox_core::replay::Player;
use siltbox_core::{Machine, SceneKind, Storage};
use siltbox_tests::root;

use super::*;

/// The text of `FOLDER/NAME.silt`.
pub fn text(folder: &str, name: &str) -> String {
    let path = root().join("tests/replays").join(folder).join(name).with_extension("silt");
    fs::read_to_string(path).unwrap()
}

/// Those, and the files of the sand with its costly passes.
pub fn names() -> impl Iterator<Item = (SceneKind, String)> {
    versions().chain([(SceneKind::Sand, "sand-passes-2".into())])
}

/// Each scene with the name of its files under each version of its rules: `sand`, `sand-2`.
fn versions() -> impl Iterator<Item = (SceneKind, String)> {
    SceneKind::ALL.iter().flat_map(|&scene| {
        (1..=scene.newest_rules()).map(move |rules| match rules {
            1 => (scene, scene.name().into()),
            _ => (scene, format!("{}-{rules}", scene.name())),
        })
    })
}

#[test]
fn every_file_verifies_and_every_recording_on_several_threads() {
    let (folder, replays) = (Folder::default(), root().join("tests/replays"));
    let output = folder.siltbox("verify --threads 2").arg(&replays).assert().success();
    let total = format!("{} passed, 0 failed, 0 unreadable\n", 4 * names().count());
    assert!(output.get_output().stdout.ends_with(total.as_bytes()));
    for (_, name) in names() {
        let recording = replays.join(name).with_extension("silt");
        folder.siltbox("verify --threads 3").arg(recording).assert().success();
    }
}

#[test]
fn the_plain_loops_of_the_core_alone_give_the_recorded_hashes() {
    for (_, name) in names() {
        let recording = text("", &name);
        let mut player = Player::new(&recording).unwrap();
        let mut world = player.start(Storage::heap()).unwrap();
        let outcome = player.run(&mut world, &Machine::PLAIN).unwrap();
        assert_eq!(outcome.checks as usize, recording.matches("\nexpect ").count());
    }
}

/// What has come after the files of rules 1 were written.
const NEWER: &[&str] = &[
    "stir",
    "blow",
    "hold",
    "drop",
    "stand",
    "carry",
    "toss",
    "toggle",
    "adjust",
    "element",
    "reaction",
    "redefine",
    "elements",
    "beam",
    "hinge",
    "weld",
    "chain",
    "drive",
    "expect pressure",
    "expect pieces",
    "expect angle",
    "expect spin",
    "expect springs",
    "expect hinges",
    "expect powered",
    "generate",
    "key",
    "lock",
    "lever",
    "trap",
    "secret",
    "oil",
    "knives",
    "torches",
    "expect slain",
    "expect potions",
    "expect knives",
    "expect torches",
    "expect keys",
    "expect fires",
];

#[test]
fn no_command_or_fact_of_any_scene_is_missing() {
    for (scene, name) in versions() {
        let both = text("scripts", &name) + &text("", &name);
        let facts = scene.facts().map(|fact| format!("expect {fact}"));
        for start in scene.commands().chain(["preset"]).map(String::from).chain(facts) {
            let is_used = [' ', '\n'].iter().any(|end| both.contains(&format!("\n{start}{end}")));
            let is_newer = ["sand", "workshop", "dungeon"].contains(&name.as_str())
                && NEWER.contains(&start.as_str());
            assert!(is_used || is_newer, "scripts/{name}.silt has no line `{start}`");
        }
    }
}

#[test]
fn every_hash_stands_beside_a_fact() {
    for (_, name) in names() {
        for text in [text("", &name), text("snapshots", &name)] {
            for tick in text.split("\ntick ").filter(|tick| tick.contains("expect hash")) {
                let (all, hashes) = (tick.matches("\nexpect "), tick.matches("\nexpect hash"));
                assert!(all.count() > hashes.count(), "{name}: tick {tick}");
            }
        }
    }
}
