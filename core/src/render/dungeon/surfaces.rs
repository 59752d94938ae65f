//! The light that comes from walls, floor, ceiling and water along one ray.

use super::cast::{CEILING, Column, Hit};
use super::eye::{Eye, SUBPIXEL, sine};
use super::leaves::{CRACKED, GATE, is_crack};
use super::masonry::FLIGHT;
use super::masonry::Texture;
use super::shading::{FINE, Lighting, Place, RANGE, Torch, UNIT, direction, each, grazing, share};
use super::texture::Atlas;
use super::vicinity::Vicinity;
use crate::dungeon::Material;
use crate::dungeon::ground::Ground;
use crate::nav::{Cell, Grid, Terrain};
use crate::render::light::{BITS, Linear, ONE};

const WATER: Material = Material::hex(0x145080, 60).translucent(110);
/// The pale stones along the water's edge are so wide.
const KERB: i32 = ONE / 14;

/// Where the rays of one row meet the floor or the ceiling.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    /// In subpixels.
    pub y: i32,
    depth: i32,
    level: u8,
}

/// The light of the last few pixels, which low quality uses again along one surface.
#[derive(Clone, Copy, Default)]
pub(super) struct Recent {
    surface: u16,
    uses_left: u8,
    /// The last pixel is so near that its texels are wider than it is.
    is_coarse: bool,
    lighting: Lighting,
    irradiance: Linear,
}

impl Recent {
    /// Whether a pixel may copy the one to its left. No two in a row do.
    #[inline(always)]
    pub fn repeats(&mut self, column: &Column, y: i32) -> bool {
        core::mem::take(&mut self.is_coarse) && column.at(y).0 == self.surface
    }

    /// The last pixel shows more than the surface.
    pub fn forget_pixel(&mut self) {
        self.is_coarse = false;
    }
}

/// Shaded pixels that share their light at low quality.
const SHARED: u8 = 3;
/// At low quality, a wall that is nearer than this is shaded at every other pixel, as are floor
/// and ceiling.
const COARSE: i32 = 2 * ONE;

/// In one bit, a wall nearer than this shows its joints, because its edges may be out of view.
const JOINTED: i32 = 5 * ONE / 4;

/// The height of a pixel on a wall.
fn pixel(hit: &Hit) -> i32 {
    hit.slope >> (20 - BITS - SUBPIXEL)
}

pub(super) struct Surfaces<'s> {
    pub eye: Eye,
    pub torch: Torch,
    pub grid: Grid<&'s [Terrain]>,
    /// The ground of each cell, or nothing if none in view is stained.
    pub stains: &'s [Ground],
    pub exit: Cell,
    pub atlas: &'s Atlas<'s>,
    pub vicinity: &'s Vicinity<'s>,
    pub columns: &'s [Column],
    /// Columns to a pixel.
    pub samples: usize,
}

