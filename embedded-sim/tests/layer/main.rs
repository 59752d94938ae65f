//! The layer as firmware uses it, on a panel that refuses what a real one would get wrong.

mod cards;
mod panel;
mod screen;
mod stage;
mod status;
