//! What makes a lattice of springs a soft block. Springs alone are as content with a square that
//! is turned inside out, and let another block's particles slip between their own.

use core::ops::Range;

use super::super::joints::Anchor;
use super::super::{Particle, Spring};
use super::{Mechanics, Transit};
use crate::rigid::{Body, Near, ONE, Rotation, Vector, times, wide_times};

/// A corner of a square pushes back once it has less than half of its area. It is so many times
/// stiffer than its springs, but has at most this acceleration in a tick for each cell.
const STIFFER: i64 = 24;
const STIFFEST: i64 = 6 * ONE;

/// It pushes as it would after this part of a tick, which damps it.
const FORESIGHT: i64 = ONE / 4;

impl Transit {
    /// Whether it is on the outside of a soft block.
    pub(super) fn is_skin(&self) -> bool {
        self.neighbours.contains(&0) && self.neighbours != [0; 4]
    }

    /// The ways from its centre to those of its neighbours along the outside.
    fn skin<'t>(
        &'t self,
        id: usize,
        bodies: &'t [Body],
        transits: &'t [Self],
    ) -> impl Iterator<Item = Vector> + 't {
        let neighbours = self.neighbours.into_iter().map(usize::from).filter(|_| self.is_skin());
        neighbours
            .filter(|&other| transits[other].is_skin())
            .map(move |other| bodies[other].centre - bodies[id].centre)
    }
}

