//! Finds new places for what pieces have pushed aside.
//!
//! Liquid goes round a piece into the places that it has left under the waterline. What is over
//! goes to the nearest surface, and what is short comes from there. Powder goes to the nearest
//! surface too. Gas fills what is left, and so does anything that has found no way out.

use core::ops::Range;

use super::super::cell::Velocity;
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::owners::{DONE, HOLD, NONE, SEEN, VACANT};
use super::parcel::{EMPTY, INSIDE, OUTSIDE, Parcel};
use super::place::{Packed, Place, SIDES, stepped};
use super::splash::{SPLASHING, STIRRING, in_cells, splash};
use super::{Pieces, Tick};
use crate::rigid::{ONE, Vector};

/// A vacant place under the waterline.
const WET: u16 = VACANT | DONE;

/// A piece that plunges leaves open as much as it has passed in so many ticks.
const CRATER: i64 = 3;

/// What a splash lays on a surface is heaped in about so many layers.
const HEAP: usize = 4;

/// How deep under the waterline the bow of a piece still raises a wave.
const BOW: i64 = 4 * ONE;

/// The most layers that are laid on a surface or taken off it at once.
const LAYERS: usize = 24;

/// Stands in a listed cell's own place if the search does not go on from there.
const DEAD_END: Packed = Packed::NOWHERE;

/// What a search does at a place that it has not seen.
enum Visit {
    Skip,
    Enter,
    /// It has done its work here, and has more to do or not.
    Use {
        is_done: bool,
    },
}

