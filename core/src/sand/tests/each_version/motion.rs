use super::*;

#[test]
#[rustfmt::skip]
fn loose_things_sort_by_density_and_stone_stays_put() {
    let mut world = picture(&["m.S",
                              "s#.",
                              "w#.",
                              "o#."]);
    world.run("rect wall 1 0 1 1\ntick 60");
    world.assert_picture(&["o#S",
                           "w#.",
                           "s#.",
                           "m#."]);
}

#[test]
#[rustfmt::skip]
fn a_column_of_sand_slumps_into_a_dune() {
    let mut world = picture(&["..s..",
                              "..s..",
                              "..s..",
                              "..s.."]);
    world.run("tick 30");
    world.assert_picture(&[".....",
                           ".....",
                           "..s..",
                           ".sss."]);
}

#[test]
fn a_fall_starts_at_one_cell_a_tick_and_gains_a_fifth_up_to_six() {
    let mut world = tank(3, 400, "rect sand 1 0 1 1");
    let mut expected = 0.0;
    for tick in 0..60 {
        world.run("tick 1");
        expected += (1.0 + 0.2 * f64::from(tick)).min(6.0);
        let found = f64::from(world.top(Sand, 1));
        assert!((found - expected).abs() < 1.5, "tick {tick}: {found}, not {expected}");
    }
}

#[test]
fn a_liquid_slows_a_grain_which_then_keeps_sinking() {
    let mut world = tank(1, 300, "rect sand 0 0 1 1\nrect water 0 100 1 200");
    world.until(100, |world| world.top(Sand, 0) > 100);
    // From 6 cells a tick, at 0.8 a tick, it takes 7 ticks and under 20 cells.
    let before = world.run("tick 7").top(Sand, 0);
    assert!((108..125).contains(&before), "{before}");
    assert_eq!(world.run("tick 50").top(Sand, 0), before + 50);
}

#[test]
fn a_bubble_rises_a_cell_a_tick_at_most() {
    let mut world = tank(1, 40, "rect water 0 0 1 39\nrect smoke 0 39 1 1");
    assert_eq!(world.run("tick 10").top(Smoke, 0), 29);
}

#[test]
fn a_hard_landing_splashes_up_and_out_and_loses_no_drop() {
    let mut world = tank(101, 100, "rect water 48 0 5 5");
    world.until(60, |world| world.places(Water).iter().any(|place| place.1 == 99));
    let mut highest_outside = 99;
    for _ in 0..20 {
        world.run("tick 1\nexpect count water 25");
        let outside = world.places(Water).into_iter().filter(|place| (place.0 - 50).abs() > 8);
        highest_outside = outside.fold(highest_outside, |highest, place| highest.min(place.1));
    }
    assert!(highest_outside < 95, "{highest_outside}");
}

#[test]
fn an_impact_knocks_loose_neighbours_out_of_the_surface() {
    let mut world = tank(60, 100, "rect salt 0 90 60 10\nscatter sand 10 0 40 3 40");
    world.until(60, |world| world.places(Salt).iter().any(|place| place.1 < 90));
}

#[test]
fn nothing_passes_a_thin_slanted_wall_under_any_gravity() {
    for (seed, gravity) in (0..).zip(["0 720", "-720 0", "-500 500", "-3000 7200", "0 0"]) {
        let mut world = seeded(60, 60, seed, &format!("gravity {gravity}"));
        for element in ["sand", "water", "smoke", "co2", "mercury", "gunpowder", "fire"] {
            world.run(&format!("triangle {element} 2 0 59 0 59 57 percent 12"));
        }
        world.run("line wall 0 0 59 59");
        for _ in 0..200 {
            world.run("tick 1");
            let leaked = (0..60)
                .flat_map(|y| (0..y).map(move |x| (x, y)))
                .find(|&(x, y)| world.sand().cell(x, y).unwrap().0 != Air);
            assert_eq!(leaked, None, "gravity {gravity}");
        }
    }
}

#[test]
fn no_side_is_favoured_by_a_pour_a_draining_tank_or_a_rising_gas() {
    // The wide world is cut into stripes, and the narrow one is not.
    for width in [61, 301] {
        let middle = width / 2;
        let vessel = format!(
            "rect wall {} 10 23 21\nrect water {} 10 21 20\nrect air {middle} 30 1 1",
            middle - 11,
            middle - 10
        );
        for (element, script, ticks) in [
            (Sand, format!("rect sand {} 0 5 30", middle - 2), 90),
            (Water, vessel, 40),
            (Smoke, format!("rect smoke {} 50 9 9", middle - 4), 50),
        ] {
            let offset = |seed| {
                seeded(width, 60, seed, &format!("{script}\ntick {ticks}")).centre(element).0
                    - f64::from(width) / 2.0
            };
            let offsets: Vec<f64> = (0..100).map(offset).collect();
            let mean = offsets.iter().sum::<f64>() / 100.0;
            let error =
                (offsets.iter().map(|offset| (offset - mean).powi(2)).sum::<f64>() / 99.0 / 100.0)
                    .sqrt();
            assert!(
                mean.abs() < 3.5 * error && mean.abs() < 0.5,
                "{element} at {width}: {mean} ± {error}"
            );
        }
    }
}

#[test]
fn a_falling_slab_shows_no_stripes() {
    let mut world = tank(600, 200, "rect sand 0 0 600 20\ntick 25");
    let top = world.top(Sand, 0);
    world.run(&format!("expect count sand 12000 in 0 {top} 600 20"));
}

#[test]
fn light_gases_gather_under_the_roof_and_heavy_ones_on_the_floor() {
    let mut world = tank(40, 40, "rect smoke 15 30 10 10\nrect co2 15 0 10 10\ntick 500");
    world.run("expect count smoke 98 to 100 in 0 0 40 6\nexpect count co2 98 to 100 in 0 34 40 6");
    world.run("expect count smoke 15 to 35 in 0 0 10 40\nexpect count co2 15 to 35 in 0 0 10 40");
}

#[test]
fn a_pile_leans_with_gravity_and_without_it_nothing_falls() {
    let centre = |gravity: &str| {
        tank(120, 60, &format!("gravity {gravity}\nrect sand 55 20 10 40\ntick 400")).centre(Sand)
    };
    let [upright, slight, steep] = ["0 720", "186 695", "360 624"].map(centre);
    assert!(
        (upright.0 - 60.0).abs() < 1.5 && slight.0 > 64.0 && steep.0 > slight.0 + 3.0,
        "{upright:?} {slight:?} {steep:?}"
    );
    assert!(centre("0 -720").1 < 10.0 && centre("-720 0").0 < 10.0);
    assert_eq!(centre("0 0"), (60.0, 40.0));
}
