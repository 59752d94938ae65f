//! Rules 1 resolves what touches by impulses that keep momentum.
//!
//! A blow rebounds at once. A resting contact remembers the push that held it in the last substep
//! and starts from there, which is what brings a pile to a true rest. Overlap is removed by shifts
//! that are no velocity, so it adds no kinetic energy.

use super::travel::{Physics, SKIN};
use bytemuck::{Pod, Zeroable};

use super::Particle;
use super::fine::{Fine, Normal, Share};
use super::sweep::{self, Span, Strips};
use super::travel::Obstacles;
use crate::math::{Angle, Vec2, mix};

/// The contacts that a particle remembers. Each belongs to the smaller of its two particles, and
/// at most six that are no smaller can touch one. Any more are resolved afresh each time.
pub(super) const CONTACTS: usize = 6;

/// Set in [`Contact::other`] for an obstacle.
pub(super) const OBSTACLE: u16 = 1 << 15;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Contact {
    /// Toward the particle that has the contact.
    normal: Normal,
    /// The relative speed that it takes away in each substep. Never negative.
    pub push: i32,
    /// The same along the surface, by friction.
    pub rub: i32,
    /// The index of a particle, or of an obstacle with [`OBSTACLE`].
    pub other: u16,
    /// 1 in the substep in which it is found.
    fresh: u16,
}

impl Contact {
    pub fn new(other: u16, push: i32, rub: i32) -> Self {
        Self { other, push, rub, ..Self::zeroed() }
    }

    fn particle(&self) -> Option<usize> {
        (self.other & OBSTACLE == 0).then_some(self.other.into())
    }
}

/// One substep's work on the contacts.
pub(super) struct Solver<'s> {
    pub particles: &'s mut [Particle],
    pub obstacles: &'s Obstacles<'s>,
    pub physics: &'s Physics,
}

