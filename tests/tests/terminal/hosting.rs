//! The kiosk: what a stranger cannot do.

use std::fs;

use siltbox_tests::Folder;

use crate::player::Player;

#[test]
fn a_kiosk_touches_no_files() {
    let folder = Folder::default();
    Player::start(&folder, "sand").quit();
    let files = || fs::read_dir(folder.path("state/siltbox")).unwrap().count();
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
fn a_kiosk_cannot_be_suspended_and_ends_when_idle() {
    let folder = Folder::default();
    let mut player = Player::shell(&folder);
    player.press("siltbox --kiosk --idle 1 sand --size 8000x8000; echo status $?\r").see("? help");
    player.press("\x1a").see("nobody was playing").see("status 0");
    assert!(!player.shows("Stopped"));
}
