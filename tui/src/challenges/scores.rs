//! The best solution of each player, in a folder: a player's own progress, or a server's table.
//!
//! A challenge is known by its hash, so a changed one starts a new table and spoils no old one.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use miette::{Context, IntoDiagnostic};
use serde::{Deserialize, Serialize};
use siltbox_core::challenge::Score;

use super::Original;
use crate::files::output::Output;
use crate::scenes::dump::hex;

/// The players whose scores a table keeps, and the first so many whose recordings it keeps too.
const MOST_ENTRIES: usize = 1000;
const WATCHABLE: usize = 10;

const TABLE: &str = "table.json";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Contestant {
    pub name: String,
    /// What tells players of one name apart.
    pub ticket: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub player: Contestant,
    material: u32,
    ticks: u32,
    /// What its recording is named after. No name of a player's is ever a path.
    file: u32,
}

impl Entry {
    pub fn score(&self) -> Score {
        Score { material: self.material, ticks: self.ticks }
    }
}

/// The tables of all challenges, as one player sees them.
#[derive(Clone)]
pub struct Scoreboard {
    pub folder: PathBuf,
    pub player: Contestant,
}

impl Scoreboard {
    /// The progress of whoever runs the program, if they have a home.
    pub fn of_user() -> Option<Self> {
        let player = Contestant { name: "you".into(), ticket: "local".into() };
        Some(Self { folder: crate::files::state_folder()?.join("challenges"), player })
    }

    fn folder_of(&self, challenge: &Original) -> PathBuf {
        self.folder.join(hex(challenge.hash))
    }

    /// The best first: by stars, then by material, then by time, and then by who was earlier.
    pub fn table(&self, challenge: &Original) -> miette::Result<Vec<Entry>> {
        let path = self.folder_of(challenge).join(TABLE);
        let mut table: Vec<Entry> = match fs::read(&path) {
            Err(error)
                if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) =>
            {
                Ok(Vec::new())
            }
            read => read
                .into_diagnostic()
                .and_then(|bytes| serde_json::from_slice(&bytes).into_diagnostic()),
        }
        .wrap_err_with(|| format!("cannot read {}", path.display()))?;
        table.sort_by_key(|entry| rank(entry.score(), challenge));
        Ok(table)
    }

    /// The player's own best.
    pub fn best(&self, challenge: &Original) -> Option<Entry> {
        self.table(challenge).ok()?.into_iter().find(|entry| entry.player == self.player)
    }

    /// Where an entry's recording is, if it is still kept.
    pub fn recording(&self, challenge: &Original, entry: &Entry) -> PathBuf {
        self.folder_of(challenge).join(format!("{}.silt", entry.file))
    }

    /// Keeps a solution if it is the player's best. Returns its place in the table then, from 1, and
    /// the length of that.
    pub fn submit(
        &self,
        challenge: &Original,
        score: Score,
        recording: &str,
    ) -> miette::Result<Option<(usize, usize)>> {
        let folder = self.folder_of(challenge);
        let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")));
        let lock =
            lock.into_diagnostic().wrap_err_with(|| format!("cannot use {}", folder.display()))?;
        // On a file system without locks, the later of two wins at the same moment stays.
        let _ = lock.lock();
        let mut table = self.table(challenge)?;
        let is_as_good = |entry: &Entry| rank(entry.score(), challenge) <= rank(score, challenge);
        if table.iter().any(|entry| entry.player == self.player && is_as_good(entry)) {
            return Ok(None);
        }
        let file = table.iter().map(|entry| entry.file).max().unwrap_or(0).wrapping_add(1);
        let older: Vec<_> = table.extract_if(.., |entry| entry.player == self.player).collect();
        let place = table.partition_point(is_as_good);
        table.insert(
            place,
            Entry {
                player: self.player.clone(),
                material: score.material,
                ticks: score.ticks,
                file,
            },
        );
        if place < WATCHABLE {
            Output::create(&self.recording(challenge, &table[place]))?
                .fill(|out| out.write_all(recording.as_bytes()))?;
        }
        let length = table.len();
        table.truncate(MOST_ENTRIES);
        Output::create(&folder.join(TABLE))?
            .fill(|out| Ok(serde_json::to_writer_pretty(out, &table)?))?;
        // One that stays only takes some room.
        for entry in older.iter().chain(table.get(WATCHABLE)) {
            let _ = fs::remove_file(self.recording(challenge, entry));
        }
        Ok(Some((place + 1, length)))
    }
}

fn rank(score: Score, challenge: &Original) -> impl Ord + use<> {
    (Reverse(score.stars(challenge.challenge().par())), score)
}
