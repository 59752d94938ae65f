//! What currents carry: heat, grains and bubbles.

use super::*;

const POT: &str = "rect water 0 20 60 38 temp 20\nrect heater 20 58 20 2 temp 90";

fn mean(world: &Tank, rows: std::ops::Range<i32>) -> f64 {
    let places: Vec<_> =
        world.places(Water).into_iter().filter(|place| rows.contains(&place.1)).collect();
    places.iter().map(|&(x, y)| world.celsius(x, y)).sum::<f64>() / places.len() as f64
}

#[test]
fn a_heated_pot_turns_over_and_one_without_the_flow_does_not() {
    tank(60, 60, POT).until(900, |pot| mean(pot, 20..30) > mean(pot, 40..50).max(30.0));
    assert!(mean(Tank::new(setup(2, 60, 60), POT).run("tick 900"), 20..30) < 21.0);
}

#[test]
fn water_that_is_warm_on_top_stays_layered() {
    let mut world =
        tank(40, 40, "rect water 0 10 40 15 temp 80\nrect water 0 25 40 15 temp 20\ntick 300");
    assert!(mean(world.run("expect count water 1200 in 0 10 40 30"), 35..40) < 22.0);
}

#[test]
fn a_pond_cools_throughout_and_then_freezes_from_the_top() {
    let mut world = tank(40, 30, "rect water 0 2 40 28 temp 30\nrect cooler 0 0 40 2 temp -4");
    world.until(30_000, |world| world.within(Ice, 0, 0, 40, 4) >= 40);
    world.run("expect count ice 0 in 0 8 40 22\nexpect temperature 3 to 15 in 0 24 40 6");
}

#[test]
fn heat_travels_with_the_current() {
    let mut world =
        tank(160, 60, "rect water 0 10 30 50 temp 10\nrect water 20 50 10 10 temp 90\ntick 25");
    let warm: Vec<_> =
        world.places(Water).into_iter().filter(|&(x, y)| world.celsius(x, y) > 40.0).collect();
    assert!(warm.len() > 60 && warm.iter().all(|place| place.0 > 45), "{warm:?}");
    let balance = world.balance();
    assert_eq!(world.run("tick 100").balance(), balance);
}

#[test]
fn a_flood_carries_soil_further_than_sand_and_drops_it() {
    let [soil, sand] = [Soil, Sand].map(|powder| {
        let world =
            tank(200, 80, &format!("rect water 0 20 30 60\nrect {powder} 50 77 20 3\ntick 900"));
        assert_eq!(world.within(powder, 0, 74, 200, 6), 60, "{powder}");
        world.centre(powder).0 - 60.0
    });
    assert!(soil > 15.0 && soil > 2.0 * sand, "{soil} {sand}");
}

#[test]
fn steam_rises_through_a_boiling_pot_as_bubbles() {
    let world =
        tank(60, 60, "rect water 0 30 60 28 temp 95\nrect heater 0 58 60 2 temp 300\ntick 200");
    assert!(
        (20..400).contains(&world.within(Steam, 0, 45, 60, 13))
            && world.within(Steam, 0, 0, 60, 30) > 100
    );
}
