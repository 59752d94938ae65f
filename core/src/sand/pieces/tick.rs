//! What pieces know of the world round them, besides its cells.

use super::super::atmosphere::Atmosphere;
use super::super::cell::Velocity;
use super::super::grid::Grid;
use super::super::tag::{MOVING, Tag};
use super::super::version::Version;
use super::super::{CELL_A_TICK, Draws, Gravity, purpose};
use super::place::Place;
use crate::TICKS_PER_SECOND;
use crate::math::Dice;
use crate::rigid::{ONE, Rotation, Vector};

/// What is the same for every piece in a tick, or in an edit.
pub(in super::super) struct Tick<'t> {
    pub gravity: &'t Gravity,
    /// What gravity adds to a velocity, and its direction even if there is none.
    pub(super) pull: Vector,
    pub(super) down: Vector,
    pub(super) now: u64,
    dice: Dice,
    pub(super) is_edit: bool,
    pub is_plain: bool,
    pub atmosphere: Atmosphere<'t, 't>,
    #[cfg(feature = "flow")]
    pub flow: Option<&'t super::super::flow::Flow<'t>>,
}

impl<'t> Tick<'t> {
    pub fn new(gravity: &'t Gravity, draws: Draws) -> Self {
        let pull =
            Vector::from(gravity.vector).map(|part| part / i64::from(TICKS_PER_SECOND).pow(2));
        Self {
            gravity,
            pull,
            down: if pull == Vector::ZERO { Rotation::NONE.0.turned() } else { pull.unit() },
            now: draws.now,
            dice: draws.dice(purpose::PIECES),
            is_edit: false,
            is_plain: false,
            atmosphere: Atmosphere::default(),
            #[cfg(feature = "flow")]
            flow: None,
        }
    }

    pub fn of_edit(gravity: &'t Gravity, draws: Draws) -> Self {
        Self { is_edit: true, ..Self::new(gravity, draws) }
    }

    pub(super) fn roll(&self, (x, y): Place) -> u32 {
        self.dice.roll((x as u32) << 16 | y as u32)
    }

    /// The velocity of a cell of liquid.
    #[inline]
    pub(super) fn current<V: Version>(&self, grid: &Grid<'_, V>, index: usize) -> Vector {
        if !grid.tags[index].has(MOVING) {
            return Vector::ZERO;
        }
        #[cfg(feature = "flow")]
        if let Some(flow) = self.flow {
            return Vector::whole(flow.current(index)).map(|part| part / 64);
        }
        let velocity = self.gravity.to_world(Velocity::of(grid.words[index]));
        Vector::whole(velocity).map(|part| (part - part.clamp(-ONE, ONE)) / i64::from(CELL_A_TICK))
    }
}
