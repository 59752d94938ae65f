//! Finds where two bodies touch: pieces, proxies, and the ground with the border and the powder.

use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::probe::probe;
use super::super::tag::Tag;
use super::super::version::Version;
use super::owners::FIXED;
use super::piece::is_corner;
use super::place::{Bounds, Place, SIDES, stepped};
use super::{Pieces, Tick};
use crate::rigid::{Body, ONE, Shape, Touch, Vector};

pub const FRICTION: i64 = ONE / 2;

/// Ground that cannot be bearing a piece leaves it this much more room, or a piston that fits
/// exactly would wedge.
const CLEARANCE: i64 = ONE / 6;

/// What a key stands for: a corner of the first body or of the second, a face on a grain, or a
/// corner at the border.
const FIRST: u32 = 0;
const SECOND: u32 = 1;
pub const GRAIN: u32 = 2;
const BORDER: u32 = 3;

#[inline(always)]
pub fn key(sort: u32, (x, y): Place, facing: u32) -> u32 {
    sort << 24 | (x as u32 & 1023) << 14 | (y as u32 & 1023) << 4 | facing
}

/// A corner of a piece, or a proxy.
#[derive(Clone, Copy)]
struct Knob {
    middle: Vector,
    radius: i64,
    own: Place,
    friction: i64,
}

impl Knob {
    fn corner(middle: Vector, own: Place) -> Self {
        Self { middle, radius: ONE / 2, own, friction: FRICTION }
    }

    /// With a shape whose nearest middle line is some distance away. `sort` says whose it is.
    #[inline(always)]
    fn touch(self, sort: u32, facing: u32, normal: Vector, distance: i64) -> Touch {
        Touch {
            key: key(sort, self.own, facing),
            point: self.middle - normal * self.radius,
            normal: if sort == SECOND { -normal } else { normal },
            gap: distance - self.radius - ONE / 2,
            friction: self.friction,
            is_round: sort != BORDER && facing.is_multiple_of(2) && self.radius == ONE / 2,
            strength: None,
            springs_back: true,
        }
    }
}

