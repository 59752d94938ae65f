//! Gravity, and the frame that motion works in: `down` is the axis nearest to it, `side` the
//! other one. Velocities are kept in that frame, so one set of rules serves every angle.

use super::cell::Velocity;
use crate::math::{Cells, Unit, Vec2};

/// In cells a second squared: one unit of velocity a tick, each tick.
pub(crate) const STANDARD: i32 = 720;

/// The most on each axis. It takes a cell from rest to its top speed in three ticks.
pub(super) const STRONGEST: i32 = 10 * STANDARD;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gravity {
    /// In cells a second squared.
    pub vector: Vec2,
    /// Steps in x and y.
    pub down: (i32, i32),
    pub side: (i32, i32),
    /// The direction in 256ths, in x and y. It is zero for no gravity.
    direction: (i32, i32),
}

impl Default for Gravity {
    fn default() -> Self {
        Self::new(Vec2::new(Cells::ZERO, Cells::const_from_int(STANDARD)))
    }
}

impl Gravity {
    pub fn new(vector: Vec2) -> Self {
        let (down, side) = match vector.x.abs() > vector.y.abs() {
            true => ((if vector.x < 0 { -1 } else { 1 }, 0), (0, 1)),
            false => ((0, if vector.y < 0 { -1 } else { 1 }), (1, 0)),
        };
        let unit = vector.with_length(Unit::from_bits(256));
        Self { vector, down, side, direction: (unit.x.to_bits(), unit.y.to_bits()) }
    }

    pub fn is_none(&self) -> bool {
        self.vector == Vec2::ZERO
    }

    /// The distances between indices one step down and one to the side.
    pub fn offsets(&self, stride: usize) -> (isize, isize) {
        let offset = |(x, y): (i32, i32)| x as isize * stride as isize + y as isize;
        (offset(self.down), offset(self.side))
    }

    /// A vector in x and y, in this frame.
    pub fn to_frame(self, (x, y): (i32, i32)) -> Velocity {
        Velocity {
            down: x * self.down.0 + y * self.down.1,
            side: x * self.side.0 + y * self.side.1,
        }
    }

    /// A vector in this frame, in x and y.
    pub fn to_world(self, Velocity { down, side }: Velocity) -> (i32, i32) {
        (down * self.down.0 + side * self.side.0, down * self.down.1 + side * self.side.1)
    }

    /// The direction in this frame, in 256ths.
    pub fn lean(&self) -> Velocity {
        self.to_frame(self.direction)
    }

    /// How far a place is against gravity, in 256ths of a cell.
    #[inline]
    pub fn height(&self, (x, y): (i32, i32)) -> i32 {
        -(x * self.direction.0 + y * self.direction.1)
    }

    /// The velocity that tick `now` adds. Fractions come as a whole unit every so many ticks.
    pub fn gain(&self, now: u64) -> Velocity {
        let now = (now % (1 << 24)) as i64;
        let gain = |part: Cells| {
            let until = |tick: i64| tick * i64::from(part.to_bits()) / (i64::from(STANDARD) << 16);
            (until(now + 1) - until(now)) as i32
        };
        self.to_frame((gain(self.vector.x), gain(self.vector.y)))
    }
}
