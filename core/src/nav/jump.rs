//! Jump point search, for many queries on one map that does not change.
//!
//! It finds paths as short as those of A* with eight directions. Of all equally short paths it
//! follows only those that go diagonally first, so it stops only where a wall ends beside the way,
//! and finds such places 64 cells at a time.

use super::lanes::{Lanes, Word};
use core::ops::Deref;

use super::frontier::{DIAGONAL, Frontier, Reached, STRAIGHT, distance};
use super::grid::SIDES;
use super::landmarks::{Estimate, Landmarks};
use super::{Cell, Filter, Grid, Moves, Path, Search, Terrain};
use crate::storage::words_for;
use crate::{Error, Size, Storage};

/// A map prepared for quick queries with [`Moves::Eight`] and one filter.
///
/// When its queries have taken as long as measuring the whole map would, it does that from a
/// landmark, which makes later queries cheaper. So which of several shortest paths it gives
/// depends on the queries before, and on nothing else.
pub struct JumpMap<'a> {
    size: Size,
    rows: Lanes<'a>,
    columns: Lanes<'a>,
    landmarks: Landmarks<'a>,
}

opaque_debug!(JumpMap<'_>: size);

impl<'a> JumpMap<'a> {
    /// The words of borrowed storage for a map of a size.
    pub const fn storage_words(size: Size) -> usize {
        let lanes =
            Lanes::shape(size.width, size.height).1 + Lanes::shape(size.height, size.width).1;
        words_for::<Word>(lanes).saturating_add(Landmarks::storage_words(size))
    }

    /// Prepares a copy of a grid as it is now.
    pub fn new(
        grid: &Grid<impl Deref<Target = [Terrain]>>,
        filter: Filter,
        mut storage: Storage<'a>,
    ) -> Result<Self, Error> {
        let (size, storage) = (grid.size(), &mut storage);
        storage.require(Self::storage_words(size))?;
        let mut rows = Lanes::new(size.width, size.height, storage)?;
        let mut columns = Lanes::new(size.height, size.width, storage)?;
        grid.cells().filter(|&cell| grid.admits(cell, filter)).for_each(|cell| {
            rows.open(cell.y, cell.x);
            columns.open(cell.x, cell.y);
        });
        rows.mark_stops();
        columns.mark_stops();
        Ok(Self { size, rows, columns, landmarks: Landmarks::new(size, storage)? })
    }

    /// A shortest path between two open cells, or `None` if there is none. The only error is a
    /// map too large for the scratch.
    pub fn find<'s>(
        &mut self,
        search: &'s mut Search<'_>,
        from: Cell,
        to: Cell,
    ) -> Result<Option<Path<'s>>, Error> {
        let frontier = search.0.begin(self.size)?;
        let is_open = |Cell { x, y }| {
            u32::from(x) < self.size.width
                && u32::from(y) < self.size.height
                && self.rows.is_open(y, x)
        };
        if !is_open(from) || !is_open(to) {
            return Ok(None);
        }
        self.landmarks.consider(&self.rows, from);
        let Some(estimate) = self.landmarks.estimate(to, from) else { return Ok(None) };
        let mut hunt =
            Hunt { rows: &self.rows, columns: &self.columns, estimate, frontier, goal: from };
        // From the far end, so that each cell's parent is on the way there.
        hunt.frontier.offer(to, 0, to, || distance(to, from, Moves::Eight));
        let mut work = 0;
        let path = loop {
            match hunt.frontier.take(u64::MAX) {
                Some(reached) if reached.cell != from => hunt.expand(&reached),
                Some(_) => break Some(hunt.frontier.path(from)),
                None => break None,
            }
            work += 1;
        };
        self.landmarks.charge(work);
        Ok(path)
    }
}

struct Hunt<'h, 's> {
    rows: &'h Lanes<'h>,
    columns: &'h Lanes<'h>,
    estimate: Estimate<'h>,
    frontier: Frontier<'s>,
    goal: Cell,
}

impl Hunt<'_, '_> {
    #[inline(always)]
    fn is_open(&self, cell: Cell) -> bool {
        self.rows.is_open(cell.y, cell.x)
    }