impl Pieces<'_> {
    /// The cells whose middles are within `margin` of a body's outermost ones.
    pub(super) fn bounds(&self, id: usize, margin: i64) -> Bounds {
        let body = &self.store.bodies[id];
        match self.store.pieces.get(id) {
            Some(piece) => piece.bounds(body, margin),
            None => Bounds::around(
                body.centre,
                Vector::whole((1, 1)) * (body.radius - ONE / 2 + margin),
            ),
        }
    }

    /// With its friction.
    fn proxy_shape(&self, id: usize) -> (Shape, i64) {
        let (Body { centre, rotation, radius, .. }, proxy) =
            (self.store.bodies[id], self.proxies[id - self.store.proxy(0)]);
        let is_box = proxy.half != Vector::ZERO;
        let half = if is_box { proxy.half } else { Vector { x: radius, y: radius } };
        (Shape { centre, rotation, half, is_box }, proxy.friction)
    }

    #[inline(always)]
    fn each_knob(&self, id: usize, mut visit: impl FnMut(Knob)) {
        let body = &self.store.bodies[id];
        let Some(piece) = self.store.pieces.get(id) else {
            let (shape, friction) = self.proxy_shape(id);
            let knobs = (0..).zip(shape.knobs());
            return knobs.for_each(|(nth, (middle, radius))| {
                visit(Knob { middle, radius, own: (nth, 0), friction });
            });
        };
        for own in
            self.store.members(id)[..piece.corners as usize].iter().map(|member| member.own.get())
        {
            visit(Knob::corner(piece.in_world(body, Vector::whole(own)), own));
        }
    }

    /// The same for those that may be within `reach` of another body.
    #[inline(always)]
    fn each_knob_near(&self, id: usize, other: &Body, reach: i64, mut visit: impl FnMut(Knob)) {
        let (body, Some(piece)) = (&self.store.bodies[id], self.store.pieces.get(id)) else {
            return self.each_knob(id, visit);
        };
        let half = other.radius + reach + ONE / 2;
        let near =
            Bounds::around(piece.in_own_frame(body, other.centre), Vector { x: half, y: half });
        // Corners are in the order of their columns.
        let corners = &self.store.members(id)[..piece.corners as usize];
        let first = if corners.len() > 16 {
            corners.partition_point(|member| member.own.get().0 < near.left)
        } else {
            0
        };
        for own in corners[first..]
            .iter()
            .map(|member| member.own.get())
            .take_while(|own| own.0 <= near.right)
        {
            if near.index(own).is_some() {
                visit(Knob::corner(piece.in_world(body, Vector::whole(own)), own));
            }
        }
    }

    #[inline(always)]
    fn probe_piece(
        &self,
        id: usize,
        knob: Knob,
        sort: u32,
        reach: i64,
        visit: &mut impl FnMut(Touch),
    ) {
        let (piece, body) = (&self.store.pieces[id], &self.store.bodies[id]);
        let (point, within) =
            (piece.in_own_frame(body, knob.middle), knob.radius + ONE / 2 + reach);
        if Bounds::around(point, Vector { x: within - ONE / 2, y: within - ONE / 2 })
            .meets(piece.frame)
        {
            let shape = self.store.shape(id);
            probe(
                |own| shape.is_solid(own),
                point,
                within,
                |feature| {
                    visit(knob.touch(
                        sort,
                        feature.facing,
                        body.rotation.turn(feature.normal),
                        feature.distance,
                    ));
                },
            );
        }
    }

    /// Visits the gaps of up to `reach` between a piece and another, or a proxy as the second.
    pub(super) fn collide(&self, [a, b]: [usize; 2], reach: i64, mut visit: impl FnMut(Touch)) {
        if b < self.store.pieces.len() {
            self.each_knob_near(a, &self.store.bodies[b], reach, |knob| {
                self.probe_piece(b, knob, FIRST, reach, &mut visit);
            });
        } else if let (beam @ Shape { is_box: true, .. }, friction) = self.proxy_shape(b) {
            self.each_knob_near(a, &self.store.bodies[b], reach, |knob| {
                let (distance, normal) = beam.nearest(knob.middle);
                if distance <= knob.radius + reach {
                    visit(Knob { friction, ..knob }.touch(FIRST, 1, normal, distance + ONE / 2));
                }
            });
        }
        self.each_knob_near(b, &self.store.bodies[a], reach, |knob| {
            self.probe_piece(a, knob, SECOND, reach, &mut visit);
        });
    }

    /// Whether there is any ground, border or powder in a box.
    pub(super) fn has_ground<V: Version>(&self, grid: &Grid<'_, V>, bounds: Bounds) -> bool {
        bounds.within(grid.size) != bounds
            || self.owners.any(bounds, |owner| owner & FIXED != 0)
            || has_powder(grid, bounds)
    }

    /// The same for a piece and all that belongs to no other.
    pub(super) fn collide_with_ground<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        id: usize,
        reach: i64,
        tick: &Tick<'_>,
        mut visit: impl FnMut(Touch),
    ) {
        let mut visit = |touch: Touch| {
            let is_beside = touch.normal.dot(tick.down) > -ONE / 4 && touch.strength.is_none();
            visit(Touch { gap: touch.gap + if is_beside { CLEARANCE } else { 0 }, ..touch });
        };
        let bounds = self.bounds(id, reach + ONE / 2);
        if bounds.within(grid.size) != bounds {
            let far = Vector::whole((grid.size.width as i32, grid.size.height as i32));
            self.each_knob(id, |knob| {
                let Vector { x, y } = knob.middle;
                for (facing, (side, distance)) in
                    (0..).zip(SIDES.into_iter().zip([y + ONE, far.x - x, x + ONE, far.y - y]))
                {
                    if distance <= knob.radius + ONE / 2 + reach {
                        visit(knob.touch(BORDER, facing, Vector::whole(side), distance.max(-ONE)));
                    }
                }
            });
        }
        let is_fixed = |place| self.owners.get(place) & FIXED != 0;
        if self.owners.any(bounds, |owner| owner & FIXED != 0) {
            self.each_knob(id, |knob| {
                probe(is_fixed, knob.middle, knob.radius + ONE / 2 + reach, |feature| {
                    visit(knob.touch(FIRST, feature.facing, feature.normal, feature.distance));
                });
            });
            let inside = bounds.within(grid.size);
            for x in inside.columns() {
                for (y, _) in (inside.top..)
                    .zip(self.owners.column(x, inside))
                    .filter(|(_, owner)| **owner & FIXED != 0)
                {
                    if is_corner(
                        SIDES.map(|side| self.owners[stepped((x, y), side, 1)] & FIXED == 0),
                    ) {
                        self.probe_piece(
                            id,
                            Knob::corner(Vector::whole((x, y)), (x, y)),
                            SECOND,
                            reach,
                            &mut visit,
                        );
                    }
                }
            }
        }
        if has_powder(grid, bounds.widened(1)) {
            self.each_grain(grid, id, reach, tick.gravity, visit);
        }
    }
}

pub fn has_powder<V: Version>(grid: &Grid<'_, V>, bounds: Bounds) -> bool {
    let bounds = bounds.within(grid.size);
    let column = |x| &grid.tags[grid.index(x, bounds.top)..][..bounds.height()];
    bounds.columns().any(|x| column(x).iter().fold(false, |any, tag| any | tag.is(Matter::Powder)))
}
