//! A tick of the rig under rules 2, by the solver that the sand's pieces use too.
//!
//! A substep has three parts, between which a scene may do the same for bodies of its own:
//! [`prepare`](Rig::prepare), [`advance`](Rig::advance) and [`relax`](Rig::relax).

mod assemblies;
mod counts;
mod crowd;
#[cfg(feature = "events")]
mod events;
mod hand;
mod hinges;
mod islands;
mod refine;
mod soft;
mod springs;
mod strays;
mod substep;
mod tick;
mod touch;
mod transit;

pub(super) use counts::Counts;
pub(super) use tick::{DROWSY, TURNS};

use self::hinges::Pivot;
use self::springs::Cord;
use self::tick::{half_kick, own_or};
use self::transit::*;
use super::Rig;
use crate::rigid::{Body, Contacts, Factors, Row, Vector};
use crate::storage::{List, words_for};
use crate::{Error, Storage, TICKS_PER_SECOND};

const TICKS: i64 = TICKS_PER_SECOND as i64;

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
    /// One for each hinge, and then for each hand.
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
    is_asleep: bool,
    #[cfg(feature = "events")]
    heard: Option<events::Heard>,
}

impl<'a> Mechanics<'a> {
    /// The lengths of the lists of bodies and of pivots.
    const fn lengths(counts: Counts) -> [usize; 2] {
        [counts.particles + counts.any(), counts.hinges + counts.hands()]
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
            #[cfg(feature = "events")]
            heard: None,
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
