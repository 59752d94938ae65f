//! The cells take back the speeds of the faces, and add them to their debts.

use super::super::grid::Grid;
use super::super::lanes::{Lanes, runs};
use super::super::tag::Tag;
use super::super::version::Version;
use super::course::{MAX_SPEED, Pull, course, debt, speed};
use super::faces::Face;
use super::nodes::{FULL, Nodes, WET, corner};
use super::region::parts;
use super::{Flow, Fluid, Tick, calm, scalar};

struct Scatterer<'s, T> {
    nodes: &'s Nodes<'s>,
    tags: &'s [T],
    masses: &'s [u16],
    fluids: &'s [Fluid],
    stride: usize,
    pull: Pull,
    /// Losses of less than a unit come as a whole one in some ticks.
    dither: i32,
}

impl Flow<'_> {
    #[inline(never)]
    pub(super) fn scatter<V: Version>(&mut self, grid: &Grid<'_, V>, tick: &Tick<'_>) {
        let (high, stride, region) = (self.nodes.stride, grid.stride, &self.region);
        let scatterer = Scatterer {
            nodes: &self.nodes,
            tags: &grid.tags,
            masses: &self.masses,
            fluids: grid.version.table().fluids,
            stride,
            pull: tick.pull,
            dither: ((tick.now as u32).reverse_bits() >> 22) as i32,
        };
        let [xs, ys] = self.courses.each_mut().map(|plane| parts(plane, stride, 2 * stride));
        tick.machine.each(xs.zip(ys).enumerate(), |(job, (xs, ys))| with_lanes!(tick.machine, tick.is_wide, zero => {
            for (own, column) in region.job(job).enumerate() {
                for (row, is_new) in runs(zero, region.wet(column).rows(), region.high - 1) {
                    let first = 2 * own * stride + 2 * row - 1;
                    let courses = [&mut xs[first..], &mut ys[first..]];
                    let (node, corner) = (column * high + row, corner(column, row, stride));
                    if tick.is_scalar(zero) && let Some(drag) = scatterer.drag_inside(node, corner) {
                        scatterer.scatter_inside(node, drag, courses);
                    } else {
                        scatterer.scatter(is_new, node, corner, courses);
                    }
                }
            }
        }));
    }
}

