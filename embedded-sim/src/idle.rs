//! When a world that nobody plays gives way to the next.

use crate::Show;

/// The seconds that a preset stays if nobody plays, and after somebody last did.
const PRESET: u32 = 20;
const PLAYED: u32 = 120;

pub(crate) struct Idle {
    /// The seconds that the show has chosen.
    chosen: Option<Option<u32>>,
    /// The milliseconds until the next world, or `None` if this one stays.
    left: Option<u32>,
}

impl Idle {
    /// `is_own` says that the first world is no preset.
    pub fn new(show: &Show<'_>, is_own: bool) -> Self {
        let mut idle = Self { chosen: show.idle, left: None };
        if !is_own || show.idle.is_some() {
            idle.start_preset();
        }
        idle
    }

    pub fn start_preset(&mut self) {
        self.left = self.chosen.unwrap_or(Some(PRESET)).map(|seconds| seconds.saturating_mul(1000));
    }

    /// Somebody has touched the board.
    pub fn put_off(&mut self) {
        self.left = self.left.map(|left| left.max(1000 * PLAYED));
    }

    /// Somebody has changed the world, which makes it theirs.
    pub fn keep(&mut self) {
        self.left = self.left.filter(|_| self.chosen.is_some());
    }

    pub fn pass(&mut self, millis: u32) {
        self.left = self.left.map(|left| left.saturating_sub(millis));
    }

    pub fn is_up(&self) -> bool {
        self.left == Some(0)
    }
}
