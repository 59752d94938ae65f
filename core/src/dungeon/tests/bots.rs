//! Two bots that know the map and play with the player's keys, which hold the dungeon's difficulty
//! between them.

use std::collections::{HashMap, VecDeque};

use super::*;
use crate::dungeon::ground::Barrier;
use crate::dungeon::{Amount, Behaviour, Entity, Facing, Fighter, Look, Memory, Press, Status};
use crate::nav::{Filter, Terrain};

/// The careful bot sees that a monster has reared only after so many ticks, as a person would.
const REACTION: u16 = 15;

struct Bot<'d, 'w> {
    dungeon: &'d Dungeon<'w>,
    me: Body,
    fighter: Fighter,
    /// It dodges, and fetches weapons and potions.
    is_careful: bool,
}

impl Bot<'_, '_> {
    fn body(&self, entity: Entity) -> Body {
        *self.dungeon.get(entity).unwrap()
    }

    fn bodies(&self) -> impl Iterator<Item = Body> {
        self.dungeon.entities().map(|entity| self.body(entity))
    }

    fn facing(&self, cell: Cell, then: Option<Press>) -> Option<Press> {
        match Facing::of(self.me.cell.toward(cell)) {
            way if way == self.me.facing => then,
            way if way == self.me.facing.turned(-1) => Some(Press::Left),
            _ => Some(Press::Right),
        }
    }

    /// The first step toward the nearest of some cells.
    fn way_to(&self, goals: &[Cell]) -> Option<Cell> {
        let (grid, start) = (self.dungeon.grid(), self.me.cell);
        let (mut firsts, mut queue) = (HashMap::from([(start, start)]), VecDeque::from([start]));
        while let Some(cell) = queue.pop_front().filter(|_| !goals.is_empty()) {
            if goals.contains(&cell) {
                return Some(firsts[&cell]);
            }
            for next in Facing::ALL.map(|side| cell.offset(side.step())) {
                let is_secret = self.dungeon.ground(next).barrier() == Some(Barrier::Secret);
                let opens = self.dungeon.can_open(next) && (self.is_careful || !is_secret);
                let is_exit = Some(next) == self.dungeon.exit() && !goals.contains(&next);
                if (grid.admits(next, Filter::WALKER) || opens)
                    && !is_exit
                    && !firsts.contains_key(&next)
                {
                    firsts.insert(next, if cell == start { next } else { firsts[&cell] });
                    queue.push_back(next);
                }
            }
        }
        None
    }

    fn wants(&self, entity: Entity) -> bool {
        let is_item = self.dungeon.behaviour_of(entity) == Some(<dyn Behaviour>::PICKUP);
        let Some(&Memory([number, ..])) = self.dungeon.get(entity).filter(|_| is_item) else {
            return false;
        };
        let thing = self.dungeon.level.things[number as usize];
        let worth = u64::from(thing.damage.0) * u64::from(thing.attack_speed.0);
        worth > self.dungeon.player.weapon.worth()
            || thing.health > Amount::ZERO && self.dungeon.pack().potions().count() < 5
    }

    /// Whether something that it has had time to notice is about to hit a cell.
    fn is_threatened(&self, cell: Cell) -> bool {
        let rears = |monster: Entity| {
            let since = self.dungeon.get::<Fighter>(monster).unwrap().since_stroke;
            (REACTION..self.dungeon.monster_wind_up()).contains(&since)
                && self.body(monster).cell.steps_to(cell) == 1
        };
        let comes = |body: Body| {
            let line = (0..4).map(|cells| {
                body.cell.offset(<[i32; 2]>::from(body.facing.step()).map(|it| it * cells).into())
            });
            [Look::ARROW, Look::FIREBALL].contains(&body.look()) && body.age >= REACTION && { line }
                .any(|it| it == cell)
        };
        let stabs = |body: Body| {
            body.cell == cell && [Look::SPIKES_RISING, Look::SPIKES_UP].contains(&body.look())
        };
        self.dungeon.monsters().any(rears)
            || self.bodies().any(|it| comes(it) || stabs(it))
            || self.dungeon.is_burning(cell)
    }

