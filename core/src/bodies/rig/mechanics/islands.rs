//! Which bodies may meet. Those that may, or that are joined, are an *island*, which wakes and
//! sleeps as one.

use super::super::Wall;
use super::super::sweep::{self, Span, Strips};
use super::super::travel::SIDES;
use super::{ANCHORED, AWAKE, DEMANDING, JOINTED, LIVELY, MOUNTED, Mechanics, Rig, Transit};
use crate::rigid::{Body, ONE, Pair, SUBSTEPS, Shape, Vector};

/// An island needs the [closer solve](super::refine) from this power of two on: of the ratio of
/// its masses, times the length of its chains. One with more bodies than that cannot afford it.
const DEMAND: u8 = 4;
const LARGEST: u16 = 512;

/// Follows links to the first body of a group.
pub(super) fn first(
    transits: &mut [Transit],
    mut id: usize,
    link: fn(&mut Transit) -> &mut u16,
) -> usize {
    loop {
        let next = usize::from(*link(&mut transits[id]));
        if next == id {
            return id;
        }
        let further = *link(&mut transits[next]);
        (*link(&mut transits[id]), id) = (further, further.into());
    }
}

#[inline(always)]
pub(super) fn unite(transits: &mut [Transit], ids: [usize; 2], link: fn(&mut Transit) -> &mut u16) {
    let [a, b] = [first(transits, ids[0], link), first(transits, ids[1], link)];
    *link(&mut transits[a.max(b)]) = a.min(b) as u16;
}

impl Transit {
    /// How much further it may go before its pairs are out of date.
    #[inline(always)]
    pub(super) fn slack(&self) -> i64 {
        (self.leeway - self.travelled).max(0)
    }

    /// One that has just been knocked may go a little further, and overlap by that.
    #[inline(always)]
    pub(super) fn has_strayed(&self) -> bool {
        self.travelled + self.step > self.leeway + (self.core / 4).min(4 * self.step)
    }

    /// Gives it the leeway for so many substeps.
    #[inline]
    pub(super) fn look_ahead(&mut self, body: &mut Body, foresight: i64) {
        let ahead = (self.step * foresight).min(2 * self.step.max(self.core));
        self.leeway = self.travelled
            + ahead
            + (self.core / if foresight > SUBSTEPS { 6 } else { 16 }).min(ONE / 4);
        if self.swing != 0 {
            self.update_rotation(body);
        }
    }

    /// A body passes through what holds its hinge to the world.
    fn is_mounted_on(&self, shape: &Shape) -> bool {
        self.has(MOUNTED) && shape.nearest(self.mount.get()).0 <= ONE / 256
    }

    #[inline(always)]
    pub(super) fn shape(&self, body: &Body) -> Shape {
        Shape {
            centre: body.centre,
            rotation: body.rotation,
            half: self.half,
            is_box: self.swing != 0,
        }
    }
}

/// The left, right, top and bottom of a box, with 16 fraction bits.
#[inline]
fn edges(centre: Vector, half: Vector) -> [i32; 4] {
    let [least, most] = [centre - half, centre + half];
    [least.x, most.x, least.y, most.y].map(|edge| (edge >> 8).clamp(-1 << 30, 1 << 30) as i32)
}

