//! A session that watches a replay. Its world is somewhere along the timeline, while a second
//! world runs ahead through the file and builds the index.

use std::time::Duration;

use super::Session;
use super::checkpoints::Moment;
use super::feed::Feed;
use crate::messages::describe;

/// Where a replay is, in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub first: u64,
    pub now: u64,
    /// How far a seek is quick.
    pub indexed: u64,
    pub last: u64,
}

/// Where a replay is to go.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Tick(u64),
    /// To its end, and on into live play.
    Resume,
}

/// A replay that is being watched.
pub struct Watch {
    feed: Feed,
    /// Where the session's world is.
    at: Moment,
    /// A goal that waits for the index.
    wanted: Option<Goal>,
}

impl Watch {
    pub fn new(feed: Feed, at: Moment) -> Self {
        Self { feed, at, wanted: None }
    }

    pub fn at(&self) -> Moment {
        self.at
    }
}

impl Session {
    /// Where a replay is. In live play it is `None`.
    pub fn progress(&self) -> Option<Progress> {
        let (first, indexed) = (self.timeline.first().tick, self.timeline.head().tick);
        let last = self.watch.as_ref()?.feed.last_tick().max(indexed);
        Some(Progress { first, now: self.world.ticks(), indexed, last })
    }

    /// Moves a replay to a tick, or as near to it as is indexed so far.
    pub fn seek(&mut self, tick: u64) {
        self.pursue(Goal::Tick(tick));
    }

    pub(super) fn pursue(&mut self, goal: Goal) {
        let Self { watch: Some(watch), timeline, world, config, .. } = self else { return };
        let (from, head, is_done) = (watch.at, timeline.head(), watch.feed.is_done());
        let tick = if let Goal::Tick(tick) = goal { tick } else { u64::MAX };
        watch.wanted = (tick >= head.tick && !is_done).then_some(goal);
        // On the way to a goal past the index, checkpoints show the progress at little cost.
        let is_far = tick > head.tick && !is_done;
        let to = if is_far { timeline.last_checkpoint().max(from) } else { Moment::end_of(tick) };
        watch.at = config.threads.install(|machine| timeline.travel(world, from, to, machine));
        if goal == Goal::Resume && is_done {
            self.take_over();
        }
    }

    /// Turns a replay into live play from where it is. What came after is left out.
    pub fn take_over(&mut self) {
        if let Some(Watch { at, .. }) = self.watch.take() {
            self.timeline.cut(at);
            if let Err(report) = self.record() {
                self.notices.push(describe(&report));
            }
        }
    }

    /// Plays the next tick. Returns false if there is none, nor will be.
    pub(super) fn watch_tick(&mut self) -> bool {
        let Some(Watch { feed, wanted, .. }) = &self.watch else { return false };
        let (now, is_growing) = (self.world.ticks(), !feed.is_done());
        let goal = wanted.filter(|&goal| goal != Goal::Tick(now));
        self.pursue(goal.unwrap_or(Goal::Tick(now + 1)));
        is_growing || self.world.ticks() > now
    }

    /// Indexes for a slice of time. Returns how soon there is more to do.
    pub(super) fn index(&mut self) -> Option<Duration> {
        let Self { timeline, notices, config, watch, .. } = self;
        let Watch { feed, at, wanted } = watch.as_mut()?;
        timeline.forget_before(*at, feed.world());
        if feed.is_done() || (timeline.is_full() && wanted.is_none()) {
            return None;
        }
        if let Err(fault) = config.threads.install(|machine| feed.fill(timeline, machine, notices))
        {
            notices.push(fault.summary());
        }
        if let Some(goal) = *wanted {
            self.pursue(goal);
        }
        Some(Duration::ZERO)
    }
}
