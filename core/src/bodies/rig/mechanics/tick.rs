//! The start and the end of a tick: the bodies are taken from the particles, and given back.

use bytemuck::Zeroable;

use super::super::fine::Fine;
use super::super::{AUTO, Particle, Rig, Setting, Trait};
use super::transit::*;
use super::{Mechanics, TICKS, crowd, substep};
use crate::math::{Decimal, Vec2, div_round};
use crate::rigid::{Body, ONE, Rotation, SUBSTEPS, Vector, per_substep, times};

/// The slowest approach that is a blow when there is no gravity: 0.01 cells a second.
const MIN_RESTING: i64 = ONE / 100 / TICKS;

/// A body is calm below this part of the speed that gravity gives in a tick, and sleeps once all
/// round it have been for so many ticks.
const CALM: i64 = 32;
pub(in super::super) const DROWSY: u16 = 45;

/// What rolls or rocks very slowly is slowed by this part of gravity, or it would go on for ever.
const ROLLING: i64 = 512;

/// Between two others it also loses this part of its speed in a tick. Contacts are a little out of
/// date, which would keep a strut in a pile rocking.
const ROCKING: i64 = 8;

/// A rig's own number, or the world's.
pub(super) fn own_or(own: Decimal, worlds: i32) -> i32 {
    if own == AUTO { worlds } else { own.to_bits(24) as i32 }
}

