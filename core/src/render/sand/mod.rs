//! Pictures of the sand: as it looks, by temperature, by velocity, or by pressure and wind.

#[cfg(feature = "air")]
pub(crate) mod air;
mod bloom;
#[cfg(feature = "rules-2")]
mod circuits;
pub(crate) mod colors;
mod glare;
mod lamps;
#[cfg(feature = "flow")]
mod liquid;
mod mist;
mod quick;
mod surface;

use bloom::Bloom;
use glare::Glare;
use quick::Survey;

use super::{Frame, Paint, Quality, Shot, View};
use crate::sand::cell::Velocity;
use crate::sand::table::OUTSIDE;
use crate::sand::tag::{MOVING, Tag};
use crate::sand::version::Rulebook;
use crate::sand::{Sand, Simulation};
use crate::storage::{Buffer, words_for};
use crate::{Capacity, Error, Rgb, Storage};

pub(crate) const NORMAL: usize = 0;
pub(crate) const TEMPERATURE: usize = 1;
pub(crate) const VELOCITY: usize = 2;
#[cfg(feature = "air")]
pub(crate) const PRESSURE: usize = 3;

pub(crate) struct SandPainter<'a> {
    /// For each column of pixels, the index of the top cell under it, or 0 outside the world.
    columns: Buffer<'a, u32>,
    bloom: Bloom<'a>,
    glare: Glare,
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

    fn survey<V: Rulebook>(&mut self, world: &Simulation<'_, V>, view: &View, frame: &Frame) {
        for (column, top) in (0..).zip(self.columns.iter_mut()) {
            let x = view.camera.place(column, 0).x.to_num();
            *top = world.grid.find(x, 0).unwrap_or(0) as u32;
        }
        if frame.quality == Quality::Low && !frame.mono {
            self.survey = Survey::new(&world.grid, &self.columns);
        }
        self.bloom.gather(world, view, frame);
        self.glare = Glare::new(world, view, frame, &self.columns);
    }

    fn paint_cells<V: Rulebook>(
        &self,
        world: &Simulation<'_, V>,
        &Shot { view, frame, now: _now, .. }: &Shot<'_, Sand<'_>>,
        top: u32,
        pixels: &mut [Rgb],
    ) {
        let is_plain = frame.mono || frame.leds;
        let (grid, outside) = (&world.grid, if is_plain { Rgb::BLACK } else { OUTSIDE });
        let (tags, words) = (&*grid.tags, &*grid.words);
        if !(TEMPERATURE..Self::MODES.len()).contains(&view.mode)
            && !is_plain
            && frame.quality == Quality::High
        {
            return self.paint_lit(world, view, top, pixels);
        }
        for (row, pixels) in (top..).zip(pixels.chunks_exact_mut(frame.size.width as usize)) {
            let y = view.camera.place(0, row as i32).y.to_num::<i32>() as usize;
            match view.mode {
                _ if y >= grid.size.height as usize => pixels.fill(outside),
                TEMPERATURE => self.fill(pixels, y, outside, |index| {
                    let color = colors::thermal(grid.kind(index).temperature(words[index]));
                    // Gases are dimmer, so that shapes show where all is equally warm.
                    if tags[index].is_gas() { color.scaled(176) } else { color }
                }),
                VELOCITY => self.fill(pixels, y, outside, |index| match tags[index].has(MOVING) {
                    false => colors::grey(colors::plain(grid, index).luma()),
                    #[cfg(feature = "flow")]
                    true if let Some(current) = world.current(index) => {
                        liquid::heading(grid, index, current)
                    }
                    true => colors::heading(world.gravity.to_world(Velocity::of(words[index]))),
                }),
                #[cfg(feature = "air")]
                PRESSURE => self.fill(pixels, y, outside, |index| air::color(world, index, _now)),
                _ if frame.leds || frame.one_bit => {
                    lamps::paint(grid, frame, &self.columns, y, pixels);
                }
                _ if frame.mono => {
                    self.fill(pixels, y, outside, |index| {
                        colors::grey(grid.kind(index).appearance.mono)
                    });
                }
                _ => self.survey.paint(grid, &self.columns, y, pixels),
            }
            #[cfg(feature = "rules-2")]
            if circuits::may_show(world)
                && y < grid.size.height as usize
                && !(TEMPERATURE..Self::MODES.len()).contains(&view.mode)
            {
                circuits::paint_over(world, (&self.columns, y), frame.mono, pixels);
            }
        }
    }

    /// Light is costly, so a cell is lit once however many pixels it has.
    fn paint_lit<V: Rulebook>(
        &self,
        world: &Simulation<'_, V>,
        view: &View,
        top: u32,
        pixels: &mut [Rgb],
    ) {
        let (grid, width) = (&world.grid, self.columns.len());
        let cell_row = |row: u32| {
            let y = view.camera.place(0, row as i32).y.to_num::<i32>() as usize;
            (y < grid.size.height as usize).then_some(y)
        };
        #[cfg(feature = "air")]
        let has_wave = world.has_wave_above(glare::WEAKEST_WAVE);
        let color = |index: usize| {
            let tag = grid.tags[index];
            let color = match tag == Tag::AIR && !self.bloom.shines() {
                true => colors::air(grid, index),
                false => surface::lit(world, index),
            };
            let color = if self.glare.has_mist() && tag.is_gas() {
                mist::over(world, index, color)
            } else {
                color
            };
            #[cfg(feature = "air")]
            let color =
                if has_wave && tag.is_gas() { glare::in_wave(world, index, color) } else { color };
            color
        };
        #[cfg(feature = "flow")]
        let color = {
            let spray = liquid::Spray::of(world);
            move |index: usize| spray.over(color(index), index)
        };
        let mut above: (Option<usize>, &[Rgb]) = (None, &[]);
        for (y, pixels) in (top..).map(cell_row).zip(pixels.chunks_exact_mut(width)) {
            match y {
                None => pixels.fill(OUTSIDE),
                Some(_) if y == above.0 => pixels.copy_from_slice(above.1),
                Some(y) => {
                    let mut left = (0, OUTSIDE);
                    for (pixel, &top) in pixels.iter_mut().zip(self.columns.iter()) {
                        if top != left.0 {
                            left = (top, if top == 0 { OUTSIDE } else { color(top as usize + y) });
                        }
                        *pixel = left.1;
                    }
                }
            }
            above = (y, pixels);
        }
        for (row, pixels) in (top..).zip(pixels.chunks_exact_mut(width)) {
            if cell_row(row).is_some() {
                self.bloom.add(row, pixels);
                self.glare.add(row, pixels);
            }
        }
    }
}

