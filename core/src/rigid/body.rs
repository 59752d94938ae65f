//! One body, and how it moves between contacts.

use bytemuck::{Pod, Zeroable};

use super::{BITS, HALF_TURN, ONE, Rotation, Vector, per_substep, times};

/// Of the centre, which a fall of 360 cells reaches, and of the rim about the centre.
pub const TOP_SPEED: i64 = 12 * ONE;
const TOP_RIM_SPEED: i64 = 6 * ONE;

/// In thousandths. A lighter body counts as this heavy, and a heavier as that.
const LIGHTEST: i64 = 64;
const HEAVIEST: i64 = 1 << 32;

/// One that is all zeros is the ground: nothing moves it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Body {
    /// Of its mass.
    pub centre: Vector,
    pub angle: i64,
    pub velocity: Vector,
    pub spin: i64,
    pub rotation: Rotation,
    /// No part of it is further from the centre.
    pub radius: i64,
    /// One over its mass with 42 fraction bits, and its mass over its moment of inertia with 32.
    pub(super) inverse_mass: i64,
    pub(super) inverse_gyration: i64,
    /// What a tick adds to the velocity and to the spin.
    pub acceleration: Vector,
    pub spin_gain: i64,
    /// The share of its motion through a current that a tick takes.
    pub drag: i64,
    pub current: Vector,
    /// The speed through the current that a tick takes besides, however slow it is.
    pub friction: i64,
    /// How it has moved and turned in the last substep. Before it moves, they are scratch.
    pub step: Vector,
    pub turn: i64,
}

impl Body {
    pub fn set_angle(&mut self, angle: i64) {
        self.angle = match angle.abs() > HALF_TURN {
            true => (angle + HALF_TURN).rem_euclid(2 * HALF_TURN) - HALF_TURN,
            false => angle,
        };
        self.rotation = Rotation::new(self.angle);
    }

    /// `mass` is in thousandths. `gyration` is the moment of inertia over that, with 16 fraction
    /// bits, or `None` for a body that never turns.
    pub fn set_mass(&mut self, mass: i64, gyration: Option<i64>) {
        let gyration = gyration.map(|gyration| gyration.max(1 << 13) << 8);
        self.set_inertia(1000 * mass.clamp(LIGHTEST, HEAVIEST), gyration);
    }

    /// The same for any mass in millionths, and a gyration with 24 fraction bits.
    pub fn set_inertia(&mut self, mass: i64, gyration: Option<i64>) {
        self.inverse_mass = ((1_000_000 << 42) / mass.max(1)).max(1);
        self.inverse_gyration = gyration.map_or(0, |gyration| (1 << 56) / gyration.max(ONE / 256));
    }

    /// Its moment of inertia over its mass, unless it never turns.
    pub fn gyration(&self) -> Option<i64> {
        (1i64 << 56).checked_div(self.inverse_gyration)
    }

    /// Makes it at least so hard to turn.
    pub fn raise_gyration(&mut self, least: i64) {
        self.inverse_gyration = self.inverse_gyration.min((1 << 56) / least.max(1));
    }

    /// The power of two of its mass, in some unit.
    #[inline]
    pub fn heft(&self) -> u8 {
        (self.inverse_mass | 1).leading_zeros() as u8
    }

    /// Its mass, in a unit of which one of some `heft` has about 2^24.
    pub fn mass_within(&self, heft: u8) -> i128 {
        (1 << (88 - u32::from(heft))) / i128::from(self.inverse_mass.max(1))
    }

    /// In proportion to the speed that turning gives to the end of an arm that is pushed across.
    pub fn ease_of_turning(&self, arm: i64) -> i128 {
        let ease = (i128::from(self.inverse_mass) * i128::from(self.inverse_gyration)) >> BITS;
        ease * i128::from((arm >> 14).min(1 << 24).pow(2))
    }

