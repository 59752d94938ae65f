//! Any set of definitions is refused by its line, or safe.

use super::super::draws::Draws;
use super::*;
use crate::testing::{loaded, machines, saved};

/// Runs a seed's pack, and returns how many of its lines were taken and how many refused.
fn try_pack(seed: u32) -> [u32; 2] {
    let mut draws = Draws(seed << 14);
    let without = [Passes::NONE, Passes::ALL, Passes::FLOW, Passes::AIR][seed as usize % 4];
    let setup = setup(2, if seed.is_multiple_of(8) { 260 } else { 24 }, 20)
        .without(without)
        .with_seed(seed.into());
    let start: String = (0..6).map(|name| format!("element e{name} powder\n")).collect();
    let [plain, .., quick] = machines();
    let (mut worlds, mut counts) = ([Tank::new(setup, &start), Tank::new(setup, &start)], [0, 0]);
    for _ in 0..3 {
        for nth in 0..30 {
            let line = if nth < 14 { draws.element(nth % 6) } else { draws.reaction() };
            let before = worlds[0].0.hash();
            let results = worlds.each_mut().map(|world| world.0.run(&line, &plain));
            assert_eq!(results[0], results[1]);
            if let Err(error) = &results[0] {
                assert!(
                    error.line() == Some(1) && worlds[0].0.hash() == before,
                    "{seed}: {line}: {error}"
                );
            }
            counts[usize::from(results[0].is_err())] += 1;
        }
        for _ in 0..10 {
            let (x, y) = (draws.below(90), draws.below(90));
            let paint = draws.one("|percent 40|temp T|temp T percent 60");
            let line = draws.fill(&format!("rect E {x}% {y}% 35% 35% {paint}"));
            worlds.iter_mut().for_each(|world| _ = world.run(&line));
        }
        worlds.iter_mut().for_each(|world| _ = world.run("line battery 0 50% 9 50%"));
        let (balance, pack) =
            (worlds[0].balance(), Vec::from_iter(worlds[0].sand().own_definitions()).join("\n"));
        for _ in 0..3 {
            worlds[1].0 = loaded(setup, &saved(&worlds[1].0))
                .unwrap_or_else(|error| panic!("{seed}: {error}\n{pack}"));
            worlds[0].0.run("tick 8", &plain).unwrap();
            worlds[1].0.run("tick 8", &quick).unwrap();
            assert!(
                worlds[0].0.hash() == worlds[1].0.hash(),
                "{seed}: the machines differ\n{pack}"
            );
            assert!(worlds[0].balance() == balance, "{seed}: energy was made or lost\n{pack}");
        }
    }
    counts
}

fn try_packs(seeds: std::ops::Range<u32>) {
    let [taken, refused] =
        seeds.map(try_pack).fold([0, 0], |sum, one| [sum[0] + one[0], sum[1] + one[1]]);
    assert!(taken > refused / 2 && refused > taken / 4, "{taken} taken and {refused} refused");
}

#[test]
fn random_packs_are_refused_by_line_or_keep_their_energy_on_every_machine() {
    try_packs(0..150);
}

/// A tap that has no `pours`, a cell that changes phase as a valve passes it, and rubble that sets.
#[test]
fn the_packs_that_have_found_faults_are_safe() {
    for seed in [156, 331, 488] {
        assert!(try_pack(seed)[0] > 0);
    }
}

#[test]
#[ignore = "it takes minutes, so `.ci/release` runs it"]
fn thousands_of_random_packs_are_refused_or_safe() {
    try_packs(150..3000);
}
