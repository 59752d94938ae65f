//! Each machine among the presets does what it is named for.

use super::*;

#[test]
fn the_thermostat_holds_its_bath_near_the_setting_by_switching_on_and_off() {
    let mut world = tank(80, 42, "preset thermostat");
    for setting in [40.0, 55.0] {
        world.run(&format!("adjust 38 29 {setting}\ntick 1500"));
        let (mut switchings, mut was_on, mut sum) = (0, false, 0.0);
        for _ in 0..300 {
            let is_on = world.run("tick 10").is_powered(30, 38);
            switchings += u32::from(std::mem::replace(&mut was_on, is_on) != is_on);
            let bath = world.places(Water);
            sum += bath.iter().map(|&(x, y)| world.celsius(x, y)).sum::<f64>() / bath.len() as f64;
        }
        assert!(
            switchings >= 4 && (sum / 300.0 - setting).abs() < 5.0,
            "{switchings} {}",
            sum / 300.0
        );
    }
}

#[test]
fn the_lock_raises_and_lowers_its_boat_and_opens_one_gate_at_a_time() {
    let mut world = tank(80, 42, "preset lock\ntick 400");
    // The height of the boat each time that the upper gate or the lower one stands open.
    let mut stops: Vec<(bool, f64)> = Vec::new();
    for _ in 0..400 {
        let doors = world.run("tick 10").all("door");
        let [upper, lower] = [26, 52].map(|x| doors.iter().filter(|door| door.0 == x).count());
        assert!(upper == 17 || lower == 22, "both are ajar: {upper} {lower}");
        if upper.min(lower) == 1 && stops.last().is_none_or(|last| last.0 != (upper == 1)) {
            stops.push((upper == 1, world.centre(Wood).1));
        }
    }
    assert!(stops.len() >= 4, "{stops:?}");
    for (is_upper, height) in stops {
        assert!((height - if is_upper { 13.5 } else { 22.5 }).abs() < 2.5, "{is_upper} {height}");
    }
}

#[test]
fn the_fireworks_go_on_bursting_in_all_colours_high_over_all_launchers() {
    for (width, height) in [(80, 42), (120, 72)] {
        let mut world = tank(width, height, "preset fireworks\ntick 3000");
        let mut seen = std::collections::BTreeSet::new();
        for _ in 0..200 {
            world.run("tick 10");
            for name in ["spark", "red-spark", "green-spark", "blue-spark"] {
                let high = world.all(name).into_iter().filter(|at| at.1 < height as i32 - 25);
                seen.extend(high.map(|at| (name, at.0 * 3 / width as i32)));
            }
        }
        assert_eq!(seen.len(), 12, "{seen:?}");
    }
}

/// The digit on the counter's display, in a world of 80x40.
fn digit(world: &Tank) -> Option<usize> {
    let segments = [(68, 5), (74, 12), (74, 27), (68, 34), (62, 27), (62, 12), (68, 20)];
    let lit =
        segments.into_iter().zip("abcdefg".chars()).filter(|&((x, y), _)| world.is_powered(x, y));
    let lit: String = lit.map(|segment| segment.1).collect();
    let digits =
        ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"];
    digits.iter().position(|&digit| digit == lit)
}

#[test]
fn the_counter_shows_the_seconds_and_with_its_clock_off_the_presses_of_its_button() {
    let mut world = tank(80, 40, "preset counter\ntick 20");
    for second in 0..23 {
        assert_eq!(digit(&world), Some(second % 10));
        world.run("tick 60");
    }
    world.run("toggle 12 1");
    for presses in 0..12 {
        assert_eq!(digit(world.run("tick 200")), Some((3 + presses) % 10));
        world.run("toggle 9 5");
    }
    // With the clock erased, nothing is left to do.
    assert!(world.run("rect air 2 0 9 3\ntick 60").0.is_asleep());
}
