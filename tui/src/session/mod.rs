//! A world in play, with its past and its files.
//!
//! The world is always what its timeline gives when played, and every file is a copy of that
//! timeline. So whatever goes back in time cuts them all at the same place.

mod autosave;
mod checkpoints;
mod edits;
mod feed;
mod files;
mod mirror;
mod timeline;

use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use autosave::{Play, plays};
use edits::Edits;
use feed::Feed;
use files::Files;
use miette::{IntoDiagnostic, ensure};
use siltbox_core::play::{Controls, Input, Key};
use siltbox_core::replay::Recorder;
use siltbox_core::{Journal, Setup, Step, Storage, World};
use timeline::{Budget, Moment, Timeline};

use crate::output::Output;
use crate::scenes::Include;
use crate::script::{Playback, describe, printable};
use crate::threads::Threads;
use crate::{progress, snapshot};

/// How long one call may work on the index of a replay: half a frame.
const SLICE: Duration = Duration::from_millis(8);

/// Notices that wait to be shown. Older ones give way.
const NOTICES: usize = 4;

/// What a session may use.
#[derive(Clone)]
pub struct Config {
    /// False in a kiosk, where no file is touched and little of the past is kept.
    pub files: bool,
    /// Where to record, besides the state folder.
    pub record: Option<PathBuf>,
    /// Whether that file may exist already.
    pub overwrite: bool,
    pub threads: Arc<Threads>,
}

impl Config {
    /// Refuses to record over a file without leave.
    pub fn check(&self) -> miette::Result<()> {
        match &self.record {
            Some(path) if path.is_file() && !self.overwrite => Err(miette::miette!(
                "{} exists: choose another name, or add --force to overwrite it",
                path.display()
            )),
            _ => Ok(()),
        }
    }

    fn budget(&self) -> Budget {
        if self.files { Budget::PLAY } else { Budget::KIOSK }
    }
}

/// Where a replay is, in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub first: u64,
    pub now: u64,
    /// How far a seek is quick.
    pub indexed: u64,
    pub last: u64,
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

/// Messages for the player, the oldest first.
#[derive(Default)]
struct Notices(VecDeque<String>);

impl Notices {
    fn push(&mut self, text: impl Display) {
        let text = printable(&text.to_string());
        if self.0.back() != Some(&text) {
            self.0.drain(..self.0.len().saturating_sub(NOTICES - 1));
            self.0.push_back(text);
        }
    }
}

/// A replay that is being watched.
struct Watch {
    feed: Feed,
    /// Where the session's world is. In live play it is at the head.
    at: Moment,
    /// A seek that waits for the index.
    wanted: Option<u64>,
}

/// One world, played or watched.
pub struct Session {
    config: Config,
    world: World<'static>,
    timeline: Timeline,
    edits: Edits,
    files: Files,
    watch: Option<Watch>,
    notices: Notices,
}

impl Session {
    /// Starts a new world with some lines of script, such as `preset NAME`.
    pub fn start(setup: Setup, opening: &[String], config: &Config) -> miette::Result<Self> {
        config.check()?;
        let mut world = World::new(setup, Storage::heap()).into_diagnostic()?;
        let recorder = Recorder::new(String::new(), &setup);
        let mut timeline = Timeline::new(recorder, &world, config.budget());
        config.threads.install(|machine| {
            opening.iter().try_for_each(|line| {
                let (world, journal, folder) = (&mut world, &mut timeline, Path::new(""));
                match world.execute(line, journal).into_diagnostic()? {
                    Step::Include { verb, argument } => {
                        ensure!(config.files || argument.is_empty(), "a kiosk opens no files");
                        Include { verb, argument, folder, world, machine, journal }.expand()
                    }
                    _ => Ok(()),
                }
            })
        })?;
        Self::new(world, timeline, config, Notices::default()).recorded()
    }

    /// Plays on from a snapshot, or from the end of a script or a recording.
    pub fn open(path: &Path, config: &Config) -> miette::Result<Self> {
        let playback = Self::playback(path, config, autosave::shortcut)?;
        let mut timeline =
            Timeline::new(playback.recorder(String::new()), playback.world(), config.budget());
        let (mut feed, mut notices) = (Feed::new(path, playback), Notices::default());
        let first = timeline.first().tick;
        let bar = progress::bar("opening", feed.last_tick() - first);
        while !feed.is_done() {
            config.threads.install(|machine| feed.fill(&mut timeline, machine, &mut notices))?;
            timeline.forget_before(timeline.head(), feed.world());
            bar.set_position(timeline.head().tick - first);
        }
        Self::new(feed.into_world(), timeline, config, notices).recorded()
    }

