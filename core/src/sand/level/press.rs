//! The weighing and the moving of single cells between the ends of a body of liquid.

use super::super::cell::{Cell, Velocity};
use super::super::motion::CELL_A_TICK;
use super::super::tag::{ACTED, FLAGS, Tag};
use super::super::version::Version;
use super::{Duty, End, Leveller, PERIOD, STEPS};

/// A cell's height in [`Gravity::height`](super::Gravity::height).
const CELL: i32 = 256;

/// How far along a flat floor a puddle finds the edge that it drains over.
const CREEP: i32 = 64;

/// Gas with more room than this under the liquid is no bubble.
const BUBBLE: i32 = 8;

/// The deepest layer of a lighter liquid whose weight is counted.
const DEEPEST: i32 = 512;

impl<V: Version> Leveller<'_, '_, V> {
    /// The level of a cell that the body could fill, and the gas that would make room: itself,
    /// or the top of the column of lighter liquid that stands in it.
    #[inline]
    pub fn opening(&self, index: usize, place: (i32, i32), liquid: V::Tag) -> Option<(i32, usize)> {
        let (tags, height) = (&*self.grid.tags, self.gravity.height(place));
        let cover = tags[index].unmarked();
        let above = |cells: i32| index.wrapping_add_signed(self.offsets[self.up] * cells as isize);
        if cover.is_gas() {
            // A bubble has to rise by itself.
            let lid = || (1..BUBBLE).map(|cells| tags[above(cells)]).find(|&tag| !tag.is_gas());
            let is_bubble = cover != Tag::AIR && lid().is_some_and(|lid| lid.bare() == liquid);
            return (!is_bubble).then_some((height, index));
        }
        if !self.is_lighter_fluid(cover, liquid) {
            return None;
        }
        let depth = (1..DEEPEST).find(|&cells| tags[above(cells)].unmarked() != cover)?;
        (tags[above(depth)].is_gas())
            .then(|| (height + self.weight(cover, depth, liquid), above(depth)))
    }

    /// The level of a surface cell, and the cell that gas would take: itself, or the top of the
    /// column of lighter liquid on it.
    #[inline]
    pub fn surface(
        &self,
        index: usize,
        (x, y): (i32, i32),
        liquid: V::Tag,
    ) -> Option<(i32, usize)> {
        let (up, (dx, dy)) = (self.offsets[self.up], STEPS[self.up]);
        if self.grid.tags[index.wrapping_add_signed(up)].is_solid() {
            return Some((self.gravity.height((x, y)), index));
        }
        let (level, gas) = self.opening(index.wrapping_add_signed(up), (x + dx, y + dy), liquid)?;
        Some((level - self.gravity.lean().down, gas.wrapping_add_signed(-up)))
    }

    /// The height of `liquid` that weighs as much as a column of `cover`.
    fn weight(&self, cover: V::Tag, cells: i32, liquid: V::Tag) -> i32 {
        let density = |tag: V::Tag| {
            i32::from(self.grid.elements()[self.grid.version.kind(tag).element].density)
        };
        cells * (self.gravity.lean().down * density(cover) / density(liquid))
    }

    /// A little off the level of an opening on a flat floor, the more the nearer its edge is, so
    /// that the last film of a liquid finds the drain.
    #[inline]
    pub fn outlet(&self, index: usize, way: usize, liquid: V::Tag) -> i32 {
        if way % 2 == self.up % 2 || self.gravity.lean().side != 0 {
            return 0;
        }
        let (tags, mut at) = (&*self.grid.tags, index);
        for nearness in (1..=CREEP).rev() {
            match (tags[at], tags[at.wrapping_add_signed(-self.offsets[self.up])]) {
                (here, _) if !here.is_gas() => break,
                (_, floor) if floor.is_gas() => return nearness,
                (_, floor) if floor.bare() == liquid => break,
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
        liquid: V::Tag,
    ) -> bool {
        let (mut to, way) = (opening.index as usize, usize::from(opening.way));
        let fluidity = i32::from(self.grid.version.kind(liquid).fluidity);
        let (up, tags) = (self.offsets[self.up], &self.grid.tags);
        let floor = tags[to.wrapping_add_signed(-up)];
        // Only what has something on it is under pressure.
        let pressed =
            way != self.up && !tags[to.wrapping_add_signed(up - self.offsets[way])].is_gas();
        let spouts =
            self.duty() == Duty::Level && pressed && floor.bare() != liquid && tags[to].is_gas();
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
                high + self.route.bias > low
                    && top != gas
                    && self.grid.tags[from].unmarked() == liquid
            }) else {
                return nth > 0;
            };
            if i32::from(self.dice.roll(!self.grid.key(to)) as u8) >= fluidity {
                break;
            }
            self.shift([from, top, gas, to], velocity);
            // The new surface there must not start another walk round this body.
            let below = &mut self.grid.tags[from.wrapping_add_signed(-up)];
            if below.bare() == liquid && !below.has(FLAGS) {
                *below = below.with(ACTED);
            }
            to = to.wrapping_add_signed(self.offsets[way]);
        }
        true
    }

    /// Moves a cell of the body from the first place to the last. Lighter liquid on the first
    /// sinks from the second, and that in the last rises to the third, whose gas takes the second.
    fn shift(&mut self, [from, top, gas, to]: [usize; 4], velocity: Velocity) {
        let grid = &mut *self.grid;
        for (a, b) in [(from, top), (top, gas), (gas, to)] {
            grid.swap(a, b);
            grid.touch(a);
        }
        grid.set(to, Cell { spare: velocity.bits() as u16, ..grid.get(to) });
    }
}
