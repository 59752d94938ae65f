//! The masonry of one theme, baked into squares of texels at every level of detail.
//!
//! It is baked again when the theme changes, and depends on nothing else.

use super::masonry::{Texture, Theme};
use crate::dungeon::Material;
use crate::render::light::{BITS, ONE};
use crate::render::{Frame, Quality};
use crate::storage::{Buffer, words_for};
use crate::{Error, Rgb, Storage};

/// Red, green, blue, emission, roughness, metallic, and the slope to the right and upward.
type Texel = [u8; 8];

/// The byte of a level surface.
const LEVEL: i32 = 128;

pub(super) struct Atlas<'a> {
    texels: Buffer<'a, Texel>,
    /// The finest level has 2^bits texels on a side.
    bits: u32,
    /// The texels of each texture.
    stride: usize,
    theme: Option<usize>,
}

impl<'a> Atlas<'a> {
    const fn bits(frame: &Frame) -> u32 {
        match frame.quality {
            Quality::Low => 5,
            _ if frame.size.height < 80 => 6,
            _ => 7,
        }
    }

    /// The texels of one texture in its levels of under 2^bits on a side, which come first.
    const fn below(bits: u32) -> usize {
        0x5555_5555 & ((1 << (2 * bits)) - 1)
    }

    const fn len(frame: &Frame) -> usize {
        Self::below(Self::bits(frame) + 1) * Texture::ALL.len()
    }

    pub const fn storage_words(frame: &Frame) -> usize {
        words_for::<Texel>(Self::len(frame))
    }

    pub fn new(frame: &Frame, storage: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self {
            texels: storage.take(Self::len(frame))?,
            bits: Self::bits(frame),
            stride: Self::below(Self::bits(frame) + 1),
            theme: None,
        })
    }

    pub fn bake(&mut self, theme: usize) {
        if self.theme.replace(theme) == Some(theme) {
            return;
        }
        let bits = self.bits;
        for (texels, texture) in self.texels.chunks_mut(self.stride).zip(Texture::ALL) {
            bake_finest(&mut texels[Self::below(bits)..], bits, texture, &Theme::ALL[theme]);
            for bits in (0..bits).rev() {
                let (coarse, fine) = texels[Self::below(bits)..].split_at_mut(1 << (2 * bits));
                for (index, texel) in coarse.iter_mut().enumerate() {
                    let first = (index >> bits << (bits + 2)) + 2 * (index & ((1 << bits) - 1));
                    let four = [0, 1, 2 << bits, (2 << bits) + 1].map(|by| fine[first + by]);
                    *texel = core::array::from_fn(|byte| {
                        ((four.iter().map(|texel| u32::from(texel[byte])).sum::<u32>() + 2) / 4)
                            as u8
                    });
                }
            }
        }
    }

    /// The level, as the bits of its side, for pixels of a size in cells with 20 fraction bits.
    pub fn level(&self, pixel: i32) -> u8 {
        ((pixel as u32 / 4 * 3) | 1).leading_zeros().saturating_sub(11).min(self.bits) as u8
    }

    /// The material and the slope at a place, with v running down. At high quality it is blended
    /// from four texels.
    #[inline(always)]
    pub fn sample<const HIGH: bool>(
        &self,
        texture: u8,
        level: u8,
        u: i32,
        v: i32,
    ) -> (Material, [i32; 2]) {
        let (bits, last) = (u32::from(level), (1 << level) - 1);
        let first = usize::from(texture) * self.stride + Self::below(bits);
        let at = |x: i32, y: i32| &self.texels[first + ((y & last) << bits | x & last) as usize];
        let (u, v) = ((u & (ONE - 1)) << bits, (v & (ONE - 1)) << bits);
        let texel = if HIGH {
            let [u, v] = [u, v].map(|along| along - ONE / 2);
            let (x, y) = (u >> BITS, v >> BITS);
            let row = |y: i32| {
                let [left, right] = [x, x + 1].map(|x| u64::from_le_bytes(*at(x, y)));
                blend(left, right, u)
            };
            &blend(row(y), row(y + 1), v).to_le_bytes()
        } else {
            at(u >> BITS, v >> BITS)
        };
        let [r, g, b, emission, roughness, metallic, right, up] = *texel;
        let base = Rgb::new(r, g, b);
        let material = Material { base, metallic, roughness, emission, transmission: 0 };
        (material, [right, up].map(|slope| i32::from(slope) - LEVEL))
    }
}

/// All eight bytes at once, by the fraction of `along`.
#[inline(always)]
fn blend(from: u64, to: u64, along: i32) -> u64 {
    const EVEN: u64 = 0x00ff_00ff_00ff_00ff;
    let share = (along >> (BITS - 8)) as u64 & 255;
    let lanes = |from: u64, to: u64| (from & EVEN) * (256 - share) + (to & EVEN) * share;
    (lanes(from, to) >> 8) & EVEN | lanes(from >> 8, to >> 8) & !EVEN
}

fn bake_finest(texels: &mut [Texel], bits: u32, texture: Texture, theme: &Theme) {
    let last = (1 << bits) - 1;
    for (index, texel) in (0..).zip(&mut *texels) {
        let [u, v] = [index & last, index >> bits].map(|along: i32| ((2 * along + 1) << 7) >> bits);
        let (material, height) = texture.at(theme, u, v);
        // What lies deep gets less of the light that comes from all round.
        let Rgb { r, g, b } = material.base.scaled(160 + u32::from(height) * 3 / 8);
        *texel = [r, g, b, material.emission, material.roughness, material.metallic, height, 0];
    }
    // The slopes take the place of the heights, so those of three rows are kept aside.
    let mut rows = [[0u8; 128]; 3];
    let side = 1 << bits;
    let copy = |row: &mut [u8; 128], texels: &[Texel], y: usize| {
        row.iter_mut().zip(&texels[y * side..][..side]).for_each(|(to, texel)| *to = texel[6]);
    };
    copy(&mut rows[1], texels, 0);
    copy(&mut rows[2], texels, 0);
    for y in 0..side {
        rows.rotate_left(1);
        copy(&mut rows[2], texels, (y + 1).min(side - 1));
        for (x, texel) in texels[y * side..][..side].iter_mut().enumerate() {
            let slope = |from: u8, to: u8| {
                (LEVEL + (((i32::from(from) - i32::from(to)) << bits) >> 7)).clamp(0, 255) as u8
            };
            texel[6] = slope(rows[1][x.saturating_sub(1)], rows[1][(x + 1).min(side - 1)]);
            texel[7] = slope(rows[2][x], rows[0][x]);
        }
    }
}
