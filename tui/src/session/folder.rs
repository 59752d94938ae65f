//! The user's state folder: the plays that can be resumed, and a note of each recent save.
//!
//! A play is locked while it is written, and a locked one is neither offered nor pruned.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use siltbox_core::SceneKind;

use super::thumbnail::Thumbnail;
use crate::files::claim::is_locked;
use crate::files::overlap::place;
use crate::files::{has_extension, short_name, snapshot, state_folder};
use crate::script::Playback;

/// What the folder holds at most, besides the plays that are going on and each scene's latest.
const FOLDER_BYTES: u64 = 64 << 20;
pub const FOLDER_PLAYS: usize = 50;

/// The saves that are remembered.
const SAVES: usize = 50;

/// A recording that play can be resumed from.
#[derive(Clone, Debug)]
pub struct Play {
    pub path: PathBuf,
    pub scene: SceneKind,
    pub modified: SystemTime,
    /// Whether its program ended without closing it.
    pub interrupted: bool,
}

/// Where plays are kept. A user without a home has no such place.
#[derive(Clone)]
pub struct PlayFolder(pub(super) Option<PathBuf>);

impl PlayFolder {
    pub fn of_user() -> Self {
        Self(state_folder().map(|folder| folder.join("plays")))
    }

    pub fn at(folder: PathBuf) -> Self {
        Self(Some(folder))
    }

    /// The plays that are not going on, the latest first.
    pub fn plays(&self) -> Vec<Play> {
        let mut plays = self.0.as_deref().map(plays_in).unwrap_or_default();
        // One that a full disk stopped in its header has nothing to resume.
        plays.retain(|play| length(&play.path) > 0);
        plays
    }

    /// A playback of one of its recordings that starts at its snapshot, if it has a good one.
    pub(super) fn shortcut(&self, recording: &Path) -> Option<Playback> {
        self.0.as_ref().filter(|folder| recording.starts_with(folder))?;
        Playback::open(recording).ok()?.skip_to(snapshot::open(&snapshot_of(recording)).ok()?)
    }

    /// The files that were saved lately, wherever they are. Some may have gone since.
    pub fn saves(&self) -> Vec<PathBuf> {
        self.notes().iter().flat_map(fs::read_to_string).map(Into::into).collect()
    }

    /// Notes a file that has just been saved. If that fails, it is only missing from a list.
    pub(super) fn remember(&self, file: &Path, thumbnail: Option<&Thumbnail>) {
        let (Some(note), file) = (self.note_of(file), place(file)) else { return };
        let Some(name) = file.to_str().filter(|_| file.is_file()) else { return };
        let _ = note.parent().map(fs::create_dir_all);
        let _ = fs::write(&note, name);
        thumbnail.inspect(|thumbnail| thumbnail.store(&thumbnail_of(&note)));
        self.notes().iter().skip(SAVES).for_each(|note| remove(note));
    }

    /// The picture that was stored with a play or a save, unless the save has changed since.
    pub fn thumbnail(&self, file: &Path) -> Option<Thumbnail> {
        if file.starts_with(self.0.as_ref()?) {
            return Thumbnail::load(&thumbnail_of(file));
        }
        let stored = thumbnail_of(&self.note_of(file)?);
        (modified(&stored)? >= modified(file)?).then(|| Thumbnail::load(&stored))?
    }

    fn notes_folder(&self) -> Option<PathBuf> {
        Some(self.0.as_ref()?.with_file_name("saves"))
    }

    fn note_of(&self, file: &Path) -> Option<PathBuf> {
        Some(self.notes_folder()?.join(short_name(&place(file))).with_extension("txt"))
    }

    /// Each holds the path of a save. The latest comes first.
    fn notes(&self) -> Vec<PathBuf> {
        let entries = self.notes_folder().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let mut notes: Vec<_> = entries.map(|entry| entry.path()).collect();
        notes.retain(|note| has_extension(note, "txt"));
        notes.sort_by_cached_key(|note| std::cmp::Reverse(modified(note)));
        notes
    }
}

pub fn snapshot_of(recording: &Path) -> PathBuf {
    recording.with_extension("snap")
}

pub fn thumbnail_of(recording: &Path) -> PathBuf {
    recording.with_extension("png")
}

pub fn modified(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).ok()?.modified().ok()
}

fn length(file: &Path) -> u64 {
    fs::metadata(file).map_or(0, |file| file.len())
}

fn plays_in(folder: &Path) -> Vec<Play> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut plays: Vec<_> = entries.filter_map(|entry| idle_play(entry.path())).collect();
    plays.sort_by(|a, b| (b.modified, &b.path).cmp(&(a.modified, &a.path)));
    plays
}

fn idle_play(path: PathBuf) -> Option<Play> {
    let (name, _) = path.file_name()?.to_str()?.strip_suffix(".silt")?.split_once('-')?;
    let scene = *SceneKind::ALL.iter().find(|scene| scene.name() == name && path.is_file())?;
    let mut file = File::open(&path).ok().filter(|_| !is_locked(&path))?;
    let mut ending = [0; 5];
    let read = file.seek(SeekFrom::End(-5)).and_then(|_| file.read_exact(&mut ending));
    let interrupted = read.is_err() || ending != *b"\nend\n";
    Some(Play { modified: modified(&path)?, path, scene, interrupted })
}

fn prune(folder: &Path) {
    let (mut bytes, mut scenes) = (0, Vec::new());
    for (count, Play { path, scene, .. }) in plays_in(folder).iter().enumerate() {
        bytes += length(path) + length(&snapshot_of(path)) + length(&thumbnail_of(path));
        if length(path) > 0 && !scenes.contains(scene) {
            scenes.push(*scene);
        } else if count >= FOLDER_PLAYS || bytes > FOLDER_BYTES {
            remove(path);
        }
    }
}

/// Removes a play or a note, and what lies beside it. Another instance may be removing it too, so
/// a failure means nothing.
pub fn remove(file: &Path) {
    for file in [snapshot_of(file), thumbnail_of(file), file.into()] {
        let _ = fs::remove_file(file);
    }
}

/// A new, locked file for a play.
pub fn create(folder: &Path, scene: SceneKind) -> io::Result<(PathBuf, File)> {
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let create = || {
        fs::create_dir_all(folder)?;
        prune(folder);
        let prefix = format!("{}-{seconds}-", scene.name());
        let draft = tempfile::Builder::new().prefix(&prefix).suffix(".silt").tempfile_in(folder)?;
        let (file, path) = draft.keep()?;
        // On a file system without locks, a play that goes on is still the last to be pruned.
        let _ = file.lock();
        Ok((path, file))
    };
    create().map_err(|error: io::Error| {
        io::Error::new(error.kind(), format!("{} in {}", error.kind(), folder.display()))
    })
}
