//! Particles, walls and springs. Whatever a part derives from its traits, `refresh` sets.

use bytemuck::{Pod, Zeroable};
use fixed::types::I32F32;

use super::contact::{CONTACTS, Contact};
use super::fine::{CELL, Fine, Normal, Share, coarse};
use super::rotor::Rotor;
use super::{AUTO, Body, STEPS_PER_SECOND, Template, Trait, Traits};
use crate::math::{Cells, Decimal, Vec2};
use crate::{Rgb, TICKS_PER_SECOND};

/// What every part has.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Label {
    pub traits: Traits,
    /// Counted from 0 within its kind. Each list of parts is in the order of these.
    pub number: u32,
    /// The index of its template, or [`Label::NO_TEMPLATE`].
    pub(super) template: u16,
    /// 1 from the part's [deletion](super::deletion) until it is cleared away.
    pub(super) deleted: u16,
}

impl Label {
    pub(super) const NO_TEMPLATE: u16 = 255;

    pub fn is_from(&self, template: Template) -> bool {
        self.template == u16::from(template.0)
    }

    pub fn color(&self) -> Rgb {
        self.traits.color()
    }
}

/// A body with mass: a disc, or under rules 2 also a beam.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Particle {
    pub label: Label,
    /// Kept and saved for the scene around the rig. It starts at 0.
    pub heat: i64,
    /// Always inside the world.
    pub(super) at: Fine,
    pub(super) velocity: Fine,
    /// A move that is no velocity, for the next travel to make. Zero between ticks.
    pub(super) shift: Fine,
    /// No part of it is further from its centre.
    pub(super) radius: i64,
    /// A distance that it can go without coming near a wall. It only saves work.
    pub(super) clearance: i64,
    /// Negative for the world's.
    pub(super) restitution: Share,
    /// How many of `contacts` there are.
    pub(super) touching: u16,
    pub(super) pinned: u8,
    /// 1 under rules 2.
    pub(super) turns: u8,
    /// The sum of stiffness x substep² / mass over its springs, with 30 fraction bits.
    pub(super) load: i64,
    /// Its contacts under rules 1, and its [`Rotor`] under rules 2.
    pub(super) own: [i64; size_of::<[Contact; CONTACTS]>() / size_of::<i64>()],
}

impl Particle {
    /// It has a rotor under rules 2.
    pub(super) fn new(
        label: Label,
        [at, velocity]: [Fine; 2],
        pinned: bool,
        rotor: Option<Rotor>,
    ) -> Self {
        let mut new = Self { label, at, velocity, pinned: pinned.into(), ..Self::zeroed() };
        if let Some(rotor) = rotor {
            new.turns = 1;
            *new.rotor_mut() = rotor;
        }
        new.refresh();
        new
    }

    #[inline]
    pub(super) fn contacts(&self) -> &[Contact; CONTACTS] {
        bytemuck::cast_ref(&self.own)
    }

    #[inline]
    pub(super) fn contacts_mut(&mut self) -> &mut [Contact; CONTACTS] {
        bytemuck::cast_mut(&mut self.own)
    }

    pub(super) fn refresh(&mut self) {
        self.radius = self.label.traits.get(Trait::Radius).to_bits(32);
        self.restitution = match self.label.traits.get(Trait::Restitution) {
            AUTO => Share(-1),
            own => Share::from_decimal(own),
        };
        self.clearance = 0;
        if self.turns() {
            self.refresh_rotor();
        }
    }

    #[inline]
    pub fn position(&self) -> Vec2 {
        self.at.coarse()
    }

    /// In cells a second.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.velocity.map(|part| part * STEPS_PER_SECOND).coarse()
    }

    /// Of a beam, half of its diagonal.
    #[inline]
    pub fn radius(&self) -> Cells {
        coarse(self.radius)
    }

    #[inline]
    pub fn mass(&self) -> Decimal {
        match self.turns() {
            true => Decimal::from_billionths(self.rotor().mass),
            false => self.label.traits.get(Trait::Mass),
        }
    }

    #[inline]
    pub fn is_pinned(&self) -> bool {
        self.pinned != 0
    }

    /// Adds to its velocity, in cells a second, unless it is pinned.
    pub fn kick(&mut self, change: Vec2) {
        if !self.is_pinned() {
            self.velocity += Fine::from(change).per_step();
        }
    }

    /// Moves it in this substep, as far as walls allow, without changing its velocity.
    pub fn nudge(&mut self, by: Vec2) {
        if !self.is_pinned() {
            self.shift += by.into();
        }
    }

    /// Its parts of a change that it shares with `other` by inverse mass: its own and the other's.
    pub(super) fn shares(&self, other: &Self) -> [Share; 2] {
        let (mine, theirs) = (self.mass().billionths(), other.mass().billionths());
        let share = match (self.is_pinned(), other.is_pinned()) {
            (true, true) => return [Share::ZERO; 2],
            (true, false) => Share::ZERO,
            (false, true) => Share::ONE,
            _ if mine == theirs => Share::HALF,
            _ => Share::of(theirs, mine + theirs),
        };
        [share, share.rest()]
    }

    pub fn body(&self) -> Body {
        Body {
            number: self.label.number,
            position: [self.at.x, self.at.y].map(I32F32::from_bits),
            velocity: [self.velocity.x, self.velocity.y]
                .map(|part| I32F32::from_bits(part * STEPS_PER_SECOND)),
            radius: I32F32::from_bits(if self.is_beam() {
                self.half().y << 8
            } else {
                self.radius
            }),
            length: I32F32::from_bits(self.rotor().half_length << 9),
            angle: I32F32::from_bits(self.rotor().angle << 8),
            spin: I32F32::from_bits((self.rotor().spin << 8) * i64::from(TICKS_PER_SECOND)),
            mass: I32F32::from_bits(self.mass().to_bits(32)),
            color: self.label.color(),
        }
    }
}

