//! What sets rules 2 apart from rules 1.

use super::*;
use crate::render::{Frame, Quality};
use crate::replay::{self, Recorder};
use crate::testing::{assert_exact_under, assert_refused, machines, painted, picture};
use crate::{Capacity, ErrorKind, Rgb};

fn tank(width: u32, height: u32, script: &str) -> Tank {
    Tank::new(setup(2, width, height), script)
}

fn hash(header: &str) -> Result<u64, String> {
    let outcome = replay::run(&format!("siltbox 1\nscene sand\n{header}"));
    outcome.map(|outcome| outcome.hash).map_err(|error| error.to_string())
}

#[test]
fn a_script_without_a_rules_line_has_rules_1() {
    let fire = "preset forest\ntick 20";
    assert_eq!(hash(fire), hash(&format!("rules 1\n{fire}")));
    assert_ne!(hash(fire), hash(&format!("rules 2\n{fire}")));
    assert_eq!((Setup::new(SceneKind::Sand).rules, SceneKind::Sand.rules()), (1, 1));
    assert_eq!(Setup::newest(SceneKind::Sand).rules, 2);
}

#[test]
fn the_hash_covers_the_size_and_the_passes_that_are_left_out() {
    let headers = ["size 4 6", "size 6 4", "size 4 6\nwithout air", "size 4 6\nwithout flow air"];
    let hashes = headers.map(|header| hash(&format!("rules 2\n{header}")).unwrap());
    assert!((1..4).all(|n| !hashes[..n].contains(&hashes[n])));
    assert_eq!(hash("without AIR, flow\nsize 4 6\nrules 2"), Ok(hashes[3]));
}

#[test]
fn a_recording_states_its_rules_and_its_passes() {
    let world = tank(9, 9, "");
    let text = Recorder::new(String::new(), world.0.setup()).finish(&world.0).unwrap();
    assert!(text.contains("\nrules 2\nwithout flow air pieces\n"), "{text}");
    assert_eq!(replay::run(&text).unwrap().hash, world.0.hash());
}

#[test]
fn a_newer_word_in_an_older_script_is_refused_with_the_remedy() {
    for (script, message) in [
        ("without air", "`without` needs `rules 2` in the header"),
        ("rect sand 0 0 1 1 color ff0000", "`color` needs `rules 2` in the header"),
        ("rules 2\nwithout pices", "did you mean `pieces`?"),
        ("rules 2\nwithout", "the name of a pass is missing"),
        ("rules 3", "rules up to 2, not 3"),
    ] {
        let error = hash(script).unwrap_err();
        assert!(error.contains(message), "{script}: {error}");
    }
}

#[test]
fn salt_that_is_dissolved_and_boiled_dry_is_all_there() {
    let script = "rect water 0 12 20 7\nrect wall 0 19 20 1\nrect salt 5 5 10 4\ntick 1500";
    for seed in 0..8 {
        let mut world = Tank::new(setup(2, 20, 20).with_seed(seed), script);
        assert!(world.count(Brine) > 20, "little has dissolved");
        world.run("rect heater 0 19 20 1 temp 400\ntick 6000\nexpect count brine 0");
        assert_eq!(world.count(Salt), 40, "seed {seed}");
    }
}

/// The cells that are painted mostly red.
fn red_cells(world: &Tank) -> Vec<(i32, i32)> {
    let size = world.sand().size();
    let is_red = |pixel: &Rgb| pixel.r > 120 && pixel.g < 70 && pixel.b < 70;
    let pixels = picture(&world.0, size, 0);
    let quick = painted(&world.0, Frame::new(size).with_quality(Quality::Low), 0);
    assert!(pixels.iter().map(is_red).eq(quick.iter().map(is_red)));
    let red = (0..).zip(&pixels).filter(|(_, pixel)| is_red(pixel));
    let mut places: Vec<_> =
        red.map(|(n, _)| (n % size.width as i32, n / size.width as i32)).collect();
    places.sort_unstable();
    places
}

#[test]
fn a_cell_keeps_its_own_colour_wherever_it_goes_on_every_machine() {
    let script = "rect water 0 40 300 10\nrect soil 100 30 99 9\nrect sand 120 0 60 9 color ff0000
        tick 90\ngravity 500 500\ntick 30\ncopy 140 30 30 20\npaste 20 0\ngravity 0 720\ntick 200";
    for machine in machines() {
        let mut world = tank(300, 50, "");
        world.0.run(script, &machine).unwrap();
        assert!(world.count(Sand) > 540);
        assert_eq!(red_cells(&world), world.places(Sand));
    }
}

#[test]
fn colours_and_residues_replay_and_survive_snapshots() {
    let script = "rect water 0 40 64 8 color 00ff00\nrect salt 9 30 40 4 color ff00ff\ntick 60
        copy 5 35 20 13\npaste 30 0\nrect heater 0 47 30 1 temp 900\ntick 20";
    assert_exact_under(SceneKind::Sand, 2, script);
}

#[test]
fn a_colour_is_refused_for_a_gas_and_where_the_storage_has_no_room_for_it() {
    assert_refused(
        &mut tank(9, 9, "").0,
        "rect smoke 0 0 1 1 color ff0000",
        "a gas has no `color`",
    );
    for (capacity, refusal) in
        [(Capacity::NONE, Some(ErrorKind::Full)), (Capacity::NONE.with_cell_colors(), None)]
    {
        let mut words = vec![u64::MAX; World::storage_words(&setup(2, 9, 9), &capacity)];
        let mut world =
            World::new(setup(2, 9, 9), Storage::borrowed(&mut words, capacity)).unwrap();
        let outcome = world.run("rect sand 0 0 3 3 color ff0000\ntick 9", &fast());
        assert_eq!(outcome.err().map(|error| error.kind()), refusal);
    }
}

#[test]
#[cfg(feature = "workshop")]
fn the_gap_behind_a_tiny_body_fills_as_it_does_in_a_world_that_never_sleeps() {
    for speed in [15, 30] {
        let script = format!(
            "rect water 0 9 60 3 temp 20\ntick 9
            particle 5 11.5 radius 0.3 mass 1e6 velocity {speed} 0\ntick 20"
        );
        let hashes = machines().map(|machine| {
            let mut world = tank(60, 12, "");
            world.0.run(&script, &machine).map(|()| world.0.hash()).unwrap()
        });
        assert_eq!(hashes, [hashes[0]; 5], "{speed}");
    }
}

#[test]
fn the_hourglass_empties_completely_at_any_size_and_again_when_it_is_turned() {
    for (width, height) in [(8, 16), (16, 16), (64, 32), (33, 47), (128, 57), (200, 30), (40, 90)] {
        let mut world = tank(width, height, "preset hourglass\nexpect count sand 5 to 999");
        for (gravity, bulb) in [(720, "0 0 100% 50%"), (-720, "0 50% 100% 100%")] {
            world.run(&format!("gravity 0 {gravity}\ntick 1500"));
            for grains in ["sand", "rust", "soil"] {
                world.run(&format!("expect count {grains} 0 in {bulb}"));
            }
        }
    }
}
