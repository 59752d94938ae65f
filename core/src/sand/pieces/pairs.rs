//! Which bodies may meet in a tick. Pieces whose boxes overlap are an *island*, which wakes and
//! sleeps as one.

use bytemuck::{Pod, Zeroable};

use super::super::grid::Grid;
use super::super::version::Version;
use super::owners::Owner;
use super::piece::{ASLEEP, AWAKE, STANDING};
use super::place::Bounds;
use super::{Pieces, Tick};
use crate::rigid::Contacts;
use crate::rigid::{ONE, Vector, times};

/// What stands is knocked loose by the momentum that would give it this speed.
pub const KNOCK: i64 = ONE / 12;

/// A slower proxy leaves a piece asleep.
const NUDGE: i64 = ONE / 32;

/// What a tick knows of a body.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Transit {
    /// All that it may cover, and how much further a fast neighbour may knock it.
    pub bounds: Bounds,
    knock: i32,
    /// Leads to the first piece of its island.
    pub island: u32,
    /// Its velocity and its spin before the tick.
    pub velocity: Vector,
    pub spin: i64,
    /// How far its fastest part may have moved so far, how far it will in this substep, and how
    /// far it can before it is near ground that has not been looked at.
    pub travelled: i64,
    pub step: i64,
    pub leeway: i64,
    /// The momentum that its contacts have passed on.
    pub pressed: i64,
    /// Of the first piece of an island: the kinetic energy that they have gained.
    pub gain: i64,
    /// How far along gravity the surface is that it floats in, or the highest number.
    pub waterline: i64,
    /// How many of its cells have found no room near their places.
    pub strays: u64,
    /// Some of the flags below.
    pub flags: u64,
}

/// Gas cannot get round it.
pub const SNUG: u64 = 1;
/// Of the first piece of an island: one of them is awake, or is not ready to sleep.
pub const LIVELY: u64 = 2;
/// It falls asleep in this tick.
pub const SETTLING: u64 = 4;
/// Of the first piece of an island: one of them is fast, or touches no solid.
pub const FREE: u64 = 8;
/// It touches powder.
pub const SANDY: u64 = 16;

impl Pieces<'_> {
    /// The pieces that are awake, and the proxies.
    pub(super) fn is_moving(&self, id: usize) -> bool {
        self.store.pieces.get(id).is_none_or(|piece| piece.state == AWAKE)
    }

    pub(super) fn island(&mut self, mut id: usize) -> usize {
        while self.transits[id].island as usize != id {
            let further = self.transits[self.transits[id].island as usize].island;
            (self.transits[id].island, id) = (further, further as usize);
        }
        id
    }

    /// Wakes what may be hit, and lists every pair of which one moves.
    pub(super) fn find_pairs<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        contacts: &mut Contacts<'_>,
        tick: &Tick<'_>,
    ) {
        let proxies = (0..self.proxies.len()).map(|nth| self.store.proxy(nth));
        let ids = self.store.slots().filter(|&id| self.store.pieces[id].state != 0).chain(proxies);
        self.order.refill(ids.map(|id| id as u16));
        for nth in 0..self.order.len() {
            let (id, body) =
                (usize::from(self.order[nth]), &self.store.bodies[usize::from(self.order[nth])]);
            let margin = if self.is_moving(id) {
                ONE + times(body.spin.abs(), body.radius) + tick.pull.reach()
            } else {
                ONE / 2
            };
            let bounds = self.bounds(id, margin).swept(body.velocity);
            self.transits[id] =
                Transit { bounds, island: id as u32, waterline: i64::MAX, ..Transit::zeroed() };
        }
        self.each_pair(|pieces, a, b| {
            pieces.approach(a, b);
            pieces.approach(b, a);
        });
        for &id in self.order.iter() {
            let transit = &mut self.transits[usize::from(id)];
            transit.bounds = transit.bounds.widened(transit.knock);
        }
        self.crumble_specks(grid);
        let is_loose = |pieces: &Self, id: usize| {
            pieces.store.pieces.get(id).is_some_and(|piece| piece.state >= ASLEEP)
        };
        self.each_pair(|pieces, a, b| {
            if is_loose(pieces, a) && is_loose(pieces, b) {
                let [a, b] = [pieces.island(a), pieces.island(b)];
                pieces.transits[a.max(b)].island = a.min(b) as u32;
            }
        });
        let slots = self.store.slots();
        for (state, id) in
            [AWAKE, ASLEEP].into_iter().flat_map(|state| slots.clone().map(move |id| (state, id)))
        {
            if self.store.pieces[id].state == state {
                let island = self.island(id);
                match state {
                    AWAKE => self.transits[island].flags |= LIVELY,
                    _ if self.transits[island].flags & LIVELY != 0 => self.rouse(id),
                    _ => {}
                }
            }
        }
        self.each_pair(|pieces, a, b| {
            if a.min(b) < pieces.store.pieces.len() && (pieces.is_moving(a) || pieces.is_moving(b))
            {
                contacts.add_pair([a.min(b), a.max(b)]);
            }
        });
    }

    /// What a body does to one in its way before they touch.
    fn approach(&mut self, mover: usize, other: usize) {
        if !self.is_moving(mover) {
            return;
        }
        let pace = self.store.bodies[mover].pace();
        if pace > 2 * ONE {
            let relative =
                (self.store.bodies[mover].velocity - self.store.bodies[other].velocity).reach();
            self.transits[other].knock =
                self.transits[other].knock.max((relative / ONE) as i32 - 1);
        }
        let Some(piece) = self.store.pieces.get(other) else { return };
        let mass = self.mass(mover);
        let is_felt = match piece.state {
            STANDING => (pace >> 8) * mass >= (KNOCK >> 8) * piece.mass,
            ASLEEP => mover >= self.store.pieces.len() && pace > NUDGE,
            _ => false,
        };
        if is_felt && self.owners.any(self.transits[mover].bounds, |owner| owner == other as Owner)
        {
            self.knock_loose(other);
        }
    }

    /// Visits the bodies whose boxes overlap, by a sweep from left to right.
    fn each_pair(&mut self, mut visit: impl FnMut(&mut Self, usize, usize)) {
        let transits = &*self.transits;
        self.order.sort_unstable_by_key(|&id| (transits[usize::from(id)].bounds.left, id));
        for first in 0..self.order.len() {
            let a = usize::from(self.order[first]);
            let bounds = self.transits[a].bounds;
            for second in first + 1..self.order.len() {
                let b = usize::from(self.order[second]);
                if self.transits[b].bounds.left > bounds.right {
                    break;
                }
                if bounds.meets(self.transits[b].bounds) {
                    visit(self, a, b);
                }
            }
        }
    }
}
