//! Pressure: what makes connected vessels level and a full tank spout.
//!
//! The outline of each body of liquid at rest is walked once, which needs no memory but the mark
//! on its surface cells. Its highest surface cells then move to its lowest openings. Every such
//! move lowers the potential energy, so a level pool is left alone.

mod press;

use core::cmp::Reverse;

use super::elements::Matter;
use super::gravity::Gravity;
use super::grid::Grid;
use super::scan::Scan;
use super::tag::{ACTED, FLAGS, MOVING, Tag, clear_acted};
use super::version::Version;
use super::{Draws, purpose};
use crate::Machine;
use crate::math::Dice;

/// Liquids are levelled in one of so many ticks.
pub(super) const PERIOD: u64 = 2;

/// The most cells that one body moves at a time.
const MOST: usize = 48;

/// Under the flow, a body that is further out of level than this is woken, in the units of
/// [`Gravity::height`].
const ROUGH: i32 = 2 * 256 + 128;

/// What is asked of the leveller.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Duty {
    /// All that pressure does, in a world without the flow.
    Level,
    /// To smooth what is nearly level, and to wake the rest for the flow.
    Watch,
    /// To level a little however rough it is, as the flow has just come to rest without doing so.
    #[cfg_attr(not(feature = "flow"), allow(dead_code))]
    Finish,
}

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

/// What the walk round one body has found.
#[derive(Default)]
struct Ends {
    surfaces: Least<Reverse<End>>,
    openings: Least<End>,
    /// The highest cell under a solid.
    roof: Option<End>,
    stretch: Stretch,
    /// A cell of the body, and a lower one of the lighter liquid that lies on it.
    ripple: Option<[usize; 2]>,
    /// Whether gas or light grains lie under the body, and whether gas lies where it is pressed.
    hangs: bool,
    leaks: bool,
    /// The most by which it slopes against a lighter liquid.
    slope: i32,
}

impl Ends {
    /// Whether the body is too far from rest for the leveller.
    fn needs_flow(&self) -> bool {
        let ends = self.surfaces.0.first().zip(self.openings.0.first());
        let head = ends.map(|(Reverse(surface), opening)| surface.level - opening.level);
        self.hangs
            || self.slope > ROUGH
            || head.map_or(self.leaks, |head| head > if self.leaks { 0 } else { ROUGH })
    }
}

/// The part of the outline that the walk is on, along which one thing lies outside.
#[derive(Default)]
struct Stretch {
    other: u32,
    /// Inside, and outside.
    highest: Option<End>,
    lowest: Option<Reverse<End>>,
}

/// Keeps the [`MOST`] least of what it is offered, in order.
struct Least<T>(heapless::Vec<T, MOST>);

impl<T> Default for Least<T> {
    fn default() -> Self {
        Self(heapless::Vec::new())
    }
}

impl<T: Ord> Least<T> {
    #[inline]
    fn offer(&mut self, value: T) {
        if self.0.is_full() && self.0[MOST - 1] > value {
            self.0.pop();
        }
        if !self.0.is_full() {
            let place = self.0.partition_point(|kept| *kept < value);
            let _cannot_be_refused = self.0.insert(place, value);
        }
    }
}

/// The steps in x and y of [`Grid::around`].
const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

const fn stepped((x, y): (i32, i32), way: usize) -> (i32, i32) {
    (x + STEPS[way].0, y + STEPS[way].1)
}

struct Leveller<'l, 'a, V: Version> {
    grid: &'l mut Grid<'a, V>,
    gravity: &'l Gravity,
    dice: Dice,
    offsets: [isize; 4],
    /// The way against gravity.
    up: usize,
    duty: Duty,
    uneven: bool,
}

