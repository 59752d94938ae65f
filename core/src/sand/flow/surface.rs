//! Keeps a calm surface smooth. Its cells step when their own debts say so, which leaves bumps and
//! dents that are too small for the nodes to feel. Like surface tension, this moves them along
//! their row until they join a terrace or cancel.

use super::super::elements::Matter;
use super::super::tag::Tag;
use super::super::version::Version;
use super::cells::{Cells, Place};
use super::course::{CELL, Way};
use super::masks::is_awake;

/// The furthest that a cell is moved.
const REACH: usize = 16;

/// The widest bump or dent.
const WIDEST: usize = 4;

/// How far a drop finds the edge of what it lies on.
const LEDGE: usize = 64;

impl<V: Version> Cells<'_, '_, V> {
    /// The move that smooths the surface at a cell, from one place to another.
    #[inline(always)]
    pub fn smoothing(&self, index: usize, place: Place) -> Option<[Place; 2]> {
        let down = self.tick.pull.down;
        if !is_awake(self.tags[index])
            || !self.is_top(index)
            || self.pace(index, down.axis()) > CELL
        {
            return None;
        }
        let side = Way::of(1 - down.axis(), self.tick.roll(place) as i32);
        let open =
            [side, side.back()].into_iter().find(|&side| self.is_gas(self.next(index, side)))?;
        self.level_bump(index, place, open).or_else(|| self.fill_dent(index, place, open))
    }

    /// Sends a drop that lies on a ledge toward its edge, so that the last film runs off.
    #[inline(always)]
    pub fn run_off(&mut self, index: usize, place: Place) {
        let (down, roll) = (self.tick.pull.down, self.tick.roll(place));
        let is_floor = |at: usize| !self.is_gas(at) && !self.tags[at].is(Matter::Liquid);
        if roll & 0x700 != 0 || !is_awake(self.tags[index]) || !is_floor(self.next(index, down)) {
            return;
        }
        let edge = |side: Way| {
            let ends = |&(_, at): &(usize, usize)| {
                !self.is_gas(at) && !self.is_afloat(at) || !is_floor(self.next(at, down))
            };
            let (cells, at) = self.along(index, side).take(LEDGE).enumerate().find(ends)?;
            (!self.tags[at].is_solid() && self.is_gas(self.next(at, down))).then_some((cells, side))
        };
        let side = Way::of(1 - down.axis(), roll as i32);
        let nearest = [side, side.back()].into_iter().filter_map(edge).min_by_key(|edge| edge.0);
        if let Some((_, side)) = nearest.filter(|_| self.tick.pull.gain[side.axis()] == 0) {
            let (speed, debt) = self.toward(index, side);
            self.set_toward(index, side, speed.max(CELL / 2), debt);
        }
    }

    #[inline(always)]
    fn is_top(&self, index: usize) -> bool {
        self.is_afloat(index) && self.is_gas(self.next(index, self.tick.pull.down.back()))
    }

    /// The length of the terrace that a cell is an end of, if gas lies at its other end too.
    fn terrace(&self, index: usize, inward: Way, longest: usize) -> Option<i32> {
        let is_past = |(_, at): &(i32, usize)| {
            !self.is_top(*at) || self.tags[*at].bare() != self.tags[index].bare()
        };
        let (length, past) = (1..).zip(self.along(index, inward)).take(longest).find(is_past)?;
        self.is_gas(past).then_some(length)
    }

    /// Takes the end of a bump across the gap beside it, into a dent or to the next terrace.
    #[inline(never)]
    fn level_bump(&self, index: usize, place: Place, open: Way) -> Option<[Place; 2]> {
        let down = self.tick.pull.down;
        self.terrace(index, open.back(), WIDEST)
            .filter(|_| self.is_afloat(self.next(index, down)))?;
        let ends = |(_, at): &(i32, usize)| !self.is_gas(*at) || self.is_gas(self.next(*at, down));
        let (cells, at) = (1..).zip(self.along(index, open)).take(REACH).find(ends)?;
        match self.is_gas(at) {
            true => self
                .is_afloat(self.next(self.next(at, down), down))
                .then(|| down.from(open.times(cells, place))),
            false => (cells > 1).then(|| open.times(cells - 1, place)),
        }
        .map(|to| [place, to])
    }

    /// Brings the other end of a cell's terrace to a dent beside the cell.
    #[inline(never)]
    fn fill_dent(&self, index: usize, place: Place, open: Way) -> Option<[Place; 2]> {
        let is_dent =
            |at: &usize| self.is_gas(*at) && self.is_afloat(self.next(*at, self.tick.pull.down));
        self.along(index, open)
            .take(WIDEST + 1)
            .find(|at| !is_dent(at))
            .filter(|&far| !self.is_gas(far))?;
        let length = self.terrace(index, open.back(), REACH)?;
        Some([open.back().times(length - 1, place), open.from(place)])
    }
}
