//! Hinges, their motors, welds and the hand, as links for the solver.

use bytemuck::{Pod, Zeroable};

use super::super::joints::{Anchor, BREAKING, Hinge, WORLD};
use super::super::rotor::per_tick;
use super::super::{AUTO, Hold, Label, Trait};
use super::islands::first;
use super::{
    AWAKE, BRACED, DRIVEN, JOINTED, LEVERED, LIVELY, Mechanics, SHIVERS, STALE, TICKS, TURNS,
};
use crate::math::Decimal;
use crate::rigid::{Body, Link, ONE, Rotation, SUBSTEPS, Vector, times, wide_times};
use crate::seats::Seats;

/// A joint that has come apart closes by half of its error in a tick, but no faster than this.
const TOP_MENDING: i64 = ONE;

/// An error within the rounding of the anchors is left, since two joints may disagree by as much.
const PLAY: i64 = ONE >> 14;

/// Joints in loops give way by one part in 2 to the power of these, and less in a more demanding
/// island. Otherwise two that hold the same thing would fight ever harder over an error of rounding,
/// and a straight chain between two walls would pull without limit.
const SOFTEST: u32 = 11;
const FIRMEST: u32 = 22;
const FIRMER: u32 = 8;

/// A hinge within a tick.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Pivot {
    /// That of its motor, and then one along and one across the arm that turns most easily.
    pub links: [Link; 3],
    pub anchors: [Anchor; 2],
    /// The direction of that arm in its body's own frame.
    way: Vector,
    /// The impulses of the last two links, summed over the tick.
    loads: [i64; 2],
    /// Of a weld: the angle that it keeps. Of the hand: the acceleration that it can brake with.
    pub keeps: i64,
    pub bodies: [u16; 2],
    /// Whose arm that is.
    side: u16,
    pub role: u16,
}

const FREE: u16 = 0;
pub const MOTOR: u16 = 1;
pub const WELD: u16 = 2;
pub const HAND: u16 = 3;

/// The strain of a joint whose momentum in a tick is this. That has 30 fraction bits.
pub(super) fn strain(label: &Label, momentum: impl FnOnce() -> i64) -> u16 {
    match label.traits.get(Trait::Breaks) {
        AUTO => 0,
        most => {
            let force = i128::from(momentum()) * i128::from(TICKS * TICKS * i64::from(BREAKING));
            (force / i128::from(most.to_bits(30).max(1))).min(BREAKING.into()) as u16
        }
    }
}

/// By how much a place on a turning body falls short of a straight line, as a speed.
#[inline]
pub(super) fn bend(body: &Body, arm: Vector) -> Vector {
    arm * times(body.spin, body.spin.clamp(-8 * ONE, 8 * ONE) / (2 * SUBSTEPS))
}

impl Pivot {
    pub fn new(
        bodies: &[Body],
        ids: [usize; 2],
        anchors: [Anchor; 2],
        impulses: [i32; 3],
        role: u16,
    ) -> Self {
        let mut pivot = Self {
            links: impulses.map(Link::new),
            anchors,
            bodies: ids.map(|id| id as u16),
            role,
            ..Self::zeroed()
        };
        let two = ids.map(|id| &bodies[id]);
        if role == WELD {
            pivot.balance(two);
        }
        let arms = pivot.anchors.map(|anchor| anchor.get().polar());
        let ease = [0, 1].map(|side| two[side].ease_of_turning(arms[side].0));
        // Without an arm, the directions of the body that turns less keep best.
        let side = if ease == [0; 2] { 1 } else { usize::from(ease[1] > ease[0]) };
        (pivot.side, pivot.way) =
            (side as u16, if ease == [0; 2] { Vector::ZERO } else { arms[side].1 });
        pivot
    }

    /// A weld holds the same at any place. At this one its three links do not disturb each other.
    fn balance(&mut self, two: [&Body; 2]) {
        let ease = two.map(|body| body.ease_of_turning(ONE));
        let share = ((ease[0] << 24) / (ease[0] + ease[1]).max(1)) as i64;
        let arms = [0, 1].map(|side| two[side].rotation.turn(self.anchors[side].get()));
        let shift =
            arms[0] * share + if ease[1] == 0 { Vector::ZERO } else { arms[1] * (ONE - share) };
        self.anchors =
            [0, 1].map(|side| Anchor::new(two[side].rotation.turn_back(arms[side] - shift)));
    }

    #[inline(always)]
    pub fn ids(&self) -> [usize; 2] {
        self.bodies.map(usize::from)
    }

    #[inline(always)]
    pub fn links(&mut self) -> ([usize; 2], &mut [Link]) {
        let first = usize::from(!matches!(self.role, MOTOR | WELD));
        (self.ids(), &mut self.links[first..])
    }

    pub fn tally(&mut self) {
        self.loads = [0, 1].map(|nth| self.loads[nth] + self.links[nth + 1].impulse());
    }

