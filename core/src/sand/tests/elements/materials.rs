//! What there is to pour.

use super::*;

#[test]
fn at_least_64_elements_are_in_the_palette_each_with_a_colour_and_a_purpose_of_its_own() {
    let world = tank(1, 1, "");
    let shown = world
        .sand()
        .elements()
        .zip(world.sand().definitions().rows)
        .filter(|pair| !pair.1.is_hidden);
    let shown: Vec<_> = shown.map(|pair| pair.0).collect();
    assert!(shown.len() >= 64);
    for (nth, one) in shown.iter().enumerate() {
        for other in &shown[..nth] {
            let (a, b) = (one.color, other.color);
            let apart = [a.r.abs_diff(b.r), a.g.abs_diff(b.g), a.b.abs_diff(b.b)].into_iter().max();
            assert!(apart > Some(6) && one.about != other.about, "{} and {}", one.name, other.name);
        }
    }
}

#[test]
fn each_material_does_what_the_palette_says() {
    for (script, outcome) in [
        ("rect clay 5 28 20 1\nrect heater 0 29 30 1 temp 900", "brick 20"),
        ("rect brick 0 20 30 10\nrect lava 0 10 30 10", "brick 300"),
        ("rect water 0 26 30 4\nrect cement 0 20 30 4", "concrete 170 to 240"),
        ("rect wax 10 24 10 5\nrect heater 0 29 30 1 temp 90", "molten-wax 50"),
        ("rect molten-wax 0 27 30 2\nrect cooler 0 29 30 1 temp 0", "wax 60"),
        ("rect molten-wax 0 27 30 3 temp 330", "molten-wax 0 to 40"),
        ("rect steel 0 26 30 4\nrect rust 10 25 4 1\nrect water 0 20 30 5", "rust 8 to 99"),
        ("rect steel 0 26 30 4\nrect rust 10 25 4 1", "rust 4"),
        ("rect scrap 0 28 30 2\nrect water 0 24 30 4", "rust 15 to 60"),
        ("rect ice 0 22 30 8\nrect thermite 10 17 10 5\nrect fire 12 16 6 1", "ice 0 to 120"),
        ("rect water 0 28 30 2\nrect liquid-nitrogen 0 18 30 10", "ice 30 to 60"),
        ("rect nitrogen 0 0 30 30\nrect wood 10 26 10 4 temp 400", "wood 40"),
        ("rect hydrogen 0 0 30 4\nrect fire 14 4 2 2", "hydrogen 0 to 10"),
        ("rect cloud 0 0 30 5", "water 90 to 150"),
        ("rect cloud 0 1 30 5\nrect cooler 0 0 30 1", "snow 20 to 150"),
        ("rect sand 0 26 30 4\nrect storm 0 0 30 4", "glass 1 to 99"),
    ] {
        tank(30, 30, script).run(&format!("tick 1500\nexpect count {outcome}"));
    }
}

#[test]
fn hydrogen_explodes_only_with_oxygen_and_honey_is_slower_than_water() {
    let blasts = |air: &str| {
        let mut world = tank(
            30,
            30,
            &format!(
                "rect {air} 0 0 30 30\nrect hydrogen 0 0 30 30 percent 50\nrect fire 14 14 2 2"
            ),
        );
        (0..40).map(|_| world.run("tick 1").count(Blast)).sum::<u64>()
    };
    assert!(blasts("air") == 0 && blasts("oxygen") > 200);
    let front = |liquid: &str| {
        tank(120, 30, &format!("rect {liquid} 0 10 10 20\ntick 20")).all(liquid).last().unwrap().0
    };
    assert!(
        front("honey") - 10 < (front("water") - 10) / 2,
        "{} {}",
        front("honey"),
        front("water")
    );
}

#[test]
fn a_pile_lies_at_the_slope_of_its_powder_and_sleeps_on_every_machine() {
    for slope in [27, 35, 45, 55, 63] {
        let script = format!("element dust powder slope {slope}\nrect dust 0 0 40 60\ntick 1500");
        let [hashes @ .., last] = crate::testing::machines().map(|machine| {
            let mut world = Tank::new(setup(2, 130, 60), "");
            world.0.run(&script, &machine).unwrap();
            world
        });
        assert!(hashes.iter().all(|world| world.0.hash() == last.0.hash()) && last.0.is_asleep());
        let cells = last.all("dust");
        let reach = |row: i32| cells.iter().filter(|at| at.1 == row).map(|at| at.0).max().unwrap();
        let found = 30_f64.atan2((reach(55) - reach(25)).into()).to_degrees();
        assert!((found - f64::from(slope)).abs() < 4.0, "{found} for {slope}");
    }
}

#[test]
fn a_rainbow_goes_through_thirty_colours_and_the_grains_keep_them_as_they_fall() {
    let mut world = tank(40, 60, "");
    (0..240).for_each(|_| _ = world.run("rect sand 20 0 1 1 color rainbow\ntick 1"));
    let colors = with_simulation!(world.run("tick 100").sand(), sand => {
        sand.cells().filter_map(|cell| cell.color).collect::<Vec<_>>()
    });
    assert_eq!((colors.len(), std::collections::BTreeSet::from_iter(colors).len()), (240, 30));
}
