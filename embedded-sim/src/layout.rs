//! Where the picture, the status bar and the palette lie on a panel.
//!
//! Places are upright, as the viewer sees them, until a [`Patch`](crate::Patch) turns them. The
//! bar, the part of the picture below it, the margins and the palette cover the panel exactly once.

use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::iso_8859_1::{FONT_5X7, FONT_6X10};
use embedded_graphics::pixelcolor::raw::RawData;
use embedded_graphics::prelude::{Point, Size as Extent};
use embedded_graphics::primitives::Rectangle;
use siltbox_core::render::{Frame, Quality};
use siltbox_core::{Error, ErrorKind, Size};

use crate::Ink;

/// The pixels of the picture that are compared with the last frame's, and sent, as one. Smaller
/// tiles take more memory and more commands; larger ones resend more that has not changed.
pub(crate) const TILE: Size = Size::new(16, 4);

/// Panels from this width on have room for the larger font.
const WIDE: u32 = 200;

/// The most characters in the status bar: what a panel 320 pixels wide holds.
pub(crate) const BAR_COLUMNS: usize = 53;

/// Below this size a status bar would hide too much, as on an LED matrix.
const SMALLEST_WITH_BAR: Size = Size::new(64, 48);

/// Further from the panel than this, one place is as good as another.
const FAR: i32 = 2 * Frame::MAX_SIDE as i32;

/// A panel of one bit with a side of no more than this is an LED matrix.
const MATRIX: u32 = 16;

/// The least side of a key of the palette: 7 mm on a panel of 2.8 inches.
pub(crate) const KEY: u32 = 40;

/// The most keys in a row of the palette, and the most rows when it is open.
pub(crate) const KEYS: Size = Size::new(12, 8);

/// How far the picture is turned on the panel, clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rotation {
    /// As the panel's driver has it.
    #[default]
    Deg0,
    /// The top of the picture is at the panel's right.
    Deg90,
    /// Upside down.
    Deg180,
    /// The top of the picture is at the panel's left.
    Deg270,
}

impl Rotation {
    const fn turn(self, size: Size) -> Size {
        match self {
            Self::Deg0 | Self::Deg180 => size,
            Self::Deg90 | Self::Deg270 => Size::new(size.height, size.width),
        }
    }

    /// A direction on the panel as a direction in the picture.
    pub(crate) fn undo(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let (left, up) = (x.saturating_neg(), y.saturating_neg());
        match self {
            Self::Deg0 => [x, y],
            Self::Deg90 => [y, left],
            Self::Deg180 => [left, up],
            Self::Deg270 => [up, x],
        }
    }
}

/// A panel, and how a picture is put on it.
///
/// The panel starts at (0, 0). To play in a part of a display, draw on its
/// [`cropped`](embedded_graphics::draw_target::DrawTargetExt::cropped) form.
///
/// ```
/// use embedded_graphics::pixelcolor::Rgb565;
/// use siltbox_embedded::{Layout, Rotation};
///
/// const PANEL: Layout = Layout::new::<Rgb565>(240, 320).with_rotation(Rotation::Deg90).with_scale(2);
/// assert_eq!((PANEL.picture().width, PANEL.picture().height), (160, 120));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    panel: Size,
    mono: bool,
    one_bit: bool,
    pub(crate) leds: bool,
    pub(crate) round: bool,
    palette: bool,
    pub(crate) rotation: Rotation,
    pub(crate) scale: Option<u32>,
    pub(crate) band: Option<u32>,
    /// Absent, the picture is as large as fits.
    pub(crate) picture: Option<Size>,
    pub(crate) bar: bool,
}

impl Layout {
    /// A panel of `C` pixels, with a status bar at its top if it is large enough for one.
    pub const fn new<C: Ink>(width: u32, height: u32) -> Self {
        let one_bit = C::Raw::BITS_PER_PIXEL == 1;
        Self {
            panel: Size::new(width, height),
            mono: C::MONO,
            one_bit,
            leds: one_bit && least(width, height) <= MATRIX,
            round: false,
            palette: false,
            rotation: Rotation::Deg0,
            scale: None,
            band: None,
            picture: None,
            bar: true,
        }
    }

