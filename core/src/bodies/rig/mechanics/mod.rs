//! A tick of the rig under rules 2, by the solver that the sand's pieces use too.
//!
//! The bodies are taken from the particles when it starts, and given back when it ends. A substep
//! has three parts, between which a scene may do the same for bodies of its own:
//! [`prepare`](Rig::prepare), [`advance`](Rig::advance) and [`relax`](Rig::relax).

mod crowd;
mod hinges;
mod islands;
mod refine;
mod soft;
mod springs;
mod strays;
mod substep;
mod touch;

use bytemuck::{Pod, Zeroable};

use self::hinges::Pivot;
use self::springs::Cord;
use super::fine::Fine;
use super::joints::Anchor;
use super::{AUTO, Particle, Rig, Setting, Trait};
use crate::math::{Decimal, Vec2, div_round};
use crate::rigid::{
    Body, Contacts, Factors, ONE, Room, Rotation, Row, SUBSTEPS, Vector, per_substep, times,
};
use crate::storage::{List, words_for};
use crate::{Error, Storage, TICKS_PER_SECOND};

const TICKS: i64 = TICKS_PER_SECOND as i64;

/// The slowest approach that is a blow when there is no gravity: 0.01 cells a second.
const MIN_RESTING: i64 = ONE / 100 / TICKS;

/// A body is calm below this part of the speed that gravity gives in a tick, and sleeps once all
/// round it have been for so many ticks.
const CALM: i64 = 32;
pub(super) const DROWSY: u16 = 45;

/// What rolls or rocks very slowly is slowed by this part of gravity, or it would go on for ever.
const ROLLING: i64 = 512;

/// Between two others it also loses this part of its speed in a tick. Contacts are a little out of
/// date, which would keep a strut in a pile rocking.
const ROCKING: i64 = 8;

/// See [`Counts::rows`].
const MOST_ROWS: usize = 2048;
const SMALL: usize = 96;

/// How many parts of each kind there are, or there is room for.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    /// The beams among them too.
    pub particles: usize,
    pub beams: usize,
    pub walls: usize,
    pub springs: usize,
    pub hinges: usize,
    pub is_among_cells: bool,
}

impl Counts {
    /// A disc in a close packing has three contacts to itself, and a box twice as many. Cells
    /// are met at several places.
    pub const fn room(self) -> Room {
        let Self { particles, beams, walls, .. } = self;
        let (spare, ground) = (32 * self.any(), self.is_among_cells as usize);
        Room {
            pairs: 4 * particles
                + 2 * particles.saturating_sub(SMALL)
                + 3 * beams
                + 2 * walls
                + 2 * spare,
            ground_pairs: ground * particles,
            contacts: (4 + 4 * ground) * particles + 6 * beams + spare,
            ground_contacts: 0,
        }
    }

    /// Of pairs and joints, the hand among them.
    const fn members(self) -> usize {
        self.room().pairs + self.room().ground_pairs + self.springs + self.hinges + self.any()
    }

    /// The most axes of one closer solve.
    const fn rows(self) -> usize {
        // A small world has fewer than it could use, so that it fits a microcontroller.
        let for_contacts = self.particles.saturating_sub(SMALL) * 5 + 128 * self.any();
        let rows = for_contacts + 2 * self.hinges;
        if rows < MOST_ROWS { rows } else { MOST_ROWS }
    }

    const fn joint_rows(self) -> usize {
        let rows = 3 * self.hinges + self.springs + 2 * self.any();
        if rows < self.rows() { rows } else { self.rows() }
    }

    const fn any(self) -> usize {
        (self.particles > 0) as usize
    }
}

