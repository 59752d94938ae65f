//! Going back and forth in time, and the files that keep it.

use std::fs;

use rustix::process::Signal;
use siltbox_tests::Folder;

use crate::player::{Player, blank, cells, outcome};

#[test]
fn undo_and_redo_leave_only_the_surviving_edits_in_the_recording() {
    let folder = blank();
    let mut player = Player::start(&folder, "--open blank.silt --record play.silt");
    player.press("/steel\r").drag((10, 5), (10, 5)).drag((40, 5), (40, 5)).drag((70, 5), (70, 5));
    player.press("uu").see("undone").press("y").see("redone").quit();
    let steel = cells(&outcome(&folder, "play.silt"), "steel");
    assert_eq!([10, 40, 70].map(|x| steel.contains(&(x, 10))), [true, true, false]);
}

#[test]
fn a_held_key_rewinds_and_play_goes_on_without_a_release() {
    let folder = blank();
    let mut player = Player::start(&folder, "--open blank.silt --record play.silt");
    // A step puts a tick before the stroke, however slow the machine is.
    player.press(".p/steel\r").drag((10, 5), (10, 5)).catch_up();
    player.until("reached the start", |player| player.press(",").watch(30).shows("as far back"));
    player.catch_up().see(" sand ").drag((40, 5), (40, 5)).catch_up().quit();
    let steel = cells(&outcome(&folder, "play.silt"), "steel");
    assert_eq!([10, 40].map(|x| steel.contains(&(x, 10))), [false, true]);
}

#[test]
fn saving_asks_before_it_replaces_and_opening_brings_the_world_back() {
    let folder = blank();
    folder.write("quiz.snap", "precious");
    let mut player = Player::start(&folder, "--open blank.silt --save last.snap");
    player.press("/steel\r").drag((10, 5), (10, 5)).press("\x13quiz.snap\r").see("exists");
    assert_eq!(folder.read("quiz.snap"), "precious");
    player.press("\r").see("saved quiz.snap").drag((40, 5), (40, 5));
    player.press("\x0fnowhere\r").see("nowhere:").press("\x15quiz.snap\r").see_no("Open");
    player.press("\x13again.snap\r").see("saved again.snap").quit();
    for (snapshot, expected) in [("again.snap", [true, false]), ("last.snap", [true, true])] {
        folder.siltbox(&format!("run {snapshot} --record it.silt")).assert().success();
        let steel = cells(&outcome(&folder, "it.silt"), "steel");
        assert_eq!([10, 40].map(|x| steel.contains(&(x, 10))), expected, "{snapshot}");
    }
}

#[test]
fn a_replay_seeks_both_ways_and_can_be_taken_over() {
    let folder = Folder::default();
    let script = "siltbox 1\nscene sand\nsize 80 40\ntick 500\nrect steel 0 0 1 1\ntick 500\nrect stone 9 0 1 1\ntick 9000";
    folder.write("long.silt", script);
    let mut player = Player::start(&folder, "replay long.silt --record mine.silt");
    player
        .press(" \x1b[F")
        .see("tick 10000")
        .press("5")
        .see("tick 5000 ")
        .press("\x1b[H")
        .see("tick 0 ");
    player.press("\x1b[C\x1b[C..,").see("tick 601 ").press("\r.").see_no("take over").quit();
    let dump = outcome(&folder, "mine.silt");
    assert_eq!((cells(&dump, "steel").len(), cells(&dump, "stone").len()), (1, 0));
    assert!(dump["tick"].as_u64().unwrap() > 601);
}

#[test]
fn a_replay_zooms_and_pans() {
    let folder = Folder::default();
    folder.write("post.silt", "siltbox 1\nscene sand\nsize 80 42\nrect steel 36 0 8 42\ntick 1");
    // The columns of the steel, which is much brighter than the air.
    let post = |player: &Player| {
        let light = |x| {
            player.screen().cell(10, x).map(|cell| match cell.contents() {
                "█" => cell.fgcolor(),
                _ => cell.bgcolor(),
            })
        };
        let is_bright = |&x: &u16| matches!(light(x), Some(vt100::Color::Rgb(80.., ..)));
        (0..80).filter(is_bright).collect::<Vec<_>>()
    };
    let mut player = Player::start(&folder, "replay post.silt --color truecolor");
    player.until("saw the post", |player| post(player).len() == 8);
    let zoomed = post(player.press("i").until("zoomed", |player| post(player).len() > 8));
    player.press("d").until("panned", |player| post(player).first() < zoomed.first()).quit();
}

#[test]
fn after_a_kill_the_menu_offers_to_resume() {
    let folder = blank();
    let mut player = Player::start(&folder, "--open blank.silt");
    let is_kept = |_: &mut Player| {
        let mut plays = fs::read_dir(folder.path("state/siltbox/plays")).unwrap().flatten();
        plays.any(|play| fs::read_to_string(play.path()).is_ok_and(|text| text.contains("steel")))
    };
    player.press("/steel\r").drag((10, 5), (10, 5)).until("recorded the stroke", is_kept);
    player.signal(Signal::KILL).end_unseen();
    let mut player = Player::start(&folder, "--record resumed.silt");
    player.click("Resume sand, cut off").see("m menu").quit();
    assert!(cells(&outcome(&folder, "resumed.silt"), "steel").contains(&(10, 10)));
}
