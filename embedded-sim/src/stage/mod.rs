//! A show being played: its world, controls, screen and clock, in one piece of storage.
//!
//! All that happens follows from the readings passed to [`Stage::update`], so the simulator
//! repeats a board's run pixel for pixel.

mod input;
mod opening;

use core::fmt::{self, Write};

use embedded_graphics::draw_target::DrawTarget;
use siltbox_core::play::Controls;
#[cfg(all(feature = "sand", feature = "rules-2"))]
use siltbox_core::play::Hourglass;
use siltbox_core::replay::{Player, Text};
use siltbox_core::{Error, Machine, World};

use self::input::Finger;
use crate::idle::Idle;
use crate::pace::Pace;
use crate::pad::Pad;
use crate::palette::Palette;
use crate::status::Status;
use crate::tape::Tape;
use crate::tilt_filter::TiltFilter;
use crate::{Buttons, Changes, DrawError, Ink, Screen, Show};

/// Plays a [`Show`]. Call [`update`](Self::update) and [`draw`](Self::draw) in turn, as
/// the [crate's example](crate) does.
pub struct Stage<'a> {
    show: Show<'a>,
    world: World<'a>,
    controls: Controls,
    screen: Screen<'a>,
    /// The script, until it ends or the player takes over.
    script: Option<Player<Text<'a>>>,
    tape: Tape<'a>,
    pad: Pad,
    tilt_filter: TiltFilter,
    pace: Pace,
    status: Status,
    palette: Palette,
    finger: Finger,
    #[cfg(all(feature = "sand", feature = "rules-2"))]
    hourglass: Option<Hourglass>,
    idle: Idle,
    /// The presets that are still to come by themselves, the present one included.
    turns: usize,
}

impl<'a> Stage<'a> {
    /// Opens a show in at least [`Show::storage_words`] words, whose contents do not matter.
    ///
    /// # Errors
    ///
    /// If the words are too few, the layout is impossible, or the show's opening is refused.
    pub fn new(show: &Show<'a>, words: &'a mut [u64]) -> Result<Self, Error> {
        Self::recording(show, words, None)
    }

    /// The same, with a recording written to `out` as play goes on, such as a serial port.
    /// [`finish_recording`](Self::finish_recording) closes it.
    ///
    /// ```
    /// use embedded_graphics::pixelcolor::BinaryColor;
    /// use siltbox_embedded::{Buttons, Layout, SceneKind, Show, Stage};
    ///
    /// const SHOW: Show = Show::newest(SceneKind::Sand, Layout::new::<BinaryColor>(64, 32));
    /// let (mut words, mut serial) = ([0; SHOW.storage_words()], String::new());
    /// let mut stage = Stage::recording(&SHOW, &mut words, Some(&mut serial))?;
    /// stage.update(0, Buttons::empty())?;
    /// stage.finish_recording()?;
    /// drop(stage);
    /// assert!(serial.starts_with("siltbox 1\nscene sand\n") && serial.ends_with("end\n"));
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    pub fn recording(
        show: &Show<'a>,
        words: &'a mut [u64],
        out: Option<&'a mut dyn Write>,
    ) -> Result<Self, Error> {
        Self::open(show, words, out)
    }

    /// The milliseconds to sleep before the next frame has a tick. `now` is the time in
    /// milliseconds, from any start; it may wrap around.
    pub fn update_delay(&self, now: u32) -> u32 {
        self.pace.wait(now)
    }

    /// Acts on the buttons, and runs the ticks that are due by `now`.
    ///
    /// # Errors
    ///
    /// If a line of the script is refused or does not hold. The script ends there.
    pub fn update(&mut self, now: u32, buttons: Buttons) -> Result<(), Error> {
        let elapsed = self.pace.elapsed(now);
        // The last world of a show stays for its last frame, in case another show follows.
        let was_up = self.idle.is_up();
        if self.script.is_none() && self.millis_left().unwrap_or(0) == 0 {
            self.idle.pass(elapsed);
        }
        for action in self.pad.read(buttons | self.palette.buttons(), elapsed) {
            self.act(action);
        }
        if self.idle.is_up() && self.script.is_none() {
            self.turns = self.turns.saturating_sub(1);
            if self.turns > 0 || was_up {
                self.next_preset();
            }
        }
        for _ in 0..self.pace.frame(now, self.show.ticks) {
            if !self.tick()? {
                break;
            }
        }
        #[cfg(all(feature = "sand", feature = "rules-2"))]
        if let Some(hourglass) = &mut self.hourglass {
            hourglass.run(elapsed, &mut self.world, &mut self.tape)?;
        }
        self.refresh(elapsed);
        Ok(())
    }

