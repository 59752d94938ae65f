//! What rules 2 adds, each on a small floor.

use super::*;
use crate::testing::assert_refused;

const HALL: [&str; 3] = ["##########", "S........E", "##########"];
const DOOR: [&str; 3] = ["######", "S.D..E", "######"];
const STEP: &str = "press forward; tick 15";

fn steps(world: &mut World<'_>, count: usize) {
    (0..count).for_each(|_| play(world, STEP));
}

fn last_message(world: &World<'_>) -> String {
    dungeon(world).log.recent(u16::MAX).last().unwrap().into()
}

fn verdict(rows: &[&str], things: &str) -> String {
    match dungeon(&newer_level(rows, things)).walkthrough(0).unwrap() {
        Ok(walk) => format!("{} moves", walk.moves),
        Err(obstacle) => obstacle.to_string(),
    }
}

#[test]
fn a_lock_opens_only_for_the_key_of_its_colour() {
    for (key, x) in [("red", 1), ("blue", 2)] {
        let world = &mut newer_level(&DOOR, &format!("lock blue 2 1\nkey {key} 1 1"));
        play(
            world,
            &format!("{STEP}; expect keys 1; press open; tick 41; {STEP}; expect position {x} 1"),
        );
        assert!(key == "blue" || last_message(world) == "The door needs the blue key.");
    }
}

#[test]
fn a_gate_opens_only_for_its_lever_and_a_secret_wall_for_a_push() {
    let world = &mut newer_level(&DOOR, "lever 0 1 opens 2 1");
    play(world, &format!("{STEP}; press open; tick 41; {STEP}; expect position 1 1"));
    play(world, "press back; tick 15; press open; tick 41");
    steps(world, 3);
    play(world, "expect position 3 1");

    let world = &mut newer_level(&["####", "S#.E", "####"], "secret 1 1");
    play(world, &format!("{STEP}; expect position 0 1"));
    assert!(last_message(world).contains("hollow"));
    play(world, &format!("press open; tick 41; {STEP}; expect position 1 1"));
}

#[test]
fn a_potion_is_carried_until_it_is_needed_and_the_one_that_fits_is_drunk() {
    let things = "heal a 1 1 healing 10\nheal b 2 1 healing 3\ntrap darts 3 1 damage 4";
    let world = &mut newer_level(&HALL, things);
    steps(world, 2);
    play(world, "press drink; expect potions 2; expect health 10");
    play(world, &format!("{STEP}; tick 120; {STEP}; expect health 6"));
    play(world, "press drink; expect health 9; press drink; expect health 10; expect potions 0");
    play(world, "retry; expect potions 0");
}

#[test]
fn spikes_strike_once_each_time_that_they_rise_and_a_dart_can_be_dodged() {
    let world = &mut newer_level(&HALL, "trap spikes 0 1 damage 1");
    play(world, "tick 20; expect health 9; tick 600; expect health 5");
    for (dodge, health) in [("tick 15", 8), ("press strafe-left", 10)] {
        let world = &mut newer_level(&["#.####", "S....E", "######"], "trap darts 1 1");
        play(world, &format!("{STEP}; tick 10; {dodge}; tick 90; expect health {health}"));
    }
}

#[test]
fn a_knife_hits_from_afar_and_is_found_again_unless_it_sinks() {
    let things = "knives 1 1 count 2\nmonster m 6 1 health 2 strength 1 attack-speed 0 speed 0";
    let world = &mut newer_level(&HALL, things);
    play(world, &format!("{STEP}; press throw; tick 60; expect monsters 1; press throw; tick 60"));
    play(world, "expect monsters 0; expect slain 1; expect knives 0");
    steps(world, 5);
    play(world, "expect knives 2");

    let world = &mut newer_level(&["#E###", "S.~~#", "#####"], "knives 1 1");
    play(world, STEP);
    let before = dungeon(world).entities().count();
    play(world, "press throw; tick 60; expect knives 0");
    assert_eq!(dungeon(world).entities().count(), before);
}

#[test]
fn an_archer_shoots_along_a_line_and_misses_whoever_steps_out_of_it() {
    let rows = ["#.######", "S......E", "########"];
    let archer = "monster m 6 1 health 9 strength 3 attack-speed 0.2 speed 0 shoots";
    for (dodge, health) in [("tick 1", 7), ("press strafe-left", 10)] {
        play(
            &mut newer_level(&rows, archer),
            &format!("{STEP}; tick 30; {dodge}; tick 90; expect health {health}"),
        );
    }
}

#[test]
fn a_coward_runs_when_it_is_half_dead_and_a_caller_brings_others() {
    for (tactic, runs) in [("", false), ("flees", true)] {
        let world = &mut newer_level(
            &HALL,
            &format!("monster m 1 1 health 2 strength 0 attack-speed 1 speed 3 {tactic}"),
        );
        play(world, "press attack; tick 110");
        assert_eq!(monsters(world)[0].x >= 4, runs);
    }
    let rows = ["#E#######", "S....####", "#.#######", "#.......#", "#########"];
    for (tactic, comes) in [("", false), ("calls", true)] {
        let things = format!(
            "monster a 4 3 health 9 strength 0 attack-speed 0 speed 0 {tactic}
             monster b 7 1 health 9 strength 1 attack-speed 1 speed 4"
        );
        let world = &mut newer_level(&rows, &things);
        play(world, "tick 125");
        assert_eq!(monsters(world)[1].steps_to(Cell::new(0, 3)) <= 1, comes);
    }
}

