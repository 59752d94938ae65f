//! An animated GIF that runs by the clock of its frames. Only the newest is kept.

use std::io::Write;

use anyhow::Result;
use gif::{Encoder, Frame, Repeat};
use image::RgbImage;

/// A GIF counts its delays in so many milliseconds.
const UNIT: u32 = 10;

/// The shortest delay, in that unit, that browsers do not slow down.
const SHORTEST: u16 = 2;

/// How fast the palette of a frame is chosen, from 1 (best) to 30.
const SPEED: i32 = 10;

pub struct Film<W: Write> {
    encoder: Encoder<W>,
    /// The frame whose delay is not known yet, and the time at which it appears.
    newest: Option<(RgbImage, u32)>,
    /// Of the frame before it.
    delay: u16,
}

impl<W: Write> Film<W> {
    pub fn new(out: W, width: u32, height: u32) -> Result<Self> {
        let mut encoder = Encoder::new(out, width.try_into()?, height.try_into()?, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, newest: None, delay: SHORTEST })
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
        let frame =
            Frame::from_rgb_speed(image.width() as u16, image.height() as u16, &image, SPEED);
        Ok(self.encoder.write_frame(&Frame { delay: self.delay, ..frame })?)
    }
}
