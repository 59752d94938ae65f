//! What liquid and powder do to a beam, summed cell by cell round its outline. Liquid presses by
//! its depth and by its speed, so a plank floats level and a stream turns a wheel.

use super::super::CELL_A_TICK;
use super::super::cell::Velocity;
use super::super::elements::Matter;
use super::super::tag::Tag;
use super::super::version::Version;
use super::immersed::Load;
use super::immersed::{DEEPEST_LOAD, HULL, Immersed};
use crate::rigid::{Body, ONE, Vector, times, wide_times};

/// How many cells out from the outline liquid is looked for. A moving beam leaves a gap.
const LOOK: i32 = 3;

/// The most liquid above a place that is searched for its surface.
const DEEPEST: i32 = 256;

const SLACK: i64 = ONE / 2;

/// On each side, for the level of the liquid round it.
const COLUMNS: usize = 8;

/// Two sides whose surfaces differ by no more than this stand in the same water.
const RIPPLE: i64 = 2 * ONE;

/// The share of its speed through a cell of liquid that a side loses to it in a tick, even when
/// slow. Along the side it is so many times less.
const CLINGING: i64 = ONE / 4;
const SLIPPERY: i64 = 4;

/// The most cells of liquid in front of each cell of a side that move with it.
const ENTRAINED: i64 = 3 * ONE / 2;

type Place = (i32, i32);

/// About a cell of the outline.
#[derive(Clone, Copy)]
struct Strip {
    /// 0 and 1 are the long sides.
    side: usize,
    arm: Vector,
    outward: Vector,
    width: i64,
}

#[derive(Clone, Copy)]
struct Pool {
    /// How far along gravity from the beam's centre that is.
    surface: i64,
    /// Of a cell.
    mass: i64,
    /// Whether the side that touches it faces down.
    is_below: bool,
}

fn mean(values: impl Iterator<Item = i64>) -> Option<i64> {
    let (sum, count) = values.fold((0, 0), |(sum, count), value| (sum + value, count + 1));
    sum.checked_div(count)
}

pub(super) struct Paddle<'p, 'i, 'a, V: Version> {
    around: &'p Immersed<'i, 'a, V>,
    body: &'p Body,
    down: Vector,
}

impl<'p, 'i, 'a, V: Version> Paddle<'p, 'i, 'a, V> {
    pub fn new(around: &'p Immersed<'i, 'a, V>, body: &'p Body) -> Self {
        Self { around, body, down: body.acceleration.polar().1 }
    }

    fn strips(&self) -> impl Iterator<Item = Strip> + use<V> {
        let (half, along) = (self.around.particle.half(), self.body.rotation.0);
        let sides = [(along.turned(), half.y, half.x), (along, half.x, half.y)];
        (0..4).flat_map(move |side| {
            let (outward, depth, half) = sides[side / 2];
            let (outward, count) =
                (if side % 2 == 0 { outward } else { -outward }, (2 * half / ONE).clamp(1, 512));
            (0..count).map(move |nth| {
                let arm =
                    outward * depth + outward.turned() * (half * (2 * nth + 1 - count) / count);
                Strip { side, arm, outward, width: 2 * half / count }
            })
        })
    }

    /// The cell at some distance in front of a strip.
    fn before(&self, strip: &Strip, cells: i32) -> Place {
        let Vector { x, y } =
            self.body.centre + strip.arm + strip.outward * (i64::from(cells) * ONE - ONE / 3);
        ((x >> 24) as i32, (y >> 24) as i32)
    }

    fn tag(&self, (x, y): Place) -> V::Tag {
        self.around.tag_at(x, y)
    }

    /// The first cell in front of a strip that is no gas.
    fn touching(&self, strip: &Strip) -> Option<Place> {
        let places = (1..=LOOK).map(|cells| self.before(strip, cells));
        let is_own = |&(nth, place): &(usize, Place)| nth == 0 && self.tag(place) == Tag::COVERED;
        places
            .enumerate()
            .skip_while(is_own)
            .map(|it| it.1)
            .find(|&place| !self.tag(place).is_gas())
    }

    fn liquid(&self, strip: &Strip) -> Option<Place> {
        self.touching(strip).filter(|&place| self.tag(place).is(Matter::Liquid))
    }

    /// How far along gravity from the beam's centre the surface above a cell of liquid is, unless
    /// something solid is in the way.
    fn surface_above(&self, (x, y): Place) -> Option<i64> {
        let (dx, dy) = self.around.gravity.down;
        let mut above = (1..DEEPEST).map(|cells| (x - dx * cells, y - dy * cells));
        let top = above
            .find(|&place| !self.tag(place).is(Matter::Liquid))
            .filter(|&it| self.tag(it).is_gas())?;
        let edge = Vector::whole(top) + Vector::whole((1 + dx, 1 + dy)).map(|part| part / 2);
        Some((edge - self.body.centre).dot(self.down))
    }

    /// The same round what is in the way, as the mean of a few columns: on both sides, or on the
    /// one that a direction points to.
    fn surface_beside(&self, (x, y): Place, way: Option<Vector>) -> Option<i64> {
        let (dx, dy) = self.around.gravity.side;
        let is_ahead = |&toward: &i32| {
            way.is_none_or(|way| way.dot(Vector::whole((toward * dx, toward * dy))) > -ONE / 2)
        };
        let found = [1, -1].into_iter().filter(is_ahead).flat_map(|toward| {
            let beside =
                (1..HULL).map(move |cells| (x + toward * dx * cells, y + toward * dy * cells));
            let open =
                beside.take_while(|&it| !self.tag(it).is_solid() || self.tag(it) == Tag::COVERED);
            let wet = open.filter(|&it| self.tag(it).is(Matter::Liquid));
            wet.filter_map(|place| self.surface_above(place)).take(COLUMNS)
        });
        mean(found)
    }

