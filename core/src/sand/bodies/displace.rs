//! Pushes a loose cell out from under a part, along the shortest of eight rays to free air.

use super::super::cell::{Cell, Velocity};
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::motion::CELL_A_TICK;
use super::super::tag::Tag;
use super::super::version::Version;
use super::super::{Gravity, Point};
use super::free_air::FreeAir;
use super::free_air::{FURTHEST, Ray};
use super::{middle, splash};
use crate::TICKS_PER_SECOND;
use crate::math::{Cells, Vec2, mix};

/// How a part pushes the cells that it overlaps.
pub struct Push<'p> {
    /// The way out for a cell at a place.
    pub outward: &'p dyn Fn(Vec2) -> Vec2,
    /// Whether a cell is under this very part.
    pub holds: &'p dyn Fn(i32, i32) -> bool,
    /// In cells a second.
    pub speed: Cells,
    /// Whether it may be elsewhere in the next tick.
    pub moves: bool,
    pub is_round: bool,
    /// Its direction if it parts fluids and leaves a crater, and how far it shoves them for that.
    pub parts: Option<(Vec2, i32)>,
    pub air: Option<&'p FreeAir>,
}

impl Ray {
    /// The steps to free air, if there is some within `most` and nothing solid before it.
    #[inline(always)]
    fn length<V: Version>(self, grid: &Grid<'_, V>, push: &Push<'_>, most: i32) -> Option<i32> {
        let index_at = |step: i32| grid.index(self.at(step).x, self.at(step).y);
        let (down, across) = (self.way.1 as isize, self.way.0 as isize * grid.stride as isize);
        let mut offsets =
            [if down == 0 { across } else { down }, if across == 0 { down } else { across }];
        let (tags, mut index) = (&*grid.tags, index_at(0));
        for step in 1..=most {
            index = index.wrapping_add_signed(offsets[0]);
            offsets = [offsets[1], offsets[0]];
            if tags[index].is_dense() {
                continue;
            }
            let is_held = || (push.holds)(self.at(step).x, self.at(step).y);
            match tags[index].bare() {
                tag if tag == Tag::AIR && !is_held() => return Some(step),
                tag if tag == Tag::COVERED && is_held() => {}
                tag if tag.is_solid() => return None,
                _ => {}
            }
        }
        None
    }
}

/// Shoves a loose cell, and the row of cells behind it, toward the nearest free air.
#[inline(never)]
pub fn displace<V: Version>(
    grid: &mut Grid<'_, V>,
    gravity: &Gravity,
    start: Point,
    push: &Push<'_>,
    is_plain: bool,
) {
    let origin = grid.index(start.x, start.y);
    let outward = (push.outward)(middle(start.x, start.y));
    let air = push.air.filter(|_| !is_plain);
    // A fluid may go round the body, into the gap that it leaves behind.
    let goes_round = grid.kind(origin).matter != Matter::Powder && (push.holds)(start.x, start.y);
    let aside = push.parts.filter(|_| goes_round).and_then(|(ahead, most)| {
        let aside = splash::aside(outward, ahead);
        shortest_ray(grid, start, &|way| 2 * way.dot(aside) > Cells::ONE, most, push, air)
    });
    let is_allowed = |way: Vec2| goes_round || way.dot(outward) >= 0;
    // A grain that a ball has plunged onto has no other way. A slow wheel climbs out over it.
    let last_resort = || {
        let plunges = push.is_round && push.speed >= TICKS_PER_SECOND;
        let may_go_round = V::BODIES_TURN && plunges && !goes_round;
        may_go_round.then(|| shortest_ray(grid, start, &|way| way.x != 0, FURTHEST, push, air))?
    };
    let Some((ray, steps)) = aside
        .or_else(|| shortest_ray(grid, start, &is_allowed, FURTHEST, push, air))
        .or_else(last_resort)
    else {
        return air.into_iter().for_each(|air| air.missed(grid));
    };
    let mut last = origin;
    for at in (1..=steps).map(|step| ray.at(step)).filter(|at| !(push.holds)(at.x, at.y)) {
        last = grid.index(at.x, at.y);
        grid.swap(origin, last);
        grid.touch_at(at.x, at.y);
    }
    grid.tags[origin] = Tag::COVERED;
    grid.touch_at(start.x, start.y);
    let speed = push.speed.to_num::<i32>() * CELL_A_TICK / TICKS_PER_SECOND as i32;
    if speed >= CELL_A_TICK && !grid.tags[last].is_gas() {
        // What an impact digs out flies up and away.
        let away = gravity.to_frame((outward.x.signum().to_num(), outward.y.signum().to_num()));
        let scatter = 2 + (mix(grid.key(last)) & 3) as i32;
        let velocity =
            Velocity { down: -speed * scatter / 8, side: away.side * speed * (7 - scatter) / 8 };
        grid.set(last, Cell { spare: velocity.bits() as u16, ..grid.get(last) });
    }
}

/// The first of the shortest, with its steps.
fn shortest_ray<V: Version>(
    grid: &Grid<'_, V>,
    start: Point,
    is_allowed: &dyn Fn(Vec2) -> bool,
    most: i32,
    push: &Push<'_>,
    air: Option<&FreeAir>,
) -> Option<(Ray, i32)> {
    let is_allowed =
        |&(x, y): &(i32, i32)| is_allowed(Vec2::new(Cells::from_num(x), Cells::from_num(y)));
    // Each cell tries left and right in another order, so that neither is favoured.
    let turn = if (start.x ^ start.y) & 1 == 0 { 1 } else { -1 };
    let ways =
        [(0, -1), (turn, -1), (-turn, -1), (turn, 0), (-turn, 0), (turn, 1), (-turn, 1), (0, 1)];
    let mut best = None;
    for ray in ways.into_iter().filter(is_allowed).map(|way| Ray { start, way }) {
        let most = best.map_or(most, |(_, steps)| steps - 1);
        if air.is_none_or(|air| air.may_be_on(ray, most)) {
            best = ray.length(grid, push, most).map(|steps| (ray, steps)).or(best);
        }
    }
    best
}
