//! Pictures of the sand: as it looks, by temperature, or by velocity.

mod bloom;
pub(crate) mod colors;
mod quick;
mod surface;

use bloom::Bloom;
use quick::Survey;

use super::{Frame, Paint, Quality, Shot};
use crate::sand::Sand;
use crate::sand::cell::{AIR, FIRST_DENSE, MOVING, Velocity, kind};
use crate::storage::{Buffer, words_for};
use crate::{Capacity, Error, Rgb, Storage};

pub(crate) const NORMAL: usize = 0;
pub(crate) const TEMPERATURE: usize = 1;
pub(crate) const VELOCITY: usize = 2;

pub(crate) struct SandPainter<'a> {
    /// For each column of pixels, the index of the top cell under it, or 0 outside the world.
    columns: Buffer<'a, u32>,
    bloom: Bloom<'a>,
    survey: Survey,
}

impl SandPainter<'_> {
    pub const fn storage_words(frame: &Frame, _: &Capacity) -> usize {
        words_for::<u32>(frame.size.width as usize) + Bloom::storage_words(frame)
    }

    /// Paints one row with a colour for the index of each cell.
    #[inline(always)]
    fn fill(&self, pixels: &mut [Rgb], y: usize, outside: Rgb, color: impl Fn(usize) -> Rgb) {
        for (pixel, &top) in pixels.iter_mut().zip(self.columns.iter()) {
            *pixel = if top == 0 { outside } else { color(top as usize + y) };
        }
    }
}

impl<'a> Paint<'a> for SandPainter<'a> {
    type World<'w> = Sand<'w>;

    const MODES: &'static [&'static str] = &["normal", "temperature", "velocity"];

    fn new(frame: &Frame, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self {
            columns: storage.take(frame.size.width as usize)?,
            bloom: Bloom::new(frame, storage)?,
            survey: Survey::default(),
        })
    }

    fn prepare(&mut self, shot: &Shot<'_, Sand<'_>>) -> Result<(), Error> {
        for (column, top) in (0..).zip(self.columns.iter_mut()) {
            let x = shot.view.camera.place(column, 0).x.to_num();
            *top = shot.world.grid.find(x, 0).unwrap_or(0) as u32;
        }
        if shot.frame.quality == Quality::Low && !shot.frame.mono {
            self.survey = Survey::new(shot.world, &self.columns);
        }
        self.bloom.gather(shot);
        Ok(())
    }

    fn paint(&mut self, shot: &Shot<'_, Sand<'_>>, top: u32, pixels: &mut [Rgb]) {
        let Shot { world, view, frame, .. } = *shot;
        let (tags, words) = (&*world.grid.tags, &*world.grid.words);
        let outside = if frame.mono { Rgb::BLACK } else { colors::OUTSIDE };
        for (row, pixels) in (top..).zip(pixels.chunks_exact_mut(frame.size.width as usize)) {
            let y = view.camera.place(0, row as i32).y.to_num::<i32>() as usize;
            match view.mode {
                _ if y >= world.size().height as usize => pixels.fill(outside),
                TEMPERATURE => self.fill(pixels, y, outside, |index| {
                    let color = colors::thermal(kind(tags[index]).temperature(words[index]));
                    // Gases are dimmer, so that shapes show where all is equally warm.
                    if tags[index] < FIRST_DENSE { color.scaled(176) } else { color }
                }),
                VELOCITY => self.fill(pixels, y, outside, |index| match tags[index] & MOVING {
                    0 => colors::grey(colors::plain(tags[index], words[index], index).luma()),
                    _ => colors::heading(world.gravity.to_world(Velocity::of(words[index]))),
                }),
                _ if frame.mono => self.fill(pixels, y, outside, |index| colors::mono(tags[index])),
                _ if frame.quality == Quality::Low => {
                    self.survey.paint(world, &self.columns, y, pixels);
                }
                _ => {
                    self.fill(pixels, y, outside, |index| match tags[index] {
                        AIR if !self.bloom.shines() => colors::plain(AIR, words[index], index),
                        _ => surface::lit(world, index),
                    });
                    self.bloom.add(row, pixels);
                }
            }
        }
        #[cfg(feature = "workshop")]
        {
            use super::bodies::{Look, draw_rig};
            use crate::bodies::rig::Particle;
            use crate::sand::bodies::temperature;

            let tint = |particle: &Particle| match view.mode {
                TEMPERATURE => colors::thermal(temperature(particle)),
                VELOCITY => colors::heading_of_body(particle.velocity(), particle.label.color()),
                _ => colors::glowing(particle.label.color(), temperature(particle)),
            };
            draw_rig(&world.bodies.rig, Look::Tinted(&tint), view, frame, top, pixels);
        }
    }
}
