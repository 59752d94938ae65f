//! Sharks, each on a closed path round the centre of its chunk.
//!
//! Where a shark is follows from its chunk and the time alone, so sharks have no state.

use super::Seabed;
use super::arrow::{Axes, UNIT, UNIT_BITS};
use super::chunk::{Chunk, Sea};
use super::quaternion::Quaternion;
use crate::TICKS_PER_SECOND;
use crate::math::{Angle, Cells, Dice, Purpose, Unit, Vec2, Vec3};

/// How far a diver sees, in units. A chunk comes to life with its centre at least 430 units away
/// (350 and 250 along the axes), and its shark's nose is at most 212 from that centre.
pub const SIGHT: i32 = 216;

/// A reach that takes in every live chunk.
pub const ANYWHERE: i32 = 1000;

/// The share of chunks with a shark, in percent.
const CHANCE: u32 = 12;

/// The keyframes of a lap.
const KEYS: u32 = 20;

/// The least and the greatest distance of a keyframe from the centre, in units.
const RADII: [i32; 2] = [70, 200];

/// The least and the greatest height of a keyframe above the floor, in units.
const ALTITUDES: [i32; 2] = [16, 34];

/// What a shark keeps between itself and the floor or the surface, whatever its path.
const CLEARANCE: Cells = Cells::lit("7");

/// In units a second: a diver can just keep up.
const SPEED: u32 = 12;

/// The tension of the cardinal spline. At a half, the keyframes of a circle give a circle.
const TENSION: Unit = Unit::lit("0.5");

/// This chunk always has a shark, which meets the first shoal in front of the start.
const HOME: [i32; 2] = [1, 0];

const SHARKS: Purpose = Purpose::new('o', 2);

/// The path of one shark.
#[derive(Clone, Copy)]
pub struct Patrol {
    centre: Vec2,
    dice: Dice,
    bed: Seabed,
    radius: i32,
    /// 1 to swim from x toward y, or -1.
    sense: i32,
    /// The bearing of keyframe 0 from the centre.
    first: Angle,
}

/// A shark at one moment.
#[derive(Clone, Copy)]
pub struct Pose {
    /// From the anchor.
    pub at: Vec3,
    patrol: Patrol,
    /// The keyframes before and after it, two of each.
    keys: [Vec3; 4],
    /// How far it is between the middle two.
    share: Unit,
}

impl Patrol {
    pub fn of(chunk: &Chunk, bed: Seabed) -> Option<Self> {
        let dice = chunk.dice(SHARKS);
        let patrol = Self {
            centre: chunk.centre,
            dice,
            bed,
            radius: dice.between(1, RADII),
            sense: dice.roll(2) as i32 >> 31 | 1,
            first: Angle(dice.roll(3) as u16),
        };
        if chunk.coordinates == HOME {
            return Some(Self { radius: RADII[0], sense: 1, first: Angle::degrees(138), ..patrol });
        }
        (dice.below(0, 100) < CHANCE).then_some(patrol)
    }

    /// Where the shark of [`HOME`] passes the start.
    pub fn first_sighting(sea: Sea) -> Vec3 {
        Self::of(&sea.chunk(HOME), sea.bed()).map_or(Vec3::ZERO, |patrol| patrol.pose(240).at)
    }

    fn may_come_within(&self, reach: i32) -> bool {
        let [x, y] = [self.centre.x, self.centre.y].map(|along| along.to_num::<i32>());
        // The path strays a few units from its circle.
        x * x + y * y < (self.radius + 8 + reach).pow(2)
    }

    /// The ticks from one keyframe to the next. 44/7 is two pi.
    fn leg(&self) -> u32 {
        self.radius as u32 * 44 * TICKS_PER_SECOND / (7 * KEYS * SPEED)
    }

    fn keyframe(&self, key: u32) -> Vec3 {
        let dice = self.dice.within(key % KEYS + 4);
        let bearing = self.first + Angle((((key << 16) / KEYS) as i32 * self.sense) as u16);
        let radius = self.radius * dice.between(0, [98, 102]) / 100;
        let radius = Cells::from_num(radius.clamp(RADII[0], RADII[1]));
        let at = self.centre + Vec2::toward(bearing) * radius;
        // One dive and one rise a lap, with a little variety.
        let wave = (bearing + Angle(self.dice.roll(u32::MAX) as u16)).sin();
        let [low, high] = ALTITUDES;
        let altitude = (wave + Unit::ONE) * (high - low - 4) / 2;
        let altitude = altitude + Cells::from_num(dice.between(1, [low, low + 4]));
        Vec3::new(at.x, at.y, self.bed.sound(at) + altitude)
    }

