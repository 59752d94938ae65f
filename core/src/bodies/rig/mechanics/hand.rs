//! The hand is a hinge to the world that pulls with a limited force. So what it holds against a wall
//! stays at rest, and what hangs on that is not torn to shreds.

use super::super::Grip;
use super::super::joints::Anchor;
use super::hinges::{HAND, Pivot};
use super::{DRIVEN, JOINTED, LIVELY, Mechanics, TICKS};
use crate::rigid::{ONE, SUBSTEPS, Vector};

/// A held body closes the distance to the hand at this many times a second.
const GRIP: i64 = 20;

/// The hand can give all that hangs on it so many times the acceleration of gravity, and so many
/// shorter sides of the world a second squared besides.
const LIFT: i64 = 3;
const FLING: i64 = 30;

/// Of the latter, what hangs on by springs gets only this part.
const SOFTLY: i128 = 8;

/// Toward a hand that is some way off, and no faster than an acceleration can stop it there.
pub(super) fn speed(way: Vector, braking: i64) -> Vector {
    let (distance, way) = way.polar();
    let safe = (((distance >> 12) * (braking.max(0) >> 12)) as u64).isqrt() << 12;
    way * (distance * GRIP / TICKS).min(safe as i64)
}

impl Mechanics<'_> {
    /// `side` is the world's shorter one, and `masses` are those of the particles in billionths.
    pub(super) fn take_up_hand(
        &mut self,
        id: usize,
        grip: &Grip,
        hand: Vector,
        (gravity, side): (Vector, i64),
        masses: impl Iterator<Item = i64>,
    ) {
        self.fix_to(id, grip.anchor, DRIVEN | LIVELY | JOINTED);
        let (held, mut whole, mut rigid) = (self.transits[id], 0, 0);
        for ((other, mass), transit) in (1..).zip(masses).zip(&self.transits[1..]) {
            let mass = (i128::from(mass) << 30) / 1_000_000_000;
            let is_rigid =
                other == id || transit.assembly == held.assembly && transit.neighbours == [0; 4];
            whole += if transit.cluster == held.cluster { mass } else { 0 };
            rigid += if is_rigid { mass } else { 0 };
        }
        let fling =
            i128::from(FLING * side * ONE / (TICKS * TICKS)) * (rigid + (whole - rigid) / SOFTLY);
        let force = i128::from(LIFT * gravity.reach()) * whole + fling;
        let (anchors, [along, across]) = ([grip.anchor, Anchor::new(hand)], grip.impulses);
        let mut pivot = Pivot::new(&self.bodies, [id, 0], anchors, [0, along, across], HAND);
        pivot.keeps = (force / whole.max(1)) as i64 - gravity.reach();
        pivot.aim(&self.bodies, true);
        for link in &mut pivot.links[1..] {
            link.limit_to(force / i128::from(SUBSTEPS) / i128::from(link.mass.max(1)));
        }
        let _is_reserved = self.pivots.push(pivot, "hinges");
    }
}
