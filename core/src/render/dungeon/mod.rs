//! The dungeon through the player's eyes, and its map.
//!
//! `prepare` casts the rays, lights the lamps and poses the figures. Each row then depends on
//! those alone: figures first, and behind them the surfaces, with eight samples at edges.

mod barriers;
mod cast;
mod eye;
mod figures;
mod halo;
mod leaves;
pub(crate) mod legend;
mod map;
mod masonry;
mod pose;
mod rods;
mod shading;
mod stairs;
mod surfaces;
#[cfg(test)]
mod tests;
mod texture;
mod vicinity;

use self::cast::{Caster, Column};
use self::eye::{Eye, SUBPIXEL};
use self::figures::FigurePainter;
use self::halo::Halo;
use self::legend::MAP_MODE;
use self::map::Map;
use self::masonry::Theme;
use self::rods::{Layer, Rods};
use self::shading::Torch;
use self::surfaces::{Recent, Row, Surfaces};
use self::texture::Atlas;
use self::vicinity::Vicinity;
use super::light::Linear;
use super::{Frame, Paint, Quality, Shot};
use crate::dungeon::{Dungeon, Status};
use crate::nav::Cell;
use crate::storage::{Buffer, words_for};
use crate::{Capacity, Error, Rgb, Storage};

/// The row, in subpixels, of the sample in each eighth of a pixel's width. No two share a row.
const SAMPLE_ROWS: [i32; 8] = [7, 13, 3, 9, 15, 5, 11, 1];

pub(crate) struct DungeonPainter<'a> {
    /// `None` where there is nothing to see through the eyes.
    eye: Option<(Eye, Torch)>,
    exit: Cell,
    /// Whether any cell in view has oil or soot.
    has_stains: bool,
    atlas: Atlas<'a>,
    vicinity: Vicinity<'a>,
    rods: Rods<'a>,
    columns: Buffer<'a, Column>,
    layers: Buffer<'a, Layer>,
}

const fn samples(frame: &Frame) -> usize {
    if matches!(frame.quality, Quality::Low) || frame.mono { 1 } else { SAMPLE_ROWS.len() }
}

impl DungeonPainter<'_> {
    pub const fn storage_words(frame: &Frame, _: &Capacity) -> usize {
        let width = frame.size.width as usize;
        let fixed = Atlas::storage_words(frame) + Rods::storage_words(frame.quality);
        (fixed + Vicinity::STORAGE_WORDS)
            .saturating_add(words_for::<Column>(width.saturating_mul(samples(frame))))
            .saturating_add(words_for::<Layer>(width))
    }

    #[inline(never)]
    fn paint_row<const HIGH: bool>(
        &mut self,
        shot: &Shot<'_, Dungeon<'_>>,
        y: i32,
        pixels: &mut [Rgb],
    ) {
        let Some((eye, torch)) = self.eye else { return };
        let (atlas, vicinity, columns) = (&self.atlas, &self.vicinity, &*self.columns);
        let (grid, samples) = (shot.world.grid(), samples(shot.frame));
        let stains = if self.has_stains { shot.world.grounds() } else { &[] };
        let surfaces = Surfaces {
            eye,
            torch,
            grid,
            stains,
            exit: self.exit,
            atlas,
            vicinity,
            columns,
            samples,
        };
        self.rods.draw::<HIGH>(y, columns, &mut self.layers);
        let row = surfaces.row((y << SUBPIXEL) + 8);
        let (halo, mono) = (Halo::of(shot.world, &eye, y), shot.frame.mono);
        let (mut recent, mut left) = (Recent::default(), Rgb::BLACK);
        for (x, (pixel, layer)) in pixels.iter_mut().zip(self.layers.iter_mut()).enumerate() {
            if !HIGH && layer.touched == 0 && recent.repeats(&columns[x], row.y) {
                *pixel = left;
                continue;
            }
            let mut light = match layer.covered {
                u8::MAX => Linear::default(),
                covered if HIGH => sampled(&surfaces, x, &row, !covered),
                _ if mono => surfaces.outline(x, &row),
                _ => surfaces.shade::<false>(x, &row, &mut recent),
            };
            if layer.touched != 0 {
                recent.forget_pixel();
                layer.add(light);
                light = Linear(core::mem::take(layer).light);
            }
            if let Some(halo) = &halo {
                light = halo.over(light, x as i32);
            }
            left = light.develop();
            *pixel = left;
        }
    }
}

