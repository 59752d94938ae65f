//! The spheres against Newton, against each other's broad phases, and at rest.

use super::swarm::Swarm;
use crate::bodies::testing::{Seen, run, seen};
use crate::testing::{assert_exact, assert_refused, assert_sturdy, fast, machines, world};
use crate::{Capacity, ErrorKind, Machine, SceneKind, Setup, Size, Storage, World};

fn tank(width: u32, height: u32, script: &str) -> World<'static> {
    world(SceneKind::Spheres, width, height, 3, script)
}

/// Of each pair that overlaps, in diameters.
fn overlaps(spheres: &[Seen]) -> Vec<f64> {
    let (mut spheres, diameter) = (spheres.to_vec(), 2.0 * spheres[0].radius);
    spheres.sort_by(|a, b| a.x.total_cmp(&b.x));
    let pairs = spheres.iter().enumerate().flat_map(|(index, a)| {
        let near = spheres[index + 1..].iter().take_while(move |b| b.x - a.x < diameter);
        near.map(move |b| 1.0 - a.distance(b) / diameter)
    });
    pairs.filter(|&overlap| overlap > 0.0).collect()
}

fn assert_inside(spheres: &[Seen], width: f64, height: f64) {
    let fits =
        |at: f64, side: f64, radius: f64| (radius - 1e-3..side - radius + 1e-3).contains(&at);
    assert!(spheres.iter().all(|it| fits(it.x, width, it.radius) && fits(it.y, height, it.radius)));
}

#[test]
fn free_fall_follows_newton_at_any_radius_and_substep() {
    for setting in ["", "radius 0.1", "radius 2", "substeps 3"] {
        let script = format!("sphere 10 60 velocity 7 -25\ntick 60\n{setting}\ntick 120");
        let sphere = seen(&tank(120, 120, &script))[0];
        assert!((sphere.x - 31.0).hypot(sphere.y - 75.0) < 0.02, "{setting}: {sphere:?}");
        assert!((sphere.vx - 7.0).hypot(sphere.vy - 35.0) < 0.02, "{setting}: {sphere:?}");
    }
}

#[test]
fn the_slowest_drift_is_not_rounded_away() {
    tank(
        20,
        20,
        "gravity 0 0\nsphere 10 10 velocity 0.001 -0.001\ntick 6000\n\
                  expect position 0 10.1 9.9 within 0.002",
    );
}

#[test]
fn a_dropped_sphere_bounces_a_quarter_as_high_and_then_lies_on_the_floor() {
    let mut world = tank(20, 50, "sphere 10 9.5\ntick 125");
    let top = (0..120).map(|_| run(&mut world, 1)[0].y).fold(50.0, f64::min);
    assert!((top - 39.5).abs() < 0.1, "{top}");
    world.run("tick 600\nexpect position 0 10 49.5 within 0\nexpect calm 0", &fast()).unwrap();
}

#[test]
fn a_collision_keeps_momentum_and_gains_no_energy() {
    let script = "gravity 0 0\nsphere 20 30 velocity 20 0\nsphere 30 30.5 velocity -4 0\ntick 60";
    let [a, b] = seen(&tank(80, 60, script))[..] else { panic!() };
    assert!((a.vx + b.vx - 16.0).abs() < 0.05 && (a.vy + b.vy).abs() < 0.05, "{a:?} {b:?}");
    assert!(b.vy > 4.0 && a.speed().powi(2) + b.speed().powi(2) < 416.0, "{a:?} {b:?}");
}

#[test]
fn a_pile_100_deep_comes_to_rest_with_little_overlap() {
    let spheres =
        seen(&tank(115, 125, "fill 13000\ntick 1500\nexpect calm 0.05\nexpect bodies 13000"));
    let overlaps = overlaps(&spheres);
    assert!(overlaps.len() > 26_000, "a pile that stands has two contacts a sphere");
    assert!(overlaps.iter().sum::<f64>() / (overlaps.len() as f64) < 0.02);
    assert!(overlaps.iter().all(|&overlap| overlap < 0.1));
    assert_inside(&spheres, 115.0, 125.0);
    let depth = 2.0 * spheres.iter().map(|it| 125.0 - it.y).sum::<f64>() / 13_000.0;
    assert!((96.0..103.0).contains(&depth), "a close packing is 97.9 deep, and this {depth}");
}

