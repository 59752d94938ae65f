//! Reads the parts of the workshop, in whichever scene a world has them.

use crate::World;
use crate::bodies::rig::Particle;
use crate::bodies::{Body, BodyId, Hinge, HingeId, Rig, Spring, SpringId, Wall, WallId};
use crate::world::AnyScene;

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
        self.rig()?.particle(id.0).map(Particle::body)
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
