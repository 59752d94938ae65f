//! What conducts, and what opens and closes a net.

use super::*;
use crate::testing::assert_refused;

#[test]
#[rustfmt::skip]
fn power_passes_sides_and_corners_in_every_direction_but_no_gap() {
    let picture = ["W..W..W.w",
                   ".W.W.W..w",
                   "..WWW....",
                   "WWWBWWW.l",
                   "..WWW....",
                   ".W.W.W..s",
                   "L..S..L.s"];
    drawn(&picture).assert_power(&picture);
    drawn(&picture).run("tick 5").assert_power(&picture);
}

#[test]
fn steel_brine_and_mercury_conduct_and_water_and_wall_do_not() {
    for picture in ["BSSL", "BNNL", "BMML", "BW~l", "BW#l", "wsnl"] {
        drawn(&[picture]).run("tick 3").assert_power(&[picture]);
    }
}

#[test]
#[rustfmt::skip]
fn a_device_shares_power_among_its_own_cells_and_passes_none_on() {
    let picture = ["BWLLLwwl",
                   "..LLLh.."];
    drawn(&picture).assert_power(&picture);
}

#[test]
#[rustfmt::skip]
fn a_switch_is_open_when_painted_and_flips_as_a_whole() {
    let open = ["BWxx...x",
                "....xwl."];
    let mut world = drawn(&open);
    world.assert_power(&open);
    world.run("toggle 2 0").assert_power(&["BWXX...x",
                                           "....XWL."]);
    world.run("tick 9\ntoggle 4 1").assert_power(&open);
}

#[test]
fn switches_in_a_row_must_all_be_closed_and_side_by_side_one_is_enough() {
    for (first, second) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut world = drawn(&["bxwxl", ".....", "bxl..", "b.l..", "bxl.."]);
        if first {
            world.run("toggle 1 0\ntoggle 1 2");
        }
        if second {
            world.run("toggle 3 0\ntoggle 1 4");
        }
        assert_eq!(world.is_powered(4, 0), first && second);
        assert_eq!(world.is_powered(2, 3), first || second);
    }
}

#[test]
fn toggle_is_refused_without_a_switch_and_under_rules_1() {
    let mut world = drawn(&["bwx"]);
    assert_refused(&mut world.0, "toggle 1 0", "there is no switch at 1 0, but wire");
    assert_refused(&mut world.0, "toggle 3 0", "outside the world");
    let mut older = Tank::new(setup(1, 3, 1), "");
    assert_refused(&mut older.0, "toggle 1 0", "`toggle` needs `rules 2`");
    assert_refused(&mut older.0, "rect wire 0 0 1 1", "`wire` needs `rules 2`");
    assert!(!older.is_powered(1, 0));
}

#[test]
fn a_ring_goes_dead_with_its_battery_and_a_pasted_battery_revives_it() {
    let mut world = drawn(&["wwww", "b..w", "wwww"]);
    world.run("copy 0 1 1 1\ntick 5\nrect wire 0 1 1 1").assert_power(&["wwww", "w..w", "wwww"]);
    world.run("tick 5\npaste 3 1").assert_power(&["WWWW", "W..B", "WWWW"]);
    world.run("clear\nflood wire 0 0").assert_power(&["wwww"; 3]);
    world.run("flood battery 0 0").assert_power(&["BBBB"; 3]);
    assert!(
        [(-1, 0), (4, 0), (0, 3), (i32::MIN, i32::MAX)]
            .iter()
            .all(|at| !world.is_powered(at.0, at.1))
    );
}

#[test]
fn a_winding_wire_of_twenty_thousand_cells_is_live_at_once_from_either_end() {
    let turn = |y: i32| format!("rect wire 0 {y} 200 1\nrect wire {} {y} 1 2\n", y / 2 % 2 * 199);
    let wire: String = (0..200).step_by(2).map(turn).collect();
    for (near, far) in [((199, 0), (199, 199)), ((199, 199), (199, 0))] {
        let mut world = Tank::new(setup(2, 200, 200), &wire);
        assert!(
            world.run(&format!("rect battery {} {} 1 1", near.0, near.1)).is_powered(far.0, far.1)
        );
        assert!(!world.run("tick 2\nrect air 100 100 1 1").is_powered(far.0, far.1));
    }
}

/// A battery and a lamp on the floor, with a wire between them. The lamp is at 57 29.
const LEAD: &str = "rect wall 0 30 60 10\nrect battery 0 28 3 2\nrect wire 3 29 54 1
    rect lamp 57 28 3 2\ntick 20";

#[test]
fn a_wire_that_is_melted_burnt_eaten_or_blown_apart_opens_its_net() {
    for harm in [
        "heat 1500 30 29 31 29",
        "rect heater 26 27 8 2 temp 2000",
        "rect wood 22 23 16 6\nrect fire 20 21 20 8 replacing air",
        "rect acid 25 24 10 5",
        "rect gunpowder 27 25 6 4 temp 300",
    ] {
        let mut world = tank(60, 40, LEAD);
        assert!(world.is_powered(57, 29));
        world.run(harm).until(1500, |world| !world.is_powered(57, 29));
        assert!(world.is_powered(0, 29), "{harm}");
    }
}

#[test]
fn a_conducting_liquid_joins_two_wires_until_it_has_drained() {
    let cup = "rect wall 20 20 12 12\nrect air 22 20 8 10\nrect battery 20 29 2 1
        rect wire 30 29 9 1\nrect lamp 39 29 1 1";
    for (liquid, conducts) in [("brine", true), ("mercury", true), ("water", false)] {
        let mut world = tank(60, 60, &format!("{cup}\nrect {liquid} 23 8 6 6\ntick 1"));
        assert!(!world.is_powered(39, 29));
        assert_eq!(world.run("tick 120").is_powered(39, 29), conducts, "{liquid}");
        assert!(!world.run("rect air 22 30 8 2\ntick 120").is_powered(39, 29), "{liquid}");
    }
}

#[test]
fn a_falling_bar_of_steel_closes_a_gap_in_the_tick_that_it_lands() {
    let posts = "rect battery 10 30 4 10\nrect lamp 26 30 4 10\nrect steel 9 5 22 3";
    let mut world = tank(40, 40, posts);
    world.until(90, |world| {
        let touches = world.within(Steel, 9, 29, 6, 1) > 0 && world.within(Steel, 25, 29, 6, 1) > 0;
        assert_eq!(world.is_powered(27, 39), touches);
        touches
    });
    assert!(world.run("tick 120").is_powered(27, 39));
    assert!(!world.run("toss 20 28 0 -200\ntick 5").is_powered(27, 39));
}

/// Fixtures are found by bands of rows, so the first and the last row of a band are the hard ones.
#[test]
fn a_battery_of_one_cell_gives_power_in_every_row() {
    for y in 0..70 {
        let world = tank(3, 70, &format!("rect wire 1 {y} 1 1\nrect battery 0 {y} 1 1"));
        assert!(world.is_powered(1, y), "row {y}");
    }
}
