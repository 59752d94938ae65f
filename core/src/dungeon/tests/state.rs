use super::*;
use crate::dungeon::Press;
use crate::math::{Dice, Purpose};
use crate::testing::{Tape, assert_refused, loaded, saved};
use crate::{Setup, Size, Storage};

/// A random key every few ticks.
fn mash(world: &mut World<'_>, ticks: u64) {
    let keys = &Press::ALL[..if world.setup().rules < 2 { 8 } else { 11 }];
    for _ in 0..ticks {
        let dice = Dice::new(3, world.ticks(), Purpose::new('t', 0));
        if let Some(key) = keys.get(dice.below(0, 60) as usize) {
            play(world, &format!("press {}", key.name()));
        }
        play(world, "tick 1");
    }
}

fn brawl() -> World<'static> {
    let things = "monster a 2 2 health 2 strength 0.1 attack-speed 2 speed 3
                  monster b 3 1 health 3 strength 0.1 attack-speed 1 speed 2 movement fly
                  heal c 1 1 healing 1\nweapon d 1 2 damage 1 attack-speed 2";
    level(&["#####", "S..DE", "#.D~#", "#####"], things)
}

#[cfg(feature = "rules-2")]
fn newer_brawl() -> World<'static> {
    let things = "monster a 3 3 health 2 strength 0.1 attack-speed 1 speed 3 shoots boss
                  monster b 2 1 health 2 strength 0.1 attack-speed 1 speed 2 flees calls
                  heal c 1 1 healing 1\nknives 1 2 count 3\ntorches 1 2 count 2\noil 2 3 2 1
                  key red 1 2\nlock red 2 2\nlever 1 3 opens 3 2\nsecret 0 1
                  trap darts 1 1 damage 0.1\ntrap spikes 1 3 damage 0.1";
    newer_level(&["#####", "#...#", "S.DDE", "#..~#", "#####"], things)
}

#[cfg(feature = "rules-2")]
#[test]
fn a_snapshot_of_rules_2_runs_on_from_any_tick_and_survives_any_changed_byte() {
    runs_on_from_any_tick(newer_brawl);
    survives_any_changed_byte(newer_brawl());
}

#[test]
fn a_snapshot_at_any_tick_of_a_fight_runs_on_like_the_unbroken_game() {
    runs_on_from_any_tick(brawl);
}

fn runs_on_from_any_tick(brawl: fn() -> World<'static>) {
    let (mut unbroken, mut broken) = (brawl(), brawl());
    for _ in 0..1500 {
        broken = loaded(*broken.setup(), &saved(&broken)).unwrap();
        [&mut unbroken, &mut broken].into_iter().for_each(|world| mash(world, 1));
        assert_eq!(saved(&broken), saved(&unbroken));
    }
    assert!(unbroken.dungeon().unwrap().player.slain > 0);
}

#[test]
fn a_snapshot_with_any_byte_changed_is_refused_or_plays_and_paints() {
    survives_any_changed_byte(brawl());
}

fn survives_any_changed_byte(mut world: World<'_>) {
    use crate::render::{Frame, Painter, View};
    mash(&mut world, 200);
    let (good, size) = (saved(&world), Size::new(12, 8));
    let mut painter = Painter::new(world.setup(), Frame::new(size), Storage::heap()).unwrap();
    let mut refused = 0;
    for (index, byte) in
        (0..good.len()).flat_map(|index| [0, 1, 0x7f, 0x80, 0xff].map(|byte| (index, byte)))
    {
        let mut bytes = good.clone();
        bytes[index] = byte;
        let Ok(mut world) = loaded(*world.setup(), &bytes) else {
            refused += 1;
            continue;
        };
        for mode in [0, 1, 0] {
            let view = View { mode, ..View::new(&world, size) };
            painter.prepare(&world, &view).unwrap();
            painter.paint(&world, &view, 0, &mut [crate::Rgb::BLACK; 96]);
            if dungeon(&world).is_started() {
                mash(&mut world, 25);
            }
        }
    }
    assert!(refused > 500);
}

#[test]
fn the_campaign_replays_from_its_journal_in_exactly_the_storage_that_it_asks_for() {
    const SETUP: Setup = Setup::new(SceneKind::Dungeon);
    let (mut world, mut journal) = (World::new(SETUP, Storage::heap()).unwrap(), Tape::default());
    world.execute("preset campaign", &mut journal).unwrap();
    let mut words = vec![u64::MAX; World::storage_words(&SETUP, &Dungeon::CAMPAIGN)];
    let mut copy = World::new(SETUP, Storage::borrowed(&mut words, Dungeon::CAMPAIGN)).unwrap();
    copy.run(&journal.0, &Machine::SERIAL).unwrap();
    [&mut world, &mut copy].into_iter().for_each(|world| mash(world, 2000));
    assert_eq!(copy.hash(), world.hash());
}

#[test]
fn a_refused_command_names_its_cause_and_changes_nothing() {
    let open = floor(&["#S#", "#.#"], "");
    for (before, line, message) in [
        ("", "press forward", "no level has started"),
        ("", "start", "there is no level"),
        ("", "row \"#\"", "a `floor` must come first"),
        (&open, "row #E#", "the row, in double quotes, is missing, because `#` starts"),
        (&open, "row \"#x#\"", "a row is made of # . ~ D S E, not `x`"),
        (&open, "row \"##\"", "this floor's rows have 3 cells, not 2"),
        (&open, &format!("row {}", ".".repeat(257)), "a floor has sides of 1 to 256, not 257x3"),
        (&open, "start", "floor 0: the exit is missing"),
        (&open, "heal a 1 1", "`heal` needs `healing N`"),
        (&open, "heal a 1 1 healing -1", "the healing must be from 0 to 1000000, not -1"),
        (&open, "title \"a\u{1b}[2J\"", "the title `a?[2J` has a control code"),
        (&open, &format!("title {}", "é".repeat(201)), "a name has up to 200 characters"),
        ("preset campaign", "floor x", "the level has started"),
        ("preset campaign", "expect status won", "expected status won, found playing"),
    ] {
        assert_refused(&mut testing::world(SceneKind::Dungeon, 8, 8, 0, before), line, message);
    }
}
