//! Pressure: what makes connected vessels level and a full tank spout.
//!
//! The outline of each body of liquid at rest is walked once, which needs no memory but the mark
//! on its surface cells. Its highest surface cells then move to its lowest openings. Every such
//! move lowers the potential energy, so a level pool is left alone.

mod press;
mod shores;

use core::cmp::Reverse;

use self::shores::{Route, Shores};
use super::atmosphere::Atmosphere;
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
    shores: Shores,
    /// Gas that lies under the body, or where it is pressed.
    outlet: Option<usize>,
    /// The highest edge of the last outline.
    summit: Option<End>,
}

impl Ends {
    /// How far its highest surface is above its lowest opening.
    fn head(&self) -> Option<i32> {
        let ends = self.surfaces.0.first().zip(self.openings.0.first());
        ends.map(|(Reverse(surface), opening)| surface.level - opening.level)
    }

    /// Whether a body with some head is too far from rest for the leveller.
    fn needs_flow(&self, head: Option<i32>) -> bool {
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
    atmosphere: Atmosphere<'l, 'a>,
    route: Route,
    gravity: &'l Gravity,
    dice: Dice,
    offsets: [isize; 4],
    /// The way against gravity.
    up: usize,
    duty: Duty,
    uneven: bool,
}

/// Levels every body a little. Returns whether any was uneven.
pub(super) fn step<'a, V: Version>(
    grid: &mut Grid<'a, V>,
    gravity: &Gravity,
    draws: Draws,
    duty: Duty,
    atmosphere: Atmosphere<'_, 'a>,
    machine: &Machine<'_>,
) -> bool {
    if gravity.is_none() {
        return false;
    }
    let offsets = STEPS.map(|(x, y)| x as isize * grid.stride as isize + y as isize);
    let up = STEPS.iter().position(|&(x, y)| (-x, -y) == gravity.down).unwrap_or(0);
    let mut leveller = Leveller {
        grid,
        atmosphere,
        route: Route::default(),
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

    /// Levels the body that has a top at `start`, and marks its top from `ahead` on.
    #[inline(never)]
    fn level_body(&mut self, start: usize, ahead: usize) {
        let (liquid, mut ends) = (self.grid.tags[start].bare(), Ends::default());
        self.route = Route::default();
        self.walk_out(&mut ends, start, ahead);
        let is_closed = self.has_closed() && ends.shores.are_closed();
        let steepest = is_closed.then(|| self.steepest(&ends.shores, liquid)).flatten();
        let head = steepest.map(|(_, head)| head).or(ends.head());
        if self.duty() == Duty::Watch && ends.needs_flow(head) {
            return self.grid.wake(start);
        }
        #[cfg(feature = "air")]
        if self.duty() == Duty::Level && is_closed && self.gulp(&ends.shores, ends.outlet) {
            return self.uneven = true;
        }
        if let Some((route, 1..)) = steepest {
            (self.route, ends) = (route, Ends::default());
            self.walk_out(&mut ends, start, ahead);
            let cells = head.and_then(|head| head.checked_div(2 * route.stiffness));
            ends.surfaces.0.truncate(cells.map_or(MOST, |cells| 1 + cells as usize));
        }
        self.uneven |= self.even_out(&mut ends, liquid);
    }

    /// Whether any gas is shut in. For a version that cannot have it, the compiler knows.
    #[inline(always)]
    fn has_closed(&self) -> bool {
        V::HAS_HEAVY_PASSES && self.atmosphere.has_closed()
    }

    /// Notes a surface or an opening at some gas. Returns whether it is on the route.
    #[inline(always)]
    fn note_shore(
        &self,
        ends: &mut Ends,
        index: usize,
        surface: Option<i32>,
        opening: Option<i32>,
    ) -> bool {
        if !self.has_closed() {
            return true;
        }
        let Some(gas) = self.atmosphere.spring(|| self.grid.place(index)) else { return false };
        ends.shores.note(gas, surface.map(|level| (level, index)), opening);
        gas.id == if surface.is_some() { self.route.from } else { self.route.to }
    }

    /// Walks an outline. If that goes round something inside the body that holds gas, such as a
    /// diving bell, it goes on with those above it until it has walked the outer one.
    #[cfg_attr(not(feature = "air"), inline(always))]
    fn walk_out(&mut self, ends: &mut Ends, mut start: usize, mut ahead: usize) {
        loop {
            self.walk(ends, start, ahead);
            let is_inner = |summit: &End| usize::from(summit.way) != self.up;
            let summit =
                ends.summit.take().filter(|_| self.has_closed() && ends.shores.hold_much());
            let Some(summit) = summit.filter(is_inner) else { return };
            let (tags, up) = (&*self.grid.tags, self.offsets[self.up]);
            (start, ahead) = (summit.index as usize, usize::MAX);
            while tags[start.wrapping_add_signed(up)].unmarked() == tags[start].bare() {
                start = start.wrapping_add_signed(up);
            }
        }
    }

    #[inline(always)]
    fn walk(&mut self, ends: &mut Ends, start: usize, ahead: usize) {
        let liquid = self.grid.tags[start].bare();
        let (mut index, mut place, mut way) = (start, self.grid.place(start), self.up);
        loop {
            self.note_edge(ends, index, place, way, liquid);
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
        if self.has_closed() && way % 2 == self.up % 2 {
            // Of a cell's two edges, the upper is higher.
            let (up, (x, y)) = (STEPS[self.up], place);
            let level = 2 * (x * up.0 + y * up.1) + i32::from(way == self.up);
            ends.summit =
                ends.summit.max(Some(End { level, lot: 0, way: way as u8, index: index as u32 }));
        }
        if other.into() != ends.stretch.other {
            ends.stretch = Stretch { other: other.into(), ..Stretch::default() };
        }
        if (self.duty() == Duty::Watch || self.has_closed())
            && way != self.up
            && self.gives_way(index, way, liquid)
        {
            *(if way == self.up ^ 2 { &mut ends.hangs } else { &mut ends.leaks }) = true;
            let under = self.grid.tags[outside.wrapping_add_signed(-self.offsets[self.up])];
            if other.is_gas() && (way == self.up ^ 2 || under.is_gas()) {
                ends.outlet = Some(outside);
            }
        }
        if other.is_solid() && way == self.up && self.duty() == Duty::Level && !self.grid.has_air()
        {
            ends.roof = ends.roof.max(Some(end((index, place), self.gravity.height(place))));
        }
        if !self.is_lighter_fluid(other, liquid) {
            return;
        }
        if let Some((level, gas)) = self.opening(outside, beyond, liquid) {
            let level = level - self.outlet(outside, way, liquid);
            if self.note_shore(ends, gas, None, Some(level)) {
                ends.openings.offer(end((outside, beyond), level));
            }
        }
        if way == self.up
            && let Some((level, top)) = self.surface(index, place, liquid)
            && self.note_shore(ends, top.wrapping_add_signed(self.offsets[way]), Some(level), None)
        {
            ends.surfaces.offer(Reverse(end((index, place), level + self.route.bias)));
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
