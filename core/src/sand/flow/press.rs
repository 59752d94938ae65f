//! Corrects the pressure so that no full node swells or shrinks, and the faces with it.

use super::super::lanes::Lanes;
use super::course::MAX_SPEED;
use super::faces::{Face, MOBILITY_BITS};
use super::nodes::{FULL, Nodes};
use super::region::parts;
use super::solver::Equation;
use super::{Flow, Tick};

/// No pressure is beyond this: 8192 cells of mercury.
pub const MAX_PRESSURE: i32 = 1 << 25;

impl Flow<'_> {
    #[inline(never)]
    pub(super) fn press(&mut self, cycles: u32, tick: &Tick<'_>) {
        let (nodes, region, solver) = (&self.nodes, &self.region, &mut self.solver);
        let high = nodes.stride;
        with_lanes!(tick.machine, tick.is_wide, zero => {
            for column in region.columns() {
                for slot in solver.open(zero, column, region.wet(column)) {
                    let node = column * high + 2 * slot - 1;
                    let halves = [equation(zero, nodes, node), equation(zero, nodes, node + zero.len())];
                    solver.set(column, slot, halves);
                }
            }
        });
        #[cfg(feature = "air")]
        solver.cushions.link(nodes);
        solver.solve(cycles, tick);
        let (Nodes { speeds, responses, pressures, .. }, solver) = (&mut self.nodes, &self.solver);
        let [xs, ys] = speeds.each_mut().map(|plane| parts(plane, high, high));
        let jobs = parts(pressures, high, high).zip(xs.zip(ys)).enumerate();
        let responses = &*responses;
        tick.machine.each(jobs, |(job, (pressures, (xs, ys)))| with_lanes!(tick.machine, tick.is_wide, zero => {
            for (own, column) in region.job(job).enumerate() {
                for slot in solver.slots(zero, region.near(column)) {
                    let [here, left, above] = solver.corrections(zero, column, slot);
                    for half in 0..2 {
                        let at = own * high + 2 * slot - 1 + half * zero.len();
                        (zero.load(pressures, at) + here[half]).within(MAX_PRESSURE).store(pressures, at);
                        for (axis, speeds, before) in [(0, &mut *xs, left), (1, &mut *ys, above)] {
                            let face = Face::load(zero, speeds, &responses[axis][(column - own) * high..], at);
                            face.pushed(before[half] - here[half], MAX_SPEED).store_speeds(speeds, at);
                        }
                    }
                }
            }
        }));
        self.solver.clear(tick);
    }
}

/// What the pressure of some nodes has to undo, and how it can.
#[inline(always)]
fn equation<L: Lanes>(zero: L, nodes: &Nodes<'_>, node: usize) -> Equation<L> {
    let is_full = zero.load(&nodes.forms, node).have(FULL);
    let (mut inflow, mut links, mut vent) = (zero, [zero; 2], zero);
    if is_full.any() {
        for (axis, step) in [(0, nodes.stride), (1, 1)] {
            let (speeds, responses) = (&*nodes.speeds[axis], &*nodes.responses[axis]);
            let (near, far) = (
                Face::load(zero, speeds, responses, node),
                Face::load(zero, speeds, responses, node + step),
            );
            inflow = inflow + near.speed * near.tracks() - far.speed * far.tracks();
            let link = (near.mobility() * near.tracks()) & is_full;
            links[axis] = link & zero.load(&nodes.forms, node - step).have(FULL);
            let is_linked = zero.load(&nodes.forms, node + step).have(FULL);
            vent = vent + link - links[axis] + ((far.mobility() * far.tracks()) & !is_linked);
        }
    }
    Equation { inflow: inflow << MOBILITY_BITS & is_full, links, vent: vent & is_full }
}
