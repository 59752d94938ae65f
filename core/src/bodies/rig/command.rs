//! The rig's commands. [`text`](super::text) reads and writes them.

use super::{Changes, Make, Pair, PartKind, Template};
use crate::math::Decimal;
use crate::seats::SeatId;

/// The first words of the rig's commands.
pub const VERBS: &[&str] = &[
    "particle",
    "wall",
    "spring",
    "beam",
    "hinge",
    "weld",
    "chain",
    "drive",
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

/// Parts go by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Particle(Pair, Launch),
    Wall(Pair, Pair, Make),
    /// With the places at which it is fixed to the two, unless those are their centres.
    Spring(u32, u32, Make, Option<[Pair; 2]>),
    Beam(Pair, Pair, Launch),
    Hinge(Joining),
    Chain(Chain, Launch),
    /// The share of their speed at which the motors run.
    Drive(Decimal),
    Lattice(Lattice, Launch),
    Template(Template, Changes),
    Set(Setting, Decimal),
    Pin(u32, bool),
    /// With its spin, if that changes too.
    Throw(u32, Pair, Option<Decimal>),
    Grab(u32, Pair, SeatId),
    Release(SeatId),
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
    /// In radians a second.
    pub spin: Option<Decimal>,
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

/// A hinge or a weld.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Joining {
    pub body: u32,
    /// `None` for the world.
    pub other: Option<u32>,
    pub at: Pair,
    pub make: Make,
    pub is_weld: bool,
    /// Whether its motor ignores `drive`.
    pub is_steady: bool,
    /// The cell that its motor takes its power from.
    pub terminal: Option<Pair>,
}

/// Beams from one place to another, each hinged to the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chain {
    pub places: [Pair; 2],
    pub links: u32,
    pub ends: [End; 2],
    /// How far its middle hangs below the straight line.
    pub sag: Decimal,
    /// Of its hinges.
    pub breaks: Option<Decimal>,
}

/// What the end of a chain is hinged to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum End {
    #[default]
    Free,
    World,
    Body(u32),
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
    /// The temperature that it gives new bodies, which the rig itself ignores.
    pub fn temperature(&self) -> Option<Decimal> {
        self.edit.launch()?.temperature
    }
}

impl Edit {
    /// How it starts the bodies that it makes.
    pub fn launch(&self) -> Option<&Launch> {
        match self {
            Self::Particle(_, launch)
            | Self::Lattice(_, launch)
            | Self::Beam(.., launch)
            | Self::Chain(_, launch) => Some(launch),
            _ => None,
        }
    }

    /// The first of its words that only rules 2 knows.
    pub(super) fn newer_word(&self) -> Option<&'static str> {
        let of_template = |template: Template| template.is_newer().then(|| template.stock().name);
        let of_make = |kind: PartKind, make: &Make| {
            let newer = make.changes.of(kind).find(|&(which, value)| which.needs_newer(value));
            let name = newer.map(|(it, _)| if it.is_newer() { it.name() } else { "mass auto" });
            make.template.and_then(of_template).or(name)
        };
        let of_launch = |launch: &Launch| {
            of_make(PartKind::Particle, &launch.make).or(launch.spin.map(|_| "spin"))
        };
        match self {
            Self::Particle(_, launch) => of_launch(launch),
            Self::Lattice(Lattice { link, brace, .. }, launch) => {
                (of_launch(launch)).or(link.and_then(of_template)).or(brace.and_then(of_template))
            }
            Self::Wall(.., make) => of_make(PartKind::Wall, make),
            Self::Spring(.., make, at) => of_make(PartKind::Spring, make).or(at.map(|_| "at")),
            &Self::Template(template, changes) => {
                of_make(template.stock().kind, &Make { template: Some(template), changes })
            }
            Self::Beam(..) => Some("beam"),
            Self::Hinge(joining) => Some(if joining.is_weld { "weld" } else { "hinge" }),
            Self::Chain(..) => Some("chain"),
            Self::Drive(_) => Some("drive"),
            Self::Throw(.., spin) => spin.map(|_| "spin"),
            Self::Delete(kind, _) => kind.is_newer().then(|| kind.name()),
            Self::Set(..) | Self::Pin(..) | Self::Grab(..) | Self::Release(_) => None,
        }
    }
}
