//! The rig's commands as text. Each prints as the line that parses back to it.

use core::fmt;

use super::command::{Chain, End, Joining, Lattice};
use super::{
    Command, Edit, Launch, MAX_PARTICLES, Make, Pair, PartKind, Setting, Template, Trait, VERBS,
};
use crate::Error;
use crate::math::Decimal;
use crate::seats::SeatId;
use crate::text::Words;

/// The options of all that makes bodies.
const LAUNCH: &[&str] = &["from", "velocity", "jitter", "spin", "pinned", "temp"];

impl Command {
    /// Reads the arguments of one of [`VERBS`].
    pub fn parse(verb: &str, words: &mut Words<'_>) -> Result<Self, Error> {
        let fitted = verb == "fit";
        let others = VERBS.iter().copied().filter(|&verb| verb != "fit");
        let verb = if fitted { words.keyword("command", others)? } else { verb };
        Edit::parse(verb, words).map(|edit| Self { edit, fitted })
    }
}

fn number(words: &mut Words<'_>) -> Result<u32, Error> {
    words.integer("number of the part", 0..=u32::MAX)
}

fn places(words: &mut Words<'_>) -> Result<[Pair; 2], Error> {
    Ok([Pair::place(words)?, Pair::place(words)?])
}

/// Reads the number of a body, `world`, or also `free` if that `may_be_free`.
fn end(words: &mut Words<'_>, may_be_free: bool) -> Result<End, Error> {
    if words.clone().next().is_none_or(|word| !word.starts_with(char::is_alphabetic)) {
        return number(words).map(End::Body);
    }
    let names = &["world", "free"][..1 + usize::from(may_be_free)];
    let name = words.keyword("word in the place of a body's number", names.iter().copied())?;
    Ok(if name == "world" { End::World } else { End::Free })
}

impl Edit {
    fn parse(verb: &str, words: &mut Words<'_>) -> Result<Self, Error> {
        if let Some(setting) = Setting::ALL.into_iter().find(|setting| setting.name() == verb) {
            return words.decimal(verb).map(|value| Self::Set(setting, value));
        }
        Ok(match verb {
            "particle" => Self::Particle(
                Pair::place(words)?,
                Options::parse(words, PartKind::Particle, &[LAUNCH])?.launch,
            ),
            "wall" => {
                let [from, to] = places(words)?;
                Self::Wall(
                    from,
                    to,
                    Options::parse(words, PartKind::Wall, &[&["from"]])?.launch.make,
                )
            }
            "spring" => {
                let (a, b) = (number(words)?, number(words)?);
                let options = Options::parse(words, PartKind::Spring, &[&["from", "at"]])?;
                Self::Spring(a, b, options.launch.make, options.at)
            }
            "beam" => {
                let [from, to] = places(words)?;
                Self::Beam(from, to, Options::parse(words, PartKind::Beam, &[LAUNCH])?.launch)
            }
            "hinge" | "weld" => Self::Hinge(Joining::parse(words, verb == "weld")?),
            "chain" => {
                let places = places(words)?;
                let links = words.integer("number of links", 1..=MAX_PARTICLES as u32)?;
                let own = &["ends", "sag", "breaks"];
                let options = Options::parse(words, PartKind::Beam, &[LAUNCH, own])?;
                Self::Chain(Chain { places, links, ..options.chain }, options.launch)
            }
            "drive" => Self::Drive(words.decimal("share of their speed")?),
            "lattice" => {
                let corners = places(words)?;
                let columns = words.integer("number of columns", 1..=MAX_PARTICLES as u32)?;
                let rows = words.integer("number of rows", 1..=MAX_PARTICLES as u32)?;
                let own = &["staggered", "link", "brace"];
                let options = Options::parse(words, PartKind::Particle, &[LAUNCH, own])?;
                Self::Lattice(Lattice { corners, columns, rows, ..options.lattice }, options.launch)
            }
            "template" => {
                let template = Template::parse(words, None)?;
                let options = Options::parse(words, template.stock().kind, &[])?;
                Self::Template(template, options.launch.make.changes)
            }
            "pin" | "unpin" => Self::Pin(number(words)?, verb == "pin"),
            "throw" => {
                let (body, velocity) = (number(words)?, Pair::vector(words, "velocity")?);
                let spin = words.option(&["spin"])?.map(|_| words.decimal("spin"));
                Self::Throw(body, velocity, spin.transpose()?)
            }
            "grab" => Self::Grab(number(words)?, Pair::place(words)?, SeatId::parse(words)?),
            "delete" => {
                let kind =
                    words.choose("kind of part", PartKind::ALL.into_iter(), |kind| kind.name())?;
                Self::Delete(kind, number(words)?)
            }
            _ => Self::Release(SeatId::parse(words)?),
        })
    }
}

impl Joining {
    fn parse(words: &mut Words<'_>, is_weld: bool) -> Result<Self, Error> {
        let body = number(words)?;
        let other = if let End::Body(other) = end(words, false)? { Some(other) } else { None };
        let at = Pair::place(words)?;
        let own: &[&str] = if is_weld { &["from"] } else { &["from", "motor", "steady", "wired"] };
        let Options { launch, joining, .. } = Options::parse(words, PartKind::Hinge, &[own])?;
        Ok(Self { body, other, at, make: launch.make, is_weld, ..joining })
    }
}

