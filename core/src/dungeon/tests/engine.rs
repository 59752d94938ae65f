use std::sync::Mutex;

use super::*;
use crate::dungeon::{Amount, Behaviour, Blueprint, Entity, Event, Handle, Trigger};
use crate::math::Cells;
use crate::nav::Filter;

/// Writes down its hooks, with the number of times that each comes in a row.
#[derive(Default)]
struct Diary(Mutex<Vec<(String, u32)>>);

impl Diary {
    fn add(world: &mut World<'_>) -> (&'static Self, Handle<dyn Behaviour>) {
        let diary: &Self = Box::leak(Box::default());
        (diary, world.dungeon_mut().unwrap().add_behaviour(diary).unwrap())
    }

    fn note(&self, hook: &str) {
        let mut hooks = self.0.lock().unwrap();
        match hooks.last_mut() {
            Some((last, count)) if last == hook => *count += 1,
            _ => hooks.push((hook.into(), 1)),
        }
    }

    fn read(&self) -> String {
        self.0.lock().unwrap().iter().map(|(hook, count)| format!("{hook} {count}. ")).collect()
    }
}

impl Behaviour for Diary {
    fn create(&self, _: Entity, _: &mut Dungeon<'_>) {
        self.note("Create");
    }

    fn event(&self, _: Entity, event: Event, _: &mut Dungeon<'_>) {
        self.note(format!("{event:?}").split('(').next().unwrap());
    }

    fn destroy(&self, me: Entity, dungeon: &mut Dungeon<'_>) {
        self.note("Destroy");
        dungeon.despawn(me);
    }
}

const HALL: &[&str] = &["#######", "S.....E", "#....##", "#####.#"];

#[test]
fn a_trigger_reports_enter_stay_and_leave_and_a_floor_ends_with_destroy() {
    let world = &mut level(HALL, "");
    let (diary, behaviour) = Diary::add(world);
    let plate = Blueprint::at(Cell::new(3, 2)).with_trigger(Trigger::for_player(Cells::ONE));
    world.dungeon_mut().unwrap().spawn(plate.with_behaviour(behaviour)).unwrap();
    (0..5).for_each(|_| play(world, "press forward; tick 15"));
    play(world, "retry");
    // Two cells at four a second.
    assert_eq!(diary.read(), "Create 1. Enter 1. Stay 30. Leave 1. Destroy 1. ");
}

#[test]
fn an_agent_arrives_or_hears_that_there_is_no_path_and_leaves_a_trigger_when_removed() {
    let world = &mut level(HALL, "");
    let (diary, behaviour) = Diary::add(world);
    let at = |x, y| Blueprint::at(Cell::new(x, y)).with_behaviour(behaviour);
    let dungeon = world.dungeon_mut().unwrap();
    dungeon.spawn(at(4, 1).with_trigger(Trigger::for_agents(Cells::ZERO))).unwrap();
    let walker = dungeon.spawn(at(1, 1).with_agent(Filter::WALKER, Amount::whole(6))).unwrap();
    dungeon.send(walker, Cell::new(5, 0));
    play(world, "tick 20");
    world.dungeon_mut().unwrap().send(walker, Cell::new(4, 1));
    play(world, "tick 30");
    world.dungeon_mut().unwrap().despawn(walker);
    assert_eq!(diary.read(), "Create 2. NoPath 1. Arrived 1. Enter 1. Destroy 1. Leave 1. ");
}

#[test]
fn a_handle_does_not_come_back_to_life_when_its_slot_is_used_again() {
    let mut world = level(HALL, "");
    let dungeon = world.dungeon_mut().unwrap();
    let old = dungeon.spawn(Blueprint::at(Cell::new(1, 1))).unwrap();
    dungeon.despawn(old);
    let new = dungeon.spawn(Blueprint::at(Cell::new(2, 1))).unwrap();
    assert_eq!(old.place(), new.place());
    dungeon.despawn(old);
    assert_eq!([old, new].map(|entity| dungeon.get::<Body>(entity).is_some()), [false, true]);
}

#[test]
fn an_agent_cannot_be_spawned_in_the_players_cell_or_outside() {
    let mut world = level(HALL, "");
    let mut refusal = |x| {
        let ghost = Blueprint::at(Cell::new(x, 2)).with_agent(Filter::GHOST, Amount::ZERO);
        world.dungeon_mut().unwrap().spawn(ghost).unwrap_err().to_string()
    };
    assert_eq!(refusal(0), "another agent is in (0, 2)");
    assert_eq!(refusal(7), "(7, 2) is outside the floor of 7x4");
}
