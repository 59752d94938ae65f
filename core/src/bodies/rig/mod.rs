//! Particles, walls and springs, and under rules 2 beams and hinges, for any flat scene to hold.
//!
//! The parts, their commands and their snapshots serve both versions of the rules. Only the tick
//! exists twice: [`leapfrog`] for rules 1, and [`mechanics`] for rules 2.

mod command;
mod contact;
mod deletion;
mod edit;
mod energy;
mod fine;
mod footprint;
mod joints;
mod leapfrog;
mod making;
mod mechanics;
mod parts;
mod reading;
mod rotor;
mod snapshot;
mod spring;
mod sweep;
mod template;
#[cfg(test)]
mod tests;
mod text;
mod travel;
mod units;

pub(crate) use command::{Chain, Command, Edit, End, Joining, Lattice, Launch, Setting, VERBS};
use deletion::Deletions;
use fine::{CELL, Fine};
use joints::{Anchor, Tie};
pub(crate) use joints::{BREAKING, Hinge, Strung};
use mechanics::{Counts, Mechanics};
pub(crate) use parts::{Label, Particle, Spring, Wall};
pub(crate) use reading::{Joint, Square};
use sweep::{Span, Strips};
pub(crate) use template::{AUTO, Changes, Make, PartKind, Template, Trait, color_value};
use template::{TEMPLATES, Traits};

use super::{Body, Pair, facts};
use crate::math::{Decimal, Vec2};
use crate::seats::{SeatId, Seats};
use crate::storage::{Buffer, List, words_for};
use crate::text::{Words, expect};
use crate::{Capacity, Error, Machine, SceneKind, Setup, Size, Storage, TICKS_PER_SECOND};

/// The words that may follow `expect`.
pub(crate) const FACTS: &[&str] = joined!(facts::FACTS, &["angle", "spin", "springs", "hinges"]);

/// Substeps in a tick under rules 1. A particle's velocity is in cells for each of these.
pub(crate) const SUBSTEPS: u32 = 16;
const STEPS_PER_SECOND: i64 = (SUBSTEPS * TICKS_PER_SECOND) as i64;

/// The longest side of a world with a rig, in cells.
pub(crate) const MAX_SIDE: u32 = 8192;

/// The most parts of each kind. A contact names a particle or a wall in 15 bits.
const MAX_PARTICLES: usize = 20_000;
const MAX_WALLS: usize = 10_000;
const MAX_SPRINGS: usize = 100_000;
const MAX_HINGES: usize = 40_000;

/// The friction in a new world: that of a ball that rolls, for particles that cannot, and that
/// of wood on wood for those that can.
const ROLLING: Decimal = Decimal::thousandths(20);
const SLIDING: Decimal = Decimal::thousandths(500);

/// Under rules 2: where the hand has hold of a body, and the impulses that it last gave.
#[derive(Clone, Copy, Default)]
struct Grip {
    anchor: Anchor,
    impulses: [i32; 2],
}

streamed!(Grip: anchor impulses);

/// A body in a player's hand.
#[derive(Clone, Copy)]
struct Hold {
    index: usize,
    hand: Fine,
    grip: Grip,
}

pub(crate) struct Rig<'a> {
    size: Size,
    seed: u64,
    /// Whether it is under rules 2.
    turns: bool,
    is_among_cells: bool,
    particles: List<'a, Particle>,
    /// How many of those are beams.
    beams: usize,
    /// One for each particle, nearly in order from the last substep.
    spans: List<'a, Span>,
    strips: Buffer<'a, Strips>,
    walls: List<'a, Wall>,
    springs: List<'a, Spring>,
    ties: List<'a, Tie>,
    hinges: List<'a, Hinge>,
    /// It is empty under rules 1.
    mechanics: Mechanics<'a>,
    deletions: Deletions<'a>,
    templates: [Traits; TEMPLATES.len()],
    /// By [`Setting`].
    settings: [Decimal; 3],
    /// The share of their speed at which the motors run.
    drive: Decimal,
    /// How many parts of each listed [`PartKind`] have been made.
    made: [u32; 4],
    holds: Seats<Hold>,
    /// Whether every body counts as having just moved, whatever its rotor says.
    is_roused: bool,
    /// Whether every spring has been balanced since the last was attached.
    balanced: bool,
    /// A spring that an edit has limited and nobody has been told of, with its stiffness now.
    limited: Option<(u32, Decimal)>,
}

const fn turns(setup: &Setup) -> bool {
    cfg!(feature = "rules-2") && setup.rules >= 2
}

/// What the storage has room for besides, under rules 2.
const fn newer_counts(setup: &Setup, capacity: &Capacity) -> Counts {
    let is_among_cells = setup.scene as usize != SceneKind::Workshop as usize;
    let Capacity { particles, beams, walls, springs, hinges, .. } =
        if turns(setup) { *capacity } else { Capacity::NONE };
    Counts { particles, beams, walls, springs, hinges, other_hands: 0, is_among_cells }
}

