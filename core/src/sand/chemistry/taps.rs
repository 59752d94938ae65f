//! Where a tap pours, and how fast.

use super::super::cell::{Cell, Velocity};
use super::super::elements::reaction::{Change, Effect};
use super::super::elements::{ElementId, Matter};
use super::super::motion::CELL_A_TICK;
use super::super::tag::Tag;
use super::super::version::Version;
use super::{Reactor, Turn};

/// How many cells a tap pushes through.
const HEAD: isize = 12;
const _: () = assert!(HEAD < super::super::stripes::MARGIN as isize);

/// A tap hangs over air that lies under fewer cells of liquid than this.
const DRIP: isize = 8;

/// The speed at which a stream starts.
const STREAM: i32 = 2 * CELL_A_TICK;

impl<V: Version> Reactor<'_, '_, V> {
    /// Under the flow, a tap of liquid that hangs over air pours from its underside alone, in every
    /// tick. Returns whether it is such a one.
    #[inline(never)]
    pub(super) fn streams(&mut self, turn: &Turn<'_>) -> bool {
        let (down, tags) = (self.gravity.offsets(self.grid.stride).0, &*self.grid.tags);
        let poured = &self.grid.elements()[ElementId(turn.cell.spare as u8)];
        if poured.matter != Matter::Liquid || self.gravity.is_none() {
            return false;
        }
        let mut column = (1..=HEAD).map(|cells| turn.index.wrapping_add_signed(down * cells));
        let Some(under) = column.find(|&at| tags[at].bare() != tags[turn.index].bare()) else {
            // The lower part of a tall tap pours for it.
            return true;
        };
        let mut below = (0..DRIP).map(|cells| under.wrapping_add_signed(down * cells));
        let is_falling = tags[under].is(Matter::Liquid)
            && (Velocity::of(self.grid.words[under]).down >= CELL_A_TICK
                || below
                    .find(|&at| !tags[at].is(Matter::Liquid))
                    .is_some_and(|at| tags[at].is_gas()));
        let (is_open, further) = (tags[under] == Tag::AIR, under.wrapping_add_signed(down));
        // Right under the tap, suction would hold the stream back.
        let spout = if is_open && tags[further] == Tag::AIR { further } else { under };
        // It looks further than a sleeping cell would notice a change.
        self.grid.touch(turn.index);
        if is_open
            && under == turn.index.wrapping_add_signed(down)
            && self.carry_out(turn, Change::new(Effect::Pour), Some(spout), turn.roll)
            && self.grid.tags[spout].is_dense()
        {
            let spare = Velocity { down: STREAM, side: 0 }.bits() as u16;
            self.grid.set(spout, Cell { spare, ..self.grid.get(spout) });
        }
        is_open || is_falling
    }

    /// A tap under what it has poured goes on pouring from the top of that.
    #[inline(never)]
    pub(super) fn push_through(&mut self, index: usize, tap: Cell, around: &mut [usize; 4]) {
        let (up, grid) = (-self.gravity.offsets(self.grid.stride).0, &mut *self.grid);
        let poured = ElementId(tap.spare as u8);
        let is_poured = |at: usize| !grid.tags[at].is_solid() && grid.kind(at).element == poured;
        let above = index.wrapping_add_signed(up);
        if poured != ElementId::AIR && is_poured(above) {
            let top = (0..HEAD)
                .map(|cells| above.wrapping_add_signed(up * cells))
                .find(|&at| !is_poured(at));
            around.iter_mut().filter(|at| **at == above).for_each(|at| *at = top.unwrap_or(above));
            // It looks further than a sleeping cell would notice a change.
            grid.touch(index);
        }
    }

    /// A tap that is open at the top is a fountain.
    pub(super) fn spout(&self, poured: &mut Cell, offset: isize, roll: u32) {
        let (down, _) = self.gravity.offsets(self.grid.stride);
        if (1..=HEAD).any(|cells| offset == -down * cells)
            && self.grid.elements()[poured.element].matter != Matter::Gas
        {
            let (up, side) =
                ((roll >> 1 & 7) as i32, (roll >> 4 & 7) as i32 - (roll >> 7 & 7) as i32);
            poured.spare = Velocity { down: -8 - up, side }.bits() as u16;
        }
    }
}
