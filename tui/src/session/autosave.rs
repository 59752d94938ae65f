//! The recording in the state folder of the play that is going on.
//!
//! Beside it lie a thumbnail, and for a long one a snapshot of a recent state, so that resuming
//! need not play it all. Whatever takes long for a large world is done on another thread.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use siltbox_core::replay::Recorder;
use siltbox_core::{TICKS_PER_SECOND, World};

use super::checkpoints::Moment;
use super::folder::{self, PlayFolder, snapshot_of, thumbnail_of};
use super::mirror::Mirror;
use super::mirror::Stage;
use super::thumbnail::Thumbnail;
use super::timeline::Timeline;
use crate::files::snapshot::Snapshot;
use crate::files::state::State;
use crate::task::Task;

/// A recording that grows by more than this starts anew from the present state.
const PLAY_BYTES: u64 = 16 << 20;

/// The work of ticks after which the snapshot is renewed: about what resuming after a crash takes.
const RESUME_WORK: Duration = Duration::from_secs(1);

/// The work of ticks that is worth a last snapshot on closing.
const CLOSING_WORK: Duration = Duration::from_millis(200);

/// The longest that closing waits for a snapshot. After a signal the process must end soon.
const CLOSING_PATIENCE: Duration = Duration::from_millis(500);

/// The longest that play waits for an opening, which for a small world is ready by then.
const OPENING_PATIENCE: Duration = Duration::from_millis(10);

/// Play does at least so many times the work that those snapshots take.
const THRIFT: u32 = 50;

/// How old a thumbnail may get.
const THUMBNAIL_AGE: Duration = Duration::from_secs(5);

/// The lines with which the recording starts anew.
enum Opening {
    Pending(Task<String>),
    Ready(String),
}

pub struct Autosave {
    folder: PathBuf,
    /// `None` until the file could be made.
    mirror: Option<Mirror>,
    /// The offset in the timeline past which the recording is too long.
    limit: u64,
    /// With the moment that it leads to.
    opening: Option<(Moment, Opening)>,
    /// The work of ticks since the snapshot, the work after which it is renewed, and its tick.
    work: Duration,
    interval: Duration,
    snapshot_tick: u64,
    /// The snapshot that is being written. It returns what that took.
    writing: Option<Task<Duration>>,
    /// The moment that the thumbnail shows, and when it was painted.
    pictured: Option<(Moment, Instant)>,
}

impl Autosave {
    /// `None` if the user has no home.
    pub fn new(folder: &PlayFolder, timeline: &Timeline) -> Option<Self> {
        Some(Self {
            folder: folder.0.clone()?,
            mirror: None,
            limit: timeline.head().offset + PLAY_BYTES,
            opening: None,
            work: timeline.work(),
            interval: RESUME_WORK,
            snapshot_tick: 0,
            writing: None,
            pictured: None,
        })
    }

    /// Goes on with a file of the folder, which it took `work` to play.
    #[must_use]
    pub fn continuing(self, mirror: Mirror, work: Duration) -> Self {
        let limit = self.limit.saturating_sub(mirror.opening());
        Self { mirror: Some(mirror), limit, work, ..self }
    }

    pub fn path(&self) -> Option<&Path> {
        self.mirror.as_ref().map(|mirror| mirror.path.as_path())
    }

    pub fn is_starting_anew(&self) -> bool {
        self.opening.is_some()
    }

    /// Renews the snapshot when it is due, at a tick whose hash is in the recording. Returns
    /// whether it did.
    pub fn ticked(&mut self, world: &World<'_>, work: Duration) -> bool {
        self.work += work;
        if let Some(task) = self.writing.take_if(|task| task.is_done()) {
            self.interval = RESUME_WORK.max(task.finish() * THRIFT);
        }
        let has_hash = world.ticks().is_multiple_of(TICKS_PER_SECOND.into());
        has_hash && self.work >= self.interval && self.take_snapshot(world)
    }

    fn take_snapshot(&mut self, world: &World<'_>) -> bool {
        let is_free = self.writing.as_ref().is_none_or(Task::is_done) && self.opening.is_none();
        let Some(path) = self.path().filter(|_| is_free).map(snapshot_of) else { return false };
        let (start, snapshot) = (Instant::now(), Snapshot::of(world));
        self.writing = Some(Task::start(move || {
            let mut bytes = Vec::new();
            // Without it, resuming only takes longer, and half of it only fills the disk.
            if snapshot.write(&mut bytes).and_then(|()| fs::write(&path, bytes)).is_err() {
                let _ = fs::remove_file(path);
            }
            start.elapsed()
        }));
        (self.work, self.snapshot_tick) = (Duration::ZERO, world.ticks());
        true
    }