impl Rig<'_> {
    /// Whether a tick would move nothing.
    pub fn is_asleep(&self) -> bool {
        !self.has_particles() || self.turns() && self.mechanics.is_asleep
    }

    /// Makes every body look at its surroundings again.
    pub fn wake(&mut self) {
        if self.turns() && !core::mem::replace(&mut self.is_roused, true) {
            self.mechanics.is_asleep = false;
            self.mechanics.forget_pairs();
        }
    }

    /// The plain machine takes the bodies from the particles even if it still has them.
    pub(in super::super) fn tick_mechanics(&mut self, gravity: Vec2, is_plain: bool) {
        self.mechanics.has_bodies &= !is_plain;
        self.start_tick(gravity, &mut |_, _| {});
        while self.mechanics.left > 0 {
            self.prepare(None);
            self.solve();
            self.advance();
            self.relax();
        }
        self.end_tick();
    }

    /// `outside` may add to the forces on each body that is free to move, for the whole tick.
    pub fn start_tick(&mut self, gravity: Vec2, outside: &mut dyn FnMut(&Particle, &mut Body)) {
        self.clear_away();
        if core::mem::take(&mut self.is_roused) {
            self.particles.iter_mut().for_each(|particle| particle.rotor_mut().calm = 0);
        }
        let gravity = Vector::from(gravity).map(|part| div_round(part, TICKS * TICKS));
        let (counts, is_crowd) = (self.counts(), self.is_crowd(gravity));
        let mechanics = &mut self.mechanics;
        mechanics.set_stride(is_crowd);
        mechanics.contacts.limit_to(counts.room());
        let stride = mechanics.stride;
        (mechanics.most_rows, mechanics.gravity) =
            (counts.rows(), gravity.map(|it| it << (2 * stride)));
        mechanics.resting = gravity.reach().max(MIN_RESTING) << stride;
        mechanics.left = SUBSTEPS >> stride;
        if mechanics.age == 0 || !mechanics.has_bodies {
            self.take_up_bodies(outside);
            self.take_up_joints(gravity);
            self.mechanics.list_members(self.mechanics.age > 0);
        }
    }

    fn take_up_bodies(&mut self, outside: &mut dyn FnMut(&Particle, &mut Body)) {
        let [restitution, friction] =
            [Setting::Restitution, Setting::Friction].map(|it| self.setting(it).to_bits(24) as i32);
        let drag = self.setting(Setting::Drag).to_bits(24) / TICKS;
        let mechanics = &mut self.mechanics;
        let Mechanics { bodies, transits, stride, gravity, .. } = mechanics;
        let (len, is_lasting) = (self.particles.len() + 1, mechanics.age > 0);
        bodies.set_len(len);
        transits.set_len(len);
        bodies[0] = Body::zeroed();
        bodies[0].rotation = Rotation::NONE;
        transits[0] = Transit { core: i64::MAX, friction, ..Transit::zeroed() };
        (mechanics.has_blocks, mechanics.may_bounce, mechanics.has_bodies) = (false, false, true);
        let mut block = (None, 0);
        for (id, particle) in (1..).zip(self.particles.iter()) {
            let (body, transit) = (&mut bodies[usize::from(id)], &mut transits[usize::from(id)]);
            let is_held = || self.holds.values().any(|hold| hold.index + 1 == usize::from(id));
            particle.fill(body, particle.is_pinned() && !is_held(), *stride);
            if !particle.is_pinned() {
                (body.acceleration, body.drag) = (*gravity, drag << *stride);
                outside(particle, body);
            }
            let (half, traits) = (particle.half(), &particle.label.traits);
            let restitution = own_or(traits.get(Trait::Restitution), restitution);
            mechanics.has_blocks |= particle.block().is_some();
            mechanics.may_bounce |= restitution > 0;
            // The particles of a soft block pass through each other, or they would stay tangled.
            if particle.block().is_none() || particle.block() != block.0 {
                block = (particle.block(), id);
            }
            let is_lively = particle.rotor().calm < DROWSY && !body.is_fixed();
            *transit = Transit {
                travelled: transit.travelled * i64::from(is_lasting),
                leeway: transit.leeway * i64::from(is_lasting),
                island: transit.island,
                half,
                core: half.x.min(half.y),
                swing: if particle.is_beam() { body.radius } else { 0 },
                gyration: particle.gyration().max(ONE / 256),
                pull: body.acceleration,
                twist: body.spin_gain,
                restitution,
                friction: own_or(traits.get(Trait::Friction), friction),
                assembly: block.1,
                cluster: block.1,
                flags: if is_lasting {
                    transit.flags & crowd::LASTING
                } else {
                    LIVELY * u32::from(is_lively)
                },
                ..Transit::zeroed()
            };
        }
    }

    fn take_up_joints(&mut self, gravity: Vector) {
        self.mechanics.take_up_hinges(&self.hinges, self.drive);
        self.mechanics.take_up_springs(&self.springs, &self.ties);
        for hold in self.holds.values() {
            let side = i64::from(self.size.shorter());
            let masses = self.particles.iter().map(|particle| particle.mass().billionths());
            self.mechanics.take_up_hand(
                hold.index + 1,
                &hold.grip,
                hold.hand.place(),
                (gravity, side),
                masses,
            );
        }
    }

    /// Within a tick: the body of the particle of an index.
    #[cfg(feature = "pieces")]
    pub fn body_now(&self, index: usize) -> Body {
        let (mut body, mut transit) =
            (self.mechanics.bodies[index + 1], self.mechanics.transits[index + 1]);
        if transit.swing != 0 {
            transit.update_rotation(&mut body);
        }
        body
    }

    /// Gives that body the velocity and the spin that something else has left a copy with.
    #[cfg(feature = "pieces")]
    pub fn take_motion(&mut self, index: usize, copy: &Body) {
        let body = &mut self.mechanics.bodies[index + 1];
        if (body.velocity, body.spin) != (copy.velocity, copy.spin) {
            (body.velocity, body.spin) = (copy.velocity, copy.spin);
            self.mechanics.transits[index + 1].flags |= HELD_UP;
        }
    }

    /// The friction between that body and a surface.
    #[cfg(feature = "pieces")]
    pub fn friction_against(&self, index: usize, surface: i64) -> i64 {
        super::touch::friction(self.mechanics.transits[index + 1].friction.into(), surface)
    }

    pub fn end_tick(&mut self) {
        let far = self.extent().place();
        self.apply_forces(false);
        let mechanics = &mut self.mechanics;
        mechanics.find_held_up();
        mechanics.keep_contacts();
        mechanics.is_asleep = true;
        let (stride, resting) = (mechanics.stride, mechanics.resting);
        let moved = mechanics.bodies[1..].iter_mut().zip(&mut mechanics.transits[1..]);
        for (particle, (body, transit)) in self.particles.iter_mut().zip(moved) {
            let is_free = !transit.has(HELD_UP);
            if !transit.has(AWAKE) {
                (body.velocity, body.spin, transit.flags) =
                    (Vector::ZERO, 0, transit.flags & !(HELD_UP | WEDGED));
                (particle.velocity, particle.rotor_mut().spin) = (Fine::ZERO, 0);
                continue;
            }
            if is_free {
                half_kick(body, 1);
            }
            substep::limit(body, transit);
            let pace = if is_free { whole_pace(body) } else { settle(body, transit, resting) };
            transit.flags &= !(HELD_UP | WEDGED);
            let Vector { x, y } = body.centre;
            body.centre = Vector { x: x.clamp(0, far.x), y: y.clamp(0, far.y) };
            particle.take_back(body, stride);
            let (rotor, is_calm) =
                (particle.rotor_mut(), pace < resting / CALM && !transit.has(DRIVEN));
            (rotor.calm, rotor.is_free) =
                (if is_calm { (rotor.calm + 1).min(DROWSY) } else { 0 }, is_free.into());
            mechanics.is_asleep = false;
        }
        if mechanics.is_asleep {
            mechanics.forget_pairs();
        }
        let has_broken = mechanics.put_down_hinges(&mut self.hinges, &mut self.holds)
            | mechanics.put_down_springs(&mut self.springs, &mut self.ties);
        if has_broken {
            self.deletions.note_breakage();
            self.clear_away();
            self.wake();
        }
    }
}

