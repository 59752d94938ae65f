//! Wheels, beams and motors among cells, with all passes.

use super::*;
use crate::testing::{loaded, machines, saved};

#[track_caller]
fn tank(width: u32, height: u32, script: &str) -> Tank {
    Tank::new(setup(2, width, height).without(Passes::NONE), &format!("restitution 0.1\n{script}"))
}

impl Tank {
    /// The angle and the spin of a body.
    fn turning(&self, nth: usize) -> (f64, f64) {
        let (body, _) = self.sand().bodies().nth(nth).unwrap();
        (body.angle.to_num(), body.spin.to_num())
    }
}

/// Its wheels have a radius of 5, and stand on row 66.
const CART: &str = "beam 8 58 26 58 thickness 2 mass 20\nlattice 8 61 26 61 2 1 radius 5 mass 20 friction 2\n\
    hinge 1 0 8 61 motor 6 150000\nhinge 2 0 26 61 motor 6 150000\n";

#[test]
fn a_cart_drives_over_a_dune_with_any_passes_and_loses_no_sand() {
    for without in [Passes::NONE, Passes::ALL] {
        let script = format!(
            "restitution 0.1\nrect wall 0 66 180 4\ntriangle sand 80 48 45 65 115 65\ntick 200\n{CART}"
        );
        let mut world = Tank::new(setup(2, 180, 70).without(without), &script);
        let sand = world.count(Sand);
        world.until(200, |world| world.body(0).0 > 80.0);
        assert!(
            world.body(0).1 < 48.0,
            "it is on top, and has not dug through: {:?}",
            world.body(0)
        );
        world.until(200, |world| world.body(0).0 > 145.0);
        world.run("expect velocity 0 30 0 within 0.5\nexpect angle 0 0");
        assert_eq!(world.count(Sand), sand);
    }
}

#[test]
fn a_short_cart_wears_down_the_crest_of_a_poured_heap_and_gets_over_it() {
    let mut world = tank(
        200,
        70,
        "rect sand 0 60 200 10\nrect sand 95 50 10 10\ntick 100\nbeam 40 54 62 54 from timber\n\
         lattice 42 54 60 54 2 1 from wheel\nhinge 1 0 42 54 from tractor\nhinge 2 0 60 54 from tractor",
    );
    let crest = |world: &Tank| (90..110).map(|x| world.top(Sand, x)).min().unwrap();
    let before = crest(&world);
    world.until(420, |world| world.body(0).0 > 140.0);
    assert!(crest(&world) > before && world.count(Sand) == 2100);
}

#[test]
fn a_disc_rolls_on_cells_at_two_thirds_of_what_sliding_gives() {
    let world = tank(
        200,
        30,
        "gravity 100 720\nrect wall 0 26 200 4\nparticle 10 22 radius 4 mass 9000\ntick 60",
    );
    assert_near("speed", world.body(0).2, 100.0 * 2.0 / 3.0, 0.01);
    assert_near("spin", world.turning(0).1 * 4.0, world.body(0).2, 0.01);
}

#[test]
fn a_cart_stands_still_on_a_loose_slab_and_pushes_a_crate_along() {
    let cart = CART.replace(" 58", " 55").replace(" 61", " 58");
    let mut world = tank(
        140,
        70,
        &format!(
            "rect wall 0 67 140 3\nrect steel 1 63 34 3\nrect wood 70 60 6 6\ntick 60\n{cart}drive 0\ntick 120"
        ),
    );
    assert!((world.body(1).1 - 59.0).abs() < 0.05 && world.body(0).2 < 0.01, "{:?}", world.body(1));
    world.run("drive 1");
    world.until(300, |world| world.centre(Wood).0 > 85.0);
    assert_eq!(world.count(Wood), 36);
}

#[test]
fn a_beam_lies_across_two_pieces_and_slides_off_one_that_it_overhangs() {
    let pillars = "rect wall 0 67 120 3\nrect wood 20 56 8 10\nrect wood 50 56 8 10\nrect wood 90 56 8 10\ntick 60\n";
    let world = tank(
        120,
        70,
        &format!(
            "{pillars}beam 18 50 60 50 thickness 2 mass 40\nbeam 94 50 118 50 thickness 2 mass 20\ntick 240"
        ),
    );
    assert!(
        (world.body(0).1 - 56.0).abs() < 0.05 && world.turning(0).0.abs() < 0.01,
        "{:?}",
        world.body(0)
    );
    assert!(world.body(1).1 > 59.0 && world.turning(1).0 > 0.3, "{:?}", world.body(1));
}

#[test]
fn falling_water_and_a_stream_each_turn_a_paddle_wheel_their_way() {
    let wheel = "beam 42 42 74 42 thickness 2 mass 30\nbeam 58 26 58 58 thickness 2 mass 30\n\
        beam 46.7 30.7 69.3 53.3 thickness 2 mass 30\nbeam 46.7 53.3 69.3 30.7 thickness 2 mass 30\n\
        weld 1 0 58 42\nweld 2 0 58 42\nweld 3 0 58 42\nhinge 0 world 58 42\nrect drain 0 69 120 1\n";
    for (water, way) in [
        ("rect wall 0 20 46 2\nrect tap 1 14 2 6 pouring water", -1.0),
        ("rect wall 0 60 118 2\nrect tap 0 50 2 10 pouring water", -1.0),
        ("rect wall 2 60 118 2\nrect tap 118 50 2 10 pouring water", 1.0),
    ] {
        let world = tank(120, 70, &format!("{wheel}{water}\ntick 720\nexpect position 0 58 42"));
        assert!(way * world.turning(0).0 > 4.0, "{water}: {:?}", world.turning(0));
    }
    tank(120, 70, &format!("{wheel}tick 300\nexpect angle 0 0"));
}