    pub fn cut(&mut self, head: Moment) {
        self.mirror.iter_mut().for_each(|mirror| mirror.cut(head));
        self.opening.take_if(|(at, _)| head.offset < at.offset);
        self.pictured.iter_mut().for_each(|(moment, _)| *moment = Moment::START);
        if head.tick < self.snapshot_tick {
            self.work = self.interval;
        }
    }

    /// Brings the files up to the world at the head, where no ticks are unwritten.
    pub fn write(
        &mut self,
        stage: Stage,
        timeline: &Timeline,
        world: &World<'_>,
    ) -> io::Result<()> {
        if self.mirror.is_none() {
            let (path, file) = folder::create(&self.folder, world.setup().scene)?;
            self.mirror = Some(Mirror::whole(path, file));
        }
        let is_lost = !self.mirror.as_ref().is_some_and(|mirror| mirror.can_follow(timeline));
        let is_long = self.opening.is_some() || timeline.head().offset > self.limit;
        if (is_lost || is_long) && stage != Stage::Crashing {
            let must_wait = is_lost && stage != Stage::Playing;
            let started = self.start_anew(must_wait, timeline, world);
            // A file that is only too long still serves.
            started.or_else(|error| if is_lost { Err(error) } else { Ok(()) })?;
        }
        let Some(mirror) = self.mirror.as_mut().filter(|mirror| mirror.can_follow(timeline)) else {
            return Ok(());
        };
        mirror.write(timeline)?;
        match stage {
            Stage::Playing => {}
            Stage::Resting | Stage::Closing => mirror.end(world)?,
            Stage::Crashing => return Ok(()),
        }
        let is_stale = |(moment, when): (Moment, Instant)| {
            moment != timeline.head() && (stage != Stage::Playing || when.elapsed() > THUMBNAIL_AGE)
        };
        if self.pictured.is_none_or(is_stale) {
            Thumbnail::of(world).inspect(|thumbnail| thumbnail.store(&thumbnail_of(&mirror.path)));
            self.pictured = Some((timeline.head(), Instant::now()));
        }
        if stage == Stage::Closing {
            self.close(world);
        }
        Ok(())
    }

    /// Leaves a snapshot of the last state, from which play resumes at once.
    fn close(&mut self, world: &World<'_>) {
        /// The snapshot of a larger world would not be ready in time.
        const CELLS: usize = 4 << 20;

        self.opening = None;
        if self.work > CLOSING_WORK && world.setup().size.area() <= CELLS {
            self.take_snapshot(world);
        }
        self.writing.as_ref().inspect(|task| _ = task.ends_within(CLOSING_PATIENCE));
    }

    /// Has the present state spelt out, and once that is done, moves to a file that opens with it.
    fn start_anew(
        &mut self,
        must_wait: bool,
        timeline: &Timeline,
        world: &World<'_>,
    ) -> io::Result<()> {
        let begun = self.opening.take().filter(|(at, _)| timeline.remembers(*at));
        let (at, opening) = begun.unwrap_or_else(|| {
            let state = State::of(world);
            let task = Task::start(move || {
                let world = state.world().expect("a world loads what it saved");
                std::mem::take(Recorder::from_state(String::new(), &world).get_mut())
            });
            task.ends_within(OPENING_PATIENCE);
            (timeline.head(), Opening::Pending(task))
        });
        let text = match opening {
            Opening::Pending(task) if must_wait || task.is_done() => task.finish(),
            Opening::Ready(text) => text,
            pending => {
                self.opening = Some((at, pending));
                return Ok(());
            }
        };
        let fresh = folder::create(&self.folder, world.setup().scene).and_then(|(path, file)| {
            Mirror::after(path.clone(), file, &text, at).inspect_err(|_| folder::remove(&path))
        });
        let fresh = fresh.inspect_err(|_| self.opening = Some((at, Opening::Ready(text))))?;
        // A snapshot that landed after the old files were removed would stay for ever.
        self.writing.take().map(Task::finish);
        self.mirror.replace(fresh).inspect(|old| folder::remove(&old.path));
        (self.limit, self.work, self.pictured) = (at.offset + PLAY_BYTES, Duration::ZERO, None);
        Ok(())
    }
}
