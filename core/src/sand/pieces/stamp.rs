//! Moves the real cells of pieces after their poses, an island at a time. All are lifted out before
//! any is put down, so neighbours that move together do not get in each other's way.

use core::ops::Range;

use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::sleep::bands_of;
use super::super::tag::Tag;
use super::super::version::Version;
use super::owners::{FIXED, HOLD, NONE, Owner, SEEN, VACANT, unmarked};
use super::pairs::SETTLING;
use super::parcel::{CARGO, EMPTY, INSIDE, MEMBER, OUTSIDE, Parcel};
use super::piece::AWAKE;
use super::place::{Bounds, Packed, Place, SIDES, stepped};
use super::shears::{PHASES, Shears, Stamp};
use super::{Pieces, Tick};
use crate::rigid::{ONE, Vector, round};

/// How far the pose may be from the cells. It is over half a cell, so that nothing flickers.
const SLACK: i64 = 5 * ONE / 8;
const SWING_SLACK: i64 = ONE / 3;

impl Pieces<'_> {
    pub(super) fn stamp<V: Version>(&mut self, grid: &mut Grid<'_, V>, tick: &Tick<'_>) {
        let transits = &*self.transits;
        self.order.refill(self.store.all(AWAKE).map(|id| id as u16));
        self.order.sort_unstable_by_key(|&id| (transits[usize::from(id)].island, id));
        let mut len = 0;
        for nth in 0..self.order.len() {
            let id = usize::from(self.order[nth]);
            if let Some(stamp) = self.due(id) {
                len = self.pack(grid, id, stamp, len, tick);
            }
            let next = self.order.get(nth + 1).map(|&next| self.transits[usize::from(next)].island);
            if next != Some(self.transits[id].island) && len > 0 {
                self.deliver(grid, core::mem::take(&mut len), tick);
            }
        }
    }

    /// The stamp that a piece's cells should move to, if any.
    fn due(&self, id: usize) -> Option<Stamp> {
        let (piece, body) = (&self.store.pieces[id], &self.store.bodies[id]);
        let (is_last, (lag, swing)) = (self.transits[id].flags & SETTLING != 0, piece.lag(body));
        let step = |lag: i64| if is_last || lag.abs() >= SLACK { round(lag) } else { 0 };
        let place = Packed::new(stepped(piece.stamp.place.get(), (step(lag.x), step(lag.y)), 1));
        let stamp = Stamp { place, angle: body.angle as i32, phase: 0, ..piece.stamp };
        let is_square = |stamp| Shears::new(stamp).is_square(body.radius);
        if !is_last
            && place == piece.stamp.place
            && (swing < SWING_SLACK
                || swing < ONE && is_square(stamp) && piece.shears.is_square(body.radius))
        {
            return None;
        }
        let stamps = (0..PHASES)
            .map(|phase| Stamp { phase, ..stamp })
            .take_while(|_| piece.hold > 0 && !is_square(stamp));
        stamps.into_iter().find(|&stamp| !self.tears(id, Shears::new(stamp))).or(Some(stamp))
    }

    /// Whether shears open a wall of a piece that is one cell thick.
    fn tears(&self, id: usize, shears: Shears) -> bool {
        let shape = self.store.shape(id);
        self.store.rim(id).iter().map(|member| member.own.get()).any(|own| {
            let [below, left, right, above] = shape.faces(own);
            let is_torn = |side: Place| {
                let (a, b) = (shears.to_world(own), shears.to_world(stepped(own, side, 1)));
                (a.0 - b.0).abs().max((a.1 - b.1).abs()) > 1
            };
            left && right && !below && is_torn((0, 1))
                || below && above && !right && is_torn((1, 0))
        })
    }

    /// Adds parcels for a piece's members and its hold to the first `len`.
    fn pack<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        id: usize,
        stamp: Stamp,
        mut len: usize,
        tick: &Tick<'_>,
    ) -> usize {
        let (piece, new) = (&mut self.store.pieces[id], Shears::new(stamp));
        let old = core::mem::replace(&mut piece.shears, new);
        piece.stamp = stamp;
        for (parcel, member) in self.parcels[len..].iter_mut().zip(self.store.members(id)) {
            *parcel = Parcel::new(id, MEMBER, member.place.get(), new.to_world(member.own.get()));
        }
        len += self.store.members(id).len();
        for own in self.store.shape(id).hold().take(self.store.pieces[id].hold as usize) {
            let from @ (x, y) = old.to_world(own);
            let is_free = grid.find(x, y).is_some() && self.owners[from] == NONE;
            let travels = is_free
                && !(grid.tag(from).is(Matter::Powder)
                    && self.is_bedded(grid, from, id as Owner, tick.gravity));
            if travels {
                self.owners[from] = VACANT;
            }
            let from = if travels { from } else { self.store.members(id)[0].place.get() };
            self.parcels[len] =
                Parcel::new(id, if travels { CARGO } else { EMPTY }, from, new.to_world(own));
            len += 1;
        }
        len
    }

    /// The parcels of the piece whose first is given, among `len`.
    pub(super) fn parcels_from(&self, first: usize, len: usize) -> Option<(usize, Range<usize>)> {
        let id = usize::from(self.parcels[..len].get(first)?.piece);
        let piece = &self.store.pieces[id];
        Some((id, first..first + (piece.cells + piece.hold) as usize))
    }

    /// Does something for each piece that has some of the first `len` parcels.
    pub(super) fn each_packed(
        &mut self,
        len: usize,
        mut work: impl FnMut(&mut Self, usize, Range<usize>),
    ) {
        let mut first = 0;
        while let Some((id, parcels)) = self.parcels_from(first, len) {
            first = parcels.end;
            work(self, id, parcels);
        }
    }

    fn deliver<V: Version>(&mut self, grid: &mut Grid<'_, V>, len: usize, tick: &Tick<'_>) {
        for parcel in self.parcels[..len].iter_mut().filter(|parcel| parcel.holds != EMPTY) {
            parcel.lift(grid, &mut self.owners, parcel.from.get());
        }
        // Exact places first, so that one clash does not set off a chain of them.
        self.each_packed(len, |pieces, id, parcels| pieces.put_members(grid, id, parcels.start));
        self.each_packed(len, |pieces, id, parcels| {
            (parcels.start + pieces.store.members(id).len()..parcels.end)
                .for_each(|nth| pieces.put_cargo(grid, nth));
        });
        let mut unsearched = 0..len;
        self.each_packed(len, |pieces, id, parcels| {
            for member in 0..pieces.store.members(id).len() {
                if pieces.parcels[parcels.start + member].holds == MEMBER {
                    let wanted = pieces.true_place(id, member);
                    let place = pieces.nearest_open(grid, wanted, &mut unsearched);
                    pieces.transits[id].strays +=
                        u64::from((place.0 - wanted.0).abs() + (place.1 - wanted.1).abs() > 2);
                    pieces.put_member(grid, id, member, parcels.start + member, place);
                }
            }
            let parcels = pieces.parcels[parcels].iter();
            let bounds = parcels.fold(Bounds::EMPTY, |bounds, parcel| {
                bounds.and(parcel.from.get()).and(parcel.to.get())
            });
            let rows = bounds.top as usize + 1..bounds.bottom as usize + 2;
            let bands = bands_of(&rows, grid.sleep.band_bits);
            bounds.columns().for_each(|x| grid.sleep.touched[x as usize + 1] |= bands);
        });
        self.displace(grid, len, tick);
        for parcel in &self.parcels[..len] {
            self.owners[parcel.to.get()] &= !HOLD;
        }
    }

    fn is_open(&self, place @ (x, y): Place) -> bool {
        (x as u32) < self.owners.size.width
            && (y as u32) < self.owners.size.height
            && unmarked(self.owners[place]) == NONE
    }

    fn put_members<V: Version>(&mut self, grid: &mut Grid<'_, V>, id: usize, first: usize) {
        let is_near_ground = self.owners.any(self.bounds(id, 2 * ONE), |owner| owner & FIXED != 0);
        for member in 0..self.store.members(id).len() {
            let place = self.parcels[first + member].to.get();
            if self.is_open(place)
                && !(is_near_ground && self.is_beyond_ground(self.true_place(id, member), place))
            {
                self.put_member(grid, id, member, first + member, place);
            }
        }
    }

    #[inline(always)]
    fn put_member<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        id: usize,
        member: usize,
        nth: usize,
        place: Place,
    ) {
        let (parcel, pushed) =
            (&mut self.parcels[nth], if self.owners[place] & HOLD != 0 { INSIDE } else { OUTSIDE });
        parcel.put(grid, &mut self.owners, place, pushed);
        parcel.to = Packed::new(place);
        (self.owners[place], self.store.members_mut(id)[member].place) = (id as Owner, parcel.to);
    }

    /// A hold leaves powder where it lies, and keeps all else out.
    fn put_cargo<V: Version>(&mut self, grid: &mut Grid<'_, V>, nth: usize) {
        let place = self.parcels[nth].to.get();
        let is_open = self.is_open(place)
            && self.owners[place] & HOLD == 0
            && !grid.tag(place).is(Matter::Powder);
        let parcel = &mut self.parcels[nth];
        if !is_open {
            (parcel.to, parcel.holds) =
                (parcel.from, if parcel.holds == CARGO { INSIDE } else { EMPTY });
            return;
        }
        self.owners[place] |= HOLD;
        if parcel.holds == CARGO {
            parcel.put(grid, &mut self.owners, place, OUTSIDE);
        } else if self.owners[place] & VACANT == 0 {
            parcel.lift(grid, &mut self.owners, place);
            parcel.holds = OUTSIDE;
        }
    }

    /// The place nearest to where a member really is that is not in the ground.
    fn true_place(&self, id: usize, member: usize) -> Place {
        let (own, size) = (self.store.members(id)[member].own.get(), self.owners.size);
        let point = self.store.pieces[id].in_world(&self.store.bodies[id], Vector::whole(own));
        let inside = Bounds::EMPTY.and(point.rounded()).within(size);
        let place = (inside.left, inside.top);
        if self.owners[place] & FIXED == 0 {
            return place;
        }
        let near =
            inside.widened(1).within(size).places().filter(|&near| self.owners[near] & FIXED == 0);
        near.min_by_key(|&near| (Vector::whole(near) - point).reach()).unwrap_or(place)
    }

    /// Rounding can move a cell by two, which is enough to jump a thin floor.
    fn is_beyond_ground(&self, mut from: Place, to: Place) -> bool {
        while from != to {
            let (dx, dy) = (to.0 - from.0, to.1 - from.1);
            from = stepped(
                from,
                if dx.abs() > dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) },
                1,
            );
            if self.owners[from] & FIXED != 0 {
                return true;
            }
        }
        false
    }

    /// The nearest place without a solid that no ground is before, or else the first that
    /// some parcels have left vacant.
    fn nearest_open<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        start: Place,
        parcels: &mut Range<usize>,
    ) -> Place {
        const PATIENCE: usize = 96;
        let (mut len, mut done, mut open) =
            (0, 0, Some(start).filter(|&start| self.is_open(start)));
        self.enlist(&mut len, start);
        while open.is_none() && done < len.min(PATIENCE) {
            for near in SIDES.map(|side| stepped(self.found[done].place.get(), side, 1)) {
                if self.is_open(near) {
                    open = open.or(Some(near));
                } else if self.owners[near] & (SEEN | FIXED) == 0 && grid.tag(near) != Tag::BORDER {
                    self.enlist(&mut len, near);
                }
            }
            done += 1;
        }
        self.unsee(0..len);
        let mut vacancies = parcels.map(|nth| self.parcels[nth].from.get());
        open.or_else(|| vacancies.find(|&from| self.owners[from] & VACANT != 0))
            .expect("a parcel has left a place vacant")
    }
}
