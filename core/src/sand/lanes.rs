//! Arithmetic that is written once, for one number and for the eight of a vector unit.
//!
//! A comparison gives a *mask*: all bits set in the lanes where it holds, and zero elsewhere.

use core::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Range, Shl, Shr, Sub};

use bytemuck::Pod;

use super::tag::Tag;

/// The most lanes.
pub(super) const WIDEST: usize = 8;

/// Evaluates an expression with zeros in the machine's [`Lanes`], compiled for its vector unit.
/// With `$is_wide` false, and in the plain loops, that is one number.
macro_rules! with_lanes {
    ($machine:expr, $is_wide:expr, $zero:ident => $work:expr) => {{
        match $is_wide {
            #[cfg(feature = "simd")]
            true if $machine.has_vectors() && !$machine.is_plain() => {
                fearless_simd::dispatch!($machine.simd(), simd => {
                    let $zero = <fearless_simd::i32x8<_> as fearless_simd::SimdBase<_>>::splat(simd, 0);
                    $work
                })
            }
            _ => {
                let $zero = 0_i32;
                $work
            }
        }
    }};
}

/// What a plane holds for one place. Storing keeps the low bits.
pub(super) trait Stored: Pod {
    fn widen(self) -> i32;
    fn narrow(value: i32) -> Self;
}

macro_rules! stored {
    ($($number:ty)*) => {$(
        impl Stored for $number {
            #[inline(always)]
            fn widen(self) -> i32 {
                self as i32
            }

            #[inline(always)]
            fn narrow(value: i32) -> Self {
                value as Self
            }
        }
    )*};
}

stored!(i32 u32);

/// This covers all bytes and pairs of bytes.
impl<T: Tag> Stored for T {
    #[inline(always)]
    fn widen(self) -> i32 {
        self.into() as i32
    }

    #[inline(always)]
    fn narrow(value: i32) -> Self {
        T::of(value as u32)
    }
}

/// The operators, with lanes or with one number for all on the right.
pub(super) trait Operators<Right>:
    Sized
    + Add<Right, Output = Self>
    + Sub<Right, Output = Self>
    + Mul<Right, Output = Self>
    + BitAnd<Right, Output = Self>
    + BitOr<Right, Output = Self>
    + BitXor<Right, Output = Self>
{
}

impl Operators<i32> for i32 {}

/// Functions that make new lanes take any others, which only stand for the vector unit.
pub(super) trait Lanes:
    Copy
    + Operators<Self>
    + Operators<i32>
    + Neg<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const LEN: usize;

    fn of(self, lane: impl Fn(usize) -> i32) -> Self;
    fn lane(self, lane: usize) -> i32;
    fn splat(self, value: i32) -> Self;
    fn least(self, other: Self) -> Self;
    fn most(self, other: Self) -> Self;
    fn magnitude(self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn exceeds(self, other: Self) -> Self;
    fn wrapping_sum(self, other: Self) -> Self;
    fn wrapping_product(self, other: Self) -> Self;
    /// Of a mask.
    fn select(self, yes: Self, no: Self) -> Self;
    /// Of a mask: a bit for each lane.
    fn bits(self) -> u32;
    /// The even and the odd lanes of these and the next.
    fn unzip(self, next: Self) -> [Self; 2];
    fn zip(self, odd: Self) -> [Self; 2];

    /// What a table has for each key, which is not negative, at least where a mask wants it.
    fn look_up<const N: usize>(self, wanted: Self, table: impl Fn(i32) -> [i32; N]) -> [Self; N];

    #[inline(always)]
    fn load<T: Stored>(self, plane: &[T], at: usize) -> Self {
        let values = &plane[window(at, Self::LEN)];
        self.of(|lane| values[lane].widen())
    }

    #[inline(always)]
    fn store<T: Stored>(self, plane: &mut [T], at: usize) {
        for (lane, value) in plane[window(at, Self::LEN)].iter_mut().enumerate() {
            *value = T::narrow(self.lane(lane));
        }
    }

    /// The first and the second of each pair of values.
    #[inline(always)]
    fn load_pairs<T: Stored>(self, plane: &[T], at: usize) -> [Self; 2] {
        let plane = &plane[window(at, 2 * Self::LEN)];
        self.load(plane, 0).unzip(self.load(plane, Self::LEN))
    }

    #[inline(always)]
    fn store_pairs<T: Stored>(self, seconds: Self, plane: &mut [T], at: usize) {
        let ([low, high], plane) = (self.zip(seconds), &mut plane[window(at, 2 * Self::LEN)]);
        low.store(plane, 0);
        high.store(plane, Self::LEN);
    }

    #[inline(always)]
    fn len(self) -> usize {
        Self::LEN
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.bits() != 0
    }

    #[inline(always)]
    fn is(self, value: i32) -> Self {
        self.equals(self.splat(value))
    }

    #[inline(always)]
    fn is_above(self, value: i32) -> Self {
        self.exceeds(self.splat(value))
    }

    /// Where any of some bits is set.
    #[inline(always)]
    fn have(self, bits: i32) -> Self {
        !(self & bits).is(0)
    }

    #[inline(always)]
    fn within(self, limit: i32) -> Self {
        self.most(self.splat(-limit)).least(self.splat(limit))
    }

    /// As [`crate::math::shift_round`].
    #[inline(always)]
    fn shift_round(self, bits: u32) -> Self {
        self.wrapping_sum((self >> 31) + (1 << (bits - 1))) >> bits
    }

    /// Negated where `signs` is negative.
    #[inline(always)]
    fn signed_as(self, signs: Self) -> Self {
        (self ^ (signs >> 31)) - (signs >> 31)
    }

    /// Rounds toward zero. No vector unit can do it, so it is slow.
    #[inline(always)]
    fn over(self, positive: Self) -> Self {
        self.of(|lane| self.lane(lane) / positive.lane(lane).max(1))
    }
}

