//! The rig against the laws that it claims to obey.

use std::f64::consts::TAU;

use crate::bodies::testing::{Seen, run, seen};
use crate::testing::{assert_exact, assert_refused, assert_sturdy, fast, world};
use crate::{SceneKind, World};

fn rig(script: &str) -> World<'static> {
    world(SceneKind::Workshop, 120, 90, 1, script)
}

fn kinetic(bodies: &[Seen]) -> f64 {
    bodies.iter().map(|it| it.mass * it.speed().powi(2) / 2.0).sum()
}

fn momentum(bodies: &[Seen]) -> [f64; 2] {
    bodies.iter().fold([0.0; 2], |[x, y], it| [x + it.mass * it.vx, y + it.mass * it.vy])
}

fn worst_overlap(bodies: &[Seen]) -> f64 {
    let pairs =
        bodies.iter().enumerate().flat_map(|(i, a)| bodies[..i].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| a.radius + b.radius - a.distance(b)).fold(0.0, f64::max)
}

/// Unequal particles on a lattice, with velocities of up to `speed` each way.
fn crowd(count: u32, columns: u32, speed: u32) -> String {
    let line = |n: u32| {
        let draw = |salt: u32| f64::from(crate::math::mix(n * 4 + salt + 1) % 1000) / 1000.0;
        let [vx, vy] = [0, 1].map(|axis| (draw(axis) * 2.0 - 1.0) * f64::from(speed));
        let (x, y) = (f64::from(4 + n % columns * 6) + draw(0), 4 + n / columns * 6);
        let (radius, mass) = (0.5 + 2.0 * draw(2), 0.2 + 20.0 * draw(3));
        format!("particle {x} {y} radius {radius} mass {mass} velocity {vx} {vy}\n")
    };
    (0..count).map(line).collect()
}

#[test]
fn a_thrown_particle_follows_a_parabola() {
    rig("particle 10 50 velocity 30 -25\ntick 120\n\
         expect position 0 70 40 within 0.001\nexpect velocity 0 30 15 within 0.001");
}

#[test]
fn a_head_on_collision_gives_the_textbook_velocities() {
    for (restitution, after) in [(1.0, [-12.5, 2.5]), (0.6, [-8.0, 1.0]), (0.0, [-1.25, -1.25])] {
        let bodies = seen(&rig(&format!(
            "gravity 0 0\nrestitution {restitution}\nparticle 50 40 velocity 10 0\n\
             particle 60 40 mass 3 radius 2 velocity -5 0\ntick 60"
        )));
        assert!((bodies[0].vx - after[0]).abs() < 1e-4, "{bodies:?}");
        assert!((bodies[1].vx - after[1]).abs() < 1e-4, "{bodies:?}");
    }
}

#[test]
fn collisions_keep_momentum_at_any_restitution() {
    for restitution in [0.0, 0.7, 1.0] {
        let script = format!(
            "gravity 0 0\nrestitution {restitution}\nlattice 480 480 520 520 8 8 radius 2 jitter 30\n\
             particle 440 503 radius 9 mass 70 velocity 60 0"
        );
        let mut world = world(SceneKind::Workshop, 1000, 1000, 1, &script);
        let before = momentum(&seen(&world));
        let bodies = run(&mut world, 120);
        let after = momentum(&bodies);
        assert!(bodies[64].vx < 55.0, "the large one struck nothing");
        assert!(
            (0..2).all(|axis| (after[axis] - before[axis]).abs() < 0.01),
            "{before:?} {after:?}"
        );
    }
}

#[test]
fn a_gas_of_unequal_particles_keeps_its_energy_for_a_minute() {
    let mut world =
        rig(&format!("gravity 0 0\nwall 70 20 100 70 thickness 3\n{}", crowd(100, 10, 40)));
    let before = kinetic(&seen(&world));
    assert!((kinetic(&run(&mut world, 3600)) / before - 1.0).abs() < 1e-4);
}

