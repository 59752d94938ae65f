//! Random scripts in which all passes, circuits and machines meet. One world runs the plain loops
//! without a break. Its twin has threads, vectors and sleep, and is saved and loaded as it goes.

use super::draws::Draws;
use super::*;
use crate::testing::{loaded, machines, saved};

/// These neither react nor change between 5 and 95 °C, so only edits may change their counts.
const INERT: &str =
    "air|air|water|water|oil|mercury|sand|soil|stone|steel|wood|wood|glass|wall|co2";
const CIRCUIT: &str =
    "battery|wire|wire|wire|switch|button|valve|door|fan|hotplate|igniter|electrode|inverter|input";

/// `M` stands for a material. The other capitals are those of [`Draws::fill`].
const EDITS: &str = "rect M X X W W|rect M X X W W|rect M X X 40% 30% replacing air|rect M X X W W percent 50\
    |line M X X X X size 1/2/3/6|line M X X X X size 1/2/3/6|triangle M X X X X X X replacing air\
    |gravity 0/0/300/-720/V 720/720/200/-500/V|stir X X X X V V size 8|blow X X X X V V size 8\
    |toss X X V V spin 0/3/-9|carry X X|drop|hold|stand|copy X X W W|paste X X";
const PARTS: &str = "particle X X radius 0.4/1/3/5 mass 0.1/auto/auto/900 velocity V V\
    |beam X X X X thickness 1/2/4 mass auto|wall X X X X|spring B B stiffness 10/5000|hinge B B X X\
    |hinge B world X X motor 4 50/90000|weld B B X X|chain X X X X 6 ends world free|grab B X X|release\
    |delete particle B|throw B V V spin 5";
const HEAT: &str =
    "heat 300/1500/-200 X X X X size 9|rect M X X W W temp T|toggle X X|rect E X X W W";

fn edit(draws: &mut Draws, is_inert: bool, names: &str) -> String {
    let shape = match draws.below(10) {
        0 | 1 => draws.one(PARTS),
        2 | 3 if !is_inert => draws.one(HEAT),
        _ => draws.one(EDITS),
    };
    let material = match draws.below(4) {
        0 if !is_inert => draws.one(CIRCUIT),
        1 | 2 if !is_inert => draws.one(names),
        _ => draws.one(INERT),
    };
    draws.fill(&shape.replace('M', material))
}

/// Returns how many of the seed's lines were taken.
fn try_world(seed: u32) -> u32 {
    let (mut draws, is_inert) = (Draws(seed << 14), seed.is_multiple_of(3));
    let (width, height) = [(64, 48), (33, 70), (270, 36), (90, 50)][draws.below(4) as usize];
    let without = [Passes::FLOW, Passes::AIR, Passes::PIECES].get(draws.below(9) as usize).copied();
    let setup = setup(2, width, height).without(without.unwrap_or(Passes::NONE));
    let setup = setup.with_seed(seed.into());
    let mut script: String = (0..6).map(|name| format!("element e{name} powder\n")).collect();
    let mut worlds = [Tank::new(setup, &script), Tank::new(setup, &script)];
    let elements = worlds[0].sand().definitions();
    let names = Vec::from_iter(elements.ids().map(|id| elements.name(id))).join("|");
    let ([plain, .., quick], mut taken) = (machines(), 0);
    for round in 0..6 {
        for nth in 0..if round == 0 { 30 } else { 6 } {
            let line = match nth {
                0..4 if round == 0 && !is_inert => draws.element(nth),
                4..10 if round == 0 && !is_inert => draws.reaction(),
                _ => edit(&mut draws, is_inert, &names),
            };
            let results = worlds.each_mut().map(|world| world.0.run(&line, &plain));
            assert_eq!(results[0], results[1], "{seed}: {line}");
            if results[0].is_ok() {
                (script, taken) = (script + &line + "\n", taken + 1);
            }
        }
        let (balance, census) = (worlds[0].balance(), worlds[0].census());
        let ticks = format!("tick {}\n", draws.one("1|2|5|12|30|70"));
        script += &ticks;
        let story = format!("{seed}: {setup:?}\n{script}");
        if draws.below(2) == 0 {
            worlds[1].0 = loaded(setup, &saved(&worlds[1].0))
                .unwrap_or_else(|error| panic!("{error} in {story}"));
        }
        worlds[0].0.run(&ticks, &plain).unwrap();
        worlds[1].0.run(&ticks, &quick).unwrap();
        assert!(worlds[0].0.hash() == worlds[1].0.hash(), "the twins differ in {story}");
        assert!(worlds[0].balance() == balance, "energy was made or lost in {story}");
        assert!(!is_inert || worlds[0].census() == census, "cells were made or lost in {story}");
    }
    taken
}

fn try_worlds(seeds: std::ops::Range<u32>) {
    let results = seeds.map(|seed| (seed, std::panic::catch_unwind(|| try_world(seed))));
    let faulty = results.filter(|(_, taken)| !matches!(taken, Ok(20..))).map(|(seed, _)| seed);
    assert_eq!(Vec::from_iter(faulty), [0; 0]);
}

#[test]
fn random_worlds_keep_their_energy_and_their_cells_on_every_machine() {
    try_worlds(0..30);
}

#[test]
#[ignore = "it takes minutes, so `.ci/release` runs it"]
fn thousands_of_random_worlds_do() {
    try_worlds(30..1000);
}

#[test]
#[ignore = "it takes minutes, so `.ci/release` runs it"]
fn thousands_more_do() {
    try_worlds(1000..2000);
}
