//! Traps, which only the player sets off: spikes that rise in a rhythm, and plates that loose a dart.

use super::UNDERFOOT;
use super::missiles::Missile;
use crate::dungeon::level::Thing;
use crate::dungeon::{
    Amount, Behaviour, Blueprint, Body, Dungeon, Entity, Event, Facing, Look, Memory,
};
use crate::nav::{Cell, Filter};

/// Spikes rest, show their tips, and stand, for so many ticks each.
const RESTING: u32 = 80;
const WARNING: u32 = 30;
const STANDING: u32 = 40;
const CYCLE: u32 = RESTING + WARNING + STANDING;
/// The spikes of the next cell are so many ticks behind, so a row of them can be walked.
const LAG: u32 = 15;

/// The furthest that a dart starts from its plate, in cells.
const DART_RUN: usize = 6;

pub(super) fn blueprint(thing: &Thing) -> Blueprint {
    let trap = Blueprint::at(thing.cell);
    let phase = CYCLE - (u32::from(thing.cell.x) + u32::from(thing.cell.y)) * LAG % CYCLE;
    match thing.variant {
        0 => trap.with_look(Look::SPIKES_DOWN).with_behaviour(<dyn Behaviour>::SPIKES),
        _ => (trap.with_look(Look::PLATE).with_behaviour(<dyn Behaviour>::PLATE))
            .with_trigger(UNDERFOOT),
    }
    .with_memory(Memory([thing.damage.0, phase, 0, 0]))
}

/// Their memory holds their damage, the tick of their cycle, and whether they have struck in it.
pub(super) struct Spikes;

impl Behaviour for Spikes {
    fn update(&self, me: Entity, dungeon: &mut Dungeon<'_>) {
        let Some((&(mut body), &Memory([damage, phase, has_struck, _]))) =
            dungeon.get::<Body>(me).zip(dungeon.get(me))
        else {
            return;
        };
        let phase = phase.wrapping_add(1) % CYCLE;
        let stands = phase >= RESTING + WARNING;
        body.set_look(match phase {
            ..RESTING => Look::SPIKES_DOWN,
            _ if stands => Look::SPIKES_UP,
            _ => Look::SPIKES_RISING,
        });
        let is_trodden =
            dungeon.get::<Body>(dungeon.player()).is_some_and(|it| it.nearest_cell() == body.cell);
        let strikes = stands && is_trodden && has_struck == 0;
        let has_struck = stands && (strikes || has_struck != 0);
        dungeon.put(me, body);
        dungeon.put(me, Memory([damage, phase, has_struck.into(), 0]));
        if strikes {
            dungeon.wound_player("A spike", "stabs", Amount(damage));
        }
    }
}

/// Its memory holds its damage.
pub(super) struct Plate;

impl Behaviour for Plate {
    fn event(&self, me: Entity, event: Event, dungeon: &mut Dungeon<'_>) {
        let (Event::Enter(_), Some(&Body { cell, .. }), Some(&Memory([damage, ..]))) =
            (event, dungeon.get(me), dungeon.get(me))
        else {
            return;
        };
        let end = |way: Facing| {
            let next = |cell: &Cell| {
                let next = cell.offset(way.step());
                dungeon.grid.admits(next, Filter::FLYER).then_some(next)
            };
            (
                core::iter::successors(Some(cell), next).take(DART_RUN + 1).last().unwrap_or(cell),
                way,
            )
        };
        let ends = Facing::ALL.map(end).into_iter();
        let (from, way) = ends.max_by_key(|end| cell.steps_to(end.0)).unwrap_or_default();
        dungeon.say(format_args!("The floor clicks. Step aside!"));
        dungeon.launch(Missile::Dart, from, way.turned(2), Amount(damage));
    }
}
