//! Where a script's lines come from. Only one is held at a time, so any length streams.

use crate::text::{MAX_LINE, Words};
use crate::{Error, Size};

/// A script, a line at a time: text in flash, a file, a serial port.
pub trait Lines {
    /// Moves to the next line, or returns false at the end. Of a line that is longer than
    /// [`MAX_LINE`], any start that is longer too will do.
    fn advance(&mut self) -> Result<bool, Error>;

    /// The line moved to, with its `\n` if it has one. Empty at the end.
    fn current(&self) -> &str;
}

/// The lines of a script that is all in memory.
#[derive(Clone, Debug)]
pub struct Text<'t> {
    current: &'t str,
    rest: &'t str,
}

impl<'t> Text<'t> {
    pub(super) fn new(script: &'t str) -> Self {
        Self { current: "", rest: script }
    }
}

impl Lines for Text<'_> {
    fn advance(&mut self) -> Result<bool, Error> {
        let end = self.rest.find('\n').map_or(self.rest.len(), |end| end + 1);
        (self.current, self.rest) = self.rest.split_at(end);
        Ok(end > 0)
    }

    fn current(&self) -> &str {
        self.current
    }
}

/// Lines with their numbers, and a way to look at one before it is used.
pub(super) struct Numbered<L> {
    pub lines: L,
    /// Of the current line, from 1.
    pub number: u32,
    /// Whether `advance` is to stay on the current line once.
    held: bool,
    /// Whether a program wrote the lines, so that one without its end was cut off.
    pub recorded: bool,
}

impl<L: Lines> Numbered<L> {
    pub fn new(lines: L) -> Self {
        Self { lines, number: 0, held: false, recorded: false }
    }

    /// Moves to the next line that is not blank, or returns false at the end.
    pub fn advance(&mut self) -> Result<bool, Error> {
        if core::mem::take(&mut self.held) {
            return Ok(true);
        }
        loop {
            let number = self.number.saturating_add(1);
            if !self.lines.advance().map_err(|error| error.on_line(number))? {
                return Ok(false);
            }
            self.number = number;
            let line = self.lines.current();
            // What is left of a line may well be another command: `tick 6` of `tick 60`.
            let is_cut = self.recorded && !line.ends_with('\n') && !self.starts_with("end");
            if line.trim_end_matches(['\r', '\n']).len() > MAX_LINE {
                return Err(error!(Full, "a line may have {MAX_LINE} bytes").on_line(number));
            } else if !is_cut && !self.words().is_empty() {
                return Ok(true);
            }
        }
    }

    /// Leaves the current line for the next call of `advance`.
    pub fn hold(&mut self) {
        self.held = true;
    }

    pub fn is_held(&self) -> bool {
        self.held
    }

    /// The words of the current line.
    pub fn words(&self) -> Words<'_> {
        let line = self.lines.current();
        // A serial port may deliver zero bytes while its board starts.
        let line = if self.number == 1 { line.trim_start_matches('\0') } else { line };
        Words::new(line, Size::default())
    }

    pub fn starts_with(&self, verb: &str) -> bool {
        self.words().next().is_some_and(|word| word.eq_ignore_ascii_case(verb))
    }
}