    /// Watches a file from its start.
    pub fn replay(path: &Path, config: &Config) -> miette::Result<Self> {
        let playback = Self::playback(path, config, |_| None)?;
        let timeline =
            Timeline::new(playback.recorder(String::new()), playback.world(), Budget::REPLAY);
        let (at, world) = timeline.restore(timeline.first());
        let mut session = Self::new(world, timeline, config, Notices::default());
        let mut feed = Feed::new(path, playback);
        let Self { timeline, notices, .. } = &mut session;
        while !feed.is_done() && timeline.head().tick == at.tick {
            config.threads.install(|machine| feed.fill(timeline, machine, notices))?;
        }
        session.watch = Some(Watch { feed, at, wanted: None });
        session.seek(at.tick);
        Ok(session)
    }

    fn playback(
        path: &Path,
        config: &Config,
        shortcut: fn(&Path) -> Option<Playback>,
    ) -> miette::Result<Playback> {
        ensure!(config.files, "a kiosk opens no files");
        config.check()?;
        crate::output::distinct([&path.into()], &config.record)?;
        Ok(shortcut(path).map_or_else(|| Playback::open(path), Ok)?)
    }

    fn new(world: World<'static>, timeline: Timeline, config: &Config, notices: Notices) -> Self {
        let (config, edits, files) = (config.clone(), Edits::default(), Files::default());
        Self { config, world, timeline, edits, files, watch: None, notices }
    }

    fn recorded(mut self) -> miette::Result<Self> {
        self.record().map(|()| self)
    }

    /// Opens the files, which start with as much of the past as there is.
    fn record(&mut self) -> miette::Result<()> {
        if !self.timeline.is_whole() {
            let recorder = Recorder::from_state(String::new(), &self.world);
            self.timeline = Timeline::new(recorder, &self.world, self.config.budget());
        }
        self.timeline.set_budget(self.config.budget());
        let opened = self.files.open(&self.config, &self.world, &mut self.notices);
        self.files.write(&mut self.timeline, &self.world, &mut self.notices);
        opened
    }

