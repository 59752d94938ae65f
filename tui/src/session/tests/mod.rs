//! Whatever a player does with time, the files replay to the world on the screen.

mod files;

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use siltbox_core::play::{Controls, Input, Key, Options, Touch};
use siltbox_core::{SceneKind, Setup, Size, replay};
use tempfile::TempDir;

use super::checkpoints::Budget;
use super::folder::FOLDER_PLAYS;
use super::mirror::Stage;
use super::{Config, PlayFolder, SaveError, Session};
use crate::scenes::Contents;
use crate::threads::Threads;

const SIZE: Size = Size::new(40, 24);

thread_local! {
    static HOME: TempDir = TempDir::new().unwrap();
}

fn path(name: &str) -> PathBuf {
    HOME.with(|home| home.path().join(name))
}

/// Takes the place of the user's, with one for each test.
fn folder() -> PlayFolder {
    PlayFolder(Some(path("state")))
}

fn config(record: Option<&Path>) -> Config {
    let threads = Arc::new(Threads::new(NonZero::new(1)).unwrap());
    let (record, recording) = (record.map(Into::into), record.map(Into::into));
    Config {
        plays: Some(folder()),
        record,
        recording,
        overwrite: true,
        save: None,
        threads,
        is_shared: false,
    }
}

struct Player {
    session: Session,
    controls: Controls,
}

impl Player {
    fn of(session: Session) -> Self {
        Self { controls: Controls::new(session.world(), SIZE, Options::default()), session }
    }

    /// In the scene's first preset, recording to `play.silt`.
    fn new(scene: SceneKind) -> Self {
        let contents = Contents::Preset(scene.presets()[0].name().into());
        let setup = Setup::new(scene).with_size(SIZE);
        Self::of(Session::start(setup, Some(&contents), &config(Some(&path("play.silt")))).unwrap())
    }

    fn hash(&self) -> u64 {
        self.session.world().hash()
    }

    fn ticks(&mut self, ticks: u64) -> u64 {
        (0..ticks).for_each(|_| _ = self.session.tick(&mut self.controls));
        self.hash()
    }

    fn input(&mut self, input: Input) {
        self.session.input(&mut self.controls, input);
    }

    /// A drag that lasts three ticks.
    fn stroke(&mut self, x: i32) -> u64 {
        for (touch, y) in [(Touch::Press, 2), (Touch::Move, 4), (Touch::Release, 4)] {
            self.input(Input::Pointer(touch, x, y));
            self.ticks(1);
        }
        self.hash()
    }

    /// As half a second of play does.
    fn write(&mut self) {
        let Session { recordings, timeline, world, notices, .. } = &mut self.session;
        recordings.write(Stage::Playing, timeline, world, notices);
    }

    fn save(&mut self, file: &Path) {
        self.session.save(file, false, 0).unwrap();
        self.session.await_save(file);
        assert!(self.session.saves.failed.is_empty());
    }

    /// Closes the session, and holds both of its recordings to its last state.
    fn close(self) {
        let hash = self.hash();
        assert_eq!(self.session.close().lines, [""; 0]);
        for file in [path("play.silt"), folder().plays()[0].path.clone()] {
            let outcome = replay::run(&fs::read_to_string(file).unwrap()).unwrap();
            assert_eq!((outcome.hash, outcome.cut_off), (hash, false));
        }
    }
}

#[test]
fn a_rewind_comes_to_the_very_states_that_were_played() {
    for &scene in SceneKind::ALL {
        let mut player = Player::new(scene);
        player.stroke(9);
        let hashes: Vec<_> = (0..130).map(|_| player.ticks(1)).collect();
        player.write();
        for &hash in hashes.iter().rev().step_by(13).skip(1) {
            assert!(player.session.rewind(&mut player.controls, 13));
            assert_eq!(player.hash(), hash, "{scene:?}");
        }
        player.close();
    }
}

