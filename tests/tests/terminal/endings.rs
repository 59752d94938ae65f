//! Every way out leaves the terminal as it was and the recording whole.

use std::time::Duration;

use rustix::process::Signal;
use siltbox_tests::Folder;

use crate::player::{Player, outcome};

#[test]
fn signals_restore_the_terminal_and_end_the_recording() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let folder = Folder::default();
        let mut player = Player::start(&folder, "sand --record play.silt");
        assert!(!player.is_cooked() && player.screen().alternate_screen());
        assert_eq!(player.signal(signal).end(), 0);
        player.assert_restored();
        outcome(&folder, "play.silt");
    }
}

#[test]
fn a_dropped_connection_ends_the_process_and_the_recording() {
    let folder = Folder::default();
    assert_eq!(Player::start(&folder, "sand --record play.silt").hang_up().end(), 0);
    outcome(&folder, "play.silt");
}

#[test]
fn a_terminal_that_takes_no_output_stops_neither_the_ticks_nor_the_end() {
    let folder = Folder::default();
    let mut player = Player::start(&folder, "ocean --color truecolor --record play.silt");
    let hashes = || folder.read("play.silt").matches("expect hash").count();
    let enough = hashes() + 2;
    for _ in (0..600).take_while(|_| hashes() < enough) {
        std::thread::sleep(Duration::from_millis(50));
    }
    assert!(hashes() >= enough);
    assert_eq!(player.signal(Signal::TERM).end_unseen(), 0);
    outcome(&folder, "play.silt");
}

#[test]
fn late_replies_do_not_land_in_the_shell() {
    let folder = Folder::default();
    let mut player = Player::shell(&folder);
    player.reply_delay = Some(Duration::from_millis(250));
    player
        .press("siltbox sand; echo status $?\r")
        .see("? help")
        .watch(600)
        .press("q")
        .see("status 0");
    player.watch(400).press("echo still $((6 * 7))\r").see("still 42");
    assert!(!player.shows("[0n"), "{}", player.screen().contents());
}

#[test]
fn ctrl_z_gives_the_terminal_to_the_shell_and_fg_takes_it_back() {
    let folder = Folder::default();
    let mut player = Player::shell(&folder);
    player.press("siltbox sand --record play.silt\r").see("? help").press("\x1a").see("Stopped");
    player.assert_restored();
    player.press("fg\r").see("? help").catch_up().press("\x1a").assert_restored();
    // Until the shell has the terminal again, the game takes what is typed.
    player.until("stopped again", |it| it.screen().contents().matches("Stopped").count() == 2);
    player.press("kill %1; bg; wait; echo gone $?\r").see("gone 0");
    outcome(&folder, "play.silt");
}

#[test]
fn ctrl_z_without_a_shell_does_not_freeze_the_connection() {
    Player::start(&Folder::default(), "sand").press("\x1a").catch_up().quit();
}
