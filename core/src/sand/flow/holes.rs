//! How the hole that a step has left is filled from upstream, and so on until it comes out at a
//! surface that recedes. A whole streamline thus moves by one cell.

use super::super::tag::Tag;
use super::super::version::Version;
use super::cells::Cells;
use super::course::{CELL, Way, debt, paid, speed};
use crate::math::mix;

/// What counts against filling a hole against one's own speed.
const WRONG_WAY: i32 = 2 * CELL;

/// A hole notes its place after so many steps, to find out whether it goes round in a circle.
const LAP: u32 = 16;

struct Hole {
    index: usize,
    /// The way of the cell that has left it.
    last: Way,
    steps: u32,
    noted: usize,
    /// How often it has come by the place that it had noted.
    circles: u32,
    /// The step until which it drifts, to leave the last circle.
    drifting: u32,
}

/// How willing a cell is to take a step, given its course along that axis.
#[inline(always)]
fn willingness(course: i32, way: Way) -> i32 {
    let (speed, debt) = (way.sign() * speed(course), way.sign() * debt(course));
    debt + (speed >> 3) - (speed >> 31 & WRONG_WAY)
}

impl Hole {
    #[inline(always)]
    fn go(&mut self, index: usize, way: Way) {
        if index == self.noted {
            self.circles += 1;
            self.drifting = self.steps + 2 * self.circles;
        }
        self.noted = if self.steps.is_multiple_of(LAP) { index } else { self.noted };
        (self.index, self.last, self.steps) = (index, way, self.steps + 1);
    }
}

impl<V: Version> Cells<'_, '_, V> {
    /// Fills the hole that a step one way has left, and each that this leaves.
    #[inline(never)]
    pub fn fill(&mut self, index: usize, last: Way) {
        let mut hole = Hole { index, last, steps: 0, noted: usize::MAX, circles: 0, drifting: 0 };
        while hole.steps < 2 * self.patience() {
            let is_at_surface = self.is_at_surface(hole.index);
            let Some(way) = self.filling(&hole, is_at_surface) else { return };

            let from = self.next(hole.index, way.back());
            if is_at_surface {
                self.step(from, way);
            } else {
                self.pay(from, way);
                self.swap(from, hole.index);
            }
            hole.go(from, way);
            if !self.tick.machine.is_plain() && !self.tags[from].has(V::Tag::COLORED) {
                self.fill_inside(&mut hole);
            }
        }
    }

    /// The steps after which a hole that has not come out is lost in an eddy, and rises.
    #[inline(always)]
    fn patience(&self) -> u32 {
        4 * (self.width + self.stride) as u32
    }

    /// A hole that only meets another lone hole has not come out.
    #[inline(always)]
    fn is_at_surface(&self, hole: usize) -> bool {
        for way in Way::ALL {
            let next = self.next(hole, way);
            if self.is_gas(next) && self.gas_neighbours(next) > 1 {
                return true;
            }
        }
        false
    }

    /// The way in which a neighbour steps into a hole. At a surface only one that owes the step
    /// does. Inside, the one that minds least has to, and a circle is left by chance.
    #[inline(always)]
    fn filling(&self, hole: &Hole, is_at_surface: bool) -> Option<Way> {
        let mut best = (i32::MIN, None);
        for way in self.tick.ways {
            let from = self.next(hole.index, way.back());
            if way == hole.last.back() || !self.is_afloat(from) {
                continue;
            }
            let score = if is_at_surface {
                self.urge(from, way).map_or(i32::MIN, |(debt, _)| debt)
            } else {
                let drifts = hole.steps < hole.drifting
                    && mix(hole.drifting) % 4 == u32::from(way.0)
                    || hole.steps >= self.patience() && way == self.tick.pull.down;
                willingness(self.courses[way.axis()][from], way)
                    + if drifts { 16 * CELL } else { 0 }
            };
            if score > best.0 {
                best = (score, Some(way));
            }
        }
        best.1
    }

    /// The same for as long as all four neighbours are afloat, without a branch that is hard to
    /// foresee. What is in the hole waits aside meanwhile.
    #[inline(never)]
    fn fill_inside(&mut self, hole: &mut Hole) {
        let patience = self.patience();
        let (len, stride, offsets) = (self.tags.len(), self.stride as u16 as usize, self.offsets);
        let (tags, words, masses) =
            (&mut self.tags[..len], &mut self.words[..len], &mut self.masses[..len]);
        let [xs, ys] = self.courses.each_mut().map(|plane| &mut plane[..len]);
        let at = hole.index;
        let gas = (tags[at], words[at], masses[at], xs[at], ys[at]);
        // The first of the tick's ways has the highest lot.
        let lots = self.tick.ways.map(|way| i32::from(3 - way.0));
        while hole.steps < patience && hole.steps >= hole.drifting {
            let at = hole.index;
            // Said once, this spares the neighbours their checks of indices.
            assert!(stride > 0 && (stride..1 << 30).contains(&at) && at + stride < len);
            let froms = [at - stride, at + stride, at - 1, at + 1];
            if froms.iter().any(|&from| masses[from] == 0) {
                break;
            }
            let mut best = i32::MIN;
            for way in Way::ALL {
                let nth = usize::from(way.0);
                let course = if way.axis() == 0 { xs[froms[nth]] } else { ys[froms[nth]] };
                let bid = willingness(course, way) << 4 | lots[nth] << 2 | nth as i32;
                best = best.max(core::hint::select_unpredictable(
                    way == hole.last.back(),
                    i32::MIN,
                    bid,
                ));
            }
            let way = Way(best as u8 & 3);
            let from = at.wrapping_add_signed(-offsets[usize::from(way.0)]);
            if tags[from].has(V::Tag::COLORED) {
                self.colors[at] = self.colors[from];
            }
            (tags[at], words[at], masses[at]) = (tags[from], words[from], masses[from]);
            let [x, y] = way.unit();
            (xs[at], ys[at]) = (paid(xs[from], x), paid(ys[from], y));
            hole.go(from, way);
        }
        let at = hole.index;
        (tags[at], words[at], masses[at], xs[at], ys[at]) = gas;
    }
}
