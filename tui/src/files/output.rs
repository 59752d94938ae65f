//! Files that appear whole or not at all: until one is committed, the old one stays as it was.

use super::target::unwritable;
use super::target::{is_device, is_standard};
use std::fs::OpenOptions;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::{fmt, mem};

use miette::{Report, ensure};

use super::claim;
use super::draft::Draft;

/// A file being written. `-` is standard output.
pub struct Output {
    path: PathBuf,
    writer: BufWriter<Box<dyn Write + Send>>,
    /// `None` for a device or a pipe, which is written directly.
    draft: Option<Draft>,
    /// Why a write of text failed, which `fmt::Error` cannot say.
    error: Option<io::Error>,
}

impl Output {
    /// Fails at once if the place cannot be written, before any work is spent on it.
    pub fn create(path: &Path) -> miette::Result<Self> {
        claim::respect(path)?;
        let open = || -> io::Result<(Box<dyn Write + Send>, _)> {
            if is_standard(path) {
                Ok((Box::new(io::stdout()), None))
            } else if is_device(path) {
                Ok((Box::new(OpenOptions::new().write(true).open(path)?), None))
            } else {
                let draft = Draft::new(path)?;
                Ok((Box::new(draft.file.try_clone()?), Some(draft)))
            }
        };
        let (writer, draft) = open().map_err(|error| unwritable(path, &error))?;
        Ok(Self { path: path.into(), writer: BufWriter::new(writer), draft, error: None })
    }

    /// Writes all of the file and commits it.
    pub fn fill(mut self, fill: impl FnOnce(&mut Self) -> io::Result<()>) -> miette::Result<()> {
        fill(&mut self).map_err(|error| self.failed(&error))?;
        self.commit()
    }

    /// Puts the file in its place, once it is on the disk.
    pub fn commit(mut self) -> miette::Result<()> {
        let mut finish = || {
            self.error.take().map_or(Ok(()), Err)?;
            self.writer.flush()?;
            self.draft.take().map_or(Ok(()), Draft::commit)
        };
        finish().map_err(|error| self.failed(&error))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn failed(&self, error: &io::Error) -> Report {
        unwritable(&self.path, error)
    }
}

/// Refuses to replace a file, where live play was not told to.
pub fn spare(path: &Path) -> miette::Result<()> {
    let advice = "choose another name, or add --force to overwrite it";
    ensure!(!path.is_file(), help = advice, "{} exists", path.display());
    Ok(())
}

impl Drop for Output {
    /// What was not committed is not flushed either, so a pipe gets no start of a failed file.
    fn drop(&mut self) {
        drop(mem::replace(&mut self.writer, BufWriter::new(Box::new(io::sink()))).into_parts());
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Text never fails to be taken: the first failure is kept for [`Output::commit`] to report.
impl fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.error.is_none() {
            self.error = self.writer.write_all(text.as_bytes()).err();
        }
        Ok(())
    }
}
