//! How a body of liquid falls asleep, and how heat keeps it awake.
//!
//! Whole cells keep a field trembling for ever. So a census now and then measures each body, and
//! one that has been calm several times in a row loses its momentum.

use super::super::cell::SPARE;
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::tag::{MOVING, Tag};
use super::super::version::Version;
use super::Tick;
use super::calm::Calm;
use super::cells::{Cells, Place};
use super::course::{CELL, Way};
use super::fluid::HEAVIEST;
use super::masks::{is_asleep, is_awake};
use super::sweep::Sieve;

/// The ticks between censuses. They are ticks in which liquids are levelled.
pub const PERIOD: u64 = 16;

/// The calm censuses after which a body sleeps.
const CALM_ENOUGH: u8 = 4;

/// The stages of a cell.
const COUNTED: u16 = 1;
const JUDGED: u16 = 2;

/// What a census finds of one body.
#[derive(Default)]
struct Body {
    cells: u64,
    /// The sum and the highest of its cells' speeds.
    speeds: u64,
    peak: i32,
    calm: Calm,
    is_unstable: bool,
    /// Whether a liquid in it lies on a far heavier one. Each cell that is out of line there is a
    /// large weight, so such a body trembles about twice as hard.
    is_layered: bool,
}

impl Body {
    /// `None` if it is to sleep.
    fn next_calm(&self) -> Option<Calm> {
        if self.is_unstable || self.peak >= 3 * CELL {
            return Some(Calm::default());
        }
        let age = self.calm.age();
        let slow = CELL / 32 + if self.is_layered { 9 } else { 3 } * i32::from(age);
        let is_calm = self.peak < 3 * CELL / 2 && self.speeds < self.cells * slow as u64;
        let streak = if is_calm { self.calm.streak() + 1 } else { 0 };
        (streak < CALM_ENOUGH).then(|| Calm::new(age + 1, streak))
    }
}

impl<V: Version> Cells<'_, '_, V> {
    /// Returns whether a body has fallen asleep.
    #[inline(never)]
    pub fn census(&mut self) -> bool {
        let mut has_slept = false;
        self.sweep(Sieve::All, |cells, index, start| {
            if cells.mark(index).stage == 0 {
                let calm = cells.measure(start).next_calm();
                cells.judge(start, calm);
                has_slept |= calm.is_none();
            }
        });
        has_slept
    }

    #[inline(never)]
    fn measure(&mut self, start: Place) -> Body {
        let (mut body, pull) = (Body::default(), self.tick.pull);
        let up = self.next(0, pull.down.back());
        self.walk(start, COUNTED, |cells, index, place| {
            if !cells.is_afloat(index) || cells.mark(index).stage != 0 {
                return false;
            }
            let mut speeds = [cells.pace(index, 0), cells.pace(index, 1)];
            // A drop at rest gains speed for some ticks before it finds that it cannot fall.
            for axis in (0..2).filter(|&axis| pull.gain[axis] != 0 && !cells.nodes.is_full(place)) {
                if !cells.is_gas(cells.next(index, Way::of(axis, pull.gain[axis]))) {
                    speeds[axis] = 0;
                }
            }
            // What is slow for water is fast for lava.
            let drag = i32::from(cells.version.fluid(cells.tags[index]).drag);
            let (above, mass) = (index.wrapping_add(up), |at: usize| cells.masses[at] & HEAVIEST);
            body.is_layered |= mass(index) > 4 * mass(above)
                && [index, above].iter().all(|&at| is_awake(cells.tags[at]));
            body.cells += 1;
            body.speeds += (((speeds[0] + speeds[1]) * (64 + drag)) >> 6) as u64;
            body.peak = body.peak.max(speeds[0]).max(speeds[1]);
            body.calm = Calm(body.calm.0.max(cells.nodes.calms[cells.nodes.at(place)]));
            body.is_unstable |=
                !pull.is_none() && is_unstable(cells.version, cells.tags, cells.words, index, up);
            true
        });
        body
    }

    #[inline(never)]
    fn judge(&mut self, start: Place, calm: Option<Calm>) {
        self.walk(start, JUDGED, |cells, index, place| {
            if cells.mark(index).stage != COUNTED {
                return false;
            }
            let (node, tag) = (cells.nodes.at(place), cells.tags[index]);
            cells.nodes.calms[node] = calm.unwrap_or_default().0;
            if calm.is_none() {
                cells.courses.iter_mut().for_each(|plane| plane[index] = 0);
                if is_awake(tag) {
                    (cells.tags[index], cells.words[index]) =
                        (tag.without(MOVING), cells.words[index] & !SPARE);
                }
            }
            true
        });
    }
}

/// Whether heat has made a cell of liquid much lighter than the same liquid two cells above it.
#[inline(always)]
fn is_unstable<V: Version>(
    version: V,
    tags: &[V::Tag],
    words: &[u32],
    index: usize,
    up: usize,
) -> bool {
    let (tag, between) = (tags[index].bare(), index.wrapping_add(up));
    let above = between.wrapping_add(up);
    if tags[between].bare() != tag
        || tags[above].bare() != tag
        || version.kind(tag).matter != Matter::Liquid
    {
        return false;
    }
    let [own, other] = [index, above].map(|at| u32::from(version.fluid(tag).mass(words[at])));
    other > own + own / 100
}

/// Wakes sleeping liquid that has warmth under cold.
#[inline(never)]
pub(super) fn wake_unstable<V: Version>(grid: &mut Grid<'_, V>, tick: &Tick<'_>) {
    let up = -tick.gravity.offsets(grid.stride).0 as usize;
    for column in (0..grid.size.width).filter(|_| !tick.pull.is_none()) {
        let rows = grid.column(column);
        if grid.tags[rows.clone()].iter().fold(false, |any, &tag| any | is_asleep(tag)) {
            for index in rows {
                if is_asleep(grid.tags[index])
                    && is_unstable(grid.version, &grid.tags, &grid.words, index, up)
                {
                    grid.wake(index);
                }
            }
        }
    }
}
