//! The moves that make or delete parts of the rig. Every part has to be as its template makes it,
//! and every joint has to lie on what it joins.

use super::moves::Parts;
use super::moves::{Move, forbidden};
use super::terms::Zone;
use crate::Error;
use crate::bodies::rig::{Chain, Command, Edit, End, Joining, Launch, Make, PartKind, Template};
use crate::bodies::{Pair, Rig};
use crate::math::{Cells, Decimal, Vec2};

/// The tools that are not named as their templates are.
const RENAMED: [(&str, &str); 6] = [
    ("timber", "beam"),
    ("link", "rope"),
    ("axle", "hinge"),
    ("rivet", "weld"),
    ("motor", "motor"),
    ("wheel", "wheel"),
];

/// How far a joint may be from what it holds on to, in cells.
const SLACK: Cells = Cells::lit("2");

impl Parts {
    fn one(kind: PartKind, number: u32) -> Self {
        Self { kind: kind.listed(), first: number, count: 1 }
    }

    fn next(rig: &Rig<'_>, kind: PartKind) -> Self {
        Self::one(kind, rig.next_number(kind))
    }

    pub fn holds(self, other: Self) -> bool {
        self.kind == other.kind && other.first.wrapping_sub(self.first) < self.count
    }

    /// Whether any of them is still there.
    pub fn remains(self, rig: &Rig<'_>) -> bool {
        (0..self.count).any(|nth| place(rig, self.kind, self.first.wrapping_add(nth)).is_some())
    }
}

/// The tools that the palette names as their templates.
fn stock() -> impl Iterator<Item = &'static str> + Clone {
    Template::all().filter(|it| !it.is_newer()).map(|it| it.stock().name)
}

pub(super) fn tools() -> impl Iterator<Item = &'static str> + Clone {
    stock().chain(RENAMED.map(|tool| tool.1)).chain(["cut", "drive"])
}

/// The tool that makes a part in this way.
fn tool(make: Make) -> Result<&'static str, Error> {
    let template = make.template.filter(|&template| make == template.into()).ok_or_else(|| {
        error!(Forbidden, "in a challenge a part is made `from` a template, with no other option")
    })?;
    let name = template.stock().name;
    let renamed = RENAMED.into_iter().find(|tool| tool.0 == name).map(|tool| tool.1);
    renamed.or(stock().find(|&tool| tool == name)).ok_or_else(forbidden)
}

fn launched(launch: Launch) -> Result<&'static str, Error> {
    if launch == (Launch { make: launch.make, ..Launch::default() }) {
        tool(launch.make)
    } else {
        Err(forbidden())
    }
}

fn vector(Pair(x, y): Pair) -> Vec2 {
    Vec2::new(x.to_cells(), y.to_cells())
}

/// The middle of a part, if it is there.
fn place(rig: &Rig<'_>, kind: PartKind, number: u32) -> Option<Vec2> {
    let middle = |[a, b]: [Vec2; 2]| a + (b - a) * (Cells::ONE / 2);
    match kind {
        PartKind::Particle | PartKind::Beam => rig.particle(number).map(|it| it.position()),
        PartKind::Wall => {
            rig.walls().find(|it| it.label.number == number).map(|it| middle(it.ends()))
        }
        PartKind::Spring => {
            rig.springs().find(|it| it.spring.label.number == number).map(|it| middle(it.ends))
        }
        PartKind::Hinge => {
            rig.joints().find(|it| it.hinge.label.number == number).map(|it| it.place())
        }
    }
}