    /// The same with the picture turned.
    #[must_use]
    pub const fn with_rotation(self, rotation: Rotation) -> Self {
        Self { rotation, ..self }
    }

    /// The same with each pixel of the picture a square of this side. Otherwise a
    /// [`Show`](crate::Show) chooses.
    #[must_use]
    pub const fn with_scale(self, scale: u32) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// The same, painted so many rows at a time, rounded up to a multiple of 4. More rows take
    /// more memory and, in scenes with depth, less time.
    #[must_use]
    pub const fn with_band(self, rows: u32) -> Self {
        Self { band: Some(rows), ..self }
    }

    /// The same with or without the status bar.
    #[must_use]
    pub const fn with_status_bar(self, bar: bool) -> Self {
        Self { bar, ..self }
    }

    /// The same for an LED matrix: air is off, each grain is one LED, and there is no status bar. A
    /// panel of one bit with a side of 16 or less starts as one.
    #[must_use]
    pub const fn with_leds(self, leds: bool) -> Self {
        Self { leds, ..self }
    }

    /// The same for a panel of which only the largest circle is seen. Sand gets a round wall, and
    /// the status bar fits into the top of the circle.
    #[must_use]
    pub const fn with_round_glass(self, round: bool) -> Self {
        Self { round, ..self }
    }

    /// The same with a row of keys for a finger at the bottom, for [`Stage::touch`](crate::Stage::touch).
    /// The panel needs at least 160x120 pixels for them.
    #[must_use]
    pub const fn with_palette(self, palette: bool) -> Self {
        Self { palette, ..self }
    }

    /// The panel's size as the viewer sees it, without the palette.
    pub(crate) const fn upright(&self) -> Size {
        let Size { width, height } = self.rotation.turn(self.panel);
        Size::new(width, if self.keys().width == 0 { height } else { height - KEY })
    }

    /// The keys in the palette's row, and the rows that take the picture's place when it is open.
    pub(crate) const fn keys(&self) -> Size {
        let Size { width, height } = self.rotation.turn(self.panel);
        if !self.palette || width < 4 * KEY || height < 3 * KEY {
            return Size::new(0, 0);
        }
        let rows = (height - KEY - glyph_for(width).height) / KEY;
        Size::new(least(width / KEY, KEYS.width), least(rows, KEYS.height))
    }

    /// Where a key is. The row at the bottom comes first, and then the others from the top.
    pub(crate) fn key(&self, number: usize) -> Rectangle {
        let (keys, room, top) = (self.keys(), self.upright(), self.bar_bottom());
        let (column, row) = (number as u32 % keys.width, number as u32 / keys.width);
        let [left, right] = [column, column + 1].map(|column| column * room.width / keys.width);
        let [top, bottom] = match row {
            0 => [room.height, room.height + KEY],
            _ => [row - 1, row].map(|row| top + row * (room.height - top) / keys.height),
        };
        rectangle(left, top, right - left, bottom - top)
    }

    pub(crate) const fn scale(&self) -> u32 {
        match self.scale {
            Some(scale) if scale > 0 => scale,
            _ => 1,
        }
    }

    /// The size of the picture before it is scaled.
    pub const fn picture(&self) -> Size {
        let (room, scale) = (self.upright(), self.scale());
        match self.picture {
            Some(size) => size,
            None => Size::new(room.width / scale, room.height / scale),
        }
    }

