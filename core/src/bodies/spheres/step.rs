//! A tick of the spheres, and the plain substep that specifies it.
//!
//! A broad phase only names pairs that may touch. The contacts among them are the same whichever
//! does it, and so are all positions.

use core::ops::Range;

use super::grid::{Grid, SKIN, wear};
use super::law::{self, DEEPEST, DIAMETER, FINER, Law, RADIUS, Tally};
use super::quadtree::{self, Square};
use super::swarm::Swarm;
use super::{BroadPhase, Spheres};
use crate::Machine;
use crate::bodies::GRAVITY;
use crate::math::{Dice, Purpose};

const PARTING: Purpose = Purpose::new('o', 0);

/// Friction takes at most this part of what gravity gives.
const SLIPPERY: i32 = 8;

impl Spheres<'_> {
    /// Verlet integration in its leapfrog form, with half a move at each end of the tick so that
    /// positions and velocities are of one instant.
    pub(super) fn integrate(&mut self, now: u64, machine: &Machine<'_>) {
        let (scale, substeps) = (self.scale, self.scale.substeps);
        let strength = self.gravity.length().max(GRAVITY.y);
        let whole = Law {
            far: scale.far,
            gravity: [self.gravity.x, self.gravity.y].map(|part| scale.acceleration(part)),
            friction: scale.acceleration(strength) / SLIPPERY,
            shift: FINER,
            dither: 0,
        };
        let law = |step: u32| {
            let shift = FINER + u32::from(step == 0 || step == substeps);
            // Multiples of the golden ratio spread most evenly.
            let turn = (now as u32).wrapping_mul(substeps + 1).wrapping_add(step);
            Law { shift, dither: (turn.wrapping_mul(0x9e37_79b9) >> (32 - shift)) as i32, ..whole }
        };
        let mut tally = vectorized!(machine, coast(&mut self.swarm, &law(0)));
        let mut crowded = false;
        self.tests = 0;
        for step in 1..=substeps {
            self.slack = (self.slack - wear(&tally)).max(-1);
            tally = self.substep(&law(step), machine);
            crowded |= tally.deepest == DEEPEST;
            self.tests += tally.tests;
        }
        self.slack = (self.slack - wear(&tally)).max(-1);
        if crowded {
            self.shiver(now);
        }
    }

    fn substep(&mut self, law: &Law, machine: &Machine<'_>) -> Tally {
        let (swarm, grid) = (&mut self.swarm, Grid::new(law.far[0]));
        if self.broad_phase == BroadPhase::Quadtree {
            swarm.sort(quadtree::key);
        }
        if self.broad_phase == BroadPhase::Grid && (self.slack < 0 || machine.is_plain()) {
            vectorized!(machine, swarm.sort(|x, y| grid.key(x, y)));
            #[cfg(feature = "simd")]
            super::lanes::frame(swarm, grid, machine);
            self.slack = SKIN;
        }
        #[cfg(feature = "simd")]
        if self.broad_phase == BroadPhase::Grid && !machine.is_plain() {
            return super::lanes::advance(swarm, law, machine);
        }

        let (len, keys) = (swarm.len, &swarm.keys[..swarm.len]);
        let [kick_x, kick_y, deepest, _] = swarm.spare.each_mut().map(|array| &mut array[..len]);
        let motion = swarm.motion.each_mut().map(|array| &mut array[..len]);
        kick_x.fill(0);
        kick_y.fill(0);
        deepest.fill(0);
        let mut sums = Sums { motion, kick_x, kick_y, deepest, tally: Tally::NONE };
        let mut test = |slot, others| sums.test(slot, others);
        match self.broad_phase {
            BroadPhase::Grid => grid.pairs(keys, test),
            BroadPhase::Quadtree => Square::root(self.scale.span(), len).pairs(keys, &mut test),
            BroadPhase::Brute => (0..len).for_each(|slot| test(slot, slot + 1..len)),
        }
        sums.advance(law)
    }

    /// Two spheres in one spot have no direction to part in, so every sphere is moved by a few
    /// 65,536ths of its diameter.
    fn shiver(&mut self, now: u64) {
        let Swarm { len, motion, slots, .. } = &mut self.swarm;
        for (axis, places) in motion[..2].iter_mut().enumerate() {
            let dice = Dice::new(self.seed, now, PARTING).within(axis as u32);
            for (number, &slot) in (0..).zip(&slots[..*len]) {
                let place = &mut places[slot as usize];
                *place =
                    (*place + dice.between(number, [-7, 7])).clamp(RADIUS, self.scale.far[axis]);
            }
        }
        self.slack = -1;
    }
}

