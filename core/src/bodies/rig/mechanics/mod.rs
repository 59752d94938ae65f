//! A tick of the rig under rules 2, by the solver that the sand's pieces use too.
//!
//! The bodies are taken from the particles when it starts, and given back when it ends. A substep
//! has three parts, between which a scene may do the same for bodies of its own:
//! [`prepare`](Rig::prepare), [`advance`](Rig::advance) and [`relax`](Rig::relax).

mod hinges;
mod islands;
mod shape;
mod soft;
mod springs;
mod substep;
mod touch;

use bytemuck::{Pod, Zeroable};
pub(crate) use shape::Shape;
pub(crate) use touch::Terrain;

use self::hinges::Pivot;
use self::springs::Cord;
use super::fine::Fine;
use super::joints::Anchor;
use super::{AUTO, Particle, Rig, Setting, Trait};
use crate::math::{Decimal, Vec2, div_round};
use crate::rigid::{Body, Contacts, ONE, Room, Rotation, SUBSTEPS, Vector, per_substep, times};
use crate::storage::{List, words_for};
use crate::{Error, Storage, TICKS_PER_SECOND};

const TICKS: i64 = TICKS_PER_SECOND as i64;

/// The slowest approach that is a blow when there is no gravity: 0.01 cells a second.
const MIN_RESTING: i64 = ONE / 100 / TICKS;

/// A body is calm below this part of the speed that gravity gives in a tick, and sleeps once all
/// round it have been for so many ticks.
const CALM: i64 = 32;
pub(super) const DROWSY: u16 = 45;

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
        let (spare, ground) = (if particles > 0 { 32 } else { 0 }, self.is_among_cells as usize);
        Room {
            pairs: 6 * particles + 2 * walls + spare,
            ground_pairs: ground * particles,
            contacts: (4 + 4 * ground) * particles + 6 * beams + spare,
            ground_contacts: 0,
        }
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
    /// What forces other than springs add in a tick.
    pull: Vector,
    twist: i64,
    /// Where it is hinged to the world.
    mount: Anchor,
    restitution: i32,
    friction: i32,
    /// In a soft block: its neighbours, going round clockwise, and the springs to them.
    neighbours: [u16; 4],
    threads: [u32; 4],
    /// These lead to the first of the bodies that hinges join it to, that springs do too, and
    /// that it may touch too.
    assembly: u16,
    cluster: u16,
    island: u16,
    /// How many bodies its island has, and the powers of two of the least and the most mass.
    size: u16,
    masses: [u8; 2],
    /// The rounds of solving that its island may need.
    rounds: u8,
    /// The last round of blows in which it was struck.
    struck: u8,
    flags: u32,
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

/// Only the impulses that `contacts` remembers are state.
pub(crate) struct Mechanics<'a> {
    /// The ground, and then one for each particle.
    pub bodies: List<'a, Body>,
    transits: List<'a, Transit>,
    pub contacts: Contacts<'a>,
    /// The places among the pairs of those whose islands need more rounds.
    strained: List<'a, u32>,
    /// One for each hinge, and then the hand's.
    pivots: List<'a, Pivot>,
    cords: List<'a, Cord>,
    /// Below this speed of approach, two bodies come to rest.
    resting: i64,
    /// The substeps that are left, the present one too.
    left: i64,
    /// The most of any island.
    rounds: u8,
    has_firm_cords: bool,
    has_blocks: bool,
    may_bounce: bool,
    /// Whether all bodies are known to sleep. It only saves work.
    pub(super) is_asleep: bool,
}

impl<'a> Mechanics<'a> {
    /// The lengths of the lists of bodies and of pivots.
    const fn lengths(counts: Counts) -> [usize; 2] {
        let any = (counts.particles > 0) as usize;
        [counts.particles + any, counts.hinges + any]
    }

    pub(super) const fn storage_words(counts: Counts) -> usize {
        let [bodies, pivots] = Self::lengths(counts);
        words_for::<Body>(bodies)
            + words_for::<Transit>(bodies)
            + Contacts::storage_words(counts.room())
            + words_for::<u32>(counts.room().pairs + counts.room().ground_pairs)
            + words_for::<Pivot>(pivots)
            + words_for::<Cord>(counts.springs)
    }

