//! The effects that are no change of two cells into two others: what creatures, cloners and
//! fireworks do.

use super::super::cell::Cell;
use super::super::elements::ElementId;
use super::super::elements::reaction::{Change, Effect};
use super::super::tag::{ACTED, Tag};
use super::super::version::Version;
use super::{Reactor, Turn};

/// How far from a burst its sparks start, and the speed that each cell of that gives them.
const BURST: i32 = 4;
const BURST_SPEED: i32 = 3;

impl<V: Version> Reactor<'_, '_, V> {
    /// Carries out a change if it is one of these, and returns whether it is.
    #[inline(always)]
    pub(super) fn gesture(
        &mut self,
        turn: &Turn<'_>,
        change: Change,
        partner: Option<usize>,
    ) -> bool {
        let is_one = change.effect as u8 >= Effect::Copy as u8;
        if is_one {
            self.make_gesture(turn, change, partner.unwrap_or(turn.index));
        }
        is_one
    }

    #[inline(never)]
    fn make_gesture(
        &mut self,
        &Turn { index, cell, .. }: &Turn<'_>,
        change: Change,
        partner: usize,
    ) {
        match change.effect {
            Effect::Copy => {
                self.grid
                    .set(index, Cell { spare: self.grid.kind(partner).element.0.into(), ..cell });
            }
            Effect::Turn => self.grid.set(index, Cell { has_residue: !cell.has_residue, ..cell }),
            Effect::Move => self.change_places(index, partner, change.products[1]),
            Effect::Burst => self.burst(index, change.products[1]),
            _ => self.grid.set(index, cell),
        }
    }

    fn change_places(&mut self, from: usize, to: usize, left: ElementId) {
        let (version, grid) = (self.grid.version, &mut *self.grid);
        let (elements, mut mover) = (version.elements(), grid.get(from));
        let Some(other) =
            left.get().map_or(Some(grid.get(to)), |left| elements.turned_into(grid.get(to), left))
        else {
            return grid.touch(from);
        };
        if grid.tags[from].is_dense() {
            mover.spare = 0;
        }
        // Neither gets another turn in which to change phase.
        let [mover, other] = [mover, other].map(|cell| elements.settled(cell, false));
        #[cfg(feature = "events")]
        self.tell(from, [self.grid.get(from), mover], Some([self.grid.get(to), other]));
        let grid = &mut *self.grid;
        grid.will_become(from, mover);
        grid.will_become(to, other);
        grid.set(to, mover);
        grid.set(from, other);
    }

    fn burst(&mut self, centre: usize, thrown: ElementId) {
        let (version, (x, y)) = (self.grid.version, self.grid.place(centre));
        let (elements, cell) = (version.elements(), self.grid.get(centre));
        let Some(air) = elements.turned_into(cell, ElementId::AIR) else {
            return self.grid.touch(centre);
        };
        #[cfg(feature = "events")]
        self.tell(centre, [cell, air], None);
        let grid = &mut *self.grid;
        grid.turn(centre, air);
        // The outermost first, while the way to them is still open.
        let ring = |far: i32| {
            let square = (-far..=far).flat_map(move |dx| (-far..=far).map(move |dy| (dx, dy)));
            square.filter(move |(dx, dy): &(i32, i32)| dx.abs().max(dy.abs()) == far)
        };
        for (dx, dy) in (2..=BURST).rev().flat_map(ring) {
            let across = (1..=dx.abs()).map(|step| (x + step * dx.signum(), y));
            let down = (1..=dy.abs()).map(|step| (x + dx, y + step * dy.signum()));
            let is_round = dx * dx + dy * dy <= BURST * BURST + 1;
            if !is_round || !across.chain(down).all(|(x, y)| grid.tags[grid.index(x, y)].is_gas()) {
                continue;
            }
            let index = grid.index(x + dx, y + dy);
            let spark = elements.turned_into(grid.get(index), thrown);
            if let Some(spark) = spark.filter(|spark| {
                spark.element == thrown && grid.tags[index].without(ACTED) == Tag::AIR
            }) {
                let velocity = self.gravity.to_frame((BURST_SPEED * dx, BURST_SPEED * dy));
                grid.turn(index, Cell { spare: velocity.bits() as u16, ..spark });
            }
        }
    }
}
