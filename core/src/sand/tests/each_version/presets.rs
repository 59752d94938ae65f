//! Each preset has the outcome that it is named for, in a small terminal and in a large one.

use super::*;

fn each_size(name: &str, check: impl Fn(&mut Tank)) {
    for (width, height) in [(80, 40), (160, 90)] {
        let mut world = tank(width, height, &format!("preset {name}"));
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
            if height > 30 && width > 30 || !["dam", "cannon"].contains(&preset.name()) {
                tank(width, height, &format!("preset {}\ntick 5", preset.name()));
            }
        }
    }
}

#[test]
fn the_cascade_keeps_pouring() {
    each_size("cascade", |world| {
        let before = [Sand, Stone].map(|element| world.count(element));
        world.run("tick 600");
        assert!(
            world.count(Sand) > before[0]
                && world.count(Stone) > before[1]
                && world.count(Water) > 50
        );
    });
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
fn the_volcano_grows_and_burns_its_trees() {
    each_size("volcano", |world| {
        let (stone, plant) = (world.count(Stone), world.count(Plant));
        world.run("tick 1200");
        assert!(world.count(Stone) > stone + 200 && world.count(Plant) < plant / 2);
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

#[test]
fn the_rain_keeps_falling_and_no_water_is_lost() {
    each_size("rain", |world| {
        let all = |world: &Tank| world.count(Water) + world.count(Steam);
        let before = all(world);
        world.run("tick 3000");
        let height = world.sand().size().height as i32;
        let is_aloft = |place: &(i32, i32)| (height / 5..height * 2 / 5).contains(&place.1);
        world.until(60, |world| {
            [Water, Steam].iter().all(|&e| world.places(e).iter().any(is_aloft))
        });
        assert!(all(world) == before && world.count(Water) > before / 2);
    });
}

#[test]
fn the_still_leaves_salt_on_the_left_and_fresh_water_on_the_right() {
    each_size("still", |world| {
        let part = world.count(Brine) / 3;
        world.run(&format!("tick 3000\nexpect count salt {part} to 9999 in 0 0 50% 100%"));
        world.run(&format!("expect count water {part} to 9999 in 62% 0 38% 100%"));
        world.run("expect count brine 0 in 62% 0 38% 100%\nexpect count salt 0 in 62% 0 38% 100%");
    });
}

#[test]
fn the_quarry_blows_the_top_off_its_hill() {
    each_size("quarry", |world| {
        world.run("tick 20\nexpect count sand 10 to 999 in 0 0 100% 62%\ntick 900\nexpect count sand 0 to 5 in 0 0 100% 62%");
    });
}
