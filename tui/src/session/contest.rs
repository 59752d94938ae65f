//! A session in which a challenge is played from its start, so that a win counts.

use siltbox_core::challenge::Verdict;
use siltbox_core::play::Controls;
use siltbox_core::replay::Recorder;

use super::checkpoints::{Budget, Moment};
use super::feed::Feed;
use super::{Config, Notices, Session};
use crate::challenges::{Original, Scoreboard};
use crate::messages::{describe, log};
use crate::script::Playback;

pub struct Contest {
    original: &'static Original,
    /// Just after `begin`.
    start: Moment,
    board: Option<Scoreboard>,
}

impl Session {
    /// Starts a challenge. It is not autosaved, or it would take the place of its scene's last play.
    pub fn contest(
        original: &'static Original,
        board: Option<Scoreboard>,
        config: &Config,
    ) -> miette::Result<Self> {
        config.check()?;
        let playback = Playback::of_text(&original.name, &original.opening)?;
        let ((mut feed, mut timeline), mut notices) =
            (Feed::new(playback, config.budget()), Notices::default());
        while !feed.is_done() {
            feed.fill(&mut timeline, &config.threads.machine(), &mut notices)?;
        }
        let mut session = Self::new(feed.into_world(), timeline, config, notices);
        session.contest = Some(Contest { original, start: session.timeline.head(), board });
        session.record()?;
        // A solution has to be whole.
        session.timeline.set_budget(Budget { text: Budget::PLAY.text, ..config.budget() });
        Ok(session)
    }

    /// The challenge that is being played for a score.
    pub fn original(&self) -> Option<&'static Original> {
        self.contest.as_ref().map(|contest| contest.original)
    }

    /// The tick before which nobody may go back.
    pub(super) fn earliest(&self) -> u64 {
        let begun =
            self.world.challenge().and_then(|it| it.start()).filter(|_| self.watch.is_none());
        begun.unwrap_or(0).max(self.timeline.first().tick)
    }

    /// Whether no tick of a contest has passed.
    pub fn is_before_contest(&self) -> bool {
        self.contest.as_ref().is_some_and(|contest| contest.start.tick == self.world.ticks())
    }

    /// Whether the player has done anything in a contest.
    pub fn has_moved(&self) -> bool {
        self.contest.as_ref().is_some_and(|contest| contest.start < self.timeline.head())
    }

    /// Goes back to the start of a contest. What was built before time started may stay.
    pub fn retry(&mut self, controls: &mut Controls, keeps_build: bool) -> bool {
        let Some(Contest { start, .. }) = self.contest else { return false };
        self.act(controls, |controls, world, journal| controls.lift(world, journal));
        let reached = self.go_back(if keeps_build { Moment::end_of(start.tick) } else { start });
        self.edits.rewound(reached);
        true
    }

    /// Call after each tick of live play.
    pub(super) fn note_win(&mut self) {
        let Some(Contest { original, start, board: Some(board) }) = &self.contest else { return };
        let Some(Verdict::Won(score)) = self.world.challenge().map(|it| it.verdict()) else {
            return;
        };
        if start.tick + u64::from(score.ticks) != self.world.ticks() {
            return;
        }
        let text =
            self.timeline.excerpt(self.timeline.first(), self.timeline.head()).into_recording();
        let recording = Recorder::continued(text, 0).finish(&self.world).unwrap_or_default();
        match board.submit(original, score, &recording) {
            Ok(None) => self.notices.push("Your best stays as it was."),
            Ok(Some((_, 1))) => self.notices.push("This is kept as your best."),
            Ok(Some((place, of))) => {
                self.notices.push(format_args!("Your best is now number {place} of {of}."));
            }
            // The paths of a server's disk are not for its visitors.
            Err(report) if self.config.is_shared => {
                log(format_args!("challenge {}: {}", original.name, describe(&report)));
                self.notices.push("The server cannot keep this score just now.");
            }
            Err(report) => {
                self.notices.push(format_args!(
                    "The score is not kept: {}. Ctrl-S saves the recording.",
                    describe(&report)
                ));
            }
        }
    }
}
