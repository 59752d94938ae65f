//! What one contact and one substep do to a sphere. Every broad phase and kernel calls these.
//!
//! All contacts are taken from the positions before the substep and summed. The sums wrap, so
//! their order never matters. No root, no division and no product wider than 32 bits is needed.

use crate::math::shift_round;

/// Positions are in diameters with 16 fraction bits.
pub const DIAMETER: i32 = 1 << 16;
pub const RADIUS: i32 = DIAMETER / 2;

/// Velocities are in diameters a substep, with this many bits more than positions. Gravity of 20
/// adds 20/600² in a substep: 3.6 units of a position, and 3,728 of a velocity.
pub const FINER: u32 = 10;

/// The most velocity along an axis: 4 diameters a substep.
pub const MAX_SPEED: i32 = (4 * DIAMETER) << FINER;

/// The depth of two spheres in one spot.
pub const DEEPEST: i32 = RADIUS - 1;

/// A sphere: x, y and its velocity along each.
pub type Motion = [i32; 4];

/// How deep two spheres so far apart are in each other: (1 - distance²) / 2, which is the overlap
/// while that is small. Zero if they do not touch.
#[inline(always)]
pub fn depth(dx: i32, dy: i32) -> i32 {
    let half_square = |part: i32| {
        let size = part.unsigned_abs().min(DIAMETER as u32 - 1);
        size.wrapping_mul(size) >> 1
    };
    DEEPEST.wrapping_sub((half_square(dx).wrapping_add(half_square(dy)) >> 16) as i32).max(0)
}

/// What a contact adds to a sphere's kick along one axis: the overlap, and an eighth of the other
/// sphere's lead in velocity.
#[inline(always)]
pub fn kick(depth: i32, apart: i32, lead: i32) -> i32 {
    // Two terms of 1 / distance - 1: within 2% of a linear spring below an overlap of a fifth.
    let push = depth.wrapping_add(depth.wrapping_mul(depth) >> 15);
    (apart.wrapping_mul(push) >> (16 - FINER)).wrapping_add(if depth > 0 { lead >> 3 } else { 0 })
}

/// The numbers that hold for one move.
#[derive(Clone, Copy)]
pub struct Law {
    /// The most that a centre's x and y may be. The least is [`RADIUS`].
    pub far: [i32; 2],
    /// Added to the velocity in each substep.
    pub gravity: [i32; 2],
    /// The most that friction takes from the velocity in a substep.
    pub friction: i32,
    /// [`FINER`] for a whole move, and one more for half of one.
    pub shift: u32,
    /// Below `1 << shift`, and evenly spread over the moves, so that rounding loses no distance.
    pub dither: i32,
}

impl Law {
    /// The most that friction takes from a sphere, by its place and its deepest contact.
    ///
    /// It is as if the box had glass faces that a pressed sphere rubs on. Without this a pile rings
    /// for minutes. It is bounded, so that it hardly slows a flow, and in free fall there is none.
    #[inline(always)]
    pub fn grip(&self, x: i32, y: i32, deepest: i32) -> i32 {
        let at_wall = (x <= RADIUS) | (x >= self.far[0]) | (y <= RADIUS) | (y >= self.far[1]);
        if at_wall { self.friction } else { self.friction.min(deepest << 8) }
    }

    /// The place and the velocity along an axis after the sum of the kicks, gravity and a move.
    #[inline(always)]
    pub fn advance(&self, axis: usize, at: i32, velocity: i32, kick: i32, grip: i32) -> [i32; 2] {
        // 7/16 of the overlap. A close packing rings by itself from 8/16 on.
        let kick = (kick >> 1).wrapping_sub(kick >> 4);
        let drag = shift_round(velocity, 7).min(grip).max(grip.wrapping_neg());
        let change = kick.wrapping_add(self.gravity[axis]).wrapping_sub(drag);
        self.travel(axis, at, velocity, velocity.wrapping_add(change).clamp(-MAX_SPEED, MAX_SPEED))
    }

