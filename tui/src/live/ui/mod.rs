//! Draws the interface. Drawing changes nothing but the list of what can be clicked.
//!
//! Every part fits itself into the area that it is given, down to no area at all.

pub mod bars;
pub mod dyes;
pub mod help;
pub mod layers;
pub mod palette;
pub mod prompt;
pub mod search;
mod theme;

use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::{Constraint, Position, Rect, Size as Cells};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

pub use self::theme::*;
use crate::terminal::Press;

/// What a click does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Press(Press),
    /// Takes the entry of a list or of the palette with this index.
    Choose(usize),
    /// Shows the group of the palette that has the entry with this index.
    Browse(usize),
    /// Opens the recent play or file at this place of a list.
    Open(usize),
    /// Goes to this tick of a replay.
    Seek(u64),
}

/// What can be clicked on the screen as it was last drawn.
#[derive(Default)]
pub struct Buttons(Vec<(Rect, Action)>);

impl Buttons {
    pub fn at(&self, place: Position) -> Option<Action> {
        self.0.iter().rev().find(|button| button.0.contains(place)).map(|button| button.1)
    }
}

/// A screen that is being drawn.
pub struct Canvas<'b> {
    pub buffer: &'b mut Buffer,
    pub buttons: Buttons,
}

impl<'b> Canvas<'b> {
    pub fn new(buffer: &'b mut Buffer) -> Self {
        Self { buffer, buttons: Buttons::default() }
    }

    pub fn button(&mut self, area: Rect, action: impl Into<Option<Action>>) {
        self.buttons.0.extend(action.into().map(|action| (area, action)));
    }

    /// Blanks an area.
    pub fn fill(&mut self, area: Rect, style: Style) {
        let area = area.intersection(self.buffer.area);
        // ratatui would let a wide character that is cut in two hide the first column.
        for y in area.top()..area.bottom() {
            let before = area.x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, y)));
            if let Some(cell) = before.filter(|cell| cell.cell_width() > 1) {
                cell.set_char(' ');
            }
        }
        Clear.render(area, self.buffer);
        self.buffer.set_style(area, style);
    }

    /// Writes as much of a line as fits at the left of `row`, and takes that place from `row`.
    pub fn left<'l>(&mut self, row: &mut Rect, line: impl Into<Line<'l>>) -> Rect {
        let line = line.into();
        let place = Rect { width: width(&line).min(row.width), height: row.height.min(1), ..*row };
        line.render(place, self.buffer);
        (row.x, row.width) = (place.right(), row.width - place.width);
        place
    }

    /// The same at the right, if all of the line fits.
    pub fn right<'l>(&mut self, row: &mut Rect, line: impl Into<Line<'l>>) -> Rect {
        let line = line.into();
        let Some(rest) = row.width.checked_sub(width(&line)) else { return Rect::ZERO };
        let place = self.left(&mut Rect { x: row.x + rest, width: row.width - rest, ..*row }, line);
        row.width = rest;
        place
    }

    /// Draws a framed panel in the middle of `within`, as near to `inside` as there is room for,
    /// and returns its inside. Nothing else can be clicked while it is there.
    pub fn panel(&mut self, within: Rect, inside: Cells, title: &str, footer: &str) -> Rect {
        let area = within.centered(
            Constraint::Length(inside.width.saturating_add(PANEL_MARGIN.width)),
            Constraint::Length(inside.height.saturating_add(PANEL_MARGIN.height)),
        );
        let spaced = |text: &str| if text.is_empty() { String::new() } else { format!(" {text} ") };
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(FAINT)
            .padding(Padding::horizontal(1))
            .title(Line::styled(spaced(title), ACCENT.bold()).centered())
            .title_bottom(Line::styled(spaced(footer), DIM).centered());
        let inside = block.inner(area);
        self.fill(area, PANEL);
        block.render(area, self.buffer);
        self.buttons.0.clear();
        inside
    }
}

/// What a panel's frame and padding take.
pub const PANEL_MARGIN: Cells = Cells::new(4, 2);

pub fn width(line: &Line<'_>) -> u16 {
    u16::try_from(line.width()).unwrap_or(u16::MAX)
}

/// Text in lines of at most so many columns, broken between words where it can be.
pub fn wrap(text: &str, columns: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(columns).max(1)).into_iter().map(Into::into).collect()
}

/// Text that takes at most so many columns. A longer one loses its middle, since the end of a
/// file's name tells as much as its start.
pub fn elided(text: &str, columns: u16) -> String {
    let (columns, width) = (usize::from(columns), |text: &str| Span::raw(text).width());
    if width(text) <= columns {
        return text.into();
    }
    let places = || text.char_indices().map(|(at, _)| at);
    let ends = places().rev().map(|at| &text[at..]);
    let end = ends.take_while(|end| width(end) <= columns / 2).last().unwrap_or("");
    let starts = places().map(|at| &text[..at]);
    let start = starts.take_while(|start| width(start) + width(end) < columns).last();
    start.map(|start| format!("{start}…{end}")).unwrap_or_default()
}

/// A line of text that is being typed, with its end in view.
pub fn field(text: &str, columns: u16) -> Line<'_> {
    let mut starts = text.char_indices().map(|(at, _)| &text[at..]);
    let end = starts.find(|end| Span::raw(*end).width() + 3 <= usize::from(columns)).unwrap_or("");
    Line::from(vec![
        Span::styled("› ", ACCENT),
        Span::styled(end, BRIGHT),
        Span::styled(" ", CHOSEN),
    ])
}