/// What a tick knows of a body besides its motion.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Transit {
    /// Since the pairs were found: how far its fastest part has moved, how far it will in this
    /// substep, and how far it may.
    travelled: i64,
    step: i64,
    leeway: i64,
    /// Half of its length and of its thickness, and the less of the two.
    half: Vector,
    core: i64,
    /// How far from the centre turning moves its surface: zero for a disc.
    swing: i64,
    /// Its moment of inertia over its mass, and what the pull of its hinges adds to that.
    gyration: i64,
    tautness: i64,
    /// What forces other than springs add in a tick.
    pull: Vector,
    twist: i64,
    /// In a demanding island: the velocity and the spin that it would have if nothing held it.
    unheld: Vector,
    unheld_spin: i64,
    /// Where it is hinged to the world.
    mount: Anchor,
    restitution: i32,
    friction: i32,
    /// In a soft block: its neighbours, going round clockwise, and the springs to them.
    neighbours: [u16; 4],
    threads: [u32; 4],
    /// Its place in that block at rest.
    home: Anchor,
    /// These lead to the first of the bodies that hinges join it to, that springs do too, and
    /// that it may touch too.
    assembly: u16,
    cluster: u16,
    island: u16,
    /// How many bodies its island has, and the powers of two of the least and the most mass.
    size: u16,
    masses: [u8; 2],
    /// The power of two by which its island is hard to solve.
    demand: u8,
    unused: [u8; 3],
    /// The last round of blows in which it was struck, and how many it has taken.
    struck: u8,
    blows: u8,
    flags: u32,
    /// Of the first of an assembly: its hinges less its bodies.
    surplus: i32,
}

/// It is simulated in this tick.
const AWAKE: u32 = 1;
/// It, or of the first of an island any of them, keeps its island awake.
const LIVELY: u32 = 2;
/// A motor or the hand works on it.
const DRIVEN: u32 = 4;
/// Its rotation is not that of its angle.
const STALE: u32 = 8;
/// A joint is fixed to it off its centre, and so needs its rotation in each substep.
const LEVERED: u32 = 16;
/// A hinge or a firm spring holds it, or of the first of an island any of them.
const JOINTED: u32 = 32;
/// It has a `mount`.
const MOUNTED: u32 = 64;
/// A contact or a joint has pushed on it in the last substep.
const HELD_UP: u32 = 128;
/// Its island needs the [closer solve](refine).
const DEMANDING: u32 = 256;
/// That has left it a move to make which is no velocity.
const SHIFTED: u32 = 512;
/// It is a disc that touches a wall at its side.
const WALLED: u32 = 1024;
/// It is getting new pairs: see [`strays`].
const STRAY: u32 = 2048;
/// More than one other thing has pushed on it in the last substep.
const WEDGED: u32 = 4096;
/// Of the first of an assembly: one of them is taut.
const SHIVERS: u32 = 8192;
/// Of the first of an assembly: its joints may hold something twice.
const BRACED: u32 = 16_384;
/// Of the first of an assembly: that is hinged to the world.
const ANCHORED: u32 = 32_768;
/// It has been counted in a sum over its island.
const COUNTED: u32 = 65_536;

impl Transit {
    #[inline(always)]
    fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// No part of the body's surface is faster.
    #[inline(always)]
    fn pace(&self, body: &Body) -> i64 {
        body.velocity.reach() + if self.swing == 0 { 0 } else { times(body.spin.abs(), self.swing) }
    }
}

/// Only the impulses that `contacts` remembers are state, and what lasts of a [`crowd`].
pub(crate) struct Mechanics<'a> {
    /// The ground, and then one for each particle.
    bodies: List<'a, Body>,
    transits: List<'a, Transit>,
    contacts: Contacts<'a>,
    /// The pairs and joints of the demanding islands, each after its island.
    members: List<'a, [u32; 2]>,
    rows: List<'a, Row>,
    factors: List<'a, Factors>,
    most_rows: usize,
    /// One for each hinge, and then the hand's.
    pivots: List<'a, Pivot>,
    cords: List<'a, Cord>,
    /// Below this speed of approach, two bodies come to rest.
    resting: i64,
    gravity: Vector,
    /// 1 if time is counted in pairs of ticks, as a crowd does.
    stride: u32,
    /// For how many ticks the pairs have lasted.
    age: u8,
    /// Whether `bodies` and `transits` are those of the last tick. It only saves work.
    has_bodies: bool,
    /// The substeps that are left, the present one too.
    left: i64,
    has_firm_cords: bool,
    has_blocks: bool,
    may_bounce: bool,
    /// Whether all bodies are known to sleep. It only saves work.
    pub(super) is_asleep: bool,
}

impl<'a> Mechanics<'a> {
    /// The lengths of the lists of bodies and of pivots.
    const fn lengths(counts: Counts) -> [usize; 2] {
        [counts.particles + counts.any(), counts.hinges + counts.any()]
    }

