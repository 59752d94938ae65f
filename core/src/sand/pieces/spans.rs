//! Whether a solid breaks under a load, judged as a beam or as a post. Its own weight never counts, so whatever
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

/// The steady load that a cell of a post bears, for each unit of its strength.
const HARDNESS: i64 = 400;

/// A turned piece has notches, so a section counts as the strongest of so many in a row.
const RAGGED: usize = 3;

/// A piece is a beam only where it is so many times longer than thick.
const SLENDER: i64 = 4;

/// What is thicker never breaks, and what is longer counts as borne there.
const THICKEST: i32 = 12;
const LONGEST: i32 = 128;

/// A load shears a beam as if it had this much more leverage.
const SHEAR: i64 = 2;

/// No lighter load breaks anything.
pub const LIGHTEST: i64 = TOUGHNESS / (LONGEST as i64 / 2);

/// A load, in the weight of a cell of water: with what a blow adds to it, and without.
#[derive(Clone, Copy)]
pub struct Weight {
    pub total: i64,
    pub steady: i64,
}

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
    weakest: Option<(Section, i64)>,
    /// The most that any section next to the load bears.
    strongest: i64,
}

impl Pieces<'_> {
    /// Breaks what a load near a place is too much for, in a piece or in the ground. Returns
    /// whether it has.
    pub(super) fn strain<V: Version>(
        &self,
        grid: &mut Grid<'_, V>,
        id: usize,
        near: Place,
        push: Vector,
        load: Weight,
    ) -> bool {
        let way = match push.x.abs() > push.y.abs() {
            true => (push.x.signum() as i32, 0),
            false => (0, if push.y < 0 { -1 } else { 1 }),
        };
        let is_own = |at: Place| {
            if id == 0 {
                is_ground(self.owners.get(at))
            } else {
                self.owners.get(at) == id as Owner
            }
        };
        let mut starts = [0, 1, -1, 2].into_iter().map(|cells| stepped(near, way, cells));
        let Some(start) = starts.find(|&at| is_own(at)) else { return false };
        let snapped = self
            .snapped(grid, start, way, (id == 0, &is_own), load.total)
            .map(|section| (section, way));
        let Some((section, along)) =
            snapped.or_else(|| crushed(grid, start, way, &is_own, load.steady))
        else {
            return false;
        };
        for place in (0..section.cells).map(|cells| stepped(section.first, along, cells)) {
            rubble(grid, place).into_iter().for_each(|loose| grid.turn(grid.at(place), loose));
        }
        true
    }

    /// The section at which a beam gives way.
    fn snapped<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        start: Place,
        way: Place,
        (is_ground, is_own): (bool, &impl Fn(Place) -> bool),
        load: i64,
    ) -> Option<Section> {
        let Cut::Free(middle) = self.cut(grid, start, way, is_own) else { return None };
        if load * (i64::from(LONGEST) + SHEAR) * 4 < middle.capacity {
            return None;
        }
        let sides = [1, -1].map(|sign| {
            self.follow(grid, middle, (way, (sign * way.1, sign * way.0)), is_ground, is_own)
        });
        let ((section, leverage), length) = match sides.each_ref().map(|side| side.borne_at) {
            [Some(a), Some(b)] => {
                let capacity = sides[0].strongest.max(sides[1].strongest);
                ((Section { capacity, ..middle }, a * b / (a + b)), a + b)
            }
            [Some(length), None] => (sides[0].weakest?, length),
            [None, Some(length)] => (sides[1].weakest?, length),
            [None, None] => return None,
        };
        let is_a_beam =
            is_ground || length >= (SLENDER * i64::from(section.cells)).max(2 * SLENDER);
        (is_a_beam && load * (leverage + SHEAR) > section.capacity).then_some(section)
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
        match strength(grid, first, way, cells) {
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
        let (mut last, mut recent) = (middle, [middle.capacity; RAGGED]);
        let mut found =
            Side { borne_at: Some(LONGEST.into()), weakest: None, strongest: middle.capacity };
        for distance in 1..=i64::from(LONGEST) {
            let beside = stepped(last.first, side, 1);
            let mut places = (0..=last.cells).chain([-1]).map(|cells| stepped(beside, way, cells));
            let cut = match places.find(|&at| is_own(at)) {
                Some(inside) => self.cut(grid, inside, way, is_own),
                None if is_ground && grid.tag(beside) == Tag::BORDER => Cut::Borne,
                None => Cut::Empty,
            };
            match cut {
                Cut::Empty => return Side { borne_at: None, ..found },
                Cut::Borne => return Side { borne_at: Some(distance), ..found },
                Cut::Free(section) => last = section,
            }
            recent[distance as usize % RAGGED] = last.capacity;
            let section = Section { capacity: recent.into_iter().fold(0, i64::max), ..last };
            let is_weaker = |(other, at): (Section, i64)| {
                (distance + SHEAR) * other.capacity > (at + SHEAR) * section.capacity
            };
            if distance < RAGGED as i64 {
                found.strongest = section.capacity;
            } else if found.weakest.is_none_or(is_weaker) {
                found.weakest = Some((section, distance));
            }
        }
        found
    }
}

/// The sum of the strengths of some cells, unless one of them never breaks.
fn strength<V: Version>(grid: &Grid<'_, V>, first: Place, way: Place, cells: i32) -> Option<i64> {
    let rows = (0..cells).map(|nth| grid.row(stepped(first, way, nth)));
    rows.map(|row| row.rubble.get().map(|_| i64::from(row.strength))).sum()
}

/// The top of a post that is too thin for a load, and the way across it.
fn crushed<V: Version>(
    grid: &Grid<'_, V>,
    start: Place,
    way: Place,
    is_own: &impl Fn(Place) -> bool,
    load: i64,
) -> Option<(Section, Place)> {
    let across = (way.1, way.0);
    let row = |inside: Place| {
        let run = |sign: i32| {
            (1..=THICKEST)
                .take_while(|&cells| is_own(stepped(inside, across, sign * cells)))
                .count() as i32
        };
        let (first, cells) = (stepped(inside, across, -run(-1)), run(-1) + 1 + run(1));
        let capacity =
            HARDNESS * strength(grid, first, across, cells).filter(|_| cells <= THICKEST)?;
        Some(Section { first, cells, capacity })
    };
    let top = (load > HARDNESS).then(|| row(start)).flatten()?;
    let mut under =
        (1..=RAGGED as i32).map(|cells| stepped(start, way, cells)).filter(|&at| is_own(at));
    let holds = |inside: Place| {
        !grid.row(inside).is_anchor && row(inside).is_none_or(|row| row.capacity >= load)
    };
    (top.capacity < load && !under.any(holds)).then_some((top, across))
}