#[test]
fn undo_takes_back_a_whole_stroke_and_redo_brings_it_back() {
    let mut player = Player::new(SceneKind::Sand);
    let (empty, _) = (player.ticks(5), player.stroke(9));
    let (one, two) = (player.ticks(70), player.stroke(30));
    let Player { session, controls } = &mut player;
    for (undo, hash) in [(true, one), (true, empty), (false, one), (false, two), (true, one)] {
        assert!(if undo { session.undo(controls) } else { session.redo(controls) });
        assert_eq!(session.world().hash(), hash);
    }
    player.stroke(20);
    assert!(!player.session.redo(&mut player.controls), "a new edit ends the redo");
    player.close();
}

#[test]
fn the_opening_cannot_be_undone_or_rewound() {
    let Player { mut session, mut controls } = Player::new(SceneKind::Sand);
    let opened = session.world().hash();
    assert!(!session.undo(&mut controls));
    session.tick(&mut controls);
    assert!(session.rewind(&mut controls, 99) && !session.rewind(&mut controls, 1));
    assert_eq!(session.world().hash(), opened);
}

#[test]
fn a_replay_seeks_either_way_and_is_taken_over_anywhere() {
    let mut player = Player::new(SceneKind::Sand);
    player.stroke(9);
    let hashes: Vec<_> = (0..200).map(|_| player.ticks(1)).collect();
    player.close();
    fs::rename(path("play.silt"), path("old.silt")).unwrap();

    let config = config(Some(&path("play.silt")));
    let mut player = Player::of(Session::replay(&path("old.silt"), &config).unwrap());
    assert_eq!(player.session.progress().map(|at| (at.now, at.last)), Some((0, 203)));
    for tick in [203, 4, 120, 119, 60, 150] {
        player.session.seek(tick);
        while player.session.poll().is_some() {}
        assert_eq!(player.hash(), hashes[tick as usize - 4]);
    }
    player.input(Input::Key(Key::Char('c')));
    assert_eq!(player.ticks(1), hashes[151 - 4], "a replay takes no edits");
    assert!(!path("play.silt").exists());
    player.session.take_over();
    assert_ne!(player.stroke(30), hashes[154 - 4]);
    player.close();
}

#[test]
fn a_file_too_long_to_wait_for_races_to_its_end_and_becomes_live_play() {
    let script = "siltbox 1\nscene sand\nrect sand 9 0 50 20\ntick 500\nrect stone 0 0 1 1";
    fs::write(path("long.silt"), script).unwrap();
    let config = config(Some(&path("play.silt")));
    let mut session =
        Session::open_within(Duration::ZERO, &path("long.silt"), None, &config).unwrap();
    assert_eq!(session.progress().map(|at| at.last), Some(500));
    while session.progress().is_some() {
        session.poll();
    }
    assert_eq!(session.world().hash(), replay::run(script).unwrap().hash);
    Player::of(session).close();
}

#[test]
fn a_save_goes_on_as_unbroken_play_and_replaces_no_file_unasked() {
    for &scene in SceneKind::ALL {
        let (mut player, file) = (Player::new(scene), path(&format!("{scene:?}.snap")));
        player.ticks(20);
        player.save(&file);
        assert!(matches!(player.session.save(&file, false, 0), Err(SaveError::Exists)));
        let unbroken = player.ticks(50);
        player.close();
        let mut player = Player::of(
            Session::open(&file, Some(scene), &config(Some(&path("play.silt")))).unwrap(),
        );
        assert_eq!(player.ticks(50), unbroken, "{scene:?}");
        player.close();
    }
    let careful = Config { overwrite: false, ..config(Some(&path("play.silt"))) };
    assert!(Session::start(Setup::new(SceneKind::Sand), None, &careful).is_err());
}