    pub(super) fn new(counts: Counts, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let [bodies, pivots] = Self::lengths(counts);
        Ok(Self {
            bodies: storage.list(bodies)?,
            transits: storage.list(bodies)?,
            contacts: Contacts::new(counts.room(), storage)?,
            strained: storage.list(counts.room().pairs + counts.room().ground_pairs)?,
            pivots: storage.list(pivots)?,
            cords: storage.list(counts.springs)?,
            resting: 0,
            left: 0,
            rounds: 0,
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
        self.strained.reserve_in_all(room.pairs + room.ground_pairs, "pairs")?;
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
        }
    }

    pub(super) fn tick_mechanics(&mut self, gravity: Vec2) {
        self.start_tick(gravity, &mut |_, _| {});
        for _ in 0..SUBSTEPS {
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
        let [restitution, friction] =
            [Setting::Restitution, Setting::Friction].map(|it| self.setting(it).to_bits(24) as i32);
        let drag = self.setting(Setting::Drag).to_bits(24) / TICKS;
        let (room, mechanics) = (self.counts().room(), &mut self.mechanics);
        mechanics.contacts.limit_to(room);
        mechanics.contacts.start_tick();
        (mechanics.resting, mechanics.left) = (gravity.reach().max(MIN_RESTING), SUBSTEPS);
        (mechanics.has_blocks, mechanics.may_bounce) = (false, false);

        let held = self.held.map(|(held, _)| held);
        let bodies = self.particles.iter().enumerate().map(|(index, particle)| {
            let mut body = particle.to_body(held == Some(index));
            if !particle.is_pinned() {
                (body.acceleration, body.drag) = (gravity, drag);
                outside(particle, &mut body);
            }
            body
        });
        let mut ground = Body::zeroed();
        ground.rotation = Rotation::NONE;
        mechanics.bodies.refill([ground].into_iter().chain(bodies));
        let transits = (1..).zip(self.particles.iter().zip(&mechanics.bodies[1..]));
        let transits = transits.map(|(id, (particle, body))| {
            let (half, traits) = (particle.half(), &particle.label.traits);
            let restitution = own_or(traits.get(Trait::Restitution), restitution);
            mechanics.has_blocks |= particle.block().is_some();
            mechanics.may_bounce |= restitution > 0;
            let is_lively = particle.rotor().calm < DROWSY && !body.is_fixed();
            Transit {
                half,
                core: half.x.min(half.y),
                swing: if particle.is_beam() { body.radius } else { 0 },
                pull: body.acceleration,
                twist: body.spin_gain,
                restitution,
                friction: own_or(traits.get(Trait::Friction), friction),
                assembly: id,
                cluster: id,
                flags: LIVELY * u32::from(is_lively),
                ..Transit::zeroed()
            }
        });
        let ground = Transit { core: i64::MAX, friction, ..Transit::zeroed() };
        mechanics.transits.refill([ground].into_iter().chain(transits));
        self.take_up_joints(gravity);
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

    pub fn end_tick(&mut self) {
        let far = self.extent().place();
        let mechanics = &mut self.mechanics;
        mechanics.find_held_up();
        mechanics.apply_forces(&self.springs, false);
        let transits = &mechanics.transits;
        mechanics.contacts.remember(|id| transits.get(id).is_some_and(|it| !it.has(AWAKE)));
        mechanics.is_asleep = true;
        let moved = mechanics.bodies[1..].iter_mut().zip(&transits[1..]);
        for (particle, (body, transit)) in self.particles.iter_mut().zip(moved) {
            let is_free = !transit.has(HELD_UP);
            if !transit.has(AWAKE) {
                (particle.velocity, particle.rotor_mut().spin) = (Fine::ZERO, 0);
                continue;
            }
            if is_free {
                half_kick(body, 1);
            }
            substep::limit(body, transit);
            let pace = body.velocity.reach() + times(body.spin.abs(), body.radius);
            let is_calm = pace < mechanics.resting / CALM && !transit.has(DRIVEN);
            let Vector { x, y } = body.centre;
            particle.at = Fine::of_place(Vector { x: x.clamp(0, far.x), y: y.clamp(0, far.y) });
            particle.velocity = Fine::of_velocity(body.velocity);
            let rotor = particle.rotor_mut();
            rotor.calm = if is_calm { (rotor.calm + 1).min(DROWSY) } else { 0 };
            (rotor.angle, rotor.spin, rotor.is_free) =
                (body.angle % TURNS, body.spin, is_free.into());
            mechanics.is_asleep = false;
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

/// Gives a body half of what its forces do in a substep, or takes that back. Between ticks a free
/// body's velocity and place are of one instant, so it follows a parabola exactly.
fn half_kick(body: &mut Body, sign: i64) {
    body.velocity += body.acceleration.map(|part| sign * per_substep(part) / 2);
    body.spin += sign * per_substep(body.spin_gain) / 2;
}

impl Particle {
    /// The hand can move one that is pinned, but not turn it.
    fn to_body(self, is_held: bool) -> Body {
        let mut body = Body::zeroed();
        (body.centre, body.radius, body.angle) =
            (self.at.place(), self.radius >> 8, self.rotor().angle);
        body.rotation = if self.is_beam() { self.rotation() } else { Rotation::NONE };
        if !self.is_pinned() || is_held {
            let turns = !self.is_pinned() && self.block().is_none();
            body.set_inertia(self.rotor().mass / 1000, turns.then(|| self.gyration()));
            (body.velocity, body.spin) = (self.velocity.velocity(), self.spin());
        }
        body
    }
}
