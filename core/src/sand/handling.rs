//! The commands for solids that fall, and their lines of script.

use core::fmt;

use super::Point;
use super::command::point;
use crate::Error;
use crate::math::Decimal;
use crate::seats::SeatId;
use crate::text::{Words, within};

/// What can be done with solids that may fall. In a world without pieces it does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Handling {
    /// Solids that are painted from now on stay where they are.
    Hold(SeatId),
    /// Ends that, and lets go of what is carried.
    Drop(SeatId),
    /// What has been painted since the last tick stays until it is disturbed.
    Stand,
    /// Takes the piece at a cell, or brings the one that is carried there.
    Carry(Point, SeatId),
    /// Gives the piece at a cell a velocity in cells a second, and a spin in radians a second.
    Toss(Point, [Decimal; 2], Option<Decimal>),
}

impl Handling {
    pub fn verb(self) -> &'static str {
        match self {
            Self::Hold(_) => "hold",
            Self::Drop(_) => "drop",
            Self::Stand => "stand",
            Self::Carry(..) => "carry",
            Self::Toss(..) => "toss",
        }
    }

    pub fn parse_toss(words: &mut Words<'_>) -> Result<Self, Error> {
        let at = point(words)?;
        let rate = |words: &mut Words<'_>, what: &str, most: i32| {
            within(what, words.decimal(what)?, Decimal::whole(-most)..=Decimal::whole(most))
        };
        let velocity = [rate(words, "velocity's x", 720)?, rate(words, "velocity's y", 720)?];
        let spin = words.option(&["spin"])?.map(|_| rate(words, "spin", 60)).transpose()?;
        Ok(Self::Toss(at, velocity, spin))
    }
}

impl fmt::Display for Handling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.verb())?;
        match *self {
            Self::Hold(seat) | Self::Drop(seat) => seat.suffix().fmt(f),
            Self::Carry(at, seat) => write!(f, " {at}{}", seat.suffix()),
            Self::Toss(at, [x, y], None) => write!(f, " {at} {x} {y}"),
            Self::Toss(at, [x, y], Some(spin)) => write!(f, " {at} {x} {y} spin {spin}"),
            Self::Stand => Ok(()),
        }
    }
}