impl Surfaces<'_> {
    pub fn row(&self, y: i32) -> Row {
        let (eye, below) = (&self.eye, y - self.eye.centre[1]);
        let height = if below < 0 { ONE - eye.at[2] } else { eye.at[2] };
        let depth = (height * eye.focal / below.abs().max(1)).min(RANGE * ONE);
        // A pixel covers more of the floor in depth than across.
        let across = (depth << (20 - BITS + SUBPIXEL)) / eye.focal;
        Row {
            y,
            depth,
            level: self.atlas.level((across >> 4).saturating_mul((depth >> 8).max(16))),
        }
    }

    /// The light along the ray of a column and a row.
    #[inline(always)]
    pub fn shade<const HIGH: bool>(&self, index: usize, row: &Row, recent: &mut Recent) -> Linear {
        let column = &self.columns[index];
        let (surface, hit) = column.at(row.y);
        if recent.surface != surface {
            (recent.surface, recent.uses_left) = (surface, 0);
        }
        recent.is_coarse = hit.is_none_or(|hit| hit.depth < COARSE);
        if let Some(hit) = hit {
            return self.wall::<HIGH>(column, hit, row.y, recent);
        }
        let ([x, y], [dx, dy]) = self.ground(column, row.depth);
        let (texture, up) =
            if surface == CEILING { (Texture::Ceiling, -1) } else { (Texture::Paving, 1) };
        let at = [dx, dy, if up < 0 { ONE } else { 0 } - self.eye.at[2]];
        let shore = if up < 0 { None } else { self.shore(x, y) };
        if let Some(shore) = shore.filter(|&shore| shore > KERB) {
            return self.water::<HIGH>(index, row, at, shore, recent);
        }
        let (mut material, mut slope) = self.atlas.sample::<HIGH>(texture as u8, row.level, x, -y);
        if shore.is_some() {
            material.base = material.base.scaled(380);
        } else if up > 0 && !self.stains.is_empty() {
            self.stain(&mut material, &mut slope, [x, y]);
        }
        self.lit::<HIGH>(&material, at, [0, 0, up], [slope[0], slope[1], 0], recent)
    }

    /// The place on the floor at a depth along a ray, and its offset from the eye.
    #[inline(always)]
    pub fn ground(&self, column: &Column, depth: i32) -> ([i32; 2], [i32; 2]) {
        let offset = [(column.ray[0] * depth) >> BITS, (column.ray[1] * depth) >> BITS];
        ([self.eye.at[0] + offset[0], self.eye.at[1] + offset[1]], offset)
    }

    /// How far down a wall a row is.
    #[inline(always)]
    fn down(&self, hit: &Hit, y: i32) -> i32 {
        (ONE - self.eye.at[2] + (((y - self.eye.centre[1]) * hit.slope) >> (20 - BITS)))
            .clamp(0, ONE - 1)
    }

    #[inline(always)]
    fn wall<const HIGH: bool>(
        &self,
        column: &Column,
        hit: &Hit,
        y: i32,
        recent: &mut Recent,
    ) -> Linear {
        if hit.texture == FLIGHT {
            return self.stairs::<HIGH>(column, hit, y);
        }
        let v = self.down(hit, y);
        let (material, [right, up]) = match hit.texture {
            ..FLIGHT => self.atlas.sample::<HIGH>(hit.texture, hit.level, hit.u.into(), v),
            _ => self.barrier::<HIGH>((hit.texture, hit.level), [hit.u.into(), v], pixel(hit)),
        };
        let (_, [dx, dy]) = self.ground(column, hit.depth);
        let [x, y] = hit.normal.map(i32::from);
        let at = [dx, dy, ONE - v - self.eye.at[2]];
        let light = self.lit::<HIGH>(&material, at, [x, y, 0], [-y * right, x * right, up], recent);
        // Little light finds its way to where a wall meets the floor and the ceiling.
        if HIGH { light * (ONE / 2 + 4 * v.min(ONE - v)).min(ONE) } else { light }
    }

    /// `slope` tilts the unit normal, in 128ths.
    #[inline(always)]
    fn lit<const HIGH: bool>(
        &self,
        material: &Material,
        at: Place,
        normal: Place,
        slope: Place,
        recent: &mut Recent,
    ) -> Linear {
        let lighting = || {
            let lamps = self.vicinity.light(self.eye.at[0] + at[0], self.eye.at[1] + at[1]);
            self.torch.light::<HIGH>(at, lamps)
        };
        if HIGH {
            let (normal, _) = direction(each(|i| normal[i] * UNIT + (slope[i] << (FINE - 7))));
            return lighting().shade::<true>(material, normal);
        }
        if recent.uses_left == 0 {
            (recent.lighting, recent.uses_left) = (lighting(), SHARED);
            recent.irradiance = recent.lighting.irradiance(each(|axis| normal[axis] * UNIT));
        }
        recent.uses_left -= 1;
        recent.lighting.matt(material, recent.irradiance)
    }

    /// If a place is in water, how far it is from dry floor, up to half a cell.
    #[inline(always)]
    fn shore(&self, x: i32, y: i32) -> Option<i32> {
        let cell = Cell::new((x >> BITS) as u16, (y >> BITS) as u16);
        self.grid.at(cell).has(Terrain::WATER).then(|| {
            let [u, v] = [x, y].map(|along| (along & (ONE - 1)) - ONE / 2);
            let toward = |along: i32, by| match self.grid.at(cell.offset(by)) {
                terrain if terrain.has(Terrain::WATER | Terrain::WALL) => ONE / 2,
                _ => ONE / 2 - along.abs(),
            };
            toward(u, (u.signum(), 0)).min(toward(v, (0, v.signum())))
        })
    }

    /// The slopes of two trains of waves that cross, each up to [`ONE`].
    #[inline(always)]
    fn ripples(&self, x: i32, y: i32) -> [i32; 2] {
        let now = self.eye.now & 0xffff;
        let swell = sine(x * 9 - y * 13 + now * 190);
        [
            sine(x * 37 + y * 11 + now * 520 + swell * 4),
            sine(y * 43 - x * 14 - now * 430 + swell * 3),
        ]
    }

    /// The bed seen through the water, and above it the room upside down.
    #[inline(never)]
    fn water<const HIGH: bool>(
        &self,
        index: usize,
        row: &Row,
        at: Place,
        shore: i32,
        recent: &mut Recent,
    ) -> Linear {
        let (x, y) = (self.eye.at[0] + at[0], self.eye.at[1] + at[1]);
        let [a, b] = self.ripples(x, y);
        // Crests catch the light, except far away, where they are finer than a pixel.
        let crest = ((a + b - ONE / 2).max(0) * i32::from(row.level.min(4))) >> 10;
        let shaded = (ONE / 3 + (shore - KERB) * 5).min(ONE);
        let material = WATER.glowing((3 + crest / 2) as u8);
        if !HIGH {
            return self.lit::<false>(&material, at, [0, 0, 1], [0; 3], recent) * shaded;
        }
        let lighting = self.torch.light::<true>(at, self.vicinity.light(x, y));
        let surface = lighting.shade::<true>(&material, direction([a, b, UNIT]).0);
        let (bed, _) = self.atlas.sample::<false>(
            Texture::Paving as u8,
            row.level.min(5),
            x + a / 48,
            b / 48 - y,
        );
        let bed = lighting.matt(&bed, lighting.irradiance([0, 0, UNIT]))
            * Linear::of(WATER.base.scaled(500));
        let sway = |wave: i32| (wave * (self.eye.focal >> 6)) >> BITS;
        let beside = index as isize + ((sway(a) as isize * self.samples as isize) >> SUBPIXEL);
        let column = &self.columns[beside.clamp(0, self.columns.len() as isize - 1) as usize];
        let mirrored = (2 * column.end().bottom - row.y + sway(b)).min(column.end().bottom - 1);
        // The ripples blur it, so it needs no highlights.
        let above =
            column.at(mirrored).1.map(|hit| self.wall::<false>(column, hit, mirrored, recent));
        let reflects = ONE / 6 + grazing(lighting.to_eye[2]) * 3 / 4;
        ((surface + bed * share(WATER.transmission)) * shaded)
            .mix(above.unwrap_or_default(), reflects)
    }

    /// Whether a row of a wall is within a pixel of a joint of four courses of two stones.
    fn is_joint(&self, hit: &Hit, y: i32) -> bool {
        let (v, pixel) = (self.down(hit, y), pixel(hit));
        v % (ONE / 4) <= pixel || (i32::from(hit.u) + (v & (ONE / 4))) % (ONE / 2) <= pixel
    }

    /// The same ray for a screen of one bit: bright lines on black, with doors and water patterned.
    pub fn outline(&self, index: usize, row: &Row) -> Linear {
        let column = &self.columns[index];
        let grey = |light: i32| Linear([light; 3]);
        match column.at(row.y) {
            (_, Some(hit)) if hit.depth >= RANGE * ONE => grey(0),
            (_, Some(hit)) if hit.texture == FLIGHT => {
                grey(if self.is_stairs_outline(column, hit, row.y) { 4 * ONE } else { 0 })
            }
            (_, Some(hit)) if hit.texture >= GATE => {
                let place = [hit.u.into(), self.down(hit, row.y)];
                let (material, _) = self.barrier::<false>((hit.texture, hit.level), place, 0);
                grey(if material.emission > 1 { 4 * ONE } else { 0 })
            }
            (_, Some(hit)) if (Texture::Arch as u8..FLIGHT).contains(&hit.texture) => {
                let (material, _) = self.atlas.sample::<false>(
                    hit.texture,
                    hit.level,
                    hit.u.into(),
                    self.down(hit, row.y),
                );
                // The ring of an arch shows without the wall round it, and a door is half as bright.
                let (darkest, lit) = match hit.texture {
                    texture if texture == Texture::Door as u8 => (80, ONE / 6),
                    _ => (128, 4 * ONE),
                };
                grey(if material.base.luma() > darkest { lit } else { 0 })
            }
            (surface, Some(hit)) => {
                let left = &self.columns[index.saturating_sub(self.samples)];
                let is_edge = (row.y - hit.top).min(hit.bottom - row.y) <= 1 << SUBPIXEL
                    || left.at(row.y).0 != surface;
                let is_joint = hit.depth < JOINTED && self.is_joint(hit, row.y);
                let is_cracked = hit.texture == CRACKED
                    && is_crack(hit.u.into(), self.down(hit, row.y), pixel(hit));
                grey(if is_edge || is_cracked { 4 * ONE } else { i32::from(is_joint) * ONE })
            }
            (CEILING, _) => grey(0),
            _ => {
                let ([x, y], _) = self.ground(column, row.depth);
                let is_crest = self
                    .shore(x, y)
                    .is_some_and(|shore| shore <= KERB || self.ripples(x, y)[1] > ONE / 2);
                grey(if is_crest { 4 * ONE } else { 0 })
            }
        }
    }
}
