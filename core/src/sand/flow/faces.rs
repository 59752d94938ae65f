//! The faces between nodes, and the momentum that cells give them.
//!
//! Two *tracks* cross a face. A track is the pair of cells that touch it from either side, and is
//! open if neither is blocked.

use super::super::grid::Grid;
use super::super::lanes::{Lanes, runs};
use super::super::version::Version;
use super::course::{CELL, MAX_SPEED, course, debt, speed};
use super::fluid::HEAVIEST;
use super::fluid::WATER;
use super::nodes::{FULL, Nodes, WET, corner};
use super::region::parts;
use super::{Flow, Tick};

/// The bits of a mobility that are a fraction.
pub const MOBILITY_BITS: u32 = 9;

/// A face counts as no lighter than this, or the last drop in it would be shot away.
const LIGHTEST: i32 = WATER / 2;

/// The marks of a face: a [nozzle](super::nozzle) has held it back, and a jet starts at it.
pub const HELD: i32 = 4;
pub const JET: i32 = 8;

#[derive(Clone, Copy)]
pub struct Face<L> {
    /// The speed of its cells, by their masses.
    pub gathered: L,
    /// That, after gravity and pressure.
    pub speed: L,
    /// Its mobility times 16, its marks, and a bit for each open track.
    pub response: L,
}

impl<L: Lanes> Face<L> {
    #[inline(always)]
    pub fn load(zero: L, speeds: &[i32], responses: &[u16], node: usize) -> Self {
        let both = zero.load(speeds, node);
        Self { gathered: debt(both), speed: speed(both), response: zero.load(responses, node) }
    }

    #[inline(always)]
    pub fn store_speeds(self, speeds: &mut [i32], node: usize) {
        course(self.speed, self.gathered).store(speeds, node);
    }

    /// How many are open.
    #[inline(always)]
    pub fn tracks(self) -> L {
        (self.response & 1) + (self.response >> 1 & 1)
    }

    /// The speed that it gains for each unit of pressure across it.
    #[inline(always)]
    pub fn mobility(self) -> L {
        self.response >> 4
    }

    /// After a pressure that is so much higher before it than behind it.
    #[inline(always)]
    pub fn pushed(self, difference: L, limit: i32) -> Self {
        let push = (difference.within(1 << 19) * self.mobility()).shift_round(MOBILITY_BITS);
        Self { speed: (self.speed + push).within(limit), ..self }
    }
}

#[inline(always)]
fn mobility<L: Lanes>(tracks: L, mass: L) -> L {
    (tracks * (WATER << MOBILITY_BITS)).over(mass.most(mass.splat(LIGHTEST)))
}

/// All that the faces across one axis are made from.
struct Gatherer<'g> {
    axis: usize,
    masses: &'g [u16],
    courses: &'g [i32],
    forms: &'g [u8],
    pressures: &'g [i32],
    /// The distances between columns of cells, and between nodes along the axis.
    stride: usize,
    step: usize,
    gain: i32,
}

/// Sums over the cells of a face that are afloat.
struct Sums<L> {
    cells: L,
    mass: L,
    momentum: L,
    debt: L,
}

