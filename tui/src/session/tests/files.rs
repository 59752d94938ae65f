//! What is saved, and what is kept when a file cannot be written or is not ours any more.

use super::*;
use crate::session::LastSave;

fn replayed(file: &Path) -> (u64, bool) {
    let outcome = replay::run(&fs::read_to_string(file).unwrap()).unwrap();
    (outcome.hash, outcome.cut_off)
}

fn hash_in(file: &Path) -> u64 {
    crate::files::snapshot::open(file).unwrap().hash()
}

fn saving_to(file: &Path) -> Player {
    let config = Config { save: Some(LastSave::new(file, false).unwrap()), ..config(None) };
    Player::of(Session::start(Setup::new(SceneKind::Sand).with_size(SIZE), None, &config).unwrap())
}

#[test]
fn a_session_at_rest_has_whole_files_and_can_go_on() {
    let mut player = Player::new(SceneKind::Sand);
    for x in [9, 30] {
        let hash = player.stroke(x);
        player.session.rest();
        assert_eq!(replayed(&path("play.silt")), (hash, false));
    }
    assert!(player.session.undo(&mut player.controls));
    player.close();
}

#[test]
fn a_saved_recording_ends_at_the_present_even_if_its_start_is_forgotten() {
    for (text, name) in [(Budget::PLAY.text, "whole.silt"), (600, "rest.silt")] {
        let mut player = Player::new(SceneKind::Sand);
        player.session.timeline.set_budget(Budget { text, ..Budget::PLAY });
        for x in 0..30 {
            player.stroke(x);
            // The slow tick gets a checkpoint, which so lies inside a `tick` line.
            let Session { timeline, world, .. } = &mut player.session;
            for work in [Duration::from_secs(9), Duration::ZERO] {
                world.tick(&siltbox_core::Machine::SERIAL);
                timeline.ticked(world, work);
            }
            player.write();
        }
        let hash = player.ticks(7);
        assert_eq!(player.session.timeline.first().into > 0, text == 600);
        player.save(&path(name));
        assert_eq!(replayed(&path(name)), (hash, false));
        player.close();
    }
}

#[test]
fn a_replay_saves_a_recording_up_to_where_it_is() {
    fs::write(path("long.silt"), "siltbox 1\nscene sand\nrect sand 9 0 50 20\ntick 500").unwrap();
    let mut player = Player::of(Session::replay(&path("long.silt"), &config(None)).unwrap());
    while player.session.poll().is_some() {}
    player.session.seek(77);
    player.save(&path("part.silt"));
    assert_eq!(replayed(&path("part.silt")), (player.hash(), false));
}

#[test]
fn autosave_begins_once_it_can_and_holds_the_present_though_the_start_is_forgotten() {
    for text in [Budget::PLAY.text, 300] {
        let _ = fs::remove_dir_all(path("state"));
        fs::write(path("state"), "a file is in the way").unwrap();
        let mut player = Player::new(SceneKind::Sand);
        player.session.timeline.set_budget(Budget { text, ..Budget::PLAY });
        for x in 0..20 {
            player.stroke(x);
            player.write();
        }
        fs::remove_file(path("state")).unwrap();
        player.write();
        assert_eq!(player.session.notices.0.back().unwrap(), "autosave works again");
        player.stroke(9);
        player.close();
    }
}

#[test]
fn the_past_is_not_forgotten_while_the_recording_lacks_it() {
    let mut player = Player::new(SceneKind::Sand);
    player.session.timeline.set_budget(Budget { text: 300, ..Budget::PLAY });
    let read_only = fs::File::open(path("play.silt")).unwrap();
    let writable = player.session.recordings.swap_file(read_only);
    // As if not even the header had been written.
    player.session.recordings.cut(crate::session::Moment::START);
    for x in 0..20 {
        player.stroke(x);
        player.write();
    }
    assert!(player.session.trouble().is_some() && player.session.timeline.is_full());
    player.session.recordings.swap_file(writable);
    player.write();
    assert!(player.session.trouble().is_none() && !player.session.timeline.is_full());
    player.close();
}

#[test]
fn each_scenes_latest_play_outlasts_any_number_of_others() {
    let start = |scene| Session::start(Setup::new(scene).with_size(SIZE), None, &config(None));
    drop(start(SceneKind::Workshop).unwrap());
    std::thread::sleep(Duration::from_millis(30));
    (0..FOLDER_PLAYS + 9).for_each(|_| drop(start(SceneKind::Sand).unwrap()));
    assert_eq!(folder().plays().last().unwrap().scene, SceneKind::Workshop);
}

#[test]
fn the_last_save_steps_aside_for_a_file_that_appeared_during_play() {
    let mut player = saving_to(&path("a.snap"));
    let hash = player.stroke(9);
    fs::write(path("a.snap"), "precious").unwrap();
    let farewell = player.session.close();
    assert!(farewell.failed && farewell.lines[0].contains("a-2.snap"), "{farewell:?}");
    assert_eq!(fs::read_to_string(path("a.snap")).unwrap(), "precious");
    assert_eq!(hash_in(&path("a-2.snap")), hash);
}

#[test]
fn the_last_save_replaces_what_the_same_play_saved() {
    let mut player = saving_to(&path("a.snap"));
    player.save(&path("a.snap"));
    player.stroke(9);
    player.session.rest();
    let hash = player.stroke(30);
    assert!(!player.session.close().failed);
    assert_eq!(hash_in(&path("a.snap")), hash);
}

#[test]
fn a_world_too_large_to_compress_between_frames_is_undone_and_saved_as_it_was() {
    let setup = Setup::new(SceneKind::Sand).with_size(Size::new(600, 400));
    let contents = Contents::Preset("churn".into());
    let config = config(Some(&path("play.silt")));
    let mut player = Player::of(Session::start(setup, Some(&contents), &config).unwrap());
    let before = player.ticks(3);
    player.session.save(&path("a.snap"), false, 0).unwrap();
    player.stroke(9);
    assert!(player.session.undo(&mut player.controls));
    player.session.await_save(&path("a.snap"));
    assert_eq!([player.hash(), hash_in(&path("a.snap"))], [before; 2]);
    player.close();
}