/// The light of some samples of a pixel, as a share of all eight. Each surface is shaded once.
#[inline(always)]
fn sampled(surfaces: &Surfaces<'_>, x: usize, row: &Row, mut samples: u8) -> Linear {
    let (columns, top) = (&surfaces.columns[x * 8..][..8], row.y - 8);
    let shade = |column: usize, row: &Row| {
        surfaces.shade::<true>(x * 8 + column, row, &mut Recent::default())
    };
    let middle = columns[4].at(row.y).0;
    let is_inside =
        [0, 7].iter().all(|&side| [top, top + 15].iter().all(|&y| columns[side].at(y).0 == middle));
    let seen = |sample: usize| {
        if is_inside { middle } else { columns[sample].at(top + SAMPLE_ROWS[sample]).0 }
    };
    let mut sum = Linear::default();
    while samples != 0 {
        let first = samples.trailing_zeros() as usize;
        let surface = seen(first);
        let alike = if is_inside {
            samples
        } else {
            (first..8).fold(0, |alike, other| alike | u8::from(seen(other) == surface) << other)
                & samples
        };
        let (column, row) = if surface == middle {
            (4, *row)
        } else {
            (first, surfaces.row(top + SAMPLE_ROWS[first]))
        };
        sum = sum + Linear(shade(column, &row).0.map(|light| light * alike.count_ones() as i32));
        samples &= !alike;
    }
    Linear(sum.0.map(|light| light >> 3))
}

impl<'a> Paint<'a> for DungeonPainter<'a> {
    type World<'w> = Dungeon<'w>;

    const MODES: &'static [&'static str] = &["normal", "map"];

    fn new(frame: &Frame, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let width = frame.size.width as usize;
        Ok(Self {
            eye: None,
            exit: Cell::default(),
            has_stains: false,
            atlas: Atlas::new(frame, storage)?,
            vicinity: Vicinity::new(storage)?,
            rods: Rods::new(frame.quality, storage)?,
            columns: storage.take(width * samples(frame))?,
            layers: storage.take(width)?,
        })
    }

    fn prepare(&mut self, shot: &Shot<'_, Dungeon<'_>>) -> Result<(), Error> {
        let Shot { world, frame, .. } = *shot;
        self.eye = None;
        let Some(eye) = Eye::of(world, frame.size, shot.now).filter(|_| shot.view.mode != MAP_MODE)
        else {
            return Ok(());
        };
        self.exit = world.exit().unwrap_or_default();
        self.atlas.bake(world.theme());
        self.vicinity.centre_on(eye.cell(), Theme::ALL[world.theme()].ambient);
        let (caster, apart) =
            (Caster::new(world, &eye, &self.atlas), (1 << SUBPIXEL) / samples(frame));
        for (x, column) in (apart as i32 / 2..).step_by(apart).zip(self.columns.iter_mut()) {
            *column = caster.cast(x, &mut self.vicinity);
        }
        let is_stained =
            |cell| self.vicinity.is_near_view(cell, 0) && world.ground(cell).is_stained();
        self.has_stains = world.has_newer_rules() && self.vicinity.cells().any(is_stained);
        let [torch, on_floor] = eye.torches();
        self.eye = Some((eye, on_floor));
        FigurePainter {
            world,
            frame,
            eye,
            torch,
            vicinity: &mut self.vicinity,
            rods: &mut self.rods,
        }
        .set()
    }

    fn paint(&mut self, shot: &Shot<'_, Dungeon<'_>>, top: u32, pixels: &mut [Rgb]) {
        let (Shot { world, frame, .. }, width) = (shot, shot.frame.size.width as usize);
        let Some((player, ..)) = world.hero() else { return pixels.fill(Rgb::BLACK) };
        let map = if self.eye.is_some() {
            for (y, row) in (top as i32..).zip(pixels.chunks_mut(width)) {
                match samples(frame) {
                    1 => self.paint_row::<false>(shot, y, row),
                    _ => self.paint_row::<true>(shot, y, row),
                }
            }
            Map::inset(&player, frame).filter(|_| world.status() == Status::Playing)
        } else {
            Some(Map::whole(world, &player, frame))
        };
        if let Some(map) = map {
            map.draw(world, &player, width, top as i32, pixels);
        }
    }
}
