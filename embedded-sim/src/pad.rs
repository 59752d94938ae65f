//! What presses of the buttons mean: keys that repeat, taps and holds.
//!
//! Buttons are read once a frame, which is slower than a contact bounces.

use siltbox_core::play::{Input, Key};

use crate::Buttons;

/// What the player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Input(Input),
    NextView,
    ToggleBar,
    NextPreset,
    Leave,
}

/// What a button does.
#[derive(Clone, Copy)]
enum Role {
    /// It is a key, which perhaps repeats after so many milliseconds.
    Key(Key, Option<u32>),
    /// It does one thing when tapped, and another when held.
    Twofold(Action, Action),
}

const ROLES: [(Buttons, Role); 9] = [
    (Buttons::UP, Role::Key(Key::Up, Some(ARROW_REPEAT))),
    (Buttons::DOWN, Role::Key(Key::Down, Some(ARROW_REPEAT))),
    (Buttons::LEFT, Role::Key(Key::Left, Some(ARROW_REPEAT))),
    (Buttons::RIGHT, Role::Key(Key::Right, Some(ARROW_REPEAT))),
    (Buttons::USE, Role::Key(Key::Enter, None)),
    (Buttons::PEN, Role::Key(Key::Char(' '), None)),
    (Buttons::TOOL, Role::Key(Key::Tab, Some(TOOL_REPEAT))),
    (Buttons::VIEW, Role::Twofold(Action::NextView, Action::ToggleBar)),
    (Buttons::NEXT, Role::Twofold(Action::NextPreset, Action::Leave)),
];

/// Milliseconds until a key first repeats. Longer than a tap, and than a step in the dungeon.
const DELAY: u32 = 300;

/// Milliseconds between the repeats of an arrow, and of the tool button, whose names need reading.
const ARROW_REPEAT: u32 = 30;
const TOOL_REPEAT: u32 = 200;

/// Milliseconds after which a button counts as held.
const HOLD: u32 = 700;

/// Turns the buttons of each frame into actions.
pub(crate) struct Pad {
    down: Buttons,
    /// For each button that has yet to act, the milliseconds until it repeats or counts as held.
    waits: [Option<u32>; ROLES.len()],
}

impl Pad {
    /// A pad that ignores what is down already, such as the button that ended the last show.
    pub fn new() -> Self {
        Self { down: Buttons::all(), waits: [None; _] }
    }

    /// `elapsed` is the milliseconds since the last reading.
    pub fn read(
        &mut self,
        buttons: Buttons,
        elapsed: u32,
    ) -> heapless::Vec<Action, { ROLES.len() }> {
        let before = core::mem::replace(&mut self.down, buttons);
        let actions = ROLES.iter().zip(&mut self.waits).filter_map(|(&(button, role), wait)| {
            let [was_down, is_down] = [before, buttons].map(|down| down.contains(button));
            let left = wait.map(|wait| wait.saturating_sub(elapsed));
            let press = |key| Some(Action::Input(Input::Key(key)));
            let action;
            (action, *wait) = match (role, was_down, is_down, left) {
                (Role::Key(key, _), false, true, _) => (press(key), Some(DELAY)),
                (Role::Key(key, repeat @ Some(_)), _, true, Some(0)) => (press(key), repeat),
                (Role::Key(key, _), _, false, Some(_)) => {
                    (Some(Action::Input(Input::Release(key))), None)
                }
                (Role::Twofold(..), false, true, _) => (None, Some(HOLD)),
                (Role::Twofold(_, held), _, true, Some(0)) => (Some(held), None),
                (Role::Twofold(tapped, _), _, false, Some(_)) => (Some(tapped), None),
                _ => (None, left),
            };
            action
        });
        actions.collect()
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    /// The actions, with their times, of a button that is down for so long, read every 20 ms.
    fn press(button: Buttons, millis: u32) -> Vec<(u32, Action)> {
        let mut pad = Pad::new();
        assert!(pad.read(Buttons::empty(), 20).is_empty());
        let times = (0..millis + 100).step_by(20);
        times
            .flat_map(|now| {
                pad.read(button.when(now < millis), 20).into_iter().map(move |a| (now, a))
            })
            .collect()
    }

    #[test]
    fn a_held_arrow_repeats_after_a_pause_and_is_released() {
        let [down, up] = [Input::Key(Key::Left), Input::Release(Key::Left)].map(Action::Input);
        assert_eq!(press(Buttons::LEFT, 360), [(0, down), (300, down), (340, down), (360, up)]);
    }

    #[test]
    fn the_pen_never_repeats() {
        assert_eq!(press(Buttons::PEN, 2000).len(), 2);
    }

    #[test]
    fn a_tap_and_a_hold_exclude_each_other() {
        assert_eq!(press(Buttons::NEXT, 100), [(100, Action::NextPreset)]);
        assert_eq!(press(Buttons::NEXT, 2000), [(700, Action::Leave)]);
    }

    #[test]
    fn a_button_that_is_down_from_the_start_does_nothing() {
        let mut pad = Pad::new();
        for buttons in [Buttons::NEXT | Buttons::UP, Buttons::NEXT | Buttons::UP, Buttons::empty()]
        {
            assert!(pad.read(buttons, 1000).is_empty());
        }
    }
}
