//! Five physics scenes in fixed point, with no standard library and no allocation.
//!
//! The same commands give the same bits on every processor and thread count. A [`World`] changes
//! only through commands and ticks, [`play::Controls`] turns input into commands, and a
//! [`render::Painter`] turns a world into rows of pixels.
//!
//! ```
//! use siltbox_core::{Capacity, Machine, SceneKind, Setup, Size, Storage, World};
//!
//! const SETUP: Setup = Setup::new(SceneKind::Sand).with_size(Size::new(32, 24));
//! let mut words = [0; World::storage_words(&SETUP, &Capacity::NONE)];
//! let mut world = World::new(SETUP, Storage::borrowed(&mut words, Capacity::NONE))?;
//! world.run("rect water 8 0 10 4\ntick 120\nexpect count water 40", &Machine::SERIAL)?;
//! # Ok::<(), siltbox_core::Error>(())
//! ```

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![cfg_attr(not(test), deny(clippy::float_arithmetic))]
// The shared layers serve all five scenes; a build with fewer leaves parts of them unused.
#![cfg_attr(
    not(all(
        feature = "sand",
        feature = "spheres",
        feature = "workshop",
        feature = "dungeon",
        feature = "ocean"
    )),
    allow(dead_code, unused_imports)
)]

#[cfg(not(any(
    feature = "sand",
    feature = "spheres",
    feature = "workshop",
    feature = "dungeon",
    feature = "ocean"
)))]
compile_error!("turn on at least one scene: sand, spheres, workshop, dungeon or ocean");

#[cfg(feature = "alloc")]
extern crate alloc;

#[macro_use]
mod error;
#[macro_use]
mod machine;
#[macro_use]
mod scene;
pub mod math;
mod state;
mod storage;
mod text;

#[cfg(any(feature = "spheres", feature = "workshop"))]
pub mod bodies;
#[cfg(feature = "dungeon")]
pub mod dungeon;
pub mod nav;
#[cfg(feature = "ocean")]
pub mod ocean;
#[cfg(feature = "sand")]
pub mod sand;

#[macro_use]
mod world;
pub mod play;
pub mod render;
pub mod replay;

#[cfg(test)]
mod testing;

pub use error::{Error, ErrorKind};
pub use machine::{Executor, Machine};
pub use math::{Rgb, Size};
pub use scene::{Preset, SceneKind, Setup, TICKS_PER_SECOND};
pub use storage::{Capacity, Storage};
pub use world::{Journal, Step, World};