    /// Brings the status bar and the palette up to date.
    fn refresh(&mut self, elapsed: u32) {
        let columns = self.screen.layout().bar_columns();
        if self.status.advance(elapsed) && columns > 0 {
            let line = match self.millis_left() {
                Some(millis) => self.status.countdown(millis, columns),
                None => self.status.refresh(&self.controls, &self.world, self.pace.speed, columns),
            };
            self.screen.set_status(line);
        }
        if self.palette.is_stale && self.palette.len() > 0 {
            let keys = self.screen.keys(self.palette.is_open());
            self.palette.refresh(&self.controls, &self.world, keys);
        }
    }

    /// In an hourglass, the milliseconds until its sand has run out.
    pub fn millis_left(&self) -> Option<u32> {
        cfg_select! {
            all(feature = "sand", feature = "rules-2") => { self.hourglass.as_ref().map(Hourglass::millis_left) }
            _ => { None }
        }
    }

    /// Returns false in place of the tick after the script's last.
    #[inline(never)]
    fn tick(&mut self) -> Result<bool, Error> {
        let Self { world, tape, .. } = self;
        if let Some(script) = &mut self.script {
            let ticked = script.tick(world, &Machine::SERIAL, tape);
            if !matches!(ticked, Ok(true)) {
                tape.expect_hash(world);
                self.end_script();
                return ticked;
            }
        } else {
            self.controls.before_tick(world, tape);
            world.tick(&Machine::SERIAL);
        }
        tape.ticked(world);
        self.tilt_filter.tick();
        Ok(true)
    }

    /// Sends what has changed to a display, each pixel once.
    ///
    /// # Errors
    ///
    /// If the display fails. The next frame then repairs the picture.
    pub fn draw<D: DrawTarget<Color: Ink>>(
        &mut self,
        display: &mut D,
    ) -> Result<(), DrawError<D::Error>> {
        self.screen.draw(&self.world, self.controls.view(), display)
    }

    /// What has changed, for a driver of one's own, with DMA or `async`.
    ///
    /// ```
    /// use embedded_graphics::pixelcolor::Rgb565;
    /// use siltbox_embedded::{Layout, SceneKind, Show, Stage};
    ///
    /// const SHOW: Show = Show::newest(SceneKind::Sand, Layout::new::<Rgb565>(64, 32));
    /// let (mut words, mut buffer, mut sent) = ([0; SHOW.storage_words()], [0; 64 * 2], 0);
    /// let mut stage = Stage::new(&SHOW, &mut words)?;
    /// let mut changes = stage.changes()?;
    /// while let Some(patch) = changes.next_patch() {
    ///     // Here the panel's window is set to `patch.area()`.
    ///     let mut rows = patch.rgb565();
    ///     while let Some(bytes) = rows.read(&mut buffer) {
    ///         sent += bytes.len();
    ///     }
    /// }
    /// assert_eq!(sent, 64 * 32 * 2);
    /// # Ok::<(), siltbox_embedded::Error>(())
    /// ```
    pub fn changes(&mut self) -> Result<Changes<'_, 'a, 'a>, Error> {
        self.screen.changes(&self.world, self.controls.view())
    }

    /// Sends the next frame whole, as after something else has drawn on the panel.
    pub fn invalidate(&mut self) {
        self.screen.invalidate();
    }

    /// The world, for reading.
    pub fn world(&self) -> &World<'a> {
        &self.world
    }

    /// Whether a script is playing and has lines left.
    pub fn is_scripted(&self) -> bool {
        self.script.is_some()
    }

    /// Whether it is time for the next show: every preset has had its turn, or the player has
    /// held [`Buttons::NEXT`]. A board with one show ignores this, and the presets go round. A world
    /// that [stays](Show::with_idle_seconds) is over only by that button.
    pub fn is_over(&self) -> bool {
        self.turns == 0
    }

    /// Closes the recording, if there is one. It fails if any write to it did.
    pub fn finish_recording(&mut self) -> fmt::Result {
        self.tape.finish(&self.world)
    }
}

impl fmt::Debug for Stage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Stage");
        fields.field("setup", self.world.setup()).field("ticks", &self.world.ticks());
        fields.finish_non_exhaustive()
    }
}
