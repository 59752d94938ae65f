//! Each preset has the outcome that it is named for, in a small terminal and in a large one.

use super::*;

/// An edit ends a `loop`.
fn once(preset: &str) -> String {
    format!("preset {preset}\nrect air 0 0 0 0")
}

pub(in crate::sand::tests) fn each_size(name: &str, check: impl Fn(&mut Tank)) {
    for (width, height) in [(80, 40), (160, 90)] {
        let mut world = tank(width, height, &once(name));
        let balance = world.balance();
        check(&mut world);
        assert_eq!(world.balance(), balance);
    }
}

#[test]
fn every_preset_loads_and_runs_at_any_size() {
    for preset in setup(RULES, 1, 1).presets() {
        for (width, height) in [(1, 1), (7, 3), (64, 32), (30, 200), (500, 20)] {
            // A ball is refused, with a message, in a world that it does not fit.
            if height > 30 && width > 30 || !["dam", "cannon", "mill"].contains(&preset.name()) {
                tank(width, height, &format!("preset {}\ntick 5", preset.name()));
            }
        }
    }
}

#[test]
fn the_hourglass_takes_seconds_to_run_through_spills_nothing_and_turns_over() {
    each_size("hourglass", |world| {
        let sand = world.count(Sand);
        world.run(&format!("expect count sand {sand} in 0 0 100% 51%\ntick 60\nexpect count sand 20 to {sand} in 0 0 100% 50%"));
        world.run(&format!(
            "tick 900\nexpect count sand {} to {sand} in 28% 50% 44% 43%",
            sand * 9 / 10
        ));
        world.run(&format!(
            "gravity 0 -720\ntick 1000\nexpect count sand {} to {sand} in 28% 7% 44% 43%",
            sand * 9 / 10
        ));
    });
}

#[test]
fn the_forest_burns_but_for_the_tree_beyond_the_lake() {
    each_size("forest", |world| {
        let wood = world.count(Wood);
        world.run("tick 2400\nexpect count wood 5 to 999 in 90% 0 10% 100%");
        assert!(world.count(Wood) < wood / 2 && world.count(Ash) > 10);
    });
}

#[test]
#[cfg(feature = "workshop")]
fn the_flood_lifts_the_raft_and_carries_it_off() {
    each_size("dam", |world| {
        let raft = |world: &Tank| {
            world.sand().bodies().next().unwrap().0.position.map(|part| part.to_num::<f64>())
        };
        let [x, y] = raft(world);
        world.until(500, |world| raft(world)[0] > x + 5.0);
        world.run("tick 400\nexpect count water 100 to 9999 in 50% 0 50% 100%");
        assert!(raft(world)[1] < y - 2.0, "{:?} from {x} {y}", raft(world));
    });
}