impl Gatherer<'_> {
    /// A short cut for one face between two full nodes that are all open.
    #[inline(never)]
    fn face_inside(&self, node: usize, corner: usize) -> Option<Face<i32>> {
        if i32::from(self.forms[node - self.step] & self.forms[node]) & (FULL | 15) != FULL | 15 {
            return None;
        }
        let first = if self.axis == 0 { corner - self.stride } else { corner - 1 };
        let (mut mass, mut momentum) = (0, 0);
        for at in [first, first + 1, first + self.stride, first + self.stride + 1] {
            let own = i32::from(self.masses[at] & HEAVIEST);
            (mass, momentum) = (mass + own, momentum + own * speed(self.courses[at]));
        }
        let (gathered, mobility) = (momentum.over(mass), mobility(2, mass));
        let face = Face { gathered, speed: gathered + self.gain, response: 3 | mobility << 4 };
        Some(face.pushed(self.pressures[node - self.step] - self.pressures[node], 2 * MAX_SPEED))
    }

    /// The faces before some nodes, the first of which has its first cell at `corner`.
    #[inline(always)]
    fn face<L: Lanes>(&self, zero: L, node: usize, corner: usize) -> Face<L> {
        let (before, behind) =
            (zero.load(self.forms, node - self.step), zero.load(self.forms, node));
        let open = match self.axis {
            0 => before >> 2 & behind & 3,
            _ => before >> 1 & behind & 1 | before >> 2 & behind >> 1 & 2,
        };
        if !(before | behind).have(WET).any() {
            return Face { gathered: zero, speed: zero, response: open };
        }
        let (sums, is_pressed) = (self.sums(open, corner), (before | behind).have(FULL));
        let is_at_work = open.have(3) & (is_pressed | sums.cells.is_above(0));
        let mut face = Face { gathered: zero, speed: zero, response: open };
        if !is_at_work.any() {
            return face;
        }
        face.gathered = sums.momentum.over(sums.mass);
        face.speed = (face.gathered + self.gain) & is_at_work;
        let (upper, lower) = if self.gain > 0 { (before, behind) } else { (behind, before) };
        let is_top = (lower & !upper).have(FULL) & sums.cells.is_above(0);
        if self.gain != 0 && is_top.any() {
            face.speed = face.speed - (self.burden(face, &sums) & is_top);
        }
        face.response = open | (mobility(face.tracks(), sums.mass) & is_pressed) << 4;
        let drop = zero.load(self.pressures, node - self.step) - zero.load(self.pressures, node);
        face.pushed(drop, 2 * MAX_SPEED)
    }

    #[inline(always)]
    fn sums<L: Lanes>(&self, open: L, corner: usize) -> Sums<L> {
        let zero = open.splat(0);
        let mut sums = Sums { cells: zero, mass: zero, momentum: zero, debt: zero };
        let first = if self.axis == 0 { corner - self.stride } else { corner - 1 };
        for column in 0..2 {
            let top = first + column * self.stride;
            let (masses, courses) =
                (zero.load_pairs(self.masses, top), zero.load_pairs(self.courses, top));
            for row in 0..2 {
                let track = if self.axis == 0 { row } else { column };
                let mass = masses[row] & i32::from(HEAVIEST) & open.have(1 << track);
                let is_afloat = mass.is_above(0);
                sums = Sums {
                    cells: sums.cells - is_afloat,
                    mass: sums.mass + mass,
                    momentum: sums.momentum + mass * speed(courses[row]),
                    debt: sums.debt + (debt(courses[row]) & is_afloat),
                };
            }
        }
        sums
    }

    /// Whole cells tell of a rising surface late, and a late restoring force feeds waves. So the
    /// face on top bears the weight of what is about to cross it.
    #[inline(always)]
    fn burden<L: Lanes>(&self, face: Face<L>, sums: &Sums<L>) -> L {
        let mut share = sums.cells.splat(256);
        for cells in 2..=4 {
            share = sums.cells.is(cells).select(share.splat(256 / cells), share);
        }
        let rise = (face.gathered + (sums.debt * share).shift_round(8)).within(CELL);
        let weight = (self.gain.abs() << 12) / CELL;
        ((rise * face.tracks() * share).shift_round(8) * weight).shift_round(12)
    }
}

impl Flow<'_> {
    /// Gives the faces their speeds, after gravity and the pressure of the last tick.
    #[inline(never)]
    pub(super) fn gather<V: Version>(&mut self, grid: &Grid<'_, V>, tick: &Tick<'_>) {
        let Nodes { stride: high, forms, speeds, responses, pressures, .. } = &mut self.nodes;
        let (high, stride, region) = (*high, grid.stride, &self.region);
        let gatherers = [(0, high), (1, 1)].map(|(axis, step)| {
            let (courses, gain) = (&*self.courses[axis], tick.pull.gain[axis]);
            Gatherer { axis, masses: &self.masses, courses, forms, pressures, stride, step, gain }
        });
        let planes = gatherers.iter().zip(speeds.iter_mut().zip(responses));
        let jobs = planes.flat_map(|(gatherer, (speeds, responses))| {
            let parts = parts(speeds, high, high).zip(parts(responses, high, high));
            parts.enumerate().map(move |part| (gatherer, part))
        });
        tick.machine.each(jobs, |(gatherer, (job, (speeds, responses)))| with_lanes!(tick.machine, tick.is_wide, zero => {
            for (own, column) in region.job(job).enumerate() {
                for (row, _) in runs(zero, region.near(column).rows(), region.high - 1) {
                    let (node, corner) = (column * high + row, corner(column, row, stride));
                    if tick.is_scalar(zero) && let Some(face) = gatherer.face_inside(node, corner) {
                        face.store_speeds(speeds, own * high + row);
                        face.response.store(responses, own * high + row);
                        continue;
                    }
                    let face = gatherer.face(zero, node, corner);
                    face.store_speeds(speeds, own * high + row);
                    face.response.store(responses, own * high + row);
                }
            }
        }));
    }
}
