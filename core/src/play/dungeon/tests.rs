use std::fmt::Arguments;

use crate::dungeon::tests::{level, play};
use crate::play::{Controls, Hud, Input, Key, Options};
use crate::{Machine, SceneKind, Size, World, testing};

#[derive(Default)]
struct Banner(String);

impl Hud for Banner {
    fn banner(&mut self, title: Arguments<'_>, _: Arguments<'_>) {
        self.0 = title.to_string();
    }
}

/// Presses a key, waits two seconds, and returns the title on the screen.
fn after(key: Key, controls: &mut Controls, world: &mut World<'_>) -> String {
    controls.input(Input::Key(key), world, &mut ());
    play(world, "tick 120");
    let mut banner = Banner::default();
    controls.hud(world, &mut banner);
    banner.0
}

#[test]
fn keys_lead_from_the_title_to_death_and_victory_and_enter_starts_again() {
    let things = "monster m 2 2 health 9 strength 10 attack-speed 1 speed 0";
    let world = &mut level(&["#####", "S...#", "#.###", "#E###"], things);
    let controls = &mut Controls::new(world, Size::new(80, 44), Options::default());
    let keys = [Key::Tab, Key::Enter, Key::Up, Key::Char(' '), Key::Enter];
    let titles = keys.map(|key| after(key, controls, world));
    assert_eq!(titles, ["The dungeon", "", "You died", "You died", ""]);
    play(world, "press forward; press strafe-right; tick 30");
    let titles = [Key::Char('d'), Key::Enter].map(|key| after(key, controls, world));
    assert_eq!(titles, ["Victory", "The dungeon"]);
}

#[test]
fn the_autopilot_opens_doors_and_fights_until_a_key_takes_over() {
    let mut world = testing::world(SceneKind::Dungeon, 80, 44, 1, "preset campaign");
    let options = Options { autopilot: true, ..Options::default() };
    let mut controls = Controls::new(&world, Size::new(80, 44), options);
    let run = |controls: &mut Controls, world: &mut World<'_>| {
        for _ in 0..3000 {
            controls.before_tick(world, &mut ());
            world.tick(&Machine::SERIAL);
        }
        world.dungeon().unwrap().hero().unwrap().0.cell()
    };
    run(&mut controls, &mut world);
    assert!(world.dungeon().unwrap().player.slain > 0);
    controls.input(Input::Key(Key::Left), &mut world, &mut ());
    assert_eq!(run(&mut controls, &mut world), run(&mut controls, &mut world));
}

#[test]
fn the_autopilot_finds_its_way_from_the_middle_of_a_room_to_an_exit_in_the_open() {
    let rows = [
        "#########",
        "#.......#",
        "#.....E.#",
        "#.......#",
        "#..S....#",
        "#.......#",
        "#.......#",
        "#########",
    ];
    let mut world = level(&rows, "");
    let options = Options { autopilot: true, ..Options::default() };
    let mut controls = Controls::new(&world, Size::new(80, 44), options);
    let wins = (0..1000).any(|_| {
        controls.before_tick(&mut world, &mut ());
        world.tick(&Machine::SERIAL);
        world.dungeon().unwrap().status() == crate::dungeon::Status::Won
    });
    assert!(wins);
}
