//! One direction in which a joint holds two bodies. A hinge has two, and its motor is a third.

use bytemuck::{Pod, Zeroable};

use super::axis::{Axis, Motion};
use super::{Body, ONE, Vector, times};

/// The most impulse that an axis can hold.
const STRONGEST: i64 = i32::MAX as i64;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Link {
    axis: Axis,
    way: [i32; 2],
    /// The mass that it moves, with 30 fraction bits.
    pub mass: i64,
    /// The speed of parting that it holds, and what it adds to that to undo an error.
    speed: i32,
    mending: i32,
    /// The share that it gives of the impulse that would be exact. Less than all makes it a spring.
    pub firmness: i32,
    /// The most impulse either way.
    strength: i32,
}

impl Link {
    /// It starts from an impulse, and has yet to be aimed.
    pub fn new(impulse: i32) -> Self {
        let axis = Axis { impulse, ..Axis::zeroed() };
        Self { axis, firmness: ONE as i32, strength: i32::MAX, ..Self::zeroed() }
    }

    pub fn resume(&mut self, impulse: i32) {
        self.axis.impulse = impulse;
    }

    /// Lays it along a unit vector, through a point at an arm from each body's centre.
    #[inline]
    pub fn aim(&mut self, bodies: [&Body; 2], arms: [Vector; 2], way: Vector) {
        let (axis, mass) = Axis::new(bodies, arms, way);
        (self.axis, self.mass) = (Axis { impulse: self.axis.impulse, ..axis }, mass);
        self.turn_to(way);
    }

    /// The same for one that goes through both centres, and has been aimed before.
    #[inline]
    pub fn turn_to(&mut self, way: Vector) {
        self.way = [way.x as i32, way.y as i32];
    }

    /// Makes it act on the spins alone. Returns the moment of inertia that it turns, with 30
    /// fraction bits.
    pub fn aim_at_spins(&mut self, bodies: [&Body; 2]) -> i128 {
        let (axis, inertia) = Axis::turning(bodies);
        (self.axis, self.way) = (Axis { impulse: self.axis.impulse, ..axis }, [0; 2]);
        inertia
    }

    #[inline]
    pub fn hold(&mut self, speed: i64, mending: i64) {
        let narrow = |speed: i64| speed.clamp(-STRONGEST, STRONGEST) as i32;
        (self.speed, self.mending) = (narrow(speed), narrow(mending));
    }

    pub fn limit_to(&mut self, strength: i128) {
        self.strength = strength.clamp(0, STRONGEST.into()) as i32;
        self.axis.impulse = self.axis.impulse.clamp(-self.strength, self.strength);
    }

    #[inline(always)]
    pub fn impulse(&self) -> i32 {
        self.axis.impulse
    }

    /// The speed that its impulse gives to the centre of one of the two.
    pub fn gain(&self, side: usize) -> i64 {
        times(self.axis.impulse.into(), self.axis.shares[side].into())
    }

    #[inline(always)]
    fn way(&self) -> Vector {
        Vector { x: self.way[0].into(), y: self.way[1].into() }
    }

    /// Repeats the impulse of the last substep.
    #[inline]
    pub fn warm_start(&self, bodies: [&mut Body; 2]) {
        let mut motion = Motion::of(&bodies);
        motion.apply(&self.axis, self.way(), self.axis.impulse.into());
        motion.store(bodies);
    }

    /// Returns by how much its impulse has changed. It `mends` only before the bodies move.
    #[inline]
    pub fn solve(&mut self, bodies: [&mut Body; 2], mends: bool) -> i64 {
        let (mut motion, way, most) = (Motion::of(&bodies), self.way(), i64::from(self.strength));
        let wanted = i64::from(self.speed) + if mends { self.mending.into() } else { 0 };
        let exact = i64::from(self.axis.impulse) + wanted - motion.parting(&self.axis, way);
        let impulse =
            if self.firmness == ONE as i32 { exact } else { times(exact, self.firmness.into()) };
        let change = motion.change(&mut self.axis, way, impulse.clamp(-most, most));
        motion.store(bodies);
        change
    }

    /// Between two rounds of solving: goes on by a share of what the last one has changed.
    #[inline]
    pub fn hasten(&mut self, bodies: [&mut Body; 2], share: i64) {
        let (mut motion, way) = (Motion::of(&bodies), self.way());
        self.axis.hasten(&mut motion, way, share);
        motion.store(bodies);
    }

    /// Takes a share of their speed of parting at once, and returns that impulse.
    #[inline]
    pub fn damp(&self, bodies: [&mut Body; 2], share: i64) -> i64 {
        let mut motion = Motion::of(&bodies);
        let impulse = -times(motion.parting(&self.axis, self.way()), share);
        motion.apply(&self.axis, self.way(), impulse);
        motion.store(bodies);
        impulse
    }

    /// Adds to the acceleration with which they part.
    #[inline]
    pub fn accelerate(&self, [a, b]: [&mut Body; 2], rate: i64) {
        let mut forces = Motion([a.acceleration, b.acceleration], [a.spin_gain, b.spin_gain]);
        forces.apply(&self.axis, self.way(), rate);
        ([a.acceleration, b.acceleration], [a.spin_gain, b.spin_gain]) = (forces.0, forces.1);
    }
}
