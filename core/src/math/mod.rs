//! Numbers that every processor agrees on. Whatever rounds does so alike on both sides of zero.

mod angle;
mod color;
mod decimal;
mod dice;
pub(crate) mod noise;
mod rounding;
mod size;
mod vector;

pub(crate) use angle::Angle;
pub use color::Rgb;
pub(crate) use decimal::Decimal;
pub(crate) use dice::{Dice, Purpose, mix};
pub(crate) use rounding::{div_round, shift_round, shift_round_wide};
pub use size::Size;
pub use vector::{Cells, Vec2};
pub(crate) use vector::{Unit, Vec3};

/// The length with these bits, or the nearest that there is. Its negative exists too.
#[inline]
pub(crate) fn narrow(bits: i64) -> Cells {
    Cells::from_bits(bits.clamp(-i64::from(i32::MAX), i32::MAX.into()) as i32)
}

impl Decimal {
    /// The nearest length. It saturates.
    pub fn to_cells(self) -> Cells {
        narrow(self.to_bits(16))
    }
}

impl From<Cells> for Decimal {
    /// To three decimals, which keeps recordings short.
    fn from(length: Cells) -> Self {
        Self::from_bits(length.to_bits().into(), 16)
    }
}
