//! An animated GIF that runs by the clock of its frames. A frame holds only the pixels that
//! differ from the one before, if their colours fit a palette. It is enlarged last.

use std::collections::HashSet;
use std::io::Write;
use std::iter::repeat_n;

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::{Pixel, RgbImage};

/// A GIF counts its delays in so many milliseconds.
const UNIT: u32 = 10;

/// The shortest delay, in that unit, that browsers do not slow down.
const SHORTEST: u16 = 2;

/// About how many pixels a palette is learnt from.
const SAMPLES: usize = 6000;

/// The colours that fit into a palette beside the entry that leaves a pixel as it was.
const COLORS: usize = 255;

pub struct Film<W: Write> {
    encoder: Encoder<W>,
    /// The frame whose delay is not known yet, and the time at which it appears.
    newest: Option<(RgbImage, u32)>,
    /// The frame before it, and its delay.
    written: Option<RgbImage>,
    delay: u16,
    zoom: u16,
}

impl<W: Write> Film<W> {
    /// The size is that of the GIF, which is `zoom` times that of the images.
    pub fn new(out: W, width: u32, height: u32, zoom: u32) -> Result<Self> {
        let mut encoder = Encoder::new(out, width.try_into()?, height.try_into()?, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, newest: None, written: None, delay: SHORTEST, zoom: zoom.try_into()? })
    }

    /// A frame that comes too soon takes the place of the one before it.
    pub fn add(&mut self, image: RgbImage, millis: u32) -> Result<()> {
        let mut start = self.newest.as_ref().map_or(millis, |&(_, start)| start);
        let delay = millis.wrapping_sub(start) / UNIT;
        if delay >= u32::from(SHORTEST) {
            self.delay = delay.try_into().unwrap_or(u16::MAX);
            self.write_newest()?;
            start = start.wrapping_add(delay * UNIT);
        }
        self.newest = Some((image, start));
        Ok(())
    }

    pub fn finish(mut self) -> Result<W> {
        self.write_newest()?;
        Ok(self.encoder.into_inner()?)
    }

    fn write_newest(&mut self) -> Result<()> {
        let Some((image, _)) = self.newest.take() else { return Ok(()) };
        let frame = enlarged(&changes(&image, self.written.as_ref()), self.zoom);
        self.written = Some(image);
        Ok(self.encoder.write_frame(&Frame { delay: self.delay, ..frame })?)
    }
}

/// The smallest frame that turns `before` into `image`. Without changes it has one pixel.
fn changes(image: &RgbImage, before: Option<&RgbImage>) -> Frame<'static> {
    let differs = |x, y| before.is_none_or(|before| before[(x, y)] != image[(x, y)]);
    let (mut left, mut top, mut right, mut bottom) = (u32::MAX, u32::MAX, 0, 0);
    let mut colors = HashSet::new();
    for (x, y, color) in image.enumerate_pixels().filter(|&(x, y, _)| differs(x, y)) {
        if colors.insert(color) && colors.len() > COLORS {
            let speed = (image.pixels().len() / SAMPLES).clamp(1, 30) as i32;
            return Frame::from_rgb_speed(
                image.width() as u16,
                image.height() as u16,
                image,
                speed,
            );
        }
        (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), y);
    }
    let (left, top) = (left.min(right), top.min(bottom));
    let places = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));
    let pixel = |(x, y)| if differs(x, y) { image[(x, y)].to_rgba().0 } else { [0; 4] };
    let mut pixels: Vec<u8> = places.flat_map(pixel).collect();
    let (width, height) = ((right + 1 - left) as u16, (bottom + 1 - top) as u16);
    let frame = Frame::from_rgba(width, height, &mut pixels);
    Frame { left: left as u16, top: top as u16, ..frame }
}

fn enlarged(frame: &Frame<'_>, zoom: u16) -> Frame<'static> {
    let rows = frame.buffer.chunks(frame.width.into()).flat_map(|row| repeat_n(row, zoom.into()));
    let buffer = rows.flatten().flat_map(|&entry| repeat_n(entry, zoom.into())).collect();
    let [left, top, width, height] =
        [frame.left, frame.top, frame.width, frame.height].map(|length| length * zoom);
    let (dispose, transparent) = (DisposalMethod::Keep, frame.transparent);
    Frame {
        left,
        top,
        width,
        height,
        dispose,
        transparent,
        palette: frame.palette.clone(),
        buffer,
        ..Frame::default()
    }
}
