//! Where the picture and the status bar lie on a panel.
//!
//! Places are upright, as the viewer sees them, until a [`Patch`](crate::Patch) turns them. The
//! bar, the part of the picture below it and the margins cover the panel exactly once.

use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::iso_8859_1::{FONT_5X7, FONT_6X10};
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
        Self {
            panel: Size::new(width, height),
            mono: C::MONO,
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

    /// The panel's size as the viewer sees it.
    pub(crate) const fn upright(&self) -> Size {
        self.rotation.turn(self.panel)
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
        Frame::new(self.picture()).with_band(rows).with_quality(Quality::Low).with_mono(self.mono)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let invalid = |message| Err(Error::new(ErrorKind::Invalid, message));
        let (panel, most, scale) = (self.panel, Frame::MAX_SIDE, self.scale.unwrap_or(1));
        let side = panel.width.min(panel.height);
        if side == 0 || panel.width.max(panel.height) > most {
            return invalid(format_args!("a panel has sides of 1 to {most}, not {panel}"));
        }
        if !(1..=side).contains(&scale) {
            return invalid(format_args!("this panel has scales of 1 to {side}, not {scale}"));
        }
        Ok(())
    }

    pub(crate) const fn font(&self) -> &'static MonoFont<'static> {
        font_for(self.upright().width)
    }

    /// The characters in the status bar. Without a bar there are none.
    pub(crate) const fn bar_columns(&self) -> usize {
        let room = self.upright();
        let fits = room.width >= SMALLEST_WITH_BAR.width && room.height >= SMALLEST_WITH_BAR.height;
        match (room.width / self.font().character_size.width) as usize {
            _ if !(self.bar && fits) => 0,
            BAR_COLUMNS.. => BAR_COLUMNS,
            columns => columns,
        }
    }

    /// The size of the status bar's text.
    const fn bar_size(&self) -> Size {
        let glyph = self.font().character_size;
        match self.bar_columns() as u32 {
            0 => Size::new(0, 0),
            columns => Size::new(columns * glyph.width, glyph.height),
        }
    }

    /// The same with the largest picture of which the bar hides nothing, if there is one.
    pub(crate) const fn below_bar(self) -> Self {
        let (room, scale) = (self.upright(), self.scale());
        match (room.height - self.bar_size().height) / scale {
            0 => self,
            rows => Self { picture: Some(Size::new(room.width / scale, rows)), ..self },
        }
    }

    /// The top left corner of the picture, which is centred in the room below the bar if it fits
    /// there, and otherwise lies under the bar as little as it can.
    pub(crate) fn origin(&self) -> (u32, u32) {
        let (room, picture, scale) = (self.upright(), self.picture(), self.scale());
        let spare = room.height - picture.height * scale;
        let top = spare.min((spare + self.bar_size().height) / 2);
        ((room.width - picture.width * scale) / 2, top)
    }

    /// The rows of the picture that the bar hides.
    pub(crate) fn hidden_rows(&self) -> u32 {
        let covered = self.bar_size().height.saturating_sub(self.origin().1);
        covered.div_ceil(self.scale()).min(self.picture().height)
    }

    /// What neither the bar nor the picture covers. Some of these may be empty.
    pub(crate) fn margins(&self) -> [Rectangle; 5] {
        let (room, picture, scale) = (self.upright(), self.picture(), self.scale());
        let (bar, (left, top)) = (self.bar_size(), self.origin());
        let (right, bottom) = (left + picture.width * scale, top + picture.height * scale);
        let top = top + self.hidden_rows() * scale;
        [
            (bar.width, 0, room.width, bar.height),
            (0, bar.height, room.width, top),
            (0, top, left, bottom),
            (right, top, room.width, bottom),
            (0, bottom, room.width, room.height),
        ]
        .map(|(x, y, right, bottom)| rectangle(x, y, right - x, bottom - y))
    }

    /// An upright area in the panel's own coordinates.
    pub(crate) fn on_panel(&self, area: Rectangle) -> Rectangle {
        let (room, Extent { width, height }) = (self.upright(), area.size);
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

pub(crate) const fn rectangle(x: u32, y: u32, width: u32, height: u32) -> Rectangle {
    Rectangle::new(Point::new(x as i32, y as i32), Extent::new(width, height))
}
