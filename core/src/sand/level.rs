//! Pressure: what makes connected vessels level and a full tank spout.
//!
//! The outline of each body of liquid at rest is walked once, which needs no memory but the mark
//! on its surface cells. Its highest surface cells then move to its lowest openings. Every such
//! move lowers the potential energy, so a level pool is left alone.

use core::cmp::Reverse;

use heapless::binary_heap::{BinaryHeap, Max};

use super::cell::{ACTED, Cell, FIRST_DENSE, FLAGS, MOVING, Velocity, kind};
use super::element::Matter;
use super::gravity::Gravity;
use super::grid::Grid;
use super::motion::CELL_A_TICK;
use super::scan::{LANES, Scan};
use super::{Draws, purpose};
use crate::Machine;
use crate::math::Dice;

/// Liquids are levelled in one of so many ticks.
pub(super) const PERIOD: u64 = 2;

/// The most cells that one body moves at a time.
const MOST: usize = 48;

/// A cell's height in [`Gravity::height`].
const CELL: i32 = 256;

/// How far along a flat floor a puddle finds the edge that it drains over.
const CREEP: i32 = 64;

/// The deepest layer of a lighter liquid whose weight is counted.
const DEEPEST: i32 = 512;

/// A place where a body can give or take a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct End {
    /// The height, with the weight of any lighter liquid above.
    level: i32,
    /// A draw, so that no side is favoured among equals.
    lot: u16,
    /// The way out of the body, as an index into [`Grid::around`].
    way: u8,
    index: u32,
}

/// Keeps the [`MOST`] least of what it is offered.
struct Least<T: Ord>(BinaryHeap<T, Max, MOST>);

impl<T: Ord> Least<T> {
    #[inline]
    fn offer(&mut self, value: T) {
        if let Err(value) = self.0.push(value)
            && let Some(mut worst) = self.0.peek_mut().filter(|worst| value < **worst)
        {
            *worst = value;
        }
    }

    /// From the least on.
    fn sorted(mut self) -> impl Iterator<Item = T> {
        let values: heapless::Vec<T, MOST> = core::iter::from_fn(|| self.0.pop()).collect();
        let mut values = values;
        core::iter::from_fn(move || values.pop())
    }
}

/// The steps in x and y of [`Grid::around`].
const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

struct Leveller<'l, 'a> {
    grid: &'l mut Grid<'a>,
    gravity: &'l Gravity,
    dice: Dice,
    offsets: [isize; 4],
    /// The way against gravity.
    up: usize,
    uneven: bool,
}

/// Levels every body a little. Returns whether any was uneven.
pub(super) fn step(
    grid: &mut Grid<'_>,
    gravity: &Gravity,
    draws: Draws,
    machine: &Machine<'_>,
) -> bool {
    if gravity.is_none() {
        return false;
    }
    let offsets = STEPS.map(|(x, y)| x as isize * grid.stride as isize + y as isize);
    let up = STEPS.iter().position(|&(x, y)| (-x, -y) == gravity.down).unwrap_or(0);
    let mut leveller =
        Leveller { grid, gravity, dice: draws.dice(purpose::LEVEL), offsets, up, uneven: false };
    let plain = machine.is_plain();
    with_scan!(machine, scan => leveller.find_bodies(scan, plain));
    leveller.uneven
}

/// Whether `liquid` can press `other` out of its way.
#[inline(always)]
fn is_lighter_fluid(other: u8, liquid: u8) -> bool {
    other < FIRST_DENSE
        || other < liquid && other & MOVING == 0 && kind(other).matter == Matter::Liquid
}

impl Leveller<'_, '_> {
    #[inline(always)]
    fn find_bodies(&mut self, scan: impl Scan, plain: bool) {
        let up = self.offsets[self.up];
        for x in 0..self.grid.size.width {
            let column = self.grid.column(x);
            for top in column.clone().step_by(LANES) {
                let mut worth =
                    if plain { u32::MAX } else { scan.surfaces(&self.grid.tags, top, up) };
                let mut index = top;
                while worth != 0 && index < column.end {
                    if cfg!(feature = "simd") {
                        index += worth.trailing_zeros() as usize;
                        worth >>= worth.trailing_zeros();
                    }
                    let tags = &*self.grid.tags;
                    let tag = tags[index];
                    if tag & FLAGS == 0
                        && index < column.end
                        && kind(tag).matter == Matter::Liquid
                        && is_lighter_fluid(tags[index.wrapping_add_signed(up)], tag)
                        && self.level_body(index, column.start)
                    {
                        // Cells have moved since the scan.
                        worth = u32::MAX >> (index - top);
                    }
                    (worth, index) = (worth >> 1, index + 1);
                }
            }
            self.grid.tags[column].iter_mut().for_each(|tag| *tag &= !ACTED);
        }
    }

