//! The overlay that opens something: a tile for each recent play and save, and a field for a name.
//!
//! Typing narrows the tiles, and a name with a folder in it shows that folder instead.

mod screen;

use std::path::{Path, is_separator};
use std::time::{Duration, Instant};

use miette::IntoDiagnostic;
use siltbox_core::play::{Key, Touch};
use siltbox_core::{SceneKind, Setup, Storage, World};

use super::{Entry, PICTURES, Source, Thumbnails, WORLDS, entries, files_in};
use crate::files::images;
use crate::live::Flow;
use crate::live::host::Host;
use crate::live::ui::Action;
use crate::live::ui::prompt::{edit, typed_path};
use crate::messages::{describe, printable};
use crate::session::{Session, rehearse};
use crate::task::{self, Task};
use crate::terminal::{Event, Press};

/// A picture that is ready this soon comes in with no word of waiting.
const PATIENCE: Duration = Duration::from_millis(100);

/// What the player chose.
pub enum Outcome {
    Cancelled,
    Go(Flow),
    /// Lines that bring a picture into the present world.
    Edit(String),
}

/// A picture that is being turned into commands.
struct Rehearsal {
    name: String,
    task: Task<miette::Result<String>>,
    /// The new world that it is for, unless it is for the present one.
    setup: Option<Setup>,
}

pub struct Browser {
    text: String,
    /// The part of the text that names the folder that is listed. Empty for the recent things.
    folder: String,
    entries: Vec<Entry>,
    /// The indices of the entries that the text matches, and the one of those that Enter takes.
    matches: Vec<usize>,
    focus: Option<usize>,
    pictures: Thumbnails,
    /// The tiles in a row as they were last drawn, and the rows scrolled out at the top.
    columns: usize,
    scroll: usize,
    complaint: String,
    rehearsal: Option<Rehearsal>,
}

impl Browser {
    pub fn new(host: &Host) -> Self {
        let mut browser = Self {
            text: String::new(),
            folder: String::new(),
            entries: listed("", host),
            matches: Vec::new(),
            focus: None,
            pictures: Thumbnails::new(host),
            columns: 1,
            scroll: 0,
            complaint: String::new(),
            rehearsal: None,
        };
        browser.narrow(host);
        browser
    }

    /// Acts on a key or the wheel. A picture goes into `world`, if there is one that takes it.
    pub fn handle(
        &mut self,
        event: &Event,
        host: &mut Host,
        world: Option<&World<'_>>,
    ) -> Option<Outcome> {
        let row = self.columns as isize;
        match event {
            Event::Key(Press::Plain(Key::Escape)) => return Some(Outcome::Cancelled),
            _ if self.rehearsal.is_some() => {}
            Event::Key(Press::Plain(Key::Enter)) => return self.enter(host, world),
            Event::Key(Press::Plain(Key::Right | Key::Tab)) => self.shift(1),
            Event::Key(Press::Plain(Key::Left | Key::BackTab)) => self.shift(-1),
            Event::Key(Press::Plain(Key::Down) | Press::PageDown) => self.shift(row),
            Event::Key(Press::Plain(Key::Up) | Press::PageUp) => self.shift(-row),
            Event::Key(Press::Home) => self.shift(isize::MIN),
            Event::Key(Press::End) => self.shift(isize::MAX),
            Event::Wheel(notches) => self.shift(-row * notches.signum() as isize),
            _ if edit(&mut self.text, event) => self.narrow(host),
            _ => {}
        }
        None
    }

    /// Acts on the mouse, which is over a button with this action.
    pub fn point(
        &mut self,
        (touch, action): (Touch, Option<Action>),
        host: &mut Host,
        world: Option<&World<'_>>,
    ) -> Option<Outcome> {
        let Some(Action::Open(place)) = action.filter(|_| self.rehearsal.is_none()) else {
            return None;
        };
        self.focus = Some(place).filter(|&place| place < self.matches.len());
        if touch == Touch::Press { self.enter(host, world) } else { None }
    }

