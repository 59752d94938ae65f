//! The autopilot: a camera operator who trails shoals and breaks off for sharks.
//!
//! It only works the diver's helm, and it is part of the state, so that a recording of an hour's
//! tour is one command.

use super::arrow::{Arrow, UNIT_BITS};
use super::diver::{Diver, Helm, spin};
use super::fish::Shoals;
use crate::TICKS_PER_SECOND;
use crate::math::{Angle, Cells, Dice, Purpose, Unit, Vec2, Vec3};

/// How long it stays with one fish, in ticks.
const SHOT: u64 = 14 * TICKS_PER_SECOND as u64;

/// The fish that it picks the next from. Large shoals have the most entries.
const CANDIDATES: u32 = 12;

/// A shark nearer than this draws the camera, in two shots of three.
const SHARK_RANGE: Cells = Cells::lit("105");

/// The distance that it tries to keep, and the height above the floor that it climbs to.
const DISTANCE: Cells = Cells::lit("19");
const ALTITUDE: Cells = Cells::lit("13");

/// Its fastest turns, left and up. Faster ones tire the eye, and a slow link.
const TURN: [i32; 2] = [spin(26), spin(8)];

/// It looks no further down or up.
const PITCH: [Angle; 2] = [Angle::degrees(-14), Angle::degrees(20)];

const SUBJECT: Purpose = Purpose::new('o', 3);

/// The fish to follow from now on: one near and ahead, when a shot ends or its fish is lost.
pub fn subject(followed: u32, diver: &Diver, shoals: &Shoals<'_>, seed: u64, now: u64) -> u32 {
    let ahead = diver.at + diver.axes().forward.to_vector(UNIT_BITS) * DISTANCE;
    let distance = |id| shoals.get(id).map_or(Cells::MAX, |fish| (fish.place() - ahead).length());
    if !now.is_multiple_of(SHOT) && distance(followed) < shoals.sight() {
        return followed;
    }
    let dice = Dice::new(seed, now, SUBJECT);
    let candidates = (0..CANDIDATES).map(|draw| dice.below(draw, shoals.count()));
    candidates.min_by_key(|&id| distance(id)).unwrap_or(0)
}

/// The helm for the next tick. `fish` and `sharks` are places from the anchor.
pub fn helm(diver: &Diver, floor: Cells, fish: Option<Vec3>, sharks: &[Vec3], now: u64) -> Helm {
    let forward = diver.axes().forward.to_vector(UNIT_BITS);
    let shark = (sharks.iter().map(|&at| at - diver.at))
        .min_by_key(|offset| offset.length())
        .filter(|offset| offset.length() < SHARK_RANGE && (now / SHOT) % 3 != 2);
    let onward = Vec3 { z: floor + ALTITUDE * 2 - diver.at.z, ..forward * SHARK_RANGE };
    let offset = shark.or(fish.map(|at| at - diver.at)).unwrap_or(onward);

    let level = Vec2::new(offset.x, offset.y).length();
    let signed = |angle: Angle| i32::from(angle.0 as i16);
    let bearing = signed(Angle::of(offset.x.to_bits(), offset.y.to_bits()) - diver.yaw);
    let rise = signed(Angle::of(level.to_bits(), offset.z.to_bits()));
    let rise = (rise * 2 / 3).clamp(signed(PITCH[0]), signed(PITCH[1])) - signed(diver.pitch);
    // A turn that would close the error in a second, and that builds up over another.
    let turn = |axis: usize, error: i32| {
        let (wanted, held) = ((error * 4).clamp(-TURN[axis], TURN[axis]), diver.helm.turn[axis]);
        held + (wanted - held) / 24
    };

    let facing = Unit::from_bits(Arrow::of(forward, 8).dot(Arrow::of(offset, 4).polar().0) >> 6);
    let approach = ((offset.length() - DISTANCE) / 16).clamp(Unit::lit("-0.2"), Unit::ONE);
    // From a little below, the subject stands against the light.
    let height = (offset.z - Cells::lit("2")).max(floor + ALTITUDE - diver.at.z);
    let climb = height / 16 - diver.velocity.z / 12;
    let swim = [approach * facing.max(Unit::lit("0.2")), Unit::ZERO, climb];
    Helm {
        swim: swim.map(|stroke| stroke.clamp(-Unit::ONE, Unit::ONE)),
        turn: [turn(0, bearing), turn(1, rise)],
        boost: false,
    }
}
