//! A scene's state as a stream of logical values in little-endian order.
//!
//! The hash and the snapshot are the same stream, so neither depends on the layout in memory and
//! neither can forget a value that the other has.

use fixed::types::extra::{LeEqU32, LeEqU64};
use fixed::{FixedI32, FixedI64};

use crate::Error;
use crate::math::{Angle, Rgb, Vec2, Vec3};

/// Takes the stream. Bytes are gathered first, because most values are tiny.
pub(crate) struct Sink<'s> {
    out: &'s mut dyn FnMut(&[u8]),
    pending: [u8; 256],
    len: usize,
    hashing: bool,
}

impl Sink<'_> {
    /// Sends all that `fill` writes to `out`.
    pub fn collect(hashing: bool, out: &mut dyn FnMut(&[u8]), fill: impl FnOnce(&mut Sink<'_>)) {
        let mut sink = Sink { out, pending: [0; 256], len: 0, hashing };
        fill(&mut sink);
        (sink.out)(&sink.pending[..sink.len]);
    }

    #[inline]
    pub fn put(&mut self, value: impl Logical) {
        value.put(self);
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
    [] Angle: |angle: Self| angle.0, Angle;
    [] Vec2: |v: Self| [v.x, v.y], |[x, y]: [_; 2]| Self { x, y };
    [] Vec3: |v: Self| [v.x, v.y, v.z], |[x, y, z]: [_; 3]| Self { x, y, z };
    [] Rgb: |c: Self| [c.r, c.g, c.b], |[r, g, b]: [_; 3]| Self { r, g, b };
}
