//! The workshop's parts among pieces. Its walls count as ground.
//!
//! A particle near a piece first moves as if that were not there. It then moves again here, as a
//! disc with the acceleration that it has had, and keeps that second course if it touches a piece.

use super::super::bodies::Footing;
use super::super::grid::Grid;
use super::super::version::Version;
use super::owners::{self, BARRED, NONE};
use super::place::{Bounds, Place};
use super::store::MOST_DISCS;
use super::{Disc, Pieces, blows, spans};
use crate::TICKS_PER_SECOND;
use crate::bodies::Rig;
use crate::bodies::rig::Particle;
use crate::math::{Cells, Vec2};
use crate::rigid::Contacts;
use crate::rigid::{Body, ONE, TOP_SPEED, Vector};

const HALF: Vector = Vector { x: ONE / 2, y: ONE / 2 };

/// A smaller disc would slip between the corners of two cells.
const SMALLEST_RADIUS: i64 = ONE / 2;

fn velocity(particle: &Particle) -> Vector {
    Vector::from(particle.velocity()).map(|part| part / i64::from(TICKS_PER_SECOND))
}

fn mass(particle: &Particle) -> i64 {
    (particle.mass().billionths() / 1_000_000).clamp(1, 1 << 32)
}

impl Pieces<'_> {
    /// Before the particles move: notes those that may meet a piece.
    pub(in super::super) fn meet(&mut self, rig: &Rig<'_>) -> &mut dyn Footing {
        self.discs.truncate(0);
        if rig.has_particles() {
            self.find_discs(rig);
        }
        self
    }

    fn find_discs(&mut self, rig: &Rig<'_>) {
        self.order.refill(
            self.store.slots().filter(|&id| self.store.pieces[id].state != 0).map(|id| id as u16),
        );
        for nth in 0..self.order.len() {
            let id = usize::from(self.order[nth]);
            self.transits[id].bounds = self.bounds(id, 2 * ONE + self.store.bodies[id].pace());
        }
        for particle in rig.particles().take_while(|_| !self.order.is_empty()) {
            let mut body: Body = bytemuck::Zeroable::zeroed();
            (body.centre, body.velocity) =
                (Vector::from(particle.position()) - HALF, velocity(particle));
            body.radius = (i64::from(particle.radius().to_bits()) << 8).max(SMALLEST_RADIUS);
            let bounds = Bounds::around(body.centre, Vector { x: body.radius, y: body.radius })
                .swept(body.velocity);
            let is_near =
                self.order.iter().any(|&id| self.transits[usize::from(id)].bounds.meets(bounds));
            // A faster one meets their cells as it does the ground.
            if is_near
                && self.discs.len() < MOST_DISCS
                && body.velocity.reach() <= 2 * TOP_SPEED
                && body.radius <= 64 * ONE
            {
                if !particle.is_pinned() {
                    body.set_mass(mass(particle), None);
                }
                self.store.bodies[self.store.pieces.len() + self.discs.len()] = body;
                let _has_room = self.discs.push(
                    Disc { number: particle.label.number.into(), mass: mass(particle) },
                    "discs",
                );
            }
        }
    }

    fn disc_of(&self, particle: &Particle) -> Option<usize> {
        let nth =
            self.discs.binary_search_by_key(&particle.label.number.into(), |disc| disc.number);
        nth.ok().map(|nth| self.store.disc(nth))
    }

    /// After they have moved.
    pub(super) fn follow_particles(&mut self, rig: &Rig<'_>) {
        for particle in rig.particles().take_while(|_| !self.discs.is_empty()) {
            if let Some(body) = self.disc_of(particle).map(|id| &mut self.store.bodies[id]) {
                body.acceleration = (velocity(particle) - body.velocity)
                    .map(|part| part.clamp(-TOP_SPEED, TOP_SPEED));
            }
        }
    }

    /// Gives the particles that have touched a piece the course of their discs.
    pub(super) fn lead_particles(&mut self, rig: &mut Rig<'_>, contacts: &Contacts<'_>) {
        let touched =
            |id: usize| contacts.pairs.iter().any(|pair| pair.ids()[1] == id && pair.momentum > 0);
        for particle in rig.particles_mut().iter_mut().take_while(|_| !self.discs.is_empty()) {
            if let Some(body) =
                self.disc_of(particle).filter(|&id| touched(id)).map(|id| &self.store.bodies[id])
            {
                let far =
                    Vector::whole((self.owners.size.width as i32, self.owners.size.height as i32));
                let Vector { x, y } = body.centre + HALF;
                let centre = Vector { x: x.clamp(0, far.x), y: y.clamp(0, far.y) };
                particle.put(
                    centre.into(),
                    body.velocity.map(|part| part * i64::from(TICKS_PER_SECOND)).into(),
                );
            }
        }
    }

    /// Marks the places under the walls, or takes the marks away.
    pub(super) fn bar_walls(&mut self, rig: &Rig<'_>, is_barred: bool) {
        let (old, new) = if is_barred { (NONE, BARRED) } else { (BARRED, NONE) };
        for wall in rig.walls() {
            super::super::bodies::each_wall_cell(wall, self.owners.size, |place| {
                if self.owners[place] == old {
                    self.owners[place] = new;
                }
            });
        }
    }

    /// Lets the ground feel the particles that have pressed on it.
    pub(super) fn bear_particles<V: Version>(&mut self, grid: &mut Grid<'_, V>) {
        while let Some((place, push, load, is_blow)) = self.presses.pop() {
            self.press_ground(grid, place, push, load, is_blow);
        }
    }
}

impl Footing for Pieces<'_> {
    fn is_met_later(&self, particle: &Particle, place: Place) -> bool {
        owners::piece(self.owners[place]).is_some() && self.disc_of(particle).is_some()
    }

    fn press(
        &mut self,
        particle: &Particle,
        place: Place,
        push: Vec2,
        speed: Cells,
        gravity: Vec2,
    ) {
        let (push, ticks) = (Vector::from(push), i64::from(TICKS_PER_SECOND));
        let (weight, speed) = (
            Vector::from(gravity).dot(push).max(0) / (ticks * ticks),
            (i64::from(speed.to_bits()) << 8) / ticks,
        );
        let momentum = |speed: i64| ((speed >> 8) * mass(particle)) >> 16;
        let (load, is_blow) = (blows::load(momentum(weight), momentum(speed)), speed > ONE / 2);
        let known = self.presses.iter_mut().find(|press| press.0 == place);
        match known {
            Some(press) => {
                (press.2, press.3) =
                    (if load.total > press.2.total { load } else { press.2 }, press.3 || is_blow);
            }
            None if load.total >= spans::LIGHTEST => {
                _ = self.presses.push((place, push, load, is_blow));
            }
            None => {}
        }
    }
}
