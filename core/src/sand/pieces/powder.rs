//! Powder that lies on a piece weighs on it. Powder that lies on anything else bears it, grain by
//! grain, and gives way beyond its strength.

use super::super::cell::Velocity;
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::tag::{MOVING, Tag};
use super::super::version::Version;
use super::super::{CELL_A_TICK, Gravity};
use super::Pieces;
use super::collide::{GRAIN, key};
use super::load::Load;
use super::owners::{Owner, unmarked};
use super::place::{Place, SIDES, stepped};
use crate::rigid::{ONE, Touch, Vector, times};

/// The momentum that a grain takes in a tick, for each unit of its mass. A grain of sand bears the
/// weight of 600 cells of water.
const STRENGTH: i64 = 45;

/// A grain with fewer behind it than this is much weaker.
const BACKING: i32 = 3;

const FRICTION: i64 = ONE * 3 / 5;

/// The deepest pile on top of a piece whose weight counts. Below that, a pile bears itself.
const DEEPEST_PILE: i32 = 48;

impl Pieces<'_> {
    /// Whether the grain at a place rests on anything but a piece of this number.
    pub(super) fn is_bedded<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        place: Place,
        own: Owner,
        gravity: &Gravity,
    ) -> bool {
        let is_flying = Velocity::of(grid.words[grid.at(place)]).down.abs() >= CELL_A_TICK;
        if gravity.is_none() || grid.tag(place).has(MOVING) && is_flying {
            return false;
        }
        let deepest = (2 * self.store.bodies[usize::from(own)].radius / ONE) as i32 + 4;
        let mut below = (1..deepest).map(|cells| stepped(place, gravity.down, cells));
        below.find(|&at| !grid.tag(at).is(Matter::Powder)).is_none_or(|at| {
            let owner = unmarked(self.owners[at]);
            owner != own && (owner != 0 || grid.tag(at).is_solid())
        })
    }

    pub(super) fn weigh_piles<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        id: usize,
        load: &mut Load,
        gravity: &Gravity,
    ) {
        let body = &self.store.bodies[id];
        let deepest = DEEPEST_PILE + (body.radius / ONE) as i32;
        for start in self.store.rim(id).iter().map(|member| member.place.get()) {
            // A pile is a moment late in following a piece down.
            let gap = i32::from(grid.tag(stepped(start, gravity.down, -1)).is_gas());
            let above = (1 + gap..deepest).map(|cells| stepped(start, gravity.down, -cells));
            let pile = above.take_while(|&at| grid.tag(at).is(Matter::Powder));
            let (mass, cells) =
                pile.fold((0, 0), |(mass, cells), at| (mass + grid.mass(at), cells + 1));
            if cells > 0 {
                load.burden.powder += mass;
                load.add_weight(
                    mass,
                    Vector::whole(stepped(start, gravity.down, -(cells + 1) / 2)) - body.centre,
                );
            }
        }
    }

    /// Visits the grains that bear a face of a piece, or will within `reach`.
    pub(super) fn each_grain<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        id: usize,
        reach: i64,
        gravity: &Gravity,
        mut visit: impl FnMut(Touch),
    ) {
        let (piece, body, shape) =
            (&self.store.pieces[id], &self.store.bodies[id], self.store.shape(id));
        let ways = SIDES.map(|side| body.rotation.turn(Vector::whole(side)));
        let tag = |(x, y): Place| grid.find(x, y).map_or(Tag::BORDER, |index| grid.tags[index]);
        for own in self.store.rim(id).iter().map(|member| member.own.get()) {
            let middle = piece.in_world(body, Vector::whole(own));
            for (face, way) in (0..).zip(ways).filter(|&(face, _)| shape.faces(own)[face as usize])
            {
                let ahead =
                    |cells: i32| (middle + way.map(|part| part * i64::from(cells))).rounded();
                let is_passed = |at: Place| {
                    !tag(at).is(Matter::Powder)
                        && (!tag(at).is_solid() || self.owners.get(at) == id as Owner)
                };
                let Some(cells) =
                    (1..=1 + (reach / ONE) as i32).find(|&cells| !is_passed(ahead(cells)))
                else {
                    continue;
                };
                let grain = ahead(cells);
                if !tag(grain).is(Matter::Powder)
                    || !self.is_bedded(grid, grain, id as Owner, gravity)
                {
                    continue;
                }
                let behind = (1..=BACKING).map(|more| tag(ahead(cells + more)));
                let open = (1_i64..)
                    .zip(behind)
                    .find(|(_, tag)| !tag.is(Matter::Powder))
                    .filter(|(_, tag)| !tag.is_solid());
                let speed = body.velocity_at(middle - body.centre).dot(way).max(0);
                let strength = open.map_or(STRENGTH, |(grains, _)| STRENGTH * grains * grains / 24)
                    + times(speed, speed) / ONE;
                visit(Touch {
                    key: key(GRAIN, own, face),
                    point: middle + way.map(|part| part / 2),
                    normal: -way,
                    gap: (Vector::whole(grain) - middle).dot(way) - ONE,
                    friction: FRICTION,
                    is_round: false,
                    springs_back: false,
                    strength: Some(strength * grid.mass(grain)),
                });
            }
        }
    }
}
