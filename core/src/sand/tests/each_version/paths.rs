//! Properties that hold for any edits: conservation, and one hash on every path.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Capacity;
use crate::testing::machines;

/// Elements that neither react nor change phase between 5 and 95 °C.
const INERT: &[Element] = &[Air, Sand, Water, Stone, Steel, Smoke, Co2, Oil, Mercury, Soil, Wall];

const FIERY: &[Element] =
    &[Fire, Smoke, Steam, Methane, Co2, Wood, Plant, Oil, Water, Gunpowder, Wall];

fn edit(elements: &'static [Element], heat: std::ops::Range<i32>) -> impl Strategy<Value = String> {
    let place = || (-5..105, -5..105).prop_map(|(x, y)| format!("{x}% {y}%"));
    let element = || prop::sample::select(elements);
    prop_oneof![
        4 => (element(), place(), 1..40, 1..40, 20..150_i32).prop_map(|(e, at, w, h, share)| format!("rect {e} {at} {w} {h} percent {}", share.min(100))),
        3 => (element(), place(), place(), 1..9, heat).prop_map(|(e, a, b, size, temp)| format!("line {e} {a} {b} size {size} temp {temp}")),
        1 => (-1..=1, -1..=1, 100..2000, 100..2000).prop_map(|(x, y, a, b)| format!("gravity {} {}", x * a, y * b)),
    ]
}

fn steps(edit: impl Strategy<Value = String>) -> impl Strategy<Value = Vec<(String, u32)>> {
    prop::collection::vec((edit, prop_oneof![3 => 0..4_u32, 1 => 10..70_u32]), 4..16)
}

/// Tiny, odd, and wide or tall enough for several stripes and bands.
fn size() -> impl Strategy<Value = (u32, u32)> {
    prop_oneof![
        (1..9_u32, 1..9_u32),
        (20..140_u32, 20..140_u32),
        (257..340_u32, 30..75_u32),
        (3..20_u32, 1020..1100_u32)
    ]
}

fn hash_on_every_machine((width, height): (u32, u32), seed: u64, steps: &[(String, u32)]) {
    let mut worlds = machines().map(|machine| (seeded(width, height, seed, "").0, machine));
    for (edit, ticks) in steps {
        let hashes = worlds.each_mut().map(|(world, machine)| {
            world.run(&format!("{edit}\ntick {ticks}"), machine).unwrap();
            world.hash()
        });
        assert_eq!(hashes, [hashes[0]; 5], "after {edit}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn all_machines_agree_on_any_chemistry(size in size(), seed: u64, steps in steps(edit(Element::ALL, -273..3500))) {
        hash_on_every_machine(size, seed, &steps);
    }

    /// Few elements, so that they meet often.
    #[test]
    fn all_machines_agree_on_fires_and_gases(size in size(), seed: u64, steps in steps(edit(FIERY, 20..900))) {
        hash_on_every_machine(size, seed, &steps);
    }

    /// Mild temperatures are what the narrow lanes take.
    #[test]
    fn all_machines_agree_on_mild_worlds(size in size(), seed: u64, steps in steps(edit(INERT, 5..95))) {
        hash_on_every_machine(size, seed, &steps);
    }

    #[test]
    fn all_machines_agree_on_hot_worlds_that_cannot_change(size in size(), seed: u64, steps in steps(edit(&[Air, Stone, Steel, Soil, Mercury], -200..1000))) {
        hash_on_every_machine(size, seed, &steps);
    }

    /// At one temperature, and without gases, most of the world sleeps between edits.
    #[test]
    fn all_machines_agree_on_sleepy_worlds(size in size(), seed: u64, steps in steps(edit(&[Air, Soil, Oil, Mercury, Wall], 20..21))) {
        hash_on_every_machine(size, seed, &steps);
    }

    #[test]
    fn ticks_keep_the_energy_balance((width, height) in size(), seed: u64, steps in steps(edit(Element::ALL, -273..3500))) {
        let mut world = seeded(width, height, seed, "");
        for (edit, ticks) in steps {
            let balance = world.run(&edit).balance();
            prop_assert_eq!(world.run(&format!("tick {ticks}")).balance(), balance);
        }
    }

    #[test]
    fn motion_keeps_counts_and_the_mean_temperature((width, height) in size(), seed: u64, steps in steps(edit(INERT, 5..95))) {
        let mut world = seeded(width, height, seed, "");
        let census = |world: &Tank| (world.census(), world.sand().mean_temperature());
        for (edit, ticks) in steps {
            let before = census(world.run(&edit));
            prop_assert_eq!(census(world.run(&format!("tick {ticks}"))), before);
        }
    }
}

#[test]
fn a_sleeping_tower_falls_whole_in_the_tick_that_its_floor_goes() {
    let steps = [
        ("rect wall 0 0 3 400\nrect soil 1 0 1 300\nrect air 1 301 1 99", 10),
        ("rect air 1 300 1 1", 1),
        ("", 20),
    ];
    hash_on_every_machine((3, 400), 0, &steps.map(|(edit, ticks)| (edit.to_string(), ticks)));
}

#[test]
fn heat_creeps_into_the_sleeping_stripes_on_both_sides() {
    for machine in machines() {
        let mut world = tank(192, 2, "rect steel 0 0 192 2\ntick 5");
        world.0.run("rect steel 80 0 32 2 temp 90\ntick 600", &machine).unwrap();
        let (left, right) = (world.celsius(60, 0), world.celsius(131, 0));
        assert!(left > 21.0 && (left - right).abs() < 0.1, "{left} {right}");
    }
}

#[test]
fn ice_melts_at_any_depth_of_a_column_in_which_all_else_is_mild() {
    for (machine, depth) in machines().iter().flat_map(|m| [5, 70, 190].map(|depth| (m, depth))) {
        let mut world = tank(3, 200, "rect steel 0 0 3 200 temp 90\nrect steel 0 0 1 200 temp 60");
        world.0.run(&format!("rect ice 1 {depth} 1 1\ntick 200"), machine).unwrap();
        assert_eq!((world.count(Ice), world.count(Water)), (0, 1), "at {depth}");
    }
}

#[test]
fn every_machine_falls_asleep_once_the_heat_is_even() {
    for machine in machines() {
        let mut world = tank(4, 4, "rect steel 0 0 4 4\nrect steel 0 0 2 4 temp 90");
        world.0.run("tick 10", &machine).unwrap();
        assert!(!world.0.is_asleep());
        world.0.run("tick 300", &machine).unwrap();
        assert!(world.run("expect temperature 54.9 to 55.1").0.is_asleep());
    }
}

#[test]
fn a_cell_takes_under_six_bytes_with_all_scratch_and_from_rules_2_on_under_seven() {
    let most = if RULES == 1 { 6 } else { 7 };
    for side in [256, 1024, 8192] {
        let setup = setup(RULES, side, side);
        assert!(8 * World::storage_words(&setup, &Capacity::NONE) < most * setup.size.area());
    }
}
