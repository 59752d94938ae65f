//! Specks, which are too small to be pieces: what bears them, and what becomes of them otherwise.

use core::ops::Range;

use super::super::Gravity;
use super::super::cell::{Cell, DEGREE};
use super::super::elements::Matter;
use super::super::elements::reaction::Effect;
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::Pieces;
use super::owners::{FORMED, NONE, SUSPECT};
use super::piece::Member;
use super::place::{Place, stepped};

/// The most heat that crumbling may set free. A scrap of fuse would light itself.
const WARMING: i32 = 100 * DEGREE;

/// The powder that the solid at a place can become.
pub fn rubble<V: Version>(grid: &Grid<'_, V>, place: Place) -> Option<Cell> {
    let (elements, cell) = (grid.elements(), grid.get(grid.at(place)));
    let into = elements[cell.element].rubble?;
    let (loose, _) = elements.outcome(Effect::Become(Some(into), None), cell, None, 0)?;
    let color = cell.color.filter(|_| elements[loose.element].matter != Matter::Gas);
    (loose.heat <= cell.heat + WARMING).then_some(Cell { color, ..loose })
}

fn can_sink<V: Version>(grid: &Grid<'_, V>, place: Place, below: Place) -> bool {
    grid.tag(below).is_gas()
        || grid.tag(below).is(Matter::Liquid) && grid.mass(below) < grid.mass(place)
}

/// Whether a speck lies on something. If it would rise through a liquid, it does not.
pub fn is_borne<V: Version>(grid: &Grid<'_, V>, members: &[Member], gravity: &Gravity) -> bool {
    let is_own = |place: Place| members.iter().any(|member| member.place.get() == place);
    let lies = |member: &Member| {
        let place = member.place.get();
        let [below, above] = [1, -1].map(|steps| stepped(place, gravity.down, steps));
        let rises = [below, above].iter().all(|&near| grid.tag(near).is(Matter::Liquid));
        !is_own(below) && !can_sink(grid, place, below) && !(rises && rubble(grid, place).is_some())
    };
    gravity.is_none() || members.iter().any(lies)
}

impl Pieces<'_> {
    /// Turns some of what has been found into rubble. What has none, such as an ember, drops.
    pub(super) fn crumble<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        found: Range<usize>,
        gravity: &Gravity,
    ) {
        let members = &mut self.found[found];
        members.sort_unstable_by_key(|member| {
            (gravity.height(member.place.get()), member.place.get())
        });
        for place in members.iter().map(|member| member.place.get()) {
            let below = stepped(place, gravity.down, 1);
            if let Some(loose) = rubble(grid, place) {
                // Not as a change for the next edit or tick to notice.
                let noted = grid.reshaped[place.0 as usize + 1];
                grid.turn(grid.at(place), loose);
                grid.reshaped[place.0 as usize + 1] = noted;
                self.owners[place] = NONE;
            } else if can_sink(grid, place, below) && !gravity.is_none() {
                let (from, to) = (grid.at(place), grid.at(below));
                grid.swap(from, to);
                #[cfg(feature = "air")]
                if grid.has_air() {
                    grid.amounts.swap(from, to);
                }
                [from, to].into_iter().for_each(|index| grid.touch(index));
                self.owners[place] = NONE;
                self.owners.put_waiting(below, FORMED);
            } else {
                self.owners.put_waiting(place, SUSPECT);
            }
        }
    }
}
