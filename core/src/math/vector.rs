//! Vectors in 16.16 fixed point. Products round symmetrically and saturate.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};
use fixed::types::{I16F16, I32F32};

use super::{div_round, shift_round_wide};

/// A length in cells, with 16 fraction bits.
pub type Cells = I16F16;

/// A pure number near 1, such as a sine.
pub(crate) type Unit = I16F16;

#[inline]
fn narrow(bits: i64) -> Cells {
    Cells::from_bits(bits.clamp(-i64::from(i32::MAX), i32::MAX.into()) as i32)
}

macro_rules! vector {
    ($(#[$doc:meta])* $visible:vis $name:ident $($axis:ident)*) => {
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
    pub Vec2 x y
}

vector! {
    /// A place or a direction in space: z is up.
    pub(crate) Vec3 x y z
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