    pub(super) const fn storage_words(counts: Counts) -> usize {
        let [bodies, pivots] = Self::lengths(counts);
        words_for::<Body>(bodies)
            + words_for::<Transit>(bodies)
            + Contacts::storage_words(counts.room())
            + words_for::<[u32; 2]>(counts.members())
            + words_for::<Row>(counts.rows())
            + words_for::<Factors>(counts.joint_rows())
            + words_for::<Pivot>(pivots)
            + words_for::<Cord>(counts.springs)
    }

    pub(super) fn new(counts: Counts, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let [bodies, pivots] = Self::lengths(counts);
        Ok(Self {
            bodies: storage.list(bodies)?,
            transits: storage.list(bodies)?,
            contacts: Contacts::new(counts.room(), storage)?,
            members: storage.list(counts.members())?,
            rows: storage.list(counts.rows())?,
            factors: storage.list(counts.joint_rows())?,
            most_rows: 0,
            pivots: storage.list(pivots)?,
            cords: storage.list(counts.springs)?,
            resting: 0,
            gravity: Vector::ZERO,
            left: 0,
            stride: 0,
            age: 0,
            has_bodies: false,
            has_firm_cords: false,
            has_blocks: false,
            may_bounce: false,
            is_asleep: false,
        })
    }

    /// Makes sure that a tick of so many parts has room.
    pub(super) fn reserve(&mut self, counts: Counts) -> Result<(), Error> {
        let ([bodies, pivots], room) = (Self::lengths(counts), counts.room());
        self.bodies.reserve_in_all(bodies, "bodies")?;
        self.transits.reserve_in_all(bodies, "bodies")?;
        self.contacts.reserve(room)?;
        self.members.reserve_in_all(counts.members(), "pairs and joints")?;
        self.rows.reserve_in_all(counts.rows(), "axes of contacts")?;
        self.factors.reserve_in_all(counts.joint_rows(), "axes of joints")?;
        self.pivots.reserve_in_all(pivots, "hinges")?;
        self.cords.reserve_in_all(counts.springs, "springs")
    }
}

/// A rig's own number, or the world's.
fn own_or(own: Decimal, worlds: i32) -> i32 {
    if own == AUTO { worlds } else { own.to_bits(24) as i32 }
}

impl<'a> Rig<'a> {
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
    pub(super) fn tick_mechanics(&mut self, gravity: Vec2, is_plain: bool) {
        self.mechanics.has_bodies &= !is_plain;
        self.start_tick(gravity, &mut |_, _| {});
        while self.mechanics.left > 0 {
            self.prepare(None);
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
        let (held, mechanics) = (self.held.map(|(held, _)| held + 1), &mut self.mechanics);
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
            particle.fill(body, held == Some(id.into()), *stride);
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
        if let Some((held, hand)) = self.held {
            let side = i64::from(self.size.shorter());
            let masses = self.particles.iter().map(|particle| particle.mass().billionths());
            self.mechanics.take_up_hand(
                held + 1,
                &self.grip,
                hand.place(),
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
        touch::friction(self.mechanics.transits[index + 1].friction.into(), surface)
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
        let has_broken = mechanics.put_down_hinges(&mut self.hinges, &mut self.grip)
            | mechanics.put_down_springs(&mut self.springs, &mut self.ties);
        if has_broken {
            self.deletions.note_breakage();
            self.clear_away();
            self.wake();
        }
    }
}

/// An angle starts again from 0 after so many whole turns: about 400 million radians.
pub(super) const TURNS: i64 = (2 * crate::rigid::HALF_TURN) << 26;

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
fn half_kick(body: &mut Body, sign: i64) {
    body.velocity += body.acceleration.map(|part| sign * per_substep(part) / 2);
    body.spin += sign * per_substep(body.spin_gain) / 2;
}

impl Particle {
    /// The hand can move one that is pinned, but not turn it.
    fn fill(&self, body: &mut Body, is_held: bool, stride: u32) {
        *body = Body::zeroed();
        (body.centre, body.radius, body.angle) =
            (self.at.place(), self.radius >> 8, self.rotor().angle);
        body.rotation = if self.is_beam() { self.rotation() } else { Rotation::NONE };
        if !self.is_pinned() || is_held {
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
