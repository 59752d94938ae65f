//! A temporary file beside the one that it is to replace. It either takes that place or vanishes.

use super::claim::{LOCK_ENDING, PREFIX, is_locked};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tempfile::TempPath;

const DRAFT_ENDING: &str = ".draft";

/// One of those that has no lock may be about to get it, unless it is older than this.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// The names that drafts have had. No destructor runs when a signal ends the process.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Draft {
    pub file: File,
    temporary: TempPath,
    target: PathBuf,
}

impl Draft {
    pub fn new(path: &Path) -> io::Result<Self> {
        // A link stays a link, and a file keeps its permissions.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder = super::folder_of(&target);
        sweep(folder);
        let mut drafts = drafts();
        let create = |path: &Path| File::create_new(path);
        let (file, temporary) = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(DRAFT_ENDING)
            .make_in(folder, create)?
            .into_parts();
        // On a file system without locks, a draft is still safe while it is being written to.
        let _ = file.try_lock();
        drafts.push(temporary.to_path_buf());
        if let Ok(old) = fs::metadata(&target) {
            if old.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, temporary, target })
    }

    /// Puts the file in its place, once it is on the disk.
    pub fn commit(self) -> io::Result<()> {
        self.file.sync_all()?;
        self.temporary.persist(self.target).map_err(|failure| failure.error)
    }
}

/// Removes what processes left in a folder when they were killed, or the power failed.
fn sweep(folder: &Path) {
    /// Once is enough, and `verify --update` may write thousands of files to one folder.
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

    if !SWEPT.lock().is_ok_and(|mut swept| swept.insert(folder.into())) {
        return;
    }
    for entry in Path::new(".").join(folder).read_dir().into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_str().is_some_and(|name| {
            name.starts_with(PREFIX)
                && (name.ends_with(DRAFT_ENDING) || name.ends_with(LOCK_ENDING))
        });
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_ours && age() > Some(ABANDONED_AFTER) && !is_locked(&entry.path()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Whether the process was started with a signal ignored, as `nohup` does to SIGHUP.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe crate tells what a signal is set to")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// From now on, the signals that end the process remove the drafts first.
#[cfg(unix)]
pub fn remove_drafts_when_interrupted() -> io::Result<()> {
    use signal_hook::consts::{
        SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU,
    };

    let others = [SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
    let fatal = others.into_iter().filter(|&signal| !is_ignored(signal)).chain([SIGINT, SIGTERM]);
    remove_drafts_on(&fatal.collect::<Vec<_>>())
}

/// From now on, these signals remove the drafts and end the process.
#[cfg(unix)]
pub fn remove_drafts_on(signals: &[libc::c_int]) -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new(signals)?;
    let wait = move || {
        for signal in &mut signals {
            // While the list is held, no new draft can be made.
            let drafts = drafts();
            drafts.iter().for_each(|draft| _ = fs::remove_file(draft));
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(wait).map(drop)
}
