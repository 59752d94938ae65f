//! An animated GIF, written as it is shot. Only the last frame is kept, and only what differs from
//! it is stored, with a palette of its own.

use std::collections::HashMap;
use std::io::{self, Write};

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Repeat};
use siltbox_core::{Rgb, Size};

/// The entry of every palette that leaves a pixel as it was.
const UNCHANGED: u8 = 0;

/// The other entries.
const COLORS: usize = 255;

/// Pixels that a palette is learnt from. More take longer and look no better.
const SAMPLES: usize = 30_000;

/// A GIF that loops.
pub struct Film<W: Write> {
    encoder: Encoder<W>,
    size: Size,
    frames_per_second: u64,
    frames: u64,
    last: Vec<Rgb>,
}

impl<W: Write> Film<W> {
    pub fn new(out: W, size: Size, frames_per_second: u64) -> io::Result<Self> {
        let encoder = Encoder::new(out, size.width as u16, size.height as u16, &[]);
        let mut encoder = encoder.map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, size, frames_per_second, frames: 0, last: Vec::new() })
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    pub fn add(&mut self, pixels: Vec<Rgb>) -> io::Result<()> {
        let width = self.size.width as usize;
        let changed = |&index: &usize| self.last.get(index) != Some(&pixels[index]);
        let (mut left, mut top, mut right, mut bottom) = (width - 1, usize::MAX, 0, 0);
        let mut colors = Vec::new();
        for index in (0..pixels.len()).filter(changed) {
            let (x, y) = (index % width, index / width);
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), y);
            colors.push(pixels[index]);
        }
        // A frame without changes still takes its time, as one pixel.
        let (left, top) = (left.min(right), top.min(bottom));
        let (palette, entries) = quantize(&colors);
        let indices = (top..=bottom).flat_map(|y| y * width + left..=y * width + right);
        let entry = |index| if changed(&index) { entries[&pixels[index]] } else { UNCHANGED };
        // Delays are in hundredths of a second, so their rounding is spread over the frames.
        let start =
            |frame: u64| (frame * 100 + self.frames_per_second / 2) / self.frames_per_second;
        let frame = gif::Frame {
            delay: (start(self.frames + 1) - start(self.frames)) as u16,
            dispose: DisposalMethod::Keep,
            transparent: (self.frames > 0).then_some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: (right + 1 - left) as u16,
            height: (bottom + 1 - top) as u16,
            palette: Some(palette),
            buffer: indices.map(entry).collect(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)?;
        (self.last, self.frames) = (pixels, self.frames + 1);
        Ok(())
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}

/// A palette for some pixels, and the entry for each of their colours. It is exact if it can be.
fn quantize(pixels: &[Rgb]) -> (Vec<u8>, HashMap<Rgb, u8>) {
    let (mut entries, mut distinct) = (HashMap::new(), Vec::new());
    for &color in pixels {
        entries.entry(color).or_insert_with(|| {
            distinct.push(color);
            distinct.len() as u8
        });
    }
    let mut palette = vec![0; 3];
    if distinct.len() <= COLORS {
        palette.extend_from_slice(bytemuck::cast_slice(&distinct));
        return (palette, entries);
    }
    let opaque = |color: &Rgb| [color.r, color.g, color.b, u8::MAX];
    // Half by area and half by colour, so that a few sparks count beside a whole sky.
    let spread = |colors: &[Rgb], sample: usize| opaque(&colors[sample * colors.len() / SAMPLES]);
    let samples: Vec<u8> =
        (0..SAMPLES).flat_map(|n| spread(if n % 2 == 0 { pixels } else { &distinct }, n)).collect();
    let network = NeuQuant::new(1, COLORS, &samples);
    for (color, entry) in &mut entries {
        *entry = network.index_of(&opaque(color)) as u8 + 1;
    }
    palette.extend(network.color_map_rgb());
    (palette, entries)
}
