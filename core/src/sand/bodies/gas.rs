//! What gas does to a particle: a difference of pressure pushes it, and so does a strong wind.

use super::super::air::{Air, ONE};
use super::super::grid::Grid;
use super::super::pressure::{ATMOSPHERE, Spring};
use super::super::tag::Tag;
use super::super::version::Version;
use super::{Bodies, near, near_where};
use crate::TICKS_PER_SECOND;
use crate::bodies::rig::Particle;
use crate::math::{Cells, Vec2};
use crate::rigid::{Shape, Vector};

/// What an atmosphere on one cell gives to a mass of 1 in a tick, in cells a tick.
const THRUST: i64 = 64;

/// The pressure of a wind of a cell a tick. It grows with the square.
const GALE: i64 = ATMOSPHERE as i64 / 2048;

/// A pocket pushes as it would after so many ticks of the particle's present speed. Otherwise a
/// light one would rattle on it.
const LOOK_AHEAD: i64 = 2;

/// Gas pushes nothing faster than this, in cells a tick.
const FASTEST: i64 = 8;

const HALF: i64 = crate::rigid::ONE / 2;

/// The least difference of pressure that a beam feels where it does not fit snugly.
const BURST: i64 = ATMOSPHERE as i64 / 8;

/// The most pockets that wheels leave open.
const MOST_VENTED: usize = 64;

/// The steps along x and y.
const AXES: [(i32, i32); 2] = [(1, 0), (0, 1)];

/// The first place from one on that is not covered, if it is within the reach of a particle.
fn past<V: Version>(
    grid: &Grid<'_, V>,
    particle: &Particle,
    (x, y): (i32, i32),
    (dx, dy): (i32, i32),
) -> Option<(i32, i32)> {
    let places = (1..2 * particle.radius().to_num::<i32>() + 4).map(|n| (x + n * dx, y + n * dy));
    let mut places = places.map(|(x, y)| ((x, y), grid.tags[grid.index(x, y)]));
    places
        .find(|(_, tag)| *tag != Tag::COVERED)
        .filter(|(_, tag)| tag.is_gas())
        .map(|(place, _)| place)
}

impl Bodies<'_> {
    /// Hands the gas of the places that particles have covered to the cells ahead of them.
    pub(in super::super) fn sweep_gas<V: Version>(&self, grid: &mut Grid<'_, V>) {
        for particle in self.rig.particles() {
            let Vec2 { x: vx, y: vy } = particle.velocity();
            let (across, down) =
                ((if vx < 0 { -1 } else { 1 }, 0), (0, if vy < 0 { -1 } else { 1 }));
            let ways =
                if vx.unsigned_abs() > vy.unsigned_abs() { [across, down] } else { [down, across] };
            for place in near(grid.size, particle.position(), particle.radius()) {
                let index = grid.index(place.0, place.1);
                if grid.tags[index] == Tag::COVERED && grid.amounts[index] != 0 {
                    let ahead = ways.into_iter().find_map(|way| past(grid, particle, place, way));
                    grid.move_gas(index, ahead.map_or(index, |(x, y)| grid.index(x, y)));
                }
            }
        }
    }

    pub(in super::super) fn feel_gas<V: Version>(&mut self, grid: &Grid<'_, V>, air: &Air<'_>) {
        if air.is_asleep() && !air.pockets.has_closed() {
            return;
        }
        // In the plane a cart would shut gas in under itself, and ride on that. Gas gets round wheels.
        let mut vented = heapless::Vec::<_, MOST_VENTED>::new();
        for wheel in self.rig.wheels() {
            let around =
                near_where(grid, wheel.position(), wheel.radius() + Cells::ONE, Tag::is_gas);
            for Spring { id, .. } in around.filter_map(|place| air.pockets.spring(place)) {
                if !vented.contains(&id) {
                    let _has_room = vented.push(id);
                }
            }
        }
        let gas = |place| {
            air.pockets.spring(place).filter(|it| !vented.contains(&it.id)).unwrap_or(Spring::SKY)
        };
        for particle in self.rig.particles_mut().iter_mut().filter(|particle| !particle.is_pinned())
        {
            let [x, y] = [0, 1].map(|axis| push(particle, grid, air, &gas, axis));
            particle.kick(Vec2::new(x, y));
        }
    }
}

