//! The chances with which gases step each way in a tick.

use super::super::cell::Velocity;
use super::super::table::Buoyancy;

/// The chance in 256 of a step each way where gravity has no say.
const WANDER: u32 = 88;

/// The chances of a step with buoyancy and against it, where gravity has all the say.
const WITH: u32 = 200;
const AGAINST: u32 = 10;

/// In a world with wind, most gases drift in one of so many ticks.
const IN_WIND: u64 = 3;

/// How the gases of one buoyancy step along one axis.
#[derive(Clone, Copy)]
pub(super) struct Drift {
    /// The distance between indices of a step that buoyancy favours.
    pub favoured: isize,
    /// The chances in 256 of such a step, and of a step either way.
    pub with: u32,
    pub either: u32,
    /// Whether gravity is strong enough here to sort two gases.
    pub sorts: bool,
}

/// By [`Buoyancy`] and by axis.
pub(super) struct Drifts {
    all: [[Drift; 2]; 3],
    /// Where there is wind to do most of the work, drifting would blur every plume. So no gas runs
    /// sideways under another, and only flames drift in every tick.
    pub has_wind: bool,
    pub is_flames_only: bool,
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
    pub fn of(&self, buoyancy: Buoyancy, axis: usize) -> &Drift {
        &self.all[buoyancy as usize][axis]
    }
}
