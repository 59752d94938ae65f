//! Wind: a field that can be squeezed, on tiles of 4x4 cells inside a rim of closed ones.
//!
//! A wall may cut a tile in two. Only its largest open part, its *room*, has wind, and wind crosses
//! a face by the *tracks* on which two rooms touch. So every wall is tight, however thin or slanted.

mod carry;
mod drive;
mod field;
mod grains;
mod rooms;
mod surfaces;

use super::super::lanes::WIDEST;
use super::super::pressure::ATMOSPHERE;
use super::{Place, Warmth};
use crate::state::{Sink, Source};
use crate::storage::{Buffer, words_for};
use crate::{Error, Size, Storage};

/// A cell a tick.
pub const ONE: i32 = 1024;

/// The ticks for which a draw disturbs warm air under cold.
pub const GUSTING: u64 = 16;

/// On each axis: a tile a tick.
const MAX_SPEED: i32 = 4 * ONE;

/// The wind's own pressure is counted as the speed of the wave that has it.
const MAX_PRESSURE: i32 = 24 * ONE;

/// What a wave of a cell a tick reads as.
const WAVE: i32 = ATMOSPHERE / 16;

pub struct Wind<'a> {
    /// The distance between columns of tiles, and their number with the rim.
    high: usize,
    wide: usize,
    /// Of the face on a tile's left and of the one above it. These and the pressures are state.
    speeds: [Buffer<'a, i32>; 2],
    pressures: Buffer<'a, i32>,
    tracks: [Buffer<'a, u8>; 2],
    /// A bit for each cell, column by column.
    rooms: Buffer<'a, u16>,
    /// What each tile holds that the wind can carry, and the mean warmth of the gas round it.
    loads: Buffer<'a, u8>,
    ambients: Buffer<'a, Warmth>,
    /// Until the field steps: the sum of each tile's warmths, and how much warmer it is than its room.
    scratch: [Buffer<'a, i32>; 2],
    /// True only if all speeds and pressures are zero.
    is_calm: bool,
}

const fn shape(size: Size) -> (usize, usize) {
    (size.width.div_ceil(4) as usize + 2, size.height.div_ceil(4) as usize + 2)
}

const fn len(size: Size) -> usize {
    shape(size).0 * shape(size).1 + 2 * WIDEST
}

/// The bit of a place in its tile's room.
#[inline(always)]
const fn bit((x, y): Place) -> u16 {
    1 << ((x & 3) * 4 + (y & 3))
}

impl<'a> Wind<'a> {
    pub const fn storage_words(size: Size) -> usize {
        let len = len(size);
        6 * words_for::<i32>(len) + words_for::<u16>(len) + 3 * words_for::<u8>(len)
    }

    pub fn new(size: Size, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let ((wide, high), len) = (shape(size), len(size));
        Ok(Self {
            high,
            wide,
            speeds: [storage.take(len)?, storage.take(len)?],
            pressures: storage.take(len)?,
            tracks: [storage.take(len)?, storage.take(len)?],
            rooms: storage.take(len)?,
            loads: storage.take(len)?,
            ambients: storage.take(len)?,
            scratch: [storage.take(len)?, storage.take(len)?],
            is_calm: true,
        })
    }

    pub fn clear(&mut self) {
        self.speeds.iter_mut().chain([&mut self.pressures]).for_each(|plane| plane.fill(0));
        self.is_calm = true;
    }

    pub fn is_calm(&self) -> bool {
        self.is_calm
    }

    /// The tile of a place, which may be just outside the world.
    #[inline(always)]
    fn tile(&self, (x, y): Place) -> usize {
        (x + 4) as usize / 4 * self.high + (y + 4) as usize / 4
    }

    /// The same if the place is in that tile's room.
    #[inline(always)]
    fn room_of(&self, place: Place) -> Option<usize> {
        Some(self.tile(place)).filter(|&tile| self.rooms[tile] & bit(place) != 0)
    }

    /// The distances between tiles along x and y.
    #[inline(always)]
    fn steps(&self) -> [usize; 2] {
        [self.high, 1]
    }

    /// The tiles inside the rim.
    fn tiles(&self) -> impl Iterator<Item = usize> + use<> {
        let high = self.high;
        (1..self.wide - 1).flat_map(move |column| column * high + 1..(column + 1) * high - 1)
    }

    #[inline]
    pub fn at(&self, place: Place) -> [i32; 2] {
        let Some(tile) = self.room_of(place) else { return [0; 2] };
        [(0, place.0), (1, place.1)].map(|(axis, at)| {
            let (speeds, eighths) = (&self.speeds[axis], 2 * (at & 3) + 1);
            (speeds[tile] * (8 - eighths) + speeds[tile + self.steps()[axis]] * eighths) / 8
        })
    }

    /// In the units of an [`ATMOSPHERE`].
    pub fn pressure(&self, place: Place) -> i32 {
        self.room_of(place).map_or(0, |tile| self.pressures[tile] * (WAVE / ONE))
    }

    /// Its pressure at a place, blended from the four nearest tiles, for a picture.
    #[inline]
    pub fn wave(&self, (x, y): Place) -> i32 {
        let (tile, [u, v]) = (self.tile((x - 2, y - 2)), [x, y].map(|at| 2 * ((at + 2) & 3) + 1));
        let column = |tile: usize| self.pressures[tile] * (8 - v) + self.pressures[tile + 1] * v;
        (column(tile) * (8 - u) + column(tile + self.high) * u) / 64
    }

    pub fn has_wave_above(&self, pressure: i32) -> bool {
        !self.is_calm && self.pressures.iter().any(|&own| own > pressure)
    }

    pub fn save(&self, sink: &mut Sink<'_>) {
        let values = |tile: usize| {
            [&self.speeds[0], &self.speeds[1], &self.pressures].map(|plane| plane[tile] as i16)
        };
        let blows = !self.is_calm && self.tiles().any(|tile| values(tile) != [0; 3]);
        sink.put(blows);
        self.tiles().take_while(|_| blows).for_each(|tile| sink.put(values(tile)));
    }

    pub fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        let blows: bool = source.get()?;
        for tile in self.tiles().take_while(|_| blows) {
            let is_possible = |values: &[i16; 3]| {
                let mut limits = values.iter().zip([MAX_SPEED, MAX_SPEED, MAX_PRESSURE]);
                limits.all(|(&value, most)| i32::from(value).abs() <= most)
            };
            [self.speeds[0][tile], self.speeds[1][tile], self.pressures[tile]] =
                source.checked("wind", is_possible)?.map(i32::from);
        }
        self.is_calm = !blows;
        Ok(())
    }
}
