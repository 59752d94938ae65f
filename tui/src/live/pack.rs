//! Keeps a world's elements the same as the file of `--elements`, while both change.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crate::messages::printable;
use crate::scenes::sand::pack::{Pack, own_definitions};
use crate::script::Fault;
use crate::session::Session;

/// How often the file is looked at. Asking the system to tell would miss what an editor replaces
/// by renaming, and what changes on a network drive.
const PERIOD: Duration = Duration::from_millis(250);

pub struct Watcher {
    path: PathBuf,
    next_poll: Instant,
    /// When the file had been changed and how long it was, when it was last read.
    stamp: Option<(SystemTime, u64)>,
    /// The last good version, and the lines of the world that have come from it.
    good: Option<Pack>,
    brought: Vec<String>,
    /// All of the world's definitions since then. An undo or a rewind may take them back.
    applied: Vec<String>,
    fault: Option<Fault>,
}

impl Watcher {
    pub fn new(path: &Path) -> Self {
        let (path, next_poll, brought, applied) = (path.into(), Instant::now(), vec![], vec![]);
        Self { path, next_poll, stamp: None, good: None, brought, applied, fault: None }
    }

    pub fn next_poll(&self) -> Instant {
        self.next_poll
    }

    /// What is wrong with the file, for as long as it is.
    pub fn fault(&self) -> Option<String> {
        let kept = if self.good.is_some() { " (the last good version stays)" } else { "" };
        self.fault.as_ref().map(|fault| printable(&format!("{}{kept}", fault.summary())))
    }

    /// Does what is due, if the session can be changed now. Returns `None` if the screen stays as it
    /// is, and else what the player is to be told, if anything.
    pub fn poll(&mut self, session: Option<&mut Session>, now: Instant) -> Option<Option<String>> {
        if now < self.next_poll {
            return None;
        }
        self.next_poll = now + PERIOD;
        let session = session?;
        let stamp =
            fs::metadata(&self.path).and_then(|file| Ok((file.modified()?, file.len()))).ok();
        if stamp != self.stamp {
            self.stamp = stamp;
            let is_first = self.good.is_none();
            self.fault = Pack::open(&self.path).and_then(|pack| self.apply(pack, session)).err();
            let name = printable(&self.path.display().to_string());
            return Some(
                (self.fault.is_none() && !is_first).then(|| format!("{name} has been read anew")),
            );
        }
        let pack =
            self.good.clone().filter(|_| own_definitions(session.world()) != self.applied)?;
        if let Err(fault) = self.apply(pack, session) {
            (self.fault, self.applied) = (Some(fault), own_definitions(session.world()));
        }
        Some(None)
    }

    fn apply(&mut self, pack: Pack, session: &mut Session) -> Result<(), Fault> {
        let (all, brought) = pack.merged(session.world(), &self.brought)?;
        if all != own_definitions(session.world()) {
            session.keep_up(&format!("redefine {}\n{}", all.len(), all.join("\n")));
        }
        (self.good, self.brought, self.applied) =
            (Some(pack), brought, own_definitions(session.world()));
        Ok(())
    }
}
