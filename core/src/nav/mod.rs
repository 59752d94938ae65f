//! Shortest paths on grids, and agents that follow them. It does not need the dungeon.
//!
//! ```
//! use siltbox_core::nav::{Cell, Filter, Grid, Query, Search, Terrain};
//! use siltbox_core::{Capacity, Size, Storage};
//!
//! let (floor, water) = (Terrain::FLOOR, Terrain::WATER);
//! let cells = [floor, water, floor,
//!              floor, floor, floor];
//! let grid = Grid::new(Size::new(3, 2), &cells[..])?;
//! let mut words = [0; Search::storage_words(6)];
//! let mut search = Search::new(6, Storage::borrowed(&mut words, Capacity::NONE))?;
//!
//! let walk = Query::new(Cell::new(0, 0), Cell::new(2, 0));
//! assert_eq!(search.find(&grid, walk)?.unwrap().length().straight, 4);
//! let fly = walk.with_filter(Filter::FLYER);
//! assert_eq!(search.find(&grid, fly)?.unwrap().length().straight, 2);
//! # Ok::<(), siltbox_core::Error>(())
//! ```

mod agent;
mod frontier;
mod grid;
mod jump;
mod landmarks;
mod lanes;
mod search;
#[cfg(test)]
mod tests;

pub use agent::{Agent, Progress};
pub use frontier::{Length, Path};
pub use grid::{Cell, Filter, Grid, MAX_SIDE, Moves, Terrain};
pub use jump::JumpMap;
pub use search::{Query, Search};
