//! Hinges, motors, welds, chains and springs that break.

use std::f64::consts::{PI, TAU};

use super::{assert_near, kinetic, newer};
use crate::World;
use crate::bodies::testing::{run, seen};
use crate::testing::{fast, loaded, saved};

/// The mean time between two swings of body 0 to the left past an x, and its last amplitude.
fn swing(world: &mut World<'_>, middle: f64) -> (f64, f64) {
    let places: Vec<f64> = (0..3600).map(|_| run(world, 1)[0].x - middle).collect();
    let crossings = (0..3599).filter(|&n| places[n] > 0.0 && places[n + 1] <= 0.0);
    let times: Vec<f64> =
        crossings.map(|n| (n as f64 + places[n] / (places[n] - places[n + 1])) / 60.0).collect();
    let amplitude = places[3000..].iter().fold(0.0, |most, place| place.abs().max(most));
    ((times[times.len() - 1] - times[0]) / (times.len() - 1) as f64, amplitude)
}

#[test]
fn a_beam_that_is_hinged_at_its_end_swings_with_the_period_of_a_rod() {
    for (length, mass, top) in [(30.0, 1.0, 10.0), (8.0, 900.0, 0.0)] {
        let (x, y) = (60.0 + length * f64::sin(0.1), top + length * f64::cos(0.1));
        let script = format!(
            "beam 60 {top} {x:.6} {y:.6} thickness 0.5 mass {mass}\nhinge 0 world 60 {top}"
        );
        let (period, amplitude) = swing(&mut newer(&script), 60.0);
        assert_near(period, TAU * f64::sqrt(2.0 * length / (3.0 * 20.0)), 0.003);
        assert_near(amplitude, (x - 60.0) / 2.0, 0.01);
    }
}

#[test]
fn a_small_disc_on_a_far_hinge_or_a_firm_rod_is_a_simple_pendulum() {
    for joint in ["hinge 0 world 60 10", "particle 60 10 pinned\nspring 0 1 stiffness 900000000"] {
        let (period, amplitude) =
            swing(&mut newer(&format!("particle 64 50 radius 0.2\n{joint}")), 60.0);
        assert_near(period, TAU * f64::sqrt(f64::hypot(4.0, 40.0) / 20.0), 0.003);
        assert_near(amplitude, 4.0, 0.01);
    }
}

#[test]
fn a_double_pendulum_keeps_its_energy_and_stays_in_one_piece() {
    let mut world = newer("chain 60 40 100 40 2 ends world free mass 3");
    let bodies = run(&mut world, 1800);
    let fallen: f64 = bodies.iter().map(|it| it.mass * 20.0 * (it.y - 40.0)).sum();
    // Hanging straight down, it would have fallen by 2,400.
    assert!((kinetic(&bodies) - fallen).abs() < 0.02 * 2400.0, "{} {fallen}", kinetic(&bodies));
    assert!((bodies[0].x - 10.0 * bodies[0].angle.cos() - 60.0).abs() < 0.005);
}

#[test]
fn a_motor_spins_a_wheel_up_at_its_torque_and_then_holds_its_speed() {
    // The moment of inertia is 50, so a torque of 100 adds 2 radians a second in each.
    newer(
        "particle 60 40 radius 5 mass 4\nhinge 0 world 60 40 motor 6 100\ntick 60\nexpect spin 0 2\nexpect angle 0 1\n\
         tick 240\nexpect spin 0 6 within 0.001\nexpect position 0 60 40\n\
         drive -0.5\ntick 60\nexpect spin 0 4\ntick 300\nexpect spin 0 -3 within 0.001",
    );
}

#[test]
fn a_motor_lifts_an_arm_up_to_its_torque_and_no_further() {
    // Held out level, the arm needs 10 x 20 x 15 = 3,000.
    for (torque, lifts) in [(3030, true), (2970, false)] {
        let script = format!("beam 60 45 90 45 mass 10\nhinge 0 world 60 45 motor -0.01 {torque}");
        let arm = run(&mut newer(&script), 120)[0];
        assert_near(arm.spin, if lifts { -0.01 } else { 30.0 / arm.inertia() / 4.0 * 2.0 }, 0.05);
    }
}

#[test]
fn a_motor_between_two_bodies_turns_the_first_against_the_second_and_a_steady_one_ignores_the_drive()
 {
    newer(
        "gravity 0 0\nparticle 60 40 radius 5\nparticle 60 40 radius 5 mass 3\nhinge 0 1 60 40 motor 4 1000 steady\n\
         drive 0\ntick 30\nexpect spin 0 3\nexpect spin 1 -1",
    );
}

