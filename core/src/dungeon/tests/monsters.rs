use std::collections::HashSet;

use super::*;
use crate::dungeon::Facing;
use crate::nav::{Agent, Terrain};

fn monster(x: u16, y: u16, rest: &str) -> String {
    format!("monster m {x} {y} health 9 strength 1 attack-speed 1 {rest}\n")
}

/// Whether a monster that looks west at once makes for the player.
fn notices(rows: &[&str], x: u16, y: u16) -> bool {
    let mut world = level(rows, &monster(x, y, "speed 0"));
    let dungeon = world.dungeon_mut().unwrap();
    let monster = dungeon.monsters().next().unwrap();
    dungeon.get_mut::<Body>(monster).unwrap().facing = Facing::ALL[3];
    play(&mut world, "tick 1");
    let dungeon = world.dungeon().unwrap();
    let player = dungeon.get::<Body>(dungeon.player()).unwrap().cell();
    dungeon.get::<Agent>(monster).unwrap().destination() == Some(player)
}

#[test]
fn a_monster_sees_four_cells_in_a_cone_of_120_degrees() {
    let mut rows = ["......."; 11];
    rows[5] = "S.....E";
    for (x, y) in (0..6).flat_map(|x| (0..11).map(move |y| (x, y))) {
        let (dx, dy) = (f64::from(x), f64::from(y) - 5.0);
        if dx.hypot(dy) > 1.0 {
            let expected = dx.hypot(dy) <= 4.0 && dy.atan2(dx).abs().to_degrees() <= 60.0;
            assert_eq!(notices(&rows, x, y), expected, "({x}, {y})");
        }
    }
}

#[test]
fn walls_and_shut_doors_hide_the_player_and_water_does_not() {
    let seen = ["S.#.E", "S.D.E", "S.~.E"].map(|row| notices(&["#####", row, "#####"], 3, 1));
    assert_eq!(seen, [false, false, true]);
}

#[test]
fn a_monster_comes_to_the_next_cell_and_strikes_at_its_speed() {
    let world = &mut level(&["######", "S....E", "######"], &monster(4, 1, "speed 2"));
    play(world, "tick 92; expect health 10");
    assert_eq!(monsters(world), [Cell::new(1, 1)]);
    play(world, "tick 30; expect health 9; tick 300; expect health 4");
}

#[test]
fn a_blow_misses_a_player_who_steps_away_in_time() {
    let world = &mut level(&["####", "S..E", "####"], &monster(2, 1, "speed 0"));
    play(world, "press forward; tick 15; press back; tick 200; expect health 10");
    play(world, "press forward; tick 45; expect health 9");
}

#[test]
fn only_a_flyer_and_a_ghost_cross_water_and_only_a_ghost_passes_a_door() {
    for (row, expected) in [("S~~.E", [false, true, true]), ("SD..E", [false, false, true])] {
        let reaches = ["walk", "fly", "ghost"].map(|movement| {
            let things = monster(3, 1, &format!("speed 4 movement {movement}"));
            let world = &mut level(&["#####", row, "#####"], &things);
            play(world, "tick 3600");
            dungeon(world).status() == crate::dungeon::Status::Dead
        });
        assert_eq!(reaches, expected, "{row}");
    }
}

#[test]
fn a_monster_goes_to_where_it_last_saw_the_player_and_not_to_where_they_are() {
    let rows = ["#E#####", "#.#####", "#.#####", "#.#####", "#.....#", "#S#####"];
    let world = &mut level(&rows, &monster(5, 1, "speed 1"));
    play(world, "press forward; tick 15; press forward; tick 15; press forward; tick 15");
    play(world, "press forward; tick 15; expect position 1 4");
    let dungeon = dungeon(world);
    let agent = dungeon.get::<Agent>(dungeon.monsters().next().unwrap()).unwrap();
    assert_eq!(agent.destination(), Some(Cell::new(1, 1)));
    play(world, "tick 190");
    assert_eq!(monsters(world), [Cell::new(1, 1)]);
}

#[test]
fn patrols_roam_keep_to_the_floor_and_never_share_a_cell() {
    let rows = ["########", "S#.....#", "##.~~..E", "##..#..#", "########"];
    let things = monster(3, 2, "speed 3") + &monster(2, 1, "speed 2") + &monster(6, 3, "speed 5");
    let (world, mut visited) = (&mut level(&rows, &things), HashSet::new());
    play(world, "tick 300");
    for _ in 0..6000 {
        play(world, "tick 1");
        let cells: HashSet<Cell> = monsters(world).into_iter().collect();
        let grid = dungeon(world).grid();
        assert_eq!(cells.len(), 3);
        assert!(cells.iter().all(|&cell| !grid.at(cell).has(Terrain::WALL | Terrain::WATER)));
        visited.extend(cells);
    }
    assert!(visited.len() >= 12, "{visited:?}");
}
