//! The lines that place the things of rules 2: keys, locks, levers, traps, secrets, oil, and what
//! is thrown.

use core::fmt;

use super::Amount;
use super::ground::KeyColor;
use super::level::{MAX_SIDE, Thing, ThingKind};
use super::rules::MOST_THROWN;
use crate::Error;
use crate::nav::Cell;
use crate::text::Words;

/// By a trap's `variant`.
pub(super) const TRAPS: [&str; 2] = ["spikes", "darts"];

/// What a trap does unless its line says otherwise.
const TRAP_DAMAGE: Amount = Amount::whole(2);

pub(super) fn cell(words: &mut Words<'_>) -> Result<Cell, Error> {
    Ok(Cell::new(words.integer("x", 0..=u16::MAX)?, words.integer("y", 0..=u16::MAX)?))
}

impl Thing {
    pub(super) fn new(kind: ThingKind, cell: Cell) -> Self {
        Self { kind: kind as u8, cell, ..Self::default() }
    }

    pub(super) fn trap(variant: u8, cell: Cell) -> Self {
        Self { variant, damage: TRAP_DAMAGE, ..Self::new(ThingKind::Trap, cell) }
    }

    /// The door of a lever, or the width and the height of a patch of oil.
    pub(super) fn pair(&self) -> Cell {
        Cell::new(self.speed.0 as u16, (self.speed.0 >> 16) as u16)
    }

    pub(super) fn with_pair(self, Cell { x, y }: Cell) -> Self {
        Self { speed: Amount(u32::from(x) | u32::from(y) << 16), ..self }
    }

    pub(super) fn color(&self) -> KeyColor {
        KeyColor(self.variant)
    }

    pub(super) fn parse_fitting(kind: ThingKind, words: &mut Words<'_>) -> Result<Self, Error> {
        let variant = match kind {
            ThingKind::Key | ThingKind::Lock => {
                words.choose("colour", KeyColor::ALL.into_iter(), |color| color.name())?.0
            }
            ThingKind::Trap => words.choose("trap", (0..).zip(TRAPS), |trap| trap.1)?.0,
            _ => 0,
        };
        let thing = Self { variant, ..Self::new(kind, cell(words)?) };
        let side = |what, words: &mut Words<'_>| words.integer(what, 1..=MAX_SIDE as u16);
        Ok(match kind {
            ThingKind::Lever => {
                words.keyword("word before the door", ["opens"])?;
                thing.with_pair(cell(words)?)
            }
            ThingKind::Oil if words.is_empty() => thing.with_pair(Cell::new(1, 1)),
            ThingKind::Oil => {
                thing.with_pair(Cell::new(side("width", words)?, side("height", words)?))
            }
            ThingKind::Trap => match words.option(&["damage"])? {
                Some(what) => Self { damage: Amount::parse(what, words)?, ..thing },
                None => Self::trap(variant, thing.cell),
            },
            ThingKind::Knives | ThingKind::Torches => match words.option(&["count"])? {
                Some(what) => Self { variant: words.integer(what, 1..=MOST_THROWN)?, ..thing },
                None => Self { variant: 1, ..thing },
            },
            _ => thing,
        })
    }

    pub(super) fn write_fitting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, Cell { x, y }, pair) = (self.kind().verb(), self.cell, self.pair());
        match self.kind() {
            ThingKind::Key | ThingKind::Lock => {
                write!(f, "{verb} {} {x} {y}", self.color().name())
            }
            ThingKind::Lever => write!(f, "{verb} {x} {y} opens {} {}", pair.x, pair.y),
            ThingKind::Oil => write!(f, "{verb} {x} {y} {} {}", pair.x, pair.y),
            ThingKind::Trap => {
                let trap = TRAPS[usize::from(self.variant) % TRAPS.len()];
                write!(f, "{verb} {trap} {x} {y} damage {}", self.damage)
            }
            ThingKind::Knives | ThingKind::Torches => {
                write!(f, "{verb} {x} {y} count {}", self.variant)
            }
            _ => write!(f, "{verb} {x} {y}"),
        }
    }
}