    pub(crate) const fn frame(&self) -> Frame {
        let rows = match self.band {
            Some(rows) if rows > Frame::MAX_SIDE => Frame::MAX_SIDE,
            Some(rows) if rows > 0 => rows.next_multiple_of(TILE.height),
            _ => TILE.height,
        };
        let frame = Frame::new(self.picture()).with_band(rows).with_quality(Quality::Low);
        frame.with_mono(self.mono).with_one_bit(self.one_bit).with_leds(self.leds)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let invalid = |message| Err(Error::new(ErrorKind::Invalid, message));
        let (panel, most, scale) = (self.panel, Frame::MAX_SIDE, self.scale.unwrap_or(1));
        let side = self.upright().width.min(self.upright().height);
        if side == 0 || panel.width.max(panel.height) > most {
            return invalid(format_args!("a panel has sides of 1 to {most}, not {panel}"));
        }
        if self.palette && (self.keys().width == 0 || self.round) {
            return invalid(format_args!(
                "a palette needs a panel with corners, of at least 160x120"
            ));
        }
        if !(1..=side).contains(&scale) {
            return invalid(format_args!("this panel has scales of 1 to {side}, not {scale}"));
        }
        Ok(())
    }

    pub(crate) const fn font(&self) -> &'static MonoFont<'static> {
        font_for(self.upright().width)
    }

    const fn glyph(&self) -> Extent {
        glyph_for(self.upright().width)
    }

    /// The characters in the status bar. Without a bar there are none.
    pub(crate) const fn bar_columns(&self) -> usize {
        let room = self.upright();
        let fits = room.width >= SMALLEST_WITH_BAR.width && room.height >= SMALLEST_WITH_BAR.height;
        let width = if self.round { 2 * self.half_chord(self.bar_top()) } else { room.width };
        match (width / self.glyph().width) as usize {
            _ if !(self.bar && fits) || self.leds => 0,
            BAR_COLUMNS.. => BAR_COLUMNS,
            columns => columns,
        }
    }

    /// How far the round glass reaches to either side of its middle, at the top of a row.
    pub(crate) const fn half_chord(&self, row: u32) -> u32 {
        let Size { width, height } = self.upright();
        let (radius, off) = (least(width, height) / 2, row.abs_diff(height / 2));
        (radius * radius).saturating_sub(off * off).isqrt()
    }

    /// On round glass the bar is as high up as leaves it half the width.
    const fn bar_top(&self) -> u32 {
        let Size { width, height } = self.upright();
        if self.round { (height - least(width, height)) / 2 + least(width, height) / 15 } else { 0 }
    }

    /// The first row below the status bar.
    pub(crate) const fn bar_bottom(&self) -> u32 {
        if self.bar_columns() == 0 { 0 } else { self.bar_top() + self.glyph().height }
    }

    /// Where the status bar's text is.
    pub(crate) fn bar_area(&self) -> Rectangle {
        let width = self.bar_columns() as u32 * self.glyph().width;
        let left = if self.round { (self.upright().width - width) / 2 } else { 0 };
        let top = self.bar_top().min(self.bar_bottom());
        rectangle(left, top, width, self.bar_bottom() - top)
    }

    /// The same with the largest square picture whose corners the round glass shows.
    pub(crate) const fn within_glass(self) -> Self {
        let Size { width, height } = self.upright();
        match least(width, height) * 181 / 256 / self.scale() {
            0 => self,
            side => Self { picture: Some(Size::new(side, side)), ..self },
        }
    }

    /// The same with the largest picture of which the bar hides nothing, if there is one.
    pub(crate) const fn below_bar(self) -> Self {
        let (room, scale) = (self.upright(), self.scale());
        match (room.height - self.bar_bottom()) / scale {
            0 => self,
            rows => Self { picture: Some(Size::new(room.width / scale, rows)), ..self },
        }
    }

    /// The top left corner of the picture, which is centred in the room below the bar if it fits
    /// there, and otherwise lies under the bar as little as it can.
    pub(crate) fn origin(&self) -> (u32, u32) {
        let (room, picture, scale) = (self.upright(), self.picture(), self.scale());
        let spare = room.height - picture.height * scale;
        let top = if self.round { spare / 2 } else { spare.min((spare + self.bar_bottom()) / 2) };
        ((room.width - picture.width * scale) / 2, top)
    }