/// A move with no forces.
#[inline(always)]
fn coast(swarm: &mut Swarm<'_>, law: &Law) -> Tally {
    let ([x, y, vx, vy], mut tally) = (swarm.parts_mut(), Tally::NONE);
    for (axis, (places, velocities)) in [(x, vx), (y, vy)].into_iter().enumerate() {
        let (mut least, mut most) = (0, 0);
        for (place, velocity) in places.iter_mut().zip(velocities) {
            let was = *place;
            [*place, *velocity] = law.travel(axis, was, *velocity, *velocity);
            (least, most) = (least.min(place.wrapping_sub(was)), most.max(place.wrapping_sub(was)));
        }
        (tally.least[axis], tally.most[axis]) = (least, most);
    }
    tally
}

/// The contacts of every sphere so far, by slot.
struct Sums<'s> {
    motion: [&'s mut [i32]; 4],
    kick_x: &'s mut [i32],
    kick_y: &'s mut [i32],
    deepest: &'s mut [i32],
    tally: Tally,
}

impl Sums<'_> {
    #[inline(always)]
    fn test(&mut self, slot: usize, mut others: Range<usize>) {
        self.tally.tests += others.len() as u64;
        let (x, y) = (self.motion[0][slot], self.motion[1][slot]);
        // Most pairs fail on one coordinate, in a loop that needs few registers.
        let near = |a: i32, b: &i32| (a - b + DIAMETER) as u32 <= 2 * DIAMETER as u32;
        while let Some(skipped) = self.motion[0][others.clone()].iter().position(|at| near(x, at)) {
            let other = others.start + skipped;
            others.start = other + 1;
            if near(y, &self.motion[1][other]) {
                let apart = [x - self.motion[0][other], y - self.motion[1][other]];
                if let depth @ 1.. = law::depth(apart[0], apart[1]) {
                    self.touch(slot, other, depth, apart);
                }
            }
        }
    }

    fn touch(&mut self, a: usize, b: usize, depth: i32, apart: [i32; 2]) {
        let [.., vx, vy] = &self.motion;
        let along = |kicks: &mut [i32], velocities: &[i32], apart: i32| {
            let lead = velocities[b] - velocities[a];
            kicks[a] = kicks[a].wrapping_add(law::kick(depth, apart, lead));
            kicks[b] = kicks[b].wrapping_add(law::kick(depth, -apart, -lead));
        };
        along(self.kick_x, vx, apart[0]);
        along(self.kick_y, vy, apart[1]);
        self.deepest[a] = self.deepest[a].max(depth);
        self.deepest[b] = self.deepest[b].max(depth);
    }

    /// In three short loops, which fit the eight registers of a Cortex-M0+ far better than one.
    #[inline(never)]
    fn advance(self, law: &Law) -> Tally {
        let Self { motion: [x, y, vx, vy], kick_x, kick_y, deepest: grips, mut tally } = self;
        for (grip, (&x, &y)) in grips.iter_mut().zip(x.iter().zip(&*y)) {
            tally.deepest = tally.deepest.max(*grip);
            *grip = law.grip(x, y, *grip);
        }
        [tally.least[0], tally.most[0]] = advance_along::<0>(x, vx, kick_x, grips, law);
        [tally.least[1], tally.most[1]] = advance_along::<1>(y, vy, kick_y, grips, law);
        tally
    }
}

/// Returns the least and the most that a sphere moved.
#[inline(never)]
fn advance_along<const AXIS: usize>(
    places: &mut [i32],
    velocities: &mut [i32],
    kicks: &[i32],
    grips: &[i32],
    law: &Law,
) -> [i32; 2] {
    let (mut least, mut most) = (0, 0);
    for ((place, velocity), (&kick, &grip)) in
        places.iter_mut().zip(velocities).zip(kicks.iter().zip(grips))
    {
        let was = *place;
        [*place, *velocity] = law.advance(AXIS, was, *velocity, kick, grip);
        (least, most) = (least.min(*place - was), most.max(*place - was));
    }
    [least, most]
}
