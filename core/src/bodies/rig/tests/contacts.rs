//! Piles, stacks and soft blocks, and the faults that other engines are known for.

use super::{newer, worst_overlap};
use crate::bodies::testing::{Seen, run, seen};
use crate::testing::fast;

const CUP: &str = "wall 40 30 40 80\nwall 80 30 80 80\nwall 39.5 80 80.5 80\n";

#[test]
fn a_pyramid_of_55_boxes_stands_and_sleeps() {
    for (settings, gap) in
        [("", 0.0), ("restitution 0\n", 0.1), ("restitution 0.3\ngravity 0 720\n", 0.02)]
    {
        let boxes =
            (0..10).flat_map(|row| (0..10 - row).map(move |nth| (f64::from(row), f64::from(nth))));
        let boxes = boxes.map(|(row, nth)| {
            let (x, y) = (25.0 + (nth + row / 2.0) * (6.0 + gap), 87.0 - row * (6.0 + gap));
            format!("beam {x:.3} {y:.3} {:.3} {y:.3} thickness 6\n", x + 6.0)
        });
        let mut world = newer(&format!("{settings}{}", boxes.collect::<String>()));
        let (before, after) = (seen(&world), run(&mut world, 300));
        assert!(world.is_asleep(), "{settings}");
        assert!(
            before.iter().zip(&after).all(|(a, b)| (a.x - b.x).abs() < 0.1 && b.angle.abs() < 0.01)
        );
        assert!((after[54].y - 33.0).abs() < 0.1 && after.iter().all(|it| it.speed() == 0.0));
    }
}

#[test]
fn a_pile_wakes_when_it_is_struck_or_loses_its_floor_and_a_far_one_sleeps_on() {
    let mut world = newer(
        "restitution 0\nwall 0 60 50 60\nbeam 20 57.5 24 57.5 thickness 4\nbeam 20 53.5 24 53.5 thickness 4\n\
         beam 100 88 104 88 thickness 4\nparticle 2 4 mass 9 velocity 7.9 0\ntick 120",
    );
    assert!(seen(&world)[..3].iter().all(|it| it.speed() == 0.0) && !world.is_asleep());
    let after = run(&mut world, 25);
    assert!(after[1].speed() > 1.0 && after[2].speed() == 0.0, "{after:?}");
    world.run("delete particle 3\ntick 600", &fast()).unwrap();
    assert!(world.is_asleep());
    world.run("delete wall 0", &fast()).unwrap();
    assert!(run(&mut world, 300).iter().all(|it| it.y > 80.0));
}

#[test]
fn a_light_body_holds_up_one_that_is_a_thousand_times_as_heavy() {
    let [discs, boxes] = [
        "particle 60 88 radius 2\nparticle 60 60 radius 2",
        "beam 58 88 62 88 thickness 4\nbeam 58 60 62 60 thickness 4",
    ];
    for (two, mass, restitution) in [
        (discs, 100, 0.5),
        (discs, 1000, 0.0),
        (discs, 1000, 0.5),
        (discs, 1000, 0.8),
        (boxes, 1000, 0.2),
    ] {
        let mut world = newer(&format!("restitution {restitution}\n{two} mass {mass}"));
        for _ in 0..1500 {
            let [light, heavy] = run(&mut world, 1)[..] else { panic!() };
            assert!(
                light.y - heavy.y > 3.7 && light.y < 88.1 && heavy.y > 59.9,
                "{mass} {restitution} {light:?} {heavy:?}"
            );
        }
        world
            .run("expect position 0 60 88 within 0.1\nexpect position 1 60 84 within 0.1", &fast())
            .unwrap();
        assert!(world.is_asleep(), "{mass} {restitution}");
    }
}

#[test]
fn a_stack_of_ten_boxes_bears_a_thousand_times_the_mass_of_one() {
    let stack: String =
        (0..10).map(|n| format!("beam 55 {0} 65 {0} thickness 4\n", 88 - 4 * n)).collect();
    let mut world = newer(&format!("restitution 0\n{stack}beam 55 44 65 44 thickness 8 mass 1000"));
    assert!((0..900).all(|_| run(&mut world, 1)[10].y < 46.5));
    world.run("expect position 10 60 46 within 0.3", &fast()).unwrap();
    assert!(world.is_asleep());
}

