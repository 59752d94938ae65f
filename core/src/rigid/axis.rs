//! One direction in which two bodies push on each other. Contacts and joints are made of these.
//!
//! An impulse is counted as the change of relative velocity that it makes. So every factor in the
//! loops is a share of one, whatever the masses, and none needs a division.

use bytemuck::{Pod, Zeroable};

use super::{BITS, Body, Rotation, Vector, scaled, times};

/// A push gives a part of a body at most so many times the speed that it gives the centre.
const MOST_TURNING: i64 = 1 << 14;

/// The most impulse of an axis. It stops a body 1,000 times as heavy from 240 cells a second.
pub(super) const STRONGEST: i64 = (i32::MAX as i64) << COARSE;

/// From tick to tick an impulse is kept without so many bits, in 32.
const COARSE: u32 = 5;

#[inline(always)]
pub(super) fn packed(impulse: i64) -> i32 {
    scaled(impulse, COARSE) as i32
}

#[inline(always)]
pub(super) fn unpacked(impulse: i32) -> i64 {
    (i64::from(impulse) << COARSE).max(-STRONGEST)
}

/// `array::map` is not inlined where it matters.
#[inline(always)]
pub(super) fn both<T>(of: impl Fn(usize) -> T) -> [T; 2] {
    [of(0), of(1)]
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Axis {
    /// By how much it misses each body's centre, with 16 fraction bits.
    pub offsets: [i32; 2],
    /// The velocity and the spin that each body gains for a unit of impulse.
    pub shares: [i32; 2],
    pub levers: [i32; 2],
    pub impulse: i64,
}

streamed!(Axis: offsets shares levers impulse);

/// Two numbers of any size, scaled so that the larger has 30 bits, and the shift that undoes that.
#[inline(always)]
fn normalized(values: [i64; 2]) -> ([i64; 2], i32) {
    let spare = (values[0] | values[1] | 1).leading_zeros() - 1;
    (both(|side| values[side] << spare >> 33), 33 - spare as i32)
}

impl Axis {
    /// Along a unit vector, through a point at an arm from each body's centre. It comes with the
    /// mass that it moves, with 30 fraction bits.
    #[inline(always)]
    pub fn new(bodies: [&Body; 2], arms: [Vector; 2], way: Vector) -> (Self, i64) {
        let offsets =
            both(|side| if bodies[side].is_fixed() { 0 } else { arms[side].cross(way) >> 8 });
        Self::with_offsets(bodies, offsets, both(|side| bodies[side].inverse_mass))
    }

    #[inline(always)]
    fn with_offsets(
        bodies: [&Body; 2],
        offsets: [i64; 2],
        inverse_masses: [i64; 2],
    ) -> (Self, i64) {
        let [(lever_a, turning_a), (lever_b, turning_b)] = both(|side| {
            let lever = offsets[side].wrapping_mul(bodies[side].inverse_gyration) >> BITS;
            match offsets[side].wrapping_mul(lever) >> BITS {
                turning if (0..=MOST_TURNING << 16).contains(&turning) => (lever, turning),
                _ => ((MOST_TURNING << 40) / offsets[side], MOST_TURNING << 16),
            }
        });
        let (light, shift) = normalized(inverse_masses);
        let give = light[0] + light[1] + ((light[0] * turning_a + light[1] * turning_b) >> 16);
        let mass = (1 << 60) / give.max(1 << 29);
        let shares = both(|side| (light[side] * mass + (1 << 35)) >> 36);
        let axis = Self {
            offsets: both(|side| offsets[side] as i32),
            shares: both(|side| shares[side] as i32),
            levers: [times(shares[0], lever_a) as i32, times(shares[1], lever_b) as i32],
            ..Self::zeroed()
        };
        (axis, (mass << 30) >> (shift + 18).max(0))
    }

    /// About no point: it changes spins alone, and goes with the zero vector for a way. It comes
    /// with the moment of inertia that it turns, with 30 fraction bits.
    pub fn turning(bodies: [&Body; 2], inverse_masses: [i64; 2]) -> (Self, i128) {
        let ease = both(|side| {
            i128::from(inverse_masses[side]) * i128::from(bodies[side].inverse_gyration)
        });
        let both_ease = (ease[0] + ease[1]).max(1 << 20);
        let levers = both(|side| ((ease[side] << (BITS - 4)) / (both_ease >> 4)) as i32);
        let axis = Self { offsets: [1 << 16; 2], shares: levers, levers, ..Self::zeroed() };
        (axis, (1 << 104) / both_ease)
    }

    /// As it would be if every body that can move had a mass of 1, with the mass that it moves.
    pub fn evened(&self, bodies: [&Body; 2], way: Vector) -> (Self, i64) {
        let inverse_masses = both(|side| i64::from(!bodies[side].is_fixed()) << 42);
        if way != Vector::ZERO {
            return Self::with_offsets(
                bodies,
                both(|side| self.offsets[side].into()),
                inverse_masses,
            );
        }
        let (axis, inertia) = Self::turning(bodies, inverse_masses);
        (axis, inertia.min(1 << 60) as i64)
    }

    /// The mass that it moves, with 30 fraction bits.
    pub fn mass(&self, bodies: [&Body; 2]) -> i64 {
        let side = usize::from(self.shares[1] > self.shares[0]);
        let mass =
            (i128::from(self.shares[side]) << 48) / i128::from(bodies[side].inverse_mass.max(1));
        mass.min(1 << 60) as i64
    }

    /// In proportion to the mass that it moves, among the axes of one pair of bodies.
    #[inline(always)]
    pub fn weight(&self) -> i64 {
        i64::from(self.shares[0]) + i64::from(self.shares[1])
    }
}

/// The velocities and the spins of two bodies, where a loop can keep them in registers.
#[derive(Clone, Copy)]
pub(super) struct Motion(pub [Vector; 2], pub [i64; 2]);

impl Motion {
    pub const STILL: Self = Self([Vector::ZERO; 2], [0; 2]);

    #[inline(always)]
    pub fn of([a, b]: &[&mut Body; 2]) -> Self {
        Self([a.velocity, b.velocity], [a.spin, b.spin])
    }

    #[inline(always)]
    pub fn store(self, [a, b]: [&mut Body; 2]) {
        ([a.velocity, b.velocity], [a.spin, b.spin]) = (self.0, self.1);
    }

    /// How fast the two part along an axis.
    #[inline(always)]
    pub fn parting(&self, axis: &Axis, way: Vector) -> i64 {
        let swing = |side: usize| self.1[side].wrapping_mul(axis.offsets[side].into());
        (self.0[0] - self.0[1]).dot(way) + scaled(swing(0).wrapping_sub(swing(1)), 16)
    }

    #[inline(always)]
    pub fn apply(&mut self, axis: &Axis, way: Vector, impulse: i64) {
        self.apply_to(0, axis, way, impulse);
        if axis.shares[1] != 0 {
            // Rounded before it is negated, so that equal masses keep their momentum exactly.
            self.0[1] -= way * times(impulse, axis.shares[1].into());
            self.1[1] -= times(impulse, axis.levers[1].into());
        }
    }

    #[inline(always)]
    pub fn apply_to(&mut self, side: usize, axis: &Axis, way: Vector, impulse: i64) {
        self.0[side] += way * times(impulse, axis.shares[side].into());
        self.1[side] += times(impulse, axis.levers[side].into());
    }

    /// The impulses of a normal and of its tangent at once.
    #[inline(always)]
    pub fn apply_both(&mut self, [along, across]: &[Axis; 2], normal: Vector) {
        for (side, sign) in [(0, 1), (1, -1)] {
            let part =
                |axis: &Axis, factor: [i32; 2]| axis.impulse.wrapping_mul(factor[side].into());
            let gain = Vector { x: part(along, along.shares), y: part(across, across.shares) }
                .map(|it| scaled(it, BITS));
            self.0[side] += Rotation(normal).turn(gain).map(|it| sign * it);
            self.1[side] += sign
                * scaled(part(along, along.levers).wrapping_add(part(across, across.levers)), BITS);
        }
    }

    /// Gives an axis another impulse, and returns by how much that differs.
    #[inline(always)]
    pub fn change(&mut self, axis: &mut Axis, way: Vector, impulse: i64) -> i64 {
        let change = impulse - axis.impulse;
        if change != 0 {
            self.apply(axis, way, change);
            axis.impulse = impulse;
        }
        change.abs()
    }

    /// Changes an axis's impulse toward a speed of parting, within limits. Returns by how much.
    #[inline(always)]
    pub fn settle(&mut self, axis: &mut Axis, way: Vector, wanted: i64, range: (i64, i64)) -> i64 {
        let impulse = axis.impulse + wanted - self.parting(axis, way);
        self.change(axis, way, impulse.max(range.0).min(range.1))
    }
}
