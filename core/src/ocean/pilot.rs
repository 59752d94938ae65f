//! The autopilot: a camera operator who trails shoals and breaks off for sharks.
//!
//! It only works the diver's helm, and it is part of the state, so that a recording of an hour's
//! tour is one command.

use super::arrow::UNIT_BITS;
use super::diver::{DRAG, Diver, DiverInput, THRUST, spin};
use super::fish::Shoals;
use crate::TICKS_PER_SECOND;
use crate::math::{Angle, Cells, Decimal, Dice, Purpose, Unit, Vec3};

/// How long it stays with one fish, in ticks.
const SHOT: u64 = 14 * TICKS_PER_SECOND as u64;

/// The fish that it picks the next from. Large shoals have the most entries.
const CANDIDATES: u32 = 12;

/// It goes so many units further for each fish beside the one that it picks, up to a crowd.
const DETOUR: u32 = 4;
const CROWD: u32 = 18;

/// A shark nearer than this draws the camera, in every other shot.
const SHARK_RANGE: Cells = Cells::lit("105");

/// The distance that it tries to keep, and the height above the floor that it climbs to.
const DISTANCE: Cells = Cells::lit("27");
const ALTITUDE: Cells = Cells::lit("15");

/// The share of the way to its station that it tries to cover in a second.
const CLOSING: Unit = Unit::lit("0.25");

/// Its fastest turns, left and up. Faster ones tire the eye, and a slow link.
const TURN: [i32; 2] = [spin(Decimal::whole(30)), spin(Decimal::whole(8))];

/// It looks no further down or up.
const PITCH: [Angle; 2] = [Angle::degrees(-14), Angle::degrees(20)];

const SUBJECT: Purpose = Purpose::new('o', 3);

/// The fish to follow from now on: one near, ahead and in company, when a shot ends or its fish is lost.
pub fn choose(followed: u32, diver: &Diver, shoals: &Shoals<'_>, seed: u64, now: u64) -> u32 {
    let ahead = diver.at + diver.axes().forward.to_vector(UNIT_BITS) * DISTANCE;
    let distance = |id| shoals.get(id).map_or(Cells::MAX, |fish| (fish.place() - ahead).length());
    if !now.is_multiple_of(SHOT) && distance(followed) < shoals.sight() {
        return followed;
    }
    let dice = Dice::new(seed, now, SUBJECT);
    let candidates = (0..CANDIDATES).map(|draw| dice.below(draw, shoals.count()));
    let neighbour_sums =
        |id| shoals.get(id).map_or(0, |fish| shoals.neighbour_sums(fish).min(CROWD));
    let cost = |&id: &u32| distance(id) - Cells::from_num(neighbour_sums(id) * DETOUR);
    candidates.min_by_key(cost).unwrap_or(0)
}

/// Something to film.
#[derive(Clone, Copy)]
pub struct Subject {
    /// From the anchor.
    pub at: Vec3,
    pub velocity: Vec3,
}

/// The helm for the next tick.
pub fn helm(
    diver: &Diver,
    floor: Cells,
    fish: Option<Subject>,
    shark: Option<Subject>,
    now: u64,
) -> DiverInput {
    let axes = diver.axes();
    let [forward, left] = [axes.forward, axes.left].map(|axis| axis.to_vector(UNIT_BITS));
    let shark = shark.filter(|shark| {
        (shark.at - diver.at).length() < SHARK_RANGE && (now / SHOT).is_multiple_of(2)
    });
    let (subject, wanted) = match shark.or(fish) {
        Some(subject) => {
            let station = station(&subject, diver.at, now);
            (subject.at, subject.velocity + (station - diver.at) * CLOSING)
        }
        None => {
            let onward = Vec3 {
                z: (floor + ALTITUDE * 2 - diver.at.z) / 4,
                ..forward * Cells::from_num(10)
            };
            (diver.at + onward, onward)
        }
    };
    // Enough to hold that velocity against the drag, and as much again of what is missing.
    let wanted = Vec3 { z: wanted.z.max((floor + ALTITUDE - diver.at.z) / 2), ..wanted };
    let stroke = (wanted + wanted - diver.velocity) * (DRAG / THRUST);
    let ahead = Unit::from_num(stroke.dot(Vec3 { z: Cells::ZERO, ..forward }));
    let swim = [ahead, -Unit::from_num(stroke.dot(left)), stroke.z - ahead * forward.z];
    DiverInput {
        swim: swim.map(|stroke| stroke.clamp(-Unit::ONE, Unit::ONE)),
        turn: turn(diver, subject - diver.at),
        boost: false,
    }
}

/// Where to film from: abeam on the nearer side, drifting fore and aft, and a little above or
/// below, so that the subject stands against the floor or against the light.
fn station(subject: &Subject, diver: Vec3, now: u64) -> Vec3 {
    let course = Vec3 { z: Cells::ZERO, ..subject.velocity }.with_length(DISTANCE);
    let left = Vec3::new(-course.y, course.x, Cells::ZERO);
    let abeam = if left.dot(diver - subject.at) < 0 { -left } else { left };
    let swing = |rate: u16| Angle((now as u16).wrapping_mul(rate)).sin();
    let rise = Vec3::new(Cells::ZERO, Cells::ZERO, swing(29) * 9 + Cells::ONE);
    subject.at + abeam + course * (swing(47) / 2) + rise
}

/// The rates of turn that bring an offset into view.
fn turn(diver: &Diver, offset: Vec3) -> [i32; 2] {
    let ([yaw, pitch], [lowest, highest]) = (offset.yaw_and_pitch(), PITCH.map(Angle::signed));
    let bearing = (yaw - diver.yaw).signed();
    let rise = (pitch.signed() / 4 * 3).clamp(lowest, highest) - diver.pitch.signed();
    // A rate that would close the error in a second, and that builds up over half of one.
    [(0, bearing), (1, rise)].map(|(axis, error)| {
        let wanted = (error * 4).clamp(-TURN[axis], TURN[axis]);
        diver.helm.turn[axis] + (wanted - diver.helm.turn[axis]) / 24
    })
}
