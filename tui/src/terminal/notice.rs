//! Says which colours are in use, after the player has changed them.
//!
//! It lies over whatever has the screen, since the key works everywhere.

use std::time::Duration;

use clap::ValueEnum;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::Colors;

pub const NOTICE_TIME: Duration = Duration::from_secs(3);

const GROUND: Style = Style::reset().fg(Color::Rgb(198, 198, 198)).bg(Color::Rgb(28, 28, 28));
/// Bright enough to be reversed where there is no colour.
const CHOSEN: Style = Style::new().fg(Color::Rgb(18, 18, 18)).bg(Color::Rgb(255, 175, 95)).bold();

/// Lists the modes with `current` marked, or names only that one on a narrow screen.
pub fn draw(buffer: &mut Buffer, current: Colors) {
    let entry = |&colors: &Colors| {
        let name = match colors {
            Colors::True => " true colour ",
            Colors::Indexed => " 256 colours ",
            Colors::Basic => " 16 colours ",
            Colors::Mono => " no colour ",
        };
        Span::styled(name, if colors == current { CHOSEN } else { Style::new() })
    };
    let mut line = Line::from_iter(Colors::value_variants().iter().map(entry));
    if line.width() > usize::from(buffer.area.width) {
        line = entry(&current).into();
    }
    let Some(row) = buffer.area.rows().nth(usize::from(buffer.area.height / 3)) else { return };
    let place = row.centered_horizontally(Constraint::Length(line.width() as u16));
    line.style(GROUND).render(place, buffer);
}
