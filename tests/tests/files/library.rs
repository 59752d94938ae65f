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