/// An angle starts again from 0 after so many whole turns: about 400 million radians.
pub(in super::super) const TURNS: i64 = (2 * crate::rigid::HALF_TURN) << 26;

/// No part of a body is faster, be it a disc.
fn whole_pace(body: &Body) -> i64 {
    body.velocity.reach() + times(body.spin.abs(), body.radius)
}

/// Slows a loose body that barely rolls or rocks on others. Returns its pace before that.
#[inline]
fn settle(body: &mut Body, transit: &Transit, resting: i64) -> i64 {
    let pace = whole_pace(body);
    if pace < 4 * resting && 4 * body.velocity.reach() < 3 * pace && !transit.has(JOINTED) {
        let rolling = if pace < resting { resting / ROLLING } else { 0 };
        let lost = rolling + if transit.has(WEDGED) { pace / ROCKING } else { 0 };
        let kept = ((pace - lost).max(0) << 24) / pace.max(1);
        (body.velocity, body.spin) = (body.velocity * kept, times(body.spin, kept));
    }
    pace
}

/// Gives a body half of what its forces do in a substep, or takes that back. Between ticks a free
/// body's velocity and place are of one instant, so it follows a parabola exactly.
pub(super) fn half_kick(body: &mut Body, sign: i64) {
    body.velocity += body.acceleration.map(|part| sign * per_substep(part) / 2);
    body.spin += sign * per_substep(body.spin_gain) / 2;
}

impl Particle {
    /// The hand can move one that is pinned, but not turn it.
    fn fill(&self, body: &mut Body, is_fixed: bool, stride: u32) {
        *body = Body::zeroed();
        (body.centre, body.radius, body.angle) =
            (self.at.place(), self.radius >> 8, self.rotor().angle);
        body.rotation = if self.is_beam() { self.rotation() } else { Rotation::NONE };
        if !is_fixed {
            let turns = !self.is_pinned() && self.block().is_none();
            body.set_inertia(self.rotor().mass / 1000, turns.then(|| self.gyration()));
            body.velocity = self.velocity.velocity().map(|part| part << stride);
            body.spin = self.spin() << stride;
        }
    }

    /// It leaves the body just as [`fill`](Self::fill) would make it.
    #[inline]
    fn take_back(&mut self, body: &mut Body, stride: u32) {
        let slowed = |speed: i64| if stride == 0 { speed } else { speed / 2 };
        let (velocity, spin) = (body.velocity.map(slowed), slowed(body.spin));
        (body.velocity, body.spin) = (velocity.map(|part| part << stride), spin << stride);
        body.angle %= TURNS;
        (self.at, self.velocity) = (Fine::of_place(body.centre), Fine::of_velocity(velocity));
        (self.rotor_mut().angle, self.rotor_mut().spin) = (body.angle, spin);
    }
}
