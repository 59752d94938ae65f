//! Archimedes on the smooth pose. A piece is cut into level slices, and each displaces the liquid
//! that stands beside it. Its hold displaces too, and what is in that weighs.

use bytemuck::{Pod, Zeroable};

use super::super::CELL_A_TICK;
use super::super::cell::Velocity;
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::tag::{MOVING, Tag};
use super::super::version::Version;
use super::load::Load;
use super::owners::{self, NONE, Owner};
use super::piece::{Piece, STANDING};
use super::place::Place;
use super::splash::SPLASHING;
use super::store::LONGEST;
use super::{Pieces, Tick};
use crate::rigid::{ONE, Rotation, Vector, round, times};

/// Enough for the diagonal of the largest piece.
pub const SLICES: usize = LONGEST * 3 / 2;

/// How far the surface is taken to be above a piece that is all under it.
const SUBMERGED: i64 = 6 * ONE;

/// The cells that are looked at on each side for the level of still liquid.
const LONG_GAUGE: usize = 96;

/// How many cells of other pieces a gauge looks past.
const JAM: usize = 24;

/// A piece with a hold of so many cells may keep liquid out.
const HULL: u32 = 24;

/// A liquid at rest may stand a cell higher on one side, so this much does not count, in quarters.
const UNEVEN: i64 = 5;

/// Liquid that falls faster is a stream, and lifts nothing.
const FALLING: i32 = 5 * CELL_A_TICK / 2;

/// A slower current is the trembling of whole cells.
const STILL: i64 = ONE / 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Slice {
    /// The first and the last cell of the piece across gravity, from its centre.
    ends: [i32; 2],
    /// The mean density beyond each.
    densities: [i32; 2],
}

/// Sums over the liquid that has been looked at.
#[derive(Default)]
struct Current {
    velocity: Vector,
    speed: i64,
    cells: i64,
}

impl Current {
    fn is_still(&self) -> bool {
        self.speed <= STILL * self.cells
    }
}

