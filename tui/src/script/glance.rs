//! What the start of a file tells, without a world being made.

use std::path::{Path, PathBuf};

use miette::ensure;

use super::{scan, starts_with, words};

/// The lines of a header, comments aside, are among so many.
const HEADER_LINES: usize = 16;

/// Whether a file is a script or a recording.
fn is_script(path: &Path) -> bool {
    let (mut found, mut seen) = (false, 0);
    scan(path, |line| {
        found = starts_with(line, "siltbox")
            && words(line).nth(1).is_some_and(|version| version.parse::<u32>().is_ok());
        seen += usize::from(!line.trim_start().starts_with('#') && !line.trim().is_empty());
        !found && seen < HEADER_LINES
    });
    found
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
