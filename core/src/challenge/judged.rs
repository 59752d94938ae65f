//! The move that a command of each scene amounts to in a challenge.
//!
//! Whatever is not named here is forbidden, so a new command is safe from the start.

use super::moves::{Move, forbidden};
use super::parts::{self};
use super::terms::Zone;
use crate::bodies::workshop::WorkshopCommand;
use crate::bodies::{Pair, Rig, Workshop};
use crate::math::{Decimal, Vec2};
use crate::sand::elements::ElementId;
use crate::sand::{Command, Handling, Paint, Point, Replacing, Sand, Shape};
use crate::scene::Scene;
use crate::text::Words;
use crate::{Error, Size, World};

/// One unit of `heat` or `cool` changes a cell by so many degrees.
const DEGREES: i64 = 25;

/// The tools of the sand besides its elements.
const SAND_TOOLS: [&str; 4] = ["erase", "heat", "cool", "switch"];

/// A scene whose commands a referee can judge.
pub(crate) trait Judged<'a>: Scene<'a> {
    fn as_move(&self, _command: &Self::Command<'_>) -> Result<Move<'_>, Error> {
        Err(forbidden())
    }

    fn parts(&self) -> Option<&Rig<'_>> {
        None
    }
}

#[cfg(feature = "spheres")]
impl<'a> Judged<'a> for crate::bodies::Spheres<'a> {}
#[cfg(feature = "dungeon")]
impl<'a> Judged<'a> for crate::dungeon::Dungeon<'a> {}
#[cfg(feature = "ocean")]
impl<'a> Judged<'a> for crate::ocean::Ocean<'a> {}

impl<'a> Judged<'a> for Workshop<'a> {
    fn as_move(&self, command: &WorkshopCommand) -> Result<Move<'_>, Error> {
        match command {
            WorkshopCommand::Clear => Err(forbidden()),
            WorkshopCommand::Gravity(Pair(x, y)) => tilt(self.gravity, [*x, *y]),
            WorkshopCommand::Rig(command) => parts::as_move(&self.rig, command, &|_| false),
        }
    }

    fn parts(&self) -> Option<&Rig<'_>> {
        Some(&self.rig)
    }
}

impl<'a> Judged<'a> for Sand<'a> {
    fn as_move(&self, command: &Command<'_>) -> Result<Move<'_>, Error> {
        match *command {
            Command::Paint(shape, paint) => painting(self, shape, paint),
            Command::Heat(degrees, [from, to], brush) => {
                let units = degrees
                    .billionths()
                    .unsigned_abs()
                    .div_ceil(Decimal::ONE.billionths() as u64 * DEGREES as u64);
                let (count, area) = extent(cells(Shape::Line(from, to, brush), self.size()));
                let tool = if degrees < Decimal::ZERO { "cool" } else { "heat" };
                Ok(Move::of(tool, count.saturating_mul(units as u32), area))
            }
            Command::Toggle(at) => Ok(Move::of("switch", 1, Some(Zone::of(at)))),
            Command::Gravity(gravity) => tilt(self.gravity().vector, gravity),
            Command::Handle(Handling::Hold(_) | Handling::Drop(_)) => Ok(Move::Free),
            Command::Rig(ref command) => {
                let is_anchor = |at: Vec2| {
                    let cell = self.element_at(at.x.to_num(), at.y.to_num());
                    cell.is_some_and(|(element, _)| self.definitions()[element].is_anchor)
                };
                parts::as_move(self.rig(), command, &is_anchor)
            }
            _ => Err(forbidden()),
        }
    }

    fn parts(&self) -> Option<&Rig<'_>> {
        Some(self.rig())
    }
}

/// Gravity may turn, but neither grow nor fade.
fn tilt(old: Vec2, [x, y]: [Decimal; 2]) -> Result<Move<'static>, Error> {
    let (old, new) = (old.length(), Vec2::new(x.to_cells(), y.to_cells()).length());
    if old.dist(new) <= old / 2000 { Ok(Move::of("tilt", 1, None)) } else { Err(forbidden()) }
}

fn cells(shape: Shape, world: Size) -> impl Iterator<Item = Point> {
    shape.spans(world).flat_map(|(x, rows)| rows.map(move |y| Point { x, y }))
}

fn extent(cells: impl Iterator<Item = Point>) -> (u32, Option<Zone>) {
    cells
        .map(Zone::of)
        .fold((0, None), |(count, area), cell| (count + 1, Some(cell.and(area.unwrap_or(cell)))))
}

/// An element goes only into air, as it comes. The eraser spares anchors.
fn painting<'w>(sand: &'w Sand<'_>, shape: Shape, paint: Paint) -> Result<Move<'w>, Error> {
    let Paint { element, replacing, angle, color, .. } = paint;
    if paint != (Paint { replacing, angle, color, ..Paint::new(element) }) {
        return Err(error!(
            Forbidden,
            "in a challenge, paint takes no `temp`, `percent`, `pouring` or `setting`"
        ));
    }
    let (elements, erases) = (sand.definitions(), element.id == ElementId::AIR);
    let under = |at: &Point| sand.element_at(at.x, at.y).map_or(ElementId::AIR, |cell| cell.0);
    let is_painted = |at: &Point| match replacing {
        Replacing::All => true,
        Replacing::Loose => elements[under(at)].is_loose(),
        Replacing::Only(only) => under(at) == only.id,
    };
    let painted = || cells(shape, sand.size()).filter(is_painted);
    let is_in_the_way = |at: &Point| {
        if erases { elements[under(at)].is_anchor } else { under(at) != ElementId::AIR }
    };
    if let Some(at) = painted().find(is_in_the_way) {
        let (name, Point { x, y }) = (elements.name(under(&at)), at);
        return Err(match erases {
            true => error!(Forbidden, "the {name} at {x} {y} cannot be erased"),
            false => error!(Forbidden, "{element} goes only into air, and at {x} {y} is {name}"),
        });
    }
    // Erased air counts too, or erasing would be a way to cool it for nothing.
    let (count, area) = extent(painted());
    Ok(Move::of(if erases { "erase" } else { elements.name(element.id) }, count, area))
}

/// Refuses a tool that the world does not have.
pub(super) fn check_tool(world: &World<'_>, tool: &str) -> Result<(), Error> {
    let elements = world.sand().map(Sand::definitions);
    let of_sand = elements.iter().flat_map(|elements| {
        let paints = elements.ids().filter(|&id| id != ElementId::AIR && !elements[id].is_hidden);
        SAND_TOOLS.into_iter().chain(paints.map(|id| elements.name(id)))
    });
    let tools = parts::tools().chain(["tilt"]).map(|tool| -> &str { tool }).chain(of_sand);
    Words::new(tool, Size::default()).choose("tool", tools, |tool| tool).map(drop)
}
