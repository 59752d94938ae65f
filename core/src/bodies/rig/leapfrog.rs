//! A tick of the rig under rules 1, in which particles do not spin.
//!
//! A substep is: outside forces, particle against particle, particle against wall, springs.
//! Collisions keep momentum, and at restitution 1 kinetic energy too.

use super::contact::Solver;
use super::fine::{CELL, Fine, Share};
use super::travel::Obstacles;
use super::travel::Physics;
use super::{Particle, Rig, STEPS_PER_SECOND, SUBSTEPS, spring};
use crate::Machine;
use crate::math::Vec2;

/// A held particle closes the distance to the hand at this many times a second.
const GRIP: i64 = 20;

/// The slowest approach that is a blow when there is no gravity: 0.01 cells a second.
const MIN_RESTING: i64 = CELL / 100 / STEPS_PER_SECOND;

impl Rig<'_> {
    /// Advances a tick under `gravity`, in cells a second squared. In each substep, after gravity
    /// and before the contacts, `outside` may kick and nudge each particle.
    pub fn leapfrog(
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
                match self.holds.values().find(|hold| hold.index == index) {
                    Some(&super::Hold { hand, .. }) => {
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
}
