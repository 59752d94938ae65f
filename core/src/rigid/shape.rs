//! Where two discs or boxes touch.

use super::{ONE, Rotation, Vector, times};

/// The first body's side serves as the face only if it is clearly better, so that the choice lasts.
const CLEARLY: i64 = ONE / 512;

/// Two faces that overlap by less than this pass each other, or a box would catch on a seam.
const SEAM: i64 = ONE / 32;

#[derive(Clone, Copy)]
pub struct Shape {
    pub centre: Vector,
    pub rotation: Rotation,
    /// Half of its length and of its thickness. Of a disc, both are its radius.
    pub half: Vector,
    pub is_box: bool,
}

/// A place at which two shapes are near.
#[derive(Clone, Copy, Default)]
pub struct Near {
    /// Tells it from the other of the same two shapes.
    pub key: u32,
    /// On the first shape's surface.
    pub point: Vector,
    /// Toward the first.
    pub normal: Vector,
    pub gap: i64,
}

impl Near {
    /// The same as the second shape has it.
    pub fn flipped(self) -> Self {
        Self { point: self.point - self.normal * self.gap, normal: -self.normal, ..self }
    }
}

impl Shape {
    fn axes(&self) -> [Vector; 2] {
        [self.rotation.0, self.rotation.0.turned()]
    }

    /// How far it reaches from its centre in a direction.
    #[inline]
    pub fn extent(&self, way: Vector) -> i64 {
        match self.is_box {
            true => self.rotation.turn_back(way).map(i64::abs).dot(self.half),
            false => self.half.x,
        }
    }

    /// The same along x and y.
    #[inline]
    pub fn extents(&self) -> Vector {
        let Vector { x: cos, y: sin } = self.rotation.0.map(i64::abs);
        let along = |x: i64, y: i64| Vector { x, y }.dot(self.half);
        if self.is_box { Vector { x: along(cos, sin), y: along(sin, cos) } } else { self.half }
    }

    /// The middles and radii of the discs that stand for it among cells: itself, or its corners.
    /// None is so small that it would slip between the corners of two cells.
    pub fn knobs(&self) -> impl Iterator<Item = (Vector, i64)> + use<> {
        let Self { centre, rotation, half, is_box } = *self;
        let inset = if is_box { half.map(|part| (part - ONE / 2).max(0)) } else { Vector::ZERO };
        let radius = if is_box { ONE / 2 } else { half.x.max(ONE / 2) };
        let corners = [(1, 1), (-1, 1), (1, -1), (-1, -1)].into_iter();
        let distinct =
            corners.filter(move |&(x, y)| (x > 0 || inset.x > 0) && (y > 0 || inset.y > 0));
        distinct.map(move |(x, y)| {
            (centre + rotation.turn(Vector { x: x * inset.x, y: y * inset.y }), radius)
        })
    }

    /// No more than the distance to a place.
    #[inline]
    pub fn at_least(&self, place: Vector) -> i64 {
        let beyond = self.rotation.turn_back(place - self.centre).map(i64::abs) - self.half;
        beyond.x.max(beyond.y)
    }

    /// The distance to a place, negative inside, and the direction that leads away fastest.
    #[inline]
    pub fn nearest(&self, place: Vector) -> (i64, Vector) {
        if !self.is_box {
            let (distance, way) = (place - self.centre).polar();
            return (distance - self.half.x, way);
        }
        let own = self.rotation.turn_back(place - self.centre);
        let (beyond, [along, across]) = (own.map(i64::abs) - self.half, self.axes());
        let outward = |axis: Vector, side: i64| if side > 0 { axis } else { -axis };
        let (end, face) = (outward(along, own.x), outward(across, own.y));
        if beyond.x > 0 && beyond.y > 0 {
            let (distance, way) = beyond.polar();
            (distance, end * way.x + face * way.y)
        } else if beyond.x > beyond.y {
            (beyond.x, end)
        } else {
            (beyond.y, face)
        }
    }

    /// Visits the gaps to another of up to `reach`. Returns no more than the narrowest.
    #[inline]
    pub fn meet(&self, other: &Self, reach: i64, mut visit: impl FnMut(Near)) -> i64 {
        if self.is_box && other.is_box {
            return self.meet_box(other, reach, &mut visit);
        }
        let (disc, rest) = if self.is_box { (other, self) } else { (self, other) };
        let (distance, normal) = rest.nearest(disc.centre);
        let gap = distance - disc.half.x;
        if gap <= reach {
            let near = Near { key: 0, point: disc.centre - normal * disc.half.x, normal, gap };
            visit(if self.is_box { near.flipped() } else { near });
        }
        gap
    }

