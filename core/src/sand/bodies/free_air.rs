//! A coarse map of the air round a particle, which spares the rays that cannot reach any.
//!
//! Deep in a liquid, thousands of cells under a large particle have no way out, and would search
//! in vain in every tick. Pushing cells out only ever uses air up, so the map stays true.

use super::super::Point;
use core::cell::{Cell, OnceCell};
use core::ops::Range;

use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::cells_between;
use crate::Size;
use crate::math::{Cells, Vec2};

/// The map is made after so many cells have found no way out. They have then cost about as much.
const PATIENCE: u32 = 16;

/// The blocks along a side of the map.
const SIDE: i32 = u64::BITS as i32;

pub struct FreeAir {
    /// The columns and the rows that rays can reach.
    area: [Range<i32>; 2],
    /// A block's side is 2 to this power.
    shift: u32,
    misses: Cell<u32>,
    /// For each column of blocks, a bit for each block with air in it or beside it.
    blocks: OnceCell<[u64; SIDE as usize]>,
}

impl FreeAir {
    pub fn around(world: Size, centre: Vec2, radius: Cells) -> Self {
        let reach = radius + Cells::from_num(FURTHEST + 1);
        let area = cells_between(
            world,
            centre - Vec2::new(reach, reach),
            centre + Vec2::new(reach, reach),
        );
        let longest = area[0].len().max(area[1].len()) as u32;
        let shift = longest.div_ceil(SIDE as u32).next_power_of_two().ilog2();
        Self { area, shift, misses: Cell::new(0), blocks: OnceCell::new() }
    }

    /// Hears of a cell that has found no way out.
    pub fn missed<V: Version>(&self, grid: &Grid<'_, V>) {
        if self.misses.replace(self.misses.get() + 1) == PATIENCE {
            self.blocks.get_or_init(|| self.map(grid));
        }
    }

    /// False only if there is no air within so many steps of a ray.
    #[inline]
    pub fn may_be_on(&self, ray: Ray, steps: i32) -> bool {
        let Some(blocks) = self.blocks.get() else { return true };
        // No cell of the ray is further than a block from one of these.
        let side = 1 << self.shift;
        (0..=steps >> (self.shift + 1)).any(|sample| {
            let step = (2 * sample + 1) * side;
            let at = ray.at(step);
            let block = |at: i32, axis: usize| {
                ((at - self.area[axis].start) >> self.shift).clamp(0, SIDE - 1)
            };
            blocks[block(at.x, 0) as usize] >> block(at.y, 1) & 1 != 0
        })
    }

    fn map<V: Version>(&self, grid: &Grid<'_, V>) -> [u64; SIDE as usize] {
        let ([columns, rows], mut blocks) = (&self.area, [0; SIDE as usize]);
        for (nth, x) in columns.clone().enumerate() {
            let tags = &grid.tags[grid.index(x, rows.start)..][..rows.len()];
            let mut bits = 0_u64;
            for (row, block) in tags.chunks(1 << self.shift).enumerate() {
                bits |=
                    u64::from(block.iter().fold(false, |any, tag| any | (tag.rank() == 0))) << row;
            }
            let column = nth >> self.shift;
            for near in blocks.iter_mut().take(column + 2).skip(column.saturating_sub(1)) {
                *near |= bits | bits << 1 | bits >> 1;
            }
        }
        blocks
    }
}

/// The most cells that one is pushed past.
pub const FURTHEST: i32 = 128;

/// The cells from one on in a direction, one axis at a time so that no wall is crossed.
#[derive(Clone, Copy)]
pub struct Ray {
    pub start: Point,
    pub way: (i32, i32),
}

impl Ray {
    #[inline(always)]
    pub fn at(self, step: i32) -> Point {
        let Self { start, way: (dx, dy) } = self;
        match dx != 0 && dy != 0 {
            true => Point { x: start.x + dx * (step / 2), y: start.y + dy * (step - step / 2) },
            false => Point { x: start.x + dx * step, y: start.y + dy * step },
        }
    }
}
