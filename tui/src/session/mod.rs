//! A world in play, with its past and its files.
//!
//! The world is always what its timeline gives when played, and every file is a copy of that
//! timeline. So whatever goes back in time cuts them all at the same place.

mod autosave;
mod checkpoints;
mod contest;
mod edits;
mod feed;
mod folder;
mod kept;
mod last_save;
mod leaving;
mod mirror;
mod recordings;
mod rehearsal;
mod saving;
mod start;
#[cfg(test)]
mod tests;
mod thumbnail;
mod timeline;
mod watch;

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::{Duration, Instant};

use checkpoints::Moment;
use contest::Contest;
use edits::Edits;
pub use folder::{PlayFolder, modified};
pub use last_save::LastSave;
pub use leaving::Farewell;
use recordings::Recordings;
pub use rehearsal::rehearse;
use saving::Saves;
pub use saving::{Format, SaveError};
use siltbox_core::play::{Controls, Input, SeatId};
use siltbox_core::{Journal, World};
pub use start::Config;
pub use thumbnail::Thumbnail;
use timeline::Timeline;
pub use watch::Progress;
use watch::Watch;

use crate::messages::printable;
use crate::task;

/// Notices that wait to be shown. Older ones give way.
const NOTICES: usize = 4;

/// Messages for the player, the oldest first.
#[derive(Default)]
struct Notices(VecDeque<String>);

impl Notices {
    fn push(&mut self, text: impl Display) {
        let text = printable(&text.to_string());
        if self.0.back() != Some(&text) {
            self.0.drain(..self.0.len().saturating_sub(NOTICES - 1));
            self.0.push_back(text);
        }
    }
}

/// One world, played or watched.
pub struct Session {
    config: Config,
    world: World<'static>,
    timeline: Timeline,
    edits: Edits,
    recordings: Recordings,
    saves: Saves,
    last_save: Option<LastSave>,
    watch: Option<Watch>,
    contest: Option<Contest>,
    notices: Notices,
}

impl Session {
    pub fn world(&self) -> &World<'static> {
        &self.world
    }

    /// Takes the next message for the player.
    pub fn notice(&mut self) -> Option<String> {
        self.notices.0.pop_front()
    }

    /// Why the recording that was asked for is behind, for as long as it is.
    pub fn trouble(&self) -> Option<String> {
        self.recordings.loss().filter(|_| self.recordings.is_behind()).map(printable)
    }

    /// Adds a notice for the player.
    pub fn tell(&mut self, notice: impl Display) {
        self.notices.push(notice);
    }

    /// Passes an input to the controls. A replay can only be looked at in another way.
    pub fn input(&mut self, controls: &mut Controls, input: Input) {
        if self.watch.is_none() {
            self.act(controls, |controls, world, journal| controls.input(input, world, journal));
        } else if let Input::Key(key) = input {
            controls.look(key, &self.world);
        }
    }

    /// Lets the controls change the world, unless it is a replay's.
    pub fn act(
        &mut self,
        controls: &mut Controls,
        act: impl FnOnce(&mut Controls, &mut World<'static>, &mut dyn Journal),
    ) {
        if self.watch.is_none() {
            let (before, start) = (self.timeline.head(), Instant::now());
            act(controls, &mut self.world, &mut self.timeline);
            self.timeline.spent(start.elapsed());
            self.edits.note(
                (self.timeline.head() != before).then_some(before),
                controls.is_busy(),
                controls.seat(),
            );
        }
    }

    /// Carries out lines that were rehearsed on a copy of the world, as one edit.
    pub fn apply(&mut self, lines: &str) {
        let before = self.timeline.head();
        self.keep_up(lines);
        self.edits.note((self.timeline.head() != before).then_some(before), false, SeatId::FIRST);
    }

    /// Carries out lines that follow from a file. They are no edit of the player's to undo.
    pub fn keep_up(&mut self, lines: &str) {
        let start = Instant::now();
        let refusal =
            lines.lines().find_map(|line| self.world.execute(line, &mut self.timeline).err());
        refusal.into_iter().for_each(|error| self.notices.push(error));
        self.timeline.spent(start.elapsed());
    }

    /// Advances a tick. Returns false if a replay has none left.
    pub fn tick(&mut self, controls: &mut Controls) -> bool {
        if self.watch.is_some() {
            return self.watch_tick();
        }
        self.act(controls, |controls, world, journal| controls.before_tick(world, journal));
        let (world, start) = (&mut self.world, Instant::now());
        // Waking the pool would cost more than a tick in which nothing moves.
        if world.is_asleep() {
            world.tick(&self.config.threads.machine());
        } else {
            self.config.threads.install(|machine| world.tick(machine));
        }
        let work = start.elapsed();
        self.timeline.ticked(world, work);
        self.recordings.ticked(&mut self.timeline, world, work, &mut self.notices);
        self.note_win();
        true
    }

    /// Does what is due: writes the files, or indexes a replay. Returns how soon more will be.
    pub fn poll(&mut self) -> Option<Duration> {
        self.poll_saves();
        let wait = match self.watch {
            Some(_) => self.index(),
            None => self.recordings.poll(&mut self.timeline, &self.world, &mut self.notices),
        };
        wait.into_iter().chain(self.saving().map(|_| task::POLL)).min()
    }

    /// Goes back so many ticks; in live play, for good. Returns false if there is no going back.
    pub fn rewind(&mut self, controls: &mut Controls, ticks: u64) -> bool {
        let now = self.world.ticks();
        let tick = now.saturating_sub(ticks).max(self.earliest());
        if tick == now {
            self.notices.push("this is as far back as it goes");
        } else if self.watch.is_some() {
            self.seek(tick);
        } else {
            self.act(controls, |controls, world, journal| controls.lift(world, journal));
            let reached = self.go_back(Moment::end_of(tick));
            self.edits.rewound(reached);
        }
        tick < now
    }

    /// Goes back to just before the last edit. Returns false if there is none.
    pub fn undo(&mut self, controls: &mut Controls) -> bool {
        self.act(controls, |controls, world, journal| controls.lift(world, journal));
        let edit = self.edits.undo(&self.timeline, &self.world);
        self.notices.push(if edit.is_some() { "undone" } else { "nothing to undo" });
        edit.map(|edit| self.go_back(edit)).is_some()
    }

    /// Goes back to just before the last undo. Returns false if there is none.
    pub fn redo(&mut self, controls: &mut Controls) -> bool {
        self.act(controls, |controls, world, journal| controls.lift(world, journal));
        let branch = self.edits.redo(&self.timeline);
        self.notices.push(if branch.is_some() { "redone" } else { "nothing to redo" });
        let Some(branch) = branch else { return false };
        self.recordings.cut(branch.root());
        self.world = self.timeline.graft(branch);
        true
    }

    fn go_back(&mut self, to: Moment) -> Moment {
        let Self { timeline, world, config, .. } = self;
        let reached =
            config.threads.install(|machine| timeline.travel(world, timeline.head(), to, machine));
        timeline.cut(reached);
        self.recordings.cut(reached);
        reached
    }
}
