//! Searches the ground from each suspect cell, and makes pieces of what nothing holds.

use core::ops::Range;

use super::super::grid::Grid;
use super::super::version::Version;
use super::build::{Origin, weigh};
use super::owners::{ANCHOR, DONE, GROUND, SUSPECT, is_ground, unmarked};
use super::piece::{AWAKE, STANDING};
use super::place::{Bounds, Place, RING, SIDES, stepped};
use super::standing::Foot;
use super::store::{LARGEST, LONGEST};
use super::{Pieces, SMALLEST, Tick};
use crate::Size;

/// A structure of more cells stays ground while it stands on the floor in balance.
const MASSIVE: usize = 4096;

/// Whether a place is on a side or on the ceiling of a world.
pub fn holds(size: Size, (x, y): Place) -> bool {
    x < 0 || y < 0 || x >= size.width as i32
}

impl Pieces<'_> {
    /// What a tick has no room to search waits for the next.
    pub(super) fn loosen<V: Version>(&mut self, grid: &mut Grid<'_, V>, tick: &Tick<'_>) {
        let (mut from, mut kept) = ((0, 0), 0);
        let holds_all = self.found.len() >= grid.size.area();
        while let Some(start) = self.owners.next_waiting(from, |owner| owner == SUSPECT) {
            if !holds_all && self.found.len() - kept <= LARGEST {
                break;
            }
            kept = self.search(grid, start, kept, tick);
            from = stepped(start, (0, 1), 1);
        }
        self.forget(0..kept);
    }

    /// Takes the marks off some of what has been found.
    pub(super) fn forget(&mut self, found: Range<usize>) {
        for member in &self.found[found] {
            let owner = &mut self.owners[member.place.get()];
            *owner = unmarked(*owner);
        }
    }

    /// Cells that stay ground are listed after the `kept` of earlier searches, so that no later one
    /// goes through them. Returns how many are listed then.
    fn search<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        start: Place,
        kept: usize,
        tick: &Tick<'_>,
    ) -> usize {
        self.owners[start] = GROUND;
        if self.is_plainly_held(start) {
            return kept;
        }
        let (found, is_held) = self.gather_ground(start, kept);
        let frame = Bounds::of(self.found[found.clone()].iter().map(|member| member.place.get()));
        let is_too_large = found.len() > LARGEST || frame.width().max(frame.height()) > LONGEST;
        let mut waits = false;
        if !is_held && !is_too_large && !self.is_a_mountain(grid, found.clone(), tick) {
            self.forget(found.clone());
            if self.free(grid, found.clone(), tick) {
                return kept;
            }
            waits = found.len() >= SMALLEST;
        }
        self.has_loose_ground |= !is_held;
        for member in &self.found[found.clone()] {
            self.owners[member.place.get()] = GROUND | DONE;
        }
        if waits {
            self.owners.put_waiting(start, SUSPECT | DONE);
        }
        found.end
    }

    /// Whether a straight way, or one that goes down and then straight, leads to what holds it.
    /// Most searches of a landscape end here.
    fn is_plainly_held(&self, start: Place) -> bool {
        let end = |from: Place, step: Place| {
            let places = (1..).map(|cells| stepped(from, step, cells));
            places
                .take_while(|&at| matches!(unmarked(self.owners[at]), GROUND | SUSPECT))
                .last()
                .unwrap_or(from)
        };
        let is_held = |from: Place, step: Place| {
            let beyond = stepped(end(from, step), step, 1);
            self.owners[beyond] == ANCHOR || holds(self.owners.size, beyond)
        };
        let foot = end(start, SIDES[0]);
        SIDES[..3].iter().any(|&step| is_held(foot, step))
            || SIDES[1..].iter().any(|&step| is_held(start, step))
    }

    /// Lists the ground that is connected to a place, until it is known to be held or too large.
    fn gather_ground(&mut self, start: Place, kept: usize) -> (Range<usize>, bool) {
        let (mut len, mut done) = (kept, kept);
        self.enlist(&mut len, start);
        while done < len {
            for step in RING {
                let near = stepped(self.found[done].place.get(), step, 1);
                match self.owners[near] {
                    GROUND | SUSPECT if len - kept > LARGEST => return (kept..len, false),
                    GROUND | SUSPECT => self.enlist(&mut len, near),
                    owner if owner == ANCHOR || owner & DONE != 0 && is_ground(owner) => {
                        return (kept..len, true);
                    }
                    _ if holds(self.owners.size, near) => return (kept..len, true),
                    _ => {}
                }
            }
            done += 1;
        }
        (kept..len, false)
    }

    fn is_a_mountain<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        found: Range<usize>,
        tick: &Tick<'_>,
    ) -> bool {
        let members = &self.found[found];
        members.len() > MASSIVE
            && Foot::of(members, grid.size).bears(weigh(grid, members).1, tick.gravity)
    }

    /// Makes a piece or rubble of what has been found. Returns false if there is no room for it.
    fn free<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        found: Range<usize>,
        tick: &Tick<'_>,
    ) -> bool {
        if found.len() < SMALLEST
            && !super::rubble::is_borne(grid, &self.found[found.clone()], tick.gravity)
        {
            self.crumble(grid, found);
            return true;
        }
        let Some(id) = self.make(grid, found, &Origin::GROUND) else { return false };
        // What has become ground to make room for it may have lain on it.
        for member in self.store.rim(id).iter().take_while(|_| self.has_loose_ground) {
            for near in RING.map(|step| stepped(member.place.get(), step, 1)) {
                if self.owners[near] == GROUND {
                    self.owners.put_waiting(near, SUSPECT);
                }
            }
        }
        self.store.pieces[id].state = if self.stands(grid, id, tick) { STANDING } else { AWAKE };
        true
    }

    /// Has all ground searched again that may stand by its balance alone.
    pub(super) fn doubt_all(&mut self) {
        if core::mem::take(&mut self.has_loose_ground) {
            for place in
                Bounds::EMPTY.and((0, 0)).widened(1 << 14).within(self.owners.size).places()
            {
                // Every structure has a cell that is its first.
                let is_first = || {
                    RING[1..5].iter().all(|&step| !is_ground(self.owners[stepped(place, step, 1)]))
                };
                if self.owners[place] == GROUND && is_first() {
                    self.owners.put_waiting(place, SUSPECT);
                }
            }
        }
    }
}
