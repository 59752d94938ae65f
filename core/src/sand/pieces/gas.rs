//! A difference of pressure pushes a piece, along each line through it that has gas at both ends.
//!
//! Gas gets round most pieces, so only a strong pressure moves those. One that fits snugly between
//! walls is a piston: it feels the least difference, and the gas ahead of it is a spring.

#[cfg(feature = "air")]
use super::super::Gravity;
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::pressure::{ATMOSPHERE, CRACK, Spring};
use super::super::tag::Tag;
use super::super::version::Version;
use super::load::Load;
use super::owners::{self, Owner};
use super::piece::{IN_HOLD, STANDING};
use super::place::{Place, stepped};
use super::{Pieces, Tick};
use crate::rigid::{ONE, Vector};

/// What an atmosphere on one cell gives to a mass of one thousandth in a tick, in cells a tick.
const THRUST: i64 = 64_000;

/// The pressure that leaks round a loose piece without pushing it.
const LEAKING: i32 = ATMOSPHERE / 8;

/// Gas escapes round a loose piece that moves a cell a tick for each atmosphere, and this much more.
const ESCAPING: i64 = ATMOSPHERE as i64 / 2;

const AXES: [Place; 2] = [(1, 0), (0, 1)];

/// The most that the gaps on both sides of a piston are wide together.
const CLEARANCE: usize = 2;

/// A pocket pushes a piston as it would after so many ticks of its present speed.
const LOOK_AHEAD: i64 = 2;

/// How much powder a line goes through.
const WAD: usize = 48;

/// A piston that moves lets gas by in one of so many ticks, so that it sinks in the end.
#[cfg(feature = "air")]
const BLOW_BY: u64 = 8;

/// One with less mass for each cell of its width is only a box in a shaft, unless it is rising.
#[cfg(feature = "air")]
const LIGHT: i64 = 16_000;

