//! What power does, and how it shows.

use super::*;
use crate::Rgb;
use crate::render::{Frame, Quality};
use crate::testing::{machines, painted};

#[test]
fn a_hotplate_boils_water_only_while_it_has_power_and_the_ledger_pays() {
    let kettle = "rect wall 8 10 14 20\nrect air 10 10 10 18\nrect water 10 24 10 4 temp 20
        rect hotplate 10 28 10 2\nrect switch 8 29 2 1\nrect wire 3 29 5 1\nrect battery 0 28 3 2";
    let mut world = tank(30, 30, kettle);
    let balance = world.balance();
    world.run("tick 100\nexpect temperature 20 to 20\ntoggle 8 29");
    assert_eq!(world.sand().ledger(), 0);
    world.until(900, |world| world.count(Steam) > 5);
    assert!(world.celsius(15, 29) > 480.0);
    let paid = world.run("toggle 8 29").sand().ledger();
    assert!(paid > 20 * 400 * 256);
    world.run("tick 600");
    assert!(world.celsius(15, 29) < 400.0);
    assert_eq!((world.sand().ledger(), world.balance()), (paid, balance));
}

#[test]
fn a_steady_circuit_sleeps_on_every_machine_with_its_hotplate_at_its_setting() {
    for machine in machines() {
        let mut world = drawn(&["bxh", "..l"]);
        world.run("rect insulator 0 1 2 1\nrect lamp 0 1 3 1\nrect hotplate 2 0 1 1 temp 90");
        world.0.run("expect temperature 20 to 20\ntoggle 1 0\ntick 20", &machine).unwrap();
        assert!(world.0.is_asleep() && world.is_powered(2, 1));
        assert_eq!((world.celsius(2, 0), world.sand().ledger()), (90.0, 70 * 256));
    }
}

#[test]
fn batteries_and_devices_hold_up_a_long_wire_which_falls_without_them() {
    for anchor in ["battery", "switch", "lamp", "hotplate"] {
        let mut world = tank(120, 30, &format!("rect {anchor} 5 5 1 1\nrect wire 6 5 100 1"));
        world.run("tick 120\nexpect count wire 100 in 6 5 100 1");
        assert!(world.0.is_asleep(), "{anchor}");
        world.run("rect air 5 5 1 1\ntick 120\nexpect count wire 0 in 0 0 120 20");
    }
}

#[test]
fn what_is_on_looks_different_in_every_kind_of_picture() {
    let size = Size::new(12, 1);
    let frames = [
        Frame::new(size),
        Frame::new(size).with_quality(Quality::Low),
        Frame { mono: true, ..Frame::new(size) },
    ];
    let brightness = |pixel: Rgb| i32::from(pixel.luma());
    for frame in frames {
        // The last switch has no battery.
        let mut world = drawn(&["bxwwl......x"]);
        let off = painted(&world.0, frame, 0);
        let on = painted(&world.run("toggle 1 0\ntoggle 11 0").0, frame, 0);
        for x in [1, 2, 4, 11] {
            assert!(brightness(on[x]) > brightness(off[x]) + 60, "{x}: {} {}", on[x], off[x]);
        }
    }
}

#[test]
fn a_chiller_freezes_water_while_it_has_power() {
    let mut world = tank(
        12,
        12,
        "rect chiller 0 11 10 1\nrect switch 10 11 1 1\nrect battery 11 11 1 1\nrect water 0 8 12 3",
    );
    world.run("tick 200\nexpect count ice 0\ntoggle 10 11\ntick 900\nexpect count ice 25 to 36");
    assert!(world.sand().ledger() < 0);
}

/// A tank over an empty one, with a way between them that a switch at 0 15 opens.
fn hopper(way: &str, filling: &str) -> Tank {
    let walls =
        "rect wall 0 14 30 4\nrect air 12 14 6 4\nrect battery 0 14 1 1\nrect switch 0 15 1 1";
    tank(
        30,
        36,
        &format!("{walls}\nrect wire 1 16 11 1\nrect {way}\nrect {filling} 0 8 30 6 temp 20"),
    )
}

#[test]
fn a_valve_or_a_door_lets_all_through_only_while_it_has_power_and_nothing_is_lost() {
    for way in ["valve 12 16 6 1", "door 12 16 6 1 angle 180"] {
        for (filling, most_left) in [("water", 30), ("sand", 120)] {
            let mut world = hopper(way, filling);
            let balance = world.balance();
            world.run(&format!("tick 200\nexpect count {filling} 180 in 0 0 30 16\ntoggle 0 15\ntick 20\ntoggle 0 15\ntick 90"));
            let passed = |world: &Tank| world.all(filling).iter().filter(|at| at.1 > 16).count();
            let before = passed(&world);
            assert!(
                (3..150).contains(&before) && passed(world.run("tick 200")) == before,
                "{way} {filling} {before}"
            );
            world.run(&format!(
                "toggle 0 15\ntick 900\nexpect count {filling} 0 to {most_left} in 0 0 30 16"
            ));
            assert_eq!((world.all(filling).len(), world.balance()), (180, balance));
        }
    }
}

