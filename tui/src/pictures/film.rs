//! An animated GIF, written as it is shot. A frame holds only the pixels that visibly differ from
//! what is shown already, with a palette of its own.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Repeat};
use siltbox_core::{Rgb, Size};

use super::palette::{Palette, UNSEEN, distance};

/// The entry of every palette that leaves a pixel as it was.
const UNCHANGED: u8 = 0;

/// Where things move, the eye overlooks twice the difference.
const UNSEEN_IN_MOTION: u32 = 4 * UNSEEN;

/// Pixels that are compared with the last picture at once.
const PIECE: usize = 32;

/// Neighbours in a row that have changed to one colour.
struct Run {
    x: u16,
    y: u16,
    len: u16,
    color: Rgb,
}

/// A GIF that loops.
pub struct Film<W: Write> {
    encoder: Encoder<W>,
    size: Size,
    frames_per_second: u64,
    frames: u64,
    /// The last picture, and what a viewer shows for it.
    last: Vec<Rgb>,
    shown: Vec<Rgb>,
    palette: Palette,
}

impl<W: Write> Film<W> {
    pub fn new(out: W, size: Size, frames_per_second: u64) -> io::Result<Self> {
        let encoder = Encoder::new(out, size.width as u16, size.height as u16, &[]);
        let mut encoder = encoder.map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        let (shown, palette) = (vec![Rgb::BLACK; size.area()], Palette::new());
        Ok(Self { encoder, size, frames_per_second, frames: 0, last: Vec::new(), shown, palette })
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    pub fn add(&mut self, pixels: Vec<Rgb>) -> io::Result<()> {
        let runs = self.changes(&pixels);
        self.palette.choose(runs.iter().map(|run| (run.color, run.len.into())));
        // Delays are in hundredths of a second, so their rounding is spread over the frames.
        let start =
            |frame: u64| (frame * 100 + self.frames_per_second / 2) / self.frames_per_second;
        let frame = gif::Frame {
            delay: (start(self.frames + 1) - start(self.frames)) as u16,
            dispose: DisposalMethod::Keep,
            transparent: (self.frames > 0).then_some(UNCHANGED),
            palette: Some([&[0; 3], bytemuck::cast_slice(self.palette.colors())].concat()),
            ..self.draw(&runs)
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)?;
        (self.last, self.frames) = (pixels, self.frames + 1);
        Ok(())
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io::Error::other)
    }

    /// The pixels that are not shown well enough as it is.
    fn changes(&self, pixels: &[Rgb]) -> Vec<Run> {
        let (width, mut runs) = (self.size.width as usize, Vec::<Run>::new());
        // Once a second, what has come to rest is put right, so that no faint trail stays.
        let mends = self.frames.is_multiple_of(self.frames_per_second);
        let bytes = bytemuck::cast_slice::<Rgb, u8>;
        for (y, row) in pixels.chunks_exact(width).enumerate() {
            let (last, shown) =
                (self.last.get(y * width..(y + 1) * width), &self.shown[y * width..]);
            for (first, piece) in (0..).step_by(PIECE).zip(row.chunks(PIECE)) {
                if !mends
                    && last.is_some_and(|last| bytes(&last[first..][..piece.len()]) == bytes(piece))
                {
                    continue;
                }
                for (x, &color) in (first..).zip(piece) {
                    let stays = last.is_some_and(|last| match last[x] == color {
                        true => !mends || distance(color, shown[x]) <= UNSEEN,
                        false => distance(color, shown[x]) <= UNSEEN_IN_MOTION,
                    });
                    let (x, y) = (x as u16, y as u16);
                    match runs.last_mut() {
                        _ if stays => {}
                        Some(run) if (run.x + run.len, run.y, run.color) == (x, y, color) => {
                            run.len += 1;
                        }
                        _ => runs.push(Run { x, y, len: 1, color }),
                    }
                }
            }
        }
        runs
    }

