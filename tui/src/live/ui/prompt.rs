//! The overlay that asks for the name of a file to save, and shows what each extension gives.

use std::path::{Path, PathBuf};

use directories::BaseDirs;
use ratatui::layout::Size;
use ratatui::text::{Line, Span};
use siltbox_core::play::Key;

use super::{ALARM, Action, BRIGHT, CHOSEN, Canvas, DIM, PANEL_MARGIN, TEXT, field, wrap};
use crate::messages::printable;
use crate::session::Format;
use crate::terminal::{Event, Press};

/// The most bytes in a field: the longest path that Linux takes.
const LONGEST: usize = 4096;
const COLUMNS: u16 = 60;

/// Applies typing to a line of text. Returns whether the event was typing.
pub fn edit(text: &mut String, event: &Event) -> bool {
    match event {
        Event::Key(Press::Plain(Key::Char(symbol))) if text.len() < LONGEST => text.push(*symbol),
        Event::Paste(pasted) if text.len() < LONGEST => text.push_str(pasted),
        Event::Key(Press::Plain(Key::Backspace)) => drop(text.pop()),
        Event::Key(Press::Ctrl('u' | 'w')) => text.clear(),
        _ => return false,
    }
    true
}

/// The path that a text names, if it is not blank. No shell has seen it, so `~` is still there.
pub fn typed_path(text: &str) -> Option<PathBuf> {
    let text = Some(text.trim()).filter(|text| !text.is_empty())?;
    let in_home = text.strip_prefix("~/").zip(BaseDirs::new());
    Some(in_home.map_or_else(|| text.into(), |(rest, dirs)| dirs.home_dir().join(rest)))
}

pub struct Prompt {
    text: String,
    /// Whether the text was offered, so that typing starts afresh.
    offered: bool,
    /// The format that was picked from the list, for a name that has no extension.
    picked: Option<Format>,
    /// Whether Enter saves though the file exists.
    pub replaces: bool,
    pub complaint: String,
}

impl Prompt {
    pub fn new(suggestion: &Path) -> Self {
        let text = suggestion.display().to_string();
        Self { text, offered: true, picked: None, replaces: false, complaint: String::new() }
    }

    /// Gives the name the extension of the format with this index.
    pub fn choose(&mut self, index: usize) {
        let format = Format::ALL[index % Format::ALL.len()];
        let mut name = PathBuf::from(&self.text);
        if name.extension().is_some() {
            name.set_extension(format.extension());
        }
        (self.text, self.picked) = (name.display().to_string(), Some(format));
        self.note_change();
    }

    fn note_change(&mut self) {
        self.replaces = false;
        self.complaint.clear();
    }

    /// Acts on an event. Returns the path once the player has entered one.
    pub fn handle(&mut self, event: &Event) -> Option<PathBuf> {
        let at = self.format() as usize;
        match event {
            Event::Key(Press::Plain(Key::Enter)) => return self.path(),
            Event::Key(Press::Plain(Key::Up | Key::BackTab)) => {
                self.choose(at + Format::ALL.len() - 1);
            }
            Event::Key(Press::Plain(Key::Down | Key::Tab)) => self.choose(at + 1),
            Event::Key(Press::Plain(Key::Char(_))) | Event::Paste(_) if self.offered => {
                self.text.clear();
            }
            _ => {}
        }
        if edit(&mut self.text, event) {
            self.offered = false;
            self.note_change();
        }
        None
    }

    fn path(&self) -> Option<PathBuf> {
        let path = typed_path(&self.text)?;
        let picked = self.picked.filter(|_| path.extension().is_none());
        Some(picked.map_or(path.clone(), |format| path.with_extension(format.extension())))
    }

    fn format(&self) -> Format {
        self.path().map(|path| Format::of(&path)).or(self.picked).unwrap_or(Format::Snapshot)
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let screen = canvas.buffer.area;
        let columns = screen.width.saturating_sub(PANEL_MARGIN.width).min(COLUMNS);
        let footer = match self.replaces {
            true => "enter replaces it · esc cancels",
            false => "tab picks the kind · enter saves · esc cancels",
        };
        let text = printable(&self.text);
        let mut lines = vec![(field(&text, columns), None)];
        let complaint = wrap(&self.complaint, columns).into_iter();
        lines.extend(complaint.map(|line| (Line::styled(line, ALARM), None)));
        lines.extend(Format::ALL.into_iter().enumerate().map(|(index, format)| {
            let (tag, about) = if format == self.format() { (CHOSEN, BRIGHT) } else { (TEXT, DIM) };
            let tag = Span::styled(format!(" .{:4} ", format.extension()), tag);
            let about = Span::styled(format!(" {}", format.about()), about);
            (Line::from(vec![" ".into(), tag, about]), Some(Action::Choose(index)))
        }));
        let size = Size::new(columns, lines.len() as u16);
        let inside = canvas.panel(screen, size, "Save as", footer);
        for ((line, action), row) in lines.into_iter().zip(inside.rows()) {
            canvas.left(&mut { row }, line);
            canvas.button(row, action);
        }
    }
}
