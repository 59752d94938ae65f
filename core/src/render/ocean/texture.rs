//! Square tiles of bytes, and the two that light is made from: the swell and the caustic net.
//!
//! They are computed when a painter is made, at the resolution that its quality calls for.

use crate::math::{Angle, mix};

/// Fraction bits of a place in a tile that repeats.
pub const TILE_BITS: u32 = 16;

/// The cells of the caustic net along each side of its tile.
const CELLS: i32 = 8;

#[derive(Clone, Copy)]
pub struct Texture<'t> {
    texels: &'t [u8],
    /// The side is 2 to this power, from 3 to 8.
    bits: u32,
}

impl<'t> Texture<'t> {
    pub fn new(texels: &'t [u8]) -> Self {
        Self { texels, bits: texels.len().ilog2() / 2 }
    }

    /// The texel at a place.
    #[inline(always)]
    pub fn nearest(&self, u: i32, v: i32) -> u8 {
        let along = |place: i32| usize::from(place as u16) << self.bits >> TILE_BITS;
        self.texels[along(v) << self.bits | along(u)]
    }

    /// From 0 to 255, blended between the four nearest texels of the repeating tile.
    #[inline(always)]
    pub fn smooth(&self, u: i32, v: i32) -> i32 {
        let (u, v) = (u >> (TILE_BITS - 8 - self.bits), v >> (TILE_BITS - 8 - self.bits));
        let mask = (1 << self.bits) - 1;
        let (left, right) = ((u >> 8) & mask, ((u >> 8) + 1) & mask);
        let row = |row: i32| {
            let texel =
                |column: i32| i32::from(self.texels[((row & mask) << self.bits | column) as usize]);
            (texel(left) << 8) + (texel(right) - texel(left)) * (u & 255)
        };
        let (upper, lower) = (row(v >> 8), row((v >> 8) + 1));
        ((upper << 8) + (lower - upper) * (v & 255)) >> 16
    }
}

/// Sets each texel from its place, with [`TILE_BITS`].
fn weave(texels: &mut [u8], value: impl Fn(i32, i32) -> i32) {
    let bits = texels.len().ilog2() / 2;
    for (index, texel) in (0..).zip(texels) {
        let [u, v] =
            [index & ((1 << bits) - 1), index >> bits].map(|n: i32| n << (TILE_BITS - bits));
        *texel = value(u, v).clamp(0, 255) as u8;
    }
}

/// Waves that cross in all directions, around 128, with about five crests a tile.
pub fn swell(texels: &mut [u8]) {
    /// Crests along each side, and height.
    const WAVES: [(i32, i32, i32); 9] = [
        (1, 2, 22),
        (3, -1, 24),
        (-2, 3, 22),
        (4, 3, 20),
        (1, -5, 19),
        (6, -2, 16),
        (2, 7, 13),
        (-5, 6, 11),
        (8, 3, 9),
    ];
    weave(texels, |u, v| {
        let wave = |(phase, (across, down, height)): (u32, (i32, i32, i32))| {
            Angle((u * across + v * down + (mix(phase) >> 16) as i32) as u16).sin().to_bits()
                * height
        };
        128 + ((1..).zip(WAVES).map(wave).sum::<i32>() >> 16)
    });
}

/// The net of light that ripples focus: bright where two cells meet, and most where three do.
pub fn caustics(texels: &mut [u8], swell: Texture<'_>) {
    weave(texels, |u, v| {
        // In 256ths of a cell, and bent, because the net has no straight lines.
        let bend = |u: i32, v: i32| (swell.smooth(2 * u, 2 * v) - 128) * 5 / 16;
        let (x, y) = (((u * CELLS) >> 8) + bend(u, v), ((v * CELLS) >> 8) + bend(v + 9000, u));
        let mut squares = [0; 9];
        for (index, square) in (0..).zip(&mut squares) {
            let (column, row) = ((x >> 8) + index % 3 - 1, (y >> 8) + index / 3 - 1);
            let cell = (row & (CELLS - 1)) * CELLS + (column & (CELLS - 1));
            let [a, b, ..] =
                mix(cell as u32 + 1).to_le_bytes().map(|byte| 24 + i32::from(byte) * 13 / 16);
            *square = ((column << 8) + a - x).pow(2) + ((row << 8) + b - y).pow(2);
        }
        squares.sort_unstable();
        let [first, second, third] = [0, 1, 2].map(|rank| squares[rank].isqrt());
        let glow = |gap: i32, width: i32| 256 * width * width / (width * width + gap * gap);
        (glow(second - first, 26) * 150 + glow(third - first, 56) * 130) >> 8
    });
}
