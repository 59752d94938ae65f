//! Liquids come to exact rest, each body by itself.

use super::*;

const TWENTY_SECONDS: u32 = 1200;

fn depths(world: &Tank, liquid: Element) -> Vec<i32> {
    let Size { width, height } = world.sand().size();
    (0..width as i32).map(|x| world.within(liquid, x, 0, 1, height as i32)).collect()
}

#[test]
fn a_flood_ends_flat_and_asleep() {
    for side in [10, 25, 40] {
        let mut world =
            tank(5 * side, 3 * side, &format!("rect water 0 {side} {side} {} temp 20", 2 * side));
        world.until(TWENTY_SECONDS, |world| world.0.is_asleep());
        assert_eq!(depths(&world, Water), vec![2 * side / 5; 5 * side as usize]);
    }
}

#[test]
fn oil_and_water_come_to_rest_on_mercury_in_two_clean_layers() {
    for (light, width, depth) in [(Oil, 60, 3), (Oil, 140, 1), (Water, 140, 14)] {
        let mercury = format!("rect mercury 0 {} 100% {depth} temp 20", 60 - depth);
        let mut world = tank(width, 60, &format!("{mercury}\nrect {light} 0 0 50% 8 temp 20"));
        world.until(2 * TWENTY_SECONDS, |world| world.0.is_asleep());
        assert_eq!(world.within(Mercury, 0, 60 - depth, 140, depth), depth * width);
    }
}

#[test]
fn films_drops_and_tilted_pools_fall_asleep() {
    for (width, height, script) in [
        (38, 33, "rect water 16 30 8 3"),
        (38, 32, "rect water 16 29 8 3"),
        (60, 50, "rect water 10 5 30 20\nline wall 5 40 50 30\ngravity -110 455"),
        (60, 50, "rect water 10 5 30 30\ngravity 500 -500"),
    ] {
        let mut world = tank(width, height, script);
        world.run("rect water 0 0 100% 100% replacing water temp 20");
        world.until(TWENTY_SECONDS, |world| world.0.is_asleep());
    }
}

#[test]
fn the_last_film_drips_off_a_long_ledge_within_half_a_minute() {
    let mut world = tank(152, 24, "rect water 64 6 52 10 temp 20\nline wall 145 9 32 18 size 3");
    world.until(1800, |world| world.0.is_asleep());
    assert!(world.within(Water, 40, 0, 112, 14) < 20);
}

#[test]
fn a_pool_comes_to_rest_beside_one_that_a_tap_keeps_moving() {
    let mut world = tank(
        120,
        60,
        "rect wall 70 0 2 60\nrect water 0 20 20 40\nrect tap 90 0 2 1\nrect drain 100 59 20 1",
    );
    let pool = |world: &Tank| {
        world.places(Water).into_iter().filter(|place| place.0 < 70).collect::<Vec<_>>()
    };
    let (still, all) = (pool(world.run("tick 1200")), world.places(Water));
    assert!((0..100).all(|_| pool(world.run("tick 1")) == still) && world.places(Water) != all);
}

#[test]
fn a_surface_that_is_awake_and_calm_does_not_fizz() {
    let mut world = tank(100, 40, "rect water 0 20 100 20\nstir 50 36 50 36 24 0 size 5");
    let changes = (0..60).map(|_| {
        let before = depths(&world, Water);
        before.iter().zip(depths(world.run("tick 1"), Water)).filter(|(a, b)| *a != b).count()
    });
    assert!(changes.sum::<usize>() < 60);
}

#[test]
fn oil_and_water_part_cleanly() {
    for start in [
        "rect oil 0 20 60 20\nscatter water 0 0 60 20 100",
        "rect oil 0 0 60 40\nrect water 0 0 30 40",
    ] {
        let mut world = tank(60, 50, &format!("{start}\ntick {TWENTY_SECONDS}"));
        world.run("expect count water 1200 in 0 30 60 20\nexpect count oil 1200 in 0 10 60 20");
    }
}

#[test]
#[cfg(feature = "workshop")]
fn a_floating_ball_bobs_and_then_lies_still() {
    for (radius, mass) in [(3, 14), (5, 40), (8, 100)] {
        let mut world = tank(
            80,
            60,
            &format!("rect water 0 30 80 30 temp 20\nparticle 40 10 radius {radius} mass {mass}"),
        );
        world.until(60, |world| world.body(0).1 > 32.0);
        world.until(120, |world| world.body(0).1 < 30.0);
        let (x, y, speed) = world.run("tick 1200").body(0);
        let (later_x, later_y, _) = world.run("tick 120").body(0);
        assert!(speed < 0.2 && (later_x - x).hypot(later_y - y) < 0.2, "{radius}: {speed}");
        // Half as dense as water, it is half under.
        let surface = 30.0 - f64::from(mass) / 80.0;
        assert!((y - surface).abs() < 1.5, "{radius}: {y}");
    }
}
