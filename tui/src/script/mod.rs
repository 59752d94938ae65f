//! Plays a script, a recording or a snapshot from a file, in constant memory.
//!
//! Every command that reads such a file does so through [`Playback`], so all accept the same.

mod file;
mod glance;

pub use crate::files::text::words;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use crate::fault::Fault;
pub use file::ScriptFile;
pub use glance::{includes_files, is_script, setup_of, spare_scripts};
use siltbox_core::replay::{Lines, Outcome, Player, Recorder};
use siltbox_core::{Error, ErrorKind, Journal, Machine, Step, Storage, World};

use crate::files::output::Output;
use crate::files::overlap::{self, Role};
use crate::files::{self, folder_of, snapshot};
use crate::messages::{describe, warn};
use crate::progress;
use crate::scenes::dump::hex;
use crate::scenes::dungeon::Level;
use crate::scenes::{Contents, Site};

/// The warning for a recording without its `end`.
pub const CUT_OFF: &str = "the recording was cut off: it has no `end`";

/// The warnings about commands that one file gets: a cloth may have thousands alike.
const WARNINGS: u32 = 5;

/// What a step of a playback came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    /// A line was carried out.
    Done,
    /// An expectation held.
    Checked,
    /// Call [`Playback::tick`] before the next step.
    Tick,
    /// No line is left.
    End,
}

/// A file being played, and its world.
pub struct Playback {
    path: PathBuf,
    player: Player<ScriptFile>,
    world: World<'static>,
    /// Whether the world started from a state, and not empty.
    restored: bool,
    warnings: u32,
}

