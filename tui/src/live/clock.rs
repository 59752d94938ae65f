//! Says when ticks are due, and counts how many really ran.
//!
//! Time that the machine cannot make up is dropped: the game slows down, and never races.

use std::time::{Duration, Instant};

use siltbox_core::TICKS_PER_SECOND;

/// The speeds, in ticks a second. The last stands for as fast as possible.
const SPEEDS: [u32; 12] = [1, 2, 4, 8, 15, 30, TICKS_PER_SECOND, 120, 240, 480, 960, u32::MAX];
const NORMAL: usize = 6;

/// The most time that is made up after a hitch.
const CATCH_UP: Duration = Duration::from_millis(100);
/// A sleeping world gets its ticks in batches this far apart.
pub const DOZE: Duration = Duration::from_millis(250);
/// Fast ticks are batched by this much: nobody sees the ones in between.
const BATCH: Duration = Duration::from_millis(8);
/// Without time to spare, ticks get one part in so many of it.
const SHARE: u32 = 3;
/// The time over which ticks are counted.
const WINDOW: Duration = Duration::from_secs(1);

pub struct Clock {
    speed: usize,
    fastest: usize,
    paused: bool,
    /// When the next tick is due.
    due: Instant,
    /// When the ticks so far will have had no more than their [`SHARE`].
    rested: Instant,
    /// Since when ticks are being counted, and how many.
    count: (Instant, u32),
    measured: Option<u32>,
}

