//! Paths over grids.
