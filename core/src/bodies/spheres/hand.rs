//! The player's hand: a disc that pushes spheres out of it or gathers them in.

use super::Spheres;
use super::law::{FINER, MAX_SPEED};
use crate::bodies::GRAVITY;
use crate::math::{Cells, Vec2};

/// The hand's force, in multiples of gravity.
const STRENGTH: i32 = 6;

/// A pulled sphere loses one part in this many of its velocity each tick, or it would orbit.
const GRIP: i32 = 16;

#[derive(Clone, Copy)]
pub struct Hand {
    pub at: [i32; 2],
    pub radius: i32,
    pub pulls: bool,
}

impl Spheres<'_> {
    /// Gives the spheres in the hand a tick's worth of its force.
    pub(super) fn handle(&mut self) {
        let Some(Hand { at, radius, pulls }) = self.hand else { return };
        let gravity = self.scale.acceleration(self.gravity.length().max(GRAVITY.y));
        let kick = gravity.saturating_mul(STRENGTH * self.scale.substeps as i32).min(MAX_SPEED);
        let (radius, [x, y, vx, vy]) = (radius.max(1 << FINER), self.swarm.parts_mut());
        for slot in 0..x.len() {
            let offset = [x[slot] - at[0], y[slot] - at[1]];
            if offset.iter().any(|part| part.abs() >= radius) {
                continue;
            }
            let offset = Vec2::new(Cells::from_bits(offset[0]), Cells::from_bits(offset[1]));
            let distance = offset.length().to_bits();
            if distance >= radius {
                continue;
            }
            // A pull fades toward the middle, so that what it holds is not crushed.
            let fade = (i64::from(kick) * i64::from(distance.min(radius / 2)) * 2
                / i64::from(radius)) as i32;
            let change = offset.with_length(Cells::from_bits(if pulls { -fade } else { 2 * kick }));
            for (velocity, change) in [(&mut vx[slot], change.x), (&mut vy[slot], change.y)] {
                let kept = *velocity - if pulls { *velocity / GRIP } else { 0 };
                *velocity = (kept + change.to_bits()).clamp(-MAX_SPEED, MAX_SPEED);
            }
        }
    }
}