#[test]
fn a_plank_comes_to_float_level_by_its_density_and_a_heavy_one_sinks() {
    let mut world = tank(
        120,
        70,
        "rect water 0 40 120 30\nbeam 5 20 25 30 thickness 4 mass auto\nbeam 30 20 45 20 thickness 3 mass 200\n\
         beam 70 10 71 35 thickness 3 mass auto\nbeam 95 69 115 69 thickness 2 mass 5\ntick 900",
    );
    world.run("expect count water 3600\nexpect position 1 37.5 68.5 within 1\nexpect calm 0.2");
    // They displace 149 cells, which lifts the surface to 38.75.
    for (nth, thickness, density) in [(0, 4.0, 0.6), (2, 3.0, 0.6), (3, 2.0, 0.125)] {
        let under = world.body(nth).1 + thickness / 2.0 - 38.75;
        assert!(
            (under - thickness * density).abs() < 0.75 && world.turning(nth).0.sin().abs() < 0.05,
            "{nth}: {under}"
        );
    }
}

#[test]
fn sand_that_is_poured_on_one_end_tips_a_seesaw() {
    let seesaw = "beam 20 40 60 40 thickness 2 mass 400\nhinge 0 world 40 40 motor 0 50000\n";
    tank(80, 60, &format!("{seesaw}tick 60\nexpect angle 0 0"));
    assert!(tank(80, 60, &format!("{seesaw}rect sand 48 30 8 8\ntick 90")).turning(0).0 > 0.2);
}

#[test]
fn a_wired_motor_runs_only_while_its_wire_is_live() {
    let mut world = tank(
        60,
        40,
        "rect battery 2 38 2 2\nrect wire 4 39 6 1\nrect switch 10 39 2 1\nrect wire 12 39 20 1\ndrag 3\n\
         particle 30 20 radius 5\nhinge 0 world 30 20 motor 5 9000 wired 30 39\ntick 60\nexpect spin 0 0",
    );
    world.run("toggle 10 39\ntick 60\nexpect spin 0 5");
    world.run("rect air 20 39 1 1\ntick 10\nexpect spin 0 3 within 0.3\ntick 170\nexpect spin 0 0");
}

#[test]
fn a_beam_is_a_piston_in_a_cylinder_but_falls_flat_on_the_air_that_it_traps() {
    let cylinder = "rect wall 18 10 16 60\nrect air 20 10 12 58\nbeam 20.1 50 31.9 50 thickness 3 mass 30\ntick 60\n";
    let mut world = tank(60, 70, cylinder);
    assert!((world.body(0).1 - 50.0).abs() < 3.0, "{:?}", world.body(0));
    world.run("rect heater 20 68 12 1 temp 600");
    world.until(900, |world| world.body(0).1 < 47.5);
    let ladder = tank(
        60,
        70,
        "rect wall 0 0 4 70\nrect wall 0 66 60 4\nbeam 5 42 24 65 thickness 2 mass 30 friction 0\ntick 120",
    );
    assert!(ladder.body(0).1 > 64.5, "{:?}", ladder.body(0));
}

#[test]
fn a_hot_beam_melts_ice_with_exact_energy_and_a_blast_spins_one() {
    let mut world = tank(
        60,
        50,
        "rect ice 0 30 60 20 temp -10\nbeam 20 28 40 28 thickness 3 mass 400 temp 900",
    );
    let energy = world.sand().energy();
    assert!(world.run("tick 600").count(Water) > 40 && world.sand().energy() == energy);
    let mut world = tank(
        100,
        80,
        "rect gunpowder 44 74 8 6\nbeam 46 73 76 73 thickness 2 mass 30\nrect wall 72 74 4 6\ntick 30\nrect fire 48 78 1 1",
    );
    world.until(40, |world| world.turning(0).0 > 0.5);
}

#[test]
fn machines_among_cells_and_pieces_give_one_hash_on_every_machine_and_through_a_snapshot() {
    let script = format!(
        "rect wall 0 67 280 3\nrect wood 40 58 6 6\nrect sand 60 50 20 15\nrect water 100 40 60 26\n{CART}\
         chain 110 10 150 10 8 ends world free\nbeam 120 30 140 34 thickness 2 mass auto"
    );
    let hashes = machines().map(|machine| {
        let mut world = tank(280, 70, &script).0;
        world.run("tick 70", &machine).unwrap();
        if !machine.is_plain() {
            world = loaded(*world.setup(), &saved(&world)).unwrap();
        }
        world.run("tick 70", &machine).unwrap();
        world.hash()
    });
    assert_eq!(hashes, [hashes[0]; 5]);
}
