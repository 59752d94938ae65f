//! Walls, springs and hinges as a program reads them, and the handles of all parts.

use super::{Body, Rig};
use crate::world::AnyScene;
use crate::{Cells, Vec2, World};

macro_rules! handles {
    ($($id:ident $what:literal;)*) => {$(
        #[doc = concat!("A ", $what, ", by the number that scripts know it by. No other gets that")]
        /// number until the world is cleared.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);
    )*};
}

handles! {
    BodyId "particle or a beam";
    WallId "wall";
    SpringId "spring";
    HingeId "hinge or a weld";
}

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

/// The parts of the workshop, or those among sand. The other scenes have none.
impl<'a> World<'a> {
    #[cfg(feature = "events")]
    pub(crate) fn rig_mut(&mut self) -> Option<&mut Rig<'a>> {
        #[allow(unreachable_patterns, reason = "a build may have one scene")]
        match &mut self.scene {
            AnyScene::Workshop(workshop) => Some(&mut workshop.rig),
            #[cfg(feature = "sand")]
            AnyScene::Sand(sand) => Some(sand.rig_mut()),
            _ => None,
        }
    }

    pub(crate) fn rig(&self) -> Option<&Rig<'_>> {
        #[allow(unreachable_patterns, reason = "a build may have one scene")]
        match &self.scene {
            AnyScene::Workshop(workshop) => Some(&workshop.rig),
            #[cfg(feature = "sand")]
            AnyScene::Sand(sand) => Some(sand.rig()),
            _ => None,
        }
    }

    /// The particle or the beam of a handle, if it is still there.
    pub fn body(&self, id: BodyId) -> Option<Body> {
        self.rig()?.particle(id.0).map(super::rig::Particle::body)
    }

    /// The walls, in order of creation.
    pub fn walls(&self) -> impl Iterator<Item = Wall> {
        self.rig().into_iter().flat_map(Rig::walls).map(|wall| Wall {
            id: WallId(wall.label.number),
            ends: wall.ends(),
            thickness: wall.thickness(),
        })
    }

    /// The springs, in order of creation.
    pub fn springs(&self) -> impl Iterator<Item = Spring> {
        self.rig().into_iter().flat_map(Rig::springs).map(|strung| Spring {
            id: SpringId(strung.spring.label.number),
            bodies: strung.bodies.map(|body| BodyId(body.label.number)),
            ends: strung.ends,
        })
    }

    /// The hinges and the welds, in order of creation.
    pub fn hinges(&self) -> impl Iterator<Item = Hinge> {
        self.rig().into_iter().flat_map(Rig::joints).map(|joint| Hinge {
            id: HingeId(joint.hinge.label.number),
            body: BodyId(joint.body.label.number),
            other: joint.other.map(|other| BodyId(other.label.number)),
            place: joint.place(),
        })
    }
}
