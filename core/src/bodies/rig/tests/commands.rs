//! The commands of rules 2: their refusals, their text, and snapshots of what they make.

use super::newer;
use crate::SceneKind;
use crate::testing::{
    assert_exact_under, assert_refused, assert_sturdy_under, fast, loaded, saved, world,
};

#[test]
fn a_refused_command_names_the_cause_and_changes_nothing() {
    let mut world =
        newer("lattice 10 10 30 10 3 1\ndelete particle 1\nhinge 0 2 20 10\ndelete hinge 0");
    for (line, cause) in [
        ("beam 5 5 5 5", "a beam needs ends that are at least 0.05 cells apart"),
        ("beam 5 5 130 5", "the x must be from 0 to 120"),
        ("beam 5 5 9 5 thickness 0", "the thickness of a beam must be from 0.05 to 90"),
        ("beam 5 5 9 5 radius 2", "unknown option `radius`"),
        ("beam 5 5 9 5 from ball", "unknown template `ball`"),
        ("hinge 0 0 5 5", "needs two bodies, or one and `world`"),
        ("hinge 0 1 5 5", "body 1 has been deleted"),
        ("hinge 0 wrold 5 5", "`world`"),
        ("hinge 0 2 5 5 motor 3", "the torque is missing"),
        ("hinge 0 2 5 5 motor 3 -1", "the torque must be from 0"),
        ("hinge 0 2 5 5 motor 500 1", "the speed must be from -120 to 120"),
        ("hinge 0 2 5 5 motor 1 1 wired 3 3", "only in the sand scene"),
        ("weld 0 2 5 500", "the y must be from 0 to 90"),
        ("spring 0 2 breaks 0", "the breaks must be from 0.001"),
        ("chain 5 5 6 5 100", "each link needs ends"),
        ("chain 5 80 50 80 9 sag 20", "takes the chain out of the world"),
        ("chain 5 5 50 5 9 ends world 7", "there is no body 7"),
        ("delete hinge 0", "hinge 0 has been deleted, or has broken"),
        ("particle 5 5 spin 2000", "the spin must be from -960 to 960"),
        ("drive 2", "must be from -1 to 1"),
        ("expect spin 0 1", "to have spin 1 within 0.01, found 0"),
    ] {
        assert_refused(&mut world, line, cause);
    }
}

#[test]
fn rules_1_refuses_each_newer_word() {
    let mut world = world(SceneKind::Workshop, 120, 90, 1, "lattice 10 10 30 10 2 1");
    for (line, word) in [
        ("beam 5 5 9 9", "beam"),
        ("hinge 0 1 5 5", "hinge"),
        ("weld 0 world 5 5", "weld"),
        ("fit chain 5 5 50 5 4", "chain"),
        ("drive 1", "drive"),
        ("spring 0 1 breaks 5", "breaks"),
        ("spring 0 1 at 1 1 2 2", "at"),
        ("particle 5 5 spin 0", "spin"),
        ("throw 0 1 1 spin 2", "spin"),
        ("particle 5 5 mass auto", "mass auto"),
        ("wall 5 5 9 9 friction 1", "friction"),
        ("particle 5 5 from wheel", "wheel"),
        ("lattice 5 5 9 9 2 2 link gel", "gel"),
        ("template timber mass 2", "timber"),
        ("delete hinge 0", "hinge"),
    ] {
        assert_refused(&mut world, line, &format!("`{word}` needs `rules 2` in the header"));
    }
}

#[test]
fn every_command_replays_and_survives_a_snapshot_on_every_machine() {
    assert_exact_under(
        SceneKind::Workshop,
        2,
        "gravity 3 40\nfriction 1.5\ntemplate timber thickness 2 friction 0.3\ntemplate motor speed 2 breaks never\n\
         beam 5 30 20 30 from timber spin 1\nparticle 5 30 from wheel\nparticle 20 30 radius 3 mass auto spin -2\n\
         hinge 1 0 5 30 from motor\nhinge 2 0 20 30 motor 3 500 steady\nchain 30 5 60 5 6 ends world free sag 3 breaks 90000 from link\n\
         beam 12 20 12 30\nweld 9 0 12 30 breaks 5000\nspring 9 8 at 12 20 60 5 breaks 700 stiffness 9\n\
         spring 1 2 stiffness 9000000\nlattice 40 30 52 42 4 4 from flesh link gel brace gel\n\
         wall 30 44 60 47 friction 0.2\ntick 60\ndrive -0.5\nthrow 2 4 -9 spin 3\ngrab 0 20 20\ntick 20\n\
         delete hinge 3\ndelete beam 4\ntick 9\ndelete particle 12",
    );
}

#[test]
fn a_world_that_sleeps_or_has_just_been_woken_loads_as_it_was() {
    let mut world = newer(
        "restitution 0\nlattice 50 80 70 88 5 3 radius 2 jitter 1\nwall 45 70 45 90\nwall 75 70 75 90\ntick 1800",
    );
    assert!(world.is_asleep());
    for edit in ["", "gravity 9 20"] {
        world.run(edit, &fast()).unwrap();
        let mut copy = loaded(*world.setup(), &saved(&world)).unwrap();
        world.run("tick 20", &fast()).unwrap();
        copy.run("tick 20", &crate::Machine::PLAIN).unwrap();
        assert_eq!(world.hash(), copy.hash());
    }
}

#[test]
fn no_extreme_value_breaks_a_command_a_tick_or_a_picture() {
    let shapes = [
        "particle _ _ radius _ spin _",
        "particle 1 1 radius 0.5 mass _ velocity _ 3 friction _",
        "beam 0 0 _ _ thickness _ mass _",
        "beam _ _ 1 1 thickness 0.05 mass auto velocity _ _",
        "fit chain 0 _ _ 1 3 ends world _ sag _ breaks _",
        "lattice 0 0 _ _ 2 2 radius 0.1 mass _ link rod brace gel",
        "wall _ _ _ _ thickness _",
        "spring _ _ stiffness _ at _ _ 0 0",
        "spring 0 1 length _ damping _",
        "hinge _ _ _ _ motor _ _",
        "hinge _ world _ _ breaks _",
        "weld _ _ _ _",
        "template gel stiffness _ length _",
        "gravity _ _",
        "restitution _",
        "friction _",
        "drag _",
        "drive _",
        "pin _",
        "grab _ _ _",
        "throw _ _ _ spin _",
        "delete hinge _",
        "delete particle _",
    ];
    assert_sturdy_under(SceneKind::Workshop, 2, &shapes);
}

#[test]
fn a_crowd_replays_and_no_damage_to_its_lasting_contacts_does_harm() {
    assert_exact_under(
        SceneKind::Workshop,
        2,
        "restitution 0.2\nlattice 3 20 61 46 20 9 radius 1.3 jitter 3\nbeam 9 9 19 12\ntick 100",
    );
}
