//! The gases of rules 2. After a column's liquids and powders have moved, its gases age, then all
//! step along the column, then all step out of it. These plain loops are the specification.

use core::ops::Range;

use super::super::super::cell::SPARE;
use super::super::super::scan::Scalar;
use super::super::super::stripes::nth;
use super::super::super::tag::{ACTED, Tag};
use super::super::super::version::Version;
use super::super::mover::{Mover, beyond};
use super::{DOWN, SIDE};
use crate::math::Dice;

/// A column whose gases drift.
#[derive(Clone, Copy)]
pub(in super::super) struct Column {
    /// The index of its border cell at the top, from which its rows count.
    pub top: usize,
    /// The draws of its steps along it and out of it.
    pub dice: [Dice; 2],
    pub upward: bool,
}

impl Column {
    /// A step needs only a byte, so four rows share a roll.
    #[inline(always)]
    pub(super) fn draws(dice: Dice, four: usize) -> [u8; 4] {
        dice.roll(four as u32).to_le_bytes()
    }
}

/// The two steps of some rows of a column. Each returns whether any of their gases is restless.
pub(in super::super) trait Steps: Copy {
    fn along<V: Version>(
        self,
        mover: &mut Mover<'_, V>,
        column: Column,
        rows: Range<usize>,
    ) -> bool;

    fn across<V: Version>(
        self,
        mover: &mut Mover<'_, V>,
        column: Column,
        rows: Range<usize>,
    ) -> bool;
}

/// Whether a cell is a gas that can drift.
#[inline(always)]
fn is_drifter<T: Tag>(tag: T) -> bool {
    tag.is_gas() & (tag.rank() != 0) & !tag.has(ACTED)
}

impl Steps for Scalar {
    /// Two neighbours swap if either steps toward the other, and are then both passed over.
    #[inline(never)]
    fn along<V: Version>(
        self,
        mover: &mut Mover<'_, V>,
        column: Column,
        rows: Range<usize>,
    ) -> bool {
        let (axis, onward) = (mover.column_axis(), if column.upward { -1 } else { 1 });
        let restless = mover.has_open_gas(column, &rows, 1);
        let mut turn = 0;
        while turn + 1 < rows.len() {
            let [here, next] = [turn, turn + 1].map(|turn| nth(&rows, turn, column.upward));
            let steps = |&(row, step): &(usize, isize)| {
                mover.step_of(column, column.dice[0], row, axis) == Some(step)
            };
            if let Some((row, step)) = [(here, onward), (next, -onward)].into_iter().find(steps) {
                let from = column.top + row;
                match mover.end_of_step(from, step, axis) {
                    to if to == beyond(from, step) => mover.exchange(from, to),
                    to => mover.swap(from, to),
                }
                turn += 1;
            }
            turn += 1;
        }
        restless
    }

    #[inline(never)]
    fn across<V: Version>(
        self,
        mover: &mut Mover<'_, V>,
        column: Column,
        rows: Range<usize>,
    ) -> bool {
        let axis = 1 - mover.column_axis();
        let restless = mover.has_open_gas(column, &rows, mover.params.stride);
        for row in (0..rows.len()).map(|turn| nth(&rows, turn, column.upward)) {
            if let Some(step) = mover.step_of(column, column.dice[1], row, axis) {
                let from = column.top + row;
                mover.swap(from, mover.end_of_step(from, step, axis));
            }
        }
        restless
    }
}

impl<V: Version> Mover<'_, V> {
    /// Lets the gases in some rows of a column drift. Returns whether any is restless.
    #[inline(always)]
    pub fn drift_column(&mut self, column: Column, rows: Range<usize>, steps: impl Steps) -> bool {
        let (cells, mut aged) = (column.top + rows.start..column.top + rows.end, 0);
        for (&tag, word) in self.tags[cells.clone()].iter().zip(&mut self.words[cells]) {
            let ages = u32::from(is_drifter(tag) & (*word & SPARE != 0));
            (*word, aged) = (*word - ages, aged | ages);
        }
        (aged != 0) | steps.along(self, column, rows.clone()) | steps.across(self, column, rows)
    }

    /// The axis of gravity's frame that the columns run along.
    #[inline(always)]
    pub(super) fn column_axis(&self) -> usize {
        if self.params.side == 1 { SIDE } else { DOWN }
    }

    /// Whether a gas that can drift has another gas at an offset, either way.
    fn has_open_gas(&self, column: Column, rows: &Range<usize>, offset: usize) -> bool {
        (column.top + rows.start..column.top + rows.end).any(|index| {
            let tag = self.tags[index];
            is_drifter(tag)
                && (self.is_other_gas(tag, index - offset)
                    || self.is_other_gas(tag, index + offset))
        })
    }

    #[inline(always)]
    fn step_of(&self, column: Column, dice: Dice, row: usize, axis: usize) -> Option<isize> {
        let (index, tag) = (column.top + row, self.tags[column.top + row]);
        let draw = || Column::draws(dice, row / 4)[row % 4].into();
        let has_turn = !self.is_flames_only() || self.words[index] & SPARE != 0;
        (is_drifter(tag) && has_turn).then(|| self.gas_step(tag, index, axis, draw()))?
    }

    /// A gas spreads if it has no life to count down, and no air to rise or sink into.
    #[inline(always)]
    pub(super) fn end_of_step(&self, from: usize, step: isize, axis: usize) -> usize {
        let down = self.params.drifts.of(self.kind(self.tags[from]).buoyancy, DOWN);
        let spreads = axis == SIDE
            && down.sorts
            && self.tags[beyond(from, down.favoured)] != Tag::AIR
            && !(cfg!(feature = "air")
                && self.params.drifts.has_wind
                && self.tags[beyond(from, down.favoured)].is_gas())
            && self.words[from] & SPARE == 0;
        if spreads { self.spread(beyond(from, step), step) } else { beyond(from, step) }
    }

    /// Swaps two gases, which can still step out of the column.
    #[inline(always)]
    pub(super) fn exchange(&mut self, a: usize, b: usize) {
        self.tags.swap(a, b);
        self.words.swap(a, b);
    }
}
