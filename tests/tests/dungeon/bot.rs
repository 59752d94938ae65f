//! A bot that plays with the player's keys: it fights what it meets, fetches every weapon, drinks
//! when it is hurt, and never dodges. The binary then replays its keys.

use std::fmt::Write;

use siltbox_core::dungeon::{Amount, Body, Dungeon, Entity, Facing, Fighter, Look, Press, Status};
use siltbox_core::nav::{Cell, Filter, Query, Search, Terrain};
use siltbox_core::{Machine, SceneKind, Setup, Storage, World};
use siltbox_tests::Folder;

const HALF_AN_HOUR: u64 = 30 * 60 * 60;

fn choose(dungeon: &Dungeon<'_>, search: &mut Search<'_>) -> Option<Press> {
    let body = |entity: Entity| *dungeon.get::<Body>(entity).unwrap();
    let (me, fighter) = (body(dungeon.player()), dungeon.get::<Fighter>(dungeon.player())?);
    let facing = |cell: Cell, then: Option<Press>| match Facing::of(me.cell().toward(cell)) {
        way if way == me.facing => then,
        way if way == me.facing.turned(-1) => Some(Press::Left),
        _ => Some(Press::Right),
    };
    let ahead = me.cell().offset(me.facing.step());
    let monsters = dungeon.monsters().map(|monster| body(monster).cell());
    if let Some(foe) =
        monsters.filter(|&cell| me.cell().steps_to(cell) == 1).max_by_key(|&cell| cell == ahead)
    {
        return facing(foe, fighter.is_ready().then_some(Press::Attack));
    }
    let is_wanted = |item: &Body| match item.look() {
        look if look == Look::POTION => fighter.health < Amount::whole(7),
        look => [Look::DAGGER, Look::SWORD, Look::AXE, Look::HAMMER].contains(&look),
    };
    let (grid, filter) = (dungeon.grid(), Filter::WALKER.allowing(Terrain::DOOR));
    let mut way = |to: Cell| {
        let mut path =
            search.find(&grid, Query::new(me.cell(), to).with_filter(filter)).unwrap()?;
        Some((path.length().straight, path.next()?))
    };
    let items = dungeon.entities().map(body).filter(is_wanted);
    let nearest = items.filter_map(|item| way(item.cell())).min_by_key(|way| way.0);
    let (_, next) = nearest.or_else(|| way(dungeon.exit()?))?;
    facing(next, Some(if grid.at(next).has(Terrain::DOOR) { Press::Open } else { Press::Forward }))
}

/// Plays the level that `opening` loads, and returns how long the win took, in ticks.
fn win(opening: &str, seed: u64) -> u64 {
    let (folder, mut script) =
        (Folder::default(), format!("siltbox 1\nscene dungeon\nseed {seed}\n{opening}\n"));
    folder
        .write("opening.silt", &script)
        .siltbox("run opening.silt --record level.silt")
        .assert()
        .success();
    let mut world =
        World::new(Setup::new(SceneKind::Dungeon).with_seed(seed), Storage::heap()).unwrap();
    let recording = folder.read("level.silt");
    world.run(&recording[recording.find("\nclear").unwrap()..], &Machine::SERIAL).unwrap();
    let mut search = Search::new(0, Storage::heap()).unwrap();
    while let Some(dungeon) = world.dungeon().filter(|dungeon| dungeon.status() == Status::Playing)
    {
        assert!(world.ticks() < HALF_AN_HOUR, "seed {seed}: stuck on floor {}", dungeon.floor());
        let key = if dungeon.is_busy() { None } else { choose(dungeon, &mut search) };
        let lines =
            key.map(|key| format!("press {}\n", key.name())).unwrap_or_default() + "tick 5\n";
        world.run(&lines, &Machine::SERIAL).unwrap();
        script += &lines;
    }
    writeln!(script, "expect hash {:016x}", world.hash()).unwrap();
    let end = folder.dump(&script);
    assert_eq!(end["status"], "won", "seed {seed}: {end}");
    println!("seed {seed}: {} s, {}", world.ticks() / 60, end["player"]);
    world.ticks()
}

#[test]
fn the_bot_wins_the_campaign_and_needs_minutes_although_it_knows_the_way() {
    for seed in 0..4 {
        assert!(win("preset campaign", seed) > 3 * 60 * 60);
    }
}

#[test]
#[ignore = "needs a level file, named by SILTBOX_LEVEL"]
fn the_bot_wins_a_level_file() {
    let level = std::fs::canonicalize(std::env::var("SILTBOX_LEVEL").unwrap()).unwrap();
    for seed in 0..8 {
        win(&format!("level \"{}\"", level.display()), seed);
    }
}
