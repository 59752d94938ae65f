//! Carves the rooms and the corridors of a plan, and furnishes them.
//!
//! Water, pillars and the exit stay off the edge of a room, so its corridors are always joined.

use super::plan::{MOST_COLUMNS, Plan, ROWS, Way};
use super::{Draws, bestiary};
use crate::Error;
use crate::dungeon::Amount;
use crate::dungeon::level::{Level, Thing, ThingKind};
use crate::nav::Cell;

/// A sector has so many cells along a side, the first of which is the wall between two.
const PITCH: usize = 7;
/// Every room has the cell that is so far into its sector along both axes.
const HUB: usize = 3;
const HEIGHT: usize = ROWS * PITCH + 1;
const WIDEST: usize = MOST_COLUMNS * PITCH + 1;

/// The most things of a floor, and the bytes of the longest name.
pub(super) const MOST_THINGS: usize = 64;
pub(super) const LONGEST_NAME: usize = 24;

/// A cell of floor that has something on it, or has to stay clear.
const USED: u8 = b',';

pub(super) const fn cells(columns: usize) -> usize {
    (columns * PITCH + 1) * HEIGHT
}

/// The first and the last cell along x, and along y.
#[derive(Clone, Copy, Default)]
struct Room([[usize; 2]; 2]);

impl Room {
    fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let [[left, right], [bottom, top]] = self.0;
        (bottom..=top).flat_map(move |y| (left..=right).map(move |x| cell(x, y)))
    }

    /// Without its edge. It may be empty.
    fn inner(self) -> Self {
        Self(self.0.map(|[first, last]| [first + 1, last - 1]))
    }

    fn narrowest(self) -> usize {
        self.0.iter().map(|[first, last]| last + 1 - first).min().unwrap_or(0)
    }
}

fn cell(x: usize, y: usize) -> Cell {
    Cell::new(x as u16, y as u16)
}

pub(super) struct Mason<'m, 'a> {
    level: &'m mut Level<'a>,
    draws: Draws,
    depth: u32,
    /// The letters of the rows, with y up.
    map: [[u8; WIDEST]; HEIGHT],
    rooms: [Room; MOST_COLUMNS * ROWS],
    things: usize,
}

impl<'m, 'a> Mason<'m, 'a> {
    pub fn new(level: &'m mut Level<'a>, depth: u32, draws: Draws) -> Self {
        let (map, rooms) = ([[b'#'; WIDEST]; HEIGHT], Default::default());
        Self { level, draws, depth, map, rooms, things: 0 }
    }

    /// Fills the level's last floor. Of a boss it is said whether it is the last.
    pub fn build(mut self, columns: usize, boss: Option<bool>) -> Result<(), Error> {
        let plan = Plan::new(columns, self.depth > 0, &mut self.draws);
        plan.sectors().for_each(|sector| self.carve_room(&plan, sector));
        // What the floor cannot do without comes before what may find no room.
        let mut traps = heapless::Vec::<Cell, 8>::new();
        for &(sectors, way) in &plan.ways {
            let corridor = self.carve_way(&plan, sectors, way)?;
            if way == Way::Plain && self.draws.below(12) < self.depth.min(4) as usize {
                let _ = traps.push(corridor);
            }
        }
        self.put_in(plan.key, |at| ("", Thing::new(ThingKind::Key, at)))?;
        if let Some(is_last) = boss {
            let (depth, at) = (self.depth, self.hub(&plan, plan.exit).offset((1, 1)));
            let boss = bestiary::boss(at, depth, is_last, &mut self.draws);
            self.put(boss)?;
        }
        self.stock(&plan)?;
        for sector in plan.sectors().filter(|&sector| sector != plan.entry) {
            self.people(&plan, sector)?;
        }
        for at in traps {
            if self.letter(at) == b'.' {
                self.put(("", Thing::trap(0, at)))?;
            }
        }
        for row in self.map.iter().rev() {
            let row = row.map(|letter| if letter == USED { b'.' } else { letter });
            self.level.add_row(str::from_utf8(&row[..columns * PITCH + 1]).unwrap_or(""))?;
        }
        Ok(())
    }

    fn hub(&self, plan: &Plan, sector: usize) -> Cell {
        let (column, row) = plan.place(sector);
        cell(column * PITCH + HUB, row * PITCH + HUB)
    }

    fn letter(&self, at: Cell) -> u8 {
        self.map[usize::from(at.y)][usize::from(at.x)]
    }

    fn set(&mut self, at: Cell, letter: u8) {
        self.map[usize::from(at.y)][usize::from(at.x)] = letter;
    }

    fn carve_room(&mut self, plan: &Plan, sector: usize) {
        let hub = self.hub(plan, sector);
        let is_plain = ![plan.entry, plan.exit, plan.vault, plan.key].contains(&sector)
            && plan.lever != Some(sector);
        let is_crossing = is_plain && self.draws.below(5) == 0;
        let room = Room([hub.x, hub.y].map(usize::from).map(|hub| match () {
            () if is_crossing => [hub, hub],
            () if sector == plan.exit => [hub - 2, hub + 3],
            // A secret wall needs a thickness of its own on the vault's side.
            () if sector == plan.vault => [hub - 1, hub + 1 + self.draws.below(2)],
            () => [hub - 1 - self.draws.below(2), hub + 1 + self.draws.below(3)],
        }));
        self.rooms[sector] = room;
        room.cells().for_each(|at| self.set(at, b'.'));
        let inner = room.inner();
        if sector == plan.entry || sector == plan.exit {
            self.set(hub, if sector == plan.entry { b'S' } else { b'E' });
        } else if room.narrowest() >= 4 && self.draws.below(3) == 0 {
            inner.cells().for_each(|at| self.set(at, b'~'));
        } else if room.narrowest() >= 5 {
            let [columns, rows] = inner.0;
            rows.iter().for_each(|&y| columns.iter().for_each(|&x| self.set(cell(x, y), b'#')));
        }
    }