    /// The spin of a taut link changes too fast to tell how the way of its ends will bend. All joints
    /// of its assembly then do without that, so that they agree.
    pub fn aim(&mut self, bodies: &[Body], is_taut: bool) {
        let [a, b] = self.ids().map(|id| &bodies[id]);
        let arm = |body: &Body, anchor: Anchor| match anchor {
            Anchor([0, 0]) => Vector::ZERO,
            _ => body.rotation.turn(anchor.get()),
        };
        let arms = [arm(a, self.anchors[0]), arm(b, self.anchors[1])];
        let error = ((b.centre + arms[1]) - (a.centre + arms[0]))
            .map(|part| part - part.clamp(-PLAY, PLAY));
        let (speed, mending) = match self.role {
            HAND => (super::hand::speed(error, self.keeps), Vector::ZERO),
            _ if is_taut => (Vector::ZERO, error.map(|part| part / 2).at_most(TOP_MENDING)),
            _ => (
                bend(a, arms[0]) - bend(b, arms[1]),
                error.map(|part| part / 2).at_most(TOP_MENDING),
            ),
        };
        let along = match self.way {
            Vector::ZERO => Rotation::NONE.0,
            way => [a, b][usize::from(self.side)].rotation.turn(way),
        };
        for (link, way) in self.links[1..].iter_mut().zip([along, along.turned()]) {
            link.aim([a, b], arms, way);
            link.hold(speed.dot(way), mending.dot(way));
        }
        if self.role == WELD {
            let error =
                (self.keeps - (a.angle - b.angle) + TURNS / 2).rem_euclid(TURNS) - TURNS / 2;
            self.links[0].hold(0, (error / 2).clamp(-ONE / 8, ONE / 8));
        }
    }
}

impl Mechanics<'_> {
    /// Notes that a joint is fixed to a body.
    pub(super) fn fix_to(&mut self, id: usize, anchor: Anchor, flags: u32) {
        let (body, transit) = (&mut self.bodies[id], &mut self.transits[id]);
        transit.flags |= flags;
        if anchor != Anchor::default() && id != 0 && !transit.has(LEVERED) {
            transit.flags |= LEVERED | STALE;
            transit.update_rotation(body);
        }
        // Beside that of its orbit, a moment of inertia any less would be lost in the rounding.
        body.raise_gyration((anchor.get().reach() >> 19).pow(2));
    }

    pub(super) fn take_up_hinges(&mut self, hinges: &[Hinge], drive: Decimal) {
        self.pivots.truncate(0);
        for hinge in hinges {
            let ids = hinge.ends.map(|end| if end == WORLD { 0 } else { usize::from(end) + 1 });
            let role = if hinge.is_weld() { WELD } else { MOTOR * u16::from(hinge.has_motor()) };
            // A weld's anchors are moved off the centres.
            let levers = if role == WELD { [Anchor([1, 0]); 2] } else { hinge.anchors };
            (0..2).for_each(|side| self.fix_to(ids[side], levers[side], JOINTED));
            self.join(ids, hinge);
            let mut pivot = Pivot::new(&self.bodies, ids, hinge.anchors, hinge.impulses, role);
            pivot.keeps = hinge.angle;
            pivot.aim(&self.bodies, true);
            let _is_reserved = self.pivots.push(pivot, "hinges");
        }
        for id in (1..self.transits.len()).take_while(|_| !hinges.is_empty()) {
            let root = first(&mut self.transits, id, |transit| &mut transit.assembly) as u16;
            (self.transits[id].assembly, self.transits[id].cluster) = (root, root);
        }
        if !hinges.is_empty() {
            self.find_loops();
        }
        for (pivot, hinge) in self.pivots.iter_mut().zip(hinges).filter(|it| it.0.role != FREE) {
            let inertia =
                pivot.links[0].aim_at_spins(pivot.bodies.map(|id| &self.bodies[usize::from(id)]));
            if pivot.role == MOTOR {
                let traits = &hinge.label.traits;
                let share = if hinge.is_driven() { drive.to_bits(24) } else { ONE };
                let speed = times(per_tick(traits.get(Trait::Speed)), share);
                let torque = i128::from(
                    traits.get(Trait::Torque).billionths() * i64::from(hinge.is_powered()),
                );
                let per_step =
                    (torque << 54) / i128::from(1_000_000_000 * TICKS * TICKS * SUBSTEPS);
                pivot.links[0].limit_to(per_step / inertia.max(1));
                pivot.links[0].hold(speed, 0);
                for id in pivot.ids().into_iter().filter(|_| speed != 0 && torque != 0) {
                    self.transits[id].flags |= DRIVEN | LIVELY;
                }
            }
        }
    }

    pub(super) fn aim_pivots(&mut self) {
        for pivot in self.pivots.iter_mut() {
            let Some(awake) =
                pivot.ids().into_iter().map(|id| &self.transits[id]).find(|it| it.has(AWAKE))
            else {
                continue;
            };
            let assembly = &self.transits[usize::from(awake.assembly)];
            let give = ONE >> (u32::from(awake.demand) + FIRMER).clamp(SOFTEST, FIRMEST);
            let firmness = if assembly.has(BRACED) { ONE - give } else { ONE };
            pivot.links[1..].iter_mut().for_each(|link| link.firmness = firmness as i32);
            if pivot.role == WELD {
                pivot.links[0].firmness = firmness as i32;
            }
            pivot.aim(&self.bodies, assembly.has(SHIVERS));
        }
    }

    /// Keeps what the next tick starts from. Returns whether any has broken.
    pub(super) fn put_down_hinges(&self, hinges: &mut [Hinge], holds: &mut Seats<Hold>) -> bool {
        let mut has_broken = false;
        for (pivot, hinge) in self.pivots.iter().zip(&mut *hinges) {
            if pivot.ids().iter().any(|&id| self.transits[id].has(AWAKE)) {
                hinge.impulses = pivot.links.map(|link| link.packed());
                hinge.strain = strain(&hinge.label, || {
                    let [x, y] = [0, 1]
                        .map(|nth| wide_times(pivot.loads[nth], pivot.links[nth + 1].mass, 24));
                    Vector { x, y }.polar().0
                });
                hinge.label.deleted = u16::from(hinge.strain == BREAKING);
                has_broken |= hinge.strain == BREAKING;
            }
        }
        for (hand, hold) in self.pivots.iter().skip(hinges.len()).zip(holds.values_mut()) {
            hold.grip.impulses = [hand.links[1].packed(), hand.links[2].packed()];
        }
        has_broken
    }
}
