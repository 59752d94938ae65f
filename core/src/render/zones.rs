//! Marks the places of a challenge: where its tools may be used, and what its goals are about.

use alloc::vec::Vec;

use super::Camera;
use crate::challenge::{Challenge, Zone};
use crate::math::{Cells, Vec2};
use crate::{Rgb, Size};

const ALLOWED: Rgb = Rgb::hex(0xff_c860);
const GOAL: Rgb = Rgb::hex(0x60_f090);

/// Draws over rows of pixels, the first of which is row `top`.
pub(super) fn draw(
    challenge: &Challenge,
    world: Size,
    camera: &Camera,
    (width, top): (usize, u32),
    pixels: &mut [Rgb],
) {
    let allowed = challenge.allowances().filter_map(|(it, _)| Some((it.zone?, ALLOWED)));
    let goals =
        challenge.goals().filter(|it| !it.is_kept).filter_map(|it| Some((it.zone(world)?, GOAL)));
    let mut drawn = Vec::new();
    for (zone @ Zone { first, last }, color) in allowed.chain(goals) {
        if drawn.contains(&zone) {
            continue;
        }
        drawn.push(zone);
        let corner = |x: i32, y: i32| {
            let Vec2 { x, y } = camera
                .project(Vec2::new(Cells::saturating_from_num(x), Cells::saturating_from_num(y)));
            [x, y].map(|along| along.saturating_round().to_num::<i32>())
        };
        let ([left, upper], [right, lower]) =
            (corner(first.x, first.y), corner(last.x + 1, last.y + 1));
        let rows = (top as i32..)
            .zip(pixels.chunks_mut(width))
            .filter(|row| (upper..lower).contains(&row.0));
        for (y, row) in rows {
            for x in left.max(0)..right.min(width as i32) {
                let is_edge = x == left || x == right - 1 || y == upper || y == lower - 1;
                let pixel = &mut row[x as usize];
                // Dotted, so that it is not taken for a wall.
                *pixel = pixel.mix(color, if is_edge && (x + y) % 2 == 0 { 104 } else { 10 });
            }
        }
    }
}
