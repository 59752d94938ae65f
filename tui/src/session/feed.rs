//! Plays a file into a timeline, a slice of time at once, so that it can be sought in.

use std::time::{Duration, Instant};

use siltbox_core::{Machine, World};

use super::Notices;
use super::checkpoints::Budget;
use super::timeline::Timeline;
use crate::script::{CUT_OFF, Cue, Fault, Playback};

/// How long one call may work on the index of a replay: half a frame.
const SLICE: Duration = Duration::from_millis(8);

/// A file, and the world at the head of the timeline that it fills.
pub struct Feed {
    playback: Playback,
    last_tick: u64,
    done: bool,
    /// Whether an expectation has failed. After one, all later hashes do.
    diverged: bool,
}

impl Feed {
    /// A feed from a playback that has not begun, and the timeline for it to fill.
    pub fn new(playback: Playback, budget: Budget) -> (Self, Timeline) {
        let timeline = Timeline::new(playback.recorder(String::new()), playback.world(), budget);
        (Self { last_tick: playback.last_tick(), playback, done: false, diverged: false }, timeline)
    }

    pub fn is_done(&self) -> bool {
        self.done
    }

    /// The tick at which the file ends: exact once it is done.
    pub fn last_tick(&self) -> u64 {
        if self.done { self.world().ticks() } else { self.last_tick }
    }

    pub fn world(&self) -> &World<'static> {
        self.playback.world()
    }

    pub fn into_world(self) -> World<'static> {
        self.playback.into_world()
    }

    /// Plays on for a slice of time. A bad line ends the file; a failed expectation does not.
    pub fn fill(
        &mut self,
        timeline: &mut Timeline,
        machine: &Machine<'_>,
        notices: &mut Notices,
    ) -> Result<(), Fault> {
        let deadline = Instant::now() + SLICE;
        while let (start, false) = (Instant::now(), self.done)
            && start < deadline
        {
            match self.playback.step(machine, timeline) {
                Ok(Cue::Done) => {
                    timeline.spent(start.elapsed());
                    if let Some(warning) = self.playback.warning() {
                        notices.push(warning.message);
                    }
                }
                Ok(Cue::Checked) => {}
                Ok(Cue::Tick) => {
                    let work = self.playback.tick(machine);
                    timeline.ticked(self.playback.world(), work);
                }
                Ok(Cue::End) => {
                    self.done = true;
                    if self.playback.outcome().cut_off {
                        let name = self.playback.path().file_name().unwrap_or_default();
                        notices.push(format_args!("warning: {CUT_OFF} ({})", name.display()));
                    }
                }
                Err(fault) if fault.failed_at.is_some() => {
                    if !std::mem::replace(&mut self.diverged, true) {
                        notices.push(format_args!("warning: {}", fault.summary()));
                    }
                }
                Err(fault) => {
                    self.done = true;
                    return Err(fault);
                }
            }
        }
        Ok(())
    }
}
