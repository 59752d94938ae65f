//! The ways into a session. Files are opened last, so one that fails to start touches none.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, ensure};
use siltbox_core::replay::Recorder;
use siltbox_core::{SceneKind, Setup, Step, Storage, World};

use super::feed::Feed;
use super::timeline::{Budget, Timeline};
use super::watch::Goal;
use super::{Edits, Files, Notices, Session, Watch, autosave};
use crate::progress;
use crate::scenes::Include;
use crate::script::Playback;
use crate::threads::Threads;

/// The longest that resuming keeps the screen waiting.
const PATIENCE: Duration = Duration::from_millis(300);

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
        let (playback, start) = (Self::playback(path, config, autosave::shortcut)?, Instant::now());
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
        let playback = Self::playback(path, config, |_| None)?;
        let (mut feed, mut timeline) = Feed::new(playback, Budget::REPLAY);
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
    pub(super) fn record(&mut self) -> miette::Result<()> {
        if !self.timeline.is_whole() {
            let recorder = Recorder::from_state(String::new(), &self.world);
            self.timeline = Timeline::new(recorder, &self.world, self.config.budget());
        }
        self.timeline.set_budget(self.config.budget());
        let opened = self.files.open(&self.config, &self.world, &mut self.notices);
        self.files.write(&mut self.timeline, &self.world, &mut self.notices);
        opened
    }
}
