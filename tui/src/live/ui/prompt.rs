//! The overlay that asks for the name of a file to save or to open.

use std::fs;
use std::path::{Path, PathBuf};

use directories::BaseDirs;
use ratatui::layout::Size;
use ratatui::text::{Line, Span};
use siltbox_core::play::Key;

use super::{ALARM, Action, CHOSEN, Canvas, DIM, PANEL_MARGIN, field, wrap};
use crate::terminal::{Event, Press};

/// The most bytes in a field: the longest path that Linux takes.
const LONGEST: usize = 4096;
const COLUMNS: u16 = 60;
/// The most files that are offered.
const OFFERED: usize = 8;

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Save,
    /// To save, though the file exists.
    Replace,
    Open,
}

pub struct Prompt {
    pub purpose: Purpose,
    text: String,
    /// Whether the text was offered, so that typing starts afresh.
    offered: bool,
    /// Files to choose from, the newest first.
    files: Vec<String>,
    pub complaint: String,
}

impl Prompt {
    pub fn save(suggestion: &Path) -> Self {
        Self::new(Purpose::Save, suggestion.display().to_string(), Vec::new())
    }

    /// Offers the snapshots and scripts in the current folder.
    pub fn open() -> Self {
        let entries = fs::read_dir(".").into_iter().flatten().flatten();
        let mut files: Vec<_> = entries
            .filter(|entry| {
                entry.path().extension().is_some_and(|end| end == "snap" || end == "silt")
            })
            .filter_map(|entry| {
                Some((
                    entry.metadata().ok()?.modified().ok()?,
                    entry.file_name().into_string().ok()?,
                ))
            })
            .collect();
        files.sort_by(|a, b| b.cmp(a));
        let files: Vec<_> = files.into_iter().take(OFFERED).map(|file| file.1).collect();
        Self::new(Purpose::Open, files.first().cloned().unwrap_or_default(), files)
    }

    fn new(purpose: Purpose, text: String, files: Vec<String>) -> Self {
        Self { purpose, text, offered: true, files, complaint: String::new() }
    }

    /// Takes one of the offered files.
    pub fn choose(&mut self, index: usize) {
        if let Some(file) = self.files.get(index) {
            (self.text, self.offered) = (file.clone(), true);
        }
    }

    /// Acts on an event. Returns the path once the player has entered one.
    pub fn handle(&mut self, event: &Event) -> Option<PathBuf> {
        let at = self.files.iter().position(|file| *file == self.text);
        match event {
            Event::Key(Press::Plain(Key::Enter)) => return self.path(),
            Event::Key(Press::Plain(Key::Up)) => self.choose(at?.checked_sub(1)?),
            Event::Key(Press::Plain(Key::Down | Key::Tab)) => {
                self.choose(at.map_or(0, |at| at + 1));
            }
            Event::Key(Press::Plain(Key::Char(_))) | Event::Paste(_) if self.offered => {
                self.text.clear();
            }
            _ => {}
        }
        if edit(&mut self.text, event) {
            self.offered = false;
            self.complaint.clear();
            if self.purpose == Purpose::Replace {
                self.purpose = Purpose::Save;
            }
        }
        None
    }

    /// No shell has seen the text, so `~` is still there.
    fn path(&self) -> Option<PathBuf> {
        let text = Some(self.text.trim()).filter(|text| !text.is_empty())?;
        let in_home = text.strip_prefix("~/").zip(BaseDirs::new());
        Some(in_home.map_or_else(|| text.into(), |(rest, dirs)| dirs.home_dir().join(rest)))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let screen = canvas.buffer.area;
        let columns = screen.width.saturating_sub(PANEL_MARGIN.width).min(COLUMNS);
        let (title, footer) = match self.purpose {
            Purpose::Save => ("Save as", "enter saves · esc cancels"),
            Purpose::Replace => ("Save as", "enter replaces it · esc cancels"),
            Purpose::Open => ("Open", "enter opens · esc cancels"),
        };
        let mut lines = vec![(field(&self.text, columns), None)];
        if !self.complaint.is_empty() {
            lines.extend(
                wrap(&self.complaint, columns)
                    .into_iter()
                    .map(|line| (Line::styled(line, ALARM), None)),
            );
        }
        lines.extend(self.files.first().map(|_| (Line::default(), None)));
        lines.extend(self.files.iter().enumerate().map(|(index, file)| {
            let name =
                Span::styled(format!(" {file} "), if *file == self.text { CHOSEN } else { DIM });
            (Line::from(vec![" ".into(), name]), Some(Action::Choose(index)))
        }));
        let inside = canvas.panel(screen, Size::new(columns, lines.len() as u16), title, footer);
        for ((line, action), row) in lines.into_iter().zip(inside.rows()) {
            canvas.left(&mut { row }, line);
            canvas.button(row, action);
        }
    }
}
