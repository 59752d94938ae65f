//! The rig's commands and their text. Each prints as the line that parses back to it.

use core::fmt;

use super::{Changes, MAX_PARTICLES, Make, Pair, PartKind, Template};
use crate::Error;
use crate::math::Decimal;
use crate::text::Words;

/// The first words of the rig's commands.
pub const VERBS: &[&str] = &[
    "particle",
    "wall",
    "spring",
    "lattice",
    "template",
    "restitution",
    "friction",
    "drag",
    "pin",
    "unpin",
    "throw",
    "grab",
    "release",
    "delete",
    "fit",
];

/// An edit, and the units that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command {
    pub edit: Edit,
    /// Whether lengths are those of the stage that `fit` scales to the world.
    pub fitted: bool,
}

/// Particles, walls and springs go by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Particle(Pair, Launch),
    Wall(Pair, Pair, Make),
    Spring(u32, u32, Make),
    Lattice(Lattice, Launch),
    Template(Template, Changes),
    Set(Setting, Decimal),
    Pin(u32, bool),
    Throw(u32, Pair),
    Grab(u32, Pair),
    Release,
    Delete(PartKind, u32),
}

/// A number that holds for the whole rig.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Restitution,
    Friction,
    Drag,
}

/// How new particles start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    pub make: Make,
    pub velocity: Pair,
    /// The most that is added to each part of the velocity, at random.
    pub jitter: Decimal,
    pub pinned: bool,
    /// In °C, for a scene that has heat.
    pub temperature: Option<Decimal>,
}

/// Rows of particles from one corner to the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lattice {
    pub corners: [Pair; 2],
    pub columns: u32,
    pub rows: u32,
    /// Whether odd rows lie between the columns, one particle short.
    pub staggered: bool,
    /// The springs between neighbours.
    pub link: Option<Template>,
    /// The springs across each square.
    pub brace: Option<Template>,
}

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        Self { edit, fitted: false }
    }
}

impl Setting {
    pub const ALL: [Self; 3] = [Self::Restitution, Self::Friction, Self::Drag];

    pub const fn name(self) -> &'static str {
        ["restitution", "friction", "drag"][self as usize]
    }
}

impl Command {
    /// Reads the arguments of one of [`VERBS`].
    pub fn parse(verb: &str, words: &mut Words<'_>) -> Result<Self, Error> {
        let fitted = verb == "fit";
        let others = VERBS.iter().copied().filter(|&verb| verb != "fit");
        let verb = if fitted { words.keyword("command", others)? } else { verb };
        Edit::parse(verb, words).map(|edit| Self { edit, fitted })
    }

    /// The temperature that it gives new particles, which the rig itself ignores.
    pub fn temperature(&self) -> Option<Decimal> {
        match self.edit {
            Edit::Particle(_, launch) | Edit::Lattice(_, launch) => launch.temperature,
            _ => None,
        }
    }
}

fn number(words: &mut Words<'_>) -> Result<u32, Error> {
    words.integer("number of the part", 0..=u32::MAX)
}

impl Edit {
    fn parse(verb: &str, words: &mut Words<'_>) -> Result<Self, Error> {
        if let Some(setting) = Setting::ALL.into_iter().find(|setting| setting.name() == verb) {
            return words.decimal(verb).map(|value| Self::Set(setting, value));
        }
        Ok(match verb {
            "particle" => Self::Particle(
                Pair::place(words)?,
                options(words, PartKind::Particle, &LAUNCH[..5])?.0,
            ),
            "wall" => {
                let (from, to) = (Pair::place(words)?, Pair::place(words)?);
                Self::Wall(from, to, options(words, PartKind::Wall, &["from"])?.0.make)
            }
            "spring" => {
                let (a, b) = (number(words)?, number(words)?);
                Self::Spring(a, b, options(words, PartKind::Spring, &["from"])?.0.make)
            }
            "lattice" => {
                let corners = [Pair::place(words)?, Pair::place(words)?];
                let columns = words.integer("number of columns", 1..=MAX_PARTICLES as u32)?;
                let rows = words.integer("number of rows", 1..=MAX_PARTICLES as u32)?;
                let (launch, lattice) = options(words, PartKind::Particle, &LAUNCH)?;
                Self::Lattice(Lattice { corners, columns, rows, ..lattice }, launch)
            }
            "template" => {
                let template = Template::parse(words, None)?;
                Self::Template(template, options(words, template.stock().kind, &[])?.0.make.changes)
            }
            "pin" | "unpin" => Self::Pin(number(words)?, verb == "pin"),
            "throw" => Self::Throw(number(words)?, Pair::vector(words, "velocity")?),
            "grab" => Self::Grab(number(words)?, Pair::place(words)?),
            "delete" => {
                let kind =
                    words.choose("kind of part", PartKind::ALL.into_iter(), |kind| kind.name())?;
                Self::Delete(kind, number(words)?)
            }
            _ => Self::Release,
        })
    }
}

