//! A scene's state as a stream of logical values in little-endian order.
//!
//! The hash and the snapshot are the same stream, so neither depends on the layout in memory and
//! neither can forget a value that the other has.

use bytemuck::Pod;
use fixed::types::extra::{LeEqU32, LeEqU64};
use fixed::{FixedI32, FixedI64};

use crate::Error;
use crate::math::{Angle, Decimal, Rgb, Vec2, Vec3};
use crate::storage::List;

/// Takes the stream. Bytes are gathered first, because most values are tiny.
pub(crate) struct Sink<'s> {
    out: &'s mut dyn FnMut(&[u8]),
    pending: [u8; 256],
    len: usize,
    hashing: bool,
    /// Where to tell which part is being written, if anyone asks.
    #[cfg(feature = "alloc")]
    part: Option<&'s core::cell::Cell<&'static str>>,
}

impl Sink<'_> {
    /// Sends all that `fill` writes to `out`.
    pub fn collect(hashing: bool, out: &mut dyn FnMut(&[u8]), fill: impl FnOnce(&mut Sink<'_>)) {
        let mut sink = Sink {
            out,
            pending: [0; 256],
            len: 0,
            hashing,
            #[cfg(feature = "alloc")]
            part: None,
        };
        fill(&mut sink);
        (sink.out)(&sink.pending[..sink.len]);
    }

    /// Sends what `fill` writes for a hash to `out`, with the name of the part that it belongs to.
    #[cfg(feature = "alloc")]
    pub fn collect_parts(
        out: &mut dyn FnMut(&'static str, &[u8]),
        fill: impl FnOnce(&mut Sink<'_>),
    ) {
        let part = core::cell::Cell::new("");
        let out = &mut |bytes: &[u8]| out(part.get(), bytes);
        let mut sink = Sink { out, pending: [0; 256], len: 0, hashing: true, part: Some(&part) };
        fill(&mut sink);
        sink.part("");
    }

    /// Names what follows, for people. The name is not in the stream. What has none only says which
    /// parts there are.
    #[inline]
    #[cfg_attr(not(feature = "alloc"), expect(clippy::unused_self))]
    pub fn part(&mut self, _name: &'static str) {
        #[cfg(feature = "alloc")]
        if let Some(part) = self.part {
            (self.out)(&self.pending[..core::mem::take(&mut self.len)]);
            part.set(_name);
        }
    }

    #[inline]
    pub fn put(&mut self, value: impl Logical) {
        value.put(self);
    }

    /// Writes how many values there are, and then each.
    pub fn list<T: Logical + Copy>(&mut self, values: &[T]) {
        self.put(values.len() as u32);
        values.iter().for_each(|&value| self.put(value));
    }

    #[cfg(feature = "challenges")]
    pub fn is_hashing(&self) -> bool {
        self.hashing
    }

    /// Writes what a snapshot keeps but the hash leaves out: settings that no result depends on.
    pub fn unhashed(&mut self, fill: impl FnOnce(&mut Self)) {
        if !self.hashing {
            fill(self);
        }
    }

    #[inline]
    fn bytes<const N: usize>(&mut self, bytes: [u8; N]) {
        if self.len + N > self.pending.len() {
            (self.out)(&self.pending[..self.len]);
            self.len = 0;
        }
        self.pending[self.len..][..N].copy_from_slice(&bytes);
        self.len += N;
    }
}

/// Gives the stream back. The function fills its argument, or returns false at the end.
pub(crate) struct Source<'s>(pub &'s mut dyn FnMut(&mut [u8]) -> bool);

impl Source<'_> {
    #[inline]
    pub fn get<T: Logical>(&mut self) -> Result<T, Error> {
        T::get(self).ok_or_else(|| error!(Damaged, "the snapshot is cut off"))
    }

    /// Reads a value that later code relies on, and refuses it unless it is `possible`.
    #[inline]
    pub fn checked<T: Logical>(
        &mut self,
        what: &str,
        possible: impl FnOnce(&T) -> bool,
    ) -> Result<T, Error> {
        Some(self.get()?)
            .filter(possible)
            .ok_or_else(|| error!(Damaged, "the snapshot holds an impossible {what}"))
    }

    /// Reads a byte that is an index into `all`.
    pub fn one_of<T: Copy>(&mut self, what: &str, all: &[T]) -> Result<T, Error> {
        let index: u8 = self.checked(what, |&index| usize::from(index) < all.len())?;
        Ok(all[usize::from(index)])
    }

    /// Reads what [`Sink::list`] wrote. The list grows only as values arrive, so a false length
    /// takes no memory. `what` names the values, in the plural.
    pub fn list<T: Logical + Pod>(
        &mut self,
        list: &mut List<'_, T>,
        what: &str,
        mut possible: impl FnMut(&T) -> bool,
    ) -> Result<(), Error> {
        (0..self.get::<u32>()?)
            .try_for_each(|_| list.push(self.checked("entry in a list", &mut possible)?, what))
    }
}

