//! What joins bodies under rules 2: hinges, and what a spring has there besides.

use bytemuck::{Pod, Zeroable};

use super::{Label, Particle, Rig, Spring, Trait};
use crate::math::{Decimal, Vec2};
use crate::rigid::Vector;

/// In the place of a body's index.
pub(super) const WORLD: u16 = u16::MAX;

/// The strain at which a joint breaks.
pub const BREAKING: u16 = 1024;

/// A place on a body in its own frame, or one in the world, with 16 fraction bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Anchor(pub [i32; 2]);

streamed!(Anchor: 0);

impl Anchor {
    pub fn new(place: Vector) -> Self {
        Self(Vec2::from(place).to_bits())
    }

    #[inline]
    pub fn get(self) -> Vector {
        Vec2::from_bits(self.0).into()
    }
}

/// It keeps a place on one body at a place on another, or on the world.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Hinge {
    pub label: Label,
    /// By how much the first was turned against the second when it was made.
    pub(super) angle: i64,
    pub(super) anchors: [Anchor; 2],
    pub(super) terminal: Anchor,
    /// In two directions and of its motor, as the last substep left them.
    pub(super) impulses: [i32; 3],
    /// Indices into the particles. The second may be [`WORLD`].
    pub(super) ends: [u16; 2],
    /// Its force in the last tick, up to [`BREAKING`]. It is 0 for one that never breaks.
    pub strain: u16,
    pub(super) flags: u16,
    pub(super) unused: u32,
}

impl Hinge {
    pub(super) const WELD: u16 = 1;
    pub(super) const STEADY: u16 = 2;
    pub(super) const WIRED: u16 = 4;
    /// Of one that is wired: its terminal was live when the scene last looked.
    pub(super) const POWERED: u16 = 8;

    pub(super) fn has(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    pub fn is_weld(&self) -> bool {
        self.has(Self::WELD)
    }

    pub fn has_motor(&self) -> bool {
        !self.is_weld() && self.label.traits.get(Trait::Torque) > Decimal::ZERO
    }

    /// Whether it has a motor that `drive` rules.
    pub fn is_driven(&self) -> bool {
        self.has_motor() && !self.has(Self::STEADY)
    }

    /// Where its motor takes its power from, if it needs any.
    pub fn terminal(&self) -> Option<Vec2> {
        self.has(Self::WIRED).then(|| self.terminal.get().into())
    }

    pub fn is_powered(&self) -> bool {
        !self.has(Self::WIRED) || self.has(Self::POWERED)
    }

    /// The indices of its one or two bodies.
    pub(super) fn bodies(&self) -> impl Iterator<Item = usize> + use<> {
        self.ends.into_iter().filter(|&end| end != WORLD).map(usize::from)
    }
}

/// Under rules 2 there is one for each spring.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tie {
    pub anchors: [Anchor; 2],
    /// Of one that is solved as a joint.
    pub impulse: i32,
    pub strain: u16,
    /// In a soft block, the side of its first end that its second is on. They count from 1, and
    /// go round clockwise.
    pub side: u16,
}

streamed!(Tie: anchors impulse strain side);

/// A spring as it is now.
#[derive(Clone, Copy)]
pub struct Strung<'r> {
    pub spring: &'r Spring,
    pub bodies: [&'r Particle; 2],
    /// Where it is fixed to them.
    pub ends: [Vec2; 2],
    /// Its force in the last tick, up to [`BREAKING`]. It is 0 for one that never breaks.
    pub strain: u16,
}

impl Rig<'_> {
    pub fn springs(&self) -> impl DoubleEndedIterator<Item = Strung<'_>> {
        let springs = self.springs.iter().enumerate().filter(|(_, it)| !self.is_deleted(it));
        springs.map(|(index, spring)| {
            let (bodies, tie) =
                (spring.ends().map(|end| &self.particles[end]), self.ties.get(index));
            let end = |side: usize| match tie.map(|tie| tie.anchors[side]) {
                None | Some(Anchor([0, 0])) => bodies[side].position(),
                Some(anchor) => bodies[side].in_world(anchor.get()).into(),
            };
            Strung { spring, bodies, ends: [end(0), end(1)], strain: tie.map_or(0, |it| it.strain) }
        })
    }

    /// Each with its place.
    pub fn hinges(&self) -> impl DoubleEndedIterator<Item = (&Hinge, Vec2)> {
        self.hinges.iter().filter(|hinge| !self.is_unhinged(hinge)).map(|hinge| {
            (
                hinge,
                self.particles[usize::from(hinge.ends[0])].in_world(hinge.anchors[0].get()).into(),
            )
        })
    }

    /// The discs that turn on hinges, once for each of those.
    #[cfg(feature = "air")]
    pub fn wheels(&self) -> impl Iterator<Item = &Particle> {
        let ends = self
            .hinges
            .iter()
            .filter(|it| !it.is_weld() && !self.is_unhinged(it))
            .flat_map(Hinge::bodies);
        ends.map(|end| &self.particles[end]).filter(|particle| !particle.is_beam())
    }

    /// Before a tick: tells each wired motor whether its terminal is live.
    pub fn power(&mut self, is_live: impl Fn(Vec2) -> bool) {
        for hinge in self.hinges.iter_mut() {
            let is_powered = hinge.terminal().is_some_and(&is_live);
            hinge.flags = hinge.flags & !Hinge::POWERED | (Hinge::POWERED * u16::from(is_powered));
        }
    }
}