/// Levels every body a little. Returns whether any was uneven.
pub(super) fn step<V: Version>(
    grid: &mut Grid<'_, V>,
    gravity: &Gravity,
    draws: Draws,
    duty: Duty,
    machine: &Machine<'_>,
) -> bool {
    if gravity.is_none() {
        return false;
    }
    let offsets = STEPS.map(|(x, y)| x as isize * grid.stride as isize + y as isize);
    let up = STEPS.iter().position(|&(x, y)| (-x, -y) == gravity.down).unwrap_or(0);
    let mut leveller = Leveller {
        grid,
        gravity,
        dice: draws.dice(purpose::LEVEL),
        offsets,
        up,
        duty,
        uneven: false,
    };
    let plain = machine.is_plain();
    with_scan!(machine, scan => leveller.find_bodies(scan, plain));
    leveller.uneven
}

impl<V: Version> Leveller<'_, '_, V> {
    /// A constant where it can be one, so that other worlds pay nothing for it.
    #[inline(always)]
    fn duty(&self) -> Duty {
        if cfg!(feature = "flow") && V::HAS_HEAVY_PASSES { self.duty } else { Duty::Level }
    }

    /// Whether `liquid` can press `other` out of its way. Between equal densities, the rank decides.
    #[inline(always)]
    fn is_lighter_fluid(&self, other: V::Tag, liquid: V::Tag) -> bool {
        other.is_gas()
            || other < liquid
                && !other.has(MOVING)
                && self.grid.version.kind(other).matter == Matter::Liquid
    }

    #[inline(always)]
    fn find_bodies(&mut self, scan: impl Scan, plain: bool) {
        let (version, up) = (self.grid.version, self.offsets[self.up]);
        for x in 0..self.grid.size.width {
            let column = self.grid.column(x);
            let mut from = column.start;
            while from < column.end {
                let tags = &*self.grid.tags;
                let is_top = |index: &usize| {
                    let (tag, above) = (tags[*index], tags[index.wrapping_add_signed(up)]);
                    above != tag
                        && !tag.has(FLAGS)
                        && version.kind(tag).matter == Matter::Liquid
                        && (above.is_solid() || self.is_lighter_fluid(above, tag.bare()))
                };
                let found = match plain {
                    true => (from..column.end).find(is_top),
                    false => scan.find_top(version, tags, from..column.end, up, is_top),
                };
                let Some(start) = found else { break };
                self.level_body(start, column.start);
                from = start + 1;
            }
            clear_acted(&mut self.grid.tags[column]);
        }
    }

    /// Walks round the body that has a top at `start`, and marks its top from `ahead` on.
    #[inline(never)]
    fn level_body(&mut self, start: usize, ahead: usize) {
        let liquid = self.grid.tags[start].bare();
        let mut ends = Ends::default();
        let (mut index, mut place, mut way) = (start, self.grid.place(start), self.up);
        loop {
            self.note_edge(&mut ends, index, place, way, liquid);
            if way == self.up && index >= ahead {
                self.grid.tags[index] = self.grid.tags[index].with(ACTED);
            }
            // Round a corner, along the edge, or into a corner.
            let (along, tags) = ((way + 1) % 4, &*self.grid.tags);
            let next = index.wrapping_add_signed(self.offsets[along]);
            let corner = next.wrapping_add_signed(self.offsets[way]);
            (index, place, way) =
                match (tags[next].unmarked() == liquid, tags[corner].unmarked() == liquid) {
                    (false, _) => (index, place, along),
                    (true, false) => (next, stepped(place, along), way),
                    (true, true) => (corner, stepped(stepped(place, along), way), (way + 3) % 4),
                };
            if (index, way) == (start, self.up) {
                break;
            }
        }
        if self.duty() == Duty::Watch && ends.needs_flow() {
            return self.grid.wake(start);
        }
        self.uneven |= self.even_out(&mut ends, liquid);
    }

