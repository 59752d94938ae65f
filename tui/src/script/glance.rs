//! What the start of a file tells, without a world being made.

use std::path::{Path, PathBuf};

use miette::ensure;
use siltbox_core::replay::Player;
use siltbox_core::{Error, ErrorKind, Setup};

use super::{ScriptFile, is_include, scan, source, starts_with, words};
use crate::files::overlap::Role;
use crate::files::{folder_of, locate_as, snapshot};

/// The lines of a header, comments aside, are among so many.
const HEADER_LINES: usize = 16;

/// Whether a file is a script or a recording.
pub fn is_script(path: &Path) -> bool {
    let (mut found, mut seen) = (false, 0);
    scan(path, |line| {
        found = starts_with(line, "siltbox")
            && words(line).nth(1).is_some_and(|version| version.parse::<u32>().is_ok());
        seen += usize::from(!line.trim_start().starts_with('#') && !line.trim().is_empty());
        !found && seen < HEADER_LINES
    });
    found
}

/// Whether a script has a command that reads a level or a picture.
pub fn includes_files(path: &Path) -> bool {
    let mut found = false;
    if snapshot::setup(path).is_none() {
        scan(path, |line| {
            found = is_include(line);
            !found
        });
    }
    found
}

/// The world that a script, a recording or a snapshot starts from.
pub fn setup_of(path: &Path) -> Option<Setup> {
    let from_header = || {
        let lines = source(path).and_then(ScriptFile::new).ok()?;
        let player = Player::streaming(lines, &mut |name| {
            let file = locate_as(Role::Snapshot, folder_of(path), name).ok();
            let setup = file.filter(|file| file.is_file()).and_then(|file| snapshot::setup(&file));
            setup.ok_or_else(|| Error::new(ErrorKind::Damaged, format_args!("no snapshot")))
        });
        Some(*player.ok()?.setup())
    };
    path.is_file().then(|| snapshot::setup(path).or_else(from_header))?
}

/// Refuses to put a picture or a dump in the place of a script. That is what becomes of a flag
/// whose value was forgotten, as in `--png *.silt`.
pub fn spare_scripts<'p>(outputs: impl IntoIterator<Item = &'p PathBuf>) -> miette::Result<()> {
    for path in outputs {
        ensure!(
            path.as_path() == "-" || !is_script(path),
            help = "the name of the output comes right after its flag",
            "cannot write {}: it is a script, and would be lost",
            path.display()
        );
    }
    Ok(())
}
