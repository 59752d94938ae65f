//! What one character cell looks like, in terms that a given terminal can show.
//!
//! No control code gets through here, and nothing but ASCII for a terminal without UTF-8.

use ratatui::buffer::{Cell, CellWidth};
use ratatui::style::{Color, Modifier};
use siltbox_core::Rgb;

use super::ink::Ink;
use super::palette::Palette;
use super::{Colors, Style};

/// A cell with this symbol is two pixels of a picture: its foreground over its background.
pub const PIXELS: &str = "▀";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShownCell {
    /// The upper and the lower one.
    Pixels([Ink; 2]),
    Text(Glyph),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub symbol: char,
    /// Whether it covers the next cell too.
    pub wide: bool,
    pub fg: Ink,
    pub bg: Ink,
    pub bold: bool,
    pub reverse: bool,
}

impl Glyph {
    const fn plain(symbol: char) -> Self {
        Self {
            symbol,
            wide: false,
            fg: Ink::Default,
            bg: Ink::Default,
            bold: false,
            reverse: false,
        }
    }
}

/// What a cell should look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WantedCell {
    pub look: ShownCell,
    /// The colours that its pixels stand for.
    pub ideal: [Rgb; 2],
    /// Whether it was the same in the last frame.
    pub still: bool,
}

impl WantedCell {
    pub const BLANK: Self = Self::text(Glyph::plain(' '));

    const fn text(glyph: Glyph) -> Self {
        Self { look: ShownCell::Text(glyph), ideal: [Rgb::BLACK; 2], still: false }
    }

    /// The nearest that a terminal comes to a cell.
    pub fn new(cell: &Cell, style: Style, palette: &mut Palette) -> Self {
        let (fg, bg) = (rgb(cell.fg), rgb(cell.bg));
        let (PIXELS, Some(upper), Some(lower)) = (cell.symbol(), fg, bg) else {
            return Self::text(glyph(cell, style, palette));
        };
        if style.colors == Colors::Mono {
            return Self::text(Glyph::plain(shade(upper.luma(), lower.luma(), style.unicode)));
        }
        if style.unicode {
            let inks = palette.pixels([upper, lower]);
            return Self { look: ShownCell::Pixels(inks), ideal: [upper, lower], still: false };
        }
        // One colour has to do. It leans to the brighter pixel, so that a lone grain stays visible.
        let both = upper.mix(lower, if upper.luma() > lower.luma() { 80 } else { 176 });
        Self { look: ShownCell::Pixels([palette.plain(both); 2]), ideal: [both; 2], still: false }
    }
}

fn rgb(color: Color) -> Option<Rgb> {
    match color {
        Color::Rgb(r, g, b) => Some(Rgb::new(r, g, b)),
        _ => None,
    }
}

/// Text on a background this bright is a highlight, which is reversed where there is no colour.
const HIGHLIGHT_LUMA: u8 = 100;

fn glyph(cell: &Cell, style: Style, palette: &mut Palette) -> Glyph {
    let symbol = cell.symbol().chars().next().filter(|c| !c.is_control()).unwrap_or('?');
    let symbol = if style.unicode { symbol } else { ascii(symbol) };
    let bright = rgb(cell.bg).is_some_and(|bg| bg.luma() > HIGHLIGHT_LUMA);
    let mut glyph = Glyph {
        wide: !symbol.is_ascii() && cell.cell_width() > 1,
        // Among 16 colours, bold would mean another colour.
        bold: symbol != ' '
            && style.colors != Colors::Basic
            && cell.modifier.contains(Modifier::BOLD),
        ..Glyph::plain(symbol)
    };
    if style.colors == Colors::Mono {
        return Glyph { reverse: bright, ..glyph };
    }
    let mut ink = |color| rgb(color).map_or(Ink::Default, |color| palette.plain(color));
    glyph.bg = ink(cell.bg);
    if symbol != ' ' {
        glyph.fg = ink(cell.fg);
    }
    if style.colors == Colors::Basic && glyph.fg == glyph.bg && symbol.is_ascii_graphic() {
        glyph.fg = Ink::Basic(if bright { 0 } else { 8 });
    }
    glyph
}

/// A stand-in for each character that the interface uses.
fn ascii(symbol: char) -> char {
    match symbol {
        _ if symbol.is_ascii() => symbol,
        '─' | '—' | '–' | '−' => '-',
        '│' | '▏' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '█' | '▇' | '▆' | '■' => '#',
        '━' | '▅' | '▄' => '=',
        '▃' | '▂' | '▁' => '_',
        '·' | '…' | '░' | '☆' => '.',
        '●' | '•' | '★' => '*',
        '○' => 'o',
        '✓' => '+',
        '›' | '→' | '►' => '>',
        '‹' | '←' | '◄' => '<',
        '↑' => '^',
        '↓' => 'v',
        '×' => 'x',
        '°' => ' ',
        _ => '?',
    }
}

/// Two pixels that differ this much in brightness are an edge, not a shade.
const EDGE_LUMA: u8 = 72;

/// The character that looks most like two pixels without colour.
fn shade(upper: u8, lower: u8, unicode: bool) -> char {
    let (edges, ramp): (_, &[char]) = if unicode {
        (['▀', '▄'], &[' ', '·', '░', '░', '▒', '▒', '▓', '▓', '█', '█'])
    } else {
        (['"', 'o'], &[' ', '.', ':', '-', '=', '+', '*', '#', '%', '@'])
    };
    if upper.abs_diff(lower) > EDGE_LUMA && upper.min(lower) < EDGE_LUMA {
        return edges[usize::from(lower > upper)];
    }
    ramp[(usize::from(upper) + usize::from(lower)) * ramp.len() / 512]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_code_becomes_a_question_mark() {
        let style = Style { colors: Colors::True, unicode: true };
        for code in ["\x1b", "\u{9b}", "\x07"] {
            assert_eq!(glyph(&Cell::new(code), style, &mut Palette::new(style)).symbol, '?');
        }
    }
}
