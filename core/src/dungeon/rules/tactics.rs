//! What a monster may do under rules 2 besides chasing: shoot, flee, call others, or guard the exit.

use super::missiles::Missile;
use super::monster::{AIMING, CHASING, FLEEING, PATROLLING, REACH, TRACKING, Turn};
use crate::dungeon::tactics::Tactics;
use crate::dungeon::{Amount, Behaviour, Dungeon, Entity, Facing, Memory};
use crate::nav::{Cell, Filter, Terrain};

/// How far a cry is heard, in steps, also through walls.
const EARSHOT: u32 = 10;
/// A monster that flees stops this far from the player.
const SAFE: u32 = 5;
/// A boss follows nobody who is further than this from its post.
const TERRITORY: u32 = 8;

impl Turn {
    /// Acts on the first tactic that applies. Returns false if it should behave as any monster.
    pub(super) fn scheme(&mut self, target: Cell, beside: bool, dungeon: &mut Dungeon<'_>) -> bool {
        let (tactics, here) = (self.mind.tactics, self.body.cell);
        let sees = self.sees(target, dungeon);
        if sees && tactics.has(Tactics::CALLS) && self.mind.mood == PATROLLING {
            self.call(target, dungeon);
        }
        if self.agent.is_moving() {
            return self.mind.mood == FLEEING;
        }
        let is_solid = self.agent.filter() != Filter::GHOST;
        if is_solid && dungeon.is_burning(here) && self.step_aside(dungeon, |_| true) {
            return true;
        }
        let is_afraid = tactics.has(Tactics::FLEES)
            && self.fighter.health.0 <= dungeon.full_health(self.me).0 / 2
            && (sees || self.mind.mood != PATROLLING)
            && here.steps_to(target) < SAFE;
        let is_further = |cell: Cell| cell.steps_to(target) > here.steps_to(target);
        if is_afraid && self.step_aside(dungeon, is_further) {
            self.mind.mood = FLEEING;
            return true;
        }
        if is_afraid && !beside {
            // In a corner, it waits for what comes.
            self.mind.mood = CHASING;
            self.agent.stop();
            return true;
        }
        let is_in_line = here.x == target.x || here.y == target.y;
        if tactics.has(Tactics::SHOOTS) && sees && is_in_line && !beside {
            self.hunt(target);
            if self.fighter.is_ready() {
                (self.fighter.since_stroke, self.mind.mood) = (0, AIMING);
            }
            // A boss closes in between its shots.
            if self.mind.mood == AIMING || !tactics.has(Tactics::BOSS) {
                self.agent.stop();
                return true;
            }
        }
        let is_beyond = self.mind.home.steps_to(target) > TERRITORY;
        let keeps_post = tactics.has(Tactics::BOSS)
            && !beside
            && (is_beyond || !sees && self.mind.mood == PATROLLING);
        if keeps_post {
            self.mind.mood = PATROLLING;
            self.agent.go_to(self.mind.home, REACH);
        }
        keeps_post
    }

    pub(super) fn shoot(&mut self, dungeon: &mut Dungeon<'_>) {
        let is_boss = self.mind.tactics.has(Tactics::BOSS);
        let missile = if is_boss { Missile::Fireball } else { Missile::Arrow };
        dungeon.launch(missile, self.body.cell, self.body.facing, self.fighter.damage);
        self.mind.mood = CHASING;
    }

    /// Makes for the neighbour that is `wanted`, free and not on fire, and has the most room behind it.
    fn step_aside(&mut self, dungeon: &Dungeon<'_>, wanted: impl Fn(Cell) -> bool) -> bool {
        let (here, free) = (self.body.cell, self.agent.filter().avoiding(Terrain::TAKEN));
        let is_good = |way: &Facing| {
            let cell = here.offset(way.step());
            dungeon.grid.admits(cell, free) && !dungeon.is_burning(cell) && wanted(cell)
        };
        let room = |way: &Facing| here.steps_to(self.run(*way, SAFE, free, dungeon));
        let way = Facing::ALL.into_iter().filter(is_good).max_by_key(room);
        way.inspect(|way| self.agent.go_to(here.offset(way.step()), 1)).is_some()
    }

    /// Sends all that hear it, and are at ease, to where the player is.
    fn call(&self, target: Cell, dungeon: &mut Dungeon<'_>) {
        let name = dungeon.level.names.get(self.body.name);
        dungeon.log.say(format_args!("{name} calls for help!"));
        dungeon.each(|dungeon, other| {
            if other != self.me && dungeon.behaviour_of(other) == Some(<dyn Behaviour>::MONSTER) {
                Self::take(other, dungeon, |turn, _| {
                    let hears = turn.body.cell.steps_to(self.body.cell) <= EARSHOT;
                    if hears
                        && turn.mind.mood == PATROLLING
                        && !turn.mind.tactics.has(Tactics::BOSS)
                    {
                        turn.hunt(target);
                        turn.mind.mood = TRACKING;
                    }
                });
            }
        });
    }
}

impl Dungeon<'_> {
    fn mind(&self, monster: Entity) -> Option<super::monster::MonsterMemory> {
        self.get::<Memory>(monster).copied().map(super::monster::MonsterMemory::recall)
    }

    /// The health that a monster of rules 2 started with.
    pub(crate) fn full_health(&self, monster: Entity) -> Amount {
        let first = self.level.floors.get(self.floor).map_or(0, |floor| floor.things().start);
        let number = self.mind(monster).map(|mind| first + usize::from(mind.thing));
        number.and_then(|number| self.level.things.get(number)).map_or(Amount::ZERO, |it| it.health)
    }

    /// The living bosses, and whether each is after the player.
    pub(crate) fn bosses(&self) -> impl Iterator<Item = (Entity, bool)> {
        let minds = self.monsters().filter_map(|monster| Some((monster, self.mind(monster)?)));
        minds
            .filter(|(_, mind)| mind.tactics.has(Tactics::BOSS))
            .map(|(boss, mind)| (boss, mind.mood != PATROLLING))
    }

    /// Call when a boss has died.
    pub(super) fn unseal_exit(&mut self) {
        if let Some(exit) = self.exit().filter(|_| self.bosses().next().is_none()) {
            self.say(format_args!("The bars over the exit rise."));
            self.slide(exit);
        }
    }
}
