//! A name that one process holds for as long as it plays, so that no other writes that file.
//!
//! The lock is on a hidden file beside it, because the file itself may not exist yet, and is
//! replaced by every save. The system lets go of the lock however the process ends.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use miette::miette;
use same_file::Handle;

use super::overlap::place;
use super::target::{is_device, is_standard};

/// The locks that this process holds. To the system, a second look at one is a stranger's.
static HELD: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn held() -> MutexGuard<'static, Vec<PathBuf>> {
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Claim {
    lock: PathBuf,
    _handle: Handle,
}

impl Claim {
    /// Fails if another process holds the name. Where no lock can be made there is no claim, and
    /// writing the file will say what is wrong with the place.
    pub fn take(path: &Path) -> miette::Result<Option<Self>> {
        if is_standard(path) || is_device(path) {
            return Ok(None);
        }
        let lock = lock_of(path);
        loop {
            // One that another user made may only be read, which is enough to lock it.
            let opened = File::options().write(true).create(true).truncate(false).open(&lock);
            let Ok(file) = opened.or_else(|_| File::open(&lock)) else { return Ok(None) };
            if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                return Err(taken(path));
            }
            let Ok(handle) = Handle::from_file(file) else { return Ok(None) };
            // Its last holder may have removed it since it was opened.
            if Handle::from_path(&lock).map_or(lock.exists(), |named| named == handle) {
                held().push(lock.clone());
                return Ok(Some(Self { lock, _handle: handle }));
            }
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        held().retain(|lock| *lock != self.lock);
        let _ = fs::remove_file(&self.lock);
    }
}

/// Refuses a name that another process holds.
pub fn respect(path: &Path) -> miette::Result<()> {
    let lock = lock_of(path);
    if !held().contains(&lock) && is_locked(&lock) { Err(taken(path)) } else { Ok(()) }
}

fn taken(path: &Path) -> miette::Report {
    let advice = "choose another name, or end that play first";
    miette!(help = advice, "cannot write {}: another siltbox is writing it", path.display())
}

fn lock_of(path: &Path) -> PathBuf {
    let place = place(path);
    let mut name = place.file_name().unwrap_or_default().to_owned();
    // Their file systems take no notice of letter case.
    if cfg!(any(windows, target_os = "macos")) {
        name.make_ascii_lowercase();
    }
    place.with_file_name(format!("{PREFIX}{}{LOCK_ENDING}", super::short_name(name.as_ref())))
}

/// How the names of drafts and of claims start and end.
pub(super) const PREFIX: &str = ".siltbox-";

pub(super) const LOCK_ENDING: &str = ".lock";

/// Whether a living process has locked a file.
pub fn is_locked(path: &Path) -> bool {
    let is_held = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
    path.is_file() && File::open(path).is_ok_and(is_held)
}
