use super::*;

#[test]
fn hot_and_cold_steel_meet_in_the_middle_without_overshoot_and_then_sleep() {
    let mut world = tank(40, 6, "rect steel 0 0 20 6 temp 300\nrect steel 20 0 20 6 temp -40");
    let (energy, mut range) = (world.sand().energy(), (-40.0, 300.0));
    while !world.0.is_asleep() {
        assert!(world.run("tick 1").0.ticks() < 20_000);
        let all = || (0..240).map(|cell| world.celsius(cell % 40, cell / 40));
        let now = (all().fold(f64::MAX, f64::min), all().fold(f64::MIN, f64::max));
        assert!(now.0 >= range.0 && now.1 <= range.1, "{range:?} grew to {now:?}");
        range = now;
    }
    world.run("expect temperature 129 to 131");
    assert_eq!((world.sand().energy(), world.sand().mean_temperature()), (energy, 130_i16.into()));
}

#[test]
fn steel_passes_five_per_cent_to_each_of_eight_neighbours_and_no_further_in_a_tick() {
    let mut world =
        tank(41, 41, "rect steel 0 0 41 41 temp 0\nrect steel 20 20 1 1 temp 1000\ntick 1");
    world.run(
        "expect temperature 49.9 to 50.1 in 19 19 3 1\nexpect temperature 599 to 601 in 20 20 1 1",
    );
    world.run("expect temperature 0 to 0 in 0 0 41 19\ntick 40");
    for (x, y) in [(23, 20), (25, 22), (27, 27)] {
        let mirrored = [(40 - x, y), (x, 40 - y), (y, x)].map(|(x, y)| world.celsius(x, y));
        let is_alike = |other: &f64| (other - world.celsius(x, y)).abs() < 1.0 / 32.0;
        assert!(world.celsius(x, y) > 0.2 && mirrored.iter().all(is_alike), "{mirrored:?}");
    }
}

#[test]
fn the_centre_of_heat_stays_put_however_poor_the_conductor() {
    for element in ["steel", "stone", "air"] {
        let script = format!("rect {element} 0 0 41 41 temp 0\nrect steel 20 20 1 1 temp 900");
        let mut world = tank(41, 41, &script);
        world.run("tick 1001");
        let moment = |arm: fn(i32) -> i32| {
            let part = |cell| world.celsius(cell % 41, cell / 41) * f64::from(arm(cell) - 20);
            (0..41 * 41).map(part).sum::<f64>() / 900.0
        };
        let centre = [moment(|cell| cell % 41), moment(|cell| cell / 41)];
        assert!(centre.iter().all(|cells| cells.abs() < 0.03), "{element}: {centre:?}");
    }
}

#[test]
fn air_conducts_poorly_and_an_insulator_not_at_all() {
    let through = |between: &str| {
        tank(
            3,
            1,
            &format!("rect steel 0 0 3 1\nrect {between} 1 0 1 1\nheat 500 0 0 0 0\ntick 20"),
        )
        .celsius(2, 0)
            - 20.0
    };
    assert!(through("air") > 0.0 && through("air") < through("steel") / 50.0);
    assert_eq!(through("insulator"), 0.0);
}

#[test]
fn heat_falls_with_its_cell() {
    let world = tank(1, 60, "rect sand 0 0 1 1 temp 500\ntick 15");
    assert!(world.top(Sand, 0) > 30 && world.celsius(0, world.top(Sand, 0)) > 450.0);
}

#[test]
fn the_extremes_neither_wrap_nor_lose_energy() {
    let mut world = tank(24, 24, "rect wall 0 0 24 24 temp 3500");
    for (nth, element) in Element::ALL.iter().enumerate() {
        let temperature = if nth % 2 == 0 { "-273.15" } else { "3500" };
        world.run(&format!("rect {element} 0 0 24 24 percent 8 temp {temperature}\nrect {element} 0 0 24 24 percent 2"));
    }
    let balance = world.balance();
    for _ in 0..300 {
        world.run("tick 1\nexpect temperature -273.15 to 3500");
        assert_eq!(world.balance(), balance);
    }
}

#[test]
fn every_change_of_phase_waits_at_its_temperature_and_happens_once() {
    for (from, start, bath, at, to) in [
        (Ice, -10, 60, 0.0, Water),
        (Water, 10, -60, 0.0, Ice),
        (Water, 90, 200, 100.0, Steam),
        (Steam, 110, 40, 100.0, Water),
        (Stone, 1090, 1300, 1100.0, Lava),
        (Lava, 1110, 900, 1100.0, Stone),
    ] {
        let mut world = tank(
            15,
            15,
            &format!("rect steel 0 0 15 15 temp {bath}\nrect {from} 7 7 1 1 temp {start}"),
        );
        let energy = world.sand().energy();
        world.until(200, |world| world.celsius(7, 7) == at);
        let waited = world.until(2000, |world| world.celsius(7, 7) != at || world.count(from) == 0);
        assert!(waited >= 5, "{from} waited {waited} ticks");
        for _ in 0..200 {
            world.run(&format!("expect count {to} 1\ntick 1"));
        }
        assert_eq!(world.sand().energy(), energy);
    }
}

#[test]
fn ice_and_water_at_the_melting_point_stay_as_they_are() {
    let mut world = tank(10, 10, "rect ice 0 0 10 10 temp 0\nrect water 0 5 10 5 temp 0\ntick 100");
    world.run("expect count ice 50\nexpect temperature 0 to 0");
    assert!(world.0.is_asleep());
}

#[test]
fn painted_steam_lasts_and_a_temperature_chooses_the_phase() {
    tank(60, 40, "rect steam 25 30 10 10\ntick 300\nexpect count steam 100");
    tank(
        4,
        1,
        "rect water 0 0 2 1 temp 150\nrect lava 2 0 2 1 temp 20\nexpect count steam 2\nexpect count stone 2",
    );
}