/// `is_anchor` says where the scene has something of its own that holds a joint.
pub(super) fn as_move(
    rig: &Rig<'_>,
    command: &Command,
    is_anchor: &dyn Fn(Vec2) -> bool,
) -> Result<Move<'static>, Error> {
    let holds = |end: End, at: Vec2| {
        let is_held = match end {
            End::Free => true,
            End::Body(number) => rig.particle(number).is_none_or(|it| it.distance(at) <= SLACK),
            End::World => is_anchor(at) || rig.walls().any(|wall| wall.distance(at) <= SLACK),
        };
        is_held
            .then_some(())
            .ok_or_else(|| error!(Forbidden, "a joint needs two parts there, or a part and a wall"))
    };
    let point = |tool, at: Vec2, kind| Move::Use {
        tool,
        amount: 1,
        area: Some(Zone::at(at)),
        makes: Some(Parts::next(rig, kind)),
    };
    let span = |tool, [from, to]: [Vec2; 2], makes| Move::Use {
        tool,
        amount: (to - from).length().saturating_round().to_num::<u32>().max(1),
        area: Some(Zone::at(from).and(Zone::at(to))),
        makes: Some(makes),
    };
    Ok(match command.edit {
        _ if command.fitted => return Err(forbidden()),
        Edit::Particle(at, launch) => point(launched(launch)?, vector(at), PartKind::Particle),
        Edit::Wall(from, to, make) => {
            span(tool(make)?, [from, to].map(vector), Parts::next(rig, PartKind::Wall))
        }
        Edit::Beam(from, to, launch) if launched(launch)? == "beam" => {
            span("beam", [from, to].map(vector), Parts::next(rig, PartKind::Beam))
        }
        Edit::Spring(a, b, make, at) => {
            let centre = |number| place(rig, PartKind::Particle, number).unwrap_or_default();
            let ends = at.map_or([centre(a), centre(b)], |places| places.map(vector));
            holds(End::Body(a), ends[0]).and(holds(End::Body(b), ends[1]))?;
            span(tool(make)?, ends, Parts::next(rig, PartKind::Spring))
        }
        Edit::Chain(chain @ Chain { breaks: None, .. }, launch) if launched(launch)? == "rope" => {
            let [from, to] = chain.places.map(vector);
            holds(chain.ends[0], from).and(holds(chain.ends[1], to))?;
            let length = (to - from).length();
            let is_usual = (Decimal::ZERO..=(length / 16).into()).contains(&chain.sag)
                && chain.links <= length.to_num::<u32>().max(1);
            is_usual.then_some(()).ok_or_else(forbidden)?;
            span(
                "rope",
                [from, to],
                Parts { count: chain.links, ..Parts::next(rig, PartKind::Beam) },
            )
        }
        Edit::Hinge(joining @ Joining { is_steady: false, terminal: None, .. }) => {
            let at = vector(joining.at);
            holds(End::Body(joining.body), at)
                .and(holds(joining.other.map_or(End::World, End::Body), at))?;
            match is_hub(rig, &joining) {
                true => Move::Use {
                    tool: "wheel",
                    amount: 0,
                    area: None,
                    makes: Some(Parts::next(rig, PartKind::Hinge)),
                },
                false if (tool(joining.make)? == "weld") != joining.is_weld => {
                    return Err(forbidden());
                }
                false => point(tool(joining.make)?, at, PartKind::Hinge),
            }
        }
        Edit::Drive(_) => Move::of("drive", 1, None),
        Edit::Delete(kind, number) => {
            let at = place(rig, kind, number).unwrap_or_default();
            Move::Remove(Parts::one(kind, number), Zone::at(at))
        }
        _ => return Err(forbidden()),
    })
}

/// Whether it is the motor that comes with a wheel: the first joint of the latest one, at its middle.
fn is_hub(rig: &Rig<'_>, joining: &Joining) -> bool {
    let hub = Template::named(if rig.is_among_cells() { "tractor" } else { "hub" });
    let is_joined = rig.joints().any(|joint| joint.body.label.number == joining.body);
    let is_new_wheel = rig.particle(joining.body).is_some_and(|it| {
        it.label.is_from(Template::named("wheel"))
            && (it.position() - vector(joining.at)).length() < 1
    });
    let is_latest = rig.next_number(PartKind::Particle).checked_sub(1) == Some(joining.body);
    joining.make == hub.into() && !joining.is_weld && is_new_wheel && is_latest && !is_joined
}
