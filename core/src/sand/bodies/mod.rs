//! The workshop's parts among the cells.
//!
//! For the length of a tick, the air under them is covered, so that cells treat them as solid.
//! Cells that they overlap are pushed aside and never destroyed. A particle has the heat capacity
//! of the cells that it covers, and its heat is part of the world's energy.

mod cover;
mod displace;
mod forces;
mod free_air;
#[cfg(feature = "air")]
mod gas;
mod immersed;
#[cfg(feature = "rules-2")]
mod loads;
#[cfg(feature = "rules-2")]
mod paddle;
mod splash;
#[cfg(feature = "rules-2")]
pub(super) mod terrain;

use core::ops::Range;

#[cfg(feature = "pieces")]
pub(super) use cover::each_wall_cell;

use super::cell::{COLDEST, Cell, HOTTEST, Heat, celsius};
use super::chemistry::Hit;
use super::grid::Grid;
use super::paint::heat_at;
use super::tag::Tag;
use super::version::Version;
use super::{Celsius, Gravity, Sand, motion, to_celsius};
use crate::bodies::rig::{Command, Particle};
use crate::bodies::{Body, Rig};
use crate::math::{Cells, Vec2, div_round};
use crate::rigid::Shape;
use crate::state::Source;
use crate::{Error, Machine, Setup, Size, Storage, TICKS_PER_SECOND};

/// The temperature of a particle whose `heat` is zero.
const ROOM: Heat = celsius(20);

/// How far outside a particle the middle of a cell that touches it can be.
const TOUCH: Cells = Cells::lit("1.25");

const HALF: Cells = Cells::lit("0.5");

/// The mass that one ray of a blast throws as fast as it does a cell.
const BLAST_MASS: i64 = 3;

/// The most heat of one particle in a snapshot. The hottest and largest has far less, and the
/// sum over all of them fits.
const MAX_HEAT: u64 = 1 << 48;

/// What the solids that particles run into may be more than, in a world with pieces.
#[cfg(feature = "rules-2")]
pub(crate) trait Footing {
    /// Whether the solid at a place is left for the pieces to stop a particle with.
    fn is_met_later(&self, particle: &Particle, place: (i32, i32)) -> bool;

    /// Hears of a particle that presses on a solid in a direction, at a speed and under a gravity.
    fn press(
        &mut self,
        particle: &Particle,
        place: (i32, i32),
        push: Vec2,
        speed: Cells,
        gravity: Vec2,
    );
}

pub(crate) struct Bodies<'a> {
    pub rig: Rig<'a>,
    /// Whether the rig has had a command since the world was cleared.
    pub(super) used: bool,
}

#[cfg_attr(not(feature = "events"), allow(clippy::elidable_lifetime_names))]
impl<'a> Sand<'a> {
    pub(crate) fn rig(&self) -> &Rig<'_> {
        with_simulation!(self, sand => &sand.bodies.rig)
    }

    #[cfg(feature = "events")]
    pub(crate) fn rig_mut(&mut self) -> &mut Rig<'a> {
        with_simulation!(mut self, sand => &mut sand.bodies.rig)
    }

    /// The particles among the cells, in order of creation, with their temperatures.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = (Body, Celsius)> {
        let rig = self.rig();
        rig.bodies().zip(rig.particles().map(|particle| to_celsius(temperature(particle))))
    }
}

/// The area, in 65,536ths of a cell.
fn area(particle: &Particle) -> i64 {
    if particle.is_beam() {
        return particle.area() >> 8;
    }
    (i64::from(particle.radius().to_bits()).pow(2) >> 16) * 355 / 113
}

/// The heat capacity, in cells.
fn capacity(particle: &Particle) -> i64 {
    div_round(area(particle), 1 << 16).max(1)
}

pub(crate) fn temperature(particle: &Particle) -> Heat {
    (i64::from(ROOM) + particle.heat / capacity(particle)).clamp(COLDEST.into(), HOTTEST.into())
        as Heat
}

/// The middle of a cell.
fn middle(x: i32, y: i32) -> Vec2 {
    let half = |part: i32| Cells::from_num(part) + HALF;
    Vec2::new(half(x), half(y))
}

/// The cells of the world whose middles may be within `reach` of a place.
fn near(world: Size, place: Vec2, reach: Cells) -> impl Iterator<Item = (i32, i32)> + use<> {
    let [columns, rows] =
        cells_between(world, place - Vec2::new(reach, reach), place + Vec2::new(reach, reach));
    columns.flat_map(move |x| rows.clone().map(move |y| (x, y)))
}

/// Visits the cells of the world whose middles are within about `margin` of a shape, and no fewer.
fn each_cell_near(shape: &Shape, margin: i64, world: Size, mut visit: impl FnMut((i32, i32))) {
    let half = shape.extents().map(|part| part + margin);
    let [columns, rows] =
        cells_between(world, (shape.centre - half).into(), (shape.centre + half).into());
    for x in columns {
        let mut y = rows.start;
        while y < rows.end {
            let beyond = shape.at_least(middle(x, y).into()) - margin;
            if beyond <= 0 {
                visit((x, y));
            }
            y += ((beyond >> 24) as i32).max(1);
        }
    }
}

