//! The plan of a floor: a grid of sectors, each with a room, and the ways between them.
//!
//! The ways form a tree, with a lock and a gate on its path from the entry to the exit. Each key and
//! lever lies before what it opens, and loops join only sectors between the same two barriers. So
//! every floor can be finished.

use super::Draws;

pub(super) const MOST_COLUMNS: usize = 5;
pub(super) const ROWS: usize = 3;
const MOST: usize = MOST_COLUMNS * ROWS;

/// Plans are drawn until one has a long path and a loop. Nearly always one of the first few does.
const ATTEMPTS: u32 = 64;

/// What lies between two sectors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Plain,
    Locked,
    Gated,
    /// Into the vault.
    Hidden,
}

pub(super) struct Plan {
    pub columns: usize,
    /// The lower sector of each comes first.
    pub ways: heapless::Vec<([usize; 2], Way), { 2 * MOST }>,
    pub entry: usize,
    pub exit: usize,
    pub vault: usize,
    pub key: usize,
    pub lever: Option<usize>,
}

impl Plan {
    pub fn new(columns: usize, has_gate: bool, draws: &mut Draws) -> Self {
        let (mut plan, mut is_good) = Self::attempt(columns, has_gate, draws);
        for _ in 1..ATTEMPTS {
            if is_good {
                break;
            }
            (plan, is_good) = Self::attempt(columns, has_gate, draws);
        }
        plan
    }

    pub fn sectors(&self) -> core::ops::Range<usize> {
        0..self.columns * ROWS
    }

    pub fn place(&self, sector: usize) -> (usize, usize) {
        (sector % self.columns, sector / self.columns)
    }

    /// Each two sectors that share a side, both ways round.
    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + Clone + use<> {
        let (columns, count) = (self.columns, self.sectors().end);
        let sides = move |a: usize| {
            let right = (a % columns + 1 < columns).then_some(a + 1);
            right.into_iter().chain((a + columns < count).then_some(a + columns))
        };
        (0..count).flat_map(move |a| sides(a).flat_map(move |b| [[a, b], [b, a]]))
    }

    fn join(&mut self, [a, b]: [usize; 2], way: Way) {
        let pair = [a.min(b), a.max(b)];
        self.ways.retain(|known| known.0 != pair);
        // A grid has fewer sides than twice its sectors.
        let _ = self.ways.push((pair, way));
    }

    /// A plan, and whether it has all that a floor should.
    fn attempt(columns: usize, has_gate: bool, draws: &mut Draws) -> (Self, bool) {
        let count = columns * ROWS;
        // Without a corner, the other sectors still hang together.
        let vault = [0, columns - 1, count - columns, count - 1][draws.below(4)];
        let entry = (vault + 1 + draws.below(count - 1)) % count;
        let ways = heapless::Vec::new();
        let mut plan = Self { columns, ways, entry, exit: entry, vault, key: entry, lever: None };
        let (mut parents, mut depths) = ([None; MOST], [0; MOST]);
        parents[entry] = Some(entry);
        while let Some([from, to]) =
            draws.pick(plan.pairs().filter(|&[from, to]| {
                parents[from].is_some() && parents[to].is_none() && to != vault
            }))
        {
            (parents[to], depths[to]) = (Some(from), depths[from] + 1);
            plan.join([from, to], Way::Plain);
        }
        plan.exit = plan.sectors().max_by_key(|&sector| depths[sector]).unwrap_or(entry);
        let toward_entry = |sector: usize| {
            core::iter::successors(Some(sector), move |&it| parents[it].filter(|_| it != entry))
        };
        let on_path = |sector: usize| toward_entry(plan.exit).any(|it| it == sector);
        let length = depths[plan.exit];
        let at_depth = |depth| toward_entry(plan.exit).find(|&it| depths[it] == depth);
        // The sectors of the path that lie just behind the lock and the gate.
        let locked = at_depth(if has_gate { length - 1 - draws.below(2) } else { length }.max(1));
        let gated = at_depth(length).filter(|&sector| has_gate && Some(sector) != locked);
        let zone = |sector: usize| {
            toward_entry(sector).filter(|&it| Some(it) == locked || Some(it) == gated).count()
        };
        // As far off the path as can be, in the latest zone that has such a place.
        let hide = |zones: usize, taken: usize| {
            let detour = |sector: usize| toward_entry(sector).filter(|&it| !on_path(it)).count();
            let free = (0..count).filter(|&it| it != vault && it != taken && zone(it) < zones);
            let sector = free.max_by_key(|&it| (detour(it) > 0, zone(it), detour(it), depths[it]));
            sector.map_or((entry, false), |sector| (sector, detour(sector) > 0))
        };
        let (key, is_hidden) = hide(1, vault);
        let lever = gated.map(|_| hide(2, key).0);
        (plan.key, plan.lever) = (key, lever);
        for (sector, way) in [(locked, Way::Locked), (gated, Way::Gated)] {
            if let Some((sector, parent)) = sector.and_then(|it| Some((it, parents[it]?))) {
                plan.join([parent, sector], way);
            }
        }
        let mut loops = 0;
        while loops < columns - 2
            && let Some(pair) = draws.pick(plan.pairs().filter(|&[a, b]| {
                let is_new = a < b && plan.ways.iter().all(|way| way.0 != [a, b]);
                is_new && a != vault && b != vault && zone(a) == zone(b)
            }))
        {
            plan.join(pair, Way::Plain);
            loops += 1;
        }
        let before_vault = plan.pairs().filter(|&[a, b]| b == vault && a != plan.exit);
        draws.pick(before_vault).into_iter().for_each(|pair| plan.join(pair, Way::Hidden));
        (plan, length >= 4 && loops > 0 && is_hidden)
    }
}
