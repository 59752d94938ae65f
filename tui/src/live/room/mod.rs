//! A world, its clock and its recording, and the controls of everyone who is there.
//!
//! The world changes only through the session, so all that happens here is recorded. A room has no
//! thread of its own: its seats let its time pass, so an empty one sleeps.

mod charter;
mod chat;
mod company;
mod player;
mod time;

use std::iter;
use std::sync::Arc;
use std::time::Instant;

use siltbox_core::play::{Controls, Deed, Input, SeatId};
use siltbox_core::{SceneKind, Size};

pub use self::charter::{Charter, KeptCharter, Visitor};
pub use self::chat::{Chat, ORDERS, Remark};
pub use self::player::{Bell, Player};
pub use self::time::Order;
use self::time::Rewind;
use super::clock::Clock;
use super::gallery::Pick;
use super::pack::Watcher;
use crate::messages::log;
use crate::session::Session;

pub struct Room {
    pub session: Session,
    pub clock: Clock,
    rewind: Option<Rewind>,
    /// When the session wants to be polled.
    poll: Option<Instant>,
    /// The file of `--elements`.
    pub pack: Option<Watcher>,
    /// In the order in which they came.
    players: Vec<Player>,
    /// Whether a seat that nobody has may still hold something in the world.
    has_stray_hands: bool,
    /// Who may do what, if it is a server's room.
    charter: Option<Arc<KeptCharter>>,
    pub chat: Chat,
}

impl Room {
    pub fn new(session: Session, mut clock: Clock, charter: Option<Arc<KeptCharter>>) -> Self {
        if session.is_before_contest() {
            clock.pause(true, Instant::now());
        }
        let (players, chat, has_stray_hands) = (Vec::new(), Chat::default(), charter.is_some());
        Self {
            session,
            clock,
            rewind: None,
            poll: None,
            pack: None,
            players,
            has_stray_hands,
            charter,
            chat,
        }
    }

    /// Its name, if it is a server's room.
    pub fn name(&self) -> Option<&str> {
        self.charter.as_ref().map(|charter| &*charter.name)
    }

    pub fn is_replay(&self) -> bool {
        self.session.progress().is_some()
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    fn index(&self, seat: SeatId) -> usize {
        let index = self.players.iter().position(|player| player.controls.seat() == seat);
        index.expect("a seat is in its room until it leaves")
    }

    pub fn player(&self, seat: SeatId) -> &Player {
        &self.players[self.index(seat)]
    }

    pub fn controls_mut(&mut self, seat: SeatId) -> &mut Controls {
        let index = self.index(seat);
        &mut self.players[index].controls
    }

    /// In the dungeon and the ocean one player steers, and the others watch.
    pub fn pilot(&self) -> Option<&Player> {
        let scene = self.session.world().setup().scene;
        let owner = self.players.iter().find(|player| player.is_owner());
        owner
            .or(self.players.first())
            .filter(|_| matches!(scene, SceneKind::Dungeon | SceneKind::Ocean))
    }

    /// Whom a seat watches, if it does not play.
    pub fn watched_by(&self, seat: SeatId) -> Option<&Player> {
        self.pilot().filter(|pilot| pilot.controls.seat() != seat)
    }

    /// Fits a player's view to a picture of another size.
    pub fn resize(&mut self, seat: SeatId, picture: Size) {
        let index = self.index(seat);
        self.players[index].controls.resize(self.session.world(), picture);
    }

    pub fn input(&mut self, seat: SeatId, input: Input) {
        let (index, watches) = (self.index(seat), self.watched_by(seat).is_some());
        let (controls, had_moved) = (&mut self.players[index].controls, self.session.has_moved());
        match input {
            _ if !watches => self.session.input(controls, input),
            Input::Key(key) => _ = controls.look(key, self.session.world()),
            _ => {}
        }
        if let Some(deed) = controls.take_deed() {
            self.announce(seat, deed);
        }
        let starts_by_itself =
            self.session.original().is_some_and(|it| !it.challenge().is_built_first());
        if starts_by_itself && !had_moved && self.session.has_moved() {
            self.clock.pause(false, Instant::now());
        }
        self.repaint();
    }

    /// Replaces the world's contents with what a player has chosen in the gallery.
    pub fn load(&mut self, seat: SeatId, pick: Pick) {
        if !self.permits(seat) {
            return;
        }
        let index = self.index(seat);
        let controls = &mut self.players[index].controls;
        match pick {
            Pick::Preset(preset) => self
                .session
                .act(controls, |it, world, journal| it.choose_preset(preset, world, journal)),
            Pick::Line(line) => self.session.apply(&line),
        }
        controls.take_deed();
        self.announce(seat, Deed::Preset);
        self.repaint();
    }

    /// Ends a player's stroke in progress, and lets go of their keys.
    pub fn lift(&mut self, seat: SeatId) {
        let index = self.index(seat);
        let controls = &mut self.players[index].controls;
        self.session.act(controls, |controls, world, journal| controls.lift(world, journal));
        self.repaint();
    }

    /// Notes that the world may look different, to everyone.
    pub fn repaint(&self) {
        self.players.iter().for_each(|player| player.bell.repaint());
    }

    pub fn poll_soon(&mut self) {
        self.poll = Some(Instant::now());
    }

    fn redraw(&self) {
        self.players.iter().for_each(|player| player.bell.redraw());
    }

    /// Whether a player may do what affects everyone. If not, they are told.
    fn permits(&self, seat: SeatId) -> bool {
        let player = self.player(seat);
        if !player.is_owner() {
            player.bell.tell(Deed::REFUSAL.into());
        }
        player.is_owner()
    }

    /// Passes on what the session has to say, to one player or else to all.
    fn pass_notices(&mut self, to: Option<SeatId>) {
        let notices: Vec<_> = iter::from_fn(|| self.session.notice()).collect();
        if notices.is_empty() {
            return;
        }
        let text = notices.join("; ");
        match (to, self.name()) {
            (Some(seat), _) => self.player(seat).bell.tell(text),
            (None, None) => self.tell_all(&text),
            // They are about the server's disk, whose paths are not for visitors.
            (None, Some(name)) => {
                log(format_args!("room {name}: {text}"));
                self.tell_all(match self.session.is_kept() {
                    true => "This room is being recorded again.",
                    false => "The server cannot record this room just now, and keeps trying.",
                });
            }
        }
    }

    fn tell_all(&self, text: &str) {
        self.players.iter().for_each(|player| player.bell.tell(text.into()));
    }
}
