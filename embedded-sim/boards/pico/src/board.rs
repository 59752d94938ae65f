//! The round of shows, and the frames of each.

use core::fmt::{Display, Write};

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::OutputPin;
use siltbox_embedded::{Buttons, Error, Programme, Show, Stage};

use crate::accelerometer::Accelerometer;
use crate::guard::{self, Task};
use crate::memory::Memory;
use crate::wiring::{self, Parts, Serial, Spare, report};
use crate::{Card, Panel};

/// What `make-uf2` has been told.
const SETTINGS: fn(&mut Programme<'_>) = include!(concat!(env!("OUT_DIR"), "/settings.rs"));

/// The milliseconds that a message stays on the panel, and that a step of one does which scrolls.
const MESSAGE_MILLIS: u32 = 8000;
const STEP_MILLIS: u32 = 50;

struct Board<P> {
    parts: Parts,
    panel: P,
}

/// Starts the chip, and plays for ever on the panel that `connect` makes. What `make-uf2` has been
/// told goes over the programme.
pub fn run<P: Panel>(mut programme: Programme<'_>, connect: impl FnOnce(Spare<'_>) -> P) -> ! {
    let (parts, mut serial, panel, mishap) = wiring::start(connect);
    let (mut board, memory) = (Board { parts, panel }, Memory::take());
    SETTINGS(&mut programme);
    let held = board.parts.keypad.read();
    let recording = held == Buttons::PEN;
    // A show that has failed would fail again.
    let mut skipped = mishap.as_ref().map_or(0, |mishap| {
        (mishap.show + usize::from(mishap.task != Task::Accelerometer)) % programme.shows().count()
    });
    if let Some(mishap) = mishap {
        board.tell(&mishap);
    } else if held != Buttons::empty() && !recording || board.panel.touch().is_some() {
        board.test();
    }
    loop {
        for (number, (_, show)) in programme.shows().enumerate().skip(core::mem::take(&mut skipped))
        {
            guard::begin_show(number);
            let played = show.and_then(|show| {
                board.play(&show, memory.lend(show.setup()), &mut serial, recording)
            });
            if let Err(error) = played {
                report(&error, &mut serial, &mut board.parts.lamp);
                board.tell(&error);
            }
        }
    }
}

impl<P: Panel> Board<P> {
    fn millis(&self) -> u32 {
        (self.parts.timer.get_counter().ticks() / 1000) as u32
    }

    fn wait(&mut self, millis: u32) {
        guard::begin(Task::Waiting);
        self.parts.timer.delay_ms(millis);
    }

    fn card(&mut self, card: Card<'_>) -> bool {
        guard::begin(Task::Panel);
        self.panel.card(card)
    }

    /// Shows a message for long enough to read it, or until a button is pressed.
    fn tell(&mut self, message: &dyn Display) {
        let (mut before, mut step) = (self.parts.keypad.read(), 0);
        if !P::SCROLLS {
            self.card(Card::Message(message));
        }
        while if P::SCROLLS {
            self.card(Card::Step(message, step))
        } else {
            step < MESSAGE_MILLIS / STEP_MILLIS
        } {
            self.wait(STEP_MILLIS);
            let held = self.parts.keypad.read();
            if !before.contains(held) {
                break;
            }
            (before, step) = (held, step + 1);
        }
    }

    /// Shows the test pattern until all buttons are up, and then one is down. A finger that comes
    /// down is shown where it is found.
    fn test(&mut self) {
        self.card(Card::TestPattern);
        for pressed in [false, true] {
            loop {
                let (is_down, finger) =
                    (self.parts.keypad.read() != Buttons::empty(), self.panel.touch());
                if is_down == pressed && (pressed || finger.is_none()) {
                    break;
                } else if let Some(finger) = finger.filter(|_| pressed) {
                    self.card(Card::Mark(finger));
                }
                self.wait(20);
            }
        }
    }

    #[inline(never)]
    fn play(
        &mut self,
        show: &Show<'_>,
        words: &mut [u64],
        serial: &mut Serial,
        recording: bool,
    ) -> Result<(), Error> {
        let (tape, mut notes) =
            if recording { (Some(serial as &mut dyn Write), None) } else { (None, Some(serial)) };
        let mut opened = Stage::recording(show, words, tape.map(|tape| tape as _));
        // Borrowed where it lies: moving a stage out would take its size of stack again.
        let stage = opened.as_mut().map_err(|error| error.clone())?;
        let mut known = None;
        while !stage.is_over() {
            self.wait(stage.update_delay(self.millis()));
            let Ok(()) = self.parts.busy.set_high();
            let result = self.frame(stage);
            let Ok(()) = self.parts.busy.set_low();
            result?;
            let trouble = self.panel.trouble();
            if let Some((trouble, serial)) = trouble.filter(|_| known.is_none()).zip(notes.as_mut())
            {
                report(&trouble, serial, &mut self.parts.lamp);
            }
            known = trouble;
            let Ok(()) =
                self.parts.lamp.set_state((trouble.is_some() && self.millis() & 256 == 0).into());
        }
        // A serial port takes any text.
        let _ = stage.finish_recording();
        Ok(())
    }

    fn frame(&mut self, stage: &mut Stage<'_>) -> Result<(), Error> {
        let now = self.millis();
        guard::begin(Task::Accelerometer);
        let down = self.parts.accelerometer.as_mut().and_then(Accelerometer::down);
        guard::begin(Task::World);
        down.into_iter().for_each(|(x, y)| stage.tilt(x, y));
        stage.touch(self.panel.touch());
        stage.update(now, self.parts.keypad.read())?;
        guard::begin(Task::Panel);
        self.panel.show(stage)
    }
}
