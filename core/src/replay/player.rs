//! Plays a script into a world. Every error names its line, and play can go on after one.

use super::header;
use super::lines::{Lines, Numbered, Text};
use super::state_lines;
use crate::world::needs_host;
use crate::{Error, Journal, Machine, Setup, Step, Storage, World};

/// How a script ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The hash of the last state.
    pub hash: u64,
    /// The tick of the last state.
    pub ticks: u64,
    /// How many expectations held. With none, nothing was verified.
    pub checks: u64,
    /// Whether it is a recording without its `end`.
    pub cut_off: bool,
}

/// A script whose header has been read.
pub struct Player<L> {
    lines: Numbered<L>,
    setup: Setup,
    /// What is left of the current `tick` line.
    owed: u64,
    checks: u64,
    /// The line of `end`.
    ended: Option<u32>,
    /// Whether the lines have run out.
    is_over: bool,
}

opaque_debug!(Player<L> where L: setup);

impl<'t> Player<Text<'t>> {
    /// Reads the header of a script that names no files.
    pub fn new(script: &'t str) -> Result<Self, Error> {
        Self::streaming(Text::new(script), &mut |_| Err(needs_host("snapshot")))
    }
}

impl<L: Lines> Player<L> {
    /// Reads the header from any source of lines. For a line `snapshot FILE`, `open` is given the
    /// name and returns the setup; the caller then plays into that world and skips
    /// [`start`](Self::start).
    pub fn streaming(
        lines: L,
        open: &mut dyn FnMut(&str) -> Result<Setup, Error>,
    ) -> Result<Self, Error> {
        let mut lines = Numbered::new(lines);
        let setup = header::read(&mut lines, open)?;
        Ok(Self { lines, setup, owed: 0, checks: 0, ended: None, is_over: false })
    }

    /// What the header says, from which follows the storage that the world needs.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Whether `state` lines come next, so that the world does not start empty.
    pub fn has_state(&self) -> bool {
        self.lines.is_held() && self.lines.starts_with("state")
    }

    /// The world that the script starts from: an empty one, or the state that it holds.
    pub fn start<'a>(&mut self, storage: Storage<'a>) -> Result<World<'a>, Error> {
        if self.has_state() && self.lines.advance()? {
            return state_lines::read(&mut self.lines, self.setup, storage);
        }
        World::new(self.setup, storage)
    }

    /// Carries out the commands up to the next tick, and that tick. Returns false at the end of
    /// the script. The journal hears the commands.
    pub fn tick(
        &mut self,
        world: &mut World<'_>,
        machine: &Machine<'_>,
        journal: &mut dyn Journal,
    ) -> Result<bool, Error> {
        loop {
            match self.step(world, journal)? {
                Step::Done | Step::Checked => {}
                Step::Include { verb, .. } => return Err(needs_host(verb).on_line(self.line())),
                Step::End => return Ok(false),
                Step::Ticks(_) => {
                    world.tick(machine);
                    return Ok(true);
                }
            }
        }
    }

    /// Plays the rest of the script.
    pub fn run(&mut self, world: &mut World<'_>, machine: &Machine<'_>) -> Result<Outcome, Error> {
        while self.tick(world, machine, &mut ())? {}
        Ok(self.outcome(world))
    }

    /// Carries out one line, for a host that ticks the world and reads files itself. Ticks are
    /// asked for one at a time, and [`Step::End`] comes when no line is left.
    pub fn step(
        &mut self,
        world: &mut World<'_>,
        journal: &mut dyn Journal,
    ) -> Result<Step<'_>, Error> {
        if self.owed > 0 {
            self.owed -= 1;
            return Ok(Step::Ticks(1));
        }
        if !self.lines.advance()? {
            // What a recording has lost is told by its missing `end`.
            if !self.awaits_end() && !core::mem::replace(&mut self.is_over, true) {
                world.check_whole()?;
            }
            return Ok(Step::End);
        }
        let line = self.lines.number;
        if let Some(end) = self.ended {
            return Err(error!(Syntax, "nothing may follow the `end` on line {end}").on_line(line));
        }
        // The world does not depend on it, so a command that someone put above it does no harm.
        if self.lines.starts_with("recording") {
            self.lines.recorded = true;
            return Ok(Step::Done);
        }
        let step = world.execute_numbered((line, self.lines.lines.current()), journal);
        Ok(match step.map_err(|error| self.explain(error).or_on_line(line))? {
            Step::Ticks(ticks) => {
                self.owed = ticks;
                Step::Done
            }
            Step::End => {
                self.ended = Some(line);
                Step::Done
            }
            step => {
                self.checks += u64::from(step == Step::Checked);
                step
            }
        })
    }

    /// Takes the ticks that are left of the current `tick` line, so that no step asks for them.
    pub fn take_ticks(&mut self) -> u64 {
        core::mem::take(&mut self.owed)
    }

    /// A world knows nothing of the header, so its word on such a line would mislead.
    fn explain(&self, error: Error) -> Error {
        let words = self.lines.words();
        let body = crate::world::verbs(self.setup.scene);
        if words.is_empty() || words.clone().keyword("command", body.clone()).is_ok() {
            return error;
        }
        let all = body.chain(header::VERBS).chain(["state"]);
        match words.clone().keyword("command", all.clone()) {
            Ok(verb) => error!(Syntax, "`{verb}` must come before the first command: move it up"),
            Err(_) => words.slip("command", all).unwrap_or(error),
        }
    }

    /// The number of the last line read, from 1.
    pub fn line(&self) -> u32 {
        self.lines.number
    }

    /// The source of the lines.
    pub fn lines(&self) -> &L {
        &self.lines.lines
    }

    /// The source of the lines, which the caller must leave on its current one.
    pub fn lines_mut(&mut self) -> &mut L {
        &mut self.lines.lines
    }

    /// Whether it is a recording whose `end` has not come yet.
    pub fn awaits_end(&self) -> bool {
        self.lines.recorded && self.ended.is_none()
    }

    /// Passes over lines without carrying them out, up to and including the first for which
    /// `found` holds. Returns false if there is none.
    pub fn skip(&mut self, mut found: impl FnMut(&str) -> bool) -> Result<bool, Error> {
        while self.lines.advance()? {
            if found(self.lines.lines.current()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// How the script ended, once it has.
    pub fn outcome(&self, world: &World<'_>) -> Outcome {
        Outcome {
            hash: world.hash(),
            ticks: world.ticks(),
            checks: self.checks,
            cut_off: self.awaits_end(),
        }
    }
}