#[test]
fn under_gravity_it_keeps_the_sum_of_kinetic_and_potential_energy() {
    let total = |bodies: &[Seen]| {
        kinetic(bodies) + bodies.iter().map(|it| it.mass * 20.0 * (90.0 - it.y)).sum::<f64>()
    };
    let mut world = rig(&crowd(100, 10, 20));
    let before = total(&seen(&world));
    let after = total(&run(&mut world, 3600));
    assert!((after / before - 1.0).abs() < 0.01, "{before} {after}");
    let [kinetic, potential] = world.workshop().unwrap().energy();
    assert!(((kinetic + potential) as f64 / after - 1.0).abs() < 1e-4);
}

#[test]
fn a_bounce_keeps_the_speed_that_the_particle_and_the_wall_allow() {
    rig("gravity 0 0\nrestitution 0.8\nwall 60 0 60 90 bounce 0.5\nparticle 50 20 velocity 20 5\n\
         particle 50 50 velocity 20 0 restitution 1\nparticle 10 70 velocity -20 0\ntick 60\n\
         expect velocity 0 -8 5\nexpect velocity 1 -10 0\nexpect velocity 2 16 0");
}

#[test]
fn overlap_is_shared_by_inverse_mass_and_gives_no_speed() {
    rig("gravity 0 0\nparticle 50 40\nparticle 51 40 mass 3\ntick 30\n\
         expect position 0 49.25 40\nexpect position 1 51.25 40\nexpect calm 0");
}

#[test]
fn two_particles_collide_with_the_lower_of_their_own_restitutions_also_in_free_fall() {
    for (own, [first, second]) in [("0", [5, 5]), ("0.6", [2, 8]), ("auto", [0, 10])] {
        rig(&format!(
            "particle 50 9 velocity 10 0\nparticle 55 9 restitution {own}\ntick 60\n\
             expect velocity 0 {first} 20 within 0.001\nexpect velocity 1 {second} 20 within 0.001"
        ));
    }
}

#[test]
fn on_a_slope_a_particle_slides_or_stays_by_coulombs_law() {
    // Gravity is 10 along the floor and 20 into it, so it gains 10 - 20 x friction a second.
    for (friction, gain) in [(0.0, 10.0), (0.2, 6.0), (0.45, 1.0), (0.55, 0.0)] {
        for way in [1.0, -1.0] {
            let (along, speed) = (10.0 * way, 2.0 * gain * way);
            rig(&format!(
                "gravity {along} 20\nrestitution 0\nfriction {friction}\nparticle 60 89\ntick 120\n\
                 expect velocity 0 {speed} 0 within 0.02"
            ));
        }
    }
}

#[test]
fn more_grains_than_a_particle_has_contacts_lie_still_on_a_boulder() {
    let grain = |n: i32| {
        let (sin, cos) = (f64::from(n) * 0.05).sin_cos();
        format!("particle {} {} radius 0.5\n", 60.0 + 30.499 * sin, 59.0 - 30.499 * cos)
    };
    let grains: String = (-6..=6).map(grain).collect();
    let mut world = rig(&format!(
        "restitution 0\nfriction 1\nparticle 60 59 radius 30 pinned\n{grains}tick 30"
    ));
    let (before, after) = (seen(&world), run(&mut world, 600));
    assert!(before.iter().zip(&after).all(|(a, b)| a.distance(b) < 0.001));
    assert!(after[1..].iter().all(|it| (it.distance(&after[0]) - 30.5).abs() < 0.01));
    let grains = &world.workshop().unwrap().rig.particles[1..];
    assert!(grains.iter().all(|grain| grain.touching == 1), "each remembers its own contact");
}

#[test]
fn a_particle_at_rest_falls_when_the_wall_under_it_gets_thinner() {
    rig(
        "restitution 0\ntemplate plank thickness 10\nwall 0 60 120 60 from plank\nparticle 60 54\n\
         tick 60\ntemplate plank thickness 2\ntick 30\nexpect position 0 60 56.5 within 0.02",
    );
}

#[test]
fn two_in_one_spot_part_at_fifteen_radii_a_second() {
    let pair = seen(&rig("gravity 0 0\nlattice 60 45 60 45 2 1 radius 4\ntick 4"));
    assert!((pair[0].distance(&pair[1]) - 4.0).abs() < 0.05, "{pair:?}");
}

