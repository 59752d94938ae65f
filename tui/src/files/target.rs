//! What the name of an output stands for, and the report if it cannot be written.

use std::fmt;
use std::path::Path;

use miette::{Report, miette};

/// Whether something other than a file has this name, such as a pipe. It has no contents to lose.
pub fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// Whether a name stands for the standard output.
pub fn is_standard(path: &Path) -> bool {
    path == "-" || path == "/dev/stdout"
}

/// The report of a failed write.
pub fn unwritable(path: &Path, cause: &dyn fmt::Display) -> Report {
    miette!("cannot write {}: {cause}", path.display())
}
