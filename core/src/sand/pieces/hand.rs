//! A player's hand, which carries a piece by one of its cells.

use super::super::grid::Grid;
use super::super::version::Version;
use super::owners::{self, GROUND, SUSPECT};
use super::place::Place;
use super::store::Store;
use super::{Pieces, SMALLEST, Tick};
use crate::rigid::{ONE, SUBSTEPS, TOP_SPEED, Vector};
use crate::seats::{SeatId, Seats};

/// The share of the way to the hand that a tick covers.
const EAGERNESS: i64 = ONE / 3;

/// The most speed that it gives in a substep: that of twelve times the usual gravity.
const STRENGTH: i64 = 12 * ONE / 5 / SUBSTEPS;

/// A substep takes one part in so many off the spin of what it carries.
const GRIP: i64 = 64;

/// How far from a piece a hand still finds it.
const REACH: i32 = 2;

#[derive(Clone, Copy)]
pub struct Hand {
    pub piece: u32,
    /// The point that it holds, in the piece's own frame, and where it is.
    pub own: Vector,
    pub target: Vector,
}

streamed!(Hand: piece own target);

impl Seats<Hand> {
    pub fn holds(&self, id: usize) -> bool {
        self.values().any(|hand| hand.piece as usize == id)
    }

    pub fn let_go_of(&mut self, id: usize) {
        self.retain(|hand| hand.piece as usize != id);
    }

    /// For each substep.
    pub fn pull(&self, store: &mut Store<'_>) {
        for hand in self.values() {
            let id = hand.piece as usize;
            let (piece, body) = (&store.pieces[id], &mut store.bodies[id]);
            let point = piece.in_world(body, hand.own);
            body.spin -= body.spin / GRIP;
            body.pull(
                point - body.centre,
                ((hand.target - point) * EAGERNESS).at_most(TOP_SPEED),
                STRENGTH,
            );
        }
    }
}

impl Pieces<'_> {
    /// The piece nearest to a place, woken. Loose ground there becomes one first.
    pub(super) fn pick<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        place: Place,
        tick: &Tick<'_>,
    ) -> Option<usize> {
        let near = super::place::Bounds::EMPTY.and(place).widened(REACH).places();
        let distance = |&(x, y): &Place| (x - place.0).pow(2) + (y - place.1).pow(2);
        let place =
            near.filter(|&near| self.owners.get(near) != owners::NONE).min_by_key(distance)?;
        if self.owners[place] == GROUND {
            self.owners.put_waiting(place, SUSPECT);
        }
        self.sort_out(grid, tick);
        let id = owners::piece(self.owners[place])
            .filter(|&id| self.store.members(id).len() >= SMALLEST)?;
        self.knock_loose(id);
        Some(id)
    }

    /// Moves the hand. If it is empty, it takes the piece that is there.
    pub(super) fn carry<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        place: Place,
        seat: SeatId,
        tick: &Tick<'_>,
    ) {
        if let Some(hand) = self.hands.get_mut(seat) {
            hand.target = Vector::whole(place);
        } else if let Some(id) = self.pick(grid, place, tick) {
            let own =
                self.store.pieces[id].in_own_frame(&self.store.bodies[id], Vector::whole(place));
            self.hands
                .set(seat, Some(Hand { piece: id as u32, own, target: Vector::whole(place) }));
        }
    }
}
