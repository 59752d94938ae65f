//! Counts, energy and hashes while pieces move, and the limits.

use super::*;
use crate::testing::{assert_refused, loaded, machines, saved};

/// Shapes of every sort tumble into water and onto sand. It is wide enough for several stripes.
const TUMBLE: &str = "rect water 0 50 140 30 temp 30
    rect wall 140 45 1 35
    rect sand 141 65 159 15
    rect steel 20 10 50 25 temp 80
    rect air 21 10 48 24
    rect oil 25 30 30 4
    line wood 90 5 120 30 size 3 color ff0000
    rect glass 160 5 30 6
    rect stone 200 10 20 20 percent 60
    triangle steel 240 5 270 12 250 30
    tick 1
    toss 20 20 30 0 spin 2
    toss 250 15 -200 0 spin -9";

#[test]
fn every_count_and_the_energy_and_the_gas_are_exact_at_every_tick() {
    let mut world = tank(300, 80, TUMBLE);
    let totals = |world: &Tank| {
        (world.census(), world.balance(), world.sand().gas() - world.sand().gas_ledger())
    };
    let before = totals(&world);
    for _ in 0..120 {
        assert_eq!(totals(world.run("tick 1")), before);
    }
}

#[test]
fn every_machine_and_a_snapshot_at_every_tick_give_the_same_hash_in_mid_fall() {
    let mut worlds = machines().map(|machine| (tank(300, 80, TUMBLE).0, machine));
    let mut reloaded = tank(300, 80, TUMBLE).0;
    for tick in 0..80 {
        reloaded = loaded(*reloaded.setup(), &saved(&reloaded)).unwrap();
        reloaded.tick(&fast());
        for (world, machine) in &mut worlds {
            world.tick(machine);
            assert_eq!(world.hash(), reloaded.hash(), "{tick}");
        }
    }
}

#[test]
fn a_forged_snapshot_of_pieces_is_refused_or_plays_on() {
    let world = tank(
        24,
        20,
        "rect water 0 14 24 6\nrect steel 2 4 9 7\nrect air 3 4 7 6\nrect wood 14 8 6 3\ncarry 15 9\ntick 12\nhold\nrect stone 2 1 2 1",
    );
    let (bytes, setup) = (saved(&world.0), *world.0.setup());
    for (at, flip) in
        (bytes.len() - 900..bytes.len()).flat_map(|at| [(at, 1), (at, 0x40), (at, 0xff)])
    {
        let mut forged = bytes.clone();
        forged[at] ^= flip;
        if let Ok(mut world) = loaded(setup, &forged) {
            world.run("tick 6", &fast()).unwrap();
        }
    }
}

#[test]
fn the_commands_need_rules_2_and_speeds_within_their_limits() {
    for line in ["hold", "drop", "stand", "carry 1 1", "toss 1 1 0 0", "expect pieces 0"] {
        assert_refused(&mut Tank::new(setup(1, 9, 9), "").0, line, "needs `rules 2`");
    }
    assert_refused(&mut tank(9, 9, "").0, "toss 1 1 721 0", "-720 to 720");
    assert_refused(&mut tank(9, 9, "").0, "toss 1 1 0 0 spin -61", "-60 to 60");
}

#[test]
fn a_solid_of_more_than_32_768_cells_or_512_a_side_stays_where_it_is() {
    for (size, falls) in [("256 128", true), ("257 128", false), ("512 2", true), ("513 2", false)]
    {
        let world = tank(520, 160, &format!("rect stone 2 2 {size}\ntick 5"));
        assert_eq!(world.top(Stone, 10) > 2, falls, "{size}");
    }
}

#[test]
fn solids_beyond_the_most_pieces_wait_their_turn_and_all_come_down() {
    // 60 x 80 cells have room for 132.
    let blocks: String = (0..280)
        .map(|nth| format!("rect wood {} {} 2 2\n", 2 + nth % 14 * 4, 1 + nth / 14 * 3))
        .collect();
    let mut world = Tank::new(setup(2, 60, 80).without(Passes::AIR), &blocks);
    let before = world.census();
    world.run("tick 1\nexpect pieces 132").settle().run("expect count air 2400 in 0 0 60 40");
    assert_eq!(world.census(), before);
}