    /// Shows the runs, and returns the smallest frame that does so.
    fn draw(&mut self, runs: &[Run]) -> gif::Frame<'static> {
        // A frame without changes still takes its time, as one pixel.
        let left = runs.iter().map(|run| run.x).min().unwrap_or(0);
        let right = runs.iter().map(|run| run.x + run.len).max().unwrap_or(1);
        let (top, bottom) =
            (runs.first().map_or(0, |run| run.y), runs.last().map_or(0, |run| run.y));
        let (width, height) = (right - left, bottom + 1 - top);
        let mut entries = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        let colors = self.palette.colors();
        for &Run { x, y, len, color } in runs {
            let at = usize::from(y - top) * usize::from(width) + usize::from(x - left);
            let shown = &mut self.shown
                [usize::from(y) * self.size.width as usize + usize::from(x)..][..len.into()];
            let entry = self.palette.find(color);
            let new = colors[usize::from(entry)];
            if self.frames == 0
                || shown.iter().any(|&old| distance(color, old) > distance(color, new))
            {
                entries[at..][..len.into()].fill(entry + 1);
                shown.fill(new);
            }
        }
        gif::Frame { left, top, width, height, buffer: entries.into(), ..gif::Frame::default() }
    }
}

#[cfg(test)]
mod tests {
    use image::AnimationDecoder;
    use image::codecs::gif::GifDecoder;

    use super::*;

    const SIZE: Size = Size::new(70, 40);

    fn picture(color: impl Fn(u32, u32) -> Rgb) -> Vec<Rgb> {
        (0..SIZE.area() as u32).map(|at| color(at % SIZE.width, at / SIZE.width)).collect()
    }

    /// What a viewer shows for each picture at ten frames a second, and the bytes of the file.
    fn shown(pictures: &[Vec<Rgb>]) -> (Vec<Vec<Rgb>>, usize) {
        let mut film = Film::new(Vec::new(), SIZE, 10).unwrap();
        pictures.iter().for_each(|pixels| film.add(pixels.clone()).unwrap());
        let file = film.finish().unwrap();
        let frames = GifDecoder::new(io::Cursor::new(&file)).unwrap().into_frames().map(|frame| {
            frame
                .unwrap()
                .buffer()
                .pixels()
                .map(|pixel| Rgb::new(pixel[0], pixel[1], pixel[2]))
                .collect()
        });
        (frames.collect(), file.len())
    }

    #[test]
    fn pictures_of_few_and_distinct_colours_are_exact() {
        let stripes =
            |shift| picture(|x, y| Rgb::new(((x + shift) % 15 * 17) as u8, (y % 17 * 15) as u8, 0));
        let mut dotted = stripes(1);
        *dotted.last_mut().unwrap() = Rgb::WHITE;
        let pictures = [picture(|_, _| Rgb::BLACK), stripes(0), stripes(1), stripes(1), dotted];
        assert!(shown(&pictures).0 == pictures);
    }

    #[test]
    fn a_faint_flicker_takes_no_room_and_leaves_no_trail() {
        let speckled =
            |frame: u32| picture(|x, y| Rgb::new(40 + 5 * ((x * y + frame) % 7 % 2) as u8, 40, 40));
        let mut pictures: Vec<_> = (0..20).map(speckled).collect();
        assert_eq!(shown(&pictures).1, shown(&vec![speckled(0); 20]).1);
        pictures.extend(vec![picture(|_, _| Rgb::new(40, 40, 40)); 11]);
        assert!(shown(&pictures).0.last() == pictures.last());
    }

    #[test]
    fn one_spark_keeps_its_colour_in_a_sky_of_thousands() {
        let mut sky = picture(|x, y| Rgb::new(x as u8, 3 * y as u8, 200));
        sky[100] = Rgb::hex(0xff_c010);
        let (frames, _) = shown(std::slice::from_ref(&sky));
        assert!(sky.iter().zip(&frames[0]).all(|(&a, &b)| distance(a, b) < 8 * UNSEEN));
    }
}
