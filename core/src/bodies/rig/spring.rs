//! Hooke's law under rules 1, and the limits on stiffness that keep it stable and true.
//!
//! Positions and velocities leapfrog, so an undamped spring neither gains nor loses energy.

use bytemuck::Zeroable;

use super::fine::{Fine, Share};
use super::{AUTO, Label, Particle, STEPS_PER_SECOND, Spring, Trait};
use crate::math::Decimal;

/// The most that a spring's phase advances in a substep, in radians: 0.45. Leapfrog shortens a
/// period by pace² / 24, which is 0.85% here.
const MAX_PACE: Share = Share(483_183_821);

/// The most load on a particle. A network swings at a pace² of at most twice its highest load, and
/// with full damping it is stable up to 2.
const MAX_LOAD: i64 = Share::ONE.0 as i64 * 7 / 8;

impl Spring {
    pub(super) fn new(label: Label, ends: [u16; 2], made: i64) -> Self {
        Self { label, ends, made, ..Self::zeroed() }
    }

    /// Derives the one number that both versions of the rules need.
    pub(super) fn refresh(&mut self) {
        self.rest = match self.label.traits.get(Trait::Length) {
            AUTO => self.made,
            length => length.to_bits(32),
        };
    }

    /// The mass of the swinging pair, in billionths; zero if both ends are pinned.
    pub(super) fn reduced_mass(&self, particles: &[Particle]) -> i64 {
        let lighter = usize::from(self.shares[1] > self.shares[0]);
        particles[self.ends()[lighter]].mass().billionths() * self.shares[lighter]
    }

    /// Derives its numbers from its traits and its ends, and adds its load to them.
    pub(super) fn attach(&mut self, particles: &mut [Particle]) {
        let [a, b] = self.ends();
        self.shares = particles[a].shares(&particles[b]);
        self.refresh();
        let mass = self.reduced_mass(particles) as u128 * STEPS_PER_SECOND as u128;
        let value = |which| self.label.traits.get(which).billionths() as u128;
        let square = (value(Trait::Stiffness) << 60).checked_div(mass * STEPS_PER_SECOND as u128);
        let square = square.unwrap_or(0).min(1 << 60) as u64;
        self.own_pace = Share(square.isqrt() as i32).min(MAX_PACE);
        // The trapezoidal rule, which follows the true decay closely, up to a dead stop.
        let damping = value(Trait::Damping);
        let loss = (damping << 31).checked_div(2 * mass + damping).unwrap_or(0);
        self.loss = Share(loss.min(1 << 30) as i32);
        self.add_load(particles, 1);
    }

    /// Adds its load to its ends so many times.
    pub(super) fn add_load(&self, particles: &mut [Particle], times: i64) {
        for (end, share) in self.ends().into_iter().zip(self.shares) {
            particles[end].load += times * (i64::from(self.own_pace.0) * self.own_pace * share);
        }
    }

    /// Softens it if its ends carry too many stiff springs. All must be attached first.
    pub(super) fn balance(&mut self, particles: &[Particle]) {
        let [a, b] = self.ends().map(|end| particles[end].load);
        self.pace = self.own_pace;
        if a.max(b) > MAX_LOAD {
            let root = ((Share::of(MAX_LOAD, a.max(b)).0 as u64) << 30).isqrt();
            self.pace = Share((i64::from(self.own_pace.0) * Share(root as i32)) as i32);
        }
    }

    pub(super) fn is_limited(&self) -> bool {
        self.pace == MAX_PACE || self.pace != self.own_pace
    }

    /// The stiffness that it acts with, if that is less than it was given.
    pub(super) fn limit(&self, particles: &[Particle]) -> Option<Decimal> {
        self.is_limited().then(|| {
            let per_step = self.reduced_mass(particles) * self.pace * self.pace;
            Decimal::from_billionths(per_step.saturating_mul(STEPS_PER_SECOND * STEPS_PER_SECOND))
        })
    }

    /// Changes the relative velocity of its ends along it, and not their momentum.
    #[inline]
    fn part(&self, particles: &mut [Particle], speed: i64) {
        let ([a, b], change): (_, Fine) = (self.ends(), self.axis * speed);
        particles[a].velocity += change * self.shares[0];
        particles[b].velocity -= change * self.shares[1];
    }
}

/// One substep of all springs. Damping comes first, while a particle at rest has no velocity.
pub(super) fn pull(springs: &mut [Spring], particles: &mut [Particle]) {
    for spring in &mut *springs {
        let [a, b] = spring.ends().map(|end| &particles[end]);
        (spring.length, spring.axis) = (a.at - b.at).polar();
        if spring.loss != Share::ZERO {
            let parting = (a.velocity - b.velocity).along(spring.axis);
            spring.part(particles, -parting * spring.loss);
        }
    }
    for spring in springs {
        spring.part(particles, (spring.rest - spring.length) * spring.pace * spring.pace);
    }
}