    pub fn pose(&self, now: u64) -> Pose {
        let leg = self.leg();
        let time = (now % u64::from(leg * KEYS)) as u32;
        let keys = [KEYS - 1, 0, 1, 2].map(|ahead| self.keyframe((time / leg + ahead) % KEYS));
        let share = Unit::from_bits((((time % leg) << 16) / leg) as i32);
        let mut at = cardinal(keys, share);
        let floor = self.bed.sound(at.flat());
        at.z = at.z.max(floor + CLEARANCE).min(-CLEARANCE);
        Pose { at, patrol: *self, keys, share }
    }
}

impl Pose {
    /// Which way the shark faces.
    pub fn axes(&self) -> Axes {
        let facing = |along: Vec3| {
            let [yaw, pitch] = along.yaw_and_pitch();
            let bank = Angle::degrees(self.patrol.sense * 600 / self.patrol.radius);
            Quaternion::from_angles(yaw, pitch, bank)
        };
        let [a, b, c, d] = self.keys;
        let share = (self.share.to_bits() >> (16 - UNIT_BITS)).min(UNIT);
        facing(c - a).slerp(facing(d - b), share).axes()
    }

    /// Roughly, in units a second.
    pub fn velocity(&self) -> Vec3 {
        (self.keys[2] - self.keys[1]).with_length(Cells::from_num(SPEED))
    }

    /// A number of its own, so that sharks do not beat their tails in step.
    pub fn quirk(&self) -> u32 {
        self.patrol.dice.roll(3)
    }
}

/// The sharks of the live chunks whose paths may come within so many units of the anchor.
pub fn patrols(sea: Sea, reach: i32) -> impl Iterator<Item = Patrol> {
    let bed = sea.bed();
    sea.chunks()
        .filter_map(move |chunk| Patrol::of(&chunk, bed))
        .filter(move |patrol| patrol.may_come_within(reach))
}

/// The point at `t` on the cardinal spline from `b` to `c`.
fn cardinal([a, b, c, d]: [Vec3; 4], t: Unit) -> Vec3 {
    let (leaving, arriving, step) = ((c - a) * TENSION, (d - b) * TENSION, c - b);
    let cubic = leaving + arriving - step - step;
    let square = step - leaving - cubic;
    b + ((cubic * t + square) * t + leaving) * t
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ocean::arrow::Arrow;

    fn patrols(seed: u64) -> impl Iterator<Item = Patrol> {
        super::patrols(Sea { seed, anchor: [5000, 0] }, ANYWHERE)
    }

    #[test]
    fn twelve_chunks_in_a_hundred_have_a_shark() {
        // Of 17,000 chunks, with a standard deviation of 42.
        let sharks = (0..200).flat_map(patrols).count();
        assert!(sharks.abs_diff(2040) < 170, "{sharks}");
    }

    #[test]
    fn a_shark_swims_a_smooth_closed_ring_nose_first_and_changes_depth() {
        for patrol in (0..3).flat_map(patrols) {
            let lap: Vec<Pose> =
                (0..=patrol.leg() * KEYS).map(|tick| patrol.pose(tick.into())).collect();
            assert_eq!(lap[0].at, lap[lap.len() - 1].at);
            for pair in lap.windows(2) {
                let (at, step) = (pair[0].at, pair[1].at - pair[0].at);
                let radius = (at.flat() - patrol.centre).length();
                assert!(radius > 68 && radius < 202, "{radius}");
                assert!(step.length() * 60 > 10 && step.length() * 60 < 17);
                let (forward, next) = (pair[0].axes().forward, pair[1].axes().forward);
                assert!((next - forward).polar().1 < UNIT / 100);
                let course = Arrow::of(step, 15).polar().0;
                assert!(course.dot(forward) > UNIT * UNIT / 10 * 9);
            }
            let heights = lap.iter().map(|pose| pose.at.z);
            assert!(heights.clone().max().unwrap() - heights.min().unwrap() > 5);
        }
    }

    #[test]
    fn no_shark_comes_or_goes_within_sight() {
        let mut changes = 0;
        for (seed, y) in (0..300).zip([-50, 0, 49].into_iter().cycle()) {
            let near = |x| {
                let anchor = Vec3::new(Cells::from_num(x - 49), Cells::ZERO, Cells::ZERO);
                let all = super::patrols(Sea { seed, anchor: [x, y] }, ANYWHERE);
                all.map(|patrol| patrol.pose(seed * 97).at + anchor).collect::<Vec<_>>()
            };
            let (before, after) = (near(49), near(50));
            for at in before.iter().chain(&after) {
                if before.contains(at) != after.contains(at) {
                    assert!(at.flat().length() > SIGHT + 10);
                    changes += 1;
                }
            }
        }
        assert!(changes > 500);
    }
}
