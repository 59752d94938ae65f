//! The gases of rules 1: each ages and steps along both axes in its turn among the other cells.

use super::super::super::cell::SPARE;
use super::super::super::version::Version;
use super::super::mover::{Mover, beyond};
use super::{DOWN, SIDE};

impl<V: Version> Mover<'_, V> {
    #[inline(never)]
    pub(super) fn drift(&mut self, index: usize, tag: V::Tag) -> bool {
        let ageing = self.words[index] & SPARE != 0;
        self.words[index] -= u32::from(ageing);
        let (down, side) = (self.params.pull.down, self.params.side);
        if ![down, -down, side, -side].iter().any(|&to| self.is_other_gas(tag, beyond(index, to))) {
            return ageing;
        }
        let roll = self.roll(index);
        let mut at = beyond(index, self.gas_step(tag, index, DOWN, roll & 255).unwrap_or(0));
        if let Some(step) = self.gas_step(tag, at, SIDE, roll >> 8 & 255) {
            let spreads = at == index && self.words[index] & SPARE == 0;
            at = if spreads { self.spread(beyond(at, step), step) } else { beyond(at, step) };
        }
        if at != index {
            self.swap(index, at);
        }
        true
    }
}
