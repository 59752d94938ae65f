//! Buttons, a joystick and an accelerometer, as the input of a scene's controls.
//!
//! They are read once a frame, which is slower than a contact bounces.

use core::ops::{BitOr, BitOrAssign};

use siltbox_core::play::{Input, Key};
use siltbox_core::{Cells, Vec2};

/// The buttons that are down. A board may have any few of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(u16);

impl Buttons {
    /// None at all.
    pub const NONE: Self = Self(0);
    /// The arrow up.
    pub const UP: Self = Self(1);
    /// The arrow down.
    pub const DOWN: Self = Self(1 << 1);
    /// The arrow left.
    pub const LEFT: Self = Self(1 << 2);
    /// The arrow right.
    pub const RIGHT: Self = Self(1 << 3);
    /// Uses the tool once, or opens a door: `Enter`.
    pub const USE: Self = Self(1 << 4);
    /// Puts the pen down or lifts it, or attacks: space.
    pub const PEN: Self = Self(1 << 5);
    /// Takes the next tool: `Tab`.
    pub const TOOL: Self = Self(1 << 6);
    /// Shows the next view. Held, it hides or shows the status bar.
    pub const VIEW: Self = Self(1 << 7);
    /// Loads the next preset. Held, it ends the show.
    pub const NEXT: Self = Self(1 << 8);

    /// These buttons if `down`, and otherwise none.
    #[must_use]
    pub const fn when(self, down: bool) -> Self {
        if down { self } else { Self::NONE }
    }

    /// The arrows of an analogue stick, whose axes run right and down from `-reach` to `reach`.
    /// The middle half of its travel does nothing.
    pub const fn from_stick(x: i32, y: i32, reach: i32) -> Self {
        let edge = reach / 2;
        let across = Self::LEFT.when(x < -edge).0 | Self::RIGHT.when(x > edge).0;
        Self(across | Self::UP.when(y < -edge).0 | Self::DOWN.when(y > edge).0)
    }

    /// Whether all of `others` are among these.
    pub const fn contains(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// What the player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Input(Input),
    ToggleBar,
    NextPreset,
    Leave,
}

/// The buttons that are keys, and whether they repeat.
const KEYS: [(Buttons, Key, bool); 7] = [
    (Buttons::UP, Key::Up, true),
    (Buttons::DOWN, Key::Down, true),
    (Buttons::LEFT, Key::Left, true),
    (Buttons::RIGHT, Key::Right, true),
    (Buttons::USE, Key::Enter, false),
    (Buttons::PEN, Key::Char(' '), false),
    (Buttons::TOOL, Key::Tab, true),
];

/// The buttons that do one thing when tapped and another when held.
const TWOFOLD: [(Buttons, Action, Action); 2] = [
    (Buttons::VIEW, Action::Input(Input::Key(Key::Char('v'))), Action::ToggleBar),
    (Buttons::NEXT, Action::NextPreset, Action::Leave),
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
    /// For each of `KEYS` and `TWOFOLD`, the milliseconds until it acts again, if it will.
    waits: [Option<u32>; KEYS.len() + TWOFOLD.len()],
}

impl Pad {
    /// A pad that ignores what is down already, such as the button that ended the last show.
    pub fn new() -> Self {
        Self { down: Buttons(u16::MAX), waits: [None; _] }
    }

    /// `elapsed` is the milliseconds since the last reading.
    pub fn read(&mut self, buttons: Buttons, elapsed: u32) -> heapless::Vec<Action, 9> {
        let before = core::mem::replace(&mut self.down, buttons);
        let change = |button| (before.contains(button), buttons.contains(button));
        let mut waits = self.waits.map(|wait| wait.map(|wait| wait.saturating_sub(elapsed)));
        let (key_waits, hold_waits) = waits.split_at_mut(KEYS.len());
        let keys = KEYS.iter().zip(key_waits).map(|(&(button, key, repeats), wait)| {
            let period = if key == Key::Tab { TOOL_REPEAT } else { ARROW_REPEAT };
            let input;
            (input, *wait) = match (change(button), *wait) {
                ((false, true), _) => {
                    (Input::Key(key), Some(if repeats { DELAY } else { u32::MAX }))
                }
                ((true, true), Some(0)) => (Input::Key(key), Some(period)),
                ((true, false), Some(_)) => (Input::Release(key), None),
                _ => return None,
            };
            Some(Action::Input(input))
        });
        let twofold = TWOFOLD.iter().zip(hold_waits).map(|(&(button, tap, hold), wait)| {
            let action;
            (action, *wait) = match (change(button), *wait) {
                ((false, true), _) => (None, Some(HOLD)),
                ((true, true), Some(0)) => (Some(hold), None),
                ((true, false), Some(_)) => (Some(tap), None),
                _ => return None,
            };
            action
        });
        let actions = keys.chain(twofold).flatten().collect();
        self.waits = waits;
        actions
    }
}

/// Less than this many g in the plane of the panel means that it lies flat.
const FLAT: Cells = Cells::lit("0.25");

/// A change of less than this many g is the sensor's noise or a trembling hand. Passing it on
/// would keep the world awake and fill the recording.
const TREMOR: Cells = Cells::lit("0.08");

/// Passes on the readings of an accelerometer that mean something.
#[derive(Default)]
pub(crate) struct Plumb {
    /// The last reading that was passed on.
    pub down: Option<Vec2>,
}

impl Plumb {
    /// Whether `down` is news. While the panel lies flat, gravity stays as it was.
    pub fn read(&mut self, down: Vec2) -> bool {
        let size = |Vec2 { x, y }| x.saturating_abs().max(y.saturating_abs());
        let news = size(down) >= FLAT && self.down.is_none_or(|last| size(down - last) >= TREMOR);
        if news {
            self.down = Some(down);
        }
        news
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    /// The actions, with their times, of a button that is down for so long, read every 20 ms.
    fn press(button: Buttons, millis: u32) -> Vec<(u32, Action)> {
        let mut pad = Pad::new();
        assert!(pad.read(Buttons::NONE, 20).is_empty());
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
        for buttons in [Buttons::NEXT | Buttons::UP, Buttons::NEXT | Buttons::UP, Buttons::NONE] {
            assert!(pad.read(buttons, 1000).is_empty());
        }
    }

    #[test]
    fn a_stick_has_a_dead_middle_and_diagonals() {
        assert_eq!(Buttons::from_stick(900, -900, 2048), Buttons::NONE);
        assert_eq!(Buttons::from_stick(2000, -2000, 2048), Buttons::RIGHT | Buttons::UP);
    }

    #[test]
    fn noise_and_lying_flat_do_not_tilt() {
        let mut plumb = Plumb::default();
        let readings = [(0.1, 0.1), (0.0, 1.0), (0.03, 0.98), (0.5, 0.87), (0.0, 0.0)];
        let news =
            readings.map(|(x, y)| plumb.read(Vec2::new(Cells::from_num(x), Cells::from_num(y))));
        assert_eq!(news, [false, true, false, true, false]);
    }
}
