//! What holds under every version of the rules. It is compiled once for each.

use std::f64::consts::TAU;

use super::{RULES, crowd, kinetic, momentum, worst_overlap};
use crate::bodies::testing::{Seen, run, seen};
use crate::testing::{fast, world_of};
use crate::{SceneKind, Setup, Size, World};

#[track_caller]
fn sized(width: u32, height: u32, script: &str) -> World<'static> {
    let setup = Setup::new(SceneKind::Workshop).with_rules(RULES).with_seed(1);
    world_of(setup.with_size(Size::new(width, height)), script)
}

#[track_caller]
fn rig(script: &str) -> World<'static> {
    sized(120, 90, script)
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
        let mut world = sized(1000, 1000, &script);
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
fn two_particles_collide_with_the_lower_of_their_own_restitutions_also_in_free_fall() {
    for (own, [first, second]) in [("0", [5, 5]), ("0.6", [2, 8]), ("auto", [0, 10])] {
        rig(&format!(
            "particle 50 9 velocity 10 0\nparticle 55 9 restitution {own}\ntick 60\n\
             expect velocity 0 {first} 20 within 0.001\nexpect velocity 1 {second} 20 within 0.001"
        ));
    }
}

#[test]
fn a_particle_at_rest_falls_when_the_wall_under_it_gets_thinner() {
    rig(
        "restitution 0\ntemplate plank thickness 10\nwall 0 60 120 60 from plank\nparticle 60 54\n\
         tick 60\ntemplate plank thickness 2\ntick 30\nexpect position 0 60 56.5 within 0.02",
    );
}

#[test]
fn a_corner_turns_a_particle_by_the_line_from_the_corner_to_its_centre() {
    // The corner is at (60, 40), and the centre passes 1.2 above it with a radius of 2. So the
    // normal is (-0.8, -0.6), and (10, 0) becomes (10 - 16 x 0.8, -16 x 0.6).
    rig("gravity 0 0\nwall 60 45 90 45 thickness 10\nparticle 50 38.8 radius 2 velocity 10 0\n\
         tick 90\nexpect velocity 0 -2.8 -9.6 within 0.2");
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
        let bodies = run(&mut sized(52, 120, &script), 2400);
        let fastest = bodies.iter().map(Seen::speed).fold(0.0, f64::max);
        assert!(fastest < slowest, "{fastest} under {gravity}");
        assert!(worst_overlap(&bodies) < 0.012, "{}", worst_overlap(&bodies));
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
            assert!((stretch.hypot(speed / pace) / 4.0 - 1.0).abs() < 0.004);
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
    let script = "friction 0\ngravity 0 720\nparticle 8100 7000 velocity 60 0\ntick 60\n\
                  expect position 0 8160 7360 within 0.001\nrestitution 0\ntick 200\n\
                  expect position 0 8191 8191";
    sized(8192, 8192, script);
}
