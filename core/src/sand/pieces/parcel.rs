//! A cell that is out of the grid while pieces move. Each parcel leaves one place vacant and fills
//! one, so nothing is ever lost or made.

use bytemuck::{Pod, Zeroable};

use super::super::cell::{SPARE, Velocity};
use super::super::grid::Grid;
use super::super::tag::{MOVING, Tag};
use super::super::version::Version;
use super::owners::{HOLD, Owners, VACANT};
use super::place::{Packed, Place};

/// What a parcel holds: nothing, a member, or what travels in a hold.
pub const EMPTY: u8 = 0;
pub const MEMBER: u8 = 1;
pub const CARGO: u8 = 2;
/// Or what has been pushed out of a place, outside the hold or inside.
pub const OUTSIDE: u8 = 3;
pub const INSIDE: u8 = 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Parcel {
    word: u32,
    /// The place that it has left vacant, and the one that it is bound for.
    pub from: Packed,
    pub to: Packed,
    pub piece: u16,
    tag: u16,
    /// The gas of its place goes with it.
    pub amount: i16,
    color: u8,
    pub holds: u8,
}

impl Parcel {
    pub fn new(piece: usize, holds: u8, from: Place, to: Place) -> Self {
        Self {
            piece: piece as u16,
            holds,
            from: Packed::new(from),
            to: Packed::new(to),
            ..Self::zeroed()
        }
    }

    #[inline(always)]
    pub fn tag<V: Version>(&self) -> V::Tag {
        Tag::of(self.tag.into())
    }

    /// Gives a liquid or a powder a velocity.
    pub fn throw(&mut self, velocity: Velocity) {
        if velocity != Velocity::default() {
            (self.word, self.tag) =
                (self.word & !SPARE | velocity.bits(), self.tag | MOVING as u16);
        }
    }

    /// Takes the cell at a place, which is vacant then.
    #[inline(always)]
    pub fn lift<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        owners: &mut Owners<'_>,
        place: Place,
    ) {
        (self.tag, self.amount, self.from) = (0, 0, Packed::new(place));
        self.exchange(grid, place);
        owners[place] = owners[place] & HOLD | VACANT;
    }

    /// Puts its cell at a place. It then holds what was there, as `pushed`, or nothing.
    #[inline(always)]
    pub fn put<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        owners: &mut Owners<'_>,
        place: Place,
        pushed: u8,
    ) {
        self.exchange(grid, place);
        self.holds = if owners[place] & VACANT != 0 { EMPTY } else { pushed };
        owners[place] &= HOLD | super::owners::SEEN;
    }

    #[inline(always)]
    fn exchange<V: Version>(&mut self, grid: &mut Grid<'_, V>, place: Place) {
        let index = grid.at(place);
        let tag = core::mem::replace(&mut grid.tags[index], self.tag::<V>());
        if tag.with(self.tag.into()).has(V::Tag::COLORED) {
            core::mem::swap(&mut grid.colors[index], &mut self.color);
        }
        self.tag = tag.into() as u16;
        core::mem::swap(&mut grid.words[index], &mut self.word);
        #[cfg(feature = "air")]
        if let Some(amount) = grid.amounts.get_mut(index) {
            core::mem::swap(amount, &mut self.amount);
        }
    }
}