impl<'a> Paint<'a> for SandPainter<'a> {
    type World<'w> = Sand<'w>;

    const MODES: &'static [&'static str] = &[
        "normal",
        "temperature",
        "velocity",
        #[cfg(feature = "air")]
        "pressure",
    ];

    fn new(frame: &Frame, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self {
            columns: storage.take(frame.size.width as usize)?,
            bloom: Bloom::new(frame, storage)?,
            glare: Glare::default(),
            survey: Survey::default(),
        })
    }

    fn prepare(&mut self, shot: &Shot<'_, Sand<'_>>) -> Result<(), Error> {
        with_simulation!(shot.world, world => self.survey(world, shot.view, shot.frame));
        Ok(())
    }

    fn paint(&mut self, shot: &Shot<'_, Sand<'_>>, top: u32, pixels: &mut [Rgb]) {
        with_simulation!(shot.world, world => self.paint_cells(world, shot, top, pixels));
        #[cfg(feature = "workshop")]
        {
            use super::bodies::{Coloring, draw_rig};
            use crate::bodies::rig::Particle;
            use crate::sand::bodies::temperature;

            let Shot { world, view, frame, .. } = *shot;
            let tint = |particle: &Particle| match view.mode {
                TEMPERATURE => colors::thermal(temperature(particle)),
                VELOCITY => colors::heading_of_body(particle.velocity(), particle.label.color()),
                _ => colors::glowing(particle.label.color(), temperature(particle)),
            };
            draw_rig(world.rig(), Coloring::Tinted(&tint), view, frame, top, pixels);
        }
    }
}
