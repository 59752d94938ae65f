//! Someone who moves from cell to cell, and plans only at a cell's centre.
//!
//! An agent marks its cell as taken, and both cells during a step, and enters no taken cell. So
//! two agents never share or swap cells, whatever their filters.

use core::ops::DerefMut;

use bytemuck::{Pod, Zeroable};

use super::frontier::{DIAGONAL, STRAIGHT};
use super::{Cell, Filter, Grid, MAX_SIDE, Moves, Query, Search, Terrain};
use crate::math::{Cells, Vec2};
use crate::state::{Sink, Source};
use crate::{Error, TICKS_PER_SECOND};

/// The progress that a straight step takes. A tick adds the speed, in thousandths.
const STEP: u32 = 1000 * TICKS_PER_SECOND;

/// The ticks before an agent that could not move plans again, which keeps a crowd cheap.
const PATIENCE: u8 = 10;

/// What a tick did for an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It has nowhere to go.
    Idle,
    /// It is between two cells, or at the centre of one on its way.
    Moving,
    /// Another agent is in the way.
    Waiting,
    /// It has just reached its destination.
    Arrived,
    /// No path leads to its destination, which it now forgets.
    NoPath,
}

/// A mover on a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Agent {
    at: Cell,
    next: Cell,
    goal: Cell,
    /// The longest path worth taking, or 0 without a destination.
    reach: u32,
    progress: u32,
    speed: u32,
    filter: Filter,
    diagonals: u8,
    pause: u8,
    unused: u8,
}

impl Agent {
    /// Takes a cell of any terrain, unless it is taken or outside. `speed` is in thousandths of
    /// a cell a second, and counts up to a cell a tick.
    pub fn enter(
        grid: &mut Grid<impl DerefMut<Target = [Terrain]>>,
        at: Cell,
        filter: Filter,
        moves: Moves,
        speed: u32,
    ) -> Option<Self> {
        grid.admits(at, Filter(Terrain::TAKEN)).then(|| {
            grid.set(at, Terrain::TAKEN, true);
            let (diagonals, speed) = ((moves == Moves::Eight).into(), speed.min(STEP));
            Self { at, next: at, goal: at, speed, filter, diagonals, ..Self::zeroed() }
        })
    }

    /// Frees its cells.
    pub fn leave(self, grid: &mut Grid<impl DerefMut<Target = [Terrain]>>) {
        grid.set(self.at, Terrain::TAKEN, false);
        grid.set(self.next, Terrain::TAKEN, false);
    }

    /// The cell at whose centre it last was.
    pub fn cell(&self) -> Cell {
        self.at
    }

    /// The cell that it is stepping into, or else the one that it stands in.
    pub fn next_cell(&self) -> Cell {
        self.next
    }

    /// Whether it is in the middle of a step.
    pub fn is_moving(&self) -> bool {
        self.at != self.next
    }

    /// What it keeps out of.
    pub fn filter(&self) -> Filter {
        self.filter
    }

    /// Where it is going.
    pub fn destination(&self) -> Option<Cell> {
        (self.reach > 0).then_some(self.goal)
    }

    /// Where it is. The centre of a cell has the cell's whole coordinates.
    pub fn position(&self) -> Vec2 {
        let (dx, dy) = self.at.toward(self.next);
        let part = if self.is_moving() { (self.progress << 14) / self.step() } else { 0 } as i32;
        let along = |from: u16, by: i32| Cells::from_bits((i32::from(from) << 16) + by * part * 4);
        Vec2::new(along(self.at.x, dx), along(self.at.y, dy))
    }

    /// Gives it a destination, by a path of at most `reach` cells. A step is never broken off.
    pub fn go_to(&mut self, goal: Cell, reach: u32) {
        (self.goal, self.reach) = (goal, reach);
    }

    /// Makes it forget its destination.
    pub fn stop(&mut self) {
        self.reach = 0;
    }

    /// Advances 1/60 s. The only error is a grid too large for the scratch.
    pub fn tick(
        &mut self,
        grid: &mut Grid<impl DerefMut<Target = [Terrain]>>,
        search: &mut Search<'_>,
    ) -> Result<Progress, Error> {
        self.tick_with(grid, search, None)
    }

