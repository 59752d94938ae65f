//! The ocean's commands, and their text.

use core::fmt;

use super::diver::{EDGE, MAX_TURN};
use super::{MAX_FISH, seabed};
use crate::Error;
use crate::math::Decimal;
use crate::text::{Words, within};

pub const VERBS: &[&str] =
    &["fish", "swim", "look", "turn", "boost", "autopilot", "place", "clear"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Replaces the fish with so many new ones.
    Fish(u32),
    /// Forward, right and up.
    Swim([Decimal; 3]),
    /// Yaw and pitch, in degrees.
    Look([Decimal; 2]),
    /// Yaw and pitch, in degrees a second.
    Turn([Decimal; 2]),
    Boost(bool),
    Autopilot(bool),
    /// Puts the diver at rest at x, y and z.
    Place([Decimal; 3]),
    /// Back to the start, with as many fish.
    Clear,
}

impl Command {
    pub fn parse(verb: &str, words: &mut Words<'_>) -> Result<Self, Error> {
        let mut switch = || words.keyword("setting", ["on", "off"]).map(|word| word == "on");
        Ok(match verb {
            "boost" => Self::Boost(switch()?),
            "autopilot" => Self::Autopilot(switch()?),
            "fish" => Self::Fish(words.integer("number of fish", 0..=MAX_FISH)?),
            "swim" => Self::Swim([
                bounded(words, "forward stroke", 1)?,
                bounded(words, "stroke to the right", 1)?,
                bounded(words, "upward stroke", 1)?,
            ]),
            "look" => Self::Look([words.decimal("yaw")?, bounded(words, "pitch", 90)?]),
            "turn" => Self::Turn([
                bounded(words, "rate of yaw", MAX_TURN)?,
                bounded(words, "rate of pitch", MAX_TURN)?,
            ]),
            "place" => Self::Place([
                bounded(words, "x", EDGE)?,
                bounded(words, "y", EDGE)?,
                words.decimal("z")?.clamp(Decimal::whole(seabed::DEEPEST), Decimal::ZERO),
            ]),
            _ => Self::Clear,
        })
    }
}

fn bounded(words: &mut Words<'_>, what: &str, most: i32) -> Result<Decimal, Error> {
    within(what, words.decimal(what)?, Decimal::whole(-most)..=Decimal::whole(most))
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let switch = |on: bool| if on { "on" } else { "off" };
        match *self {
            Self::Fish(count) => write!(f, "fish {count}"),
            Self::Swim([forward, right, up]) => write!(f, "swim {forward} {right} {up}"),
            Self::Look([yaw, pitch]) => write!(f, "look {yaw} {pitch}"),
            Self::Turn([yaw, pitch]) => write!(f, "turn {yaw} {pitch}"),
            Self::Boost(on) => write!(f, "boost {}", switch(on)),
            Self::Autopilot(on) => write!(f, "autopilot {}", switch(on)),
            Self::Place([x, y, z]) => write!(f, "place {x} {y} {z}"),
            Self::Clear => f.write_str("clear"),
        }
    }
}
