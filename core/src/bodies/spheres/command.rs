//! The spheres' commands and their text. Each prints as the line that parses back to it.

use core::fmt;

use super::BroadPhase;
use super::scale::MAX_SPHERES;
use crate::bodies::Pair;
use crate::math::Decimal;
use crate::seats::SeatId;
use crate::text::{Found, Words, within};
use crate::{Error, Rgb};

pub const VERBS: &[&str] = &[
    "sphere",
    "fill",
    "emitter",
    "spray",
    "stop",
    "push",
    "pull",
    "release",
    "attractor",
    "gravity",
    "radius",
    "substeps",
    "broadphase",
    "palette",
    "colors",
    "clear",
];

/// The most spheres side by side that leave an emitter.
pub const MAX_ABREAST: usize = 64;

pub type Stops = heapless::Vec<Rgb, 8, u8>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command<'t> {
    /// A place and a velocity.
    Sphere(Pair, Pair),
    Fill(Amount),
    Emitter(Nozzle),
    Spray(Disc),
    Stop,
    Push(Disc, SeatId),
    Pull(Disc, SeatId),
    Release(SeatId),
    Attractor(Disc),
    Gravity(Pair),
    Radius(Decimal),
    Substeps(u32),
    BroadPhase(BroadPhase),
    /// How many spheres it takes to go through the colours, and the colours.
    Palette(Amount, Stops),
    /// The number of the first sphere, and six hex digits for it and for each that follows.
    Colors(u32, &'t str),
    Clear,
}

/// A number of spheres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Count(u32),
    /// Of a close packing of the whole world.
    Percent(Decimal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disc {
    pub centre: Pair,
    pub radius: Decimal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nozzle {
    pub at: Pair,
    pub velocity: Pair,
    pub amount: Amount,
    /// In cells.
    pub width: Decimal,
    /// How many degrees it swings to each side, and the seconds of a swing there and back.
    pub sweep: Pair,
}

impl Amount {
    fn parse(words: &mut Words<'_>) -> Result<Self, Error> {
        if !words.clone().next().is_some_and(|word| word.ends_with('%')) {
            return words.integer("number of spheres", 0..=MAX_SPHERES).map(Self::Count);
        }
        within("percentage", words.percent()?, Decimal::ZERO..=Decimal::whole(100))
            .map(Self::Percent)
    }

    pub fn of(self, room: u32) -> u32 {
        match self {
            Self::Count(count) => count,
            Self::Percent(percent) => ((percent.to_bits(16) * i64::from(room) / 100) >> 16) as u32,
        }
    }
}

impl Disc {
    fn parse(words: &mut Words<'_>) -> Result<Self, Error> {
        Ok(Self { centre: Pair::place(words)?, radius: words.span("radius")? })
    }
}

impl Nozzle {
    fn parse(words: &mut Words<'_>) -> Result<Self, Error> {
        let (at, velocity) = (Pair::place(words)?, Pair::vector(words, "velocity")?);
        let (amount, sweep) = (Amount::parse(words)?, Pair(Decimal::ZERO, Decimal::ONE));
        let mut nozzle = Self { at, velocity, amount, width: Decimal::ZERO, sweep };
        while let Some(option) = words.option(&["width", "sweep"])? {
            match option {
                "width" => nozzle.width = words.span("width")?,
                _ => nozzle.sweep = Pair(words.decimal("angle")?, words.decimal("period")?),
            }
        }
        Ok(nozzle)
    }
}

/// The colours in the text of [`Command::Colors`].
pub fn colors(digits: &str) -> impl ExactSizeIterator<Item = Rgb> {
    let value = |rgb, &digit: &u8| rgb << 4 | char::from(digit).to_digit(16).unwrap_or(0);
    digits.as_bytes().chunks_exact(6).map(move |digits| Rgb::hex(digits.iter().fold(0, value)))
}

impl<'t> Command<'t> {
    pub fn parse(verb: &str, words: &mut Words<'t>) -> Result<Self, Error> {
        Ok(match verb {
            "sphere" => {
                let (at, moving) = (Pair::place(words)?, words.option(&["velocity"])?);
                let velocity = moving.map(|what| Pair::vector(words, what)).transpose()?;
                Self::Sphere(at, velocity.unwrap_or_default())
            }
            "fill" => Self::Fill(Amount::parse(words)?),
            "emitter" => Self::Emitter(Nozzle::parse(words)?),
            "spray" => Self::Spray(Disc::parse(words)?),
            "stop" => Self::Stop,
            "push" => Self::Push(Disc::parse(words)?, SeatId::parse(words)?),
            "pull" => Self::Pull(Disc::parse(words)?, SeatId::parse(words)?),
            "release" => Self::Release(SeatId::parse(words)?),
            "attractor" => Self::Attractor(Disc::parse(words)?),
            "gravity" => Self::Gravity(Pair::vector(words, verb)?),
            "radius" => Self::Radius(words.span(verb)?),
            "substeps" => Self::Substeps(words.integer("number of substeps", 2..=64)?),
            "broadphase" => {
                let all = BroadPhase::ALL.into_iter();
                Self::BroadPhase(words.choose("broad phase", all, |phase| phase.name())?)
            }
            "palette" => {
                let (period, mut stops) = (Amount::parse(words)?, Stops::new());
                while stops.is_empty() || !words.is_empty() {
                    let full = |_| error!(Full, "a palette has at most 8 colours");
                    stops.push(words.color()?).map_err(full)?;
                }
                Self::Palette(period, stops)
            }
            "colors" => {
                let first = words.integer("number of the sphere", 0..=MAX_SPHERES)?;
                let digits = words.word("colours")?;
                if digits.len() % 6 != 0 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
                    let found = Found(digits);
                    return Err(error!(Syntax, "colours are six hex digits each, not {found}"));
                }
                Self::Colors(first, digits)
            }
            _ => Self::Clear,
        })
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => write!(f, "{count}"),
            Self::Percent(percent) => write!(f, "{percent}%"),
        }
    }
}

impl fmt::Display for Disc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.centre, self.radius)
    }
}

impl fmt::Display for Command<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sphere(at, velocity) if *velocity == Pair::default() => write!(f, "sphere {at}"),
            Self::Sphere(at, velocity) => write!(f, "sphere {at} velocity {velocity}"),
            Self::Fill(amount) => write!(f, "fill {amount}"),
            Self::Emitter(Nozzle { at, velocity, amount, width, sweep }) => {
                write!(f, "emitter {at} {velocity} {amount} width {width} sweep {sweep}")
            }
            Self::Spray(disc) => write!(f, "spray {disc}"),
            Self::Stop => f.write_str("stop"),
            Self::Push(disc, seat) => write!(f, "push {disc}{}", seat.suffix()),
            Self::Pull(disc, seat) => write!(f, "pull {disc}{}", seat.suffix()),
            Self::Release(seat) => write!(f, "release{}", seat.suffix()),
            Self::Attractor(disc) => write!(f, "attractor {disc}"),
            Self::Gravity(gravity) => write!(f, "gravity {gravity}"),
            Self::Radius(radius) => write!(f, "radius {radius}"),
            Self::Substeps(substeps) => write!(f, "substeps {substeps}"),
            Self::BroadPhase(phase) => write!(f, "broadphase {}", phase.name()),
            Self::Palette(period, stops) => {
                write!(f, "palette {period}")?;
                stops.iter().try_for_each(|color| write!(f, " {color}"))
            }
            Self::Colors(first, digits) => write!(f, "colors {first} \"{digits}\""),
            Self::Clear => f.write_str("clear"),
        }
    }
}
