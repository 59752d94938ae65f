//! Decides when the next frame may go, and how large it may be.
//!
//! SSH takes megabytes without blocking, so the only sign of a slow link is how late the terminal
//! answers the query after each frame. About a round trip's worth of frames is ever in flight.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// Bytes a second until there is a measurement: 1 Mbit/s.
const FIRST_RATE: f64 = 125_000.0;
/// Bytes a second that count as no limit.
const TOP_RATE: f64 = 1e9;
/// Smaller frames say more about jitter than about the rate, unless they take long.
const TELLING_BYTES: f64 = 600.0;
const TELLING_TIME: Duration = millis(30);
/// The share of the measurements so far that outlasts the next one.
const MEMORY: f64 = 0.8;
/// Detail is given up first, down to so many bytes a cell; then frames, down to so many a second;
/// then detail again.
const LEAN: (f64, f64) = (1.0, 12.0);
/// The same where the round trip is shorter than `NEARBY`. What is slow there is the terminal's
/// own drawing, keys are answered quickly anyway, and the picture matters more.
const LEAN_NEARBY: (f64, f64) = (12.0, 5.0);
const NEARBY: Duration = millis(30);
/// A frame that waits this long behind another shows that the link is full.
const QUEUED: Duration = millis(8);
/// A queue that outlasts two round trips by this much, though less is being sent, is none: a reply
/// was lost, or the round trip has grown.
const SUSPECT: Duration = millis(700);
/// How long past its time a reply is waited for.
const PATIENCE: Duration = millis(400);
/// A terminal that has not answered in this time never will.
const MUTE_AFTER: Duration = millis(2000);
/// The first replies may be slow because the terminal is still starting, so the round trip is
/// measured so many times more.
const EARLY_PROBES: u32 = 6;
/// Frames a second for a terminal that does not answer.
const BLIND_FPS: f64 = 30.0;

/// Ceilings that the player sets.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub fps: u32,
    pub kbps: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// Replies come, and are matched with frames in order.
    Paced,
    /// Replies are overdue. Frames go by the clock.
    Blind,
    /// Nothing is sent until all replies are in or lost, so that they can be matched again.
    Draining,
}

pub struct Pacer {
    limits: Limits,
    phase: Phase,
    started: Instant,
    /// When each unanswered frame was sent, and its bytes. While blind, only the count is kept.
    in_flight: VecDeque<(Instant, f64)>,
    unmatched: usize,
    last_reply: Option<Instant>,
    /// When the last frame went, and its bytes.
    last_sent: (Instant, f64),
    last_begun: Instant,
    /// The shortest time from a query to its reply, since the last draining.
    round_trip: Option<Duration>,
    /// Bytes, and the seconds that the link was busy with them, both fading.
    carried: (f64, f64),
    /// Since when every frame has had to wait.
    queued_since: Option<Instant>,
    probes: u32,
    cells: f64,
}

impl Pacer {
    pub fn new(limits: Limits, now: Instant) -> Self {
        Self {
            limits,
            phase: Phase::Paced,
            started: now,
            in_flight: VecDeque::new(),
            unmatched: 0,
            last_reply: None,
            last_sent: (now, 0.0),
            last_begun: now,
            round_trip: None,
            carried: (0.0, 0.0),
            queued_since: None,
            probes: 0,
            cells: 0.0,
        }
    }

    pub fn resize(&mut self, cells: u32) {
        self.cells = cells.into();
    }

    pub fn limit_fps(&mut self, fps: u32) {
        self.limits.fps = fps;
    }

    /// Notes that work on a frame begins. The time that it takes is not the link's.
    pub fn begin(&mut self, now: Instant) {
        self.last_begun = now;
    }

    /// Notes that so many bytes went out, followed by a query.
    pub fn sent(&mut self, bytes: usize, now: Instant) {
        if bytes > 0 {
            self.last_sent = (now, bytes as f64);
        }
        match self.phase {
            Phase::Paced => self.in_flight.push_back((now, bytes as f64)),
            Phase::Blind | Phase::Draining => self.unmatched += 1,
        }
    }

    /// Notes a reply.
    pub fn answered(&mut self, now: Instant) {
        let previous = self.last_reply.replace(now);
        if self.phase != Phase::Paced {
            (self.phase, self.unmatched) = (Phase::Draining, self.unmatched.saturating_sub(1));
            return;
        }
        let Some((sent, bytes)) = self.in_flight.pop_front() else { return };
        let round_trip = self.round_trip.unwrap_or(Duration::MAX).min(now - sent);
        self.round_trip = Some(round_trip);
        // An empty frame would have been answered at `earliest`. The rest is the link's doing.
        let earliest = sent + round_trip;
        let begun = previous.map_or(earliest, |previous| previous.max(earliest));
        if bytes >= TELLING_BYTES || now - begun >= TELLING_TIME {
            let (before, seconds) = self.carried;
            self.carried =
                (before * MEMORY + bytes, seconds * MEMORY + (now - begun).as_secs_f64());
        }
        self.queued_since = (begun - earliest > QUEUED).then(|| self.queued_since.unwrap_or(now));
        if self.queued_since.is_some_and(|since| now - since > 2 * round_trip + SUSPECT) {
            self.stop_matching(Phase::Draining);
        }
    }

