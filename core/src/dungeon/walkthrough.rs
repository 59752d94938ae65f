//! Whether a floor can be finished, with its keys, levers, secret walls and bosses.
//!
//! Nothing that opens ever shuts again, so no order of fetching can spoil a floor, and a walk to
//! whatever is nearest finds the answer.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::ground::{Barrier, KeyColor};
use super::level::{Thing, ThingKind};
use super::rules::SIGHT;
use super::tactics::Tactics;
use super::units::{ENTRY, EXIT};
use super::{Amount, Dungeon, Facing};
use crate::nav::{Cell, Filter, Grid, Terrain};

/// How a floor can be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walk {
    /// The steps from the entry to the exit.
    pub moves: u32,
    /// The keys, levers and bosses that it goes to on the way. With none, no walk is shorter.
    pub errands: u32,
}

/// Why a floor cannot be finished. It prints as the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstacle(Option<(Barrier, Cell)>);

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some((Barrier::Lock(color), at)) => {
                let color = color.name();
                write!(f, "the door at {at} has a {color} lock, and no {color} key can be reached")
            }
            Some((Barrier::Gate, at)) => write!(f, "no lever of the gate at {at} can be reached"),
            Some((Barrier::Seal, at)) => {
                write!(f, "the boss at {at} bars the exit, and cannot be reached")
            }
            _ => f.write_str("walls or water part the entry from the exit"),
        }
    }
}

/// A floor with y up, in which a door is `Terrain::DOOR` only while a barrier keeps it shut.
struct Walker<'t> {
    grid: Grid<Vec<Terrain>>,
    things: &'t [Thing],
    /// By the index of a cell, the things that are still to be done there.
    errands: BTreeMap<usize, Vec<usize>>,
    /// Whether each thing has been done.
    done: Vec<bool>,
    keys: u8,
    /// For each cell, the last search that reached it, and from where.
    reached: Vec<(u32, Cell)>,
    searches: u32,
}

fn is_boss(thing: &Thing) -> bool {
    thing.kind() == ThingKind::Monster && Tactics(thing.variant).has(Tactics::BOSS)
}

/// The cell that a thing keeps shut, and how.
fn barrier_of(thing: &Thing) -> Option<(Barrier, Cell)> {
    match thing.kind() {
        ThingKind::Lock => Some((Barrier::Lock(thing.color()), thing.cell)),
        ThingKind::Lever => Some((Barrier::Gate, thing.pair())),
        _ => None,
    }
}

impl<'t> Walker<'t> {
    fn new(mut grid: Grid<Vec<Terrain>>, things: &'t [Thing]) -> Self {
        grid.cells().for_each(|cell| grid.set(cell, Terrain::DOOR, false));
        let mut locks = 0;
        for thing in things {
            if thing.kind() == ThingKind::Secret {
                grid.set(thing.cell, Terrain::WALL, false);
            } else if let Some((barrier, cell)) = barrier_of(thing) {
                grid.set(cell, Terrain::DOOR, true);
                locks |= if let Barrier::Lock(color) = barrier { color.bit() } else { 0 };
            }
        }
        let mut errands = BTreeMap::<_, Vec<_>>::new();
        for (number, thing) in things.iter().enumerate() {
            let is_useful = match thing.kind() {
                ThingKind::Key => locks & thing.color().bit() != 0,
                kind => kind == ThingKind::Lever || is_boss(thing),
            };
            if is_useful {
                places(&grid, thing).for_each(|at| errands.entry(at).or_default().push(number));
            }
        }
        let (done, reached) =
            (vec![false; things.len()], vec![Default::default(); grid.cells.len()]);
        Self { grid, things, errands, done, keys: 0, reached, searches: 0 }
    }

    /// The nearest cell for which `wanted` holds, and the steps to it.
    fn nearest(
        &mut self,
        from: Cell,
        filter: Filter,
        wanted: impl Fn(&Self, Cell) -> bool,
    ) -> Option<(Cell, u32)> {
        self.searches += 1;
        self.reached[self.grid.index(from)] = (self.searches, from);
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((cell, steps)) = queue.pop_front() {
            if wanted(self, cell) {
                return Some((cell, steps));
            }
            // Whoever steps on the exit has left.
            for side in Facing::ALL.into_iter().filter(|_| !self.grid.at(cell).has(EXIT)) {
                let next = cell.offset(side.step());
                if self.grid.admits(next, filter)
                    && self.reached[self.grid.index(next)].0 != self.searches
                {
                    self.reached[self.grid.index(next)] = (self.searches, cell);
                    queue.push_back((next, steps + 1));
                }
            }
        }
        None
    }

