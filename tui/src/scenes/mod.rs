//! What each scene needs from a host: files turned into commands, and its state as JSON.

mod contents;
pub mod dump;
pub mod dungeon;
pub mod sand;
mod spheres;

pub use contents::{Contents, Site, preset_names};
