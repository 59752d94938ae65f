//! What the player carries under rules 2, and how it is picked up and used.

use super::{FULL_HEALTH, UNDERFOOT};
use crate::dungeon::ground::KeyColor;
use crate::dungeon::{Amount, Behaviour, Blueprint, Dungeon, Entity, Event, Fighter, Look, Memory};
use crate::nav::Cell;

const MOST_POTIONS: usize = 5;
/// The most knives that are carried, and the most torches.
pub(crate) const MOST_THROWN: u8 = 9;

/// What the player carries under rules 2. Under rules 1 it is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pack {
    /// What each potion heals, the weakest first. Those of no strength are not there.
    potions: [Amount; MOST_POTIONS],
    pub(super) knives: u8,
    pub(super) torches: u8,
    pub(in crate::dungeon) keys: u8,
}

streamed!(Pack: potions knives torches keys);

impl Pack {
    /// What each potion heals, the weakest first.
    pub fn potions(&self) -> impl Iterator<Item = Amount> + use<> {
        self.potions.into_iter().filter(|&healing| healing > Amount::ZERO)
    }

    /// The knives to throw.
    pub fn knives(&self) -> u32 {
        self.knives.into()
    }

    /// The torches to throw, besides the one in the hand.
    pub fn torches(&self) -> u32 {
        self.torches.into()
    }

    /// The colours of the keys: `red`, `blue` or `gold`.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        let pack = *self;
        KeyColor::ALL.into_iter().filter(move |&color| pack.has_key(color)).map(KeyColor::name)
    }

    pub(crate) fn has_key(&self, color: KeyColor) -> bool {
        self.keys & color.bit() != 0
    }

    /// Returns false if there is no room.
    pub(super) fn add_potion(&mut self, healing: Amount) -> bool {
        let has_room = self.potions[0] == Amount::ZERO;
        if has_room {
            self.potions[0] = healing;
            self.potions.sort_unstable();
        }
        has_room
    }

    /// Takes the strongest potion of which nothing is wasted, or else the weakest.
    fn take_potion(&mut self, lacking: Amount) -> Option<Amount> {
        let fitting = self.potions().filter(|&healing| healing <= lacking).last();
        let healing = fitting.or(self.potions().next())?;
        *self.potions.iter_mut().find(|potion| **potion == healing)? = Amount::ZERO;
        self.potions.sort_unstable();
        Some(healing)
    }
}

/// A key, or knives or torches that lie to be found.
#[derive(Clone, Copy)]
pub(super) enum Loot {
    Key(KeyColor),
    Knives(u8),
    Torches(u8),
}

impl Loot {
    pub fn at(self, cell: Cell) -> Blueprint {
        let (look, kind, number) = match self {
            Self::Key(color) => {
                ([Look::RED_KEY, Look::BLUE_KEY, Look::GOLD_KEY][color.index()], 0, color.0)
            }
            Self::Knives(count) => (Look::KNIVES, 1, count),
            Self::Torches(count) => (Look::TORCH, 2, count),
        };
        (Blueprint::at(cell).with_look(look).with_behaviour(<dyn Behaviour>::LOOT))
            .with_trigger(UNDERFOOT)
            .with_memory(Memory([kind, number.into(), 0, 0]))
    }
}

/// What a [`Loot`] does. What the pack has no room for stays where it is.
pub(super) struct Collectable;

impl Behaviour for Collectable {
    fn event(&self, me: Entity, event: Event, dungeon: &mut Dungeon<'_>) {
        let (Event::Enter(_), Some(&Memory([kind, number, ..]))) = (event, dungeon.get(me)) else {
            return;
        };
        let (pack, log, number) = (&mut dungeon.pack, &mut dungeon.log, number as u8);
        let (held, things, key) = match kind {
            0 => {
                pack.keys |= KeyColor(number).bit();
                log.say(format_args!("You take the {} key.", KeyColor(number).name()));
                return dungeon.despawn(me);
            }
            1 => (&mut pack.knives, ["a knife", "knives"], 'f'),
            _ => (&mut pack.torches, ["a torch", "torches"], 't'),
        };
        let taken = number.min(MOST_THROWN.saturating_sub(*held));
        *held += taken;
        match taken {
            0 => log.say(format_args!("You cannot carry more {}.", things[1])),
            1 => log.say(format_args!("You take {}. The key {key} throws it.", things[0])),
            _ => log.say(format_args!("You take {taken} {}. The key {key} throws one.", things[1])),
        }
        match number - taken {
            0 => dungeon.despawn(me),
            left => dungeon.put(me, Memory([kind, left.into(), 0, 0])),
        }
    }
}

impl Dungeon<'_> {
    /// What the player carries.
    pub fn pack(&self) -> Pack {
        self.pack
    }

    pub(super) fn drink(&mut self, mut fighter: Fighter) {
        let lacking = Amount(FULL_HEALTH.0.saturating_sub(fighter.health.0));
        if lacking == Amount::ZERO {
            return self.say(format_args!("You are not hurt."));
        }
        let Some(healing) = self.pack.take_potion(lacking) else {
            return self.say(format_args!("You have no potion."));
        };
        fighter.health.0 += healing.min(lacking).0;
        self.put(self.player(), fighter);
        self.player.since_healed = 0;
        self.say(format_args!("You drink a potion: health {}.", fighter.health));
    }
}