impl Pieces<'_> {
    pub(super) fn displace<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        len: usize,
        tick: &Tick<'_>,
    ) {
        self.each_packed(len, |pieces, id, parcels| {
            let plunge = (pieces.store.bodies[id].velocity.dot(tick.down) - SPLASHING).max(0);
            let waterline = pieces.transits[id].waterline.saturating_add(CRATER * plunge);
            for from in pieces.parcels[parcels]
                .iter()
                .map(|parcel| parcel.from.get())
                .take_while(|_| waterline != i64::MAX)
            {
                if pieces.owners[from] == VACANT && Vector::whole(from).dot(tick.down) >= waterline
                {
                    pieces.owners[from] = WET;
                }
            }
        });
        self.each_packed(len, |pieces, id, parcels| {
            #[cfg(feature = "air")]
            pieces.compress(grid, id, parcels.clone());
            if pieces.parcels[parcels.clone()]
                .iter()
                .any(|parcel| parcel.holds != EMPTY && parcel.tag::<V>().is_dense())
            {
                pieces.push_aside(grid, id, parcels, tick);
            }
        });
        self.each_packed(len, |pieces, id, parcels| {
            for _ in 0..LAYERS {
                if !pieces.draw_in(grid, id, parcels.clone(), tick) {
                    break;
                }
            }
            for (holds, vacancy) in [(OUTSIDE, WET), (OUTSIDE, VACANT), (INSIDE, VACANT | HOLD)] {
                let is_due = |parcel: &Parcel| {
                    parcel.holds == holds && (vacancy != WET || parcel.tag::<V>().is_dense())
                };
                pieces.fill(grid, parcels.clone(), is_due, |owner| owner == vacancy, None);
            }
        });
        self.fill(grid, 0..len, |parcel| parcel.holds != EMPTY, |owner| owner & VACANT != 0, None);
    }

    /// Puts those of some parcels that are due into the vacancies of a sort that these have left.
    #[inline(always)]
    fn fill<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        parcels: Range<usize>,
        is_due: impl Fn(&Parcel) -> bool,
        suits: impl Fn(u16) -> bool,
        wake: Option<Velocity>,
    ) {
        let (parcels, mut next) = (&mut self.parcels[parcels], 0);
        for nth in 0..parcels.len() {
            if is_due(&parcels[nth]) {
                let Some(found) =
                    parcels[next..].iter().position(|other| suits(self.owners[other.from.get()]))
                else {
                    return;
                };
                next += found;
                let place = parcels[next].from.get();
                wake.into_iter().for_each(|velocity| parcels[nth].throw(velocity));
                parcels[nth].put(grid, &mut self.owners, place, EMPTY);
            }
        }
    }

    /// A piston hands the gas of the places that it has entered to the cells ahead of it.
    #[cfg(feature = "air")]
    fn compress<V: Version>(&mut self, grid: &mut Grid<'_, V>, id: usize, parcels: Range<usize>) {
        use super::super::air::{add, counted, is_held};
        if self.transits[id].flags & super::pairs::SNUG == 0 {
            return;
        }
        let Vector { x, y } = self.store.bodies[id].velocity;
        let way = if x.abs() > y.abs() {
            (x.signum() as i32, 0)
        } else {
            (0, if y < 0 { -1 } else { 1 })
        };
        for parcel in self.parcels[parcels].iter_mut().filter(|parcel| parcel.holds == OUTSIDE) {
            if !is_held(parcel.amount) {
                // The sky's gas must not follow its cell to the other side.
                grid.gas_ledger[0] -= i64::from(counted(core::mem::take(&mut parcel.amount)));
            }
            let mut ahead = (1..).map(|cells| stepped(parcel.to.get(), way, cells));
            let end = ahead
                .find(|&at| self.owners[at] != id as u16)
                .filter(|&at| self.owners[at] == NONE && grid.tag(at).is_gas());
            if let Some(index) = end.map(|at| grid.at(at)) {
                parcel.amount -= add(&mut grid.amounts[index], parcel.amount.into()) as i16;
            }
        }
    }

    fn push_aside<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        id: usize,
        parcels: Range<usize>,
        tick: &Tick<'_>,
    ) {
        let (body, waterline) = (self.store.bodies[id], self.transits[id].waterline);
        let is_of = |parcel: &Parcel, holds: u8, matter: Matter| {
            parcel.holds == holds && parcel.tag::<V>().is(matter)
        };
        for (holds, matter) in [
            (OUTSIDE, Matter::Powder),
            (INSIDE, Matter::Powder),
            (INSIDE, Matter::Liquid),
            (OUTSIDE, Matter::Liquid),
        ] {
            // The search starts from every such place, also those whose cell then goes round.
            let mut sources = 0;
            for nth in parcels.clone() {
                let place = self.parcels[nth].to.get();
                if is_of(&self.parcels[nth], holds, matter) && self.owners[place] & SEEN == 0 {
                    self.enlist(&mut sources, place);
                }
            }
            if sources > 0 && (holds, matter) == (OUTSIDE, Matter::Liquid) && waterline != i64::MAX
            {
                let stirs = (body.velocity - body.current).reach() >= STIRRING;
                let is_bow = |parcel: &Parcel| {
                    stirs && Vector::whole(parcel.to.get()).dot(tick.down) < waterline + BOW
                };
                let wake = stirs.then(|| in_cells(body.velocity, tick));
                self.fill(
                    grid,
                    parcels.clone(),
                    |parcel| is_of(parcel, holds, matter) && !is_bow(parcel),
                    |owner| owner & !SEEN == WET,
                    wake,
                );
            }
            for _ in 0..LAYERS {
                if !self.lay(grid, id, parcels.clone(), (holds, matter), sources, tick) {
                    break;
                }
            }
            self.unsee(0..sources);
        }
    }

    /// Lays one layer of some parcels on the surfaces nearest to the listed sources. Returns whether
    /// it has laid any and some are left.
    fn lay<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        id: usize,
        parcels: Range<usize>,
        (holds, matter): (u8, Matter),
        sources: usize,
        tick: &Tick<'_>,
    ) -> bool {
        let due = |pieces: &Self, from: usize| {
            (from..parcels.end).find(|&nth| {
                pieces.parcels[nth].holds == holds && pieces.parcels[nth].tag::<V>().is(matter)
            })
        };
        let Some(mut nth) = due(self, parcels.start) else { return false };
        let body = self.store.bodies[id];
        let splashes = (body.velocity - body.current).reach() >= SPLASHING;
        let most = if splashes { sources / HEAP + 2 } else { usize::MAX };
        self.spread(id, sources, most, |pieces, place| {
            let (owner, tag) = (pieces.owners[place], grid.tag(place));
            let is_barred = holds == OUTSIDE && (owner & HOLD != 0 || owner == VACANT);
            if is_barred || tag.is_solid() || matter == Matter::Liquid && tag.is(Matter::Powder) {
                return Visit::Skip;
            } else if tag.is(matter) {
                return Visit::Enter;
            }
            if holds == OUTSIDE && owner & VACANT == 0 {
                let outward = Vector::whole(place) - body.centre;
                pieces.parcels[nth].throw(splash(
                    body.velocity - body.current,
                    outward,
                    tick.roll(place),
                    tick,
                ));
            }
            pieces.parcels[nth].put(grid, &mut pieces.owners, place, holds);
            grid.touch_at(place.0, place.1);
            Visit::Use { is_done: due(pieces, nth + 1).map(|next| nth = next).is_none() }
        })
    }

    /// Takes one layer off the nearest surfaces, for the places that some parcels have left wet.
    /// Returns whether it has taken any and needs more.
    fn draw_in<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        id: usize,
        parcels: Range<usize>,
        tick: &Tick<'_>,
    ) -> bool {
        let due = |pieces: &Self, from: usize| {
            (from..parcels.end)
                .find(|&nth| pieces.owners[pieces.parcels[nth].from.get()] & !SEEN == WET)
        };
        let Some(mut nth) =
            due(self, parcels.start).filter(|_| self.transits[id].waterline != i64::MAX)
        else {
            return false;
        };
        let mut sources = 0;
        for from in nth..parcels.end {
            let place = self.parcels[from].from.get();
            if self.owners[place] == WET {
                self.enlist(&mut sources, place);
            }
        }
        let needs_more = self.spread(id, sources, usize::MAX, |pieces, place| {
            let above = stepped(place, tick.gravity.down, -1);
            if !grid.tag(place).is(Matter::Liquid) || pieces.owners[place] & HOLD != 0 {
                return Visit::Skip;
            } else if !grid.tag(above).is_gas() || pieces.owners[above] & WET != 0 {
                return Visit::Enter;
            }
            let mut drawn = Parcel::new(id, OUTSIDE, place, place);
            drawn.lift(grid, &mut pieces.owners, place);
            drawn.put(grid, &mut pieces.owners, pieces.parcels[nth].from.get(), EMPTY);
            pieces.parcels[nth].from = Packed::new(place);
            grid.touch_at(place.0, place.1);
            Visit::Use { is_done: due(pieces, nth + 1).map(|next| nth = next).is_none() }
        });
        self.unsee(0..sources);
        needs_more
    }

    /// Searches outward from the listed sources, through places without a solid, for as long as a
    /// piece's size warrants, or until it has used about `most` of them.
    /// Returns whether it has done some of its work, but not all.
    #[inline(always)]
    fn spread(
        &mut self,
        id: usize,
        sources: usize,
        most: usize,
        mut visit: impl FnMut(&mut Self, Place) -> Visit,
    ) -> bool {
        let piece = &self.store.pieces[id];
        let patience = sources + 128 + 16 * (piece.cells + piece.hold) as usize;
        let (mut len, mut next, mut used) = (sources, 0, 0);
        'search: while used < most
            && next < len.min(patience)
            && len + SIDES.len() <= self.found.len()
        {
            let from = self.found[next];
            next += 1;
            if from.own == DEAD_END {
                continue;
            }
            for side in SIDES {
                let near = stepped(from.place.get(), side, 1);
                if self.owners[near] & !(WET | HOLD) != NONE {
                    continue;
                }
                match visit(self, near) {
                    Visit::Skip => {}
                    Visit::Enter => self.enlist(&mut len, near),
                    Visit::Use { is_done: true } => {
                        used = 0;
                        break 'search;
                    }
                    Visit::Use { is_done: false } => {
                        self.enlist(&mut len, near);
                        (self.found[len - 1].own, used) = (DEAD_END, used + 1);
                    }
                }
            }
        }
        self.unsee(sources..len);
        used > 0
    }

    pub(super) fn unsee(&mut self, found: Range<usize>) {
        self.found[found].iter().for_each(|member| self.owners[member.place.get()] &= !SEEN);
    }
}
