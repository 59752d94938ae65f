//! A show being played: its world, controls, screen and clock, in one piece of storage.
//!
//! All that happens follows from the readings passed to [`Stage::update`], so the simulator
//! repeats a board's run pixel for pixel.

use core::fmt::{self, Display, Write};

use embedded_graphics::draw_target::DrawTarget;
use siltbox_core::play::{Controls, Input, Key, Options};
use siltbox_core::replay::{Player, Recorder, Text};
use siltbox_core::{Error, Journal, Machine, World};

use crate::pace::Pace;
use crate::pad::{Action, Pad};
use crate::status::Status;
use crate::tilt_filter::TiltFilter;
use crate::{Buttons, Changes, DrawError, Ink, Screen, Show};

/// The milliseconds that a preset stays if nobody plays, and after somebody last did.
const PRESET_MILLIS: u32 = 20_000;
const PLAYED_MILLIS: u32 = 120_000;

/// Where the recording goes, if anywhere.
struct Tape<'a>(Option<Recorder<&'a mut dyn Write>>);

impl Journal for Tape<'_> {
    fn command(&mut self, command: &dyn Display) {
        if let Some(recorder) = &mut self.0 {
            recorder.command(command);
        }
    }
}

/// Plays a [`Show`]. Call [`update`](Self::update) and [`draw`](Self::draw) in turn, as
/// the [crate's example](crate) does.
pub struct Stage<'a> {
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
    most_ticks: u32,
    /// The milliseconds until the next preset.
    idle: u32,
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
        let ([storage, painter], own) = show.share(words)?;
        let mut script = show.script.map(Player::new).transpose()?;
        let has_state = script.as_ref().is_some_and(Player::has_state);
        let mut world = match &mut script {
            Some(script) => script.start(storage)?,
            None => World::new(show.setup, storage)?,
        };
        let mut tape = Tape(out.map(|out| match has_state {
            true => Recorder::from_state(out, &world),
            false => Recorder::new(out, world.setup()),
        }));
        let presets = if script.is_some() { &[] } else { show.setup.presets() };
        if let Some(first) = presets.first() {
            for line in show.opening.lines() {
                world.execute(line, &mut tape)?;
            }
            world.load_preset(first, &mut tape)?;
        }
        let mut options = Options::default();
        (options.releases, options.autopilot) = (true, script.is_none());
        Ok(Self {
            screen: Screen::in_storage(&show.setup, show.layout, painter, own)?,
            controls: Controls::new(&world, show.layout.picture(), options),
            world,
            script,
            tape,
            pad: Pad::new(),
            tilt_filter: TiltFilter::default(),
            pace: Pace::new(),
            most_ticks: show.ticks,
            idle: PRESET_MILLIS,
            status: Status::default(),
            turns: presets.len().max(1),
        })
    }

    /// The milliseconds to sleep before the next frame has a tick. `now` is the time in
    /// milliseconds, from any start; it may wrap around.
    pub fn update_delay(&self, now: u32) -> u32 {
        self.pace.wait(now)
    }

    /// Takes the reading of an accelerometer: how hard things are pulled along the panel's own x
    /// and y, in thousandths of g. Upright, that is `(0, 1000)`. A script that is still playing is
    /// not disturbed.
    pub fn tilt(&mut self, x: i32, y: i32) {
        let (down, moved) =
            (self.screen.layout().rotation.undo([x, y]), self.tilt_filter.has_settled());
        if self.script.is_none()
            && let Some(down) = self.tilt_filter.read(down)
        {
            self.controls.input(Input::Tilt(down), &mut self.world, &mut self.tape);
            self.idle = if moved { PLAYED_MILLIS } else { self.idle };
        }
    }

    /// Acts on the buttons, and runs the ticks that are due by `now`.
    ///
    /// # Errors
    ///
    /// If a line of the script is refused or does not hold. The script ends there.
    pub fn update(&mut self, now: u32, buttons: Buttons) -> Result<(), Error> {
        let elapsed = self.pace.elapsed(now);
        if self.script.is_none() {
            self.idle = self.idle.saturating_sub(elapsed);
        }
        for action in self.pad.read(buttons, elapsed) {
            self.act(action);
        }
        if self.idle == 0 {
            self.turns = self.turns.saturating_sub(1);
            self.idle = PRESET_MILLIS;
            self.next_preset();
        }
        for _ in 0..self.pace.frame(now, self.most_ticks) {
            if !self.tick()? {
                break;
            }
        }
        let columns = self.screen.layout().bar_columns();
        if self.status.advance(elapsed) && columns > 0 {
            let line = self.status.refresh(&self.controls, &self.world, self.pace.speed, columns);
            self.screen.set_status(line);
        }
        Ok(())
    }

    fn act(&mut self, action: Action) {
        self.idle = PLAYED_MILLIS;
        self.status.outdate();
        match action {
            Action::Input(input) => {
                // Any key that may lead to a command takes over from a script.
                self.script = None;
                self.controls.input(input, &mut self.world, &mut self.tape);
            }
            Action::NextView => {
                self.controls.look(Key::Char('v'), &self.world);
            }
            Action::ToggleBar => self.screen.toggle_status_bar(),
            Action::NextPreset => self.next_preset(),
            Action::Leave => self.turns = 0,
        }
    }

    fn next_preset(&mut self) {
        self.controls.next_preset(&mut self.world, &mut self.tape);
        // A preset sets gravity, so the next reading is news.
        (self.script, self.tilt_filter) = (None, TiltFilter::default());
        self.status.outdate();
    }

    /// Returns false in place of the tick after the script's last.
    #[inline(never)]
    fn tick(&mut self) -> Result<bool, Error> {
        let Self { world, tape, .. } = self;
        if let Some(script) = &mut self.script {
            let ticked = script.tick(world, &Machine::SERIAL, tape);
            if !matches!(ticked, Ok(true)) {
                if tape.0.is_some() {
                    tape.command(&format_args!("expect hash {:016x}", world.hash()));
                }
                self.script = None;
                self.status.outdate();
                return ticked;
            }
        } else {
            self.controls.before_tick(world, tape);
            world.tick(&Machine::SERIAL);
        }
        if let Some(recorder) = &mut tape.0 {
            recorder.ticked(world);
        }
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
    /// held [`Buttons::NEXT`]. A board with one show ignores this, and the presets go round.
    pub fn is_over(&self) -> bool {
        self.turns == 0
    }

    /// Closes the recording, if there is one. It fails if any write to it did.
    pub fn finish_recording(&mut self) -> fmt::Result {
        self.tape.0.take().map_or(Ok(()), |recorder| recorder.finish(&self.world).map(drop))
    }
}

impl fmt::Debug for Stage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Stage");
        fields.field("setup", self.world.setup()).field("ticks", &self.world.ticks());
        fields.finish_non_exhaustive()
    }
}
