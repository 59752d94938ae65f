//! Writes play as a script. It only ever appends, so what is written so far always plays.

use core::fmt::{self, Display, Write};

use super::{FORMAT, state_lines};
use crate::{Error, Journal, Machine, Passes, Setup, TICKS_PER_SECOND, World};

/// A recording being written: to a string, a file or a serial port.
///
/// It is the [`Journal`] of a world, and ticks that world through [`tick`](Self::tick). After
/// the first write that fails it writes no more, so that a recording never has a hole.
pub struct Recorder<W> {
    out: W,
    /// Ticks that are not written yet, since those in a row share a line.
    unwritten: u64,
    /// The tick at which a replay of all this will stand, if that is known.
    reached: Option<u64>,
    result: fmt::Result,
}

opaque_debug!(Recorder<W> where W: unwritten result);

impl<W: Write> Recorder<W> {
    /// Starts the recording of a world that is still empty.
    pub fn new(out: W, setup: &Setup) -> Self {
        let Setup { scene, size, seed, rules, without } = setup;
        let (scene, width, height) = (scene.name(), size.width, size.height);
        let mut recorder = Self::continued(out, 0);
        recorder.line(format_args!(
            "siltbox {FORMAT}\nscene {scene}\nsize {width} {height}\nseed {seed}\nrules {rules}"
        ));
        if *without != Passes::NONE {
            recorder.line(format_args!("without {without}"));
        }
        recorder.line(format_args!("recording"));
        recorder.reached = Some(0);
        recorder
    }

    /// Starts a recording in the middle of play, with the world's whole state.
    pub fn from_state(out: W, world: &World<'_>) -> Self {
        let mut recorder = Self::new(out, world.setup());
        recorder.result =
            recorder.result.and_then(|()| state_lines::write(&mut recorder.out, world));
        recorder.reached = Some(world.ticks());
        recorder.check(world);
        recorder
    }

    /// Goes on with a recording whose world is `unwritten` ticks past the last line of `out`.
    pub fn continued(out: W, unwritten: u64) -> Self {
        Self { out, unwritten, reached: None, result: Ok(()) }
    }

    /// Advances the world by a tick, and records that.
    pub fn tick(&mut self, world: &mut World<'_>, machine: &Machine<'_>) {
        world.tick(machine);
        self.ticked(world);
    }

    /// As [`World::run`], and records the commands and the ticks.
    pub fn run(
        &mut self,
        world: &mut World<'_>,
        lines: &str,
        machine: &Machine<'_>,
    ) -> Result<(), Error> {
        world.run_with(lines, self, |world, recorder| recorder.tick(world, machine))
    }

    /// Call after every tick that [`tick`](Self::tick) did not make. Once a second of game time it writes the hash.
    pub fn ticked(&mut self, world: &World<'_>) {
        self.unwritten += 1;
        self.reached = self.reached.map(|tick| tick + 1);
        if world.ticks().is_multiple_of(TICKS_PER_SECOND.into()) {
            self.check(world);
        }
    }

    /// Writes the ticks that have not been written yet.
    pub fn flush(&mut self) {
        let ticks = core::mem::take(&mut self.unwritten);
        if ticks > 0 {
            self.line(format_args!("tick {ticks}"));
        }
    }

    /// The ticks that have not been written yet.
    pub fn unwritten(&self) -> u64 {
        self.unwritten
    }

    /// Where the text goes.
    pub fn get_ref(&self) -> &W {
        &self.out
    }

    /// Where the text goes, for a caller that sends it on in pieces.
    pub fn get_mut(&mut self) -> &mut W {
        self.reached = None;
        &mut self.out
    }

    /// The ticks that the world has made and the recording lacks. A recorder cannot know, and
    /// says 0, if others may have written ticks: before it was [`continued`](Self::continued),
    /// through [`get_mut`](Self::get_mut), or as a command.
    pub fn missing_ticks(&self, world: &World<'_>) -> u64 {
        self.reached.map_or(0, |tick| world.ticks().saturating_sub(tick))
    }

    /// Closes the recording with the last hash and `end`. It fails if any write did, or if it has
    /// [`missing_ticks`](Self::missing_ticks) and so could never be replayed.
    pub fn finish(mut self, world: &World<'_>) -> Result<W, fmt::Error> {
        if self.missing_ticks(world) > 0 {
            return Err(fmt::Error);
        }
        self.check(world);
        self.line(format_args!("end"));
        self.result.map(|()| self.out)
    }

    fn check(&mut self, world: &World<'_>) {
        self.command(&format_args!("expect hash {:016x}", world.hash()));
    }

    fn line(&mut self, text: fmt::Arguments<'_>) {
        self.result = self.result.and_then(|()| writeln!(self.out, "{text}"));
    }
}

impl<W: Write> Journal for Recorder<W> {
    fn command(&mut self, command: &dyn Display) {
        self.flush();
        let mut out = Watched { out: &mut self.out, last: 0, may_tick: false };
        self.result = self.result.and_then(|()| writeln!(out, "{command}"));
        self.reached = self.reached.filter(|_| !out.may_tick);
    }
}

/// Passes text on, and notes the word `tick` in it: a program may write such lines itself.
struct Watched<'w, W> {
    out: &'w mut W,
    /// The last four bytes, in lower case.
    last: u32,
    may_tick: bool,
}

impl<W: Write> Write for Watched<'_, W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.last = self.last << 8 | u32::from(byte.to_ascii_lowercase());
            self.may_tick |= self.last == u32::from_be_bytes(*b"tick");
        }
        self.out.write_str(text)
    }
}
