//! Still pictures over a whole panel: the test pattern, and a message.

use core::fmt::{Display, Write};

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::iso_8859_1::FONT_5X7;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Baseline, Text};
use siltbox_core::Rgb;

use crate::Ink;

const RAMPS: [(&str, Rgb); 4] = [
    ("RED", Rgb::hex(0xff_0000)),
    ("GREEN", Rgb::hex(0x00_ff00)),
    ("BLUE", Rgb::hex(0x00_00ff)),
    ("WHITE", Rgb::WHITE),
];

/// The pixels from the edge of the panel to the text, and to the ramps.
const INDENT: i32 = 3;
const RAMP_INDENT: i32 = 32;

/// Draws the test pattern over the whole of a display.
///
/// | if | then this is wrong |
/// |---|---|
/// | a side of the thin frame is missing, or noise lies beyond it | the offset or the size |
/// | the ground is white | the inversion |
/// | `RED` is blue | the colour order |
/// | the text is turned or mirrored | the orientation |
/// | the ramps have stripes of other colours | the byte order or the SPI mode |
pub fn draw_test_pattern<D: DrawTarget<Color: Ink>>(display: &mut D) -> Result<(), D::Error> {
    let all = display.bounding_box();
    let [black, white] = [Rgb::BLACK, Rgb::WHITE].map(|color| D::Color::ink(color, Point::zero()));
    let style = MonoTextStyle::new(&FONT_5X7, white);
    let line = all.size.height.saturating_sub(2 * INDENT as u32) / (RAMPS.len() as u32 + 1);
    let start = |row: i32| all.top_left + Point::new(INDENT, INDENT + row * line as i32);
    display.clear(black)?;
    Text::with_baseline("TOP LEFT, ON BLACK", start(0), style, Baseline::Top).draw(display)?;
    for (row, (name, color)) in (1..).zip(RAMPS) {
        Text::with_baseline(name, start(row), style, Baseline::Top).draw(display)?;
        let width = all.size.width.saturating_sub((RAMP_INDENT + INDENT) as u32);
        let corner = start(row) + Point::new(RAMP_INDENT - INDENT, 0);
        let ramp = Rectangle::new(corner, Size::new(width, line.saturating_sub(2)));
        let shade = |at: Point| color.mix(Rgb::BLACK, (at.x - corner.x) as u32 * 256 / width);
        display.fill_contiguous(&ramp, ramp.points().map(|at| D::Color::ink(shade(at), at)))?;
    }
    all.into_styled(PrimitiveStyle::with_stroke(white, 1)).draw(display)
}

/// Draws a message, such as an error, over the whole of a display, wrapped between words.
pub fn draw_message<D: DrawTarget<Color: Ink>>(
    display: &mut D,
    message: &dyn Display,
) -> Result<(), D::Error> {
    let mut text = heapless::String::<200>::new();
    // The only failure is a full buffer, and the start of a message is better than none.
    let _ = write!(text, "{message}");
    let [black, white] = [Rgb::BLACK, Rgb::WHITE].map(|color| D::Color::ink(color, Point::zero()));
    let (style, all) = (MonoTextStyle::new(&FONT_5X7, white), display.bounding_box());
    let glyph = FONT_5X7.character_size;
    let (left, mut at) = (all.top_left.x, all.top_left);
    display.clear(black)?;
    for word in text.split_inclusive(' ') {
        let width = word.trim_end().chars().count() as u32 * glyph.width;
        if at.x > left && (at.x - left) as u32 + width > all.size.width {
            at = Point::new(left, at.y + glyph.height as i32 + 1);
        }
        at = Text::with_baseline(word, at, style, Baseline::Top).draw(display)?;
    }
    Ok(())
}
