//! The files that a player saves during play. The name's extension chooses what is written.
//!
//! What a file needs is copied at once, and the rest is done on another thread while play goes on.

use crate::files::target;
use std::fmt::{self, Display};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use miette::{IntoDiagnostic, ensure};
use siltbox_core::{Machine, Size, TICKS_PER_SECOND};

use super::checkpoints::Moment;
use super::thumbnail::{Thumbnail, fitted};
use super::timeline::Timeline;
use super::{Session, mirror};
use crate::files::has_extension;
use crate::files::output::Output;
use crate::files::overlap::is_same;
use crate::files::snapshot::Snapshot;
use crate::files::state::State;
use crate::messages::{describe, printable};
use crate::pictures::{Camera, PictureFlags, PictureTaker, Shots};
use crate::task::Task;

/// A save that is done this soon is answered at once.
const PATIENCE: Duration = Duration::from_millis(100);

const GIF_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;
const GIF_FPS: u64 = 20;

/// A small world is enlarged by a whole factor to about this width or height.
const PNG_SIDE: u32 = 1280;
const GIF_SIDE: u32 = 480;
/// A large one is shrunk to this in a GIF.
const GIF_LARGEST: Size = Size::new(960, 960);

/// Extensions that promise what is not written, with the one that comes nearest.
const FOREIGN: [(&[&str], &str); 2] = [
    (&["jpg", "jpeg", "bmp", "webp", "ppm", "pnm", "tif", "tiff", "svg"], "png"),
    (&["mp4", "webm", "mov", "avi", "mkv", "apng"], "gif"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Snapshot,
    Recording,
    Png,
    Gif,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Snapshot, Self::Recording, Self::Png, Self::Gif];

    /// By the extension. Any other name gets a snapshot.
    pub fn of(path: &Path) -> Self {
        let named = Self::ALL.into_iter().find(|format| has_extension(path, format.extension()));
        named.unwrap_or(Self::Snapshot)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Snapshot => "snap",
            Self::Recording => "silt",
            Self::Png => "png",
            Self::Gif => "gif",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Snapshot => "a snapshot, to play on from",
            Self::Recording => "a recording of the play so far",
            Self::Png => "a picture",
            Self::Gif => "an animation of the last ten seconds",
        }
    }
}

/// Why nothing was saved.
#[derive(Debug)]
pub enum SaveError {
    Exists,
    Failed(miette::Report),
}

impl Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exists => f.write_str("that file exists"),
            Self::Failed(report) => f.write_str(&printable(&describe(report))),
        }
    }
}

type Work = Box<dyn FnOnce(&Path) -> miette::Result<()> + Send>;

/// The saves that did not end while the player waited.
#[derive(Default)]
pub struct Saves {
    running: Vec<(PathBuf, Task<miette::Result<()>>)>,
    /// Why each failed, until the same name is saved again.
    pub failed: Vec<(PathBuf, String)>,
}

impl Session {
    /// Saves in the format that the name asks for, pictures in the view of this number. A notice
    /// tells when it is done.
    pub fn save(&mut self, path: &Path, overwrite: bool, view: usize) -> Result<(), SaveError> {
        self.check_name(path).map_err(SaveError::Failed)?;
        self.await_save(path);
        if path.is_file() && !overwrite {
            return Err(SaveError::Exists);
        }
        drop(Output::create(path).map_err(SaveError::Failed)?);
        let (format, plays, file) = (Format::of(path), self.config.plays.clone(), path.to_owned());
        let (work, thumbnail) = (self.work_for(format, view), Thumbnail::of(&self.world));
        let task = Task::start(move || {
            work(&file)?;
            if let (Some(plays), Format::Snapshot | Format::Recording) = (plays, format) {
                plays.remember(&file, thumbnail.as_ref());
            }
            Ok(())
        });
        if task.ends_within(PATIENCE) {
            return task.finish().map(|()| self.note_saved(path)).map_err(SaveError::Failed);
        }
        self.saves.running.push((path.into(), task));
        Ok(())
    }

    fn check_name(&self, path: &Path) -> miette::Result<()> {
        let (name, config) = (path.display(), &self.config);
        ensure!(config.has_files(), "saving is off in a kiosk");
        ensure!(path != "-" && !target::is_device(path), "{name} is not a file");
        let is_recording = config.recording.as_ref().is_some_and(|file| is_same(file, path));
        ensure!(!is_recording, "--record is writing {name}");
        let is_last = self.last_save.as_ref().is_some_and(|save| is_same(save.path(), path));
        ensure!(
            !is_last || Format::of(path) == Format::Snapshot,
            "--save will write a snapshot to {name} on leaving"
        );
        for (extensions, nearest) in FOREIGN {
            let foreign = extensions.iter().find(|extension| has_extension(path, extension));
            if let Some(extension) = foreign {
                miette::bail!("siltbox writes no .{extension} files: end the name in .{nearest}");
            }
        }
        Ok(())
    }

