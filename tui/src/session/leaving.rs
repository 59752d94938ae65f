//! Leaving a session, for a while or for good. Either way its files are made whole.

use super::mirror::Stage;
use super::thumbnail::Thumbnail;
use super::{Notices, Session};
use crate::messages::printable;

/// What the player should still be told of a session that has ended.
#[derive(Debug, Default)]
pub struct Farewell {
    pub lines: Vec<String>,
    /// Whether a file that was asked for is not whole.
    pub failed: bool,
}

impl Session {
    /// Makes the files whole, as if play ended here. It may go on all the same.
    pub fn rest(&mut self) {
        let had_failed = self.last_save.as_ref().is_some_and(|save| save.failure().is_some());
        self.leave(Stage::Resting);
        let Some(save) = &self.last_save else { return };
        if !had_failed || save.failure().is_none() {
            self.notices.push(save.outcome().unwrap_or_else(|failure| failure));
        }
    }

    fn leave(&mut self, stage: Stage) {
        if self.recordings.is_open() {
            self.recordings.write(stage, &mut self.timeline, &self.world, &mut self.notices);
        }
        if let Some(path) = self.last_save.as_ref().map(|save| save.path().to_owned()) {
            self.await_save(&path);
        }
        let plays = self.config.plays.as_ref();
        self.last_save.iter_mut().for_each(|save| save.write(&self.world, plays));
        if let (Some(plays), Some(path)) = (plays, self.recordings.record_path()) {
            plays.remember(path, Thumbnail::of(&self.world).as_ref());
        }
    }

    /// Whether a file lacks something, so that [`rest`](Self::rest) is worth trying again.
    pub fn is_behind(&self) -> bool {
        self.recordings.is_behind()
            || self.last_save.as_ref().is_some_and(|save| save.failure().is_some())
    }

    /// Tells of the saves that have ended, as [`poll`](Self::poll) does in play.
    pub fn poll_saves(&mut self) {
        self.collect_saves(|_| false);
    }

    /// Writes the recordings for the last time. After a panic the world is not sound: it may be half
    /// way through a tick, so its hash must not be recorded.
    pub fn end_files(&mut self, is_sound: bool) {
        let stage = if is_sound { Stage::Closing } else { Stage::Crashing };
        let mut recordings = std::mem::take(&mut self.recordings);
        if recordings.is_open() {
            recordings.write(stage, &mut self.timeline, &self.world, &mut self.notices);
        }
    }

    /// Waits for the saves, and ends the files.
    pub fn close(mut self) -> Farewell {
        self.notices = Notices::default();
        self.collect_saves(|_| true);
        let mut lines = Vec::from(std::mem::take(&mut self.notices.0));
        lines.retain(|line| self.saves.failed.iter().all(|failed| printable(&failed.1) != *line));
        self.leave(Stage::Closing);
        let recordings = std::mem::take(&mut self.recordings);
        let mut errors: Vec<_> = self.saves.failed.drain(..).map(|failed| failed.1).collect();
        errors.extend(recordings.loss().map(Into::into));
        match self.last_save.take().map(|save| save.outcome()) {
            Some(Ok(line)) => lines.push(line),
            Some(Err(error)) => errors.push(error),
            None => {}
        }
        lines.extend(errors.iter().map(|error| format!("error: {error}")));
        let failed = !errors.is_empty();
        let copy = recordings.autosave_path().filter(|_| failed);
        lines.extend(copy.map(|copy| format!("the play is also kept in {}", copy.display())));
        Farewell { lines: lines.iter().map(|line| printable(line)).collect(), failed }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.end_files(!std::thread::panicking());
    }
}
