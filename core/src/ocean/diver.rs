//! The diver: thrust against drag, between the floor and the surface.
//!
//! The position is an anchor in whole units and a small offset from it, so it is as exact a
//! billion units out as at the start.

use super::arrow::{Axes, UNIT_BITS};
use super::chunk::Sea;
use super::{Seabed, seabed};
use crate::math::{Angle, Cells, Decimal, Unit, Vec2, Vec3, div_round, shift_round};
use crate::state::{Sink, Source};
use crate::{Error, TICKS_PER_SECOND};

/// The sea ends so many units from the start, along x and along y: four months of boost.
pub const EDGE: i32 = 1_000_000_000;

/// Of a full stroke, in units a second squared.
pub const THRUST: i32 = 15;
const BOOST: i32 = 5;

/// The share of the velocity that the water takes in a second.
pub const DRAG: Unit = Unit::lit("0.8");

/// A glide ends at this speed, shortly before the drag of a tick would round to nothing.
const STILL: Cells = Cells::lit("0.002");

/// Above any speed that three boosted strokes reach together, in units a second.
const SPEED_LIMIT: i32 = 256;

/// How near the eyes come to the floor and to the surface.
const FLOOR_GAP: Cells = Cells::lit("4");
const SURFACE_GAP: Cells = Cells::lit("2");

/// Fraction bits of a rate of turn, below one [`Angle`] a tick.
const SPIN_BITS: u32 = 8;

/// The fastest turn, in degrees a second.
pub const MAX_TURN: i32 = 720;

/// A rate of turn of so many degrees a second.
pub const fn spin(degrees: Decimal) -> i32 {
    div_round(degrees.to_bits(16 + SPIN_BITS), 360 * TICKS_PER_SECOND as i64) as i32
}

/// What the diver is doing. It holds until it is changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DiverInput {
    /// Forward, right and up, each from -1 to 1.
    pub swim: [Unit; 3],
    /// To the left and upward, as [`spin`] gives them.
    pub turn: [i32; 2],
    pub boost: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Diver {
    /// The whole units of x and y.
    pub anchor: [i32; 2],
    /// The fractions of x and y, and all of z.
    pub at: Vec3,
    pub velocity: Vec3,
    pub yaw: Angle,
    pub pitch: Angle,
    /// The present rates of turn, which ease toward the helm's.
    pub spin: [i32; 2],
    pub helm: DiverInput,
}

impl Diver {
    pub fn axes(&self) -> Axes {
        Axes::looking(self.yaw, self.pitch)
    }

    pub fn sea(&self, seed: u64) -> Sea {
        Sea { seed, anchor: self.anchor }
    }

    pub fn floor(&self, seed: u64) -> Cells {
        self.sea(seed).bed().sound(self.at.flat())
    }

    /// Advances a tick. Returns the units by which the anchor has moved.
    pub fn step(&mut self, seed: u64) -> [i32; 2] {
        self.turn();
        let ([forward, right, up], axes) = (self.helm.swim, self.axes());
        let stroke = axes.forward.to_vector(UNIT_BITS) * forward
            - axes.left.to_vector(UNIT_BITS) * right
            + Vec3::new(Cells::ZERO, Cells::ZERO, up);
        let thrust = Unit::from_num(if self.helm.boost { THRUST * BOOST } else { THRUST });
        self.velocity += in_a_tick(stroke * thrust - self.velocity * DRAG);
        if stroke == Vec3::ZERO && self.velocity.length() < STILL {
            self.velocity = Vec3::ZERO;
        }
        self.at += in_a_tick(self.velocity);

        let before = self.anchor;
        for (anchor, offset) in self.anchor.iter_mut().zip([&mut self.at.x, &mut self.at.y]) {
            *anchor = (*anchor + offset.to_num::<i32>()).clamp(-EDGE, EDGE);
            *offset = offset.frac();
        }
        self.stay_in_water(seed);
        [self.anchor[0] - before[0], self.anchor[1] - before[1]]
    }

    fn turn(&mut self) {
        // A quarter of the way each tick, and all of the last bit.
        for (spin, wanted) in self.spin.iter_mut().zip(self.helm.turn) {
            *spin = wanted + (*spin - wanted) * 3 / 4;
        }
        let [yaw, pitch] = self.spin.map(|spin| shift_round(spin, SPIN_BITS));
        self.yaw = self.yaw + Angle(yaw as u16);
        self.pitch = self.pitch.raised(pitch);
    }

    /// Takes away the part of the velocity that leads into the floor or the surface.
    pub fn stay_in_water(&mut self, seed: u64) {
        let lowest = self.floor(seed) + FLOOR_GAP;
        if self.at.z < lowest {
            self.at.z = lowest;
            let normal = normal(&self.sea(seed).bed(), self.at.flat());
            self.velocity -= normal * Unit::from_num(self.velocity.dot(normal).min(0.into()));
        } else if self.at.z > -SURFACE_GAP {
            self.at.z = -SURFACE_GAP;
            self.velocity.z = self.velocity.z.min(Cells::ZERO);
        }
    }

    pub fn save(&self, sink: &mut Sink<'_>) {
        sink.put(self.anchor);
        sink.put([self.at, self.velocity]);
        sink.put([self.yaw, self.pitch]);
        sink.put([self.spin, self.helm.turn]);
        sink.put(self.helm.swim);
        sink.put(self.helm.boost);
    }

    pub fn load(source: &mut Source<'_>) -> Result<Self, Error> {
        let within =
            |parts: &[i32], most: i32| parts.iter().all(|part| (-most..=most).contains(part));
        let anchor = source.checked("place", |anchor: &[i32; 2]| within(anchor, EDGE))?;
        let at = source.checked("place", |at: &Vec3| {
            at.x.int() == 0 && at.y.int() == 0 && at.z <= 0 && at.z >= seabed::DEEPEST
        })?;
        let velocity = source.checked("speed", |v: &Vec3| v.length() < SPEED_LIMIT)?;
        let yaw = source.get()?;
        let pitch = source.checked("pitch", |pitch: &Angle| pitch.raised(0) == *pitch)?;
        let [spin, turn] = source.checked("rate of turn", |rates: &[[i32; 2]; 2]| {
            within(rates.as_flattened(), spin(Decimal::whole(MAX_TURN)))
        })?;
        let swim = source
            .checked("stroke", |swim: &[Unit; 3]| within(&swim.map(Unit::to_bits), 1 << 16))?;
        let helm = DiverInput { swim, turn, boost: source.get()? };
        Ok(Self { anchor, at, velocity, yaw, pitch, spin, helm })
    }
}

/// What a rate adds up to in a tick.
fn in_a_tick(rate: Vec3) -> Vec3 {
    let part = |rate: Cells| {
        Cells::from_bits(div_round(rate.to_bits().into(), TICKS_PER_SECOND.into()) as i32)
    };
    Vec3::new(part(rate.x), part(rate.y), part(rate.z))
}

/// Straight out of the floor, one unit long.
fn normal(bed: &Seabed, at: Vec2) -> Vec3 {
    let fall = |x, y| bed.sound(at - Vec2::new(x, y)) - bed.sound(at + Vec2::new(x, y));
    Vec3::new(fall(Cells::ONE, Cells::ZERO), fall(Cells::ZERO, Cells::ONE), Cells::from_num(2))
        .with_length(Cells::ONE)
}
