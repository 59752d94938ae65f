//! Free surfaces in motion, against measurements and closed forms.

use std::f64::consts::{PI, TAU};

use super::*;

/// J. C. Martin and W. J. Moyce, Phil. Trans. R. Soc. A 244 (1952), tables 2 and 6, for a column
/// twice as high as wide. The times are in ticks for a width of 40.
const FRONTS: [(f64, f64); 5] =
    [(8.0, 1.22), (14.0, 1.67), (20.0, 2.33), (25.0, 3.00), (30.0, 3.67)];
const HEIGHTS: [(f64, f64); 5] =
    [(11.0, 0.89), (18.0, 0.72), (26.0, 0.56), (35.0, 0.39), (49.0, 0.22)];

#[test]
fn a_dam_breaks_as_martin_and_moyce_measured() {
    for side in [20, 30, 40, 60, 80] {
        let (width, height) = (5 * side, 3 * side);
        let mut world = tank(width, height, &format!("rect water 0 {side} {side} {}", 2 * side));
        let (mut fronts, mut heights) = (vec![1.0], vec![1.0]);
        for _ in 0..72 {
            world.run("tick 1");
            let front =
                (0..width).rfind(|&x| world.within(Water, x, height - 2, 1, 2) > 0).unwrap();
            fronts.push(f64::from(front + 1) / f64::from(side));
            heights.push(f64::from(world.within(Water, 0, 0, 2, height)) / f64::from(4 * side));
        }
        for (found, measured) in [(fronts, FRONTS), (heights, HEIGHTS)] {
            for (tick, right) in measured {
                let at = tick * (f64::from(side) / 40.0).sqrt();
                let [early, late] = [found[at as usize], found[at as usize + 1]];
                let share = if tick == 49.0 { 0.3 } else { 0.2 };
                assert_near(
                    &format!("{side} wide at {tick}"),
                    early + (late - early) * at.fract(),
                    right,
                    share,
                );
            }
        }
    }
}

#[test]
fn the_surge_runs_up_the_far_wall_and_curls_back() {
    let mut world = tank(160, 120, "rect water 0 40 40 80");
    world.until(60, |world| world.within(Water, 156, 0, 4, 70) > 20);
    let overhangs =
        |world: &Tank, x: i32| world.within(Water, x, 0, 1, 120) + 5 < 120 - world.top(Water, x);
    world.until(60, |world| (135..150).filter(|&x| overhangs(world, x)).count() > 7);
}

#[test]
fn a_tank_sloshes_with_the_period_of_its_first_mode() {
    for (length, depth, swell) in
        [(40, 12, 3.0), (60, 20, 4.0), (61, 41, 4.4), (100, 30, 6.0), (160, 30, 6.0)]
    {
        let (height, k) = (depth + 30, PI / f64::from(length));
        let mode = |x: i32| (k * (f64::from(x) + 0.5)).cos();
        let mut world = tank(length, height, "");
        for x in 0..length {
            let cells = depth + (swell * mode(x)).round() as i32;
            world.run(&format!("rect water {x} {} 1 {cells}", height - cells));
        }
        let lean =
            |world: &Tank| world.places(Water).iter().map(|place| mode(place.0)).sum::<f64>();
        // From the first passage through the level to the seventh are three whole swings.
        let ticks = [-1.0, 1.0, -1.0, 1.0, -1.0, 1.0, -1.0]
            .map(|sign| world.until(200, |world| sign * lean(world) > 0.0));
        let period = f64::from(ticks[1..].iter().sum::<u32>()) / 3.0;
        let right = TAU / (G * k * (k * f64::from(depth)).tanh()).sqrt();
        assert_near(&format!("{length} by {depth}"), period, right, 0.05);
    }
}

#[test]
fn a_wave_takes_time_to_cross_a_pond() {
    let mut world = tank(120, 72, "rect water 0 50 120 22\nrect water 0 10 30 40\ntick 10");
    assert_eq!(world.within(Water, 110, 0, 10, 49), 0);
    let ticks = 10 + world.until(100, |world| world.within(Water, 110, 0, 10, 50) > 40);
    // A bore is faster than a wave in the pond, and slower than one in the column.
    let speed = 80.0 / f64::from(ticks);
    assert!((G * 22.0).sqrt() < speed && speed < (G * 62.0).sqrt(), "{speed}");
}

#[test]
fn a_column_collapses_alike_toward_each_side_and_under_each_gravity() {
    let reach = [
        (160, 100, "rect water 0 40 30 60", 0),
        (160, 100, "rect water 130 40 30 60", 160),
        (160, 100, "gravity 0 -720\nrect water 0 0 30 60", 0),
        (100, 160, "gravity 720 0\nrect water 40 0 60 30", 0),
        (100, 160, "gravity -720 0\nrect water 0 130 60 30", 160),
    ]
    .map(|(width, height, script, wall)| {
        let (x, y) = tank(width, height, script).run("tick 30").centre(Water);
        (if width > height { x } else { y } - f64::from(wall)).abs()
    });
    assert!(reach[0] > 40.0);
    reach.iter().for_each(|&other| assert_near("reach", other, reach[0], 0.02));
}

#[test]
fn without_gravity_a_drop_keeps_its_course_and_one_at_rest_stays() {
    let mut world = tank(120, 60, "gravity 0 0\nrect water 10 20 16 16 temp 20\ntick 100");
    assert!(world.0.is_asleep() && world.centre(Water) == (18.0, 28.0));
    let (x, y) = world.run("stir 18 28 18 28 120 12 size 30\ntick 30").centre(Water);
    assert_near("across", x - 18.0, 60.0, 0.05);
    assert_near("down", y - 28.0, 6.0, 0.2);
}

#[test]
fn a_load_of_sand_throws_up_a_crown_and_sends_out_waves() {
    let mut world = tank(120, 80, "rect water 0 50 120 30\nrect sand 50 0 20 14");
    world.until(40, |world| world.within(Water, 0, 0, 120, 42) > 40);
    world.until(60, |world| [0, 115].iter().all(|&x| world.within(Water, x, 0, 5, 44) > 5));
    world.run("tick 600\nexpect count sand 280 in 0 66 120 14");
}

#[test]
#[cfg(feature = "workshop")]
fn a_ball_splashes_to_both_sides_and_sends_out_waves() {
    let mut world = tank(120, 80, "rect water 0 50 120 30\nparticle 60 8 radius 6 mass 200");
    world.until(40, |world| [35, 65].iter().all(|&x| world.within(Water, x, 0, 20, 45) > 8));
    world.until(90, |world| [0, 115].iter().all(|&x| world.within(Water, x, 0, 5, 48) > 2));
}

#[test]
fn thick_liquids_creep() {
    let ticks = ["water", "oil", "lava"].map(|liquid| {
        let mut world =
            tank(100, 40, &format!("rect insulator 0 39 100 1\nrect {liquid} 0 9 20 30"));
        world.until(600, |world| world.within(Air, 60, 38, 1, 1) == 0)
    });
    assert!(4 * ticks[1] > 5 * ticks[0] && ticks[2] > 4 * ticks[0], "{ticks:?}");
}

#[test]
fn stirring_needs_rules_2_and_a_speed_that_a_cell_can_have() {
    let refusal = |mut world: Tank, line: &str| world.0.run(line, &fast()).unwrap_err().to_string();
    assert!(
        refusal(Tank::new(setup(1, 9, 9), ""), "stir 1 1 2 2 60 0")
            .contains("`stir` needs `rules 2`")
    );
    assert!(refusal(tank(9, 9, ""), "stir 1 1 2 2 0 -361").contains("-360 to 360"));
}
