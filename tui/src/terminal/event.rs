//! What a terminal and the system tell a program.

use ratatui::layout::Position;
use siltbox_core::play::{Key, Touch};

/// A key as the front end sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    /// One that scenes know too.
    Plain(Key),
    /// A lower-case letter with Ctrl.
    Ctrl(char),
    Home,
    End,
    PageUp,
    PageDown,
}

impl Press {
    pub const fn char(symbol: char) -> Self {
        Self::Plain(Key::Char(symbol))
    }
}

/// Something for the application to act on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key went down, or repeats.
    Key(Press),
    /// A key came up. Only some terminals tell.
    Release(Key),
    Mouse(Touch, Position),
    /// So many notches away from the player.
    Wheel(i32),
    /// The first line of pasted text, without control codes.
    Paste(String),
    /// Keys and buttons that are down may come up unseen.
    FocusLost,
    /// The screen has a new size, or has to be drawn again.
    Resize,
    /// Ctrl-C, a signal, or a terminal that is gone.
    Quit,
}

/// All that can arrive, including what the console deals with itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    Event(Event),
    /// The answer to a status query.
    Status,
    /// The answer to a query for the cursor's position: its column, from 1.
    Column(u32),
    /// The terminal tells when keys come up.
    ReportsReleases,
    /// The terminal's name and version.
    Name(String),
    /// The number of the terminal's model, which some give that have no name.
    Model(u32),
}
