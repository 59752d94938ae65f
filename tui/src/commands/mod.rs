//! The commands that need no terminal.

pub mod bench;
pub mod challenge;
pub mod check;
pub mod diff;
pub mod elements;
pub mod export;
pub mod path;
pub mod run;
pub mod verify;