impl<T: Tag> Scatterer<'_, T> {
    /// The drag in a node, if that is full of one liquid and all its tracks are open.
    #[inline(never)]
    fn drag_inside(&self, node: usize, corner: usize) -> Option<i32> {
        let (nodes, [across, down]) = (self.nodes, &self.nodes.responses);
        let open = across[node] & across[node + nodes.stride] & down[node] & down[node + 1];
        if open & 3 != 3 || i32::from(nodes.forms[node]) & (FULL | WET) != FULL | WET {
            return None;
        }
        let tag = self.tags[corner];
        let is_like = |at: usize| self.tags[at] == tag && self.masses[at] != 0;
        if ![0, 1, self.stride, self.stride + 1].into_iter().all(|step| is_like(corner + step)) {
            return None;
        }
        let is_borne = nodes.pressures[node] > self.pull.weight() / 2;
        let own = if is_borne { self.fluids[tag.rank()].drag.into() } else { 0 };
        Some(calm::drag(i32::from(nodes.calms[node])) + own)
    }

    #[inline(never)]
    fn scatter_inside(&self, node: usize, drag: i32, [xs, ys]: [&mut [i32]; 2]) {
        let ([across, down], losses) = (&self.nodes.speeds, &[drag, self.dither]);
        let ([a, b], [c, d]) = self.cells(xs);
        let (left, right) = (across[node], across[node + self.nodes.stride]);
        scalar::carry([left, right], losses, [a, b]);
        scalar::carry([right, left], losses, [c, d]);
        let (([a, b], [c, d]), top, bottom) = (self.cells(ys), down[node], down[node + 1]);
        scalar::carry([top, bottom], losses, [a, c]);
        scalar::carry([bottom, top], losses, [b, d]);
    }

    /// The courses of a node's left cells, and of its right ones.
    #[inline(always)]
    fn cells<'c>(&self, courses: &'c mut [i32]) -> (&'c mut [i32; 2], &'c mut [i32; 2]) {
        let (left, right) = courses.split_at_mut(self.stride);
        left.first_chunk_mut().zip(right.first_chunk_mut()).expect("a node lies within the plane")
    }

    /// Serves the cells of the nodes in a mask. `courses` start with the first one's.
    #[inline(always)]
    fn scatter<L: Lanes>(&self, mask: L, node: usize, corner: usize, courses: [&mut [i32]; 2]) {
        let (zero, nodes) = (mask.splat(0), self.nodes);
        let form = zero.load(&nodes.forms, node);
        if !form.have(WET).any() {
            return;
        }
        // Falling freely, the thickest liquid is as fast as any.
        let is_borne = zero.load(&nodes.pressures, node).is_above(self.pull.weight() / 2);
        let least = calm::drag(zero.load(&nodes.calms, node));
        let (mut are_afloat, mut drags) = ([[zero; 2]; 2], [[zero; 2]; 2]);
        for dx in 0..2 {
            let top = corner + dx * self.stride;
            let (masses, tags) =
                (zero.load_pairs(self.masses, top), zero.load_pairs(self.tags, top));
            for dy in 0..2 {
                are_afloat[dx][dy] = mask & !masses[dy].is(0);
                let (ranks, wanted) = (tags[dy] >> T::RANK_SHIFT, are_afloat[dx][dy] & is_borne);
                let [drag] = ranks.look_up(wanted, |rank| [self.fluids[rank as usize].drag.into()]);
                drags[dx][dy] = least + (drag & wanted);
            }
        }
        let [xs, ys] = courses;
        for (axis, step, courses) in [(0, nodes.stride, xs), (1, 1, ys)] {
            let (speeds, responses) = (&*nodes.speeds[axis], &*nodes.responses[axis]);
            let faces = [
                Face::load(zero, speeds, responses, node),
                Face::load(zero, speeds, responses, node + step),
            ];
            for dx in 0..2 {
                let mut pair = zero.load_pairs(courses, dx * self.stride);
                for (dy, own) in pair.iter_mut().enumerate() {
                    let (half, track) = if axis == 0 { (dx, dy) } else { (dy, dx) };
                    let (sides, gain) = ([faces[half], faces[1 - half]], self.pull.gain[axis]);
                    let (speed, travel) = carried(speed(*own), sides, track, form.have(FULL), gain);
                    let loss = (speed.magnitude() * drags[dx][dy] + self.dither) >> 10;
                    let speed = (speed - loss.signed_as(speed)).within(MAX_SPEED);
                    *own = are_afloat[dx][dy].select(course(speed, debt(*own) + travel), *own);
                }
                pair[0].store_pairs(pair[1], courses, dx * self.stride);
            }
        }
    }
}

/// A cell's new speed along an axis, and how far it is to travel, given the faces of its node.
#[inline(always)]
fn carried<L: Lanes>(
    own: L,
    [near, far]: [Face<L>; 2],
    track: usize,
    is_full: L,
    gain: i32,
) -> (L, L) {
    let (is_open, is_far_open) = (near.response.have(1 << track), far.response.have(1 << track));
    // Inside the liquid it travels with the field, as only that keeps the volume.
    let field = ((near.speed & is_open) * 3 + (far.speed & is_far_open)).shift_round(2);
    // It keeps half its difference from the face, or eddies and spray would be smoothed away.
    let kept = near.speed + (own - near.gathered).shift_round(1);
    let speed = is_open.select(kept, is_full.select(field, own + gain)).within(MAX_SPEED);
    (speed, is_full.select(field, speed))
}
