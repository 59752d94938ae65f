//! Hooke's law. A spring that swings slowly enough for the substeps is a force, and neither gains
//! nor loses energy. A stiffer one is *firm*: it is solved as a joint that gives, so it has the
//! right stretch under any load, but does not ring.

use bytemuck::{Pod, Zeroable};

use super::super::joints::{Anchor, BREAKING, Tie};
use super::super::{Spring, Trait};
use super::hinges::{bend, strain};
use super::islands::{first, unite};
use super::{AWAKE, JOINTED, Mechanics, TICKS};
use crate::rigid::{Body, Link, ONE, SUBSTEPS, Vector, per_substep, wide_times};

/// One, for the square of a *pace*: the radians that a spring's phase advances in a substep.
const WHOLE: i64 = 1 << PACE_BITS;
const PACE_BITS: u32 = 40;

/// Leapfrog shortens a period by pace² / 24, which is 0.85% at this.
const MAX_SQUARE: i64 = WHOLE / 400 * 81;

/// The most sum of those squares on one body. With full damping a network is stable up to 1.
const MAX_LOAD: i64 = WHOLE / 8 * 7;

/// A firm spring undoes at most one in so many parts of its stretch in a substep.
const HASTE: i64 = 6;

/// A spring within a tick.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Cord {
    link: Link,
    anchors: [Anchor; 2],
    rest: i64,
    /// The square of its pace.
    pub square: i64,
    /// Of a force: the share of the speed that damping takes in a substep. Of a firm one: the
    /// speed that it holds for each unit of stretch.
    rate: i64,
    /// Its impulses, summed over the tick.
    load: i64,
    bodies: [u16; 2],
    is_firm: u32,
}

impl Cord {
    #[inline(always)]
    pub fn ids(&self) -> [usize; 2] {
        self.bodies.map(usize::from)
    }

    #[inline(always)]
    pub fn is_firm(&self) -> bool {
        self.is_firm != 0
    }

    #[inline(always)]
    pub fn links(&mut self) -> ([usize; 2], &mut [Link]) {
        (self.ids(), core::slice::from_mut(&mut self.link))
    }

    pub fn tally(&mut self) {
        self.load += self.link.impulse();
    }

    /// Returns its length, its direction and its arms.
    #[inline]
    fn aim(&mut self, two: [&Body; 2], is_new: bool) -> (i64, Vector, [Vector; 2]) {
        let is_central = self.anchors == [Anchor::default(); 2];
        let arm = |side: usize| {
            if is_central {
                Vector::ZERO
            } else {
                two[side].rotation.turn(self.anchors[side].get())
            }
        };
        let arms = [arm(0), arm(1)];
        let (length, way) = (two[0].centre + arms[0] - two[1].centre - arms[1]).polar();
        if is_central && !is_new {
            self.link.turn_to(way);
        } else {
            self.link.aim(two, arms, way);
        }
        (length, way, arms)
    }

    /// A stiffness or a damping in billionths, over the mass that it moves and so many substeps
    /// a second, with [`PACE_BITS`].
    fn per_mass(&self, value: i64, steps: i64) -> i64 {
        let rate = (i128::from(value) << 40) / i128::from(self.link.mass.max(1));
        ((rate.min(1 << 90) << 30) / i128::from(1_000_000_000 * steps)).min(1 << 58) as i64
    }
}

const STEPS: i64 = TICKS * SUBSTEPS;

