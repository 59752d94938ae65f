//! What is held, and what comes loose.

use super::*;

#[test]
fn what_touches_a_wall_a_device_a_side_or_the_ceiling_is_held() {
    for holder in [
        "wall 19 9 1 1",
        "heater 30 12 1 1 temp 20",
        "drain 25 14 1 1",
        "stone 0 12 20 1",
        "stone 25 0 1 10",
        "stone 30 12 30 1",
    ] {
        tank(
            60,
            40,
            &format!(
                "rect steel 20 10 10 4\nrect {holder}\ntick 60\nexpect count steel 40 in 20 10 10 4\nexpect pieces 0"
            ),
        );
    }
}

#[test]
fn it_falls_once_that_is_gone() {
    for cut in ["air 19 9 1 1", "stone 19 9 1 1"] {
        let mut world = tank(60, 40, "rect steel 20 10 10 4\nrect wall 19 9 1 1\ntick 20");
        world.run(&format!("rect {cut}")).settle().run("expect count steel 40 in 0 36 60 4");
    }
}

#[test]
fn what_stands_on_the_floor_stays_while_it_is_in_balance() {
    let mut gallows =
        tank(100, 60, "rect stone 40 30 8 30\nrect wood 48 30 12 2\ntick 60\nexpect pieces 0");
    gallows.run("rect steel 60 24 10 8\ntick 90\nexpect count steel 0 in 0 0 100 40");
    // The foot is an eighth of the height, so it tips at 7°.
    let mut tower =
        tank(100, 60, "rect stone 40 28 4 32\ngravity 75 720\ntick 60\nexpect pieces 0");
    assert_eq!(tower.run("gravity 110 720").settle().piece().degrees.round(), 90.0);
    let mut mountain = tank(200, 200, "rect stone 50 120 90 80\ntick 10\nexpect pieces 0");
    mountain.run("gravity 0 -720").settle().run("expect count stone 7200 in 0 0 200 80");
}

#[test]
fn a_wall_of_stone_on_the_floor_holds_back_a_lake() {
    let mut world = tank(100, 60, "rect stone 50 20 3 40\nrect water 0 24 50 36 temp 20");
    world.settle().run("expect pieces 0\nexpect count water 0 in 53 0 47 60");
}

#[test]
fn a_stroke_waits_for_the_pen_and_nothing_else_does() {
    let mut world = tank(
        60,
        60,
        "rect wood 40 5 6 6\ntick 1\nhold\nrect stone 5 10 10 2\ntick 30\nrect stone 15 10 10 2\ntick 30",
    );
    world.run("expect count stone 40 in 5 10 20 2\nexpect count wood 36 in 0 54 60 6\ndrop");
    assert_eq!(world.settle().pieces()[0].cells, 40);
}

#[test]
fn a_picture_stands_until_it_is_disturbed() {
    let picture = "rect stone 5 10 20 4\nrect steel 35 10 20 4\nstand\ntick 60\nexpect pieces 0";
    tank(60, 60, picture).run("rect air 5 10 1 1\ntick 60\nexpect count stone 0 in 0 0 60 50\nexpect count steel 80 in 35 10 20 4");
    tank(60, 60, picture).run("rect stone 40 1 6 4\ntick 90\nexpect count steel 0 in 0 0 60 40");
    tank(60, 60, picture).run("gravity 100 720\ntick 90\nexpect count air 2400 in 0 0 60 40");
}

#[test]
fn paint_joins_a_piece_and_wall_holds_it_again() {
    let mut world = tank(60, 60, "rect wood 20 40 12 4");
    assert_eq!(world.settle().run("rect steel 24 54 4 2").settle().piece().cells, 56);
    world.run("rect wall 19 58 1 1\ngravity 0 -720\ntick 60\nexpect pieces 0\nexpect count wood 48 in 20 56 12 4");
}