/// A value with one form in the stream, the same on every processor.
pub(crate) trait Logical: Sized {
    fn put(self, sink: &mut Sink<'_>);
    fn get(source: &mut Source<'_>) -> Option<Self>;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Logical for $integer {
            #[inline]
            fn put(self, sink: &mut Sink<'_>) {
                sink.bytes(self.to_le_bytes());
            }

            #[inline]
            fn get(source: &mut Source<'_>) -> Option<Self> {
                let mut bytes = [0; size_of::<Self>()];
                (source.0)(&mut bytes).then(|| Self::from_le_bytes(bytes))
            }
        }
    )*};
}

integers!(u8 i8 u16 i16 u32 i32 u64 i64);

impl<T: Logical + Copy + Default, const N: usize> Logical for [T; N] {
    #[inline]
    fn put(self, sink: &mut Sink<'_>) {
        self.into_iter().for_each(|value| sink.put(value));
    }

    fn get(source: &mut Source<'_>) -> Option<Self> {
        let mut values = [T::default(); N];
        for value in &mut values {
            *value = T::get(source)?;
        }
        Some(values)
    }
}

impl<T: Logical> Logical for Option<T> {
    fn put(self, sink: &mut Sink<'_>) {
        sink.put(self.is_some());
        self.into_iter().for_each(|value| sink.put(value));
    }

    fn get(source: &mut Source<'_>) -> Option<Self> {
        if bool::get(source)? { T::get(source).map(Some) } else { Some(None) }
    }
}

/// Streams a struct as its fields, in this order.
macro_rules! streamed {
    ($type:ty: $($field:tt)*) => {
        impl $crate::state::Logical for $type {
            fn put(self, sink: &mut $crate::state::Sink<'_>) {
                $(sink.put(self.$field);)*
            }

            fn get(source: &mut $crate::state::Source<'_>) -> Option<Self> {
                Some(Self { $($field: $crate::state::Logical::get(source)?,)* })
            }
        }
    };
}

/// Streams a type as another one.
macro_rules! streamed_as {
    ($([$($generics:tt)*] $type:ty: $to:expr, $from:expr;)*) => {$(
        impl<$($generics)*> Logical for $type {
            #[inline]
            fn put(self, sink: &mut Sink<'_>) {
                sink.put($to(self));
            }

            #[inline]
            fn get(source: &mut Source<'_>) -> Option<Self> {
                Logical::get(source).map($from)
            }
        }
    )*};
}

streamed_as! {
    [] bool: u8::from, |byte: u8| byte != 0;
    [F: LeEqU32] FixedI32<F>: Self::to_bits, Self::from_bits;
    [F: LeEqU64] FixedI64<F>: Self::to_bits, Self::from_bits;
    [] Decimal: Self::billionths, Self::from_billionths;
}

streamed!(Angle: 0);
streamed!(Vec2: x y);
streamed!(Vec3: x y z);
streamed!(Rgb: r g b);
