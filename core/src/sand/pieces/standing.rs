//! Whether a structure stays as it was drawn: in balance on the floor, or rooted.

use super::super::Gravity;
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::owners::Owner;
use super::piece::Member;
use super::place::stepped;
use super::{Pieces, SMALLEST, Tick, rubble};
use crate::Size;
use crate::rigid::{ONE, Vector};

/// Roots hold up this many times the weight of the cells that have them.
const ROOTS_HOLD: i64 = 8;

/// The outer edges of the cells that stand on the floor, and the height of that.
pub struct Foot(Option<(i64, i64)>, i64);

impl Foot {
    pub fn of(members: &[Member], world: Size) -> Self {
        let floor = world.height as i32 - 1;
        let xs = members.iter().map(|member| member.place.get()).filter(|place| place.1 == floor);
        let edges = xs.map(Vector::whole).map(|middle| (middle.x - ONE / 2, middle.x + ONE / 2));
        Self(edges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))), i64::from(floor) * ONE + ONE / 2)
    }

    /// Whether a weight at a point presses on it.
    pub fn bears(&self, point: Vector, gravity: &Gravity) -> bool {
        let down = Vector::from(gravity.vector).unit();
        let side = |x: i64| down.cross(Vector { x, y: self.1 } - point);
        self.0.is_some_and(|(left, right)| {
            gravity.is_none() || down.y > 0 && side(left) >= 0 && side(right) <= 0
        })
    }
}

/// Whether a structure is light enough for its roots.
fn is_light<V: Version>(grid: &Grid<'_, V>, members: &[Member]) -> bool {
    let places = members.iter().map(|member| member.place.get());
    let spare = |place| {
        let strength = if grid.row(place).has_roots { ROOTS_HOLD } else { 0 };
        (strength - 1) * grid.mass(place)
    };
    places.map(spare).sum::<i64>() >= 0
}

impl Pieces<'_> {
    /// For a piece that has never moved.
    pub(super) fn stands<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        id: usize,
        tick: &Tick<'_>,
    ) -> bool {
        let (rim, gravity) = (self.store.rim(id), tick.gravity);
        if self.store.members(id).len() < SMALLEST {
            return rubble::is_borne(grid, rim, gravity);
        }
        let is_rooted = |member: &Member| {
            let (place, below) = (member.place.get(), stepped(member.place.get(), gravity.down, 1));
            grid.tag(below).is(Matter::Powder)
                && grid.row(place).has_roots
                && self.is_bedded(grid, below, id as Owner, gravity)
        };
        if rim.iter().any(is_rooted) && is_light(grid, self.store.members(id)) {
            return true;
        }
        let foot = Foot::of(rim, grid.size);
        foot.0.is_some() && {
            let load = self.survey(grid, id, tick);
            !load.is_blown(tick)
                && load
                    .weight_at()
                    .is_some_and(|arm| foot.bears(self.store.bodies[id].centre + arm, gravity))
        }
    }
}
