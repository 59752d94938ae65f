//! Deleting a part only marks it, and all marked parts are cleared away at once before the next
//! tick or other edit. So a run of deletions takes time in proportion to its length.
//!
//! Whatever reads the rig in between sees it as it will be then.

use super::contact::Contact;
use super::joints::WORLD;
use super::sweep::Span;
use super::{Hinge, PartKind, Particle, Rig, Spring};
use crate::storage::{List, words_for};
use crate::{Capacity, Error, Storage};

pub(super) struct Deletions<'a> {
    /// The indices of the marked particles, in order.
    particles: List<'a, u16>,
    any: bool,
    /// Whether a particle or a wall is marked, whose indices the contacts hold.
    voids_contacts: bool,
}

impl<'a> Deletions<'a> {
    pub const fn storage_words(capacity: &Capacity) -> usize {
        words_for::<u16>(capacity.particles)
    }

    pub fn new(storage: &mut Storage<'a>) -> Result<Self, Error> {
        let particles = storage.list(storage.capacity().particles)?;
        Ok(Self { particles, any: false, voids_contacts: false })
    }

    pub fn clear(&mut self) {
        self.particles.truncate(0);
        (self.any, self.voids_contacts) = (false, false);
    }

    /// Hears that a tick has marked springs or hinges.
    pub fn note_breakage(&mut self) {
        self.any = true;
    }

    /// How many particles are marked.
    pub fn particles(&self) -> usize {
        self.particles.len()
    }

    /// The ends that a hinge will have once the marked particles are gone.
    pub fn settled_ends(&self, hinge: &Hinge) -> [u16; 2] {
        hinge.ends.map(|end| if end == WORLD { end } else { self.settled(end.into()) as u16 })
    }

    /// The index that a particle will have once the marked ones are gone.
    pub fn settled(&self, index: usize) -> usize {
        index - self.particles.partition_point(|&marked| usize::from(marked) < index)
    }
}

impl Rig<'_> {
    pub(super) fn delete(&mut self, kind: PartKind, number: u32) -> Result<(), Error> {
        let (index, deletions) = (self.index_of(kind, number)?, &mut self.deletions);
        match kind {
            PartKind::Wall => self.walls[index].label.deleted = 1,
            PartKind::Spring => self.springs[index].label.deleted = 1,
            PartKind::Hinge => self.hinges[index].label.deleted = 1,
            PartKind::Particle | PartKind::Beam => {
                let place = index - deletions.settled(index);
                deletions.particles.push(index as u16, "particles")?;
                deletions.particles[place..].rotate_right(1);
                self.particles[index].label.deleted = 1;
                self.holds.retain(|hold| hold.index != index);
            }
        }
        deletions.any = true;
        if !matches!(kind, PartKind::Spring | PartKind::Hinge) {
            deletions.voids_contacts = true;
            self.mechanics.forget_contacts();
        }
        Ok(())
    }

    /// A particle takes its springs along.
    pub(super) fn is_deleted(&self, spring: &Spring) -> bool {
        let is_gone = |&end: &usize| self.particles[end].label.deleted != 0;
        self.deletions.any && (spring.label.deleted != 0 || spring.ends().iter().any(is_gone))
    }

    /// And its hinges.
    pub(super) fn is_unhinged(&self, hinge: &Hinge) -> bool {
        let is_gone = |end: usize| self.particles[end].label.deleted != 0;
        self.deletions.any && (hinge.label.deleted != 0 || hinge.bodies().any(is_gone))
    }

    pub(super) fn contacts_of<'p>(&self, particle: &'p Particle) -> &'p [Contact] {
        let count = if self.deletions.voids_contacts { 0 } else { particle.touching };
        &particle.contacts()[..count.into()]
    }

    pub(super) fn clear_away(&mut self) {
        let Self { particles, deletions, .. } = self;
        if !deletions.any {
            return;
        }
        let is_there = |end: usize| particles[end].label.deleted == 0;
        let stays =
            |spring: &Spring| spring.label.deleted == 0 && spring.ends().into_iter().all(is_there);
        let mut springs = self.springs.iter();
        self.ties.retain(|_| springs.next().is_some_and(stays));
        self.springs.retain(|spring| {
            let is_kept = stays(spring);
            spring.ends = spring.ends().map(|end| deletions.settled(end) as u16);
            is_kept
        });
        self.hinges.retain(|hinge| {
            let is_kept = hinge.label.deleted == 0 && hinge.bodies().all(is_there);
            hinge.ends = deletions.settled_ends(hinge);
            is_kept
        });
        self.walls.retain(|wall| wall.label.deleted == 0);
        self.spans.retain(|span| {
            let index = span.index();
            *span = Span::of(deletions.settled(index));
            particles[index].label.deleted == 0
        });
        particles.retain(|particle| particle.label.deleted == 0);
        self.beams = particles.iter().filter(|particle| particle.is_beam()).count();
        self.holds.values_mut().for_each(|hold| hold.index = deletions.settled(hold.index));
        self.forget_contacts_if(self.deletions.voids_contacts);
        self.deletions.clear();
        // With fewer springs, none is more limited than the user has been told.
        let limited = self.limited;
        self.retune();
        self.limited = limited;
    }
}