    /// The place and the velocity after a move along an axis. A wall gives back half of the velocity
    /// that the sphere came with, and nothing of what pressed it on since.
    #[inline(always)]
    pub fn travel(&self, axis: usize, at: i32, came: i32, velocity: i32) -> [i32; 2] {
        let to = at.wrapping_add(velocity.wrapping_add(self.dither) >> self.shift);
        let back = came.wrapping_neg() / 2;
        let velocity = if (to >= self.far[axis]) & (velocity > 0) {
            back.min(0)
        } else if (to <= RADIUS) & (velocity < 0) {
            back.max(0)
        } else {
            velocity
        };
        [to.min(self.far[axis]).max(RADIUS), velocity]
    }
}

/// What a pass over the spheres met.
#[derive(Clone, Copy)]
pub struct Tally {
    /// The least and the most that a sphere moved along each axis.
    pub least: [i32; 2],
    pub most: [i32; 2],
    pub deepest: i32,
    pub tests: u64,
}

impl Tally {
    pub const NONE: Self = Self { least: [0; 2], most: [0; 2], deepest: 0, tests: 0 };
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAR: i32 = 10 * DIAMETER;
    const LAW: Law =
        Law { far: [FAR; 2], gravity: [0, 3000], friction: 400, shift: FINER, dither: 0 };

    /// A velocity of so many units of position in a substep.
    const fn speed(units: i32) -> i32 {
        units << FINER
    }

    #[test]
    fn a_contact_is_a_linear_spring_along_the_line_of_centres_below_an_overlap_of_a_fifth() {
        for (percent, degrees) in
            (-3..20).flat_map(|n| [0, 30, 135, 250].map(|degrees| (n, degrees)))
        {
            let overlap = f64::from(percent) / 100.0;
            let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
            let [dx, dy] = [cos, sin].map(|part| (part * (1.0 - overlap) * 65536.0) as i32);
            for (apart, part) in [(dx, cos), (dy, sin)] {
                let push = f64::from(kick(depth(dx, dy), apart, 0)) / f64::from(speed(DIAMETER));
                let spring = overlap.max(0.0) * part;
                assert!((push - spring).abs() < 0.02 * spring.abs() + 1e-4, "{percent}% {degrees}");
            }
        }
    }

    #[test]
    fn only_spheres_that_touch_even_out_their_velocities() {
        assert_eq!([0, 1].map(|depth| kick(depth, 0, 8000)), [0, 1000]);
        assert_eq!([depth(0, 0), depth(DIAMETER, 0), depth(-FAR, FAR)], [DEEPEST, 0, 0]);
    }

    #[test]
    fn a_substep_adds_gravity_and_seven_sixteenths_of_the_kicks_and_then_moves() {
        let velocity = speed(100) + speed(7) + 3000;
        assert_eq!(LAW.advance(1, FAR / 2, speed(100), speed(16), 0), [FAR / 2 + 109, velocity]);
    }

    #[test]
    fn friction_acts_only_at_a_wall_or_under_pressure_and_is_bounded() {
        let middle = FAR / 2;
        let places = [RADIUS, middle, FAR];
        for (x, y) in places.into_iter().flat_map(|x| places.map(|y| (x, y))) {
            assert_eq!(LAW.grip(x, y, 0), if [x, y] == [middle; 2] { 0 } else { 400 }, "{x} {y}");
        }
        let tubes = [([RADIUS, FAR], RADIUS, middle), ([FAR, RADIUS], middle, RADIUS)];
        assert_eq!(tubes.map(|(far, x, y)| Law { far, ..LAW }.grip(x, y, 0)), [400; 2]);
        assert_eq!([0, 1, 999].map(|deepest| LAW.grip(middle, middle, deepest)), [0, 256, 400]);
        let lost = |velocity| velocity - LAW.advance(0, middle, velocity, 0, 400)[1];
        assert_eq!([1280, -1280, speed(900), speed(-900)].map(lost), [10, -10, 400, -400]);
    }

    #[test]
    fn a_wall_gives_back_half_of_what_came_and_lets_go_of_what_leaves() {
        for (wall, out) in [(FAR, 1), (RADIUS, -1)] {
            let came = out * speed(50);
            assert_eq!(LAW.travel(0, wall - out * 9, came, came + out * 777), [wall, -came / 2]);
            assert_eq!(LAW.travel(0, wall, -out * 9, came), [wall, 0]);
            assert_eq!(LAW.travel(0, wall, came, -came), [wall - out * 50, -came]);
            assert_eq!(LAW.travel(0, wall, came, 0), [wall, 0]);
        }
    }
}
