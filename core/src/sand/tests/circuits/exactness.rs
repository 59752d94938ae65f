//! The power is what follows from the cells, on every machine and after any snapshot.

use std::collections::BTreeSet;

use super::*;
use crate::math::mix;
use crate::testing::{assert_exact_under, loaded, machines, saved};

type Places = BTreeSet<(i32, i32)>;

fn all_places(world: &Tank) -> impl Iterator<Item = (i32, i32)> + use<> {
    let Size { width, height } = world.sand().size();
    (0..width as i32).flat_map(move |x| (0..height as i32).map(move |y| (x, y)))
}

fn powered(world: &Tank) -> Places {
    all_places(world).filter(|&(x, y)| world.is_powered(x, y)).collect()
}

/// The manual's rule, by the names of the elements, for a world without switches.
fn searched(world: &Tank) -> Places {
    let name = |(x, y): (i32, i32)| world.sand().element(x, y).map_or("", |element| element.name);
    let is_device = |name| matches!(name, "lamp" | "hotplate");
    let mut open: Vec<_> = all_places(world).filter(|&at| name(at) == "battery").collect();
    let mut found: Places = open.iter().copied().collect();
    while let Some(from) = open.pop() {
        for to in (0..9).map(|n| (from.0 + n % 3 - 1, from.1 + n / 3 - 1)) {
            let passes = match (name(from), name(to)) {
                (own, other) if is_device(own) => own == other,
                (_, other) => {
                    is_device(other) || matches!(other, "wire" | "steel" | "brine" | "mercury")
                }
            };
            if passes && found.insert(to) {
                open.push(to);
            }
        }
    }
    found
}

fn random_edit(draw: &mut impl FnMut(u32) -> u32) -> String {
    const ELEMENTS: [&str; 12] = [
        "battery",
        "wire",
        "wire",
        "steel",
        "brine",
        "brine",
        "mercury",
        "lamp",
        "hotplate",
        "air",
        "lava",
        "gunpowder",
    ];
    let element = ELEMENTS[draw(12) as usize];
    let [from, to] = [(); 2].map(|()| format!("{}% {}%", draw(100), draw(100)));
    match draw(12) {
        0 => format!("gravity {} {}", draw(3) as i32 * 700 - 700, draw(3) as i32 * 700 - 700),
        1 => format!("line battery {from} {to}"),
        2 => format!("particle {from} radius 3 mass 40"),
        3..8 => format!("line {element} {from} {to} size {}", 1 + draw(3)),
        _ => format!(
            "rect {element} {from} {} {} percent {}",
            1 + draw(30),
            1 + draw(30),
            40 + draw(61)
        ),
    }
}

#[test]
fn after_any_edits_and_every_tick_the_power_is_what_a_search_finds_on_every_machine() {
    let mut most = 0;
    for seed in 0..24 {
        let mut count = seed << 16;
        let mut draw = |bound: u32| {
            count += 1;
            mix(count) % bound
        };
        let (width, height) = [(40, 31), (70, 100), (270, 36), (9, 1040)][seed as usize % 4];
        let without = [Passes::NONE, Passes::ALL, Passes::FLOW][seed as usize % 3];
        let setup = setup(2, width, height).without(without).with_seed(seed.into());
        let mut worlds = machines().map(|machine| (Tank::new(setup, ""), machine));
        for _ in 0..14 {
            let edit = random_edit(&mut draw);
            for line in [edit.as_str()].into_iter().chain(vec!["tick 1"; draw(12) as usize]) {
                worlds.iter_mut().for_each(|(world, machine)| world.0.run(line, machine).unwrap());
                let right = searched(&worlds[0].0);
                assert!(worlds.iter().all(|(world, _)| powered(world) == right), "{seed}: {edit}");
                most = most.max(right.len());
            }
            let (hash, right) = (worlds[0].0.0.hash(), powered(&worlds[0].0));
            assert!(worlds.iter().all(|(world, _)| world.0.hash() == hash), "{seed}: {edit}");
            worlds[4].0.0 = loaded(setup, &saved(&worlds[4].0.0)).unwrap();
            assert!(powered(&worlds[4].0) == right, "{seed}: {edit}");
        }
    }
    assert!(most > 500, "the nets were only {most} cells");
}

#[test]
fn random_heaps_of_all_parts_do_the_same_on_every_machine_and_after_snapshots() {
    let parts = "wire wire wire crossing crossing input input inverter and delay latch button battery \
        lamp heat-sensor liquid-sensor weight-sensor valve door fan igniter hotplate water sand";
    let (parts, mut changes) = (Vec::from_iter(parts.split_whitespace()), 0);
    for seed in 0..12 {
        let (width, height) = [(40, 70), (270, 20)][seed % 2];
        let setup = setup(2, width, height)
            .without([Passes::NONE, Passes::ALL][seed / 2 % 2])
            .with_seed(seed as u64);
        let scatter = |part: &&str| format!("scatter {part} 0 0 100% 100% {}\n", 2 + seed % 3);
        let mut script: String = parts.iter().map(scatter).collect();
        script += &format!("line door 5 2 5 18\nline door 9 9 30 9 angle {}", 180 * (seed % 2));
        let mut worlds = machines().map(|machine| (Tank::new(setup, &script), machine));
        let (balance, mut last) = (worlds[0].0.balance(), Places::new());
        for _ in 0..12 {
            worlds.iter_mut().for_each(|(world, machine)| world.0.run("tick 5", machine).unwrap());
            let right = (worlds[0].0.0.hash(), powered(&worlds[0].0));
            worlds[4].0.0 = loaded(setup, &saved(&worlds[4].0.0)).unwrap();
            assert!(
                worlds.iter().all(|(world, _)| (world.0.hash(), powered(world)) == right),
                "{seed}"
            );
            changes += std::mem::replace(&mut last, right.1).symmetric_difference(&last).count();
        }
        assert_eq!(worlds[0].0.balance(), balance);
    }
    assert!(changes > 5000, "{changes}");
}

#[test]
fn a_circuit_replays_and_survives_snapshots() {
    let script = "rect battery 2 44 4 4\nrect switch 6 46 3 2\nrect wire 9 47 12 1
        rect hotplate 30 46 12 2 temp 900\nrect lamp 42 44 3 4\ntoggle 7 46\nrect brine 18 20 20 12
        tick 40\ncopy 2 44 8 4\npaste 50 10\nrect steel 48 2 12 2\ntick 10";
    assert_exact_under(SceneKind::Sand, 2, script);
}
