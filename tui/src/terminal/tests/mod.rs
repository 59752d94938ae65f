//! Each part against an independent model: an emulator, a simulated link, a cut-up stream.

mod bytes;
mod colors;
mod input;
mod pacing;
#[cfg(unix)]
mod panic;
mod screen;
