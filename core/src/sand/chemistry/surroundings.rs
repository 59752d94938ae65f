//! The rows that ask for a side, a class of partner, a low heat, or a count of the cells around.

use super::super::elements::reaction::{AHEAD, BESIDE, OVER, Surroundings, UNDER};
use super::super::elements::{ElementId, Matter};
use super::super::tag::{ACTED, ANCHORING, Tag};
use super::super::version::Version;
use super::{Reactor, Turn};

/// How far away a sleeping cell notices a change.
const NOTICED: u8 = 2;

impl<V: Version> Reactor<'_, '_, V> {
    /// [`find_partner`](Self::find_partner) for such a row.
    #[inline(never)]
    pub(super) fn find_fussy_partner(
        &mut self,
        turn: &Turn<'_>,
        row: usize,
    ) -> Option<Option<usize>> {
        let (reaction, (down, side)) = (&turn.rows[row], self.gravity.offsets(self.grid.stride));
        let (around, own) = (&reaction.surroundings, self.grid.tags[turn.index]);
        let ahead = if turn.cell.has_residue { side } else { -side };
        let is_faced =
            |wanted| self.is_of(wanted, self.grid.tags[turn.index.wrapping_add_signed(ahead)], own);
        if turn.cell.heat >= reaction.below || !around.facing.get().is_none_or(is_faced) {
            return None;
        }
        let suits = |&nth: &usize| {
            let (at, tag) = (turn.around[nth], self.grid.tags[turn.around[nth]]);
            let sides = match at as isize - turn.index as isize {
                offset if offset == down => UNDER,
                offset if offset == ahead => BESIDE | AHEAD,
                offset if offset == -ahead => BESIDE,
                _ => OVER,
            };
            // Only a row that names an anchor changes one.
            let is_spared = |wanted: ElementId| wanted.is_class() && tag.has(ANCHORING);
            let is_wanted =
                |&wanted: &ElementId| !is_spared(wanted) && self.is_of(wanted, tag, own);
            (around.sides == 0 || around.sides & sides != 0)
                && !tag.has(ACTED)
                && tag < Tag::COVERED
                && reaction.partners().iter().any(is_wanted)
        };
        let partner = match reaction.partner_count {
            0 => None,
            _ => turn.pick((0..4).filter(suits).map(|nth| 1 << nth).sum(), turn.roll)?,
        };
        if around.radius > NOTICED {
            self.grid.touch(turn.index);
        }
        (around.radius == 0 || self.has_count(turn.index, around)).then_some(partner)
    }

    /// Whether a cell is of an element or a class. Nothing is firm to its own kind, or creatures
    /// would hold each other up.
    #[inline(always)]
    fn is_of(&self, wanted: ElementId, tag: V::Tag, own: V::Tag) -> bool {
        match wanted {
            ElementId::LOOSE => tag.rank() != 0 && !tag.is_solid(),
            ElementId::FIRM => {
                (tag.is_solid() || tag.is(Matter::Powder)) && tag.rank() != own.rank()
            }
            ElementId::LIQUID => tag.is(Matter::Liquid),
            _ => tag.rank() == self.grid.version.tag(wanted).rank(),
        }
    }

    /// The border counts, and nothing beyond it.
    fn has_count(&self, index: usize, around: &Surroundings) -> bool {
        let (stride, tags, radius) =
            (self.grid.stride, &*self.grid.tags, usize::from(around.radius));
        let (column, row, own) = (index / stride, index % stride, tags[index]);
        let columns = self.grid.size.width as usize + 2 - self.skipped;
        let rows = row.saturating_sub(radius)..stride.min(row + radius + 1);
        let count = (column.saturating_sub(radius)..columns.min(column + radius + 1))
            .flat_map(|column| &tags[column * stride..][rows.clone()])
            .filter(|&&tag| self.is_of(around.counted, tag, own))
            .count();
        let others = count - usize::from(self.is_of(around.counted, own, own));
        (usize::from(around.count[0])..=around.count[1].into()).contains(&others)
    }
}
