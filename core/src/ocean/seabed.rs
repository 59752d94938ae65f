//! The floor of the sea: one function of the seed and the place, so it has no seams.
//!
//! Places are given from an anchor near the diver. A place has the same height from any anchor.

use crate::math::noise::{self, perlin};
use crate::math::{Cells, Dice, Purpose, Vec2};

/// The mean height of the floor. The surface is at 0.
const MEAN: i32 = -88;

/// Of each octave: the side of its lattice as a power of two, and its height in units. Noise stays
/// within 1, so the floor stays 22 units under the surface.
const OCTAVES: [(u32, i32); 3] = [(7, 42), (6, 17), (5, 7)];

/// No floor is deeper, in units.
pub const DEEPEST: i32 = MEAN - OCTAVES[0].1 - OCTAVES[1].1 - OCTAVES[2].1;

/// No floor is higher.
pub const HIGHEST: i32 = 2 * MEAN - DEEPEST;

/// The side of the lattice on which reefs and bare sand alternate, as a power of two.
const REEFS: u32 = 6;

const RELIEF: Purpose = Purpose::new('o', 0);

/// The floor around an anchor.
#[derive(Clone, Copy)]
pub struct Seabed {
    dice: Dice,
    anchor: [i32; 2],
}

impl Seabed {
    /// `anchor` is in whole units.
    pub const fn new(seed: u64, anchor: [i32; 2]) -> Self {
        Self { dice: Dice::new(seed, 0, RELIEF), anchor }
    }

    /// The z of the floor.
    #[inline(always)]
    pub fn height(&self, at: Vec2) -> Cells {
        let [a, b, c] = OCTAVES;
        let relief = self.noise(0, a.0, at) * a.1
            + self.noise(1, b.0, at) * b.1
            + self.noise(2, c.0, at) * c.1;
        Cells::from_bits((MEAN << 16) + (relief << (16 - noise::BITS)))
    }

    /// [`height`](Self::height), compiled once, for callers that ask about one place at a time.
    #[inline(never)]
    pub fn sound(&self, at: Vec2) -> Cells {
        self.height(at)
    }

    /// How overgrown the floor is, from 0 on bare sand to 256 in a reef.
    pub fn growth(&self, at: Vec2) -> i32 {
        (112 + self.noise(3, REEFS, at) / 5).clamp(0, 256)
    }

    #[inline(always)]
    fn noise(&self, layer: u32, lattice: u32, at: Vec2) -> i32 {
        let dice = self.dice.within(layer);
        // Noise is zero on its lattice, so each layer's is shifted. It wraps without a seam.
        let along = |anchor: i32, offset: Cells, shift: u32| {
            (anchor << (noise::BITS - lattice))
                .wrapping_add(offset.to_bits() >> (16 - noise::BITS + lattice))
                .wrapping_add(dice.roll(shift) as i32 >> 16)
        };
        perlin(
            dice,
            along(self.anchor[0], at.x, u32::MAX),
            along(self.anchor[1], at.y, u32::MAX - 1),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_floor_is_hilly_has_no_steps_and_is_the_same_from_any_anchor() {
        for start in [0, 1_000_000, -999_999_000, (1 << 24) - 500] {
            let at = |x: i32| Vec2::new(Cells::from_bits(x << 13), Cells::lit("0.3"));
            let heights: Vec<Cells> =
                (0..8000).map(|x| Seabed::new(5, [start, 7]).sound(at(x))).collect();
            assert!(heights.windows(2).all(|pair| pair[0].dist(pair[1]) < 0.15));
            assert!(*heights.iter().max().unwrap() - heights.iter().min().unwrap() > 15);
            for (x, height) in (0..).zip(heights) {
                assert_eq!(Seabed::new(5, [start + x / 8, 7]).sound(at(x % 8)), height);
            }
        }
    }
}
