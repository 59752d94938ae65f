//! The chemistry of rules 2: one draw for each cell, in stripes that threads can share.
//!
//! The rows that can happen take consecutive parts of the draw's range, each its chance of what the
//! rows before it have left. So the odds are those of a draw for each row, but a vector unit can
//! tell from the draw alone that most cells of a fire do nothing in this tick.

use super::super::elements::reaction::CERTAIN;
use super::super::grid::Grid;
use super::super::purpose;
use super::super::stripes::{MOST_STRIPES, Order};
use super::super::version::Version;
use super::{Context, OnHit, Reactor, Turn, sweep};
use crate::math::mix;

pub fn step<V: Version>(
    grid: &mut Grid<'_, V>,
    context: Context<'_>,
    mut on_hit: Option<OnHit<'_>>,
) -> i64 {
    let draw = context.draws.dice(purpose::REACTION_SWEEP).roll(0);
    let order = Order { leftward: draw & 1 != 0, upward: draw & 2 != 0 };
    let plan = (context.draws.dice(purpose::REACTION), order);
    let mut ledgers = [0; MOST_STRIPES];
    for phase in 0..2 {
        let jobs = grid.stripes(phase, draw >> 2).zip(&mut ledgers);
        match &mut on_hit {
            // Any stripe may throw any body, so they take turns.
            Some(on_hit) => {
                jobs.for_each(|(stripe, sum)| *sum += sweep(stripe, context, plan, on_hit));
            }
            None => context.machine.each(jobs, |(stripe, sum)| {
                *sum += sweep(stripe, context, plan, &mut |_| {});
            }),
        }
    }
    ledgers.iter().sum()
}

#[inline(always)]
pub fn react<V: Version>(reactor: &mut Reactor<'_, '_, V>, turn: &Turn<'_>) {
    let mut taken = 0;
    for (row, reaction) in turn.rows.iter().enumerate() {
        if !reaction.applies_to(turn.cell) {
            continue;
        }
        let partner = match reaction.is_fussy() {
            true => reactor.find_fussy_partner(turn, row),
            false => reactor.find_partner(turn, row, turn.roll),
        };
        let Some(partner) = partner else { continue };
        let lost = u64::from(taken) * u64::from(reaction.chance) / u64::from(CERTAIN);
        taken += reaction.chance - lost as u32;
        if turn.roll >> 1 < taken {
            if !reactor.gesture(turn, reaction.change, partner) {
                reactor.carry_out(turn, reaction.change, partner, mix(turn.roll));
            }
            return;
        }
    }
    // It may happen in the next tick.
    if taken != 0 {
        reactor.grid.touch(turn.index);
    }
}
