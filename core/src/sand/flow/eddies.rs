//! How cells pay the debts that no advancing surface has made room for. Debts are followed from
//! cell to cell. Where they lead in a circle, as in an eddy, each cell of it takes the place of the
//! next.

use super::super::version::Version;
use super::cells::{Cells, Mark};
use super::course::{HALF, Way, debt};
use super::sweep::Sieve;

/// The stages of a cell.
const UNSEEN: u16 = 0;
const ON_PATH: u16 = 1;
const DEAD_END: u16 = 2;

impl<V: Version> Cells<'_, '_, V> {
    #[inline(never)]
    pub fn turn_eddies(&mut self) {
        self.sweep(Sieve::Behind, |cells, start, _| {
            if cells.mark(start).stage == UNSEEN {
                cells.follow(start);
            }
        });
    }

    /// Searches in depth from one cell. Each turn of a circle pays debts, so it ends.
    #[inline(always)]
    fn follow(&mut self, start: usize) {
        let mut at = start;
        self.set_mark(start, Mark { stage: ON_PATH, came: Way(0) });
        loop {
            let came = self.mark(at).came;
            let Some(way) = self.owed(at) else {
                self.set_mark(at, Mark { stage: DEAD_END, came });
                if at == start {
                    return;
                }
                at = self.next(at, came.back());
                continue;
            };
            let to = self.next(at, way);
            match self.mark(to) {
                Mark { stage: UNSEEN, .. } => self.set_mark(to, Mark { stage: ON_PATH, came: way }),
                kept => {
                    self.pay(at, way);
                    self.turn(to, at, came);
                    self.set_mark(to, kept);
                }
            }
            at = to;
        }
    }

    /// The way to a neighbour that a cell owes a step to, by its larger debt if it can.
    #[inline(always)]
    fn owed(&self, at: usize) -> Option<Way> {
        let debts = [debt(self.courses[0][at]), debt(self.courses[1][at])];
        let first = usize::from(debts[1].abs() > debts[0].abs());
        [first, 1 - first].map(|axis| Way::of(axis, debts[axis])).into_iter().find(|&way| {
            let (debt, to) = (debts[way.axis()].abs(), self.next(at, way));
            debt > HALF && self.is_afloat(to) && self.mark(to).stage != DEAD_END
        })
    }

    /// Each cell of the path from `first` on steps ahead, and the one at its end, which was
    /// reached by the way `came`, goes to `first`.
    #[inline(always)]
    fn turn(&mut self, first: usize, mut at: usize, mut came: Way) {
        while at != first {
            let before = self.next(at, came.back());
            let earlier = self.mark(before).came;
            self.pay(before, came);
            self.swap(before, at);
            self.set_mark(at, Mark { stage: UNSEEN, came: Way(0) });
            (at, came) = (before, earlier);
        }
    }
}
