//! What cells do to a particle in a substep of rules 1: solids stop it, powders bear it up to
//! their strength and weigh on it, and liquids lift and slow it.

use super::super::Gravity;
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::tag::{MOVING, Tag};
use super::super::version::Version;
use super::immersed::{Immersed, VISCOSITY, Wetting};
use super::{middle, near_where};
use crate::TICKS_PER_SECOND;
use crate::bodies::rig::{Particle, SUBSTEPS};
use crate::math::{Cells, Unit, Vec2};

/// A substep, in seconds.
const STEP: Unit = Unit::from_bits((1 << 16) / (SUBSTEPS * TICKS_PER_SECOND) as i32);

/// The share of its speed that a particle keeps when it hits a solid cell, and the speed in cells
/// a second below which it keeps none.
const BOUNCE: Unit = Unit::lit("0.35");
const RESTING: Cells = Cells::lit("20");

/// The most that sliding loses, as a share of the push into the surface.
const SOLID_FRICTION: Unit = Unit::lit("0.1");
const POWDER_FRICTION: Unit = Unit::lit("0.6");

/// The impulse that one grain bears in a substep: the weight of 40 cells of water.
const STRENGTH: Cells = Cells::lit("30");

/// How far outside a particle the middle of a grain that bears it can be.
const BEARING: Cells = Cells::lit("0.6");

/// A load pushes a particle no faster than this, in cells a second, so that it can follow.
const SETTLING: Cells = Cells::lit("25");

pub fn apply<V: Version>(particle: &mut Particle, grid: &Grid<'_, V>, gravity: &Gravity) {
    if particle.is_pinned() {
        return;
    }
    let mut body = Acting { particle, grid, gravity };
    body.float();
    body.carry();
    body.dig();
    body.collide();
}

struct Acting<'i, 'a, V: Version> {
    particle: &'i mut Particle,
    grid: &'i Grid<'a, V>,
    gravity: &'i Gravity,
}

/// `part / whole`, both with 16 fraction bits.
fn ratio(part: i64, whole: i64) -> Unit {
    Unit::from_bits(((part.min(1 << 46) << 16) / whole.max(1)).min(i32::MAX.into()) as i32)
}

/// The part of a velocity that goes against a unit normal, or zero.
fn approach(velocity: Vec2, normal: Vec2) -> Cells {
    Cells::saturating_from_num(-velocity.dot(normal)).max(Cells::ZERO)
}

