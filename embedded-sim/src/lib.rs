//! siltbox on small displays: any of its scenes on any embedded-graphics [`DrawTarget`], with no
//! standard library, no allocation and no framebuffer.
//!
//! A [`Layout`] describes the panel, a [`Show`] says what to play on it, and a [`Stage`] plays
//! that in the caller's storage. A program that drives a world itself needs only a [`Screen`].
//! LEDs are drawn on a [`Matrix`], and a [`Programme`] is the round of shows that our firmware plays.
//!
//! ```
#![doc = include_str!("../examples/falling_sand.rs")]
//! ```
//!
//! | feature | gives |
//! |---|---|
//! | `sand`, `spheres`, `workshop`, `dungeon`, `ocean`, `all-scenes` | those scenes; at least one is needed |
//! | `rules-2` | version 2 of the rules, besides version 1 |
//! | `flow`, `air`, `pieces` | those passes of the sand. `Show::water` needs the first |
//! | `alloc` | `Show::with_heap` |
//! | `simulator` (the default, which firmware turns off) | the program `siltbox-sim` |
//! | `window` | its `--window`, through SDL2 |
//!
//! [`DrawTarget`]: embedded_graphics::draw_target::DrawTarget

#![no_std]
#![forbid(unsafe_code)]

#[cfg(test)]
extern crate std;

mod bar;
mod buttons;
mod cards;
mod idle;
mod ink;
mod keys;
mod layout;
mod leds;
mod outline;
mod pace;
mod pad;
mod palette;
mod patch;
mod programme;
mod prose;
#[cfg(feature = "sand")]
mod rim;
mod screen;
mod show;
mod stage;
mod status;
mod tape;
mod tilt_filter;
#[cfg(all(feature = "sand", feature = "rules-2"))]
mod toys;

pub use buttons::Buttons;
pub use cards::{draw_message, draw_scrolling_message, draw_test_pattern};
pub use ink::Ink;
pub use layout::{Layout, Rotation};
pub use leds::{Matrix, Wiring};
pub use patch::{Patch, Rows};
pub use programme::Programme;
pub use screen::{Changes, DrawError, Screen};
pub use show::Show;
pub use siltbox_core::{self, Capacity, Error, Passes, SceneKind};
pub use stage::Stage;
