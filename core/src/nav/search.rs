//! A*, for any filter and for grids that change between queries. Its paths are shortest.

use core::ops::Deref;

use super::frontier::{DIAGONAL, MAX_COST, STRAIGHT, Scratch, distance};
use super::grid::each_step;
use super::{Cell, Filter, Grid, Moves, Path, Terrain};
use crate::{Error, Storage};

/// A path to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    from: Cell,
    to: Cell,
    filter: Filter,
    moves: Moves,
    reach: u32,
}

impl Query {
    /// A walker's path in four directions, however long. It may start on any terrain, and may
    /// end in a cell that is [`Terrain::TAKEN`].
    pub const fn new(from: Cell, to: Cell) -> Self {
        Self { from, to, filter: Filter::WALKER, moves: Moves::Four, reach: u32::MAX }
    }

    /// The same for someone else.
    #[must_use]
    pub const fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The same with other steps.
    #[must_use]
    pub const fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// The same, if it is at most so many cells long. This bounds the work.
    #[must_use]
    pub const fn within(self, reach: u32) -> Self {
        Self { reach, ..self }
    }
}

/// The scratch memory of A*: 24 bytes a cell, which need no clearing between queries.
pub struct Search<'a>(pub(super) Scratch<'a>);

opaque_debug!(Search<'_>);

impl<'a> Search<'a> {
    /// The words of borrowed storage for grids of up to so many cells.
    pub const fn storage_words(cells: usize) -> usize {
        Scratch::storage_words(cells)
    }

    /// Scratch for grids of up to so many cells. On the heap it grows as needed.
    pub fn new(cells: usize, mut storage: Storage<'a>) -> Result<Self, Error> {
        storage.require(Self::storage_words(cells))?;
        Self::take(cells, &mut storage)
    }

    /// The same in a part of some storage.
    pub(crate) fn take(cells: usize, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Scratch::new(cells, storage).map(Self)
    }

    /// Makes sure that no query on a grid of so many cells is refused.
    pub(crate) fn reserve(&mut self, cells: usize) -> Result<(), Error> {
        self.0.reserve(cells)
    }

    /// A shortest path, or `None` if there is none. The same query always gives the same one of
    /// several. The only error is a grid too large for the scratch.
    pub fn find(
        &mut self,
        grid: &Grid<impl Deref<Target = [Terrain]>>,
        query: Query,
    ) -> Result<Option<Path<'_>>, Error> {
        self.find_in(Grid { size: grid.size, cells: &grid.cells }, query, None)
    }

    /// A cheapest path, where a step costs its length times the `cost` of the cell that it enters.
    /// A cost of 0 counts as 1. The query's reach limits the cost, and a search that comes to a cost
    /// of 79 million is an error.
    pub fn find_cheapest(
        &mut self,
        grid: &Grid<impl Deref<Target = [Terrain]>>,
        query: Query,
        cost: impl Fn(Cell) -> u8,
    ) -> Result<Option<Path<'_>>, Error> {
        self.find_in(Grid { size: grid.size, cells: &grid.cells }, query, Some(&cost))
    }

    /// It searches from the goal, so that each cell's parent is the next step.
    pub(super) fn find_in(
        &mut self,
        grid: Grid<&[Terrain]>,
        query: Query,
        cost: Option<&dyn Fn(Cell) -> u8>,
    ) -> Result<Option<Path<'_>>, Error> {
        let Query { from, to, filter, moves, reach } = query;
        let mut frontier = self.0.begin(grid.size)?;
        if !grid.contains(from) || from != to && !grid.admits(to, filter.allowing(Terrain::TAKEN)) {
            return Ok(None);
        }
        let limit = u64::from(reach) * u64::from(STRAIGHT);
        frontier.offer(to, 0, to, || distance(to, from, moves));
        while let Some(reached) = frontier.take(limit) {
            if reached.cell == from {
                return Ok(Some(frontier.path(from)));
            }
            if reached.cost > MAX_COST {
                return Err(error!(Full, "the path costs more than 79 million"));
            }
            // No weight is under 1, so the distance stays a consistent estimate.
            let weight = cost.map_or(1, |cost| u32::from(cost(reached.cell).max(1)));
            each_step(
                moves,
                #[inline(always)]
                |by, is_diagonal| {
                    let next = reached.cell.offset(by);
                    let open = grid.admits(next, filter);
                    if open || next == from {
                        let cost = reached.cost
                            + u64::from(weight * if is_diagonal { DIAGONAL } else { STRAIGHT });
                        frontier.offer(next, cost, reached.cell, || distance(next, from, moves));
                    }
                    open
                },
            );
        }
        Ok(None)
    }
}
