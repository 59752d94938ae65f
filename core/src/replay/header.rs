//! The lines that open a script. They come in any order, and all before the first command.

use core::fmt::Display;

use super::FORMAT;
use super::lines::{Lines, Numbered};
use crate::text::{Found, Words};
use crate::{Error, Passes, SceneKind, Setup, Size};

/// The first words of the header's lines.
pub const VERBS: [&str; 8] =
    ["siltbox", "scene", "size", "seed", "rules", "without", "recording", "snapshot"];

/// Given the name of a snapshot, returns its setup.
pub type OpenSnapshot<'o> = dyn FnMut(&str) -> Result<Setup, Error> + 'o;

/// A value and the line that stated it.
type Stated<T> = Option<(T, u32)>;

#[derive(Default)]
struct Header {
    versioned: bool,
    recorded: bool,
    scene: Stated<&'static str>,
    size: Stated<Size>,
    seed: Stated<u64>,
    rules: Stated<u32>,
    without: Stated<Passes>,
}

/// Reads the header, and leaves the first command for the next reader of `lines`.
pub fn read<L: Lines>(
    lines: &mut Numbered<L>,
    open: &mut OpenSnapshot<'_>,
) -> Result<Setup, Error> {
    let mut header = Header::default();
    while lines.advance()? {
        let (mut words, line) = (lines.words(), lines.number);
        match words.keyword("command", VERBS) {
            Ok(verb) => {
                header.take(verb, words, line, open).map_err(|error| error.on_line(line))?;
            }
            Err(_) => {
                header.require_scene(lines.words()).map_err(|error| error.on_line(line))?;
                lines.hold();
                break;
            }
        }
        lines.recorded = header.recorded;
    }
    header.setup(lines.number.max(1))
}

impl Header {
    fn take(
        &mut self,
        verb: &str,
        mut words: Words<'_>,
        line: u32,
        open: &mut OpenSnapshot<'_>,
    ) -> Result<(), Error> {
        match verb {
            "siltbox" => {
                let format = words.integer("format", 1..=u32::MAX)?;
                if format > FORMAT {
                    return Err(error!(
                        Unsupported,
                        "this file is `siltbox {format}`, a newer version than {FORMAT}: update siltbox"
                    ));
                }
                self.versioned = true;
            }
            "scene" => {
                let name = words.keyword("scene", SceneKind::NAMES.iter().copied())?;
                state(&mut self.scene, "scene", name, line)?;
            }
            "size" => {
                // The scene's own limit is checked when both are known.
                let mut side = |what| words.integer(what, 0..=u32::MAX);
                state(&mut self.size, "size", Size::new(side("width")?, side("height")?), line)?;
            }
            "seed" => state(&mut self.seed, "seed", words.integer("seed", 0..=u64::MAX)?, line)?,
            "rules" => {
                let rules = words.integer("version of the rules", 1..=u32::MAX)?;
                state(&mut self.rules, "version of the rules", rules, line)?;
            }
            "without" => self.leave_out(Passes::parse(&mut words)?, line)?,
            "recording" => self.recorded = true,
            _ => {
                words.clone().word("name of the snapshot")?;
                let setup = open(words.rest())?;
                state(&mut self.scene, "scene", setup.scene.name(), line)?;
                state(&mut self.size, "size", setup.size, line)?;
                state(&mut self.seed, "seed", setup.seed, line)?;
                self.leave_out(setup.without, line)?;
                return state(&mut self.rules, "version of the rules", setup.rules, line);
            }
        }
        words.finish()
    }

    fn leave_out(&mut self, passes: Passes, line: u32) -> Result<(), Error> {
        match self.without {
            Some((old, first)) if old != passes => Err(error!(
                Invalid,
                "other passes are left out here than on line {first}: name them all on one line"
            )),
            _ => {
                self.without = Some((passes, line));
                Ok(())
            }
        }
    }

    /// Refuses a first command that comes too early, or is a line of the header misspelt.
    fn require_scene(&self, words: Words<'_>) -> Result<(), Error> {
        let found = Found(words.clone().next().unwrap_or(""));
        match (self.versioned, self.scene) {
            (false, _) => Err(error!(Syntax, "a script starts with `siltbox 1`, not with {found}")),
            (true, None) => Err(words.slip("command", VERBS.into_iter()).unwrap_or_else(|| {
                error!(Syntax, "a line such as `scene sand` must come before {found}")
            })),
            (true, Some(_)) => Ok(()),
        }
    }

    fn setup(self, last_line: u32) -> Result<Setup, Error> {
        let missing = |line| error!(Syntax, "the script has no line {line}").on_line(last_line);
        if !self.versioned {
            return Err(missing("`siltbox 1`"));
        }
        let (name, line) = self.scene.ok_or_else(|| missing("such as `scene sand`"))?;
        let scene = name.parse().map_err(|error: Error| error.on_line(line))?;
        let mut setup = Setup::new(scene).with_seed(self.seed.map_or(0, |(seed, _)| seed));
        if let Some((rules, line)) = self.rules {
            setup.rules = rules;
            // A pass that this build lacks may yet be left out.
            let left_out = self.without.map_or(Passes::NONE, |_| setup.optional_passes());
            setup.without(left_out).check().map_err(|error| error.on_line(line))?;
        }
        if let Some((without, line)) = self.without {
            setup.without = without;
            setup.check().map_err(|error| error.on_line(line))?;
        }
        if let Some((size, line)) = self.size {
            setup.size = size;
            setup.check().map_err(|error| error.on_line(line))?;
        }
        Ok(setup)
    }
}

/// Takes a value, unless an earlier line stated another.
fn state<T: PartialEq + Display>(
    slot: &mut Stated<T>,
    what: &str,
    value: T,
    line: u32,
) -> Result<(), Error> {
    match slot {
        Some((old, first)) if *old != value => {
            Err(error!(Invalid, "the {what} is {value} here, but {old} on line {first}"))
        }
        _ => {
            *slot = Some((value, line));
            Ok(())
        }
    }
}
