//! What each player of a shared world has for themselves: a hand, and a copy to paste.
//!
//! A command names its seat with `seat N` at its end. Without that it is seat 0's, and a world in
//! which no other seat holds anything has the bytes and the hash of one without seats.
#![cfg_attr(
    not(all(feature = "pieces", feature = "workshop", feature = "spheres")),
    allow(dead_code, reason = "each scene needs only a part")
)]

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::fmt;

use crate::Error;
use crate::state::{Sink, Source};
use crate::text::Words;

/// One player's place at a world. Only the first exists without the feature `alloc`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SeatId(u8);

impl SeatId {
    /// The seat of someone who plays alone.
    pub const FIRST: Self = Self(0);

    const LAST: u8 = if cfg!(feature = "alloc") { 31 } else { 0 };

    /// All seats, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::LAST).map(Self)
    }

    /// Counted from 0.
    pub const fn number(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn parse(words: &mut Words<'_>) -> Result<Self, Error> {
        match words.skip("seat") {
            true => words.integer("seat", 0..=u32::from(Self::LAST)).map(|seat| Self(seat as u8)),
            false => Ok(Self::FIRST),
        }
    }

    /// What ends its commands.
    pub(crate) fn suffix(self) -> impl fmt::Display {
        fmt::from_fn(move |f| match cfg!(feature = "alloc") && self != Self::FIRST {
            true => write!(f, " seat {}", self.0),
            false => Ok(()),
        })
    }
}

/// The bits of the byte that says which seats follow.
const FIRST: u8 = 1;
const OTHERS: u8 = 2;

/// At most one value for each seat.
pub(crate) struct Seats<T> {
    first: Option<T>,
    /// In order.
    #[cfg(feature = "alloc")]
    others: Vec<(SeatId, T)>,
}

impl<T> Seats<T> {
    pub const EMPTY: Self = Self {
        first: None,
        #[cfg(feature = "alloc")]
        others: Vec::new(),
    };

    pub fn of_first(value: T) -> Self {
        let mut seats = Self::EMPTY;
        seats.first = Some(value);
        seats
    }

    /// Those of all seats but the first.
    pub fn others(&self) -> &[(SeatId, T)] {
        cfg_select! {
            feature = "alloc" => { &self.others }
            _ => { &[] }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_none() && self.others().is_empty()
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.first.iter().chain(self.others().iter().map(|other| &other.1))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        cfg_select! {
            feature = "alloc" => {
                self.first.iter_mut().chain(self.others.iter_mut().map(|other| &mut other.1))
            }
            _ => { self.first.iter_mut() }
        }
    }

    pub fn get(&self, seat: SeatId) -> Option<&T> {
        match self.others().iter().find(|other| other.0 == seat) {
            Some(other) => Some(&other.1),
            None => self.first.as_ref().filter(|_| seat == SeatId::FIRST),
        }
    }

    pub fn get_mut(&mut self, _seat: SeatId) -> Option<&mut T> {
        #[cfg(feature = "alloc")]
        if _seat != SeatId::FIRST {
            return self.others.iter_mut().find(|other| other.0 == _seat).map(|other| &mut other.1);
        }
        self.first.as_mut()
    }

    pub fn set(&mut self, _seat: SeatId, value: Option<T>) {
        #[cfg(feature = "alloc")]
        if _seat != SeatId::FIRST {
            self.others.retain(|other| other.0 != _seat);
            let place = self.others.partition_point(|other| other.0 < _seat);
            value.into_iter().for_each(|value| self.others.insert(place, (_seat, value)));
            return;
        }
        self.first = value;
    }

    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        self.first.take_if(|first| !keep(first));
        #[cfg(feature = "alloc")]
        self.others.retain(|other| keep(&other.1));
    }

    /// With no other seats than the first, these are the bytes of an `Option`.
    pub fn save(&self, sink: &mut Sink<'_>, put: impl Fn(&mut Sink<'_>, &T)) {
        let has_others = !self.others().is_empty();
        sink.put(FIRST * u8::from(self.first.is_some()) + OTHERS * u8::from(has_others));
        self.first.iter().for_each(|first| put(sink, first));
        if has_others {
            self.save_others(sink, put);
        }
    }

    pub fn save_others(&self, sink: &mut Sink<'_>, put: impl Fn(&mut Sink<'_>, &T)) {
        sink.put(self.others().iter().map(|other| 1_u32 << other.0.0).sum::<u32>());
        self.others().iter().for_each(|other| put(sink, &other.1));
    }

    pub fn load(
        source: &mut Source<'_>,
        mut get: impl FnMut(&mut Source<'_>) -> Result<T, Error>,
    ) -> Result<Self, Error> {
        let (parts, mut seats) =
            (source.checked("seat", |&it: &u8| it <= FIRST + OTHERS)?, Self::EMPTY);
        seats.first = (parts & FIRST != 0).then(|| get(source)).transpose()?;
        if parts & OTHERS != 0 {
            seats.load_others(source, get)?;
        }
        Ok(seats)
    }

    pub fn load_others(
        &mut self,
        source: &mut Source<'_>,
        mut get: impl FnMut(&mut Source<'_>) -> Result<T, Error>,
    ) -> Result<(), Error> {
        let is_possible = |&bits: &u32| bits != 0 && bits & 1 == 0 && bits >> SeatId::LAST <= 1;
        let bits = source.checked("seat", is_possible)?;
        for seat in SeatId::all().filter(|seat| bits >> seat.0 & 1 != 0) {
            self.set(seat, Some(get(source)?));
        }
        Ok(())
    }
}

#[cfg(all(test, feature = "pieces", feature = "workshop", feature = "spheres"))]
mod tests;
