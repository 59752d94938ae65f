//! `siltbox challenge --judge` and `--list`.

use siltbox_tests::Folder;

use crate::keyboard::script;

const MOVES: &str =
    "rect sand 47 8 8 6 replacing air\ntick 30\nrect sand 47 8 8 6 replacing air\ntick 200\n";

#[track_caller]
fn assert_judged(challenge: &str, recording: &str, status: i32, words: &str) {
    let folder = Folder::default();
    folder.write("own.silt", script("cup").replace("sand 80 to", "sand 40 to"));
    folder.write("mine.silt", recording);
    let judged =
        folder.siltbox(&format!("challenge {challenge} --judge mine.silt")).assert().code(status);
    let output = judged.get_output();
    let said = String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned();
    assert!(said.contains(words), "{said}");
}

fn cup(moves: &str) -> String {
    format!("{}begin\n{moves}", script("cup"))
}

#[test]
fn a_solution_is_one_however_its_file_was_saved_and_whatever_its_title() {
    for text in [
        cup(MOVES),
        format!("\u{feff}{}", cup(MOVES).replace('\n', "\r\n")),
        cup(MOVES).replace("Fill the", "My"),
    ] {
        assert_judged("cup", &text, 0, "solves cup ★★★: material 96");
    }
}

#[test]
fn a_recording_that_changes_the_world_or_the_terms_is_no_solution() {
    for (old, new, cause) in [
        ("rules 2", "rules 2\nseed 1", "not those of the challenge"),
        ("rules 2", "rules 2\nwithout air", "not those of the challenge"),
        ("begin\n", "rect sand 45 20 12 11\nbegin\n", "does not begin with the world"),
        ("begin\n", "gravity 0 900\nbegin\n", "does not begin with the world"),
        ("begin\n", "", "does not begin with the world"),
        ("sand 150", "sand 151", "does not begin with the world"),
        ("sand 80 to", "sand 8 to", "does not begin with the world"),
    ] {
        assert_judged("cup", &cup(MOVES).replace(old, new), 1, cause);
    }
}

#[test]
fn nor_is_one_with_a_forbidden_move_even_after_the_win() {
    for line in [
        "rect water 47 8 2 2 replacing air",
        "rect sand 45 20 12 1 replacing air",
        "rect sand 14 7 52 8 replacing air",
        "rect sand 47 8 2 2 replacing air temp 900",
        "gravity 100 720",
        "clear",
        "preset rain",
        "allow sand 999",
        "element dust powder like sand",
    ] {
        assert_judged(
            "cup",
            &cup(&format!("{line}\n{MOVES}")),
            1,
            "no solution of cup: mine.silt:",
        );
        assert_judged(
            "cup",
            &cup(&format!("{MOVES}{line}\n")),
            1,
            "no solution of cup: mine.silt:",
        );
    }
}

#[test]
fn nor_one_that_stops_short_and_what_is_no_recording_is_bad_input() {
    assert_judged("cup", &cup("tick 5\n"), 1, "ends before the goal");
    assert_judged("cup", &cup("tick 9999999\n"), 1, "lost after 3600 ticks");
    assert_judged("cup", "\0\u{1}", 2, "mine.silt");
    assert_judged("cup", &cup("rect snad 1 1 1 1\n"), 2, "snad");
    assert_judged("cub", &cup(MOVES), 2, "cub");
}

#[test]
fn a_challenge_of_ones_own_is_judged_from_its_file() {
    let easier =
        cup("rect sand 47 8 8 6 replacing air\ntick 200\n").replace("sand 80 to", "sand 40 to");
    assert_judged("own.silt", &easier, 0, "material 48");
    assert_judged("cup", &easier, 1, "does not begin");
}

#[test]
fn the_list_names_challenges_of_both_scenes() {
    let listed = Folder::default().siltbox("challenge --list --json").assert().success();
    let listed: serde_json::Value = serde_json::from_slice(&listed.get_output().stdout).unwrap();
    let all = listed["challenges"].as_array().unwrap();
    assert_eq!((&all[0]["name"], &all[0]["title"]), (&"cup".into(), &"Fill the cup".into()));
    for scene in ["sand", "workshop"] {
        assert!(all.iter().filter(|it| it["scene"] == scene).count() >= 6);
    }
}