    /// Gives up on replies that are overdue. Returns true if a bare query should be sent, to
    /// measure the round trip anew.
    pub fn expire(&mut self, now: Instant) -> bool {
        let overdue = self.deadline().is_some_and(|deadline| now >= deadline);
        match self.phase {
            Phase::Paced if overdue => self.stop_matching(Phase::Blind),
            Phase::Draining if overdue || self.unmatched == 0 => {
                (self.phase, self.unmatched, self.round_trip) = (Phase::Paced, 0, None);
                return true;
            }
            Phase::Paced if self.in_flight.is_empty() && self.probes < EARLY_PROBES => {
                self.probes += 1;
                return true;
            }
            _ => {}
        }
        false
    }

    /// The earliest time for the next frame. A reply may bring it forward.
    pub fn next_frame(&self, now: Instant) -> Instant {
        let (sent, bytes) = self.last_sent;
        let (rate, interval) = (self.rate(now), self.interval(now));
        // A frame that left some of its budget lets the next one go sooner.
        let crossed = sent.min(self.last_begun) + seconds(bytes / rate);
        let by_clock = crossed.max(self.last_begun + seconds(1.0 / self.most_fps()));
        // A frame takes an interval to cross the link, on top of the round trip.
        let window = self.round_trip.unwrap_or_default().as_secs_f64() + 1.5 * interval;
        let full = self.in_flight.iter().map(|frame| frame.1).sum::<f64>() > rate * window
            || self.in_flight.front().is_some_and(|oldest| {
                by_clock.max(now) - oldest.0 > seconds(window + interval) + QUEUED
            });
        match self.deadline() {
            Some(deadline) if full || self.phase == Phase::Draining => deadline.max(by_clock),
            _ => by_clock,
        }
    }

    /// The bytes that the next frame should stay within.
    pub fn budget(&self, now: Instant) -> usize {
        (self.rate(now) * self.interval(now)) as usize
    }

    /// How long to wait for the replies that are still owed. `None` if none will come.
    pub fn owed(&self, now: Instant) -> Option<Duration> {
        let count = self.in_flight.len() + self.unmatched;
        let patience = match self.last_reply {
            Some(_) => 2 * self.round_trip.unwrap_or_default() + MUTE_AFTER,
            None => 2 * PATIENCE,
        };
        (count > 0 && !self.is_mute(now)).then_some(patience)
    }

    fn is_mute(&self, now: Instant) -> bool {
        self.last_reply.is_none() && now - self.started > MUTE_AFTER
    }

    fn stop_matching(&mut self, phase: Phase) {
        self.unmatched += self.in_flight.drain(..).count();
        (self.phase, self.queued_since) = (phase, None);
    }

    /// When the reply that is waited for counts as lost.
    fn deadline(&self) -> Option<Instant> {
        let (sent, bytes) = match self.phase {
            Phase::Paced => *self.in_flight.front()?,
            Phase::Draining => self.last_sent,
            Phase::Blind => return None,
        };
        let due = sent + self.round_trip.unwrap_or_default();
        let begun = self.last_reply.map_or(due, |reply| reply.max(due));
        // A terminal that is known to answer gets time to show how far away it is.
        let measuring =
            self.phase == Phase::Paced && self.round_trip.is_none() && self.last_reply.is_some();
        Some(
            begun
                + seconds(2.0 * bytes / self.link_rate())
                + if measuring { MUTE_AFTER } else { PATIENCE },
        )
    }

    fn link_rate(&self) -> f64 {
        match self.carried {
            (0.0, _) => FIRST_RATE,
            (bytes, seconds) => (bytes / seconds).clamp(TELLING_BYTES, TOP_RATE),
        }
    }

    /// The bytes a second to send.
    fn rate(&self, now: Instant) -> f64 {
        let rate = match self.phase {
            _ if self.is_mute(now) => TOP_RATE,
            // It did answer, so the link has probably stalled: pile up little.
            Phase::Blind if self.last_reply.is_some() => {
                self.link_rate().min(8.0 * FIRST_RATE) / 8.0
            }
            // A little more finds out whether the link has room; a little less empties its queue.
            _ if self.queued_since.is_none() => self.link_rate() * 1.05,
            _ => self.link_rate() * 0.85,
        };
        self.limits.kbps.map_or(rate, |kbps| rate.min(f64::from(kbps) * 125.0))
    }

    /// The seconds from one frame to the next.
    fn interval(&self, now: Instant) -> f64 {
        // tmux answers from nearby, so a ceiling that the player sets is taken for a distant link.
        let nearby =
            self.limits.kbps.is_none() && self.round_trip.is_some_and(|trip| trip < NEARBY);
        let (cell_bytes, fewest) = if nearby { LEAN_NEARBY } else { LEAN };
        let fps = (self.rate(now) / (self.cells * cell_bytes)).max(fewest);
        1.0 / fps.min(self.most_fps())
    }

    fn most_fps(&self) -> f64 {
        let fps = f64::from(self.limits.fps);
        if self.phase == Phase::Blind { fps.min(BLIND_FPS) } else { fps }
    }
}

fn seconds(count: f64) -> Duration {
    Duration::from_secs_f64(count)
}
