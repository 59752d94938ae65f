//! The kiosk: what a stranger cannot do.

use std::fs;

use siltbox_tests::{Folder, binary};

use crate::player::Player;

#[test]
fn a_kiosk_touches_no_files() {
    let folder = Folder::default();
    Player::start(&folder, "sand").quit();
    let files = || fs::read_dir(folder.path("state/siltbox/plays")).unwrap().count();
    let before = files();
    let mut player = Player::start(&folder, "--kiosk");
    assert!(!player.shows("Resume"));
    player.press("r1").see("m menu").press("\x13\x0f?").see("Help");
    assert!(!player.shows("ctrl-s") && !player.shows("Save as"));
    player.quit();
    assert_eq!((files(), fs::read_dir(folder.path("")).unwrap().count()), (before, 1));
    let refusal = folder.siltbox("--kiosk sand --record a.silt").assert().code(2);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("kiosk"));
}

#[test]
fn a_kiosk_cannot_be_suspended_and_keeps_its_worlds_small() {
    let folder = Folder::default();
    let mut player = Player::shell(&folder);
    // Outside a kiosk this size is refused, as it is past the limit of sand.
    player.press("siltbox --kiosk sand --size 9000x9000; echo status $?\r").see("? help");
    player.press("\x1a").catch_up().press("q").see("status 0");
}

#[test]
fn a_kiosk_ends_when_idle() {
    let folder = Folder::default();
    let mut player = Player::spawn(&folder, &binary("siltbox"), "--kiosk --idle 1", (80, 24));
    assert_eq!(player.see("nobody was playing").end(), 0);
}

#[test]
fn a_kiosk_shows_the_picture_that_its_host_names() {
    let folder = Folder::default();
    folder.write("blue.ppm", "P3 1 1 255 0 0 255");
    Player::start(&folder, "--kiosk sand --picture blue.ppm").see("m menu").quit();
}

#[test]
fn a_kiosk_says_why_there_are_no_more_fish() {
    let folder = Folder::default();
    Player::start(&folder, "--kiosk ocean").press("]]]]]]").see("1500 fish are the limit").quit();
}
