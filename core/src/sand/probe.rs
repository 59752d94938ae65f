//! How near a point is to a shape of cells. The shape is the lines that join the middles of
//! neighbours, half a cell thick on every side, so its flat sides are smooth.

use crate::rigid::{ONE, Vector, round};

type Place = (i32, i32);

/// A corner is this much further in than the sides that meet at it, so that nothing catches on it
/// that only slides by. A point this near to the end of a side still counts as beside it.
const CHAMFER: i64 = ONE / 8;

/// A part of a shape that is nearer to a point than all round it.
pub struct Feature {
    /// Toward the point.
    pub normal: Vector,
    /// From the line through the middles.
    pub distance: i64,
    /// Which way it faces, from 0 to 8. It is even for a corner.
    pub facing: u32,
}

/// Visits the features within some distance of a point.
#[inline(always)]
pub fn probe(
    is_solid: impl Fn(Place) -> bool,
    point: Vector,
    within: i64,
    mut visit: impl FnMut(Feature),
) {
    let (x, y) = point.rounded();
    for column in round(point.x - within + ONE / 2)..round(point.x + within + ONE / 2) {
        for row in round(point.y - within + ONE / 2)..round(point.y + within + ONE / 2) {
            if !is_solid((column, row)) {
                continue;
            }
            let offset = point - Vector::whole((column, row));
            let toward = |part: i64| if part < 0 { -1 } else { 1 };
            let joined = [
                is_solid((column + toward(offset.x), row)),
                is_solid((column, row + toward(offset.y))),
            ];
            if joined[0] && column != x || joined[1] && row != y {
                continue;
            }
            let part = |part: i64, is_joined: bool| {
                if is_joined || part.abs() < CHAMFER { 0 } else { part }
            };
            let away = Vector { x: part(offset.x, joined[0]), y: part(offset.y, joined[1]) };
            let (normal, distance) = match (away.x, away.y) {
                (0, 0) => (way_out(&is_solid, (x, y), offset), 0),
                (0, part) | (part, 0) => (away.map(|part| part.signum() * ONE), part.abs()),
                _ => {
                    let length = away.length();
                    (away.map(|part| part * ONE / length), length + CHAMFER)
                }
            };
            if distance <= within && normal != Vector::ZERO {
                visit(Feature {
                    normal,
                    distance,
                    facing: (3 * normal.x.signum() + normal.y.signum() + 4) as u32,
                });
            }
        }
    }
}

/// For a point that is buried: toward the open cells round it, if there are any.
#[cold]
fn way_out(is_solid: impl Fn(Place) -> bool, place: Place, offset: Vector) -> Vector {
    let open = (-2..=2)
        .flat_map(|x| (-2..=2).map(move |y| (place.0 + x, place.1 + y)))
        .filter(|&near| !is_solid(near));
    match open.map(|near| Vector::whole(near) - Vector::whole(place)).reduce(|sum, way| sum + way) {
        Some(Vector::ZERO) => offset.unit(),
        sum => sum.unwrap_or_default().unit(),
    }
}
