//! Particles, walls and springs, for any flat scene to hold.
//!
//! A substep is: outside forces, particle against particle, particle against wall, springs.
//! Collisions keep momentum, and at restitution 1 kinetic energy too.

mod command;
mod contact;
mod deletion;
mod edit;
mod fine;
mod footprint;
mod parts;
#[cfg(test)]
mod presets;
mod snapshot;
mod spring;
mod sweep;
mod template;
#[cfg(test)]
mod tests;
mod travel;

pub(crate) use command::{Command, Edit, Launch, Setting, VERBS};
use contact::{Physics, Solver};
use deletion::Deletions;
use fine::{CELL, Fine, Share};
pub(crate) use parts::{Label, Particle, Spring, Wall};
use sweep::{Span, Strips};
pub(crate) use template::{AUTO, Changes, Make, PartKind, Template, Trait, color_value};
use template::{TEMPLATES, Traits};
use travel::Obstacles;

use super::{Body, Pair, facts};
use crate::math::{Decimal, Vec2};
use crate::storage::{Buffer, List, words_for};
use crate::text::Words;
use crate::{Capacity, Error, Machine, Setup, Size, Storage, TICKS_PER_SECOND};

/// The words that may follow `expect`.
pub(crate) const FACTS: &[&str] = facts::FACTS;

/// Substeps in a tick. A spring between unit masses can then be as stiff as 93,000.
pub(crate) const SUBSTEPS: u32 = 16;
const STEPS_PER_SECOND: i64 = (SUBSTEPS * TICKS_PER_SECOND) as i64;

/// The longest side of a world with a rig, in cells.
pub(crate) const MAX_SIDE: u32 = 8192;

/// The most parts of each kind. A contact names a particle or a wall in 15 bits.
const MAX_PARTICLES: usize = 20_000;
const MAX_WALLS: usize = 10_000;
const MAX_SPRINGS: usize = 100_000;

/// Restitution, friction and drag in a new world. The friction is that of a ball rolling.
const SETTINGS: [Decimal; 3] = [Decimal::ONE, Decimal::thousandths(20), Decimal::ZERO];

/// A held particle closes the distance to the hand at this many times a second.
const GRIP: i64 = 20;

/// The slowest approach that is a blow when there is no gravity: 0.01 cells a second.
const MIN_RESTING: i64 = CELL / 100 / STEPS_PER_SECOND;

pub(crate) struct Rig<'a> {
    size: Size,
    seed: u64,
    particles: List<'a, Particle>,
    /// One for each particle, nearly in order from the last substep.
    spans: List<'a, Span>,
    strips: Buffer<'a, Strips>,
    walls: List<'a, Wall>,
    springs: List<'a, Spring>,
    deletions: Deletions<'a>,
    templates: [Traits; TEMPLATES.len()],
    /// By [`Setting`].
    settings: [Decimal; 3],
    /// How many parts of each [`PartKind`] have been made.
    made: [u32; 3],
    /// The index of the particle in the hand, and where the hand is.
    held: Option<(usize, Fine)>,
    /// Whether every spring has been balanced since the last was attached.
    balanced: bool,
    /// A spring that an edit has limited and nobody has been told of, with its stiffness now.
    limited: Option<(u32, Decimal)>,
}

impl<'a> Rig<'a> {
    pub const fn storage_words(capacity: &Capacity) -> usize {
        words_for::<Particle>(capacity.particles)
            + words_for::<Span>(capacity.particles)
            + words_for::<Strips>(sweep::groups(capacity.particles))
            + Deletions::storage_words(capacity)
            + words_for::<Wall>(capacity.walls)
            + words_for::<Spring>(capacity.springs)
    }

    /// An empty rig, in a world with sides of at most [`MAX_SIDE`].
    pub fn new(setup: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let capacity = storage.capacity();
        Ok(Self {
            size: setup.size,
            seed: setup.seed,
            particles: storage.list(capacity.particles)?,
            spans: storage.list(capacity.particles)?,
            strips: storage.take(sweep::groups(capacity.particles))?,
            deletions: Deletions::new(storage)?,
            walls: storage.list(capacity.walls)?,
            springs: storage.list(capacity.springs)?,
            templates: stock(),
            settings: SETTINGS,
            made: [0; 3],
            held: None,
            balanced: true,
            limited: None,
        })
    }

