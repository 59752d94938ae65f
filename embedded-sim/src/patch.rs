//! A rectangle of the panel to be sent, scaled and turned as its pixels are read.
//!
//! Both ways of reading it give the same pixels, row by row in the panel's own order.

use core::iter::repeat_n;

use bytemuck::{try_cast_slice, try_cast_slice_mut};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use siltbox_core::{Rgb, Size};

use crate::layout::rectangle;
use crate::{Ink, Layout, Rotation};

/// A rectangle of the panel that has changed, and its new pixels.
#[derive(Clone, Copy, Debug)]
pub struct Patch<'p> {
    area: Rectangle,
    source: &'p [Rgb],
    /// In pixels of the source, along the panel's axes.
    size: Size,
    scale: u32,
    /// The index in `source` of the first pixel, and the steps to the right and down from it.
    first: isize,
    right: isize,
    down: isize,
}

impl<'p> Patch<'p> {
    /// Upright rows that start `stride` apart in `source`, for the upright place `(x, y)`.
    pub(crate) fn new(
        layout: &Layout,
        (x, y): (u32, u32),
        size: Size,
        scale: u32,
        source: &'p [Rgb],
        stride: usize,
    ) -> Self {
        let area = layout.on_panel(rectangle(x, y, size.width * scale, size.height * scale));
        let (stride, turned) = (stride as isize, Size::new(size.height, size.width));
        let (last_column, last_row) =
            (size.width as isize - 1, (size.height as isize - 1) * stride);
        let (size, first, right, down) = match layout.rotation {
            Rotation::Deg0 => (size, 0, 1, stride),
            Rotation::Deg90 => (turned, last_row, -stride, 1),
            Rotation::Deg180 => (size, last_row + last_column, -1, -stride),
            Rotation::Deg270 => (turned, last_column, stride, -1),
        };
        Self { area, source, size, scale, first, right, down }
    }

    /// An upright area of black.
    pub(crate) fn black(layout: &Layout, area: Rectangle) -> Self {
        let area = layout.on_panel(area);
        let size = Size::new(area.size.width, area.size.height);
        Self { area, source: &[Rgb::BLACK], size, scale: 1, first: 0, right: 0, down: 0 }
    }

    /// Where it goes. It is never empty, and lies within the panel.
    pub fn area(&self) -> Rectangle {
        self.area
    }

    /// One row of the source, in the panel's order.
    fn row(&self, row: u32) -> impl Iterator<Item = Rgb> + use<'p> {
        let Self { source, right, .. } = *self;
        let first = self.first + row as isize * self.down;
        (0..self.size.width as isize).map(move |column| source[(first + column * right) as usize])
    }

    /// Its pixels, for [`DrawTarget::fill_contiguous`].
    pub fn colors<C: Ink>(self) -> impl Iterator<Item = C> {
        let (scale, corner) = (self.scale as usize, self.area.top_left);
        let rows = (0..self.size.height).flat_map(move |row| repeat_n(row, scale));
        rows.zip(corner.y..).flat_map(move |(row, y)| {
            let colors = self.row(row).flat_map(move |color| repeat_n(color, scale));
            colors.zip(corner.x..).map(move |(color, x)| C::ink(color, Point::new(x, y)))
        })
    }

    /// Its pixels as raw RGB565, for DMA.
    pub fn rgb565(self) -> Rows<'p> {
        Rows { patch: self, row: 0, repeat: 0 }
    }
}

/// The rows of a [`Patch`] that are still to be read.
#[derive(Clone, Debug)]
pub struct Rows<'p> {
    patch: Patch<'p>,
    /// The next row of the source, and how often it has been read already.
    row: u32,
    repeat: u32,
}

impl Rows<'_> {
    /// Puts as many whole rows into `buffer` as fit, and returns their bytes in the order that
    /// SPI panels take them: the high byte of each pixel first. `None` once all are read. At even
    /// scales it is quicker if `buffer` is aligned to four bytes.
    ///
    /// # Panics
    ///
    /// If `buffer` is shorter than a row. One as long as the panel is wide always does.
    pub fn read<'b>(&mut self, buffer: &'b mut [u16]) -> Option<&'b [u8]> {
        let Patch { area, size, scale, .. } = self.patch;
        let (width, mut filled) = (area.size.width as usize, 0);
        assert!(buffer.len() >= width, "the buffer is shorter than a row");
        while self.row < size.height && filled + width <= buffer.len() {
            if self.repeat > 0 && filled > 0 {
                let (before, row) = buffer[filled - width..][..2 * width].split_at_mut(width);
                match (try_cast_slice::<_, u32>(before), try_cast_slice_mut(row)) {
                    (Ok(before), Ok(row)) => row.copy_from_slice(before),
                    _ => row.copy_from_slice(before),
                }
            } else {
                self.convert(&mut buffer[filled..][..width]);
            }
            filled += width;
            self.repeat += 1;
            if self.repeat == scale {
                (self.row, self.repeat) = (self.row + 1, 0);
            }
        }
        (filled > 0).then(|| bytemuck::cast_slice(&buffer[..filled]))
    }

    fn convert(&self, out: &mut [u16]) {
        let Patch { source, scale, first, right, down, .. } = self.patch;
        if right == 1 {
            // Unturned rows are slices, which spares a check of the index for every pixel.
            let start = (first + self.row as isize * down) as usize;
            widen(source[start..].iter().copied(), scale, out);
        } else {
            widen(self.patch.row(self.row), scale, out);
        }
    }
}

/// Fills `out` with each colour `scale` times.
#[inline(never)]
fn widen(colors: impl Iterator<Item = Rgb>, scale: u32, out: &mut [u16]) {
    let inks = colors.map(|color| Rgb565::ink(color, Point::zero()).into_storage());
    // Two pixels are stored at once, and the usual scales have loops of their own.
    let twice = |ink: u16| (u32::from(ink) * 0x1_0001).to_be();
    match (scale, try_cast_slice_mut::<_, u32>(out)) {
        (2, Ok(pairs)) => pairs.iter_mut().zip(inks).for_each(|(pair, ink)| *pair = twice(ink)),
        (4, Ok(pairs)) => {
            let runs = pairs.as_chunks_mut().0.iter_mut();
            runs.zip(inks).for_each(|(run, ink)| *run = [twice(ink); 2]);
        }
        _ => out.chunks_mut(scale as usize).zip(inks).for_each(|(run, ink)| run.fill(ink.to_be())),
    }
}