    /// Whether what lies beside or under a cell cannot hold it for a moment: gas or light grains
    /// under it, or gas beside it where it is pressed by a cliff or at a hole in a wall.
    #[inline(always)]
    fn gives_way(&self, index: usize, way: usize, liquid: V::Tag) -> bool {
        let (tags, up) = (&*self.grid.tags, self.offsets[self.up]);
        let outside = index.wrapping_add_signed(self.offsets[way]);
        let other = tags[outside];
        if way == self.up ^ 2 {
            return !other.is(Matter::Liquid) && self.grid.version.sinks_into(liquid, other);
        }
        let above = |index: usize, cells: isize| tags[index.wrapping_add_signed(cells * up)];
        other.is_gas()
            && above(index, 1).is(Matter::Liquid)
            && (above(outside, 1).is_solid() || above(index, 2).is(Matter::Liquid))
    }

    /// Takes in the edge of a cell of the body that faces `way`.
    #[inline(always)]
    fn note_edge(
        &self,
        ends: &mut Ends,
        index: usize,
        place: (i32, i32),
        way: usize,
        liquid: V::Tag,
    ) {
        let outside = index.wrapping_add_signed(self.offsets[way]);
        let (other, beyond) = (self.grid.tags[outside].unmarked(), stepped(place, way));
        let end = |(index, place): (usize, (i32, i32)), level: i32| End {
            level,
            lot: self.dice.roll(V::key(index, || place)) as u16,
            way: way as u8,
            index: index as u32,
        };
        if other.into() != ends.stretch.other {
            ends.stretch = Stretch { other: other.into(), ..Stretch::default() };
        }
        if self.duty() == Duty::Watch && way != self.up {
            *(if way == self.up ^ 2 { &mut ends.hangs } else { &mut ends.leaks }) |=
                self.gives_way(index, way, liquid);
        }
        if other.is_solid() && way == self.up && self.duty() == Duty::Level {
            ends.roof = ends.roof.max(Some(end((index, place), self.gravity.height(place))));
        }
        if !self.is_lighter_fluid(other, liquid) {
            return;
        }
        if let Some((level, _)) = self.opening(outside, beyond, liquid) {
            ends.openings.offer(end((outside, beyond), level - self.outlet(outside, way, liquid)));
        }
        if way == self.up
            && let Some((level, _)) = self.surface(index, place, liquid)
        {
            ends.surfaces.offer(Reverse(end((index, place), level)));
        }
        let weight = |tag: V::Tag| self.grid.version.kind(tag).weight;
        if !other.is_gas() && weight(other) < weight(liquid) {
            let Stretch { highest, lowest, .. } = &mut ends.stretch;
            *highest = (*highest).max(Some(end((index, place), self.gravity.height(place))));
            *lowest =
                (*lowest).max(Some(Reverse(end((outside, beyond), self.gravity.height(beyond)))));
            if let (Some(high), Some(Reverse(low))) = (*highest, *lowest)
                && high.level > low.level
            {
                ends.ripple = Some([high.index as usize, low.index as usize]);
                ends.slope = ends.slope.max(high.level - low.level);
            }
        }
    }

    /// Moves cells from the highest ends to the lowest, and returns whether any could.
    fn even_out(&mut self, ends: &mut Ends, liquid: V::Tag) -> bool {
        // A full, closed vessel lets in one bubble at a time.
        let is_highest =
            |roof: &End| ends.surfaces.0.iter().all(|surface| surface.0.level < roof.level);
        if let Some(roof) = ends.roof.filter(is_highest) {
            ends.surfaces.offer(Reverse(roof));
        }
        let mut surfaces = ends.surfaces.0.iter().map(|surface| surface.0).peekable();
        let mut uneven = false;
        for &opening in &ends.openings.0 {
            match surfaces.peek().map(|surface| surface.level - opening.level) {
                Some(head @ 1..) => uneven |= self.press(&mut surfaces, opening, head, liquid),
                _ => break,
            }
        }
        if let Some([high, low]) = ends.ripple.filter(|_| !uneven) {
            let (heavy, light) = (self.grid.get(high), self.grid.get(low));
            self.grid.set(high, light);
            self.grid.set(low, heavy);
            return true;
        }
        uneven
    }
}
