//! The chemistry of rules 1: a draw for each row that applies, in one sweep of the whole world.

use super::super::grid::Grid;
use super::super::purpose;
use super::super::stripes::Order;
use super::super::version::Version;
use super::{Context, OnHit, Reactor, Turn, sweep};
use crate::math::mix;

pub fn step<V: Version>(
    grid: &mut Grid<'_, V>,
    context: Context<'_>,
    on_hit: Option<OnHit<'_>>,
) -> i64 {
    let dice = context.draws.dice(purpose::REACTION);
    let order = Order { leftward: dice.roll(0) & 1 != 0, upward: dice.roll(0) & 2 != 0 };
    let unheard = &mut |_| {};
    let on_hit = on_hit.map_or(unheard as OnHit<'_>, |on_hit| on_hit);
    grid.uncut().next().map_or(0, |world| sweep(world, context, (dice, order), on_hit))
}

#[inline(always)]
pub fn react<V: Version>(reactor: &mut Reactor<'_, '_, V>, turn: &Turn<'_>) {
    let mut roll = turn.roll;
    for (row, reaction) in turn.rows.iter().enumerate() {
        if !reaction.applies_to(turn.cell) {
            continue;
        }
        roll = mix(roll.wrapping_add(1));
        let Some(partner) = reactor.find_partner(turn, row, roll) else { continue };
        if ((roll >> 16) * reaction.one_in) >> 16 != 0 {
            // It may happen in the next tick.
            reactor.grid.touch(turn.index);
        } else if reactor.carry_out(turn, reaction.change, partner, roll >> 2) {
            return;
        }
    }
}