impl Mechanics<'_> {
    /// Notes two bodies as neighbours, if the spring of an index between them has a side.
    pub(super) fn weave(&mut self, [a, b]: [usize; 2], spring: usize, side: u16) {
        if let Some(side) = usize::from(side).checked_sub(1) {
            for (id, other, side) in [(a, b, side), (b, a, side ^ 2)] {
                let transit = &mut self.transits[id];
                (transit.neighbours[side], transit.threads[side]) = (other as u16, spring as u32);
            }
        }
    }

    /// How much further than its disc a body's share of a skin reaches.
    pub(super) fn skin_reach(&self, id: usize) -> i64 {
        let ways = self.transits[id].skin(id, &self.bodies, &self.transits);
        ways.map(|way| (way.reach() / 2).min(4 * self.transits[id].core)).max().unwrap_or(0)
    }

    pub(super) fn unfold_blocks(&mut self, springs: &[Spring], particles: &[Particle]) {
        let mut first = 1;
        for block in particles.chunk_by(|a, b| a.block() == b.block()) {
            let ids = first..first + block.len();
            first = ids.end;
            if block[0].block().is_none() {
                continue;
            }
            let mut tangled = None;
            for id in ids.clone() {
                let Transit { neighbours, threads, .. } = self.transits[id];
                for sides in [[0, 1], [1, 2], [2, 3], [3, 0]] {
                    let [a, b] = sides.map(|side| usize::from(neighbours[side]));
                    if a != 0 && b != 0 {
                        let threads = sides.map(|side| threads[side] as usize);
                        let area =
                            wide_times(springs[threads[0]].rest, springs[threads[1]].rest, 40);
                        let rate = (STIFFER * (self.cords[threads[0]].square >> 10).min(STIFFEST))
                            .min(STIFFEST);
                        tangled = self.unfold([id, a, b], area, rate).then_some(rate).or(tangled);
                    }
                }
            }
            if let Some(rate) = tangled.filter(|_| self.find_homes(ids.clone(), springs)) {
                self.untangle(ids, rate / 4);
            }
        }
    }

    /// Lays a block out as it is at rest. Returns whether it is still in one piece.
    fn find_homes(&mut self, ids: Range<usize>, springs: &[Spring]) -> bool {
        self.transits[ids.start].home = Anchor::default();
        ids.clone().skip(1).all(|id| {
            let Transit { neighbours, threads, .. } = self.transits[id];
            let earlier =
                (0..4).find(|&side| (ids.start..id).contains(&usize::from(neighbours[side])));
            earlier.is_some_and(|side| {
                let way = Vector::whole([(1, 0), (0, 1), (-1, 0), (0, -1)][side]);
                let from = self.transits[usize::from(neighbours[side])].home.get();
                self.transits[id].home =
                    Anchor::new(from - way * (springs[threads[side] as usize].rest >> 8));
                true
            })
        })
    }

    /// Draws every particle toward its home, in the pose that fits best. Corners alone would be
    /// content with a block that is wound round one of its particles.
    fn untangle(&mut self, ids: Range<usize>, rate: i64) {
        let count = ids.len() as i64;
        let mean = |of: &dyn Fn(usize) -> Vector| {
            ids.clone().map(of).fold(Vector::ZERO, |a, b| a + b).map(|sum| sum / count)
        };
        let (middle, home) =
            (mean(&|id| self.bodies[id].centre), mean(&|id| self.transits[id].home.get()));
        let fit = mean(&|id| {
            let [now, rest] =
                [self.bodies[id].centre - middle, self.transits[id].home.get() - home]
                    .map(|it| it.map(|part| part >> 18));
            Vector { x: rest.x * now.x + rest.y * now.y, y: rest.x * now.y - rest.y * now.x }
        });
        let rotation = Rotation(fit.polar().1);
        for (body, transit) in self.bodies[ids.clone()]
            .iter_mut()
            .zip(&self.transits[ids])
            .filter(|it| !it.0.is_fixed())
        {
            let astray = middle + rotation.turn(transit.home.get() - home) - body.centre;
            body.acceleration += astray.at_most(64 * ONE) * rate;
        }
    }

    /// Opens the corner at the first of three bodies, keeping their momentum. Returns whether it
    /// has less than a quarter of its area.
    #[inline]
    fn unfold(&mut self, ids: [usize; 3], rest: i64, rate: i64) -> bool {
        let soon = |id: usize| self.bodies[id].centre + self.bodies[id].velocity * FORESIGHT;
        let [a, b] = [ids[1], ids[2]]
            .map(|id| (soon(id) - soon(ids[0])).map(|part| (part >> 10).clamp(-1 << 28, 1 << 28)));
        let lacking = (rest / 2 - ((a.x * b.y - a.y * b.x) >> 4)).min(rest);
        if lacking <= 0 {
            return false;
        }
        let slopes = [b.turned() - a.turned(), -b.turned(), a.turned()];
        let steepness =
            slopes.iter().map(|it| (it.x * it.x + it.y * it.y) >> 4).sum::<i64>().max(rest);
        let share = ((i128::from(lacking) << 24) / i128::from(steepness)) as i64;
        let rate = times(share, rate);
        for (id, slope) in ids.into_iter().zip(slopes) {
            if !self.bodies[id].is_fixed() {
                self.bodies[id].acceleration += slope.map(|part| part << 10) * rate;
            }
        }
        lacking > rest / 4
    }
}

/// Visits the gaps between two discs of which one or both are in a soft block. A particle on its
/// outside also stands for the nearer half of the skin to each neighbour.
pub(super) fn meet_skins(
    bodies: &[Body],
    transits: &[Transit],
    ids: [usize; 2],
    reach: i64,
    mut visit: impl FnMut(Near),
) {
    let sides = (0..2)
        .filter(|&side| transits[ids[side]].is_skin() || side == 0 && !transits[ids[1]].is_skin());
    for side in sides {
        let (id, other) = (ids[side], &bodies[ids[1 - side]]);
        let (body, offset) = (&bodies[id], other.centre - bodies[id].centre);
        let along = |way: Vector| {
            let (length, way) = way.polar();
            way * offset.dot(way).clamp(0, (length / 2).min(4 * body.radius))
        };
        let places = transits[id].skin(id, bodies, transits).map(along).chain([Vector::ZERO]);
        let nearest = places.map(|place| (place, (place - offset).polar())).min_by_key(|it| it.1.0);
        let Some((place, (distance, normal))) = nearest else { continue };
        let gap = distance - body.radius - other.radius;
        if gap <= reach {
            let near = Near {
                key: side as u32,
                point: body.centre + place - normal * body.radius,
                normal,
                gap,
            };
            visit(if side == 0 { near } else { near.flipped() });
        }
    }
}
