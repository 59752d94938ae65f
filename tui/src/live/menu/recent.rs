//! What the menu offers to go back to: the chosen scene as it was left, and the latest plays and
//! saves.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use siltbox_core::play::Key;

use super::Menu;
use crate::live::recent::Entry;
use crate::live::ui::{ACCENT, Action, BRIGHT, Canvas, DIM, HOVERED, PANEL, elided, width};
use crate::terminal::Press;

/// The least that the list leaves for the large picture, whose logo needs it.
const HERO_COLUMNS: u16 = 42;
/// The columns of the text beside a thumbnail.
const TEXT_COLUMNS: u16 = 13;

/// The rows of a thumbnail beside a large picture of this height. It has four times the columns.
fn thumbnail_rows(height: u16) -> u16 {
    (height / 5).clamp(3, 6)
}

impl Menu {
    /// The columns that the list takes from the large picture, if there is room for it.
    pub(super) fn list_columns(&self, hero: Rect) -> u16 {
        let rows = thumbnail_rows(hero.height);
        let columns = 4 * rows + TEXT_COLUMNS.max(hero.width / 6).min(24) + 3;
        let fits = hero.width >= HERO_COLUMNS + columns && hero.height >= rows + 2;
        if fits && !self.entries.is_empty() { columns } else { 0 }
    }

    pub(super) fn draw_list(&mut self, canvas: &mut Canvas<'_>, area: Rect) {
        if area.is_empty() {
            return;
        }
        canvas.fill(area, PANEL);
        let mut head = Rect { height: 1, ..area };
        canvas.left(&mut head, Span::styled(" Recent", BRIGHT.bold()));
        if self.has_files {
            let all = vec![Span::styled("o ", ACCENT), Span::styled("see all ", DIM)];
            let place = canvas.right(&mut head, all);
            canvas.button(place, Action::Press(Press::char('o')));
        }
        let rows = thumbnail_rows(area.height);
        let tops = (area.y + 1..=area.bottom() - rows).step_by(usize::from(rows) + 1);
        for ((index, entry), y) in self.entries.iter().enumerate().zip(tops) {
            let row = Rect { y, height: rows, ..area };
            let [picture, text] =
                Layout::horizontal([Constraint::Length(4 * rows), Constraint::Fill(1)])
                    .spacing(1)
                    .areas(row.inner(Margin::new(1, 0)));
            if self.hovered == Some(index) {
                canvas.fill(row, HOVERED);
            }
            self.pictures.draw(canvas.buffer, picture, &entry.source);
            let lines = [
                Span::styled(elided(&entry.title, text.width), BRIGHT),
                Span::styled(entry.age(text.width), DIM),
            ];
            let middle = usize::from((rows - 2) / 2);
            for (line, mut row) in lines.into_iter().zip(text.rows().skip(middle)) {
                canvas.left(&mut row, line);
            }
            canvas.button(row, Action::Open(index));
        }
    }
}

/// The choice between going on and a new world, low in the large picture.
pub fn offer(canvas: &mut Canvas<'_>, hero: Rect, play: &Entry) {
    let resume = Line::from(vec![
        Span::styled(" enter ", ACCENT.bold()),
        Span::styled(format!("Resume {}", play.title), BRIGHT),
        Span::styled(format!(", {} ", play.age(u16::MAX)), DIM),
    ]);
    let new = Line::from(vec![
        Span::styled("     n ", ACCENT.bold()),
        Span::styled("New world ", BRIGHT),
    ]);
    let within = hero.inner(Margin::new(0, u16::from(hero.height > 3)));
    let [_, place] = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(within);
    let place = place.centered_horizontally(Constraint::Length(width(&resume)));
    canvas.fill(place, PANEL);
    let choices = [(resume, Press::Plain(Key::Enter)), (new, Press::char('n'))];
    for ((line, press), row) in choices.into_iter().zip(place.rows()) {
        line.render(row, canvas.buffer);
        canvas.button(row, Action::Press(press));
    }
}
