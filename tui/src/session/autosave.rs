//! The recordings in the user's state folder, from which play can be resumed.
//!
//! Each is locked while it is written, and a locked one is neither offered nor pruned. Beside a
//! long one lies a snapshot of a recent state, so that resuming need not play it all.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use siltbox_core::{SceneKind, TICKS_PER_SECOND, World};

use super::mirror::Mirror;
use super::timeline::{Moment, Timeline};
use crate::files::{folder_of, snapshot};
use crate::script::Playback;

/// What the folder holds at most, besides the plays that are going on and the latest other one.
const FOLDER_BYTES: u64 = 64 << 20;
pub const FOLDER_PLAYS: usize = 50;

/// A recording that grows past this starts anew from the present state.
const PLAY_BYTES: u64 = 16 << 20;

/// The work of ticks after which the snapshot is renewed: about what resuming then takes.
const RESUME_WORK: Duration = Duration::from_secs(1);

/// Play does at least so many times the work that those snapshots take.
const THRIFT: u32 = 50;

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
        let folders = directories::ProjectDirs::from("", "", "siltbox");
        Self(folders.map(|all| all.state_dir().unwrap_or(all.data_local_dir()).join("plays")))
    }

    /// The plays that are not going on, the latest first.
    pub fn plays(&self) -> Vec<Play> {
        let mut plays = self.0.as_deref().map(plays_in).unwrap_or_default();
        // One that a full disk stopped in its header has nothing to resume.
        plays.retain(|play| fs::metadata(&play.path).is_ok_and(|file| file.len() > 0));
        plays
    }

    /// A playback of one of its recordings that starts at its snapshot, if it has a good one.
    pub(super) fn shortcut(&self, recording: &Path) -> Option<Playback> {
        self.0.as_ref().filter(|folder| recording.starts_with(folder))?;
        Playback::open(recording).ok()?.skip_to(snapshot::open(&snapshot_of(recording)).ok()?)
    }
}

fn snapshot_of(recording: &Path) -> PathBuf {
    recording.with_extension("snap")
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
    let mut file = File::open(&path).ok()?;
    if matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) {
        return None;
    }
    let mut ending = [0; 5];
    let read = file.seek(SeekFrom::End(-5)).and_then(|_| file.read_exact(&mut ending));
    let interrupted = read.is_err() || ending != *b"\nend\n";
    Some(Play { path, scene, modified: file.metadata().ok()?.modified().ok()?, interrupted })
}

fn prune(folder: &Path) {
    let mut bytes = 0;
    for (count, play) in plays_in(folder).iter().enumerate() {
        let files = [snapshot_of(&play.path), play.path.clone()];
        bytes += files.iter().flat_map(fs::metadata).map(|file| file.len()).sum::<u64>();
        if count >= FOLDER_PLAYS || (count > 0 && bytes > FOLDER_BYTES) {
            remove(&play.path);
        }
    }
}

/// Another instance may be removing it too, so a failure means nothing.
fn remove(recording: &Path) {
    let _ = fs::remove_file(snapshot_of(recording));
    let _ = fs::remove_file(recording);
}

/// A new, locked file in the folder.
fn create(folder: &Path, scene: SceneKind) -> io::Result<(PathBuf, File)> {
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

/// The recording of the play that is going on.
pub struct Autosave {
    mirror: Mirror,
    /// The work of ticks until the snapshot is renewed, and the tick that it shows.
    credit: Duration,
    snapshot_tick: u64,
}

impl Autosave {
    pub fn new(folder: &PlayFolder, scene: SceneKind) -> io::Result<Self> {
        let folder =
            folder.0.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        create(folder, scene).map(|(path, file)| Self::of(Mirror::whole(path, file)))
    }

    fn of(mirror: Mirror) -> Self {
        Self { mirror, credit: RESUME_WORK, snapshot_tick: 0 }
    }

    /// Renews the snapshot when it is due, at a tick whose hash is in the recording. Returns
    /// whether it did.
    pub fn ticked(&mut self, world: &World<'_>, work: Duration) -> bool {
        self.credit = self.credit.saturating_sub(work);
        let is_due = self.credit.is_zero() && world.ticks().is_multiple_of(TICKS_PER_SECOND.into());
        if is_due {
            let (mut bytes, start) = (Vec::new(), Instant::now());
            // Without it, or with half of it, resuming only takes longer.
            let _ = snapshot::Snapshot::of(world)
                .write(&mut bytes)
                .and_then(|()| fs::write(snapshot_of(&self.mirror.path), bytes));
            (self.credit, self.snapshot_tick) =
                (RESUME_WORK.max(start.elapsed() * THRIFT), world.ticks());
        }
        is_due
    }

    pub fn cut(&mut self, head: Moment) {
        self.mirror.cut(head);
        if head.tick < self.snapshot_tick {
            self.credit = Duration::ZERO;
        }
    }

    /// Brings the file up to the world at the head, where no ticks are unwritten.
    pub fn write(&mut self, timeline: &Timeline, world: &World<'_>) -> io::Result<()> {
        if self.mirror.copied().is_some_and(|bytes| bytes <= PLAY_BYTES) {
            return self.mirror.write(timeline);
        }
        let (path, file) = create(folder_of(&self.mirror.path), world.setup().scene)?;
        let fresh = Mirror::from_state(path.clone(), file, world, timeline.head());
        let old = std::mem::replace(self, Self::of(fresh.inspect_err(|_| remove(&path))?));
        remove(&old.mirror.path);
        Ok(())
    }

    pub fn end(mut self, world: &World<'_>) {
        // A recording without its end is resumed all the same.
        let _ = self.mirror.end(world);
    }
}
