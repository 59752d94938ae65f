//! How many ticks each frame gets, from a clock that the caller reads.
//!
//! A chip that falls behind slows the game: ticks that it had no time for are never made up.

/// Credit is counted in thousandths of a tick, so that a millisecond earns a whole number.
const TICK: u32 = 1000;

/// The milliseconds over which the speed is averaged.
const WINDOW: u32 = 1000;

pub(crate) struct Pace {
    /// The clock at the last frame.
    last: Option<u32>,
    /// Ticks a second.
    rate: u32,
    credit: u32,
    /// The milliseconds of this window so far, and the ticks that were run and were due in them.
    window: (u32, u32, u32),
    /// The share of its ticks that the last window got, in per cent.
    pub speed: u32,
}

impl Pace {
    pub fn new(rate: u32) -> Self {
        Self { last: None, rate, credit: 0, window: (0, 0, 0), speed: 100 }
    }

    /// The milliseconds since the last frame. The clock may wrap around.
    pub fn elapsed(&self, now: u32) -> u32 {
        self.last.map_or(0, |last| now.wrapping_sub(last))
    }

    /// The milliseconds until a tick is due.
    pub fn wait(&self, now: u32) -> u32 {
        TICK.saturating_sub(self.credit).div_ceil(self.rate).saturating_sub(self.elapsed(now))
    }

    /// Starts a frame, and returns its ticks: those that are due, up to `most`.
    pub fn frame(&mut self, now: u32, most: u32) -> u32 {
        let elapsed = self.elapsed(now).min(WINDOW);
        let (earned, credit) = (elapsed * self.rate, self.credit + elapsed * self.rate);
        // A loop that runs at the rate of the ticks is a millisecond early or late in turn. What is
        // then due beyond `most` waits for the next frame.
        let is_on_time =
            earned / TICK <= most && (earned / TICK < most || earned % TICK < TICK / 2);
        let waiting = u32::from(is_on_time && credit / TICK > most);
        let due = credit / TICK - waiting;
        let ticks = due.min(most);
        (self.last, self.credit) = (Some(now), credit % TICK + waiting * TICK);
        self.window = (self.window.0 + elapsed, self.window.1 + ticks, self.window.2 + due);
        if let (WINDOW.., run, due) = self.window {
            (self.speed, self.window) = (100 * run / due.max(1), (0, 0, 0));
        }
        ticks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fast_chip_gets_sixty_ticks_a_second_across_the_wrap_of_its_clock() {
        let (mut pace, start) = (Pace::new(60), u32::MAX - 3000);
        let mut now = start;
        assert_eq!(pace.frame(now, 4), 0);
        for _ in 0..600 {
            now = now.wrapping_add(pace.wait(now));
            assert_eq!(pace.frame(now, 4), 1);
        }
        assert_eq!((now.wrapping_sub(start), pace.speed), (10_000, 100));
    }

    #[test]
    fn a_loop_at_sixty_hertz_gets_a_tick_in_each_frame_however_its_clock_rounds() {
        for jitter in [0, 1, 3] {
            let mut pace = Pace::new(60);
            let ticks: u32 = (0..=600).map(|f| pace.frame(f * 50 / 3 + f % 2 * jitter, 1)).sum();
            assert!(ticks >= 599 && pace.speed >= 98, "{ticks} ticks at {}%", pace.speed);
        }
    }

    #[test]
    fn a_slow_chip_slows_the_game_and_builds_no_backlog() {
        let mut pace = Pace::new(60);
        assert_eq!(pace.frame(0, 1), 0);
        (1..=60).for_each(|frame| assert_eq!(pace.frame(frame * 50, 1), 1));
        assert_eq!(pace.speed, 33);
        assert_eq!(pace.frame(3017, 4), 1);
    }
}