/// Those of them whose element is wanted. It passes quickly over runs of any other.
#[inline]
fn near_where<V: Version>(
    grid: &Grid<'_, V>,
    place: Vec2,
    reach: Cells,
    is_wanted: impl Fn(V::Tag) -> bool,
) -> impl Iterator<Item = (i32, i32)> {
    const RUN: usize = 16;
    let [columns, rows] =
        cells_between(grid.size, place - Vec2::new(reach, reach), place + Vec2::new(reach, reach));
    let (mut x, mut y) = (columns.start, rows.start);
    core::iter::from_fn(move || {
        while x < columns.end {
            let mut rest = &grid.tags[grid.index(x, y)..][..(y..rows.end).len()];
            while let [tag, ..] = *rest {
                if is_wanted(tag) {
                    y += 1;
                    return Some((x, y - 1));
                }
                let is_even = |run: &[V::Tag; RUN]| {
                    run.iter().fold(true, |all, other| all & (other.bare() == tag.bare()))
                };
                let passed = if rest.first_chunk().is_some_and(is_even) { RUN } else { 1 };
                (rest, y) = (&rest[passed..], y + passed as i32);
            }
            (x, y) = (x + 1, rows.start);
        }
        None
    })
}

/// The columns and the rows of the world that a box overlaps.
fn cells_between(world: Size, least: Vec2, most: Vec2) -> [Range<i32>; 2] {
    let range = |least: Cells, most: Cells, side: u32| {
        least.to_num::<i32>().max(0)..(most.to_num::<i32>() + 1).min(side as i32)
    };
    [range(least.x, most.x, world.width), range(least.y, most.y, world.height)]
}

impl<'a> Bodies<'a> {
    pub(super) fn new(setup: &Setup, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self { rig: Rig::new(setup, storage)?, used: false })
    }

    pub(super) fn clear(&mut self) {
        self.rig.clear();
        self.used = false;
    }

    pub(super) fn apply(&mut self, command: &Command) -> Result<(), Error> {
        let heat = command.temperature().map_or(Ok(ROOM), heat_at)?;
        let old = self.rig.particles().len();
        self.rig.apply(command)?;
        self.used = true;
        if self.rig.particles().len() > old {
            for particle in &mut self.rig.particles_mut()[old..] {
                particle.heat = i64::from(heat - ROOM) * capacity(particle);
            }
        }
        Ok(())
    }

    pub(super) fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        self.used = true;
        self.rig.load(source)?;
        match self.rig.particles().all(|particle| particle.heat.unsigned_abs() < MAX_HEAT) {
            true => Ok(()),
            false => Err(error!(Damaged, "the snapshot holds an impossible temperature")),
        }
    }

    /// The particles' heat above room temperature.
    pub(super) fn energy(&self) -> i64 {
        self.rig.particles().map(|particle| particle.heat).sum()
    }

    /// Throws the particle that a ray of a blast ended on.
    pub(super) fn take_hit(&mut self, Hit { place: (x, y), push, .. }: Hit) {
        let is_hit = |particle: &&mut Particle| particle.distance(middle(x, y)) <= TOUCH;
        if let Some(particle) = self.rig.particles_mut().iter_mut().find(is_hit) {
            let share = (BLAST_MASS << 32) / (particle.mass().to_bits(16) + (BLAST_MASS << 18));
            let speed =
                |part: i32| Cells::from_num(part * TICKS_PER_SECOND as i32 / motion::CELL_A_TICK);
            let gain = Vec2::new(speed(push.0), speed(push.1)) * Cells::from_bits(share as i32);
            particle.kick_at(middle(x, y), gain);
        }
    }

    /// Ends the cells' part of a tick: exchanges heat, and uncovers the air. Under rules 1 the rig
    /// moves too. Under rules 2 its tick only starts, since it may have to share that with pieces.
    pub(super) fn step<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        gravity: &Gravity,
        covered: cover::Covered,
        flows: bool,
        machine: &Machine<'_>,
    ) {
        if self.rig.has_particles() {
            if !V::BODIES_TURN {
                self.rig.leapfrog(gravity.vector, machine, &mut |particle| {
                    forces::apply(particle, grid, gravity);
                });
            }
            self.rig.particles_mut().iter_mut().for_each(|particle| conduct(particle, grid));
            if flows {
                self.rig.particles().for_each(|particle| splash::splash(particle, grid, gravity));
            }
            #[cfg(feature = "rules-2")]
            if V::BODIES_TURN {
                // Any cell round a body may have changed.
                self.rig.wake();
                self.rig.start_tick(gravity.vector, &mut |particle, body| {
                    loads::apply(particle, body, grid, gravity, flows);
                });
            }
        }
        covered.lift(grid, self.rig.has_particles());
    }
}

/// Exchanges heat with the cells that touch a particle, as with three neighbours each.
fn conduct<V: Version>(particle: &mut Particle, grid: &mut Grid<'_, V>) {
    let (centre, reach) = (particle.position(), particle.radius() + TOUCH);
    let (beam, size) = (particle.is_beam().then(|| particle.shape()), grid.size);
    let mut exchange = |(x, y): (i32, i32)| {
        let (index, offset) = (grid.index(x, y), middle(x, y) - centre);
        if grid.tags[index] >= Tag::COVERED || offset.dot(offset) > reach.wide_mul(reach) {
            return;
        }
        let (cell, kind) = (grid.get(index), grid.kind(index));
        let difference = temperature(particle) - kind.temperature(cell.word());
        let flow = difference * 3 * Heat::from(kind.conductivity) / 4096;
        if flow != 0 {
            particle.heat -= i64::from(flow);
            let warmed = Cell { heat: cell.heat + flow, ..cell };
            grid.turn(index, grid.elements().settled(warmed, (x ^ y) & 1 != 0));
        }
    };
    match beam {
        Some(beam) => each_cell_near(&beam, i64::from(TOUCH.to_bits()) << 8, size, exchange),
        None => near(size, centre, reach).for_each(&mut exchange),
    }
}
