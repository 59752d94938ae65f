//! A room's time: its ticks, and the owner's orders to stop it or turn it back.

use std::time::{Duration, Instant};

use siltbox_core::TICKS_PER_SECOND;
use siltbox_core::play::{Controls, Options, SeatId};

use super::Room;
use crate::live::pack::Watcher;
use crate::session::Session;

/// The longest that ticks keep input and the screen waiting.
const TICK_SLICE: Duration = Duration::from_millis(25);
/// Rewinding goes back so many ticks in each step of this length: twice as fast as play.
const REWIND_STEP: Duration = Duration::from_millis(50);
const REWIND_TICKS: u64 = TICKS_PER_SECOND as u64 / 10;
/// Without releases, a key counts as held for this long: past the usual delay before it starts to
/// repeat, and then past the gap between repeats on an uneven link.
const FIRST_HOLD: Duration = Duration::from_millis(700);
const REPEAT_HOLD: Duration = Duration::from_millis(200);
/// The first seat keeps the time. The others step in when it is this late.
const GRACE: Duration = Duration::from_millis(25);

#[derive(Clone, Copy)]
pub enum Order {
    /// Or go on.
    Pause,
    Step,
    /// So many speeds up or down.
    Shift(isize),
    Rewind,
    Undo,
    Redo,
    /// Back to the start of a challenge.
    Retry {
        keeps_build: bool,
    },
}

/// The rewind key is held.
#[derive(Clone, Copy)]
pub struct Rewind {
    by: SeatId,
    next_step: Instant,
    /// When it counts as let go, unless it repeats first.
    until: Instant,
}

impl Room {
    pub fn is_rewinding(&self) -> bool {
        self.rewind.is_some()
    }

    pub fn stop_rewinding(&mut self, seat: SeatId) {
        if self.rewind.take_if(|rewind| rewind.by == seat).is_some() {
            self.redraw();
        }
    }

    /// Takes up its time again, after a while without it.
    pub fn wake(&mut self) {
        self.clock.restart(Instant::now());
        self.poll_soon();
        self.repaint();
    }

    pub fn order(&mut self, seat: SeatId, order: Order) {
        if !self.permits(seat) {
            return;
        }
        let (now, is_paused) = (Instant::now(), self.clock.is_paused());
        let deed = match order {
            Order::Pause => {
                self.clock.pause(!is_paused, now);
                Some(if is_paused { "let time go on" } else { "paused" })
            }
            Order::Step => {
                self.clock.pause(true, now);
                self.tick();
                (!is_paused).then_some("paused")
            }
            Order::Shift(steps) => {
                self.clock.shift(steps, now);
                Some("changed the speed")
            }
            Order::Rewind if is_paused => self
                .travel(seat, |session, controls| session.rewind(controls, 1))
                .then_some("rewound"),
            Order::Rewind => {
                // A terminal that reports releases ends the hold sooner, by the release.
                self.rewind = Some(match self.rewind {
                    Some(rewind) => Rewind { until: now + REPEAT_HOLD, ..rewind },
                    None => Rewind { by: seat, next_step: now, until: now + FIRST_HOLD },
                });
                Some("rewound")
            }
            Order::Undo => self.travel(seat, Session::undo).then_some("undid the last edit"),
            Order::Redo => self.travel(seat, Session::redo).then_some("redid an edit"),
            Order::Retry { keeps_build } => {
                self.travel(seat, |session, controls| session.retry(controls, keeps_build));
                None
            }
        };
        deed.into_iter().for_each(|deed| self.announce(seat, deed));
        self.repaint();
    }

    /// Goes to another time, where nobody is in the middle of a stroke. Returns whether it did.
    fn travel(
        &mut self,
        seat: SeatId,
        go: impl FnOnce(&mut Session, &mut Controls) -> bool,
    ) -> bool {
        for player in self.players.iter_mut().filter(|player| player.controls.seat() != seat) {
            self.session.act(&mut player.controls, |it, world, journal| it.lift(world, journal));
        }
        let index = self.index(seat);
        let has_gone = go(&mut self.session, &mut self.players[index].controls);
        self.has_stray_hands = self.charter.is_some();
        if has_gone && self.session.is_before_contest() {
            self.clock.pause(true, Instant::now());
        }
        self.pass_notices(Some(seat));
        self.repaint();
        has_gone
    }

