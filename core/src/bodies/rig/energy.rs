//! The energy of a rig, for its plot. No tick depends on it.

use super::fine::Fine;
use super::{Rig, STEPS_PER_SECOND, Strung, Trait};
use crate::math::Vec2;

impl Rig<'_> {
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
            let turning =
                square(particle.spin() << 4).saturating_mul(particle.gyration().into()) >> 24;
            kinetic = kinetic.saturating_add(work(mass, turning / 2));
            let height = fall(gravity.x.to_bits(), particle.at.x, extent.x)
                + fall(gravity.y.to_bits(), particle.at.y, extent.y);
            potential = potential.saturating_add(work(mass, height));
        }
        for Strung { spring, bodies: [a, b], ends: [from, to], .. } in self.springs() {
            if self.turns() {
                let stretch = ((Fine::from(from) - to.into()).polar().0 - spring.rest) >> 16;
                let stiffness = spring.label.traits.get(Trait::Stiffness).billionths();
                potential =
                    potential.saturating_add(work(stiffness, i128::from(stretch).pow(2) / 2));
                continue;
            }
            let speed = ((a.at - b.at).polar().0 - spring.rest) * spring.pace;
            let mass = spring.reduced_mass(&self.particles);
            potential = potential.saturating_add(work(mass, square(speed) / 2));
        }
        [kinetic, potential].map(|sum| ((sum >> 32) / 1_000_000_000).min(1 << 61) as i64)
    }
}