    /// Makes it as new: no parts, numbers from 0, and the stock templates and settings.
    pub fn clear(&mut self) {
        self.particles.truncate(0);
        self.spans.truncate(0);
        self.walls.truncate(0);
        self.springs.truncate(0);
        self.deletions.clear();
        (self.templates, self.settings, self.made) = (stock(), SETTINGS, [0; 3]);
        (self.held, self.limited) = (None, None);
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// In order of creation, like the walls and the springs.
    pub fn particles(&self) -> impl ExactSizeIterator<Item = &Particle> {
        let mut left = self.particles.iter().filter(|particle| particle.label.deleted == 0);
        let count = self.particles.len() - self.deletions.particles();
        (0..count).map(move |_| left.next().expect("every deleted particle is counted"))
    }

    pub fn has_particles(&self) -> bool {
        self.particles().len() > 0
    }

    /// For the scene around the rig to kick them or to set their heat between ticks.
    pub fn particles_mut(&mut self) -> &mut [Particle] {
        self.clear_away();
        &mut self.particles
    }

    pub fn walls(&self) -> impl DoubleEndedIterator<Item = &Wall> {
        self.walls.iter().filter(|wall| wall.label.deleted == 0)
    }

    /// Each with the particles at its ends.
    pub fn springs(&self) -> impl DoubleEndedIterator<Item = (&Spring, [&Particle; 2])> {
        let springs = self.springs.iter().filter(|spring| !self.is_deleted(spring));
        springs.map(|spring| (spring, spring.ends().map(|end| &self.particles[end])))
    }

    /// The particle of a number, if it is still there.
    pub fn particle(&self, number: u32) -> Option<&Particle> {
        self.index_of(PartKind::Particle, number).ok().map(|index| &self.particles[index])
    }

    pub fn bodies(&self) -> impl ExactSizeIterator<Item = Body> {
        self.particles().map(Particle::body)
    }

    pub fn template(&self, template: Template) -> &Traits {
        &self.templates[usize::from(template.0)]
    }

    /// Whether a particle has been grabbed and not released.
    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    pub fn setting(&self, setting: Setting) -> Decimal {
        self.settings[setting as usize]
    }

    /// What the user should hear of the edits since the last call.
    pub fn take_warning(&mut self) -> Option<Error> {
        let (number, limit) = self.limited.take()?;
        Some(error!(
            Invalid,
            "spring {number} is too stiff for the time step: its stiffness is limited to {limit:.3}"
        ))
    }

    /// How many springs act with less stiffness than they were given.
    pub fn limited_springs(&self) -> usize {
        self.springs().filter(|(spring, _)| spring.is_limited()).count()
    }

    /// Checks the rest of an `expect` line whose `fact` is one of [`FACTS`].
    pub fn expect(&self, fact: &str, words: &mut Words<'_>) -> Result<(), Error> {
        facts::check(fact, words, self.bodies())
    }

    /// Advances a tick under `gravity`, in cells a second squared. In each substep, after gravity
    /// and before the contacts, `outside` may kick and nudge each particle.
    pub fn tick(
        &mut self,
        gravity: Vec2,
        machine: &Machine<'_>,
        outside: &mut dyn FnMut(&mut Particle),
    ) {
        self.clear_away();
        if !core::mem::replace(&mut self.balanced, true) {
            self.springs.iter_mut().for_each(|spring| spring.balance(&self.particles));
        }
        let gravity = Fine::from(gravity).per_step().per_step();
        let [restitution, friction, drag] = self.settings;
        let drag = Share((drag.to_bits(30) / STEPS_PER_SECOND) as i32);
        let physics = &Physics {
            restitution: Share::from_decimal(restitution),
            friction: Share::from_decimal(friction),
            resting: (gravity.reach() * i64::from(SUBSTEPS)).max(MIN_RESTING),
            plain: machine.is_plain(),
        };
        let obstacles = &Obstacles { size: self.extent(), walls: &self.walls };
        let particles = &mut *self.particles;
        let travel = |particles: &mut [Particle], time| {
            particles.iter_mut().for_each(|particle| obstacles.travel(particle, time, physics));
        };
        // Half a move at each end, so that positions and velocities are of one instant.
        travel(particles, Share::HALF);
        for substep in 1..=SUBSTEPS {
            spring::pull(&mut self.springs, particles);
            for (index, particle) in particles.iter_mut().enumerate() {
                match self.held {
                    Some((held, hand)) if held == index => {
                        particle.velocity = (hand - particle.at).map(|part| part * GRIP).per_step();
                    }
                    _ if particle.is_pinned() => particle.velocity = Fine::ZERO,
                    _ => particle.velocity = particle.velocity * drag.rest() + gravity,
                }
                outside(particle);
            }
            Solver { particles, obstacles, physics }.step(&mut self.spans, &mut self.strips);
            travel(particles, if substep < SUBSTEPS { Share::ONE } else { Share::HALF });
        }
    }

    /// Kinetic and potential energy, in whole units.
    pub fn energy(&self, gravity: Vec2) -> [i64; 2] {
        // Billionths of mass times a square with 32 fraction bits.
        let work = |mass: i64, square: i128| i128::from(mass).saturating_mul(square);
        let square = |speed: i64| i128::from((speed * STEPS_PER_SECOND) >> 16).pow(2);
        let fall = |pull: i32, at: i64, side: i64| {
            i128::from(pull) * i128::from((if pull > 0 { side - at } else { -at }) >> 16)
        };
        let (mut kinetic, mut potential, extent) = (0i128, 0i128, self.extent());
        for particle in self.particles().filter(|particle| !particle.is_pinned()) {
            let (mass, Fine { x, y }) = (particle.mass().billionths(), particle.velocity);
            kinetic = kinetic.saturating_add(work(mass, (square(x) + square(y)) / 2));
            let height = fall(gravity.x.to_bits(), particle.at.x, extent.x)
                + fall(gravity.y.to_bits(), particle.at.y, extent.y);
            potential = potential.saturating_add(work(mass, height));
        }
        for (spring, [a, b]) in self.springs() {
            let speed = ((a.at - b.at).polar().0 - spring.rest) * spring.pace;
            let mass = spring.reduced_mass(&self.particles);
            potential = potential.saturating_add(work(mass, square(speed) / 2));
        }
        [kinetic, potential].map(|sum| ((sum >> 32) / 1_000_000_000).min(1 << 61) as i64)
    }

    fn extent(&self) -> Fine {
        Fine { x: i64::from(self.size.width) * CELL, y: i64::from(self.size.height) * CELL }
    }
}

fn stock() -> [Traits; TEMPLATES.len()] {
    core::array::from_fn(|index| TEMPLATES[index].traits)
}
