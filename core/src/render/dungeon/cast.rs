//! One ray for each column of samples: the arches that it passes under, and the wall that ends it.

use bytemuck::{Pod, Zeroable};

use super::eye::{Eye, scenery};
use super::leaves::{self};
use super::leaves::{CRACKED, GATE};
use super::masonry::FLIGHT;
use super::masonry::{Texture, arch_height};
use super::shading::RANGE;
use super::texture::Atlas;
use super::vicinity::Vicinity;
use crate::dungeon::ground::Barrier;
use crate::dungeon::rules::DOOR_TICKS;
use crate::dungeon::units::{DOORWAY, ENTRY, EXIT};
use crate::dungeon::{Dungeon, Facing};
use crate::nav::{Cell, Terrain};
use crate::render::light::{BITS, ONE};

/// A ray is followed under two arches, with room left for a door in its arch.
const HITS: usize = 4;

/// Where a ray meets an upright surface.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Hit {
    /// The rows that it covers, in subpixels.
    pub top: i32,
    pub bottom: i32,
    /// Along the line of sight.
    pub depth: i32,
    /// The height of a subpixel there, with 20 fraction bits.
    pub slope: i32,
    /// Equal for the same surface of the same cell, and never [`FLOOR`] or [`CEILING`].
    pub surface: u16,
    /// Across the texture.
    pub u: u16,
    pub texture: u8,
    pub level: u8,
    /// The normal, along x and y.
    pub normal: [i8; 2],
}

pub(super) const FLOOR: u16 = 0;
pub(super) const CEILING: u16 = 1;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Column {
    /// The offset on the floor for each cell of depth.
    pub ray: [i32; 2],
    /// The nearest first. The last one reaches down to the floor.
    hits: [Hit; HITS],
    count: u32,
}

impl Column {
    /// The surface at a row, and its hit if it is upright.
    #[inline(always)]
    pub fn at(&self, y: i32) -> (u16, Option<&Hit>) {
        for hit in self.hits.iter().take(self.count as usize) {
            if y < hit.top {
                return (CEILING, None);
            }
            if y < hit.bottom {
                return (hit.surface, Some(hit));
            }
        }
        (FLOOR, None)
    }

    /// The hit that ends the ray.
    #[inline(always)]
    pub fn end(&self) -> &Hit {
        &self.hits[(self.count as usize).wrapping_sub(1) % HITS]
    }

    fn push(&mut self, hit: Hit, texture: Texture) {
        self.push_special(hit, texture as u8);
    }

    /// Adds a surface by its number, which may be past those of the textures.
    fn push_special(&mut self, hit: Hit, texture: u8) {
        self.hits[self.count as usize] = Hit { texture, ..hit };
        self.count += 1;
    }

    /// Adds the stones beside or above a doorway. Returns whether the ray passes under them.
    fn push_arch(&mut self, hit: Hit) -> bool {
        let opening = arch_height(i32::from(hit.u) - ONE / 2);
        let bottom = hit.bottom - ((((hit.bottom - hit.top) >> 4) * (opening >> 4)) >> 4);
        self.push(Hit { bottom, ..hit }, Texture::Arch);
        opening > 0
    }

    fn push_flight(&mut self, hit: Hit) {
        self.push_special(Hit { surface: hit.surface ^ 1, ..hit }, FLIGHT);
    }
}

pub(super) fn has_banner(wall: Cell) -> bool {
    scenery(1).within(wall.y.into()).roll(wall.x.into()) < u32::MAX / 7
}

pub(super) struct Caster<'c, 'w> {
    world: &'c Dungeon<'w>,
    eye: &'c Eye,
    atlas: &'c Atlas<'c>,
    sliding: heapless::Vec<(Cell, u16), 8>,
}

impl<'c, 'w> Caster<'c, 'w> {
    pub fn new(world: &'c Dungeon<'w>, eye: &'c Eye, atlas: &'c Atlas<'c>) -> Self {
        Self { world, eye, atlas, sliding: world.sliding_doors().take(8).collect() }
    }

