//! Spheres of about a pixel or less. A pixel takes the mean colour of those around it, so a pile
//! shows as an even picture, and a lone sphere is still a bright dot.

use crate::render::bodies::{Band, PIXEL, blend};
use crate::render::{Frame, Quality};
use crate::storage::{Buffer, words_for};
use crate::{Error, Rgb, Storage};

/// The largest diameter that is a speck.
const LARGEST: i32 = PIXEL * 3 / 2;

/// The most pixels that are summed at once.
const STRIP: usize = 1 << 18;

/// For each pixel of a strip of rows: weighted red, green and blue, and the weight.
pub struct Specks<'a>(Buffer<'a, [u32; 4]>);

const fn strip_pixels(frame: &Frame) -> usize {
    let (width, band) = (frame.size.width as usize, frame.band as usize);
    match frame.quality {
        Quality::High if !frame.mono && width * band > STRIP => STRIP / width * width,
        Quality::High if !frame.mono => width * band,
        _ => 0,
    }
}

impl<'a> Specks<'a> {
    pub const fn storage_words(frame: &Frame) -> usize {
        words_for::<[u32; 4]>(strip_pixels(frame))
    }

    pub fn new(frame: &Frame, storage: &mut Storage<'a>) -> Result<Self, Error> {
        storage.take(strip_pixels(frame)).map(Self)
    }

    pub fn suits(&self, diameter: i32) -> bool {
        diameter <= LARGEST && !self.0.is_empty()
    }

    /// `near` gives the places and colours of the spheres in and around some rows.
    pub fn draw<I: Iterator<Item = ([i32; 2], Rgb)>>(
        &mut self,
        band: &mut Band<'_>,
        diameter: i32,
        near: impl Fn(&Band<'_>) -> I,
    ) {
        let width = band.frame.size.width as i32;
        // A packing with a quarter of its spheres missing still covers its pixels.
        let gain = (diameter.max(PIXEL).pow(2) * 5 / 4 / PIXEL) as u32;
        let tops = (band.rows.start as u32..).step_by(self.0.len() / width as usize);
        for (top, pixels) in tops.zip(band.pixels.chunks_mut(self.0.len())) {
            let sums = &mut self.0[..pixels.len()];
            let strip = Band::new(band.frame, top, pixels);
            sums.fill([0; 4]);
            for ([x, y], Rgb { r, g, b }) in near(&strip) {
                let shares = |place: i32| {
                    let (first, part) = ((place - PIXEL / 2) >> 8, (place - PIXEL / 2) & 255);
                    [(first, PIXEL - part), (first + 1, part)]
                };
                for (row, down) in shares(y).into_iter().filter(|(row, _)| strip.rows.contains(row))
                {
                    for (column, across) in shares(x) {
                        if (0..width).contains(&column) {
                            let sum =
                                &mut sums[((row - strip.rows.start) * width + column) as usize];
                            let weight = ((down * across) >> 8) as u32;
                            for (sum, value) in sum.iter_mut().zip([r, g, b, 1]) {
                                *sum = sum.saturating_add(weight * u32::from(value));
                            }
                        }
                    }
                }
            }
            for (pixel, &[r, g, b, weight]) in strip.pixels.iter_mut().zip(&*sums) {
                if weight > 0 {
                    let [r, g, b] = [r, g, b].map(|sum| (sum / weight) as u8);
                    blend(pixel, Rgb::new(r, g, b), ((weight.min(256) * gain) >> 8) as i32);
                }
            }
        }
    }
}