/// Indices fit 32 bits. Told so, the compiler checks a range with one comparison.
#[inline(always)]
fn window(at: usize, len: usize) -> Range<usize> {
    at as u32 as usize..at as u32 as usize + len
}

/// Where each run of lanes starts that covers some rows of a column with `end` rows, and a mask of
/// the lanes that no earlier run has had.
#[inline(always)]
pub(super) fn runs<L: Lanes>(zero: L, rows: Range<usize>, end: usize) -> Runs<L> {
    Runs { zero, rows, last: end - L::LEN }
}

pub(super) struct Runs<L> {
    zero: L,
    rows: Range<usize>,
    last: usize,
}

impl<L: Lanes> Iterator for Runs<L> {
    type Item = (usize, L);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, L)> {
        if L::LEN == 1 {
            return self.rows.next().map(|row| (row, !self.zero));
        }
        let (row, first) = (self.rows.start, self.rows.start.min(self.last));
        if self.rows.is_empty() {
            return None;
        }
        self.rows.start += L::LEN;
        Some((first, self.zero.of(|lane| lane as i32 + 1).is_above((row - first) as i32)))
    }
}

/// Implements functions by one expression each.
macro_rules! by {
    ($(fn $name:ident($($parameters:tt)*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $result {
            $body
        }
    )*};
}

impl Lanes for i32 {
    const LEN: usize = 1;

    by! {
        fn of(self, lane: impl Fn(usize) -> i32) -> Self = lane(0);
        fn lane(self, _: usize) -> i32 = self;
        fn splat(self, value: i32) -> Self = value;
        fn least(self, other: Self) -> Self = self.min(other);
        fn most(self, other: Self) -> Self = self.max(other);
        fn magnitude(self) -> Self = self.wrapping_abs();
        fn equals(self, other: Self) -> Self = -Self::from(self == other);
        fn exceeds(self, other: Self) -> Self = -Self::from(self > other);
        fn wrapping_sum(self, other: Self) -> Self = self.wrapping_add(other);
        fn wrapping_product(self, other: Self) -> Self = self.wrapping_mul(other);
        fn select(self, yes: Self, no: Self) -> Self = if self != 0 { yes } else { no };
        fn bits(self) -> u32 = u32::from(self != 0);
        fn unzip(self, next: Self) -> [Self; 2] = [self, next];
        fn zip(self, odd: Self) -> [Self; 2] = [self, odd];
    }

    #[inline(always)]
    fn look_up<const N: usize>(self, _: Self, table: impl Fn(i32) -> [i32; N]) -> [Self; N] {
        table(self)
    }

    // On 32 bits, a range takes two comparisons to check, and an index one.
    #[inline(always)]
    fn load<T: Stored>(self, plane: &[T], at: usize) -> Self {
        plane[at].widen()
    }

    #[inline(always)]
    fn store<T: Stored>(self, plane: &mut [T], at: usize) {
        plane[at] = T::narrow(self);
    }

    #[inline(always)]
    fn load_pairs<T: Stored>(self, plane: &[T], at: usize) -> [Self; 2] {
        [plane[at].widen(), plane[at + 1].widen()]
    }

    #[inline(always)]
    fn store_pairs<T: Stored>(self, second: Self, plane: &mut [T], at: usize) {
        [plane[at], plane[at + 1]] = [T::narrow(self), T::narrow(second)];
    }

    #[inline(always)]
    fn within(self, limit: i32) -> Self {
        if self.wrapping_add(limit) as u32 <= 2 * limit as u32 {
            return self;
        }
        core::hint::cold_path();
        limit.signed_as(self)
    }
}

#[cfg(feature = "simd")]
mod vectors {
    use bytemuck::{cast_slice, pod_read_unaligned};
    use fearless_simd::prelude::*;
    use fearless_simd::{i32x8, mask32x8, u8x16, u16x8, u64x2};

    use super::{Lanes, Operators, Stored, WIDEST, window};

    impl<S: Simd> Operators<Self> for i32x8<S> {}
    impl<S: Simd> Operators<i32> for i32x8<S> {}

    impl<S: Simd> Lanes for i32x8<S> {
        const LEN: usize = WIDEST;

        by! {
            fn of(self, lane: impl Fn(usize) -> i32) -> Self = Self::from_fn(self.simd, lane);
            fn lane(self, lane: usize) -> i32 = self[lane];
            fn splat(self, value: i32) -> Self = SimdBase::splat(self.simd, value);
            fn least(self, other: Self) -> Self = self.min(other);
            fn most(self, other: Self) -> Self = self.max(other);
            fn magnitude(self) -> Self = self.abs();
            fn equals(self, other: Self) -> Self = self.simd_eq(other).to_vector();
            fn exceeds(self, other: Self) -> Self = self.simd_gt(other).to_vector();
            fn wrapping_sum(self, other: Self) -> Self = self + other;
            fn wrapping_product(self, other: Self) -> Self = self * other;
            fn select(self, yes: Self, no: Self) -> Self = self & yes | !self & no;
            fn bits(self) -> u32 = mask32x8::from_vector(self).to_bitmask() as u32;
            fn unzip(self, next: Self) -> [Self; 2] = self.deinterleave(next).into();
            fn zip(self, odd: Self) -> [Self; 2] = self.interleave(odd).into();
        }

        /// Loads that overlap would be shared lane by lane, unless each is one of a vector.
        #[inline(always)]
        fn load<T: Stored>(self, plane: &[T], at: usize) -> Self {
            let values = &plane[window(at, WIDEST)];
            match size_of::<T>() {
                1 => {
                    let bytes: u8x16<S> =
                        u64x2::splat(self.simd, pod_read_unaligned(cast_slice(values))).bitcast();
                    self.of(|lane| bytes[lane].into())
                }
                2 => {
                    let pairs = u16x8::from_slice(self.simd, cast_slice(values));
                    self.of(|lane| pairs[lane].into())
                }
                _ => Self::from_slice(self.simd, cast_slice(values)),
            }
        }

        /// Neighbours are mostly alike, so it looks up each key that there is, once.
        #[inline(always)]
        fn look_up<const N: usize>(
            self,
            wanted: Self,
            table: impl Fn(i32) -> [i32; N],
        ) -> [Self; N] {
            let (mut found, mut left) = ([self; N], wanted.bits());
            while left != 0 {
                let key = self[left.trailing_zeros() as usize % WIDEST];
                for (found, value) in found.iter_mut().zip(table(key)) {
                    *found = Lanes::select(self.is(key), Lanes::splat(self, value), *found);
                }
                left &= !self.is(key).bits();
            }
            found
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::fast;

    fn formula<L: Lanes>(zero: L, inputs: &[i32], outputs: &mut [i32]) {
        for (at, is_new) in runs(zero, 0..inputs.len() / 2, inputs.len() / 2) {
            let ([a, b], [old, _]) =
                (zero.load_pairs(inputs, 2 * at), zero.load_pairs(outputs, 2 * at));
            let [square] = (a & 3).look_up(!zero, |key| [key * key]);
            let mixed = a.exceeds(b).select(a.shift_round(2), b.within(9).signed_as(a));
            (old + (is_new & mixed)).store_pairs(a.over(b.magnitude()) + square, outputs, 2 * at);
        }
    }

    #[test]
    fn a_vector_unit_gives_what_single_numbers_give() {
        let inputs: Vec<i32> = (0..42).map(|n| (n * n * 7 + 30) % 61 - 30).collect();
        let (mut narrow, mut wide) = (vec![0; 42], vec![0; 42]);
        formula(0, &inputs, &mut narrow);
        with_lanes!(fast(), true, zero => formula(zero, &inputs, &mut wide));
        assert_eq!((&inputs[..4], &narrow[..4]), (&[0, 7, 28, 2][..], &[7, 0, 7, 14][..]));
        assert_eq!(narrow, wide);
    }
}