    /// Walks round the body that has a surface at `start`, and marks its surface from `ahead` on.
    /// Returns whether it was uneven.
    #[inline(never)]
    fn level_body(&mut self, start: usize, ahead: usize) -> bool {
        let liquid = self.grid.tags[start];
        let (mut surfaces, mut openings) = (Least(BinaryHeap::new()), Least(BinaryHeap::new()));
        let (mut index, mut place, mut way) = (start, self.grid.place(start), self.up);
        let go = |(x, y): (i32, i32), way: usize| (x + STEPS[way].0, y + STEPS[way].1);
        loop {
            let outside = index.wrapping_add_signed(self.offsets[way]);
            if is_lighter_fluid(self.grid.tags[outside], liquid) {
                let end = |index: usize, level: i32| End {
                    level,
                    lot: self.dice.roll(index as u32) as u16,
                    way: way as u8,
                    index: index as u32,
                };
                if let Some((level, _)) = self.opening(outside, go(place, way), liquid) {
                    openings.offer(end(outside, level - self.outlet(outside, way, liquid)));
                }
                if way == self.up {
                    if let Some((level, _)) = self.surface(index, place, liquid) {
                        surfaces.offer(Reverse(end(index, level)));
                    }
                    self.grid.tags[index] |= if index >= ahead { ACTED } else { 0 };
                }
            }
            // Along the edge, round a corner, or into one.
            let (along, tags) = ((way + 1) % 4, &*self.grid.tags);
            let next = index.wrapping_add_signed(self.offsets[along]);
            let corner = next.wrapping_add_signed(self.offsets[way]);
            (index, place, way) =
                match (tags[next] & !ACTED == liquid, tags[corner] & !ACTED == liquid) {
                    (false, _) => (index, place, along),
                    (true, false) => (next, go(place, along), way),
                    (true, true) => (corner, go(go(place, along), way), (way + 3) % 4),
                };
            if (index, way) == (start, self.up) {
                break;
            }
        }
        let mut surfaces = surfaces.sorted().map(|Reverse(end)| end).peekable();
        let mut uneven = false;
        for opening in openings.sorted() {
            let Some(head) = surfaces
                .peek()
                .map(|surface| surface.level - opening.level)
                .filter(|&head| head > 0)
            else {
                break;
            };
            uneven |= self.press(&mut surfaces, opening, head, liquid);
        }
        self.uneven |= uneven;
        uneven
    }

    /// The level of a cell that the body could fill, and the gas that would make room: itself,
    /// or the top of the column of lighter liquid that stands in it.
    #[inline]
    fn opening(&self, index: usize, place: (i32, i32), liquid: u8) -> Option<(i32, usize)> {
        let (tags, height) = (&*self.grid.tags, self.gravity.height(place));
        let cover = tags[index] & !ACTED;
        if cover < FIRST_DENSE {
            return Some((height, index));
        }
        let above = |cells: i32| index.wrapping_add_signed(self.offsets[self.up] * cells as isize);
        let depth = (1..DEEPEST).find(|&cells| tags[above(cells)] & !ACTED != cover)?;
        (tags[above(depth)] < FIRST_DENSE && is_lighter_fluid(cover, liquid))
            .then(|| (height + self.weight(cover, depth, liquid), above(depth)))
    }

    /// The level of a surface cell, and the cell that gas would take: itself, or the top of the
    /// column of lighter liquid on it.
    #[inline]
    fn surface(&self, index: usize, (x, y): (i32, i32), liquid: u8) -> Option<(i32, usize)> {
        let (up, (dx, dy)) = (self.offsets[self.up], STEPS[self.up]);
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
    fn outlet(&self, index: usize, way: usize, liquid: u8) -> i32 {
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
    fn press(
        &mut self,
        surfaces: &mut impl Iterator<Item = End>,
        opening: End,
        head: i32,
        liquid: u8,
    ) -> bool {
        let (mut to, way) = (opening.index as usize, usize::from(opening.way));
        let fluidity = i32::from(kind(liquid).element.properties().fluidity);
        let floor = self.grid.tags[to.wrapping_add_signed(-self.offsets[self.up])];
        let spouts = way != self.up && floor & !FLAGS != liquid && self.grid.tags[to] < FIRST_DENSE;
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
