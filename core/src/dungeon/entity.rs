//! Entities: generational handles to a fixed set of components.
//!
//! A handle stops working when its entity is removed, even after the slot is used again.

use bytemuck::{Pod, Zeroable};

use super::names::Name;
use super::{Amount, Facing, Handle, Look};
use crate::Error;
use crate::math::{Cells, Vec2};
use crate::nav::{Agent, Cell};
use crate::state::{Sink, Source};
use crate::storage::List;

/// A monster, an item, a sliding door, the player, or whatever a program spawns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Entity {
    index: u16,
    generation: u32,
}

streamed!(Entity: index generation);

/// The component that every entity has: where it is, and how it appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Body {
    pub(crate) position: Vec2,
    /// The position that triggers last saw.
    pub(super) was: Vec2,
    pub(crate) name: Name,
    pub(crate) cell: Cell,
    /// Where it looks.
    pub facing: Facing,
    pub(crate) look: u8,
    /// The ticks that it has existed, up to 65,535.
    pub(crate) age: u16,
}

streamed!(Body: position was name cell facing look age);

impl Body {
    /// The cell at whose centre it last was.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Where it is. The centre of a cell has the cell's whole coordinates.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// What it looks like. The handle of something invisible names nothing.
    pub fn look(&self) -> Handle<Look> {
        Handle::new(self.look)
    }

    /// Changes what it looks like.
    pub fn set_look(&mut self, look: Handle<Look>) {
        self.look = look.0;
    }

    /// The cell that most of it is in.
    pub(crate) fn nearest_cell(&self) -> Cell {
        let nearest = |along: Cells| ((along.to_bits() + 0x8000) >> 16) as u16;
        Cell::new(nearest(self.position.x), nearest(self.position.y))
    }
}

/// The component of those who strike and can be struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Fighter {
    /// It dies at zero.
    pub health: Amount,
    /// The damage of a hit.
    pub damage: Amount,
    /// Strokes a second.
    pub attack_speed: Amount,
    /// Ticks since its last stroke began, and since it was last hit, up to 65,535.
    pub(crate) since_stroke: u16,
    pub(crate) since_hit: u16,
}

streamed!(Fighter: health damage attack_speed since_stroke since_hit);

impl Fighter {
    /// One that is ready to strike.
    pub const fn new(health: Amount, damage: Amount, attack_speed: Amount) -> Self {
        Self { health, damage, attack_speed, since_stroke: u16::MAX, since_hit: u16::MAX }
    }

    /// Whether its last stroke is long enough ago for another.
    pub fn is_ready(&self) -> bool {
        self.attack_speed.period().is_some_and(|period| self.since_stroke >= period)
    }

    /// How many ticks into a stroke the blow lands: `usual`, or less for quick strokes.
    pub(crate) fn wind_up(&self, usual: u16) -> u16 {
        self.attack_speed.period().map_or(usual, |period| usual.min(period.div_ceil(2)))
    }
}

/// The component that makes an entity hear who enters, stays in and leaves a circle round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Trigger {
    radius: Cells,
    everyone: u32,
}

streamed!(Trigger: radius everyone);

impl Trigger {
    /// One that notices the player, at up to so many cells.
    pub const fn for_player(radius: Cells) -> Self {
        Self { radius, everyone: 0 }
    }

    /// One that notices every other agent.
    pub const fn for_agents(radius: Cells) -> Self {
        Self { radius, everyone: 1 }
    }

    pub(super) fn notices_everyone(&self) -> bool {
        self.everyone != 0
    }

    pub(super) fn covers(&self, offset: Vec2) -> bool {
        // Most are far away, and a small chip is slow at the product.
        offset.x.abs().max(offset.y.abs()) <= self.radius
            && offset.dot(offset) <= self.radius.wide_mul(self.radius)
    }
}

/// The component in which a behaviour keeps what it must remember. Snapshots include it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Memory(pub [u32; 4]);

streamed!(Memory: 0);

/// One entity's components. It has those whose bits are in `has`, and is free without any.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Slot {
    generation: u32,
    has: u16,
    pub(super) behaviour: u8,
    /// Its destroy hook is running.
    pub(super) doomed: u8,
    body: Body,
    agent: Agent,
    fighter: Fighter,
    trigger: Trigger,
    memory: Memory,
}

/// A part of an entity: [`Body`], [`Agent`], [`Fighter`], [`Trigger`] or [`Memory`].
pub trait Component: Stored {}

/// Not exported, so that the set of components stays closed.
pub trait Stored: Copy {
    const BIT: u16;
    fn within(slot: &Slot) -> &Self;
    fn within_mut(slot: &mut Slot) -> &mut Self;
}

