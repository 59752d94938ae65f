//! A file that follows the text of a timeline: it grows with it, and is cut when it is.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;

use siltbox_core::World;
use siltbox_core::replay::Recorder;

use super::timeline::{Moment, Timeline};

/// A recording on the disk. It is an opening of its own, then the timeline from `base` on.
pub struct Mirror {
    pub path: PathBuf,
    file: File,
    /// The bytes of the opening.
    opening: u64,
    /// Offsets in the timeline: of the first byte that is copied, and of the next.
    base: u64,
    next: u64,
    /// Whether the file holds text past `next`, which the timeline no longer has.
    is_stale: bool,
}

impl Mirror {
    /// Copies a timeline from its start.
    pub fn whole(path: PathBuf, file: File) -> Self {
        Self { path, file, opening: 0, base: 0, next: 0, is_stale: false }
    }

    /// Starts with the state of the world at `head`, where no ticks are unwritten.
    pub fn from_state(
        path: PathBuf,
        mut file: File,
        world: &World<'_>,
        head: Moment,
    ) -> io::Result<Self> {
        let recorder = Recorder::from_state(String::new(), world);
        file.write_all(recorder.get_ref().as_bytes())?;
        let opening = recorder.get_ref().len() as u64;
        Ok(Self { opening, base: head.offset, next: head.offset, ..Self::whole(path, file) })
    }

    /// The bytes copied from the timeline, or `None` if it has been cut before the first of them.
    pub fn copied(&self) -> Option<u64> {
        self.next.checked_sub(self.base)
    }

    /// Notes that the timeline was cut. The file follows at the next write.
    pub fn cut(&mut self, head: Moment) {
        self.is_stale |= head.offset < self.next;
        self.next = self.next.min(head.offset);
    }

    pub fn write(&mut self, timeline: &Timeline) -> io::Result<()> {
        if std::mem::take(&mut self.is_stale) {
            let length = self.opening + self.copied().unwrap_or(0);
            self.file.set_len(length)?;
            self.file.seek(SeekFrom::Start(length))?;
        }
        self.file.write_all(timeline.text_from(self.next).as_bytes())?;
        self.next = timeline.head().offset;
        Ok(())
    }

    /// Ends a file that is up to date.
    pub fn end(&mut self, world: &World<'_>) -> io::Result<()> {
        let ending =
            Recorder::continued(String::new(), 0).finish(world).map_err(io::Error::other)?;
        self.file.write_all(ending.as_bytes())
    }
}