    /// Takes what other threads have finished. Returns whether the screen has to be drawn again,
    /// and the outcome if a picture is ready.
    pub fn poll(&mut self, host: &Host) -> (bool, Option<Outcome>) {
        let has_thumbnail = self.pictures.poll();
        let ready = self.rehearsal.take_if(|rehearsal| rehearsal.task.is_done());
        let Some(Rehearsal { task, setup, .. }) = ready else { return (has_thumbnail, None) };
        let outcome = task.finish().and_then(|lines| {
            let Some(setup) = setup else { return Ok(Outcome::Edit(lines)) };
            let mut session = Session::start(setup, None, &host.config())?;
            session.apply(&lines);
            Ok(Outcome::Go(Flow::Play(session.into())))
        });
        (true, self.or_complain(outcome))
    }

    pub fn next_poll(&self, now: Instant) -> Option<Instant> {
        self.rehearsal.as_ref().map(|_| now + task::POLL).or(self.pictures.next_poll(now))
    }

    fn shift(&mut self, places: isize) {
        let place = self.focus.map_or(0, |focus| focus.saturating_add_signed(places));
        self.focus = self.matches.len().checked_sub(1).map(|last| place.min(last));
    }

    fn narrow(&mut self, host: &Host) {
        let (folder, name) =
            self.text.split_at(self.text.rfind(is_separator).map_or(0, |at| at + 1));
        if folder != self.folder {
            (self.folder, self.entries) = (folder.into(), listed(folder, host));
        }
        let name = name.trim().to_lowercase();
        let fits = |&index: &usize| self.entries[index].title.to_lowercase().contains(&name);
        self.matches = (0..self.entries.len()).filter(fits).collect();
        // The very name of a file means that file, whatever else has those letters.
        let named = typed_path(&self.text).filter(|path| path.is_file()).map(Source::File);
        self.focus = self.matches.iter().position(|&index| {
            named.as_ref().is_none_or(|named| self.entries[index].source == *named)
        });
        self.complaint.clear();
    }

    fn enter(&mut self, host: &mut Host, world: Option<&World<'_>>) -> Option<Outcome> {
        let source = match self.focus {
            Some(place) => self.entries[self.matches[place]].source.clone(),
            None => Source::File(typed_path(&self.text)?),
        };
        match &source {
            Source::File(path) if path.is_dir() => {
                self.text = format!("{}/", self.text.trim().trim_end_matches(is_separator));
                self.narrow(host);
                None
            }
            Source::File(path) if images::is_image(path) => {
                let begun = Rehearsal::begin(path, host, world);
                self.rehearsal = self.or_complain(begun);
                self.poll(host).1
            }
            _ => self.or_complain(source.open(host).map(Outcome::Go)),
        }
    }

    fn or_complain<T>(&mut self, result: miette::Result<T>) -> Option<T> {
        result.inspect_err(|report| self.complaint = printable(&describe(report))).ok()
    }
}

impl Rehearsal {
    /// Where the present world takes no picture, a new one of spheres does.
    fn begin(path: &Path, host: &Host, world: Option<&World<'_>>) -> miette::Result<Self> {
        let takes_it = |world: &&World<'_>| {
            matches!(world.setup().scene, SceneKind::Sand | SceneKind::Spheres)
        };
        let (task, setup) = match world.filter(takes_it) {
            Some(world) => (rehearse(path, world), None),
            None => {
                let setup = host.setup(SceneKind::Spheres);
                (
                    rehearse(path, &World::new(setup, Storage::heap()).into_diagnostic()?),
                    Some(setup),
                )
            }
        };
        task.ends_within(PATIENCE);
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        Ok(Self { name, task, setup })
    }
}

/// The worlds in a folder as it was typed, or with none the recent ones, and then its pictures.
fn listed(folder: &str, host: &Host) -> Vec<Entry> {
    let path = typed_path(folder);
    let worlds = path.as_ref().map_or_else(|| entries(host), |path| files_in(path, &WORLDS));
    [worlds, files_in(&path.unwrap_or_default(), &PICTURES)].concat()
}