macro_rules! components {
    ($($bit:literal $field:ident $type:ty;)*) => {$(
        impl Component for $type {}

        impl Stored for $type {
            const BIT: u16 = 1 << $bit;

            fn within(slot: &Slot) -> &Self {
                &slot.$field
            }

            fn within_mut(slot: &mut Slot) -> &mut Self {
                &mut slot.$field
            }
        }
    )*};
}

components! {
    0 body Body;
    1 agent Agent;
    2 fighter Fighter;
    3 trigger Trigger;
    4 memory Memory;
}

impl Slot {
    pub(super) fn get<C: Component>(&self) -> Option<&C> {
        (self.has & C::BIT != 0).then(|| C::within(self))
    }

    pub(super) fn get_mut<C: Component>(&mut self) -> Option<&mut C> {
        (self.has & C::BIT != 0).then(|| C::within_mut(self))
    }

    pub(super) fn insert<C: Component>(&mut self, component: Option<C>) {
        if let Some(component) = component {
            self.has |= C::BIT;
            *C::within_mut(self) = component;
        }
    }
}

/// The most entities at once.
const MAX_ENTITIES: usize = 1 << 14;

pub(super) struct Entities<'a> {
    slots: List<'a, Slot>,
    /// No slot before this one is free.
    lowest_free: usize,
}

impl<'a> Entities<'a> {
    pub fn new(slots: List<'a, Slot>) -> Self {
        Self { slots, lowest_free: 0 }
    }

    /// Makes sure that so many entities can exist at once.
    pub fn reserve(&mut self, count: usize) -> Result<(), Error> {
        self.slots.reserve(count.saturating_sub(self.slots.len()), "entities")
    }

    /// A new entity in the first free slot.
    pub fn add(&mut self, body: Body) -> Result<(Entity, &mut Slot), Error> {
        let used = self.slots[self.lowest_free..].iter().take_while(|slot| slot.has != 0).count();
        let index = self.lowest_free + used;
        if index == MAX_ENTITIES {
            return Err(error!(Full, "a floor has up to {MAX_ENTITIES} entities"));
        }
        if index == self.slots.len() {
            self.slots.push(Slot::zeroed(), "entities")?;
        }
        self.lowest_free = index + 1;
        let slot = &mut self.slots[index];
        // From 1, so that the default handle names nothing.
        slot.generation = slot.generation.wrapping_add(1).max(1);
        slot.insert(Some(body));
        Ok((Entity { index: index as u16, generation: slot.generation }, slot))
    }

    pub fn remove(&mut self, entity: Entity) {
        if let Some(slot) = self.slot_mut(entity) {
            *slot = Slot { generation: entity.generation, ..Slot::zeroed() };
            self.lowest_free = self.lowest_free.min(entity.index.into());
        }
    }

    /// One more than the highest index in use. Loops count to it, so that hooks may add and
    /// remove entities meanwhile.
    pub fn end(&self) -> usize {
        self.slots.len()
    }

    pub fn at(&self, index: usize) -> Option<Entity> {
        let slot = self.slots.get(index).filter(|slot| slot.has != 0)?;
        Some(Entity { index: index as u16, generation: slot.generation })
    }

    pub fn slot(&self, entity: Entity) -> Option<&Slot> {
        let slot = self.slots.get(usize::from(entity.index))?;
        (slot.has != 0 && slot.generation == entity.generation).then_some(slot)
    }

    pub fn slot_mut(&mut self, entity: Entity) -> Option<&mut Slot> {
        self.slot(entity)?;
        Some(&mut self.slots[usize::from(entity.index)])
    }

    pub fn save(&self, sink: &mut Sink<'_>) {
        sink.put(self.slots.len() as u32);
        for slot in self.slots.iter() {
            sink.put(slot.generation);
            sink.put(slot.has);
            if slot.has != 0 {
                sink.put(slot.behaviour);
                sink.put(slot.body);
                slot.agent.save(sink);
                sink.put(slot.fighter);
                sink.put(slot.trigger);
                sink.put(slot.memory);
            }
        }
    }

    pub fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        let near = |place: Vec2| {
            [place.x, place.y].iter().all(|along| (0..4200).contains(&along.to_num::<i32>()))
        };
        for _ in 0..source.checked("entity count", |&count: &u32| count as usize <= MAX_ENTITIES)? {
            let mut slot = Slot { generation: source.get()?, has: source.get()?, ..Slot::zeroed() };
            if slot.has != 0 {
                slot.behaviour = source.get()?;
                slot.body =
                    source.checked("place", |body: &Body| near(body.position) && near(body.was))?;
                slot.agent = Agent::load(source)?;
                (slot.fighter, slot.trigger) = (source.get()?, source.get()?);
                slot.memory = source.get()?;
            }
            self.slots.push(slot, "entities")?;
        }
        Ok(())
    }
}

impl Entity {
    /// Tells entities apart in random draws.
    pub(crate) fn place(self) -> u32 {
        self.index.into()
    }
}