impl Clock {
    /// A clock at normal speed, which may or may not go `faster`. One that may not is on a shared
    /// machine, and also [rests](Self::rest_after).
    pub fn new(now: Instant, faster: bool) -> Self {
        let fastest = if faster { SPEEDS.len() - 1 } else { NORMAL };
        let (due, rested) = (now, now);
        Self { speed: NORMAL, fastest, paused: false, due, rested, count: (now, 0), measured: None }
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn pause(&mut self, paused: bool, now: Instant) {
        self.paused = paused;
        self.restart(now);
    }

    /// Goes so many speeds up or down.
    pub fn shift(&mut self, steps: isize, now: Instant) {
        self.speed = self.speed.saturating_add_signed(steps).min(self.fastest);
        self.restart(now);
    }

    /// Forgets the ticks that are owed.
    pub fn restart(&mut self, now: Instant) {
        (self.due, self.count, self.measured) = (now, (now, 0), None);
    }

    /// When to come back for ticks. While the world is `dozing` they are in no hurry.
    pub fn next(&self, now: Instant, dozing: bool) -> Option<Instant> {
        let rest = match SPEEDS[self.speed] {
            _ if dozing => DOZE,
            ..=TICKS_PER_SECOND | u32::MAX => Duration::ZERO,
            _ => BATCH,
        };
        (!self.paused).then(|| (self.due + rest).max(now))
    }

    /// Whether a tick is due. If so, it counts as run.
    pub fn take_tick(&mut self, now: Instant, dozing: bool) -> bool {
        let backlog = if dozing { CATCH_UP + DOZE } else { CATCH_UP };
        self.due = self.due.max(now.checked_sub(backlog).unwrap_or(now));
        if self.paused || self.due > now {
            return false;
        }
        let (since, ticks) = self.count;
        if now - since >= WINDOW && self.due - since >= WINDOW / 2 {
            // By the clock's own time, so that a batch does not make the figure jump.
            let rate = f64::from(ticks) / (self.due - since).as_secs_f64();
            (self.count, self.measured) = ((self.due, 0), Some(rate.round() as u32));
        }
        self.count.1 += 1;
        self.due += Duration::from_secs(1) / self.wanted(dozing);
        true
    }

    /// Hears when a tick began and ended. On a shared machine, a slow one puts off the next.
    pub fn rest_after(&mut self, start: Instant, end: Instant) {
        if self.fastest == NORMAL {
            let earliest = start.checked_sub(CATCH_UP).unwrap_or(start);
            self.rested = self.rested.max(earliest) + (end - start) * SHARE;
            self.due = self.due.max(self.rested);
        }
    }

    /// Racing through a sleeping world would only fill its recording.
    fn wanted(&self, dozing: bool) -> u32 {
        SPEEDS[if dozing { self.speed.min(SPEEDS.len() - 2) } else { self.speed }]
    }

    /// The ticks a second that really run.
    pub fn rate(&self) -> u32 {
        let wanted = Some(SPEEDS[self.speed]).filter(|&wanted| wanted < u32::MAX);
        if self.paused { 0 } else { self.measured.or(wanted).unwrap_or(self.wanted(true)) }
    }

    /// Whether the machine is clearly too slow for the speed.
    pub fn is_behind(&self) -> bool {
        let wanted = SPEEDS[self.speed];
        !self.paused && wanted < u32::MAX && self.rate() < wanted - wanted / 10
    }

    /// The speed against real time, unless it is normal.
    pub fn label(&self) -> Option<String> {
        match SPEEDS[self.speed] {
            TICKS_PER_SECOND => None,
            u32::MAX => Some("max".into()),
            speed @ ..TICKS_PER_SECOND => Some(format!("×1/{:.0}", 60.0 / f64::from(speed))),
            speed => Some(format!("×{}", speed / TICKS_PER_SECOND)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs for `seconds` on a machine whose ticks take `cost`. Returns the ticks and the wakings.
    fn run(
        clock: &mut Clock,
        now: &mut Instant,
        seconds: u64,
        cost: Duration,
        dozing: bool,
    ) -> (u32, u32) {
        let (end, mut ticks, mut wakings) = (*now + Duration::from_secs(seconds), 0, 0);
        while let Some(next) = clock.next(*now, dozing).filter(|&next| next < end) {
            (*now, wakings) = (next, wakings + 1);
            while *now < end && clock.take_tick(*now, dozing) {
                clock.rest_after(*now, *now + cost);
                (*now, ticks) = (*now + cost, ticks + 1);
            }
        }
        (ticks, wakings)
    }

    #[test]
    fn a_sleeping_world_keeps_its_time_with_four_wakings_a_second() {
        let mut now = Instant::now();
        let mut clock = Clock::new(now, true);
        let (ticks, wakings) = run(&mut clock, &mut now, 10, Duration::ZERO, true);
        assert!((585..=600).contains(&ticks) && wakings <= 40, "{ticks} in {wakings}");
        assert_eq!(clock.rate(), 60);
    }

    #[test]
    fn a_slow_machine_shows_it_and_does_not_race_afterwards() {
        let mut now = Instant::now();
        let mut clock = Clock::new(now, true);
        run(&mut clock, &mut now, 10, Duration::from_millis(50), false);
        assert_eq!((clock.rate(), clock.is_behind()), (20, true));
        now += Duration::from_secs(3600);
        let (ticks, _) = run(&mut clock, &mut now, 1, Duration::ZERO, false);
        assert!((60..=67).contains(&ticks), "{ticks}");
    }

    #[test]
    fn on_a_shared_machine_slow_ticks_get_a_third_of_the_time_and_quick_ones_all_they_need() {
        for (millis, expected) in [(20, 166..=170), (5, 598..=601)] {
            let mut now = Instant::now();
            let mut clock = Clock::new(now, false);
            let (ticks, _) = run(&mut clock, &mut now, 10, Duration::from_millis(millis), false);
            assert!(expected.contains(&ticks), "{ticks}");
            assert_eq!(clock.is_behind(), millis == 20);
        }
    }

    #[test]
    fn speeds_go_from_one_tick_a_second_to_all_that_the_machine_can_do() {
        let mut now = Instant::now();
        let mut clock = Clock::new(now, true);
        let cost = Duration::from_micros(100);
        clock.shift(-99, now);
        assert_eq!(run(&mut clock, &mut now, 5, cost, false).0, 5);
        clock.shift(99, now);
        assert_eq!(run(&mut clock, &mut now, 2, cost, false).0, 20_000);
    }
}
