//! What cells do to a particle in a substep: solids stop it, powders bear it up to their
//! strength and weigh on it, and liquids lift and slow it. A cell of water has mass 1.

use super::super::cell::Velocity;
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::tag::{MOVING, Tag};
use super::super::version::Version;
use super::super::{CELL_A_TICK, Gravity};
use super::{Footing, HALF, area, middle, near_where};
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

/// The deepest pile whose weight counts. Below that, a pile bears itself.
const DEEPEST_LOAD: i32 = 24;

/// A load pushes a particle no faster than this, in cells a second, so that it can follow.
const SETTLING: Cells = Cells::lit("25");

/// The share of its speed through a liquid that a slow particle loses in a second.
const VISCOSITY: Cells = Cells::lit("8");

/// How many cells of other bodies a particle looks past for the liquid around them all.
const HULL: i32 = 96;

pub fn apply<V: Version>(
    particle: &mut Particle,
    grid: &Grid<'_, V>,
    gravity: &Gravity,
    flows: bool,
    footing: Option<&mut (dyn Footing + '_)>,
) {
    if particle.is_pinned() {
        return;
    }
    let mut body = Immersed { particle, grid, gravity, flows };
    body.float();
    body.carry();
    body.dig();
    body.collide(footing);
}

struct Immersed<'i, 'a, V: Version> {
    particle: &'i mut Particle,
    grid: &'i Grid<'a, V>,
    gravity: &'i Gravity,
    /// Whether liquids have momentum.
    flows: bool,
}

/// `part / whole`, both with 16 fraction bits.
fn ratio(part: i64, whole: i64) -> Unit {
    Unit::from_bits(((part.min(1 << 46) << 16) / whole.max(1)).min(i32::MAX.into()) as i32)
}

fn is_met_later(
    footing: &Option<&mut (dyn Footing + '_)>,
    particle: &Particle,
    place: (i32, i32),
) -> bool {
    footing.as_ref().is_some_and(|footing| footing.is_met_later(particle, place))
}

/// The part of a velocity that goes against a unit normal, or zero.
fn approach(velocity: Vec2, normal: Vec2) -> Cells {
    Cells::saturating_from_num(-velocity.dot(normal)).max(Cells::ZERO)
}

impl<V: Version> Immersed<'_, '_, V> {
    fn matter(&self, tag: V::Tag) -> Matter {
        self.grid.version.kind(tag).matter
    }

    /// The mass of a cell, with 16 fraction bits.
    fn mass_of(&self, tag: V::Tag) -> i64 {
        let element = self.grid.version.kind(tag).element;
        (i64::from(self.grid.elements()[element].density) << 16) / 1000
    }

    fn mass(&self) -> i64 {
        self.particle.mass().to_bits(16)
    }

    /// The cell at an offset from the particle's, in gravity's frame.
    fn index(&self, down: i32, side: i32) -> Option<usize> {
        let (Vec2 { x, y }, (dx, dy)) =
            (self.particle.position(), self.gravity.to_world(Velocity { down, side }));
        self.grid.find(x.to_num::<i32>() + dx, y.to_num::<i32>() + dy)
    }

    fn tag(&self, down: i32, side: i32) -> V::Tag {
        self.index(down, side).map_or(Tag::BORDER, |index| self.grid.tags[index])
    }

    fn tag_at(&self, x: i32, y: i32) -> V::Tag {
        self.grid.find(x, y).map_or(Tag::BORDER, |index| self.grid.tags[index])
    }

    /// For each line of cells that crosses the particle at right angles to `axis`: its offset,
    /// and half of the chord.
    fn chords(&self, (ax, ay): (i32, i32)) -> impl Iterator<Item = (i32, Cells)> + use<V> {
        let (Vec2 { x, y }, radius) = (self.particle.position(), self.particle.radius());
        let within = (x.frac() - HALF) * ax + (y.frac() - HALF) * ay;
        let reach = radius.to_num::<i32>() + 1;
        (-reach..=reach).filter_map(move |line| {
            let off = Cells::from_num(line) - within;
            let square = (radius.wide_mul(radius) - off.wide_mul(off)).to_bits();
            (square > 0 || line == 0)
                .then(|| (line, Cells::from_bits(square.max(1).isqrt() as i32)))
        })
    }

    /// The first liquid, powder or solid beside a slice of the particle, past other bodies and
    /// past the gap that a moving body leaves.
    fn beside(&self, down: i32, half: Cells, toward: i32) -> Option<usize> {
        let cells =
            (1..HULL).map_while(|cells| self.index(down, toward * (half.to_num::<i32>() + cells)));
        let tags = &self.grid.tags;
        cells
            .skip_while(|&index| tags[index] == Tag::COVERED)
            .take(3)
            .find(|&index| !tags[index].is_gas())
    }

    /// The velocity of a cell of liquid. Under the flow, the least only says that it is awake.
    fn current(&self, index: usize) -> Velocity {
        let Velocity { down, side } = Velocity::of(self.grid.words[index]);
        let least = i32::from(self.flows);
        Velocity { down: down - down.clamp(-least, least), side: side - side.clamp(-least, least) }
    }

    /// Archimedes: each slice of the particle displaces the liquid that stands beside it. That
    /// liquid also drags it along, and presses it toward the side where the level is lower.
    fn float(&mut self) {
        let (mut wet, mut whole, mut lopsided, mut heaviest, mut is_afloat) = (0, 0, 0, 0, false);
        let (mut current, mut samples) = (Velocity::default(), 0);
        for (down, half) in self.chords(self.gravity.down) {
            let [left, right] = [-1, 1].map(|toward| match self.beside(down, half, toward) {
                None => Some(0),
                Some(index) if self.grid.kind(index).matter == Matter::Liquid => {
                    let Velocity { down, side } = self.current(index);
                    heaviest = heaviest.max(self.mass_of(self.grid.tags[index]));
                    current = Velocity { down: current.down + down, side: current.side + side };
                    samples += 1;
                    Some(self.mass_of(self.grid.tags[index]))
                }
                Some(_) => None,
            });
            let (left, right) = (left.or(right).unwrap_or(0), right.or(left).unwrap_or(0));
            wet += i64::from(half.to_bits()) * (left + right) / 2;
            whole += i64::from(half.to_bits());
            lopsided += left - right;
            is_afloat |= left + right == 0;
        }
        let mut displaced = ((area(self.particle) >> 4) * (wet / whole)) >> 12;
        if self.flows && is_afloat {
            // A surface is known only to a cell. To answer less than that would keep waves going.
            let slack = (i64::from(self.particle.radius().to_bits()) * heaviest) >> 16;
            displaced -= (displaced - self.mass()).clamp(-slack, slack);
            lopsided -= lopsided.clamp(-2 * heaviest, 2 * heaviest);
        }
        // Half of the displaced liquid moves with the particle, which keeps a cork from leaping.
        let inertia = self.mass() + displaced / 2;
        let (share, (x, y)) = (ratio(displaced, inertia), self.gravity.to_world(current));
        let per_second = |sum: i32| {
            Cells::from_num(sum * TICKS_PER_SECOND as i32 / CELL_A_TICK / samples.max(1))
        };
        let velocity = self.particle.velocity() - Vec2::new(per_second(x), per_second(y));
        let turbulence =
            velocity.length().saturating_div(self.particle.radius().max(Cells::ONE) * 3);
        let drag =
            (turbulence.saturating_add(VISCOSITY) * STEP).saturating_mul(share).min(Unit::ONE);
        // A rounded step is 0.4% short, by which a floating ball would never stop sinking.
        let exact = |part: Cells| part / (SUBSTEPS * TICKS_PER_SECOND) as i32;
        let (pull, (x, y)) = (self.gravity.vector, self.gravity.side);
        let weight = if self.flows { Vec2::new(exact(pull.x), exact(pull.y)) } else { pull * STEP };
        let aside = weight.length()
            * ratio(lopsided.abs(), inertia).min(Unit::ONE)
            * lopsided.signum() as i32;
        self.particle
            .kick(Vec2::new(aside * x, aside * y) - weight * (share + share / 2) - velocity * drag);
    }

    /// The powder that rests on the particle pushes it down and damps it.
    fn carry(&mut self) {
        let mut load = 0;
        for (side, half) in self.chords(self.gravity.side) {
            let above =
                (0..DEEPEST_LOAD).map(|cells| self.tag(-half.to_num::<i32>() - cells, side));
            let pile = (0..)
                .zip(above)
                .skip_while(|&(cells, tag)| cells < 3 && self.matter(tag) != Matter::Powder);
            load += pile
                .map(|(_, tag)| tag)
                .take_while(|&tag| self.matter(tag) == Matter::Powder)
                .map(|tag| self.mass_of(tag))
                .sum::<i64>();
        }
        if load > 0 {
            let (velocity, down) =
                (self.particle.velocity(), self.gravity.vector.with_length(Unit::ONE));
            let push =
                (self.gravity.vector.length() * STEP).saturating_mul(ratio(load, self.mass()));
            let push =
                push.min(SETTLING.saturating_sub(approach(velocity, -down))).max(Cells::ZERO);
            self.particle.kick(down * push - velocity * (ratio(load, self.mass() + load) / 16));
        }
    }

    /// The powder that the particle presses into stops it, or gives way if it is too weak.
    fn dig(&mut self) {
        let (centre, velocity) = (self.particle.position(), self.particle.velocity());
        let (reach, (dx, dy)) = (self.particle.radius().max(BEARING) + BEARING, self.gravity.down);
        let depth = reach.to_num::<i32>().min(6) + 1;
        let (mut normal, mut inertia) = (Vec2::ZERO, 0);
        for (x, y) in near_where(self.grid, centre, reach, |tag| self.matter(tag) == Matter::Powder)
        {
            let (tag, away) = (self.tag_at(x, y), centre - middle(x, y));
            let is_ground = |cells: i32| {
                let below = self.tag_at(x + dx * cells, y + dy * cells);
                !below.is_gas() && below != Tag::COVERED && self.matter(below) != Matter::Liquid
            };
            if away.dot(away) <= reach.wide_mul(reach)
                && velocity.dot(away) < 0
                && (!tag.has(MOVING) || is_ground(1))
                && (1..=depth).all(is_ground)
            {
                normal += away.with_length(Unit::ONE);
                inertia += self.mass_of(tag) / 2;
            }
        }
        let (grains, normal) = (normal.length(), normal.with_length(Unit::ONE));
        let speed = approach(velocity, normal);
        let bearing = ratio(i64::from(grains.saturating_mul(STRENGTH).to_bits()), self.mass());
        let ploughing =
            (speed * STEP).saturating_mul(ratio(inertia, self.mass())).saturating_mul(speed);
        self.resist(normal, speed.min(bearing.saturating_add(ploughing)), POWDER_FRICTION);
    }

    /// Pushes the particle out of the solid cells that it overlaps: out of two, for a corner.
    fn collide(&mut self, mut footing: Option<&mut (dyn Footing + '_)>) {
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
            let Some((place, gap)) = solids
                .filter(|&place| !is_met_later(&footing, self.particle, place))
                .map(|place| (place, gap(place)))
                .min_by_key(|(_, gap)| gap.dot(*gap))
                .filter(|(_, gap)| gap.length() <= radius)
            else {
                break;
            };
            if gap == Vec2::ZERO {
                // Walled in: it stays until it is dug out.
                return self.particle.kick(-self.particle.velocity());
            }
            let normal = gap.with_length(Unit::ONE);
            let speed = approach(self.particle.velocity(), normal);
            if let Some(footing) = &mut footing {
                footing.press(self.particle, place, -normal, speed, self.gravity.vector);
            }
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
        if path.any(|(x, y)| {
            is_solid(self.tag_at(x, y)) && !is_met_later(&footing, self.particle, (x, y))
        }) {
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