    /// A step out of harm's way, into the `preferred` cell if that will do.
    fn dodge(&self, preferred: Option<Cell>) -> Option<Press> {
        let mut steps = [
            (2, Press::Back),
            (1, Press::StrafeRight),
            (3, Press::StrafeLeft),
            (0, Press::Forward),
        ];
        steps.sort_by_key(|step| {
            Some(self.me.cell.offset(self.me.facing.turned(step.0).step())) != preferred
        });
        let is_safe = |&(turn, _): &(i32, Press)| {
            let cell = self.me.cell.offset(self.me.facing.turned(turn).step());
            self.dungeon.grid().admits(cell, Filter::WALKER.avoiding(Terrain::TAKEN))
                && !self.is_threatened(cell)
        };
        steps
            .into_iter()
            .find(is_safe)
            .filter(|_| self.is_careful && self.is_threatened(self.me.cell))
            .map(|step| step.1)
    }

    fn choose(&self) -> Option<Press> {
        let dungeon = self.dungeon;
        // Both drink what they have come across.
        if self.fighter.health <= Amount::whole(5) && dungeon.pack().potions().next().is_some() {
            return Some(Press::Drink);
        }
        if dungeon.is_busy() {
            return None;
        }
        let sides =
            [0, 1, 3, 2].map(|turn| self.me.cell.offset(self.me.facing.turned(turn).step()));
        if let Some(foe) = sides.into_iter().find(|&cell| dungeon.fighter_in(cell).is_some()) {
            let attack = || self.facing(foe, self.fighter.is_ready().then_some(Press::Attack));
            return self.dodge(None).or_else(attack);
        }
        let cells = |wanted: &dyn Fn(Entity) -> bool| {
            Vec::from_iter(dungeon.entities().filter(|&it| wanted(it)).map(|it| self.body(it).cell))
        };
        let openers = [Look::RED_KEY, Look::BLUE_KEY, Look::GOLD_KEY, Look::LEVER];
        let goals = [
            cells(&|it| self.is_careful && self.wants(it) && self.body(it).cell != self.me.cell),
            Vec::from_iter(dungeon.exit()),
            cells(&|it| dungeon.bosses().any(|boss| boss.0 == it)),
            cells(&|it| openers.contains(&self.body(it).look())),
        ];
        let next = goals.iter().find_map(|goals| self.way_to(goals))?;
        if let Some(step) = self.dodge(Some(next)) {
            return Some(step);
        } else if dungeon.lever_in(self.me.cell).is_some() {
            return Some(Press::Open);
        }
        let is_shut = !dungeon.grid().admits(next, Filter::WALKER);
        let waits = self.is_careful && self.is_threatened(next);
        self.facing(next, (!waits).then_some(if is_shut { Press::Open } else { Press::Forward }))
    }
}

/// Whether a bot wins. It looks twelve times a second.
fn wins(opening: &str, seed: u64, is_careful: bool) -> bool {
    let mut world = newer(seed, opening);
    while let Some(dungeon) = world.dungeon().filter(|it| it.status() == Status::Playing) {
        let (me, _, fighter) = dungeon.hero().unwrap();
        if world.ticks() > 30 * 3600 {
            // Waiting for ever is a loss for the careful bot, but would prove nothing of the other.
            assert!(is_careful, "seed {seed}: stuck at {} of floor {}", me.cell, dungeon.floor());
            break;
        }
        if let Some(key) = (Bot { dungeon, me, fighter, is_careful }).choose() {
            play(&mut world, &format!("press {}", key.name()));
        }
        play(&mut world, "tick 5");
    }
    let end = dungeon(&world);
    let (status, floor, seconds) = (end.status().name(), end.floor() + 1, world.ticks() / 60);
    println!(
        "{opening}, seed {seed}, careful {is_careful}: {status} on floor {floor} after {seconds} s"
    );
    end.status() == Status::Won
}

#[test]
fn a_bot_that_rushes_and_never_dodges_loses_and_a_careful_one_often_wins() {
    for opening in ["generate 6", "generate 3", "preset campaign"] {
        let [rash, careful] = [false, true]
            .map(|is_careful| (0..20).filter(|&seed| wins(opening, seed, is_careful)).count());
        println!("{opening}: of 20, the rash bot wins {rash} and the careful one {careful}");
        assert!(rash <= 2 && careful >= 8, "{opening}: {rash} and {careful}");
    }
}