    /// The same, by the cheapest path if cells have a `cost`.
    pub(crate) fn tick_with(
        &mut self,
        grid: &mut Grid<impl DerefMut<Target = [Terrain]>>,
        search: &mut Search<'_>,
        cost: Option<&dyn Fn(Cell) -> u8>,
    ) -> Result<Progress, Error> {
        if !self.is_moving() {
            let outcome = self.plan(grid, search, cost)?;
            if outcome != Progress::Moving {
                self.progress = 0;
                return Ok(outcome);
            }
        }
        // What is left over counts toward the next step, so that the speed is exact.
        self.progress += self.speed;
        if self.progress >= self.step() {
            self.progress -= self.step();
            grid.set(self.at, Terrain::TAKEN, false);
            self.at = self.next;
            if self.destination() == Some(self.at) {
                self.stop();
                return Ok(Progress::Arrived);
            }
        }
        Ok(Progress::Moving)
    }

    /// Starts a step into the next cell, if it may enter there.
    pub(crate) fn step_into(
        &mut self,
        grid: &mut Grid<impl DerefMut<Target = [Terrain]>>,
        next: Cell,
    ) -> bool {
        let free = self.filter.avoiding(Terrain::TAKEN);
        let corners = [Cell::new(next.x, self.at.y), Cell::new(self.at.x, next.y), next];
        let open = corners.into_iter().all(|cell| cell == self.at || grid.admits(cell, free));
        if open {
            grid.set(next, Terrain::TAKEN, true);
            self.next = next;
        }
        open
    }

    fn step(&self) -> u32 {
        let straight = self.at.steps_to(self.next) < 2;
        if straight { STEP } else { STEP * DIAGONAL / STRAIGHT }
    }

    fn plan(
        &mut self,
        grid: &mut Grid<impl DerefMut<Target = [Terrain]>>,
        search: &mut Search<'_>,
        cost: Option<&dyn Fn(Cell) -> u8>,
    ) -> Result<Progress, Error> {
        self.pause = self.pause.saturating_sub(1);
        let Some(goal) = self.destination() else { return Ok(Progress::Idle) };
        if goal == self.at {
            self.stop();
            return Ok(Progress::Arrived);
        }
        if self.pause > 0 || self.speed == 0 {
            return Ok(Progress::Waiting);
        }
        let moves = if self.diagonals == 0 { Moves::Four } else { Moves::Eight };
        let query = Query::new(self.at, goal).with_moves(moves).within(self.reach);
        // Round the others if there is a way, and otherwise up behind them.
        for filter in [self.filter.avoiding(Terrain::TAKEN), self.filter] {
            let cells = Grid { size: grid.size, cells: &*grid.cells };
            let path = search.find_in(cells, query.with_filter(filter), cost)?;
            if let Some(next) = path.and_then(|mut path| path.next()) {
                if self.step_into(grid, next) {
                    return Ok(Progress::Moving);
                }
                self.pause = PATIENCE;
                return Ok(Progress::Waiting);
            }
        }
        (self.reach, self.pause) = (0, PATIENCE);
        Ok(Progress::NoPath)
    }

    pub(crate) fn save(&self, sink: &mut Sink<'_>) {
        sink.put([self.at, self.next, self.goal].map(|cell| [cell.x, cell.y]));
        sink.put([self.reach, self.progress, self.speed]);
        sink.put([self.filter.0.0, self.diagonals, self.pause]);
    }

    pub(crate) fn load(source: &mut Source<'_>) -> Result<Self, Error> {
        let cells = source.checked("step", |[from, to, _]: &[[u16; 2]; 3]| {
            (0..2).all(|axis| from[axis].abs_diff(to[axis]) < 2 && u32::from(from[axis]) < MAX_SIDE)
        })?;
        let [at, next, goal] = cells.map(|[x, y]| Cell::new(x, y));
        let [reach, progress, speed] = source
            .checked("speed", |&[_, done, speed]: &[u32; 3]| done < 2 * STEP && speed <= STEP)?;
        let [filter, diagonals, pause] = source.get()?;
        let filter = Filter(Terrain(filter));
        Ok(Self { at, next, goal, reach, progress, speed, filter, diagonals, pause, unused: 0 })
    }
}