#[test]
fn a_ball_that_is_held_against_a_wall_stays_there_when_it_is_let_go() {
    newer(
        "gravity 0 0\nwall 0 50 120 50\nparticle 60 40 radius 2\ngrab 0 60 60\ntick 200\nrelease\ntick 60\n\
         expect velocity 0 0 0 within 0.05\nexpect position 0 60 47.5 within 0.05",
    );
}

#[test]
fn the_hand_carries_a_beam_by_where_it_took_hold_and_a_pinned_body_stays_where_it_is_put() {
    newer(
        "drag 2\nbeam 40 40 60 40 mass 5000\ngrab 0 40 40\ngrab 0 70 20\ntick 900\nexpect position 0 70 30 within 0.05\n\
         particle 9 9 pinned\ngrab 1 30 20\ntick 60\nrelease\ntick 60\nexpect position 1 30 20",
    );
}

#[test]
fn a_pile_of_bouncy_balls_comes_to_rest() {
    let mut world =
        newer(&format!("restitution 0.9\n{CUP}lattice 44 34 76 76 9 12 radius 1.7 jitter 1"));
    let pile = run(&mut world, 3600);
    let inside: Vec<Seen> =
        pile.into_iter().filter(|it| (40.0..80.0).contains(&it.x) && it.y < 80.0).collect();
    assert!(inside.len() > 100 && inside.iter().all(|it| it.speed() == 0.0));
    assert!(worst_overlap(&inside) < 0.02);
}

#[test]
fn bodies_that_a_stiff_spring_presses_together_have_no_speed() {
    for (stiffness, restitution) in [(100, 1.0), (20_000, 0.9), (20_000, 1.0), (5_000_000, 0.5)] {
        newer(&format!(
            "gravity 0 0\nrestitution {restitution}\nparticle 50 40 radius 3\nparticle 56 40 radius 3\n\
             spring 0 1 stiffness {stiffness} length 2\ntick 120\nexpect calm 0.001\nexpect position 0 50 40 within 0.05"
        ));
    }
}

#[test]
fn no_single_file_of_balls_stands_up_a_wall() {
    let mut world = newer(&format!("restitution 0.3\n{CUP}lattice 41.5 78.5 41.5 50.5 1 15"));
    assert!(run(&mut world, 900).iter().all(|it| it.y > 74.0));
    let mut world = newer(&format!(
        "restitution 0.3\n{CUP}lattice 43 56 77 77 15 10 jitter 1\ntick 400\nparticle 60 20 radius 6 mass 200"
    ));
    let pile = run(&mut world, 1800);
    assert!(pile[..150].iter().all(|it| it.y > 56.0) && pile.iter().all(|it| it.speed() == 0.0));
}

#[test]
fn no_speed_takes_a_beam_through_a_thin_wall_or_a_ball_through_a_pinned_beam() {
    for speed in [300, 2000, 7000] {
        let beam = |n: i32| {
            format!(
                "beam 5 {} 15 {} thickness 0.3 velocity {speed} 0 jitter 200 spin 40\n",
                9 * n,
                9 * n + n % 4
            )
        };
        let beams: String = (1..9).map(beam).collect();
        let mut world = newer(&format!("restitution 0.6\nwall 50 -5 70 95 thickness 0.1\n{beams}"));
        assert!(
            (0..120).all(|_| run(&mut world, 1).iter().all(|it| it.x < 50.0 + (it.y + 5.0) / 5.0)),
            "{speed}"
        );
        let mut world = newer(&format!(
            "beam 60 0 60 90 thickness 0.1 pinned\nlattice 5 5 40 85 3 8 radius 0.3 velocity {speed} 0 jitter 200"
        ));
        assert!((0..120).all(|_| run(&mut world, 1)[1..].iter().all(|it| it.x < 60.0)), "{speed}");
    }
}

#[test]
fn a_box_slides_over_the_seam_of_two_walls() {
    newer(
        "friction 0\nwall 0 50 60 50\nwall 60 50 120 50\nbeam 10 47.5 16 47.5 thickness 4 velocity 40 0\n\
         tick 120\nexpect velocity 0 40 0\nexpect angle 0 0",
    );
}

const BLOCKS: &str = "gravity 0 54\nrestitution 0.2\ntemplate coil stiffness 320 damping 1.5\n\
    lattice 14 66 34 86 5 5 radius 2 link coil brace coil\nlattice 74 66 94 86 5 5 radius 2 link coil brace coil\n";

