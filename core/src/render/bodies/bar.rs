//! A straight, anti-aliased bar at any angle: walls, springs and lines.

use super::{Band, PIXEL, blend, middle};
use crate::Rgb;

/// Draws a box `half` wide on each side of a line. `paint` gives the colour and the cover at a
/// distance along the line and a height above it.
#[inline(always)]
pub fn bar(
    band: &mut Band<'_>,
    ends: [[i32; 2]; 2],
    half: i32,
    paint: impl Fn(i32, i32) -> (Rgb, i32),
) {
    // From left to right, so that a quarter turn back is always up.
    let [[x, y], [far_x, far_y]] = [ends[0].min(ends[1]), ends[0].max(ends[1])];
    let (run, rise) = (i64::from(far_x - x), i64::from(far_y - y));
    let length = (run * run + rise * rise).isqrt().max(1);
    let (cos, sin) = ((run << 20) / length, (rise << 20) / length);
    let reach = half + PIXEL / 2;
    // Where a row meets the line and how much of the row is near it, unless the line is level.
    let crossing = (sin != 0).then(|| ((cos << 8) / sin, (i64::from(reach) << 20) / sin.abs()));
    let (leftmost, rightmost) = (i64::from(x - reach), i64::from(far_x + reach));
    for row in band.rows_within(y.min(far_y) - reach, y.max(far_y) + reach) {
        let down = i64::from(middle(row) - y);
        let [left, right] = crossing.map_or([leftmost, rightmost], |(slope, near)| {
            let (meet, near) = (i64::from(x) + ((down * slope) >> 8), near + (down.abs() >> 8));
            [meet - near, meet + near].map(|edge| edge.clamp(leftmost, rightmost))
        });
        let (first, pixels) = band.span(row, left as i32, right as i32);
        let across = i64::from(first - x);
        let (mut along, mut up) = (across * cos + down * sin, across * sin - down * cos);
        for pixel in pixels {
            let (distance, height) = ((along >> 20) as i32, (up >> 20) as i32);
            let inside = distance.min(length as i32 - distance).min(half - height.abs());
            if inside > -PIXEL / 2 {
                let (color, cover) = paint(distance, height);
                blend(pixel, color, cover.min(inside + PIXEL / 2));
            }
            (along, up) = (along + (cos << 8), up + (sin << 8));
        }
    }
}
