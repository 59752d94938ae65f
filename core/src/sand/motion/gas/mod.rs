//! How a gas drifts: a random walk that leans with its buoyancy. Air only makes way.
//!
//! Which step a cell takes along an axis is the same in all versions. Under rules 1 it takes both
//! in its turn, and under rules 2 the gases of a column step together, which a vector unit can do.

mod by_column;
mod in_turn;
#[cfg(feature = "simd")]
mod vector;

pub(super) use by_column::{Column, Steps};

use super::super::table::Buoyancy;
use super::super::tag::{ACTED, Tag};
use super::super::version::Version;
use super::mover::{Mover, beyond};

/// The further cells that a sideways step may cover.
const SPREAD: usize = 4;

/// The axes of gravity's frame, as indices.
const DOWN: usize = 0;
const SIDE: usize = 1;

impl<V: Version> Mover<'_, V> {
    /// The turn of a gas among the other cells. Returns whether it is restless.
    #[inline(always)]
    pub fn gas_turn(&mut self, index: usize, tag: V::Tag) -> bool {
        self.has_met_gas |= V::GASES_STEP_TOGETHER;
        !V::GASES_STEP_TOGETHER && self.drift(index, tag)
    }

    /// Whether only gases that have a life drift in this tick. The compiler knows if that cannot be.
    #[inline(always)]
    fn is_flames_only(&self) -> bool {
        cfg!(feature = "air") && self.params.drifts.is_flames_only
    }

    /// Whether there is a gas of another element than `tag` at an index.
    #[inline(always)]
    fn is_other_gas(&self, tag: V::Tag, index: usize) -> bool {
        self.tags[index].is_gas() && self.tags[index].rank() != tag.rank()
    }

    /// The step that a gas takes from `index` along an axis, by a draw below 256. Buoyancy never
    /// takes a gas past one that has more of it.
    #[inline(always)]
    fn gas_step(&self, tag: V::Tag, index: usize, axis: usize, draw: u32) -> Option<isize> {
        let kind = self.kind(tag);
        let drift = self.params.drifts.of(kind.buoyancy, axis);
        let (with, rises) = (draw < drift.with, matches!(kind.buoyancy, Buoyancy::Rises));
        let step = if with { drift.favoured } else { -drift.favoured };
        let target = self.tags[beyond(index, step)];
        let is_taken = draw < drift.either
            && self.is_other_gas(tag, beyond(index, step))
            && !target.has(ACTED)
            && !(with && drift.sorts && (kind.weight < self.kind(target).weight) != rises);
        is_taken.then_some(step)
    }

    /// Where a sideways step to `at` ends for a gas that cannot rise or sink. It goes on through
    /// air, so that the gas lies flat under a roof.
    #[inline(always)]
    fn spread(&self, mut at: usize, step: isize) -> usize {
        for _ in 0..SPREAD {
            if self.tags[at] != Tag::AIR || self.tags[beyond(at, step)] != Tag::AIR {
                break;
            }
            at = beyond(at, step);
        }
        at
    }
}
