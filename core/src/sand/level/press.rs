//! The weighing and the moving of single cells between the ends of a body of liquid.

use super::super::cell::{ACTED, AIR, Cell, FIRST_DENSE, FIRST_SOLID, FLAGS, Velocity, kind};
use super::super::motion::CELL_A_TICK;
use super::{End, Leveller, PERIOD, STEPS, is_lighter_fluid};

/// A cell's height in [`Gravity::height`](super::Gravity::height).
const CELL: i32 = 256;

/// How far along a flat floor a puddle finds the edge that it drains over.
const CREEP: i32 = 64;

/// Gas with more room than this under the liquid is no bubble.
const BUBBLE: i32 = 8;

/// The deepest layer of a lighter liquid whose weight is counted.
const DEEPEST: i32 = 512;

impl Leveller<'_, '_> {
    /// The level of a cell that the body could fill, and the gas that would make room: itself,
    /// or the top of the column of lighter liquid that stands in it.
    #[inline]
    pub fn opening(&self, index: usize, place: (i32, i32), liquid: u8) -> Option<(i32, usize)> {
        let (tags, height) = (&*self.grid.tags, self.gravity.height(place));
        let cover = tags[index] & !ACTED;
        let above = |cells: i32| index.wrapping_add_signed(self.offsets[self.up] * cells as isize);
        if cover < FIRST_DENSE {
            // A bubble has to rise by itself.
            let lid =
                || (1..BUBBLE).map(|cells| tags[above(cells)]).find(|&tag| tag >= FIRST_DENSE);
            let is_bubble = cover != AIR && lid().is_some_and(|lid| lid & !FLAGS == liquid);
            return (!is_bubble).then_some((height, index));
        }
        if !is_lighter_fluid(cover, liquid) {
            return None;
        }
        let depth = (1..DEEPEST).find(|&cells| tags[above(cells)] & !ACTED != cover)?;
        (tags[above(depth)] < FIRST_DENSE)
            .then(|| (height + self.weight(cover, depth, liquid), above(depth)))
    }

    /// The level of a surface cell, and the cell that gas would take: itself, or the top of the
    /// column of lighter liquid on it.
    #[inline]
    pub fn surface(&self, index: usize, (x, y): (i32, i32), liquid: u8) -> Option<(i32, usize)> {
        let (up, (dx, dy)) = (self.offsets[self.up], STEPS[self.up]);
        if self.grid.tags[index.wrapping_add_signed(up)] >= FIRST_SOLID {
            return Some((self.gravity.height((x, y)), index));
        }
        let (level, gas) = self.opening(index.wrapping_add_signed(up), (x + dx, y + dy), liquid)?;
        Some((level - self.gravity.lean().down, gas.wrapping_add_signed(-up)))
    }

    /// The height of `liquid` that weighs as much as a column of `cover`.
    fn weight(&self, cover: u8, cells: i32, liquid: u8) -> i32 {
        let density = |tag: u8| i32::from(kind(tag).element.properties().density);
        cells * (self.gravity.lean().down * density(cover) / density(liquid))
    }

    /// A little off the level of an opening on a flat floor, the more the nearer its edge is, so
    /// that the last film of a liquid finds the drain.
    #[inline]
    pub fn outlet(&self, index: usize, way: usize, liquid: u8) -> i32 {
        if way % 2 == self.up % 2 || self.gravity.lean().side != 0 {
            return 0;
        }
        let (tags, mut at) = (&*self.grid.tags, index);
        for nearness in (1..=CREEP).rev() {
            match (tags[at], tags[at.wrapping_add_signed(-self.offsets[self.up])]) {
                (FIRST_DENSE.., _) => break,
                (_, ..FIRST_DENSE) => return nearness,
                (_, floor) if floor & !FLAGS == liquid => break,
                _ => at = at.wrapping_add_signed(self.offsets[way]),
            }
        }
        0
    }

    /// Fills an opening from the highest surfaces, and returns whether that is downhill. Into
    /// the open, it spouts at Torricelli's speed.
    pub fn press(
        &mut self,
        surfaces: &mut impl Iterator<Item = End>,
        opening: End,
        head: i32,
        liquid: u8,
    ) -> bool {
        let (mut to, way) = (opening.index as usize, usize::from(opening.way));
        let fluidity = i32::from(kind(liquid).element.properties().fluidity);
        let (up, tags) = (self.offsets[self.up], &self.grid.tags);
        let floor = tags[to.wrapping_add_signed(-up)];
        // Only what has something on it is under pressure.
        let pressed =
            way != self.up && tags[to.wrapping_add_signed(up - self.offsets[way])] >= FIRST_DENSE;
        let spouts = pressed && floor & !FLAGS != liquid && tags[to] < FIRST_DENSE;
        // v² = 2 g h, with g = 1/5 cell a tick squared and v in fifths.
        let speed = if spouts {
            ((10 * head / CELL).isqrt() * fluidity / 256).min(5 * CELL_A_TICK)
        } else {
            0
        };
        let speed = if speed < CELL_A_TICK { 0 } else { speed };
        let velocity = self.gravity.to_frame((STEPS[way].0 * speed, STEPS[way].1 * speed));
        let cells = (speed * PERIOD as i32 / CELL_A_TICK).clamp(1, 5);
        for nth in 0..cells {
            let here = self.opening(to, self.grid.place(to), liquid);
            let Some((low, gas)) = here.filter(|&(_, gas)| nth == 0 || gas == to) else {
                return nth > 0;
            };
            let Some(from) = surfaces.next().map(|end| end.index as usize) else { return nth > 0 };
            let there = self.surface(from, self.grid.place(from), liquid);
            let low = low - if nth == 0 { self.outlet(to, way, liquid) } else { 0 };
            let Some((_, top)) = there.filter(|&(high, top)| {
                high > low && top != gas && self.grid.tags[from] & !ACTED == liquid
            }) else {
                return nth > 0;
            };
            if i32::from(self.dice.roll(!(to as u32)) as u8) >= fluidity {
                break;
            }
            self.shift([from, top, gas, to], velocity);
            // The new surface there must not start another walk round this body.
            let below = &mut self.grid.tags[from.wrapping_add_signed(-up)];
            *below |= if *below == liquid { ACTED } else { 0 };
            to = to.wrapping_add_signed(self.offsets[way]);
        }
        true
    }

    /// Moves a cell of the body from the first place to the last. Lighter liquid on the first
    /// sinks from the second, and that in the last rises to the third, whose gas takes the second.
    fn shift(&mut self, [from, top, gas, to]: [usize; 4], velocity: Velocity) {
        let grid = &mut *self.grid;
        for (a, b) in [(from, top), (top, gas), (gas, to)] {
            grid.tags.swap(a, b);
            grid.words.swap(a, b);
            grid.touch(a);
        }
        grid.set(to, Cell { spare: velocity.bits() as u16, ..grid.get(to) });
    }
}
