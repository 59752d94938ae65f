//! Walls, springs and hinges as a program reads them.

use crate::handles::{BodyId, HingeId, SpringId, WallId};
use crate::{Cells, Vec2};

/// A box that never moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wall {
    /// Its handle.
    pub id: WallId,
    /// The middles of its two ends.
    pub ends: [Vec2; 2],
    /// In cells.
    pub thickness: Cells,
}

/// A spring that has not broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spring {
    /// Its handle.
    pub id: SpringId,
    /// What it joins.
    pub bodies: [BodyId; 2],
    /// Where it is fixed to them now.
    pub ends: [Vec2; 2],
}

/// A hinge or a weld that has not broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hinge {
    /// Its handle.
    pub id: HingeId,
    /// The first of what it joins.
    pub body: BodyId,
    /// The second, or `None` for the world.
    pub other: Option<BodyId>,
    /// Where it is now.
    pub place: Vec2,
}