impl Pieces<'_> {
    /// The places from the first on a way that is neither a member of a piece nor in its hold.
    fn beyond<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        id: usize,
        from: Place,
        way: Place,
    ) -> impl Iterator<Item = Place> {
        let (piece, shape) = (&self.store.pieces[id], self.store.shape(id));

        let is_held =
            move |at: Place| piece.hold > 0 && shape.at(piece.shears.to_own(at)) == IN_HOLD;
        let is_own = move |&at: &Place| {
            self.owners[at] == id as Owner || !grid.tag(at).is_solid() && is_held(at)
        };
        (1..).map(move |cells| stepped(from, way, cells)).skip_while(is_own)
    }

    /// The open places on both sides of a piece, if it is a piston that moves along a way.
    fn ring<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        id: usize,
        (dx, dy): Place,
    ) -> Option<heapless::Vec<Place, CLEARANCE>> {
        let middle = self.store.pieces[id].stamp.place.get();
        grid.find(middle.0, middle.1)?;
        // Only one end of it may be in the cylinder yet.
        let end = |way: Place| Some(stepped(self.beyond(grid, id, middle, way).next()?, way, -1));
        let ends = [(dx, dy), (-dx, -dy)].into_iter().filter_map(end);
        [middle].into_iter().chain(ends).find_map(|place| self.ring_at(grid, id, place, (dx, dy)))
    }

    fn ring_at<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        id: usize,
        middle: Place,
        (dx, dy): Place,
    ) -> Option<heapless::Vec<Place, CLEARANCE>> {
        let mut ring = heapless::Vec::new();
        for side in [(dy, dx), (-dy, -dx)] {
            for at in self.beyond(grid, id, middle, side) {
                if !grid.tag(at).is_solid() {
                    ring.push(at).ok()?;
                    continue;
                }
                let is_standing = |other: usize| self.store.pieces[other].state == STANDING;
                let is_wall = owners::is_ground(self.owners[at])
                    || owners::piece(self.owners[at]).is_some_and(is_standing);
                (is_wall || at.1 == grid.size.height as i32).then_some(())?;
                break;
            }
        }
        Some(ring)
    }

    /// Visits the gaps beside pistons, which gas is not to pass. One that is drawn cannot fit
    /// exactly, as it would be a part of its cylinder.
    #[cfg(feature = "air")]
    pub(in super::super) fn each_seal<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        (now, gravity): (u64, &Gravity),
        visit: &mut dyn FnMut(Place),
    ) {
        use super::piece::{ASLEEP, AWAKE};
        let down = Vector::whole(gravity.down);
        let moving = self.store.all(AWAKE).take_while(|_| !now.is_multiple_of(BLOW_BY));
        for id in self.store.all(ASLEEP).chain(moving) {
            let (piece, body) = (&self.store.pieces[id], &self.store.bodies[id]);
            let is_light = piece.mass < LIGHT * (2 * body.radius / ONE);
            let drops = |way: Place| {
                is_light && Vector::whole(way).dot(down) != 0 && body.velocity.dot(down) >= 0
            };
            let rings = AXES
                .into_iter()
                .filter(|&way| !drops(way))
                .filter_map(|way| self.ring(grid, id, way));
            rings.flatten().for_each(&mut *visit);
        }
    }

    pub(super) fn feel_gas<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        id: usize,
        load: &mut Load,
        tick: &Tick<'_>,
    ) {
        let (piece, body) = (&self.store.pieces[id], &self.store.bodies[id]);
        let gas = |at: Place| {
            let spring = tick.atmosphere.spring(|| at).filter(|_| grid.tag(at).is_gas())?;
            (spring.id == 0 || spring.volume >= CRACK).then_some(spring)
        };
        for (axis, way @ (dx, dy)) in AXES.into_iter().enumerate() {
            let ring = self.ring(grid, id, way);
            let (is_snug, is_tight) = (ring.is_some(), ring.is_some_and(|gaps| gaps.is_empty()));
            load.is_snug |= is_snug;
            if !is_snug && tick.atmosphere.highest <= LEAKING {
                continue;
            }
            let felt =
                |gas: Spring| if is_snug { gas.pressure } else { (gas.pressure - LEAKING).max(0) };
            let (mut width, mut stiffness, mut escape) = (0, 0, 0);
            for start in self.store.rim(id).iter().map(|member| member.place.get()) {
                let before = stepped(start, way, -1);
                if self.owners[before] == id as Owner
                    || self.beyond(grid, id, start, (-dx, -dy)).next() != Some(before)
                {
                    continue;
                }
                let end = |way: Place| {
                    self.beyond(grid, id, start, way)
                        .take(WAD)
                        .find(|&at| !grid.tag(at).is(Matter::Powder))
                        .and_then(gas)
                };
                let Some((a, b)) = end((-dx, -dy))
                    .and_then(|a| Some((a, end(way)?)))
                    .filter(|(a, b)| a.id != b.id)
                else {
                    continue;
                };
                let push = THRUST * i64::from(felt(a) - felt(b));
                load.add_force(
                    Vector::whole(way).map(|part| part / ONE * push),
                    Vector::whole(start) - body.centre,
                );
                escape += push.abs() / (ESCAPING + push.abs() / THRUST);
                (width, stiffness) =
                    (width + 1, stiffness + i64::from(a.stiffness() + b.stiffness()));
            }
            if !is_snug {
                load.cushion = load.cushion.max(escape);
            } else if width > 0 {
                // The pocket has the volume that the cells in the grid leave it, and not yet this.
                // From one that leaks, the difference has escaped.
                let (rate, lag) = (
                    (THRUST * width * stiffness) >> 16,
                    if is_tight { piece.lag(body).0 } else { Vector::ZERO },
                );
                let push = -rate.min(1 << 32) * ([lag.x, lag.y][axis].clamp(-ONE, ONE) >> 8);
                load.add_force(Vector::whole(way).map(|part| part / ONE * push), Vector::ZERO);
                load.cushion = load.cushion.max(LOOK_AHEAD * rate.min(1 << 32));
            }
        }
    }
}
