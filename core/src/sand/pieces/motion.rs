//! One tick of mechanics, in substeps. The contacts of a pair are found again only when the two
//! have moved far enough for new ones, and the faster they are, the further ahead those reach.

#[cfg(feature = "workshop")]
use super::super::bodies::terrain;
use super::super::grid::Grid;
use super::super::version::Version;
use super::pairs::{SANDY, SNUG};
use super::{Pieces, Tick};
#[cfg(feature = "workshop")]
use crate::bodies::Rig;
use crate::rigid::{
    self, Contact, Contacts, Memory, ONE, Pair, SUBSTEPS, Touch, Vector, each_touching, per_substep,
};

/// Contacts reach this far at the least, and further only for a body that needs it in one substep.
const NEAR: i64 = ONE / 8;
const FAR: i64 = 3 * ONE / 8;

/// How far a body that has been knocked may go beyond what has been looked at. It is less than
/// takes a corner to the middle of a floor one cell thick.
const OVERRUN: i64 = ONE / 2;

impl Pieces<'_> {
    pub(super) fn advance<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        contacts: &mut Contacts<'_>,
        #[cfg(feature = "workshop")] rig: &mut Rig<'_>,
        tick: &Tick<'_>,
    ) {
        self.order.sort_unstable();
        for nth in 0..self.order.len() {
            self.prepare(grid, self.order[nth].into(), tick);
        }
        let (pieces, bodies) = (&self.store.pieces, &self.store.bodies);
        let is_moving =
            |id: usize| pieces.get(id).is_some_and(|piece| piece.state == super::piece::AWAKE);
        self.order.retain(|id| is_moving(usize::from(*id)) && !bodies[usize::from(*id)].is_fixed());
        // The ground comes last, and so has the last word.
        self.order.iter().for_each(|&id| contacts.add_pair([id.into(), 0]));
        let proxies = self.store.proxy(0)..self.store.proxy(self.proxies.len());
        for left in (1..=SUBSTEPS).rev() {
            #[cfg(feature = "workshop")]
            self.lend_proxies(rig, |pieces, rig| {
                terrain::prepare(rig, grid, tick.gravity, Some(pieces));
            });
            for &id in self.order.iter() {
                self.store.bodies[usize::from(id)].accelerate();
                self.store.bodies[usize::from(id)].limit();
            }
            self.hands.pull(&mut self.store);
            for id in self.order.iter().map(|&id| usize::from(id)).chain(proxies.clone()) {
                self.transits[id].step = per_substep(self.store.bodies[id].pace());
            }
            (0..contacts.pairs.len()).for_each(|nth| self.refresh(grid, contacts, nth, left, tick));
            self.solve(contacts);
            // Only the rig knows what a light proxy has behind it, which bracing must see.
            #[cfg(feature = "workshop")]
            self.lend_proxies(rig, |_, rig| rig.solve());
            self.brace_and_move(contacts);
            #[cfg(feature = "workshop")]
            self.lend_proxies(rig, |_, rig| rig.advance());
            proxies.clone().for_each(|id| {
                self.transits[id].travelled += per_substep(self.store.bodies[id].pace());
            });
            self.relax(contacts);
            #[cfg(feature = "workshop")]
            self.lend_proxies(rig, |_, rig| {
                rig.relax();
                if left == 1 {
                    rig.end_tick();
                }
            });
        }
        self.order.iter().for_each(|&id| self.store.bodies[usize::from(id)].limit());
        for pair in contacts.pairs.iter() {
            pair.ids()
                .into_iter()
                .filter(|&id| id != 0)
                .for_each(|id| self.transits[id].pressed += pair.momentum);
        }
    }

    fn prepare<V: Version>(&mut self, grid: &Grid<'_, V>, id: usize, tick: &Tick<'_>) {
        if !self.is_moving(id) {
            return self.store.bodies[id].fix();
        }
        if id < self.store.pieces.len() {
            let load = self.survey(grid, id, tick);
            let piece = &mut self.store.pieces[id];
            if load.has_other_cargo(&piece.burden) && piece.hold > 0 {
                (piece.burden, piece.calms[2].ticks) = (load.burden, 0);
            }
            load.act_on(&mut self.store.bodies[id], tick);
            self.transits[id].waterline = load.waterline.unwrap_or(i64::MAX);
            self.transits[id].flags |=
                (SNUG * u64::from(load.is_snug)) | (SANDY * u64::from(load.is_sandy));
        }
        let (transit, body) = (&mut self.transits[id], &self.store.bodies[id]);
        (transit.velocity, transit.spin) = (body.velocity, body.spin);
    }

    fn solve(&mut self, Contacts { pairs, all, .. }: &mut Contacts<'_>) {
        let bodies = &mut *self.store.bodies;
        each_touching(bodies, pairs, all, |two, contacts| rigid::warm_start(two, contacts));
        each_touching(bodies, pairs, all, |two, contacts| _ = rigid::solve(two, contacts));
    }

    fn brace_and_move(&mut self, Contacts { pairs, all, .. }: &mut Contacts<'_>) {
        let bodies = &mut *self.store.bodies;
        each_touching(bodies, pairs, all, |two, contacts| rigid::brace(two, contacts));
        for &id in self.order.iter() {
            let transit = &mut self.transits[usize::from(id)];
            transit.travelled += bodies[usize::from(id)]
                .advance((transit.leeway - transit.travelled).max(0) + OVERRUN);
        }
    }

    fn relax(&mut self, Contacts { pairs, all, .. }: &mut Contacts<'_>) {
        let bodies = &mut *self.store.bodies;
        each_touching(bodies, pairs, all, |two, contacts| rigid::relax(two, contacts, true));
        for pair in pairs.iter_mut() {
            let solids = all[pair.contacts()].iter().filter(|contact| !contact.gives_way());
            let momentum = solids.map(Contact::momentum).sum();
            (pair.momentum, pair.least_momentum) =
                (pair.momentum + momentum, pair.least_momentum.min(momentum));
        }
    }

    /// Finds the contacts of a pair, unless they will do for another of the substeps that are left.
    #[inline]
    fn refresh<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        contacts: &mut Contacts<'_>,
        nth: usize,
        left: i64,
        tick: &Tick<'_>,
    ) {
        let pair: Pair = contacts.pairs[nth];
        let [a, b] = pair.ids();
        let travelled = self.transits[a].travelled + self.transits[b].travelled;
        let step = self.transits[a].step + self.transits[b].step;
        if travelled + step <= pair.expiry {
            return;
        }
        let (reach, whole_way) =
            ((step * left).min(FAR).max(step + step / 4) + NEAR, step * left + ONE);
        let is_clear = pair.contacts().is_empty()
            && match b {
                0 => pair.expiry < 0 && !self.has_ground(grid, self.bounds(a, whole_way + ONE)),
                _ => !self.bounds(a, reach + ONE).meets(self.bounds(b, 0)),
            };
        if !is_clear {
            contacts.renew(nth, |old, remembered, room| {
                self.find(grid, [a, b], reach, (old, remembered), room, tick)
            });
        }
        contacts.pairs[nth].expiry = travelled + if is_clear && b == 0 { whole_way } else { reach };
        if b == 0 {
            self.transits[a].leeway = contacts.pairs[nth].expiry;
        }
    }

    /// Fills some room with the contacts of a pair, and returns how many those are.
    fn find<V: Version>(
        &self,
        grid: &Grid<'_, V>,
        ids: [usize; 2],
        reach: i64,
        (old, remembered): (&[Contact], Memory<'_>),
        room: &mut [Contact],
        tick: &Tick<'_>,
    ) -> usize {
        let (bodies, mut len, mut next) = (ids.map(|id| &self.store.bodies[id]), 0, 0);
        let add = |touch: Touch| {
            if touch.is_missed(bodies) {
                return;
            }
            // They come in the same order each time.
            let known = (next..old.len()).find(|&nth| old[nth].key == touch.key);
            next = known.map_or(next, |nth| nth + 1);
            let impulses =
                known.map(|nth| old[nth].impulses()).or_else(|| remembered.impulses(touch.key));
            if let Some(slot) = room.get_mut(len) {
                (*slot, len) =
                    (Contact::new(bodies, &touch, impulses.unwrap_or_default()), len + 1);
            }
        };
        match ids {
            [id, 0] => self.collide_with_ground(grid, id, reach, tick, add),
            _ if bodies.iter().all(|body| body.is_fixed()) => {}
            _ => self.collide(ids, reach, add),
        }
        len
    }

    /// By how much the solids that it has hit have changed the speed of a piece's parts, and its velocity.
    pub(super) fn blow(&self, id: usize) -> (i64, Vector) {
        let (body, transit, piece) =
            (&self.store.bodies[id], &self.transits[id], &self.store.pieces[id]);
        let change: Vector = body.velocity - transit.velocity - body.acceleration;
        let swing = (body.spin - transit.spin).abs() * piece.gyration.isqrt() / 256;
        ((change.reach() + swing).min(2 * ONE * transit.pressed.min(1 << 36) / piece.mass), change)
    }
}