#[test]
fn a_crowd_in_one_spot_parts_gently() {
    let bodies = seen(&rig("gravity 0 0\nlattice 60 45 60 45 20 1\ntick 240\nexpect calm 0"));
    assert!(worst_overlap(&bodies) < 0.01);
    assert!(bodies.iter().all(|it| (it.x - 60.0).hypot(it.y - 45.0) < 8.0));
}

#[test]
fn a_corner_turns_a_particle_by_the_line_from_the_corner_to_its_centre() {
    // The corner is at (60, 40), and the centre passes 1.2 above it with a radius of 2. So the
    // normal is (-0.8, -0.6), and (10, 0) becomes (10 - 16 x 0.8, -16 x 0.6).
    rig("gravity 0 0\nwall 60 45 90 45 thickness 10\nparticle 50 38.8 radius 2 velocity 10 0\n\
         tick 90\nexpect velocity 0 -2.8 -9.6");
}

#[test]
fn a_slanted_wall_is_a_mirror() {
    rig(
        "gravity 0 0\nwall 40 20 80 60\nparticle 40 40 velocity 20 0\ntick 90\nexpect velocity 0 0 20",
    );
}

#[test]
fn no_speed_takes_a_particle_through_a_thin_wall() {
    for (radius, speed) in [(1.0, 900), (0.1, 900), (0.01, 7000)] {
        let mut world = rig(&format!(
            "wall 50 -5 70 95 thickness 0.2\n\
             lattice 5 5 40 85 3 8 radius {radius} velocity {speed} 0 jitter 400"
        ));
        for _ in 0..120 {
            assert!(run(&mut world, 1).iter().all(|it| it.x < 50.0 + (it.y + 5.0) / 5.0));
        }
    }
}

#[test]
fn a_great_weight_does_not_press_a_particle_through_a_wall() {
    let bodies = seen(&rig("gravity 0 720\nrestitution 0\nwall 0 60 120 60 thickness 0.2\n\
         particle 60 59.7 radius 0.1 mass 0.001\nparticle 60 20 radius 9 mass 100000\ntick 120"));
    assert!(bodies.iter().all(|it| it.y < 60.0));
}

#[test]
fn a_piled_box_comes_to_rest() {
    for (gravity, slowest) in [(20, 0.01), (720, 0.1)] {
        let script = format!("gravity 0 {gravity}\nrestitution 0.8\n{}", crowd(150, 8, 10));
        let bodies = run(&mut world(SceneKind::Workshop, 52, 120, 1, &script), 1500);
        let fastest = bodies.iter().map(Seen::speed).fold(0.0, f64::max);
        assert!(fastest < slowest, "{fastest} under {gravity}");
        assert!(worst_overlap(&bodies) < 0.01, "{}", worst_overlap(&bodies));
    }
}

#[test]
fn a_spring_swings_with_the_period_of_its_reduced_mass_and_keeps_its_amplitude() {
    for (stiffness, a, b) in
        [(50.0, 1.0, 1.0), (300.0, 2.0, 7.0), (2.0, 0.5, 900.0), (4e3, 1.0, 3.0)]
    {
        let mut world = rig(&format!(
            "gravity 0 0\nparticle 40 30 mass {a}\nparticle 52 46 mass {b}\n\
             spring 0 1 stiffness {stiffness} length 16"
        ));
        let pace = f64::sqrt(stiffness * (a + b) / (a * b));
        let mut crossings = vec![];
        let mut last = 4.0;
        for tick in 1..=1800 {
            let bodies = run(&mut world, 1);
            let stretch = bodies[0].distance(&bodies[1]) - 16.0;
            let speed = (bodies[0].vx - bodies[1].vx).hypot(bodies[0].vy - bodies[1].vy);
            assert!((stretch.hypot(speed / pace) / 4.0 - 1.0).abs() < 0.002);
            if last > 0.0 && stretch <= 0.0 {
                crossings.push((f64::from(tick) + stretch / (last - stretch)) / 60.0);
            }
            last = stretch;
        }
        let period = (crossings.last().unwrap() - crossings[0]) / (crossings.len() - 1) as f64;
        assert!((period * pace / TAU - 1.0).abs() < 0.001, "{stiffness}: {period}");
    }
}

