//! The snapshot that `--save` writes whenever its world is left.
//!
//! Hours may pass between the start and that write, so it replaces only the file that it knows.

use crate::files::target;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use miette::ensure;
use siltbox_core::World;

use super::PlayFolder;
use super::thumbnail::Thumbnail;
use crate::files::output::Output;
use crate::files::overlap::is_same;
use crate::files::snapshot::Snapshot;
use crate::messages::describe;

/// What tells one version of a file from the next: when it was written, and its length.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).ok().and_then(|file| Some((file.modified().ok()?, file.len())))
}

#[derive(Clone)]
pub struct LastSave {
    path: PathBuf,
    /// The name that was asked for, if another program has since taken it.
    taken: Option<PathBuf>,
    /// Whether any file may be replaced, and which one may otherwise.
    overwrite: bool,
    known: Stamp,
    /// The hash of the world in the file.
    saved: Option<u64>,
    /// Why the last write failed.
    failure: Option<String>,
}

impl LastSave {
    /// For a file that may be replaced as it is now. Fails if the place cannot be written, which
    /// is better heard now than after an evening's work.
    pub fn new(path: &Path, overwrite: bool) -> miette::Result<Self> {
        ensure!(path != "-" && !target::is_device(path), "{} is not a file", path.display());
        drop(Output::create(path)?);
        let known = stamp(path);
        Ok(Self { path: path.into(), taken: None, overwrite, known, saved: None, failure: None })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Notes that the player saved a file, which may be this one.
    pub(super) fn note_written(&mut self, path: &Path) {
        if is_same(path, &self.path) {
            (self.known, self.saved, self.failure) = (stamp(path), None, None);
        }
    }

    /// Saves a world, unless the file holds it already.
    pub(super) fn write(&mut self, world: &World<'_>, plays: Option<&PlayFolder>) {
        let (hash, found) = (world.hash(), stamp(&self.path));
        if found != self.known {
            self.saved = None;
            if found.is_some() && !self.overwrite {
                self.step_aside();
            }
        }
        if self.saved != Some(hash) {
            let write = |out: Output| out.fill(|out| Snapshot::of(world).write(out));
            self.failure = Output::create(&self.path).and_then(write).err().as_ref().map(describe);
            if self.failure.is_none() {
                (self.known, self.saved) = (stamp(&self.path), Some(hash));
                plays.inspect(|plays| plays.remember(&self.path, Thumbnail::of(world).as_ref()));
            }
        }
    }

    /// Takes a free name beside the one that was asked for.
    fn step_aside(&mut self) {
        let asked = self.taken.get_or_insert_with(|| self.path.clone());
        let numbered = |number: u32| {
            let mut name = asked.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}"));
            asked.with_file_name(name).with_added_extension(asked.extension().unwrap_or_default())
        };
        self.path = (2..).map(numbered).find(|name| !name.exists()).unwrap_or_default();
        self.known = None;
    }

    /// What the player is told in the end. It is an error unless the file that was asked for holds
    /// the world.
    pub(super) fn outcome(&self) -> Result<String, String> {
        let name = self.path.display();
        match (&self.failure, &self.taken) {
            (Some(failure), _) => Err(failure.clone()),
            (None, Some(asked)) => Err(format!(
                "something else wrote {} during play, so the world was saved as {name}",
                asked.display()
            )),
            (None, None) => Ok(format!("saved {name}")),
        }
    }
}
