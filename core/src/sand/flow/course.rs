//! How a cell that is afloat moves, and the units of that.

use super::super::cell::Velocity;
use super::super::gravity::{Gravity, STANDARD};
use super::super::lanes::Lanes;
use super::super::motion::CELL_A_TICK;
use crate::math::div_round;

/// The bits that a speed has here beyond those of a [`Velocity`].
const FINE: u32 = 8;

/// A cell as a distance, and a cell a tick as a speed.
pub const CELL: i32 = CELL_A_TICK << FINE;
pub const HALF: i32 = CELL / 2;

/// On each axis.
pub const MAX_SPEED: i32 = 10 * CELL;

/// What a cell may still owe at the end of a tick.
pub const MAX_DEBT: i32 = CELL;

/// A cell's *course* along one axis is one number: its speed in the low half, and in the high half
/// its *debt*, the distance that it should have moved and has not yet.
#[inline(always)]
pub fn course<L: Lanes>(speed: L, debt: L) -> L {
    speed & 0xffff | debt << 16
}

#[inline(always)]
pub fn speed<L: Lanes>(course: L) -> L {
    course << 16 >> 16
}

#[inline(always)]
pub fn debt<L: Lanes>(course: L) -> L {
    course >> 16
}

/// A course after one step or none, which is signed. It wraps, for a cell that holes drag far.
#[inline(always)]
pub fn paid(course: i32, steps: i32) -> i32 {
    course.wrapping_sub((steps * CELL) << 16)
}

/// One of the four steps to a neighbour: right, left, down or up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Way(pub u8);

impl Way {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// The way that an amount along an axis points.
    #[inline(always)]
    pub fn of(axis: usize, amount: i32) -> Self {
        Self(2 * axis as u8 + u8::from(amount < 0))
    }

    #[inline(always)]
    pub fn axis(self) -> usize {
        usize::from(self.0 >> 1 & 1)
    }

    #[inline(always)]
    pub fn sign(self) -> i32 {
        1 - 2 * i32::from(self.0 & 1)
    }

    /// The step along x and y.
    #[inline(always)]
    pub fn unit(self) -> [i32; 2] {
        const UNITS: [[i32; 2]; 4] = [[1, 0], [-1, 0], [0, 1], [0, -1]];
        UNITS[usize::from(self.0 % 4)]
    }

    #[inline(always)]
    pub fn back(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// The place one step this way.
    #[inline(always)]
    pub fn from(self, place: (i32, i32)) -> (i32, i32) {
        self.times(1, place)
    }

    /// The place some steps this way.
    #[inline(always)]
    pub fn times(self, steps: i32, (x, y): (i32, i32)) -> (i32, i32) {
        if self.axis() == 0 { (x + steps * self.sign(), y) } else { (x, y + steps * self.sign()) }
    }
}

/// Gravity as the flow sees it.
#[derive(Clone, Copy)]
pub struct Pull {
    /// The speed that a tick adds along x and y.
    pub gain: [i32; 2],
    /// The way nearest to it, whether there is any gravity or not.
    pub down: Way,
}

impl Pull {
    pub fn new(gravity: &Gravity) -> Self {
        let gain = [gravity.vector.x, gravity.vector.y].map(|part| {
            div_round(part.to_bits().into(), i64::from(STANDARD) << (16 - FINE)) as i32
        });
        let (x, y) = gravity.down;
        Self { gain, down: Way::of(usize::from(x == 0), x + y) }
    }

    /// One that points down the columns or up them, for what depends only on its way.
    #[inline(always)]
    pub fn upright(sign: i32) -> Self {
        Self { gain: [0, 0], down: Way::of(1, sign) }
    }

    /// The pressure under one cell of water.
    pub fn weight(&self) -> i32 {
        self.gain[self.down.axis()].abs()
    }

    pub fn is_none(&self) -> bool {
        self.gain == [0, 0]
    }

    /// Turns a pair along x and y into one along gravity and across it, or back.
    #[inline(always)]
    pub fn turned<T>(&self, [a, b]: [T; 2]) -> [T; 2] {
        if self.down.axis() == 0 { [a, b] } else { [b, a] }
    }

    /// The spare bits that tell other passes of a course. They are never zero, which is sleep.
    #[inline(always)]
    pub fn spare<L: Lanes>(&self, courses: [L; 2]) -> L {
        let [down, side] = self.coarse(courses);
        down & 63 | (side & 63) << 6
    }

    /// A course as a [`Velocity`].
    #[inline(always)]
    fn coarse<L: Lanes>(&self, courses: [L; 2]) -> [L; 2] {
        let [down, side] = self.turned(courses);
        let down = speed(down).shift_round(FINE).within(Velocity::MAX) * self.down.sign();
        let side = speed(side).shift_round(FINE).within(Velocity::MAX);
        [down - (down | side).is(0), side]
    }

    /// True only if [`adopt`](Self::adopt) would keep speeds along gravity and across it.
    #[inline(always)]
    pub fn agrees(word: u32, down: i32, side: i32) -> bool {
        const UNIT: i32 = 1 << FINE;
        let given = [(word as i32) << 26 >> 26, (word as i32) << 20 >> 26];
        let is_near = |given: i32, own: i32| (given * UNIT - own).abs() < UNIT + UNIT / 2;
        // A cell that stands still is told as 1, which is too far from -1.
        is_near(given[0], down) && is_near(given[1], side) && (given[0] != -1 || down <= -UNIT / 2)
    }

    /// Where a mask says so, takes over the velocity that another pass has put into a word, such as
    /// a blast's. One that is near to what the course says is only that, rounded.
    #[inline(always)]
    pub fn adopt<L: Lanes>(&self, courses: [L; 2], word: L, mask: L) -> [L; 2] {
        let ([down, side], given) = (self.coarse(courses), [word << 26 >> 26, word << 20 >> 26]);
        let is_new =
            mask & (given[0] - down).magnitude().most((given[1] - side).magnitude()).is_above(1);
        let [x, y] = self.turned([given[0] * self.down.sign(), given[1]]);
        [
            is_new.select(course(x << FINE, debt(courses[0])), courses[0]),
            is_new.select(course(y << FINE, debt(courses[1])), courses[1]),
        ]
    }
}
