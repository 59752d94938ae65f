use super::*;

/// The shares of a block's cells and of its height that lie under the mean level of the water.
fn under_water(world: &Tank, element: Element, height: i32) -> [f64; 2] {
    let (places, water) = (world.places(element), world.places(Water));
    let beside = |x: &i32| places.iter().all(|place| place.0 != *x);
    let columns = (0..world.sand().size().width as i32).filter(beside).count();
    let depth = water.iter().filter(|place| beside(&place.0)).count() as f64 / columns as f64;
    let level = f64::from(world.sand().size().height) - depth;
    let cells = places.iter().map(|place| (f64::from(place.1) + 1.0 - level).clamp(0.0, 1.0));
    [cells.sum::<f64>() / places.len() as f64, (world.piece().y - level) / f64::from(height) + 0.5]
}

#[test]
fn wood_floats_70_per_cent_under_and_ice_92_with_the_flow_or_without() {
    for without in [Passes::NONE, Passes::FLOW.and(Passes::AIR)] {
        for (element, density, temp) in [(Wood, 0.7, 4), (Ice, 0.917, 0)] {
            for (width, height, top) in [
                (30, 12, 20),
                (44, 16, 60),
                (60, 20, 5),
                (16, 8, 70),
                (20, 6, 70),
                (20, 10, 40),
                (20, 10, 35),
            ] {
                let block =
                    format!("rect {element} {} {top} {width} {height} temp {temp}", 70 - width / 2);
                let script = format!(
                    "rect air 0 0 140 40 temp {temp}\nrect water 0 40 140 50 temp {temp}\n{block}"
                );
                let mut world = Tank::new(setup(2, 140, 90).without(without), &script);
                let [cells, pose] = under_water(world.settle(), element, height);
                assert_near("draught", pose, density, 0.05);
                // Its cells lie in whole rows, and each row moves the level as well.
                let half_a_row = 70.0 / f64::from(140 - width);
                assert!((cells - density).abs() * f64::from(height) < half_a_row + 0.2, "{cells}");
            }
        }
    }
}

#[test]
fn stone_sinks_in_water_and_floats_on_mercury_and_wood_rises_from_the_floor() {
    let pool = "rect water 0 20 100 30 temp 20\nrect mercury 0 50 100 20";
    let script = format!("{pool}\nrect stone 60 5 20 10\nrect wood 15 64 20 6");
    let mut world = Tank::new(setup(2, 100, 70).without(Passes::FLOW), &script);
    let [wood, stone] = world.settle().pieces()[..] else { panic!() };
    // 1.7 / 12.5 of the stone is in the mercury.
    assert!((stone.y - (f64::from(world.top(Mercury, 45)) - 5.0 + 1.36)).abs() < 1.2, "{stone:?}");
    assert!((wood.y - f64::from(world.top(Water, 45))).abs() < 2.5, "{wood:?}");
}

fn afloat() -> Tank {
    let mut world = tank(
        180,
        100,
        "rect water 0 50 180 50 temp 20\nrect steel 50 19 80 30\nrect air 51 19 78 29",
    );
    world.settle();
    world
}

/// The water between the walls of the hull, if that is upright.
fn bilge(world: &Tank) -> i32 {
    let steel = world.places(Steel);
    let (left, right) = (steel[0].0, steel[steel.len() - 1].0);
    world.within(
        Water,
        left + 3,
        0,
        right - left - 5,
        steel.iter().map(|place| place.1).max().unwrap() - 2,
    )
}

fn draught(world: &Tank) -> f64 {
    // The centre of mass is 6.3 above the middle of the bottom.
    world.piece().y + 6.3 + 0.5 - 100.0 + f64::from(world.within(Water, 0, 0, 8, 100)) / 8.0
}

#[test]
fn a_hollow_steel_hull_floats_dry_and_carries_sand() {
    let mut world = afloat();
    assert_near("draught", draught(&world), 138.0 * 7.85 / 80.0, 0.05);
    world.run("rect sand 60 28 60 3 temp 20").settle().run("expect count sand 180 in 40 30 100 40");
    assert_near("laden draught", draught(&world), (138.0 * 7.85 + 180.0 * 2.65) / 80.0, 0.05);
    assert_eq!(bilge(&world), 0);
}

#[test]
fn a_log_floats_as_high_beside_it_as_anywhere() {
    let mut world = afloat();
    let log = world.run("rect wood 131 34 12 6").settle().pieces()[1];
    let level = 100.0 - f64::from(world.within(Water, 0, 0, 40, 100)) / 40.0;
    assert!((log.y - level - 1.2).abs() < 1.0, "{log:?} {level}");
}

#[test]
fn it_rides_the_waves_and_stays_dry() {
    let mut world = afloat();
    let (rest, mut heights) = (world.piece().y, Vec::new());
    world.run("rect water 0 32 24 12 temp 20");
    for _ in 0..200 {
        heights.push(world.run("tick 1").piece().y - rest);
    }
    let turns = heights
        .windows(3)
        .filter(|three| (three[1] - three[0]) * (three[2] - three[1]) < 0.0)
        .count();
    assert!(heights.iter().any(|&height| height < -2.0) && turns >= 2, "{heights:?}");
    assert_eq!(bilge(world.settle()), 0);
}

#[test]
fn it_sinks_when_it_is_holed() {
    // A band across the top keeps it in one piece.
    let mut world = tank(
        180,
        100,
        "rect water 0 50 180 50 temp 20\nrect steel 50 14 80 35\nrect air 51 15 78 33",
    );
    assert!(world.settle().piece().y < 50.0);
    world.run("rect water 86 50 6 20 replacing steel temp 20\ntick 900");
    assert!(world.piece().y > f64::from(world.top(Water, 5)));
}

#[test]
fn a_current_carries_a_piece_and_a_piece_makes_waves() {
    let mut river = tank(160, 60, "rect water 0 30 160 30 temp 20\nrect wood 30 24 14 5");
    let start = river.settle().piece().x;
    assert!(river.run("stir 0 36 150 36 120 0 size 14\ntick 40").piece().x > start + 15.0);

    let mut lake = tank(200, 80, "rect water 0 50 200 30 temp 20\nrect stone 30 5 20 14");
    // It raises the lake by 1.4.
    lake.until(120, |lake| lake.within(Water, 120, 0, 4, 47) >= 2);
}

#[test]
fn a_plank_lies_level_under_a_tilt() {
    let mut world =
        tank(120, 80, "gravity 300 650\nrect water 0 40 120 40 temp 20\nrect wood 50 20 30 6");
    assert!((world.settle().piece().degrees + 300_f64.atan2(650.0).to_degrees()).abs() < 4.0);
}

#[test]
fn a_post_that_floats_on_end_rolls_over() {
    let mut world = tank(120, 90, "rect water 0 40 120 50 temp 20\nrect wood 55 18 8 30");
    assert!((world.settle().piece().degrees.abs() - 90.0).abs() < 5.0);
}

#[test]
fn a_log_jam_sleeps() {
    let logs: String = (0..40)
        .map(|nth| format!("rect wood {} {} 9 4\n", 4 + nth % 8 * 11 + nth / 8, 2 + nth / 8 * 7))
        .collect();
    let mut world = tank(100, 90, &format!("rect water 0 45 100 45 temp 20\n{logs}"));
    // Such jams take 15 to 35 seconds.
    world.until(3600, |world| world.0.is_asleep());
    assert!(world.settle().pieces().iter().all(|log| (25.0..65.0).contains(&log.y)));
}
