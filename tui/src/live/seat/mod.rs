//! One world on the screen, played or replayed: its time, and what is known of its interface.
//!
//! The world changes only through the session, so all that happens here is recorded.

mod files;
mod input;
mod keys;
mod mouse;
mod screen;

use std::iter;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use siltbox_core::play::Controls;
use siltbox_core::render::Quality;
use siltbox_core::{Size, TICKS_PER_SECOND};

use super::clock::Clock;
use super::history::History;
use super::host::Host;
use super::hud::Hud;
use super::layout::Layout;
use super::pack::Watcher;
use super::picture::Picture;
use super::recent::Browser;
use super::ui::Buttons;
use super::ui::dyes::Dyes;
use super::ui::help::Help;
use super::ui::prompt::Prompt;
use super::ui::search::Search;
use super::{Flow, Foreground};
use crate::session::Session;
use crate::terminal::Event;

/// The longest that ticks keep input and the screen waiting.
const TICK_SLICE: Duration = Duration::from_millis(25);
/// How long a notice stays, and how long the line on a new choice from the palette.
const NOTICE_TIME: Duration = Duration::from_secs(5);
const CAPTION_TIME: Duration = Duration::from_secs(3);
/// Rewinding goes back so many ticks in each step of this length: twice as fast as play.
const REWIND_STEP: Duration = Duration::from_millis(50);
const REWIND_TICKS: u64 = TICKS_PER_SECOND as u64 / 10;

enum Overlay {
    Help(Help),
    Search(Search),
    Dyes(Dyes),
    Prompt(Prompt),
    Browser(Box<Browser>),
}

/// The rewind key is held.
#[derive(Clone, Copy)]
struct Rewind {
    next_step: Instant,
    /// When it counts as let go, unless it repeats first.
    until: Instant,
}

pub struct Game {
    session: Session,
    controls: Controls,
    clock: Clock,
    rewind: Option<Rewind>,
    /// When the session wants to be polled.
    poll: Option<Instant>,
    /// The file of `--elements`.
    pack: Option<Watcher>,
    has_files: bool,
    azerty: bool,
    /// Whether the terminal tells when keys come up.
    releases: bool,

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
    /// The entry of the palette whose group shows, and until when it is described.
    browsed: usize,
    caption: Option<Instant>,
    hovered: Option<usize>,
    /// Until when the cell under the cursor is described.
    pointing: Option<Instant>,
    /// What a mouse button went down on.
    grip: Option<mouse::Grip>,
    /// Whether the world may look different than `picture`, and the screen than its last frame.
    repaint: bool,
    redraw: bool,
}

impl Game {
    pub fn new(session: Session, host: &mut Host) -> Self {
        let options = host.controls();
        host.begin();
        let pack = host.pack().filter(|_| session.world().sand().is_some()).map(Watcher::new);
        let mut game = Self {
            controls: Controls::new(session.world(), Size::new(1, 1), options),
            session,
            clock: Clock::new(Instant::now(), host.has_time_to_spare()),
            rewind: None,
            poll: None,
            pack,
            has_files: host.has_files(),
            azerty: options.azerty,
            releases: false,
            picture: Picture::new(host.is_mono(), Quality::High),
            hud: Hud::default(),
            history: History::default(),
            layout: Layout::default(),
            buttons: Buttons::default(),
            overlay: None,
            bare: false,
            notice: None,
            browsed: 0,
            caption: None,
            hovered: None,
            pointing: None,
            grip: None,
            repaint: true,
            redraw: true,
        };
        game.reload(Instant::now());
        game.hud = Hud::of(&game.controls, game.session.world());
        game.browsed = game.hud.choices.iter().position(|choice| choice.selected).unwrap_or(0);
        game.arrange(host.terminal.size().into());
        game
    }

    /// Takes the screen again after it was parked.
    pub fn wake(&mut self, host: &Host) {
        self.picture = Picture::new(host.is_mono(), Quality::High);
        self.clock.restart(Instant::now());
        (self.repaint, self.poll) = (true, Some(Instant::now()));
        self.arrange(host.terminal.size().into());
    }

    pub fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    pub fn into_session(self) -> Session {
        self.session
    }

    fn is_replay(&self) -> bool {
        self.session.progress().is_some()
    }

    /// Whether ticks change nothing that can be seen. A replay's commands come unannounced.
    fn is_dozing(&self) -> bool {
        self.session.world().is_asleep() && !self.controls.is_busy() && !self.is_replay()
    }

