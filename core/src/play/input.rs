//! What a player can do, whatever the device.

use crate::math::{Rgb, Vec2};

/// A key. Every scene can be played with the arrows, space, `Enter` and `Tab` alone, so a few
/// buttons are enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the key of its name")]
pub enum Key {
    Char(char),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Tab,
    BackTab,
    Backspace,
    Escape,
}

/// What a mouse or a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Touch {
    /// The main button went down.
    Press,
    /// The other button went down.
    PressOther,
    /// It moved, with or without a button down.
    Move,
    /// The button came up.
    Release,
}

/// One event for [`Controls::input`](super::Controls::input).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A key went down, or repeats.
    Key(Key),
    /// A key came up. Send it only with [`Options::releases`].
    Release(Key),
    /// The pointer, at a pixel of the picture. It may be outside while a button is down.
    Pointer(Touch, i32, i32),
    /// The wheel turned so many notches away from the player.
    Wheel(i32),
    /// Which way is down, in the plane of the picture, in g.
    Tilt(Vec2),
    /// The entry of the palette that [`Hud::choice`](super::Hud::choice) gave at this index.
    Choose(usize),
    /// The colour to paint the sand's cells in, from rules 2 on.
    Dye(Dye),
}

/// The colour that the brush gives its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dye {
    /// That of their element.
    #[default]
    Natural,
    /// The nearest of the 256 that a terminal has.
    Color(Rgb),
    /// A hue that goes round as time passes.
    Rainbow,
}

#[cfg(feature = "sand")]
impl Dye {
    /// The colour that has this number in a terminal.
    pub fn numbered(number: u8) -> Self {
        Self::Color(crate::sand::palette::color(number))
    }
}

/// What the controls should know of the player and the device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// ZQSD takes the place of WASD.
    pub azerty: bool,
    /// [`Input::Release`] is sent for every key.
    pub releases: bool,
    /// A scene that can steer itself starts by doing so.
    pub autopilot: bool,
    /// The player is a stranger on a shared machine. What would make the world costly, such as a
    /// million fish, is refused with a message.
    pub limited: bool,
    /// The player is a guest in someone else's world. What would affect everyone there, such as a
    /// change of gravity, is refused with a message.
    pub guest: bool,
    /// The pointer also covers the pixel under the one that it names, as a character of a terminal
    /// does. A box then takes in both, so that boxes in neighbouring rows touch.
    pub tall_pointer: bool,
}

impl Options {
    /// The key that is in this one's place on a QWERTY keyboard, where it moves the player.
    pub(super) fn as_qwerty(&self, key: Key) -> Key {
        match key {
            Key::Char('z') if self.azerty => Key::Char('w'),
            Key::Char('w') if self.azerty => Key::Char('z'),
            Key::Char('q') if self.azerty => Key::Char('a'),
            Key::Char('a') if self.azerty => Key::Char('q'),
            key => key,
        }
    }
}

/// A line of help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// The keys or the gesture, as on a QWERTY keyboard, in ASCII.
    pub keys: &'static str,
    /// What they do.
    pub action: &'static str,
    /// The same in a word, if it is useful enough to be always on screen.
    pub hint: Option<&'static str>,
}

impl Binding {
    /// A line for the help alone.
    pub const fn new(keys: &'static str, action: &'static str) -> Self {
        Self { keys, action, hint: None }
    }

    /// The same, always on screen under a short name.
    #[must_use]
    pub const fn hinted(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }
}