#[test]
fn a_car_drives_at_the_speed_of_its_tyres_and_brakes_on_a_slope() {
    let world = newer(
        "gravity -5 20\nrestitution 0\nbeam 10 86 30 86 thickness 2 mass 20\nlattice 10 86 30 86 2 1 radius 4 mass 5\n\
         hinge 1 0 10 86 motor 3 2000\nhinge 2 0 30 86 motor 3 2000\ntick 300\nexpect velocity 0 12 0\ndrive 0\ntick 180",
    );
    assert!(world.is_asleep() && seen(&world)[0].x > 60.0);
}

#[test]
fn welded_beams_move_as_one() {
    let mut world = newer(
        "restitution 0\nbeam 40 20 80 20 mass 2\nbeam 80 20 80 40 mass 50\nweld 1 0 80 20\nparticle 40 20 mass 0.1\nweld 2 0 40 20\n\
         beam 5 50 35 50\nweld 3 world 5 50",
    );
    for _ in 0..600 {
        let bodies = run(&mut world, 1);
        assert!((bodies[1].angle - bodies[0].angle - PI / 2.0).abs() < 0.02);
        assert!((bodies[1].distance(&bodies[2]) - f64::hypot(40.0, 10.0)).abs() < 0.2);
    }
    world.run("expect position 3 20 50\nexpect angle 3 0 within 0.001", &fast()).unwrap();
}

#[test]
fn a_spring_and_a_hinge_break_above_their_force_and_show_how_near_they_are() {
    // A mass of 5 weighs 100.
    let joints =
        ["spring 1 0 stiffness 50 length 8", "spring 1 0 stiffness 90000000", "hinge 1 0 60 10"];
    for joint in joints {
        let hang = |force: u32| {
            newer(&format!(
                "particle 60 10 pinned\nparticle 60 20 mass 5\n{joint} breaks {force}\ntick 120"
            ))
        };
        assert!(seen(&hang(98))[1].y > 50.0, "{joint}");
        let world = hang(125);
        let rig = &world.workshop().unwrap().rig;
        let strain =
            rig.springs().map(|it| it.strain).chain(rig.hinges().map(|it| it.0.strain)).next();
        assert_near(f64::from(strain.unwrap()) / 1024.0, 0.8, 0.01);
    }
}

#[test]
fn a_spring_of_any_stiffness_has_hooke_s_stretch() {
    for stiffness in [1e3, 1e5, 1e7] {
        let script = format!(
            "particle 60 10 pinned\nparticle 60 30 mass 0.1\nparticle 60 50 mass 500\ndrag 2\n\
             spring 0 1 stiffness {stiffness}\nspring 1 2 stiffness {stiffness}\ntick 1800"
        );
        let stretch = seen(&newer(&script))[2].y - 50.0;
        assert!((stretch - 2.0 * 10_001.0 / stiffness).abs() < 0.01, "{stiffness}: {stretch}");
    }
}

#[test]
fn a_spring_that_is_fixed_to_the_end_of_a_beam_turns_it() {
    // Half of the beam's weight of 40 stretches the spring by 2, to just where the beam is level.
    newer(
        "drag 2\nbeam 40 50 80 50 mass 2\nhinge 0 world 40 50\nparticle 80 20 pinned\n\
         spring 0 1 stiffness 10 length 28 at 80 50 80 20\nthrow 0 0 5 spin 0.25\ntick 900\nexpect angle 0 0 within 0.002",
    );
}

#[test]
fn a_bridge_of_light_planks_bears_a_mass_of_5000_without_stretching_or_snaps_under_it() {
    let bridge = |breaks: &str| {
        newer(&format!(
            "restitution 0\nchain 10 40 110 40 14 ends world world sag 8 mass 5 breaks {breaks}\ntick 120\n\
             expect hinges 15\nparticle 60 38 radius 6 mass 5000"
        ))
    };
    // It is 101.7 long, so pulled straight its middle is 9.2 below its ends.
    let mut world = bridge("never");
    assert!((0..600).all(|_| run(&mut world, 1)[14].y < 49.2 - 6.5 + 0.3));
    let load = seen(&world)[14];
    assert!((load.y - (49.2 - 6.5)).abs() < 0.2, "{load:?}");
    assert!(run(&mut bridge("50000"), 300)[14].y > 80.0);
}

#[test]
fn a_rope_swings_a_weight_a_thousand_times_as_heavy_as_a_link_under_any_gravity() {
    for gravity in [20, 720] {
        let mut world = newer(&format!(
            "gravity 0 {gravity}\nparticle 100 20 radius 3 mass 1000\nchain 60 20 100 20 12 ends world 0"
        ));
        for _ in 0..900 {
            let weight = run(&mut world, 1)[0];
            assert!(
                (weight.x - 60.0).hypot(weight.y - 20.0) < 41.2 && weight.y > 19.0,
                "{gravity} {weight:?}"
            );
        }
    }
}

#[test]
fn the_arm_of_a_catapult_throws_its_shot() {
    let mut world = newer(
        "restitution 0\nbeam 20 80 50 80 mass 5\nhinge 0 world 50 80 motor 3 900000\nparticle 22 78.5 mass 2",
    );
    let shot = run(&mut world, 30)[1];
    assert!(shot.speed() > 75.0 && shot.y < 50.0, "{shot:?}");
}