#[test]
fn a_piece_splits_where_it_is_cut_or_eaten_through() {
    let world = tank(80, 100, "rect stone 20 5 40 4\ntick 5\nrect air 39 0 2 30\ntick 1");
    assert_eq!(world.pieces().iter().map(|piece| piece.cells).collect::<Vec<_>>(), [76, 76]);
    let mut world =
        tank(80, 40, "rect glass 0 36 80 4\nrect stone 20 32 40 2\ntick 60\nrect acid 38 10 3 20");
    world.until(900, |world| world.pieces().len() >= 2);
}

#[test]
fn a_piece_conducts_melts_and_freezes_over() {
    let world =
        tank(40, 40, "rect steel 10 20 20 2\ntick 60\nheat 600 11 39 11 39 size 3\ntick 100");
    assert!(world.celsius(20, 39) > 30.0);
    tank(
        40,
        40,
        "rect ice 10 20 8 4\ntick 60\nheat 300 20 38 20 38 size 40\ntick 2\nexpect count ice 0\nexpect pieces 0",
    );
    let mut floe =
        tank(80, 60, "rect water 0 30 80 30 temp 0\nrect ice 30 22 20 7 temp -250\ntick 400");
    let ice = floe.count(Ice) as u32;
    assert!(
        ice > 170 && floe.pieces().iter().any(|piece| piece.cells > ice * 9 / 10),
        "{ice} {:?}",
        floe.pieces()
    );
    floe.run("expect count ice 0 in 0 45 80 15");
}

#[test]
fn a_speck_becomes_rubble_of_its_own_colour_and_energy() {
    let mut world = tank(20, 20, "rect stone 5 5 3 1 color ff0000\nrect wood 12 5 1 1");
    let balance = world.balance();
    world.settle().run("expect count gravel 3 in 0 18 20 2\nexpect count sawdust 1 in 0 19 20 1");
    assert_eq!(world.balance(), balance);
}

#[test]
fn a_shoot_is_rooted_in_soil_until_that_goes() {
    let mut world = tank(
        60,
        60,
        "rect wall 0 40 60 1\nrect soil 0 36 60 4\nline plant 20 35 32 18\ntick 100\nexpect pieces 0",
    );
    world.run("rect air 0 36 60 5\ntick 100\nexpect count plant 0 in 0 0 60 50");
}

#[test]
fn a_tuft_of_grass_does_not_hold_up_steel() {
    let ground = "rect wall 0 50 60 1\nrect soil 0 46 60 4\nrect plant 19 43 1 3";
    let lopsided = "rect steel 20 20 2 26\nrect steel 22 20 20 6";
    let lines = format!("{ground}\n{lopsided}\ntick 200\nexpect count steel 0 in 34 20 8 6");
    tank(60, 60, &lines);
}

#[test]
fn a_burning_tree_drops_its_crown() {
    let tree = "rect soil 0 86 80 4\nrect wood 39 30 2 56\nline plant 36 22 43 22 size 18 replacing air\ntick 60";
    let mut world = tank(
        80,
        90,
        &format!(
            "{tree}\nexpect count plant 200 to 999 in 0 0 80 35\nrect fire 35 76 10 6 replacing air"
        ),
    );
    let fuel = |world: &Tank, top| {
        [Plant, Ember].map(|fuel| {
            world.within(fuel, 0, top, 30, 30)
                + world.within(fuel, 50, top, 30, 30)
                + world.within(fuel, 30, top, 20, 30)
        })
    };
    world.until(900, |world| fuel(world, 0) == [0, 0] && fuel(world, 60).iter().sum::<i32>() > 60);
}

#[test]
fn lava_that_sets_in_water_sinks_and_leaves_nothing_hanging() {
    let mut world = tank(80, 70, "rect water 0 25 80 45\nline lava 40 10 40 12 size 12");
    let lava = world.count(Lava);
    world.run("tick 900");
    assert_eq!(world.within(Stone, 0, 56, 80, 14) as u64, lava);
}

#[test]
fn a_world_without_pieces_leaves_solids_where_they_are() {
    let setup = setup(2, 40, 40).without(Passes::PIECES);
    Tank::new(
        setup,
        "rect stone 10 5 8 4\ntoss 12 6 100 0\ncarry 12 6\ntick 30\ndrop\nexpect count stone 32 in 10 5 8 4",
    );
}
