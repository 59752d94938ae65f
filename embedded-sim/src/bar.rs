//! The status bar on the panel: a line of coloured text, sent a character at a time.
//!
//! The characters on the panel are kept, so only those that differ are drawn again.

use core::convert::Infallible;
use core::fmt::{self, Arguments, Write};

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::text::Baseline;
use embedded_graphics::text::renderer::TextRenderer;
use siltbox_core::Rgb;

use crate::layout::BAR_COLUMNS;
use crate::{Layout, Patch};

/// The width and the height of the larger font.
const GLYPH: (usize, usize) = (6, 10);

/// A code that Latin-1 does not use, for a solid block.
const BLOCK: u8 = 0;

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
    /// One more than a bar has, so that a text that was cut off can be told from one that fits.
    characters: heapless::Vec<Character, { BAR_COLUMNS + 1 }, u8>,
    /// Of what is written next.
    color: Rgb,
}

impl Line {
    pub const EMPTY: Self = Self { characters: heapless::Vec::new(), color: Rgb::WHITE };

    pub fn len(&self) -> usize {
        self.characters.len()
    }

    pub fn is_full(&self) -> bool {
        self.characters.is_full()
    }

    /// Whether all that follows the first `start` characters is this word.
    pub fn spells(&self, start: usize, word: &str) -> bool {
        self.characters.iter().skip(start).map(|character| character.code).eq(word.bytes())
    }

    /// Cuts it off, or adds spaces.
    pub fn resize(&mut self, len: usize) {
        let _ = self.characters.resize(len.min(self.characters.capacity()), SPACE);
    }

    pub fn add(&mut self, color: Rgb, text: Arguments<'_>) {
        self.color = color;
        let _ = self.write_fmt(text);
    }

    pub fn add_block(&mut self, color: Rgb) {
        self.push(Character { code: BLOCK, color });
    }

    pub fn append(&mut self, other: &Self) {
        other.characters.iter().for_each(|&character| self.push(character));
    }

    fn push(&mut self, character: Character) {
        let _ = self.characters.push(character);
    }

    fn at(&self, column: usize) -> Character {
        self.characters.get(column).copied().unwrap_or(SPACE)
    }
}

impl Write for Line {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            self.push(match u8::try_from(character).unwrap_or(b'?') {
                ..=b' ' => SPACE,
                code => Character { code, color: self.color },
            });
        }
        Ok(())
    }
}

/// The line that should be on the panel, and the one that is.
pub(crate) struct Bar {
    pub wanted: Line,
    shown: [Character; BAR_COLUMNS],
    glyph: Glyph,
}

impl Bar {
    pub fn new() -> Self {
        let glyph = Glyph { pixels: [[Rgb::BLACK; GLYPH.0]; GLYPH.1], color: Rgb::BLACK };
        Self { wanted: Line::EMPTY, shown: [SPACE; _], glyph }
    }

    pub fn differs(&self, column: usize) -> bool {
        self.wanted.at(column) != self.shown[column]
    }

    /// The pixels of one character, which from now on counts as shown.
    pub fn patch(&mut self, layout: &Layout, column: usize) -> Patch<'_> {
        let Character { code, color } = self.wanted.at(column);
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
        let Point { x, y } = layout.bar_area().top_left;
        let place = (x as u32 + column as u32 * width, y as u32);
        let size = siltbox_core::Size::new(width, height);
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
