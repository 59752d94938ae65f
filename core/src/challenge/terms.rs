//! The lines that set the terms of a challenge. Each prints as the line that parses back to it.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::{LATEST_DEADLINE, Score};
use crate::math::Vec2;
use crate::sand::{Point, command};
use crate::text::{Found, Words};
use crate::{Error, printable};

pub(crate) const VERBS: [&str; 11] = [
    "challenge",
    "brief",
    "hint",
    "allow",
    "goal",
    "keep",
    "steady",
    "deadline",
    "par",
    "build-first",
    "begin",
];

/// In characters.
const LONGEST_TEXT: usize = 400;
const LARGEST_AMOUNT: u32 = 1_000_000;

/// A box of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Zone {
    /// Its top left cell, and its bottom right one.
    pub first: Point,
    pub last: Point,
}

impl Zone {
    pub fn of(cell: Point) -> Self {
        Self { first: cell, last: cell }
    }

    /// The cell that a place is in.
    pub fn at(place: Vec2) -> Self {
        Self::of(Point { x: place.x.to_num(), y: place.y.to_num() })
    }

    /// The least that holds both.
    pub fn and(self, other: Self) -> Self {
        let first =
            Point { x: self.first.x.min(other.first.x), y: self.first.y.min(other.first.y) };
        Self {
            first,
            last: Point { x: self.last.x.max(other.last.x), y: self.last.y.max(other.last.y) },
        }
    }

    pub fn holds(self, other: Self) -> bool {
        self.and(other) == self
    }

    /// `X Y W H`
    pub fn parse(words: &mut Words<'_>) -> Result<Self, Error> {
        let (first, size) = command::rect(words)?;
        if size.area() == 0 {
            return Err(error!(Invalid, "a region of {size} has no cell"));
        }
        let last =
            Point { x: first.x + size.width as i32 - 1, y: first.y + size.height as i32 - 1 };
        Ok(Self { first, last })
    }
}

/// A tool, how much of it there is, and where it may be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Allowance {
    pub tool: String,
    pub amount: u32,
    /// The most that one move may take.
    pub each: u32,
    pub zone: Option<Zone>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Goal {
    pub label: String,
    /// The words that would follow `expect`.
    pub fact: String,
    /// Whether the challenge is lost as soon as it does not hold.
    pub is_kept: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Term {
    Title(String),
    Brief(String),
    Hint(String),
    Allow(Allowance),
    Goal(Goal),
    Steady(u32),
    Deadline(u32),
    Par(Score),
    BuildFirst,
}

/// A text for people, in double quotes unless it is one word.
fn text(what: &str, words: &mut Words<'_>) -> Result<String, Error> {
    let text = words.name(what)?;
    match text.chars().count() {
        _ if text.contains('"') => {
            Err(error!(Syntax, "the {what} {} has a stray double quote", Found(text)))
        }
        count if count > LONGEST_TEXT => {
            Err(error!(Full, "a {what} has up to {LONGEST_TEXT} characters, not {count}"))
        }
        _ => Ok(text.chars().map(|c| if c.is_whitespace() { ' ' } else { printable(c) }).collect()),
    }
}

/// A word as terms keep it, so that the way it was typed changes no hash.
fn plain(word: &str) -> Result<String, Error> {
    let is_plain = |c: char| {
        printable(c) == c
            && !c.is_whitespace()
            && !"#\"\u{201c}\u{201d}\u{201e}\u{feff}\u{200b}".contains(c)
    };
    match !word.is_empty() && word.len() <= LONGEST_TEXT && word.chars().all(is_plain) {
        true => Ok(word.to_ascii_lowercase()),
        false => Err(error!(Syntax, "found {} in the place of a plain word", Found(word))),
    }
}

impl Term {
    pub fn parse(verb: &str, words: &mut Words<'_>) -> Result<Self, Error> {
        let ticks = |words: &mut Words<'_>| words.integer("number of ticks", 1..=LATEST_DEADLINE);
        let term = match verb {
            "challenge" => Self::Title(text("title", words)?),
            "brief" => Self::Brief(text("brief", words)?),
            "hint" => Self::Hint(text("hint", words)?),
            "allow" => {
                let tool = plain(words.word("tool")?)?;
                let amount = words.integer("amount", 1..=LARGEST_AMOUNT)?;
                let (mut each, mut zone) = (amount, None);
                while let Some(option) = words.option(&["each", "in"])? {
                    match option {
                        "each" => each = words.integer("amount of one move", 1..=amount)?,
                        _ => zone = Some(Zone::parse(words)?),
                    }
                }
                Self::Allow(Allowance { tool, amount, each, zone })
            }
            "goal" | "keep" => {
                let label = text("label", words)?;
                words.skip("expect");
                let fact = core::iter::from_fn(|| words.next()).take(16).map(plain);
                let fact = fact.collect::<Result<Vec<_>, _>>()?.join(" ");
                Self::Goal(Goal { label, fact, is_kept: verb == "keep" })
            }
            "steady" => Self::Steady(ticks(words)?),
            "deadline" => Self::Deadline(ticks(words)?),
            "par" => {
                let material = words.integer("material", 0..=u32::MAX)?;
                Self::Par(Score { material, ticks: ticks(words)? })
            }
            _ => Self::BuildFirst,
        };
        words.finish().map(|()| term)
    }

    /// The same without what no verdict depends on, if anything is left. Only that is hashed, so
    /// better words or a new par leave all solutions valid.
    pub fn binding(&self) -> Option<Self> {
        match self {
            Self::Title(_) | Self::Brief(_) | Self::Hint(_) | Self::Par(_) => None,
            Self::Goal(goal) => Some(Self::Goal(Goal { label: String::new(), ..goal.clone() })),
            _ => Some(self.clone()),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Title(text) => write!(f, "challenge \"{text}\""),
            Self::Brief(text) => write!(f, "brief \"{text}\""),
            Self::Hint(text) => write!(f, "hint \"{text}\""),
            Self::Allow(Allowance { tool, amount, each, zone }) => {
                write!(f, "allow {tool} {amount}")?;
                if each < amount {
                    write!(f, " each {each}")?;
                }
                zone.map_or(Ok(()), |Zone { first, last }| {
                    write!(f, " in {first} {} {}", last.x - first.x + 1, last.y - first.y + 1)
                })
            }
            Self::Goal(Goal { label, fact, is_kept }) => {
                write!(f, "{} \"{label}\" {fact}", if *is_kept { "keep" } else { "goal" })
            }
            Self::Steady(ticks) => write!(f, "steady {ticks}"),
            Self::Deadline(ticks) => write!(f, "deadline {ticks}"),
            Self::Par(Score { material, ticks }) => write!(f, "par {material} {ticks}"),
            Self::BuildFirst => f.write_str("build-first"),
        }
    }
}
