//! Gates, crossings and sensors.

use super::*;

/// The eight ways to turn and to mirror a picture.
fn turns(rows: &[&str]) -> Vec<Vec<String>> {
    let turned = |rows: &Vec<String>| -> Option<Vec<String>> {
        Some(
            (0..rows[0].len())
                .map(|x| rows.iter().rev().map(|row| &row[x..=x]).collect())
                .collect(),
        )
    };
    let mirrored = rows.iter().rev().map(ToString::to_string).collect();
    let starts = [rows.iter().map(ToString::to_string).collect(), mirrored];
    starts
        .into_iter()
        .flat_map(|start| std::iter::successors(Some(start), turned).take(4))
        .collect()
}

/// Draws a picture in each direction, and after some ticks expects its capitals to have power.
#[track_caller]
fn assert_settles(rows: &[&str]) {
    for rows in turns(rows) {
        let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
        let mut world = drawn(&rows);
        world.run("tick 9").assert_power(&rows);
        assert!(world.0.is_asleep());
    }
}

#[test]
fn wires_cross_without_touching_in_every_direction() {
    assert_settles(&["...w....", "...c....", "BWCCCWWL", "...c....", "...w....", "...l...."]);
    assert_settles(&["...B...", "...C...", "BWCCCWL", "...C...", "...L..."]);
    assert_settles(&["BCWCCWCL"]);
}

#[test]
fn an_inverter_is_on_while_no_input_has_power_however_large_it_is_drawn() {
    assert_settles(&["wpIIIWL", "..III..", "wpIII.."]);
    assert_settles(&["BPiiiwl", "..iii..", "wpiii.."]);
}

#[test]
fn an_and_is_on_while_all_inputs_have_power() {
    assert_settles(&["BPAAAWL", "..AAA..", "BPAAA.."]);
    assert_settles(&["BPaaawl", "..aaa..", "wpaaa.."]);
}

/// Any gate follows from NOR. Here four of them make "the two are equal".
#[test]
fn four_inverters_tell_whether_two_switches_are_the_same() {
    let mut world = drawn(&[
        "bxwwwwwpiiww....",
        "...p....ii.p....",
        "...i....ii.i....",
        "...i....p..i....",
        "...iiwwww..iiwwl",
        "...i....p..i....",
        "...i....ii.i....",
        "...p....ii.p....",
        "bxwwwwwpiiww....",
    ]);
    for (flipped, is_same) in [(0, false), (8, true), (0, false), (8, true)] {
        assert_eq!(world.run(&format!("toggle 1 {flipped}\ntick 4")).is_powered(15, 4), is_same);
    }
}

/// The ticks, counted from now, at which a cell has power.
fn times(world: &mut Tank, x: i32, ticks: u32) -> Vec<u32> {
    (1..=ticks).filter(|_| world.run("tick 1").is_powered(x, 0)).collect()
}

#[test]
fn a_delay_follows_exactly_its_ticks_later_and_stretches_a_short_pulse() {
    for ticks in [1, 2, 17, 60] {
        let mut world = drawn(&["bxpdw"]);
        world.run(&format!("adjust 3 0 {ticks}\ntoggle 1 0"));
        assert_eq!(times(&mut world, 4, 70), Vec::from_iter(ticks..=70));
        assert_eq!(times(world.run("toggle 1 0"), 4, 70), Vec::from_iter(1..ticks));
        world.run("toggle 1 0\ntick 1\ntoggle 1 0");
        assert_eq!(times(&mut world, 4, 130).len() as u32 + u32::from(ticks == 1), ticks);
        assert!(world.0.is_asleep());
    }
}

#[test]
fn a_button_conducts_for_its_ticks_and_a_latch_flips_at_each_press() {
    let mut world = drawn(&["buwptw"]);
    world.run("adjust 1 0 12");
    for is_on in [true, false, true] {
        assert_eq!(times(world.run("toggle 1 0"), 2, 40), Vec::from_iter(1..12));
        assert_eq!(world.is_powered(5, 0), is_on);
    }
}

#[test]
fn each_sensor_gives_power_while_it_senses_and_sleeps_while_it_waits() {
    for (sensor, too_little, enough) in [
        ("heat-sensor 4 9 3 1 setting 60", "heater 4 8 3 1 temp 55", "heater 4 8 3 1 temp 65"),
        ("liquid-sensor 4 9 3 1", "sand 4 7 3 2", "oil 4 7 3 2"),
        ("weight-sensor 4 9 3 1 setting 5", "water 4 5 3 4", "sand 4 7 3 2"),
        ("weight-sensor 4 9 3 1 setting 5", "wood 4 2 3 4", "stone 4 2 3 2"),
    ] {
        let walls =
            "rect insulator 3 0 1 9\nrect insulator 7 0 1 9\nrect lamp 7 9 1 1\nrect air 4 0 3 9";
        let walls = if enough.starts_with("stone") { "rect lamp 7 9 1 1" } else { walls };
        let mut world = tank(12, 10, &format!("{walls}\nrect {sensor}"));
        for (load, is_on) in [(too_little, false), (enough, true), (too_little, false)] {
            world.run(&format!("rect air 4 0 3 9\nrect {load}\ntick 300"));
            assert_eq!(world.is_powered(7, 9), is_on, "{sensor} under {load}");
        }
        let mut idle = tank(12, 10, &format!("{walls}\nrect {sensor}"));
        assert!(idle.run("tick 60").0.is_asleep());
    }
}