#[test]
fn joints_that_hold_the_same_thing_twice_neither_fight_nor_slow_a_motor() {
    let spoke = |(nth, (x, y)): (u32, (f64, f64))| {
        format!(
            "beam 60 45 {x} {y} mass 16\nhinge {nth} world 60 45\nweld {nth} 0 60 45 breaks 1000000\n"
        )
    };
    let spokes: String = (1..).zip([(75.0, 45.0), (52.5, 58.0), (52.5, 32.0)]).map(spoke).collect();
    let world = newer(&format!(
        "particle 60 45 radius 10 mass 16\nhinge 0 world 60 45 motor -1.4 900000\n{spokes}particle 73 42.5 radius 2\n\
         tick 10\nexpect spin 0 -1.4\ntick 3600\nexpect spin 0 -1.4\nexpect hinges 7\nexpect position 0 60 45"
    ));
    // A spoke weighs 320, and a strain of 1 is a force of 977.
    let strains: Vec<_> = world.workshop().unwrap().rig.hinges().map(|it| it.0.strain).collect();
    assert!(strains.iter().all(|&strain| strain <= 1), "{strains:?}");
}

#[test]
fn the_hands_and_the_face_of_a_clock_turn_past_each_other_on_one_axle() {
    newer(
        "particle 60 45 radius 10\nbeam 60 45 80 45\nbeam 60 45 75 40\n\
         hinge 0 world 60 45 motor 1 9000\nhinge 1 world 60 45 motor 2 9000\n\
         hinge 2 world 60 45 motor -3 9000\ntick 600\n\
         expect spin 0 1\nexpect spin 1 2\nexpect spin 2 -3\nexpect position 0 60 45",
    );
}

#[test]
fn a_truss_bears_a_load_five_hundred_times_as_heavy_as_a_bar_and_sleeps() {
    let node = |n: u32| (20 + 10 * n, if n.is_multiple_of(2) { 60 } else { 48 });
    let bars: Vec<[u32; 2]> =
        (0..8).flat_map(|n| [[n, n + 1], [n, n + 2]]).filter(|bar| bar[1] <= 8).collect();
    let mut script = String::from("restitution 0\n");
    for (nth, &[from, to]) in bars.iter().enumerate() {
        script +=
            &format!("beam {} {} {} {}\n", node(from).0, node(from).1, node(to).0, node(to).1);
        for end in [from, to] {
            let first = bars.iter().position(|bar| bar.contains(&end)).filter(|&first| first < nth);
            let other =
                first.map(|first| first.to_string()).or((end % 8 == 0).then(|| "world".into()));
            script.extend(
                other.map(|other| format!("hinge {nth} {other} {} {}\n", node(end).0, node(end).1)),
            );
        }
    }
    let world = newer(&format!(
        "{script}beam 55 45.5 65 45.5 thickness 4 mass 500\ntick 600\nexpect position 15 60 45.5 within 0.1"
    ));
    assert!(world.is_asleep());
}

#[test]
fn a_chain_that_is_made_straight_between_two_walls_sags_a_little_and_holds() {
    let world = newer("chain 10 40 110 40 10 ends world world mass 10\ntick 1200");
    assert!((40.2..42.0).contains(&seen(&world)[4].y) && world.is_asleep());
}

#[test]
fn no_bridge_throws_a_heavy_load_back_up() {
    for n in 0..24 {
        let pick = |salt: u32, of: &[u32]| of[crate::math::mix(n * 8 + salt) as usize % of.len()];
        let (gravity, links, sag) =
            (pick(0, &[20, 720]), pick(1, &[6, 14, 24]), pick(2, &[0, 4, 8]));
        let mut world = newer(&format!(
            "gravity 0 {gravity}\nrestitution 0\nchain 10 40 110 40 {links} ends world world sag {sag} mass 5\ntick 60\n\
             particle {} 20 radius 6 mass 5000",
            38 + 2 * n
        ));
        let heights: Vec<f64> = (0..240).map(|_| run(&mut world, 1)[links as usize].y).collect();
        let landed = heights.iter().skip_while(|&&y| y < 33.0);
        assert!(
            landed.clone().count() > 0 && landed.clone().all(|y| (28.0..45.0).contains(y)),
            "{n}"
        );
    }
}

#[test]
fn a_chain_or_a_cloth_made_in_one_command_goes_on_as_its_snapshot_does() {
    let chain = "chain 10 10 70 10 30 ends world world";
    for script in [chain, "lattice 10 70 60 88 20 8 link gel brace gel"] {
        let mut world = newer(script);
        let mut copy = loaded(*world.setup(), &saved(&world)).unwrap();
        run(&mut world, 120);
        run(&mut copy, 120);
        assert_eq!(world.hash(), copy.hash(), "{script}");
    }
}
