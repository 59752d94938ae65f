//! Holes, pipes, taps and walls.

use super::*;

#[test]
fn a_tank_drains_as_torricelli_says() {
    for (depth, hole, is_in_side) in [
        (30, 1, true),
        (30, 6, false),
        (60, 2, true),
        (60, 3, false),
        (60, 10, true),
        (100, 4, true),
        (100, 6, false),
    ] {
        let floor = depth + 10;
        let mut world = tank(
            200,
            depth + 90,
            &format!("rect wall 0 0 81 {}\nrect air 0 0 80 {floor}", floor + 1),
        );
        world.run(&format!("rect water 0 10 80 {depth} temp 20"));
        let (opening, sill) = match is_in_side {
            true => (format!("80 {} 1 {hole}", floor - 4 - hole), 4.0 + f64::from(hole) / 2.0),
            false => (format!("37 {floor} {hole} 1"), 0.0),
        };
        let head = |world: &Tank| f64::from(world.within(Water, 0, 0, 80, floor)) / 80.0 - sill;
        let first = head(world.run(&format!("rect air {opening}\ntick 15")));
        let ticks = world.until(900, |world| head(world) < 0.6 * first);
        let ideal = f64::from(hole) * (2.0 * G).sqrt() * f64::from(ticks) / (2.0 * 80.0);
        assert_near(&opening, (first.sqrt() - head(&world).sqrt()) / ideal, 0.6, 0.2);
    }
}

#[test]
fn a_primed_siphon_drains_its_tank_and_an_empty_one_does_not() {
    let tube = "rect wall 4 20 32 21\nrect air 5 20 30 20\nrect water 5 23 30 17
        rect wall 24 10 6 27\nrect wall 24 10 26 6\nrect wall 44 10 6 42";
    let bore = "rect BORE 26 12 2 26\nrect BORE 26 12 22 2\nrect BORE 46 12 2 40\ntick 900";
    let left = ["water", "air"].map(|filling| {
        tank(80, 70, tube).run(&bore.replace("BORE", filling)).within(Water, 5, 20, 30, 20)
    });
    assert!(left[0] < 120 && left[1] > 400, "{left:?}");
}

#[test]
fn vessels_level_through_a_pipe_one_cell_wide() {
    for row in [48, 49] {
        let mut world = tank(
            60,
            50,
            &format!("rect wall 20 0 20 50\nrect air 20 {row} 20 1\nrect water 0 10 20 40 temp 20"),
        );
        world.until(1200, |world| world.0.is_asleep());
        assert!(
            world.within(Water, 0, 0, 20, 50).abs_diff(world.within(Water, 40, 0, 20, 50)) < 20
        );
    }
}

#[test]
fn a_fountain_rises_to_near_its_head() {
    let mut world = tank(
        200,
        100,
        "rect wall 100 0 2 88\nrect wall 100 86 60 2\nrect wall 158 86 2 14
        rect water 0 16 100 84\nrect water 100 88 58 12\nrect air 135 86 3 2\ntick 40",
    );
    let mut rises: Vec<_> = (0..60)
        .map(|_| {
            world.run("tick 1");
            86 - (0..86).find(|&y| world.within(Water, 104, 0, 90, y) >= 5).unwrap()
        })
        .collect();
    rises.sort_unstable();
    assert_near("rise", rises[30].into(), (86 - world.top(Water, 50)).into(), 0.25);
}

#[test]
fn a_tap_pours_a_stream_as_wide_as_itself() {
    for (tap, width) in
        [("rect tap 30 0 1 1", 1), ("rect tap 30 0 6 1", 6), ("line tap 32 6 32 6 size 5", 5)]
    {
        let mut world = tank(60, 100, &format!("rect drain 0 99 60 1\n{tap}\ntick 30"));
        for _ in 0..30 {
            let stream = world.run("tick 1").within(Water, 30, 0, width, 60);
            let strays = world.within(Water, 0, 0, 60, 60) - stream;
            assert!(stream >= 10 * width && strays <= stream / 10, "{tap}: {strays}");
        }
    }
}

#[test]
fn a_large_round_tap_pours_nothing_from_its_top() {
    let mut world = tank(60, 100, "rect drain 0 99 60 1\nline tap 30 14 30 14 size 20");
    assert!((0..200).all(|_| world.run("tick 1").within(Water, 0, 0, 60, 14) == 0));
    assert!(world.count(Water) > 200);
}

#[test]
fn no_current_passes_a_thin_wall_at_any_slant() {
    for wall in ["0 0 59 59", "0 59 58 0", "0 33 59 47", "20 0 33 59", "31 0 31 59"] {
        let wall = format!("line wall {wall}");
        let inside = tank(60, 60, &format!("{wall}\nflood steel 1 30")).places(Steel);
        for gravity in ["0 720", "720 0", "0 -720", "-300 600", "4000 4000"] {
            let mut world =
                tank(60, 60, &format!("{wall}\nflood water 1 30 percent 70\ngravity {gravity}"));
            let water = world.count(Water);
            world.run("tick 80\nstir 0 0 60 60 360 -360 size 50\ntick 80");
            assert!(
                world.count(Water) == water
                    && world.places(Water).iter().all(|place| inside.binary_search(place).is_ok())
            );
        }
    }
}
