//! The six forces on a fish, and its step.
//!
//! The rules are functions of one fish, without branches. They run over a block of fish laid out
//! part by part, which the compiler turns into vector code.

use super::grid::{Extent, Survey};
use super::neighbours::{NeighbourSums, gaze};
use super::{Fish, SPEED_BITS, fear};
use crate::Machine;
use crate::math::{Angle, Cells, Vec3, shift_round};
use crate::ocean::Seabed;
use crate::ocean::arrow::{Arrow, Axes, UNIT_BITS};
use crate::ocean::chunk::Sea;

/// Fraction bits of a force, in units a second squared.
const FORCE_BITS: u32 = 8;

/// The most that one rule steers with, before its weight.
const STEERING: i32 = 7 << FORCE_BITS;

/// The weights of the rules, in tenths.
const SEPARATION: i32 = 17;
const ALIGNMENT: i32 = 13;
const COHESION: i32 = 15;
const LEVEL: i32 = 10;
const ALTITUDE: i32 = 10;
const FEAR: i32 = 100;

/// The limits of speed, and the speed of a fish at ease, at which a diver catches up.
const SLOWEST: i32 = 2 << SPEED_BITS;
pub const FASTEST: i32 = 24 << SPEED_BITS;
pub const CRUISE: i32 = 9 << SPEED_BITS;

/// The band of heights above the floor that fish keep to, and how far inside they start to turn.
const BAND: [i32; 2] = [12 << 16, 55 << 16];
const BAND_MARGIN: i32 = 3 << 16;

/// What always lies between a fish and the floor or the surface.
const CLEARANCE: i32 = 3 << 15;

/// 1/60 as a product and a shift of 18, and 1/10 with a shift of 15.
const A_TICK: i32 = 4369;
const A_TENTH: i32 = 3277;

/// The fish that are steered together. A block takes 3 KB of stack.
const BLOCK: usize = 32;

/// What all fish share in one tick.
pub struct Waters<'w> {
    bed: Seabed,
    /// What the anchor has just moved by.
    moved: Arrow,
    sharks: &'w [Vec3],
    /// The sine of the angle by which all like to veer, so that shoals wheel.
    whim: i32,
}

impl<'w> Waters<'w> {
    pub fn new(sea: Sea, [x, y]: [i32; 2], sharks: &'w [Vec3], now: u64) -> Self {
        // Two slow swings, of 27 and 47 seconds, and of up to 4 degrees each.
        let swing = |rate: u16| Angle((now as u16).wrapping_mul(rate)).sin().to_bits();
        let whim = -(swing(41) + swing(23)) / 56;
        Self { bed: sea.bed(), moved: Arrow::new(x << 16, y << 16, 0), sharks, whim }
    }
}

#[inline(always)]
fn above(at: Arrow, floor: Cells) -> Arrow {
    Arrow { z: at.z.max(floor.to_bits() + CLEARANCE).min(-CLEARANCE), ..at }
}

/// The nearest place between the floor and the surface.
pub fn in_water(at: Arrow, bed: &Seabed) -> Arrow {
    above(at, bed.sound(at.flat()))
}

/// Separation, alignment and cohesion, weighted.
#[inline(always)]
fn shoaling(motion: Arrow, [offset, crowding, common]: [Arrow; 3], whim: i32) -> Arrow {
    let (course, _) = common.boxed(Arrow::MOST).polar();
    let course = course + Arrow::new(-course.y, course.x, 0).stretched(whim);
    let alignment = (course.stretched(CRUISE) - motion).shrunk(1);
    (-crowding.times(2)).capped(STEERING).times(SEPARATION)
        + alignment.capped(STEERING).times(ALIGNMENT)
        + offset.times(3).capped(STEERING).times(COHESION)
}

/// The upward force of swimming level and of keeping to the band, weighted.
#[inline(always)]
fn trim(z: i32, floor: i32, climb: i32) -> i32 {
    let lowest = floor + BAND[0] + BAND_MARGIN;
    let highest = (floor + BAND[1]).min(-BAND[0] / 2) - BAND_MARGIN;
    let outside = (lowest - z).max(0) - (z - highest).max(0);
    let capped = |force: i32| force.clamp(-STEERING, STEERING);
    capped(shift_round(-climb, 3)) * LEVEL
        + capped(shift_round(outside, 16 - FORCE_BITS)) * ALTITUDE
}

/// The velocity after a tick of a weighted force.
#[inline(always)]
fn accelerated(motion: Arrow, force: Arrow) -> Arrow {
    let force = force.boxed(STEERING * 2 * FEAR).times(A_TENTH).shrunk(15);
    let motion = motion + force.times(A_TICK).shrunk(18 + FORCE_BITS - SPEED_BITS);
    let motion = Arrow { x: motion.x + i32::from(motion.dot(motion) == 0), ..motion };
    // The margins cover the error of `polar`.
    let (heading, speed) = motion.polar();
    let allowed = speed.clamp(SLOWEST + 16, FASTEST - 128);
    let limited = heading.stretched(allowed);
    let keep = -i32::from(allowed == speed);
    let part = |free: i32, limited: i32| free & keep | limited & !keep;
    Arrow::new(part(motion.x, limited.x), part(motion.y, limited.y), part(motion.z, limited.z))
}

