//! However a run ends, no hidden file stays behind.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use rustix::process::Signal;
use siltbox_tests::{Folder, binary};

use crate::player::Player;

fn hidden(folder: &Folder) -> Vec<fs::DirEntry> {
    let entries = fs::read_dir(folder.path("")).unwrap().flatten();
    entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b".")).collect()
}

/// Films without end, through a shell that first runs `prelude`.
fn filming(folder: &Folder, prelude: &str) -> Player {
    folder.write("endless.silt", "siltbox 1\nscene spheres\nsize 9 9\nfill 9\ntick 4000000000");
    let run = format!("exec '{}' run endless.silt --gif a.gif", binary("siltbox").display());
    folder.write("film.sh", format!("ulimit -c 0\n{prelude}\n{run}"));
    let mut player = Player::spawn(folder, "/bin/sh".as_ref(), "film.sh", (80, 24));
    player.until("began", |_| !hidden(folder).is_empty());
    player
}

#[test]
fn every_signal_that_ends_a_run_removes_its_draft() {
    for signal in [Signal::HUP, Signal::QUIT, Signal::TERM, Signal::XCPU, Signal::USR1] {
        let folder = Folder::default();
        assert_ne!(filming(&folder, "").signal(signal).end(), 0);
        assert!(hidden(&folder).is_empty() && !folder.path("a.gif").exists(), "{signal:?}");
    }
}

#[test]
fn a_run_under_nohup_outlives_a_hang_up() {
    let folder = Folder::default();
    let mut player = filming(&folder, "trap '' HUP");
    let length = || hidden(&folder)[0].metadata().unwrap().len();
    player.signal(Signal::HUP).watch(200);
    let before = length();
    player.until("filmed on", |_| length() > before);
}

#[test]
fn the_next_output_in_a_folder_removes_the_draft_of_a_killed_run_but_not_of_a_living_one() {
    let folder = Folder::default();
    let mut player = filming(&folder, "");
    let drafts_after_another_run = || {
        let draft = File::open(hidden(&folder)[0].path()).unwrap();
        draft.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
        folder.siltbox("export --preset hourglass -o b.silt").assert().success();
        hidden(&folder).len()
    };
    player.watch(100).signal(Signal::STOP);
    assert_eq!(drafts_after_another_run(), 1);
    player.signal(Signal::KILL).end();
    assert_eq!(drafts_after_another_run(), 0);
}
