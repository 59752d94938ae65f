//! Connected gas, and the gas law.
//!
//! Pockets are found anew in each tick. Those that share a pressure through [gaps](super::gaps) are
//! a *group*, and all that gaps connect at all are a *room*.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::super::pressure::{ATMOSPHERE, CRACK, Spring};
use super::bits::Run;
use super::bits::most_in_column;
use super::{CELLFUL, Place, Warmth};
use crate::storage::{Buffer, words_for};
use crate::{Error, Size, Storage};

/// The most absolute pressure, and the most gas in a cell. A pocket loses what would be more.
const HIGHEST: i64 = 256 * ATMOSPHERE as i64;
const DENSEST: i64 = 64 * CELLFUL as i64;

/// The gas of a pocket or a group.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Gas {
    pub amount: i64,
    /// The amount that it would have at one atmosphere, in 256ths.
    pub capacity: i64,
    /// Its cells of gas.
    pub volume: u32,
    /// Not zero if it touches the top of the world, and so stays at one atmosphere.
    pub is_sky: u32,
}

impl Gas {
    /// Above one atmosphere.
    pub fn pressure(&self) -> i32 {
        match self.capacity {
            capacity if self.is_sky != 0 || capacity == 0 => 0,
            capacity => ((self.amount << 24) / capacity).clamp(0, HIGHEST) as i32 - ATMOSPHERE,
        }
    }

    /// The amount in a cell.
    pub fn density(&self) -> i64 {
        match self.is_sky {
            0 => self.amount.max(0) / i64::from(self.volume.max(1)),
            _ => CELLFUL.into(),
        }
    }

    pub fn and(&self, other: &Self) -> Self {
        Self {
            amount: self.amount + other.amount,
            capacity: self.capacity + other.capacity,
            volume: self.volume + other.volume,
            is_sky: self.is_sky | other.is_sky,
        }
    }

    /// What it would give to another for their pressures to be the same.
    pub fn surplus(&self, other: &Self) -> i64 {
        match (self.is_sky, other.is_sky) {
            _ if self.capacity == 0 || other.capacity == 0 => 0,
            (0, 0) => self.amount - self.and(other).part(self.capacity),
            (0, _) => self.amount - (self.capacity >> 8),
            (_, 0) => (other.capacity >> 8) - other.amount,
            _ => 0,
        }
    }

    /// The amount in some of its capacity.
    fn part(&self, capacity: i64) -> i64 {
        (i128::from(self.amount) * i128::from(capacity) / i128::from(self.capacity.max(1))) as i64
    }
}

/// The indices of a pocket's links.
pub const GROUP: usize = 0;
pub const ROOM: usize = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Pocket {
    /// Its own gas, and in the first pocket of a group the group's.
    pub gas: Gas,
    /// To itself or to an earlier pocket of its group and of its room. In the end, to the first.
    pub links: [u32; 2],
    /// The sum of its cells' warmths.
    pub warmth: i64,
    /// Its own capacity and volume, and the amount that is its to spread.
    pub capacity: i64,
    pub share: i64,
    pub volume: u32,
    /// Its places that have an amount of their own, and those of the sky.
    pub held: u32,
    pub skies: u32,
    /// The pressure of its group, and the mean warmth of its room.
    pub pressure: i32,
    pub ambient: Warmth,
    /// The cells of the pocket, then of the room.
    pub room_volume: u32,
    /// What its places owe.
    pub debt: i64,
    pub paint: Paint,
}

/// The cells of a pocket that edits have painted since the last tick.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Paint {
    pub warmth: i64,
    /// The sum of the pressures before, over those that had one.
    pub pressure: i64,
    pub had_pressure: u32,
    pub volume: u32,
}

impl Pocket {
    pub fn new(number: usize) -> Self {
        Self { links: [number as u32; 2], ..Self::zeroed() }
    }
}

pub struct Pockets<'a> {
    /// Column by column, and where each column starts.
    pub(super) runs: Buffer<'a, Run>,
    pub(super) firsts: Buffer<'a, u32>,
    /// A world with more pockets than this holds is foam. The rest count as sky, and keep their gas.
    pub(super) table: Buffer<'a, Pocket>,
    pub(super) len: usize,
    /// The warmth of each cell of a column.
    pub(super) warmths: Buffer<'a, i32>,
    closed: usize,
    /// See [`Atmosphere::highest`](super::super::atmosphere::Atmosphere::highest).
    pub highest: i32,
}

const fn most_runs(size: Size) -> usize {
    size.width as usize * most_in_column(size.height)
}

/// Room for whole runs of lanes.
const fn rows(size: Size) -> usize {
    (size.height as usize).next_multiple_of(8)
}

impl<'a> Pockets<'a> {
    /// The most pockets of a world.
    pub const fn most(size: Size) -> usize {
        size.area() / 32 + 64
    }

