//! The pacer on a simulated link that, like SSH, takes any amount without blocking.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::terminal::Limits;
use crate::terminal::pacer::Pacer;

const CELLS: u32 = 120 * 40;
/// An exact frame of a busy picture.
const WHOLE_FRAME: usize = 150_000;

struct Link {
    pacer: Pacer,
    now: Instant,
    kbps: f64,
    round_trip: Duration,
    /// One reply in so many is lost.
    loss: usize,
    sent: usize,
    wire_free: Instant,
    replies: VecDeque<Instant>,
}

#[derive(Debug, Default)]
struct Felt {
    fps: f64,
    kbps: f64,
    /// The longest from drawing a frame to seeing it.
    delay_ms: u128,
}

impl Link {
    fn new(kbps: f64, round_trip_ms: u64, limits: Limits) -> Self {
        let (now, round_trip) = (Instant::now(), Duration::from_millis(round_trip_ms));
        let (pacer, replies) = (Pacer::new(limits, now), VecDeque::new());
        let mut link = Self {
            pacer,
            now,
            kbps,
            round_trip,
            loss: usize::MAX,
            sent: 0,
            wire_free: now,
            replies,
        };
        link.pacer.resize(CELLS);
        link.send(0);
        link
    }

    /// Returns when the bytes arrive.
    fn send(&mut self, bytes: usize) -> Instant {
        self.pacer.sent(bytes, self.now);
        let crossing = Duration::from_secs_f64(bytes as f64 / (self.kbps * 125.0));
        (self.wire_free, self.sent) = (self.wire_free.max(self.now) + crossing, self.sent + 1);
        if !self.sent.is_multiple_of(self.loss) {
            self.replies.push_back(self.wire_free + self.round_trip);
        }
        self.wire_free + self.round_trip / 2
    }

    fn play(&mut self, seconds: u32) -> Felt {
        let mut felt = Felt::default();
        for _ in 0..seconds * 2000 {
            self.now += Duration::from_micros(500);
            while self.replies.pop_front_if(|reply| *reply <= self.now).is_some() {
                self.pacer.answered(self.now);
            }
            if self.pacer.expire(self.now) {
                self.send(0);
            }
            if self.pacer.next_frame(self.now) <= self.now {
                self.pacer.begin(self.now);
                let bytes = self.pacer.budget(self.now).min(WHOLE_FRAME);
                let delay = self.send(bytes) - self.now;
                felt.fps += 1.0 / f64::from(seconds);
                felt.kbps += bytes as f64 / 125.0 / f64::from(seconds);
                felt.delay_ms = felt.delay_ms.max(delay.as_millis());
            }
        }
        felt
    }

    /// What it feels like once the first two seconds are over.
    fn settle(&mut self) -> Felt {
        self.play(2);
        self.play(20)
    }
}

const FREE: Limits = Limits { fps: 60, kbps: None };

#[test]
fn a_slow_link_is_filled_but_never_queued_up() {
    for (kbps, fps, delay_ms) in [(1000.0, 22.0, 120), (256.0, 9.5, 220), (20_000.0, 55.0, 90)] {
        let felt = Link::new(kbps, 80, FREE).settle();
        assert!(felt.fps >= fps && felt.delay_ms <= delay_ms, "{kbps}: {felt:?}");
        assert!(felt.kbps > 0.85 * kbps, "{kbps}: {felt:?}");
    }
}

#[test]
fn a_long_round_trip_costs_no_frames() {
    let mut link = Link::new(5000.0, 700, FREE);
    link.play(5);
    let felt = link.play(20);
    assert!(felt.fps >= 50.0 && felt.delay_ms <= 450, "{felt:?}");
}

#[test]
fn it_follows_a_link_that_changes() {
    let mut link = Link::new(10_000.0, 40, FREE);
    link.settle();
    (link.kbps, link.round_trip) = (500.0, Duration::from_millis(150));
    link.play(6);
    let felt = link.play(10);
    assert!(felt.delay_ms <= 250 && felt.kbps > 400.0, "{felt:?}");
    link.kbps = 10_000.0;
    assert!(link.settle().kbps > 8000.0);
}

#[test]
fn lost_replies_time_out() {
    for round_trip_ms in [40, 80] {
        let mut link = Link::new(1000.0, round_trip_ms, FREE);
        link.loss = 200;
        let felt = link.settle();
        assert!(felt.fps >= 18.0 && felt.kbps > 600.0 && felt.delay_ms <= 250, "{felt:?}");
    }
}

#[test]
fn a_terminal_that_never_answers_gets_whole_frames_by_the_clock() {
    let mut link = Link::new(1e6, 1, FREE);
    (link.loss, link.replies) = (1, VecDeque::new());
    let felt = link.settle();
    assert!(felt.fps > 29.0 && felt.kbps > 29.0 * WHOLE_FRAME as f64 / 125.0, "{felt:?}");
    assert_eq!(link.pacer.owed(link.now), None);
}

#[test]
fn the_players_ceilings_hold_on_a_link_that_looks_fast() {
    let felt = Link::new(1e6, 1, Limits { fps: 15, kbps: Some(700) }).settle();
    assert!((14.0..15.1).contains(&felt.fps) && (650.0..705.0).contains(&felt.kbps), "{felt:?}");
}
