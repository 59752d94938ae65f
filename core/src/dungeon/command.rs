//! The dungeon's lines of script. Each command prints as the line that parses back to it.

use core::fmt;

use super::generate::DEEPEST;
use super::level::{Thing, ThingKind};
use super::looks::LOOKS;
use super::tactics::Tactics;
use super::{Amount, Look, Press, THEMES, fittings};
use crate::Error;
use crate::nav::{Cell, Filter};
use crate::text::{Found, Words};

pub(super) const VERBS: &[&str] = &[
    "press", "clear", "title", "floor", "row", "monster", "weapon", "heal", "sign", "start",
    "retry", "generate", "key", "lock", "lever", "trap", "secret", "oil", "knives", "torches",
];

/// Each way of moving, with its filter and the look of a monster that names none.
const MOVEMENTS: [(&str, Filter, u8); 3] = [
    ("walk", Filter::WALKER, Look::SLIME.0),
    ("fly", Filter::FLYER, Look::BAT.0),
    ("ghost", Filter::GHOST, Look::GHOST.0),
];

/// The options of each [`ThingKind`] that has a name. Those before `movement` or `look` are amounts,
/// and required.
const OPTIONS: [&[&str]; 4] = [
    &[
        "health",
        "strength",
        "attack-speed",
        "speed",
        "movement",
        "look",
        "shoots",
        "flees",
        "calls",
        "boss",
    ],
    &["damage", "attack-speed", "look"],
    &["healing", "look"],
    &[],
];

/// Texts are as written, with their escapes.
#[derive(Clone, Copy)]
pub(crate) enum Command<'t> {
    Press(Press),
    Clear,
    Title(&'t str),
    Floor {
        name: &'t str,
        theme: Option<u16>,
    },
    Row(&'t str),
    Place(&'t str, Thing),
    Start,
    Retry,
    /// Without a seed, it takes the world's.
    Generate {
        floors: u16,
        seed: Option<u64>,
    },
}

impl Thing {
    /// The amount that an option names.
    fn amount(&mut self, option: &str) -> Option<&mut Amount> {
        match option {
            "health" | "healing" => Some(&mut self.health),
            "strength" | "damage" => Some(&mut self.damage),
            "attack-speed" => Some(&mut self.attack_speed),
            "speed" => Some(&mut self.speed),
            _ => None,
        }
    }

    fn parse(kind: ThingKind, words: &mut Words<'_>) -> Result<Self, Error> {
        let mut thing = Self::new(kind, fittings::cell(words)?);
        let (mut movement, mut look, mut given) = (MOVEMENTS[0], None, [""; OPTIONS[0].len()]);
        let options = OPTIONS[kind as usize];
        while let Some(option) = if options.is_empty() { None } else { words.option(options)? } {
            given[options.iter().take_while(|&&other| other != option).count()] = option;
            match thing.amount(option) {
                Some(amount) => *amount = Amount::parse(option, words)?,
                None if option == "look" => {
                    look = Some(words.choose(option, Look::nameable(), |look| look.1.name)?.0);
                }
                None if let Some(tactic) = tactic(option) => thing.variant |= tactic.0,
                None => movement = words.choose(option, MOVEMENTS.into_iter(), |way| way.0)?,
            }
        }
        let missing = |option: &&&str| !given.contains(option) && thing.amount(option).is_some();
        if let Some(option) = options.iter().find(missing) {
            return Err(error!(Syntax, "`{}` needs `{option} N`", kind.verb()));
        }
        if thing.kind() == ThingKind::Monster && thing.health == Amount::ZERO {
            return Err(error!(Invalid, "a monster's health must be more than 0"));
        }
        let monster = match Tactics(thing.variant) {
            _ if movement.1 != Filter::WALKER => movement.2,
            Tactics::NONE => movement.2,
            tactics if tactics.has(Tactics::BOSS) => Look::DEMON.0,
            tactics if tactics.has(Tactics::SHOOTS) => Look::ARCHER.0,
            _ => Look::IMP.0,
        };
        let usual = [monster, Look::SWORD.0, Look::POTION.0, u8::MAX][kind as usize];
        Ok(Self { look: look.unwrap_or(usual), avoids: movement.1.0, ..thing })
    }
}

fn tactic(option: &str) -> Option<Tactics> {
    Tactics::NAMES.into_iter().find(|named| named.0 == option).map(|named| named.1)
}

fn text<'t>(what: &str, words: &mut Words<'t>) -> Result<&'t str, Error> {
    let text = words.name(what)?;
    if text.contains(|c: char| c == '"' || c.is_control()) {
        let found = Found(text);
        return Err(error!(
            Syntax,
            "the {what} {found} has a control code or a stray double quote"
        ));
    }
    Ok(text)
}

