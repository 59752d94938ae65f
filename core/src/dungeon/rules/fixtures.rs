//! What stays in one cell: items, signs, doors, the exit, and what is left of a monster.

use super::{FULL_HEALTH, Weapon};
use crate::dungeon::level::{Thing, ThingKind};
use crate::dungeon::{Behaviour, Body, Dungeon, Entity, Event, Fighter, Memory, Status};
use crate::nav::{Cell, Terrain};

/// A door slides for 0.67 s, and blocks until it has finished.
pub(crate) const DOOR_TICKS: u16 = 40;
/// How long a slain monster takes to sink away.
pub(crate) const FADE_TICKS: u16 = 30;

/// An item or a sign. Its memory holds its number among the level's things.
pub(super) struct Pickup;

impl Behaviour for Pickup {
    fn event(&self, me: Entity, event: Event, dungeon: &mut Dungeon<'_>) {
        let (Event::Enter(_), Status::Playing) = (event, dungeon.status) else { return };
        let number = dungeon.get::<Memory>(me).map_or(0, |memory| memory.0[0]);
        let Some(&thing) = dungeon.level.things.get(number as usize) else { return };
        let Some(mut fighter) = dungeon.get::<Fighter>(dungeon.player()).copied() else { return };
        let is_newer = dungeon.has_newer_rules();
        let (name, log) = (dungeon.level.names.get(thing.name), &mut dungeon.log);
        let Thing { health, damage, attack_speed, look, .. } = thing;
        match thing.kind() {
            ThingKind::Heal if is_newer && !dungeon.pack.add_potion(health) => {
                return log.say(format_args!("You have no room for {name}."));
            }
            ThingKind::Heal if is_newer => {
                log.say(format_args!("You pack {name}. The key r drinks one."));
            }
            ThingKind::Heal => {
                fighter.health.0 = fighter.health.0.saturating_add(health.0).min(FULL_HEALTH.0);
                dungeon.player.since_healed = 0;
                log.say(format_args!("You drink {name}: health {}.", fighter.health));
            }
            ThingKind::Weapon => {
                let found = Weapon { name: thing.name, damage, attack_speed, look };
                if found.worth() > dungeon.player.weapon.worth() {
                    dungeon.player.weapon = found;
                    (fighter.damage, fighter.attack_speed) = (damage, attack_speed);
                    log.say(format_args!(
                        "You wield {name}: damage {damage}, speed {attack_speed}."
                    ));
                } else {
                    log.say(format_args!("You pack {name} away: it is no better than yours."));
                }
            }
            _ => return log.say(format_args!("{name}")),
        }
        if let Some(player) = dungeon.get_mut(dungeon.player()) {
            *player = fighter;
        }
        dungeon.despawn(me);
    }
}

/// A door is an entity only while it slides. Before and after, it is terrain.
pub(super) struct SlidingDoor;

impl Behaviour for SlidingDoor {
    fn update(&self, me: Entity, dungeon: &mut Dungeon<'_>) {
        if dungeon.get::<Body>(me).is_some_and(|body| body.age >= DOOR_TICKS - 1) {
            dungeon.despawn(me);
        }
    }

    fn destroy(&self, me: Entity, dungeon: &mut Dungeon<'_>) {
        if let Some(cell) = dungeon.get::<Body>(me).map(Body::cell) {
            dungeon.grid.set(cell, Terrain::DOOR, false);
            dungeon.look_around();
        }
    }
}

impl Dungeon<'_> {
    /// The doors that are sliding, and for how many ticks.
    pub(crate) fn sliding_doors(&self) -> impl Iterator<Item = (Cell, u16)> {
        let doors = self.with_behaviour(<dyn Behaviour>::DOOR);
        doors.filter_map(|door| self.get::<Body>(door)).map(|body| (body.cell, body.age))
    }
}

pub(super) struct Exit;

impl Behaviour for Exit {
    fn event(&self, _: Entity, event: Event, dungeon: &mut Dungeon<'_>) {
        // The floor changes when all entities have had their tick.
        dungeon.player.leaving |= matches!(event, Event::Enter(_));
    }
}

/// A slain monster, which is in nobody's way.
pub(super) struct Remains;

impl Behaviour for Remains {
    fn update(&self, me: Entity, dungeon: &mut Dungeon<'_>) {
        if dungeon.get::<Body>(me).is_some_and(|body| body.age >= FADE_TICKS) {
            dungeon.despawn(me);
        }
    }
}
