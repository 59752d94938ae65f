use super::*;

const U_TUBE: &str =
    "rect wall 0 0 80 44\nrect air 4 0 12 42\nrect air 60 0 12 42\nrect air 4 40 68 2";

/// Heat sleeps too, where the water is made as warm as the rest.
fn asleep(world: &Tank) -> bool {
    world.0.is_asleep()
}

#[test]
fn the_arms_of_a_u_tube_end_level_and_then_sleep() {
    let mut world =
        tank(80, 44, &format!("{U_TUBE}\nrect water 4 1 12 40 temp 20\nrect air 4 0 68 1"));
    world.until(30 * 60, asleep);
    let tops: Vec<i32> = (4..16).chain(60..72).map(|x| world.top(Water, x)).collect();
    assert!(tops.iter().max().unwrap() - tops.iter().min().unwrap() <= 1, "{tops:?}");
    let rows = world.rows();
    world.0.run("tick 50", &crate::Machine::PLAIN).unwrap();
    assert_eq!(world.rows(), rows);
}

#[test]
fn oil_in_one_arm_stands_higher_by_its_density_and_stays_there() {
    let mut world = tank(
        80,
        44,
        &format!("{U_TUBE}\nrect water 0 25 80 19 temp 20 replacing air\nrect oil 4 5 12 20"),
    );
    world.until(30 * 60, asleep);
    world.run("expect count oil 240 in 4 0 12 44");
    // Twenty cells of oil weigh as much as seventeen of water.
    let head = world.top(Water, 10) - world.top(Water, 66);
    assert!((16..=18).contains(&head), "{head}");
}

#[test]
fn a_block_of_water_ends_flat_and_thicker_liquids_spread_slower() {
    let spread = |liquid: Element| {
        tank(100, 40, &format!("rect {liquid} 0 10 20 30\ntick 20")).centre(liquid).0
    };
    assert!(spread(Lava) < spread(Oil) && spread(Oil) < spread(Water));
    let mut world = tank(100, 40, "rect water 0 10 20 30 temp 20");
    world.until(2000, asleep);
    world.run("expect count water 600 in 0 34 100 6");
}

#[test]
fn a_liquid_runs_at_most_five_cells_a_tick() {
    let mut world = tank(400, 100, "rect water 0 0 30 100");
    let mut front = 29;
    for _ in 0..60 {
        let now = world.run("tick 1").places(Water).last().unwrap().0;
        assert!(now - front <= 5, "from {front} to {now}");
        front = now;
    }
    assert!(front > 150, "{front}");
}

#[test]
fn a_tank_with_a_hole_empties_and_runs_faster_when_fuller() {
    for hole in ["rect air 40 60 1 1", "rect air 55 59 1 1"] {
        let filled = |depth: i32| {
            tank(
                120,
                140,
                &format!(
                    "rect wall 24 0 32 61\nrect air 25 0 30 60\nrect water 25 {} 30 {depth}\n{hole}",
                    60 - depth
                ),
            )
        };
        let left = |world: &Tank| {
            world.places(Water).iter().filter(|place| place.1 < 60 && place.0 < 55).count() as i32
        };
        let [shallow, deep] = [8, 56].map(|depth| 30 * depth - left(filled(depth).run("tick 60")));
        assert!(shallow > 20 && deep * 10 > shallow * 14, "{hole}: {shallow} and {deep}");
        filled(20).until(3000, |world| left(world) == 0);
    }
}

#[test]
fn water_lies_square_to_gravity_at_any_angle_and_comes_to_rest() {
    for degrees in [30.0_f64, 10.0, 45.0, -75.0, 160.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let mut world = tank(
            70,
            70,
            &format!("gravity {} {}\nrect water 15 15 40 40 temp 20", 720.0 * sin, 720.0 * cos),
        );
        world.until(30 * 60, asleep);
        let depth = |&(x, y): &(i32, i32)| f64::from(x) * sin + f64::from(y) * cos;
        let highest_water = world.places(Water).iter().map(depth).fold(f64::MAX, f64::min);
        let lowest_air = world.places(Air).iter().map(depth).fold(f64::MIN, f64::max);
        assert!(lowest_air - highest_water < 1.0, "{degrees}°: {}", lowest_air - highest_water);
    }
}

#[test]
fn a_full_closed_tank_drains_through_a_hole_in_its_side() {
    tank(80, 60, "rect wall 0 0 21 31\nrect water 0 0 20 30\nrect air 20 29 1 1\ntick 1500")
        .run("expect count water 0 in 0 0 20 30");
}

#[test]
fn vessels_that_touch_only_at_a_corner_do_not_level() {
    let world = tank(40, 40, "line wall 0 0 39 39\ntriangle water 1 0 39 0 39 38\ntick 300");
    assert!(world.places(Water).iter().all(|(x, y)| x > y));
}
