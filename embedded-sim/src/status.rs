//! What the status bar says: as much of a scene's interface as one line holds.
//!
//! Gauges and the tool in hand are at the left, and readings at the right. A message takes the
//! place of the tool and the readings, a row of it at a time.

use core::fmt::Arguments;

use siltbox_core::play::{Choice, Controls, Hud};
use siltbox_core::{Rgb, World};

use crate::bar::Line;
use crate::prose::Prose;

/// The characters that a gauge takes, and that lie between two readings.
const GAUGE: u32 = 5;
const GAP: usize = 2;

/// The milliseconds between refreshes: as fast as numbers can be read.
const REFRESH_MILLIS: u32 = 250;

/// The milliseconds for which one row of a message stays: time to read five words.
const ROW_MILLIS: u32 = 1500;

/// Below this speed, in per cent, the bar says that the game is slowed.
const SLOW: u32 = 90;

const LABEL: Rgb = Rgb::hex(0x90_98a8);
const NOTE: Rgb = Rgb::hex(0xff_c850);
const EMPTY_GAUGE: Rgb = Rgb::hex(0x28_2830);

#[derive(Default)]
pub(crate) struct Status {
    /// The milliseconds until the next refresh.
    fresh: u32,
    message: Prose,
    /// The milliseconds for which that has been shown. `None` once it has made way for a new tool.
    age: Option<u32>,
    tool: Option<&'static str>,
}

impl Status {
    /// Makes the next frame refresh the bar.
    pub fn outdate(&mut self) {
        self.fresh = 0;
    }

    /// Lets so many milliseconds pass, and returns whether a refresh is due.
    pub fn advance(&mut self, elapsed: u32) -> bool {
        self.fresh = self.fresh.saturating_sub(elapsed);
        self.age = self.age.map(|age| age.wrapping_add(elapsed));
        self.fresh == 0
    }

    /// The line of an hourglass: the time that is left, in the middle.
    pub fn countdown(&mut self, millis: u32, columns: usize) -> Line {
        self.fresh = REFRESH_MILLIS;
        let (seconds, mut time, mut line) = (millis.div_ceil(1000), Line::EMPTY, Line::EMPTY);
        match seconds {
            0 => time.add(NOTE, format_args!("Time is up")),
            _ => time.add(Rgb::WHITE, format_args!("{}:{:02}", seconds / 60, seconds % 60)),
        }
        line.resize(columns.saturating_sub(time.len()) / 2);
        line.append(&time);
        line
    }

    /// The line for a bar of so many columns, in a game that runs at `speed` per cent.
    #[inline(never)]
    pub fn refresh(
        &mut self,
        controls: &Controls,
        world: &World<'_>,
        speed: u32,
        columns: usize,
    ) -> Line {
        self.fresh = REFRESH_MILLIS;
        let mut first = First { gauges: Line::EMPTY, tool: None, message: Prose::default() };
        controls.hud(world, &mut first);
        let First { gauges: mut line, tool, message } = first;
        let name = tool.map(|tool| tool.name);
        let has_new_tool = core::mem::replace(&mut self.tool, name) != name;
        if message != self.message {
            (self.message, self.age) = (message, Some(0));
        } else if has_new_tool {
            self.age = None;
        }
        let rows = self.message.rows(columns.saturating_sub(line.len()));
        let turns = self.age.map(|age| (age / ROW_MILLIS) as usize);
        if let Some(turn) = turns.and_then(|turns| turns.checked_rem(rows.clone().count())) {
            rows.skip(turn).take(1).for_each(|row| line.add(NOTE, format_args!("{row}")));
            return line;
        }
        if let Some(Choice { name, color, .. }) = tool {
            line.add_block(color);
            line.add(Rgb::WHITE, format_args!(" {name}"));
        }
        let mut note = Line::EMPTY;
        if speed < SLOW {
            note.add(NOTE, format_args!("{:GAP$}{speed}%", ""));
        }
        let room = columns.saturating_sub(line.len() + note.len());
        let mut readings = Readings { line: Line::EMPTY, room, tool: name };
        controls.hud(world, &mut readings);
        readings.line.append(&note);
        line.resize(columns.saturating_sub(readings.line.len()));
        line.append(&readings.line);
        line
    }
}

/// Gathers what comes before any reading.
struct First {
    gauges: Line,
    tool: Option<Choice>,
    /// The newest message, or the banner.
    message: Prose,
}

impl Hud for First {
    /// A reading that is costly to work out would make a chip stutter.
    fn has_room(&self) -> bool {
        false
    }

    fn gauge(&mut self, _: &str, value: u32, full: u32, color: Rgb) {
        for part in 0..GAUGE {
            let lit = value.saturating_mul(GAUGE) > part.saturating_mul(full);
            self.gauges.add_block(if lit { color } else { EMPTY_GAUGE });
        }
        self.gauges.resize(self.gauges.len() + 1);
    }

    fn choice(&mut self, choice: Choice) {
        // The first group of a palette holds its tools.
        self.tool = self.tool.or(choice.selected.then_some(choice));
    }

    fn message(&mut self, text: Arguments<'_>) {
        self.message = Prose::new(text);
    }

    fn banner(&mut self, title: Arguments<'_>, text: Arguments<'_>) {
        self.message(format_args!("{title}\n{text}"));
    }
}

/// Gathers the readings that fit whole, since a number that is cut off would read as another.
struct Readings {
    line: Line,
    room: usize,
    /// The name of the tool, which is on the bar already.
    tool: Option<&'static str>,
}

impl Hud for Readings {
    fn has_room(&self) -> bool {
        false
    }

    fn reading(&mut self, label: &str, value: Arguments<'_>) {
        let start = self.line.len();
        self.line.resize(start + GAP);
        if !label.is_empty() && Some(label) != self.tool {
            self.line.add(LABEL, format_args!("{label} "));
        }
        self.line.add(Rgb::WHITE, value);
        let repeats = self.tool.is_some_and(|tool| self.line.spells(start + GAP, tool));
        if repeats || self.line.len() > self.room || self.line.is_full() {
            self.line.resize(start);
        }
    }
}
