//! Under rules 2, what liquids and loose powder do to a body for a tick: they lift it, carry it
//! along, and weigh on it. A cell of water has mass 1.

use super::super::Gravity;
use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::immersed::Load;
use super::immersed::{Immersed, VISCOSITY};
use super::paddle::Paddle;
use crate::TICKS_PER_SECOND;
use crate::bodies::rig::Particle;
use crate::rigid::{Body, ONE, Vector, times, wide_times};

const TICKS: i64 = TICKS_PER_SECOND as i64;

pub fn apply<V: Version>(
    particle: &Particle,
    body: &mut Body,
    grid: &Grid<'_, V>,
    gravity: &Gravity,
    flows: bool,
) {
    let around = Immersed { particle, grid, gravity, flows };
    if is_buried(&around) {
        return body.fix();
    }
    let (own, pull) = (around.mass().max(1), body.acceleration);
    let load = match particle.is_beam() {
        true => Paddle::new(&around, body).load(),
        false => on_disc(&around, body),
    };
    if load.mass == 0 && load.force == Vector::ZERO {
        return;
    }
    let mass = own + load.mass;
    let per_mass = |force: i64, mass: i64| {
        ((i128::from(force) << 24) / i128::from(mass.max(1)))
            .clamp((-4 * ONE).into(), (4 * ONE).into()) as i64
    };
    body.acceleration =
        (load.force + pull.map(|part| wide_times(part, own, 24))).map(|part| per_mass(part, mass));
    if let Some(gyration) = body.gyration() {
        body.spin_gain =
            per_mass(load.torque, wide_times(mass, gyration, 24)).clamp(-ONE / 8, ONE / 8);
    }
    body.set_inertia(wide_times(mass, 1_000_000, 16).min(1 << 50), body.gyration());
}

/// One that has been walled in stays until it is dug out.
fn is_buried<V: Version>(around: &Immersed<'_, '_, V>) -> bool {
    let is_solid = |own: Vector| {
        let Vector { x, y } = around.particle.in_world(own);
        let tag = around.tag_at((x >> 24) as i32, (y >> 24) as i32);
        tag.is_solid() && tag < Tag::COVERED
    };
    let Vector { x, y } = around.particle.half().map(|part| part / 2);
    [(0, 0), (x, y), (-x, y), (x, -y), (-x, -y)].into_iter().all(|(x, y)| is_solid(Vector { x, y }))
}

/// It also sets the body's drag.
fn on_disc<V: Version>(around: &Immersed<'_, '_, V>, body: &mut Body) -> Load {
    let (mut wetting, own, pile) = (around.wetting(), around.mass(), around.pile());
    if around.flows && wetting.is_afloat {
        // A surface is known only to a cell. To answer less than that would keep waves going.
        let slack = (i64::from(around.particle.radius().to_bits()) * wetting.heaviest) >> 16;
        wetting.displaced -= (wetting.displaced - own).clamp(-slack, slack);
        wetting.lopsided -= wetting.lopsided.clamp(-2 * wetting.heaviest, 2 * wetting.heaviest);
    }
    // Half of the displaced liquid moves with it, which keeps a cork from leaping.
    let mut load = Load { mass: wetting.displaced / 2 + pile, ..Load::default() };
    let (pull, mass) = (body.acceleration, (own + load.mass).max(1));
    load.push(Vector::ZERO, pull, pile - wetting.displaced);
    load.push(
        Vector::ZERO,
        Vector::whole(around.gravity.side) * pull.length(),
        wetting.lopsided.clamp(-mass, mass),
    );
    let share = |part: i64| ((i128::from(part) << 24) / i128::from(mass)) as i64;
    body.current = Vector::from(wetting.current).map(|part| part / TICKS);
    let turbulence = (body.velocity - body.current).length() / 3 * ONE / body.radius.max(ONE);
    let drag =
        times(turbulence + (i64::from(VISCOSITY.to_bits()) << 8) / TICKS, share(wetting.displaced));
    body.drag = (body.drag + drag + share(pile) / 2).min(4 * ONE);
    load
}
