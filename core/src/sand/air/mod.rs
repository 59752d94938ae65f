//! Gas with pressure, and wind.
//!
//! Each place holds an [amount](amount) of gas. Gas that is connected is a [pocket](pockets) with
//! one pressure, which the liquids, the bodies and the [walls round it](loads) feel. The
//! [wind](wind) is a coarser field of its own, which carries things and has no say in that.

mod amount;
mod bits;
mod bubbles;
mod gaps;
mod hidden;
mod loads;
mod pockets;
mod runs;
mod snapshot;
mod spread;
mod tally;
mod wind;

pub(super) use amount::{CELLFUL, add};
#[cfg(feature = "pieces")]
pub(super) use amount::{counted, is_held};
pub(super) use bubbles::with_bubbles;
pub(super) use pockets::Pockets;
pub(crate) use wind::ONE;

use self::amount::SKY;
use self::bits::Bits;
use self::loads::Strains;
use self::wind::Wind;
use super::cell::{Heat, celsius};
use super::grid::{self, Grid};
use super::pressure::ATMOSPHERE;
use super::tag::Tag;
use super::version::{Rules, Version};
use super::{Draws, Gravity, purpose};
use crate::storage::words_for;
use crate::{Error, Machine, Size, Storage};

/// The x and the y of a cell.
type Place = (i32, i32);

/// Visits the places whose gas counts as solid.
type Seals<'s, V> = &'s dyn Fn(&Grid<'_, V>, &mut dyn FnMut(Place));

/// The steps to the four neighbours.
const STEPS: [Place; 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];

/// An absolute temperature, in 16ths of a kelvin. It is never zero.
type Warmth = i32;

const KELVIN: Warmth = 16;
const ROOM: Warmth = warmth(celsius(20));

#[inline(always)]
const fn warmth(temperature: Heat) -> Warmth {
    (temperature - (celsius(-273) - 64)) >> 4
}

#[inline(always)]
fn warmth_at<V: Rules>(grid: &Grid<'_, V>, index: usize) -> Warmth {
    warmth(grid.kind(index).temperature(grid.words[index])).max(1)
}

/// Runs work that is compiled for this processor, which may count bits and run loops faster.
#[inline(never)]
fn natively(_machine: &Machine<'_>, work: impl FnOnce()) {
    with_lanes!(_machine, true, _zero => work());
}

pub(super) struct Air<'a> {
    bits: Bits<'a>,
    pub pockets: Pockets<'a>,
    wind: Wind<'a>,
    strains: Strains<'a>,
    /// Whether gas has moved between pockets in this tick, or a wall is about to give way.
    is_restless: bool,
}

impl<'a> Air<'a> {
    pub const fn storage_words(size: Size) -> usize {
        words_for::<i16>(grid::len(size))
            + words_for::<i64>(1)
            + Bits::storage_words(size)
            + Pockets::storage_words(size)
            + Wind::storage_words(size)
            + Strains::storage_words(size)
    }

    /// It gives an empty grid its amounts.
    pub fn new<V: Rules>(grid: &mut Grid<'a, V>, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let size = grid.size;
        grid.amounts = storage.take(grid::len(size))?;
        grid.gas_ledger = storage.take(1)?;
        grid.open_to_sky();
        Ok(Self {
            bits: Bits::new(size, storage)?,
            pockets: Pockets::new(size, storage)?,
            wind: Wind::new(size, storage)?,
            strains: Strains::new(size, storage)?,
            is_restless: false,
        })
    }

    pub fn clear(&mut self) {
        self.pockets.clear();
        self.wind.clear();
        self.strains.counts.fill(0);
    }

    pub fn is_asleep(&self) -> bool {
        !self.is_restless && self.wind.is_calm()
    }

    /// Whether a pressure may have changed though no cell has, given whether heat has moved.
    pub fn may_press_anew(&self, has_heat_moved: bool) -> bool {
        self.is_restless || has_heat_moved && self.pockets.has_closed()
    }

    /// Finds the pockets and their pressures, and changes no state.
    fn survey<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        seals: Seals<'_, V>,
        machine: &Machine<'_>,
    ) {
        self.bits.scan(grid, machine);
        seals(grid, &mut |place| self.bits.seal(place));
        natively(
            machine,
            #[inline(always)]
            || gaps::mark(&mut self.bits),
        );
        natively(
            machine,
            #[inline(always)]
            || self.pockets.label(&self.bits),
        );
        natively(
            machine,
            #[inline(always)]
            || self.wind.find_rooms(&self.bits),
        );
        self.pockets.tally(grid, &self.bits, &mut self.wind, machine);
    }

    #[inline(never)]
    pub fn step<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        gravity: &Gravity,
        draws: Draws,
        seals: Seals<'_, V>,
        machine: &Machine<'_>,
    ) {
        self.survey(grid, seals, machine);
        self.is_restless = self.pockets.vent(&self.bits, &mut self.wind);
        natively(
            machine,
            #[inline(always)]
            || self.pockets.spread(grid, &self.bits, &mut self.wind),
        );
        self.is_restless |= hidden::rise(grid, &self.pockets, gravity, draws.now);
        natively(
            machine,
            #[inline(always)]
            || self.wind.drive(grid, &self.bits, &self.pockets),
        );
        let slow = Draws { now: draws.now / wind::GUSTING, ..draws };
        self.wind.lift(gravity, slow.dice(purpose::THERMALS));
        self.wind.step(machine);
        self.wind.carry(grid, draws.now, machine);
        self.wind.scour(grid, &self.bits, draws.now);
        self.wind.blow_grains(grid, &mut self.bits, gravity, draws.dice(purpose::AIR), machine);
        self.is_restless |= self.strains.load(grid, &self.bits, &self.pockets, gravity);
    }

    /// Sets the wind at a place, in 1024ths of a cell a tick.
    pub fn blow(&mut self, place: Place, velocity: [i32; 2]) {
        self.wind.set(place, velocity);
    }

    /// The wind at a place, in 1024ths of a cell a tick.
    pub fn wind(&self, place: Place) -> [i32; 2] {
        self.wind.at(place)
    }

    pub fn wave(&self, place: Place) -> i32 {
        self.wind.wave(place)
    }

    pub fn has_wave_above(&self, pressure: i32) -> bool {
        self.wind.has_wave_above(pressure)
    }

    /// The pressure of the gas at a place, with that of a passing wave, in 65,536ths of an
    /// atmosphere. Gas that has come there since the pockets were found has its neighbours'.
    pub fn pressure<V: Rules>(&self, grid: &Grid<'_, V>, (x, y): Place) -> i32 {
        let is_gas = |&(x, y): &Place| grid.find(x, y).is_some_and(|at| grid.tags[at].is_gas());
        let ways = STEPS.map(|(dx, dy)| (0..8).map(move |n| (x + n * dx, y + n * dy)));
        let mut near = ways.into_iter().flat_map(|way| way.take_while(is_gas));
        let above = near.find_map(|place| self.pockets.spring(place)).map_or(0, |gas| gas.pressure);
        (ATMOSPHERE + above + self.wind.pressure((x, y))).max(0)
    }
}
