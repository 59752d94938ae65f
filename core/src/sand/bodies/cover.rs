//! Makes room for the bodies: covers the air under them, and pushes other loose cells out.

use core::ops::Range;

use super::super::cell::{Cell, Velocity};
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::motion::CELL_A_TICK;
use super::super::tag::Tag;
use super::super::version::Version;
use super::super::{Brush, Gravity, Point, Shape};
use super::{Bodies, HALF, cells_between, middle, near};
use crate::TICKS_PER_SECOND;
use crate::bodies::Rig;
use crate::math::{Cells, Vec2};

/// The most cells that one is pushed past.
const FURTHEST: i32 = 128;

/// The most cells that a grain falls in a tick.
const FALL: i32 = 6;

/// The indices in which the covers are lifted at the end of the tick.
pub struct Covered(Range<usize>);

impl Covered {
    pub(super) fn lift<V: Version>(self, grid: &mut Grid<'_, V>) {
        if let Some(tags) = grid.tags.get_mut(self.0) {
            tags.iter_mut()
                .for_each(|tag| *tag = if *tag == Tag::COVERED { Tag::AIR } else { *tag });
        }
    }
}

/// How a part pushes the cells that it overlaps.
struct Push<'p> {
    /// The way out for a cell at a place.
    outward: &'p dyn Fn(Vec2) -> Vec2,
    /// Whether a cell is under this very part.
    holds: &'p dyn Fn(i32, i32) -> bool,
    /// In cells a second.
    speed: Cells,
    /// Whether it may be elsewhere in the next tick.
    moves: bool,
}

/// Calls `visit` for every cell under a part.
fn each_cell<V: Version>(
    rig: &Rig<'_>,
    grid: &mut Grid<'_, V>,
    gravity: &Gravity,
    visit: &mut dyn FnMut(&mut Grid<'_, V>, Point, &Push<'_>),
) {
    let up = Vec2::new(Cells::from_num(-gravity.down.0), Cells::from_num(-gravity.down.1));
    for wall in rig.walls() {
        let ([least, most], margin) = (wall.bounds(), Vec2::new(HALF, HALF));
        let holds =
            &|x, y| wall.distance(middle(x, y)) <= (HALF - wall.thickness() / 2).max(Cells::ZERO);
        let [columns, rows] = cells_between(grid.size, least - margin, most + margin);
        for x in columns {
            let mut y = rows.start;
            while y < rows.end {
                if holds(x, y) {
                    visit(
                        grid,
                        Point { x, y },
                        &Push { outward: &|_| up, holds, speed: Cells::ZERO, moves: false },
                    );
                }
                y += wall.distance(middle(x, y)).to_num::<i32>().max(1);
            }
        }
    }
    for particle in rig.particles() {
        let (centre, radius) = (particle.position(), particle.radius());
        let holds =
            &|x, y| (middle(x, y) - centre).dot(middle(x, y) - centre) <= radius.wide_mul(radius);
        let push = Push {
            outward: &|place| place - centre,
            holds,
            speed: particle.velocity().length(),
            moves: true,
        };
        near(grid.size, centre, radius)
            .filter(|&(x, y)| holds(x, y))
            .for_each(|(x, y)| visit(grid, Point { x, y }, &push));
    }
    let push = Push { outward: &|_| up, holds: &|_, _| false, speed: Cells::ZERO, moves: true };
    for spring in rig.springs() {
        let [a, b] = spring.ends().map(|end| rig.particles()[end].position());
        let [a, b] = [a, b].map(|end| Point { x: end.x.to_num(), y: end.y.to_num() });
        for (x, rows) in Shape::Line(a, b, Brush { size: 1, square: true }).spans(grid.size) {
            for y in rows {
                // A spring is a net: it holds powder, and lets liquids and gases through.
                let above =
                    |cells: i32| grid.find(x - gravity.down.0 * cells, y - gravity.down.1 * cells);
                if (0..=FALL)
                    .map_while(above)
                    .any(|index| grid.kind(index).matter == Matter::Powder)
                {
                    visit(grid, Point { x, y }, &push);
                }
            }
        }
    }
}

