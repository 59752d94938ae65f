//! What commands do to the pieces, and what can be read of them.

use fixed::types::I32F32;

use super::super::Handling;
use super::super::grid::Grid;
use super::super::version::Version;
use super::owners::{self, GROUND};
use super::piece::{ASLEEP, AWAKE};
use super::place::{Place, stepped};
use super::{Pieces, Tick, waits};
use crate::TICKS_PER_SECOND;
use crate::math::Decimal;
use crate::rigid::{ONE, Vector};
use crate::seats::SeatId;

/// A solid that has come loose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// How many cells it has.
    pub cells: u32,
    /// Its centre of mass in cells, with y pointing down.
    pub position: [I32F32; 2],
    /// In cells a second.
    pub velocity: [I32F32; 2],
    /// How far it has turned since it came loose, in radians clockwise, within half a turn.
    pub angle: I32F32,
    /// In radians a second.
    pub spin: I32F32,
}

impl Pieces<'_> {
    /// All but those that stand where they were drawn.
    pub fn loose(&self) -> impl Iterator<Item = Piece> {
        let number = |value: i64| I32F32::from_bits(value << 8);
        let per_second = move |rate: i64| number(rate * i64::from(TICKS_PER_SECOND));
        let ids =
            self.store.slots().filter(|&id| [ASLEEP, AWAKE].contains(&self.store.pieces[id].state));
        ids.map(move |id| {
            let body = &self.store.bodies[id];
            Piece {
                cells: self.store.pieces[id].cells,
                position: [body.centre.x, body.centre.y].map(|part| number(part + ONE / 2)),
                velocity: [body.velocity.x, body.velocity.y].map(per_second),
                angle: number(body.angle),
                spin: per_second(body.spin),
            }
        })
    }

    /// The number of the piece at an index of the grid, or 0.
    #[inline]
    pub fn number_at(&self, index: usize) -> usize {
        owners::piece(self.owners.plane[index]).unwrap_or(0)
    }

    /// Where a place of a piece is in that one's own frame.
    pub fn own_place(&self, id: usize, place: Place) -> Place {
        self.store.pieces[id].shears.to_own(place)
    }

    /// Whether a player holds paint or a piece.
    pub fn is_holding(&self, seat: SeatId) -> bool {
        self.drawing.get(seat).is_some() || self.hands.get(seat).is_some()
    }

    pub(in super::super) fn handle<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        handling: Handling,
        tick: &Tick<'_>,
    ) {
        (self.down, self.unwatched) = (tick.gravity.down, super::rest::WATCH);
        match handling {
            Handling::Hold(seat) => self.drawing.set(seat, Some(())),
            Handling::Drop(seat) => {
                self.drawing.set(seat, None);
                self.hands.set(seat, None);
            }
            Handling::Stand => {
                let mut from = (0, 0);
                while let Some(place) = self.owners.next_waiting(from, waits) {
                    (self.owners[place], self.has_loose_ground, from) =
                        (GROUND, true, stepped(place, (0, 1), 1));
                }
            }
            Handling::Carry(at, seat) => {
                let inside = |part: i32, side: u32| part.clamp(0, side as i32 - 1);
                self.carry(
                    grid,
                    (inside(at.x, grid.size.width), inside(at.y, grid.size.height)),
                    seat,
                    tick,
                );
            }
            Handling::Toss(at, velocity, spin) => {
                if let Some(id) = self.pick(grid, (at.x, at.y), tick) {
                    let per_tick = |rate: Decimal| {
                        crate::math::div_round(rate.to_bits(24), TICKS_PER_SECOND.into())
                    };
                    let ([x, y], body) = (velocity.map(per_tick), &mut self.store.bodies[id]);
                    (body.velocity, body.spin) = (Vector { x, y }, spin.map_or(0, per_tick));
                    body.limit();
                }
            }
        }
    }

    /// After any command. The flag says whether it has changed gravity.
    pub(in super::super) fn after_edit<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        has_turned: bool,
        tick: &Tick<'_>,
    ) {
        self.notice(grid, tick);
        if has_turned {
            self.rouse_all();
            self.doubt_all();
        }
    }
}
