//! Turns the shapes of a pair into contacts. They are found again only once the two have moved.

use super::super::travel::SIDES;
use super::super::{Trait, Wall};
use super::shape::Near;
use super::{MOUNTED, Mechanics, Rig, STALE, Shape, Transit, own_or};
use crate::math::mix;
use crate::rigid::{Body, Contact, ONE, Pair, Rotation, Touch, Vector, times};

/// Visits the gaps of up to some reach between the body of an index and what the scene has round
/// the rig. Their friction is that of the ground, and their points are on the body's surface.
pub type Terrain<'t> = &'t dyn Fn(usize, &Shape, i64, &mut dyn FnMut(Touch));

/// The share of a body's restitution that is left against the terrain.
const TERRAIN_BOUNCE: i64 = ONE * 35 / 100;

/// Contacts reach at least this far beyond a substep's move.
const NEAR: i64 = ONE / 32;

/// No wall is quite smooth: each disc stays up to this far from it. A file of them cannot balance.
const ROUGHNESS: u32 = (ONE / 512) as u32;

impl Wall {
    pub(super) fn shape(&self) -> Shape {
        let axis = Vector { x: self.axis.x.0.into(), y: self.axis.y.0.into() };
        let rotation = Rotation(axis.map(|part| crate::math::shift_round_wide(part, 6)));
        Shape { centre: self.centre.place(), rotation, half: self.half.place(), is_box: true }
    }
}

impl Transit {
    #[inline(always)]
    pub(super) fn update_rotation(&mut self, body: &mut Body) {
        if self.has(STALE) {
            (body.rotation, self.flags) = (Rotation::new(body.angle), self.flags & !STALE);
        }
    }

    /// Whether a place is so near to where it is hinged to the world that it passes the ground.
    fn is_at_mount(&self, place: Vector) -> bool {
        self.has(MOUNTED) && (place - self.mount.get()).reach() < 2 * self.core + ONE
    }
}

/// The wall that is the second of a pair.
fn wall_of<'w>(pair: &Pair, walls: &'w [Wall]) -> Option<&'w Wall> {
    walls.get(usize::from(pair.bodies[1].checked_sub(Pair::FIXTURES)?).checked_sub(SIDES)?)
}

/// The share of their speed that a pair keeps in a blow.
pub(super) fn restitution(pair: &Pair, transits: &[Transit], walls: &[Wall]) -> i64 {
    let [a, b] = pair.ids().map(|id| i64::from(transits[id].restitution));
    match pair.bodies[1] {
        0 => times(a, TERRAIN_BOUNCE),
        Pair::FIXTURES.. => wall_of(pair, walls).map_or(a, |wall| times(a, wall.bounce >> 6)),
        _ => a.min(b),
    }
}

/// The geometric mean, so that what is slippery slides on anything.
#[inline]
fn friction(a: i64, b: i64) -> i64 {
    if a == b { a } else { (a * b).isqrt() }
}

impl Mechanics<'_> {
    #[inline(always)]
    pub(super) fn shape(&self, id: usize) -> Shape {
        self.transits[id].shape(&self.bodies[id])
    }
}