impl<'t> Command<'t> {
    pub fn parse(verb: &str, words: &mut Words<'t>) -> Result<Self, Error> {
        if let Some((kind, ..)) = ThingKind::ALL.into_iter().find(|kind| kind.1 == verb) {
            return Ok(match kind.is_fitting() {
                true => Self::Place("", Thing::parse_fitting(kind, words)?),
                false => Self::Place(text("name", words)?, Thing::parse(kind, words)?),
            });
        }
        Ok(match verb {
            "press" => Self::Press(words.choose("key", Press::ALL.into_iter(), |key| key.name())?),
            "title" => Self::Title(text("title", words)?),
            "floor" => {
                let name = text("name", words)?;
                let theme = words.option(&["theme"])?.map(|what| {
                    words
                        .choose(what, (0..).zip(THEMES.iter().copied()), |theme| theme.1)
                        .map(|theme| theme.0)
                });
                Self::Floor { name, theme: theme.transpose()? }
            }
            "row" => Self::Row(words.word("row, in double quotes,")?),
            "start" => Self::Start,
            "retry" => Self::Retry,
            "generate" => {
                let floors = words.integer("number of floors", 1..=DEEPEST)?;
                let seed = words.option(&["seed"])?.map(|what| words.integer(what, 0..=u64::MAX));
                Self::Generate { floors, seed: seed.transpose()? }
            }
            _ => Self::Clear,
        })
    }

    /// The first of its words that only rules 2 knows.
    pub fn newer_word(&self) -> Option<&'static str> {
        match self {
            Self::Press(key) => key.is_newer().then(|| key.name()),
            Self::Place(_, thing) => thing.newer_word(),
            Self::Generate { .. } => Some("generate"),
            _ => None,
        }
    }
}

impl fmt::Display for Command<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Press(key) => write!(f, "press {}", key.name()),
            Self::Clear => f.write_str("clear"),
            Self::Title(title) => write!(f, "title \"{title}\""),
            Self::Floor { name, theme } => {
                write!(f, "floor \"{name}\"")?;
                theme.map_or(Ok(()), |theme| write!(f, " theme {}", THEMES[usize::from(theme)]))
            }
            Self::Row(row) => write!(f, "row \"{row}\""),
            Self::Place(_, thing) if thing.kind().is_fitting() => thing.write_fitting(f),
            Self::Place(name, mut thing) => {
                let (kind, Cell { x, y }) = (thing.kind(), thing.cell);
                write!(f, "{} \"{name}\" {x} {y}", kind.verb())?;
                let tactics = Tactics(thing.variant);
                let movement = MOVEMENTS.iter().find(|way| way.1.0 == thing.avoids);
                OPTIONS[kind as usize].iter().try_for_each(|&option| match thing.amount(option) {
                    Some(amount) => write!(f, " {option} {amount}"),
                    None if option == "look" => {
                        write!(f, " look {}", LOOKS[usize::from(thing.look)].name)
                    }
                    None if let Some(tactic) = tactic(option) => {
                        if tactics.has(tactic) {
                            write!(f, " {option}")
                        } else {
                            Ok(())
                        }
                    }
                    None => movement.map_or(Ok(()), |way| write!(f, " movement {}", way.0)),
                })
            }
            Self::Start => f.write_str("start"),
            Self::Retry => f.write_str("retry"),
            Self::Generate { floors, seed } => {
                write!(f, "generate {floors}")?;
                seed.map_or(Ok(()), |seed| write!(f, " seed {seed}"))
            }
        }
    }
}
