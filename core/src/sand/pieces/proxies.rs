//! The workshop's parts among pieces. Its walls count as ground.
//!
//! A body of the rig that is near a piece has a *proxy* among the pieces' bodies. The two solvers
//! take their substeps in turn, and hand its velocity to and fro.

use super::super::bodies::{Footing, terrain};
use super::super::grid::Grid;
use super::super::version::Version;
use super::owners::{self, BARRED, NONE};
use super::place::{Bounds, Place};
use super::store::MOST_PROXIES;
use super::{Pieces, Proxy, Tick, blows, spans};
use crate::TICKS_PER_SECOND;
use crate::bodies::Rig;
use crate::bodies::rig::Particle;
use crate::math::{Cells, Vec2};
use crate::rigid::{Body, ONE, TOP_SPEED, Vector};

const HALF: Vector = Vector { x: ONE / 2, y: ONE / 2 };

/// A smaller disc would slip between the corners of two cells.
const SMALLEST_RADIUS: i64 = ONE / 2;

fn mass(particle: &Particle) -> i64 {
    (particle.mass().billionths() / 1_000_000).clamp(1, 1 << 32)
}

/// Among pieces, the middles of cells are at whole numbers.
fn proxy_of(mut body: Body) -> Body {
    (body.centre, body.radius) = (body.centre - HALF, body.radius.max(SMALLEST_RADIUS));
    body
}

impl Pieces<'_> {
    /// Once the rig's tick has started: notes the bodies that may meet a piece.
    pub(super) fn find_proxies(&mut self, rig: &Rig<'_>) {
        self.proxies.truncate(0);
        if !rig.has_particles() {
            return;
        }
        self.order.refill(
            self.store.slots().filter(|&id| self.store.pieces[id].state != 0).map(|id| id as u16),
        );
        for nth in 0..self.order.len() {
            let id = usize::from(self.order[nth]);
            self.transits[id].bounds = self.bounds(id, 2 * ONE + self.store.bodies[id].pace());
        }
        for (index, particle) in rig.particles().enumerate().take_while(|_| !self.order.is_empty())
        {
            let body = proxy_of(rig.body_now(index));
            let bounds = Bounds::around(body.centre, Vector { x: body.radius, y: body.radius })
                .swept(body.velocity);
            let is_near =
                self.order.iter().any(|&id| self.transits[usize::from(id)].bounds.meets(bounds));
            // A faster one meets their cells as it does the ground.
            if is_near
                && self.proxies.len() < MOST_PROXIES
                && body.velocity.reach() <= 2 * TOP_SPEED
                && body.radius <= 64 * ONE
            {
                let id = self.store.proxy(self.proxies.len());
                self.store.bodies[id] = body;
                let proxy = Proxy {
                    number: particle.label.number,
                    index: index as u32,
                    mass: mass(particle),
                    half: if particle.is_beam() { particle.half() } else { Vector::ZERO },
                    friction: rig.friction_against(index, super::collide::FRICTION),
                };
                let _has_room = self.proxies.push(proxy, "bodies");
            }
        }
    }

    /// The rig's whole tick, if it has bodies and none has a proxy.
    pub(super) fn move_rig_alone<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        rig: &mut Rig<'_>,
        tick: &Tick<'_>,
    ) {
        if rig.has_particles() && self.proxies.is_empty() {
            terrain::move_alone(rig, grid, tick.gravity, Some(self));
            self.bear_particles(grid);
        }
    }

    /// Has the rig do a part of a substep, with the velocities that the pieces have left it.
    pub(super) fn lend_proxies(
        &mut self,
        rig: &mut Rig<'_>,
        part: impl FnOnce(&mut Self, &mut Rig<'_>),
    ) {
        if self.proxies.is_empty() {
            return;
        }
        for (nth, proxy) in self.proxies.iter().enumerate() {
            rig.take_motion(proxy.index as usize, &self.store.bodies[self.store.proxy(nth)]);
        }
        part(self, rig);
        for (nth, proxy) in self.proxies.iter().enumerate() {
            let id = self.store.proxy(nth);
            self.store.bodies[id] = proxy_of(rig.body_now(proxy.index as usize));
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
        owners::piece(self.owners[place]).is_some()
            && self.proxies.binary_search_by_key(&particle.label.number, |it| it.number).is_ok()
    }

    fn press(
        &mut self,
        particle: &Particle,
        place: Place,
        push: Vec2,
        speed: Cells,
        gravity: Vec2,
    ) {
        if self.owners.get(place) == NONE {
            return;
        }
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
