//! The keys of the palette on the panel: what each shows, and its pixels.
//!
//! A key is painted a few rows at a time into the screen's band, and only after it has changed.

use core::convert::Infallible;

use bytemuck::{Pod, Zeroable};
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::iso_8859_1::{FONT_4X6, FONT_5X7, FONT_6X10};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};
use siltbox_core::Rgb;

use crate::prose::Prose;

const FACE: Rgb888 = Rgb888::new(0x28, 0x2c, 0x38);

/// The pixels of black round a key, of the frame of one that is in use, and from its edge to its swatch.
const GAP: i32 = 1;
const FRAME: i32 = 2;
const INSET: i32 = 5;

/// The rows at the bottom that a swatch leaves to the label.
const LABEL_ROWS: u32 = 17;

/// What a key shows.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Keycap {
    /// UTF-8, and then zeros. Without any there is no key.
    label: [u8; 18],
    color: Rgb,
    has_swatch: u8,
    is_lit: u8,
    /// Whether the panel has yet to show it.
    is_new: u8,
}

impl Keycap {
    pub fn new(label: &str, swatch: Option<Rgb>, is_lit: bool) -> Self {
        let (color, has_swatch) = (swatch.unwrap_or_default(), swatch.is_some().into());
        let mut key = Self { color, has_swatch, is_lit: is_lit.into(), ..Self::zeroed() };
        let len = label.floor_char_boundary(key.label.len());
        key.label[..len].copy_from_slice(&label.as_bytes()[..len]);
        key
    }

    pub fn set(&mut self, other: Self) {
        if *self != (Self { is_new: self.is_new, ..other }) {
            *self = Self { is_new: 1, ..other };
        }
    }

    /// Whether the panel has yet to show it. From now on it counts as shown.
    pub fn take_news(&mut self) -> bool {
        core::mem::take(&mut self.is_new) != 0
    }

    /// Paints the rows from `top` on of a key of this size.
    pub fn paint(&self, size: Size, top: u32, pixels: &mut [Rgb]) {
        pixels.fill(Rgb::BLACK);
        let Ok(()) = self.draw(size, &mut Rows { width: size.width, top, pixels });
    }

    fn draw(&self, size: Size, rows: &mut Rows<'_>) -> Result<(), Infallible> {
        let label = str::from_utf8(&self.label).unwrap_or("").trim_end_matches('\0');
        if label.is_empty() {
            return Ok(());
        }
        let all = Rectangle::new(Point::zero(), size);
        rows.fill_solid(&all.offset(-GAP), if self.is_lit != 0 { Rgb888::WHITE } else { FACE })?;
        rows.fill_solid(&all.offset(-GAP - FRAME), FACE)?;
        let mut text_area = all.offset(-GAP);
        if self.has_swatch != 0 {
            let (Rgb { r, g, b }, mut swatch) = (self.color, all.offset(-INSET));
            swatch.size.height -= LABEL_ROWS - GAP as u32 - FRAME as u32;
            rows.fill_solid(&swatch, Rgb888::new(r, g, b))?;
            text_area.top_left.y = (size.height - LABEL_ROWS - FRAME as u32) as i32;
            text_area.size.height = LABEL_ROWS;
        }
        // The largest font in which no word is broken.
        let longest = label.split([' ', '-']).map(|word| word.chars().count()).max().unwrap_or(0);
        let fonts = &[&FONT_6X10, &FONT_5X7, &FONT_4X6][usize::from(self.has_swatch)..];
        let columns = |width: u32| (text_area.size.width / width) as usize;
        let font = fonts.iter().find(|font| columns(font.character_size.width) >= longest);
        let font = *font.unwrap_or(&&FONT_4X6);
        let (glyph, prose) = (font.character_size, Prose::new(format_args!("{label}")));
        let lines = prose.rows(columns(glyph.width)).take(2);
        let top =
            text_area.size.height.saturating_sub(lines.clone().count() as u32 * glyph.height) / 2;
        for (number, line) in (0..).zip(lines) {
            let left = (text_area.size.width + 1 - line.chars().count() as u32 * glyph.width) / 2;
            let start = text_area.top_left + Size::new(left, top + number * glyph.height);
            let style = MonoTextStyle::new(font, Rgb888::WHITE);
            Text::with_baseline(line, start, style, Baseline::Top).draw(rows)?;
        }
        Ok(())
    }
}

/// Some rows of a key.
struct Rows<'p> {
    width: u32,
    top: u32,
    pixels: &'p mut [Rgb],
}

impl Dimensions for Rows<'_> {
    fn bounding_box(&self) -> Rectangle {
        crate::layout::rectangle(0, self.top, self.width, self.pixels.len() as u32 / self.width)
    }
}

impl DrawTarget for Rows<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let area = self.bounding_box();
        for Pixel(at, color) in pixels.into_iter().filter(|pixel| area.contains(pixel.0)) {
            let index = (at.y as u32 - self.top) * self.width + at.x as u32;
            self.pixels[index as usize] = Rgb::new(color.r(), color.g(), color.b());
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Rgb888) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        for y in area.rows() {
            let first = (y as u32 - self.top) * self.width + area.top_left.x as u32;
            let row = &mut self.pixels[first as usize..][..area.size.width as usize];
            row.fill(Rgb::new(color.r(), color.g(), color.b()));
        }
        Ok(())
    }
}
