//! How a brittle piece shatters: each brittle cell goes with the nearest of a few that are drawn.

use super::super::grid::Grid;
use super::super::version::Version;
use super::piece::Member;
use super::place::Place;
use super::{Pieces, Tick};
use crate::TICKS_PER_SECOND;
use crate::math::mix;
use crate::rigid::{Body, ONE, Vector};

/// The cells of a shard, if there are not too many of them.
const SHARD: usize = 20;
const MOST_SHARDS: usize = 12;

/// No blow that is weaker shatters anything.
pub const SLIGHT: i64 = ONE;

/// The fastest that shards fly apart.
const BURST: i64 = 2 * ONE;

pub struct Cracks {
    seeds: heapless::Vec<Place, MOST_SHARDS>,
    /// The change of speed that has made them.
    blow: i64,
    /// The direction of that, and the radius of the piece.
    rebound: Vector,
    radius: i64,
    roll: u32,
}

fn is_brittle<V: Version>(grid: &Grid<'_, V>, member: Member, blow: i64) -> bool {
    (1..=blow * i64::from(TICKS_PER_SECOND) / ONE)
        .contains(&i64::from(grid.row(member.place.get()).shatters))
}

impl Cracks {
    /// The number of a member's shard. All that is not brittle has 0.
    pub fn shard<V: Version>(&self, grid: &Grid<'_, V>, member: Member) -> u8 {
        let (x, y) = member.own.get();
        let nearest = (1..)
            .zip(&self.seeds)
            .min_by_key(|(_, seed)| (x - seed.0).pow(2) + (y - seed.1).pow(2));
        nearest.filter(|_| is_brittle(grid, member, self.blow)).map_or(0, |(number, _)| number)
    }

    /// Shards fit like a jigsaw, and would lie as if whole without a kick away from the centre.
    pub fn scatter(&self, shard: &mut Body, centre: Vector) {
        let roll = mix(self.roll ^ (shard.centre.x ^ shard.centre.y) as u32);
        let draw = |shift: u32| i64::from(roll >> shift & 255) * (ONE / 256);
        let outward = (shard.centre - centre).map(|part| part * 256 / (self.radius / (ONE / 256)));
        let way = outward + self.rebound * (ONE / 4 + draw(0) / 2);
        shard.velocity += way * (self.blow / 2).min(BURST);
        shard.spin += (draw(8) - ONE / 2) / 8;
        shard.limit();
    }
}

impl Pieces<'_> {
    /// Breaks what in a piece cannot stand a blow, given as a speed and as a change of velocity.
    pub(super) fn shatter<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        id: usize,
        (blow, change): (i64, Vector),
        tick: &Tick<'_>,
    ) {
        let brittle =
            || self.store.members(id).iter().filter(|&&member| is_brittle(grid, member, blow));
        let (cells, roll) = (brittle().count(), tick.roll((id as i32, 0)));
        if cells > 0 {
            let seed = |nth: usize| brittle().nth(mix(roll ^ nth as u32) as usize % cells);
            let seeds = (0..(cells / SHARD).clamp(2, MOST_SHARDS)).filter_map(seed);
            let (seeds, radius) =
                (seeds.map(|member| member.own.get()).collect(), self.store.bodies[id].radius);
            let cracks = Cracks { seeds, blow, rebound: change.unit(), radius, roll };
            self.split(grid, id, Some(&cracks));
        }
    }
}
