//! A world that is saved and loaded goes on as an unbroken one does, whatever was done to it.
//! State that is in neither hash nor snapshot shows here, some ticks later.

use super::*;
use crate::math::mix;
use crate::testing::{Tape, loaded, saved};

/// Each capital stands for a draw: see [`Dealer::word`]. Many lines are refused, which is fine.
const SHAPES: &[&str] = &[
    "rect E X X N N",
    "rect E X X N N temp T percent 60",
    "rect E X X N N color C",
    "rect tap X X 2 1 pouring E",
    "scatter E X X N N 30",
    "line E X X X X size N replacing loose",
    "triangle E X X X X X X temp T",
    "flood E X X",
    "heat V X X X X size N",
    "stir X X X X V V size N",
    "blow X X X X V V size N",
    "rect fan X X N 2 angle V",
    "rect battery X X N N",
    "rect hotplate X X N N temp T",
    "rect switch 0 0 N N",
    "toggle 0 0",
    "copy X X N N",
    "paste X X",
    "hold",
    "drop",
    "drop",
    "stand",
    "carry X X",
    "toss X X V V spin N",
    "gravity V V",
    "gravity V 0",
    "particle X X radius R mass M velocity V V jitter R temp T",
    "particle X X radius R mass M restitution F velocity V V",
    "particle X X radius R mass M pinned",
    "wall X X X X thickness R bounce F",
    "spring I I length N damping M",
    "spring I I stiffness M",
    "lattice X X X X 2 2 link rod mass M",
    "template ball radius R",
    "restitution F",
    "friction F",
    "drag F",
    "pin I",
    "unpin I",
    "throw I V V",
    "grab I X X",
    "release",
    "delete particle I",
    "delete wall I",
    "delete spring I",
    "beam X X X X thickness N mass M",
    "beam X X X X from girder",
    "chain X X X X 3 ends world I",
    "hinge I world X X motor N M wired X X",
    "hinge I I X X from motor",
    "weld I I X X breaks M",
    "drive F",
    "fit particle N N radius R",
    "clear",
];

/// Those that rules 1 would refuse in any case.
const DEFINING: &[&str] = &[
    "rect heater 0 0 N N",
    "adjust 0 0 N",
    "element own liquid like E",
    "element own solid like E",
    "reaction E E one-in N gives E E",
    "rect own X X N N",
    "redefine 0",
];

struct Dealer(u32);

impl Dealer {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        mix(self.0) as usize % bound
    }

    fn word(&mut self, shape: &str) -> String {
        let mut one_of = |words: &[&str]| words[self.below(words.len())].to_string();
        match shape {
            "M" => one_of(&["0.000001", "0.01", "1", "40", "10000", "1000000", "1000000000"]),
            "R" => one_of(&["0.01", "0.48", "0.5", "1.3", "3", "6"]),
            "F" => one_of(&["0", "0.3", "0.52", "1"]),
            "V" => one_of(&["0", "0", "-9.4", "27.3", "-71.3", "720", "-720", "3900"]),
            "T" => one_of(&["-273", "20", "100", "225", "900", "3500"]),
            "I" => one_of(&["0", "0", "1", "1", "2", "3"]),
            "C" => one_of(&["ff0000", "20c040"]),
            "E" => Element::ALL[self.below(Element::ALL.len())].to_string(),
            "X" => format!("{}%", self.below(101)),
            "N" => (1 + self.below(20)).to_string(),
            _ => shape.into(),
        }
    }

    fn line(&mut self, shape: &str) -> String {
        shape.split(' ').map(|word| self.word(word)).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn a_world_that_is_saved_and_loaded_at_every_step_keeps_up_with_an_unbroken_one() {
    let mut accepted = Vec::new();
    for seed in 0..120 {
        let mut dealer = Dealer(mix(seed));
        let widest = if seed % 8 == 0 { 300 } else { 70 };
        let (width, height) = (12 + dealer.below(widest) as u32, 12 + dealer.below(40) as u32);
        let [mut unbroken, mut reloaded] = [(); 2].map(|()| seeded(width, height, seed.into(), ""));
        // Two bodies and a spring first, or most commands would have nothing to work on.
        let opening = SHAPES.iter().filter(|shape| shape.starts_with(['p', 's']));
        let mut shapes: Vec<&str> = opening.copied().collect();
        let all = [SHAPES, if RULES == 1 { &[] } else { DEFINING }].concat();
        shapes.extend((0..30).map(|_| all[dealer.below(all.len())]));
        let mut script = format!("size {width} {height}\nseed {seed}\n");
        for shape in shapes {
            // The second world takes each line as the first one prints it.
            let (line, mut printed) = (dealer.line(shape), Tape::default());
            if unbroken.0.execute(&line, &mut printed).is_ok() {
                accepted.extend(shape.split(' ').next());
            }
            reloaded.run(&printed.0);
            let ticks = format!("tick {}", [0, 1, 1, 2, 7, 20][dealer.below(6)]);
            script += &format!("{}{ticks}\n", printed.0);
            assert_eq!(reloaded.run(&ticks).0.hash(), unbroken.run(&ticks).0.hash(), "{script}");
            reloaded.0 = loaded(*unbroken.0.setup(), &saved(&reloaded.0)).unwrap();
        }
    }
    for verb in crate::sand::command::VERBS {
        assert!(
            accepted.contains(verb)
                || RULES == 1
                    && ["stir", "blow", "hold", "drop", "stand", "carry", "toss", "toggle"]
                        .into_iter()
                        .chain(["beam", "chain", "hinge", "weld", "drive"])
                        .chain(["adjust", "element", "reaction", "redefine"])
                        .any(|newer| newer == *verb),
            "no {verb}"
        );
    }
}

/// Ash is pushed onto a spring, which then covers air that lies beyond all else that is covered.
#[test]
fn air_that_a_spring_has_swept_is_the_same_after_a_snapshot() {
    let script = "particle 24.016688 5.838321 radius 0.481265 mass 1000000000 velocity 44.864437 -9.378365 jitter 5.213168
        particle 0 11.864801 radius 0.5 mass 10000 restitution 0.521225 velocity 27.264058 38.86368
        spring 1 0 length 7.698197 damping 1000000
        tick 30
        line ash 27 2 42 5 size 15
        gravity -71.300929 0
        triangle glass 27 6 49 15 19 0 temp 100";
    let mut unbroken = seeded(65, 16, u64::MAX, script);
    let ash = unbroken.count(Ash);
    for _ in 0..40 {
        let mut reloaded = Tank(loaded(*unbroken.0.setup(), &saved(&unbroken.0)).unwrap());
        assert_eq!(reloaded.run("tick 1").0.hash(), unbroken.run("tick 1").0.hash());
    }
    assert_eq!(unbroken.count(Ash), ash);
}