    /// The rows of the picture that the bar hides.
    pub(crate) fn hidden_rows(&self) -> u32 {
        let covered = self.bar_bottom().saturating_sub(self.origin().1);
        covered.div_ceil(self.scale()).min(self.picture().height)
    }

    /// What neither the bar, the palette nor the picture covers. The first three lie beside the bar.
    /// Some may be empty.
    pub(crate) fn margins(&self) -> [Rectangle; 7] {
        let (room, picture, scale) = (self.upright(), self.picture(), self.scale());
        let (bar, below, (left, top)) = (self.bar_area(), self.bar_bottom(), self.origin());
        let (bar_left, bar_top) = (bar.top_left.x as u32, bar.top_left.y as u32);
        let (right, bottom) =
            (left + picture.width * scale, (top + picture.height * scale).max(below));
        let top = (top + self.hidden_rows() * scale).max(below);
        [
            (0, 0, room.width, bar_top),
            (0, bar_top, bar_left, below),
            (bar_left + bar.size.width, bar_top, room.width, below),
            (0, below, room.width, top),
            (0, top, left, bottom),
            (right, top, room.width, bottom),
            (0, bottom, room.width, room.height),
        ]
        .map(|(x, y, right, bottom)| rectangle(x, y, right - x, bottom - y))
    }

    /// A place on the panel as the viewer sees it.
    pub(crate) fn seen(&self, Point { x, y }: Point) -> Point {
        let [x, y] = [x, y].map(|part| part.clamp(-FAR, FAR));
        let (from_right, from_bottom) =
            (self.panel.width as i32 - 1 - x, self.panel.height as i32 - 1 - y);
        match self.rotation {
            Rotation::Deg0 => Point::new(x, y),
            Rotation::Deg90 => Point::new(y, from_right),
            Rotation::Deg180 => Point::new(from_right, from_bottom),
            Rotation::Deg270 => Point::new(from_bottom, x),
        }
    }

    /// The pixel of the picture at a place that the viewer sees. It may lie outside.
    pub(crate) fn pixel(&self, Point { x, y }: Point) -> (i32, i32) {
        let ((left, top), scale) = (self.origin(), self.scale() as i32);
        ((x - left as i32).div_euclid(scale), (y - top as i32).div_euclid(scale))
    }

    /// An upright area in the panel's own coordinates.
    pub(crate) fn on_panel(&self, area: Rectangle) -> Rectangle {
        let (room, Extent { width, height }) = (self.rotation.turn(self.panel), area.size);
        let (x, y) = (area.top_left.x as u32, area.top_left.y as u32);
        let (from_right, from_bottom) = (room.width - x - width, room.height - y - height);
        match self.rotation {
            Rotation::Deg0 => area,
            Rotation::Deg90 => rectangle(from_bottom, x, height, width),
            Rotation::Deg180 => rectangle(from_right, from_bottom, width, height),
            Rotation::Deg270 => rectangle(y, from_right, height, width),
        }
    }
}

/// The largest font that leaves a panel of this width room for a sentence.
pub(crate) const fn font_for(width: u32) -> &'static MonoFont<'static> {
    if width < WIDE { &FONT_5X7 } else { &FONT_6X10 }
}

/// The size of that font's characters, which does not link the font.
const fn glyph_for(width: u32) -> Extent {
    if width < WIDE {
        const { FONT_5X7.character_size }
    } else {
        const { FONT_6X10.character_size }
    }
}

pub(crate) const fn least(a: u32, b: u32) -> u32 {
    if a < b { a } else { b }
}

pub(crate) const fn rectangle(x: u32, y: u32, width: u32, height: u32) -> Rectangle {
    Rectangle::new(Point::new(x as i32, y as i32), Extent::new(width, height))
}
