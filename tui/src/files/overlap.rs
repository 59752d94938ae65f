//! Keeps the outputs of a command off the files that it reads, and off each other.
//!
//! The files on the command line are compared at once. Those that a script or a level names are
//! known only when their lines are read, so the outputs are kept here for [`check_input`].

use super::target::{is_device, is_standard};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use miette::{bail, miette};
use same_file::Handle;

use super::target::unwritable;

/// What a file is read or written as.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A snapshot may replace the snapshot that its world started from.
    Snapshot,
    Other,
}

/// An output that would replace a file.
struct Target {
    path: PathBuf,
    role: Role,
    /// Whether the command has tried to read that file.
    is_wanted: bool,
}

static TARGETS: Mutex<Vec<Target>> = Mutex::new(Vec::new());

fn targets() -> MutexGuard<'static, Vec<Target>> {
    TARGETS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether two names lead to one file, which need not exist yet.
pub fn is_same(a: &Path, b: &Path) -> bool {
    // Opening a pipe to compare it could wait for ever.
    match a.is_file() && b.is_file() {
        true => same_file::is_same_file(a, b).unwrap_or_else(|_| place(a) == place(b)),
        false => place(a) == place(b),
    }
}

/// The name of a file without links, `.` or `..`, as far as it or its folder exists.
pub fn place(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let in_folder = || Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or(whole)
}

/// Refuses outputs that would replace one of these inputs, or each other.
pub fn distinct<'p>(
    inputs: impl IntoIterator<Item = &'p PathBuf>,
    outputs: impl IntoIterator<Item = &'p PathBuf>,
) -> miette::Result<()> {
    let (inputs, mut earlier): (Vec<_>, Vec<&PathBuf>) = (inputs.into_iter().collect(), Vec::new());
    for path in outputs.into_iter().filter(|path| is_standard(path) || !is_device(path)) {
        let reads = |input: &&PathBuf| match *input == "-" {
            true => path.is_file() && is_standard_input(path),
            false => is_same(input, path),
        };
        let writes = |other: &&PathBuf| match is_standard(other) || is_standard(path) {
            true => is_standard(other) && is_standard(path),
            false => is_same(other, path),
        };
        if earlier.iter().any(writes) || (!is_standard(path) && inputs.iter().any(reads)) {
            let cause = "the command names that file twice, and one would be lost";
            return Err(unwritable(path, &cause));
        }
        earlier.push(path);
    }
    Ok(())
}

fn is_standard_input(path: &Path) -> bool {
    Handle::stdin().is_ok_and(|input| Handle::from_path(path).is_ok_and(|file| file == input))
}

/// Notes outputs of this process. From now on no script or level may name one of them.
pub fn declare<'p>(outputs: impl IntoIterator<Item = &'p PathBuf>, role: Role) {
    let files = outputs.into_iter().filter(|path| !is_standard(path) && path.is_file());
    targets().extend(files.map(|path| Target { path: path.clone(), role, is_wanted: false }));
}

/// Whether any output would replace a file.
pub fn has_targets() -> bool {
    !targets().is_empty()
}

/// Refuses to read a file that an output would replace.
pub fn check_input(path: &Path, role: Role) -> miette::Result<()> {
    let is_allowed = |target: &Target| role == Role::Snapshot && target.role == Role::Snapshot;
    for target in targets().iter_mut() {
        if !is_allowed(target) && is_same(path, &target.path) {
            target.is_wanted = true;
            bail!("{} is also an output of this command, and would be lost", path.display());
        }
    }
    Ok(())
}

/// Fails if an input has been refused. A command that goes on after a faulty line asks this
/// before it writes anything.
pub fn confirm() -> miette::Result<()> {
    targets().iter().find(|target| target.is_wanted).map_or(Ok(()), |target| {
        let path = target.path.display();
        Err(miette!("cannot write {path}: a script of this command reads it, and it would be lost"))
    })
}