/// The least of the areas of a block's squares, whose sides were 5. One that is inside out has less than none.
fn least_area(block: &[Seen]) -> f64 {
    let corners = (0..20).filter(|n| n % 5 < 4).map(|n| [0, 1, 6, 5].map(|step| block[n + step]));
    corners
        .map(|[a, b, c, d]| ((c.x - a.x) * (d.y - b.y) - (c.y - a.y) * (d.x - b.x)) / 2.0)
        .fold(f64::MAX, f64::min)
}

#[test]
fn a_soft_block_gets_its_shape_back_however_it_is_handled_and_never_hooks_into_another() {
    for handling in [
        "grab 0 60 5\ntick 40",
        "grab 0 34 90\ntick 90",
        "throw 0 900 900\nthrow 24 -900 -900\nthrow 29 -2000 100\ntick 30",
        "grab 12 120 78\ntick 120",
        "grab 24 84 76\ntick 120\ngrab 24 84 10\ntick 30\ngrab 24 84 90\ntick 60",
        "grab 4 120 0\ntick 12\ngrab 4 0 90\ntick 12\ngrab 4 120 90\ntick 12",
    ] {
        let mut world =
            newer(&format!("{BLOCKS}{handling}\nrelease\ngravity 0 0\ndrag 1\ntick 240"));
        let bodies = seen(&world);
        assert!(bodies.chunks(25).all(|block| least_area(block) > 23.0), "{handling}");
        let away = if bodies[12].x < bodies[37].x { [15, 105] } else { [105, 15] };
        let part = format!("grab 12 {} 45\ntick 120\ngrab 37 {} 45\ntick 120", away[0], away[1]);
        world.run(&part, &fast()).unwrap();
        assert!(seen(&world)[12].distance(&seen(&world)[37]) > 60.0, "{handling}");
    }
}

/// 300 discs and boxes of about two cells, in twelve rows.
fn crowd() -> String {
    let body = |n: u32| {
        let (x, y) = (20.0 + f64::from(n % 25 * 3) + f64::from(n / 25 % 2) * 0.8, 88 - n / 25 * 3);
        match crate::math::mix(n) % 2 {
            0 => format!("particle {x} {y} radius 1.{} jitter 2\n", n % 3),
            _ => format!(
                "beam {} {y} {} {y}.2 thickness 1.{} jitter 2\n",
                x - 1.0,
                x + 1.0,
                4 + n % 5
            ),
        }
    };
    format!(
        "restitution 0.3\nwall 18 0 18 90\nwall 95 0 95 90\n{}",
        (0..300).map(body).collect::<String>()
    )
}

#[test]
fn a_crowd_falls_as_newton_says_piles_up_without_sinking_in_and_sleeps() {
    let mut world = newer(&format!(
        "{}particle 110 5 velocity 2 0\ntick 120\nexpect position 300 114 45 within 0.001",
        crowd()
    ));
    world.run("delete particle 300", &fast()).unwrap();
    let pile = run(&mut world, 1500);
    let discs: Vec<Seen> = pile.iter().copied().filter(|it| it.length == 0.0).collect();
    assert!(world.is_asleep() && worst_overlap(&discs) < 0.02, "{}", worst_overlap(&discs));
    assert!(pile.iter().all(|it| (19.0..94.0).contains(&it.x) && it.y < 89.4));
}

#[test]
fn a_crowd_of_elastic_balls_keeps_its_energy() {
    let mut world = newer("gravity 0 0\nlattice 5 5 115 85 20 15 jitter 30");
    let before = super::kinetic(&seen(&world));
    super::assert_near(super::kinetic(&run(&mut world, 3600)), before, 0.001);
}

#[test]
fn a_crowd_goes_on_from_a_snapshot_at_any_tick_as_it_would_have() {
    let edits = [
        "",
        "",
        "",
        "particle 50 20 mass 9",
        "",
        "grab 7 50 40",
        "release",
        "",
        "delete beam 40",
        "gravity 0 300",
        "gravity 9 20",
    ];
    let [mut unbroken, mut reloaded] = [(); 2].map(|()| newer(&crowd()));
    for (round, edit) in edits.into_iter().cycle().take(60).enumerate() {
        let lines = format!("{edit}\ntick {}", 1 + round % 9);
        let is_accepted = unbroken.run(&lines, &fast()).is_ok();
        assert_eq!(reloaded.run(&lines, &crate::Machine::PLAIN).is_ok(), is_accepted);
        reloaded =
            crate::testing::loaded(*reloaded.setup(), &crate::testing::saved(&reloaded)).unwrap();
        assert_eq!(reloaded.hash(), unbroken.hash(), "{round}");
    }
}
