//! The ocean through the diver's eyes.
//!
//! A picture starts with what all its bands share: the floor's mesh, the plants and sharks in
//! view, and the shadow map. Each band then draws triangles into samples, and lights those.

mod animals;
mod canvas;
mod eye;
mod floor;
mod models;
mod plants;
mod raster;
mod shade;
mod sprites;
mod sun;
#[cfg(test)]
mod tests;
mod texture;
mod water;

use self::animals::Animal;
use self::canvas::{Canvas, Sample};
use self::eye::{BITS, Eye};
use self::floor::Floor;
use self::plants::Billboard;
use self::raster::Clip;
use self::shade::Shader;
use self::sun::Shadows;
use self::texture::Texture;
use self::water::Water;
use super::{Frame, Paint, Quality, Shot};
use crate::ocean::Ocean;
use crate::ocean::chunk::PlantKind;
use crate::ocean::shark::SIGHT;
use crate::storage::{Buffer, List, words_for};
use crate::{Capacity, Error, Rgb, Size, Storage};

/// The most samples that are held at once, unless one row of pixels has more: 1 MB.
const MOST_SAMPLES: usize = 1 << 17;

/// The most sharks that are drawn. About two are within sight.
const MOST_SHARKS: usize = 24;

/// What a quality means for the ocean. Sides and widths are powers of two.
#[derive(Clone, Copy)]
struct Detail {
    /// In units.
    sight: i32,
    /// The width of a pixel in samples.
    fineness: u32,
    /// The width of the floor's squares, in units.
    square: u32,
    /// The side of the shadow map, and the width of its texels in 256ths of a unit.
    shadows: u32,
    shadow_texel: u32,
    /// The side of the swell. The caustic net's is twice that.
    texture: u32,
    sprite: u32,
}

impl Detail {
    const fn of(frame: &Frame) -> Self {
        match frame.quality {
            Quality::Low => Self {
                sight: 128,
                fineness: 0,
                square: 4,
                shadows: 6,
                shadow_texel: BITS + 1,
                texture: 5,
                sprite: 5,
            },
            Quality::High => {
                // The fewer the pixels, the more a smooth edge is worth.
                let fineness = if frame.size.area() <= 6000 { 2 } else { 1 };
                Self {
                    sight: SIGHT,
                    fineness,
                    square: 3,
                    shadows: 9,
                    shadow_texel: BITS - 1,
                    texture: 6,
                    sprite: 7,
                }
            }
        }
    }

    const fn texels(&self) -> usize {
        1 << (2 * self.texture)
    }

    /// The samples of one row of pixels, and of all the rows that are drawn at once.
    const fn samples(&self, frame: &Frame) -> (usize, usize) {
        let row = (frame.size.width as usize) << (2 * self.fineness);
        let most = if row == 0 || row > MOST_SAMPLES { 1 } else { MOST_SAMPLES / row };
        (row, row * if most < frame.band as usize { most } else { frame.band as usize })
    }
}

pub(crate) struct OceanPainter<'a> {
    detail: Detail,
    samples: Buffer<'a, Sample>,
    floor: Floor<'a>,
    /// Those in view.
    plants: List<'a, Billboard>,
    sharks: List<'a, Animal>,
    shadows: Buffer<'a, u8>,
    swell: Buffer<'a, u8>,
    net: Buffer<'a, u8>,
    sprites: Buffer<'a, u8>,
}

impl OceanPainter<'_> {
    pub const fn storage_words(frame: &Frame, _: &Capacity) -> usize {
        let detail = Detail::of(frame);
        words_for::<Sample>(detail.samples(frame).1)
            + Floor::storage_words(detail.sight, detail.square)
            + words_for::<Billboard>(plants::most(detail.sight))
            + words_for::<Animal>(MOST_SHARKS)
            + words_for::<u8>(1 << (2 * detail.shadows))
            + words_for::<u8>(
                detail.texels() * (1 + 4) + (PlantKind::ALL.len() << (2 * detail.sprite)),
            )
    }

    fn eye(&self, shot: &Shot<'_, Ocean<'_>>) -> Eye {
        let (Size { width, height }, fineness) = (shot.frame.size, self.detail.fineness);
        Eye::new(
            &shot.world.diver,
            Size::new(width << fineness, height << fineness),
            self.detail.sight,
        )
    }
}

