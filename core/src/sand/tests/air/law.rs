//! The gas law, the account of gas, and what edits and holes do to a pressure.

use super::*;

const BOX: &str = "rect insulator 10 10 32 32\nrect air 11 11 30 30\ntick 1";

fn heated(degrees: i32) -> String {
    format!("heat {degrees} 26 26 26 26 size 60 square\ntick 1")
}

#[test]
fn a_new_world_is_at_one_atmosphere_and_falls_asleep() {
    let mut world = tank(50, 50, "expect pressure 1 to 1");
    world.run(BOX).run("expect pressure 1 to 1").until(20, |world| world.0.is_asleep());
}

#[test]
fn the_pressure_of_a_closed_box_follows_its_absolute_temperature_and_the_skys_does_not() {
    for degrees in [-200, -50, 100, 293, 600] {
        let mut world = tank(50, 50, BOX);
        let right = (293.15 + f64::from(degrees)) / 293.15;
        assert_near("pressure", world.run(&heated(degrees)).pressure(20, 20), right, 0.005);
        assert_near("sky", world.pressure(5, 5), 1.0, 0.005);
    }
}

#[test]
fn gas_that_a_tap_squeezes_follows_boyles_law() {
    let mut world = tank(50, 50, &format!("{BOX}\nrect tap 20 11 4 1\ntick 1"));
    let room = |world: &Tank| f64::from(world.within(Air, 11, 11, 30, 30));
    let before = room(&world) * world.pressure(12, 12);
    world.until(900, |world| room(world) < 450.0);
    assert_near("pressure", world.pressure(12, 12), before / room(&world), 0.05);
}

#[test]
fn boiling_makes_eight_cellfuls_and_condensing_takes_them_back() {
    for passes in EITHER {
        let pot = "rect wall 9 9 42 42\nrect air 10 10 40 40\nrect water 10 35 40 14 temp 95";
        let mut world = tank_without(
            passes,
            60,
            60,
            &format!("{pot}\nrect heater 10 49 40 1 temp 200\ntick 1"),
        );
        let account = |world: &Tank| {
            let made = 8 * 256 * world.count(Steam) as i64;
            (world.sand().gas() - world.sand().gas_ledger() - made, world.balance())
        };
        let (first, ledger) = (account(&world), world.sand().gas_ledger());
        for _ in 0..30 {
            assert_eq!(account(world.run("tick 10")), first);
        }
        assert!(world.count(Steam) > 100 && world.pressure_in_row(10) > 1.8);
        assert!((world.sand().gas_ledger() - ledger).abs() < 256, "a closed pot trades no gas");
        world.run("rect cooler 10 49 40 1 temp 5\nrect cooler 10 9 40 1 temp 5");
        world.until(6000, |world| world.count(Steam) == 0);
        assert!((0.9..1.25).contains(&world.pressure_in_row(10)));
    }
}

#[test]
fn condensing_steam_sucks_water_up_a_tube() {
    for passes in EITHER {
        let mut world = tank_without(passes, 60, 70, "rect water 0 58 60 12\nrect wall 19 9 22 22\nrect wall 27 30 6 34
            rect steam 20 10 20 20 temp 110\nrect air 28 30 4 28\nrect water 28 58 4 6\nrect cooler 20 9 20 1");
        world.until(900, |world| world.within(Water, 28, 30, 4, 28) == 112);
        assert!((0.5..0.95).contains(&world.lowest_pressure()));
    }
}

impl Tank {
    fn lowest_pressure(&self) -> f64 {
        self.places(Steam).iter().map(|&(x, y)| self.pressure(x, y)).fold(1.0, f64::min)
    }
}

#[test]
fn a_jar_that_is_closed_hot_has_one_atmosphere_and_less_when_it_has_cooled() {
    let mut world = tank(
        50,
        50,
        "rect insulator 10 10 32 32\nrect air 11 10 30 31 temp 313\ngravity 0 0\ntick 2",
    );
    assert_near(
        "closed",
        world.run("rect insulator 10 10 32 1\ntick 1").pressure(20, 20),
        1.0,
        0.01,
    );
    assert_near("cooled", world.run(&heated(-293)).pressure(20, 20), 0.5, 0.02);
}

#[test]
fn edits_keep_the_pressure_of_a_pocket() {
    let mut world = tank(50, 50, BOX);
    world.run(&heated(293));
    for edit in [
        "rect wall 30 30 11 11",
        "rect air 32 32 5 5",
        "rect smoke 11 11 9 9 temp 900",
        "rect co2 11 11 30 30",
    ] {
        world.run(&format!("{edit}\nexpect pressure 1.96 to 2.04 in 11 11 19 19"));
        world.run("tick 1\nexpect pressure 1.96 to 2.04 in 11 11 19 19");
    }
}

#[test]
fn a_small_hole_vents_slowly_and_a_large_one_at_once() {
    let ticks = ["25 10 1 1", "10 25 1 1", "25 41 1 1", "25 10 3 1", "20 10 12 1"].map(|hole| {
        let mut world =
            tank(50, 50, &format!("gravity 0 0\n{BOX}\n{}\nrect air {hole}", heated(293)));
        world.until(600, |world| world.pressure(20, 20) < 1.1)
    });
    assert!(ticks[..3].iter().all(|&one| (120..240).contains(&one)), "{ticks:?}");
    assert!(ticks[3] * 2 < ticks[0] && ticks[3] > 20 && ticks[4] < 15, "{ticks:?}");
}

#[test]
fn a_hole_in_a_slanted_wall_vents_slowly_too_and_a_whole_one_not_at_all() {
    for (end, hole) in [("40 49", "20 29"), ("49 34", "24 21")] {
        let wall = format!(
            "line wall 0 9 {end}\ngravity 0 0\ntick 1\n{}\nheat 293 9 45 9 45 size 14",
            heated(0)
        );
        let mut world = tank(50, 50, &format!("{wall}\ntick 2"));
        let (pressure, gas) = (world.pressure(1, 48), world.sand().gas());
        assert!(pressure > 1.09, "{end}: {pressure}");
        assert_eq!(world.run("tick 20").sand().gas(), gas);
        world.run(&format!("rect air {hole} 1 1\ntick 5"));
        assert!(world.sand().gas() < gas && world.pressure(1, 48) > 1.05, "{end}");
    }
}

#[test]
fn a_kettle_keeps_some_pressure_and_blows_a_jet_of_steam() {
    let mut world = tank(
        60,
        100,
        "rect wall 19 69 22 22\nrect air 20 70 20 20\nrect water 20 76 20 13 temp 99
        rect heater 20 89 20 1 temp 200\nrect air 29 69 1 1\ntick 450",
    );
    // It puffs, so one moment says little.
    let mean = (0..30).map(|_| world.run("tick 10").pressure_in_row(70)).sum::<f64>() / 30.0;
    assert!((1.05..2.0).contains(&mean), "{mean}");
    world.until(300, |world| world.within(Steam, 25, 40, 9, 29) > 2);
}

#[test]
fn a_pressure_is_expected_only_of_gas() {
    let refusal =
        |line: &str| tank(9, 9, "rect wall 0 0 4 4").0.run(line, &fast()).unwrap_err().to_string();
    assert!(refusal("expect pressure 1 to 2 in 0 0 4 4").contains("that region has no gas"));
    assert!(refusal("expect pressure 2 to 3").contains("expected 2 to 3 atm, found 1 atm at 0 4"));
}