/// All that the end of a line may say.
#[derive(Default)]
struct Options {
    launch: Launch,
    lattice: Lattice,
    joining: Joining,
    chain: Chain,
    at: Option<[Pair; 2]>,
}

impl Options {
    /// Reads the traits of a kind, and some `others`.
    fn parse(
        words: &mut Words<'_>,
        kind: PartKind,
        others: &[&[&'static str]],
    ) -> Result<Self, Error> {
        let mut options = Self::default();
        let traits = kind.traits().iter().map(|&which| (which.name(), Some(which)));
        let names = traits.chain(others.iter().copied().flatten().map(|&name| (name, None)));
        while !words.is_empty() {
            match words.choose("option", names.clone(), |(name, _)| name)? {
                (_, Some(which)) => options.change(which, words)?,
                (name, None) => options.read(name, kind, words)?,
            }
        }
        Ok(options)
    }

    fn change(&mut self, which: Trait, words: &mut Words<'_>) -> Result<(), Error> {
        self.launch.make.changes = self.launch.make.changes.with(which, which.parse(words)?);
        Ok(())
    }

    fn read(&mut self, name: &str, kind: PartKind, words: &mut Words<'_>) -> Result<(), Error> {
        let Self { launch, lattice, joining, chain, at } = self;
        match name {
            "from" => launch.make.template = Some(Template::parse(words, Some(kind))?),
            "velocity" => launch.velocity = Pair::vector(words, "velocity")?,
            "jitter" => launch.jitter = words.span("jitter")?,
            "spin" => launch.spin = Some(words.decimal("spin")?),
            "pinned" => launch.pinned = true,
            "temp" => launch.temperature = Some(words.decimal("temperature")?),
            "staggered" => lattice.staggered = true,
            "link" => lattice.link = Some(Template::parse(words, Some(PartKind::Spring))?),
            "brace" => lattice.brace = Some(Template::parse(words, Some(PartKind::Spring))?),
            "at" => *at = Some(places(words)?),
            "steady" => joining.is_steady = true,
            "wired" => joining.terminal = Some(Pair::place(words)?),
            "ends" => chain.ends = [end(words, true)?, end(words, true)?],
            "sag" => chain.sag = words.span("sag")?,
            "breaks" => chain.breaks = Some(Trait::Breaks.parse(words)?),
            _ => [Trait::Speed, Trait::Torque]
                .into_iter()
                .try_for_each(|it| self.change(it, words))?,
        }
        Ok(())
    }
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

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Free => f.write_str("free"),
            Self::World => f.write_str("world"),
            Self::Body(number) => number.fmt(f),
        }
    }
}

impl Launch {
    fn write(&self, kind: PartKind, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.make.show(kind))?;
        option(f, "velocity", Some(self.velocity).filter(|&given| given != Pair::default()))?;
        option(f, "jitter", Some(self.jitter).filter(|&given| given != Decimal::ZERO))?;
        option(f, "spin", self.spin)?;
        option(f, "temp", self.temperature)?;
        f.write_str(if self.pinned { " pinned" } else { "" })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.fitted { "fit " } else { "" })?;
        match self.edit {
            Edit::Particle(at, launch) => {
                write!(f, "particle {at}")?;
                launch.write(PartKind::Particle, f)
            }
            Edit::Wall(from, to, make) => {
                write!(f, "wall {from} {to}{}", make.show(PartKind::Wall))
            }
            Edit::Spring(a, b, make, at) => {
                write!(f, "spring {a} {b}{}", make.show(PartKind::Spring))?;
                at.map_or(Ok(()), |[from, to]| write!(f, " at {from} {to}"))
            }
            Edit::Beam(from, to, launch) => {
                write!(f, "beam {from} {to}")?;
                launch.write(PartKind::Beam, f)
            }
            Edit::Hinge(Joining { body, other, at, make, is_weld, is_steady, terminal }) => {
                let verb = if is_weld { "weld" } else { "hinge" };
                let other = other.map_or(End::World, End::Body);
                write!(f, "{verb} {body} {other} {at}{}", make.show(PartKind::Hinge))?;
                option(f, "wired", terminal)?;
                f.write_str(if is_steady { " steady" } else { "" })
            }
            Edit::Chain(Chain { places: [from, to], links, ends: [a, b], sag, breaks }, launch) => {
                write!(f, "chain {from} {to} {links} ends {a} {b}")?;
                option(f, "sag", Some(sag).filter(|&given| given != Decimal::ZERO))?;
                option(f, "breaks", breaks.map(|force| Trait::Breaks.show(force)))?;
                launch.write(PartKind::Beam, f)
            }
            Edit::Drive(share) => write!(f, "drive {share}"),
            Edit::Lattice(lattice, launch) => {
                let Lattice { corners: [from, to], columns, rows, .. } = lattice;
                write!(f, "lattice {from} {to} {columns} {rows}")?;
                launch.write(PartKind::Particle, f)?;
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
            Edit::Throw(number, velocity, spin) => {
                write!(f, "throw {number} {velocity}")?;
                option(f, "spin", spin)
            }
            Edit::Grab(number, to, seat) => write!(f, "grab {number} {to}{}", seat.suffix()),
            Edit::Release(seat) => write!(f, "release{}", seat.suffix()),
            Edit::Delete(kind, number) => write!(f, "delete {} {number}", kind.name()),
        }
    }
}
