//! What the air needs to know of each cell, as bits: 64 cells of a column at a time.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::lanes::Lanes;
use super::super::tag::{FLAGS, MOVING, POROUS, Tag};
use super::super::version::Version;
use super::{Place, SKY};
use crate::storage::{Buffer, words_for};
use crate::{Error, Machine, Size, Storage};

/// The columns of solid words on each side of the world.
pub const RIM: i32 = 4;

/// Powder that is less dense than this drifts in any air.
pub const LIGHT: u16 = 1000;

/// The lowest bit is the top cell.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Word {
    pub gas: u64,
    /// Gases other than air.
    pub fumes: u64,
    /// What wind passes: gases, fans, and grains that move.
    pub open: u64,
    /// The places that are part of a pocket: the open ones, and those that still have gas.
    pub pocket: u64,
    /// Those of them that lie in a [gap](super::gaps).
    pub narrow: u64,
    /// Solids that are no part of one, and all below the world.
    pub solid: u64,
    pub fans: u64,
    /// Liquids and powders, and the light powders among them.
    pub dense: u64,
    pub light: u64,
    /// Gas in a strong wind.
    pub gusts: u64,
    /// The places whose amount is not what the sky would give them.
    pub stale: u64,
}

pub struct Bits<'a> {
    words: Buffer<'a, Word>,
    /// The words of a column. The last has a bit below the world.
    pub high: usize,
    pub size: Size,
}

const fn high(size: Size) -> usize {
    size.height as usize / 64 + 1
}

const fn len(size: Size) -> usize {
    (size.width as usize + 2 * RIM as usize) * high(size)
}

/// The numbers of the bits that are set.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let one = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(one)
    })
}

impl<'a> Bits<'a> {
    pub const fn storage_words(size: Size) -> usize {
        words_for::<Word>(len(size))
    }

    pub fn new(size: Size, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let mut bits = Self { words: storage.take(len(size))?, high: high(size), size };
        for x in (-RIM..0).chain((0..RIM).map(|x| size.width as i32 + x)) {
            bits.column_mut(x).fill(Word { solid: !0, ..Word::default() });
        }
        Ok(bits)
    }

    #[inline(always)]
    pub fn columns(&self) -> Range<i32> {
        0..self.size.width as i32
    }

    #[inline(always)]
    pub fn column(&self, x: i32) -> &[Word] {
        &self.words[(x + RIM) as usize * self.high..][..self.high]
    }

    #[inline(always)]
    pub fn column_mut(&mut self, x: i32) -> &mut [Word] {
        &mut self.words[(x + RIM) as usize * self.high..][..self.high]
    }

    /// Makes the gas at a place count as solid. Its amount stays there.
    pub fn seal(&mut self, (x, y): Place) {
        let word = &mut self.column_mut(x)[y as usize / 64];
        let bit = word.gas & 1 << (y % 64);
        for bits in
            [&mut word.gas, &mut word.fumes, &mut word.open, &mut word.pocket, &mut word.stale]
        {
            *bits &= !bit;
        }
        word.solid |= bit;
    }

    /// For each cell of a word, a bit of the cell so many rows below it, from -63 to 63.
    #[inline(always)]
    pub fn shifted(&self, x: i32, nth: usize, rows: i32, field: impl Fn(&Word) -> u64) -> u64 {
        let word = |nth: usize| self.column(x).get(nth).map_or(0, &field);
        match rows {
            0 => word(nth),
            1.. => word(nth) >> rows | word(nth + 1) << (64 - rows),
            _ => word(nth) << -rows | word(nth.wrapping_sub(1)) >> (64 + rows),
        }
    }

    /// Visits those of some rows whose bit is set, given the bits of each word of their column.
    #[inline(always)]
    pub fn among(rows: Range<usize>, bits: impl Fn(usize) -> u64, mut visit: impl FnMut(usize)) {
        for nth in rows.start / 64..rows.end.div_ceil(64) {
            let inside = u64::MAX << rows.start.saturating_sub(64 * nth)
                & u64::MAX >> (64 * nth + 64).saturating_sub(rows.end);
            for bit in ones(bits(nth) & inside) {
                visit(64 * nth + bit);
            }
        }
    }