#[test]
fn the_exit_is_barred_until_the_boss_is_dead() {
    let boss = "monster m 1 2 health 1 strength 0 attack-speed 0 speed 0 boss";
    let world = &mut newer_level(&["#.#", "S.E", "###"], boss);
    play(world, &format!("{STEP}; press open; tick 41; {STEP}; expect status playing"));
    play(world, "press left; tick 15; press attack; tick 60; press strafe-right; tick 16");
    play(world, "expect status won");
}

#[test]
fn fire_runs_through_oil_and_a_wooden_door_and_stops_at_water_and_at_a_lock() {
    let burnt = |row: &str, things: &str| {
        let world = &mut newer_level(
            &["#E#######", row, "#########"],
            &format!("torches 1 1\noil 2 1 7 1\n{things}"),
        );
        play(world, &format!("{STEP}; press torch"));
        let mut burnt = *b"         ";
        for _ in 0..700 {
            play(world, "tick 1");
            (0..9)
                .filter(|&x| dungeon(world).is_burning(Cell::new(x, 1)))
                .for_each(|x| burnt[usize::from(x)] = b'*');
        }
        play(world, "expect fires 0; expect health 10");
        let is_shut = dungeon(world).grid().at(Cell::new(4, 1)).has(crate::nav::Terrain::DOOR);
        (String::from_utf8(burnt.into()).unwrap(), is_shut)
    };
    assert_eq!(burnt("S...D.~.#", ""), ("  ****   ".into(), false));
    assert_eq!(burnt("S...D.~.#", "lock red 4 1"), ("  **     ".into(), true));
}

#[test]
fn fire_hurts_whoever_is_in_it_and_a_monster_goes_round() {
    let rows = ["#######", "#.....#", "S.....E", "#######"];
    let things =
        "torches 1 1\noil 2 1 1 1\nmonster m 5 1 health 9 strength 0 attack-speed 1 speed 1.5";
    let world = &mut newer_level(&rows, things);
    play(world, &format!("{STEP}; press torch; tick 12; expect fires 1"));
    let mut way = Vec::new();
    for _ in 0..300 {
        play(world, "tick 1");
        way.extend(monsters(world));
    }
    assert!(way.contains(&Cell::new(2, 2)) && !way.contains(&Cell::new(2, 1)), "{way:?}");

    let things =
        "torches 1 1\noil 2 1 7 1\nmonster m 7 1 health 9 strength 0 attack-speed 0 speed 0";
    let world = &mut newer_level(&HALL, things);
    play(
        world,
        &format!(
            "{STEP}; press torch; tick 59; {STEP}; tick 90; expect health 7; tick 120; expect slain 1"
        ),
    );
}

#[test]
fn a_walkthrough_fetches_keys_and_levers_or_names_what_stays_shut() {
    let rows = ["########", "#.######", "S.D.D..E", "########"];
    for (things, expected) in [
        ("", "7 moves"),
        ("lock red 2 1\nkey red 1 2", "9 moves"),
        ("lock red 2 1\nkey red 1 2\nlever 3 1 opens 4 1", "9 moves"),
        (
            "lock red 2 1\nkey blue 1 2",
            "the door at (2, 1) has a red lock, and no red key can be reached",
        ),
        ("lock red 2 1\nkey red 3 1", "the door at (2, 1) has a red lock"),
        ("lock red 2 1\nkey red 1 2\nlever 6 1 opens 4 1", "no lever of the gate at (4, 1)"),
        (
            "monster m 5 3 health 1 strength 1 attack-speed 1 speed 1 movement ghost boss",
            "the boss at (5, 3)",
        ),
    ] {
        let found = verdict(&rows, things);
        assert!(found.starts_with(expected), "{things}: {found}");
    }
    assert!(verdict(&["####", "S#.E", "####"], "").starts_with("walls or water"));
    assert_eq!(verdict(&["####", "S#.E", "####"], "secret 1 1"), "3 moves");
}

#[test]
fn a_misplaced_fitting_is_refused_and_so_is_any_under_rules_1() {
    for (things, message) in [
        ("lock red 1 1", "at (1, 1): the lock is not on a door"),
        ("lever 1 1 opens 3 1", "the lever opens a cell that is not a door"),
        ("lever 1 1 opens 3 999", "the lever opens a cell that is not a door"),
        ("lock red 2 1\nlever 1 1 opens 2 1", "has a lock or a lever already"),
        ("secret 1 1", "the secret wall is not on a wall"),
        ("key gold 0 0", "the key is in a wall"),
        ("oil 9 9", "the oil is outside the map"),
    ] {
        assert_refused(&mut newer(0, &floor(&DOOR, things)), "start", message);
    }
    let monster = "monster m 1 1 health 1 strength 1 attack-speed 1 speed 1";
    for line in [
        "key red 1 1",
        "press drink",
        "expect keys 0",
        &format!("{monster} boss"),
        &format!("{monster} look imp"),
    ] {
        assert_refused(
            &mut testing::world(SceneKind::Dungeon, 8, 8, 0, &floor(&DOOR, "")),
            line,
            "needs `rules 2`",
        );
    }
}