    #[inline(always)]
    fn expand(&mut self, reached: &Reached) {
        let (dx, dy) = reached.parent.toward(reached.cell);
        // Every cell but the first is reached by a straight run.
        if dx.abs() > dy.abs() {
            self.go_on(reached, (dx.signum(), 0), [(0, 1), (0, -1)]);
        } else if dy != 0 {
            self.go_on(reached, (0, dy.signum()), [(1, 0), (-1, 0)]);
        } else {
            for (x, y) in SIDES {
                self.straight(reached.cell, reached.cell, reached.cost, (x, y));
                self.diagonal(reached, (x + y, y - x));
            }
        }
    }

    /// Straight on, and round the end of a wall on either side.
    #[inline(always)]
    fn go_on(&mut self, reached: &Reached, ahead: (i32, i32), sides: [(i32, i32); 2]) {
        let Reached { cell, cost, .. } = *reached;
        self.straight(cell, cell, cost, ahead);
        for side in sides {
            let beside = cell.offset(side);
            if self.is_open(beside) & !self.is_open(beside.offset((-ahead.0, -ahead.1))) {
                self.straight(cell, cell, cost, side);
                self.diagonal(reached, (ahead.0 + side.0, ahead.1 + side.1));
            }
        }
    }

    /// Offers the goal or the stop that a straight run meets first.
    #[inline(always)]
    fn straight(&mut self, parent: Cell, cell: Cell, cost: u64, (dx, dy): (i32, i32)) {
        let (x, y) = cell.toward(self.goal);
        let ((mut steps, mut is_open), along, aside) = if dy == 0 {
            (self.rows.run(cell.y, cell.x, dx > 0), x * dx, y)
        } else {
            (self.columns.run(cell.x, cell.y, dy > 0), y * dy, x)
        };
        if aside == 0 && (along as u32) < steps {
            (steps, is_open) = (along as u32, true);
        }
        if is_open {
            let stop = cell.offset((dx * steps as i32, dy * steps as i32));
            let cost = cost + u64::from(steps * STRAIGHT);
            self.frontier.offer(stop, cost, parent, || self.estimate.from(stop));
        }
    }

    /// The cells of a diagonal need no record: the runs from them go straight to the open list.
    #[inline(never)]
    fn diagonal(&mut self, reached: &Reached, (dx, dy): (i32, i32)) {
        let Reached { mut cell, mut cost, .. } = *reached;
        while [(dx, 0), (0, dy), (dx, dy)]
            .iter()
            .fold(true, |open, &by| open & self.is_open(cell.offset(by)))
        {
            (cell, cost) = (cell.offset((dx, dy)), cost + u64::from(DIAGONAL));
            self.straight(reached.cell, cell, cost, (dx, 0));
            self.straight(reached.cell, cell, cost, (0, dy));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::mix;

    /// A needless stop would give the same paths, and only take longer.
    #[test]
    fn a_run_stops_at_a_wall_or_past_the_end_of_one_beside_it_and_nowhere_else() {
        let (length, count) = (200, 40);
        let is_open = |lane: i32, at: i32| {
            (0..count).contains(&lane)
                && (0..length).contains(&at)
                && !mix((lane * length + at) as u32).is_multiple_of(90)
        };
        let open = || {
            let cells = (0..count).flat_map(|lane| (0..length).map(move |at| (lane, at)));
            cells.filter(|&(lane, at)| is_open(lane, at))
        };
        let mut lanes = Lanes::new(length as u32, count as u32, &mut Storage::heap()).unwrap();
        open().for_each(|(lane, at)| lanes.open(lane as u16, at as u16));
        lanes.mark_stops();
        for ((lane, from), way) in open().flat_map(|cell| [(cell, 1), (cell, -1)]) {
            let opens = |side: i32, at: i32| is_open(side, at) && !is_open(side, at - way);
            let stops = |at: i32| !is_open(lane, at) || opens(lane - 1, at) || opens(lane + 1, at);
            let steps = (1..).find(|steps| stops(from + steps * way)).unwrap();
            let expected = (steps as u32, is_open(lane, from + steps * way));
            assert_eq!(lanes.run(lane as u16, from as u16, way > 0), expected, "{lane} {from}");
        }
    }
}
