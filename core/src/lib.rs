#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]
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
mod debug;
#[macro_use]
mod error;
#[macro_use]
mod machine;
#[macro_use]
mod scene;
#[cfg(feature = "workshop")]
mod handles;
mod math;
mod passes;
mod seats;
mod sentence;
mod setup;
#[macro_use]
mod state;
#[cfg(any(feature = "pieces", feature = "workshop"))]
mod rigid;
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
#[macro_use]
pub mod sand;

#[macro_use]
mod world;
#[cfg(feature = "challenges")]
pub mod challenge;
#[cfg(feature = "alloc")]
mod copy;
pub mod edit;
#[cfg(feature = "events")]
pub mod events;
#[cfg(feature = "workshop")]
mod parts;
pub mod play;
mod referee;
pub mod render;
#[cfg(feature = "rules-2")]
mod repeat;
pub mod replay;
#[cfg(feature = "snapshots")]
mod snapshot;

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use error::{Error, ErrorKind};
pub use machine::{Executor, Machine};
pub use math::{Cells, Rgb, Size, Vec2};
pub use passes::Passes;
pub use scene::{Preset, SceneKind, TICKS_PER_SECOND};
pub use sentence::printable;
pub use setup::Setup;
pub use storage::{Capacity, Storage};
pub use world::{Journal, Step, World};
