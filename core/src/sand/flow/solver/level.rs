//! Where the nodes of one of the solver's grids are kept.
//!
//! Nodes are coloured as a chessboard, and each colour lies by itself in memory, so that a sweep
//! over one colour of a column is a run for a vector unit. Rows 2n - 1 and 2n of a column have the
//! *slot* n, each in its own colour.

use core::iter::StepBy;
use core::ops::Range;

use super::super::super::lanes::{Lanes, WIDEST};
use super::super::region::Span;

/// Enough for the largest world.
const MOST: usize = 13;

#[derive(Clone, Copy)]
pub struct Level {
    /// The columns, with the rim.
    pub wide: usize,
    /// The slots of one colour in a column, with the rim.
    pub slots: usize,
    /// The index of its first slot and of its first span.
    pub first: usize,
    pub first_span: usize,
}

impl Level {
    /// The grids for nodes in so many columns and rows, their number, and one that starts after
    /// them.
    pub const fn all((mut wide, mut high): (usize, usize)) -> ([Self; MOST + 1], usize) {
        let (mut levels, mut count) = ([Self { wide: 0, slots: 0, first: 0, first_span: 0 }; _], 0);
        loop {
            // An even number of columns, so that each coarse one has two, and whole runs of slots.
            let slots = (high - 2).div_ceil(2).next_multiple_of(WIDEST) + 2;
            let level = Self { wide: wide.next_multiple_of(2), slots, ..levels[count] };
            levels[count] = level;
            count += 1;
            levels[count].first = level.first + 2 * level.len();
            levels[count].first_span = level.first_span + level.wide;
            if wide <= 4 && high <= 4 {
                return (levels, count);
            }
            (wide, high) = (wide.div_ceil(2) + 1, high.div_ceil(2) + 1);
        }
    }

    /// The slots of one colour.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.wide * self.slots
    }

    #[inline(always)]
    pub fn columns(self) -> Range<usize> {
        1..self.wide - 1
    }

    /// The index of slot 0 of a colour of a column.
    #[inline(always)]
    pub fn top(self, color: usize, x: usize) -> usize {
        self.first + color * self.len() + x * self.slots
    }

    /// The same for its odd rows and for its even rows.
    #[inline(always)]
    pub fn tops(self, x: usize) -> [usize; 2] {
        [self.top(1 - x % 2, x), self.top(x % 2, x)]
    }

    /// The first slot of each run of lanes that covers some slots. Runs start at fixed slots, so
    /// that each half of a coarse one is a whole fine one.
    #[inline(always)]
    pub fn runs<L: Lanes>(self, _: L, slots: Span) -> StepBy<Range<usize>> {
        let Range { start, end } = slots.rows();
        (start.saturating_sub(1) / L::LEN * L::LEN + 1..end).step_by(L::LEN)
    }
}

/// The slots that some rows have.
#[inline(always)]
pub fn slots_of(rows: Span) -> Span {
    match rows.rows() {
        _ if rows.is_empty() => rows,
        rows => Span::new(rows.start.div_ceil(2)..rows.end / 2 + 1),
    }
}
