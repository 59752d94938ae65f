//! What a fish sees of the others, one at a time: the specification of the `lanes` kernel.
//!
//! The sums wrap around at 16 bits, so they are the same in any order. Separation keeps real
//! shoals several times too thin for that to happen.

use super::grid::{Survey, VISION};
use crate::ocean::arrow::{Arrow, UNIT_BITS};

/// Fish nearer than this push each other away, with 4 fraction bits: about 4.4 units.
pub const ELBOW_ROOM: i32 = 70;

/// Fraction bits of a gaze.
pub const GAZE_BITS: u32 = 8;

/// Sums over the fish in sight, which include the one that looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NeighbourSums {
    /// Of the offsets to them.
    pub offset: [i16; 3],
    /// Of those offsets, each weighted from 45 when touching to 0 at [`ELBOW_ROOM`].
    pub crowding: [i16; 3],
    /// Of their velocities.
    pub motion: [i16; 3],
}

/// A heading over 0.8, the cosine at which the blind spot behind a fish begins. An offset is in
/// that spot if it reaches further back along the gaze than it is long.
#[inline(always)]
pub fn gaze(heading: Arrow) -> Arrow {
    heading.times(5).shrunk(UNIT_BITS - GAZE_BITS + 2)
}

impl NeighbourSums {
    /// Of the fish at a place as seen.
    pub fn of(seen: Arrow, gaze: Arrow, survey: &Survey<'_>) -> Self {
        let mut neighbour_sums = Self::default();
        let (runs, count) = survey.runs(seen);
        for run in &runs[..count] {
            for slot in run.slots.clone() {
                let along =
                    |axis: usize| survey.places[axis][slot].wrapping_sub(run.from[axis]).into();
                let offset = Arrow::new(along(0), along(1), along(2));
                if is_in_sight(offset, gaze) {
                    neighbour_sums.add(offset, survey.motions.map(|motions| motions[slot]));
                }
            }
        }
        neighbour_sums
    }

    fn add(&mut self, offset: Arrow, motion: [i16; 3]) {
        let weight = ((ELBOW_ROOM * ELBOW_ROOM - offset.dot(offset)).max(0) >> 5).pow(2) >> 9;
        for (axis, along) in offset.to_array().into_iter().enumerate() {
            self.offset[axis] = self.offset[axis].wrapping_add(along as i16);
            self.crowding[axis] = self.crowding[axis].wrapping_add((along * weight) as i16);
            self.motion[axis] = self.motion[axis].wrapping_add(motion[axis]);
        }
    }
}

#[inline]
fn is_in_sight(offset: Arrow, gaze: Arrow) -> bool {
    let square = offset.dot(offset);
    square <= VISION * VISION && (offset.dot(gaze).min(0) >> GAZE_BITS).pow(2) <= square
}

#[cfg(test)]
mod tests {
    use super::super::grid::{Grid, SEEN_BITS};
    use super::super::{Fish, SPEED_BITS};
    use super::*;
    use crate::math::Dice;
    use crate::ocean::arrow::UNIT;
    use crate::{SceneKind, Storage, testing};

    #[test]
    fn a_fish_sees_five_units_far_except_where_the_cosine_is_under_minus_point_eight() {
        let gaze = gaze(Arrow::new(UNIT, 0, 0));
        for (x, y, seen) in [
            (80, 0, true),
            (81, 0, false),
            (-40, 31, true),
            (-40, 29, false),
            (-10, 0, false),
            (0, -80, true),
        ] {
            assert_eq!(is_in_sight(Arrow::new(x, y, 0), gaze), seen, "{x} {y}");
        }
    }

    /// Checks every fish against all others, by the shortest way round the box.
    fn assert_grid_finds_all_pairs(fish: &[Fish]) {
        let mut grid = Grid::new(0, &mut Storage::heap()).unwrap();
        grid.resize(fish.len()).unwrap();
        grid.sort(fish, &mut fish.to_vec(), &mut vec![0; fish.len()]);
        let (survey, extent) = (grid.survey(), grid.extent());
        let (half, mut pairs) = (extent.half() << SEEN_BITS, 0);
        let shortest = |along: i32| (along + half).rem_euclid(2 * half) - half;
        for one in fish {
            let (seen, gaze) = (extent.seen(one.at), gaze(one.motion.polar().0));
            let mut expected = NeighbourSums::default();
            for other in fish {
                let apart = extent.seen(other.at) - seen;
                let offset = Arrow::new(shortest(apart.x), shortest(apart.y), apart.z);
                if is_in_sight(offset, gaze) {
                    let motion = other.motion.shrunk(SPEED_BITS - 2).to_array();
                    expected.add(offset, motion.map(|part| part as i16));
                    pairs += 1;
                }
            }
            assert_eq!(NeighbourSums::of(seen, gaze, &survey), expected);
        }
        assert!(pairs > 2 * fish.len(), "only {pairs} pairs");
    }

    #[test]
    fn the_grid_finds_the_neighbours_that_a_search_over_all_pairs_finds() {
        let world = testing::world(SceneKind::Ocean, 8, 8, 1, "tick 600");
        assert_grid_finds_all_pairs(world.ocean().unwrap().shoals.all());
    }

    #[test]
    fn the_grid_finds_neighbours_across_the_corner_of_the_box() {
        let extent = super::super::grid::Extent::of(900);
        let dice = Dice::new(0, 0, crate::math::Purpose::new('t', 0));
        let fish: Vec<Fish> = (0..900)
            .map(|id| {
                let draw = |n: u32| dice.roll(id * 6 + n) as i32;
                let corner = Arrow::new(extent.half(), extent.half(), -50).times(1 << 16);
                let at =
                    extent.wrap(corner + Arrow::new(draw(0) >> 11, draw(1) >> 11, draw(2) >> 12));
                let motion = Arrow::new(draw(3) >> 18, draw(4) >> 18, draw(5) >> 18);
                Fish { at, motion, id, cell: extent.cell(at) }
            })
            .collect();
        assert_grid_finds_all_pairs(&fish);
    }
}
