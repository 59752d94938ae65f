//! Powder, gas, blasts, the workshop's parts and the hand.

use super::*;

#[test]
fn sand_bears_a_block_that_is_laid_on_it_and_yields_to_one_that_falls() {
    let mut world = tank(
        120,
        110,
        "rect sand 0 80 120 30 temp 20\nrect steel 20 69 10 10\nrect steel 80 5 10 10",
    );
    let [laid, fallen] = world.settle().pieces()[..] else { panic!() };
    assert!((laid.y - 75.0).abs() < 0.5 && (78.0..95.0).contains(&fallen.y), "{laid:?} {fallen:?}");
    world.run("expect count sand 3600");
}

#[test]
fn one_grain_does_not_stop_a_block_of_steel() {
    let mut world =
        tank(160, 30, "rect steel 10 22 20 8\nrect sand 40 29 1 1 temp 20\ntoss 20 26 240 0");
    assert!(world.settle().piece().x > 90.0);
}

#[test]
fn a_seesaw_tips_to_the_side_that_sand_is_poured_on() {
    for (x, side) in [(28, -1.0), (84, 1.0)] {
        let mut world = tank(120, 72, "triangle wall 60 58 52 71 68 71\nrect wood 25 53 71 3");
        assert!(world.settle().piece().degrees.abs() < 1.0);
        assert!(
            side * world.run(&format!("rect sand {x} 40 8 4 temp 20\ntick 60")).piece().degrees
                > 15.0
        );
    }
}

const CYLINDER: &str = "rect wall 28 30 2 70\nrect wall 50 30 2 70\nrect wall 28 98 24 2";

#[test]
fn the_gas_under_a_piston_bears_its_weight_and_lifts_it_when_it_is_heated() {
    let mut world = tank(80, 100, &format!("{CYLINDER}\nrect steel 30 14 20 14"));
    let rest = world.settle().piece().y;
    // 14 cells of steel weigh as 110 of water, and an atmosphere as 320.
    let pressure: f64 = world.sand().pressure(40, 95).unwrap().to_num();
    assert_near("pressure", pressure - 1.0, 14.0 * 7.85 / 320.0, 0.1);
    assert_near("volume", 98.0 - rest - 7.0, 68.0 / pressure, 0.05);
    assert!(world.run("heat 60 39 70 39 88 size 20 square\ntick 40").piece().y < rest - 4.0);
}

#[test]
fn steam_drives_a_piston_that_is_drawn_with_a_gap() {
    let boiler = "rect water 30 92 20 6 temp 99\nrect heater 30 98 20 1 temp 900";
    tank(80, 100, &format!("{CYLINDER}\n{boiler}\nrect steel 31 84 18 5\ntick 1"))
        .until(200, |world| world.piece().y < 60.0);
}

#[test]
fn a_box_that_does_not_quite_fill_a_shaft_sinks_to_its_floor() {
    let mut world = tank(80, 100, &format!("{CYLINDER}\nrect wood 31 60 18 10"));
    assert_eq!(world.settle().piece().y.round(), 93.0);
}

#[test]
fn a_blast_throws_a_piece_that_stands_beside_it() {
    let world = tank(
        200,
        90,
        "rect gunpowder 90 82 10 8\nrect wood 76 80 10 10\nrect steel 104 82 8 8\nrect fire 94 86 2 2\ntick 60",
    );
    assert!(world.centre(Steel).0 > 120.0, "{:?}", world.pieces());
}

#[cfg(feature = "workshop")]
#[test]
fn a_ball_and_a_piece_share_their_momentum() {
    let world = tank(
        120,
        72,
        "gravity 0 0\nrect wood 50 30 10 10\nparticle 20 35 radius 3 mass 140 velocity 90 0\ntick 30",
    );
    assert_near("momentum", 70.0 * world.piece().vx + 140.0 * world.body(0).2, 140.0 * 90.0, 0.01);
    assert!(world.piece().vx >= world.body(0).2 - 0.1);
}

#[cfg(feature = "workshop")]
#[test]
fn a_piece_lies_on_balls_and_on_a_wall_and_a_ball_on_a_raft() {
    let world = tank(
        120,
        72,
        "particle 52 68 radius 4 mass 5\nparticle 68 68 radius 4 mass 5\nrect steel 45 40 30 6\ntick 120",
    );
    assert!((world.piece().y - 61.0).abs() < 0.3, "{:?}", world.piece());
    let mut world = tank(120, 72, "wall 20 50 100 50 thickness 2\nrect stone 50 10 20 6");
    assert!((world.settle().piece().y - 46.0).abs() < 0.6);
    assert_eq!(world.run("delete wall 0").settle().piece().y.round(), 69.0);
    let world = tank(
        120,
        72,
        "rect water 0 40 120 32 temp 20\nrect wood 30 33 60 6\nparticle 60 28 radius 3 mass 60\ntick 600",
    );
    assert!((world.piece().y - 6.0 - world.body(0).1).abs() < 0.3);
}

#[test]
fn the_hand_lifts_a_piece_and_throws_it_but_takes_nothing_that_is_held() {
    let mut world = tank(200, 90, "rect steel 20 78 12 12\ncarry 26 84\ncarry 30 50\ntick 60");
    assert!((world.piece().x - 30.0).hypot(world.piece().y - 50.0) < 2.0, "{:?}", world.piece());
    for step in 1..=12 {
        world.run(&format!("carry {} {}\ntick 1", 30 + 3 * step, 50 - 2 * step));
    }
    let thrown = world.run("drop\ntick 1").piece();
    // The hand moves in steps, and the piece is slowest just before each.
    assert_near("speed", thrown.vx, 180.0, 0.15);
    assert!(world.settle().piece().x > 150.0);
    tank(
        60,
        60,
        "rect stone 0 30 20 4\ncarry 10 31\ncarry 40 10\ntick 30\nexpect count stone 80 in 0 30 20 4",
    );
}
