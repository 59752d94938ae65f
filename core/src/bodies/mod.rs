//! Round bodies: equal spheres by the million, and a rig of particles, walls and springs.
//!
//! Both keep their numbers in their own units. [`Body`] is how either shows one to the outside.

mod facts;
#[cfg(feature = "workshop")]
mod parts;
#[cfg(feature = "workshop")]
pub(crate) mod rig;
#[cfg(feature = "spheres")]
pub(crate) mod spheres;
#[cfg(test)]
mod testing;
#[cfg(feature = "workshop")]
pub(crate) mod workshop;

use core::fmt;

use fixed::types::I32F32;
#[cfg(feature = "workshop")]
pub use parts::{Hinge, Spring, Wall};
#[cfg(feature = "workshop")]
pub(crate) use rig::Rig;
#[cfg(feature = "spheres")]
pub use spheres::Spheres;
#[cfg(feature = "workshop")]
pub use workshop::Workshop;

#[cfg(feature = "workshop")]
pub use crate::handles::{BodyId, HingeId, SpringId, WallId};
use crate::math::{Cells, Decimal, Vec2};
use crate::state::Source;
use crate::text::{Words, within};
use crate::{Error, Rgb, Size};

/// A sphere, a particle or a beam. x runs right and y down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Body {
    /// Bodies count from 0 in order of creation, and keep their number when others are deleted.
    pub number: u32,
    /// Of its centre, in cells.
    pub position: [I32F32; 2],
    /// In cells a second.
    pub velocity: [I32F32; 2],
    /// In cells. Of a beam, half of its thickness.
    pub radius: I32F32,
    /// Of a beam, in cells. It is 0 for a round body.
    pub length: I32F32,
    /// In radians, clockwise on the screen. It counts whole turns too. A beam at 0 lies along x.
    /// Only the particles and beams of rules 2 turn.
    pub angle: I32F32,
    /// In radians a second.
    pub spin: I32F32,
    /// 1 for a sphere.
    pub mass: I32F32,
    /// Its colour, before shading.
    pub color: Rgb,
}

impl Body {
    /// Whether it is a box.
    pub fn is_beam(&self) -> bool {
        self.length > 0
    }
}

/// Gravity in a new world, in cells a second squared.
pub(crate) const GRAVITY: Vec2 = Vec2::new(Cells::ZERO, Cells::lit("20"));

/// The most gravity along an axis, in cells a second squared.
const MAX_GRAVITY: i32 = 10_000;

/// Two numbers of a command: a place, a velocity or gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pair(pub Decimal, pub Decimal);

impl Pair {
    /// Percentages are of the world's width and height.
    pub(crate) fn place(words: &mut Words<'_>) -> Result<Self, Error> {
        Ok(Self(words.across("x")?, words.down("y")?))
    }

    /// Percentages are of the world's shorter side.
    fn vector(words: &mut Words<'_>, what: &str) -> Result<Self, Error> {
        Ok(Self(words.span(what)?, words.span(what)?))
    }

    /// Refuses a part larger than `most` either way.
    fn at_most(self, what: &str, most: i32) -> Result<Self, Error> {
        let check = |part| within(what, part, Decimal::whole(-most)..=Decimal::whole(most));
        Ok(Self(check(self.0)?, check(self.1)?))
    }

    /// Refuses a place outside the world.
    fn inside(self, size: Size) -> Result<Self, Error> {
        let check = |what, part, side| within(what, part, Decimal::ZERO..=Decimal::whole(side));
        Ok(Self(check("x", self.0, size.width as i32)?, check("y", self.1, size.height as i32)?))
    }

    fn to_gravity(self) -> Result<Vec2, Error> {
        self.at_most("gravity", MAX_GRAVITY).map(|Self(x, y)| Vec2::new(x.to_cells(), y.to_cells()))
    }
}

impl From<Vec2> for Pair {
    fn from(vector: Vec2) -> Self {
        Self(vector.x.into(), vector.y.into())
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

fn load_gravity(source: &mut Source<'_>) -> Result<Vec2, Error> {
    source.checked("gravity", |g: &Vec2| g.x.unsigned_abs().max(g.y.unsigned_abs()) <= MAX_GRAVITY)
}
