//! Scripts and recordings: one text format, read and written without allocating.
//!
//! A [`Player`] plays a script a tick at a time, and a [`Recorder`] writes one as play goes on.
//! What a recorder wrote plays in the core alone, to the same hashes.
//!
//! ```
//! use siltbox_core::replay::{Player, Recorder};
//! use siltbox_core::{Machine, Storage};
//!
//! let mut player = Player::new("siltbox 1\nscene sand\nsize 32 24\nclear\ntick 90")?;
//! let mut world = player.start(Storage::heap())?;
//! let mut recorder = Recorder::new(String::new(), world.setup());
//! while player.tick(&mut world, &Machine::SERIAL, &mut recorder)? {
//!     recorder.ticked(&world);
//! }
//! let recording = recorder.finish(&world).expect("a string takes any text");
//! assert_eq!(siltbox_core::replay::run(&recording)?.hash, world.hash());
//! # Ok::<(), siltbox_core::Error>(())
//! ```

mod header;
mod lines;
mod player;
mod recorder;
mod state_lines;

pub use crate::text::MAX_LINE;
pub use lines::{Lines, Text};
pub use player::{Outcome, Player};
pub use recorder::Recorder;

/// The newest version of the format: the number after `siltbox` on a script's first line.
const FORMAT: u32 = 1;

/// Runs a whole script on the heap and the calling thread. It stops at the first line that is
/// refused or does not hold, which [`Error::line`](crate::Error::line) names.
///
/// ```
/// use siltbox_core::{ErrorKind, replay};
///
/// assert_eq!(replay::run("siltbox 1\nscene sand\ntick 5")?.ticks, 5);
/// let error = replay::run("siltbox 1\nscene sand\nexpect hash 0123456789abcdef").unwrap_err();
/// assert_eq!((error.kind(), error.line()), (ErrorKind::Expectation, Some(3)));
/// # Ok::<(), siltbox_core::Error>(())
/// ```
#[cfg(feature = "alloc")]
pub fn run(script: &str) -> Result<Outcome, crate::Error> {
    let mut player = Player::new(script)?;
    let mut world = player.start(crate::Storage::heap())?;
    player.run(&mut world, &crate::Machine::SERIAL)
}

#[cfg(all(test, feature = "sand"))]
mod tests;
