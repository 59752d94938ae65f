//! One player's side of a room: their view, their overlays and their screen.
//!
//! Local play is a room with one seat. The room's lock is never taken twice: what needs the room while
//! it is locked is given it.

mod company;
mod contest;
mod files;
mod input;
mod keys;
mod mouse;
mod screen;

use std::sync::{Arc, RwLockWriteGuard};
use std::thread;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use siltbox_core::World;
use siltbox_core::play::SeatId;
use siltbox_core::render::Quality;

use super::clock::Clock;
use super::gallery::Gallery;
use super::history::History;
use super::host::Host;
use super::house::{self, Entry};
use super::hud::Hud;
use super::layout::Layout;
use super::pack::Watcher;
use super::picture::Picture;
use super::place::Place;
use super::recent::Browser;
use super::room::Room;
use super::ui::Buttons;
use super::ui::dyes::Dyes;
use super::ui::help::Help;
use super::ui::prompt::Prompt;
use super::ui::search::Search;
use super::{Flow, Foreground};
use crate::session::Session;
use crate::terminal::Event;

/// How long a notice stays, and how long the line on a new choice from the palette.
const NOTICE_TIME: Duration = Duration::from_secs(5);
const CAPTION_TIME: Duration = Duration::from_secs(3);
/// On a server, one player's input gets one part in so many of the time, once it has used up a store.
const INPUT_SHARE: u32 = 10;
const INPUT_STORE: Duration = Duration::from_secs(2);

enum Overlay {
    Help(Help),
    Search(Search),
    Dyes(Dyes),
    Prompt(Prompt),
    Browser(Box<Browser>),
    Gallery(Gallery),
    /// A line of chat is being typed.
    Talk(String),
}

pub struct Seat {
    place: Place,
    has_files: bool,
    azerty: bool,
    /// Whether the terminal tells when keys come up.
    releases: bool,
    /// When its input so far will have had no more than its share, if it has to share.
    rested: Option<Instant>,

    picture: Picture,
    hud: Hud,
    history: History,
    layout: Layout,
    buttons: Buttons,
    overlay: Option<Overlay>,
    /// Whether the interface is hidden.
    bare: bool,
    /// A message, and when it goes.
    notice: Option<(String, Instant)>,
    /// When the oldest remark on the screen goes.
    remarks: Option<Instant>,
    /// The entry of the palette whose group shows, and until when it is described.
    browsed: usize,
    caption: Option<Instant>,
    hovered: Option<usize>,
    /// Until when the cell under the cursor is described.
    pointing: Option<Instant>,
    /// What a mouse button went down on.
    grip: Option<mouse::Grip>,
}

impl Seat {
    /// In a room of its own.
    pub fn alone(session: Session, host: &mut Host) -> Self {
        host.begin();
        let now = Instant::now();
        let mut room = Room::new(session, Clock::new(now, host.has_time_to_spare()), None);
        let takes_elements =
            |world: &World<'_>| world.sand().is_some() && world.challenge().is_none();
        room.pack = host.pack().filter(|_| takes_elements(room.session.world())).map(Watcher::new);
        room.reload(now, false);
        Self::new(Place::alone(room, host.controls()), host)
    }

    /// In a room of the server that the player is visiting.
    pub fn join(entry: Arc<Entry>, host: &Host) -> miette::Result<Self> {
        let visit = host.visit.as_ref().ok_or_else(|| miette::miette!("This is no server."))?;
        let waker = Some(visit.waker.clone());
        Ok(Self::new(Place::join(entry, visit.visitor.clone(), host.controls(), waker)?, host))
    }

    fn new(place: Place, host: &Host) -> Self {
        let room = house::read(&place.room);
        let hud = Hud::of(&room.player(place.seat).controls, room.session.world());
        drop(room);
        let mut seat = Self {
            place,
            has_files: host.has_files(),
            azerty: host.controls().azerty,
            releases: false,
            rested: host.visit.as_ref().map(|_| Instant::now() - INPUT_STORE),
            picture: Picture::new(host.is_mono(), Quality::High),
            browsed: hud.choices.iter().position(|choice| choice.selected).unwrap_or(0),
            hud,
            history: History::default(),
            layout: Layout::default(),
            buttons: Buttons::default(),
            overlay: None,
            bare: false,
            notice: None,
            remarks: None,
            caption: None,
            hovered: None,
            pointing: None,
            grip: None,
        };
        seat.arrange(host.screen.into());
        seat
    }

    /// Takes the screen again after it was parked.
    pub fn wake(&mut self, host: &Host) {
        self.picture = Picture::new(host.is_mono(), Quality::High);
        self.room().wake();
        self.arrange(host.screen.into());
    }

