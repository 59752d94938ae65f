//! The ways into a session. Recordings are opened last, so one that fails to start touches none.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, bail, ensure};
use siltbox_core::replay::Recorder;
use siltbox_core::{SceneKind, Setup, Storage, World};

use super::checkpoints::Budget;
use super::feed::Feed;
use super::mirror::Stage;
use super::timeline::Timeline;
use super::watch::Goal;
use super::{Edits, LastSave, Notices, PlayFolder, Recordings, Saves, Session, Watch};
use crate::files::{output, overlap, snapshot};
use crate::progress;
use crate::scenes::{Contents, Site};
use crate::script::Playback;
use crate::threads::Threads;

/// The longest that resuming keeps the screen waiting.
const PATIENCE: Duration = Duration::from_millis(300);

/// What a session may use.
#[derive(Clone)]
pub struct Config {
    /// Where play is always recorded. A kiosk has no such folder: it writes no file.
    pub plays: Option<PlayFolder>,
    /// Where to record, besides the state folder.
    pub record: Option<PathBuf>,
    /// Whether that file may exist already.
    pub overwrite: bool,
    /// The file that this or another session records to, which no save may replace.
    pub recording: Option<PathBuf>,
    /// Where the world is saved whenever it is left.
    pub save: Option<LastSave>,
    pub threads: Arc<Threads>,
    /// Whether many sessions share the machine, so that each keeps little of its past.
    pub is_shared: bool,
}

impl Config {
    /// Refuses to record over a file without leave.
    pub fn check(&self) -> miette::Result<()> {
        self.record.as_deref().filter(|_| !self.overwrite).map_or(Ok(()), output::spare)
    }

    /// Whether the player may save, open and resume.
    pub fn has_files(&self) -> bool {
        self.plays.is_some()
    }

    pub(super) fn budget(&self) -> Budget {
        if self.is_shared { Budget::SHARED } else { Budget::PLAY }
    }
}

impl Session {
    /// Starts a new world, empty or not.
    pub fn start(
        setup: Setup,
        contents: Option<&Contents>,
        config: &Config,
    ) -> miette::Result<Self> {
        config.check()?;
        let mut world = World::new(setup, Storage::heap()).into_diagnostic()?;
        let recorder = Recorder::new(String::new(), &setup);
        let mut timeline = Timeline::new(recorder, &world, config.budget());
        config.threads.install(|machine| {
            let mut site = Site { world: &mut world, machine, journal: &mut timeline };
            contents.map_or(Ok(()), |contents| contents.load(&mut site))
        })?;
        Self::new(world, timeline, config, Notices::default()).recorded()
    }

    /// Plays on from a snapshot, or from the end of a script or a recording. The file must hold
    /// `scene`, if one is named.
    pub fn open(path: &Path, scene: Option<SceneKind>, config: &Config) -> miette::Result<Self> {
        Self::open_within(Duration::MAX, path, scene, config)
    }

    /// As [`open`](Self::open), for a caller that must keep answering keys. A long file comes as a
    /// replay that races to its end, and is taken over there.
    pub fn resume(path: &Path, config: &Config) -> miette::Result<Self> {
        Self::open_within(PATIENCE, path, None, config)
    }

    pub(super) fn open_within(
        patience: Duration,
        path: &Path,
        scene: Option<SceneKind>,
        config: &Config,
    ) -> miette::Result<Self> {
        let (playback, start) =
            (Self::playback(path, config, PlayFolder::shortcut)?, Instant::now());
        let found = playback.world().setup().scene;
        ensure!(
            scene.is_none_or(|asked| asked == found),
            help = "`siltbox --open FILE` opens any scene",
            "{} holds the scene {}",
            path.display(),
            found.name()
        );
        let (mut feed, mut timeline) = Feed::new(playback, config.budget());
        let (mut notices, first) = (Notices::default(), timeline.first().tick);
        let bar = progress::bar("opening", feed.last_tick() - first);
        while !feed.is_done() {
            if start.elapsed() > patience {
                return Ok(Self::watching(feed, timeline, Goal::Resume, config, notices));
            }
            config.threads.install(|machine| feed.fill(&mut timeline, machine, &mut notices))?;
            timeline.forget_before(timeline.head(), feed.world());
            bar.set_position(timeline.head().tick - first);
        }
        Self::new(feed.into_world(), timeline, config, notices).recorded()
    }

    /// Watches a file from its start.
    pub fn replay(path: &Path, config: &Config) -> miette::Result<Self> {
        Self::watch_from_start(Self::playback(path, config, |_, _| None)?, Budget::REPLAY, config)
    }

    /// The same for a file of the program's own choosing, which even a kiosk may show.
    pub fn showing(path: &Path, config: &Config) -> miette::Result<Self> {
        Self::watch_from_start(Playback::open(path)?, config.budget(), config)
    }

    fn watch_from_start(
        playback: Playback,
        budget: Budget,
        config: &Config,
    ) -> miette::Result<Self> {
        let (mut feed, mut timeline) = Feed::new(playback, budget);
        let (mut notices, first) = (Notices::default(), timeline.first().tick);
        while !feed.is_done() && timeline.head().tick == first {
            config.threads.install(|machine| feed.fill(&mut timeline, machine, &mut notices))?;
        }
        Ok(Self::watching(feed, timeline, Goal::Tick(first), config, notices))
    }

    fn watching(
        feed: Feed,
        timeline: Timeline,
        goal: Goal,
        config: &Config,
        notices: Notices,
    ) -> Self {
        let (at, world) = timeline.restore(timeline.first());
        let mut session = Self::new(world, timeline, config, notices);
        session.watch = Some(Watch::new(feed, at));
        session.pursue(goal);
        session
    }

    fn playback(
        path: &Path,
        config: &Config,
        shortcut: fn(&PlayFolder, &Path) -> Option<Playback>,
    ) -> miette::Result<Playback> {
        let Some(plays) = &config.plays else { bail!("opening files is off in a kiosk") };
        config.check()?;
        overlap::distinct([&path.into()], &config.record)?;
        ensure!(
            config.save.as_ref().is_none_or(|save| !overlap::is_same(save.path(), path))
                || snapshot::setup(path).is_some(),
            help = "give --save another name, or keep the play with --record NEW.silt",
            "--save would replace {} with a snapshot, and what it holds would be lost",
            path.display()
        );
        Ok(shortcut(plays, path).map_or_else(|| Playback::open(path), Ok)?)
    }

    pub(super) fn new(
        world: World<'static>,
        timeline: Timeline,
        config: &Config,
        notices: Notices,
    ) -> Self {
        let (config, edits, recordings) = (config.clone(), Edits::default(), Recordings::default());
        let (saves, last_save) = (Saves::default(), config.save.clone());
        Self {
            config,
            world,
            timeline,
            edits,
            recordings,
            saves,
            last_save,
            watch: None,
            contest: None,
            notices,
        }
    }

    fn recorded(mut self) -> miette::Result<Self> {
        self.record().map(|()| self)
    }

    /// Opens the files, which start with as much of the past as there is.
    pub(super) fn record(&mut self) -> miette::Result<()> {
        if !self.timeline.is_whole() {
            let recorder = Recorder::from_state(String::new(), &self.world);
            self.timeline = Timeline::new(recorder, &self.world, self.config.budget());
        }
        self.timeline.set_budget(self.config.budget());
        if self.world.challenge().is_none() {
            self.recordings.start_autosave(&self.config, &self.timeline, &mut self.notices);
        }
        let opened = self.recordings.open(&self.config);
        self.recordings.write(Stage::Playing, &mut self.timeline, &self.world, &mut self.notices);
        opened
    }
}
