//! One direction in which a joint holds two bodies. A hinge has two, and its motor is a third.

use bytemuck::{Pod, Zeroable};

use super::axis::{Axis, Motion, STRONGEST, packed, unpacked};
use super::{Body, ONE, Row, Vector, times};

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
    unused: u32,
    /// The most impulse either way.
    strength: i64,
}

impl Link {
    /// It starts from a packed impulse, and has yet to be aimed.
    pub fn new(impulse: i32) -> Self {
        let axis = Axis { impulse: unpacked(impulse), ..Axis::zeroed() };
        Self { axis, firmness: ONE as i32, strength: STRONGEST, ..Self::zeroed() }
    }

    pub fn resume(&mut self, impulse: i64) {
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
        let (axis, inertia) = Axis::turning(bodies, bodies.map(|body| body.inverse_mass));
        (self.axis, self.way) = (Axis { impulse: self.axis.impulse, ..axis }, [0; 2]);
        self.mass = inertia.min(1 << 60) as i64;
        inertia
    }

    #[inline]
    pub fn hold(&mut self, speed: i64, mending: i64) {
        let narrow = |speed: i64| speed.clamp(-100 * ONE, 100 * ONE) as i32;
        // One that gives way is a spring, and is in error only beyond the stretch of its load.
        let stretch = match ONE - i64::from(self.firmness) {
            0 => 0,
            give => times(self.axis.impulse, give).clamp(mending.min(0), mending.max(0)),
        };
        (self.speed, self.mending) = (narrow(speed + stretch), narrow(mending - stretch));
    }

    pub fn limit_to(&mut self, strength: i128) {
        self.strength = strength.clamp(0, STRONGEST.into()) as i64;
        self.axis.impulse = self.axis.impulse.clamp(-self.strength, self.strength);
    }

    #[inline(always)]
    pub fn impulse(&self) -> i64 {
        self.axis.impulse
    }

    /// For the next tick.
    pub fn packed(&self) -> i32 {
        packed(self.axis.impulse)
    }

    /// The speed that its impulse gives to the centre of one of the two.
    pub fn gain(&self, side: usize) -> i64 {
        times(self.axis.impulse, self.axis.shares[side].into())
    }

    #[inline(always)]
    fn way(&self) -> Vector {
        Vector { x: self.way[0].into(), y: self.way[1].into() }
    }

    /// Repeats the impulse of the last substep.
    #[inline]
    pub fn warm_start(&self, bodies: [&mut Body; 2]) {
        let mut motion = Motion::of(&bodies);
        motion.apply(&self.axis, self.way(), self.axis.impulse);
        motion.store(bodies);
    }

    /// Returns by how much its impulse has changed. It `mends` only before the bodies move.
    #[inline]
    pub fn solve(&mut self, bodies: [&mut Body; 2], mends: bool) -> i64 {
        let (mut motion, way, most) = (Motion::of(&bodies), self.way(), self.strength);
        let wanted = i64::from(self.speed) + if mends { self.mending.into() } else { 0 };
        let exact = self.axis.impulse + wanted - motion.parting(&self.axis, way);
        let impulse =
            if self.firmness == ONE as i32 { exact } else { times(exact, self.firmness.into()) };
        let change = motion.change(&mut self.axis, way, impulse.clamp(-most, most));
        motion.store(bodies);
        change
    }

    /// A copy, unless it is too soft to matter to others.
    pub fn row(&self) -> Option<Row> {
        (i64::from(self.firmness) > ONE / 16).then(|| {
            let mut row = Row::new(self.axis, self.way, self.mass, [-self.strength, self.strength]);
            (row.speed, row.mending) = (self.speed, self.mending.saturating_mul(2));
            let firmness = i64::from(self.firmness);
            row.give = (((ONE - firmness) << 24) / firmness) as i32;
            row
        })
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
