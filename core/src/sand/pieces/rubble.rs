//! Specks, which are too small to be pieces: what bears them, and what becomes of them otherwise.

use core::ops::Range;

use super::super::Gravity;
use super::super::cell::{Cell, DEGREE};
use super::super::elements::{Matter, Phase};
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::owners::{FORMED, NONE, SINKING};
use super::piece::Member;
use super::place::{Packed, Place, stepped};
use super::{Pieces, Tick};

/// The most heat that crumbling may set free. A scrap of fuse would light itself.
const WARMING: i32 = 100 * DEGREE;

/// The powder that the solid at a place can become.
pub fn rubble<V: Version>(grid: &Grid<'_, V>, place: Place) -> Option<Cell> {
    let (elements, cell) = (grid.elements(), grid.get(grid.at(place)));
    let into = elements[cell.element].rubble.get()?;
    let loose = elements.turned_into(cell, into)?;
    let color = cell.color.filter(|_| elements[loose.element].matter != Matter::Gas);
    // Powder that is hot enough may set at once, as sand does into glass.
    (loose.heat <= cell.heat + WARMING && elements[loose.element].is_loose())
        .then_some(Cell { color, ..loose })
}

fn can_sink<V: Version>(grid: &Grid<'_, V>, place: Place, below: Place) -> bool {
    grid.tag(below).is_gas()
        || grid.tag(below).is(Matter::Liquid) && grid.mass(below) < grid.mass(place)
}

/// Whether nothing is under a speck but what it is heavier than.
pub fn hangs<V: Version>(grid: &Grid<'_, V>, members: &[Member], gravity: &Gravity) -> bool {
    let places = || members.iter().map(|member| member.place.get());
    let is_unborne = |place| {
        let below = stepped(place, gravity.down, 1);
        places().any(|other| other == below) || can_sink(grid, place, below)
    };
    !gravity.is_none() && places().all(is_unborne)
}

/// Whether a speck has set from a melt that it sinks in, and is over anything else. It then sticks
/// to nothing beside it, as ice would.
pub fn is_quenched<V: Version>(grid: &Grid<'_, V>, members: &[Member], gravity: &Gravity) -> bool {
    members.iter().map(|member| member.place.get()).any(|place| {
        let (row, below) = (grid.row(place), grid.kind(grid.at(stepped(place, gravity.down, 1))));
        let sinks_in = |melt: &Phase| grid.elements()[melt.into].density < row.density;
        below.matter != Matter::Solid
            && row.warmed.get().is_some_and(|melt| melt.into != below.element && sinks_in(melt))
    })
}

/// Whether a speck lies on something. If it would rise through a liquid, it does not.
pub fn is_borne<V: Version>(grid: &Grid<'_, V>, members: &[Member], gravity: &Gravity) -> bool {
    let is_own = |place: Place| members.iter().any(|member| member.place.get() == place);
    let lies = |member: &Member| {
        let place = member.place.get();
        let [below, above] = [1, -1].map(|steps| stepped(place, gravity.down, steps));
        let rises = [below, above].iter().all(|&near| grid.tag(near).is(Matter::Liquid));
        !(is_own(below) || can_sink(grid, place, below) || rises && rubble(grid, place).is_some())
    };
    gravity.is_none() || members.iter().any(lies)
}

impl Pieces<'_> {
    /// Turns some of what has been found into rubble. What has none, such as an ember, sinks.
    pub(super) fn crumble<V: Version>(&mut self, grid: &mut Grid<'_, V>, found: Range<usize>) {
        for place in self.found[found].iter().map(|member| member.place.get()) {
            match rubble(grid, place) {
                Some(loose) => {
                    // Not as a change for the next edit or tick to notice.
                    let noted = grid.reshaped[place.0 as usize + 1];
                    grid.turn(grid.at(place), loose);
                    (grid.reshaped[place.0 as usize + 1], self.owners[place]) = (noted, NONE);
                }
                None => self.owners.put_waiting(place, SINKING),
            }
        }
    }

    /// The same for a whole piece.
    pub(super) fn grind<V: Version>(&mut self, grid: &mut Grid<'_, V>, id: usize) {
        let cells = self.store.members(id).len();
        self.found[..cells].copy_from_slice(self.store.members(id));
        self.remove_piece(id);
        self.crumble(grid, 0..cells);
    }

    /// Moves the specks that sink, the lowest first. Each joins what it comes to rest on.
    pub(super) fn sink_specks<V: Version>(&mut self, grid: &mut Grid<'_, V>, tick: &Tick<'_>) {
        let (mut len, mut from, gravity) = (0, (0, 0), tick.gravity);
        while let Some(place) = self
            .owners
            .next_waiting(from, |owner| owner == SINKING)
            .filter(|_| len < self.found.len())
        {
            (self.found[len].place, len, from) =
                (Packed::new(place), len + 1, stepped(place, (0, 1), 1));
        }
        self.found[..len].sort_unstable_by_key(|member| {
            (gravity.height(member.place.get()), member.place.get())
        });
        for place in self.found[..len].iter().map(|member| member.place.get()) {
            let (below, toward) =
                (stepped(place, gravity.down, 1), if tick.roll(place) & 1 == 0 { 1 } else { -1 });
            let is_open = |to: Place| !gravity.is_none() && can_sink(grid, place, to);
            let falls =
                |cells: i32| Some(stepped(place, gravity.down, cells)).filter(|&to| is_open(to));
            let slides = |side: i32| {
                Some(stepped(below, gravity.side, side))
                    .filter(|&to| is_open(stepped(place, gravity.side, side)) && is_open(to))
            };
            let fall =
                falls(1).map(|to| if grid.tag(to).is_gas() { falls(2).unwrap_or(to) } else { to });
            if let Some(to) = fall.or_else(|| slides(toward)).or_else(|| slides(-toward)) {
                let indices = [grid.at(place), grid.at(to)];
                grid.swap(indices[0], indices[1]);
                #[cfg(feature = "air")]
                if grid.has_air() {
                    grid.amounts.swap(indices[0], indices[1]);
                }
                indices.into_iter().for_each(|index| grid.touch(index));
                self.owners[place] = NONE;
                self.owners.put_waiting(to, SINKING);
            } else {
                self.owners[place] = FORMED;
            }
        }
    }
}