    pub fn world(&self) -> &World<'static> {
        &self.world
    }

    /// Takes the next message for the player.
    pub fn notice(&mut self) -> Option<String> {
        self.notices.0.pop_front()
    }

    /// Passes an input to the controls. A replay can only be looked at in another view.
    pub fn input(&mut self, controls: &mut Controls, input: Input) {
        if self.watch.is_none() {
            self.act(controls, |controls, world, journal| controls.input(input, world, journal));
        } else if input == Input::Key(Key::Char('v')) {
            controls.input(input, &mut self.world, &mut ());
        }
    }

    /// Lets the controls change the world, unless it is a replay's.
    pub fn act(
        &mut self,
        controls: &mut Controls,
        act: impl FnOnce(&mut Controls, &mut World<'static>, &mut dyn Journal),
    ) {
        if self.watch.is_none() {
            let (before, start) = (self.timeline.head(), Instant::now());
            act(controls, &mut self.world, &mut self.timeline);
            self.timeline.spent(start.elapsed());
            self.edits.note((self.timeline.head() != before).then_some(before), controls.is_busy());
        }
    }

    /// Advances a tick. Returns false if a replay has none left.
    pub fn tick(&mut self, controls: &mut Controls) -> bool {
        if let Some(Watch { feed, wanted, .. }) = &self.watch {
            let (now, is_growing) = (self.world.ticks(), !feed.is_done());
            self.seek(wanted.unwrap_or(0).max(now + 1));
            return is_growing || self.world.ticks() > now;
        }
        self.act(controls, |controls, world, journal| controls.before_tick(world, journal));
        let (world, start) = (&mut self.world, Instant::now());
        // Waking the pool would cost more than a tick in which nothing moves.
        if world.is_asleep() {
            world.tick(&self.config.threads.machine());
        } else {
            self.config.threads.install(|machine| world.tick(machine));
        }
        let work = start.elapsed();
        self.timeline.ticked(world, work);
        self.files.ticked(&mut self.timeline, world, work, &mut self.notices);
        true
    }

    /// Does what is due: writes the files, or indexes a replay. Returns how soon more will be.
    pub fn poll(&mut self) -> Option<Duration> {
        let Self { timeline, world, notices, .. } = self;
        let Some(Watch { feed, at, wanted }) = &mut self.watch else {
            return self.files.poll(timeline, world, notices);
        };
        timeline.forget_before(*at, feed.world());
        if feed.is_done() || (timeline.is_full() && wanted.is_none()) {
            return None;
        }
        if let Err(fault) =
            self.config.threads.install(|machine| feed.fill(timeline, machine, notices))
        {
            notices.push(fault.summary());
        }
        if let Some(tick) = *wanted {
            self.seek(tick);
        }
        Some(Duration::ZERO)
    }

    /// Where a replay is. In live play it is `None`.
    pub fn progress(&self) -> Option<Progress> {
        let (first, indexed) = (self.timeline.first().tick, self.timeline.head().tick);
        let last = self.watch.as_ref()?.feed.last_tick().max(indexed);
        Some(Progress { first, now: self.world.ticks(), indexed, last })
    }

    /// Moves a replay to a tick, or as near to it as is indexed so far.
    pub fn seek(&mut self, tick: u64) {
        let Self { watch: Some(watch), timeline, world, config, .. } = self else { return };
        watch.wanted =
            Some(tick).filter(|&tick| tick >= timeline.head().tick && !watch.feed.is_done());
        let (from, to) = (watch.at, Moment::end_of(tick));
        watch.at = config.threads.install(|machine| timeline.travel(world, from, to, machine));
    }

    /// Turns a replay into live play from where it is. What came after is left out.
    pub fn take_over(&mut self) {
        if let Some(Watch { at, .. }) = self.watch.take() {
            self.timeline.cut(at);
            if let Err(report) = self.record() {
                self.notices.push(describe(&report));
            }
        }
    }

    /// Goes back so many ticks; in live play, for good. Returns false if there is no going back.
    pub fn rewind(&mut self, controls: &mut Controls, ticks: u64) -> bool {
        let now = self.world.ticks();
        let tick = now.saturating_sub(ticks).max(self.timeline.first().tick);
        if tick == now {
            self.notices.push("this is as far back as it goes");
        } else if self.watch.is_some() {
            self.seek(tick);
        } else {
            self.act(controls, |controls, world, journal| controls.lift(world, journal));
            let reached = self.go_back(Moment::end_of(tick));
            self.edits.rewound(reached);
        }
        tick < now
    }

    /// Goes back to just before the last edit. Returns false if there is none.
    pub fn undo(&mut self, controls: &mut Controls) -> bool {
        self.act(controls, |controls, world, journal| controls.lift(world, journal));
        let edit = self.edits.undo(&self.timeline, &self.world);
        self.notices.push(if edit.is_some() { "undone" } else { "nothing to undo" });
        edit.map(|edit| self.go_back(edit)).is_some()
    }

    /// Goes back to just before the last undo. Returns false if there is none.
    pub fn redo(&mut self, controls: &mut Controls) -> bool {
        self.act(controls, |controls, world, journal| controls.lift(world, journal));
        let branch = self.edits.redo(&self.timeline);
        self.notices.push(if branch.is_some() { "redone" } else { "nothing to redo" });
        let Some(branch) = branch else { return false };
        self.files.cut(branch.root());
        self.world = self.timeline.graft(branch);
        true
    }

    fn go_back(&mut self, to: Moment) -> Moment {
        let Self { timeline, world, config, .. } = self;
        let reached =
            config.threads.install(|machine| timeline.travel(world, timeline.head(), to, machine));
        timeline.cut(reached);
        self.files.cut(reached);
        reached
    }

    /// Writes a snapshot.
    pub fn save(&mut self, path: &Path, overwrite: bool) -> Result<(), SaveError> {
        if path.is_file() && !overwrite && self.config.files {
            return Err(SaveError::Exists);
        }
        let write = || {
            ensure!(self.config.files, "a kiosk saves no files");
            ensure!(
                path != "-" && (path.is_file() || !path.exists()),
                "{} is not a file",
                path.display()
            );
            crate::output::distinct(&self.config.record, [&path.into()])?;
            Output::create(path)?.fill(|out| snapshot::write(out, &self.world))
        };
        write().map_err(SaveError::Failed)
    }

    /// A name for a snapshot that no file in the current folder has.
    pub fn suggested_name(&self) -> PathBuf {
        let scene = self.world.setup().scene.name();
        let mut names = (1_u32..).map(|number| PathBuf::from(format!("{scene}-{number}.snap")));
        names.find(|name| !name.exists()).unwrap_or_default()
    }

    /// Ends the recordings. Returns what the player should still be told.
    pub fn close(mut self) -> Vec<String> {
        self.files.close(&mut self.timeline, &self.world)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if std::thread::panicking() {
            // The world may be half way through a tick, so its hash must not be recorded.
            self.files.write(&mut self.timeline, &self.world, &mut self.notices);
        } else {
            self.files.close(&mut self.timeline, &self.world);
        }
    }
}