impl Playback {
    /// Reads the header and makes the world. `-` is standard input.
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let unreadable = |error| Fault::new(path, files::unreadable(error));
        let mut source = source(path).map_err(unreadable)?;
        if !snapshot::is_start(source.fill_buf().map_err(unreadable)?) {
            return Self::read(path, source, None);
        }
        let (script, world) =
            snapshot::read(&mut source).map_err(|cause| Fault::new(path, cause))?;
        Self::read(path, Box::new(Cursor::new(script)), Some(world))
    }

    /// The same for a script in memory, which messages call by a name.
    pub fn of_text(name: &str, script: &str) -> Result<Self, Fault> {
        Self::read(Path::new(name), Box::new(Cursor::new(script.to_owned())), None)
    }

    fn read(
        path: &Path,
        source: Box<dyn BufRead + Send + Sync>,
        mut world: Option<World<'static>>,
    ) -> Result<Self, Fault> {
        let lines = ScriptFile::new(source).map_err(|error| Fault::new(path, error))?;
        let mut refusal = None;
        let player = Player::streaming(lines, &mut |name| {
            let file = files::locate_as(Role::Snapshot, folder_of(path), name);
            let file = file.map_err(|report| describe(&report));
            let loaded = file.and_then(|file| {
                snapshot::open(&file).map_err(|cause| format!("{}: {cause}", file.display()))
            });
            // The core's errors have room for a sentence, and a path may be longer.
            let loaded = loaded.map_err(|cause| {
                Error::new(ErrorKind::Damaged, format_args!("{}", refusal.insert(cause)))
            })?;
            Ok(*world.insert(loaded).setup())
        });
        let mut player = player.map_err(|error| {
            let fault = Fault::new(path, refusal.as_deref().unwrap_or(error.message()));
            let line = error.line().unwrap_or(1);
            fault.on_line(line, &line_of(path, line))
        })?;
        let restored = world.is_some() || player.has_state();
        let world = world.map_or_else(|| player.start(Storage::heap()), Ok);
        let world = world.map_err(|error| Fault::of(path, &error, "", 0))?;
        Ok(Self { path: path.into(), player, world, restored, warnings: 0 })
    }

    /// Goes on from `world`, a state at which the recording has a hash, without computing the
    /// ticks before it. Returns `None` if the recording never comes to that state.
    pub fn skip_to(mut self, world: World<'static>) -> Option<Self> {
        let wanted = format!("expect hash {}", hex(world.hash()));
        let found = self.player.skip(|line| line.trim_end() == wanted).ok()?;
        (found && world.setup() == self.world.setup()).then_some(Self {
            world,
            restored: true,
            ..self
        })
    }

    /// Carries out the next line, or asks for a tick. After a fault, play can go on.
    pub fn step(&mut self, machine: &Machine<'_>, journal: &mut dyn Journal) -> Result<Cue, Fault> {
        let Self { path, player, world, .. } = self;
        match player.step(world, journal) {
            Ok(Step::Ticks(_)) => Ok(Cue::Tick),
            Ok(Step::Checked) => Ok(Cue::Checked),
            Ok(Step::End) => Ok(Cue::End),
            Ok(Step::Include { verb, argument }) => {
                let loaded = Contents::of_line(verb, argument, folder_of(path))
                    .and_then(|contents| contents.load(&mut Site { world, machine, journal }));
                loaded.map(|()| Cue::Done).map_err(|report| self.fault(describe(&report)))
            }
            Ok(_) => Ok(Cue::Done),
            Err(error) => {
                // An editor gives a line that was cut off an end of its own.
                let may_be_cut = error.kind() == ErrorKind::Syntax && player.awaits_end();
                if may_be_cut && player.lines_mut().is_at_end() {
                    return Ok(Cue::Done);
                }
                // A name that is never defined shows only after its line.
                let text = match error.line() {
                    Some(line) if line != player.line() || player.lines().current().is_empty() => {
                        line_of(path, line)
                    }
                    _ => player.lines().current().into(),
                };
                Err(Fault::of(path, &error, &text, world.ticks()))
            }
        }
    }

    /// Carries out the commands that are left in this tick, whatever they expect. Returns whether
    /// another tick follows.
    pub fn finish_tick(
        &mut self,
        machine: &Machine<'_>,
        journal: &mut dyn Journal,
    ) -> Result<bool, Fault> {
        loop {
            match self.step(machine, journal) {
                Ok(Cue::Tick) => return Ok(true),
                Ok(Cue::End) => return Ok(false),
                Err(fault) if fault.failed_at.is_none() => return Err(fault),
                _ => {}
            }
        }
    }

    /// Computes the tick that a step asked for, and returns how long it took.
    pub fn tick(&mut self, machine: &Machine<'_>) -> Duration {
        let start = Instant::now();
        self.world.tick(machine);
        start.elapsed()
    }

    /// Leaves out the tick that a step asked for, and the others of its line.
    pub fn skip_ticks(&mut self) {
        self.player.take_ticks();
    }

    /// Plays to the end, or to the first expectation that fails, with a progress bar. `visit` sees
    /// the world before each tick. Returns the time spent in ticks, and that failure.
    pub fn play(
        &mut self,
        machine: &Machine<'_>,
        mut recorder: Option<&mut Recorder<Output>>,
        mut visit: impl FnMut(&World<'_>) -> miette::Result<()>,
    ) -> miette::Result<(Duration, Option<Fault>)> {
        let (bar, mut spent) = (progress::bar("running", 0), Duration::ZERO);
        if !bar.is_hidden() {
            bar.set_length(self.last_tick() - self.world.ticks());
        }
        loop {
            let journal: &mut dyn Journal = match &mut recorder {
                Some(recorder) => *recorder,
                None => &mut (),
            };
            let cue = self.step(machine, journal);
            if let Some(warning) = self.warning() {
                bar.suspend(|| warn(warning));
            }
            match cue {
                Ok(Cue::Tick) => {
                    visit(&self.world)?;
                    spent += self.tick(machine);
                    recorder.iter_mut().for_each(|recorder| recorder.ticked(&self.world));
                    bar.inc(1);
                }
                // A fact says more than a hash does, so a recording keeps it.
                Ok(Cue::Checked) if self.expected_hash().is_none() => {
                    journal.command(&self.lines().current().trim());
                }
                Ok(Cue::Done | Cue::Checked) => {}
                Ok(Cue::End) => return Ok((spent, None)),
                Err(fault) if fault.failed_at.is_some() => return Ok((spent, Some(fault))),
                Err(fault) => return Err(fault.into()),
            }
        }
    }

    /// Gives up the lines that are left, but for the files that they name. Fails if an output of
    /// the command would replace one that this or any other script names.
    pub fn spare_named_files(&mut self) -> miette::Result<()> {
        let Self { path, player, world, .. } = self;
        if overlap::has_targets() {
            // What else is wrong with those lines or files is of no concern any more.
            let _ = player.skip(|line| {
                if is_include(line)
                    && let Ok(Step::Include { verb, argument }) = world.execute(line, &mut ())
                    && let Ok(Contents::Level(file)) =
                        Contents::of_line(verb, argument, folder_of(path))
                {
                    drop(Level::open(&file, world.setup().rules));
                }
                false
            });
        }
        overlap::confirm()
    }

    /// What the last line did differently than it asked. Only the first few are told.
    pub fn warning(&mut self) -> Option<Fault> {
        let warning = self.world.take_warning().filter(|_| self.warnings < WARNINGS)?;
        self.warnings += 1;
        Some(self.fault(warning.message()))
    }

    /// A fault on the current line.
    fn fault(&self, message: impl std::fmt::Display) -> Fault {
        Fault::new(&self.path, message).on_line(self.player.line(), self.lines().current())
    }

    /// Starts a recording of what is still to be played. Call it before the first step.
    pub fn recorder<W: std::fmt::Write>(&self, out: W) -> Recorder<W> {
        match self.restored {
            true => Recorder::from_state(out, &self.world),
            false => Recorder::new(out, self.world.setup()),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn world(&self) -> &World<'static> {
        &self.world
    }

    /// Whether its world has a challenge that has begun.
    pub fn has_begun(&self) -> bool {
        self.world.challenge().is_some_and(|challenge| challenge.start().is_some())
    }

    pub fn into_world(self) -> World<'static> {
        self.world
    }

    /// The file, at its current line.
    pub fn lines(&self) -> &ScriptFile {
        self.player.lines()
    }

    /// The hash that the current line expects, if it is an `expect hash`.
    pub fn expected_hash(&self) -> Option<&str> {
        let mut words = words(self.lines().current());
        words.nth(1).filter(|fact| fact.eq_ignore_ascii_case("hash")).and(words.next())
    }

    pub fn outcome(&self) -> Outcome {
        self.player.outcome(&self.world)
    }

    /// The tick at which the file will end, as far as a quick look tells.
    pub fn last_tick(&self) -> u64 {
        let mut last = self.world.ticks();
        scan(&self.path, |line| {
            let mut words = words(line);
            if words.next().is_some_and(|verb| verb.eq_ignore_ascii_case("tick")) {
                let ticks = words.next().and_then(|ticks| ticks.parse::<u32>().ok());
                last += u64::from(ticks.unwrap_or(0));
            }
            true
        });
        last
    }
}

fn source(path: &Path) -> io::Result<Box<dyn BufRead + Send + Sync>> {
    Ok(match path.to_str() {
        Some("-") => Box::new(BufReader::new(io::stdin())),
        _ => Box::new(BufReader::new(File::open(path)?)),
    })
}

fn starts_with(line: &str, verb: &str) -> bool {
    words(line).next().is_some_and(|word| word.eq_ignore_ascii_case(verb))
        && !line.trim_start().starts_with('#')
}

fn is_include(line: &str) -> bool {
    Contents::VERBS.iter().any(|verb| starts_with(line, verb))
}

/// Reads a file anew while `visit` asks for more. A pipe cannot be, and gives no line.
fn scan(path: &Path, mut visit: impl FnMut(&str) -> bool) {
    if path.is_file()
        && let Ok(mut file) = source(path).and_then(ScriptFile::new)
    {
        while file.advance() == Ok(true) && visit(file.current()) {}
    }
}

fn line_of(path: &Path, number: u32) -> String {
    let (mut text, mut seen) = (String::new(), 0);
    scan(path, |line| {
        seen += 1;
        if seen == number {
            line.clone_into(&mut text);
        }
        seen < number
    });
    text
}
