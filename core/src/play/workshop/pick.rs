//! Finds what the pen points at.

use core::cmp::Reverse;

use crate::bodies::Rig;
use crate::bodies::rig::{Edit, Joint, PartKind, Particle};
use crate::math::{Cells, Vec2};
use crate::rigid::Vector;

/// A place on a body, which moves with it: the centre of a disc, or anywhere on a beam.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub body: u32,
    own: Vector,
}

impl Spot {
    /// The one that is nearest to a place.
    pub fn on(body: &Particle, place: Vec2) -> Self {
        let half = if body.is_beam() { body.half() } else { Vector::ZERO };
        Self::within(body, place, half)
    }

    /// The nearest on the line along the middle of a beam.
    pub fn along(beam: &Particle, place: Vec2) -> Self {
        Self::within(beam, place, Vector { y: 0, ..beam.half() })
    }

    fn within(body: &Particle, place: Vec2, half: Vector) -> Self {
        let Vector { x, y } = body.in_own_frame(place.into());
        let own = Vector { x: x.clamp(-half.x, half.x), y: y.clamp(-half.y, half.y) };
        Self { body: body.label.number, own }
    }

    /// Where it is now. A rewind or a preset may have taken its body away.
    pub fn place(self, rig: &Rig<'_>) -> Option<Vec2> {
        let body = rig.particle(self.body)?;
        Some(if body.is_beam() {
            inside(rig, body.in_world(self.own).into())
        } else {
            body.position()
        })
    }
}

/// The corner of the world that is opposite the origin.
pub(super) fn far_corner(rig: &Rig<'_>) -> Vec2 {
    Vec2::new(Cells::from_num(rig.size().width), Cells::from_num(rig.size().height))
}

/// The nearest place in the world.
pub(super) fn inside(rig: &Rig<'_>, place: Vec2) -> Vec2 {
    let corner = far_corner(rig);
    Vec2::new(place.x.clamp(Cells::ZERO, corner.x), place.y.clamp(Cells::ZERO, corner.y))
}

/// How far a place is from a body. A particle of a soft block stands for the jelly round it too.
pub(super) fn gap(body: &Particle, place: Vec2) -> Cells {
    body.distance(place) - if body.block().is_some() { body.radius() } else { Cells::ZERO }
}

/// Of some bodies, the one that is drawn on top at a place, or else the nearest within `slack`.
pub(super) fn topmost<'r>(
    bodies: impl Iterator<Item = &'r Particle>,
    place: Vec2,
    slack: Cells,
) -> Option<&'r Particle> {
    let near = bodies.map(|body| (gap(body, place), body)).filter(|&(gap, _)| gap <= slack);
    let rank = |&(gap, body): &(Cells, &Particle)| {
        let layer = (body.block().is_some(), body.is_beam());
        // Discs are equals, and the one that is hit most squarely wins.
        let (depth, number) =
            if body.is_beam() { (Cells::ZERO, body.label.number) } else { (gap, 0) };
        (gap.max(Cells::ZERO), layer, depth, Reverse(number))
    };
    near.min_by_key(rank).map(|(_, body)| body)
}

pub(super) fn body_at<'r>(rig: &'r Rig<'_>, place: Vec2, slack: Cells) -> Option<&'r Particle> {
    topmost(rig.particles(), place, slack)
}

/// The hinges whose marks cover a place or nearly do, each with its distance.
pub(super) fn joints_at<'r>(
    rig: &'r Rig<'_>,
    place: Vec2,
    pixel: Cells,
) -> impl Iterator<Item = (Cells, Joint<'r>)> {
    rig.joints().filter_map(move |joint| {
        let girth = joint.other.map_or(Cells::MAX, Particle::girth).min(joint.body.girth());
        let distance = (joint.place() - place).length();
        (distance <= (girth / 2).saturating_add(pixel)).then_some((distance, joint))
    })
}

/// Deletes what is seen at a place.
pub(super) fn deletion(rig: &Rig<'_>, place: Vec2, pixel: Cells) -> Option<Edit> {
    let delete = |body: &Particle| Edit::Delete(body.kind(), body.label.number);
    let hinge = joints_at(rig, place, pixel).min_by_key(|it| it.0).map(|it| it.1.hinge);
    let body = body_at(rig, place, Cells::ZERO);
    let spring = rig.springs().filter(|it| !it.is_in_block()).rfind(|strung| {
        let [a, b] = strung.ends;
        let along = (place - a).dot((b - a).with_length(Cells::ONE)).saturating_to_num::<Cells>();
        let nearest = a + (b - a).with_length(along.clamp(Cells::ZERO, (b - a).length()));
        (place - nearest).length() <= pixel
    });
    let wall = rig.walls().rfind(|wall| wall.distance(place) <= pixel);
    (hinge.map(|it| Edit::Delete(PartKind::Hinge, it.label.number)))
        .or(body.filter(|it| !it.is_beam() && it.block().is_none()).map(delete))
        .or(spring.map(|it| Edit::Delete(PartKind::Spring, it.spring.label.number)))
        .or(body.map(delete))
        .or(wall.map(|wall| Edit::Delete(PartKind::Wall, wall.label.number)))
        .or_else(|| body_at(rig, place, pixel).map(delete))
}
