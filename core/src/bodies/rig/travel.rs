//! Moves particles among the walls. No speed and no push takes one through a wall.
//!
//! A wall is convex, so it lies behind the tangent at its nearest point. A particle goes as far as
//! the first such tangent, and looks again from there.

use super::fine::{CELL, Fine, Normal, Share};
use super::{Particle, Wall};

/// The most cells a substep along an axis: 7,680 a second.
pub(super) const MAX_STEP: i64 = 8 * CELL;

/// The most stops in one move. A particle wedged between walls stays at the last.
const STOPS: usize = 8;

/// What rounding leaves of a move into a wall after it has been turned aside.
const GRAZE: i64 = 64;

/// The sides of the world, which count before the walls.
pub(super) const SIDES: usize = 4;

/// All that does not move.
pub(super) struct Obstacles<'o> {
    pub size: Fine,
    pub walls: &'o [Wall],
}

/// How a particle stands to an obstacle.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub index: usize,
    /// Negative if they overlap.
    pub width: i64,
    /// Away from the obstacle.
    pub normal: Normal,
}

impl Obstacles<'_> {
    pub fn gap(&self, index: usize, particle: &Particle) -> Gap {
        let (Fine { x, y }, down) = (particle.at, Normal::RIGHT.turned());
        let (distance, normal) = match index {
            0 => (x, Normal::RIGHT),
            1 => (y, down),
            2 => (self.size.x - x, down.turned()),
            3 => (self.size.y - y, down.turned().turned()),
            _ => self.walls[index - SIDES].nearest(particle.at),
        };
        Gap { index, width: distance - particle.radius, normal }
    }

    /// The part of its speed that a particle keeps when it strikes an obstacle.
    pub fn restitution(&self, index: usize, particle: &Particle, physics: &Physics) -> Share {
        let own = physics.restitution_of(particle);
        index.checked_sub(SIDES).map_or(own, |wall| Share((self.walls[wall].bounce * own) as i32))
    }

    /// Visits the obstacles within `reach` of a particle. Returns no more than the narrowest gap.
    #[inline]
    pub fn near(&self, particle: &Particle, reach: i64, mut visit: impl FnMut(Gap)) -> i64 {
        let mut narrowest = i64::MAX;
        for index in 0..SIDES + self.walls.len() {
            let mut width = (index.checked_sub(SIDES))
                .map_or(0, |wall| self.walls[wall].at_least(particle.at) - particle.radius);
            if width <= reach {
                let gap = self.gap(index, particle);
                width = gap.width;
                if width <= reach {
                    visit(gap);
                }
            }
            narrowest = narrowest.min(width);
        }
        narrowest
    }

    /// Moves a particle by its shift, and by its velocity for a part of a substep.
    pub fn travel(&self, particle: &mut Particle, mut time: Share, physics: &Physics) {
        let bounded = |vector: Fine| vector.map(|part| part.clamp(-MAX_STEP, MAX_STEP));
        particle.velocity = bounded(particle.velocity);
        let mut shift = bounded(core::mem::take(&mut particle.shift));
        for _ in 0..STOPS {
            let path = particle.velocity * time + shift;
            if path.reach() < particle.clearance && !physics.plain {
                particle.clearance -= path.reach();
                particle.at += path;
                return;
            }
            let mut first: Option<(Share, Gap)> = None;
            let narrowest = self.near(particle, path.reach() + SKIN, |gap| {
                let (approach, room) = (-path.along(gap.normal), gap.width.max(0));
                if approach > room + GRAZE {
                    let share = Share::of(room, approach);
                    if first.is_none_or(|(earliest, _)| share < earliest) {
                        first = Some((share, gap));
                    }
                }
            });
            particle.clearance = narrowest - path.reach() - 2 * SKIN;
            particle.at += path * first.map_or(Share::ONE, |(share, _)| share);
            let Some((share, gap)) = first else { break };
            (time, shift) =
                (Share((i64::from(time.0) * share.rest()) as i32), shift * share.rest());
            let gap = self.gap(gap.index, particle);
            if gap.width <= SKIN {
                shift -= gap.normal * shift.along(gap.normal).min(0);
                let approach = -particle.velocity.along(gap.normal).min(0);
                let restitution = self.restitution(gap.index, particle, physics);
                particle.velocity += gap.normal * physics.rebound(approach, restitution);
            }
        }
        particle.velocity = bounded(particle.velocity);
        let Fine { x, y } = particle.at;
        particle.at = Fine { x: x.clamp(0, self.size.x), y: y.clamp(0, self.size.y) };
    }
}

/// The gap to a wall that counts as touching, and the overlap that is left alone so that a
/// resting contact lasts.
pub(super) const SKIN: i64 = CELL / 4096;

/// The numbers that hold for a tick.
pub(super) struct Physics {
    pub restitution: Share,
    pub friction: Share,
    /// Below this speed of approach, what is not perfectly elastic comes to rest.
    pub resting: i64,
    /// Whether to do without shortcuts.
    pub plain: bool,
}

impl Physics {
    pub fn restitution_of(&self, particle: &Particle) -> Share {
        if particle.restitution < Share::ZERO { self.restitution } else { particle.restitution }
    }

    pub fn is_blow(&self, approach: i64, restitution: Share) -> bool {
        restitution == Share::ONE || approach > self.resting
    }

    /// The change of speed that answers an approach.
    pub fn rebound(&self, approach: i64, restitution: Share) -> i64 {
        approach + if self.is_blow(approach, restitution) { approach * restitution } else { 0 }
    }
}
