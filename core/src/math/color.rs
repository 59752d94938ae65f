//! Colour as a display takes it.

use core::fmt;

use bytemuck::{Pod, Zeroable};

/// Eight bits each of red, green and blue, gamma-encoded. It prints as six hex digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Rgb {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
}

impl Rgb {
    /// No light.
    pub const BLACK: Self = Self::hex(0);
    /// Full light.
    pub const WHITE: Self = Self::hex(0xff_ffff);

    /// A colour from its channels.
    pub const fn new(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }

    /// A colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::new((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The grey that looks as bright: 0.3 R + 0.59 G + 0.11 B.
    #[inline]
    pub const fn luma(self) -> u8 {
        let weighted = 19_661 * self.r as u32 + 38_666 * self.g as u32 + 7_209 * self.b as u32;
        ((weighted + (1 << 15)) >> 16) as u8
    }

    /// `share` 256ths of the way to `other`; `share` is at most 256.
    #[inline]
    #[must_use]
    pub const fn mix(self, other: Self, share: u32) -> Self {
        const fn channel(from: u8, to: u8, share: u32) -> u8 {
            ((from as u32 * (256 - share) + to as u32 * share + 128) >> 8) as u8
        }
        Self::new(
            channel(self.r, other.r, share),
            channel(self.g, other.g, share),
            channel(self.b, other.b, share),
        )
    }

    /// Each channel times `gain` 256ths, up to white.
    #[inline]
    pub(crate) fn scaled(self, gain: u32) -> Self {
        let channel = |value: u8| ((u32::from(value) * gain) >> 8).min(255) as u8;
        Self::new(channel(self.r), channel(self.g), channel(self.b))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06x}", u32::from_be_bytes([0, self.r, self.g, self.b]))
    }
}
