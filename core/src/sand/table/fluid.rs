//! What the flow looks up by a cell's tag.

use bytemuck::{Pod, Zeroable};

use super::super::cell::{Heat, SPARE_BITS, celsius};
use super::super::elements::{Elements, Properties};
use super::super::lanes::Lanes;
use super::Kind;

/// The most mass, and the bits that hold it.
pub const HEAVIEST: u16 = (1 << MASS_BITS) - 1;
pub const MASS_BITS: u32 = 12;

/// The mass of a cell of water at its densest.
pub const WATER: i32 = 256;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Fluid {
    /// The heat at which it is densest, and its mass then.
    densest: Heat,
    heaviest: u16,
    /// The mass that 16 degrees from there take off, in 64ths.
    expansion: u16,
    /// The 1024ths of its speed that it loses in a tick while something bears it.
    pub drag: u16,
    unused: u16,
}

impl Fluid {
    /// Fills in the table of some elements, given the kind of each rank.
    pub const fn fill(elements: &Elements<'_>, kinds: &[Kind], fluids: &mut [Self]) {
        let mut rank = 0;
        while rank < fluids.len() {
            fluids[rank] = Self::new(elements.row(kinds[rank].element));
            rank += 1;
        }
    }

    pub const fn new(row: &Properties) -> Self {
        let mass = (row.density as u32 * WATER as u32 + 500) / 1000;
        let mass = if mass > HEAVIEST as u32 { HEAVIEST as u32 } else { mass + (mass == 0) as u32 };
        let thickness = 256 - row.fluidity as u32;
        Self {
            densest: celsius(row.densest as i32),
            heaviest: mass as u16,
            expansion: (mass as u64 * row.expansion as u64 * 16 * 64 / 1_000_000) as u16,
            drag: (thickness * (thickness + 40) / 140) as u16,
            unused: 0,
        }
    }

    /// What [`weigh`] needs.
    #[inline(always)]
    pub fn weights(&self) -> [i32; 3] {
        [self.densest, self.heaviest.into(), self.expansion.into()]
    }

    /// The mass of a cell with this word.
    #[inline(always)]
    pub fn mass(&self, word: u32) -> u16 {
        weigh(self.weights(), word as i32) as u16
    }
}

/// The mass of a cell with this word. Heat takes off a quarter at most.
#[inline(always)]
pub(in crate::sand) fn weigh<L: Lanes>([densest, heaviest, expansion]: [L; 3], word: L) -> L {
    let heat = word >> SPARE_BITS & (u32::MAX >> SPARE_BITS) as i32;
    let quarters = (heat - densest).magnitude() >> 6;
    heaviest - ((quarters * expansion) >> 12).least(heaviest >> 2)
}
