//! The parts of a table that a vector unit looks up, as a byte for each rank.

use bytemuck::{Pod, Zeroable};

use super::super::cell::Heat;
use super::Kind;

/// A heat fits a byte in steps of 16 °C. With the offset of the scale, 0 °C starts a step.
pub(in crate::sand) const STEP_BITS: u32 = 12;

/// A byte for each rank, in the blocks of 16 that one shuffle reaches.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lookup {
    pub(in crate::sand) blocks: [[u8; 16]; 16],
    /// The blocks that hold an element. The ranks beyond them have the last entry.
    pub(in crate::sand) used: usize,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lookups {
    pub conductivity: Lookup,
    /// The same, but [`NEVER_MILD`](Self::NEVER_MILD) for a rank that is never mild.
    pub mild_conductivity: Lookup,
    /// The first step of heat that is wholly in a rank's inert range, and the first after those.
    pub inert: [Lookup; 2],
    /// The same for the range in which its heat is its temperature.
    pub between_plateaus: [Lookup; 2],
    /// The weights of the gases. Those of other ranks mean nothing.
    pub gas_weight: Lookup,
    /// The ranks at which the liquids and powders start, and the solids.
    pub first_dense: u8,
    pub first_solid: u8,
    unused: [u8; 6],
}

const fn set(lookup: &mut Lookup, rank: usize, value: u8) {
    lookup.blocks[rank / 16][rank % 16] = value;
}

const fn set_range([first, end]: &mut [Lookup; 2], rank: usize, [low, high]: [Heat; 2]) {
    const fn clamped(step: i64) -> u8 {
        if step < 0 {
            0
        } else if step > 255 {
            255
        } else {
            step as u8
        }
    }
    set(first, rank, clamped((low as i64 + (1 << STEP_BITS) - 1) >> STEP_BITS));
    set(end, rank, clamped(high as i64 >> STEP_BITS));
}

impl Lookups {
    /// No element conducts so well.
    pub const NEVER_MILD: u8 = u8::MAX;

    /// For the kinds of all ranks, of which the first `len` are elements.
    pub const fn new(kinds: &[Kind], len: usize, [first_dense, first_solid]: [u8; 2]) -> Self {
        let empty = Lookup { blocks: [[0; 16]; 16], used: len.div_ceil(16) };
        let (mut conductivity, mut mild_conductivity) = (empty, empty);
        let mut gas_weight = Lookup { used: (first_dense as usize).div_ceil(16), ..empty };
        let (mut inert, mut between_plateaus, mut rank) = ([empty; 2], [empty; 2], 0);
        while rank < 256 {
            let kind = &kinds[if rank < len { rank } else { kinds.len() - 1 }];
            assert!(kind.conductivity != Self::NEVER_MILD);
            set(&mut conductivity, rank, kind.conductivity);
            let mild = if kind.mild_limit == 0 { Self::NEVER_MILD } else { kind.conductivity };
            set(&mut mild_conductivity, rank, mild);
            set(&mut gas_weight, rank, kind.weight);
            set_range(&mut inert, rank, kind.inert());
            set_range(&mut between_plateaus, rank, kind.plateaus);
            rank += 1;
        }
        Self {
            conductivity,
            mild_conductivity,
            inert,
            between_plateaus,
            gas_weight,
            first_dense,
            first_solid,
            unused: [0; 6],
        }
    }
}