    /// Copies what a file of this format is made from.
    fn work_for(&self, format: Format, view: usize) -> Work {
        let (world, setup) = (&self.world, self.world.setup());
        let look = |size| PictureFlags::new(size, setup.scene.views().get(view).copied());
        let now = self.watch.as_ref().map_or(self.timeline.head(), |watch| watch.at());
        match format {
            Format::Snapshot => {
                let snapshot = Snapshot::of(world);
                Box::new(move |path| Output::create(path)?.fill(|out| snapshot.write(out)))
            }
            Format::Recording => {
                let past = self.timeline.excerpt(self.timeline.first(), now);
                let ending = mirror::ending(world);
                Box::new(move |path| {
                    let text = past.into_recording() + &ending;
                    Output::create(path)?.fill(|out| out.write_all(text.as_bytes()))
                })
            }
            Format::Png => {
                let (state, look) = (State::of(world), look(enlarged(setup.size, PNG_SIDE)));
                Box::new(move |path| {
                    let world = state.world().into_diagnostic()?;
                    let mut camera = Camera::new(&look, &world)?;
                    Output::create(path)?.fill(|out| camera.write_png(&world, out))
                })
            }
            Format::Gif => {
                let first = now.tick.saturating_sub(GIF_TICKS).max(self.timeline.first().tick);
                // Counted back from the present, so that the last frame shows it.
                let first = first + (now.tick - first) % (u64::from(TICKS_PER_SECOND) / GIF_FPS);
                let past = self.timeline.excerpt(Moment::end_of(first), now);
                let size = enlarged(setup.size, GIF_SIDE);
                let is_large = size.width.max(size.height) > GIF_LARGEST.width;
                let look = look(if is_large { fitted(size, GIF_LARGEST) } else { size });
                Box::new(move |path| {
                    film(past, first, &Shots::animation(path.into(), look, GIF_FPS))
                })
            }
        }
    }

    fn note_saved(&mut self, path: &Path) {
        self.saves.failed.retain(|(failed, _)| !is_same(failed, path));
        self.last_save.iter_mut().for_each(|save| save.note_written(path));
        self.notices.push(format_args!("saved {}", path.display()));
    }

    /// The file that is being saved, if any is.
    pub fn saving(&self) -> Option<&Path> {
        self.saves.running.first().map(|(path, _)| path.as_path())
    }

    /// Waits for a save of this name, if one is running.
    pub fn await_save(&mut self, path: &Path) {
        self.collect_saves(|running| is_same(running, path));
    }

    /// Tells of the saves that have ended, after waiting for those that are `awaited`.
    pub(super) fn collect_saves(&mut self, awaited: impl Fn(&Path) -> bool) {
        let ended =
            self.saves.running.extract_if(.., |(path, task)| task.is_done() || awaited(path));
        for (path, task) in ended.collect::<Vec<_>>() {
            match task.finish() {
                Ok(()) => self.note_saved(&path),
                Err(report) => {
                    self.notices.push(describe(&report));
                    self.saves.failed.push((path, describe(&report)));
                }
            }
        }
    }

    /// A name for a snapshot: that of `--save`, or one that is free in every format.
    pub fn suggested_name(&self) -> PathBuf {
        let last = self.last_save.as_ref().map(|save| save.path());
        if let Some(path) = last.filter(|path| Format::of(path) == Format::Snapshot) {
            return path.into();
        }
        let scene = self.world.setup().scene.name();
        let mut names = (1_u32..).map(|number| PathBuf::from(format!("{scene}-{number}.snap")));
        let is_free = |name: &PathBuf| {
            let mut all = Format::ALL.iter().map(|format| name.with_extension(format.extension()));
            all.all(|name| !name.exists() && self.saves.running.iter().all(|save| save.0 != name))
        };
        names.find(is_free).unwrap_or_default()
    }
}

/// A size times the largest whole factor that keeps it within `side`, and at least itself.
fn enlarged(size: Size, side: u32) -> Size {
    let scale = (side / size.width.max(size.height)).max(1);
    Size::new(size.width * scale, size.height * scale)
}

/// Plays a timeline again from a tick to its head, before a camera.
fn film(mut past: Timeline, first: u64, shots: &Shots) -> miette::Result<()> {
    let machine = Machine::SERIAL.with_simd(fearless_simd::Level::new());
    let (start, mut world) = past.restore(past.first());
    let mut at = past.travel(&mut world, start, Moment::end_of(first), &machine);
    let mut taker = PictureTaker::new(shots, &world)?;
    for tick in first..past.head().tick {
        taker.shoot(&world)?;
        at = past.travel(&mut world, at, Moment::end_of(tick + 1), &machine);
    }
    taker.finish(&world)
}
