//! A solution of every challenge that comes with siltbox.

use siltbox_core::challenge::{BUILT_IN, Verdict};
use siltbox_tests::Folder;

use crate::keyboard::Keyboard;

/// `l` and `x` choose the line and the box, and `[` makes the brush smaller.
fn solve<'k>(name: &str, it: &'k mut Keyboard) -> &'k mut Keyboard {
    match name {
        "cup" => it.pour((50, 10), 120),
        "basket" => it.drag((7, 13), (43, 24)),
        "fire" => it
            .press("l")
            .drag((12, 31), (23, 31))
            .wait(15)
            .drag((12, 31), (23, 31))
            .wait(15)
            .drag((12, 31), (23, 31)),
        "gutter" => it.press("l").drag((9, 14), (42, 25)),
        "oil" => it.pour((29, 11), 240),
        "cart" => it.click((8, 31)).click((23, 31)),
        "lamp" => it
            .press("l")
            .drag((17, 33), (20, 29))
            .take("salt")
            .drag((26, 24), (53, 24))
            .drag((47, 22), (53, 22)),
        "swing" => it.wait(122).click((33, 17)),
        "maze" => it.press(">>>").wait(150).press("<<<<<<<<<<").wait(100).press(">>>>>>>>>"),
        "ice" => it
            .click((26, 37))
            .take("insulator")
            .press("l")
            .drag((26, 29), (26, 39))
            .drag((17, 29), (25, 29)),
        "boiler" => it.drag((25, 22), (27, 22)).take("hand").click((12, 37)),
        "hammock" => it.drag((20, 21), (59, 21)),
        "vault" => it.drag((27, 9), (29, 9)).take("fire").click((28, 8)),
        "seesaw" => it.click((16, 8)).take("plank").drag((36, 18), (43, 11)),
        "key" => it
            .press("x")
            .drag((22, 12), (32, 21))
            .take("fire")
            .press("l[[")
            .drag((25, 22), (29, 22)),
        "anvil" => it
            .press("x")
            .drag((13, 25), (33, 26))
            .drag((13, 17), (13, 24))
            .drag((33, 17), (33, 24))
            .click((23, 24)),
        "siphon" => {
            it.press("x").drag((29, 11), (44, 13)).drag((29, 14), (31, 17));
            it.take("wall").drag((41, 20), (41, 30)).drag((45, 20), (45, 30));
            it.take("water").drag((42, 14), (44, 28))
        }
        "bridge" => {
            it.drag((25, 26), (40, 26)).drag((40, 26), (54, 26)).drag((25, 34), (40, 26));
            it.take("hinge").click((25, 26)).click((25, 34)).click((54, 26));
            it.click((40, 26)).click((40, 26))
        }
        _ => panic!("{name} has no solution"),
    }
}

#[test]
fn each_is_solved_at_par_with_the_keyboard_and_the_judge_agrees() {
    assert!(BUILT_IN.len() >= 16);
    let mut misses = Vec::new();
    for name in BUILT_IN.iter().map(|it| it.name()) {
        let mut keyboard = Keyboard::new(name);
        let par = solve(name, &mut keyboard).world.challenge().unwrap().par();
        match keyboard.finish() {
            (Verdict::Won(score), recording) if score.stars(par) == 3 => {
                let judge = Folder::default();
                judge.write("mine.silt", recording);
                let said = judge
                    .siltbox(&format!("challenge {name} --judge mine.silt"))
                    .assert()
                    .success();
                assert!(
                    String::from_utf8_lossy(&said.get_output().stdout).contains(&score.to_string())
                );
            }
            (verdict, recording) => {
                let moves = recording.split_once("\nbegin\n").unwrap().1.lines();
                let moves = Vec::from_iter(moves.filter(|it| !it.starts_with("expect")).take(14));
                misses.push(format!("{name}: {verdict:?}, par {par:?}: {moves:?}"));
            }
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn doing_nothing_solves_none() {
    for name in BUILT_IN.iter().map(|it| it.name()) {
        assert_eq!(Keyboard::new(name).finish().0, Verdict::Lost, "{name}");
    }
}
