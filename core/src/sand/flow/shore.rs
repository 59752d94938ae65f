//! What liquid that is awake does to its neighbours: it wakes liquid, and it carries grains and
//! bubbles.

use super::super::cell::{SPARE, Velocity};
use super::super::elements::Matter;
use super::super::tag::{MOVING, Tag};
use super::super::version::Version;
use super::cells::{Cells, Place};
use super::course::{CELL, Way};
use super::fluid::HEAVIEST;
use super::fluid::WATER;
use super::masks::{is_asleep, is_awake};
use super::sweep::Sieve;

/// A body of fewer cells than this finds its pressure as quickly as one that has been awake.
const SMALL: u32 = 16;

/// The thickest layer of grains that floats.
const RAFT: i32 = 48;

/// The mass of a bubble, with the liquid that it drags along.
const BUBBLE: u16 = WATER as u16 / 2;

/// The current that bears a grain in one tick, by the masses of both and a draw, in units of which
/// `cell` are a cell a tick. For a grain twice as dense as the liquid it is one to two cells a tick.
pub fn lifting(grain: u16, liquid: u16, cell: i32, roll: u32) -> i32 {
    let least =
        cell * i32::from(grain.saturating_sub(liquid)) / i32::from(liquid.max(1)) + cell / 4;
    least + ((least * (roll >> 8 & 255) as i32) >> 8)
}

impl<V: Version> Cells<'_, '_, V> {
    /// Sets afloat all that takes part in this tick. Returns whether a large body has woken.
    #[inline(never)]
    pub fn spread(&mut self) -> bool {
        let mut woken = 0;
        self.sweep(Sieve::Shore, |cells, index, place| {
            for way in cells.tick.ways {
                match cells.tags[cells.next(index, way)] {
                    _ if !is_awake(cells.tags[index]) => return,
                    other if is_asleep(other) => woken += cells.wake(way.from(place)),
                    other if other.is(Matter::Powder) => cells.carry(index, way.from(place)),
                    other if other.is_gas() && other != Tag::AIR => cells.enclose(way.from(place)),
                    _ => {}
                }
            }
        });
        woken >= SMALL
    }

    /// Wakes all liquid that is connected to a place, and returns how many cells that is.
    #[inline(never)]
    fn wake(&mut self, start: Place) -> u32 {
        let mut woken = 0;
        self.walk(start, 0, |cells, index, place| {
            let tag = cells.tags[index];
            if is_asleep(tag) {
                cells.tags[index] = tag.with(MOVING);
                cells.masses[index] = cells.version.fluid(tag).mass(cells.words[index]);
                cells.region.include(place);
                woken += 1;
            }
            is_asleep(tag)
        });
        woken
    }

    /// Sets a cell of gas afloat if it is a bubble: one of a few, under the liquid. Mere air is
    /// squeezed out instead, unless it has pressure.
    #[inline(never)]
    pub fn enclose(&mut self, place: Place) {
        let (index, up) = (self.index(place), self.tick.pull.down.back());
        let is_gas = |at: &usize| self.tags[*at].is_gas();
        let lid = self.along(index, up).take(3).find(|at| !is_gas(at));
        let neighbours = Way::ALL.map(|way| self.next(index, way));
        if lid.is_some_and(|at| is_awake(self.tags[at]))
            && neighbours.iter().filter(|at| is_gas(at)).count() < 3
        {
            self.masses[index] = BUBBLE;
            self.region.include(place);
        }
    }

    /// A grain goes with the liquid beside it if it floats, is sinking, or is swept off the bed.
    #[inline(never)]
    fn carry(&mut self, liquid: usize, place: Place) {
        let down = self.tick.pull.down;
        let grain = self.index(place);
        if self.is_afloat(grain) {
            return;
        }
        let (above, below) = (self.next(grain, down.back()), self.next(grain, down));
        if is_awake(self.tags[below])
            || self.version.sinks_into(self.tags[liquid], self.tags[grain])
        {
            // All that lies on it goes along, or it would be a lid.
            for place in (0..RAFT).map(|cells| down.back().times(cells, place)) {
                let index = self.index(place);
                if !self.tags[index].is(Matter::Powder) || self.is_afloat(index) {
                    break;
                }
                self.take_along(place);
            }
        } else if is_awake(self.tags[above]) && self.is_swept(grain, above, place) {
            self.courses.iter_mut().for_each(|plane| plane[grain] = plane[above]);
            self.take_along(place);
            self.swap(grain, above);
        } else if self.tick.pull.is_none() {
            self.take_along(place);
        }
    }

    /// Whether the current over a grain lifts it in this tick. A heavier one needs a faster one.
    fn is_swept(&self, grain: usize, above: usize, place: Place) -> bool {
        let Cells { version, tags, words, masses, .. } = self;
        let (own, liquid) =
            (version.fluid(tags[grain]).mass(words[grain]), masses[above] & HEAVIEST);
        // The cell on a rough bed is sheltered, so the one above that counts too.
        let down = self.tick.pull.down;
        let speeds =
            [above, self.next(above, down.back())].map(|at| self.pace(at, 1 - down.axis()));
        speeds[0].max(speeds[1]) > lifting(own, liquid, CELL, self.tick.roll(place))
    }

    fn take_along(&mut self, place: Place) {
        let index = self.index(place);
        let (tag, word) = (self.tags[index], self.words[index]);
        self.masses[index] = self.version.fluid(tag).mass(word);
        // A grain in flight brings its own speed, and only creeps by itself from then on.
        let velocity = Velocity::of(word);
        if velocity.down.abs().max(velocity.side.abs()) > 1 {
            let [xs, ys] = &mut self.courses;
            [xs[index], ys[index]] = self.tick.pull.adopt([xs[index], ys[index]], word as i32, -1);
            self.words[index] = word & !SPARE | Velocity { down: 1, side: 0 }.bits();
        }
        self.region.include(place);
    }
}
