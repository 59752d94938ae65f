//! Discs that push spheres out or gather them in: the players' hands, and the attractor.

use super::Spheres;
use super::law::{FINER, MAX_SPEED};
use crate::bodies::GRAVITY;
use crate::math::{Cells, Vec2, shift_round};
use crate::seats::Seats;

/// The force in multiples of gravity, and n where a pulled sphere loses 1 / 2^n of its velocity in
/// a tick: enough for the hand to carry it, and little enough for it to circle the attractor.
const HAND: (i32, u32) = (6, 4);
const ATTRACTOR: (i32, u32) = (3, 7);

#[derive(Clone, Copy)]
pub struct Field {
    pub at: [i32; 2],
    pub radius: i32,
    pub pulls: bool,
}

streamed!(Field: at radius pulls);

impl Spheres<'_> {
    /// Gives the spheres in each field a tick's worth of its force.
    pub(super) fn feel_fields(&mut self) {
        let hands = core::mem::replace(&mut self.hands, Seats::EMPTY);
        hands.values().for_each(|&hand| self.feel(hand, HAND));
        self.hands = hands;
        self.attractor.into_iter().for_each(|field| self.feel(field, ATTRACTOR));
    }

    fn feel(&mut self, Field { at, radius, pulls }: Field, (strength, grip): (i32, u32)) {
        let gravity = self.scale.acceleration(self.gravity.length().max(GRAVITY.y));
        let kick = gravity.saturating_mul(strength * self.scale.substeps as i32).min(MAX_SPEED);
        let (radius, [x, y, vx, vy]) = (radius.max(1 << FINER), self.swarm.parts_mut());
        for slot in 0..x.len() {
            let offset = [x[slot] - at[0], y[slot] - at[1]];
            if offset.iter().any(|part| part.abs() >= radius) {
                continue;
            }
            let offset = Vec2::from_bits(offset);
            let distance = offset.length().to_bits();
            if distance >= radius {
                continue;
            }
            // A pull fades toward the middle, so that what it holds is not crushed.
            let fade = (i64::from(kick) * i64::from(distance.min(radius / 2)) * 2
                / i64::from(radius)) as i32;
            let change = offset.with_length(Cells::from_bits(if pulls { -fade } else { 2 * kick }));
            for (velocity, change) in [(&mut vx[slot], change.x), (&mut vy[slot], change.y)] {
                let kept = *velocity - if pulls { shift_round(*velocity, grip) } else { 0 };
                *velocity = (kept + change.to_bits()).clamp(-MAX_SPEED, MAX_SPEED);
            }
        }
    }
}