    /// Locks the room for a change.
    pub fn room(&self) -> RwLockWriteGuard<'_, Room> {
        house::write(&self.place.room)
    }

    /// The session of a room that was its own.
    pub fn into_session(self) -> Option<Session> {
        self.place.into_session()
    }

    fn is_shared(&self) -> bool {
        self.place.entry.is_some()
    }

    fn has_challenge(&self) -> bool {
        house::read(&self.place.room).session.world().challenge().is_some()
    }

    /// Whether its world may not be touched any more. The room says so a moment later.
    fn is_broken(&self) -> bool {
        self.place.room.is_poisoned()
    }

    /// Whether time waits for the player to finish typing.
    fn is_prompting(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Prompt(_) | Overlay::Browser(_)))
    }

    fn say(&mut self, text: String) {
        self.notice = Some((text, Instant::now() + NOTICE_TIME));
        self.place.bell.redraw();
    }

    /// Asks the controls for the interface, and follows a new choice from the palette. Returns whether
    /// anything has changed.
    fn refresh_hud(&mut self, room: &Room) -> bool {
        let mut hud = Hud::of(&room.player(self.place.seat).controls, room.session.world());
        contest::advise(&mut hud, room);
        let was_selected =
            |index: usize| self.hud.choices.get(index).is_some_and(|old| old.selected);
        let mut choices = hud.choices.iter().enumerate();
        if let Some((index, _)) = choices.find(|(index, new)| new.selected && !was_selected(*index))
        {
            (self.browsed, self.caption) = (index, Some(Instant::now() + CAPTION_TIME));
        }
        std::mem::replace(&mut self.hud, hud) != self.hud
    }

    /// Changes the room. A player whose changes are costly is made to wait, while the room goes on.
    fn change<T>(&mut self, act: impl FnOnce(&mut Room, SeatId) -> T) -> T {
        let mut room = self.room();
        let (start, outcome) = (Instant::now(), act(&mut room, self.place.seat));
        let work = start.elapsed();
        drop(room);
        if let Some(rested) = &mut self.rested {
            *rested = (*rested).max(start - INPUT_STORE) + work * INPUT_SHARE;
            thread::sleep(rested.saturating_duration_since(Instant::now()));
        }
        outcome
    }
}

impl Foreground for Seat {
    fn advance(&mut self, now: Instant) {
        let (room, waits) = (Arc::clone(&self.place.room), self.is_prompting());
        let next = || house::read(&room).next_advance(self.place.seat, now, waits);
        if self.is_broken() {
            return;
        } else if !self.is_shared() || next().is_some_and(|next| next <= now) {
            self.room().advance(now, waits);
        }
        self.place.bell.take_notice().into_iter().for_each(|notice| self.say(notice));
        // All that a sleeping world's ticks can change is that a message has had its time.
        let may_be_stale = !self.has_changed() && !self.hud.messages.is_empty();
        let mut has_changed = may_be_stale && self.refresh_hud(&house::read(&room));
        has_changed |= self.notice.take_if(|notice| now >= notice.1).is_some();
        for until in [&mut self.caption, &mut self.pointing, &mut self.remarks] {
            has_changed |= until.take_if(|until| now >= *until).is_some();
        }
        if has_changed {
            self.place.bell.redraw();
        }
    }

    fn next_advance(&self, now: Instant) -> Option<Instant> {
        let room =
            house::read(&self.place.room).next_advance(self.place.seat, now, self.is_prompting());
        let notice = self.notice.as_ref().map(|notice| notice.1);
        let browser = match &self.overlay {
            Some(Overlay::Browser(browser)) => browser.next_poll(now),
            Some(Overlay::Gallery(gallery)) => gallery.next_poll(now),
            _ => None,
        };
        [room, notice, self.remarks, self.caption, self.pointing, browser]
            .into_iter()
            .flatten()
            .min()
    }

    fn handle(&mut self, event: Event, host: &mut Host) -> Flow {
        if self.is_broken() {
            return Flow::Stay;
        }
        if self.is_shared() {
            // Ticks that are owed come first, so that input lands on the tick at which it came.
            self.room().advance(Instant::now(), false);
        }
        self.place.bell.redraw();
        let flow = self.on_event(event, host);
        // What the event leaves to be written or said is seen to at once.
        self.room().poll_soon();
        flow
    }

    fn collect(&mut self, host: &mut Host) -> Flow {
        if let Some(reason) = self.place.bell.dismissal() {
            return Flow::Lobby(Some(reason.into()));
        }
        let mut has_changed = false;
        let flow = self.browse(|browser, _| {
            let outcome;
            (has_changed, outcome) = browser.poll(host);
            outcome
        });
        if let Some(Overlay::Gallery(gallery)) = &mut self.overlay {
            has_changed |= gallery.poll();
        }
        if has_changed {
            self.place.bell.redraw();
        }
        flow
    }

    fn tell(&mut self, notice: String) {
        self.say(notice);
    }

    fn has_changed(&self) -> bool {
        self.place.bell.has_rung() && !self.is_broken()
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        if !self.is_broken() {
            self.draw_screen(buffer);
        }
    }

    fn set_mono(&mut self, mono: bool) {
        self.picture = Picture::new(mono, Quality::High);
        self.place.bell.repaint();
    }

    fn expect_releases(&mut self) {
        if !std::mem::replace(&mut self.releases, true) {
            self.room().controls_mut(self.place.seat).options_mut().releases = true;
        }
    }

    fn close(mut self: Box<Self>, host: &mut Host) {
        if !self.is_broken() {
            self.lift();
        }
        self.room().stop_rewinding(self.place.seat);
        (self.overlay, self.notice, self.hovered) = (None, None, None);
        let is_passing = self.room().is_replay() || self.has_challenge();
        match () {
            () if self.is_shared() => self.place.may_return = host.is_cut_off(),
            () if is_passing => host.parked.end(*self),
            () => host.parked.add(self),
        }
    }
}