impl<'a> Paint<'a> for OceanPainter<'a> {
    type World<'w> = Ocean<'w>;

    const MODES: &'static [&'static str] = &["normal"];

    fn new(frame: &Frame, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let detail = Detail::of(frame);
        let mut painter = Self {
            detail,
            samples: storage.take(detail.samples(frame).1)?,
            floor: Floor::new(detail.sight, detail.square, storage)?,
            plants: storage.list(plants::most(detail.sight))?,
            sharks: storage.list(MOST_SHARKS)?,
            shadows: storage.take(1 << (2 * detail.shadows))?,
            swell: storage.take(detail.texels())?,
            net: storage.take(detail.texels() * 4)?,
            sprites: storage.take(PlantKind::ALL.len() << (2 * detail.sprite))?,
        };
        texture::swell(&mut painter.swell);
        texture::caustics(&mut painter.net, Texture::new(&painter.swell));
        for (kind, texels) in
            PlantKind::ALL.into_iter().zip(painter.sprites.chunks_mut(1 << (2 * detail.sprite)))
        {
            sprites::draw(kind, texels);
        }
        Ok(painter)
    }

    fn prepare(&mut self, shot: &Shot<'_, Ocean<'_>>) -> Result<(), Error> {
        let (ocean, eye) = (shot.world, self.eye(shot));
        self.floor.lay(&eye, &ocean.sea().bed());
        self.plants.refill(plants::in_view(&eye, ocean.sea()));
        let near = ocean
            .poses(self.detail.sight + 16)
            .filter(|pose| eye.is_in_range(eye.offset(pose.at), 16 << BITS));
        self.sharks.refill(near.map(|pose| Animal::shark(&pose, &eye, shot.now)));

        let mut shadows = Shadows::new(&mut self.shadows, self.detail.shadow_texel, &eye);
        shadows.clear();
        animals::cast(&mut shadows, &eye, &ocean.shoals, &self.sharks);
        self.plants.iter().for_each(|plant| plant.cast(&mut shadows));
        Ok(())
    }

    fn paint(&mut self, shot: &Shot<'_, Ocean<'_>>, top: u32, pixels: &mut [Rgb]) {
        let (eye, frame, fineness) = (self.eye(shot), shot.frame, self.detail.fineness);
        let (width, (row_samples, samples)) =
            (frame.size.width as usize, self.detail.samples(frame));
        let water = Water {
            eye: &eye,
            swell: Texture::new(&self.swell),
            net: Texture::new(&self.net),
            time: shot.now as i32,
            is_fine: frame.quality > Quality::Low,
            blur: (1 << 16) / (60 + frame.size.longer() as i32 * 3 / 5),
        };
        let shadows = Shadows::new(&mut self.shadows, self.detail.shadow_texel, &eye);
        let shader = Shader { water, shadows, fineness, mono: frame.mono };

        let rows = samples / row_samples;
        for (top, pixels) in (top..).step_by(rows).zip(pixels.chunks_mut(rows * width)) {
            let samples = &mut self.samples[..pixels.len() << (2 * fineness)];
            samples.fill(Sample::default());
            let rows =
                [top, top + (pixels.len() / width) as u32].map(|row| (row << fineness) as i32);
            let clip = Clip { width: (width << fineness) as i32, rows };
            let mut canvas = Canvas { eye: &eye, clip, samples, dim_plants: frame.mono };
            self.floor.draw(&mut canvas);
            animals::draw_sharks(&mut canvas, &self.sharks);
            animals::draw_fish(&mut canvas, &shot.world.shoals, shot.now);
            for plant in self.plants.iter() {
                plant.draw(&mut canvas, &self.sprites, shot.now);
            }
            for (row, (samples, pixels)) in
                (top..).zip(samples.chunks(row_samples).zip(pixels.chunks_mut(width)))
            {
                shader.row(row, samples, pixels);
            }
        }
    }
}
