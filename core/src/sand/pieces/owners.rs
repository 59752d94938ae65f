//! What each solid cell belongs to: a piece, or the ground. It is a plane beside the grid.

use core::ops::{Index, IndexMut};

use super::super::grid;
use super::super::sleep::{Bands, runs};
use super::place::{Bounds, Place};
use crate::storage::{Buffer, words_for};
use crate::{Error, Size, Storage};

/// The number of a piece, from 1, or one of the constants here. Marks may be added to either.
pub type Owner = u16;

/// No solid is there, or the border is.
pub const NONE: Owner = 0;

/// A speck that drops like a grain, and is in no piece's way.
pub const SINKING: Owner = FIXED - 1;

/// A bit of all else that belongs to no piece.
pub const FIXED: Owner = 1 << 11;
/// It stays where it is.
pub const GROUND: Owner = FIXED;
/// Ground of which it is yet to be found out whether anything holds it.
pub const SUSPECT: Owner = FIXED + 1;
/// An element that holds what touches it.
pub const ANCHOR: Owner = FIXED + 2;
/// It has just set or grown, or has been painted, and is yet to join what it touches.
pub const FORMED: Owner = FIXED + 3;
pub const PAINTED: Owner = FIXED + 4;
/// While pieces move: air under one of the workshop's walls.
pub const BARRED: Owner = FIXED + 5;

/// The marks, which no tick leaves behind. A search has come here.
pub const SEEN: Owner = 1 << 12;
/// A search of the ground has found it held, or a piece has just pushed something out of here.
pub const DONE: Owner = 1 << 13;
/// Its cell has been lifted out.
pub const VACANT: Owner = 1 << 14;
/// It is in the hold of a piece that has just moved.
pub const HOLD: Owner = 1 << 15;

#[inline(always)]
pub const fn unmarked(owner: Owner) -> Owner {
    owner & (SEEN - 1)
}

/// The number of the piece, if it is one.
#[inline(always)]
pub fn piece(owner: Owner) -> Option<usize> {
    (1..SINKING).contains(&unmarked(owner)).then_some(unmarked(owner).into())
}

/// Whether it is ground or an anchor.
#[inline(always)]
pub fn is_ground(owner: Owner) -> bool {
    (GROUND..=ANCHOR).contains(&unmarked(owner))
}

pub struct Owners<'a> {
    /// By the grid's indices.
    pub plane: Buffer<'a, Owner>,
    pub size: Size,
    stride: usize,
    /// For each column, where there may be cells that wait for a tick. It only saves work.
    waiting: Buffer<'a, Bands>,
    band_bits: u32,
    has_waiting: bool,
}

impl<'a> Owners<'a> {
    pub const fn storage_words(size: Size) -> usize {
        words_for::<Owner>(grid::len(size)) + words_for::<Bands>(size.width as usize)
    }

    pub fn new(size: Size, band_bits: u32, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let (plane, waiting) = (storage.take(grid::len(size))?, storage.take(size.width as usize)?);
        let stride = size.height as usize + 2;
        Ok(Self { plane, size, stride, waiting, band_bits, has_waiting: false })
    }

    /// The owner at any place.
    #[inline(always)]
    pub fn get(&self, place @ (x, y): Place) -> Owner {
        if (x as u32) < self.size.width && (y as u32) < self.size.height {
            self[place]
        } else {
            NONE
        }
    }

    /// A part of a column inside the world.
    #[inline(always)]
    pub fn column(&self, x: i32, bounds: Bounds) -> &[Owner] {
        &self.plane[self.offset((x, bounds.top))..][..bounds.height()]
    }

    /// Whether any cell in a box has an owner of which something holds.
    #[inline]
    pub fn any(&self, bounds: Bounds, holds: impl Fn(Owner) -> bool) -> bool {
        let bounds = bounds.within(self.size);
        let is_in = |x| self.column(x, bounds).iter().fold(false, |any, &owner| any | holds(owner));
        bounds.columns().any(is_in)
    }

    /// Gives a cell an owner that the next tick has to look at.
    pub fn put_waiting(&mut self, place @ (x, y): Place, owner: Owner) {
        self[place] = owner;
        self.waiting[x as usize] |= 1 << ((y + 1) >> self.band_bits);
        self.has_waiting = true;
    }

    pub fn has_waiting(&self) -> bool {
        self.has_waiting
    }

    /// The first place from one on, column by column, at which an owner waits.
    pub fn next_waiting(
        &self,
        (left, top): Place,
        is_wanted: impl Fn(Owner) -> bool,
    ) -> Option<Place> {
        (left..self.size.width as i32).find_map(|x| {
            let first = if x == left { top as usize + 1 } else { 0 };
            let column = &self.plane[(x as usize + 1) * self.stride..][..self.stride];
            let mut waiting = runs(self.waiting[x as usize], self.band_bits, self.stride);
            waiting
                .find_map(|rows| {
                    let first = rows.start.max(first).min(rows.end);
                    let owners = &column[first..rows.end];
                    let has_any = owners.len() > 64
                        || owners.iter().fold(false, |any, &owner| any | is_wanted(owner));
                    has_any
                        .then(|| owners.iter().position(|&owner| is_wanted(owner)))
                        .flatten()
                        .map(|nth| first + nth)
                })
                .map(|row| (x, row as i32 - 1))
        })
    }

    /// Forgets where nothing waits any more.
    pub fn tidy(&mut self, waits: impl Fn(Owner) -> bool) {
        let mut from = (0, 0);
        self.has_waiting = false;
        while let Some((x, _)) = self.next_waiting(from, &waits) {
            self.waiting[from.0 as usize..x as usize].fill(0);
            (from, self.has_waiting) = ((x + 1, 0), true);
        }
        self.waiting[from.0 as usize..].fill(0);
    }

    #[inline(always)]
    fn offset(&self, (x, y): Place) -> usize {
        (x + 1) as usize * self.stride + (y + 1) as usize
    }
}

/// For a place in the world or on its border.
impl Index<Place> for Owners<'_> {
    type Output = Owner;

    #[inline(always)]
    fn index(&self, place: Place) -> &Owner {
        &self.plane[self.offset(place)]
    }
}

impl IndexMut<Place> for Owners<'_> {
    #[inline(always)]
    fn index_mut(&mut self, place: Place) -> &mut Owner {
        let offset = self.offset(place);
        &mut self.plane[offset]
    }
}