impl<'a> Rig<'a> {
    pub const fn storage_words(setup: &Setup, capacity: &Capacity) -> usize {
        let newer = newer_counts(setup, capacity);
        words_for::<Particle>(capacity.particles)
            + words_for::<Span>(capacity.particles)
            + words_for::<Strips>(sweep::groups(capacity.particles))
            + Deletions::storage_words(capacity)
            + words_for::<Wall>(capacity.walls)
            + words_for::<Spring>(capacity.springs)
            + words_for::<Tie>(newer.springs)
            + words_for::<Hinge>(newer.hinges)
            + Mechanics::storage_words(newer)
    }

    /// An empty rig, in a world with sides of at most [`MAX_SIDE`].
    pub fn new(setup: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let capacity = storage.capacity();
        let newer = newer_counts(setup, &capacity);
        Ok(Self {
            size: setup.size,
            seed: setup.seed,
            turns: turns(setup),
            is_among_cells: newer.is_among_cells,
            particles: storage.list(capacity.particles)?,
            beams: 0,
            spans: storage.list(capacity.particles)?,
            strips: storage.take(sweep::groups(capacity.particles))?,
            deletions: Deletions::new(storage)?,
            walls: storage.list(capacity.walls)?,
            springs: storage.list(capacity.springs)?,
            ties: storage.list(newer.springs)?,
            hinges: storage.list(newer.hinges)?,
            mechanics: Mechanics::new(newer, storage)?,
            templates: stock(),
            settings: settings(turns(setup)),
            drive: Decimal::ONE,
            made: [0; 4],
            holds: Seats::EMPTY,
            is_roused: false,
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
        self.ties.truncate(0);
        self.hinges.truncate(0);
        self.mechanics.forget_contacts();
        self.deletions.clear();
        (self.templates, self.settings, self.made) = (stock(), settings(self.turns), [0; 4]);
        (self.limited, self.beams, self.drive) = (None, 0, Decimal::ONE);
        self.holds = Seats::EMPTY;
    }

    /// Whether it is under rules 2. In a build without those, the compiler knows.
    #[inline]
    pub fn turns(&self) -> bool {
        cfg!(feature = "rules-2") && self.turns
    }

    fn counts(&self) -> Counts {
        Counts {
            particles: self.particles.len(),
            beams: self.beams,
            walls: self.walls.len(),
            springs: self.springs.len(),
            hinges: self.hinges.len(),
            other_hands: self.holds.others().len(),
            is_among_cells: self.is_among_cells,
        }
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

    /// Those that its rules have.
    pub fn templates(&self) -> impl ExactSizeIterator<Item = Template> + Clone + use<> {
        (0..if self.turns() { TEMPLATES.len() } else { Template::RELEASED } as u8).map(Template)
    }

    /// Those of a kind that its rules have.
    pub fn traits(&self, kind: PartKind) -> impl Iterator<Item = Trait> + use<> {
        let turns = self.turns();
        kind.traits().iter().copied().filter(move |which| turns || !which.is_newer())
    }

    /// The share of their speed at which the motors run, from -1 to 1.
    pub fn drive(&self) -> Decimal {
        self.drive
    }

    /// Whether a particle has been grabbed and not released.
    pub fn is_holding(&self, seat: SeatId) -> bool {
        self.holds.get(seat).is_some()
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
        self.springs().filter(|strung| strung.spring.is_limited()).count()
    }

    /// Checks the rest of an `expect` line whose `fact` is one of [`FACTS`].
    pub fn expect(&self, fact: &str, words: &mut Words<'_>) -> Result<(), Error> {
        match fact {
            "springs" => expect::count(fact, self.springs().count(), words),
            "hinges" => expect::count(fact, self.hinges().count(), words),
            "angle" | "spin" => facts::check_turning(fact, words, self.bodies()),
            _ => facts::check(fact, words, self.bodies()),
        }
    }

    /// Advances a tick under `gravity`, in cells a second squared, with nothing round it.
    pub fn tick(&mut self, gravity: Vec2, machine: &Machine<'_>) {
        if !self.turns() {
            self.leapfrog(gravity, machine, &mut |_| {});
        } else if self.has_particles() && (!self.is_asleep() || machine.is_plain()) {
            self.tick_mechanics(gravity, machine.is_plain());
        }
    }

    fn extent(&self) -> Fine {
        Fine { x: i64::from(self.size.width) * CELL, y: i64::from(self.size.height) * CELL }
    }
}

/// Restitution, friction and drag in a new world.
fn settings(turns: bool) -> [Decimal; 3] {
    [Decimal::ONE, if turns { SLIDING } else { ROLLING }, Decimal::ZERO]
}

fn stock() -> [Traits; TEMPLATES.len()] {
    core::array::from_fn(|index| TEMPLATES[index].traits)
}