impl Pieces<'_> {
    pub(super) fn float<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        id: usize,
        load: &mut Load,
        tick: &Tick<'_>,
    ) {
        let (piece, body) = (self.store.pieces[id], self.store.bodies[id]);
        // Its x is across gravity, and its y along it.
        let level = Rotation(-tick.down.turned());
        let turned = Rotation(level.turn_back(body.rotation.0));
        let offset = |own: Place| turned.turn(Vector::whole(own) - piece.centre);
        let depth = body.centre.dot(tick.down);
        let corners = &self.store.members(id)[..piece.corners as usize];
        let rows = corners.iter().map(|member| round(depth + offset(member.own.get()).y));
        let (first, last) = rows.fold((i32::MAX, i32::MIN), |(a, b), row| (a.min(row), b.max(row)));
        // With one more at each end, between which and the next a cell may lie.
        let (top, len) = (Vector::whole((0, first - 1)).y - depth, (last - first + 3) as usize);
        self.slices[..len].fill(Slice { ends: [i32::MAX, i32::MIN], densities: [0; 2] });
        for Vector { x, y } in self.store.rim(id).iter().map(|member| offset(member.own.get())) {
            let row = ((y - top) / ONE).clamp(0, len as i64 - 2) as usize;
            for Slice { ends, .. } in &mut self.slices[row..row + 2] {
                *ends = [ends[0].min(round(x)), ends[1].max(round(x))];
            }
        }

        let (mut current, mut above) = (Current::default(), None);
        let mut gauges = |pieces: &Self, row: usize, cells: usize| {
            let ends = pieces.slices[row].ends;
            let mut gauge = |start: i32, way: i64| {
                let start = Vector::whole((start, row as i32)) + Vector { x: 0, y: top };
                let line = (body.centre + level.turn(start), level.0.map(|part| part * way));
                pieces.gauge(grid, id, line, cells, &mut current, tick)
            };
            let found = if ends[0] > ends[1] {
                [(0, 0); 2]
            } else {
                [gauge(ends[0], -1), gauge(ends[1], 1)]
            };
            (found, current.is_still())
        };
        let (cells, mut is_still) = ((3 + body.radius / ONE / 2).min(16) as usize, false);
        for row in 0..len {
            let found;
            (found, is_still) = gauges(self, row, cells);
            let [left, right] = found.map(|(sum, count)| sum.checked_div(count));
            // Between walls, it is in what lies on it.
            above = left.or(right).zip(right.or(left)).map(<[i32; 2]>::from).or(above);
            self.slices[row].densities = above.unwrap_or_else(|| {
                let (x, y) = (body.centre + tick.down * (top - ONE / 2)).rounded();
                [grid.find(x, y).map_or(0, |_| liquid_mass(grid, (x, y))) as i32; 2]
            });
        }
        let densities = || self.slices[..len].iter().map(|slice| slice.densities);
        let heaviest = densities().flatten().max().unwrap_or(0);
        let wet = densities().position(|[left, right]| left + right >= heaviest.clamp(1, 700));
        let Some(wet) = wet.filter(|_| heaviest > 0) else {
            return self.weigh_hold(grid, id, load);
        };
        // The top row of a liquid at rest is full only in patches, so its level takes a long gauge.
        if is_still && body.pace() < 2 * STILL && self.slices[0].densities == [0; 2] {
            for row in wet.max(1) - 1..(wet + 2).min(len) {
                let [left, right] = gauges(self, row, LONG_GAUGE).0;
                if let Some(mean) = (left.0 + right.0).checked_div(left.1 + right.1) {
                    let Slice { densities, .. } = &mut self.slices[row];
                    // A dam has water on one side only.
                    if left.0 > 0 && right.0 > 0 || densities[0] + densities[1] < heaviest {
                        *densities = [mean; 2];
                    }
                }
            }
        }
        let slices = &self.slices[..len];
        // One that plunges is open to the sky through its crater.
        let is_covered = wet == 0 && body.velocity.dot(tick.down) <= SPLASHING;
        load.waterline =
            Some(depth + top + if is_covered { -SUBMERGED } else { wet as i64 * ONE - ONE / 2 });
        let widths = slices[wet..]
            .iter()
            .map(|slice| i64::from(slice.ends[1]) - i64::from(slice.ends[0]) + 1);
        load.waterplane = widths.fold(1, i64::max) * i64::from(heaviest);
        let mean = current.velocity.map(|sum| sum / current.cells.max(1));
        load.current = mean - mean.at_most(STILL);

        // How much of the difference between the two sides counts.
        let difference: i64 =
            slices.iter().map(|slice| i64::from(slice.densities[0] - slice.densities[1])).sum();
        let excess = (difference.abs() - UNEVEN * i64::from(heaviest) / 4).max(0);
        let unevenness = excess * ONE / difference.abs().max(1);
        let (slope, mut head) = (unevenness * ONE / (2 * body.radius), 0);
        for (row, slice) in (0..).zip(slices).take(len - 1).take_while(|_| excess > 0) {
            head += i64::from(slice.densities[0] - slice.densities[1]);
            let push = times(head * (tick.pull.length() >> 8), unevenness);
            load.add_force(
                level.0.map(|part| ((push >> 8) * (part >> 8)) >> 8),
                tick.down * (top + row * ONE),
            );
        }
        let (shape, mut moment, mut displaced) = (self.store.shape(id), Vector::ZERO, 0);
        let mut displace = |own: Place| {
            let Vector { x, y } = offset(own);
            let row = ((y - top) / ONE).clamp(0, len as i64 - 2);
            let tilt = times(x, slope);
            let [upper, lower] = [0, 1].map(|next| {
                let [left, right] = slices[row as usize + next].densities.map(i64::from);
                (left + right) / 2 + times(right - left, tilt)
            });
            let mass = upper + times(lower - upper, y - top - row * ONE);
            (displaced, moment) =
                (displaced + mass, moment + Vector { x, y }.map(|part| (part >> 16) * mass));
        };
        self.store.members(id).iter().for_each(|member| displace(member.own.get()));
        shape.hold().take(piece.hold as usize).for_each(displace);
        let arm = moment.map(|part| (part / displaced.max(1)).clamp(-1 << 18, 1 << 18) << 16);
        load.burden.displaced = displaced.max(0);
        load.add_weight(-load.burden.displaced, level.turn(arm));
        self.weigh_hold(grid, id, load);
    }

    /// The mass of up to so many cells of fluid on a line from a point, and how many they are.
    #[inline]
    fn gauge<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        id: usize,
        (mut point, step): (Vector, Vector),
        cells: usize,
        current: &mut Current,
        tick: &Tick<'_>,
    ) -> (i32, i32) {
        let (mut sum, mut count) = (0, 0);
        for _ in 0..cells + JAM {
            point += step;
            let place = point.rounded();
            let Some(index) = grid.find(place.0, place.1) else { break };
            let (tag, owner) = (grid.tags[index], self.owners[place]);
            match owners::piece(owner) {
                Some(other) if other == id || is_awash(&self.store.pieces[other]) => {
                    continue;
                }
                _ if owner != NONE => break,
                _ if tag.is(Matter::Powder)
                    && self.is_bedded(grid, place, id as Owner, tick.gravity) =>
                {
                    break;
                }
                _ if tag.is(Matter::Powder) => continue,
                _ => count += 1,
            }
            if tag.is(Matter::Liquid)
                && !(tag.has(MOVING) && Velocity::of(grid.words[index]).down > FALLING)
            {
                sum += grid.mass(place) as i32;
                let velocity = tick.current(grid, index);
                current.velocity += velocity;
                (current.speed, current.cells) =
                    (current.speed + velocity.reach(), current.cells + 1);
            }
            if count == cells as i32 {
                break;
            }
        }
        (sum, count)
    }

    fn weigh_hold<V: Version>(&self, grid: &Grid<'_, V>, id: usize, load: &mut Load) {
        let (piece, body) = (&self.store.pieces[id], &self.store.bodies[id]);
        for own in self.store.shape(id).hold().take(piece.hold as usize) {
            let (x, y) = piece.shears.to_world(own);
            if let Some(mass @ 1..) = grid.find(x, y).map(|_| liquid_mass(grid, (x, y))) {
                load.burden.liquid += mass;
                load.add_weight(mass, piece.in_world(body, Vector::whole(own)) - body.centre);
            }
        }
    }
}

/// Whether the liquid on one side of a piece is likely to be that on its other side.
fn is_awash(piece: &Piece) -> bool {
    piece.state != STANDING && piece.hold < HULL
}

fn liquid_mass<V: Version>(grid: &Grid<'_, V>, place: Place) -> i64 {
    if grid.tag(place).is(Matter::Liquid) { grid.mass(place) } else { 0 }
}