impl Mechanics<'_> {
    pub(super) fn take_up_springs(&mut self, springs: &[Spring], ties: &[Tie]) {
        self.cords.truncate(0);
        self.has_firm_cords = false;
        if springs.is_empty() {
            return;
        }
        for (index, (spring, tie)) in springs.iter().zip(ties).enumerate() {
            let ids = spring.ends().map(|end| end + 1);
            (0..2).for_each(|side| self.fix_to(ids[side], tie.anchors[side], 0));
            if ids.iter().all(|&id| !self.bodies[id].is_fixed()) {
                unite(&mut self.transits, ids, |transit| &mut transit.cluster);
            }
            self.weave(ids, index, tie.side);
            let (anchors, bodies) = (tie.anchors, ids.map(|id| id as u16));
            let mut cord = Cord {
                link: Link::new(0),
                anchors,
                bodies,
                rest: spring.rest >> 8,
                ..Cord::zeroed()
            };
            cord.aim(ids.map(|id| &self.bodies[id]), true);
            cord.square = cord
                .per_mass(spring.label.traits.get(Trait::Stiffness).billionths(), STEPS * STEPS);
            // Until the first substep, `leeway` is the load on a body.
            for id in ids
                .into_iter()
                .filter(|&id| !self.bodies[id].is_fixed() && cord.square <= MAX_SQUARE)
            {
                self.transits[id].leeway += cord.square;
            }
            let _is_reserved = self.cords.push(cord, "springs");
        }
        for (cord, (spring, tie)) in self.cords.iter_mut().zip(springs.iter().zip(ties)) {
            let damping =
                cord.per_mass(spring.label.traits.get(Trait::Damping).billionths(), STEPS);
            let is_overloaded = cord.ids().iter().any(|&id| self.transits[id].leeway > MAX_LOAD);
            let share = |part: i64, whole: i64| {
                ((i128::from(part) << 24) / i128::from(whole.max(1))) as i64
            };
            if cord.square > MAX_SQUARE || is_overloaded {
                let hold = (cord.square + damping).max(HASTE * cord.square);
                (cord.is_firm, cord.rate) = (1, share(SUBSTEPS * cord.square, hold));
                cord.link.resume(Link::new(tie.impulse).impulse());
                cord.link.firmness = share(hold, WHOLE + hold) as i32;
                cord.ids().into_iter().for_each(|id| self.transits[id].flags |= JOINTED);
                self.has_firm_cords = true;
            } else {
                // The trapezoidal rule, which follows the true decay closely, up to a dead stop.
                cord.rate = share(2 * damping, 2 * WHOLE + damping).min(ONE);
            }
        }
        for id in 1..self.transits.len() {
            self.transits[id].cluster =
                first(&mut self.transits, id, |transit| &mut transit.cluster) as u16;
        }
    }

    /// Adds the springs' forces to the accelerations.
    pub(super) fn pull_cords(&mut self, acts: bool) {
        for cord in self.cords.iter_mut() {
            let (ids, is_firm) = (cord.ids(), cord.is_firm != 0);
            if if acts { !ids.iter().any(|&id| self.transits[id].has(AWAKE)) } else { is_firm } {
                continue;
            }
            let [a, b] = self.bodies.get_disjoint_mut(ids).expect("nothing is joined to itself");
            let (length, way, arms) = cord.aim([a, b], false);
            let stretch = length - cord.rest;
            if is_firm {
                // Its ends would drift apart by going straight on, and lose speed by that.
                let across = way.cross(a.velocity_at(arms[0]) - b.velocity_at(arms[1])) >> 8;
                let outward = (across * across / (2 * SUBSTEPS) / (length >> 8).max(1 << 12)) << 8;
                let inward = (bend(a, arms[0]) - bend(b, arms[1])).dot(way);
                cord.link.hold(inward - outward - wide_times(stretch, cord.rate, 24), 0);
                continue;
            }
            let pull = -wide_times(stretch, cord.square, PACE_BITS - 2 * SUBSTEPS.ilog2());
            let pull = pull.clamp(-1024 * ONE, 1024 * ONE);
            cord.link.accelerate([&mut *a, &mut *b], pull);
            if acts {
                cord.load += per_substep(pull)
                    + if cord.rate == 0 { 0 } else { cord.link.damp([a, b], cord.rate) };
            }
        }
    }

    /// Keeps what the next tick starts from. Returns whether any has broken.
    pub(super) fn put_down_springs(&self, springs: &mut [Spring], ties: &mut [Tie]) -> bool {
        let mut has_broken = false;
        for (cord, (spring, tie)) in self.cords.iter().zip(springs.iter_mut().zip(ties)) {
            if cord.ids().iter().any(|&id| self.transits[id].has(AWAKE)) {
                tie.impulse = cord.link.packed();
                tie.strain =
                    strain(&spring.label, || wide_times(cord.load.abs(), cord.link.mass, 24));
                spring.label.deleted = u16::from(tie.strain == BREAKING);
                has_broken |= tie.strain == BREAKING;
            }
        }
        has_broken
    }
}
