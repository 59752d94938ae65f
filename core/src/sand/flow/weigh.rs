//! What passes between the grid's cells and the flow's own planes, at both ends of a tick.

use super::fluid::HEAVIEST;
use core::ops::Range;

use super::super::cell::SPARE;
use super::super::grid::Grid;
use super::super::lanes::{Lanes, runs};
use super::super::tag::Tag;
use super::super::version::Version;
use super::course::{MAX_DEBT, course, debt, speed};
use super::masks::are_awake;
use super::region::parts;
use super::{Flow, Tick, fluid, scalar};

impl Flow<'_> {
    /// Gives the liquid that is awake its mass, and the speed that other passes have given it.
    #[inline(never)]
    pub(super) fn weigh<V: Version>(&mut self, grid: &Grid<'_, V>, tick: &Tick<'_>) {
        let (region, stride, fluids) = (&self.region, grid.stride, grid.version.table().fluids);
        let [xs, ys] = self.courses.each_mut().map(|plane| parts(plane, stride, 2 * stride));
        let jobs = parts(&mut self.masses, stride, 2 * stride).zip(xs.zip(ys)).enumerate();
        let (tags, words) = (&*grid.tags, &*grid.words);
        tick.machine.each(jobs, |(job, (masses, (xs, ys)))| with_lanes!(tick.machine, tick.is_wide, zero => {
            for (own, column, rows) in region.cell_job(job) {
                if tick.is_scalar(zero) {
                    let [from, to] = [column, own].map(|nth| within(&rows, nth * stride));
                    let (words, masses) = (&words[from.clone()], &mut masses[to.clone()]);
                    scalar::weigh(&tags[from], words, fluids, masses);
                    scalar::adopt(&tick.pull, words, masses, [&mut xs[to.clone()], &mut ys[to]]);
                    continue;
                }
                for (row, _) in runs(zero, rows, stride) {
                    let (from, to) = (column * stride + row, own * stride + row);
                    let (tag, word) = (zero.load(tags, from), zero.load(words, from));
                    let is_awake = are_awake::<V::Tag, _>(tag);
                    let ranks = tag >> V::Tag::RANK_SHIFT;
                    let weights = ranks.look_up(is_awake, |rank| fluids[rank as usize].weights());
                    (fluid::weigh(weights, word) & is_awake).store(masses, to);
                    let courses = [zero.load(xs, to), zero.load(ys, to)];
                    let [x, y] = tick.pull.adopt(courses, word, is_awake);
                    x.store(xs, to);
                    y.store(ys, to);
                }
            }
        }));
    }

    /// Tells the other passes how fast the liquid is, and forgives the debts that are too large.
    #[inline(never)]
    pub(super) fn publish<V: Version>(&mut self, grid: &mut Grid<'_, V>, tick: &Tick<'_>) {
        let (region, stride, tags) = (&self.region, grid.stride, &*grid.tags);
        let [xs, ys] = self.courses.each_mut().map(|plane| parts(plane, stride, 2 * stride));
        let jobs = parts(&mut self.masses, stride, 2 * stride).zip(xs.zip(ys));
        let jobs = jobs.zip(parts(&mut grid.words, stride, 2 * stride)).enumerate();
        tick.machine.each(jobs, |(job, ((masses, (xs, ys)), words))| with_lanes!(tick.machine, tick.is_wide, zero => {
            for (own, column, rows) in region.cell_job(job) {
                if tick.is_scalar(zero) {
                    let [from, to] = [column, own].map(|nth| within(&rows, nth * stride));
                    let (cells, masses) = ((&tags[from], &mut words[to.clone()]), &mut masses[to.clone()]);
                    scalar::publish(&tick.pull, cells, masses, [&mut xs[to.clone()], &mut ys[to]]);
                    continue;
                }
                for (row, _) in runs(zero, rows, stride) {
                    let to = own * stride + row;
                    let mass = zero.load(masses, to) & i32::from(HEAVIEST);
                    mass.store(masses, to);
                    let courses = [forgive(xs, to, mass), forgive(ys, to, mass)];
                    let (tag, word) = (zero.load(tags, column * stride + row), zero.load(words, to));
                    let told = word & !SPARE as i32 | tick.pull.spare(courses);
                    are_awake::<V::Tag, _>(tag).select(told, word).store(words, to);
                }
            }
        }));
    }
}

/// The indices of some rows of the column that starts at `top`. Without rows it need not exist.
#[inline(always)]
fn within(rows: &Range<usize>, top: usize) -> Range<usize> {
    if rows.is_empty() { 0..0 } else { top + rows.start..top + rows.end }
}

#[inline(always)]
fn forgive<L: Lanes>(courses: &mut [i32], at: usize, mass: L) -> L {
    let old = mass.load(courses, at);
    let new = course(speed(old), debt(old).within(MAX_DEBT)) & !mass.is(0);
    new.store(courses, at);
    new
}
