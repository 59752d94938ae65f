//! siltbox on small displays: any of its scenes on any embedded-graphics [`DrawTarget`], with no
//! standard library, no allocation and no framebuffer.
//!
//! A [`Layout`] describes the panel, a [`Show`] says what to play on it, and a [`Stage`] plays
//! that in the caller's storage. A program that drives a world itself needs only a [`Screen`].
//!
//! ```
#![doc = include_str!("../examples/falling_sand.rs")]
//! ```
//!
//! [`DrawTarget`]: embedded_graphics::draw_target::DrawTarget

#![no_std]
#![forbid(unsafe_code)]

#[cfg(any(test, feature = "simulator"))]
extern crate std;

mod cards;
mod ink;
mod layout;
mod pace;
mod pad;
mod patch;
mod screen;
mod show;
mod stage;
mod status;

pub use cards::{draw_message, draw_test_pattern};
pub use ink::Ink;
pub use layout::{Layout, Rotation};
pub use pad::Buttons;
pub use patch::{Patch, Rows};
pub use screen::{Changes, DrawError, Screen};
pub use show::Show;
pub use siltbox_core::{Capacity, Error, SceneKind};
pub use siltbox_core::{Cells, Vec2};
pub use stage::Stage;
