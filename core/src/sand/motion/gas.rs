//! How a gas drifts: a random walk that leans with its buoyancy. Air only makes way.

use super::super::cell::{ACTED, AIR, FIRST_DENSE, SPARE, kind};
use super::super::element::AIR_DENSITY;
use super::mover::{Mover, beyond};

/// The chances in 256 of a step along one axis.
#[derive(Clone, Copy)]
pub(super) struct Drift {
    /// The way that gravity points on this axis.
    heavy: isize,
    /// Of a step that buoyancy favours, and of one that it opposes.
    with: u32,
    against: u32,
    /// Whether gravity is strong enough here to sort two gases.
    sorts: bool,
}

/// The chance in 256 of a step each way where gravity has no say.
const WANDER: u32 = 88;

/// The further cells that a sideways step may cover.
const SPREAD: usize = 4;

impl Drift {
    /// For an axis that has `lean` 256ths of gravity.
    pub fn new(lean: i32) -> Self {
        let share = lean.unsigned_abs();
        Self {
            heavy: if lean < 0 { -1 } else { 1 },
            with: WANDER + ((share * (200 - WANDER)) >> 8),
            against: WANDER - ((share * (WANDER - 10)) >> 8),
            sorts: share > 64,
        }
    }
}

impl Mover<'_> {
    #[inline(never)]
    pub fn drift(&mut self, index: usize, tag: u8) -> bool {
        let rules = self.rules;
        let is_other_gas = |target: u8| target < FIRST_DENSE && target >> 2 != tag >> 2;
        let ageing = self.words[index] & SPARE != 0;
        self.words[index] -= u32::from(ageing);
        let axes = [rules.pull.down, rules.side];
        if !axes.iter().any(|&axis| {
            [axis, -axis].iter().any(|&step| is_other_gas(self.tags[beyond(index, step)]))
        }) {
            return ageing;
        }
        let density = |tag: u8| kind(tag).element.properties().density;
        let rises = density(tag) < AIR_DENSITY;
        let (mut at, mut roll) = (index, self.roll(index));
        for (axis, drift) in axes.into_iter().zip(rules.drifts) {
            let favoured = axis * if rises { -drift.heavy } else { drift.heavy };
            let draw = roll & 255;
            roll >>= 8;
            let with = draw < drift.with;
            let step = if with { favoured } else { -favoured };
            let next = beyond(at, step);
            let target = self.tags[next];
            if draw < drift.with + drift.against
                && is_other_gas(target)
                && target & ACTED == 0
                && !(with && drift.sorts && (density(tag) < density(target)) != rises)
            {
                at = next;
            }
            // A gas that cannot rise or sink spreads faster, so that it lies flat under a roof.
            if axis == rules.side && at == beyond(index, step) && self.words[index] & SPARE == 0 {
                for _ in 0..SPREAD {
                    let next = beyond(at, step);
                    if self.tags[at] != AIR || self.tags[next] != AIR {
                        break;
                    }
                    at = next;
                }
            }
        }
        if at != index {
            self.swap(index, at);
        }
        true
    }
}
