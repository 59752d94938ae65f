//! What power does, and how it shows.

use super::*;
use crate::Rgb;
use crate::render::{Frame, Quality};
use crate::sand::elements::reaction::Effect;
use crate::sand::elements::{Elements, Part};
use crate::testing::{machines, painted};

#[test]
fn a_hotplate_boils_water_only_while_it_has_power_and_the_ledger_pays() {
    let kettle = "rect wall 8 10 14 20\nrect air 10 10 10 18\nrect water 10 24 10 4 temp 20
        rect hotplate 10 28 10 2\nrect switch 8 29 2 1\nrect wire 3 29 5 1\nrect battery 0 28 3 2";
    let mut world = tank(30, 30, kettle);
    let balance = world.balance();
    world.run("tick 100\nexpect temperature 20 to 20\ntoggle 8 29");
    assert_eq!(world.sand().ledger(), 0);
    world.until(900, |world| world.count(Steam) > 5);
    assert!(world.celsius(15, 29) > 480.0);
    let paid = world.run("toggle 8 29").sand().ledger();
    assert!(paid > 20 * 400 * 256);
    world.run("tick 600");
    assert!(world.celsius(15, 29) < 400.0);
    assert_eq!((world.sand().ledger(), world.balance()), (paid, balance));
}

#[test]
fn a_steady_circuit_sleeps_on_every_machine_with_its_hotplate_at_its_setting() {
    for machine in machines() {
        let mut world = drawn(&["bxh", "..l"]);
        world.run("rect insulator 0 1 2 1\nrect lamp 0 1 3 1\nrect hotplate 2 0 1 1 temp 90");
        world.0.run("expect temperature 20 to 20\ntoggle 1 0\ntick 20", &machine).unwrap();
        assert!(world.0.is_asleep() && world.is_powered(2, 1));
        assert_eq!((world.celsius(2, 0), world.sand().ledger()), (90.0, 70 * 256));
    }
}

#[test]
fn batteries_and_devices_hold_up_a_long_wire_which_falls_without_them() {
    for anchor in ["battery", "switch", "lamp", "hotplate"] {
        let mut world = tank(120, 30, &format!("rect {anchor} 5 5 1 1\nrect wire 6 5 100 1"));
        world.run("tick 120\nexpect count wire 100 in 6 5 100 1");
        assert!(world.0.is_asleep(), "{anchor}");
        world.run("rect air 5 5 1 1\ntick 120\nexpect count wire 0 in 0 0 120 20");
    }
}

#[test]
fn what_is_on_looks_different_in_every_kind_of_picture() {
    let size = Size::new(12, 1);
    let frames = [
        Frame::new(size),
        Frame::new(size).with_quality(Quality::Low),
        Frame { mono: true, ..Frame::new(size) },
    ];
    let brightness = |pixel: Rgb| i32::from(pixel.luma());
    for frame in frames {
        // The last switch has no battery.
        let mut world = drawn(&["bxwwl......x"]);
        let off = painted(&world.0, frame, 0);
        let on = painted(&world.run("toggle 1 0\ntoggle 11 0").0, frame, 0);
        for x in [1, 2, 4, 11] {
            assert!(brightness(on[x]) > brightness(off[x]) + 60, "{x}: {} {}", on[x], off[x]);
        }
    }
}

/// The search for sources relies on this.
#[test]
fn a_source_is_an_anchor_that_nothing_turns_into() {
    let elements = Elements::RULES_2;
    let phases = elements.rows.iter().flat_map(|row| [row.warmed, row.cooled]).flatten();
    let rubble = elements.rows.iter().filter_map(|row| row.rubble);
    let products = elements.reactions.iter().flat_map(|row| match row.effect {
        Effect::Become(own, other) => [own, other],
        Effect::Feed(other) => [None, Some(other)],
        Effect::Grow => [Some(row.actor), None],
        _ => [None; 2],
    });
    let mut made = phases.map(|phase| phase.into).chain(rubble).chain(products.flatten());
    assert!(made.all(|id| elements[id].electric.part != Part::Source));
    assert!(elements.rows.iter().all(|row| row.is_anchor || row.electric.part != Part::Source));
}