#[test]
fn a_damped_spring_decays_at_its_rate_and_ends_at_hookes_stretch() {
    let mut world = rig(
        "particle 60 10 pinned\nparticle 60 30 mass 2\nspring 0 1 stiffness 8 damping 1\ntick 0",
    );
    // It starts 5 above its rest, and each period of 2π / √(4 - 1/16) s leaves e^(-t/4) of that.
    let after = run(&mut world, 190)[1].y;
    assert!((35.0 - after - 5.0 * f64::exp(-190.0 / 240.0)).abs() < 0.01, "{after}");
    world.run("tick 2400\nexpect position 1 60 35\nexpect calm 0.001", &fast()).unwrap();
}

#[test]
fn too_high_a_stiffness_is_limited_with_a_warning_and_stays_bounded() {
    let mut world = rig("gravity 0 0\ntemplate rod stiffness 9000000000 damping 0\n\
         lattice 40 30 70 60 6 6 radius 0.1 mass 0.01 jitter 5 link rod brace rod");
    let warning = world.take_warning().unwrap();
    assert!(warning.message().contains("its stiffness is limited to"), "{warning}");
    let before = kinetic(&seen(&world));
    (0..300).for_each(|_| assert!(kinetic(&run(&mut world, 1)) < 1.5 * before));
    assert_eq!(rig("lattice 9 9 19 9 2 1\nspring 0 1 stiffness 90000").take_warning(), None);
}

#[test]
fn a_template_changes_the_things_made_from_it_and_no_others() {
    let mut world =
        rig("gravity 0 0\nparticle 20 20 from ball\nparticle 40 20 from bead\nparticle 60 20\n\
         spring 0 1 from coil\ntemplate ball radius 4 mass 9\ntemplate coil length 12 damping 30\n\
         wall 50 25 70 25 from plank\ntemplate plank thickness 12");
    let bodies = run(&mut world, 300);
    let sizes: Vec<_> = bodies.iter().map(|it| (it.radius, it.mass)).collect();
    assert_eq!(sizes, [(4.0, 9.0), (1.0, 2.0), (1.0, 1.0)]);
    assert!((bodies[0].distance(&bodies[1]) - 12.0).abs() < 0.01);
    assert!((bodies[2].y - 18.0).abs() < 0.01, "the thicker wall lifts it");
}

#[test]
fn bodies_keep_their_numbers_and_springs_their_ends_when_one_is_deleted() {
    rig("gravity 0 0\nlattice 10 10 70 10 4 1\nspring 0 1\nspring 2 3 length 10 damping 9\n\
         delete particle 1\nparticle 5 5\ntick 300\nexpect bodies 4\nexpect position 0 10 10\n\
         expect position 2 55 10\nexpect position 3 65 10\nexpect position 4 5 5");
}

#[test]
fn the_far_corner_of_the_largest_world_is_as_exact_as_any_place() {
    let script = "gravity 0 720\nparticle 8100 7000 velocity 60 0\ntick 60\n\
                  expect position 0 8160 7360 within 0.001\nrestitution 0\ntick 200\n\
                  expect position 0 8191 8191";
    world(SceneKind::Workshop, 8192, 8192, 1, script);
}

#[test]
fn a_refused_command_names_the_cause_and_changes_nothing() {
    let mut world = rig("lattice 10 10 30 10 3 1\ndelete particle 1\npin 2");
    for (line, cause) in [
        ("particle 5 5 mass 0", "the mass must be from 0.000001 to 1000000000, not 0"),
        ("particle 5 5 radius -1", "the radius must be from 0.01"),
        ("particle 5 5 radius 46", "does not fit a world of 120x90"),
        ("particle 121 5", "the x must be from 0 to 120"),
        ("particle 5 5 velocity 9000 0", "the velocity must be from -7500 to 7500"),
        ("particle 5 5 from rod", "unknown template `rod`"),
        ("particle 5 5 temp 80", "only in the sand scene"),
        ("spring 0 7 stiffness 1", "there is no body 7"),
        ("spring 0 1 stiffness 1", "body 1 has been deleted"),
        ("spring 0 0 stiffness 1", "needs two bodies"),
        ("spring 0 2 stiffness -1", "the stiffness must be from 0"),
        ("wall 3 3 3 3", "two different ends"),
        ("lattice 0 0 9 9 200 200", "at most 20000 particles, not 40002"),
        ("restitution 1.5", "the restitution must be from 0 to 1"),
        ("template ball radius 3 mass 0", "the mass must be"),
        ("throw 2 1 1", "body 2 is pinned"),
        ("gravity 0 20000", "the gravity must be"),
        ("expect position 0 10 11", "to have position 10 11 within 0.01, found 10 10"),
    ] {
        assert_refused(&mut world, line, cause);
    }
}