    /// Follows the ray through a column, in subpixels, and marks the cells that it enters.
    pub fn cast(&self, x: i32, vicinity: &mut Vicinity<'_>) -> Column {
        let (eye, grid) = (self.eye, self.world.grid());
        let ray = eye.to_floor(((x - eye.centre[0]) << BITS) / eye.focal, ONE);
        let mut column = Column { ray, ..Column::default() };
        // The depth of the next border of a cell along each axis, and from one to the next.
        let apart = ray.map(|along| (ONE << BITS) / along.abs().max(1));
        let mut border = [0, 1].map(|axis| {
            let inside = eye.at[axis] & (ONE - 1);
            let left = if ray[axis] < 0 { inside } else { ONE - inside };
            (left << BITS) / ray[axis].abs().max(1)
        });
        let mut cell = eye.cell();
        let is_inner = |cell| Facing::inward(cell, grid.size()).is_none();
        if grid.at(cell).has(EXIT) && is_inner(cell) {
            return self.within_stairs(column);
        }
        loop {
            vicinity.reach(cell);
            let (behind, axis) = (grid.at(cell), usize::from(border[1] < border[0]));
            let mut step = [0; 2];
            step[axis] = if ray[axis] < 0 { -1 } else { 1 };
            let depth = border[axis];
            border[axis] += apart[axis];
            cell = cell.offset(step.into());
            let terrain = grid.at(cell);
            let ends = terrain.has(Terrain::WALL) || depth > RANGE * ONE;
            if !ends && !terrain.has(DOORWAY | ENTRY | EXIT) {
                continue;
            }
            if !ends && terrain.has(ENTRY) && is_inner(cell) {
                continue;
            }
            let hit = self.hit(ray, depth.clamp(ONE / 64, RANGE * ONE), cell, step);
            if ends && self.world.ground(cell).barrier() == Some(Barrier::Secret) {
                column.push_special(hit, CRACKED);
                return column;
            }
            if ends {
                let texture = match grid.contains(cell) {
                    false if behind.has(EXIT) => Texture::Stairs,
                    false if behind.has(ENTRY) && !is_inner(cell.offset((-step[0], -step[1]))) => {
                        Texture::Door
                    }
                    _ if has_banner(cell) => Texture::Feature,
                    _ => Texture::Wall,
                };
                column.push(hit, texture);
                return column;
            }
            if terrain.has(EXIT) && is_inner(cell) && !self.meets_bar(&hit, cell, terrain) {
                if column.push_arch(hit) {
                    // A monster that stands on the exit shows in front of the steps.
                    column.push_flight(Hit { depth: hit.depth + ONE * 3 / 4, ..hit });
                }
                return column;
            }
            if self.doorway(&mut column, hit, cell, terrain) {
                return column;
            }
        }
    }

    /// The steps fill the view of a player who has come under their arch.
    fn within_stairs(&self, mut column: Column) -> Column {
        let (x, y) = Facing::of(self.eye.ahead.into()).step();
        let hit = self.hit(column.ray, ONE, self.eye.cell(), [x, y]);
        column.push_flight(Hit { top: 0, bottom: 2 * self.eye.centre[1], ..hit });
        column
    }

    /// How far each leaf of a door has slid from the middle.
    fn slid(&self, cell: Cell) -> i32 {
        let ticks = self.sliding.iter().find(|door| door.0 == cell).map_or(0, |door| door.1);
        i32::from(ticks.min(DOOR_TICKS)) * (ONE * 3 / 8) / i32::from(DOOR_TICKS)
    }

    /// Whether a ray meets a bar of a gate. Between them it goes on.
    fn meets_bar(&self, hit: &Hit, cell: Cell, terrain: Terrain) -> bool {
        terrain.has(Terrain::DOOR)
            && leaves::is_bar((i32::from(hit.u) - ONE / 2).abs() - self.slid(cell))
    }

    /// Adds an arch, and the door in it. Returns whether they end the ray.
    fn doorway(&self, column: &mut Column, hit: Hit, cell: Cell, terrain: Terrain) -> bool {
        let off_centre = i32::from(hit.u) - ONE / 2;
        let opening = arch_height(off_centre);
        let (slid, leaf) = (self.slid(cell), leaves::leaf(self.world.ground(cell)));
        let shut = match leaf {
            GATE => self.meets_bar(&hit, cell, terrain),
            _ => terrain.has(Terrain::DOOR) && off_centre.abs() >= slid,
        };
        if opening == 0 || shut || (column.count as usize) < HITS - 2 {
            column.push_arch(hit);
        }
        if shut && opening > 0 {
            let u = (i32::from(hit.u) - slid * off_centre.signum()) as u16;
            column.push_special(Hit { u, surface: hit.surface ^ 1, ..hit }, leaf);
        }
        shut || opening == 0
    }

    fn hit(&self, ray: [i32; 2], depth: i32, cell: Cell, step: [i32; 2]) -> Hit {
        let (eye, along) = (self.eye, usize::from(step[0] != 0));
        let u = (eye.at[along] + ((ray[along] * depth) >> BITS)) & (ONE - 1);
        // Textures run from left to right, whichever way the wall faces.
        let u = if step[0] > 0 || step[1] < 0 { ONE - 1 - u } else { u };
        let row = |z: i32| eye.centre[1] + (eye.at[2] - z) * eye.focal / depth;
        let slope = (depth << (20 - BITS)) / eye.focal;
        // The subpixels that a pixel spans: more on a wall that is seen aslant.
        let aslant = (ONE * 10 / ray[1 - along].abs().max(ONE / 8)).max(16);
        let side = 2 * along as u16 + u16::from(step[0] + step[1] > 0);
        Hit {
            top: row(ONE),
            bottom: row(0),
            depth,
            slope,
            surface: 1 << 15 | (cell.y & 63) << 9 | (cell.x & 63) << 3 | side << 1,
            u: u as u16,
            texture: 0,
            level: self.atlas.level(slope.saturating_mul(aslant)),
            normal: step.map(|step| -step as i8),
        }
    }
}