    /// The same for all that lies behind a line, which is `distance` from its centre.
    pub fn meet_plane(
        &self,
        normal: Vector,
        distance: i64,
        reach: i64,
        mut visit: impl FnMut(Near),
    ) -> i64 {
        let corners = match self.is_box {
            true => self.face_against(normal).map(Some),
            false => [Some(-normal * self.half.x), None],
        };
        for (key, arm) in (0..).zip(corners.into_iter().flatten()) {
            let gap = distance + arm.dot(normal);
            if gap <= reach {
                visit(Near { key, point: self.centre + arm, normal, gap });
            }
        }
        distance - self.extent(normal)
    }

    /// The ends of the side of a box that faces most against a direction, as offsets from its
    /// centre, in order along a quarter turn from that direction.
    #[inline]
    fn face_against(&self, normal: Vector) -> [Vector; 2] {
        let (own, [along, across]) = (self.rotation.turn_back(normal), self.axes());
        let (middle, half) = match own.x.abs() > own.y.abs() {
            true => (along * self.half.x, across * self.half.y),
            false => (across * self.half.y, -along * self.half.x),
        };
        let is_behind = (if own.x.abs() > own.y.abs() { own.x } else { own.y }) > 0;
        if is_behind { [-middle - half, half - middle] } else { [middle + half, middle - half] }
    }

    /// The side of a box from which another is furthest: that gap, the side's outward direction,
    /// its distance from the centre, and half of its length.
    #[inline(always)]
    fn best_side(&self, other: &Self, [cos, sin]: [i64; 2]) -> (i64, Vector, [i64; 2]) {
        let own = self.rotation.turn_back(other.centre - self.centre);
        let spread = |x: i64, y: i64| Vector { x, y }.dot(other.half);
        let gaps =
            own.map(i64::abs) - self.half - Vector { x: spread(cos, sin), y: spread(sin, cos) };
        let ([along, across], Vector { x, y }) = (self.axes(), self.half);
        match gaps.x > gaps.y {
            true => (gaps.x, if own.x > 0 { along } else { -along }, [x, y]),
            false => (gaps.y, if own.y > 0 { across } else { -across }, [y, x]),
        }
    }

    /// One box gives a face, and the nearest side of the other is cut to the length of that.
    fn meet_box(&self, other: &Self, reach: i64, visit: &mut impl FnMut(Near)) -> i64 {
        let Vector { x: cos, y: sin } = self.rotation.turn_back(other.rotation.0).map(i64::abs);
        let (mine, theirs) = (self.best_side(other, [cos, sin]), other.best_side(self, [cos, sin]));
        let is_mine = mine.0 > theirs.0 + CLEARLY;
        let ((gap, normal, [depth, half]), face, side) =
            if is_mine { (mine, self, other) } else { (theirs, other, self) };
        if gap > reach {
            return gap;
        }
        // In the frame of the face: x runs along it, and y is the height above it.
        let (tangent, offset) = (normal.turned(), side.centre - face.centre);
        let [from, to] = side.face_against(normal).map(|arm| Vector {
            x: (offset + arm).dot(tangent),
            y: (offset + arm).dot(normal) - depth,
        });
        let is_slow = reach < self.half.x.min(self.half.y);
        if (to.x + half).min(half - from.x) < SEAM && is_slow {
            return gap;
        }
        let cut = |end: Vector| match end.x.clamp(-half, half).clamp(from.x, to.x.max(from.x)) {
            x if x == end.x => end,
            x => {
                let share = ((x - from.x) << 24) / (to.x - from.x).max(1);
                Vector { x, y: from.y + times(to.y - from.y, share) }
            }
        };
        for (key, end) in [(0, cut(from)), (1, cut(to))] {
            if end.y <= reach {
                let point = face.centre + tangent * end.x + normal * (end.y + depth);
                let near = Near { key: key ^ u32::from(is_mine), point, normal, gap: end.y };
                visit(if is_mine { near.flipped() } else { near });
            }
        }
        gap
    }
}
