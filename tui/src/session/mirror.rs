//! A file that follows the text of a timeline: it grows with it, and is cut when it is.
//!
//! A write that fails changes nothing here, so the next one takes up at the same place.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;

use siltbox_core::World;
use siltbox_core::replay::Recorder;

use super::checkpoints::Moment;
use super::timeline::Timeline;

/// A recording on the disk. It is an opening of its own, then the timeline from `base` on.
pub struct Mirror {
    pub path: PathBuf,
    pub(super) file: File,
    /// The bytes of the opening.
    opening: u64,
    /// The offset in the timeline of the first byte that is copied.
    base: u64,
    /// How far the timeline is in the file.
    next: Moment,
    tail: Tail,
}

/// What a file holds after the text of the timeline.
#[derive(Clone, Copy, PartialEq)]
enum Tail {
    Nothing,
    /// Text that the timeline no longer has, or a part of a write that failed.
    Stale,
    /// The last hash and `end`, which go again if play does.
    Ending,
}

/// The lines that close a recording at this world.
pub fn ending(world: &World<'_>) -> String {
    Recorder::continued(String::new(), 0).finish(world).expect("memory takes any text")
}

impl Mirror {
    /// Copies a timeline from its start.
    pub fn whole(path: PathBuf, file: File) -> Self {
        Self { path, file, opening: 0, base: 0, next: Moment::START, tail: Tail::Nothing }
    }

    /// Starts with an opening that leads to the world at `at`, where no ticks are unwritten.
    pub fn after(path: PathBuf, mut file: File, opening: &str, at: Moment) -> io::Result<Self> {
        file.write_all(opening.as_bytes())?;
        Ok(Self::appending(path, file, opening.len() as u64, at))
    }

    /// The same for a file that has just been left at the end of an opening of so many bytes.
    pub fn appending(path: PathBuf, file: File, opening: u64, at: Moment) -> Self {
        Self { opening, base: at.offset, next: at, ..Self::whole(path, file) }
    }

    /// The bytes before those of the timeline.
    pub fn opening(&self) -> u64 {
        self.opening
    }

    /// The moment from which it still needs the timeline.
    pub fn next(&self) -> Moment {
        self.next
    }

    /// Whether it can be brought up to a timeline, which may since have been cut or forgotten.
    pub fn can_follow(&self, timeline: &Timeline) -> bool {
        self.next.offset >= self.base && timeline.remembers(self.next)
    }

    /// Whether what is written can be taken back, which in a pipe or a device it cannot.
    pub fn is_file(&self) -> bool {
        self.file.metadata().is_ok_and(|file| file.is_file())
    }

    /// Notes that the timeline was cut. The file follows at the next write.
    pub fn cut(&mut self, head: Moment) {
        if head.offset < self.next.offset {
            (self.next, self.tail) = (head, Tail::Stale);
        }
    }

    /// Brings it up to a timeline that it can follow, where no ticks are unwritten.
    pub fn write(&mut self, timeline: &Timeline) -> io::Result<()> {
        let text = timeline.text_from(self.next.offset);
        if !text.is_empty() || self.tail == Tail::Stale {
            self.append(text)?;
            (self.next, self.tail) = (timeline.head(), Tail::Nothing);
        }
        Ok(())
    }

    /// Ends a file that is up to date.
    pub fn end(&mut self, world: &World<'_>) -> io::Result<()> {
        if self.tail != Tail::Ending {
            self.append(&ending(world))?;
            self.tail = Tail::Ending;
        }
        Ok(())
    }

    /// Waits for the disk. A file system on a network may only now say that it is full.
    pub fn sync(&self) -> io::Result<()> {
        if self.is_file() { self.file.sync_data() } else { Ok(()) }
    }

    fn append(&mut self, text: &str) -> io::Result<()> {
        if std::mem::replace(&mut self.tail, Tail::Stale) != Tail::Nothing {
            let length = self.opening + (self.next.offset - self.base);
            self.file.set_len(length)?;
            self.file.seek(SeekFrom::Start(length))?;
        }
        self.file.write_all(text.as_bytes())
    }
}

/// How far a write goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Playing,
    /// The files are whole, with their endings, but play may go on.
    Resting,
    Closing,
    /// The text is written, but the world is not to be trusted.
    Crashing,
}