    #[inline(never)]
    pub fn scan<V: Version>(&mut self, grid: &Grid<'_, V>, _machine: &Machine<'_>) {
        let (elements, height) = (grid.elements(), grid.size.height as usize);
        let is_heavy = |id| elements[id].matter != Matter::Gas && elements[id].density >= LIGHT;
        let heavy = elements.ids().filter(|&id| is_heavy(id)).map(|id| grid.version.tag(id)).min();
        let heavy = heavy.unwrap_or(Tag::COVERED).into() as i32;
        let amounts: &[u16] = bytemuck::cast_slice(&grid.amounts);
        with_lanes!(_machine, true, zero => {
            for x in self.columns() {
                for (nth, word) in self.column_mut(x).iter_mut().enumerate() {
                    let (top, len) = (grid.index(x, 0) + 64 * nth, (height - 64 * nth).min(64));
                    let inside = u64::MAX.checked_shr(64 - len as u32).unwrap_or(0);
                    let (tags, amounts) = (&grid.tags[top..][..64], &amounts[top..][..64]);
                    *word = read(zero, tags, amounts, heavy, inside);
                }
            }
        });
    }
}

/// The word of 64 cells, of which some are `inside` the world.
#[inline(always)]
fn read<T: Tag, L: Lanes>(zero: L, tags: &[T], amounts: &[u16], heavy: i32, inside: u64) -> Word {
    let mut word = Word::default();
    // Most words are all air of the sky, or all one liquid or solid.
    let (first, len) = (tags[0].without(FLAGS), inside.count_ones() as usize);
    let (own, amount) = (first.into() as u16, if first == T::AIR { SKY as u16 } else { 0 });
    let differences = tags[..len]
        .iter()
        .zip(amounts)
        .map(|(&tag, &other)| tag.without(FLAGS).into() as u16 ^ own | other ^ amount);
    if differences.fold(0, |all, bits| all | bits) == 0 {
        match first {
            _ if first == T::AIR => {
                return Word { gas: inside, open: inside, pocket: inside, solid: !inside, ..word };
            }
            _ if first.is(Matter::Liquid) => return Word { dense: inside, solid: !inside, ..word },
            _ if first.is_solid() && !first.has(POROUS) => return Word { solid: !0, ..word },
            _ => {}
        }
    }
    let matter = |matter: Matter| matter as i32 * T::MATTER as i32;
    let mut held = 0;
    for row in (0..len).step_by(L::LEN) {
        let (tag, bits) = (zero.load(tags, row), |mask: L| u64::from(mask.bits()) << row);
        let sort = tag & matter(Matter::Solid);
        let (is_gas, is_powder) = (sort.is(matter(Matter::Gas)), sort.is(matter(Matter::Powder)));
        word.gas |= bits(is_gas);
        word.solid |= bits(sort.is(matter(Matter::Solid)));
        word.fumes |= bits((tag >> T::RANK_SHIFT).is_above(0));
        word.open |= bits(is_powder & tag.have(MOVING as i32));
        word.fans |= bits(tag.have(POROUS as i32));
        word.light |= bits(is_powder & !tag.is_above(heavy - 1));
        // A body has pushed its gas ahead. What is left under it must not join its two sides.
        let amount = zero.load(amounts, row);
        word.stale |= bits(!amount.equals(is_gas & i32::from(SKY as u16)));
        held |= bits(!(amount.is(0) | tag.is_above(T::COVERED.into() as i32 - 1)));
    }
    let (gas, fans) = (word.gas & inside, word.fans & inside);
    let open = word.open & inside | gas | fans;
    let pocket = open | held & inside;
    let (dense, solid) = (inside & !(gas | word.solid), word.solid & !pocket | !inside);
    Word {
        gas,
        fumes: word.fumes & gas,
        open,
        pocket,
        solid,
        fans,
        dense,
        light: word.light & inside,
        ..word
    }
}

/// Some cells of a column that are all narrow or all wide.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Run {
    pub start: u16,
    /// Its end, times 2, and 1 if it is narrow.
    pub end: u16,
    /// While runs are joined, an earlier run of the same pocket, or itself.
    pub pocket: u32,
}

impl Run {
    #[inline(always)]
    pub fn end(self) -> u16 {
        self.end >> 1
    }

    #[inline(always)]
    pub fn rows(self) -> Range<usize> {
        self.start.into()..self.end().into()
    }

    #[inline(always)]
    pub fn is_narrow(self) -> bool {
        self.end & 1 != 0
    }
}

/// The most runs of a column.
pub const fn most_in_column(height: u32) -> usize {
    height.div_ceil(2) as usize
}
