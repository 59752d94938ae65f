//! Makes room for spheres that were placed inside others, before a tick meets them.
//!
//! A contact would turn such an overlap into hundreds of diameters a second. These moves are no
//! velocity, and like contacts they are summed, so they depend on no order and no broad phase.

use super::Spheres;
use super::grid::Grid;
use super::law::{self, DIAMETER};
use super::swarm::Swarm;
use crate::math::{Angle, Cells, Vec2, mix};

/// The overlap that is left alone, so that spheres placed to touch stay where they are.
const SLOP: i32 = DIAMETER / 1024;

/// Each of a pair moves half of their overlap and this much more, so that it comes to an end.
const MARGIN: i32 = DIAMETER / 64;

/// The most passes, and the most spheres in all of them. What overlaps after that springs apart.
const PASSES: usize = 512;
const WORK: usize = 1 << 23;

impl Spheres<'_> {
    /// Parts the spheres from number `first` on from all others, and those that they push in turn.
    #[cold]
    pub(super) fn make_room(&mut self, first: u32) {
        let (len, grid) = (self.swarm.len, Grid::new(self.scale.far[0]));
        // By number: the pass from which a sphere pushes others. The sort leaves this array alone.
        for (number, since) in (0..).zip(&mut self.swarm.spare[3][..len]) {
            *since = if number < first { i32::MAX } else { 0 };
        }
        for pass in 0..(WORK / len.max(1)).min(PASSES) {
            self.swarm.sort(|x, y| grid.key(x, y));
            if !sum_moves(&mut self.swarm, grid, pass as i32) {
                break;
            }
            let Swarm { motion: [x, y, ..], spare: [moves_x, moves_y, ..], .. } = &mut self.swarm;
            for slot in 0..len {
                let [dx, dy] =
                    [moves_x[slot], moves_y[slot]].map(|by| by.clamp(-DIAMETER, DIAMETER));
                [x[slot], y[slot]] = self.scale.confine([x[slot] + dx, y[slot] + dy]);
            }
        }
        self.slack = -1;
    }
}

/// Leaves the move of each slot in the first two spare arrays. Returns whether there is any.
fn sum_moves(swarm: &mut Swarm<'_>, grid: Grid, pass: i32) -> bool {
    let Swarm {
        len,
        motion: [x, y, ..],
        spare: [moves_x, moves_y, numbers, since],
        keys,
        slots,
        ..
    } = swarm;
    for (number, &slot) in (0..).zip(&slots[..*len]) {
        (numbers[slot as usize], moves_x[slot as usize], moves_y[slot as usize]) = (number, 0, 0);
    }
    let mut any = false;
    grid.pairs(&keys[..*len], |slot, others| {
        for other in others {
            let [a, b] = if numbers[slot] < numbers[other] { [slot, other] } else { [other, slot] };
            let (apart, pair) = ([x[a] - x[b], y[a] - y[b]], [a, b].map(|it| numbers[it] as usize));
            if law::depth(apart[0], apart[1]) <= SLOP || pair.iter().all(|&it| since[it] > pass) {
                continue;
            }
            pair.into_iter().for_each(|it| since[it] = since[it].min(pass + 1));
            let by = parting(Vec2::from_bits(apart), pair, pass);
            for (slot, [dx, dy]) in [(a, by.to_bits()), (b, (-by).to_bits())] {
                moves_x[slot] = moves_x[slot].wrapping_add(dx);
                moves_y[slot] = moves_y[slot].wrapping_add(dy);
            }
            any = true;
        }
    });
    any
}

/// The move of the first of two spheres, by their numbers, that are so far apart.
fn parting(apart: Vec2, [a, b]: [usize; 2], pass: i32) -> Vec2 {
    let length = Cells::from_bits((DIAMETER - apart.length().to_bits()) / 2 + MARGIN);
    let aside = Vec2::toward(Angle(mix(mix(mix(a as u32) ^ b as u32) ^ pass as u32) as u16));
    match pass {
        _ if apart == Vec2::ZERO => aside * length,
        0 => apart.with_length(length),
        // Straight moves would never buckle a row that is jammed between the walls.
        _ => apart.with_length(length) + aside * (length / 2),
    }
}
