//! Draws the browser: the field, a line about the tile in focus, and as many tiles as fit.

use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Span};

use super::Browser;
use crate::live::recent::Source;
use crate::live::ui::{
    ALARM, Action, BRIGHT, CHOSEN, Canvas, DIM, PANEL_MARGIN, RAISED, elided, field, width, wrap,
};
use crate::messages::printable;

/// The most tiles in a row, and the most rows.
const ACROSS: u16 = 4;
const DOWN: u16 = 3;
/// The columns of a tile.
const NARROWEST: u16 = 16;
const WIDEST: u16 = 32;
/// The rows under a thumbnail: its name, its age and a gap.
const CAPTION: u16 = 3;
/// The rows above the tiles: the field, and two for a complaint.
const HEAD: u16 = 3;
const GAP: u16 = 2;

impl Browser {
    pub fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let screen = canvas.buffer.area;
        let room = screen.width.saturating_sub(PANEL_MARGIN.width);
        if let Some(rehearsal) = &self.rehearsal {
            let text = elided(&format!("Making a world of {}…", rehearsal.name), room);
            let size = Size::new(width(&text.as_str().into()), 1);
            let inside = canvas.panel(screen, size, "Open", "esc cancels");
            canvas.left(&mut { inside }, Span::styled(text, BRIGHT));
            return;
        }
        let across = ((room + GAP) / (NARROWEST + GAP)).clamp(1, ACROSS);
        let width = ((room + GAP) / across).saturating_sub(GAP).min(WIDEST);
        let spare = (screen.height + 1).saturating_sub(PANEL_MARGIN.height + HEAD);
        // A new world is about twice as wide as high, and a character has two pixels.
        let height = (width.div_ceil(4) + CAPTION).min(spare).max(CAPTION);
        let needed = self.entries.len().div_ceil(across.into()).max(1);
        let down = usize::from((spare / height).clamp(1, DOWN)).min(needed);
        self.columns = across.into();
        let (row, rows) =
            (self.focus.unwrap_or(0) / self.columns, self.matches.len().div_ceil(self.columns));
        self.scroll = self.scroll.clamp((row + 1).saturating_sub(down), row);

        let more = match (self.scroll > 0, self.scroll + down < rows) {
            (false, false) => "arrows choose",
            (false, true) => "↓ more",
            (true, false) => "↑ more",
            (true, true) => "↑ ↓ more",
        };
        let size = Size::new(across * (width + GAP) - GAP, HEAD + down as u16 * height - 1);
        let inside =
            canvas.panel(screen, size, "Open", &format!("{more} · enter opens · esc cancels"));
        let [head, tiles] =
            Layout::vertical([Constraint::Length(HEAD), Constraint::Fill(1)]).areas(inside);
        self.draw_head(canvas, head);
        if self.matches.is_empty() {
            let text = if self.entries.is_empty() {
                "nothing is here yet"
            } else {
                "nothing here has that name"
            };
            canvas.left(&mut { tiles }, Span::styled(text, DIM));
        }
        let first = self.scroll * self.columns;
        for (shown, place) in (0..).zip((first..self.matches.len()).take(down * self.columns)) {
            let (x, y) = (shown % across * (width + GAP), shown / across * height);
            let tile = Rect::new(tiles.x + x, tiles.y + y, width, height - 1);
            self.draw_tile(canvas, tile.intersection(tiles), place);
        }
    }

    fn draw_head(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let mut typed = field(&self.text, area.width);
        if self.text.is_empty() {
            typed.push_span(Span::styled(
                " type to search, or the path of a save or a picture",
                DIM,
            ));
        }
        let place = match self.focus.map(|place| &self.entries[self.matches[place]].source) {
            Some(Source::File(path)) if self.is_file_in_focus() => {
                printable(&path.to_string_lossy())
            }
            _ => String::new(),
        };
        let below = match self.complaint.is_empty() {
            true => vec![Line::styled(
                format!("  {}", elided(&place, area.width.saturating_sub(2))),
                DIM,
            )],
            false => wrap(&self.complaint, area.width)
                .into_iter()
                .map(|line| Line::styled(line, ALARM))
                .collect(),
        };
        for (line, mut row) in [typed].into_iter().chain(below).zip(area.rows()) {
            canvas.left(&mut row, line);
        }
    }

    /// The path of a play is of no interest.
    fn is_file_in_focus(&self) -> bool {
        self.focus.is_some_and(|place| self.entries[self.matches[place]].scene.is_none())
    }

    fn draw_tile(&mut self, canvas: &mut Canvas<'_>, tile: Rect, place: usize) {
        let entry = &self.entries[self.matches[place]];
        let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
        let [picture, mut title, mut age] = Layout::vertical(rows).areas(tile);
        self.pictures.draw(canvas.buffer, picture, &entry.source);
        let columns = tile.width.saturating_sub(2);
        canvas.fill(title, if self.focus == Some(place) { CHOSEN } else { RAISED.patch(BRIGHT) });
        canvas.left(&mut title, format!(" {}", elided(&entry.title, columns)));
        canvas.left(&mut age, Span::styled(format!(" {}", entry.age(columns + 1)), DIM));
        canvas.button(tile, Action::Open(place));
    }
}
