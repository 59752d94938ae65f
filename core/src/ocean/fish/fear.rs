//! How a fish senses a shark: along the 26 directions of its own frame, toward the faces, edges
//! and corners of a cube, against the shark's bounding sphere.

use crate::ocean::arrow::{Arrow, Axes, UNIT, UNIT_BITS};

/// Fraction bits of a length here.
pub const BITS: u32 = 8;

/// Of a shark's bounding sphere.
const RADIUS: i32 = 10 << BITS;

/// How far a fish senses along each direction.
const RANGE: i32 = 50 << BITS;

/// No shark is sensed whose middle is further away.
pub const REACH: i32 = RANGE + RADIUS;

/// Whether a ray hits the sphere whose middle is so far forward, left and up. If any does, then
/// so does the one that points most nearly at it.
#[inline(always)]
fn is_sensed(middle: Arrow) -> bool {
    /// 1/sqrt(2) and 1/sqrt(3).
    const EDGE: i32 = 11_585;
    const CORNER: i32 = 9_459;
    let (x, y, z) = (middle.x.abs(), middle.y.abs(), middle.z.abs());
    let (all, most, least) = (x + y + z, x.max(y).max(z), x.min(y).min(z));
    let along = most.max(((all - least) * EDGE) >> UNIT_BITS).max((all * CORNER) >> UNIT_BITS);
    let nearest = along.min(RANGE);
    middle.dot(middle) - nearest * (2 * along - nearest) <= RADIUS * RADIUS
}

/// The urge to get away from a shark at an offset, up to [`UNIT`] long. It turns a fish back from
/// one ahead and speeds it from one behind. It grows steeply as the shark nears, so that a shoal
/// parts round it and does not scatter from afar.
#[inline(always)]
pub fn fear(axes: &Axes, offset: Arrow) -> Arrow {
    let offset = offset.boxed(REACH + 1);
    let (toward, distance) = offset.polar();
    let nearness = (((REACH - distance).max(0) * (UNIT * 256 / RANGE)) >> 8).min(UNIT);
    let squared = (nearness * nearness) >> UNIT_BITS;
    let fourth = (squared * squared) >> UNIT_BITS;
    let urge = (fourth * squared) >> UNIT_BITS;
    toward.stretched(if is_sensed(axes.measure(offset)) { -urge } else { 0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How near the nearest of 26 rays comes to a point, in units.
    fn nearest_ray(point: [f64; 3]) -> f64 {
        let dot = |a: [f64; 3], b: [f64; 3]| (0..3).map(|i| a[i] * b[i]).sum::<f64>();
        let rays = (0..27)
            .filter(|&n| n != 13)
            .map(|n| [n % 3, n / 3 % 3, n / 9].map(|i| f64::from(i - 1)));
        rays.map(|ray| {
            let ray = ray.map(|part| part / dot(ray, ray).sqrt());
            let along = dot(ray, point).clamp(0.0, 50.0);
            let miss = [0, 1, 2].map(|i| point[i] - ray[i] * along);
            dot(miss, miss).sqrt()
        })
        .fold(f64::MAX, f64::min)
    }

    #[test]
    fn a_shark_is_sensed_where_one_of_26_rays_meets_its_sphere() {
        let steps = || (-REACH..=REACH).step_by(997);
        let mut counts = [0, 0];
        for (x, y, z) in
            steps().flat_map(|x| steps().flat_map(move |y| steps().map(move |z| (x, y, z))))
        {
            let miss = nearest_ray([x, y, z].map(|part| f64::from(part) / 256.0));
            if (miss - 10.0).abs() > 0.05 {
                assert_eq!(is_sensed(Arrow::new(x, y, z)), miss < 10.0, "{x} {y} {z}");
                counts[usize::from(miss < 10.0)] += 1;
            }
        }
        assert!(counts.iter().all(|&count| count > 5000), "{counts:?}");
    }

    #[test]
    fn a_fish_turns_back_from_a_shark_ahead_and_flees_one_behind() {
        let north = Axes::along(Arrow::new(0, UNIT, 0));
        let urge = |y: i32| fear(&north, Arrow::new(0, y << BITS, 0)).y;
        assert!(urge(12) < -UNIT / 2 && urge(-12) > UNIT / 2);
        assert!(urge(12) < urge(30) && urge(30) < 0);
        assert_eq!(urge(61), 0);
    }
}