#[test]
fn a_long_play_is_resumed_from_its_snapshot_to_the_last_write() {
    let mut player = Player::new(SceneKind::Sand);
    player.stroke(9);
    let Session { recordings, timeline, world, notices, .. } = &mut player.session;
    recordings.ticked(timeline, world, Duration::from_secs(60), notices);
    player.ticks(100);
    let last = player.stroke(30);
    player.write();
    assert!(folder().plays().is_empty(), "a play that goes on is not offered");
    // As a crash leaves them: closed, with no end.
    drop(std::mem::take(&mut player.session.recordings));

    let play = folder().plays().remove(0);
    // Another thread writes the snapshot.
    for _ in (0..6000).take_while(|_| folder().shortcut(&play.path).is_none()) {
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(play.interrupted && play.scene == SceneKind::Sand);
    let mut resumed = Session::open(&play.path, None, &config(None)).unwrap();
    assert_eq!((resumed.timeline.first().tick, resumed.world().hash()), (60, last));
    assert!(resumed.notice().unwrap().contains("cut off"));
}

#[test]
fn pruning_spares_a_play_that_goes_on_however_old() {
    let mut first = Player::new(SceneKind::Sand);
    let start = || Session::start(Setup::new(SceneKind::Sand).with_size(SIZE), None, &config(None));
    (0..FOLDER_PLAYS + 9).for_each(|_| drop(start().unwrap()));
    assert_eq!(folder().plays().len(), FOLDER_PLAYS + 1);
    first.stroke(9);
    // Some file systems keep times to a hundredth of a second.
    std::thread::sleep(Duration::from_millis(30));
    first.close();
}

#[test]
fn an_unwritable_state_folder_gives_one_notice_and_play_goes_on() {
    fs::write(path("state"), "a file is in the way").unwrap();
    let mut player = Player::new(SceneKind::Sand);
    let hash = player.stroke(9);
    player.write();
    assert!(player.session.notice().unwrap().starts_with("cannot autosave"));
    assert_eq!(player.session.notice(), None);
    drop(player);
    assert_eq!(replay::run(&fs::read_to_string(path("play.silt")).unwrap()).unwrap().hash, hash);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gives_one_notice_and_play_goes_on() {
    let (setup, full) = (Setup::new(SceneKind::Sand).with_size(SIZE), Path::new("/dev/full"));
    let mut player = Player::of(Session::start(setup, None, &config(Some(full))).unwrap());
    player.stroke(9);
    player.write();
    assert!(player.session.notice().unwrap().contains("No space left"));
    assert_eq!(player.session.notice(), None);
    assert!(player.session.close().failed);
}

#[test]
fn a_kiosk_touches_no_file_and_still_rewinds() {
    let kiosk = Config { plays: None, is_shared: true, ..config(Some(&path("play.silt"))) };
    let setup = Setup::new(SceneKind::Sand).with_size(SIZE);
    let mut player = Player::of(Session::start(setup, None, &kiosk).unwrap());
    let hash = player.stroke(9);
    player.ticks(9);
    assert!(player.session.rewind(&mut player.controls, 9) && player.hash() == hash);
    assert!(player.session.save(&path("a.snap"), true, 0).is_err());
    drop(player);
    assert_eq!(fs::read_dir(path("")).unwrap().count(), 0);
}

#[test]
fn memory_is_bounded_by_forgetting_the_oldest_past_but_the_files_keep_it() {
    let mut player = Player::new(SceneKind::Sand);
    player.session.timeline.set_budget(Budget { text: 600, checkpoints: 1, ..Budget::PLAY });
    for x in 0..40 {
        player.stroke(x);
        player.write();
        assert!(!player.session.timeline.is_full());
    }
    assert!(
        player.session.rewind(&mut player.controls, 1000) || player.session.world().ticks() == 120
    );
    assert!(player.session.world().ticks() > 60);
    player.close();
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_recordings_hold_the_surviving_timeline_after_any_play(
        scene in prop::sample::select(SceneKind::ALL),
        text in prop::sample::select(&[400, Budget::PLAY.text][..]),
        deeds in prop::collection::vec((0..9, 0..70_u8), 1..25),
    ) {
        let mut player = Player::new(scene);
        player.session.timeline.set_budget(Budget { text, ..Budget::PLAY });
        for (deed, amount) in deeds {
            let Player { session, controls } = &mut player;
            match deed {
                0 => _ = session.rewind(controls, amount.into()),
                1 => _ = session.undo(controls),
                2 => _ = session.redo(controls),
                3 => _ = player.stroke(amount.into()),
                4 => player.input(Input::Key([Key::Up, Key::Enter, Key::Char(' ')][amount as usize % 3])),
                5 => player.write(),
                6 => session.rest(),
                _ => _ = player.ticks(amount.into()),
            }
        }
        player.close();
    }
}
