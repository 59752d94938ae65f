//! How a gas drifts: a random walk that leans with its buoyancy. Air only makes way.
//!
//! Which step a cell takes along an axis is the same in all versions. Under rules 1 it takes both
//! in its turn, and under rules 2 the gases of a column step together, which a vector unit can do.

mod by_column;
mod in_turn;
#[cfg(feature = "simd")]
mod vector;

pub(super) use by_column::{Column, Steps};

use super::super::cell::Velocity;
use super::super::table::Buoyancy;
use super::super::tag::{ACTED, Tag};
use super::super::version::Version;
use super::mover::{Mover, beyond};

/// The chance in 256 of a step each way where gravity has no say.
const WANDER: u32 = 88;

/// The chances of a step with buoyancy and against it, where gravity has all the say.
const WITH: u32 = 200;
const AGAINST: u32 = 10;

/// In a world with wind, most gases drift in one of so many ticks.
const IN_WIND: u64 = 3;

/// The further cells that a sideways step may cover.
const SPREAD: usize = 4;

/// How the gases of one buoyancy step along one axis.
#[derive(Clone, Copy)]
struct Drift {
    /// The distance between indices of a step that buoyancy favours.
    favoured: isize,
    /// The chances in 256 of such a step, and of a step either way.
    with: u32,
    either: u32,
    /// Whether gravity is strong enough here to sort two gases.
    sorts: bool,
}

/// The axes of gravity's frame, as indices.
const DOWN: usize = 0;
const SIDE: usize = 1;

/// By [`Buoyancy`] and by axis.
pub(super) struct Drifts {
    all: [[Drift; 2]; 3],
    /// Where there is wind to do most of the work, drifting would blur every plume. So no gas runs
    /// sideways under another, and only flames drift in every tick.
    has_wind: bool,
    is_flames_only: bool,
}

impl Drift {
    /// For a gas that is pulled along `axis` by `lean` 256ths of gravity.
    fn new(axis: isize, lean: i32) -> Self {
        let share = lean.unsigned_abs();
        let with = WANDER + ((share * (WITH - WANDER)) >> 8);
        let against = WANDER - ((share * (WANDER - AGAINST)) >> 8);
        let favoured = if lean < 0 { -axis } else { axis };
        Self { favoured, with, either: with + against, sorts: share > 64 }
    }
}

impl Drifts {
    pub fn new([down, side]: [isize; 2], lean: Velocity, has_wind: bool, now: u64) -> Self {
        let sinks = [Drift::new(down, lean.down), Drift::new(side, lean.side)];
        let rises = sinks.map(|drift| Drift { favoured: -drift.favoured, ..drift });
        let all = [rises, sinks, [Drift::new(down, 0), Drift::new(side, 0)]];
        Self { all, has_wind, is_flames_only: has_wind && !now.is_multiple_of(IN_WIND) }
    }

    #[inline(always)]
    fn of(&self, buoyancy: Buoyancy, axis: usize) -> &Drift {
        &self.all[buoyancy as usize][axis]
    }
}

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
