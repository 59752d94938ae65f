//! The tools that are dragged out between two places: beam, rope and jelly.

use super::Bench;
use super::palette::Tool;
use super::pick::{self, Spot};
use crate::bodies::Rig;
use crate::bodies::rig::{AUTO, Chain, Edit, End, Lattice, Launch, Template, Trait};
use crate::math::{Cells, Decimal, Vec2};

pub(super) const TIMBER: Template = Template::named("timber");
pub(super) const LINK: Template = Template::named("link");
pub(super) const FLESH: Template = Template::named("flesh");
pub(super) const GEL: Template = Template::named("gel");

/// Beyond these, links and squares grow instead, so that one gesture has a bounded cost.
const MOST_LINKS: i32 = 60;
const MOST_SQUARES: i32 = 12;

/// The two places that a click stands for, which give a part of an everyday size.
pub(super) fn usual_span(tool: Tool, rig: &Rig<'_>, pen: Vec2) -> [Vec2; 2] {
    let offsets = match tool {
        Tool::Beam => [(-14, 0), (14, 0)],
        Tool::Rope => [(0, 0), (0, 20)],
        _ => [(-6, -6), (6, 6)],
    };
    offsets.map(|(x, y)| pick::inside(rig, pen + Vec2::new(Cells::from_num(x), Cells::from_num(y))))
}

fn launch(template: Template) -> Launch {
    Launch { make: template.into(), ..Launch::default() }
}

pub(super) fn beam([from, to]: [Vec2; 2]) -> Edit {
    Edit::Beam(from.into(), to.into(), launch(TIMBER))
}

/// What the end of a rope at a place holds on to, and exactly where.
pub(super) fn rope_end(place: Vec2, pixel: Cells, bench: &dyn Bench) -> (End, Vec2) {
    let rig = bench.rig();
    if let Some(spot) = pick::body_at(rig, place, pixel).map(|body| Spot::on(body, place)) {
        return (End::Body(spot.body), spot.place(rig).unwrap_or(place));
    }
    // A pointer in a terminal reaches only every other row of pixels.
    let (corner, reach) = (pick::far_corner(rig), pixel.saturating_mul_int(2));
    let border = place.x.min(place.y).min(corner.x - place.x).min(corner.y - place.y);
    let is_held = border <= reach
        || rig.walls().any(|wall| wall.distance(place) <= pixel)
        || bench.is_solid(place);
    (if is_held { End::World } else { End::Free }, place)
}

pub(super) fn rope(rig: &Rig<'_>, [(a, from), (b, to)]: [(End, Vec2); 2], breaks: Decimal) -> Edit {
    let thickness = rig.template(LINK).get(Trait::Thickness).to_cells();
    let link = thickness.max(Cells::ONE).saturating_mul_int(3);
    let links = count((to - from).length(), link, MOST_LINKS);
    // One that is taut between two fixed places would pull on them without limit.
    let room = pick::far_corner(rig).y - from.y.max(to.y);
    let sag =
        if [a, b] == [End::World; 2] { (from.x.dist(to.x) / 16).min(room) } else { Cells::ZERO };
    let chain = Chain {
        places: [from.into(), to.into()],
        links,
        ends: [a, b],
        sag: sag.floor().into(),
        breaks: Some(breaks).filter(|&force| force != AUTO),
    };
    Edit::Chain(chain, launch(LINK))
}

/// A soft block that fills the box between two corners, and has at least one square.
pub(super) fn jelly(rig: &Rig<'_>, [a, b]: [Vec2; 2]) -> Edit {
    let radius = rig.template(FLESH).get(Trait::Radius).to_cells();
    let (spacing, corner) = (radius.saturating_mul_int(8) / 3, pick::far_corner(rig));
    let side = |a: Cells, b: Cells, world: Cells| {
        let length = (a.dist(b) - radius * 2).max(spacing).min(world);
        let first = (a.min(b) + radius).min(world - radius - length).max(Cells::ZERO);
        (first, first + length, count(length, spacing, MOST_SQUARES) + 1)
    };
    let ((left, right, columns), (top, bottom, rows)) =
        (side(a.x, b.x, corner.x), side(a.y, b.y, corner.y));
    let corners = [Vec2::new(left, top).into(), Vec2::new(right, bottom).into()];
    let (link, brace) = (Some(GEL), Some(GEL));
    Edit::Lattice(Lattice { corners, columns, rows, staggered: false, link, brace }, launch(FLESH))
}

/// How many pieces of at least a size make up a length, from 1 to `most`.
fn count(length: Cells, size: Cells, most: i32) -> u32 {
    length.saturating_div(size.max(Cells::DELTA)).to_num::<i32>().clamp(1, most) as u32
}
