//! The velocities that a piece gives to the liquid and the powder that it pushes aside.

use super::super::CELL_A_TICK;
use super::super::cell::Velocity;
use super::Tick;
use crate::rigid::{ONE, Vector};

/// A piece that is faster through a liquid drags it along and makes waves, and then splashes.
pub const STIRRING: i64 = ONE / 2;
pub const SPLASHING: i64 = ONE;

/// A velocity as cells have it.
pub fn in_cells(velocity: Vector, tick: &Tick<'_>) -> Velocity {
    tick.gravity.to_frame(velocity.map(|part| part * i64::from(CELL_A_TICK)).rounded())
}

/// What an impact digs out flies up and away, and a bow pushes its wave ahead.
pub fn splash(velocity: Vector, outward: Vector, roll: u32, tick: &Tick<'_>) -> Velocity {
    let (Velocity { down, side }, speed) = (in_cells(velocity, tick), velocity.reach());
    let (scatter, away) = (2 + (roll & 3) as i32, in_cells(outward, tick).side.signum());
    match speed {
        ..STIRRING => Velocity::default(),
        STIRRING..SPLASHING => Velocity { down: 0, side: side + away * down.max(0) / 2 },
        _ => Velocity {
            down: -(down.max(0) + side.abs() / 2) * scatter / 8,
            side: side + away * down.max(0) * (7 - scatter) / 8,
        },
    }
}
