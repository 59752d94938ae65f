//! Input through crossterm, where the terminal is not a stream of bytes. There are no replies and
//! no job control.

use std::io;
use std::sync::mpsc::SyncSender;

use crossterm::event::{self, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;
use siltbox_core::play::{Key, Touch};

use super::{Event, Message, spawn};
use crate::terminal::Press;

pub const HEARS_REPLIES: bool = false;

pub(super) fn listen(messages: &SyncSender<Message>) -> io::Result<()> {
    // Asking is what makes a Windows console take escape sequences.
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    crossterm::execute!(io::stdout(), event::EnableMouseCapture)?;
    spawn(messages, |messages| {
        while let Ok(event) = event::read() {
            if let Some(event) = translate(event) {
                messages.send(Message::Event(event)).ok()?;
            }
        }
        messages.send(Message::Hangup).ok()
    })
}

fn translate(event: event::Event) -> Option<Event> {
    Some(match event {
        event::Event::Key(key) => match (press(key.code, key.modifiers)?, key.kind) {
            (Press::Plain(key), KeyEventKind::Release) => Event::Release(key),
            (_, KeyEventKind::Release) => return None,
            (press, _) => Event::Key(press),
        },
        event::Event::Mouse(mouse) => {
            let touch = match mouse.kind {
                MouseEventKind::ScrollUp => return Some(Event::Wheel(1)),
                MouseEventKind::ScrollDown => return Some(Event::Wheel(-1)),
                MouseEventKind::Down(MouseButton::Left) => Touch::Press,
                MouseEventKind::Down(MouseButton::Right) => Touch::PressOther,
                MouseEventKind::Up(_) => Touch::Release,
                MouseEventKind::Drag(_) | MouseEventKind::Moved => Touch::Move,
                _ => return None,
            };
            Event::Mouse(touch, Position::new(mouse.column, mouse.row))
        }
        event::Event::Resize(..) => Event::Resize,
        event::Event::FocusLost => Event::FocusLost,
        _ => return None,
    })
}

fn press(code: KeyCode, modifiers: KeyModifiers) -> Option<Press> {
    Some(Press::Plain(match code {
        KeyCode::Char(letter) if modifiers == KeyModifiers::CONTROL => {
            return Some(Press::Ctrl(letter.to_ascii_lowercase()));
        }
        KeyCode::Home => return Some(Press::Home),
        KeyCode::End => return Some(Press::End),
        KeyCode::PageUp => return Some(Press::PageUp),
        KeyCode::PageDown => return Some(Press::PageDown),
        KeyCode::Char(symbol) => Key::Char(symbol),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace | KeyCode::Delete => Key::Backspace,
        KeyCode::Esc => Key::Escape,
        _ => return None,
    }))
}

pub fn size() -> Option<(u16, u16)> {
    crossterm::terminal::size().ok()
}

pub fn is_foreground() -> bool {
    true
}

pub fn has_job_control() -> bool {
    false
}

pub fn stop() {}

/// A Windows console reports the mouse by a mode of its own, which no escape sequence ends.
pub fn release() {
    // It fails only for a console that is gone.
    let _ = crossterm::execute!(io::stdout(), event::DisableMouseCapture);
}
