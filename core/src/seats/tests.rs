use super::SeatId;
use crate::play::{Deed, Input, Key, Touch};
use crate::testing::{Player, fast, loaded, saved, world_of};
use crate::{SceneKind, Setup, Size, World};

fn start(scene: SceneKind, rules: u32, script: &str) -> World<'static> {
    world_of(Setup::new(scene).with_rules(rules).with_size(Size::new(64, 48)), script)
}

/// Plays the rest both in the world and in a copy from its snapshot.
#[track_caller]
fn go_on(mut world: World<'_>, rest: &str) {
    let mut copy = loaded(*world.setup(), &saved(&world)).unwrap();
    world.run(rest, &fast()).unwrap();
    copy.run(rest, &fast()).unwrap();
    assert_eq!(world.hash(), copy.hash());
}

#[test]
fn every_seat_holds_its_own_body_until_it_lets_go() {
    for (scene, rules) in [(SceneKind::Workshop, 1), (SceneKind::Workshop, 2), (SceneKind::Sand, 2)]
    {
        let grab = |seat: usize| {
            format!("particle {0} 40 radius 0.5\ngrab {seat} {0} 10 seat {seat}\n", 1 + 2 * seat)
        };
        let world = start(scene, rules, &((0..32).map(grab).collect::<String>() + "tick 10"));
        go_on(
            world,
            "restitution 0\ntick 90\nrelease seat 7\ndelete particle 3\ntick 400\nexpect position 0 1 10
            expect position 7 15 47.5\nexpect position 31 63 10",
        );
    }
}

#[test]
fn seats_that_have_let_go_leave_no_trace_in_the_hash() {
    let hash = |script| start(SceneKind::Spheres, 1, script).hash();
    assert_eq!(hash("push 5 5 3 seat 4\nrelease seat 4"), hash(""));
    assert_eq!(hash("pull 5 5 3 seat 0"), hash("pull 5 5 3"));
    assert_ne!(hash("pull 5 5 3 seat 1"), hash("pull 5 5 3 seat 2"));
}

#[test]
fn two_seats_gather_spheres_in_two_places() {
    let script =
        "gravity 0 0\nsphere 10 20\nsphere 50 20\npull 14 20 9\npull 46 20 9 seat 2\ntick 5";
    go_on(
        start(SceneKind::Spheres, 1, script),
        "tick 600\nexpect position 0 14 20\nexpect position 1 46 20",
    );
}

#[test]
fn every_seat_pastes_its_own_copy() {
    for rules in [1, 2] {
        let script = "rect wall 0 0 2 2\nrect heater 9 0 3 1\ncopy 0 0 2 2\ncopy 9 0 3 1 seat 5";
        let mut world = start(SceneKind::Sand, rules, script);
        let error = world.run("paste 9 9 seat 6", &fast()).unwrap_err();
        assert!(error.to_string().contains("nothing to paste"));
        assert!(world.run("copy 0 0 1 1 seat 32", &fast()).is_err());
        go_on(world, "paste 20 20\npaste 30 30 seat 5\nexpect count wall 8\nexpect count heater 6");
    }
}

#[test]
fn two_seats_carry_two_pieces_and_one_drops() {
    let script = "rect wood 5 44 4 4\nrect stone 50 44 4 4\ntick 5\ncarry 6 45\ncarry 51 45 seat 1
        carry 6 10\ncarry 51 10 seat 1\ntick 20";
    go_on(
        start(SceneKind::Sand, 2, script),
        "tick 60\ndrop\ntick 120
        expect count wood 16 in 0 40 30 8\nexpect count stone 16 in 40 0 24 20",
    );
}

#[test]
fn a_guest_pushes_from_a_seat_but_changes_nothing_for_everyone() {
    let mut player = Player::of(start(SceneKind::Spheres, 1, ""));
    player.controls = player.controls.with_seat(SeatId(3));
    player.controls.options_mut().guest = true;
    player.keys("cgn<x".chars().map(Key::Char));
    player.drag(Touch::Press, &[(10, 20)]);
    player.wait(12);
    assert_eq!(player.recorded(), "push 10.5 20.5 7.68 seat 3\nrelease seat 3\n");
    assert_eq!(player.controls.take_deed(), None);

    player.controls.options_mut().guest = false;
    for (key, deed) in [('c', Deed::Clear), ('g', Deed::Gravity), ('n', Deed::Preset)] {
        player.input(Input::Key(Key::Char(key)));
        assert_eq!(player.controls.take_deed(), Some(deed));
    }
}