    pub const fn storage_words(size: Size) -> usize {
        words_for::<Run>(most_runs(size))
            + words_for::<u32>(size.width as usize + 1)
            + words_for::<Pocket>(Self::most(size))
            + words_for::<i32>(rows(size))
    }

    pub fn new(size: Size, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self {
            runs: storage.take(most_runs(size))?,
            firsts: storage.take(size.width as usize + 1)?,
            table: storage.take(Self::most(size))?,
            len: 0,
            warmths: storage.take(rows(size))?,
            closed: 0,
            highest: 0,
        })
    }

    pub(super) fn clear(&mut self) {
        self.firsts.fill(0);
        (self.len, self.closed) = (0, 0);
    }

    /// No [`Spring`] has a higher id.
    #[cfg(feature = "flow")]
    pub fn count(&self) -> usize {
        self.len
    }

    /// Whether any gas is not the sky.
    pub fn has_closed(&self) -> bool {
        self.closed > 0
    }

    /// The indices of a column's runs.
    #[inline(always)]
    pub(super) fn column(&self, x: i32) -> Range<usize> {
        self.firsts[x as usize] as usize..self.firsts[x as usize + 1] as usize
    }

    /// The runs of the pockets that are in the table, with their columns.
    pub(super) fn each_run(&self) -> impl Iterator<Item = (i32, Run, &Pocket)> {
        let columns = 0..self.firsts.len() as i32 - 1;
        let runs = columns.flat_map(|x| self.runs[self.column(x)].iter().map(move |&run| (x, run)));
        runs.filter_map(|(x, run)| Some((x, run, self.table[..self.len].get(run.pocket as usize)?)))
    }

    /// The places of the closed pockets that have no more than some cells.
    #[cfg(feature = "flow")]
    pub fn bubbles(&self, largest: u32) -> impl Iterator<Item = Place> {
        let is_bubble = move |pocket| {
            let gas = self.group(pocket);
            gas.is_sky == 0 && (1..=largest).contains(&gas.volume)
        };
        let runs = self.each_run().take_while(|_| self.has_closed());
        runs.filter(move |(.., pocket)| is_bubble(pocket))
            .flat_map(|(x, run, _)| run.rows().map(move |y| (x, y as i32)))
    }

    #[inline(always)]
    pub(super) fn group(&self, pocket: &Pocket) -> &Gas {
        &self.table[pocket.links[GROUP] as usize].gas
    }

    #[inline]
    pub(super) fn at(&self, (x, y): Place) -> Option<&Pocket> {
        let runs = ((x as usize) < self.firsts.len() - 1).then(|| &self.runs[self.column(x)])?;
        let run = runs.get(runs.partition_point(|run| i32::from(run.end()) <= y))?;
        self.table[..self.len].get(run.pocket as usize).filter(|_| i32::from(run.start) <= y)
    }

    /// The gas that was at a place when the pockets were found.
    #[inline]
    pub fn spring(&self, place: Place) -> Option<Spring> {
        let pocket = self.at(place)?;
        match self.group(pocket) {
            Gas { is_sky: 1.., .. } => Some(Spring::SKY),
            Gas { volume: 0, .. } => None,
            &Gas { volume, .. } => {
                Some(Spring { id: pocket.links[GROUP] + 1, pressure: pocket.pressure, volume })
            }
        }
    }

    /// Gives each pocket its group's pressure, its part of the group's gas, and its room's warmth.
    pub(super) fn share_out(&mut self) {
        let table = &mut self.table[..self.len];
        (self.closed, self.highest) = (0, 0);
        for own in 0..table.len() {
            let links =
                [GROUP, ROOM].map(|link| table[table[own].links[link] as usize].links[link]);
            let (pocket, [group, room]) = (table[own], links.map(|link| link as usize));
            if room != own {
                table[room].warmth += pocket.warmth;
                table[room].room_volume += pocket.room_volume;
            }
            let gas = &mut table[group].gas;
            if group == own && gas.volume > 0 {
                gas.amount = gas.amount.clamp(0, DENSEST * i64::from(gas.volume));
                self.closed += usize::from(gas.is_sky == 0);
            }
            let pressure = if group == own { gas.pressure() } else { table[group].pressure };
            if table[group].gas.volume >= CRACK {
                self.highest = self.highest.max(pressure);
            }
            // The last pocket of a group takes all that is left.
            let gas = &mut table[group].gas;
            let share = if gas.is_sky == 0 { gas.part(pocket.capacity) } else { 0 };
            (gas.amount, gas.capacity) = (gas.amount - share, gas.capacity - pocket.capacity);
            (table[own].links, table[own].pressure, table[own].share) = (links, pressure, share);
        }
        for own in 0..table.len() {
            let room = &table[table[own].links[ROOM] as usize];
            table[own].ambient = (room.warmth / i64::from(room.room_volume.max(1))) as Warmth;
        }
    }
}
