//! A seat's place in a room. Dropping it leaves the room, in a panic too.

use std::sync::mpsc::SyncSender;
use std::sync::{Arc, PoisonError};

use miette::Result;
use siltbox_core::play::{Options, SeatId};

use super::house::{Entry, SharedRoom, write};
use super::room::{Bell, Room, Visitor};
use crate::session::Session;
use crate::terminal::Message;

pub struct Place {
    pub room: SharedRoom,
    pub seat: SeatId,
    pub bell: Arc<Bell>,
    /// That of a server's room.
    pub entry: Option<Arc<Entry>>,
    /// Whether the player has not chosen to leave.
    pub may_return: bool,
}

impl Place {
    /// The only one of a room that nobody else can enter.
    pub fn alone(mut room: Room, options: Options) -> Self {
        let bell = Arc::new(Bell::new(None));
        let seat = room.admit(None, options, Arc::clone(&bell)).expect("a new room has a seat");
        Self { room: Arc::new(room.into()), seat, bell, entry: None, may_return: false }
    }

    pub fn join(
        entry: Arc<Entry>,
        visitor: Visitor,
        options: Options,
        waker: Option<SyncSender<Message>>,
    ) -> Result<Self> {
        let bell = Arc::new(Bell::new(waker));
        let (seat, room) = entry.visit(|room| {
            Ok((write(room).admit(Some(visitor), options, Arc::clone(&bell))?, Arc::clone(room)))
        })?;
        Ok(Self { room, seat, bell, entry: Some(entry), may_return: true })
    }

    /// The session of a room in which it was alone.
    pub fn into_session(self) -> Option<Session> {
        let room = Arc::clone(&self.room);
        drop(self);
        Some(Arc::into_inner(room)?.into_inner().unwrap_or_else(PoisonError::into_inner).session)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        // Nobody is led back into a room that has broken down.
        let may_return = self.may_return && !self.room.is_poisoned();
        write(&self.room).dismiss(self.seat, may_return);
        self.entry.iter().for_each(|entry| entry.sleep_if_empty());
    }
}
