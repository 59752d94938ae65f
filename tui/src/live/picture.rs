//! A world's pixels, and their way into a ratatui buffer: two to a character.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use siltbox_core::render::{Frame, Painter, Quality, View};
use siltbox_core::{Error, Rgb, Size, Storage, World};

use super::ui::color;
use crate::session::Thumbnail;
use crate::terminal::PIXELS;

/// What shows beside a thumbnail of other proportions, and in place of a missing one.
const MAT: Rgb = Rgb::hex(0x26_2626);

/// The pixels that an area of the terminal shows. A painter needs at least one.
pub fn pixels_in(area: Rect) -> Size {
    Size::new(u32::from(area.width).max(1), (2 * u32::from(area.height)).max(1))
}

/// The last picture of one scene, and the painter that made it.
pub struct Picture {
    mono: bool,
    quality: Quality,
    painter: Option<Painter<'static>>,
    size: Size,
    pixels: Vec<Rgb>,
}

impl Picture {
    pub fn new(mono: bool, quality: Quality) -> Self {
        Self { mono, quality, painter: None, size: Size::default(), pixels: Vec::new() }
    }

    /// Paints anew. After an error the picture is black.
    pub fn paint(&mut self, world: &World<'_>, view: &View, size: Size) -> Result<(), Error> {
        self.size = size;
        self.pixels.clear();
        self.pixels.resize(size.area(), Rgb::BLACK);
        let frame = Frame::new(size).with_mono(self.mono).with_quality(self.quality);
        let painter = match self.painter.take().filter(|painter| *painter.frame() == frame) {
            Some(painter) => painter,
            None => Painter::new(world.setup(), frame, Storage::heap())?,
        };
        let painter = self.painter.insert(painter);
        painter.prepare(world, view)?;
        painter.paint(world, view, 0, &mut self.pixels);
        Ok(())
    }

    /// The pixel in a column and a row. Outside the picture it is black.
    pub fn at(&self, x: u32, y: u32) -> Rgb {
        let index = y as usize * self.size.width as usize + x as usize;
        self.pixels.get(index).filter(|_| x < self.size.width).copied().unwrap_or(Rgb::BLACK)
    }
}

/// Fills an area with pixels, which are counted from its top left corner.
pub fn show(buffer: &mut Buffer, area: Rect, pixel: impl Fn(u32, u32) -> Rgb) {
    for place in area.intersection(buffer.area).positions() {
        let (x, y) = (u32::from(place.x - area.x), 2 * u32::from(place.y - area.y));
        let (upper, lower) = (color(pixel(x, y)), color(pixel(x, y + 1)));
        buffer[place].set_symbol(PIXELS).set_fg(upper).set_bg(lower);
    }
}

/// Shows a thumbnail as large as it fits, in the middle of an area.
pub fn show_thumbnail(buffer: &mut Buffer, area: Rect, thumbnail: Option<&Thumbnail>) {
    let room = pixels_in(area);
    let fitted = thumbnail.map(|whole| whole.within(room));
    let pixel = |x: u32, y: u32| {
        let Size { width, height } = fitted.as_ref()?.size();
        let (left, top) = ((room.width - width) / 2, (room.height - height) / 2);
        fitted.as_ref()?.at(x.checked_sub(left)?, y.checked_sub(top)?)
    };
    show(buffer, area, |x, y| pixel(x, y).unwrap_or(MAT));
}
