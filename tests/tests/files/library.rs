//! The core as another crate sees it.

use siltbox_core::{ErrorKind, Machine, SceneKind, Setup, Size, Storage, World, replay};

use super::*;

#[test]
fn one_call_gives_the_hash_that_the_binary_does() {
    let outcome = replay::run(POUR).unwrap();
    assert_eq!((outcome.ticks, outcome.checks), (130, 1));
    assert_eq!(format!("{:016x}", outcome.hash), hash(&with_pour(), "pour.silt"));
}

#[test]
fn a_failure_has_a_kind_and_a_line() {
    for (old, new, kind, line) in [
        ("water 200", "water 9", ErrorKind::Expectation, 8),
        ("rect steel", "wreck steel", ErrorKind::Syntax, 5),
        ("64 48", "64 99999", ErrorKind::Full, 3),
        ("siltbox 1", "siltbox 2", ErrorKind::Unsupported, 1),
        ("seed 7", "snapshot a.snap", ErrorKind::Unsupported, 4),
    ] {
        let error = replay::run(&POUR.replace(old, new)).unwrap_err();
        assert_eq!((error.kind(), error.line()), (kind, Some(line)), "{error}");
    }
}

#[test]
fn a_world_that_owns_its_storage_can_go_to_another_thread() {
    let setup = Setup::new(SceneKind::Sand).with_size(Size::new(64, 48)).with_seed(7);
    let mut world: World<'static> = World::new(setup, Storage::heap()).unwrap();
    let (_, body) = POUR.split_once("seed 7\n").unwrap();
    let worker =
        std::thread::spawn(move || world.run(body, &Machine::SERIAL).map(|()| world.hash()));
    assert_eq!(worker.join().unwrap(), replay::run(POUR).map(|outcome| outcome.hash));
}

fn poured() -> World<'static> {
    let mut player = replay::Player::new(POUR).unwrap();
    let mut world = player.start(Storage::heap()).unwrap();
    player.run(&mut world, &Machine::SERIAL).unwrap();
    world
}

#[test]
fn the_library_and_the_binary_read_each_others_snapshots() {
    let folder = with_pour();
    let expected = hash(&folder, "pour.silt --save theirs.snap");
    let world = World::from_snapshot(&std::fs::read(folder.path("theirs.snap")).unwrap()).unwrap();
    assert_eq!(format!("{:016x}", world.hash()), expected);
    folder.write("ours.snap", poured().to_snapshot());
    assert_eq!(hash(&folder, "ours.snap"), expected);
}

#[test]
fn a_snapshot_with_any_bit_flipped_or_any_end_cut_is_refused() {
    let mut bytes = poured().to_snapshot();
    for bit in 0..8 * bytes.len() {
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(World::from_snapshot(&bytes).is_err(), "bit {bit}");
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(World::from_snapshot(&bytes[..bit / 8]).is_err(), "{} bytes", bit / 8);
    }
}

#[test]
fn a_clone_and_a_snapshot_of_every_scene_go_on_as_their_world_does() {
    for setup in SceneKind::ALL.iter().map(|&scene| Setup::newest(scene)) {
        let mut world = World::new(setup, Storage::heap()).unwrap();
        world
            .run(&format!("preset {}\ntick 20", setup.presets()[0].name()), &Machine::SERIAL)
            .unwrap();
        let [clone, loaded] = [world.try_clone(), World::from_snapshot(&world.to_snapshot())];
        let hashes = [world, clone.unwrap(), loaded.unwrap()].map(|mut world| {
            world.run("tick 20", &Machine::SERIAL).unwrap();
            (world.ticks(), world.hash())
        });
        assert_eq!(hashes, [(40, hashes[0].1); 3]);
    }
}

#[test]
fn a_recording_that_lacks_ticks_cannot_be_finished() {
    let machine = &Machine::SERIAL;
    let mut world = poured();
    let start = |world: &World<'_>| replay::Recorder::from_state(String::new(), world);
    let mut recorder = start(&world);
    recorder.run(&mut world, "rect sand 0 0 9 9\ntick 70", machine).unwrap();
    recorder.tick(&mut world, machine);
    assert_eq!(replay::run(&recorder.finish(&world).unwrap()).unwrap().ticks, 201);

    let [mut forgetful, mut by_hand] = [start(&world), start(&world)];
    let continued = replay::Recorder::continued(String::new(), 0);
    world.run("tick 3", machine).unwrap();
    siltbox_core::Journal::command(&mut by_hand, &"tick 3");
    assert_eq!(replay::run(&by_hand.finish(&world).unwrap()).unwrap().hash, world.hash());
    forgetful.ticked(&world);
    assert_eq!(forgetful.missing_ticks(&world), 2);
    assert!(forgetful.finish(&world).is_err() && continued.finish(&world).is_ok());
}
