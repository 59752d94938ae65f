//! A cell's value, and the word that holds its heat and its motion. Its [tag](super::tag) says
//! what it is.

use bytemuck::{Pod, Zeroable};

/// Heat in 256ths of a degree above -384 °C: 20 bits reach 3711 °C. The room below absolute zero
/// and above [`HOTTEST`] takes one tick's exchange for a cell that is changing phase.
pub(crate) type Heat = i32;

pub(crate) const DEGREE: Heat = 256;

/// The heat at a temperature in °C.
pub(crate) const fn celsius(degrees: i32) -> Heat {
    (degrees + 384) * DEGREE
}

/// No cell is ever colder.
pub(crate) const COLDEST: Heat = celsius(-273) - 39;
/// No cell is ever hotter: a reaction that would pass this waits.
pub(crate) const HOTTEST: Heat = celsius(3500);

/// A word is the heat, then twelve spare bits: the velocity of a liquid or a powder, the life of
/// a flame or an ember, what a tap pours, the temperature that a heater keeps, or whether a switch
/// is closed.
pub(crate) const SPARE_BITS: u32 = 12;
pub(crate) const SPARE: u32 = (1 << SPARE_BITS) - 1;

/// The heat in a word.
#[inline(always)]
pub(crate) const fn heat_of(word: u32) -> Heat {
    (word >> SPARE_BITS) as Heat
}

/// Speed in fifths of a cell a tick, along gravity's main axis and across it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Velocity {
    pub down: i32,
    pub side: i32,
}

impl Velocity {
    /// The most that six bits hold, both ways.
    pub const MAX: i32 = 31;

    #[inline(always)]
    pub const fn of(word: u32) -> Self {
        Self { down: (word << 26) as i32 >> 26, side: (word << 20) as i32 >> 26 }
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        let field = |speed: i32| speed.clamp(-Self::MAX, Self::MAX) as u32 & 63;
        field(self.down) | field(self.side) << 6
    }
}

/// The number of an element's row. It is what snapshots hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ElementId(pub u8);

/// The logical value of a cell, for all but the kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub element: ElementId,
    pub heat: Heat,
    pub spare: u16,
    /// Whether it carries its element's residue, as brine does salt.
    pub has_residue: bool,
    /// A colour of its own, from the [palette](super::palette). A gas has none.
    pub color: Option<u8>,
}

impl Cell {
    #[inline]
    pub const fn word(self) -> u32 {
        (self.heat as u32) << SPARE_BITS | self.spare as u32
    }
}
