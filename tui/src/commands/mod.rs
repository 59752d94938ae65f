//! The commands that need no terminal.

pub mod bench;
pub mod check;
pub mod path;
pub mod run;
