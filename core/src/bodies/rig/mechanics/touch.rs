//! Turns the shapes of a pair into contacts. They are found again only once the two have moved.

use super::super::travel::SIDES;
use super::super::{Particle, Trait, Wall};
use super::{MOUNTED, Mechanics, Rig, STALE, Transit, WALLED, own_or};
use crate::math::mix;
use crate::rigid::{Body, Contact, Near, ONE, Pair, Rotation, Shape, Touch, Vector, times};

/// Visits the gaps of up to some reach between a body and what the scene has round
/// the rig. Their friction is that of the ground, and their points are on the body's surface.
pub type Terrain<'t> = dyn FnMut(&Particle, &Shape, i64, &mut dyn FnMut(Touch)) + 't;

/// The share of a body's restitution that is left against the terrain.
const TERRAIN_BOUNCE: i64 = ONE * 35 / 100;

/// Contacts reach at least this far beyond a substep's move.
const NEAR: i64 = ONE / 32;

/// How far two that touch may move before their contacts are found again.
const STALE_BY: i64 = ONE / 48;

/// No wall is quite straight: discs that lie along one meet at this angle. Exact arithmetic would
/// let a single file of them balance for ever.
const ASLANT: i64 = ONE / 512;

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
pub(super) fn wall_of<'w>(pair: &Pair, walls: &'w [Wall]) -> Option<&'w Wall> {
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
pub(super) fn friction(a: i64, b: i64) -> i64 {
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
    /// come first, since in a crush there is no room for all. Returns whether there was for those.
    pub(super) fn find_contacts(&mut self, mut terrain: Option<&mut Terrain<'_>>) -> bool {
        let mut had_room = true;
        for nth in (0..self.mechanics.contacts.pairs.len()).rev() {
            let (pair, transits) = (&self.mechanics.contacts.pairs[nth], &self.mechanics.transits);
            let [a, b] = pair.ids().map(|id| &transits[id]);
            if a.travelled + a.step + b.travelled + b.step > pair.expiry {
                let other = pair.ids()[1];
                self.renew(nth, terrain.as_deref_mut());
                had_room &=
                    !self.mechanics.contacts.is_crowded || !self.mechanics.bodies[other].is_fixed();
            }
        }
        had_room
    }

    #[inline(never)]
    fn renew(&mut self, nth: usize, terrain: Option<&mut Terrain<'_>>) {
        let (far, foresight) = (self.extent().place(), self.mechanics.foresight());
        let Mechanics { bodies, transits, contacts, gravity, .. } = &mut self.mechanics;
        let pair = contacts.pairs[nth];
        let [a, b] = pair.ids();
        for id in [a, b] {
            if transits[id].swing != 0 {
                transits[id].update_rotation(&mut bodies[id]);
            }
        }
        let (two, [first, second]) = ([&bodies[a], &bodies[b]], [&transits[a], &transits[b]]);
        let step = first.step + second.step;
        let reach = step + (step * foresight + NEAR).min(first.core.min(second.core) / 6);
        let wall = wall_of(&pair, &self.walls);
        let surface = wall.map_or(second.friction, |it| {
            own_or(it.label.traits.get(Trait::Friction), second.friction)
        });
        let grip = friction(first.friction.into(), surface.into());
        let meeting = Meeting { bodies, transits, particles: &self.particles, far, reach };
        let (mut clear, mut is_walled) = (reach, false);
        contacts.renew(nth, |old, remembered, room| {
            let mut len = 0;
            let mut add = |touch: Touch| {
                let kept = || remembered.impulses(touch.key);
                let impulses =
                    old.iter().find(|it| it.key == touch.key).map(Contact::impulses).or_else(kept);
                if let Some(slot) =
                    room.get_mut(len).filter(|_| b != 0 || !first.is_at_mount(touch.point))
                {
                    (*slot, len) =
                        (Contact::new(two, &touch, impulses.unwrap_or_default()), len + 1);
                }
            };
            match terrain.filter(|_| pair.bodies[1] == 0) {
                Some(terrain) => {
                    terrain(&self.particles[a - 1], &first.shape(two[0]), reach, &mut |touch| {
                        add(Touch {
                            friction: friction(first.friction.into(), touch.friction),
                            ..touch
                        });
                    });
                }
                None => {
                    clear = meeting.meet(&pair, wall, |Near { key, point, normal, gap }| {
                        is_walled |= b == 0
                            && gap < NEAR
                            && 8 * normal.dot(*gravity).abs() < gravity.reach();
                        add(Touch {
                            key,
                            point,
                            normal,
                            gap,
                            friction: grip,
                            is_round: false,
                            strength: None,
                            springs_back: true,
                        });
                    });
                }
            }
            len
        });
        contacts.pairs[nth].expiry = first.travelled
            + second.travelled
            + match clear {
                MISSED => 0,
                // They are looked at afresh when they are about to touch.
                _ if clear > step + NEAR / 4 => clear,
                _ if 2 * step > reach => 0,
                // A push that lags behind the way that its bodies lie would feed their rocking.
                _ if clear <= NEAR / 4 => reach.min(2 * step + STALE_BY),
                _ => reach,
            };
        transits[a].flags |= WALLED * u32::from(is_walled);
    }
}

