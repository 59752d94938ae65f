//! What pressure is too coarse for: drops that hit something, and the parting of liquids.

use super::super::tag::{ACTED, Tag};
use super::super::version::Version;
use super::cells::{Cells, Mark, Place};
use super::course::{CELL, HALF, Way, course, debt, speed};
use super::masks::is_awake;
use super::sweep::Sieve;

/// The stage of a cell that has been moved here, and must not be again.
const MOVED: u16 = 3;

/// The 1024ths of its speed that a drop loses in a tick by rubbing, beside its liquid's drag.
const FRICTION: i32 = 32;

/// How often the chance is halved that two liquids in bulk pass through each other.
const COHESION: u32 = 5;

impl<V: Version> Cells<'_, '_, V> {
    #[inline(never)]
    pub fn settle(&mut self) {
        self.sweep(Sieve::Edge, |cells, index, place| {
            if cells.is_afloat(index) && cells.mark(index).stage != MOVED {
                cells.settle_one(index, place);
            }
        });
    }

    #[inline(always)]
    fn settle_one(&mut self, index: usize, place: Place) {
        // No pressure acts on a drop.
        let (is_drop, mut has_landed) = (!self.nodes.is_full(place), false);
        for axis in 0..2 {
            has_landed |= self.collide(index, axis, is_drop) == Some(self.tick.pull.down);
        }
        if is_drop {
            self.give_way(index, place);
        }
        if self.tick.pull.is_none() || self.sink(index, place) || self.gulp(index, place) {
            return;
        }
        if has_landed {
            self.slide_off(index, place);
        }
        if is_drop {
            self.run_off(index, place);
        }
        if let Some([from, to]) = self.smoothing(index, place) {
            self.shift(self.index(from), to);
        }
    }

    /// Forgives a debt that something is in the way of. Returns the way in which a drop has hit it.
    #[inline(always)]
    fn collide(&mut self, index: usize, axis: usize, is_drop: bool) -> Option<Way> {
        let way = Way::of(axis, debt(self.courses[axis][index]));
        let ((own, owed), ahead) = (self.toward(index, way), self.next(index, way));
        if owed <= HALF || self.is_gas(ahead) || self.is_afloat(ahead) && (owed <= CELL || !is_drop)
        {
            return None;
        }
        if !is_drop {
            self.set_toward(index, way, own, HALF);
            return None;
        }
        let limit = if self.is_afloat(ahead) { self.toward(ahead, way).0 } else { 0 };
        self.set_toward(index, way, own.min(limit), HALF);
        let drag = i32::from(self.version.fluid(self.tags[index]).drag) + FRICTION;
        let sliding = &mut self.courses[1 - axis][index];
        *sliding = course(speed(*sliding) * (1024 - drag) / 1024, debt(*sliding));
        Some(way)
    }

    /// Sends aside a drop that stands in the way of the liquid's body, uphill if there is one.
    #[inline(always)]
    fn give_way(&mut self, drop: usize, place: Place) {
        let is_pushed = |way: &Way| {
            let behind = self.next(drop, way.back());
            self.is_afloat(behind)
                && self.toward(behind, *way).1 > CELL
                && self.nodes.is_full(way.back().from(place))
        };
        let Some(axis) = self.tick.ways.into_iter().find(is_pushed).map(|way| 1 - way.axis())
        else {
            return;
        };
        let uphill = match self.tick.pull.gain[axis] {
            0 => Way::of(axis, self.tick.roll(place) as i32),
            gain => Way::of(axis, -gain),
        };
        let is_free = |way: &Way| self.is_gas(self.next(drop, *way));
        if let Some(way) = [uphill, uphill.back()].into_iter().find(is_free) {
            self.set_toward(drop, way, HALF, CELL);
        }
    }

    /// Lets a liquid take the place of something lighter under it, and returns whether it has.
    #[inline(always)]
    fn sink(&mut self, index: usize, place: Place) -> bool {
        let down = self.tick.pull.down;
        let (below, tag) = (self.next(index, down), self.tags[index]);
        let medium = self.tags[below];
        if medium >= tag.bare() || !is_awake(tag) {
            return false;
        }
        let sinks = match medium.is_gas() {
            true => {
                self.nodes.is_full(place)
                    && !medium.has(ACTED)
                    && (medium != Tag::AIR || self.is_submerged(down.from(place)))
            }
            false => {
                self.is_afloat(below)
                    && self.mark(below).stage != MOVED
                    && self.version.sinks_into(tag, medium)
            }
        };
        // The thicker of the two sets the pace.
        let fluidity = self.version.kind(tag).fluidity.min(self.version.kind(medium).fluidity);
        let pace = if sinks && !medium.is_gas() && self.is_in_bulk(index) && self.is_in_bulk(below)
        {
            COHESION
        } else {
            0
        };
        if !sinks || self.tick.roll(place) >> (24 - pace) >= u32::from(fluidity) {
            return false;
        }
        self.shift(index, down.from(place));
        self.tags[index] = medium.with(ACTED);
        true
    }

    /// Whether most of a cell's neighbours are like it. The bulk of a liquid holds together, and
    /// rises or sinks as a plume.
    fn is_in_bulk(&self, index: usize) -> bool {
        let is_like =
            |way: &Way| self.tags[self.next(index, *way)].rank() == self.tags[index].rank();
        Way::ALL.iter().filter(|way| is_like(way)).count() >= 2
    }

    /// Whether air at a place is a bubble, and not a gap in a falling stream.
    fn is_submerged(&self, place: Place) -> bool {
        let node = self.nodes.at(place);
        self.nodes.is_full(place)
            && (self.nodes.pressures[node] > self.tick.pull.weight()
                || self.nodes.calm(node).streak() > 0)
    }

    /// Lets a bubble into a closed vessel whose liquid hangs still over a hole, or stands beside
    /// one. Returns whether it has.
    #[inline(always)]
    fn gulp(&mut self, index: usize, place: Place) -> bool {
        let (node, down) = (self.nodes.at(place), self.tick.pull.down);
        if self.nodes.calm(node).streak() == 0 || self.tags[index].is_gas() {
            return false;
        }
        let is_pressed = self.is_afloat(self.next(index, down.back()));
        let is_hole = |way: &Way| {
            let outside = self.next(index, *way);
            self.tags[outside].is_gas()
                && (*way == down
                    || is_pressed && self.tags[self.next(outside, down.back())].is_solid())
        };
        let side = Way::of(1 - down.axis(), self.tick.roll(place) as i32);
        let hole = [down, side].into_iter().find(is_hole);
        hole.inspect(|way| self.shift(index, way.from(place))).is_some()
    }

    /// A drop that has landed slides down diagonally, so that drops do not stack.
    fn slide_off(&mut self, index: usize, place: Place) {
        let (down, roll) = (self.tick.pull.down, self.tick.roll(place));
        if roll & 255 >= u32::from(self.version.kind(self.tags[index]).fluidity) {
            return;
        }
        let side = Way::of(1 - down.axis(), roll as i32);
        let is_free = |side: &Way| {
            let beside = self.next(index, *side);
            self.is_gas(beside) && self.is_gas(self.next(beside, down))
        };
        if let Some(side) = [side, side.back()].into_iter().find(is_free) {
            self.shift(index, down.from(side.from(place)));
        }
    }

    fn shift(&mut self, from: usize, place: Place) {
        let to = self.index(place);
        self.swap(from, to);
        for index in [from, to] {
            if self.is_afloat(index) {
                self.set_mark(index, Mark { stage: MOVED, came: Way(0) });
            }
        }
        self.region.include(place);
    }
}
