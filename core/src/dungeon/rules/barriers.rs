//! Doors, and what rules 2 makes of them: locks, gates with levers, secret walls and sealed exits.

use super::UNDERFOOT;
use crate::dungeon::ground::Barrier;
use crate::dungeon::level::Thing;
use crate::dungeon::units::DOORWAY;
use crate::dungeon::{Behaviour, Blueprint, Body, Dungeon, Entity, Event, Look, Memory};
use crate::nav::{Cell, Terrain};

/// One player cannot set more doors sliding. Past this, which takes levers, they open at once.
const MOST_SLIDING: usize = 4;

pub(super) fn lever(thing: &Thing) -> Blueprint {
    let Cell { x, y } = thing.pair();
    (Blueprint::at(thing.cell).with_look(Look::LEVER).with_behaviour(<dyn Behaviour>::LEVER))
        .with_trigger(UNDERFOOT)
        .with_memory(Memory([x.into(), y.into(), 0, 0]))
}

/// Its memory holds the cell of its gate, and its look tells whether it has been pulled.
pub(super) struct Lever;

impl Behaviour for Lever {
    fn event(&self, me: Entity, event: Event, dungeon: &mut Dungeon<'_>) {
        let is_up = dungeon.get::<Body>(me).is_some_and(|body| body.look() == Look::LEVER);
        if is_up && matches!(event, Event::Enter(_)) {
            dungeon.say(format_args!("Here is a lever. Enter pulls it."));
        }
    }
}

impl Dungeon<'_> {
    pub(crate) fn is_sliding(&self, cell: Cell) -> bool {
        self.sliding_doors().any(|door| door.0 == cell)
    }

    /// The lever in a cell that has not been pulled.
    pub(crate) fn lever_in(&self, cell: Cell) -> Option<Entity> {
        let is_it = |body: &Body| body.cell == cell && body.look() == Look::LEVER;
        self.with_behaviour(<dyn Behaviour>::LEVER).find(|&it| self.get(it).is_some_and(is_it))
    }

    /// Whether the player could open a cell that is shut.
    pub(crate) fn can_open(&self, cell: Cell) -> bool {
        match self.ground(cell).barrier() {
            None => self.grid.at(cell).has(Terrain::DOOR),
            Some(Barrier::Secret) => true,
            Some(Barrier::Lock(color)) => self.pack.has_key(color),
            Some(Barrier::Gate | Barrier::Seal) => false,
        }
    }

    /// The player pulls a lever that is here or ahead, or else opens what is ahead.
    pub(super) fn open(&mut self, here: Cell, ahead: Cell) {
        if let Some(lever) = self.lever_in(here).or_else(|| self.lever_in(ahead)) {
            return self.pull(lever);
        }
        let barrier = self.ground(ahead).barrier();
        if barrier == Some(Barrier::Secret) && self.grid.at(ahead).has(Terrain::WALL) {
            self.grid.set(ahead, Terrain::WALL, false);
            self.grid.set(ahead, Terrain::DOOR | DOORWAY, true);
            self.say(format_args!("The wall gives way."));
        }
        if !self.grid.at(ahead).has(Terrain::DOOR) || self.is_sliding(ahead) {
            return;
        } else if !self.can_open(ahead) {
            return self.explain(ahead);
        } else if let Some(Barrier::Lock(color)) = barrier {
            self.say(format_args!("The {} key turns.", color.name()));
        }
        self.slide(ahead);
    }

    /// Tells a player who walks into a cell what is in the way, if they could do something about it.
    pub(super) fn explain(&mut self, cell: Cell) {
        let text = match self.ground(cell).barrier() {
            Some(Barrier::Secret) => "The wall sounds hollow. Enter pushes it.",
            Some(Barrier::Gate) => "The gate is down. Somewhere a lever lifts it.",
            Some(Barrier::Seal) => "The exit is barred while its guardian lives.",
            Some(Barrier::Lock(color)) if !self.pack.has_key(color) => {
                return self.say(format_args!("The door needs the {} key.", color.name()));
            }
            _ if self.grid.at(cell).has(Terrain::DOOR) => "The door is shut. Enter opens it.",
            _ => return,
        };
        self.say(format_args!("{text}"));
    }

    fn pull(&mut self, lever: Entity) {
        let Some(&Memory([x, y, ..])) = self.get(lever) else { return };
        if let Some(body) = self.get_mut::<Body>(lever) {
            body.set_look(Look::LEVER_PULLED);
        }
        self.say(format_args!("Chains rattle, and a gate rises."));
        self.slide(Cell::new(x as u16, y as u16));
    }

    /// Starts to open a cell, if it is shut.
    pub(super) fn slide(&mut self, cell: Cell) {
        if !self.grid.at(cell).has(Terrain::DOOR) || self.is_sliding(cell) {
            return;
        }
        if self.has_newer_rules() && self.sliding_doors().count() >= MOST_SLIDING {
            return self.grid.set(cell, Terrain::DOOR, false);
        }
        // `start` reserves the room, which only a program's own entities can use up.
        if let Err(full) = self.spawn(Blueprint::at(cell).with_behaviour(<dyn Behaviour>::DOOR)) {
            self.say(format_args!("{full}"));
        }
    }
}
