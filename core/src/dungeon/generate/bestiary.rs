//! The monsters, weapons and names of generated floors, by depth, which counts from 0.

use super::Draws;
use crate::dungeon::level::{Thing, ThingKind};
use crate::dungeon::tactics::Tactics;
use crate::dungeon::{Amount, Handle, Look};
use crate::nav::{Cell, Filter};

struct Species {
    name: &'static str,
    look: Handle<Look>,
    /// The first depth at which it lives.
    depth: u32,
    /// Health, strength, strokes a second and cells a second, all in tenths.
    tenths: [u32; 4],
    filter: Filter,
    tactics: Tactics,
}

const fn species(name: &'static str, look: Handle<Look>, depth: u32, tenths: [u32; 4]) -> Species {
    Species { name, look, depth, tenths, filter: Filter::WALKER, tactics: Tactics::NONE }
}

/// By depth.
const SPECIES: [Species; 9] = [
    species("A slime", Look::SLIME, 0, [30, 10, 7, 12]),
    Species { filter: Filter::FLYER, ..species("A bat", Look::BAT, 0, [20, 10, 8, 25]) },
    Species {
        tactics: Tactics::FLEES.and(Tactics::CALLS),
        ..species("An imp", Look::IMP, 0, [30, 10, 8, 26])
    },
    Species { tactics: Tactics::SHOOTS, ..species("An archer", Look::ARCHER, 0, [30, 10, 5, 14]) },
    species("A spider", Look::SPIDER, 1, [40, 10, 10, 24]),
    species("A slime soldier", Look::WARRIOR, 1, [60, 20, 6, 13]),
    species("A skeleton", Look::SKELETON, 2, [60, 20, 8, 17]),
    Species { filter: Filter::GHOST, ..species("A ghost", Look::GHOST, 3, [50, 20, 7, 13]) },
    Species { tactics: Tactics::SHOOTS, ..species("A marksman", Look::ARCHER, 4, [50, 20, 6, 16]) },
];

const BOSS: Tactics = Tactics::BOSS.and(Tactics::CALLS);

const BOSSES: [Species; 3] = [
    Species { tactics: BOSS, ..species("The brood mother", Look::SPIDER, 0, [160, 20, 8, 19]) },
    Species { tactics: BOSS, ..species("The tomb warden", Look::SKELETON, 0, [180, 30, 7, 17]) },
    Species {
        tactics: BOSS.and(Tactics::SHOOTS),
        ..species("The demon smith", Look::DEMON, 0, [220, 30, 6, 17])
    },
];

impl Species {
    /// Each floor below its first adds a fifth of its health, and each sixth one to its strength.
    fn at(&self, cell: Cell, depth: u32) -> (&'static str, Thing) {
        let [health, strength, rate, speed] = self.tenths;
        let deeper = depth.saturating_sub(self.depth);
        let thing = Thing {
            health: Amount::whole(health * (5 + deeper) / 50),
            damage: Amount::whole(strength / 10 + deeper / 6),
            attack_speed: Amount(100 * rate),
            speed: Amount(100 * speed),
            look: self.look.0,
            avoids: self.filter.0,
            variant: self.tactics.0,
            ..Thing::new(ThingKind::Monster, cell)
        };
        (self.name, thing)
    }
}

/// One of the six latest kinds that live at a depth.
pub(super) fn monster(cell: Cell, depth: u32, draws: &mut Draws) -> (&'static str, Thing) {
    let known = SPECIES.iter().filter(|species| species.depth <= depth).count();
    SPECIES[known - 1 - draws.below(known.min(6))].at(cell, depth)
}

/// The demon waits on the last floor.
pub(super) fn boss(
    cell: Cell,
    depth: u32,
    is_last: bool,
    draws: &mut Draws,
) -> (&'static str, Thing) {
    BOSSES[if is_last { 2 } else { draws.below(2) }].at(cell, depth)
}

/// Its name as it lies in the open and in a vault, its look, and its strokes a second in tenths.
const WEAPONS: [([&str; 2], Handle<Look>, u32); 4] = [
    (["a Short Sword", "the Knight's Sword"], Look::SWORD, 15),
    (["a Stiletto", "the Assassin's Fang"], Look::DAGGER, 25),
    (["a Woodsman's Axe", "the Headsman's Axe"], Look::AXE, 12),
    (["a Miner's Hammer", "the Runed Hammer"], Look::HAMMER, 10),
];

/// Its damage a second grows with the depth. That of a vault is as good as one two floors down.
pub(super) fn weapon(
    cell: Cell,
    depth: u32,
    is_treasure: bool,
    draws: &mut Draws,
) -> (&'static str, Thing) {
    let (names, look, rate) = WEAPONS[draws.below(WEAPONS.len())];
    let tenths_a_second = 24 + 7 * (depth + 2 * u32::from(is_treasure));
    let thing = Thing {
        // To the nearest half.
        damage: Amount((2 * tenths_a_second + rate / 2) / rate * 500),
        attack_speed: Amount(100 * rate),
        look: look.0,
        ..Thing::new(ThingKind::Weapon, cell)
    };
    (names[usize::from(is_treasure)], thing)
}

pub(super) fn potion(cell: Cell, is_great: bool) -> (&'static str, Thing) {
    let (name, healing) = if is_great { ("a great tonic", 10) } else { ("a red tonic", 4) };
    let thing = Thing::new(ThingKind::Heal, cell);
    (name, Thing { health: Amount::whole(healing), look: Look::POTION.0, ..thing })
}

/// The words for the floors of each theme.
pub(super) const PLACES: [[[&str; 4]; 2]; 4] = [
    [["Fallen", "Silent", "Old", "Broken"], ["Barracks", "Gatehouse", "Armoury", "Halls"]],
    [["Drowned", "Dripping", "Green", "Sunken"], ["Cistern", "Drains", "Cellars", "Wells"]],
    [["Cold", "Nameless", "Restless", "Pale"], ["Crypt", "Tombs", "Ossuary", "Vaults"]],
    [["Burning", "Black", "Deep", "Roaring"], ["Forge", "Furnace", "Pits", "Foundry"]],
];
