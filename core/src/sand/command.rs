//! The sand's commands, and their lines of script.

use core::fmt;

#[cfg(feature = "rules-2")]
use super::elements::language::Definition;
use super::elements::{ElementId, Elements, Named};
use super::{Brush, Handling, Point, Shape};
#[cfg(feature = "workshop")]
use crate::bodies::rig;
use crate::math::Decimal;
use crate::seats::SeatId;
use crate::text::{Words, within};
use crate::{Error, Rgb, Size};

#[rustfmt::skip]
const OWN_VERBS: &[&str] = &[
    "rect", "scatter", "line", "triangle", "flood", "heat", "stir", "blow", "copy", "paste",
    "gravity", "clear", "hold", "drop", "stand", "carry", "toss",
    #[cfg(feature = "rules-2")]
    "toggle",
    #[cfg(feature = "rules-2")]
    "adjust",
    #[cfg(feature = "rules-2")]
    "element",
    #[cfg(feature = "rules-2")]
    "reaction",
    #[cfg(feature = "rules-2")]
    "redefine",
];

#[cfg(feature = "workshop")]
pub(super) const VERBS: &[&str] = joined!(OWN_VERBS, rig::VERBS);
#[cfg(not(feature = "workshop"))]
pub(super) const VERBS: &[&str] = OWN_VERBS;

/// How far outside the world a shape may reach, in cells.
const FAR: i32 = 100_000;

/// The widest brush of a script.
const WIDEST: i32 = 8192;

/// Which cells a paint may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Replacing {
    All,
    /// All but solids.
    Loose,
    Only(Named),
}

/// A colour of the cells' own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dye {
    /// The nearest of the palette.
    Color(Rgb),
    /// A hue that goes round with the ticks.
    Rainbow,
}

/// The new setting of a device.
#[cfg(feature = "rules-2")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Adjustment {
    Number(Decimal),
    Pouring(Named),
}

