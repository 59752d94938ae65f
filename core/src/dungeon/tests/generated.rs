use super::*;
use crate::dungeon::level::ThingKind;
use crate::dungeon::tactics::Tactics;
use crate::nav::Terrain;
use crate::testing::assert_refused;
use crate::{Capacity, Setup, Storage};

#[test]
fn every_floor_of_many_seeds_can_be_finished_and_has_a_lock_a_vault_and_a_loop() {
    for seed in 0..300 {
        let world = newer(seed, if seed == 0 { "generate 100" } else { "generate 8" });
        let (dungeon, level) = (dungeon(&world), &dungeon(&world).level);
        for (index, floor) in level.floors.iter().enumerate() {
            let walk = dungeon.walkthrough(index).unwrap();
            assert!(
                walk.is_ok_and(|walk| walk.errands > 0 && walk.moves > 25),
                "{seed} {index}: {walk:?}"
            );
            let things = &level.things[floor.things()];
            let count = |kind| things.iter().filter(|thing| thing.kind() == kind).count();
            let kinds = [ThingKind::Key, ThingKind::Lock, ThingKind::Secret, ThingKind::Lever];
            assert_eq!(kinds.map(count), [1, 1, 1, index.min(1)], "{seed} {index}");
            // A tree has one way fewer than it has rooms, and the vault's is behind its wall.
            let (image, rooms) = (level.image(floor), floor.size().width as usize / 7 * 3);
            let is_way = |cell: &Cell| {
                (cell.x.is_multiple_of(7) || cell.y.is_multiple_of(7))
                    && !image.at(*cell).has(Terrain::WALL)
            };
            assert!(image.cells().filter(is_way).count() >= rooms - 1, "{seed} {index}");
        }
    }
}

#[test]
fn danger_rises_with_the_depth_and_a_boss_guards_every_third_exit_and_the_last() {
    let mut danger = [0; 7];
    for seed in 0..30 {
        let world = newer(seed, "generate 7");
        let level = &dungeon(&world).level;
        for (depth, floor) in level.floors.iter().enumerate() {
            let monsters =
                level.things[floor.things()].iter().filter(|it| it.kind() == ThingKind::Monster);
            let (bosses, others): (Vec<_>, Vec<_>) =
                monsters.partition(|it| Tactics(it.variant).has(Tactics::BOSS));
            assert_eq!(bosses.len(), usize::from([2, 5, 6].contains(&depth)));
            danger[depth] += others
                .iter()
                .map(|it: &&crate::dungeon::level::Thing| it.health.0 / 1000 * it.damage.0 / 1000)
                .sum::<u32>();
        }
    }
    assert!(danger.is_sorted() && danger[6] > 5 * danger[0], "{danger:?}");
}

#[test]
fn a_seed_gives_one_dungeon_and_one_life() {
    let cells =
        |seed, line| Vec::from_iter(dungeon(&newer(seed, line)).grid().cells.iter().copied());
    assert_eq!(cells(5, "generate 2"), cells(9, "tick 7\ngenerate 4 seed 5"));
    assert_ne!(cells(5, "generate 2"), cells(6, "generate 2"));
    assert_refused(&mut newer(5, "generate 2"), "retry", "gives one life");
    assert_refused(&mut newer(5, ""), "generate 101", "from 1 to 100");
    assert_refused(
        &mut testing::world(SceneKind::Dungeon, 8, 8, 0, ""),
        "generate 3",
        "needs `rules 2`",
    );
}

#[test]
fn borrowed_storage_gives_the_same_dungeon_or_keeps_the_level_that_it_has() {
    const SETUP: Setup = Setup::newest(SceneKind::Dungeon);
    const ROOM: Capacity = Dungeon::campaign_capacity(SETUP.rules);
    let mut words = vec![u64::MAX; World::storage_words(&SETUP, &ROOM)];
    let mut world = World::new(SETUP, Storage::borrowed(&mut words, ROOM)).unwrap();
    play(&mut world, "preset campaign");
    assert_refused(&mut world, "generate 6", "the storage has room for");
    play(&mut world, "generate 2; tick 99");
    assert_eq!(world.hash(), newer(0, "preset campaign\ngenerate 2\ntick 99").hash());
}

#[test]
fn the_campaign_can_be_finished() {
    let world = newer(0, "preset campaign");
    (0..6).for_each(|floor| {
        assert!(matches!(dungeon(&world).walkthrough(floor), Some(Ok(_))), "{floor}");
    });
}