impl Mechanics<'_> {
    /// Keeps the impulses of the pairs, and those of the bodies that sleep.
    pub(super) fn remember(&mut self) {
        self.contacts.remember(|id| self.transits.get(id).is_some_and(|it| !it.has(AWAKE)));
    }

    /// How far from its shape a body looks.
    #[inline]
    fn margin(&self, id: usize) -> i64 {
        self.transits[id].slack() + if self.has_blocks { self.skin_reach(id) } else { 0 }
    }

    /// Whether two whose boxes overlap may touch before the pairs are found again.
    #[inline]
    pub(super) fn may_meet(&self, ids: [usize; 2]) -> bool {
        let ([a, b], [first, second]) =
            (ids.map(|id| &self.bodies[id]), ids.map(|id| &self.transits[id]));
        // Nothing could part two on one axle, and they would fight until they blew up.
        let is_on_axle = |mounted: &Transit, other: &Transit, body: &Body| {
            mounted.has(MOUNTED)
                && self.transits[usize::from(other.assembly)].has(ANCHORED)
                && mounted.is_mounted_on(&other.shape(body))
        };
        if first.assembly == second.assembly
            || is_on_axle(first, second, b)
            || is_on_axle(second, first, a)
        {
            return false;
        }
        let margin = self.margin(ids[0]) + self.margin(ids[1]);
        let is_beside = |transit: &Transit, body: &Body, other: &Body| {
            transit.swing == 0
                || transit.shape(body).at_least(other.centre) <= other.radius + margin
        };
        let (apart, most) =
            ((a.centre - b.centre).map(|it| it >> 12), (a.radius + b.radius + margin) >> 12);
        apart.x.pow(2) + apart.y.pow(2) <= (most + 2).pow(2)
            && is_beside(first, a, b)
            && is_beside(second, b, a)
    }

    /// Wakes the islands in which anything moves, and leaves only their pairs. Returns whether
    /// any is demanding.
    fn find_islands(&mut self) -> bool {
        let (bodies, transits) = (&*self.bodies, &mut *self.transits);
        let link: fn(&mut Transit) -> &mut u16 = |transit| &mut transit.island;
        transits
            .iter_mut()
            .for_each(|it| (it.island, it.size, it.masses) = (it.cluster, 0, [63, 0]));
        for ids in self.contacts.pairs.iter().map(Pair::ids) {
            if !bodies[ids[0]].is_fixed() && !bodies[ids[1]].is_fixed() {
                unite(transits, ids, link);
            }
        }
        let free = || (1..bodies.len()).filter(|&id| !bodies[id].is_fixed());
        for id in free() {
            let (root, flags, mass) =
                (first(transits, id, link), transits[id].flags, bodies[id].heft());
            transits[id].island = root as u16;
            let root = &mut transits[root];
            (root.flags, root.size) = (root.flags | flags & (LIVELY | JOINTED), root.size + 1);
            root.masses = [root.masses[0].min(mass), root.masses[1].max(mass)];
        }
        let mut are_demanding = false;
        for id in free() {
            let root = transits[usize::from(transits[id].island)];
            if root.has(LIVELY) {
                transits[id].demand = root.demand();
                let is_demanding = root.size <= LARGEST && root.demand() >= DEMAND;
                let flags = transits[id].flags & !DEMANDING | AWAKE | LIVELY;
                transits[id].flags = flags | (DEMANDING * u32::from(is_demanding));
                are_demanding |= is_demanding;
            }
        }
        self.contacts.pairs.retain(|pair| pair.ids().iter().any(|&id| transits[id].has(AWAKE)));
        are_demanding
    }
}

impl Transit {
    /// Of the first of an island.
    fn demand(&self) -> u8 {
        let chains = if self.has(JOINTED) { self.size.ilog2() * 3 / 2 } else { 0 };
        self.masses[1] - self.masses[0] + chains as u8
    }
}

