//! The status bar: one line of a scene's interface, sent a character at a time.
//!
//! The characters on the panel are kept, so only those that differ are drawn again.

use core::convert::Infallible;
use core::fmt::{self, Arguments, Write};

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::text::Baseline;
use embedded_graphics::text::renderer::TextRenderer;
use siltbox_core::play::{Choice, Controls, Hud};
use siltbox_core::{Rgb, World};

use crate::{Layout, Patch};

/// The most characters in the bar: what a panel 320 pixels wide holds.
pub(crate) const COLUMNS: usize = 53;

/// The width and the height of the larger font.
const GLYPH: (usize, usize) = (6, 10);

/// The characters that a gauge takes.
const GAUGE: u32 = 5;

/// A code that Latin-1 does not use, for a solid block.
const BLOCK: u8 = 0;

const LABEL: Rgb = Rgb::hex(0x90_98a8);
const NOTE: Rgb = Rgb::hex(0xff_c850);
const EMPTY_GAUGE: Rgb = Rgb::hex(0x28_2830);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Character {
    /// In Latin-1.
    code: u8,
    color: Rgb,
}

const SPACE: Character = Character { code: b' ', color: Rgb::BLACK };

/// A line of coloured text. What is written past its end is dropped.
#[derive(Clone)]
pub(crate) struct Line {
    characters: [Character; COLUMNS],
    len: usize,
    color: Rgb,
}

impl Line {
    const EMPTY: Self = Self { characters: [SPACE; COLUMNS], len: 0, color: Rgb::WHITE };

    /// What matters most of a scene's interface, in so many columns.
    pub fn describe(
        controls: &Controls,
        world: &World<'_>,
        note: Arguments<'_>,
        columns: usize,
    ) -> Self {
        let mut end = Self::EMPTY;
        end.add(NOTE, note);
        let room = columns.saturating_sub(end.len + usize::from(end.len > 0));
        let mut parts =
            Parts { first: Self::EMPTY, readings: Self::EMPTY, news: Self::EMPTY, has_tool: false };
        controls.hud(world, &mut parts);
        let Parts { first: mut line, readings, news, .. } = parts;
        if news.len > 0 {
            line.append(&news.characters[..news.len]);
        } else {
            // A number that is cut off would read as another.
            let readings = readings.characters[..readings.len].split_inclusive(|&c| c == SPACE);
            for reading in readings {
                if line.len + reading.len() <= room + 1 {
                    line.append(reading);
                }
            }
        }
        line.characters[room..].fill(SPACE);
        line.len = columns.saturating_sub(end.len);
        line.append(&end.characters[..end.len]);
        line
    }

    fn append(&mut self, characters: &[Character]) {
        for &character in characters {
            if let Some(place) = self.characters.get_mut(self.len) {
                *place = character;
                self.len += 1;
            }
        }
    }

    fn add(&mut self, color: Rgb, text: Arguments<'_>) {
        self.color = color;
        // Writing to a line cannot fail.
        let _ = self.write_fmt(text);
    }
}

impl Write for Line {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            let code = u8::try_from(character).unwrap_or(b'?').max(b' ');
            self.append(&[Character { code, color: self.color }]);
        }
        Ok(())
    }
}

/// A scene's interface, sorted by how much it matters. Entries end in [`SPACE`], which differs
/// by its colour from the spaces within them.
struct Parts {
    /// The tool in hand and the gauges, which are always shown.
    first: Line,
    readings: Line,
    /// The newest message or the banner, which takes the place of the readings.
    news: Line,
    has_tool: bool,
}

impl Hud for Parts {
    /// A reading that is costly to work out would make a chip stutter.
    fn has_room(&self) -> bool {
        false
    }

    fn reading(&mut self, label: &str, value: Arguments<'_>) {
        if !label.is_empty() {
            self.readings.add(LABEL, format_args!("{label} "));
        }
        self.readings.add(Rgb::WHITE, value);
        self.readings.append(&[SPACE]);
    }

    fn gauge(&mut self, _: &str, value: u32, full: u32, color: Rgb) {
        for part in 0..GAUGE {
            let lit = value.saturating_mul(GAUGE) > part.saturating_mul(full);
            let color = if lit { color } else { EMPTY_GAUGE };
            self.first.append(&[Character { code: BLOCK, color }]);
        }
        self.first.append(&[SPACE]);
    }

    fn choice(&mut self, choice: Choice) {
        // The first group of a palette holds its tools.
        if choice.selected && !core::mem::replace(&mut self.has_tool, true) {
            self.first.append(&[Character { code: BLOCK, color: choice.color }]);
            self.first.add(Rgb::WHITE, format_args!(" {}", choice.name));
            self.first.append(&[SPACE]);
        }
    }

    fn message(&mut self, text: Arguments<'_>) {
        self.news = Line::EMPTY;
        self.news.add(NOTE, text);
    }

    fn banner(&mut self, title: Arguments<'_>, text: Arguments<'_>) {
        self.message(format_args!("{title}: {text}"));
    }
}

/// The line that should be on the panel, and the one that is.
pub(crate) struct Bar {
    pub wanted: Line,
    shown: [Character; COLUMNS],
    glyph: Glyph,
}

impl Bar {
    pub fn new() -> Self {
        let glyph = Glyph { pixels: [[Rgb::BLACK; GLYPH.0]; GLYPH.1], color: Rgb::BLACK };
        Self { wanted: Line::EMPTY, shown: [SPACE; COLUMNS], glyph }
    }

    pub fn differs(&self, column: usize) -> bool {
        self.wanted.characters[column] != self.shown[column]
    }

    /// The pixels of one character, which from now on counts as shown.
    pub fn patch(&mut self, layout: &Layout, column: usize) -> Patch<'_> {
        let Character { code, color } = self.wanted.characters[column];
        self.shown[column] = Character { code, color };
        let (font, paper) = (layout.font(), if code == BLOCK { color } else { Rgb::BLACK });
        // A dither would tear holes in thin strokes.
        let color = if layout.frame().mono { Rgb::WHITE } else { color };
        self.glyph = Glyph { pixels: [[Rgb::BLACK; GLYPH.0]; GLYPH.1], color };
        let Size { width, height } = font.character_size;
        self.glyph.pixels[1..height as usize - 1].fill([paper; GLYPH.0]);
        if code > b' ' {
            let mut bytes = [0; 2];
            let text = char::from(code).encode_utf8(&mut bytes);
            let style = MonoTextStyle::new(font, BinaryColor::On);
            let Ok(_) = style.draw_string(text, Point::zero(), Baseline::Top, &mut self.glyph);
        }
        let (place, size) = ((column as u32 * width, 0), siltbox_core::Size::new(width, height));
        Patch::new(layout, place, size, 1, self.glyph.pixels.as_flattened(), GLYPH.0)
    }
}

/// Where one character is drawn before it is sent.
struct Glyph {
    pixels: [[Rgb; GLYPH.0]; GLYPH.1],
    color: Rgb,
}

impl OriginDimensions for Glyph {
    fn size(&self) -> Size {
        Size::new(GLYPH.0 as u32, GLYPH.1 as u32)
    }
}

impl DrawTarget for Glyph {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        for Pixel(Point { x, y }, _) in pixels {
            let row = self.pixels.get_mut(y as usize);
            if let Some(pixel) = row.and_then(|row| row.get_mut(x as usize)) {
                *pixel = self.color;
            }
        }
        Ok(())
    }
}