#[test]
fn a_valve_or_a_door_under_water_levels_two_tanks_and_then_shuts_tight() {
    for way in ["valve 14 26 2 3", "door 14 1 2 28"] {
        let script = format!(
            "rect wall 14 0 2 30\nrect {way}\nrect water 0 10 14 20 temp 20\nrect water 16 24 14 6 temp 20"
        );
        let mut world = tank(30, 30, &script);
        let (feed, cells) = (
            if way.starts_with("valve") { 29 } else { 0 },
            world.census()[&way[..way.find(' ').unwrap()]],
        );
        world.run(&format!(
            "rect battery 14 {feed} 2 1\ntick 1500\nexpect count water 168 to 196 in 0 0 14 30"
        ));
        world.run(&format!("rect wall 14 {feed} 2 1\ntick 200\nexpect count water 364"));
        assert_eq!(world.census()[&way[..way.find(' ').unwrap()]], cells);
        world.run("rect air 16 0 14 30\ntick 200\nexpect count water 0 in 16 0 14 30");
    }
}

#[test]
fn a_valve_holds_gas_until_it_opens() {
    let mut world = tank(
        30,
        30,
        "rect wall 5 10 20 20\nrect air 6 11 18 18\nrect valve 12 10 4 1\nrect tap 6 28 18 1 pouring smoke",
    );
    world.run("tick 300\nrect wall 6 28 18 1\ntick 200\nexpect pressure 1.5 to 2.5 in 8 13 14 12");
    world.run("rect battery 11 9 1 1\ntick 300");
    world.run("expect pressure 0.9 to 1.1 in 8 13 14 12");
}

#[test]
fn a_fan_blows_by_itself_but_once_it_is_wired_only_with_power() {
    let carried = |wiring: &str| {
        let world = tank(
            60,
            24,
            &format!(
                "gravity 0 0\nrect fan 10 8 4 8\n{wiring}\ntick 90\nrect smoke 15 10 4 4 temp 20\ntick 15"
            ),
        );
        let moved = world.places(Smoke).into_iter().map(|at| f64::from(at.0 - 17).abs());
        moved.sum::<f64>() / 16.0
    };
    let wired = "rect wire 11 16 1 4\nrect switch 11 20 1 1\nrect battery 11 21 1 1";
    assert!(carried("") > 8.0 && carried(&format!("{wired}\ntoggle 11 20")) > 8.0);
    assert!(carried(wired) < 4.0, "{}", carried(wired));
}

#[test]
fn an_igniter_lights_oil_and_an_electrode_splits_water_two_to_one_and_the_ledger_pays() {
    let mut world =
        tank(30, 30, "rect igniter 10 29 4 1\nrect oil 0 27 30 2\ntick 200\nexpect count fire 0");
    let balance = world.run("rect battery 9 29 1 1").balance();
    world.until(200, |world| world.count(Fire) > 10);
    assert_eq!(world.balance(), balance);

    let cell = "rect wall 0 0 60 1\nrect water 0 30 60 30\nrect electrode 1 59 58 1\nrect battery 0 59 1 1";
    let mut world = Tank::new(setup(2, 60, 60), cell);
    let (balance, gases) = (world.balance(), world.run("tick 400").census());
    assert_near(
        "hydrogen for oxygen",
        f64::from(gases["hydrogen"]) / f64::from(gases["oxygen"]),
        2.0,
        0.2,
    );
    assert!(world.balance() == balance && world.sand().ledger() > 0);
}

#[test]
fn a_cloner_pours_what_has_touched_it_first() {
    let mut world =
        tank(20, 20, "rect cloner 9 9 1 1\ntick 50\nexpect count air 399\nrect salt 9 8 1 1");
    world.run("tick 5\nrect oil 9 7 1 1\ntick 100\nexpect count salt 15 to 60\nexpect count oil 1");
}

#[test]
fn adjust_sets_all_of_a_device_and_refuses_what_is_none() {
    let mut world = tank(
        20,
        6,
        "rect heater 0 0 5 2\nrect heater 8 0 2 2\nrect tap 15 0 1 1\nrect wall 12 0 1 6",
    );
    let balance = world.balance();
    world.run("adjust 1 1 90\nadjust 15 0 sand\ntick 9\nexpect temperature 90 to 90 in 0 0 5 2");
    world.run(
        "expect temperature 500 to 500 in 8 0 2 2\nexpect count water 0\nexpect count sand 1 to 9",
    );
    assert_eq!(world.balance(), balance);
    for (line, cause) in [
        ("adjust 12 0 5", "wall has no number to set"),
        ("adjust 1 1 4000", "from -273 to 3500"),
        ("adjust 1 1 sand", "only a tap"),
        ("adjust 15 0 stone", "a tap pours a powder"),
        ("rect delay 0 0 1 1 setting 61", "from 1 to 60"),
        ("toggle 1 1", "no switch at 1 1, but heater"),
    ] {
        crate::testing::assert_refused(&mut world.0, line, cause);
    }
}
