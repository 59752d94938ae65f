//! Makes room for the bodies: covers the air under them, and pushes other loose cells out.

use core::ops::Range;

use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::sleep::Bands;
use super::super::tag::Tag;
use super::super::version::Version;
use super::super::{Brush, Gravity, Point, Shape};
use super::displace::{Push, displace};
use super::free_air::FURTHEST;
use super::free_air::FreeAir;
use super::{Bodies, HALF, cells_between, each_cell_near, middle, near, splash};
use crate::bodies::Rig;
use crate::bodies::rig::Wall;
use crate::math::{Cells, Vec2};
use crate::rigid::ONE;
use crate::{Machine, Size};

/// The most cells that a grain falls in a tick.
const FALL: i32 = 6;

/// The indices in which the covers are lifted at the end of the tick.
pub struct Covered(Range<usize>);

impl Covered {
    /// `may_be_left` says whether a gap can be without a part beside it in the next tick.
    pub(super) fn lift<V: Version>(self, grid: &mut Grid<'_, V>, may_be_left: bool) {
        let stride = grid.stride;
        for column in self.0.start / stride..self.0.end.div_ceil(stride) {
            let cells = self.0.start.max(column * stride)..self.0.end.min((column + 1) * stride);
            let mut has_gap = false;
            for tag in &mut grid.tags[cells] {
                has_gap |= *tag == Tag::COVERED;
                *tag = if *tag == Tag::COVERED { Tag::AIR } else { *tag };
            }
            // What waits to enter the gap must not fall asleep. Rules 1 lets it.
            if has_gap && may_be_left && !V::LEAVES_COVERS {
                grid.sleep.touched[column] = Bands::MAX;
            }
        }
    }
}

fn is_under(wall: &Wall, (x, y): (i32, i32)) -> bool {
    wall.distance(middle(x, y)) <= (HALF - wall.thickness() / 2).max(Cells::ZERO)
}

pub fn each_wall_cell(wall: &Wall, world: Size, mut visit: impl FnMut((i32, i32))) {
    let ([least, most], margin) = (wall.bounds(), Vec2::new(HALF, HALF));
    let [columns, rows] = cells_between(world, least - margin, most + margin);
    for x in columns {
        let mut y = rows.start;
        while y < rows.end {
            if is_under(wall, (x, y)) {
                visit((x, y));
            }
            y += wall.distance(middle(x, y)).to_num::<i32>().max(1);
        }
    }
}

/// Calls `visit` for every cell under a part.
fn each_cell<V: Version>(
    rig: &Rig<'_>,
    grid: &mut Grid<'_, V>,
    gravity: &Gravity,
    flows: bool,
    visit: &mut dyn FnMut(&mut Grid<'_, V>, Point, &Push<'_>),
) {
    let up = Vec2::new(Cells::from_num(-gravity.down.0), Cells::from_num(-gravity.down.1));
    for wall in rig.walls() {
        let holds = &|x, y| is_under(wall, (x, y));
        let push = Push {
            outward: &|_| up,
            holds,
            speed: Cells::ZERO,
            moves: false,
            is_round: false,
            parts: None,
            air: None,
        };
        each_wall_cell(wall, grid.size, |(x, y)| visit(grid, Point { x, y }, &push));
    }
    for beam in rig.particles().filter(|particle| particle.is_beam()) {
        let shape = beam.shape();
        let margin = (ONE / 2 - shape.half.x.min(shape.half.y)).max(0);
        let push = Push {
            outward: &|place| shape.nearest(place.into()).1.into(),
            holds: &|x, y| shape.at_least(middle(x, y).into()) <= margin,
            speed: beam.velocity().length(),
            moves: true,
            is_round: false,
            parts: None,
            air: Some(&FreeAir::around(grid.size, beam.position(), beam.radius())),
        };
        each_cell_near(&shape, margin, grid.size, |(x, y)| visit(grid, Point { x, y }, &push));
    }
    for particle in rig.particles().filter(|particle| !particle.is_beam()) {
        let (centre, radius) = (particle.position(), particle.radius());
        let holds = |x, y| {
            let part = |cell: i32, at: Cells| {
                i64::from((cell << 16) + HALF.to_bits() - at.to_bits()).pow(2)
            };
            part(x, centre.x) + part(y, centre.y) <= i64::from(radius.to_bits()).pow(2)
        };
        let push = Push {
            outward: &|place| place - centre,
            holds: &holds,
            speed: particle.velocity().length(),
            moves: true,
            is_round: true,
            parts: splash::heading(particle)
                .filter(|_| flows)
                .map(|ahead| (ahead, FURTHEST.min(6 * radius.to_num::<i32>() + 4))),
            air: Some(&FreeAir::around(grid.size, centre, radius)),
        };
        near(grid.size, centre, radius)
            .filter(|&(x, y)| holds(x, y))
            .for_each(|(x, y)| visit(grid, Point { x, y }, &push));
    }
    let push = Push {
        outward: &|_| up,
        holds: &|_, _| false,
        speed: Cells::ZERO,
        moves: true,
        is_round: false,
        parts: None,
        air: None,
    };
    for strung in rig.springs() {
        let [a, b] = strung.ends.map(|end| Point { x: end.x.to_num(), y: end.y.to_num() });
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
        flows: bool,
        machine: &Machine<'_>,
    ) -> Covered {
        let (mut first, mut end, mut crowded) = (usize::MAX, 0, false);
        each_cell(&self.rig, grid, gravity, flows, &mut |grid, Point { x, y }, push| {
            let index = grid.index(x, y);
            (first, end) = (first.min(index), end.max(index + 1));
            match grid.tags[index].unmarked() {
                tag if tag == Tag::AIR => grid.tags[index] = Tag::COVERED,
                tag => crowded |= !tag.is_solid(),
            }
            if push.moves {
                grid.touch_at(x, y);
            }
        });
        // Only now is it known which air is free.
        if crowded {
            each_cell(&self.rig, grid, gravity, flows, &mut |grid, place, push| {
                if !grid.tags[grid.index(place.x, place.y)].is_solid() {
                    displace(grid, gravity, place, push, machine.is_plain());
                }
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
