//! What a world with a challenge allows and remembers.

use siltbox_core::challenge::{Score, Verdict};
use siltbox_core::{Error, ErrorKind, Machine, SceneKind, Setup, Size, Storage, World};

fn world(scene: SceneKind, script: &str) -> Result<World<'static>, Error> {
    let setup = Setup::newest(scene).with_size(Size::new(40, 30));
    let mut world = World::new(setup, Storage::heap())?;
    world.run(script, &Machine::SERIAL).map(|_| world)
}

fn verdict(world: &mut World<'_>, script: &str) -> Verdict {
    world.run(script, &Machine::SERIAL).unwrap();
    world.challenge().unwrap().verdict()
}

#[track_caller]
fn assert_forbidden(world: &mut World<'_>, line: &str) {
    let before = world.hash();
    let kind = world.run(line, &Machine::SERIAL).unwrap_err().kind();
    assert_eq!((kind, world.hash()), (ErrorKind::Forbidden, before), "{line}");
}

const PILE: &str =
    "rect wood 30 26 4 4\nchallenge Pile\nallow sand 20 each 10 in 0 0 20 10\nallow lava 30
    goal Enough count sand 15 to 99\nkeep Whole count wood 16\nsteady 30\ndeadline 600\n";

#[test]
fn a_win_takes_all_goals_for_the_steady_time_and_scores_what_was_used() {
    let world = &mut world(
        SceneKind::Sand,
        &format!("{PILE}begin\nrect sand 0 0 10 1 replacing air\ntick 20"),
    )
    .unwrap();
    assert_forbidden(world, "rect sand 0 0 11 1 replacing air");
    assert_forbidden(world, "rect sand 19 0 2 1 replacing air");
    assert_eq!(verdict(world, "rect sand 12 0 6 1 replacing air\ntick 29"), Verdict::Open);
    assert_forbidden(world, "rect sand 0 0 5 1 replacing air");
    let mut restored = World::from_snapshot(&world.to_snapshot()).unwrap();
    assert_forbidden(&mut restored, "rect sand 0 0 5 1 replacing air");
    for world in [world, &mut restored] {
        assert_eq!(verdict(world, "tick 900"), Verdict::Won(Score { material: 16, ticks: 50 }));
    }
}

#[test]
fn a_loss_comes_with_the_deadline_or_when_what_had_to_be_kept_is_gone() {
    let begun = || world(SceneKind::Sand, &format!("{PILE}begin")).unwrap();
    assert_eq!(verdict(&mut begun(), "tick 599"), Verdict::Open);
    assert_eq!(verdict(&mut begun(), "tick 600"), Verdict::Lost);
    assert_eq!(verdict(&mut begun(), "rect lava 28 20 6 5 replacing air\ntick 300"), Verdict::Lost);
}

#[test]
fn parts_cost_their_length_come_back_when_deleted_and_are_built_before_the_clock_starts() {
    let terms = "wall 0 20 9 20\nparticle 5 5\nchallenge Ramp\nallow plank 12\nbuild-first\ngoal There position 0 35 28 within 2\nbegin";
    let world = &mut world(SceneKind::Workshop, terms).unwrap();
    verdict(world, "wall 10 20 20 20 from plank");
    for line in ["wall 20 20 25 20 from plank", "delete wall 0", "particle 9 9 from ball"] {
        assert_forbidden(world, line);
    }
    verdict(world, "delete wall 1\nwall 20 20 25 20 from plank\ntick 1");
    assert_eq!(world.challenge().unwrap().material(), 5);
    assert_forbidden(world, "wall 10 20 12 20 from plank");
}

#[test]
fn terms_that_make_no_challenge_are_refused_with_the_cause() {
    for (script, cause) in [
        ("allow sand 5", "must come before `allow`"),
        ("challenge A\nallow snad 5", "snad"),
        ("challenge A\ngoal B cuont sand 5", "cuont"),
        ("challenge A\nallow sand 5\nbegin", "needs a line such as `goal"),
        ("challenge A\ngoal B count sand 5\nbegin", "needs a line such as `allow"),
        (
            "challenge A\nallow sand 5\ngoal B count sand 5\nsteady 9\ndeadline 8\nbegin",
            "cannot hold",
        ),
    ] {
        let error = world(SceneKind::Sand, script).unwrap_err().to_string();
        assert!(error.contains(cause), "{script}: {error}");
    }
    assert!(world(SceneKind::Ocean, "challenge A").is_err());
}
