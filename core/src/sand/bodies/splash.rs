//! What a fast particle does to liquid that flows. To the flow it is a wall that stands still, so
//! the liquid that it parts at a surface is given its speed here.

use super::super::cell::{Cell, Velocity};
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::super::{CELL_A_TICK, Gravity};
use super::{HALF, TOUCH, area, middle, near, near_where};
use crate::TICKS_PER_SECOND;
use crate::bodies::rig::Particle;
use crate::math::{Cells, Unit, Vec2};

/// A slower particle only makes room for itself. In cells a second.
const SPLASHING: Cells = Cells::lit("45");

/// The speed that stands for one unit of a cell's velocity.
const UNIT: i32 = TICKS_PER_SECOND as i32 / CELL_A_TICK;

/// The direction of a disc that is fast enough to splash.
pub fn heading(particle: &Particle) -> Option<Vec2> {
    (particle.velocity().length() >= SPLASHING && !particle.is_beam())
        .then(|| particle.velocity().with_length(Unit::ONE))
}

/// The direction from a particle's path to a place at an offset from it.
pub fn aside(offset: Vec2, ahead: Vec2) -> Vec2 {
    (offset - ahead * Cells::saturating_from_num(offset.dot(ahead))).with_length(Unit::ONE)
}

pub fn splash<V: Version>(particle: &Particle, grid: &mut Grid<'_, V>, gravity: &Gravity) {
    let (centre, radius, velocity) = (particle.position(), particle.radius(), particle.velocity());
    let is_at_surface =
        |_: &Vec2| near_where(grid, centre, radius + TOUCH, Tag::is_gas).next().is_some();
    let Some(ahead) = heading(particle).filter(is_at_surface) else { return };
    // A light particle has too little momentum to part as much.
    let (mass, area) = (particle.mass().to_bits(16).min(1 << 40), area(particle));
    let share = Unit::from_bits(((mass << 16) / (mass + area / 2).max(1)) as i32);
    let reach = radius + radius / 2 + TOUCH;
    for (x, y) in near(grid.size, centre, reach) {
        let (index, offset) = (grid.index(x, y), middle(x, y) - centre);
        if !grid.tags[index].is(Matter::Liquid) || offset.length() > reach {
            continue;
        }
        let Vec2 { x, y } =
            (aside(offset, ahead) - ahead * HALF) * (velocity.length() * share / (2 * UNIT));
        let (thrown, old) = (
            gravity.to_frame((x.round().to_num(), y.round().to_num())),
            Velocity::of(grid.words[index]),
        );
        if offset.dot(ahead) > 0
            && thrown.down.abs() + thrown.side.abs() > old.down.abs() + old.side.abs()
        {
            grid.set(index, Cell { spare: thrown.bits() as u16, ..grid.get(index) });
        }
    }
}
