//! The tools that join bodies: hinge, motor, weld and wheel.

use super::palette::Tool;
use super::pick::{self, Spot};
use super::{Bench, driving};
use crate::bodies::Rig;
use crate::bodies::rig::{
    Edit, Hinge, Joining, Joint, Launch, PartKind, Particle, Template, Trait,
};
use crate::math::{Cells, Decimal, Vec2};

pub(super) const AXLE: Template = Template::named("axle");
pub(super) const MOTOR: Template = Template::named("motor");
pub(super) const RIVET: Template = Template::named("rivet");
pub(super) const WHEEL: Template = Template::named("wheel");

/// The motor of a wheel. Its torque suits the weight of a cart under the scene's usual gravity.
pub(super) fn hub(rig: &Rig<'_>) -> Template {
    match rig.is_among_cells() {
        true => const { Template::named("tractor") },
        false => const { Template::named("hub") },
    }
}

/// Where a click would put a hinge.
pub(super) struct Site<'r> {
    pub place: Vec2,
    body: u32,
    other: Option<u32>,
    /// The hinge that is there already.
    taken: Option<&'r Hinge>,
}

impl<'r> Site<'r> {
    /// It is for the topmost body that is not yet joined there, so that more clicks join more.
    pub fn at(rig: &'r Rig<'_>, pen: Vec2, pixel: Cells) -> Option<Self> {
        let top = pick::body_at(rig, pen, pixel)?;
        let place = Spot::on(top, pen).place(rig)?;
        let is_there = |body: &&Particle| {
            let is_same_block = top.block().is_some() && body.block() == top.block();
            let is_hit = body.is_beam() && body.distance(pen) <= 0;
            body.label.number != top.label.number
                && !is_same_block
                && (is_hit || pick::gap(body, place) <= pixel)
        };
        let joint_of = |body: &Particle| {
            let is_it = |it: &Particle| it.label.number == body.label.number;
            pick::joints_at(rig, place, pixel)
                .filter(|(_, joint)| is_it(joint.body) || joint.other.is_some_and(is_it))
                .min_by_key(|&(distance, _)| distance)
                .map(|(_, joint)| joint)
        };
        let taken = joint_of(top);
        let others = rig.particles().filter(is_there);
        let others = others.filter(|body| taken.is_none() || joint_of(body).is_none());
        let other = pick::topmost(others, place, Cells::MAX).map(|body| body.label.number);
        let place = taken.map_or(place, |joint| pick::inside(rig, joint.place()));
        Some(match taken.filter(|_| other.is_none()) {
            Some(Joint { hinge, body, other }) => {
                let other = other.map(|it| it.label.number);
                Self { place, body: body.label.number, other, taken: Some(hinge) }
            }
            None => Self { place, body: top.label.number, other, taken: None },
        })
    }
}

/// Makes the joint of a tool, in the place of one of another kind. Gives its number.
pub(super) fn join(tool: Tool, pen: Vec2, pixel: Cells, bench: &mut dyn Bench) -> Option<u32> {
    let Some(Site { place, body, other, taken }) = Site::at(bench.rig(), pen, pixel) else {
        bench.tell("there is nothing to join here: click on a beam or a particle");
        return None;
    };
    let tool_of = |hinge: &Hinge| match () {
        () if hinge.is_weld() => Tool::Weld,
        () if hinge.has_motor() => Tool::Motor,
        () => Tool::Hinge,
    };
    let old = taken.map(|hinge| hinge.label.number);
    if taken.map(tool_of) == Some(tool) {
        return old;
    }
    let template = match tool {
        Tool::Motor => MOTOR,
        Tool::Weld => RIVET,
        _ => AXLE,
    };
    if tool == Tool::Motor && bench.rig().drive() == Decimal::ZERO {
        driving::tell_keys(bench);
    }
    let (at, make, is_weld) = (place.into(), template.into(), tool == Tool::Weld);
    replace(old, Joining { body, other, at, make, is_weld, ..Joining::default() }, bench)
}

/// Makes a motor take its power from a cell. The wire alone then rules it, and not `drive`.
pub(super) fn wire(motor: u32, terminal: Vec2, bench: &mut dyn Bench) {
    let rig = bench.rig();
    let Some(joint) = rig.joints().find(|joint| joint.hinge.label.number == motor) else { return };
    let (at, terminal) = (pick::inside(rig, joint.place()).into(), Some(terminal.into()));
    let wired = Joining { at, terminal, is_steady: true, ..rig.joining(&joint) };
    replace(Some(motor), wired, bench);
}

/// The old hinge stays if the new one is refused.
fn replace(old: Option<u32>, new: Joining, bench: &mut dyn Bench) -> Option<u32> {
    let number = bench.make(PartKind::Hinge, Edit::Hinge(new))?;
    if let Some(old) = old {
        bench.edit(Edit::Delete(PartKind::Hinge, old));
    }
    Some(number)
}

/// The beam that a wheel at the pen would touch, and the place of its axle on that.
pub(super) fn axle(rig: &Rig<'_>, pen: Vec2) -> Option<(u32, Vec2)> {
    let radius = rig.template(WHEEL).get(Trait::Radius).to_cells();
    let beam = pick::topmost(rig.particles().filter(|it| it.is_beam()), pen, radius)?;
    Some((beam.label.number, Spot::along(beam, pen).place(rig)?))
}

/// Makes a wheel, which is loose unless there is a beam for it.
pub(super) fn add_wheel(pen: Vec2, bench: &mut dyn Bench) {
    let rig = bench.rig();
    let (axle, make, is_first) = (axle(rig, pen), hub(rig).into(), !driving::has_motor(rig));
    let is_wheel = |body: &Particle| !body.is_beam() && body.block().is_none();
    if axle.is_some() && pick::body_at(rig, pen, Cells::ZERO).is_some_and(is_wheel) {
        return bench.tell("there is a disc here already: `hinge` or `motor` makes it a wheel");
    }
    let at = axle.map_or(pen, |(_, place)| place).into();
    let launch = Launch { make: WHEEL.into(), ..Launch::default() };
    let wheel = bench.make(PartKind::Particle, Edit::Particle(at, launch));
    let (Some(body), Some((beam, _))) = (wheel, axle) else { return };
    let joining = Joining { body, other: Some(beam), at, make, ..Joining::default() };
    if bench.make(PartKind::Hinge, Edit::Hinge(joining)).is_none() {
        return bench.edit(Edit::Delete(PartKind::Particle, body));
    }
    // There it waits for the clock.
    if bench.is_challenged() {
        return;
    }
    // Or the cart would run off before it has its second wheel.
    if is_first && bench.rig().drive() != Decimal::ZERO {
        bench.edit(Edit::Drive(Decimal::ZERO));
    }
    driving::tell_keys(bench);
}
