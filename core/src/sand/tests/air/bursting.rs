//! What pressure does to solids, powders and bodies.

use super::*;

/// A closed box of some solid, whose gas is then brought to some atmospheres by its heat.
fn vessel(solid: &str, thickness: i32, atmospheres: f64) -> Tank {
    let (corner, side) = (20 - thickness, 40 + 2 * thickness);
    let script = format!(
        "gravity 0 0\nrect {solid} {corner} {corner} {side} {side}\nrect air 20 20 40 40 temp -200\ntick 1"
    );
    let mut world = tank(80, 80, &script);
    world.run(&format!(
        "heat {:.1} 40 40 40 40 size 38 square",
        73.15 * (atmospheres - 1.0) * 1600.0 / 1444.0
    ));
    world
}

fn bursts(solid: &str, thickness: i32, atmospheres: f64) -> bool {
    vessel(solid, thickness, atmospheres).run("tick 30").pressure(40, 40) < 0.5 + atmospheres / 2.0
}

#[test]
fn solids_burst_by_element_and_thickness_and_a_wall_never() {
    for (solid, strength) in [("glass", 1.5), ("stone", 2.0), ("wood", 1.25), ("steel", 6.0)] {
        for thickness in 1..=2 {
            let borne = strength * f64::from(thickness);
            assert!(!bursts(solid, thickness, 1.0 + 0.9 * borne), "{solid} {thickness}");
            assert!(bursts(solid, thickness, 1.0 + 1.3 * borne), "{solid} {thickness}");
        }
    }
    assert!(!bursts("wall", 1, 40.0));
}

#[test]
fn a_load_must_last_and_bursting_keeps_the_energy() {
    let mut world = vessel("glass", 1, 4.0);
    let (glass, balance) = (world.count(Glass), world.balance());
    assert_eq!(world.run("tick 7").count(Glass), glass);
    assert!(world.run("tick 1").count(Glass) < glass);
    world.run(&format!("expect count shards {}", glass - world.count(Glass)));
    assert_eq!(world.balance(), balance);
}

#[test]
fn a_cooker_of_thin_glass_bursts_and_one_of_thick_steel_holds() {
    let inside = "rect air 16 43 28 28\nrect water 16 52 28 19\nrect heater 16 70 28 2";
    for passes in EITHER {
        let mut glass =
            tank_without(passes, 60, 72, &format!("rect glass 15 42 30 30\n{inside}\ntick 3600"));
        glass.run("expect count air 100 to 784 in 16 43 28 28\nexpect count steam 0 to 400 in 16 43 28 28");
        let mut steel =
            tank_without(passes, 60, 72, &format!("rect steel 13 40 34 32\n{inside}\ntick 900"));
        steel.run("expect count steel 276\nexpect pressure 5 to 18 in 16 43 28 10");
    }
}

#[test]
fn gunpowder_flares_in_the_open_and_is_a_bomb_in_a_shell() {
    let charge = "rect gunpowder 46 61 28 28\nheat 300 60 70 60 70 size 2";
    let mut open =
        tank(120, 90, &format!("rect steel 0 89 120 1\nrect steel 20 60 1 29\n{charge}\ntick 120"));
    open.run("expect count steel 149");
    let mut shell = tank(120, 90, &format!("rect steel 45 60 30 30\n{charge}\ntick 120"));
    shell.run("expect count steel 0 to 40\nexpect count scrap 30 to 116\nexpect count scrap 5 to 116 in 0 0 30 90");
}

#[test]
fn pressure_pushes_a_plug_of_sand_along_a_pipe_and_breaks_through_it() {
    let mut world = tank(
        120,
        40,
        "rect wall 0 9 30 31\nrect wall 0 32 70 8\nrect air 1 10 28 29\nrect air 1 33 69 6
        rect sand 36 33 24 6 temp 20\ntick 100\nexpect count sand 144 in 29 33 41 6",
    );
    let (x, _) = world.centre(Sand);
    world.run("heat 1000 14 24 14 24 size 26 square\ntick 60");
    assert!(world.centre(Sand).0 > x + 3.0 && world.pressure(10, 20) < 1.2);
}

#[test]
#[cfg(feature = "workshop")]
fn a_cannon_throws_its_ball_across_the_world() {
    let mut world = tank(
        120,
        60,
        "rect steel 2 26 36 13\nrect air 5 29 33 7\nrect gunpowder 5 29 6 7
        particle 15 32.5 radius 3.4 mass 60\nheat 300 6 32 6 32",
    );
    world.until(40, |world| world.body(0).0 > 110.0);
    assert!(world.body(0).1 < 55.0 && world.count(Steel) == 237, "{:?}", world.body(0));
}

#[test]
#[cfg(feature = "workshop")]
fn steam_drives_a_ball_along_a_pipe() {
    for passes in EITHER {
        let mut world = tank_without(passes, 120, 60, "rect wall 2 20 24 38\nrect wall 2 20 110 9\nrect air 3 21 22 36\nrect air 3 21 109 7
            rect water 3 45 22 11 temp 95\nrect heater 3 56 22 1 temp 200\nparticle 32 24.5 radius 3 mass 20\ntick 30");
        assert!(world.count(Steam) == 0 && world.body(0).0 < 36.0);
        world.until(300, |world| world.body(0).0 > 100.0);
    }
}
