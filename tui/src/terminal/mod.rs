//! A terminal at the far end of a link of any speed. Nothing here knows the game.
//!
//! ```text
//! ratatui -> backend -> look -> fidelity -> encoder -> link -> the terminal
//!                                   ^                              |
//!                                 pacer <- replies <- input <- link
//! ```
//!
//! `look` gets its inks from `palette`, which asks `gamut` where colours are numbered.

mod backend;
mod console;
mod encoder;
mod event;
mod fidelity;
mod gamut;
mod ink;
mod input;
mod link;
mod look;
mod modes;
mod notice;
mod oklab;
mod pacer;
mod palette;
mod scheme;
mod sketch;
mod style;
mod system;
#[cfg(test)]
mod tests;

pub use console::{Console, Settings};
pub use event::{Event, Press};
pub use link::{BACKLOG, Link, Message};
pub use look::PIXELS;
pub use pacer::Limits;
pub use style::{Colors, Style};
pub use system::Tty;
