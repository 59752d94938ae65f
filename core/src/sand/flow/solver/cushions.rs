//! The cushions on one of the solver's grids. What their corrections send across the shores is kept
//! in the nodes' inflows meanwhile, so that the sweeps know nothing of them.

use super::super::cushions::Shore;
use super::Solver;
use super::level::Level;
use super::transfer::soften;

/// No face feels more.
const MAX_CORRECTION: i64 = 1 << 19;

/// The slot of a node on the grid that is so many coarser than the finest.
#[inline(always)]
fn slot(node: [u16; 2], level: Level, depth: usize) -> usize {
    let [x, row] = node.map(|at| (usize::from(at - 1) >> depth) + 1);
    level.tops(x)[1 - row % 2] + row.div_ceil(2)
}

/// The same for a shore, and its link there.
#[inline(always)]
fn on(shore: &Shore, level: Level, depth: usize, softness: i32) -> (usize, i32) {
    (
        slot([shore.column, shore.row], level, depth),
        (i32::from(shore.link) * softness + (1 << 15)) >> 16,
    )
}

/// In 65,536ths.
fn softness(depth: usize) -> i32 {
    (0..depth).fold(1 << 16, |softness, _| soften(softness))
}

impl Solver<'_> {
    /// Gives each cushion the correction that balances it.
    #[inline(never)]
    pub(super) fn balance(&mut self, level: Level, depth: usize) {
        let ((shores, all), softness) = (self.cushions.lists(), softness(depth));
        for cushion in all.iter_mut() {
            // It was in balance when the finer grid was left.
            (cushion.flow, cushion.links) =
                (if depth == 0 { cushion.inflow } else { 0 }, cushion.give);
        }
        for shore in shores {
            let ((slot, link), cushion) =
                (on(shore, level, depth, softness), &mut all[shore.cushion as usize]);
            cushion.flow += i64::from(link) * i64::from(self.corrections[slot]);
            cushion.links += i64::from(link);
        }
        for cushion in all {
            let correction = (cushion.flow / cushion.links).clamp(-MAX_CORRECTION, MAX_CORRECTION);
            cushion.change = correction as i32 - cushion.correction;
        }
        self.change(level, depth);
    }

    /// Leaves a grid. The cushions are balanced anew when it is next entered.
    pub(super) fn withdraw(&mut self, level: Level, depth: usize) {
        self.cushions.lists().1.iter_mut().for_each(|cushion| cushion.change = -cushion.correction);
        self.change(level, depth);
    }

    /// Gives the nodes with gas their cushion's correction, so that faces and pressures take it up.
    pub(super) fn lend(&mut self) {
        let (shores, all) = self.cushions.lists();
        for shore in shores {
            self.corrections[slot(shore.gas(), self.finest, 0)] =
                all[shore.cushion as usize].correction;
        }
    }

    fn change(&mut self, level: Level, depth: usize) {
        let ((shores, all), softness) = (self.cushions.lists(), softness(depth));
        for shore in shores {
            let ((slot, link), inflows) =
                (on(shore, level, depth, softness), &mut self.equations.inflows);
            inflows[slot] =
                inflows[slot].wrapping_add(link.wrapping_mul(all[shore.cushion as usize].change));
        }
        all.iter_mut().for_each(|cushion| cushion.correction += cushion.change);
    }
}
