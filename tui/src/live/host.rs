//! What one run of the program allows, and how its worlds come to be.
//!
//! Everything that sets a kiosk or a server apart is decided here.

use std::cell::Cell;
use std::env;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use ratatui::layout::Size as Cells;
use siltbox_core::{Passes, SceneKind, Setup, Size, play};

use super::house::{Entry, House};
use super::layout::{for_presets, picture_size};
use super::options::{Keyboard, Options};
use super::parked::Parked;
use super::room::Visitor;
use crate::challenges::{Contestant, Original, Scoreboard};
use crate::files::claim::Claim;
use crate::files::output;
use crate::files::overlap::{self, Role};
use crate::flags::Physics;
use crate::scenes::Contents;
use crate::scenes::sand::pack::Pack;
use crate::session::{Config, LastSave, PlayFolder, Session};
use crate::terminal::{Colors, Limits, Message, Settings, Style};
use crate::threads::Threads;

/// The most of a terminal that is used. A size is whatever the far end claims.
const LARGEST_SCREEN: Cells = Cells::new(1000, 400);
const KIOSK_SCREEN: Cells = Cells::new(200, 60);
/// The largest world in a kiosk: what its largest screen shows.
const KIOSK_WORLD: Size = Size::new(200, 120);

/// With more cells than this, the sand is too slow to play with its costly passes.
const LARGEST_WITH_PASSES: usize = 1024 * 1024;
const KIOSK_FPS: u32 = 20;
const SERVER_LIMITS: Limits = Limits { fps: 30, kbps: None };
const KIOSK_IDLE_SECONDS: u32 = 300;
/// What an SSH link is trusted with when tmux or screen answers in its place: under 1 Mbit/s.
const HIDDEN_LINK_KBPS: u32 = 800;
/// New seeds stay below this, so that they are easy to pass on.
const SEEDS: u64 = 1_000_000;

/// Someone's stay on a server.
pub struct Visit {
    pub house: Arc<House>,
    pub visitor: Visitor,
    /// Ends a wait of their console.
    pub waker: SyncSender<Message>,
    /// Whether their link has dropped, or the server is stopping.
    pub is_cut_off: Arc<AtomicBool>,
}

pub struct Host {
    options: Options,
    pub terminal: Settings,
    /// The part of the terminal that is used.
    pub screen: Cells,
    pub visit: Option<Visit>,
    pub threads: Arc<Threads>,
    pub parked: Parked,
    /// The hash of the challenge that was last played or watched.
    pub last_challenge: Cell<Option<u64>>,
    /// What to tell the player once the terminal is theirs again.
    pub farewells: Vec<String>,
    /// The file of `--record`, and that of `--save` until a world has taken it.
    recording: Option<PathBuf>,
    save: Option<LastSave>,
    /// Keep other processes off the files of `--record` and `--save`.
    _claims: Vec<Claim>,
}

impl Host {
    /// Refuses to replace a file that was not opened, unless told to.
    pub fn new(options: Options) -> miette::Result<Self> {
        let kiosk = options.kiosk;
        let fps = options.fps.unwrap_or(if kiosk { KIOSK_FPS } else { 60 });
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        let hidden = is_set("SSH_CONNECTION") && (is_set("TMUX") || is_set("STY"));
        let style = Style::detect(options.color, |name| env::var(name).ok());
        let terminal = Settings {
            style,
            colors_are_guessed: options.color.is_none(),
            limits: Limits { fps, kbps: options.max_kbps.or(hidden.then_some(HIDDEN_LINK_KBPS)) },
            largest: if kiosk { KIOSK_SCREEN } else { LARGEST_SCREEN },
            suspends: !kiosk,
        };
        let threads =
            Threads::new(if kiosk { Some(NonZero::<usize>::MIN) } else { options.threads.count })?;
        let threads = Arc::new(threads);
        if let Some(file) = &options.elements {
            Pack::open(file)?.tried_after(&[])?;
        }
        let (save, _claims) = claim_files(&options)?;
        let (recording, parked) = (options.record.clone(), Parked::default());
        let farewells = Vec::new();
        let (screen, visit) = (terminal.fit(None), None);
        let host = Self {
            options,
            terminal,
            screen,
            visit,
            threads,
            parked,
            last_challenge: Cell::default(),
            farewells,
            recording,
            save,
            _claims,
        };
        host.config().check().map(|()| host)
    }

    /// For a visitor of a server, who may do what one of a kiosk may, and also enter its rooms.
    pub fn visited(visit: Visit, style: Style, idle: u32) -> miette::Result<Self> {
        let options = Options { kiosk: true, idle: Some(idle), ..Options::default() };
        let mut host = Self { visit: Some(visit), ..Self::new(options)? };
        (host.terminal.style, host.terminal.limits) = (style, SERVER_LIMITS);
        Ok(host)
    }

