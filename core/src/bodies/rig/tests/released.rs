//! What holds under rules 1 alone.

use super::{kinetic, worst_overlap};
use crate::bodies::testing::{run, seen};
use crate::testing::{assert_exact, assert_refused, assert_sturdy, world};
use crate::{SceneKind, World};

fn rig(script: &str) -> World<'static> {
    world(SceneKind::Workshop, 120, 90, 1, script)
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
    use crate::testing::{fast, loaded, picture, saved};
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