/// Whether a beam lies between two solids, on both sides along a step, as a piston does.
fn is_snug<V: Version>(shape: &Shape, grid: &Grid<'_, V>, across: (i32, i32)) -> bool {
    let way = Vector::whole(across);
    [1, -1].into_iter().all(|side| {
        let Vector { x, y } = shape.centre + way * (side * (shape.extent(way) + 3 * HALF / 2));
        let tag = grid.find((x >> 24) as i32, (y >> 24) as i32).map(|index| grid.tags[index]);
        tag.is_none_or(Tag::is_solid)
    })
}

/// The velocity that a particle gains along an axis. Only lines with gas at both ends count.
fn push<V: Version>(
    particle: &Particle,
    grid: &Grid<'_, V>,
    air: &Air<'_>,
    gas: &dyn Fn((i32, i32)) -> Spring,
    axis: usize,
) -> Cells {
    let ((dx, dy), centre, ticks) = (AXES[axis], particle.position(), i64::from(TICKS_PER_SECOND));
    let middle = [centre.x, centre.y][axis].to_num::<i32>();
    let speed = i64::from([particle.velocity().x, particle.velocity().y][axis].to_bits()) / ticks;
    let covered = near_where(grid, centre, particle.radius(), |tag| tag == Tag::COVERED);
    let (sliver, shape) = (4 * particle.radius().to_num::<u32>(), particle.shape());
    let is_under =
        |x, y| shape.at_least(super::middle(x, y).into()) <= (HALF - shape.half.y).max(0);
    // One cell of each line that crosses it.
    let is_first = |&(x, y): &(i32, i32)| match shape.is_box {
        true => is_under(x, y) && !is_under(x - dx, y - dy),
        false => [x, y][axis] == middle,
    };
    let (mut pressure, mut width, mut stiffness) = (0, 0, 0);
    for place in covered.filter(is_first) {
        let ends = [(-dx, -dy), (dx, dy)].map(|way| past(grid, particle, place, way));
        let [Some(before), Some(behind)] = ends else { continue };
        let [a, b] = [before, behind].map(gas);
        // The cells that it has just left in a liquid are a vacuum, until the liquid follows.
        if [a, b].iter().any(|gas| gas.id != 0 && gas.volume < sliver) {
            continue;
        }
        // Still air does not slow it, as it does not without the air.
        let gale = |place, sign: i64| {
            let wind = sign * i64::from(air.wind(place)[axis]);
            wind.max(0) * (wind - sign * speed / 64).max(0) * GALE / i64::from(ONE * ONE)
        };
        pressure += i64::from(a.pressure - b.pressure) + gale(before, 1) - gale(behind, -1);
        if a.id != b.id {
            (width, stiffness) = (width + 1, stiffness + i64::from(a.stiffness() + b.stiffness()));
        }
    }
    // Gas that a loose plank shuts in as it falls would get round it. Only a burst lifts one.
    let is_burst = pressure.abs() > BURST * width && pressure.signum() * speed >= 0;
    if shape.is_box && width > 0 && !is_burst && !is_snug(&shape, grid, (dy, dx)) {
        return Cells::ZERO;
    }
    let damping = i128::from(THRUST * LOOK_AHEAD * width) * i128::from(stiffness);
    let force = (i128::from(THRUST * pressure) << 16) - damping * i128::from(speed);
    let change = force / (i128::from(particle.mass().to_bits(16)) + damping).max(1);
    let [least, most] = [((-FASTEST << 16) - speed).min(0), ((FASTEST << 16) - speed).max(0)];
    Cells::from_bits(
        (change.clamp(least.into(), most.into()) as i64 * ticks)
            .clamp(i32::MIN.into(), i32::MAX.into()) as i32,
    )
}
