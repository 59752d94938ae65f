//! What passes between a grid and the next coarser one, whose rows are the finer one's slots.

use super::super::super::lanes::Lanes;
use super::super::Tick;
use super::level::{Level, slots_of};
use super::relax::part;
use super::{Equation, Equations, Solver};

/// Summed links are too stiff for a grid of twice the spacing, so they count so many 16ths.
const SOFTENING: i32 = 10;

/// Each half of a coarse run that the fine grid has, with its first fine slot.
#[inline(always)]
fn halves<L: Lanes>(_: L, fine: Level, slot: usize) -> impl Iterator<Item = (usize, usize)> {
    let halves = (0..2).map(move |half| (half, 2 * slot - 1 + half * L::LEN));
    halves.filter(move |(_, first)| *first < fine.slots - 1)
}

impl Equations<'_> {
    #[inline(never)]
    pub fn coarsen(&mut self, fine: Level, coarse: Level, tick: &Tick<'_>) {
        with_lanes!(tick.machine, tick.is_wide, zero => {
            for x in 1..fine.wide / 2 {
                let slots = slots_of(self.span(fine, 2 * x - 1).and(self.span(fine, 2 * x)));
                self.spans[coarse.first_span + x] = slots;
                for slot in coarse.runs(zero, slots) {
                    let mut sums = [Equation::none(zero); 2];
                    for (half, first) in halves(zero, fine, slot) {
                        sums[half] = self.sum(zero, fine, x, first);
                    }
                    self.set(coarse, x, slot, sums);
                }
            }
        });
    }

    /// The coarse nodes of a column, from one row on. Their inflow comes later.
    #[inline(always)]
    fn sum<L: Lanes>(&self, zero: L, fine: Level, x: usize, row: usize) -> Equation<L> {
        let ([a, b], [c, d]) = (fine.tops(2 * x - 1), fine.tops(2 * x));
        let ([across, down], vents) = (&self.links, &self.vents);
        let left = zero.load(across, a + row) + zero.load(across, b + row);
        let up = zero.load(down, a + row) + zero.load(down, c + row);
        let vent = zero.load(vents, a + row) + zero.load(vents, b + row);
        let vent = vent + zero.load(vents, c + row) + zero.load(vents, d + row);
        Equation { inflow: zero, links: [soften(left), soften(up)], vent: soften(vent) }
    }
}

#[inline(always)]
pub fn soften<L: Lanes>(sum: L) -> L {
    (sum * SOFTENING + 8) >> 4
}

impl Solver<'_> {
    /// Leaves to the coarse grid what the sweeps have not undone.
    #[inline(never)]
    pub(super) fn restrict(&mut self, fine: Level, coarse: Level, tick: &Tick<'_>) {
        let Self { equations, corrections, .. } = self;
        with_lanes!(tick.machine, tick.is_wide, zero => {
            for x in 1..fine.wide / 2 {
                for slot in coarse.runs(zero, equations.span(coarse, x)) {
                    let mut sums = [zero; 2];
                    for color in 0..2 {
                        let (own, others) = (part(corrections, fine, color), part(corrections, fine, 1 - color));
                        let equations = equations.color(fine, color);
                        for (half, first) in halves(zero, fine, slot) {
                            for x in [2 * x - 1, 2 * x] {
                                let at = x * fine.slots + first;
                                let residual = equations.residual(x, at, zero.load(own, at), others);
                                let is_unknown = !zero.load(equations.gains, at).is(0);
                                sums[half] = is_unknown.select(sums[half] + residual.shift_round(1), sums[half]);
                            }
                        }
                    }
                    for (top, sum) in coarse.tops(x).into_iter().zip(sums[0].unzip(sums[1])) {
                        sum.store(&mut equations.inflows, top + slot);
                        zero.store(corrections, top + slot);
                    }
                }
            }
        });
    }

    /// Adds the coarse grid's corrections, which are for half the inflow, to the fine one's.
    #[inline(never)]
    pub(super) fn prolong(&mut self, fine: Level, coarse: Level, tick: &Tick<'_>) {
        let (equations, corrections) = (&self.equations, &mut *self.corrections);
        with_lanes!(tick.machine, tick.is_wide, zero => {
            for x in 1..fine.wide / 2 {
                for slot in coarse.runs(zero, equations.span(coarse, x)) {
                    let [odd, even] = coarse.tops(x);
                    let found = zero.load(corrections, odd + slot).zip(zero.load(corrections, even + slot));
                    for (half, first) in halves(zero, fine, slot) {
                        for top in [fine.tops(2 * x - 1), fine.tops(2 * x)].as_flattened() {
                            let is_unknown = !zero.load(&equations.gains, top + first).is(0);
                            let sum = zero.load(corrections, top + first) + (found[half] << 1 & is_unknown);
                            sum.store(corrections, top + first);
                        }
                    }
                }
            }
        });
    }
}
