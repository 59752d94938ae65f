//! The presets of rules 1 that rules 2 has remade.

use super::rules_1::each_version::presets::each_size;
use super::*;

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
fn the_volcano_grows_and_burns_its_trees() {
    each_size("volcano", |world| {
        let (stone, plant) = (world.count(Stone), world.count(Plant));
        world.run("tick 1200");
        assert!(world.count(Stone) > stone + 200 && world.count(Plant) < plant / 2);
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