/// A box that never moves, with square ends.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Wall {
    pub label: Label,
    /// The middles of its two ends.
    pub(super) ends: [Fine; 2],
    pub(super) centre: Fine,
    /// Half of its length and of its thickness.
    pub(super) half: Fine,
    /// Half of its extent along x and y.
    pub(super) extent: Fine,
    pub(super) axis: Normal,
    pub(super) bounce: i64,
}

impl Wall {
    pub(super) fn new(label: Label, ends: [Fine; 2]) -> Self {
        let mut new = Self { label, ends, ..Self::zeroed() };
        new.refresh();
        new
    }

    pub(super) fn refresh(&mut self) {
        let [from, to] = self.ends;
        let (length, axis) = (to - from).polar();
        self.axis = axis;
        self.centre = (from + to) * Share::HALF;
        self.half = Fine { x: length, y: self.label.traits.get(Trait::Thickness).to_bits(32) };
        self.half = self.half * Share::HALF;
        let corner =
            (axis * self.half.x).map(i64::abs) + (axis.turned() * self.half.y).map(i64::abs);
        // Rounded well up, because the axis is good to nine digits only.
        self.extent = corner.map(|part| part + CELL / 1024);
        self.bounce = self.label.traits.get(Trait::Bounce).to_bits(30);
    }

    /// The middles of its two ends.
    pub fn ends(&self) -> [Vec2; 2] {
        self.ends.map(Fine::coarse)
    }

    pub fn thickness(&self) -> Cells {
        coarse(2 * self.half.y)
    }

    /// The corners of the upright box around it: the least x and y, then the most.
    pub fn bounds(&self) -> [Vec2; 2] {
        [self.centre - self.extent, self.centre + self.extent].map(Fine::coarse)
    }

    /// How far a place is from it; negative inside.
    pub fn distance(&self, place: Vec2) -> Cells {
        coarse(self.nearest(place.into()).0)
    }

    /// No more than the distance to a place.
    #[inline]
    pub(super) fn at_least(&self, place: Fine) -> i64 {
        let beyond = (place - self.centre).map(i64::abs) - self.extent;
        beyond.x.max(beyond.y)
    }

    /// The distance to a place, negative inside, and the direction that leads away fastest.
    pub(super) fn nearest(&self, place: Fine) -> (i64, Normal) {
        let offset = place - self.centre;
        let local = Fine { x: offset.along(self.axis), y: offset.along(self.axis.turned()) };
        let beyond = local.map(i64::abs) - self.half;
        let outward =
            |axis: Normal, side: i64| if side > 0 { axis } else { axis.turned().turned() };
        let (end, face) = (outward(self.axis, local.x), outward(self.axis.turned(), local.y));
        if beyond.x > 0 && beyond.y > 0 {
            (end * beyond.x + face * beyond.y).polar()
        } else if beyond.x > beyond.y {
            (beyond.x, end)
        } else {
            (beyond.y, face)
        }
    }
}

/// A link between two particles that obeys Hooke's law.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Spring {
    pub label: Label,
    /// The distance between its ends when it was made.
    pub(super) made: i64,
    pub(super) rest: i64,
    /// Its length and its direction toward the first end, within a substep.
    pub(super) length: i64,
    pub(super) axis: Normal,
    /// The parts that its ends take of a change in their relative velocity.
    pub(super) shares: [Share; 2],
    /// Its angular frequency times the substep, and the same before its neighbours limit it.
    pub(super) pace: Share,
    pub(super) own_pace: Share,
    /// The part of the relative velocity that damping takes in a substep.
    pub(super) loss: Share,
    /// Indices into the particles.
    pub(super) ends: [u16; 2],
}

impl Spring {
    /// The indices of its ends among the rig's particles.
    pub(super) fn ends(&self) -> [usize; 2] {
        self.ends.map(usize::from)
    }

    /// The length at which it has no force.
    pub fn rest_length(&self) -> Cells {
        coarse(self.rest)
    }
}
