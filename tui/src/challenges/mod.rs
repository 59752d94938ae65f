//! Challenges as files: reading one, judging a recording of it, and keeping the best.

mod judge;
mod scores;

use std::path::Path;
use std::sync::LazyLock;

use miette::{IntoDiagnostic, ensure, miette};
use siltbox_core::challenge::{BUILT_IN, Challenge};
use siltbox_core::{Machine, World};

pub use self::judge::Judgement;
pub use self::scores::{Contestant, Entry, Scoreboard};
use crate::messages::warn;
use crate::script::{Cue, Playback};

/// A challenge as it begins.
pub struct Original {
    /// That of a built-in one, or the stem of its file.
    pub name: String,
    /// A recording that ends at `begin`.
    pub opening: String,
    pub world: World<'static>,
    /// The hash of that world, which covers all that a verdict depends on.
    pub hash: u64,
}

/// The built-in challenges, the easiest first.
pub fn built_in() -> &'static [Original] {
    static ALL: LazyLock<Vec<Original>> = LazyLock::new(|| {
        let read =
            |name: &str, script: &str| Original::read(name, Playback::of_text(name, script)?);
        let all = BUILT_IN.iter().map(|it| read(it.name(), it.script()));
        all.collect::<miette::Result<_>>().expect("the tests read every built-in challenge")
    });
    &ALL
}

/// The built-in challenge of a name, or else the one in that file.
pub fn find(name: &Path) -> miette::Result<&'static Original> {
    let is_named = |it: &&Original| name.as_os_str().eq_ignore_ascii_case(&it.name);
    if let Some(original) = built_in().iter().find(is_named) {
        return Ok(original);
    }
    let names: Vec<_> = built_in().iter().map(|it| it.name.as_str()).collect();
    ensure!(
        name.exists() || name == "-",
        help = format!("the challenges are {}", names.join(", ")),
        "{} is neither a challenge nor a file",
        name.display()
    );
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    // A run plays one file, to its end.
    Ok(Box::leak(Original::read(&stem, Playback::open(name)?)?.into()))
}

impl Original {
    /// Plays a script up to its `begin`, which its end stands for. What follows is left out, so a file
    /// may hold its author's solution.
    fn read(name: &str, mut playback: Playback) -> miette::Result<Self> {
        let (mut recorder, file) =
            (playback.recorder(String::new()), playback.path().display().to_string());
        ensure!(
            !playback.has_begun(),
            "{file} is in the middle of a challenge, and not at its start"
        );
        while !playback.has_begun() {
            match playback.step(&Machine::SERIAL, &mut recorder)? {
                Cue::Tick => {
                    playback.tick(&Machine::SERIAL);
                    recorder.ticked(playback.world());
                }
                Cue::End => break,
                Cue::Done | Cue::Checked => playback.warning().into_iter().for_each(warn),
            }
        }
        let (has_begun, mut world) = (playback.has_begun(), playback.into_world());
        ensure!(
            world.challenge().is_some(),
            "{file} is no challenge: it has no line `challenge \"TITLE\"`"
        );
        if !has_begun {
            world.execute("begin", &mut recorder).map_err(|error| miette!("{file}: {error}"))?;
        }
        let opening = recorder.finish(&world).into_diagnostic()?;
        Ok(Self { name: name.into(), opening, hash: world.hash(), world })
    }

    pub fn challenge(&self) -> &Challenge {
        self.world.challenge().expect("it has been read as one")
    }
}

/// `★★☆`
pub fn stars(count: u32) -> String {
    (0..3).map(|star| if star < count { '★' } else { '☆' }).collect()
}
