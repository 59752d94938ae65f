//! Recent plays and saves: what there is to go back to, for the menu and for Ctrl-O.

mod browser;
mod thumbnails;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use miette::{ensure, miette};
use siltbox_core::SceneKind;

pub use self::browser::{Browser, Outcome};
pub use self::thumbnails::Thumbnails;
use super::Flow;
use super::host::Host;
use crate::files::has_extension;
use crate::files::overlap::place;
use crate::files::target::is_device;
use crate::messages::printable;
use crate::session::{Session, modified};

/// The extensions of the files that are offered.
const WORLDS: [&str; 2] = ["snap", "silt"];
const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "gif", "bmp", "webp", "ppm"];

/// Where a world is.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Source {
    /// In memory, under this id.
    Parked(u64),
    File(PathBuf),
}

impl Source {
    /// Goes on with its world.
    pub fn open(&self, host: &mut Host) -> miette::Result<Flow> {
        match self {
            Self::Parked(id) => host
                .parked
                .take(*id)
                .map(Flow::Return)
                .ok_or_else(|| miette!("that play has ended")),
            Self::File(path) => {
                ensure!(
                    path != Path::new("-") && !is_device(path),
                    "{} is not a file",
                    path.display()
                );
                Ok(Flow::Play(Session::resume(path, &host.config())?.into()))
            }
        }
    }
}

/// A play or a file in a list.
#[derive(Clone)]
pub struct Entry {
    pub source: Source,
    /// Safe to show.
    pub title: String,
    /// The scene, if it is a play.
    pub scene: Option<SceneKind>,
    /// What happened to it last, and when.
    event: &'static str,
    when: SystemTime,
}

impl Entry {
    fn play(source: Source, scene: SceneKind, interrupted: bool, when: SystemTime) -> Self {
        let event = if interrupted { "cut off" } else { "played" };
        Self { source, title: scene.name().into(), scene: Some(scene), event, when }
    }

    fn file(path: PathBuf) -> Option<Self> {
        let when = modified(&path).filter(|_| path.is_file())?;
        let title = printable(&path.file_name()?.to_string_lossy());
        Some(Self { source: Source::File(path), title, scene: None, event: "saved", when })
    }

    /// Such as "played 5 min ago", or without the first word if that takes over `columns`.
    pub fn age(&self, columns: u16) -> String {
        let age = age(self.when.elapsed().unwrap_or_default().as_secs());
        let whole = format!("{} {age}", self.event);
        if whole.len() <= usize::from(columns) { whole } else { age }
    }
}

fn age(seconds: u64) -> String {
    match seconds / 60 {
        0 => "just now".into(),
        minutes @ 1..120 => format!("{minutes} min ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// The plays of this run and of earlier ones, the saves, and the worlds in the current folder. The
/// latest comes first.
pub fn entries(host: &Host) -> Vec<Entry> {
    let parked = host.parked.games().iter();
    let mut entries: Vec<_> = parked
        .map(|game| Entry::play(Source::Parked(game.id), game.scene, false, game.since))
        .collect();
    let Some(folder) = host.config().plays else { return entries };
    entries.extend(folder.plays().into_iter().map(|play| {
        Entry::play(Source::File(play.path), play.scene, play.interrupted, play.modified)
    }));
    let here = files_in(Path::new(""), &WORLDS).into_iter();
    let mut seen = HashSet::new();
    entries.extend(
        here.chain(folder.saves().into_iter().filter_map(Entry::file)).filter(
            |entry| matches!(&entry.source, Source::File(path) if seen.insert(place(path))),
        ),
    );
    entries.sort_by_key(|entry| Reverse(entry.when));
    entries
}

/// The files in a folder that have one of these extensions, the latest first.
fn files_in(folder: &Path, extensions: &[&str]) -> Vec<Entry> {
    let files = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let paths = files.map(|file| folder.join(file.file_name()));
    let wanted = paths.filter(|path| extensions.iter().any(|end| has_extension(path, end)));
    let mut entries: Vec<_> = wanted.filter_map(Entry::file).collect();
    entries.sort_by_key(|entry| Reverse(entry.when));
    entries
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_age_is_told_in_the_largest_unit_of_which_it_has_two() {
        let ages = [59, 60, 7199, 7200, 172_799, 172_800].map(super::age);
        let told =
            ["just now", "1 min ago", "119 min ago", "2 hours ago", "47 hours ago", "2 days ago"];
        assert_eq!(ages, told);
    }
}
