//! Convection, fans, blasts, and what the wind carries.

use super::*;

fn mean(world: &Tank, [x, y, width, height]: [i32; 4]) -> f64 {
    let places = (x..x + width).flat_map(|x| (y..y + height).map(move |y| (x, y)));
    places.map(|(x, y)| world.celsius(x, y)).sum::<f64>() / f64::from(width * height)
}

#[test]
fn hot_air_rises_and_cold_air_sinks_against_any_gravity() {
    for (gravity, up, down) in [
        ("0 720", [0, 0, 80, 32], [0, 48, 80, 32]),
        ("0 -720", [0, 48, 80, 32], [0, 0, 80, 32]),
        ("720 0", [0, 0, 32, 80], [48, 0, 32, 80]),
        ("-500 500", [44, 0, 36, 36], [0, 44, 36, 36]),
    ] {
        for (degrees, toward, away) in [(220, up, down), (-130, down, up)] {
            let mut world =
                tank(80, 80, &format!("gravity {gravity}\nrect air 32 32 16 16 temp {degrees}"));
            let balance = world.balance();
            world.run("tick 70");
            let gain = |area| (mean(&world, area) - 20.0) / f64::from(degrees - 20);
            assert!(
                gain(toward) > 0.04 && gain(away) < 0.005,
                "{gravity} {degrees}: {}",
                gain(toward)
            );
            assert_eq!(world.balance(), balance);
        }
    }
}

#[test]
fn a_fridge_cools_its_water() {
    for passes in EITHER {
        tank_without(passes, 60, 50, "rect insulator 10 8 40 42\nrect air 12 10 36 38\nrect cooler 12 10 36 2\nrect water 12 38 36 10
            tick 3600\nexpect temperature -80 to 5 in 12 38 36 10");
    }
}

#[test]
fn a_warm_chimney_draws_heavy_gas_up_from_the_floor() {
    let drawn = ["heater", "wall"].map(|lining| {
        let flue = format!("rect wall 31 20 1 64\nrect wall 44 20 1 64\nrect {lining} 32 60 1 20\nrect {lining} 43 60 1 20");
        let mut world = tank(80, 90, &format!("{flue}\nrect co2 0 86 80 4"));
        (0..60).map(|_| world.run("tick 10").within(Co2, 32, 20, 12, 30)).max().unwrap()
    });
    assert!(drawn[0] > 10 && drawn[1] == 0, "{drawn:?}");
}

#[test]
fn a_fan_blows_smoke_whichever_way_it_points() {
    for angle in [0, 45, 90, 180, -90, -135] {
        let world = tank(
            120,
            120,
            &format!(
                "gravity 0 0\nline smoke 60 60 60 60 size 16\nline fan 60 60 60 60 size 8 angle {angle}\ntick 30"
            ),
        );
        let (x, y) = world.centre(Smoke);
        let heading = (y - 60.5).atan2(x - 60.5).to_degrees();
        assert!((x - 60.5).hypot(y - 60.5) > 8.0, "{angle}: {x} {y}");
        assert!(
            ((heading - f64::from(angle) + 540.0) % 360.0 - 180.0).abs() < 15.0,
            "{angle}: {heading}"
        );
    }
}

#[test]
fn flames_lean_with_the_wind() {
    let mut world =
        tank(140, 90, "rect fan 20 50 3 16\nrect coal 50 62 4 4\nrect ember 50 60 4 2\ntick 40");
    let leans = (0..40).map(|_| world.run("tick 1").centre(Fire).0 - 52.0);
    assert!(leans.sum::<f64>() / 40.0 > 3.0);
}

#[test]
fn light_powders_drift_in_a_breeze_and_only_a_gale_moves_sand() {
    let drift = |powder: Element| {
        let mut world = tank(
            200,
            60,
            &format!("rect air 0 0 200 60 temp -20\nscatter {powder} 40 0 20 10 20 temp -20"),
        );
        let (start, breeze) =
            (world.centre(powder).0, "blow 0 30 199 30 50 0 size 60 square\ntick 1\n");
        world.run(&breeze.repeat(50)).centre(powder).0 - start
    };
    assert!([Snow, Ash, Seed].iter().all(|&powder| drift(powder) > 8.0) && drift(Sand).abs() < 2.0);
    let moved = [30, 200].map(|speed| {
        let mut world = tank(200, 60, "triangle sand 60 50 50 59 70 59 temp 20\ntick 50");
        let start = world.centre(Sand).0;
        world
            .run(&format!("blow 20 45 30 45 {speed} 0 size 30 square\ntick 1\n").repeat(100))
            .centre(Sand)
            .0
            - start
    });
    assert!(moved[0] == 0.0 && moved[1] > 10.0, "{moved:?}");
}

#[test]
fn a_blast_is_a_wave_that_a_thin_wall_stops() {
    for wall in ["30 0 30 89", "10 0 45 89"] {
        let mut world = tank(180, 90, &format!("line wall {wall}\nrect snow 100 87 20 3\ntick 20"));
        let snow = world.places(Snow);
        world.run("rect gunpowder 66 80 10 10 temp 300");
        let arrivals = [110, 170].map(|x| {
            world.until(40, |world| {
                assert_eq!(world.pressure(8, 80), 1.0);
                world.pressure(x, 80) > 1.02
            })
        });
        // Its speed is about four cells a tick.
        assert!((6..14).contains(&arrivals[0]) && (12..20).contains(&arrivals[1]), "{arrivals:?}");
        assert!(world.places(Snow) != snow);
    }
}

#[test]
fn a_wind_dies_and_the_world_sleeps() {
    let mut world =
        tank(90, 70, "line wall 10 10 60 50\nblow 20 40 70 30 240 -100 size 20\ntick 5");
    assert!(!world.0.is_asleep());
    world.until(900, |world| world.0.is_asleep());
    world.run("expect pressure 1 to 1\nexpect temperature 20 to 20");
}

#[test]
fn a_wood_fire_outlives_its_own_draught() {
    tank(
        140,
        90,
        "rect stone 0 86 140 4\nrect wood 55 76 30 10\nrect ember 60 75 20 2\ntick 1200\nexpect count wood 0 to 215",
    );
}

#[test]
fn the_winds_words_are_checked() {
    let refusal = |rules: u32, line: &str| {
        Tank::new(setup(rules, 9, 9), "").0.run(line, &fast()).unwrap_err().to_string()
    };
    for (rules, line, cause) in [
        (1, "blow 1 1 2 2 60 0", "`blow` needs `rules 2`"),
        (1, "rect sand 1 1 2 2 angle 90", "`angle` needs `rules 2`"),
        (1, "rect fan 1 1 2 2", "needs `rules 2`"),
        (1, "expect pressure 1 to 1", "`pressure` needs `rules 2`"),
        (2, "blow 1 1 2 2 0 241", "-240 to 240"),
        (2, "rect sand 1 1 2 2 angle 90", "only a fan or a door has an `angle`, not sand"),
        (2, "rect fan 1 1 2 2 angle 361", "-360 to 360"),
    ] {
        assert!(refusal(rules, line).contains(cause), "{}", refusal(rules, line));
    }
}
