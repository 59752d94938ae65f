//! A show being played: its world, controls, screen and clock, in one piece of storage.
//!
//! All that happens follows from the readings passed to [`Stage::update`], so the simulator
//! repeats a board's run pixel for pixel.

use core::fmt::{self, Display, Write};

use embedded_graphics::draw_target::DrawTarget;
use siltbox_core::play::{Controls, Input, Key, Options};
use siltbox_core::replay::{Player, Recorder, Text};
use siltbox_core::{Error, Journal, Machine, Storage, Vec2, World};

use crate::pace::Pace;
use crate::pad::{Action, Pad, Plumb};
use crate::screen::require;
use crate::{Buttons, Changes, DrawError, Ink, Screen, Show};

/// The milliseconds that a preset stays if nobody plays, and after somebody last did.
const PRESET_MILLIS: u32 = 20_000;
const PLAYED_MILLIS: u32 = 120_000;

/// The milliseconds between refreshes of the status bar: as fast as numbers can be read.
const STATUS_MILLIS: u32 = 250;

/// Below this speed, in per cent, the status bar says that the game is slowed.
const SLOW: u32 = 90;

/// Where the recording goes, if anywhere.
struct Tape<'a>(Option<Recorder<&'a mut dyn Write>>);

impl Journal for Tape<'_> {
    fn command(&mut self, command: &dyn Display) {
        if let Some(recorder) = &mut self.0 {
            recorder.command(command);
        }
    }
}

/// Plays a [`Show`]. Call [`update`](Self::update) and [`draw`](Self::draw) in turn.
pub struct Stage<'a> {
    world: World<'a>,
    controls: Controls,
    screen: Screen<'a>,
    /// The script, until it ends or the player takes over.
    script: Option<Player<Text<'a>>>,
    tape: Tape<'a>,
    pad: Pad,
    plumb: Plumb,
    pace: Pace,
    most_ticks: u32,
    /// The milliseconds until the next preset, and until the status bar is refreshed.
    idle: u32,
    status: u32,
    /// The presets that are still to come by themselves, the present one included.
    turns: usize,
}

impl<'a> Stage<'a> {
    /// Opens a show in at least [`Show::storage_words`] words, whose contents do not matter.
    pub fn new(show: &Show<'a>, words: &'a mut [u64]) -> Result<Self, Error> {
        Self::recording(show, words, None)
    }

    /// The same, with a recording written to `out` as play goes on, such as a serial port.
    /// [`finish`](Self::finish) closes it.
    pub fn recording(
        show: &Show<'a>,
        words: &'a mut [u64],
        out: Option<&'a mut dyn Write>,
    ) -> Result<Self, Error> {
        show.layout.check()?;
        require(words, show.storage_words())?;
        let (own, words) = words.split_at_mut(Screen::own_words(&show.layout));
        let (world, painter) =
            words.split_at_mut(World::storage_words(&show.setup, &show.capacity));
        let storage = [world, painter].map(|words| Storage::borrowed(words, show.capacity));
        Self::open(show, storage, own, out)
    }

    /// Opens a show without regard to its capacity. `words` is made as long as is needed.
    #[cfg(feature = "simulator")]
    #[doc(hidden)]
    pub fn on_heap(
        show: &Show<'a>,
        words: &'a mut std::vec::Vec<u64>,
        out: Option<&'a mut dyn Write>,
    ) -> Result<Self, Error> {
        show.layout.check()?;
        words.resize(Screen::own_words(&show.layout), 0);
        Self::open(show, [Storage::heap(), Storage::heap()], words, out)
    }

    #[inline(always)]
    fn open(
        show: &Show<'a>,
        [storage, painter]: [Storage<'a>; 2],
        own: &'a mut [u64],
        out: Option<&'a mut dyn Write>,
    ) -> Result<Self, Error> {
        let mut script = show.script.map(Player::new).transpose()?;
        let mut world = match &mut script {
            Some(script) => script.start(storage)?,
            None => World::new(show.setup, storage)?,
        };
        let mut tape = Tape(out.map(|out| match show.script {
            Some(text) if holds_state(text) => Recorder::from_state(out, &world),
            _ => Recorder::new(out, world.setup()),
        }));
        let presets = if script.is_some() { &[] } else { show.setup.scene.presets() };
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
            plumb: Plumb::default(),
            pace: Pace::new(),
            most_ticks: show.ticks,
            idle: PRESET_MILLIS,
            status: 0,
            turns: presets.len().max(1),
        })
    }

    /// The milliseconds to sleep before the next frame has a tick. `now` is the time in
    /// milliseconds, from any start; it may wrap around.
    pub fn wait(&self, now: u32) -> u32 {
        self.pace.wait(now)
    }

    /// Takes the reading of an accelerometer: which way is down, in g, along the panel's own x
    /// and y. A script that is still playing is not disturbed.
    pub fn tilt(&mut self, down: Vec2) {
        let (down, moved) = (self.screen.layout().rotation.undo(down), self.plumb.down.is_some());
        if self.script.is_none() && self.plumb.read(down) {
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
        self.status = self.status.saturating_sub(elapsed);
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
        if self.status == 0 {
            self.status = STATUS_MILLIS;
            let speed = self.pace.speed;
            let note = if speed < SLOW { format_args!("{speed}%") } else { format_args!("") };
            self.screen.set_status(&self.controls, &self.world, note);
        }
        Ok(())
    }

    fn act(&mut self, action: Action) {
        (self.idle, self.status) = (PLAYED_MILLIS, 0);
        match action {
            Action::Input(input) => {
                // Any key that may lead to a command takes over from a script.
                if input != Input::Key(Key::Char('v')) {
                    self.script = None;
                }
                self.controls.input(input, &mut self.world, &mut self.tape);
            }
            Action::ToggleBar => self.screen.toggle_status_bar(),
            Action::NextPreset => self.next_preset(),
            Action::Leave => self.turns = 0,
        }
    }

    fn next_preset(&mut self) {
        self.controls.next_preset(&mut self.world, &mut self.tape);
        // A preset sets gravity, so the next reading is news.
        (self.script, self.plumb, self.status) = (None, Plumb::default(), 0);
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
                (self.script, self.status) = (None, 0);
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
    pub fn draw<D: DrawTarget<Color: Ink>>(
        &mut self,
        display: &mut D,
    ) -> Result<(), DrawError<D::Error>> {
        self.screen.draw(&self.world, self.controls.view(), display)
    }

    /// What has changed, for a driver of one's own, with DMA or `async`.
    pub fn changes(&mut self) -> Result<Changes<'_, 'a, 'a>, Error> {
        self.screen.changes(&self.world, self.controls.view())
    }

    /// Sends the next frame whole, as after something else has drawn on the panel.
    pub fn forget(&mut self) {
        self.screen.forget();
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
    pub fn finish(&mut self) -> fmt::Result {
        self.tape.0.take().map_or(Ok(()), |recorder| recorder.finish(&self.world).map(drop))
    }
}

/// Whether a script starts from a saved state, and not from an empty world.
fn holds_state(script: &str) -> bool {
    let mut verbs = script.lines().filter_map(|line| line.split_whitespace().next());
    verbs.any(|verb| verb.eq_ignore_ascii_case("state"))
}
