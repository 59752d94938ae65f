//! Still pictures over a whole panel: the test pattern, and a message.

use core::fmt::Display;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::iso_8859_1::FONT_5X7;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Baseline, Text};
use siltbox_core::Rgb;

use crate::Ink;
use crate::layout::font_for;
use crate::prose::Prose;

const RAMPS: [(&str, Rgb); 4] = [
    ("RED", Rgb::hex(0xff_0000)),
    ("GREEN", Rgb::hex(0x00_ff00)),
    ("BLUE", Rgb::hex(0x00_00ff)),
    ("WHITE", Rgb::WHITE),
];

/// The pixels from the edge of the panel to the text, and to the ramps.
const INDENT: i32 = 3;
const RAMP_INDENT: i32 = 32;

/// A display with a side of no more than this has no room for words.
const FEW_PIXELS: u32 = 32;

/// Draws the test pattern over the whole of a display.
///
/// | if | then this is wrong |
/// |---|---|
/// | a side of the thin frame is missing, or noise lies beyond it | the offset or the size |
/// | the ground is white | the inversion |
/// | `RED` is blue | the colour order |
/// | the text is turned or mirrored | the orientation |
/// | the ramps have stripes of other colours | the byte order or the SPI mode |
///
/// A display with a side of 32 or less gets three lines from its top left corner: a red one along
/// the top, a green one half way down the left side, and a blue one to a white far corner.
pub fn draw_test_pattern<D: DrawTarget<Color: Ink>>(display: &mut D) -> Result<(), D::Error> {
    let all = display.bounding_box();
    let [black, white] = [Rgb::BLACK, Rgb::WHITE].map(|color| D::Color::ink(color, Point::zero()));
    let style = MonoTextStyle::new(&FONT_5X7, white);
    let line = all.size.height.saturating_sub(2 * INDENT as u32) / (RAMPS.len() as u32 + 1);
    let start = |row: i32| all.top_left + Point::new(INDENT, INDENT + row * line as i32);
    display.clear(black)?;
    if all.size.width.min(all.size.height) <= FEW_PIXELS {
        return draw_small_pattern(display);
    }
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

fn draw_small_pattern<D: DrawTarget<Color: Ink>>(display: &mut D) -> Result<(), D::Error> {
    let all = display.bounding_box();
    let (width, height) = (all.size.width as i32, all.size.height as i32);
    let color = |at: Point| match (at - all.top_left).into() {
        corner if corner == (width - 1, height - 1) => Some(Rgb::WHITE),
        (_, 0) => Some(RAMPS[0].1),
        (0, y) if y <= height / 2 => Some(RAMPS[1].1),
        (x, y) if x == y * (width - 1) / (height - 1) => Some(RAMPS[2].1),
        _ => None,
    };
    let ink = |color| D::Color::ink(if D::Color::MONO { Rgb::WHITE } else { color }, Point::zero());
    display.draw_iter(all.points().filter_map(|at| Some(Pixel(at, ink(color(at)?)))))
}

/// Draws one step of a message that scrolls through a display too small for it, such as an LED
/// matrix. Steps count from 0, a pixel apart. Returns whether there is another.
pub fn draw_scrolling_message<D: DrawTarget<Color: Ink>>(
    display: &mut D,
    message: &dyn Display,
    step: u32,
) -> Result<bool, D::Error> {
    let [black, white] = [Rgb::BLACK, Rgb::WHITE].map(|color| D::Color::ink(color, Point::zero()));
    let (all, prose) = (display.bounding_box(), Prose::new(format_args!("{message}")));
    let mut next = all.top_left
        + Point::new((all.size.width as i32).saturating_sub_unsigned(step.min(1 << 20)), 0);
    display.clear(black)?;
    for row in prose.rows(usize::MAX) {
        next = Text::with_baseline(row, next, MonoTextStyle::new(&FONT_5X7, white), Baseline::Top)
            .draw(display)?;
        next.x += FONT_5X7.character_size.width as i32;
    }
    Ok(next.x > all.top_left.x)
}

/// Draws a message, such as an error, over the whole of a display, wrapped between words.
///
/// ```
/// use embedded_graphics::mock_display::MockDisplay;
/// use embedded_graphics::pixelcolor::BinaryColor;
///
/// let mut display = MockDisplay::<BinaryColor>::new();
/// display.set_allow_overdraw(true);
/// siltbox_embedded::draw_message(&mut display, &"wider than these 64 pixels")?;
/// # Ok::<(), core::convert::Infallible>(())
/// ```
pub fn draw_message<D: DrawTarget<Color: Ink>>(
    display: &mut D,
    message: &dyn Display,
) -> Result<(), D::Error> {
    let [black, white] = [Rgb::BLACK, Rgb::WHITE].map(|color| D::Color::ink(color, Point::zero()));
    let all = display.bounding_box();
    let font = font_for(all.size.width);
    let (style, glyph) = (MonoTextStyle::new(font, white), font.character_size);
    let prose = Prose::new(format_args!("{message}"));
    display.clear(black)?;
    for (number, row) in (0..).zip(prose.rows((all.size.width / glyph.width) as usize)) {
        let start = all.top_left + Size::new(0, number * (glyph.height + 1));
        Text::with_baseline(row, start, style, Baseline::Top).draw(display)?;
    }
    Ok(())
}
