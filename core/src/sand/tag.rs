//! A cell's tag: what it is, and its flags. Rules 1 has tags of 8 bits, and later rules of 16.
//!
//! A tag holds not the element's id but its rank: air, the other gases by density, liquids and
//! powders by density, solids. So "can this sink into that" starts as one comparison, which a
//! vector unit does for 32 cells at once. `docs/architecture.md` has a diagram of the bits.

use bytemuck::Pod;

use super::elements::Matter;

/// The velocity is not zero.
pub(crate) const MOVING: u32 = 1;
/// The cell has acted in this tick. It is not state: the next tick starts by clearing it.
pub(crate) const ACTED: u32 = 2;
pub(crate) const FLAGS: u32 = MOVING | ACTED;

/// In a wide tag: it is a solid that gas passes. This is a part of the bare tag.
pub(crate) const POROUS: u32 = 1 << 4;

/// The same for a solid that holds all that touches it.
pub(crate) const ANCHORING: u32 = 1 << 5;

pub(crate) trait Tag: Pod + Ord + Send + Sync + Into<u32> {
    /// The number of ranks that it has room for, and the bits below them.
    const RANKS: usize;
    const RANK_SHIFT: u32;
    /// A [`Matter`] times this is part of it, unless it is zero.
    const MATTER: u32;
    /// The marks, which are zero where there is no room for them. This one says that the cell
    /// carries a residue.
    const RESIDUE: u32;
    /// The cell has a colour of its own, in the plane of colours.
    const COLORED: u32;
    const MARKS: u32 = Self::RESIDUE | Self::COLORED;

    const AIR: Self;
    /// Air under a body: it keeps its heat, and nothing enters it. It has the last rank but one.
    const COVERED: Self;
    /// The ring of cells round the world. It has the last rank.
    const BORDER: Self;

    fn of(bits: u32) -> Self;

    fn is_gas(self) -> bool;

    /// Whether it is a gas other than air.
    #[inline(always)]
    fn is_fume(self) -> bool {
        self.is_gas() && self.rank() != Self::AIR.rank()
    }

    /// Covered air and the border count as solid.
    fn is_solid(self) -> bool;

    /// Whether it is a liquid or a powder.
    #[inline(always)]
    fn is_dense(self) -> bool {
        !self.is_gas() & !self.is_solid()
    }

    /// Only a tag that holds its matter can tell.
    #[inline(always)]
    fn is(self, matter: Matter) -> bool {
        Self::MATTER != 0 && self.only(3 * Self::MATTER) == matter as u32 * Self::MATTER
    }

    #[inline(always)]
    fn rank(self) -> usize {
        (self.into() >> Self::RANK_SHIFT) as usize
    }

    /// Those of some bits that are set.
    #[inline(always)]
    fn only(self, bits: u32) -> u32 {
        self.into() & bits
    }

    /// Whether any of some bits is set.
    #[inline(always)]
    fn has(self, bits: u32) -> bool {
        self.only(bits) != 0
    }

    #[inline(always)]
    fn with(self, bits: u32) -> Self {
        Self::of(self.into() | bits)
    }

    #[inline(always)]
    fn without(self, bits: u32) -> Self {
        Self::of(self.into() & !bits)
    }

    /// What all cells of its element share.
    #[inline(always)]
    fn bare(self) -> Self {
        self.without(FLAGS | Self::MARKS)
    }

    /// Its element and whether it moves. This equals a bare tag for a cell of that element at rest.
    #[inline(always)]
    fn unmarked(self) -> Self {
        self.without(ACTED | Self::MARKS)
    }
}

/// The ranks of rules 1 at which its liquids and powders start, and its solids.
pub(super) const NARROW_BOUNDS: [u8; 2] = [7, 21];

impl Tag for u8 {
    const RANKS: usize = 64;
    const RANK_SHIFT: u32 = 2;
    const MATTER: u32 = 0;
    const RESIDUE: u32 = 0;
    const COLORED: u32 = 0;

    const AIR: Self = 0;
    const COVERED: Self = 62 << 2;
    const BORDER: Self = 63 << 2;

    #[inline(always)]
    fn of(bits: u32) -> Self {
        bits as Self
    }

    #[inline(always)]
    fn is_gas(self) -> bool {
        self < NARROW_BOUNDS[0] << 2
    }

    #[inline(always)]
    fn is_solid(self) -> bool {
        self >= NARROW_BOUNDS[1] << 2
    }
}

#[cfg(feature = "rules-2")]
impl Tag for u16 {
    const RANKS: usize = 256;
    const RANK_SHIFT: u32 = 8;
    const MATTER: u32 = 1 << 6;
    const RESIDUE: u32 = 1 << 2;
    const COLORED: u32 = 1 << 3;

    const AIR: Self = 0;
    const COVERED: Self = 254 << 8 | 3 << 6;
    const BORDER: Self = 255 << 8 | 3 << 6;

    #[inline(always)]
    fn of(bits: u32) -> Self {
        bits as Self
    }

    #[inline(always)]
    fn is_gas(self) -> bool {
        (self as u8) < 1 << 6
    }

    #[inline(always)]
    fn is_solid(self) -> bool {
        self as u8 >= 3 << 6
    }
}

/// How many cells are air from the first on, in whole fours.
#[inline(never)]
pub(crate) fn leading_air<T: Tag>(tags: &[T]) -> usize {
    let is_air = |four: &&[T; 4]| four.iter().fold(0, |all, &tag| all | tag.into()) == 0;
    4 * tags.as_chunks().0.iter().take_while(is_air).count()
}

/// Lets cells act again. A small processor has the registers for it only if it is not inlined.
#[cfg_attr(feature = "simd", inline(always))]
#[cfg_attr(not(feature = "simd"), inline(never))]
pub(crate) fn clear_acted<T: Tag>(tags: &mut [T]) {
    // A vector unit does better with single tags, and any other processor with words.
    let (head, words, tail) = match cfg!(feature = "simd") {
        true => (tags, &mut [][..], &mut [][..]),
        false => bytemuck::pod_align_to_mut::<T, u32>(tags),
    };
    let in_each_tag = u32::MAX / (u32::MAX >> (32 - 8 * size_of::<T>()));
    head.iter_mut().for_each(|tag| *tag = tag.without(ACTED));
    let (eights, words) = words.as_chunks_mut::<8>();
    let clear =
        |words: &mut [u32]| words.iter_mut().for_each(|tags| *tags &= !(ACTED * in_each_tag));
    eights.iter_mut().for_each(|eight| clear(eight));
    clear(words);
    tail.iter_mut().for_each(|tag| *tag = tag.without(ACTED));
}
