//! The quadtree. With the spheres sorted along a Z curve every square of it is a run of slots, so
//! it needs no nodes in memory.

use core::ops::Range;

use super::law::DIAMETER;

/// A square with more spheres than this is split.
const LEAF: usize = 8;

/// The place of a diameter-wide cell along the curve.
#[inline(always)]
pub fn key(x: i32, y: i32) -> i32 {
    let spread = |bits: i32| {
        let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        steps.into_iter().fold(bits, |bits, (by, mask)| (bits | bits << by) & mask)
    };
    spread(x / DIAMETER) | spread(y / DIAMETER) << 1
}

/// A square of the tree, in whole diameters.
#[derive(Clone)]
pub struct Square {
    pub corner: [i32; 2],
    pub side: i32,
    slots: Range<usize>,
}

impl Square {
    /// The square around a world whose longer side is `span`, and all of its `count` spheres.
    pub fn root(span: i32, count: usize) -> Self {
        let side = ((span / DIAMETER + 1) as u32).next_power_of_two() as i32;
        Self { corner: [0; 2], side, slots: 0..count }
    }

    fn is_leaf(&self) -> bool {
        self.slots.len() <= LEAF || self.side == 1
    }

    fn quarters(&self, keys: &[i32]) -> [Self; 4] {
        let (side, mut start) = (self.side / 2, self.slots.start);
        [0, 1, 2, 3].map(|quarter| {
            let within = |key: &i32| (key >> (2 * side.trailing_zeros())) & 3 <= quarter;
            let slots = start..start + keys[start..self.slots.end].partition_point(within);
            start = slots.end;
            let corner = [self.corner[0] + quarter % 2 * side, self.corner[1] + quarter / 2 * side];
            Self { corner, side, slots }
        })
    }

    /// Visits the squares that are split.
    pub fn branches(&self, keys: &[i32], visit: &mut dyn FnMut(&Self)) {
        if !self.is_leaf() {
            visit(self);
            self.quarters(keys).iter().for_each(|quarter| quarter.branches(keys, visit));
        }
    }

    /// Names every pair of slots inside it that may touch, once.
    pub fn pairs(&self, keys: &[i32], test: &mut dyn FnMut(usize, Range<usize>)) {
        if self.is_leaf() {
            return self.slots.clone().for_each(|slot| test(slot, slot + 1..self.slots.end));
        }
        let quarters = self.quarters(keys);
        for (index, quarter) in quarters.iter().enumerate() {
            quarter.pairs(keys, test);
            quarters[..index].iter().for_each(|other| quarter.pairs_with(other, keys, test));
        }
    }

    fn pairs_with(&self, other: &Self, keys: &[i32], test: &mut dyn FnMut(usize, Range<usize>)) {
        let borders = |axis: usize| {
            let (mine, theirs) = (self.corner[axis], other.corner[axis]);
            mine <= theirs + other.side && theirs <= mine + self.side
        };
        if self.slots.is_empty() || other.slots.is_empty() || !borders(0) || !borders(1) {
            return;
        }
        let (split, kept) = match (self.is_leaf(), other.is_leaf()) {
            (true, true) => {
                return self.slots.clone().for_each(|slot| test(slot, other.slots.clone()));
            }
            (false, leaf) if leaf || self.side >= other.side => (self, other),
            _ => (other, self),
        };
        split.quarters(keys).iter().for_each(|quarter| quarter.pairs_with(kept, keys, test));
    }
}
