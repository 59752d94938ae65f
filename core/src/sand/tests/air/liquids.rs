//! Gas that holds, lifts and rises through liquids, with the flow and without it.

use super::*;

#[test]
fn a_diving_bell_keeps_its_air_as_boyle_says_under_any_gravity() {
    let worlds = [
        (0, "rect water 0 30 80 50 temp 20\nrect wall 29 49 22 21\nrect air 30 50 20 20", (40, 51)),
        (
            1,
            "gravity 720 0\nrect water 30 0 50 80 temp 20\nrect wall 49 29 21 22\nrect air 50 30 20 20",
            (51, 40),
        ),
    ];
    for ((axis, script, (x, y)), passes) in
        worlds.into_iter().flat_map(|world| EITHER.map(|passes| (world, passes)))
    {
        let mut world = tank_without(passes, 80, 80, &format!("{script}\ntick 2"));
        world.until(1200, |world| world.0.is_asleep());
        let cells = f64::from(world.within(Air, [30, 50][axis], [50, 30][axis], 20, 20));
        // Its water stands 38 cells under a surface that has sunk by half a cell.
        assert_near("cells", cells, 400.0 / (1.0 + 37.5 / 320.0), 0.01);
        assert_near("pressure", world.pressure(x, y), 400.0 / cells, 0.005);
    }
}

#[test]
fn an_upturned_glass_stays_full_until_it_is_pierced() {
    for (passes, air) in EITHER.into_iter().flat_map(|passes| [(passes, 0), (passes, 10)]) {
        let glass =
            "rect water 0 66 80 14 temp 20\nrect wall 31 19 18 54\nrect water 32 20 16 53 temp 20";
        let mut world =
            tank_without(passes, 80, 80, &format!("{glass}\nrect air 32 20 16 {air}\ntick 300"));
        assert!(
            world.0.is_asleep() && world.within(Water, 32, 20, 16, 46) >= 16 * (46 - air) - 2 * air
        );
        assert!(world.run("rect air 38 19 3 1\ntick 400").within(Water, 32, 20, 16, 36) == 0);
    }
}

#[test]
fn air_under_water_rises_as_a_bubble() {
    for passes in EITHER {
        let mut world = tank_without(passes, 41, 60, "rect water 0 10 41 50\nrect air 16 50 9 6");
        world.run("tick 8\nexpect count air 40 to 54 in 0 14 41 46\ntick 16\nexpect count air 35 to 54 in 0 14 41 36");
        world.run("tick 200\nexpect count air 0 in 0 14 41 46");
        assert_eq!(world.sand().gas(), 0);
    }
}

#[test]
fn a_boiler_with_a_dip_tube_is_a_geyser() {
    for (passes, rise) in EITHER.into_iter().zip([if cfg!(feature = "flow") { 25 } else { 0 }, 0]) {
        let mut world = tank_without(
            passes,
            80,
            140,
            "rect wall 19 97 42 42\nrect air 20 98 40 40\nrect water 20 108 40 30 temp 95
            rect wall 37 80 6 52\nrect air 38 80 4 28\nrect water 38 108 4 24 temp 95
            rect heater 20 138 12 1\nrect heater 48 138 12 1",
        );
        world.until(200, |world| world.within(Water, 0, 0, 80, 80 - rise) > 3);
        world.until(900, |world| world.within(Water, 20, 98, 40, 40) < 500);
    }
}

#[test]
fn a_closed_tank_with_a_hole_in_its_side_empties_and_comes_to_rest() {
    for passes in EITHER {
        let mut world = tank_without(
            passes,
            90,
            60,
            "rect wall 9 9 22 32\nrect air 10 10 20 30\nrect water 10 16 20 24 temp 20\nrect air 30 34 1 6",
        );
        world.until(3000, |world| world.within(Water, 10, 10, 20, 22) == 0);
        world.until(1800, |world| world.0.is_asleep());
    }
}

#[test]
fn bubbles_leave_a_crevice_and_its_water_falls_asleep() {
    for passes in EITHER {
        let mut world = tank_without(
            passes,
            40,
            40,
            "rect water 0 4 40 30 temp 20 percent 50\nline wall 3 2 20 39\nline wall 30 3 17 39\nline wall 0 30 39 9",
        );
        world.until(1800, |world| world.0.is_asleep());
    }
}