/// One vector for each fish of a block.
#[derive(Clone, Copy, Default)]
struct Column([[i32; BLOCK]; 3]);

impl Column {
    #[inline(always)]
    fn get(&self, lane: usize) -> Arrow {
        Arrow::new(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: Arrow) {
        (self.0[0][lane], self.0[1][lane], self.0[2][lane]) = (value.x, value.y, value.z);
    }
}

/// The fish that are being steered. Lanes past the last keep fish of the block before.
#[derive(Default)]
struct Block {
    at: Column,
    motion: Column,
    heading: Column,
    neighbour_sums: [Column; 3],
    force: Column,
    cell: [u32; BLOCK],
}

/// Advances some of the fish by a tick.
pub fn swim(fish: &mut [Fish], survey: &Survey<'_>, waters: &Waters<'_>, machine: &Machine<'_>) {
    let mut block = Block::default();
    for fish in fish.chunks_mut(BLOCK) {
        for (lane, fish) in fish.iter().enumerate() {
            block.at.set(lane, fish.at);
            block.motion.set(lane, fish.motion);
        }
        vectorized!(machine, block.face());
        block.look(fish.len(), survey, machine);
        vectorized!(machine, block.steer(survey.extent, waters));
        for (lane, fish) in fish.iter_mut().enumerate() {
            (fish.at, fish.motion) = (block.at.get(lane), block.motion.get(lane));
            fish.cell = block.cell[lane];
        }
    }
}

impl Block {
    #[inline(always)]
    fn face(&mut self) {
        for lane in 0..BLOCK {
            self.heading.set(lane, self.motion.get(lane).polar().0);
        }
    }

    #[cfg_attr(not(feature = "simd"), allow(unused_variables, reason = "one way to look"))]
    fn look(&mut self, count: usize, survey: &Survey<'_>, machine: &Machine<'_>) {
        #[cfg(feature = "simd")]
        if !machine.is_plain() {
            return fearless_simd::dispatch!(machine.simd(), simd => {
                for lane in 0..count {
                    let (seen, gaze) = self.viewpoint(lane, survey.extent);
                    self.note(lane, super::lanes::neighbour_sums(simd, seen, gaze, survey));
                }
            });
        }
        for lane in 0..count {
            let (seen, gaze) = self.viewpoint(lane, survey.extent);
            self.note(lane, NeighbourSums::of(seen, gaze, survey));
        }
    }

    #[inline(always)]
    fn viewpoint(&self, lane: usize, extent: Extent) -> (Arrow, Arrow) {
        (extent.seen(self.at.get(lane)), gaze(self.heading.get(lane)))
    }

    #[inline(always)]
    fn note(&mut self, lane: usize, NeighbourSums { offset, crowding, motion }: NeighbourSums) {
        for (column, [x, y, z]) in self.neighbour_sums.iter_mut().zip([offset, crowding, motion]) {
            column.set(lane, Arrow::new(x.into(), y.into(), z.into()));
        }
    }

    #[inline(always)]
    fn steer(&mut self, extent: Extent, waters: &Waters<'_>) {
        let Waters { bed, moved, sharks, whim } = *waters;
        for lane in 0..BLOCK {
            let (motion, [a, b, c]) = (self.motion.get(lane), &self.neighbour_sums);
            let step = motion.times(A_TICK).shrunk(18 + SPEED_BITS - 16);
            self.at.set(lane, extent.wrap(self.at.get(lane) + step - moved));
            self.force.set(lane, shoaling(motion, [a.get(lane), b.get(lane), c.get(lane)], whim));
        }
        for lane in 0..BLOCK {
            let floor = bed.height(self.at.get(lane).flat());
            let at = above(self.at.get(lane), floor);
            self.at.set(lane, at);
            self.force.0[2][lane] += trim(at.z, floor.to_bits(), self.motion.get(lane).z);
            self.cell[lane] = extent.cell(at);
        }
        self.flee(sharks);
        for lane in 0..BLOCK {
            self.motion.set(lane, accelerated(self.motion.get(lane), self.force.get(lane)));
        }
    }

    #[inline(always)]
    fn flee(&mut self, sharks: &[Vec3]) {
        let (mut least, mut most) = ([i32::MAX; 2], [i32::MIN; 2]);
        for axis in 0..2 {
            for &along in &self.at.0[axis] {
                (least[axis], most[axis]) = (least[axis].min(along), most[axis].max(along));
            }
        }
        let reach = (fear::REACH + 1) << (16 - fear::BITS);
        for shark in sharks {
            let shark = Arrow::from(*shark);
            let is_near =
                |axis: usize, along| least[axis] - reach < along && along < most[axis] + reach;
            if !(is_near(0, shark.x) && is_near(1, shark.y)) {
                continue;
            }
            for lane in 0..BLOCK {
                let offset = (shark - self.at.get(lane)).shrunk(16 - fear::BITS);
                let urge = fear::fear(&Axes::along(self.heading.get(lane)), offset);
                let force = urge.times(STEERING).shrunk(UNIT_BITS).times(FEAR);
                self.force.set(lane, self.force.get(lane) + force);
            }
        }
    }
}
