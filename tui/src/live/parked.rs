//! The games that the player has left in this run. Each waits as it was, with its past and its
//! tools, and with files that are whole.

use std::iter;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use siltbox_core::SceneKind;

use super::seat::Seat;
use crate::session::{Farewell, Session, Thumbnail};
use crate::task;

/// How often a file that could not be written is tried again.
const RETRY: Duration = Duration::from_secs(1);

/// The most games that are kept, however many of them wait for room on the disk.
const MOST: usize = 16;

pub struct ParkedGame {
    pub id: u64,
    pub scene: SceneKind,
    pub since: SystemTime,
    pub thumbnail: Option<Thumbnail>,
    game: Box<Seat>,
    /// When its files are next brought up to date.
    due: Option<Instant>,
}

#[derive(Default)]
pub struct Parked {
    /// The latest first.
    games: Vec<ParkedGame>,
    count: u64,
    /// Of games that have ended while a file was being saved.
    finishing: Vec<Session>,
    /// Of the games that have been closed.
    farewell: Farewell,
}

impl Parked {
    pub fn games(&self) -> &[ParkedGame] {
        &self.games
    }

    /// Keeps a game. Its files are written when it is next [tended](Self::tend).
    pub fn add(&mut self, game: Box<Seat>) {
        let room = game.room();
        let world = room.session.world();
        let (scene, thumbnail) = (world.setup().scene, Thumbnail::of(world));
        drop(room);
        let (since, due) = (SystemTime::now(), Some(Instant::now()));
        self.count += 1;
        self.games.insert(0, ParkedGame { id: self.count, scene, since, thumbnail, game, due });
    }

    pub fn take(&mut self, id: u64) -> Option<Box<Seat>> {
        let index = self.games.iter().position(|parked| parked.id == id)?;
        Some(self.games.remove(index).game)
    }

    /// Writes the files that are due, and closes a game once a later one has its scene and all of
    /// it is on the disk. Returns when there is more to do.
    pub fn tend(&mut self, now: Instant) -> Option<Instant> {
        let (mut scenes, mut next) = (Vec::new(), Vec::new());
        for mut parked in std::mem::take(&mut self.games) {
            let mut room = parked.game.room();
            let session = &mut room.session;
            session.poll_saves();
            if parked.due.is_some_and(|due| due <= now) {
                session.rest();
                parked.due = session.is_behind().then(|| Instant::now() + RETRY);
            }
            let due = session.saving().map(|_| now + task::POLL).or(parked.due);
            drop(room);
            if scenes.contains(&parked.scene) && (due.is_none() || scenes.len() >= MOST) {
                self.end(*parked.game);
            } else {
                scenes.push(parked.scene);
                next.extend(due);
                self.games.push(parked);
            }
        }
        next.into_iter().min()
    }

    /// Takes what the games have to tell.
    pub fn notices(&mut self) -> Vec<String> {
        let rooms = self.games.iter().map(|parked| parked.game.room());
        rooms.flat_map(|mut room| iter::from_fn(move || room.session.notice())).collect()
    }

    /// Closes a game for good, or as soon as its saves have ended.
    pub fn end(&mut self, game: Seat) {
        let Some(mut session) = game.into_session() else { return };
        if session.saving().is_some() {
            session.rest();
            self.finishing.push(session);
        } else {
            self.close(session);
        }
    }

    fn close(&mut self, session: Session) {
        let Farewell { lines, failed } = session.close();
        self.farewell.lines.extend(lines);
        self.farewell.failed |= failed;
    }

    /// Ends them all. Returns the files that are still being saved.
    pub fn end_all(&mut self) -> Vec<&Path> {
        while let Some(parked) = self.games.pop() {
            self.end(*parked.game);
        }
        self.finishing.iter().filter_map(Session::saving).collect()
    }

    /// Waits for those, and returns what the player should be told of any game of the run.
    pub fn finish(mut self) -> Farewell {
        std::mem::take(&mut self.finishing).into_iter().for_each(|session| self.close(session));
        self.farewell
    }
}
