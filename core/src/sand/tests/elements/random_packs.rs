//! Any set of definitions is refused by its line, or safe.

use super::*;
use crate::math::mix;
use crate::testing::{loaded, machines, saved};

struct Draws(u32);

impl Draws {
    fn below(&mut self, bound: u32) -> u32 {
        self.0 += 1;
        mix(self.0) % bound
    }

    fn one<'w>(&mut self, words: &'w str) -> &'w str {
        words.split('|').nth(self.below(words.split('|').count() as u32) as usize).unwrap()
    }

    /// A shape with a draw in the place of each capital.
    fn fill(&mut self, shape: &str) -> String {
        let words = shape.split(' ').map(|word| match word {
            "E" if self.below(2) == 0 => self.one("e0|e1|e2|e3|e4|e5").into(),
            "E" => self.one("air|air|water|steam|sand|stone|fire|ember|lava|blast|ice|wood|ant|tap|door|leaf").into(),
            "P" if self.below(5) == 0 => self.one("loose|firm|liquid").into(),
            "P" => self.fill("E"),
            "T" => self.one("-273|-200|-30|0|19|20|21|60|100|101|500|1500|3400|3500").into(),
            "N" => self.one("1|1|2|3|7|16|40|240").into(),
            "S" => self.one("0|1|100|600|900|2000|3400|20000").into(),
            word => word.to_string(),
        });
        words.collect::<Vec<String>>().join(" ")
    }

    fn element(&mut self, name: u32) -> String {
        let (matter, own) = [
            ("gas", "life N|life 4095|explodes|density 0.001|density 60"),
            ("liquid", "flows N|densest T expands 2000|density 30000|density N"),
            ("powder", "slope 26|slope 60|slope 90|flows N|density 30000|density N|living"),
            (
                "solid",
                "life N|fuel N|fuel 2000 life 255|bears 0.25 E|bears 60 sand shatters N|anchor|roots|density N\
                |density 30000|device tap setting E|device thermostat|device load|device door|device valve|device fan",
            ),
        ][self.below(4) as usize];
        let any = "like E|like E|above T E|below T E|above T E leaving E|stores S|temp T|conducts N|conducts 0|gas 16\
            |living|conductor|without reactions|without above|look glow";
        let options = (0..self.below(5)).map(|nth| {
            let shape = self.one([any, own][nth as usize % 2]);
            self.fill(shape)
        });
        format!("element e{name} {matter} {}", options.collect::<Vec<_>>().join(" "))
    }

    fn reaction(&mut self) -> String {
        let condition = "||||above T|below T|alive|spent|life 2 to 9|powered|over|under beside|ahead|facing P\
            |count P 0 to 3|count P 1 to 99 within 7";
        let effect = "gives E E|gives E E|gives E same|gives E E paid|feeds E|grows E E|grows same E paid|sprouts|pours\
            |swallows|copies|moves|moves leaving E|turns|stays|bursts E";
        let shape = match self.below(5) {
            0 => format!("reaction E {} one-in N gives E", self.one(condition)),
            _ => format!("reaction E P {} one-in N {}", self.one(condition), self.one(effect)),
        };
        self.fill(&shape)
    }
}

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
