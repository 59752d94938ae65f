//! A temporary file beside the one that it is to replace. It either takes that place or vanishes.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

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
        let (folder, mut drafts) = (super::folder_of(&target), drafts());
        let create = |path: &Path| File::create_new(path);
        let (file, temporary) =
            tempfile::Builder::new().prefix(".siltbox-").make_in(folder, create)?.into_parts();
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

/// From now on, Ctrl-C and SIGTERM remove the drafts before they end the process.
#[cfg(unix)]
pub fn remove_drafts_when_interrupted() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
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