/// What goes into the cells of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Paint {
    pub element: Named,
    /// In °C; the element's own if absent.
    pub temperature: Option<Decimal>,
    /// The chance that a cell is painted; certain if absent.
    pub percent: Option<Decimal>,
    pub replacing: Replacing,
    /// What a tap pours.
    pub pouring: Option<Named>,
    /// Where a fan blows or a door opens, in degrees clockwise from the right.
    pub angle: Option<Decimal>,
    /// The number of any device that has one.
    pub setting: Option<Decimal>,
    pub color: Option<Dye>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command<'t> {
    Clear,
    Gravity([Decimal; 2]),
    Paint(Shape, Paint),
    /// Paints the cells of one element that are connected to this one.
    Flood(Point, Paint),
    /// Adds so many degrees along a line.
    Heat(Decimal, [Point; 2], Brush),
    /// Gives the liquids and powders along a line a velocity, in cells a second.
    Stir([Decimal; 2], [Point; 2], Brush),
    /// The same for the wind.
    Blow([Decimal; 2], [Point; 2], Brush),
    Handle(Handling),
    /// Flips the switch that has a cell here.
    #[cfg(feature = "rules-2")]
    Toggle(Point),
    #[cfg(feature = "rules-2")]
    Adjust(Point, Adjustment),
    /// With the number of its line, if that is known.
    #[cfg(feature = "rules-2")]
    Define(Definition<'t>, u32),
    /// The next so many definitions replace all of the world's own.
    #[cfg(feature = "rules-2")]
    Redefine(u16),
    #[cfg(not(feature = "rules-2"))]
    #[allow(dead_code, reason = "it only uses the lifetime")]
    Never(&'t core::convert::Infallible),
    Copy(Point, Size, SeatId),
    /// Puts the copy's top left corner here.
    Paste(Point, SeatId),
    #[cfg(feature = "workshop")]
    Rig(rig::Command),
}

impl Paint {
    pub const fn new(element: Named) -> Self {
        Self {
            element,
            temperature: None,
            percent: None,
            replacing: Replacing::All,
            pouring: None,
            angle: None,
            setting: None,
            color: None,
        }
    }

    /// Reads the optional parts, which for a line include those of its brush.
    fn with_options(
        mut self,
        elements: &Elements<'_>,
        words: &mut Words<'_>,
        mut brush: Option<&mut Brush>,
    ) -> Result<Self, Error> {
        let names = [
            "temp",
            "percent",
            "replacing",
            "pouring",
            "angle",
            "color",
            "setting",
            "size",
            "square",
        ];
        while let Some(option) = words.option(&names[..if brush.is_some() { 9 } else { 7 }])? {
            match (option, &mut brush) {
                ("temp", _) => self.temperature = Some(words.decimal("temperature")?),
                ("percent", _) => self.percent = Some(words.percent()?),
                ("pouring", _) => self.pouring = Some(element(elements, words)?),
                ("angle", _) => self.angle = Some(words.decimal("angle")?),
                ("setting", _) => self.setting = Some(words.decimal("setting")?),
                ("color", _) if words.skip("rainbow") => self.color = Some(Dye::Rainbow),
                ("color", _) => self.color = Some(Dye::Color(words.color()?)),
                ("size" | "square", Some(brush)) => brush_option(option, words, brush)?,
                _ => {
                    let choices = elements.ids().map(Some).chain([None]);
                    let name = |id: &Option<_>| id.map_or("loose", |id| elements.name(id));
                    let only = words.choose("element", choices, name)?;
                    self.replacing =
                        only.map_or(Replacing::Loose, |id| Replacing::Only(elements.named(id)));
                }
            }
        }
        Ok(self)
    }
}

pub(super) fn element(elements: &Elements<'_>, words: &mut Words<'_>) -> Result<Named, Error> {
    #[cfg(feature = "rules-2")]
    if let Some(word) = words.clone().next()
        && let Some(newer) = Elements::RULES_2.built_in.get(elements.rows.len()..)
        && newer.iter().any(|[name, _]| *name == word)
    {
        return Err(crate::setup::needs_rules(word, 2));
    }
    words.choose("element", elements.ids(), |&id| elements.name(id)).map(|id| elements.named(id))
}

/// The cell that a coordinate falls in.
fn whole(what: &str, value: Decimal, least: i32, most: i32) -> Result<i32, Error> {
    within(what, value, Decimal::whole(least)..=Decimal::whole(most))
        .map(|value| value.floor() as i32)
}

pub(super) fn point(words: &mut Words<'_>) -> Result<Point, Error> {
    Ok(Point {
        x: whole("x", words.across("x")?, -FAR, FAR)?,
        y: whole("y", words.down("y")?, -FAR, FAR)?,
    })
}

/// `X Y W H`. The far edges are rounded like the near ones, so rectangles in per cent tile.
pub(crate) fn rect(words: &mut Words<'_>) -> Result<(Point, Size), Error> {
    let (x, y) = (words.across("x")?, words.down("y")?);
    let corner = Point { x: whole("x", x, -FAR, FAR)?, y: whole("y", y, -FAR, FAR)? };
    let mut side =
        |what: &str, start: Decimal, read: fn(&mut Words<'_>, &str) -> Result<Decimal, Error>| {
            // In a tiny world, a side such as `50%-2` comes to nothing.
            let is_share = words.clone().next().is_some_and(|word| word.contains('%'));
            let length = read(words, what)?;
            let length = if is_share { length.max(Decimal::ZERO) } else { length };
            whole(what, length, 0, FAR)?;
            let end = Decimal::from_billionths(start.billionths() + length.billionths());
            Ok((end.floor() - start.floor()).min(FAR.into()) as u32)
        };
    let width = side("width", x, |words, what| words.across(what))?;
    Ok((corner, Size::new(width, side("height", y, |words, what| words.down(what))?)))
}

fn brush_option(option: &str, words: &mut Words<'_>, brush: &mut Brush) -> Result<(), Error> {
    match option {
        "square" => brush.square = true,
        _ => brush.size = whole("brush size", words.span("brush size")?, 0, WIDEST)?.max(1),
    }
    Ok(())
}

impl Brush {
    fn with_options(mut self, words: &mut Words<'_>) -> Result<Self, Error> {
        while let Some(option) = words.option(&["size", "square"])? {
            brush_option(option, words, &mut self)?;
        }
        Ok(self)
    }
}

impl<'t> Command<'t> {
    // Not inlined, so that its frame is off a chip's stack before the command is carried out.
    #[inline(never)]
    pub(super) fn parse(
        elements: &Elements<'_>,
        verb: &str,
        words: &mut Words<'t>,
    ) -> Result<Self, Error> {
        let mut brush = Brush { size: 1, square: false };
        Ok(match verb {
            "clear" => Self::Clear,
            "gravity" => {
                Self::Gravity([words.decimal("gravity's x")?, words.decimal("gravity's y")?])
            }
            "rect" | "scatter" => {
                let (mut paint, (corner, size)) =
                    (Paint::new(element(elements, words)?), rect(words)?);
                if verb == "scatter" {
                    paint.percent = Some(words.percent()?);
                    paint.replacing = Replacing::Only(elements.named(ElementId::AIR));
                }
                Self::Paint(Shape::Rect(corner, size), paint.with_options(elements, words, None)?)
            }
            "line" => {
                let (paint, from, to) =
                    (Paint::new(element(elements, words)?), point(words)?, point(words)?);
                let paint = paint.with_options(elements, words, Some(&mut brush))?;
                Self::Paint(Shape::Line(from, to, brush), paint)
            }
            "triangle" => {
                let paint = Paint::new(element(elements, words)?);
                let corners = [point(words)?, point(words)?, point(words)?];
                Self::Paint(Shape::Triangle(corners), paint.with_options(elements, words, None)?)
            }
            "flood" => {
                let paint = Paint::new(element(elements, words)?);
                Self::Flood(point(words)?, paint.with_options(elements, words, None)?)
            }
            "heat" => {
                let (degrees, ends) =
                    (words.decimal("number of degrees")?, [point(words)?, point(words)?]);
                Self::Heat(degrees, ends, brush.with_options(words)?)
            }
            "stir" | "blow" => {
                let ends = [point(words)?, point(words)?];
                let velocity = [words.decimal("velocity's x")?, words.decimal("velocity's y")?];
                let command = if verb == "stir" { Self::Stir } else { Self::Blow };
                command(velocity, ends, brush.with_options(words)?)
            }
            "hold" => Self::Handle(Handling::Hold(SeatId::parse(words)?)),
            "drop" => Self::Handle(Handling::Drop(SeatId::parse(words)?)),
            "stand" => Self::Handle(Handling::Stand),
            "carry" => Self::Handle(Handling::Carry(point(words)?, SeatId::parse(words)?)),
            "toss" => Self::Handle(Handling::parse_toss(words)?),
            #[cfg(feature = "rules-2")]
            "toggle" => Self::Toggle(point(words)?),
            #[cfg(feature = "rules-2")]
            "adjust" => {
                let (at, is_number) = (point(words)?, words.clone().decimal("setting").is_ok());
                Self::Adjust(
                    at,
                    match is_number || words.is_empty() {
                        true => Adjustment::Number(words.decimal("setting")?),
                        false => Adjustment::Pouring(element(elements, words)?),
                    },
                )
            }
            #[cfg(feature = "rules-2")]
            "element" | "reaction" => Self::Define(Definition::parse(verb, words)?, words.line),
            #[cfg(feature = "rules-2")]
            "redefine" => {
                let most = super::definitions::MOST_LINES as u16;
                Self::Redefine(words.integer("number of definitions", 0..=most)?)
            }
            "copy" => {
                let (corner, size) = rect(words)?;
                Self::Copy(corner, size, SeatId::parse(words)?)
            }
            #[cfg(feature = "workshop")]
            _ if verb != "paste" => Self::Rig(rig::Command::parse(verb, words)?),
            _ => Self::Paste(point(words)?, SeatId::parse(words)?),
        })
    }
}

impl fmt::Display for Command<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Clear => f.write_str("clear"),
            Self::Gravity([x, y]) => write!(f, "gravity {x} {y}"),
            Self::Paint(shape, paint @ Paint { element, .. }) => match shape {
                Shape::Rect(corner, Size { width, height }) => {
                    write!(f, "rect {element} {corner} {width} {height}{paint}")
                }
                Shape::Line(from, to, brush) => {
                    write!(f, "line {element} {from} {to}{brush}{paint}")
                }
                Shape::Triangle([a, b, c]) => write!(f, "triangle {element} {a} {b} {c}{paint}"),
            },
            Self::Flood(start, paint) => write!(f, "flood {} {start}{paint}", paint.element),
            Self::Heat(degrees, [from, to], brush) => {
                write!(f, "heat {degrees} {from} {to}{brush}")
            }
            Self::Stir([x, y], [from, to], brush) => write!(f, "stir {from} {to} {x} {y}{brush}"),
            Self::Blow([x, y], [from, to], brush) => write!(f, "blow {from} {to} {x} {y}{brush}"),
            Self::Handle(handling) => handling.fmt(f),
            #[cfg(feature = "rules-2")]
            Self::Toggle(at) => write!(f, "toggle {at}"),
            #[cfg(feature = "rules-2")]
            Self::Adjust(at, Adjustment::Number(value)) => write!(f, "adjust {at} {value}"),
            #[cfg(feature = "rules-2")]
            Self::Adjust(at, Adjustment::Pouring(element)) => write!(f, "adjust {at} {element}"),
            #[cfg(feature = "rules-2")]
            Self::Define(definition, _) => definition.fmt(f),
            #[cfg(feature = "rules-2")]
            Self::Redefine(lines) => write!(f, "redefine {lines}"),
            #[cfg(not(feature = "rules-2"))]
            Self::Never(never) => match *never {},
            Self::Copy(corner, Size { width, height }, seat) => {
                write!(f, "copy {corner} {width} {height}{}", seat.suffix())
            }
            Self::Paste(corner, seat) => write!(f, "paste {corner}{}", seat.suffix()),
            #[cfg(feature = "workshop")]
            Self::Rig(command) => command.fmt(f),
        }
    }
}

/// The optional parts, each after a space.
impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.temperature.map_or(Ok(()), |degrees| write!(f, " temp {degrees}"))?;
        self.percent.map_or(Ok(()), |percent| write!(f, " percent {percent}"))?;
        match self.replacing {
            Replacing::All => {}
            Replacing::Loose => f.write_str(" replacing loose")?,
            Replacing::Only(element) => write!(f, " replacing {element}")?,
        }
        self.pouring.map_or(Ok(()), |element| write!(f, " pouring {element}"))?;
        self.angle.map_or(Ok(()), |degrees| write!(f, " angle {degrees}"))?;
        self.setting.map_or(Ok(()), |value| write!(f, " setting {value}"))?;
        match self.color {
            None => Ok(()),
            Some(Dye::Color(color)) => write!(f, " color {color}"),
            Some(Dye::Rainbow) => f.write_str(" color rainbow"),
        }
    }
}

/// The optional parts, each after a space.
impl fmt::Display for Brush {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.size > 1 {
            write!(f, " size {}", self.size)?;
        }
        f.write_str(if self.square { " square" } else { "" })
    }
}
