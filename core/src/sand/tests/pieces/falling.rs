use super::*;

#[test]
fn a_piece_falls_as_newton_says_whatever_its_mass_and_the_gravity() {
    for (element, gravity) in [("wood", 720.0), ("steel", 720.0), ("stone", 20.0), ("wood", 1.0)] {
        let script = format!("gravity 0 {gravity}\nrect {element} 20 4 12 6\ntick 54");
        let piece = tank(50, 400, &script).piece();
        assert_near("distance", piece.y - 7.0, gravity * 0.9 * 0.9 / 2.0, 0.005);
        assert_near("speed", piece.vy, gravity * 0.9, 0.005);
    }
}

#[test]
fn it_lands_whole_on_the_side_that_gravity_points_to_and_sleeps() {
    for (gravity, region) in [
        ("0 720", "0 54 60 6"),
        ("0 -720", "0 0 60 6"),
        ("720 0", "48 0 12 60"),
        ("-720 0", "0 0 12 60"),
    ] {
        let mut world = tank(60, 60, &format!("gravity {gravity}\nrect stone 24 27 12 6"));
        world.settle().run(&format!("expect count stone 72 in {region}"));
    }
}

#[test]
fn what_lands_square_stays_where_it_lands() {
    for shape in ["rect steel 59 5 3 30", "line stone 60 15 60 15 size 12", "rect wood 50 5 20 4"] {
        let mut world = tank(120, 100, &format!("{shape}\ntick 1"));
        let (start, end) = (world.piece(), world.settle().piece());
        assert!((end.x - start.x).abs() < 0.2 && end.degrees.abs() < 0.5, "{shape}: {end:?}");
    }
}

#[test]
fn no_throw_passes_a_floor_one_cell_thick() {
    for throw in 0..120 {
        let (element, gravity) = (["wood", "steel"][throw % 2], [720, 720, 7200][throw % 3]);
        let rod =
            format!("rect {element} 45 {} {} {}", 20 + throw % 7, 4 + throw % 27, 1 + throw % 4);
        let toss = format!(
            "toss 46 {} {} 720 spin {}",
            20 + throw % 7,
            throw % 5 * 60,
            throw as i32 % 21 * 3 - 30
        );
        let mut world =
            tank(120, 110, &format!("gravity 0 {gravity}\nrect wall 0 90 120 1\n{rod}\n{toss}"));
        for _ in 0..60 {
            world.run("tick 1\nexpect count air 2280 in 0 91 120 19");
        }
    }
}

#[test]
fn a_heavy_block_does_not_press_a_plank_through_a_thin_floor() {
    let mut world =
        tank(80, 300, "rect wall 0 280 80 1\nrect wood 20 277 40 2\nrect steel 28 10 24 24");
    world.settle().run("expect count air 1520 in 0 281 80 19");
    world.run("expect count steel 576 in 0 253 80 26");
}

#[test]
fn a_post_that_leans_beyond_its_foot_topples_and_one_that_does_not_stays() {
    let mut leaning = tank(120, 60, "line wood 40 59 50 25 size 3");
    leaning.settle().run("expect count wood 0 in 0 0 120 54");
    assert!(leaning.piece().x > 55.0);
    tank(120, 60, "line wood 40 59 42 25 size 5\ntick 200\nexpect pieces 0");
}

#[test]
fn dominoes_fall_in_turn() {
    let row: String = (0..8).map(|nth| format!("rect wood {} 38 3 22\n", 21 + 13 * nth)).collect();
    let mut world = tank(160, 60, &format!("line wood 6 59 14 38 size 3\n{row}"));
    for nth in 0..8 {
        world.until(100, |world| {
            world.pieces().get(nth + 1).is_some_and(|piece| piece.degrees > 10.0)
        });
        assert!(world.pieces().iter().skip(nth + 2).all(|piece| piece.degrees < 5.0));
    }
    assert!(world.settle().pieces()[1..].iter().all(|piece| piece.degrees > 70.0));
}

#[test]
fn ten_boxes_stack_and_come_to_exact_rest() {
    for (element, width, height) in
        [("wood", 12, 8), ("stone", 8, 8), ("steel", 14, 5), ("wood", 10, 10)]
    {
        let place =
            |nth: i32| format!("{} {}", 40 + nth * 7 % 3 / 2, 130 - (height + 2) * (nth + 1));
        let boxes: String = (0..10)
            .map(|nth| format!("rect {element} {} {width} {height}\n", place(nth)))
            .collect();
        let mut pieces = tank(100, 130, &boxes).settle().pieces();
        pieces.sort_by(|a, b| b.y.total_cmp(&a.y));
        for (nth, piece) in (0..10).zip(pieces) {
            assert!(
                (piece.y - 130.0 + (f64::from(nth) + 0.5) * f64::from(height)).abs() < 0.25,
                "{piece:?}"
            );
            assert!(piece.degrees.abs() < 1.5, "{piece:?}");
        }
    }
}

#[test]
fn a_block_slides_as_far_as_its_friction_of_a_half_allows() {
    let mut world = tank(160, 30, "rect steel 10 24 20 6\ntoss 20 26 240 0");
    assert_near("distance", world.settle().piece().x - 20.0, 240.0 * 240.0 / 720.0, 0.03);
}

#[test]
fn two_pieces_keep_their_momentum_when_they_meet() {
    let mut world = tank(
        200,
        80,
        "gravity 0 0\nrect stone 10 35 10 10\nrect wood 50 32 10 10\ntoss 12 40 120 0\ntick 40",
    );
    let [stone, wood] = world.pieces()[..] else { panic!() };
    assert!(wood.vx > 50.0);
    assert_near("momentum", 2.7 * stone.vx + 0.7 * wood.vx, 2.7 * 120.0, 0.01);
    assert!((2.7 * stone.vy + 0.7 * wood.vy).abs() < 1.0);
    world.run("expect count stone 100\nexpect count wood 100");
}
