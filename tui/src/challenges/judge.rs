//! Whether a recording is a solution: it has to come to the very world that the challenge begins
//! with, and that world then refuses what is forbidden and declares the win.

use std::path::Path;

use siltbox_core::challenge::{Score, Verdict};
use siltbox_core::{Machine, TICKS_PER_SECOND};

use super::Original;
use crate::messages::warn;
use crate::script::{CUT_OFF, Cue, Fault, Playback};

/// Of the play after a win, so many ticks are computed. Later commands are still judged.
const AFTERMATH: u64 = 600 * TICKS_PER_SECOND as u64;

pub enum Judgement {
    Solved(Score),
    /// With the cause.
    Unsolved(String),
}

impl Original {
    /// Fails if the file is no script at all.
    pub fn judge(&self, recording: &Path, machine: &Machine<'_>) -> Result<Judgement, Fault> {
        let mut playback = Playback::open(recording)?;
        let unsolved =
            |cause: &str| Ok(Judgement::Unsolved(Fault::new(recording, cause).summary()));
        if playback.world().setup() != self.world.setup() {
            return unsolved(
                "its scene, size, seed, rules or passes are not those of the challenge",
            );
        } else if playback.has_begun() {
            return unsolved("it starts from a saved state, so not all of its moves can be seen");
        }
        let (start, mut has_begun, mut is_computing) = (self.world.ticks(), false, true);
        loop {
            match playback.step(machine, &mut ()) {
                Ok(Cue::End) => break,
                Ok(Cue::Tick) if is_computing => _ = playback.tick(machine),
                Ok(Cue::Tick) => playback.skip_ticks(),
                Ok(Cue::Done | Cue::Checked) => {}
                Err(fault) if fault.failed_at.is_some() && !is_computing => {}
                Err(fault) if fault.failed_at.is_some() || fault.is_forbidden => {
                    return Ok(Judgement::Unsolved(fault.to_string()));
                }
                Err(fault) => return Err(fault),
            }
            let (world, passed) =
                (playback.world(), playback.world().ticks().saturating_sub(start));
            if !has_begun && (playback.has_begun() || passed > 0) {
                has_begun = true;
                if world.hash() != self.hash {
                    return unsolved(
                        "it does not begin with the world and the terms of the challenge",
                    );
                }
            }
            match world.challenge().map(|it| it.verdict()) {
                Some(Verdict::Lost) => {
                    return unsolved(&format!("the challenge is lost after {passed} ticks"));
                }
                Some(Verdict::Won(score)) => {
                    is_computing = passed < u64::from(score.ticks) + AFTERMATH;
                }
                _ => {}
            }
        }
        if playback.outcome().cut_off {
            warn(Fault::new(recording, CUT_OFF));
        }
        match playback.world().challenge().map(|it| it.verdict()) {
            Some(Verdict::Won(score)) => Ok(Judgement::Solved(score)),
            _ if has_begun => unsolved("it ends before the goal is reached"),
            _ => unsolved("it never begins the challenge"),
        }
    }
}
