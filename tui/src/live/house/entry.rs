//! One room of a server. It is read from the disk for its first visitor, and put away after its last.

use std::fs;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, ensure, miette};
use siltbox_core::{Rgb, Size};

use crate::files::state::State;
use crate::live::clock::Clock;
use crate::live::room::{KeptCharter, Room};
use crate::messages::{describe, log};
use crate::pictures::{Camera, PictureFlags};
use crate::session::{Config, PlayFolder, Session, Thumbnail};
use crate::task::locked;
use crate::threads::Threads;

/// How old the picture of a room in the lobby may get.
const GLIMPSE_AGE: Duration = Duration::from_millis(250);
/// The pixels along the side of a cell, in a picture that is fetched.
const SCALE: u32 = 4;

/// Seats draw under the lock for reading, so a panic there ends one seat. A panic under the lock for
/// writing poisons it, and ends the room.
pub type SharedRoom = Arc<RwLock<Room>>;

pub fn read(room: &SharedRoom) -> RwLockReadGuard<'_, Room> {
    room.read().unwrap_or_else(PoisonError::into_inner)
}

pub fn write(room: &SharedRoom) -> RwLockWriteGuard<'_, Room> {
    room.write().unwrap_or_else(PoisonError::into_inner)
}

/// What the lobby shows of a room.
#[derive(Default)]
pub struct Glimpse {
    pub thumbnail: Option<Thumbnail>,
    pub players: Vec<(String, Rgb)>,
}

pub struct Entry {
    pub kept: Arc<KeptCharter>,
    pub(super) config: Config,
    awake: Mutex<Option<SharedRoom>>,
    /// All lobbies share it.
    glimpse: Mutex<Option<(Arc<Glimpse>, Instant)>>,
}

impl Entry {
    pub(super) fn new(kept: KeptCharter, threads: &Arc<Threads>) -> Self {
        let config = Config {
            plays: Some(PlayFolder::at(kept.folder.clone())),
            record: None,
            overwrite: false,
            recording: None,
            save: None,
            threads: Arc::clone(threads),
            is_shared: true,
        };
        Self { kept: Arc::new(kept), config, awake: Mutex::default(), glimpse: Mutex::default() }
    }

    /// Acts on the room, which is awake for that long, and afterwards if anyone is in it.
    pub fn visit<T>(&self, act: impl FnOnce(&SharedRoom) -> Result<T>) -> Result<T> {
        let (name, mut awake) = (&self.kept.name, locked(&self.awake));
        ensure!(!self.kept.read().is_deleted, "There is no room called {name}.");
        self.tidy(&mut awake);
        let room = match &*awake {
            Some(room) => room,
            None => {
                let session = Session::carry_on(&self.config).map_err(|error| {
                    log(format_args!("room {name}: cannot be opened: {}", describe(&error)));
                    miette!("The room {name} cannot be opened. The server's log says why.")
                })?;
                let (clock, kept) = (Clock::new(Instant::now(), false), Arc::clone(&self.kept));
                awake.insert(Arc::new(Room::new(session, clock, Some(kept)).into()))
            }
        };
        let outcome = act(room);
        self.tidy(&mut awake);
        outcome
    }

    /// Call after someone has left.
    pub fn sleep_if_empty(&self) {
        self.tidy(&mut locked(&self.awake));
    }

    fn tidy(&self, awake: &mut Option<SharedRoom>) {
        let is_over = |room: &mut SharedRoom| room.is_poisoned() || read(room).players().is_empty();
        let Some(room) = awake.take_if(is_over) else { return };
        if room.is_poisoned() {
            log(format_args!("room {}: broke down", self.kept.name));
            write(&room).break_down();
        }
        write(&room).session.end_files(true);
        *locked(&self.glimpse) = None;
        if self.kept.read().is_deleted
            && let Err(error) = fs::remove_dir_all(&self.kept.folder)
        {
            log(format_args!("room {}: cannot be deleted: {error}", self.kept.name));
        }
    }

    /// Whether someone with this ticket is in it.
    pub(super) fn seats(&self, ticket: &str) -> bool {
        let room = locked(&self.awake).clone();
        room.is_some_and(|room| {
            read(&room)
                .players()
                .iter()
                .flat_map(|player| &player.visitor)
                .any(|it| it.ticket() == ticket)
        })
    }

    /// It neither wakes the room nor waits for it to wake. The same one comes while nothing changes.
    pub fn glimpse(&self) -> Arc<Glimpse> {
        let room = self.awake.try_lock().ok().and_then(|awake| awake.clone());
        let known = locked(&self.glimpse).clone();
        let is_fresh = |(_, at): &(_, Instant)| room.is_none() || at.elapsed() < GLIMPSE_AGE;
        if let Some((glimpse, _)) = known.filter(is_fresh) {
            return glimpse;
        }
        let glimpse = Arc::new(match room.filter(|room| !room.is_poisoned()).as_ref().map(read) {
            Some(room) => Glimpse {
                thumbnail: Thumbnail::of(room.session.world()),
                players: room.players().iter().map(|it| (it.name.clone(), it.color())).collect(),
            },
            None => {
                let plays = self.config.plays.as_ref();
                let thumbnail = plays.and_then(|it| it.thumbnail(&it.plays().pop()?.path));
                Glimpse { thumbnail, players: Vec::new() }
            }
        });
        *locked(&self.glimpse) = Some((Arc::clone(&glimpse), Instant::now()));
        glimpse
    }

    pub fn recording(&self) -> Result<Vec<u8>> {
        self.visit(|room| write(room).session.kept_recording())
    }

    /// As a PNG. It is painted from a copy, so that the room need not wait.
    pub fn picture(&self) -> Result<Vec<u8>> {
        let world = self
            .visit(|room| Ok(State::of(read(room).session.world())))?
            .world()
            .into_diagnostic()?;
        let (Size { width, height }, mut bytes) = (world.setup().size, Vec::new());
        let look = PictureFlags::new(Size::new(SCALE * width, SCALE * height), None);
        Camera::new(&look, &world)?.write_png(&world, &mut bytes).into_diagnostic().map(|()| bytes)
    }
}
