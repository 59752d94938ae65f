//! Gives a turn to the few cells that a pass has work for. A vector unit finds them.

use core::ops::Range;

use super::super::elements::Matter;
use super::super::lanes::Lanes;
use super::super::tag::{MOVING, Tag};
use super::super::version::Version;
use super::cells::{Cells, Place};
use super::course::{CELL, debt};
use super::masks::{are, are_awake, are_gases};
use super::scalar;

/// The rows that are sifted at once, before any of them has its turn. Results depend on it.
const BLOCK: usize = 32;

/// Which of the cells that are afloat get a turn.
#[derive(Clone, Copy)]
pub enum Sieve {
    /// Liquid beside powder, a gas other than air, or liquid that is asleep.
    Shore,
    BesideGas,
    /// Those beside another element.
    Edge,
    /// Those that owe a whole step.
    Behind,
    #[cfg(feature = "air")]
    Bubble,
    All,
}

impl<V: Version> Cells<'_, '_, V> {
    /// Visits cells by their index and place, in the tick's order.
    #[inline(always)]
    pub fn sweep(&mut self, sieve: Sieve, mut visit: impl FnMut(&mut Self, usize, Place)) {
        let order = self.tick.order();
        for column in order.columns(1..self.width + 1) {
            for block in order.rows(0..self.stride.div_ceil(BLOCK)) {
                // A turn can widen the region.
                let (rows, first) = (self.region.cell_rows(column as i32 - 1), block * BLOCK);
                if rows.is_empty() {
                    break;
                }
                let rows = rows.start.max(first)..rows.end.min(first + BLOCK);
                let mut turns = if rows.is_empty() { 0 } else { self.sift(sieve, column, rows) };
                while turns != 0 {
                    let lane = order.next_lane(turns);
                    turns ^= 1 << lane;
                    let row = first + lane as usize;
                    visit(self, column * self.stride + row, (column as i32 - 1, row as i32 - 1));
                }
            }
        }
    }

    /// A bit for each of some rows of a block that the sieve keeps.
    #[inline(never)]
    fn sift(&self, sieve: Sieve, column: usize, rows: Range<usize>) -> u32 {
        with_lanes!(self.tick.machine, self.tick.is_wide, zero => {
            let (mut kept, top) = (0, column * self.stride);
            if self.tick.is_scalar(zero) {
                return self.sift_singly(sieve, top + rows.start..top + rows.end) << (rows.start % BLOCK);
            }
            // The border is never afloat, and rows after the block are shifted out.
            for row in rows.clone().step_by(zero.len()) {
                kept |= self.keeps(zero, sieve, top + row).bits() << (row % BLOCK);
            }
            kept & u32::MAX >> (BLOCK - 1 - (rows.end - 1) % BLOCK)
        })
    }

    /// The same for one cell at a time. Those that lie among their like are passed over in runs.
    #[inline(always)]
    fn sift_singly(&self, sieve: Sieve, cells: Range<usize>) -> u32 {
        if let Sieve::Behind = sieve {
            let [x, y] = self.courses.each_ref().map(|plane| scalar::behind(&plane[cells.clone()]));
            let is_kept =
                |&nth: &usize| (x | y) >> nth & 1 != 0 && self.is_afloat(cells.start + nth);
            let last = (u32::BITS - (x | y).leading_zeros()) as usize;
            return (0..last).filter(is_kept).fold(0, |kept, nth| kept | 1 << nth);
        }
        let is_by_neighbours = matches!(sieve, Sieve::Shore | Sieve::BesideGas | Sieve::Edge);
        let (tags, Range { start, mut end }, mut kept) = (&*self.tags, cells, 0);
        while end > start {
            let (at, tag) = (end - 1, tags[end - 1]);
            if !self.is_afloat(at) {
                end -= scalar::trailing(&self.masses[start..end], 0);
                continue;
            }
            let mut inside = 0;
            if is_by_neighbours && !tag.is_gas() && tags[end] == tag && tags[at - 1] == tag {
                inside = end - start;
                for end in [end - self.stride, end + self.stride, at] {
                    inside = scalar::trailing(&tags[end - inside..end], tag);
                }
            }
            if inside == 0 && self.keeps(0, sieve, at).any() {
                kept |= 1 << (at - start);
            }
            end -= inside.max(1);
        }
        kept
    }

    #[inline(always)]
    fn keeps<L: Lanes>(&self, zero: L, sieve: Sieve, at: usize) -> L {
        let (tag, is_afloat) = (zero.load(self.tags, at), !zero.load(self.masses, at).is(0));
        let mut is_kept = zero;
        match sieve {
            Sieve::All => return is_afloat,
            #[cfg(feature = "air")]
            Sieve::Bubble => return is_afloat & are_gases::<V::Tag, _>(tag),
            Sieve::Behind => {
                let [x, y] = &self.courses;
                let most =
                    debt(zero.load(x, at)).magnitude().most(debt(zero.load(y, at)).magnitude());
                return is_afloat & most.is_above(CELL - 1);
            }
            Sieve::Shore => {
                for other in self.neighbours(zero, at) {
                    let is_asleep =
                        are::<V::Tag, _>(other, Matter::Liquid) & !other.have(MOVING as i32);
                    let is_fume =
                        are_gases::<V::Tag, _>(other) & (other >> V::Tag::RANK_SHIFT).is_above(0);
                    is_kept =
                        is_kept | is_asleep | is_fume | are::<V::Tag, _>(other, Matter::Powder);
                }
                is_kept = is_kept & are_awake::<V::Tag, _>(tag);
            }
            Sieve::BesideGas => {
                for other in self.neighbours(zero, at) {
                    is_kept = is_kept | are_gases::<V::Tag, _>(other);
                }
            }
            Sieve::Edge => {
                for other in self.neighbours(zero, at) {
                    is_kept = is_kept | ((other ^ tag) >> V::Tag::RANK_SHIFT).is_above(0);
                }
            }
        }
        is_afloat & is_kept
    }

    #[inline(always)]
    fn neighbours<L: Lanes>(&self, zero: L, at: usize) -> [L; 4] {
        let (tags, stride) = (&*self.tags, self.stride);
        [
            zero.load(tags, at - 1),
            zero.load(tags, at + 1),
            zero.load(tags, at - stride),
            zero.load(tags, at + stride),
        ]
    }
}
