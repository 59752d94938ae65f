//! A difference of pressure pushes a piece, along each line through it that has gas at both ends.
//!
//! Gas gets round most pieces, so only a strong pressure moves those. One that fits snugly between
//! walls is a piston: it feels the least difference, and the gas ahead of it is a spring.

use super::super::atmosphere::{ATMOSPHERE, Spring};
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::load::Load;
use super::owners::{self, FIXED, Owner};
use super::piece::{IN_HOLD, STANDING};
use super::place::{Place, SIDES, stepped};
use super::shears::Shears;
use super::{Pieces, Tick};
use crate::rigid::{ONE, Vector};

/// What an atmosphere on one cell gives to a mass of one thousandth in a tick, in cells a tick.
const THRUST: i64 = 64_000;

/// The pressure that leaks round a loose piece without pushing it.
const LEAKING: i32 = ATMOSPHERE / 8;

/// A pocket of fewer cells is only a crack between solids.
const CRACK: u32 = 12;

/// The widest gap beside a piston.
const CLEARANCE: usize = 2;

/// A pocket pushes a piston as it would after so many ticks of its present speed.
const LOOK_AHEAD: i64 = 2;

/// How much powder a line goes through.
const WAD: usize = 48;

impl Pieces<'_> {
    pub(super) fn feel_gas<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        id: usize,
        load: &mut Load,
        tick: &Tick<'_>,
    ) {
        let (piece, body) = (&self.store.pieces[id], &self.store.bodies[id]);
        let (shears, shape) = (Shears::new(piece.stamp), self.store.shape(id));
        let is_own = |at: Place| {
            self.owners[at] == id as Owner
                || !grid.tag(at).is_solid() && shape.at(shears.to_own(at)) == IN_HOLD
        };
        let beyond = |from: Place, way: Place| {
            (1..).map(move |cells| stepped(from, way, cells)).skip_while(move |&at| is_own(at))
        };
        let is_wall = |at: Place| {
            let is_standing = |other: usize| self.store.pieces[other].state == STANDING;
            grid.tag(at) == Tag::BORDER
                || self.owners[at] & FIXED != 0
                || owners::piece(self.owners[at]).is_some_and(is_standing)
        };
        let middle = self.store.members(id)[piece.cells as usize - 1].place.get();
        let fits = |way: Place| {
            beyond(middle, way)
                .take(CLEARANCE + 1)
                .find(|&at| grid.tag(at).is_solid())
                .is_some_and(is_wall)
        };
        let gas = |at: Place| {
            let spring = tick.atmosphere.spring(|| at).filter(|_| grid.tag(at).is_gas())?;
            (spring.id == 0 || spring.volume >= CRACK).then_some(spring)
        };
        for (axis, way @ (dx, dy)) in [SIDES[2], SIDES[0]].into_iter().enumerate() {
            let is_snug = fits((dy, dx)) && fits((-dy, -dx));
            let felt =
                |gas: Spring| if is_snug { gas.pressure } else { (gas.pressure - LEAKING).max(0) };
            let (mut width, mut stiffness) = (0, 0);
            for start in self.store.rim(id).iter().map(|member| member.place.get()) {
                let before = stepped(start, way, -1);
                if self.owners[before] == id as Owner || is_own(before) {
                    continue;
                }
                let end = |way: Place| {
                    beyond(start, way)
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
                (width, stiffness) =
                    (width + 1, stiffness + i64::from(a.stiffness() + b.stiffness()));
            }
            if is_snug && width > 0 {
                // The pocket has the volume that the cells in the grid leave it, and not yet this.
                let (rate, lag) = ((THRUST * width * stiffness) >> 16, piece.lag(body).0);
                let push = -rate.min(1 << 32) * ([lag.x, lag.y][axis].clamp(-ONE, ONE) >> 8);
                load.add_force(Vector::whole(way).map(|part| part / ONE * push), Vector::ZERO);
                (load.cushion, load.is_snug) =
                    (load.cushion.max(LOOK_AHEAD * rate.min(1 << 32)), true);
            }
        }
    }
}
