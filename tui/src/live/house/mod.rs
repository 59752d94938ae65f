//! All the rooms of a server, awake or on its disk.
//!
//! A room's folder has a name of the server's choosing, so no name of a visitor's is ever a path.

mod entry;
#[cfg(test)]
mod tests;

use std::fs;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use miette::{Context, IntoDiagnostic, Result, ensure, miette};
use siltbox_core::{SceneKind, Setup};

pub use self::entry::{Entry, Glimpse, SharedRoom, read, write};
use super::room::{Charter, KeptCharter, Visitor};
use crate::messages::{describe, log, printable};
use crate::scenes::Contents;
use crate::session::Session;
use crate::task::locked;
use crate::threads::Threads;

/// The letters of a room's name.
const LONGEST_NAME: usize = 24;

pub struct House {
    folder: PathBuf,
    most_rooms: usize,
    /// The most that may have been made from one address, unless that is this machine's.
    per_address: usize,
    threads: Arc<Threads>,
    /// By name.
    entries: Mutex<Vec<Arc<Entry>>>,
}

/// A name as rooms have it. A refusal is a sentence for the visitor, as are all of this module.
fn room_name(text: &str) -> Result<String> {
    let (name, is_allowed) =
        (text.trim().to_lowercase(), |c: char| c.is_alphanumeric() || "-_".contains(c));
    ensure!(
        (1..=LONGEST_NAME).contains(&name.chars().count())
            && name.chars().all(is_allowed)
            && printable(&name) == name,
        "The name of a room has 1 to {LONGEST_NAME} letters, digits, - and _."
    );
    Ok(name)
}

impl House {
    /// Finds the rooms of a folder. One that cannot be read is logged, and left as it is.
    pub fn open(folder: PathBuf, most_rooms: usize, per_address: usize) -> Result<Self> {
        let threads = Arc::new(Threads::new(Some(NonZero::<usize>::MIN))?);
        let listing = fs::create_dir_all(&folder).and_then(|()| fs::read_dir(&folder));
        let listing = listing
            .into_diagnostic()
            .wrap_err_with(|| format!("cannot use {}", folder.display()))?;
        let mut entries = Vec::new();
        for path in listing.flatten().map(|item| item.path()).filter(|path| path.is_dir()) {
            match KeptCharter::open(path.clone()) {
                Ok(kept) => entries.push(Arc::new(Entry::new(kept, &threads))),
                Err(error) => {
                    log(format_args!("left out {}: {}", path.display(), describe(&error)));
                }
            }
        }
        entries.sort_by(|a, b| a.kept.name.cmp(&b.kept.name));
        Ok(Self { folder, most_rooms, per_address, threads, entries: entries.into() })
    }

    /// The folder of the tables of the challenges, beside that of the rooms.
    pub fn scores(&self) -> PathBuf {
        self.folder.with_file_name("challenges")
    }

    pub fn entries(&self) -> Vec<Arc<Entry>> {
        let mut entries = locked(&self.entries);
        entries.retain(|entry| !entry.kept.read().is_deleted);
        entries.clone()
    }

    pub fn find(&self, name: &str) -> Result<Arc<Entry>> {
        let name = room_name(name)?;
        let found = self.entries().into_iter().find(|entry| entry.kept.name == name);
        found.ok_or_else(|| miette!("There is no room called {name}."))
    }

    /// The room that a visitor was cut off from.
    pub fn left_by(&self, visitor: &Visitor) -> Option<Arc<Entry>> {
        let ticket = visitor.ticket();
        let was_inside = |entry: &Arc<Entry>| entry.kept.read().inside.contains(&ticket);
        self.entries().into_iter().filter(was_inside).find(|entry| !entry.seats(&ticket))
    }

    /// The room of this name. If there is none, it is made, for the visitor to own.
    pub fn find_or_make(&self, name: &str, setup: Setup, maker: &Visitor) -> Result<Arc<Entry>> {
        let (name, origin) = (room_name(name)?, maker.address.to_string());
        let mut entries = locked(&self.entries);
        entries.retain(|entry| !entry.kept.read().is_deleted);
        let place = match entries.binary_search_by(|entry| entry.kept.name.cmp(&name)) {
            Ok(found) => return Ok(Arc::clone(&entries[found])),
            Err(place) => place,
        };
        let most = self.most_rooms;
        ensure!(
            entries.len() < most,
            "This server keeps {most} rooms, and has them all. An owner can /delete one."
        );
        let made = entries.iter().filter(|entry| entry.kept.read().origin == origin).count();
        ensure!(
            made < self.per_address || maker.address.is_loopback(),
            "{made} rooms have been made from your address. An owner can /delete one."
        );
        let (scene, owners) = (setup.scene.name().into(), maker.key.iter().cloned().collect());
        let charter = Charter { name: name.clone(), scene, origin, owners, ..Charter::default() };
        let entry = self.make(charter, setup).map_err(|error| {
            log(format_args!("room {name}: cannot be made: {}", describe(&error)));
            miette!("The server cannot make a room just now.")
        })?;
        log(format_args!(
            "room {name}: {} made it, with the scene {}",
            maker.name,
            setup.scene.name()
        ));
        entries.insert(place, Arc::new(entry));
        Ok(Arc::clone(&entries[place]))
    }

    /// The sand starts empty, and any other scene with its first preset.
    fn make(&self, charter: Charter, setup: Setup) -> Result<Entry> {
        let folder =
            tempfile::Builder::new().prefix("room-").tempdir_in(&self.folder).into_diagnostic()?;
        let entry = Entry::new(KeptCharter::create(folder.path().into(), charter)?, &self.threads);
        let preset = setup.presets().first().filter(|_| setup.scene != SceneKind::Sand);
        let contents = preset.map(|preset| Contents::Preset(preset.name().into()));
        let session = Session::start(setup, contents.as_ref(), &entry.config)?;
        ensure!(session.is_kept(), "its recording cannot be written");
        let _ = folder.keep();
        Ok(entry)
    }
}
