//! What a body has under rules 2 besides: an angle, a spin, and perhaps the shape of a box.
//!
//! These are in the units of [`rigid`](crate::rigid), which has 24 fraction bits and counts ticks.

use bytemuck::{Pod, Zeroable};

use super::fine::Fine;
use super::{AUTO, PartKind, Particle, SUBSTEPS, Trait};
use crate::math::{Cells, Decimal, Vec2, shift_round_wide};
use crate::rigid::{ONE, Rotation, Shape, Vector, wide_times};

/// Of a body with `mass auto`, in billionths for a cell. Such a one floats, as wood does.
const DENSITY: i64 = 600_000_000;

const PI: i64 = 52_707_179;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Rotor {
    pub angle: i64,
    pub spin: i64,
    /// Zero for a disc.
    pub half_length: i64,
    /// In billionths. It is derived.
    pub mass: i64,
    /// For a particle of a soft block: one more than the number of that block's first.
    pub block: u32,
    /// For how many ticks it has hardly moved.
    pub calm: u16,
    /// 1 while only forces act on it, and its velocity is that of the very end of the tick.
    /// Otherwise that is the mean over the last substep.
    pub is_free: u16,
}

impl Rotor {
    const NONE: Self =
        Self { angle: 0, spin: 0, half_length: 0, mass: 0, block: 0, calm: 0, is_free: 0 };

    pub const NEW: Self = Self { is_free: 1, ..Self::NONE };
}

impl Fine {
    /// A place, to 24 fraction bits.
    #[inline]
    pub(super) fn place(self) -> Vector {
        Vector { x: self.x, y: self.y }.map(|part| shift_round_wide(part, 8))
    }

    /// A velocity, in cells a tick.
    #[inline]
    pub(super) fn velocity(self) -> Vector {
        Vector { x: self.x, y: self.y }.map(|part| shift_round_wide(part, 8 - SUBSTEPS.ilog2()))
    }

    #[inline]
    pub(super) fn of_place(Vector { x, y }: Vector) -> Self {
        Self { x, y }.map(|part| part << 8)
    }

    #[inline]
    pub(super) fn of_velocity(Vector { x, y }: Vector) -> Self {
        Self { x, y }.map(|part| part << (8 - SUBSTEPS.ilog2()))
    }
}

impl Particle {
    /// Whether it is under rules 2.
    #[inline]
    pub fn turns(&self) -> bool {
        cfg!(feature = "rules-2") && self.turns != 0
    }

    /// All zeros under rules 1.
    #[inline]
    pub(super) fn rotor(&self) -> &Rotor {
        match self.turns() {
            true => bytemuck::from_bytes(&bytemuck::bytes_of(&self.own)[..size_of::<Rotor>()]),
            false => &Rotor::NONE,
        }
    }

    /// Only under rules 2.
    #[inline]
    pub(super) fn rotor_mut(&mut self) -> &mut Rotor {
        bytemuck::from_bytes_mut(&mut bytemuck::bytes_of_mut(&mut self.own)[..size_of::<Rotor>()])
    }

    pub(super) fn refresh_rotor(&mut self) {
        if self.is_beam() {
            self.radius = self.half().polar().0 << 8;
        }
        self.rotor_mut().mass = match self.label.traits.get(Trait::Mass) {
            AUTO => wide_times(self.area(), DENSITY, 24).clamp(1000, 10i64.pow(18)),
            own => own.billionths(),
        };
    }

    #[inline]
    pub fn is_beam(&self) -> bool {
        self.rotor().half_length != 0
    }

    pub fn kind(&self) -> PartKind {
        if self.is_beam() { PartKind::Beam } else { PartKind::Particle }
    }

    /// The same for all particles of a lattice with links and braces, which is a *soft block*.
    pub fn block(&self) -> Option<u32> {
        self.rotor().block.checked_sub(1)
    }

    /// Half of its length and of its thickness, or twice its radius.
    #[inline]
    pub fn half(&self) -> Vector {
        match self.is_beam() {
            true => {
                let thickness = self.label.traits.get(Trait::Thickness);
                Vector { x: self.rotor().half_length, y: thickness.to_bits(23) }
            }
            false => Vector { x: self.radius >> 8, y: self.radius >> 8 },
        }
    }

    /// With 24 fraction bits.
    pub fn area(&self) -> i64 {
        let Vector { x, y } = self.half();
        wide_times(wide_times(x, y, 24), if self.is_beam() { 4 * ONE } else { PI }, 24)
    }

    /// Its moment of inertia over its mass.
    #[inline]
    pub fn gyration(&self) -> i64 {
        let Vector { x, y } = self.half().map(|part| ((part >> 8) * (part >> 8)) >> 8);
        if self.is_beam() { (x + y) / 3 } else { x / 2 }
    }

    #[inline]
    pub fn rotation(&self) -> Rotation {
        Rotation::new(self.rotor().angle)
    }

    /// In radians a tick.
    pub fn spin(&self) -> i64 {
        self.rotor().spin
    }

    /// The part of it that lies at an offset when its angle is zero.
    pub fn in_world(&self, own: Vector) -> Vector {
        self.at.place() + self.rotation().turn(own)
    }

    pub fn in_own_frame(&self, place: Vector) -> Vector {
        self.rotation().turn_back(place - self.at.place())
    }

    /// The middles of a beam's two ends.
    pub fn ends(&self) -> [Vec2; 2] {
        let half = self.rotation().0 * self.rotor().half_length;
        [self.at.place() - half, self.at.place() + half].map(Vec2::from)
    }

    pub fn thickness(&self) -> Cells {
        self.label.traits.get(Trait::Thickness).to_cells()
    }

    /// How far a place is from it; negative inside.
    pub fn distance(&self, place: Vec2) -> Cells {
        if !self.is_beam() {
            return (self.position() - place).length() - self.radius();
        }
        let beyond = self.in_own_frame(place.into()).map(i64::abs) - self.half();
        let inside = beyond.x.max(beyond.y).min(0);
        Vec2::from(Vector { x: beyond.map(|part| part.max(0)).length() + inside, y: 0 }).x
    }

    /// Gives it a velocity, and a spin in radians a tick if it turns.
    pub(super) fn launch(&mut self, velocity: Fine, spin: Option<i64>) {
        self.velocity = velocity;
        if self.turns() {
            let spin = spin.filter(|_| self.block().is_none()).unwrap_or(self.spin());
            (self.rotor_mut().spin, self.rotor_mut().is_free) = (spin, 1);
        }
    }

    /// [`kick`](Self::kick), at a place. That turns a beam too.
    pub fn kick_at(&mut self, place: Vec2, change: Vec2) {
        self.kick(change);
        if self.is_beam() && !self.is_pinned() {
            let gain = Vector::from(change).map(|part| part / i64::from(crate::TICKS_PER_SECOND));
            let twist =
                (Vector::from(place) - self.at.place()).cross(gain).clamp(-1 << 38, 1 << 38);
            let spin = self.spin() + (twist << 24) / self.gyration().max(ONE / 4);
            self.rotor_mut().spin = spin.clamp(-MAX_SPIN, MAX_SPIN);
        }
    }

    pub fn shape(&self) -> Shape {
        Shape {
            centre: self.at.place(),
            rotation: self.rotation(),
            half: self.half(),
            is_box: self.is_beam(),
        }
    }
}

/// Of a disc, in radians a tick.
pub(super) const MAX_SPIN: i64 = 16 * ONE;

/// From radians a second.
pub(super) fn per_tick(rate: Decimal) -> i64 {
    crate::math::div_round(rate.to_bits(24), crate::TICKS_PER_SECOND.into())
}
