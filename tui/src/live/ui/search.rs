//! The whole palette as an overlay, by groups, narrowed as the player types.

use ratatui::layout::{Position, Rect, Size};
use ratatui::text::Span;
use siltbox_core::play::Key;

use super::palette::entry;
use super::prompt::edit;
use super::{ACCENT, Action, BRIGHT, CHOSEN, Canvas, DIM, PANEL_MARGIN, TEXT, field, width};
use crate::live::hud::{Choice, groups};
use crate::terminal::{Event, Press};

/// The widest that the list gets.
const COLUMNS: u16 = 96;

pub struct Search {
    query: String,
    /// The entry that Enter takes.
    pub focus: usize,
    /// Where the entries were last laid out, by column and line.
    places: Vec<(usize, Position)>,
}

impl Search {
    pub fn new(focus: usize) -> Self {
        Self { query: String::new(), focus, places: Vec::new() }
    }

    /// How well an entry matches: less is better.
    fn rank(&self, choice: &Choice) -> Option<(usize, usize)> {
        let query = self.query.trim().to_lowercase();
        let [name, group, about] =
            [&choice.name, choice.group, &choice.about].map(str::to_lowercase);
        // The earlier a description has the word, the more it is about that.
        let in_about = format!(" {about}").find(&format!(" {query}"));
        let by_name = [
            name == query,
            name.starts_with(&query),
            name.contains(&query),
            group.starts_with(&query),
        ];
        let kind = by_name.iter().position(|&matches| matches);
        kind.map(|kind| (kind, 0)).or(in_about.map(|place| (by_name.len(), place)))
    }

    fn matches<'c>(&self, choices: &'c [Choice]) -> Vec<(usize, &'c Choice)> {
        choices.iter().enumerate().filter(|(_, choice)| self.rank(choice).is_some()).collect()
    }

    fn focus_best(&mut self, choices: &[Choice]) {
        let best = self.matches(choices).into_iter().min_by_key(|(_, choice)| self.rank(choice));
        self.focus = best.map_or(self.focus, |(index, _)| index);
    }

    /// Acts on an event. Returns the entry that the player took, if they did.
    pub fn handle(&mut self, event: &Event, choices: &[Choice]) -> Option<usize> {
        if edit(&mut self.query, event) {
            self.focus_best(choices);
        }
        let matches = self.matches(choices);
        let at = matches.iter().position(|entry| entry.0 == self.focus)?;
        let Event::Key(Press::Plain(key)) = event else { return None };
        self.focus = match key {
            Key::Enter => return Some(self.focus),
            Key::Right | Key::Tab => matches[(at + 1) % matches.len()].0,
            Key::Left | Key::BackTab => matches[(at + matches.len() - 1) % matches.len()].0,
            Key::Up => self.neighbour(-1)?,
            Key::Down => self.neighbour(1)?,
            _ => self.focus,
        };
        None
    }

    /// The nearest entry so many lines down.
    fn neighbour(&self, lines: i16) -> Option<usize> {
        let here = self.places.iter().find(|place| place.0 == self.focus)?.1;
        let line =
            self.places.iter().filter(|place| Some(place.1.y) == here.y.checked_add_signed(lines));
        line.min_by_key(|place| place.1.x.abs_diff(here.x)).map(|place| place.0)
    }

    pub fn draw(&mut self, canvas: &mut Canvas<'_>, choices: &[Choice]) {
        // A file of elements can change the choices while the list is open.
        if choices.get(self.focus).and_then(|choice| self.rank(choice)).is_none() {
            self.focus_best(choices);
        }
        let screen = canvas.buffer.area;
        let columns = screen.width.saturating_sub(PANEL_MARGIN.width).min(COLUMNS);
        // The panel has the height of the whole palette, so that it stays still under the typing.
        let lines = lay_out(choices.iter().enumerate().collect(), choices, columns)
            .last()
            .map_or(0, |last| last.1.y + 1);
        self.places = lay_out(self.matches(choices), choices, columns);
        let footer = "type to search · enter takes · esc closes";
        let inside = canvas.panel(screen, Size::new(columns, lines + 4), "Palette", footer);
        let rows: Vec<_> = inside.rows().collect();
        let [mut first, _, ref list @ .., _, mut last] = rows[..] else {
            canvas.left(&mut { inside }, field(&self.query, inside.width));
            return;
        };
        canvas.left(&mut first, field(&self.query, inside.width));
        let Some(&(_, focus)) = self.places.iter().find(|place| place.0 == self.focus) else {
            canvas.left(&mut last, Span::styled("nothing matches", DIM));
            return;
        };
        let Choice { name, about, .. } = &choices[self.focus];
        canvas.left(
            &mut last,
            vec![Span::styled(format!("{name}  "), ACCENT), about.as_ref().into()],
        );

        let scroll = usize::from(focus.y + 1).saturating_sub(list.len());
        let mut group = "";
        for &(index, place) in &self.places {
            let line = usize::from(place.y).checked_sub(scroll);
            let Some(&row) = line.and_then(|line| list.get(line)) else { continue };
            let choice = &choices[index];
            if std::mem::replace(&mut group, choice.group) != choice.group {
                canvas.left(&mut { row }, Span::styled(group, DIM));
            }
            let style = match () {
                () if index == self.focus => CHOSEN,
                () if choice.selected => BRIGHT.bold(),
                () => TEXT,
            };
            let mut rest = Rect { x: row.x + place.x, ..row }.intersection(row);
            let button = canvas.left(&mut rest, entry(choice, style));
            canvas.button(button, Action::Choose(index));
        }
    }
}

/// The column and the line of each entry. A group starts a line, after room for its name.
fn lay_out(shown: Vec<(usize, &Choice)>, all: &[Choice], columns: u16) -> Vec<(usize, Position)> {
    let indent = all.iter().map(|choice| choice.group.len() as u16).max().unwrap_or(0);
    let (mut places, mut y) = (Vec::new(), 0);
    for group in groups(shown) {
        let mut x = indent;
        for (index, choice) in group {
            let width = width(&entry(choice, TEXT));
            if x > indent && x + width > columns {
                (x, y) = (indent, y + 1);
            }
            places.push((index, Position::new(x, y)));
            x += width;
        }
        y += 1;
    }
    places
}
