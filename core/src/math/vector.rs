//! Vectors in 16.16 fixed point. Products round symmetrically and saturate.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};
use fixed::types::{I16F16, I32F32};

use super::{Angle, div_round, narrow, shift_round_wide};

/// A length in cells, with 16 fraction bits.
pub type Cells = I16F16;

/// A pure number near 1, such as a sine.
pub(crate) type Unit = I16F16;

macro_rules! vector {
    ($(#[$doc:meta])* $visible:vis $name:ident $axes:literal $($axis:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
        #[repr(C)]
        $visible struct $name {
            $(#[doc = concat!("Along ", stringify!($axis), ".")] pub $axis: Cells,)*
        }

        impl $name {
            /// No length.
            pub const ZERO: Self = Self { $($axis: Cells::ZERO,)* };

            /// A vector from its parts.
            pub const fn new($($axis: Cells),*) -> Self {
                Self { $($axis,)* }
            }

            /// From the bits of its parts.
            #[inline(always)]
            pub(crate) const fn from_bits([$($axis),*]: [i32; $axes]) -> Self {
                Self { $($axis: Cells::from_bits($axis),)* }
            }

            /// The bits of its parts.
            #[inline(always)]
            pub(crate) const fn to_bits(self) -> [i32; $axes] {
                [$(self.$axis.to_bits()),*]
            }

            /// The exact scalar product.
            #[inline]
            pub(crate) fn dot(self, other: Self) -> I32F32 {
                I32F32::ZERO $(.saturating_add(self.$axis.wide_mul(other.$axis)))*
            }

            /// The length, rounded down.
            #[inline]
            pub fn length(self) -> Cells {
                narrow(self.dot(self).to_bits().isqrt())
            }

            /// The same direction at another length; no vector stays none.
            #[inline]
            #[must_use]
            pub(crate) fn with_length(self, length: Cells) -> Self {
                let now = i64::from(self.length().to_bits()).max(1);
                Self { $($axis: narrow(div_round(self.$axis.wide_mul(length).to_bits(), now)),)* }
            }
        }

        impl Add for $name {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self { $($axis: self.$axis.saturating_add(other.$axis),)* }
            }
        }

        impl Sub for $name {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self { $($axis: self.$axis.saturating_sub(other.$axis),)* }
            }
        }

        impl Neg for $name {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self::ZERO - self
            }
        }

        impl Mul<Cells> for $name {
            type Output = Self;

            #[inline]
            fn mul(self, by: Cells) -> Self {
                Self { $($axis: narrow(shift_round_wide(self.$axis.wide_mul(by).to_bits(), 16)),)* }
            }
        }

        impl AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

vector! {
    /// A place or a direction in a flat scene: x runs right and y down.
    pub Vec2 2 x y
}

vector! {
    /// A place or a direction in space: z is up.
    pub(crate) Vec3 3 x y z
}

impl Vec2 {
    /// One long, turned by an angle from x toward y.
    #[inline]
    pub(crate) fn toward(angle: Angle) -> Self {
        Self::new(angle.cos(), angle.sin())
    }

    /// A quarter turn on, from x toward y.
    #[inline]
    pub(crate) fn turned(self) -> Self {
        Self::new(self.y.saturating_neg(), self.x)
    }
}

impl Vec3 {
    /// As seen from above.
    #[inline(always)]
    pub const fn flat(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// Its turn from x toward y, and then toward z.
    pub fn yaw_and_pitch(self) -> [Angle; 2] {
        let [x, y, z] = self.to_bits();
        [Angle::of(x, y), Angle::of(self.flat().length().to_bits(), z)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_three_four_five_triangle_scales_exactly() {
        let side = Vec2::new(Cells::lit("-3"), Cells::lit("4"));
        assert_eq!(side.length(), 5);
        assert_eq!(side.with_length(Cells::lit("10")), side * Unit::lit("2"));
        assert_eq!(Vec2::ZERO.with_length(Cells::ONE), Vec2::ZERO);
    }
}
