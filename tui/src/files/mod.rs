//! Bytes on the disk: finding, decoding and writing them. Nothing here knows a scene.

pub mod claim;
mod draft;
pub mod images;
pub mod output;
pub mod overlap;
pub mod snapshot;
pub mod state;
pub mod target;
pub mod text;

use std::io;
use std::path::{Path, PathBuf};

use miette::{bail, ensure};

#[cfg(unix)]
pub use self::draft::{remove_drafts_on, remove_drafts_when_interrupted};
use self::overlap::Role;

/// The folder in which the files that a file names are looked for.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// A file that another one names, perhaps as on Windows: with backslashes, and in another letter
/// case. It must not be one that the command is going to replace.
pub fn locate(folder: &Path, name: &str) -> miette::Result<PathBuf> {
    locate_as(Role::Other, folder, name)
}

/// The same, for a file that is read in this role.
pub fn locate_as(role: Role, folder: &Path, name: &str) -> miette::Result<PathBuf> {
    let path = find(folder, name)?;
    overlap::check_input(&path, role).map(|()| path)
}

fn find(folder: &Path, name: &str) -> miette::Result<PathBuf> {
    if folder.join(name).exists() {
        return Ok(folder.join(name));
    }
    let (mut path, name) = (folder.to_owned(), name.replace('\\', "/"));
    for part in Path::new(&name).components() {
        if path.join(part).exists() {
            path.push(part);
            continue;
        }
        let wanted = part.as_os_str().to_string_lossy().to_lowercase();
        let entries = Path::new(".").join(&path).read_dir().into_iter().flatten().flatten();
        let mut alike =
            entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase() == wanted);
        let Some(entry) = alike.next() else {
            ensure!(folder != "", "{name} is missing");
            bail!("{name} is missing from {}", folder.display());
        };
        ensure!(
            alike.next().is_none(),
            "{name} matches several files that differ only in letter case"
        );
        path.push(entry.file_name());
    }
    Ok(path)
}

/// Eight letters that stand for a path in the name of another file, however long the path is.
pub fn short_name(path: &Path) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(path.as_os_str().as_encoded_bytes());
    format!("{:08x}", crc.sum())
}

/// Whether a name has this extension, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

/// Why a file could not be read, to follow its name.
pub fn unreadable(error: io::Error) -> String {
    format!("cannot read the file: {error}")
}

/// Where the user's plays and progress are kept, if they have a home.
pub fn state_folder() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "siltbox")?;
    Some(folders.state_dir().unwrap_or(folders.data_local_dir()).into())
}
