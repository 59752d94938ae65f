//! The layer as firmware uses it, on a panel that refuses what a real one would get wrong.

mod cards;
mod leds;
mod own_worlds;
mod panel;
mod screen;
mod stage;
mod status;
mod touch;
mod toys;