#[test]
fn every_command_replays_and_survives_a_snapshot_on_every_machine() {
    assert_exact(
        SceneKind::Workshop,
        "preset bridge\ntick 100\nrestitution 0.5\nfriction 0.1\ndrag 0.01\ngravity 3 40\n\
         template ball restitution 0.9 color 102030\ntemplate rod length auto\n\
         lattice 20 4 50 14 6 3 staggered jitter 9 velocity 1 2\nwall 5 30 30 35 thickness 2 bounce 0.5\n\
         particle 9 9 pinned\nspring 3 33 stiffness 5 length 9 damping 1\ntick 40\nunpin 0\nthrow 30 4 -9\n\
         delete spring 2\ndelete wall 0\ndelete particle 5\ngrab 9 20 20\ntick 9\nrelease\ngrab 31 30 9\ntick 30",
    );
}

#[test]
fn no_extreme_value_breaks_a_command_a_tick_or_a_picture() {
    let shapes = [
        "particle _ _ radius _",
        "particle 1 1 radius 0.5 mass _ velocity _ 3",
        "fit particle _ _ from ball",
        "lattice 0 0 _ _ 2 2 radius 0.1 jitter _ link rod",
        "wall _ _ _ _ thickness _",
        "fit wall _ 1 _ 9 bounce _",
        "spring _ _ stiffness _",
        "spring 0 1 length _ damping _",
        "template ball radius _ mass _",
        "template rod stiffness _ length _",
        "gravity _ _",
        "restitution _",
        "friction _",
        "drag _",
        "pin _",
        "grab _ _ _",
        "throw _ _ _",
        "delete wall _",
        "delete particle _",
    ];
    assert_sturdy(SceneKind::Workshop, &shapes);
}

/// `drag 0` changes nothing here, but like any other edit it clears the deleted parts away.
#[test]
fn a_run_of_deletions_reads_and_goes_on_as_if_each_were_cleared_away_at_once() {
    use crate::testing::{fast, loaded, picture, saved, world};
    let start = "restitution 0.2\nwall 0 58 30 52\nwall 30 52 60 58\nwall 5 5 9 9
        lattice 20 40 38 50 10 6 link coil brace rod\ntick 50\ngrab 37 30 20";
    let [mut marked, mut cleared] = [(); 2].map(|()| world(SceneKind::Workshop, 60, 60, 0, start));
    let size = marked.setup().size;
    let particles = (0..25).map(|n| format!("particle {}", n * 23 % 60));
    for part in ["spring 50".into(), "wall 1".into()].into_iter().chain(particles) {
        marked.run(&format!("delete {part}"), &fast()).unwrap();
        cleared.run(&format!("delete {part}\ndrag 0"), &fast()).unwrap();
        assert_eq!(marked.hash(), cleared.hash(), "{part}");
        assert!(picture(&marked, size, 0) == picture(&cleared, size, 0), "{part}");
    }
    assert_eq!(marked.workshop().unwrap().bodies().len(), 35);
    for (part, cause) in
        [("particle 23", "body 23"), ("spring 0", "spring 0"), ("wall 1", "wall 1")]
    {
        let error = marked.run(&format!("delete {part}"), &fast()).unwrap_err();
        assert_eq!(error.message(), format!("{cause} has been deleted"));
    }
    let mut copy = loaded(*marked.setup(), &saved(&marked)).unwrap();
    let ends = [&mut marked, &mut cleared, &mut copy].map(|world| {
        world.run("pin 1\ntick 30\nexpect position 37 30 20 within 3", &fast()).unwrap();
        world.hash()
    });
    assert_eq!(ends, [ends[0]; 3]);
}