#[test]
fn every_broad_phase_on_every_machine_gives_the_same_bits() {
    let script = "fill 301\nsphere 3 3 velocity 700 300\nemitter 30 4 -30 9 90 width 5 sweep 40 1\n\
                  tick 50\npush 20 24 6\nsphere 9 9\nsphere 9 9\ntick 30\ngravity -60 -9\ntick 60";
    let mut tests = vec![];
    let hash = tank(41, 27, script).hash();
    for phase in ["grid", "quadtree", "brute"] {
        for machine in machines() {
            let mut world = tank(41, 27, &format!("broadphase {phase}"));
            world.run(script, &machine).unwrap();
            assert_eq!(world.hash(), hash, "{phase}");
            tests.push(world.spheres().unwrap().pair_tests());
        }
    }
    let [grid, quadtree, brute] = [0, 1, 2].map(|phase| tests[phase * machines().len()]);
    assert_eq!(brute, 10 * 394 * 393 / 2);
    assert!(grid < quadtree && quadtree < brute / 5, "{tests:?}");
    assert!(tests[1] > 2 * tests[0], "the lanes test each pair from both sides: {tests:?}");
}

#[test]
fn a_pile_that_is_cut_into_many_jobs_matches_the_plain_loop() {
    let script = "gravity 30 60\nfill 9001\npush 70 90 20\ntick 40";
    let hashes = machines().map(|machine| {
        let mut world = tank(130, 100, "");
        world.run(script, &machine).unwrap();
        world.hash()
    });
    assert_eq!(hashes, [hashes[0]; 5]);
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config::with_cases(48))]

    #[test]
    fn any_crowd_stays_in_its_box_and_the_grid_misses_no_contact(
        (width, height) in (4u32..40, 4u32..40),
        gravity in -10_000..10_000,
        spheres in proptest::collection::vec((0..=10, 0..=10, -900..900, -30..30), 1..18),
    ) {
        let line = |&(x, y, vx, vy): &(i32, i32, i32, i32)| {
            format!("sphere {}% {}% velocity {vx} {vy}\n", x * 10, y * 10)
        };
        let script = format!("gravity 9 {gravity}\n{}tick 40", spheres.iter().map(line).collect::<String>());
        let grid = tank(width, height, &script);
        assert_inside(&seen(&grid), width.into(), height.into());
        assert_eq!(grid.hash(), tank(width, height, &format!("broadphase brute\n{script}")).hash());
    }
}

#[test]
fn spheres_placed_in_one_spot_part_round_it_and_get_no_speed() {
    for count in [2, 5, 200] {
        let script = format!("gravity 0 0\n{}tick 60", "sphere 30 30\n".repeat(count));
        let spheres = seen(&tank(60, 60, &script));
        assert!(overlaps(&spheres).iter().all(|&overlap| overlap < 0.002), "{count}");
        assert!(spheres.iter().all(|it| it.speed() < 0.7), "{count}");
        // A close packing of n has a radius of 0.53 √n diameters.
        let furthest =
            spheres.iter().map(|it| (it.x - 30.0).hypot(it.y - 30.0)).fold(0.0, f64::max);
        assert!(furthest < (count as f64).sqrt(), "{count}: {furthest}");
    }
}

#[test]
fn a_sphere_placed_inside_another_shares_the_move_and_leaves_the_rest_alone() {
    let touching = "gravity 0 0\nsphere 10 10\nsphere 11 10\nsphere 30 30\ntick 5";
    let mut world = tank(60, 60, &format!("{touching}\nsphere 30.4 30\nexpect position 3 30.4 30"));
    let after = "tick 30\nexpect position 2 29.7 30 within 0.02\nexpect position 3 30.7 30 within 0.02\n\
                 expect position 0 10 10 within 0\nexpect position 1 11 10 within 0\nexpect calm 0";
    world.run(after, &fast()).unwrap();
}

#[test]
fn spheres_that_grow_make_room_and_do_not_explode() {
    let spheres = seen(&tank(30, 60, "fill 120\ntick 120\nradius 0.7\ntick 2"));
    assert!(spheres.iter().all(|it| it.speed() < 3.0));
    assert!(overlaps(&spheres).iter().all(|&overlap| overlap < 0.02));
}

#[test]
fn fill_builds_from_the_floor_around_what_is_there_and_up_to_touching() {
    let spheres = seen(&tank(20, 20, "sphere 7.3 19\nsphere 5 2\nfill 50\nfill 40"));
    assert!(spheres[2..].iter().all(|it| it.y > 14.0 && it.speed() == 0.0));
    assert!(overlaps(&spheres).iter().all(|&overlap| overlap < 0.04));
    assert_inside(&seen(&tank(20, 20, "fill 400\nexpect bodies 400")), 20.0, 20.0);
}

#[test]
fn an_emitter_pours_its_number_and_waits_while_it_is_blocked() {
    let mut world = tank(30, 30, "gravity 0 0\nemitter 15 1 0 9 500 width 3.5\ntick 61");
    assert_eq!(seen(&world).len(), 3 * 9, "three abreast, 1.125 apart, at 9 cells a second");
    world.run("gravity 0 20\ntick 2400\nexpect bodies 500", &fast()).unwrap();
    let blocked = seen(&tank(3, 8, "emitter 1.5 5 0 5 20\ntick 300"));
    assert!(blocked.len() < 20 && overlaps(&blocked).iter().all(|&overlap| overlap < 0.05));
}