    /// The liquid that one of the long sides stands in.
    fn pool(&self, side: usize) -> Option<Pool> {
        let wet = || {
            self.strips()
                .filter(|it| it.side == side)
                .filter_map(|it| Some((it, self.liquid(&it)?)))
        };
        let (strip, deepest) = wet().max_by_key(|(strip, _)| strip.arm.dot(self.down))?;
        let is_below = strip.outward.dot(self.down) > ONE / 2;
        let beside = self.surface_beside(deepest, (!is_below).then_some(strip.outward));
        let above = || mean(wet().filter_map(|it| self.surface_above(it.1)));
        // In a full tank with a lid, any level above it lifts it as much.
        let surface = beside.or_else(above).unwrap_or(-self.body.radius);
        Some(Pool { surface, mass: self.around.mass_of(self.tag(deepest)), is_below })
    }

    /// The liquid that it floats in or lies under, unless it only has some on one side.
    fn bath(&self, pools: [Option<Pool>; 2]) -> Option<Pool> {
        let is_dry = |strip: Strip| strip.arm.dot(self.down) > 0 && self.touching(&strip).is_none();
        match pools {
            [Some(below), _] | [_, Some(below)] if below.is_below => Some(below),
            [Some(a), Some(b)] => Some(Pool { surface: (a.surface + b.surface) / 2, ..a }),
            // Liquid seeps in where it lies against something.
            [one, other] => one.or(other).filter(|_| !self.strips().any(is_dry)),
        }
    }

    /// A surface is known only to a cell, and to answer less than that would keep waves going. So
    /// within that, it counts as where the beam would float.
    fn calmed(&self, pool: Pool) -> Pool {
        let displaced = wide_times(self.around.particle.area(), pool.mass, 24).max(1);
        let under = (i128::from(self.around.mass()) << 24) / i128::from(displaced);
        let height = self.around.particle.shape().extent(self.down);
        let waterline = height - 2 * times(height, under.min(ONE.into()) as i64);
        let slack = if under < i128::from(ONE) { SLACK } else { 0 };
        Pool { surface: pool.surface - (pool.surface - waterline).clamp(-slack, slack), ..pool }
    }

    /// In cells a tick. Right at the beam the liquid has been turned aside, so it is taken further out.
    fn current(&self, strip: &Strip, near: Place) -> Vector {
        let further = self.before(strip, LOOK + 1);
        let (x, y) = if self.tag(further).is(Matter::Liquid) { further } else { near };
        let velocity: Velocity = self.around.current(self.around.grid.index(x, y));
        Vector::whole(self.around.gravity.to_world(velocity))
            .map(|part| part / i64::from(CELL_A_TICK))
    }

    pub fn load(&self) -> Load {
        let (mut load, pools) = (Load::default(), [self.pool(0), self.pool(1)]);
        let (bath, gravity) = (self.bath(pools), self.body.acceleration.length());
        let is_aired = |strip: Strip| strip.side < 2 && self.touching(&strip).is_none();
        let is_uneven = |(a, b): (Pool, Pool)| {
            !a.is_below && !b.is_below && (a.surface - b.surface).abs() > RIPPLE
        };
        let is_dam = pools[0].zip(pools[1]).is_some_and(is_uneven) && self.strips().any(is_aired);
        let bath = bath.map(|pool| self.calmed(pool));
        let entrained = (self.around.particle.half().x / 2).clamp(CLINGING, ENTRAINED);
        for strip in self.strips() {
            let (Strip { arm, outward, width, side }, touching) = (strip, self.touching(&strip));
            let is = |matter| touching.filter(|&place| self.tag(place).is(matter));
            let own = pools.get(side).copied().flatten().filter(|_| is(Matter::Liquid).is_some());
            let pool = if is_dam && side < 2 { own } else { bath.or(own) };
            if let Some(Pool { surface, mass, .. }) = pool {
                let pressure = times((arm.dot(self.down) - surface).max(0), gravity);
                load.push(arm, -outward, wide_times(wide_times(mass, width, 24), pressure, 24));
            }
            if let Some(place) = is(Matter::Liquid) {
                let mass = wide_times(self.around.mass_of(self.tag(place)), width, 24);
                let slip = self.current(&strip, place) - self.body.velocity_at(arm);
                let drag = wide_times(mass, (CLINGING + slip.reach() / 2).min(entrained), 24);
                load.push(arm, outward * slip.dot(outward), drag);
                load.push(arm, outward.turned() * outward.cross(slip), drag / SLIPPERY);
                load.mass += wide_times(mass, entrained, 24);
            } else if let Some(place) = is(Matter::Powder).filter(|_| outward.dot(self.down) < 0) {
                let weight =
                    wide_times(self.pile(place), times(width, -outward.dot(self.down)), 24);
                load.push(arm, self.body.acceleration, weight);
                load.mass += weight;
            }
        }
        load
    }

    /// The mass of the powder from a cell up.
    fn pile(&self, (x, y): Place) -> i64 {
        let (dx, dy) = self.around.gravity.down;
        let above = (0..DEEPEST_LOAD).map(|cells| self.tag((x - dx * cells, y - dy * cells)));
        above.take_while(|tag| tag.is(Matter::Powder)).map(|tag| self.around.mass_of(tag)).sum()
    }
}