    fn errand_at(&self, cell: Cell) -> Option<usize> {
        let is_open = |&number: &usize| {
            let thing = &self.things[number];
            !self.done[number]
                && (thing.kind() != ThingKind::Key || self.keys & thing.color().bit() == 0)
        };
        let errands = self.errands.get(&self.grid.index(cell))?;
        errands.iter().copied().find(is_open).filter(|_| !self.grid.at(cell).has(EXIT))
    }

    fn carry_out(&mut self, number: usize) {
        let thing = self.things[number];
        self.done[number] = true;
        match thing.kind() {
            ThingKind::Lever => self.grid.set(thing.pair(), Terrain::DOOR, false),
            ThingKind::Key => {
                self.keys |= thing.color().bit();
                let lock = Barrier::Lock(KeyColor(thing.color().index() as u8));
                for (_, cell) in self.things.iter().filter_map(barrier_of).filter(|it| it.0 == lock)
                {
                    self.grid.set(cell, Terrain::DOOR, false);
                }
            }
            _ => {}
        }
    }

    fn walk(mut self, entry: Cell) -> Result<Walk, Obstacle> {
        let (mut at, mut walk) = (entry, Walk { moves: 0, errands: 0 });
        let mut bosses = self.things.iter().filter(|thing| is_boss(thing)).count();
        loop {
            let is_goal = |walker: &Self, cell| {
                walker.errand_at(cell).is_some() || bosses == 0 && walker.grid.at(cell).has(EXIT)
            };
            let Some((cell, steps)) = self.nearest(at, Filter::WALKER, is_goal) else {
                return Err(self.obstacle(entry));
            };
            (at, walk.moves) = (cell, walk.moves.saturating_add(steps));
            let Some(number) = self.errand_at(at) else { return Ok(walk) };
            bosses -= usize::from(is_boss(&self.things[number]));
            walk.errands += 1;
            self.carry_out(number);
        }
    }

    /// The first barrier on the shortest way to the exit, or else the boss that is left.
    fn obstacle(&mut self, entry: Cell) -> Obstacle {
        let is_exit = |walker: &Self, cell| walker.grid.at(cell).has(EXIT);
        let filters = [Filter::WALKER, Filter::WALKER.allowing(Terrain::DOOR)];
        let found = filters.into_iter().find_map(|filter| self.nearest(entry, filter, is_exit));
        let Some((exit, _)) = found else { return Obstacle(None) };
        let back = |&cell: &Cell| (cell != entry).then(|| self.reached[self.grid.index(cell)].1);
        let way = core::iter::successors(Some(exit), back);
        let shut = way.filter(|&cell| self.grid.at(cell).has(Terrain::DOOR)).last();
        let barrier = self.things.iter().filter_map(barrier_of).find(|it| Some(it.1) == shut);
        let mut left = self.things.iter().zip(&self.done).filter(|it| is_boss(it.0) && !it.1);
        Obstacle(barrier.or(left.next().map(|(boss, _)| (Barrier::Seal, boss.cell))))
    }
}

/// The indices of the cells from which a key is taken, a lever pulled or a boss fought. A boss that
/// flies or floats comes to whom it sees.
fn places(grid: &Grid<Vec<Terrain>>, thing: &Thing) -> impl Iterator<Item = usize> {
    let comes =
        is_boss(thing) && thing.speed > Amount::ZERO && Filter(thing.avoids) != Filter::WALKER;
    let reach = match thing.kind() {
        ThingKind::Key => 0,
        _ if comes => SIGHT,
        _ => 1,
    };
    let square = (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (x, y)));
    let cells = square.filter(move |(x, y)| x.abs() + y.abs() <= reach);
    let is_in_view =
        |&cell: &Cell| grid.contains(cell) && grid.is_clear(thing.cell, cell, Filter::FLYER);
    cells.map(|by| thing.cell.offset(by)).filter(is_in_view).map(|cell| grid.index(cell))
}

impl Dungeon<'_> {
    /// A walk from a floor's entry to its exit that always makes for the nearest key, lever or boss,
    /// or why there is none. It does not judge whether the fights can be won. `None` for a floor
    /// that the level lacks.
    pub fn walkthrough(&self, floor: usize) -> Option<Result<Walk, Obstacle>> {
        let floor = self.level.floors.get(floor)?;
        let mut grid =
            Grid { size: floor.size(), cells: vec![Terrain::FLOOR; floor.size().area()] };
        self.level.tiles(floor).for_each(|(cell, terrain)| grid.set(cell, terrain, true));
        let entry = grid.cells().find(|&cell| grid.at(cell).has(ENTRY));
        let walker = Walker::new(grid, &self.level.things[floor.things()]);
        Some(entry.map_or(Err(Obstacle(None)), |entry| walker.walk(entry)))
    }
}