/// In the place of a gap: two fast discs are on course to pass each other.
const MISSED: i64 = i64::MIN;

/// What the shapes of a pair are found from.
struct Meeting<'m> {
    bodies: &'m [Body],
    transits: &'m [Transit],
    particles: &'m [Particle],
    /// The far corner of the world.
    far: Vector,
    reach: i64,
}

impl Meeting<'_> {
    /// Visits the gaps of a pair. Returns no more than the narrowest.
    #[inline(always)]
    fn meet(&self, pair: &Pair, wall: Option<&Wall>, mut visit: impl FnMut(Near)) -> i64 {
        let (&Self { bodies, transits, particles, far, reach }, [a, b]) = (self, pair.ids());
        let shape = transits[a].shape(&bodies[a]);
        if let (0, None) = (b, wall) {
            let Vector { x, y } = shape.centre;
            let sides = [((1, 0), x), ((0, 1), y), ((-1, 0), far.x - x), ((0, -1), far.y - y)];
            let (normal, distance) = sides[usize::from(pair.bodies[1]) % SIDES];
            return shape.meet_plane(Vector::whole(normal), distance, reach, visit);
        }
        let other = wall.map_or_else(|| transits[b].shape(&bodies[b]), Wall::shape);
        if shape.is_box || other.is_box {
            return shape.meet(&other, reach, visit);
        }
        if transits[a].is_skin() || transits[b].is_skin() {
            super::soft::meet_skins(bodies, transits, [a, b], reach, visit);
            return reach.min(0);
        }
        let (first, second) = (&bodies[a], &bodies[b]);
        let draw = || mix(mix(particles[a - 1].label.number) ^ particles[b - 1].label.number);
        let (distance, mut normal) = (first.centre - second.centre).polar();
        if distance == 0 {
            // Each pair has its own way out, so that a crowd in one spot does not leave in a line.
            normal = Rotation::new(draw().into()).0;
        } else if transits[a].has(WALLED) && transits[b].has(WALLED) {
            normal += normal.turned() * if draw() & 1 == 0 { ASLANT } else { -ASLANT };
        }
        let (gap, span) = (distance - first.radius - second.radius, first.radius + second.radius);
        if gap > reach {
            return gap;
        }
        let miss =
            || (first.centre - second.centre).cross((first.velocity - second.velocity).polar().1);
        if gap > first.radius.min(second.radius) / 4 && miss().abs() > span {
            return MISSED;
        }
        visit(Near { key: 0, point: first.centre - normal * first.radius, normal, gap });
        gap
    }
}