impl Bodies<'_> {
    /// Starts a tick.
    pub(in crate::sand) fn cover<V: Version>(
        &self,
        grid: &mut Grid<'_, V>,
        gravity: &Gravity,
    ) -> Covered {
        let (mut first, mut end, mut crowded) = (usize::MAX, 0, false);
        each_cell(&self.rig, grid, gravity, &mut |grid, Point { x, y }, push| {
            let index = grid.index(x, y);
            (first, end) = (first.min(index), end.max(index + 1));
            match grid.tags[index].unmarked() {
                tag if tag == Tag::AIR => grid.tags[index] = Tag::COVERED,
                tag => crowded |= !tag.is_solid(),
            }
            if push.moves {
                grid.touch(index);
            }
        });
        // Only now is it known which air is free.
        if crowded {
            each_cell(&self.rig, grid, gravity, &mut |grid, place, push| {
                displace(grid, gravity, place, push);
                // Powder that has just been pushed onto a spring makes it cover more. Rules 1 does
                // not count those cells, which stay covered until a later range holds them.
                if !V::LEAVES_COVERS {
                    let index = grid.index(place.x, place.y);
                    (first, end) = (first.min(index), end.max(index + 1));
                }
            });
        }
        Covered(first..end)
    }
}

/// The cells from one on in a direction, one axis at a time so that no wall is crossed.
fn ray(start: Point, (dx, dy): (i32, i32)) -> impl Iterator<Item = Point> {
    (1..=FURTHEST).map(move |step| match dx != 0 && dy != 0 {
        true => Point { x: start.x + dx * (step / 2), y: start.y + dy * (step - step / 2) },
        false => Point { x: start.x + dx * step, y: start.y + dy * step },
    })
}

/// Shoves a loose cell, and the row of cells behind it, toward the nearest free air.
fn displace<V: Version>(grid: &mut Grid<'_, V>, gravity: &Gravity, start: Point, push: &Push<'_>) {
    let origin = grid.index(start.x, start.y);
    let tag = grid.tags[origin];
    if tag.is_solid() {
        return;
    }
    let outward = (push.outward)(middle(start.x, start.y));
    let flows = grid.version.kind(tag).matter != Matter::Powder;
    let cost = |way: (i32, i32)| {
        let inward = Vec2::new(Cells::from_num(way.0), Cells::from_num(way.1)).dot(outward) < 0;
        // A fluid may go round the body, into the gap that it leaves behind.
        if inward && !(flows && (push.holds)(start.x, start.y)) {
            return None;
        }
        for (steps, at) in (1..).zip(ray(start, way)) {
            match grid.tags[grid.index(at.x, at.y)].bare() {
                tag if tag == Tag::AIR && !(push.holds)(at.x, at.y) => return Some(steps),
                tag if tag == Tag::COVERED && (push.holds)(at.x, at.y) => {}
                tag if tag.is_solid() => return None,
                _ => {}
            }
        }
        None
    };
    // Each cell tries left and right in another order, so that neither is favoured.
    let turn = if (start.x ^ start.y) & 1 == 0 { 1 } else { -1 };
    let ways =
        [(0, -1), (turn, -1), (-turn, -1), (turn, 0), (-turn, 0), (turn, 1), (-turn, 1), (0, 1)];
    let Some((steps, way)) =
        ways.into_iter().filter_map(|way| Some((cost(way)?, way))).min_by_key(|&(steps, _)| steps)
    else {
        return;
    };
    let mut last = origin;
    for at in ray(start, way).take(steps).filter(|at| !(push.holds)(at.x, at.y)) {
        last = grid.index(at.x, at.y);
        grid.swap(origin, last);
        grid.touch(last);
    }
    grid.tags[origin] = Tag::COVERED;
    grid.touch(origin);
    let speed = push.speed.to_num::<i32>() * CELL_A_TICK / TICKS_PER_SECOND as i32;
    if speed >= CELL_A_TICK && !grid.tags[last].is_gas() {
        // What an impact digs out flies up and away.
        let away = gravity.to_frame((outward.x.signum().to_num(), outward.y.signum().to_num()));
        let scatter = 2 + (crate::math::mix(grid.key(last)) & 3) as i32;
        let velocity =
            Velocity { down: -speed * scatter / 8, side: away.side * speed * (7 - scatter) / 8 };
        grid.set(last, Cell { spare: velocity.bits() as u16, ..grid.get(last) });
    }
}