impl Rig<'_> {
    /// Finds the contacts of each pair whose old ones will not do for this substep. The ground's
    /// come first, since in a crush there is no room for all.
    pub(super) fn find_contacts(&mut self, terrain: Option<Terrain<'_>>) {
        for nth in (0..self.mechanics.contacts.pairs.len()).rev() {
            let (pair, transits) = (&self.mechanics.contacts.pairs[nth], &self.mechanics.transits);
            let [a, b] = pair.ids().map(|id| &transits[id]);
            if a.travelled + a.step + b.travelled + b.step > pair.expiry {
                self.renew(nth, terrain);
            }
        }
    }

    #[inline(never)]
    fn renew(&mut self, nth: usize, terrain: Option<Terrain<'_>>) {
        let (far, particles) = (self.extent().place(), &*self.particles);
        let Mechanics { bodies, transits, contacts, left, has_blocks, .. } = &mut self.mechanics;
        let pair = contacts.pairs[nth];
        let [a, b] = pair.ids();
        for id in [a, b] {
            if transits[id].swing != 0 {
                transits[id].update_rotation(&mut bodies[id]);
            }
        }
        let (two, [first, second]) = ([&bodies[a], &bodies[b]], [&transits[a], &transits[b]]);
        let step = first.step + second.step;
        let reach = step + (step * *left + NEAR).min(first.core.min(second.core) / 6);
        let (shape, wall) = (first.shape(two[0]), wall_of(&pair, &self.walls));
        let surface = wall.map_or(second.friction, |it| {
            own_or(it.label.traits.get(Trait::Friction), second.friction)
        });
        let grip = friction(first.friction.into(), surface.into());
        let mut clear = reach;
        contacts.renew(nth, |old, remembered, room| {
            let mut len = 0;
            let mut add = |touch: Touch| {
                let impulses = (old.iter().find(|it| it.key == touch.key).map(Contact::impulses))
                    .or_else(|| {
                        remembered.iter().find(|it| it.key == touch.key).map(|it| it.impulses)
                    });
                if let Some(slot) =
                    room.get_mut(len).filter(|_| b != 0 || !first.is_at_mount(touch.point))
                {
                    (*slot, len) =
                        (Contact::new(two, &touch, impulses.unwrap_or_default()), len + 1);
                }
            };
            let rough = if b == 0 { mix(particles[a - 1].label.number) % ROUGHNESS } else { 0 };
            let rough = if shape.is_box { 0 } else { i64::from(rough) };
            let mut add_near = |Near { key, point, normal, gap }| {
                add(Touch {
                    key,
                    point,
                    normal,
                    gap: gap - rough,
                    friction: grip,
                    is_round: false,
                    strength: None,
                });
            };
            match (pair.bodies[1], wall) {
                (0, _) => terrain.into_iter().for_each(|terrain| {
                    terrain(a - 1, &shape, reach, &mut |touch| {
                        add(Touch {
                            friction: friction(first.friction.into(), touch.friction),
                            ..touch
                        });
                    });
                }),
                (_, Some(wall)) => clear = shape.meet(&wall.shape(), reach, add_near),
                (side @ Pair::FIXTURES.., None) => {
                    let Vector { x, y } = shape.centre;
                    let (normal, distance) =
                        [((1, 0), x), ((0, 1), y), ((-1, 0), far.x - x), ((0, -1), far.y - y)]
                            [usize::from(side) % SIDES];
                    clear = shape.meet_plane(Vector::whole(normal), distance, reach, add_near);
                }
                _ if shape.is_box || second.swing != 0 => {
                    clear = shape.meet(&second.shape(two[1]), reach, add_near);
                }
                _ if *has_blocks && particles[a - 1].block() != particles[b - 1].block() => {
                    super::soft::meet_skins(bodies, transits, [a, b], reach, add_near);
                }
                _ => {
                    let numbers = || [a, b].map(|id| particles[id - 1].label.number);
                    clear = meet_discs(two, reach, numbers, &mut add_near);
                }
            }
            len
        });
        let travelled = first.travelled + second.travelled;
        contacts.pairs[nth].expiry = travelled + if clear == MISSED { 0 } else { reach.max(clear) };
    }
}

/// In the place of a gap: two fast discs are on course to pass each other.
const MISSED: i64 = i64::MIN;

#[inline(always)]
fn meet_discs(
    [a, b]: [&Body; 2],
    reach: i64,
    numbers: impl Fn() -> [u32; 2],
    mut visit: impl FnMut(Near),
) -> i64 {
    let (distance, mut normal) = (a.centre - b.centre).polar();
    if distance == 0 {
        // Each pair has its own way out, so that a crowd in one spot does not leave in a line.
        let [a, b] = numbers();
        normal = Rotation::new(mix(mix(a) ^ b).into()).0;
    }
    let gap = distance - a.radius - b.radius;
    if gap > a.radius.min(b.radius) / 4 && gap <= reach {
        let way = (a.velocity - b.velocity).polar().1;
        if (a.centre - b.centre).cross(way).abs() > a.radius + b.radius {
            return MISSED;
        }
    }
    if gap <= reach {
        visit(Near { key: 0, point: a.centre - normal * a.radius, normal, gap });
    }
    gap
}
