//! Places, and boxes of them. A piece's own frame and the world both have the middle of a cell at
//! whole numbers.

use core::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

use crate::Size;
use crate::rigid::Vector;

/// The x and the y of a cell.
pub type Place = (i32, i32);

/// The steps to the four neighbours, and to all eight in a ring that starts with one of those.
pub const SIDES: [Place; 4] = [(0, 1), (-1, 0), (1, 0), (0, -1)];
pub const RING: [Place; 8] = [(0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1)];

/// The place some steps on.
#[inline(always)]
pub fn stepped((x, y): Place, (dx, dy): Place, steps: i32) -> Place {
    (x + steps * dx, y + steps * dy)
}

/// A place as lists hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Packed(i16, i16);

streamed!(Packed: 0 1);

impl Packed {
    pub const NOWHERE: Self = Self(i16::MIN, i16::MIN);

    #[inline(always)]
    pub fn new((x, y): Place) -> Self {
        Self(x as i16, y as i16)
    }

    #[inline(always)]
    pub fn get(self) -> Place {
        (self.0.into(), self.1.into())
    }
}

/// The first and the last column and row of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    pub const EMPTY: Self = Self { left: 1 << 20, top: 1 << 20, right: -1 << 20, bottom: -1 << 20 };

    pub fn of(places: impl Iterator<Item = Place>) -> Self {
        places.fold(Self::EMPTY, Self::and)
    }

    /// The cells whose middles are within some distances of a point.
    #[inline]
    pub fn around(middle: Vector, half: Vector) -> Self {
        let ((left, top), (right, bottom)) = ((middle - half).rounded(), (middle + half).rounded());
        Self { left, top, right, bottom }
    }

    #[inline(always)]
    #[must_use]
    pub fn and(self, (x, y): Place) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left.min(x), top: top.min(y), right: right.max(x), bottom: bottom.max(y) }
    }

    #[inline]
    #[must_use]
    pub fn widened(self, by: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left - by, top: top - by, right: right + by, bottom: bottom + by }
    }

    /// All that it covers on its way.
    #[inline]
    #[must_use]
    pub fn swept(self, way: Vector) -> Self {
        let (dx, dy) = way.rounded();
        self.and((self.left + dx, self.top + dy)).and((self.right + dx, self.bottom + dy))
    }

    /// The part that is in a world, which is at least one cell of its edge.
    #[inline]
    #[must_use]
    pub fn within(self, world: Size) -> Self {
        let [left, right] = [self.left, self.right].map(|x| x.clamp(0, world.width as i32 - 1));
        let [top, bottom] = [self.top, self.bottom].map(|y| y.clamp(0, world.height as i32 - 1));
        Self { left, top, right, bottom }
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        (self.left <= other.right)
            & (other.left <= self.right)
            & (self.top <= other.bottom)
            & (other.top <= self.bottom)
    }

    #[inline(always)]
    pub fn width(self) -> usize {
        (self.right - self.left + 1) as usize
    }

    #[inline(always)]
    pub fn height(self) -> usize {
        (self.bottom - self.top + 1) as usize
    }

    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    pub fn columns(self) -> RangeInclusive<i32> {
        self.left..=self.right
    }

    /// Column by column.
    pub fn places(self) -> impl Iterator<Item = Place> {
        (self.left..self.right + 1)
            .flat_map(move |x| (self.top..self.bottom + 1).map(move |y| (x, y)))
    }

    /// How many of its [`places`](Self::places) come before one, if that is among them.
    #[inline(always)]
    pub fn index(self, (x, y): Place) -> Option<usize> {
        let (column, row) = ((x - self.left) as usize, (y - self.top) as usize);
        (column < self.width() && row < self.height()).then(|| column * self.height() + row)
    }
}
