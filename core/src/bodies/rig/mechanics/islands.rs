//! Which bodies may meet. Those that may, or that are joined, are an *island*, which wakes and
//! sleeps as one.

use super::super::sweep;
use super::super::travel::SIDES;
use super::{AWAKE, JOINTED, LIVELY, MOUNTED, Mechanics, Rig, Shape, Transit};
use crate::rigid::{Body, ONE, Pair, Vector};

/// An island gets more rounds of solving from this power of two on: of the ratio of its masses,
/// times the length of its chains.
const DEMANDING: u32 = 4;

/// The most rounds, and the most of them times the bodies of an island.
const MOST_ROUNDS: u32 = 64;
const BUDGET: u32 = 2048;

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
    /// How far from its shape a body looks.
    #[inline]
    fn margin(&self, id: usize) -> i64 {
        self.transits[id].leeway + if self.has_blocks { self.skin_reach(id) } else { 0 }
    }

    /// Whether two whose boxes overlap may touch before the pairs are found again.
    #[inline]
    fn may_meet(&self, ids: [usize; 2]) -> bool {
        let ([a, b], [first, second]) =
            (ids.map(|id| &self.bodies[id]), ids.map(|id| &self.transits[id]));
        if first.assembly == second.assembly || a.is_fixed() && b.is_fixed() {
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

    /// Wakes the islands in which anything moves, and leaves only their pairs.
    fn find_islands(&mut self) {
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
        self.rounds = 0;
        for id in free() {
            let root = transits[usize::from(transits[id].island)];
            if root.has(LIVELY) {
                transits[id].flags |= AWAKE | LIVELY;
                transits[id].rounds = root.rounds_needed();
                self.rounds = self.rounds.max(transits[id].rounds);
            }
        }
        self.contacts.pairs.retain(|pair| pair.ids().iter().any(|&id| transits[id].has(AWAKE)));
    }
}

impl Transit {
    /// Of the first of an island. Rounds that are hastened need the root of what plain ones do.
    fn rounds_needed(&self) -> u8 {
        let chains = if self.has(JOINTED) { self.size.ilog2() * 3 / 2 } else { 0 };
        let demand = u32::from(self.masses[1] - self.masses[0]) + chains;
        let rounds = (2 << (demand / 2).min(8)).min(MOST_ROUNDS).min(BUDGET / u32::from(self.size));
        if demand >= DEMANDING && rounds >= 4 { rounds as u8 } else { 0 }
    }
}

impl Rig<'_> {
    /// Lists the pairs that may touch, those with what is fixed last, so that it has the last word.
    pub(super) fn find_pairs(&mut self, has_terrain: bool) {
        let far = self.extent().place();
        let Self { mechanics, spans, strips, walls, .. } = self;
        mechanics.contacts.start_tick();
        for (body, transit) in mechanics.bodies.iter_mut().zip(&mut *mechanics.transits).skip(1) {
            let (step, core) = (transit.step, transit.core);
            let ahead = (step * mechanics.left).min(2 * step.max(core));
            (transit.travelled, transit.leeway) = (0, ahead + (core / 16).min(ONE / 4));
            if transit.swing != 0 {
                transit.update_rotation(body);
            }
        }
        sweep::sort(spans, |index| {
            let (shape, margin) = (mechanics.shape(index + 1), mechanics.margin(index + 1));
            edges(shape.centre, shape.extents().map(|part| part + margin))
        });
        for id in (1..mechanics.bodies.len()).filter(|&id| !mechanics.bodies[id].is_fixed()) {
            let (shape, leeway) = (
                mechanics.transits[id].shape(&mechanics.bodies[id]),
                mechanics.transits[id].leeway,
            );
            let half = shape.extents().map(|part| part + leeway);
            let [least, most] = [shape.centre - half, far - shape.centre - half];
            for (side, room) in [least.x, least.y, most.x, most.y].into_iter().enumerate() {
                if room <= 0 {
                    mechanics.contacts.add_pair([id, usize::from(Pair::FIXTURES) + side]);
                }
            }
        }
        let widest = if walls.is_empty() { 0 } else { sweep::widest(spans) };
        for (fixture, wall) in (usize::from(Pair::FIXTURES) + SIDES..).zip(walls.iter()) {
            let shape = wall.shape();
            for id in sweep::within(spans, widest, edges(shape.centre, wall.extent.place()))
                .map(|index| index + 1)
            {
                let (body, transit) = (&mechanics.bodies[id], &mechanics.transits[id]);
                let is_mounted =
                    transit.has(MOUNTED) && shape.at_least(transit.mount.get()) <= ONE / 256;
                if !body.is_fixed()
                    && !is_mounted
                    && shape.at_least(body.centre) <= body.radius + transit.leeway
                {
                    mechanics.contacts.add_pair([id, fixture]);
                }
            }
        }
        (1..mechanics.bodies.len())
            .take_while(|_| has_terrain)
            .for_each(|id| mechanics.contacts.add_pair([id, 0]));
        let with_ground = mechanics.contacts.pairs.len();
        sweep::pairs(spans, strips, |a, b| {
            let ids = [a.min(b) + 1, a.max(b) + 1];
            if mechanics.may_meet(ids) {
                let is_pinned = mechanics.bodies[ids[0]].is_fixed();
                mechanics.contacts.add_pair(if is_pinned { [ids[1], ids[0]] } else { ids });
            }
        });
        let (pairs, mut loose) = (&mut mechanics.contacts.pairs, 0);
        pairs.rotate_left(with_ground);
        for nth in 0..pairs.len() - with_ground {
            if !mechanics.bodies[pairs[nth].ids()[1]].is_fixed() {
                pairs.swap(loose, nth);
                loose += 1;
            }
        }
        mechanics.find_islands();
        let Mechanics { strained, contacts, transits, .. } = mechanics;
        let pairs = (0..).zip(contacts.pairs.iter()).take_while(|_| mechanics.rounds > 0);
        let is_strained = |pair: &Pair| pair.ids().iter().any(|&id| transits[id].rounds > 0);
        strained.refill(pairs.filter(|(_, pair)| is_strained(pair)).map(|(nth, _)| nth));
    }
}