    pub fn is_cut_off(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| visit.is_cut_off.load(Ordering::SeqCst))
    }

    /// The server's room of this name. A new one has this scene, and fits the terminal.
    pub fn room(&self, name: &str, scene: SceneKind) -> miette::Result<Arc<Entry>> {
        let visit = self.visit.as_ref().ok_or_else(|| miette::miette!("This is no server."))?;
        visit.house.find_or_make(name, for_presets(self.setup_with(scene, true)), &visit.visitor)
    }

    /// Whether the player may save, open and resume.
    pub fn has_files(&self) -> bool {
        !self.options.kiosk
    }

    /// Whether processor time may go into what is not needed, such as play at high speed.
    pub fn has_time_to_spare(&self) -> bool {
        !self.options.kiosk
    }

    /// The file of elements that every world of sand is to have.
    pub fn pack(&self) -> Option<&Path> {
        self.options.elements.as_deref()
    }

    pub fn is_mono(&self) -> bool {
        self.terminal.style.colors == Colors::Mono
    }

    /// Notes the colours in use. Returns true if they have come or gone altogether.
    pub fn follow(&mut self, colors: Colors) -> bool {
        let was_mono = self.is_mono();
        self.terminal.style.colors = colors;
        self.is_mono() != was_mono
    }

    /// How long the program goes on without input.
    pub fn patience(&self) -> Option<Duration> {
        let seconds = self.options.idle.or(self.options.kiosk.then_some(KIOSK_IDLE_SECONDS));
        seconds.map(|seconds| Duration::from_secs(seconds.into()))
    }

    pub fn controls(&self) -> play::Options {
        let mut options = play::Options::default();
        options.azerty = self.options.keys == Some(Keyboard::Azerty);
        options.autopilot = self.options.autopilot;
        options.limited = self.options.kiosk;
        options.tall_pointer = true;
        options
    }

    /// How to make the next session.
    pub fn config(&self) -> Config {
        Config {
            plays: self.has_files().then(PlayFolder::of_user),
            record: self.options.record.clone(),
            overwrite: self.options.force,
            recording: self.recording.clone(),
            save: self.save.clone(),
            threads: Arc::clone(&self.threads),
            is_shared: self.options.kiosk,
        }
    }

    /// Notes that a session has begun. The flags that name a file hold for the first one only.
    pub fn begin(&mut self) {
        (self.options.record, self.save) = (None, None);
    }

    /// Whether the flags describe a world, which the play of an earlier run would not be.
    pub fn wants_new_worlds(&self) -> bool {
        let Options { seed, size, physics, .. } = &self.options;
        seed.is_some() || size.is_some() || *physics != Physics::default()
    }

    /// A new world that fits the terminal, with these contents or else its first preset.
    pub fn start(&self, scene: SceneKind, contents: Option<Contents>) -> miette::Result<Session> {
        let mut setup = self.setup(scene);
        if self.options.size.is_none() && matches!(contents, None | Some(Contents::Preset(_))) {
            setup = for_presets(setup);
        }
        let first = setup.presets().first().map(|preset| Contents::Preset(preset.name().into()));
        let mut session = Session::start(setup, contents.or(first).as_ref(), &self.config())?;
        if self.options.physics.without.is_none() && setup.without != Passes::NONE {
            session.tell(format_args!("a world this large plays without {}", setup.without));
        }
        Ok(session)
    }

    /// Where the player's wins are kept. A kiosk keeps none.
    pub fn scoreboard(&self) -> Option<Scoreboard> {
        let Some(Visit { house, visitor, .. }) = &self.visit else {
            return Scoreboard::of_user().filter(|_| self.has_files());
        };
        let player = Contestant { name: visitor.name.clone(), ticket: visitor.ticket() };
        Some(Scoreboard { folder: house.scores(), player })
    }

    pub fn contest(&self, original: &'static Original) -> miette::Result<Session> {
        self.last_challenge.set(Some(original.hash));
        Session::contest(original, self.scoreboard(), &self.config())
    }

    /// What a new world of a scene is like.
    pub fn setup(&self, scene: SceneKind) -> Setup {
        self.setup_with(scene, false)
    }

    fn setup_with(&self, scene: SceneKind, has_company: bool) -> Setup {
        let Options { seed, size, kiosk, physics, .. } = &self.options;
        let setup = physics.nearest_setup(scene);
        let mut size =
            size.unwrap_or_else(|| scene.size_for(picture_size(setup, self.screen, has_company)));
        if *kiosk {
            size =
                Size::new(size.width.min(KIOSK_WORLD.width), size.height.min(KIOSK_WORLD.height));
        }
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % SEEDS);
        let is_too_large = physics.without.is_none() && size.area() > LARGEST_WITH_PASSES;
        let without = if is_too_large { setup.optional_passes() } else { setup.without };
        setup.with_size(size).with_seed(seed).without(without)
    }
}

/// Makes sure that `--record` and `--save` replace nothing that they should not, and keeps their
/// names for this run.
fn claim_files(options: &Options) -> miette::Result<(Option<LastSave>, Vec<Claim>)> {
    let Options { record, save, open, picture, level, elements, force, .. } = options;
    overlap::distinct(picture.iter().chain(level).chain(elements), record.iter().chain(save))?;
    overlap::declare(record, Role::Other);
    overlap::declare(save, Role::Snapshot);
    let claims = record.iter().chain(save).filter_map(|file| Claim::take(file).transpose());
    let claims = claims.collect::<miette::Result<_>>()?;
    let Some(file) = save else { return Ok((None, claims)) };
    if !force && !open.as_ref().is_some_and(|open| overlap::is_same(open, file)) {
        output::spare(file)?;
    }
    Ok((Some(LastSave::new(file, *force)?), claims))
}