#[test]
fn a_push_clears_its_disc_and_a_pull_holds_spheres_in_the_air() {
    let within = |spheres: Vec<Seen>, y: f64, radius: f64| {
        spheres.iter().filter(|it| (it.x - 20.0).hypot(it.y - y) < radius).count()
    };
    assert_eq!(within(seen(&tank(40, 40, "fill 300\npush 20 40 8\ntick 180")), 36.0, 3.0), 0);
    let mut world = tank(40, 40, "spray 20 10 5\npull 20 10 9\ntick 180");
    assert!(within(seen(&world), 10.0, 6.0) > 20);
    world.run("release\ntick 300", &fast()).unwrap();
    assert_eq!(within(seen(&world), 10.0, 20.0), 0);
}

#[test]
fn a_million_spheres_fit_in_48_bytes_each() {
    assert!(Swarm::storage_words(1_000_000) * 8 <= 48_000_000);
    tank(1100, 1000, "fill 1000000\ntick 1\nexpect bodies 1000000");
}

#[test]
fn borrowed_storage_gives_the_same_hash_and_refuses_one_sphere_too_many() {
    let setup = Setup::new(SceneKind::Spheres).with_size(Size::new(16, 16)).with_seed(3);
    let capacity = Capacity::NONE.with_spheres(101);
    let mut words = vec![u64::MAX; World::storage_words(&setup, &capacity)];
    let mut world = World::new(setup, Storage::borrowed(&mut words, capacity)).unwrap();
    let script = "fill 60\nemitter 8 1 3 9 41 width 4\ntick 200";
    world.run(script, &Machine::SERIAL).unwrap();
    assert_eq!(world.execute("sphere 8 2", &mut ()).unwrap_err().kind(), ErrorKind::Full);
    assert_eq!(world.hash(), tank(16, 16, script).hash());
}

#[test]
fn a_refused_command_names_the_cause_and_changes_nothing() {
    let mut world = tank(20, 10, "fill 150");
    for (line, cause) in [
        ("fill 60", "the lattice has room for"),
        ("fill 5000000", "from 0 to 4000000"),
        ("fill 120%", "the percentage must be from 0 to 100"),
        ("emitter 5 1 0 9 100", "231 spheres of radius 0.5 fit in 20x10, not 250"),
        ("emitter 5 1 0 0 10", "needs more velocity"),
        ("radius 1", "57 spheres of radius 1 fit in 20x10, not 150"),
        ("radius 0", "must be from 0.01 to 5, not 0"),
        ("sphere 21 5", "the x must be from 0 to 20"),
        ("sphere 5 5 velocity 0 1e6", "must be from -2400 to 2400"),
        ("colors 149 102030405060", "there are 150 spheres"),
        ("colors 0 12345", "six hex digits each"),
        ("broadphase octree", "unknown broad phase"),
        ("expect bodies 151", "expected 151 bodies, found 150"),
    ] {
        assert_refused(&mut world, line, cause);
    }
}

#[test]
fn every_command_replays_and_survives_a_snapshot_on_every_machine() {
    assert_exact(
        SceneKind::Spheres,
        "preset marbles\ntick 60\nstop\nradius 0.9\nsubsteps 7\nfill 10%\nsphere 9 9 velocity 3 4\n\
         palette 9 102030 405060\nspray 30 10 6\nemitter 50 5 -20 0 300 width 4 sweep 20 1.5\n\
         colors 2 ff0000FF00ff\ngravity 3 40\npush 9 40 7\ntick 20\nrelease\nbroadphase quadtree\n\
         pull 30 30 9\nattractor 9 9 20\ntick 20",
    );
}

#[test]
fn no_extreme_value_breaks_a_command_a_tick_or_a_picture() {
    let shapes = [
        "sphere _ _",
        "sphere 1 1 velocity _ _",
        "fill 9",
        "emitter 1 1 _ _ 9 width _",
        "emitter _ _ 9 9 9 sweep _ _",
        "spray _ _ _",
        "push _ _ _",
        "pull 1 _ _",
        "attractor 1 1 _",
        "gravity _ _",
        "radius _",
        "substeps _",
        "palette _ 102030",
        "colors _ 102030",
        "broadphase quadtree",
        "broadphase grid",
    ];
    assert_sturdy(SceneKind::Spheres, &shapes);
}

#[test]
fn every_preset_has_spheres_in_motion_at_the_size_of_any_screen() {
    for (width, height) in [(16, 8), (24, 24), (80, 44), (60, 200), (1024, 768)] {
        for preset in SceneKind::Spheres.presets() {
            let spheres = seen(&tank(width, height, &format!("preset {}\ntick 20", preset.name())));
            assert!(spheres.iter().any(|it| it.speed() > 0.5), "{} in {width}", preset.name());
        }
    }
}