    /// Whether time waits for the player to finish typing.
    fn is_prompting(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Prompt(_) | Overlay::Browser(_)))
    }

    fn say(&mut self, text: String) {
        (self.notice, self.redraw) = (Some((text, Instant::now() + NOTICE_TIME)), true);
    }

    /// Brings the world's elements up to date with their file, if that is due.
    fn reload(&mut self, now: Instant) {
        let is_free = !self.is_replay() && !self.is_prompting() && self.rewind.is_none();
        if let Some(pack) = &mut self.pack
            && let Some(news) = pack.poll(is_free.then_some(&mut self.session), now)
        {
            self.repaint = true;
            news.into_iter().for_each(|news| self.say(news));
        }
    }

    /// Asks the controls for the interface, and follows a new choice from the palette.
    fn refresh_hud(&mut self) {
        let hud = Hud::of(&self.controls, self.session.world());
        let was_selected =
            |index: usize| self.hud.choices.get(index).is_some_and(|old| old.selected);
        let mut choices = hud.choices.iter().enumerate();
        if let Some((index, _)) = choices.find(|(index, new)| new.selected && !was_selected(*index))
        {
            (self.browsed, self.caption) = (index, Some(Instant::now() + CAPTION_TIME));
        }
        self.redraw |= hud != self.hud;
        self.hud = hud;
    }

    fn tick(&mut self) {
        let dozed = self.is_dozing();
        if !self.session.tick(&mut self.controls) {
            self.clock.pause(true, Instant::now());
        }
        self.repaint |= !(dozed && self.is_dozing());
    }

    fn run_ticks(&mut self, now: Instant) {
        let (rate, ticks) = (self.clock.rate(), self.session.world().ticks());
        let mut time = now;
        while time - now < TICK_SLICE && self.clock.take_tick(time, self.is_dozing()) {
            self.tick();
            let start = std::mem::replace(&mut time, Instant::now());
            self.clock.rest_after(start, time);
        }
        self.redraw |= self.clock.rate() != rate;
        // All that a sleeping world's ticks can change is that a message has had its time.
        if self.session.world().ticks() != ticks && !self.repaint && !self.hud.messages.is_empty() {
            self.refresh_hud();
        }
    }

    fn run_backwards(&mut self, rewind: Rewind, now: Instant) {
        if now >= rewind.until {
            (self.rewind, self.redraw) = (None, true);
        } else if now >= rewind.next_step {
            self.go_back(REWIND_TICKS);
            self.rewind = Some(Rewind { next_step: now + REWIND_STEP, ..rewind });
        }
    }

    fn go_back(&mut self, ticks: u64) {
        self.repaint |= self.session.rewind(&mut self.controls, ticks);
    }
}

impl Foreground for Game {
    fn advance(&mut self, now: Instant) {
        match self.rewind {
            None if !self.is_prompting() => self.run_ticks(now),
            rewind => {
                rewind.into_iter().for_each(|rewind| self.run_backwards(rewind, now));
                self.clock.restart(now);
            }
        }
        self.reload(now);
        let place = |session: &Session| session.progress().map(|at| (at.now, at.indexed));
        let before = place(&self.session);
        self.poll = self.session.poll().map(|wait| now + wait);
        self.repaint |= place(&self.session) != before;
        let notices: Vec<_> = iter::from_fn(|| self.session.notice()).collect();
        if !notices.is_empty() {
            self.say(notices.join("; "));
        }
        self.redraw |= self.notice.take_if(|notice| now >= notice.1).is_some();
        for until in [&mut self.caption, &mut self.pointing] {
            self.redraw |= until.take_if(|until| now >= *until).is_some();
        }
    }

    fn next_advance(&self, now: Instant) -> Option<Instant> {
        let ticks = match self.rewind {
            Some(rewind) => Some(rewind.next_step.min(rewind.until)),
            None => self.clock.next(now, self.is_dozing()).filter(|_| !self.is_prompting()),
        };
        let notice = self.notice.as_ref().map(|notice| notice.1);
        let browser = match &self.overlay {
            Some(Overlay::Browser(browser)) => browser.next_poll(now),
            _ => None,
        };
        let pack = self.pack.as_ref().map(Watcher::next_poll);
        [ticks, self.poll, notice, self.caption, self.pointing, browser, pack]
            .into_iter()
            .flatten()
            .min()
    }

    fn handle(&mut self, event: Event, host: &mut Host) -> Flow {
        // What the event leaves to be written or said is seen to at once.
        (self.redraw, self.poll) = (true, Some(Instant::now()));
        self.on_event(event, host)
    }

    fn collect(&mut self, host: &mut Host) -> Flow {
        let mut has_changed = false;
        let flow = self.browse(|browser, _| {
            let outcome;
            (has_changed, outcome) = browser.poll(host);
            outcome
        });
        self.redraw |= has_changed;
        flow
    }

    fn tell(&mut self, notice: String) {
        self.say(notice);
    }

    fn has_changed(&self) -> bool {
        self.repaint || self.redraw
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        self.draw_screen(buffer);
    }

    fn set_mono(&mut self, mono: bool) {
        (self.picture, self.repaint) = (Picture::new(mono, Quality::High), true);
    }

    fn expect_releases(&mut self) {
        (self.releases, self.controls.options_mut().releases) = (true, true);
    }

    fn close(mut self: Box<Self>, host: &mut Host) {
        self.lift();
        (self.overlay, self.rewind, self.notice, self.hovered) = (None, None, None, None);
        if self.is_replay() { host.parked.end(*self) } else { host.parked.add(self) }
    }
}