    /// Returns a cell of the corridor, or its door if it has no other.
    fn carve_way(&mut self, plan: &Plan, [a, b]: [usize; 2], way: Way) -> Result<Cell, Error> {
        let axis = usize::from(b != a + 1);
        let [low, high] = [a, b].map(|sector| self.rooms[sector].0);
        let (first, last) =
            (low[1 - axis][0].max(high[1 - axis][0]), low[1 - axis][1].min(high[1 - axis][1]));
        let across = first + self.draws.below(last + 1 - first);
        let at = |along: usize| if axis == 0 { cell(along, across) } else { cell(across, along) };
        let (start, end) = (low[axis][1] + 1, high[axis][0] - 1);
        (start..=end).for_each(|along| self.set(at(along), b'.'));
        // No item lies where everyone has to step.
        [start - 1, end + 1].into_iter().for_each(|along| self.set(at(along), USED));
        let door = at(end / PITCH * PITCH);
        match way {
            Way::Plain if self.draws.below(2) == 0 => return Ok(door),
            Way::Plain => self.set(door, b'D'),
            Way::Locked => {
                self.set(door, b'D');
                self.put(("", Thing::new(ThingKind::Lock, door)))?;
            }
            Way::Gated => {
                self.set(door, b'D');
                let lever = |at| ("", Thing::new(ThingKind::Lever, at).with_pair(door));
                self.put_in(plan.lever.unwrap_or(plan.entry), lever)?;
            }
            Way::Hidden => {
                // Flush with the wall of the room that it is found from.
                let wall = at(if a == plan.vault { end } else { start });
                self.set(wall, b'#');
                self.put(("", Thing::new(ThingKind::Secret, wall)))?;
            }
        }
        Ok(at(start))
    }

    fn put(&mut self, (name, thing): (&str, Thing)) -> Result<(), Error> {
        if self.things == MOST_THINGS {
            return Ok(());
        }
        self.things += 1;
        if self.letter(thing.cell) == b'.' && thing.kind() != ThingKind::Oil {
            self.set(thing.cell, USED);
        }
        self.level.add_thing(name, thing)
    }

    /// Puts a thing on a free cell of a sector's room, if there is one.
    fn put_in(
        &mut self,
        sector: usize,
        make: impl FnOnce(Cell) -> (&'static str, Thing),
    ) -> Result<(), Error> {
        self.free_cell(sector).map_or(Ok(()), |at| self.put(make(at)))
    }

    fn free_cell(&mut self, sector: usize) -> Option<Cell> {
        let map = &self.map;
        let is_free = |at: &Cell| map[usize::from(at.y)][usize::from(at.x)] == b'.';
        self.draws.pick(self.rooms[sector].cells().filter(is_free))
    }

    /// A room of some size that is not the vault.
    fn any_room(&mut self, plan: &Plan) -> usize {
        let rooms = &self.rooms;
        let is_fit = |&it: &usize| it != plan.vault && it != plan.exit && rooms[it].narrowest() > 1;
        self.draws.pick(plan.sectors().filter(is_fit)).unwrap_or(plan.entry)
    }

    /// Weapons, potions and what is thrown.
    fn stock(&mut self, plan: &Plan) -> Result<(), Error> {
        for (sector, is_treasure) in [(self.any_room(plan), false), (plan.vault, true)] {
            if let Some(at) = self.free_cell(sector) {
                let weapon = bestiary::weapon(at, self.depth, is_treasure, &mut self.draws);
                self.put(weapon)?;
            }
            self.put_in(sector, |at| bestiary::potion(at, is_treasure))?;
        }
        let room = self.any_room(plan);
        self.put_in(room, |at| bestiary::potion(at, false))?;
        let bundle = |kind, variant| move |at| ("", Thing { variant, ..Thing::new(kind, at) });
        let room = self.any_room(plan);
        self.put_in(room, bundle(ThingKind::Knives, 3))?;
        self.put_in(plan.entry, bundle(ThingKind::Torches, 2))
    }

    /// Monsters, and perhaps oil or a trap.
    fn people(&mut self, plan: &Plan, sector: usize) -> Result<(), Error> {
        let (room, depth) = (self.rooms[sector], self.depth);
        if room.narrowest() == 1 {
            return Ok(());
        }
        let has_oil = sector != plan.vault && self.draws.below(4) == 0;
        let crowd = 1 + self.draws.below(2 + depth.min(9) as usize / 3) + usize::from(has_oil);
        for _ in 0..crowd - usize::from(depth == 0 && crowd > 1) {
            if let Some(at) = self.free_cell(sector) {
                let monster = bestiary::monster(at, depth, &mut self.draws);
                self.put(monster)?;
            }
        }
        if has_oil {
            let [[left, right], [bottom, top]] = room.0;
            let extent = cell(right + 1 - left, top + 1 - bottom);
            self.put(("", Thing::new(ThingKind::Oil, cell(left, bottom)).with_pair(extent)))
        } else if depth > 0 && room.narrowest() >= 4 && self.draws.below(3) == 0 {
            let damage = Amount::whole(2 + depth / 6);
            self.put_in(sector, |at| ("", Thing { damage, ..Thing::trap(1, at) }))
        } else {
            Ok(())
        }
    }
}
