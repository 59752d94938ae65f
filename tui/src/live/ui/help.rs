//! The overlay that lists every key, in as many columns as fit. What still does not fit scrolls.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use siltbox_core::play::{Binding, Key};

use super::{ACCENT, BRIGHT, Canvas, PANEL_MARGIN, wrap};
use crate::terminal::Press;

/// The narrowest column that is worth having, and the widest that is easy to read.
const NARROWEST: u16 = 36;
const WIDEST: u16 = 62;
const GUTTER: u16 = 2;
/// Longer names of keys push their text aside.
const KEY_COLUMNS: usize = 10;

pub const HELP: Binding = Binding::new("?", "this help").hinted("help");
pub const COLORS: Binding = Binding::new("ctrl-t", "true colour, 256, 16, none");

/// The key that quits. On AZERTY, `q` moves.
pub fn quit(azerty: bool) -> Binding {
    Binding::new(if azerty { "ctrl-c" } else { "q" }, "quit").hinted("quit")
}

/// A binding's keys as they lie on the player's keyboard.
pub fn keys_of(binding: &Binding, azerty: bool) -> String {
    let keys = binding.keys.split(' ').map(|key| match key {
        _ if !azerty => key,
        "w" => "z",
        "z" => "w",
        "a" => "q",
        "q" => "a",
        "wasd" => "zqsd",
        _ => key,
    });
    keys.collect::<Vec<_>>().join(" ")
}

#[derive(Default)]
pub struct Help {
    /// The rows that are scrolled out at the top, and the most that can be.
    scroll: usize,
    hidden: usize,
}

impl Help {
    /// Scrolls by a key. Returns false for other keys.
    pub fn scroll(&mut self, press: Press) -> bool {
        self.scroll = match press {
            Press::Plain(Key::Up) => self.scroll.saturating_sub(1),
            Press::Plain(Key::Down) => (self.scroll + 1).min(self.hidden),
            Press::PageUp | Press::Home => 0,
            Press::PageDown | Press::End => self.hidden,
            _ => return false,
        };
        true
    }

    /// Draws groups of keys under their headings.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        sections: &[(&str, Vec<Binding>)],
        azerty: bool,
    ) {
        let screen = canvas.buffer.area;
        let room = screen.width.saturating_sub(PANEL_MARGIN.width);
        let count = if room >= 2 * NARROWEST + GUTTER { 2 } else { 1 };
        let columns = ((room - (count - 1) * GUTTER) / count).min(WIDEST);
        let (mut entries, mut before_last) = (Vec::new(), 0);
        for (heading, bindings) in sections.iter().filter(|section| !section.1.is_empty()) {
            before_last = entries.iter().map(Vec::len).sum();
            let gap = (!entries.is_empty()).then(Line::default);
            let mut lines: Vec<_> =
                gap.into_iter().chain([Line::styled(*heading, BRIGHT.bold())]).collect();
            let indent = bindings.iter().map(|binding| binding.keys.len()).max().unwrap_or(0);
            for binding in bindings {
                lines.extend(entry(binding, azerty, indent.min(KEY_COLUMNS), columns));
                entries.push(std::mem::take(&mut lines));
            }
        }
        // A column ends after the entry that fills its share. If there is room, the last group
        // has the second column to itself.
        let total: usize = entries.iter().map(Vec::len).sum();
        let height = usize::from(screen.height.saturating_sub(PANEL_MARGIN.height));
        let apart = count == 2 && before_last > 0 && before_last.max(total - before_last) <= height;
        let share = if apart { before_last } else { total.div_ceil(count.into()) };
        let mut pages = vec![Vec::new()];
        for lines in entries {
            let is_full = |page: &Vec<_>| page.len() >= share;
            if pages.len() < usize::from(count) && pages.last().is_some_and(is_full) {
                pages.push(lines.into_iter().skip_while(|line| line.spans.is_empty()).collect());
            } else if let Some(page) = pages.last_mut() {
                page.extend(lines);
            }
        }
        let rows = pages.iter().map(Vec::len).max().unwrap_or(0);
        self.hidden = rows.saturating_sub(height);
        self.scroll = self.scroll.min(self.hidden);
        let footer = if self.hidden > 0 { "↑ ↓ more · ? closes" } else { "? closes" };
        let size = Size::new(count * (columns + GUTTER) - GUTTER, rows as u16);
        let inside = canvas.panel(screen, size, "Help", footer);
        for (x, page) in (inside.x..).step_by((columns + GUTTER).into()).zip(pages) {
            let column = Rect { x, width: columns, ..inside }.intersection(inside);
            for (line, row) in page.into_iter().skip(self.scroll).zip(column.rows()) {
                line.render(row, canvas.buffer);
            }
        }
    }
}

fn entry(binding: &Binding, azerty: bool, indent: usize, columns: u16) -> Vec<Line<'static>> {
    let mut keys = format!("{:indent$} ", keys_of(binding, azerty));
    let lines = wrap(binding.action, columns.saturating_sub(keys.len() as u16)).into_iter();
    lines
        .map(|text| {
            let blank = " ".repeat(keys.len());
            Line::from(vec![Span::styled(std::mem::replace(&mut keys, blank), ACCENT), text.into()])
        })
        .collect()
}
