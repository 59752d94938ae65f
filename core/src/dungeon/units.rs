//! The small values of the dungeon: amounts, directions and the flags of its cells.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use crate::math::{Angle, Decimal};
use crate::nav::{Cell, Terrain};
use crate::text::{Words, within};
use crate::{Error, Size, TICKS_PER_SECOND};

streamed!(Amount: 0);
streamed!(Facing: 0);

/// The cell has an arch: it is a door, shut or open.
pub(crate) const DOORWAY: Terrain = Terrain(16);
pub(crate) const ENTRY: Terrain = Terrain(32);
pub(crate) const EXIT: Terrain = Terrain(64);
/// The player has seen the cell, so it is on the map.
pub(crate) const SEEN: Terrain = Terrain(128);

/// Health, damage or a rate a second, in thousandths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Amount(pub u32);

impl Amount {
    /// Nothing.
    pub const ZERO: Self = Self(0);
    /// The most that a level may state.
    pub const MAX: Self = Self::whole(1_000_000);

    /// So many whole units, up to about four million.
    pub const fn whole(units: u32) -> Self {
        Self(units.saturating_mul(1000))
    }

    /// To the nearest thousandth, except that only zero becomes zero.
    pub(super) fn parse(what: &str, words: &mut Words<'_>) -> Result<Self, Error> {
        let value = within(what, words.decimal(what)?, Decimal::ZERO..=Self::MAX.decimal())?;
        let nearest = (value.billionths() + 500_000) / 1_000_000;
        Ok(Self((nearest as u32).max((value > Decimal::ZERO).into())))
    }

    fn decimal(self) -> Decimal {
        Decimal::thousandths(self.0.into())
    }

    /// The ticks between two events at this rate: at least one, and none for a rate of zero.
    pub(crate) fn period(self) -> Option<u16> {
        let ticks = (1000 * TICKS_PER_SECOND + self.0 / 2).checked_div(self.0)?;
        Some(ticks.max(1) as u16)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.decimal().fmt(f)
    }
}

/// A point of the compass. North is up in the map, toward larger y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Facing(u8);

impl Facing {
    /// North, east, south and west.
    pub(crate) const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// `north`, `east`, `south` or `west`.
    pub const fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self.0 as usize % 4]
    }

    /// The offset of the cell ahead.
    pub const fn step(self) -> (i32, i32) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self.0 as usize % 4]
    }

    /// So many quarter turns to the right.
    #[must_use]
    pub const fn turned(self, quarters: i32) -> Self {
        Self(self.0.wrapping_add(quarters as u8) % 4)
    }

    /// The nearest to the direction of an offset.
    pub const fn of((dx, dy): (i32, i32)) -> Self {
        Self(match (dx.unsigned_abs() > dy.unsigned_abs(), dx > 0, dy >= 0) {
            (false, _, true) => 0,
            (true, true, _) => 1,
            (false, _, false) => 2,
            (true, false, _) => 3,
        })
    }

    /// The way into a floor from a cell of its border, unless that is a corner.
    pub(crate) fn inward(cell: Cell, floor: Size) -> Option<Self> {
        let (x, y) = (u32::from(cell.x), u32::from(cell.y));
        let sides = [y == 0, x == 0, y + 1 == floor.height, x + 1 == floor.width];
        let corner = (sides[0] || sides[2]) && (sides[1] || sides[3]);
        sides.iter().position(|&side| side && !corner).map(|side| Self::ALL[side])
    }

    /// Clockwise from north.
    pub(crate) const fn angle(self) -> Angle {
        Angle((self.0 as u16 % 4) << 14)
    }
}
