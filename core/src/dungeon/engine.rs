//! The engine: spawns entities, moves their agents, watches their triggers and calls their hooks.
//!
//! It knows no rule of the game. Entities take their turns in the order of their slots, and an
//! event is handled before the call that sends it returns.

use bytemuck::Zeroable;

use super::entity::Component;
use super::names::Name;
use super::{Amount, Body, Dungeon, Entity, Facing, Fighter, Handle, Look, Memory, Trigger};
use crate::Error;
use crate::math::{Cells, Vec2};
use crate::nav::{Agent, Cell, Filter, Moves, Progress};

/// What entities of one kind do. It is shared, so each keeps its own state in its [`Memory`].
#[allow(unused_variables, reason = "the names document the methods")]
pub trait Behaviour: Sync {
    /// `me` has just been spawned.
    fn create(&self, me: Entity, dungeon: &mut Dungeon<'_>) {}

    /// Once a tick, after its agent has moved.
    fn update(&self, me: Entity, dungeon: &mut Dungeon<'_>) {}

    /// Something has happened to `me`.
    fn event(&self, me: Entity, event: Event, dungeon: &mut Dungeon<'_>) {}

    /// `me` is about to be removed, as are all entities when a floor ends.
    fn destroy(&self, me: Entity, dungeon: &mut Dungeon<'_>) {}
}

/// What a behaviour hears of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// Someone has come within the trigger's radius.
    Enter(Entity),
    /// Someone is still within it, a tick later.
    Stay(Entity),
    /// Someone is no longer within it, or is being removed.
    Leave(Entity),
    /// The agent has reached its destination.
    Arrived,
    /// No path leads to the agent's destination.
    NoPath,
    /// The fighter has been struck, and has lost the health already.
    #[non_exhaustive]
    Hit {
        /// Who struck.
        by: Entity,
        /// The damage of the blow.
        damage: Amount,
    },
}

/// The look and the behaviour of an entity that has none.
const NOTHING: u8 = u8::MAX;

/// An entity to spawn.
#[derive(Clone, Copy, Debug)]
pub struct Blueprint {
    body: Body,
    behaviour: u8,
    agent: Option<(Filter, Amount)>,
    fighter: Option<Fighter>,
    trigger: Option<Trigger>,
    memory: Memory,
}

impl Blueprint {
    /// An invisible entity in a cell, which does nothing and is in nobody's way.
    pub fn at(cell: Cell) -> Self {
        let [x, y] = [cell.x, cell.y].map(Cells::saturating_from_num);
        let position = Vec2::new(x, y);
        let body = Body { position, was: position, cell, look: NOTHING, ..Body::zeroed() };
        let memory = Memory::default();
        Self { body, behaviour: NOTHING, agent: None, fighter: None, trigger: None, memory }
    }

    /// The same with a look.
    #[must_use]
    pub fn with_look(self, look: Handle<Look>) -> Self {
        Self { body: Body { look: look.0, ..self.body }, ..self }
    }

    /// The same with a behaviour.
    #[must_use]
    pub fn with_behaviour(self, behaviour: Handle<dyn Behaviour>) -> Self {
        Self { behaviour: behaviour.0, ..self }
    }

    /// The same with an agent, which takes up its cell and moves so many cells a second.
    #[must_use]
    pub fn with_agent(self, filter: Filter, speed: Amount) -> Self {
        Self { agent: Some((filter, speed)), ..self }
    }

    /// The same as a fighter.
    #[must_use]
    pub fn with_fighter(self, fighter: Fighter) -> Self {
        Self { fighter: Some(fighter), ..self }
    }

    /// The same with a trigger.
    #[must_use]
    pub fn with_trigger(self, trigger: Trigger) -> Self {
        Self { trigger: Some(trigger), ..self }
    }

    /// The same with something in its memory.
    #[must_use]
    pub fn with_memory(self, memory: Memory) -> Self {
        Self { memory, ..self }
    }

    pub(super) fn facing(self, facing: Facing) -> Self {
        Self { body: Body { facing, ..self.body }, ..self }
    }

    pub(super) fn named(self, name: Name) -> Self {
        Self { body: Body { name, ..self.body }, ..self }
    }
}

impl Dungeon<'_> {
    /// Adds an entity to the floor in play, and calls its create hook.
    pub fn spawn(&mut self, blueprint: Blueprint) -> Result<Entity, Error> {
        let cell = blueprint.body.cell;
        if !self.grid.contains(cell) {
            return Err(error!(Invalid, "{cell} is outside the floor of {}", self.grid.size));
        }
        let agent = blueprint.agent.map(|(filter, speed)| {
            Agent::enter(&mut self.grid, cell, filter, Moves::Four, speed.0)
                .ok_or_else(|| error!(Invalid, "another agent is in {cell}"))
        });
        let agent = agent.transpose()?;
        let (entity, slot) = (self.entities.add(blueprint.body))
            .inspect_err(|_| agent.into_iter().for_each(|agent| agent.leave(&mut self.grid)))?;
        slot.behaviour = blueprint.behaviour;
        slot.insert(agent);
        slot.insert(blueprint.fighter);
        slot.insert(blueprint.trigger);
        slot.insert(Some(blueprint.memory));
        self.hook(entity, |behaviour, dungeon| behaviour.create(entity, dungeon));
        Ok(entity)
    }

    /// Calls an entity's destroy hook, and removes it.
    pub fn despawn(&mut self, entity: Entity) {
        let Some(slot) = self.entities.slot_mut(entity).filter(|slot| slot.doomed == 0) else {
            return;
        };
        slot.doomed = 1;
        self.hook(entity, |behaviour, dungeon| behaviour.destroy(entity, dungeon));
        if let Some(&agent) = self.get::<Agent>(entity) {
            agent.leave(&mut self.grid);
            self.each(|dungeon, watcher| {
                if dungeon.is_within(entity, watcher).is_some_and(|(before, _)| before) {
                    dungeon.notify(watcher, Event::Leave(entity));
                }
            });
        }
        self.entities.remove(entity);
    }

    /// All entities of the floor in play.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        (0..self.entities.end()).filter_map(|index| self.entities.at(index))
    }

    /// A component, if the entity still exists and has one.
    pub fn get<C: Component>(&self, entity: Entity) -> Option<&C> {
        self.entities.slot(entity)?.get()
    }

    /// The same, to change.
    pub fn get_mut<C: Component>(&mut self, entity: Entity) -> Option<&mut C> {
        self.entities.slot_mut(entity)?.get_mut()
    }

    /// Gives an entity's agent a destination. [`Event::Arrived`] or [`Event::NoPath`] follows.
    pub fn send(&mut self, entity: Entity, destination: Cell) {
        if let Some(agent) = self.get_mut::<Agent>(entity) {
            agent.go_to(destination, u32::MAX);
        }
    }

    /// Takes health from a fighter, and tells it so.
    pub fn strike(&mut self, by: Entity, target: Entity, damage: Amount) {
        if let Some(fighter) = self.get_mut::<Fighter>(target) {
            fighter.health.0 = fighter.health.0.saturating_sub(damage.0);
            fighter.since_hit = 0;
            self.notify(target, Event::Hit { by, damage });
        }
    }

    /// One tick of every entity.
    pub(super) fn run_entities(&mut self) {
        self.each(|dungeon, entity| {
            if let Some(event) = dungeon.advance(entity) {
                dungeon.notify(entity, event);
            }
            dungeon.hook(entity, |behaviour, dungeon| behaviour.update(entity, dungeon));
        });
        self.each(|dungeon, watcher| match dungeon.get::<Trigger>(watcher) {
            Some(trigger) if trigger.notices_everyone() => {
                dungeon.each(|dungeon, other| dungeon.report(other, watcher));
            }
            Some(_) => dungeon.report(dungeon.player(), watcher),
            None => {}
        });
        self.each(|dungeon, entity| {
            if let Some(body) = dungeon.get_mut::<Body>(entity) {
                (body.was, body.age) = (body.position, body.age.saturating_add(1));
            }
        });
    }

    pub(super) fn each(&mut self, mut visit: impl FnMut(&mut Self, Entity)) {
        for index in 0..self.entities.end() {
            if let Some(entity) = self.entities.at(index) {
                visit(self, entity);
            }
        }
    }

    pub(crate) fn behaviour_of(&self, entity: Entity) -> Option<Handle<dyn Behaviour>> {
        self.entities.slot(entity).map(|slot| Handle::new(slot.behaviour))
    }

    fn hook(&mut self, entity: Entity, call: impl FnOnce(&dyn Behaviour, &mut Self)) {
        if let Some(behaviour) = self.behaviour_of(entity).and_then(|id| self.behaviours.get(id)) {
            call(behaviour, self);
        }
    }

    fn notify(&mut self, entity: Entity, event: Event) {
        self.hook(entity, |behaviour, dungeon| behaviour.event(entity, event, dungeon));
    }

    /// Runs an entity's clocks and moves its agent.
    fn advance(&mut self, entity: Entity) -> Option<Event> {
        let slot = self.entities.slot_mut(entity)?;
        if let Some(fighter) = slot.get_mut::<Fighter>() {
            fighter.since_stroke = fighter.since_stroke.saturating_add(1);
            fighter.since_hit = fighter.since_hit.saturating_add(1);
        }
        let agent = slot.get_mut::<Agent>()?;
        let start = agent.cell();
        let (ground, width) = (&self.ground, self.grid.size.width as usize);
        // More than any monster's reach, so that no path leads through fire.
        let cost = |Cell { x, y }| match ground[usize::from(y) * width + usize::from(x)].flame {
            0 => 1,
            _ => u8::MAX,
        };
        let minds_fire = self.has_fire && agent.filter() != Filter::GHOST;
        let cost = minds_fire.then_some::<&dyn Fn(Cell) -> u8>(&cost);
        // `start` reserves the scratch for every floor, so no search is refused.
        let progress = agent.tick_with(&mut self.grid, &mut self.search, cost).ok()?;
        let (agent, body) = (*agent, slot.get_mut::<Body>()?);
        (body.cell, body.position) = (agent.cell(), agent.position());
        if agent.next_cell() != start && entity != self.player.entity {
            body.facing = Facing::of(start.toward(agent.next_cell()));
        }
        match progress {
            Progress::Arrived => Some(Event::Arrived),
            Progress::NoPath => Some(Event::NoPath),
            _ => None,
        }
    }

    /// Whether an agent was within a trigger at the last tick, and whether it is now.
    fn is_within(&self, subject: Entity, watcher: Entity) -> Option<(bool, bool)> {
        let trigger = self.get::<Trigger>(watcher).filter(|_| subject != watcher)?;
        self.get::<Agent>(subject)
            .filter(|_| trigger.notices_everyone() || subject == self.player())?;
        let (subject, watcher) = (self.get::<Body>(subject)?, self.get::<Body>(watcher)?);
        let before = subject.age.min(watcher.age) > 0 && trigger.covers(subject.was - watcher.was);
        Some((before, trigger.covers(subject.position - watcher.position)))
    }

    fn report(&mut self, subject: Entity, watcher: Entity) {
        match self.is_within(subject, watcher) {
            Some((false, true)) => self.notify(watcher, Event::Enter(subject)),
            Some((true, true)) => self.notify(watcher, Event::Stay(subject)),
            Some((true, false)) => self.notify(watcher, Event::Leave(subject)),
            _ => {}
        }
    }
}