impl Solver<'_> {
    pub fn step(&mut self, spans: &mut [Span], index: &mut [Strips]) {
        (0..self.particles.len()).for_each(|owner| self.renew(owner));
        sweep::sort(spans, |index| self.particles[index].edges());
        sweep::pairs(spans, if self.physics.plain { &mut [] } else { index }, |a, b| {
            self.meet(a, b);
        });
        (0..self.particles.len()).for_each(|owner| self.meet_obstacles(owner));
        for owner in 0..self.particles.len() {
            for slot in 0..self.particles[owner].touching.into() {
                let contact = self.particles[owner].contacts()[slot];
                self.particles[owner].contacts_mut()[slot] = self.resolve(owner, contact);
            }
        }
    }

    /// Keeps the contacts of a particle that still hold, and repeats their last push.
    fn renew(&mut self, owner: usize) {
        for slot in 0..core::mem::take(&mut self.particles[owner].touching).into() {
            self.touch(owner, Contact { fresh: 0, ..self.particles[owner].contacts()[slot] });
        }
    }

    fn meet(&mut self, a: usize, b: usize) {
        let (first, second) = (&self.particles[a], &self.particles[b]);
        // A test without a root, which rounds toward touching.
        let apart = (first.at - second.at).map(|part| i64::from((part.abs() >> 16) as i32));
        let reach = i64::from(((first.radius + second.radius) >> 16) as i32 + 1);
        if apart.x * apart.x + apart.y * apart.y < reach * reach {
            let (owner, other) =
                if (first.radius, a) < (second.radius, b) { (a, b) } else { (b, a) };
            self.add(owner, other as u16);
        }
    }

    fn meet_obstacles(&mut self, owner: usize) {
        if self.particles[owner].clearance <= 0 || self.physics.plain {
            let (obstacles, particle) = (self.obstacles, self.particles[owner]);
            obstacles.near(&particle, SKIN, |gap| self.add(owner, gap.index as u16 | OBSTACLE));
        }
    }

    fn add(&mut self, owner: usize, other: u16) {
        let particle = &self.particles[owner];
        if particle.contacts()[..particle.touching.into()].iter().all(|it| it.other != other) {
            self.touch(owner, Contact { fresh: 1, ..Contact::new(other, 0, 0) });
        }
    }

    /// Takes up a contact if its two sides touch, and works on their overlap.
    fn touch(&mut self, owner: usize, mut contact: Contact) {
        let particle = &self.particles[owner];
        let (gap, normal) = match contact.particle() {
            Some(other) => between(particle, &self.particles[other]),
            None => {
                let gap = self.obstacles.gap((contact.other & !OBSTACLE).into(), particle);
                (gap.width, gap.normal)
            }
        };
        if self.restitution(owner, &contact) == Share::ONE {
            (contact.push, contact.rub) = (0, 0);
        }
        // A contact under load gives like a spring, so it may open a little before it lets go.
        let allowed = if contact.push > 0 { particle.radius / 16 } else { 0 };
        let skin = if contact.particle().is_some() { 0 } else { SKIN };
        let shares = self.shares(owner, &contact);
        if gap > allowed + skin || shares == [Share::ZERO; 2] {
            return;
        }
        contact.normal = normal;
        // At most 15 radii a second, so that two in one spot part gently.
        let shift = ((-gap - SKIN) / 4).min(particle.radius / 64);
        if shift > 0 {
            self.share(owner, &contact, shares, normal * shift, |particle| &mut particle.shift);
        }
        if contact.push > 0 {
            let push = normal * contact.push.into() + normal.turned() * contact.rub.into();
            self.share(owner, &contact, shares, push, |particle| &mut particle.velocity);
        }
        let particle = &mut self.particles[owner];
        match usize::from(particle.touching) {
            free @ ..CONTACTS => {
                particle.contacts_mut()[free] = contact;
                particle.touching += 1;
            }
            _ => _ = self.resolve(owner, contact),
        }
    }

    /// Stops the two sides of a contact from approaching.
    fn resolve(&mut self, owner: usize, mut contact: Contact) -> Contact {
        let other = contact.particle().map_or(Fine::ZERO, |other| self.particles[other].velocity);
        let relative = self.particles[owner].velocity - other;
        let (approach, held) = (-relative.along(contact.normal), i64::from(contact.push));
        let restitution = self.restitution(owner, &contact);
        let (change, more) = if self.physics.is_blow(approach, restitution) {
            // Blows that never end are a load, which the push has to grow into.
            let lasting = contact.fresh == 0 && restitution != Share::ONE;
            let more = if lasting { self.physics.resting } else { 0 };
            (contact.normal * self.physics.rebound(approach.max(0), restitution), more)
        } else {
            let (more, tangent) = (approach.max(-held), contact.normal.turned());
            let grip = (held + more).min(i32::MAX.into()) * self.physics.friction;
            let rubbed = i64::from(contact.rub);
            let rub = (rubbed - relative.along(tangent)).clamp(-grip, grip);
            contact.rub = rub as i32;
            (contact.normal * more + tangent * (rub - rubbed), more)
        };
        contact.push = (held + more).min(i32::MAX.into()) as i32;
        let shares = self.shares(owner, &contact);
        self.share(owner, &contact, shares, change, |particle| &mut particle.velocity);
        contact
    }

    fn restitution(&self, owner: usize, contact: &Contact) -> Share {
        let (particle, physics) = (&self.particles[owner], self.physics);
        match contact.particle() {
            Some(other) => {
                physics.restitution_of(particle).min(physics.restitution_of(&self.particles[other]))
            }
            None => {
                self.obstacles.restitution((contact.other & !OBSTACLE).into(), particle, physics)
            }
        }
    }

    fn shares(&self, owner: usize, contact: &Contact) -> [Share; 2] {
        let particle = &self.particles[owner];
        match contact.particle() {
            Some(other) => particle.shares(&self.particles[other]),
            None if particle.is_pinned() => [Share::ZERO; 2],
            None => [Share::ONE, Share::ZERO],
        }
    }

    /// Shares a relative change between the two sides of a contact.
    #[inline]
    fn share(
        &mut self,
        owner: usize,
        contact: &Contact,
        shares: [Share; 2],
        change: Fine,
        field: fn(&mut Particle) -> &mut Fine,
    ) {
        *field(&mut self.particles[owner]) += change * shares[0];
        if let Some(other) = contact.particle() {
            *field(&mut self.particles[other]) -= change * shares[1];
        }
    }
}

impl Particle {
    /// The left, right, top and bottom of the box round it, with 16 fraction bits.
    #[inline]
    pub(super) fn edges(&self) -> [i32; 4] {
        let Self { at, radius, .. } = self;
        [at.x - radius, at.x + radius, at.y - radius, at.y + radius].map(|edge| (edge >> 16) as i32)
    }
}

/// The gap between two particles, and the direction toward the first.
fn between(a: &Particle, b: &Particle) -> (i64, Normal) {
    let (distance, mut normal) = (a.at - b.at).polar();
    if distance == 0 {
        // Each pair has its own way out, so that a crowd in one spot does not leave in a line.
        let angle = Angle(mix(mix(a.label.number) ^ b.label.number) as u16);
        normal = Fine::from(Vec2::toward(angle)).polar().1;
    }
    (distance - a.radius - b.radius, normal)
}
