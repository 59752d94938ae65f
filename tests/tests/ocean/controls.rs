//! Keys and the mouse, and the commands that they become.

use std::fmt::Display;

use siltbox_core::play::{Controls, Input, Key, Options, Touch};
use siltbox_core::{Journal, Machine, SceneKind, Setup, Size, Storage, World};

#[derive(Default)]
struct Lines(Vec<String>);

impl Journal for Lines {
    fn command(&mut self, command: &dyn Display) {
        self.0.push(command.to_string());
    }
}

/// Plays for five seconds with inputs at their ticks. Returns the commands, each after its tick.
fn play(set: impl FnOnce(&mut Options), inputs: &[(u64, Input)]) -> Vec<String> {
    let mut world = World::new(Setup::new(SceneKind::Ocean), Storage::heap()).unwrap();
    world.run("fish 30", &Machine::SERIAL).unwrap();
    let mut controls = Controls::new(&world, Size::new(180, 100), Options::default());
    set(controls.options_mut());
    let mut commands = Vec::new();
    for tick in 0..300 {
        let mut lines = Lines::default();
        for &(_, input) in inputs.iter().filter(|(at, _)| *at == tick) {
            controls.input(input, &mut world, &mut lines);
        }
        controls.before_tick(&mut world, &mut lines);
        commands.extend(lines.0.iter().map(|line| format!("{tick}: {line}")));
        world.tick(&Machine::SERIAL);
    }
    commands
}

fn letter(letter: char) -> Input {
    Input::Key(Key::Char(letter))
}

/// A key on a keyboard that waits 660 ms, as X11 does, and then repeats 20 times a second.
fn held(key: Input, from: u64, to: u64) -> Vec<(u64, Input)> {
    [from].into_iter().chain((from + 40..=to).step_by(3)).map(|tick| (tick, key)).collect()
}

#[test]
fn a_key_that_only_repeats_is_one_unbroken_stroke() {
    assert_eq!(play(|_| (), &held(letter('w'), 0, 130)), ["0: swim 1 0 0", "140: swim 0 0 0"]);
}

#[test]
fn a_held_stroke_goes_on_while_an_arrow_takes_over_the_repeats() {
    let inputs = [held(letter('w'), 0, 61), held(Input::Key(Key::Left), 62, 132)].concat();
    assert_eq!(
        play(|_| (), &inputs),
        ["0: swim 1 0 0", "62: turn 24 0", "102: turn 72 0", "142: swim 0 0 0", "142: turn 0 0"]
    );
}

#[test]
fn with_releases_keys_combine_and_end_when_they_come_up() {
    let release = |letter| Input::Release(Key::Char(letter));
    let inputs = [(0, letter('z')), (5, letter('q')), (8, release('q')), (200, release('z'))];
    assert_eq!(
        play(|options| (options.releases, options.azerty) = (true, true), &inputs),
        ["0: swim 1 0 0", "5: swim 1 -1 0", "8: swim 1 0 0", "200: swim 0 0 0"]
    );
}

#[test]
fn a_capital_boosts_until_a_small_letter() {
    assert_eq!(
        play(|_| (), &[(0, letter('R')), (10, letter('f'))]),
        ["0: boost on", "0: swim 0 0 1", "10: boost off", "10: swim 0 0 -1", "52: swim 0 0 0"]
    );
}

#[test]
fn the_mouse_looks_only_in_a_drag_or_with_mouse_look() {
    let to = |x, y| Input::Pointer(Touch::Move, x, y);
    let inputs = [
        (0, to(10, 10)),
        (1, to(45, 90)),
        (2, letter('l')),
        (3, to(90, 45)),
        (4, letter('l')),
        (5, to(20, 20)),
        (6, Input::Pointer(Touch::Press, 90, 0)),
        (7, to(45, -500)),
    ];
    assert_eq!(play(|_| (), &inputs), ["3: look -45 45", "7: look 0 90"]);
}

#[test]
fn the_autopilot_is_one_command_until_a_key_takes_over() {
    assert_eq!(
        play(
            |options| options.autopilot = true,
            &[(100, letter('s')), (200, Input::Key(Key::Enter))]
        ),
        [
            "0: autopilot on",
            "100: autopilot off",
            "100: swim -1 0 0",
            "142: swim 0 0 0",
            "200: autopilot on"
        ]
    );
}

#[test]
fn brackets_step_through_numbers_of_fish() {
    let inputs = [(0, letter('[')), (1, letter('[')), (2, letter(']')), (3, letter(']'))];
    assert_eq!(play(|_| (), &inputs), ["0: fish 0", "2: fish 30", "3: fish 60"]);
}
