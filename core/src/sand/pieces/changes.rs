//! Brings the owners up to date with the solids that have come and gone, and lets new solids join
//! what they touch.

use super::super::grid::Grid;
use super::super::sleep::{Bands, runs};
use super::super::tag::{ANCHORING, Tag};
use super::super::version::Version;
use super::owners::{
    self, ANCHOR, FORMED, GROUND, NONE, Owner, PAINTED, SEEN, SINKING, SUSPECT, is_ground,
};
use super::piece::{Member, STANDING};
use super::place::{Bounds, Packed, Place, RING, stepped};
use super::{Pieces, SMALLEST, Tick, rubble};

/// A change that cannot have cut anything off may still upset a balance, so one in so many of
/// those starts a search.
const DOUBT: u32 = 16;

/// What some new cells touch.
#[derive(Default)]
struct Neighbours {
    has_ground: bool,
    /// A side or the ceiling.
    has_border: bool,
    piece: Option<usize>,
    has_several: bool,
}

#[inline(always)]
fn agrees(tag: impl Tag, owner: Owner) -> bool {
    (tag.is_solid() == (owner != NONE)) & (tag.has(ANCHORING) == (owner == ANCHOR))
}

impl Pieces<'_> {
    /// After an edit, or a tick's reactions.
    pub(super) fn notice<V: Version>(&mut self, grid: &mut Grid<'_, V>, tick: &Tick<'_>) {
        self.down = tick.gravity.down;
        for column in 1..=grid.size.width as usize {
            let bands = core::mem::take(&mut grid.reshaped[column]);
            let bands = if tick.is_plain { Bands::MAX } else { bands };
            for rows in runs(bands, grid.sleep.band_bits, grid.stride) {
                let cells = column * grid.stride + rows.start..column * grid.stride + rows.end;
                for (row, index) in rows.zip(cells) {
                    let (tag, owner) = (grid.tags[index], self.owners.plane[index]);
                    if !agrees(tag, owner) | tick.is_edit & (owner != NONE) {
                        self.compare(tag, (column as i32 - 1, row as i32 - 1), tick);
                    }
                }
            }
        }
        if core::mem::take(&mut self.has_damage) {
            for id in self.store.slots() {
                if self.store.pieces[id].is_damaged != 0 {
                    self.split(grid, id, None);
                }
            }
        }
    }

    #[inline(never)]
    fn compare(&mut self, tag: impl Tag, place: Place, tick: &Tick<'_>) {
        let owner = self.owners[place];
        let (is_solid, is_anchor, is_the_same) =
            (tag.is_solid(), tag.has(ANCHORING), agrees(tag, owner));
        // An edit may have painted one solid over another, which weighs something else.
        if let Some(id) = owners::piece(owner).filter(|_| !is_the_same || tick.is_edit) {
            (self.store.pieces[id].is_damaged, self.has_damage) = (1, true);
        }
        if is_the_same {
            return;
        }
        if owner != NONE {
            self.remove(place, tick);
        }
        if is_anchor {
            self.owners[place] = ANCHOR;
            self.ground_pieces_at(place);
        } else if is_solid {
            self.owners.put_waiting(place, if tick.is_edit { PAINTED } else { FORMED });
        }
    }

    fn remove(&mut self, place: Place, tick: &Tick<'_>) {
        let owner = core::mem::replace(&mut self.owners[place], NONE);
        if self.store.count() > 0 {
            // The cells of a piece are up to two from where it touches anything.
            for near in Bounds::EMPTY.and(place).widened(3).places() {
                owners::piece(self.owners.get(near)).into_iter().for_each(|id| self.rouse(id));
            }
        }
        let is_harmless = owner == GROUND && !tick.is_edit && !self.may_cut(place);
        if is_ground(owner) && (!is_harmless || tick.roll(place).is_multiple_of(DOUBT)) {
            for near in RING.map(|step| stepped(place, step, 1)) {
                if self.owners[near] == GROUND {
                    self.owners.put_waiting(near, SUSPECT);
                }
            }
        }
    }

    /// False if the ground round a place holds together without it, and it is not at the border.
    fn may_cut(&self, place @ (x, y): Place) -> bool {
        let ring = RING.map(|step| is_ground(self.owners[stepped(place, step, 1)]));
        // Two sides touch at the corner between them.
        let is_joined =
            |nth: usize| ring[nth % 8] || nth % 2 == 1 && ring[nth - 1] && ring[(nth + 1) % 8];
        let parts = (0..8).filter(|&nth| is_joined(nth) && !is_joined(nth + 1)).count();
        let crate::Size { width, height } = self.owners.size;
        parts > 1 || x == 0 || y == 0 || x + 1 == width as i32 || y + 1 == height as i32
    }

    /// Makes the pieces that touch a place ground.
    fn ground_pieces_at(&mut self, place: Place) {
        for step in RING {
            if let Some(id) = owners::piece(self.owners[stepped(place, step, 1)]) {
                self.dissolve(id, SUSPECT);
            }
        }
    }

    /// Lets all new solids join, but for paint that waits for the pen.
    pub(super) fn join<V: Version>(&mut self, grid: &Grid<'_, V>, tick: &Tick<'_>) {
        let is_drawing = !self.drawing.is_empty();
        let is_due = |owner| owner == FORMED || owner == PAINTED && !is_drawing;
        let mut from = (0, 0);
        while let Some(start) = self.owners.next_waiting(from, is_due) {
            self.join_from(grid, start, tick);
            from = start;
        }
    }

    /// Paint welds together all that it touches. What sets or grows joins one thing only.
    fn join_from<V: Version>(&mut self, grid: &Grid<'_, V>, start: Place, tick: &Tick<'_>) {
        let sort = self.owners[start];
        let (len, Neighbours { has_ground, has_border, piece, has_several }) =
            self.gather_new(grid, start, sort);
        let speck = &self.found[..len];
        let is_free =
            || !has_ground && piece.is_none() || rubble::is_quenched(grid, speck, tick.gravity);
        if sort == FORMED && len < SMALLEST && rubble::hangs(grid, speck, tick.gravity) && is_free()
        {
            return speck.iter().for_each(|member| self.owners[member.place.get()] = SINKING);
        }
        let has_ground = has_ground || has_border;
        let welds = sort == PAINTED && (has_ground || has_several);
        if piece.filter(|_| !has_ground && !welds).is_some_and(|id| self.graft(grid, id, len)) {
            return;
        }
        for nth in 0..len {
            let place = self.found[nth].place.get();
            self.owners[place] = GROUND;
            if welds && piece.is_some() {
                self.ground_pieces_at(place);
            }
        }
        if !has_ground
            || len >= SMALLEST
            || sort == PAINTED
            || tick.roll(start).is_multiple_of(DOUBT)
        {
            self.owners.put_waiting(start, SUSPECT);
        }
    }

    /// Lists the cells of one sort that are connected to a place, as many as there is room for.
    fn gather_new<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        start: Place,
        sort: Owner,
    ) -> (usize, Neighbours) {
        let (mut len, mut done, mut neighbours) = (0, 0, Neighbours::default());
        self.enlist(&mut len, start);
        while done < len {
            for step in RING {
                let near = stepped(self.found[done].place.get(), step, 1);
                match owners::piece(self.owners[near]) {
                    Some(id) if self.store.pieces[id].state == STANDING => {
                        self.dissolve(id, SUSPECT);
                    }
                    Some(id) => neighbours.has_several |= *neighbours.piece.get_or_insert(id) != id,
                    None if self.owners[near] == sort && len < self.found.len() => {
                        self.enlist(&mut len, near);
                    }
                    None => {}
                }
                neighbours.has_ground |= is_ground(self.owners[near]);
                neighbours.has_border |= super::loosen::holds(grid.size, near);
            }
            done += 1;
        }
        (len, neighbours)
    }

    /// Adds a place to what a search has found.
    #[inline]
    pub(super) fn enlist(&mut self, len: &mut usize, place: Place) {
        self.owners[place] |= SEEN;
        self.found[*len] = Member { own: Packed::new(place), place: Packed::new(place) };
        *len += 1;
    }
}
