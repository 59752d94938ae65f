//! A disk that fills up. A limit on the size of files stands in for it, since it can be lifted.

#![cfg(target_os = "linux")]

use std::fs;

use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

use crate::player::{Player, blank, outcome};
use crate::resuming::dots;

/// Lets the program's files grow to so many bytes, or with `None` to any size.
fn limit(player: &mut Player, bytes: Option<u64>) -> &mut Player {
    let usual = getrlimit(Resource::Fsize);
    let limit = Rlimit { current: bytes.or(usual.current), ..usual };
    prlimit(Some(player.pid()), Resource::Fsize, limit).unwrap();
    player
}

#[test]
fn nothing_is_lost_once_there_is_room_again() {
    let folder = blank();
    let mut player = Player::start(&folder, "--open blank.silt --record play.silt");
    player.press("p/steel\r").catch_up();
    // The next line is cut in two.
    let length = folder.read("play.silt").len() as u64;
    limit(&mut player, Some(length + 3)).drag((10, 5), (10, 5)).drag((70, 5), (70, 5));
    player.see("cannot write play.silt").press("u").see("undone").drag((40, 5), (40, 5)).catch_up();
    limit(&mut player, None).see("has caught up").quit();

    let plays = fs::read_dir(folder.path("state/siltbox/plays")).unwrap().flatten();
    let play = plays.map(|play| play.path()).find(|path| path.extension().unwrap() == "silt");
    for file in ["play.silt", play.unwrap().to_str().unwrap()] {
        outcome(&folder, file);
        assert_eq!(dots(&folder, file, [10, 40, 70]), [true, true, false], "{file}");
    }
}

#[test]
fn a_world_that_was_left_on_a_full_disk_is_written_later() {
    let folder = blank();
    let mut player = Player::start(&folder, "--open blank.silt --record play.silt --save a.snap");
    limit(&mut player, Some(0)).press("/steel\r").drag((10, 5), (10, 5));
    player.press("m").see("New world").press("n").see("m menu").press("m").see("New world");
    limit(&mut player, None).until("saved", |_| folder.path("a.snap").exists()).quit();
    outcome(&folder, "play.silt");
    assert_eq!(["play.silt", "a.snap"].map(|file| dots(&folder, file, [10])), [[true]; 2]);
}

#[test]
fn the_run_fails_if_a_file_that_was_asked_for_is_not_whole_in_the_end() {
    for (flag, status) in [("--record a", 2), ("--save a", 2), ("", 0)] {
        let folder = blank();
        let mut player = Player::start(&folder, &format!("--open blank.silt {flag}"));
        limit(&mut player, Some(0)).drag((10, 5), (10, 5)).see("cannot autosave").press("q");
        assert_eq!(player.end(), status, "{flag}");
        if status != 0 {
            player.see("error: cannot write a:");
        }
    }
}
