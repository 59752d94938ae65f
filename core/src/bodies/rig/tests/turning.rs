//! Discs and beams that turn, against closed forms.

use super::{assert_near, kinetic, momentum, newer};
use crate::bodies::testing::{Seen, run, seen};

/// Gravity of 20 that leans by an angle, so that the floor is a slope.
fn slope(degrees: f64) -> String {
    let (sin, cos) = degrees.to_radians().sin_cos();
    format!("gravity {:.6} {:.6}\n", 20.0 * sin, 20.0 * cos)
}

fn angular_momentum(bodies: &[Seen]) -> f64 {
    let of = |it: &Seen| {
        it.mass * ((it.x - 60.0) * it.vy - (it.y - 45.0) * it.vx) + it.inertia() * it.spin
    };
    bodies.iter().map(of).sum()
}

#[test]
fn a_disc_rolls_down_a_slope_at_two_thirds_of_what_sliding_gives() {
    for (degrees, radius, mass) in [(5.0, 2.0, 1.0), (20.0, 0.2, 0.001), (40.0, 9.0, 5000.0)] {
        let disc = format!("particle 10 {} radius {radius} mass {mass}", 90.0 - radius);
        let disc = run(&mut newer(&format!("{}{disc}", slope(degrees))), 120)[0];
        assert_near(disc.vx / 2.0, 2.0 / 3.0 * 20.0 * f64::to_radians(degrees).sin(), 0.005);
        assert_near(disc.spin * radius, disc.vx, 0.005);
        assert_near(disc.angle * radius, disc.x - 10.0, 0.01);
    }
}

#[test]
fn it_does_the_same_on_a_slanted_wall_and_slips_where_friction_is_too_low() {
    // The wall falls by 3 in 4. Rolling needs a friction of a third of that.
    let (sin, cos) = (0.6, 0.8);
    for (friction, gain, twist) in
        [(0.5, 2.0 / 3.0 * sin, 2.0 / 3.0 * sin), (0.1, sin - 0.1 * cos, 0.2 * cos)]
    {
        let script = format!("friction {friction}\nwall 0 10 100 85\nparticle 9.5 14 radius 2");
        let disc = run(&mut newer(&script), 120)[0];
        assert_near(disc.speed() / 2.0, 20.0 * gain, 0.005);
        assert_near(disc.spin, 20.0 * twist, 0.005);
    }
}

#[test]
fn a_box_slides_only_when_the_tangent_of_the_slope_exceeds_the_friction() {
    for friction in [0.1, 0.5, 1.2] {
        for excess in [0.98, 1.02, 1.5] {
            let angle = f64::atan(friction * excess);
            let script = format!(
                "{}friction {friction}\nbeam 5 89 15 89 thickness 2",
                slope(angle.to_degrees())
            );
            let mut world = newer(&script);
            let (early, late) = (run(&mut world, 30)[0], run(&mut world, 120)[0]);
            match excess < 1.0 {
                true => assert!((late.x - 10.0).abs() < 0.01 && late.speed() == 0.0, "{late:?}"),
                false => assert_near(
                    (late.vx - early.vx) / 2.0,
                    20.0 * (angle.sin() - friction * angle.cos()),
                    0.02,
                ),
            }
        }
    }
}

#[test]
fn a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed() {
    newer(
        "particle 5 88 radius 2 velocity 30 0\ntick 90\nexpect velocity 0 20 0 within 0.02\nexpect spin 0 10",
    );
}

#[test]
fn the_friction_of_two_things_is_the_geometric_mean_of_their_own() {
    let script =
        "wall 0 50.5 120 50.5 friction 0.1\nbeam 5 49 15 49 thickness 2 friction 0.9 velocity 30 0";
    assert_near(30.0 - run(&mut newer(script), 120)[0].vx, 2.0 * 20.0 * 0.3, 0.005);
}

#[test]
fn a_ball_that_strikes_the_end_of_a_beam_sets_it_spinning_as_the_textbook_says() {
    // The end of a thin beam answers with a quarter of its mass, so the two exchange velocities.
    newer(
        "gravity 0 0\nbeam 60 25 60 65 thickness 0.1 mass 4\nparticle 50 25.001 velocity 10 0\ntick 60\n\
         expect velocity 1 0 0 within 0.02\nexpect velocity 0 2.5 0\nexpect spin 0 0.375 within 0.002",
    );
}

#[test]
fn free_collisions_keep_momentum_and_angular_momentum_and_never_make_energy() {
    for restitution in [0.0, 0.5, 1.0] {
        let mut world = newer(&format!(
            "gravity 0 0\nrestitution {restitution}\nbeam 55 35 62 52 thickness 3 mass 7 spin 1\n\
             beam 38 40 48 40 thickness 6 mass 20 velocity 14 1 spin -2\n\
             particle 76 48 radius 3 mass 5 velocity -12 -1 spin 9\nparticle 60 26 radius 2 velocity 0 11"
        ));
        let (before, after) = (seen(&world), run(&mut world, 100));
        assert!(
            before.iter().zip(&after).all(|(a, b)| (a.vx - b.vx).hypot(a.vy - b.vy) > 1.0),
            "{after:?}"
        );
        (0..2).for_each(|axis| assert_near(momentum(&after)[axis], momentum(&before)[axis], 1e-3));
        assert_near(angular_momentum(&after), angular_momentum(&before), 0.005);
        let kept = kinetic(&after) / kinetic(&before);
        assert!(if restitution == 1.0 { (kept - 1.0).abs() < 1e-3 } else { kept < 0.9 }, "{kept}");
    }
}

#[test]
fn a_gas_of_beams_and_discs_keeps_its_energy_for_a_minute_and_shares_it_with_their_spin() {
    let beam = |n: u32| {
        format!(
            "beam {0} {1} {2} {1} thickness 2 mass 3 jitter 30\n",
            6 + n % 6 * 18,
            6 + n / 6 * 9,
            14 + n % 6 * 18
        )
    };
    let beams: String = (0..24).map(beam).collect();
    let mut world =
        newer(&format!("gravity 0 0\n{beams}lattice 9 50 110 80 8 4 radius 2 jitter 30"));
    let (before, after) = (seen(&world), run(&mut world, 3600));
    assert_near(kinetic(&after), kinetic(&before), 0.01);
    let turning: f64 = after[..24].iter().map(|it| it.inertia() * it.spin.powi(2) / 2.0).sum();
    assert_near(turning / kinetic(&after[..24]), 1.0 / 3.0, 0.5);
}

#[test]
fn a_box_that_lands_flat_bounces_straight_up() {
    let mut world = newer("restitution 0.5\nbeam 50 49 60 49 thickness 2");
    let highest =
        (0..240).map(|_| run(&mut world, 1)[0]).skip(125).map(|it| it.y).fold(90.0, f64::min);
    assert_near(89.0 - highest, 40.0 / 4.0, 0.02);
    world.run("expect angle 0 0 within 0.001", &crate::testing::fast()).unwrap();
}