    /// Lets time pass. While it `waits` for a player's typing, only its files are seen to.
    pub fn advance(&mut self, now: Instant, waits: bool) {
        match self.rewind {
            None if !waits => self.run_ticks(now),
            rewind => {
                rewind.into_iter().for_each(|rewind| self.run_backwards(rewind, now));
                self.clock.restart(now);
            }
        }
        self.reload(now, waits);
        let place = |session: &Session| session.progress().map(|at| (at.now, at.indexed));
        let before = place(&self.session);
        self.poll = self.session.poll().map(|wait| now + wait);
        if place(&self.session) != before {
            self.repaint();
        }
        self.pass_notices(None);
    }

    /// When a seat next has to let time pass, if ever.
    pub fn next_advance(&self, seat: SeatId, now: Instant, waits: bool) -> Option<Instant> {
        let ticks = match self.rewind {
            Some(rewind) => Some(rewind.next_step.min(rewind.until)),
            None => self.clock.next(now - GRACE, self.is_dozing()).filter(|_| !waits),
        };
        let due = [ticks, self.poll, self.pack.as_ref().map(Watcher::next_poll)];
        let grace = if self.index(seat) == 0 { Duration::ZERO } else { GRACE };
        due.into_iter().flatten().min().map(|due| due + grace)
    }

    /// Brings the world's elements up to date with their file, if that is due.
    pub fn reload(&mut self, now: Instant, waits: bool) {
        let is_free = !self.is_replay() && !waits && self.rewind.is_none();
        if let Some(pack) = &mut self.pack
            && let Some(news) = pack.poll(is_free.then_some(&mut self.session), now)
        {
            self.repaint();
            news.into_iter().for_each(|news| self.tell_all(&news));
        }
    }

    /// Whether ticks change nothing that can be seen. A replay's commands come unannounced.
    fn is_dozing(&self) -> bool {
        let is_busy = self.players.iter().any(|player| player.controls.is_busy());
        self.session.world().is_asleep() && !is_busy && !self.is_replay()
    }

    fn tick(&mut self) {
        let (dozed, pilot) = (self.is_dozing(), self.pilot().map(|pilot| pilot.controls.seat()));
        if std::mem::take(&mut self.has_stray_hands) && pilot.is_none() {
            self.open_stray_hands();
        }
        let controls = self.players.iter_mut().map(|player| &mut player.controls);
        let mut playing = controls.filter(|it| pilot.is_none_or(|pilot| it.seat() == pilot));
        let Some(first) = playing.next() else { return };
        for controls in playing {
            self.session.act(controls, |it, world, journal| it.before_tick(world, journal));
        }
        if !self.session.tick(first) {
            self.clock.pause(true, Instant::now());
        }
        if !(dozed && self.is_dozing()) {
            self.repaint();
        }
    }

    /// New controls let go of whatever their seat holds.
    fn open_stray_hands(&mut self) {
        for seat in SeatId::all() {
            if self.players.iter().all(|player| player.controls.seat() != seat) {
                let (world, size) = (self.session.world(), self.session.world().setup().size);
                let mut controls = Controls::new(world, size, Options::default()).with_seat(seat);
                self.session
                    .act(&mut controls, |it, world, journal| it.before_tick(world, journal));
            }
        }
    }

    fn run_ticks(&mut self, now: Instant) {
        let (rate, mut time) = (self.clock.rate(), now);
        while time - now < TICK_SLICE && self.clock.take_tick(time, self.is_dozing()) {
            self.tick();
            let start = std::mem::replace(&mut time, Instant::now());
            self.clock.rest_after(start, time);
        }
        if self.clock.rate() != rate {
            self.redraw();
        }
    }

    fn run_backwards(&mut self, rewind: Rewind, now: Instant) {
        if now >= rewind.until {
            self.stop_rewinding(rewind.by);
        } else if now >= rewind.next_step {
            self.travel(rewind.by, |session, controls| session.rewind(controls, REWIND_TICKS));
            self.rewind = Some(Rewind { next_step: now + REWIND_STEP, ..rewind });
        }
    }
}
