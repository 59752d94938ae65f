//! The colours that the brush can have, as an overlay: a terminal's 256, a rainbow, and none.

use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use siltbox_core::play::{Dye, Key};

use super::{Action, BRIGHT, CHOSEN, Canvas, TEXT, color, swatch};
use crate::terminal::{Event, Press};

/// The entries that follow the 256 colours.
const NATURAL: usize = 256;
const RAINBOW: usize = 257;

pub struct Dyes {
    /// The entry that Enter takes.
    pub focus: usize,
}

/// The dye of an entry.
pub fn dye(entry: usize) -> Dye {
    match u8::try_from(entry) {
        Ok(number) => Dye::numbered(number),
        Err(_) if entry == RAINBOW => Dye::Rainbow,
        Err(_) => Dye::Natural,
    }
}

/// The entries of each row: the two words, the cube of colours, the greys, and the basic sixteen.
fn rows() -> Vec<Vec<usize>> {
    let cube =
        (0..6).map(|green| (0..36).map(|nth| 16 + 36 * (nth / 6) + 6 * green + nth % 6).collect());
    [vec![NATURAL, RAINBOW]]
        .into_iter()
        .chain(cube)
        .chain([(232..256).collect(), (0..16).collect()])
        .collect()
}

/// What a dye looks like in a line of text.
pub fn sample(dye: Dye) -> Line<'static> {
    let patch = |number: u8| match Dye::numbered(number) {
        Dye::Color(rgb) => Span::styled("▇", color(rgb)),
        _ => Span::raw(""),
    };
    match dye {
        Dye::Color(rgb) => swatch(rgb).into(),
        Dye::Rainbow => Line::from_iter([196, 214, 226, 46, 39, 129].map(patch)),
        _ => Line::default(),
    }
}

impl Dyes {
    pub fn new(held: Dye) -> Self {
        Self { focus: (0..=RAINBOW).rfind(|&entry| dye(entry) == held).unwrap_or(NATURAL) }
    }

    /// Acts on an event. Returns the entry that the player took, if they did.
    pub fn handle(&mut self, event: &Event) -> Option<usize> {
        let (Event::Key(Press::Plain(key)), rows) = (event, rows()) else { return None };
        let place = |(y, row): (usize, &Vec<usize>)| {
            Some((row.iter().position(|&at| at == self.focus)?, y))
        };
        let (x, y) = rows.iter().enumerate().find_map(place)?;
        let (x, y) = match key {
            Key::Enter | Key::Char(' ') => return Some(self.focus),
            Key::Char('r') => return Some(RAINBOW),
            Key::Char('n') => return Some(NATURAL),
            Key::Left | Key::BackTab => ((x + rows[y].len() - 1) % rows[y].len(), y),
            Key::Right | Key::Tab => ((x + 1) % rows[y].len(), y),
            Key::Up => (x, (y + rows.len() - 1) % rows.len()),
            Key::Down => (x, (y + 1) % rows.len()),
            _ => (x, y),
        };
        self.focus = rows[y][x.min(rows[y].len() - 1)];
        None
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let (screen, rows) = (canvas.buffer.area, rows());
        let is_wide = screen.width >= 76;
        let size = Size::new(if is_wide { 72 } else { 36 }, rows.len() as u16);
        let inside = canvas.panel(screen, size, "Colour of the brush", "enter takes · esc closes");
        for (entries, mut row) in rows.into_iter().zip(inside.rows()) {
            for entry in entries {
                let place = canvas.left(&mut row, self.entry(entry, is_wide));
                canvas.button(place, Action::Choose(entry));
            }
        }
    }

    fn entry(&self, entry: usize, is_wide: bool) -> Line<'static> {
        let style = if entry == self.focus { CHOSEN } else { TEXT };
        match dye(entry) {
            Dye::Color(rgb) => {
                let text = [" ", "  ", "X", "[]"]
                    [2 * usize::from(entry == self.focus) + usize::from(is_wide)];
                let ink = if rgb.luma() > 110 { Style { bg: None, ..CHOSEN } } else { BRIGHT };
                Line::styled(text, ink.bg(color(rgb)))
            }
            Dye::Rainbow => Line::from_iter(
                [Span::styled(" r rainbow ", style)].into_iter().chain(sample(Dye::Rainbow)),
            ),
            _ => Line::styled(" n natural ", style),
        }
    }
}