/// The options of `particle`, then those that only `lattice` has.
const LAUNCH: [&str; 8] =
    ["from", "velocity", "jitter", "pinned", "temp", "staggered", "link", "brace"];

/// Reads the rest of a line: traits of a kind, and the `others` among [`LAUNCH`].
fn options(
    words: &mut Words<'_>,
    kind: PartKind,
    others: &[&'static str],
) -> Result<(Launch, Lattice), Error> {
    let (mut launch, mut lattice) = (Launch::default(), Lattice::default());
    let traits = kind.traits().iter().map(|&which| (which.name(), Some(which)));
    let names = traits.chain(others.iter().map(|&name| (name, None)));
    while !words.is_empty() {
        match words.choose("option", names.clone(), |(name, _)| name)? {
            (_, Some(which)) => {
                launch.make.changes = launch.make.changes.with(which, which.parse(words)?);
            }
            ("from", _) => launch.make.template = Some(Template::parse(words, Some(kind))?),
            ("velocity", _) => launch.velocity = Pair::vector(words, "velocity")?,
            ("jitter", _) => launch.jitter = words.span("jitter")?,
            ("pinned", _) => launch.pinned = true,
            ("temp", _) => launch.temperature = Some(words.decimal("temperature")?),
            ("staggered", _) => lattice.staggered = true,
            ("link", _) => lattice.link = Some(Template::parse(words, Some(PartKind::Spring))?),
            _ => lattice.brace = Some(Template::parse(words, Some(PartKind::Spring))?),
        }
    }
    Ok((launch, lattice))
}

fn option(f: &mut fmt::Formatter<'_>, name: &str, value: Option<impl fmt::Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {name} {value}"))
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.stock().name)
    }
}

impl Make {
    fn show(&self, kind: PartKind) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            option(f, "from", self.template)?;
            (self.changes.of(kind))
                .try_for_each(|(which, value)| option(f, which.name(), Some(which.show(value))))
        })
    }
}

impl fmt::Display for Launch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.make.show(PartKind::Particle).fmt(f)?;
        option(f, "velocity", Some(self.velocity).filter(|&given| given != Pair::default()))?;
        option(f, "jitter", Some(self.jitter).filter(|&given| given != Decimal::ZERO))?;
        option(f, "temp", self.temperature)?;
        f.write_str(if self.pinned { " pinned" } else { "" })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.fitted { "fit " } else { "" })?;
        match self.edit {
            Edit::Particle(at, launch) => write!(f, "particle {at}{launch}"),
            Edit::Wall(from, to, make) => {
                write!(f, "wall {from} {to}{}", make.show(PartKind::Wall))
            }
            Edit::Spring(a, b, make) => write!(f, "spring {a} {b}{}", make.show(PartKind::Spring)),
            Edit::Lattice(lattice, launch) => {
                let Lattice { corners: [from, to], columns, rows, .. } = lattice;
                write!(f, "lattice {from} {to} {columns} {rows}{launch}")?;
                option(f, "link", lattice.link)?;
                option(f, "brace", lattice.brace)?;
                f.write_str(if lattice.staggered { " staggered" } else { "" })
            }
            Edit::Template(template, changes) => {
                let make = Make { template: None, changes };
                write!(f, "template {template}{}", make.show(template.stock().kind))
            }
            Edit::Set(setting, value) => write!(f, "{} {value}", setting.name()),
            Edit::Pin(number, true) => write!(f, "pin {number}"),
            Edit::Pin(number, false) => write!(f, "unpin {number}"),
            Edit::Throw(number, velocity) => write!(f, "throw {number} {velocity}"),
            Edit::Grab(number, to) => write!(f, "grab {number} {to}"),
            Edit::Release => f.write_str("release"),
            Edit::Delete(kind, number) => write!(f, "delete {} {number}", kind.name()),
        }
    }
}
