//! One piece: a smooth pose, a shape that is never turned, and the real cells that follow both.

use bytemuck::{Pod, Zeroable};

use super::place::{Bounds, Packed, Place, SIDES, stepped};
use super::shears::{Shears, Stamp};
use crate::rigid::{Body, ONE, Rotation, Vector};

/// A cell of a piece.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Member {
    /// In the piece's own frame, and in the world.
    pub own: Packed,
    pub place: Packed,
}

streamed!(Member: own place);

/// The states of a piece. Zero is a free slot.
/// It has not moved since it was drawn, and the floor, its roots or a liquid bear it.
pub const STANDING: u32 = 1;
pub const ASLEEP: u32 = 2;
pub const AWAKE: u32 = 3;

/// A pose that a piece has stayed near, and for how long.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Calm {
    pub centre: Vector,
    pub angle: i32,
    pub ticks: u32,
}

streamed!(Calm: centre angle ticks);

/// As much of its surroundings as a sleeping piece would wake for. Masses are in thousandths.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Burden {
    /// The liquid that it displaces, and what it carries of liquid and of powder.
    pub displaced: i64,
    pub liquid: i64,
    pub powder: i64,
    /// The grains that bear it.
    pub grains: i64,
    /// The acceleration that gas and uneven liquid give it.
    pub thrust: Vector,
}

streamed!(Burden: displaced liquid powder grains thrust);

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Piece {
    /// In thousandths of a cell of water.
    pub mass: i64,
    /// Its moment of inertia over its mass, with 16 fraction bits.
    pub gyration: i64,
    /// Of its mass, in its own frame.
    pub centre: Vector,
    pub stamp: Stamp,
    /// Those of the stamp.
    pub shears: Shears,
    /// By each of the [measures](super::rest).
    pub calms: [Calm; 3],
    /// What it fell asleep with.
    pub burden: Burden,
    /// The speed that the rays of blasts have given it in this tick.
    pub blast: i64,
    pub state: u32,
    /// Its members in the pool: first the corners, then the rest of its rim, then all others.
    pub first: u32,
    pub corners: u32,
    pub rim: u32,
    pub cells: u32,
    /// How many empty cells it nearly encloses.
    pub hold: u32,
    /// Where its map starts in the pool, and what that covers of its own frame.
    pub map: u32,
    pub frame: Bounds,
    /// Not zero from a change of its cells until it has been rebuilt.
    pub is_damaged: u32,
}

impl Piece {
    #[inline(always)]
    pub fn in_world(&self, body: &Body, own: Vector) -> Vector {
        body.centre + body.rotation.turn(own - self.centre)
    }

    #[inline(always)]
    pub fn in_own_frame(&self, body: &Body, point: Vector) -> Vector {
        self.centre + body.rotation.turn_back(point - body.centre)
    }

    /// The cells of the world that are within `margin` of the middles of its own.
    #[inline]
    pub fn bounds(&self, body: &Body, margin: i64) -> Bounds {
        let Bounds { left, top, right, bottom } = self.frame;
        let [middle, half] = [(left + right, top + bottom), (right - left, bottom - top)]
            .map(|twice| Vector::whole(twice).map(|part| part / 2));
        let Rotation(axis) = Rotation(body.rotation.0.map(i64::abs));
        let half = Vector { x: half.dot(axis), y: half.dot(Vector { x: axis.y, y: axis.x }) };
        Bounds::around(self.in_world(body, middle), half.map(|part| part + margin))
    }

    /// How far the smooth pose is from the one in the grid: at the pivot, and more at the rim.
    pub fn lag(&self, body: &Body) -> (Vector, i64) {
        let pivot = self.in_world(body, Vector::whole(self.stamp.pivot.get()));
        (pivot - Vector::whole(self.stamp.place.get()), swing(body, self.stamp.angle))
    }
}

/// How far a body's rim has moved by turning since it had an angle.
pub fn swing(body: &Body, angle: i32) -> i64 {
    let turn = (body.angle - i64::from(angle)).abs();
    turn.min(2 * crate::rigid::HALF_TURN - turn) * (body.radius / 256) / (ONE / 256)
}

/// In a map: an empty cell of the hold. A higher number stands for a member.
pub const IN_HOLD: u16 = 1;
pub const FIRST_MEMBER: u16 = 2;

/// The shape of a piece, in its own frame.
#[derive(Clone, Copy)]
pub struct Shape<'s> {
    pub map: &'s [u16],
    pub frame: Bounds,
}

impl Shape<'_> {
    #[inline(always)]
    pub fn at(&self, own: Place) -> u16 {
        self.frame.index(own).map_or(0, |index| self.map[index])
    }

    #[inline(always)]
    pub fn is_solid(&self, own: Place) -> bool {
        self.at(own) >= FIRST_MEMBER
    }

    /// For each of the [`SIDES`], whether a cell has no member there.
    #[inline(always)]
    pub fn faces(&self, own: Place) -> [bool; 4] {
        let is_open = |nth: usize| !self.is_solid(stepped(own, SIDES[nth], 1));
        [is_open(0), is_open(1), is_open(2), is_open(3)]
    }

    /// The cells of its hold.
    pub fn hold(&self) -> impl Iterator<Item = Place> {
        self.frame
            .places()
            .zip(self.map)
            .filter(|(_, entry)| **entry == IN_HOLD)
            .map(|(own, _)| own)
    }
}

/// Whether a cell with these [faces](Shape::faces) sticks out. In the plane, two outlines cannot
/// cross unless such a corner of one enters the other.
#[inline(always)]
pub fn is_corner([below, left, right, above]: [bool; 4]) -> bool {
    (left | right) & (below | above)
}

/// A floating piece that stays within this distance grows *weary* between these ticks, also if it
/// sleeps meanwhile. A surface is known only to a cell, and it then stops answering to less.
pub(super) const WEARY: (i64, u32) = (4 * ONE, 2880);

pub(super) const FRESH: u32 = 960;

/// From 0 to one.
pub fn weariness(piece: &Piece) -> i64 {
    ONE * i64::from(piece.calms[2].ticks.min(WEARY.1).saturating_sub(FRESH))
        / i64::from(WEARY.1 - FRESH)
}
