use super::*;

const HALL: &[&str] = &["########", "S......E", "#......#", "########"];

#[test]
fn the_player_starts_on_the_entry_facing_inward_on_every_side() {
    for (rows, expected) in [
        (["#S#", "#.#", "#E#"], "expect position 1 2; expect facing south"),
        (["#E#", "#.#", "#S#"], "expect position 1 0; expect facing north"),
        (["###", "S.E", "###"], "expect position 0 1; expect facing east"),
        (["###", "E.S", "###"], "expect position 2 1; expect facing west"),
    ] {
        play(
            &mut level(&rows, ""),
            &format!("{expected}; expect health 10; expect status playing"),
        );
    }
}

#[test]
fn from_an_inner_entry_or_a_corner_the_player_faces_the_longest_way() {
    for (rows, facing) in [
        (&["#####", "#.S.#", "##.##", "##D##", "##E##"][..], "south"),
        (&["###.###", "#E.S~.#", "#######"], "west"),
        (&["#E#", ".S.", "#.#"], "north"),
        (&["E#", "..", ".S"], "north"),
        (&["S..E"], "east"),
    ] {
        play(&mut level(rows, ""), &format!("expect facing {facing}"));
    }
}

#[test]
fn an_inner_exit_is_taken_from_any_side() {
    for (rows, key) in [
        (["#####", "#.E.#", "#.S.#", "#.#.#", "#####"], "forward"),
        (["#####", "#.#.#", "#.S.#", "#.E.#", "#####"], "strafe-right"),
        (["#.###", "#.###", "#SE.#", "#...#", "#####"], "strafe-right"),
        (["###.#", "###.#", "#.ES#", "#...#", "#####"], "strafe-left"),
    ] {
        play(&mut level(&rows, ""), &format!("press {key}; tick 16; expect status won"));
    }
}

#[test]
fn a_step_a_strafe_and_a_turn_each_take_a_quarter_of_a_second() {
    let world = &mut level(HALL, "");
    play(world, "press forward; tick 14; expect position 0 2; tick 1; expect position 1 2");
    play(world, "press strafe-right; tick 15; expect position 1 1; expect facing east");
    play(world, "press left; tick 14; expect facing east; tick 1; expect facing north");
    play(world, "press right; tick 15; press strafe-left; tick 15; expect position 1 2");
    play(world, "press back; tick 15; expect position 0 2; expect facing east");
}

#[test]
fn only_the_last_key_of_those_pressed_meanwhile_is_kept() {
    let world = &mut level(HALL, "");
    play(world, "press forward; tick 3; press left; press forward; press forward; tick 27");
    play(world, "expect position 2 2; tick 100; expect position 2 2; expect facing east");
}

#[test]
fn walls_water_shut_doors_monsters_and_the_border_block() {
    let statue = "monster m 1 1 health 1 strength 0 attack-speed 0 speed 0";
    for (row, things) in [("S#E", ""), ("S~E", ""), ("SDE", ""), ("S.E", statue)] {
        let world = &mut level(&["###", row, "###"], things);
        play(world, "press forward; tick 60; press back; tick 60; expect position 0 1");
    }
}

#[test]
fn a_door_takes_two_thirds_of_a_second_and_stays_open() {
    let world = &mut level(&["####", "SD.E", "####"], "");
    let is_shut = |world: &World<'_>| {
        dungeon(world).grid().at(Cell::new(1, 1)).has(crate::nav::Terrain::DOOR)
    };
    play(world, "press open; tick 20; press open; press forward; tick 19");
    assert!(is_shut(world));
    play(world, "tick 1");
    assert!(!is_shut(world));
    play(world, "tick 16; expect position 1 1; press back; tick 15; press open; tick 600");
    assert!(!is_shut(world));
}

#[test]
fn a_weapon_is_equipped_only_if_damage_times_speed_is_higher() {
    let things =
        "weapon Club 1 2 damage 4 attack-speed 0.25\nweapon Foil 2 2 damage 0.5 attack-speed 2.5";
    let world = &mut level(HALL, things);
    let before = dungeon(world).entities().count();
    play(world, "press forward; tick 15; expect weapon \"Rusty Dagger\"");
    play(world, "press forward; tick 15; expect weapon Foil");
    assert_eq!(dungeon(world).entities().count(), before - 2);
}

#[test]
fn however_fast_the_key_repeats_a_weapon_strikes_at_its_speed() {
    for (speed, strokes) in [("0.5", 5), ("2", 20), ("10", 100)] {
        let things = format!(
            "weapon w 1 2 damage 3 attack-speed {speed}
             monster m 2 2 health {} strength 0 attack-speed 0 speed 0",
            3 * strokes + 1
        );
        let world = &mut level(HALL, &things);
        play(world, "press forward; tick 15");
        (0..600).for_each(|_| play(world, "press attack; tick 1"));
        play(world, "expect monsters 1; tick 10; expect monsters 0");
    }
}

#[test]
fn health_and_weapon_go_down_the_stairs_and_a_potion_heals_up_to_ten() {
    let first = "weapon Axe 1 1 damage 9 attack-speed 1
                 monster m 2 1 health 1 strength 3.5 attack-speed 0.1 speed 0";
    let second = "heal a 1 1 healing 1\nheal b 1 2 healing 9";
    let script =
        floor(&["####", "S..E", "####"], first) + &floor(&["#E#", "#.#", "#.#", "#S#"], second);
    let world = &mut testing::world(SceneKind::Dungeon, 8, 8, 0, &(script + "start"));
    play(world, "press forward; tick 120; expect health 6.5; press attack; press forward; tick 30");
    play(world, "press forward; tick 15; expect floor 1; expect position 1 0; expect facing north");
    play(world, "expect health 6.5; expect weapon Axe; press forward; tick 15; expect health 7.5");
    play(world, "press forward; tick 15; expect health 10; expect status playing");
    play(world, "press forward; tick 15; expect status won; expect floor 1; expect position 1 3");
}

#[test]
fn the_dead_do_nothing_and_may_try_the_floor_again() {
    let things = "weapon Axe 1 1 damage 2 attack-speed 1
                  monster m 2 1 health 9 strength 6 attack-speed 1 speed 0";
    let world = &mut level(&["####", "S..E", "####"], things);
    play(world, "press forward; tick 200; expect status dead; expect health 0");
    play(world, "press back; tick 60; expect position 1 1");
    play(world, "retry; expect status playing; expect health 10; expect weapon \"Rusty Dagger\"");
}
