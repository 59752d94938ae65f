//! A rectangle of the panel to be sent, scaled and turned as its pixels are read.
//!
//! Both ways of reading it give the same pixels, row by row in the panel's own order.

use core::iter::repeat_n;

use bytemuck::try_cast_slice_mut;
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
        Rows { patch: self, repeats: self.scale, row: 0, repeat: 0 }
    }

    /// The same without the rows that scaling repeats, and how many times each is to be sent. DMA
    /// can repeat a row at no cost in time or memory.
    pub fn distinct_rgb565(self) -> (Rows<'p>, u32) {
        (Rows { repeats: 1, ..self.rgb565() }, self.scale)
    }
}

/// The rows of a [`Patch`] that are still to be read.
#[derive(Clone, Debug)]
pub struct Rows<'p> {
    patch: Patch<'p>,
    /// How often each row of the source is read.
    repeats: u32,
    /// The next row of the source, and how often it has been read already.
    row: u32,
    repeat: u32,
}

impl Rows<'_> {
    /// Whether all are read.
    pub fn is_empty(&self) -> bool {
        self.row == self.patch.size.height
    }

    /// Puts as many whole rows into `buffer` as fit, and returns their bytes in the order that
    /// SPI panels take them: the high byte of each pixel first. `None` once all are read. At even
    /// scales it is quicker if `buffer` is aligned to four bytes.
    ///
    /// # Panics
    ///
    /// If `buffer` is shorter than a row. One as long as the panel is wide always does.
    pub fn read<'b>(&mut self, buffer: &'b mut [u16]) -> Option<&'b [u8]> {
        let (width, mut filled) = (self.patch.area.size.width as usize, 0);
        assert!(buffer.len() >= width, "the buffer is shorter than a row");
        while !self.is_empty() && filled + width <= buffer.len() {
            if self.repeat > 0 && filled > 0 {
                buffer.copy_within(filled - width..filled, filled);
            } else {
                self.convert(&mut buffer[filled..][..width]);
            }
            filled += width;
            self.repeat += 1;
            if self.repeat == self.repeats {
                (self.row, self.repeat) = (self.row + 1, 0);
            }
        }
        (filled > 0).then(|| bytemuck::cast_slice(&buffer[..filled]))
    }

    fn convert(&self, out: &mut [u16]) {
        let Patch { source, scale, first, right, down, .. } = self.patch;
        // Unturned rows are slices, which spares a check of the index for every pixel.
        let row = || &source[(first + self.row as isize * down) as usize..];
        match (right, scale, try_cast_slice_mut::<_, u32>(out)) {
            (1, 2, Ok(pairs)) => double(&row()[..pairs.len()], pairs),
            (1, ..) => widen(row().iter().copied(), scale, out),
            _ => widen(self.patch.row(self.row), scale, out),
        }
    }
}

/// A pixel twice, each time with its high byte first.
#[inline(always)]
fn twice(Rgb { r, g, b }: Rgb) -> u32 {
    let [r, g, b] = [r, g, b].map(u32::from);
    ((((r >> 3 << 6) + (g >> 2)) << 5) + (b >> 3)).wrapping_mul(0x1_0001).to_be()
}

/// [`widen`] at the usual scale.
#[inline(never)]
fn double(colors: &[Rgb], pairs: &mut [u32]) {
    let convert = |pairs: &mut [u32], colors: &[Rgb]| {
        pairs.iter_mut().zip(colors).for_each(|(pair, &color)| *pair = twice(color));
    };
    // Of a known length, so that the loop is unrolled.
    let ((pairs, last_pairs), (colors, last_colors)) =
        (pairs.as_chunks_mut::<8>(), colors.as_chunks::<8>());
    pairs.iter_mut().zip(colors).for_each(|(pairs, colors)| convert(pairs, colors));
    convert(last_pairs, last_colors);
}

/// Fills `out` with each colour `scale` times.
#[inline(never)]
fn widen(colors: impl Iterator<Item = Rgb>, scale: u32, out: &mut [u16]) {
    match (scale, try_cast_slice_mut::<_, [u32; 2]>(out)) {
        (4, Ok(runs)) => {
            runs.iter_mut().zip(colors).for_each(|(run, color)| *run = [twice(color); 2]);
        }
        (3, _) => {
            let runs = out.as_chunks_mut().0.iter_mut();
            runs.zip(colors).for_each(|(run, color)| *run = [twice(color) as u16; 3]);
        }
        _ => out
            .chunks_mut(scale as usize)
            .zip(colors)
            .for_each(|(run, color)| run.fill(twice(color) as u16)),
    }
}
