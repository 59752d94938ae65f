//! The keys that rules 2 adds to level files, and generated dungeons at the command line.

use siltbox_tests::Folder;

use crate::files::{folder, p6};
use crate::outputs;

const ROWS: &[&str] = &["##########", "S..D.D.#.E", "##########"];

fn level(key_at: u32, more: &str) -> Folder {
    let level = format!(
        r#"{{"floors": [{{"map": "maps/top.ppm", {more}
          "locks": [{{"origin": [3, 1], "color": "blue"}}], "levers": [{{"origin": [4, 1], "opens": [5, 1]}}],
          "secrets": [{{"origin": [7, 1]}}], "oil": [{{"origin": [8, 1]}}],
          "rewards": [{{"type": "key", "color": "blue", "origin": [{key_at}, 1]}},
                      {{"type": "knives", "count": 4, "origin": [2, 1]}}]}}]}}"#
    );
    folder(level, p6(ROWS))
}

#[test]
fn check_follows_keys_levers_and_secret_walls() {
    outputs(&level(1, ""), "check level.json", 0);
    let said = outputs(&level(6, ""), "check level.json", 1).concat();
    assert!(said.contains("blue"), "{said}");
}

#[test]
fn what_a_file_lists_is_in_the_game_and_an_entry_without_sense_is_left_out_with_a_warning() {
    let folder = level(1, r#""traps": [{"origin": [6, 1], "type": "bees"}],"#);
    assert!(outputs(&folder, "check level.json", 0).concat().contains("bees"));
    let steps = "press forward\ntick 15\n".repeat(2);
    let dump =
        folder.dump(&format!("siltbox 1\nscene dungeon\nrules 2\nlevel level.json\n{steps}"));
    assert_eq!(dump["player"]["knives"], 4);
    assert_eq!(dump["player"]["keys"], serde_json::json!(["blue"]));
}

#[test]
fn a_generated_dungeon_passes_the_check() {
    let (folder, script) =
        (Folder::default(), "siltbox 1\nscene dungeon\nrules 2\ngenerate 3 seed 7\n");
    outputs(folder.write("deep.silt", script), "check deep.silt", 0);
    assert_eq!(folder.dump(script)["floors"], 3);
}