impl<'a, V: Version> Acting<'_, 'a, V> {
    fn around(&self) -> Immersed<'_, 'a, V> {
        Immersed { particle: self.particle, grid: self.grid, gravity: self.gravity, flows: false }
    }

    /// Liquid lifts the particle, drags it along, and presses it toward the side where the level
    /// is lower.
    fn float(&mut self) {
        let Wetting { displaced, lopsided, current, .. } = self.around().wetting();
        // Half of the displaced liquid moves with the particle, which keeps a cork from leaping.
        let inertia = self.around().mass() + displaced / 2;
        let (share, velocity) = (ratio(displaced, inertia), self.particle.velocity() - current);
        let turbulence =
            velocity.length().saturating_div(self.particle.radius().max(Cells::ONE) * 3);
        let drag =
            (turbulence.saturating_add(VISCOSITY) * STEP).saturating_mul(share).min(Unit::ONE);
        let (weight, (x, y)) = (self.gravity.vector * STEP, self.gravity.side);
        let aside = weight.length()
            * ratio(lopsided.abs(), inertia).min(Unit::ONE)
            * lopsided.signum() as i32;
        self.particle
            .kick(Vec2::new(aside * x, aside * y) - weight * (share + share / 2) - velocity * drag);
    }

    /// The powder that rests on the particle pushes it down and damps it.
    fn carry(&mut self) {
        let load = self.around().pile();
        if load > 0 {
            let (velocity, down) =
                (self.particle.velocity(), self.gravity.vector.with_length(Unit::ONE));
            let push = (self.gravity.vector.length() * STEP)
                .saturating_mul(ratio(load, self.around().mass()));
            let push =
                push.min(SETTLING.saturating_sub(approach(velocity, -down))).max(Cells::ZERO);
            self.particle
                .kick(down * push - velocity * (ratio(load, self.around().mass() + load) / 16));
        }
    }

    /// The powder that the particle presses into stops it, or gives way if it is too weak.
    fn dig(&mut self) {
        let (centre, velocity) = (self.particle.position(), self.particle.velocity());
        let (reach, (dx, dy)) = (self.particle.radius().max(BEARING) + BEARING, self.gravity.down);
        let depth = reach.to_num::<i32>().min(6) + 1;
        let (mut normal, mut inertia) = (Vec2::ZERO, 0);
        for (x, y) in
            near_where(self.grid, centre, reach, |tag| self.around().matter(tag) == Matter::Powder)
        {
            let (tag, away) = (self.around().tag_at(x, y), centre - middle(x, y));
            let is_ground = |cells: i32| {
                let below = self.around().tag_at(x + dx * cells, y + dy * cells);
                !below.is_gas()
                    && below != Tag::COVERED
                    && self.around().matter(below) != Matter::Liquid
            };
            if away.dot(away) <= reach.wide_mul(reach)
                && velocity.dot(away) < 0
                && (!tag.has(MOVING) || is_ground(1))
                && (1..=depth).all(is_ground)
            {
                normal += away.with_length(Unit::ONE);
                inertia += self.around().mass_of(tag) / 2;
            }
        }
        let (grains, normal) = (normal.length(), normal.with_length(Unit::ONE));
        let speed = approach(velocity, normal);
        let bearing =
            ratio(i64::from(grains.saturating_mul(STRENGTH).to_bits()), self.around().mass());
        let ploughing = (speed * STEP)
            .saturating_mul(ratio(inertia, self.around().mass()))
            .saturating_mul(speed);
        self.resist(normal, speed.min(bearing.saturating_add(ploughing)), POWDER_FRICTION);
    }

    /// Pushes the particle out of the solid cells that it overlaps: out of two, for a corner.
    fn collide(&mut self) {
        let (start, radius) = (self.particle.position(), self.particle.radius());
        let is_solid = |tag: V::Tag| tag.is_solid() && tag < Tag::COVERED;
        let mut centre = start;
        for _ in 0..2 {
            let gap = |(x, y): (i32, i32)| {
                let clamp = |part: Cells, cell: i32| {
                    part.clamp(Cells::from_num(cell), Cells::from_num(cell + 1))
                };
                centre - Vec2::new(clamp(centre.x, x), clamp(centre.y, y))
            };
            let solids = near_where(self.grid, centre, radius, is_solid);
            let Some(gap) = solids
                .map(gap)
                .min_by_key(|gap| gap.dot(*gap))
                .filter(|gap| gap.length() <= radius)
            else {
                break;
            };
            if gap == Vec2::ZERO {
                // Walled in: it stays until it is dug out.
                return self.particle.kick(-self.particle.velocity());
            }
            let normal = gap.with_length(Unit::ONE);
            let speed = approach(self.particle.velocity(), normal);
            self.resist(
                normal,
                if speed < RESTING { speed } else { speed.saturating_add(speed * BOUNCE) },
                SOLID_FRICTION,
            );
            centre += normal * (radius - gap.length());
        }
        self.particle.nudge((centre - start) * const { Unit::lit("0.25") });
        // A fast, small particle could cross a thin wall within the substep.
        let way = self.particle.velocity() * STEP;
        let looks = 2 * way.length().to_num::<i32>() + 2;
        let path = (1..=looks).map(|look| start + way * (Unit::from_num(look) / looks));
        let mut path = path.map(|point| (point.x.to_num(), point.y.to_num()));
        if path.any(|(x, y)| is_solid(self.around().tag_at(x, y))) {
            self.particle.kick(-self.particle.velocity());
        }
    }

    /// A push along a surface's normal, with the friction that comes with it.
    fn resist(&mut self, normal: Vec2, push: Cells, friction: Unit) {
        let velocity = self.particle.velocity();
        let sliding = velocity - normal * Cells::saturating_from_num(velocity.dot(normal));
        self.particle
            .kick(normal * push - sliding.with_length(sliding.length().min(push * friction)));
    }
}