    /// Makes it as immovable as the ground, until it is given a mass.
    pub fn fix(&mut self) {
        let Self { centre, angle, rotation, radius, .. } = *self;
        *self = Self { centre, angle, rotation, radius, ..Self::zeroed() };
    }

    pub fn is_fixed(&self) -> bool {
        self.inverse_mass == 0
    }

    /// The velocity of the part at an offset from the centre.
    #[inline]
    pub fn velocity_at(&self, arm: Vector) -> Vector {
        self.velocity + arm.turned() * self.spin
    }

    /// No part of it is faster.
    #[inline]
    pub fn pace(&self) -> i64 {
        self.velocity.reach() + times(self.spin.abs(), self.radius)
    }

    /// Strikes the part at an offset, so that the centre gains a velocity.
    pub fn kick(&mut self, arm: Vector, gain: Vector) {
        self.velocity += gain;
        self.spin += times(self.lever(arm.cross(gain.unit())), gain.length());
        self.limit();
    }

    /// Pulls the part at an offset toward a velocity. The centre gains at most `most` on an axis.
    pub fn pull(&mut self, arm: Vector, wanted: Vector, most: i64) {
        for axis in [Rotation::NONE.0, Rotation::NONE.0.turned()] {
            let (offset, lacking) = (arm.cross(axis), (wanted - self.velocity_at(arm)).dot(axis));
            let lever = self.lever(offset);
            let gain = ((lacking << BITS) / (ONE + times(offset, lever).abs())).clamp(-most, most);
            self.velocity += axis * gain;
            self.spin += times(lever, gain);
        }
    }

    /// The spin that comes with each unit of velocity, from a push that misses the centre by so much.
    #[inline(always)]
    pub(super) fn lever(&self, offset: i64) -> i64 {
        ((offset >> 8).wrapping_mul(self.inverse_gyration) >> BITS).clamp(-64 * ONE, 64 * ONE)
    }

    /// Starts a substep.
    #[inline]
    pub fn accelerate(&mut self) {
        let (mut pull, mut twist) = (self.acceleration, self.spin_gain);
        if self.drag != 0 {
            pull += (self.current - self.velocity) * self.drag;
            twist -= times(self.spin, self.drag);
        }
        self.velocity += pull.map(per_substep);
        self.spin += per_substep(twist);
        if self.friction != 0 {
            let (most, slip) = (per_substep(self.friction), self.velocity - self.current);
            self.velocity -= slip.map(|part| part.clamp(-most, most));
            self.spin -=
                self.spin.clamp(-2 * most * ONE / self.radius, 2 * most * ONE / self.radius);
        }
    }

    #[inline]
    pub fn limit(&mut self) {
        if self.velocity.reach() > TOP_SPEED {
            let within = |part: i64| part.clamp(-16 * TOP_SPEED, 16 * TOP_SPEED);
            self.velocity = self.velocity.map(within).at_most(TOP_SPEED);
        }
        self.spin = self.spin.clamp(-ONE, ONE);
        if times(self.spin.abs(), self.radius) > TOP_RIM_SPEED {
            self.spin = self.spin.signum() * (TOP_RIM_SPEED << BITS) / self.radius;
        }
    }

    /// Moves for a substep, but no part further than `most`. Returns how far that may be.
    #[inline]
    pub fn advance(&mut self, most: i64) -> i64 {
        self.limit();
        let distance = per_substep(self.pace());
        let share = if distance > most { (most << BITS) / distance } else { ONE };
        self.drift(share);
        if self.turn != 0 {
            self.set_angle(self.angle);
        }
        distance.min(most)
    }

    /// Moves for a share of a substep. Its `rotation` stays behind.
    #[inline(always)]
    pub fn drift(&mut self, share: i64) {
        let (velocity, spin) = match share {
            ONE => (self.velocity, self.spin),
            _ => (self.velocity * share, times(self.spin, share)),
        };
        (self.step, self.turn) = (velocity.map(per_substep), per_substep(spin));
        self.centre += self.step;
        self.angle += self.turn;
    }
}
