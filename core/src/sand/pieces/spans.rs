//! Whether a solid breaks under a load, judged as a beam. Its own weight never counts, so whatever
//! is drawn stays up until something presses on it.

use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::Pieces;
use super::owners::{self, Owner, is_ground};
use super::place::{Place, stepped};
use super::rubble::rubble;
use crate::rigid::Vector;

/// The moment that a section bears, for each unit of its strength and each cell of its thickness,
/// in cells times the weight of a cell of water.
const TOUGHNESS: i64 = 600;

/// What is thicker never breaks, and what is longer counts as borne there.
const THICKEST: i32 = 12;
const LONGEST: i32 = 128;

/// A load shears a beam as if it had this much more leverage.
const SHEAR: i64 = 2;

/// No lighter load breaks anything.
pub const LIGHTEST: i64 = TOUGHNESS / (LONGEST as i64 / 2);

/// A cut through a beam, along the load.
#[derive(Clone, Copy)]
struct Section {
    first: Place,
    cells: i32,
    /// The moment that it bears.
    capacity: i64,
}

enum Cut {
    Empty,
    Free(Section),
    /// Something is behind it, or it is too strong to break.
    Borne,
}

/// A beam from the load to one side.
struct Side {
    /// How far it is to where the beam is borne, if it is.
    borne_at: Option<i64>,
    /// The section that would break first if this side alone bore the load, and its distance.
    weakest: (Section, i64),
}

impl Pieces<'_> {
    /// Breaks the beam of a body, or of the ground, that a load near a place is too much for. The
    /// load is in the weight of a cell of water. Returns whether it has.
    pub(super) fn strain<V: Version>(
        &self,
        grid: &mut Grid<'_, V>,
        id: usize,
        near: Place,
        push: Vector,
        load: i64,
    ) -> bool {
        let way = if push.x.abs() > push.y.abs() {
            (push.x.signum() as i32, 0)
        } else {
            (0, if push.y < 0 { -1 } else { 1 })
        };
        let is_own = |at: Place| {
            if id == 0 {
                is_ground(self.owners.get(at))
            } else {
                self.owners.get(at) == id as Owner
            }
        };
        let Some(start) =
            [0, 1, -1, 2].map(|cells| stepped(near, way, cells)).into_iter().find(|&at| is_own(at))
        else {
            return false;
        };
        let Cut::Free(middle) = self.cut(grid, start, way, &is_own) else { return false };
        if load * (i64::from(LONGEST) + SHEAR) * 4 < middle.capacity {
            return false;
        }
        let across = (way.1, way.0);
        let sides = [across, (-across.0, -across.1)]
            .map(|side| self.follow(grid, middle, (way, side), id == 0, &is_own));
        let (section, leverage) = match sides.each_ref().map(|side| side.borne_at) {
            [Some(a), Some(b)] => (middle, a * b / (a + b)),
            [Some(_), None] => sides[0].weakest,
            [None, Some(_)] => sides[1].weakest,
            [None, None] => return false,
        };
        let breaks = load * (leverage + SHEAR) > section.capacity;
        for place in (0..section.cells)
            .map(|cells| stepped(section.first, way, cells))
            .take_while(|_| breaks)
        {
            rubble(grid, place).into_iter().for_each(|loose| grid.turn(grid.at(place), loose));
        }
        breaks
    }

    fn cut<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        inside: Place,
        way: Place,
        is_own: &impl Fn(Place) -> bool,
    ) -> Cut {
        let run = |sign: i32| {
            (1..=THICKEST).take_while(|&cells| is_own(stepped(inside, way, sign * cells))).count()
                as i32
        };
        let (before, after) = (run(-1), run(1));
        let (first, cells) = (stepped(inside, way, -before), before + 1 + after);
        let behind = stepped(inside, way, after + 1);
        if cells > THICKEST
            || self.owners[behind] != owners::NONE
            || grid.tag(behind).is_solid()
            || grid.tag(behind).is(Matter::Powder)
        {
            return Cut::Borne;
        }
        let rows = (0..cells).map(|nth| grid.row(stepped(first, way, nth)));
        match rows.map(|row| row.rubble.map(|_| i64::from(row.strength))).sum::<Option<i64>>() {
            Some(strength) => Cut::Free(Section {
                first,
                cells,
                capacity: TOUGHNESS * strength * i64::from(cells),
            }),
            None => Cut::Borne,
        }
    }

    fn follow<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        middle: Section,
        (way, side): (Place, Place),
        is_ground: bool,
        is_own: &impl Fn(Place) -> bool,
    ) -> Side {
        let (mut last, mut weakest) = (middle, (middle, 0));
        for distance in 1..=i64::from(LONGEST) {
            let beside = stepped(last.first, side, 1);
            let inside = (0..=last.cells)
                .chain([-1])
                .map(|cells| stepped(beside, way, cells))
                .find(|&at| is_own(at));
            let cut = match inside {
                Some(inside) => self.cut(grid, inside, way, is_own),
                None if is_ground && grid.tag(beside) == Tag::BORDER => Cut::Borne,
                None => Cut::Empty,
            };
            match cut {
                Cut::Empty => return Side { borne_at: None, weakest },
                Cut::Borne => return Side { borne_at: Some(distance), weakest },
                Cut::Free(section) => last = section,
            }
            if (distance + SHEAR) * weakest.0.capacity > (weakest.1 + SHEAR) * last.capacity {
                weakest = (last, distance);
            }
        }
        Side { borne_at: Some(LONGEST.into()), weakest }
    }
}