impl Mechanics<'_> {
    /// The box that a body may get to.
    #[inline]
    fn edges(&self, id: usize) -> [i32; 4] {
        let (shape, margin) = (self.shape(id), self.margin(id));
        edges(shape.centre, shape.extents().map(|part| part + margin))
    }

    /// The sides of the world that a body may get to, as fixtures.
    #[inline]
    pub(super) fn borders(&self, id: usize, far: Vector) -> impl Iterator<Item = usize> + use<> {
        let (body, transit) = (&self.bodies[id], &self.transits[id]);
        let (near, further) = (body.centre, far - body.centre);
        let is_near =
            near.x.min(near.y).min(further.x).min(further.y) <= body.radius + transit.slack();
        let half = if is_near {
            transit.shape(body).extents().map(|part| part + transit.slack())
        } else {
            Vector::ZERO
        };
        let rooms = [near.x - half.x, near.y - half.y, further.x - half.x, further.y - half.y];
        let is_free = is_near && !body.is_fixed();
        (0..SIDES)
            .filter(move |&side| is_free && rooms[side] <= 0)
            .map(|side| usize::from(Pair::FIXTURES) + side)
    }

    pub(super) fn may_meet_wall(&self, id: usize, wall: &Shape) -> bool {
        let (body, transit) = (&self.bodies[id], &self.transits[id]);
        !body.is_fixed()
            && wall.at_least(body.centre) <= body.radius + transit.slack()
            && !transit.is_mounted_on(wall)
    }

    /// Walls, and bodies that are pinned.
    fn pair_with_fixed(&mut self, spans: &[Span], walls: &[Wall]) {
        let widest = sweep::widest(spans);
        for (fixture, wall) in (usize::from(Pair::FIXTURES) + SIDES..).zip(walls) {
            let shape = wall.shape();
            for index in sweep::within(spans, widest, edges(shape.centre, wall.extent.place())) {
                if self.may_meet_wall(index + 1, &shape) {
                    self.contacts.add_pair([index + 1, fixture]);
                }
            }
        }
        for pinned in 1..self.bodies.len() {
            if !self.bodies[pinned].is_fixed() {
                continue;
            }
            for id in sweep::within(spans, widest, self.edges(pinned)).map(|index| index + 1) {
                let (transit, shape) = (&self.transits[id], self.shape(pinned));
                if !self.bodies[id].is_fixed()
                    && !transit.is_mounted_on(&shape)
                    && self.may_meet([id, pinned])
                {
                    self.contacts.add_pair([id, pinned]);
                }
            }
        }
    }

    /// Those with what is fixed are found first, so that there is always room for them, and put
    /// last, so that it has the last word.
    fn list_pairs(
        &mut self,
        foresight: i64,
        (spans, strips): (&mut [Span], &mut [Strips]),
        (far, walls): (Vector, &[Wall]),
        has_terrain: bool,
    ) {
        self.contacts.start_tick();
        for (body, transit) in self.bodies.iter_mut().zip(&mut *self.transits).skip(1) {
            transit.travelled = 0;
            transit.look_ahead(body, foresight);
        }
        sweep::sort(spans, |index| self.edges(index + 1));
        for id in 1..self.bodies.len() {
            self.borders(id, far).for_each(|side| self.contacts.add_pair([id, side]));
        }
        self.pair_with_fixed(spans, walls);
        for id in (1..self.bodies.len()).take_while(|_| has_terrain) {
            self.contacts.add_pair([id, 0]);
        }
        let with_fixed = self.contacts.pairs.len();
        sweep::pairs(spans, strips, |a, b| {
            let ids = [a.min(b) + 1, a.max(b) + 1];
            if !ids.iter().any(|&id| self.bodies[id].is_fixed()) && self.may_meet(ids) {
                self.contacts.add_pair(ids);
            }
        });
        self.contacts.pairs.rotate_left(with_fixed);
    }
}

impl Rig<'_> {
    /// Lists the pairs that may touch, and wakes their islands.
    pub(super) fn find_pairs(&mut self, has_terrain: bool, is_first: bool) {
        let far = self.extent().place();
        let Self { mechanics, spans, strips, walls, .. } = self;
        if !is_first {
            mechanics.remember();
        }
        // If they do not fit, it looks less far ahead.
        for foresight in [mechanics.foresight(), 1] {
            mechanics.list_pairs(foresight, (spans, strips), (far, walls), has_terrain);
            if !core::mem::take(&mut mechanics.contacts.is_crowded) {
                break;
            }
        }
        let are_demanding = mechanics.find_islands();
        mechanics.list_members(are_demanding);
    }
}
