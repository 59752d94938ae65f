//! What blasts and hard contacts do besides moving things: they knock loose, shatter and break.

use super::super::CELL_A_TICK;
use super::super::chemistry::Hit;
use super::super::grid::Grid;
use super::super::version::Version;
use super::owners::{self, GROUND, SUSPECT};
use super::pairs::KNOCK;
use super::piece::{AWAKE, STANDING};
use super::place::{Bounds, Place};
use super::rest::WATCH;
use super::shards::SLIGHT;
use super::spans::{LIGHTEST, Weight};
use super::{Pieces, Tick};
use crate::rigid::Contacts;
use crate::rigid::{ONE, SUBSTEPS, Vector};

/// The mass that one ray of a blast throws as fast as it does a cell, in thousandths.
const BLAST_MASS: i64 = 6000;

/// A piece to which the rays of one tick give this speed is shattered as by the hardest blow.
const SHATTERING: i64 = ONE / 2;
const HARDEST: i64 = 64 * ONE;

/// The momentum that the weight of a cell of water gives in a tick, in thousandths.
const WEIGHT: i64 = 200;

/// A beam gives enough to spread a blow over so many ticks.
const YIELDING: i64 = 8;

/// The most cells of a piece that can be crushed. A tick thins a crowd by one in so many.
pub const CRUSHABLE: u32 = 64;
const THINNING: usize = 16;

/// The load of some steady momentum a tick and of a blow.
pub fn load(steady: i64, blow: i64) -> Weight {
    Weight { total: (steady + blow / YIELDING) / WEIGHT, steady: steady / WEIGHT }
}

impl Pieces<'_> {
    /// Throws the piece that a ray of a blast has ended on.
    pub(in super::super) fn take_hit(&mut self, Hit { place, push, .. }: Hit) {
        let Some(id) = owners::piece(self.owners.get(place)) else { return };
        let (piece, body) = (&mut self.store.pieces[id], &mut self.store.bodies[id]);
        let gain = Vector::whole(push)
            .map(|part| part / i64::from(CELL_A_TICK) * BLAST_MASS / (piece.mass + 4 * BLAST_MASS));
        piece.blast = (piece.blast + gain.reach()).min(HARDEST);
        if piece.state != STANDING || piece.blast >= KNOCK {
            body.set_mass(piece.mass, Some(piece.gyration));
            body.kick(Vector::whole(place) - body.centre, gain);
            self.knock_loose(id);
        }
    }

    pub(super) fn shatter_blasted<V: Version>(&mut self, grid: &mut Grid<'_, V>, tick: &Tick<'_>) {
        for id in self.store.slots() {
            if core::mem::take(&mut self.store.pieces[id].blast) >= SHATTERING {
                self.shatter(grid, id, (HARDEST, Vector::ZERO), tick);
            }
        }
    }

    /// A load on a solid that belongs to no piece.
    pub(super) fn press_ground<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        near: Place,
        push: Vector,
        load: Weight,
        is_blow: bool,
    ) {
        if !self.strain(grid, 0, near, push, load) && is_blow && self.has_loose_ground {
            for place in Bounds::EMPTY.and(near).widened(1).places() {
                if self.owners.get(place) == GROUND {
                    self.owners.put_waiting(place, SUSPECT);
                }
            }
        }
    }

    /// After the cells have moved: judges what each contact has passed on.
    pub(super) fn judge_contacts<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        contacts: &Contacts<'_>,
        tick: &Tick<'_>,
    ) {
        for pair in contacts.pairs.iter().filter(|pair| pair.momentum > 0) {
            let (ids, steady) = (pair.ids(), (pair.least_momentum * SUBSTEPS).min(pair.momentum));

            let (load, is_blow) =
                (load(steady, pair.momentum - steady), pair.momentum > 2 * steady);
            if load.total < LIGHTEST
                || !is_blow && !(tick.now + ids[0] as u64).is_multiple_of(u64::from(WATCH))
            {
                continue;
            }
            let solids =
                contacts.all[pair.contacts()].iter().filter(|contact| !contact.gives_way());
            let Some(contact) = solids.max_by_key(|contact| contact.momentum()) else { continue };
            let near = (contact.place[0].into(), contact.place[1].into());
            for (id, push) in [(ids[0], contact.normal()), (ids[1], -contact.normal())] {
                match self.store.pieces.get(id) {
                    Some(_) if id == 0 => self.press_ground(grid, near, push, load, is_blow),
                    Some(piece)
                        if piece.state == STANDING && 2 * steady > WEIGHT * piece.mass / 1000 =>
                    {
                        self.knock_loose(id);
                    }
                    Some(_) => _ = self.strain(grid, id, near, push, load),
                    None => {}
                }
            }
        }
    }

    /// Grinds to rubble the small pieces that have been pressed into others. In a crowd that is too
    /// much to solve, the smallest of all go too.
    pub(super) fn crush<V: Version>(&mut self, grid: &mut Grid<'_, V>, is_crowded: bool) {
        let store = &self.store;
        self.order.retain(|id| store.pieces[usize::from(*id)].state == AWAKE);
        if is_crowded {
            self.order.sort_unstable_by_key(|&id| (store.pieces[usize::from(id)].cells, id));
        }
        let doomed = if is_crowded { self.order.len() / THINNING } else { 0 };
        for nth in 0..self.order.len() {
            let id = usize::from(self.order[nth]);
            let cells = self.store.pieces[id].cells;
            let is_buried = self.transits[id].strays * 2 > u64::from(cells);
            if cells <= CRUSHABLE && (is_buried || nth < doomed) {
                self.grind(grid, id);
            }
        }
    }

    pub(super) fn shatter_struck<V: Version>(&mut self, grid: &mut Grid<'_, V>, tick: &Tick<'_>) {
        // A shard may take the slot of a piece that has had its turn, but never one of these.
        for nth in 0..self.order.len() {
            let id = usize::from(self.order[nth]);
            if self.store.pieces[id].state == AWAKE
                && self.transits[id].pressed > 0
                && self.blow(id).0 >= SLIGHT
            {
                self.shatter(grid, id, self.blow(id), tick);
            }
        }
    }
}
