//! A monster patrols, chases whom it sees, goes to where it last saw them, and strikes.
//!
//! It knows of the player only what it has seen or felt.

use super::Tactics;
use crate::dungeon::{
    Amount, Behaviour, Blueprint, Body, Dungeon, Entity, Event, Facing, Fighter, Memory,
};
use crate::math::{Dice, Purpose};
use crate::nav::{Agent, Cell, Filter, Terrain};

/// How far it sees, in cells, and how far one with any tactic does.
pub(in crate::dungeon) const SIGHT: i32 = 4;
const KEEN_SIGHT: i32 = 6;
/// The longest path that it takes, in cells. This bounds the work of a tick on any floor.
pub(super) const REACH: u32 = 64;
/// How far a patrol strays from where the monster started, in steps.
const LEASH: u32 = 6;
/// The longest leg of a patrol, in cells.
const LEG: u32 = 4;
/// The shortest pause between two legs. The longest is twice that.
const PAUSE_TICKS: u32 = 30;

const PATROL: Purpose = Purpose::new('d', 0);

/// A monster's [`Memory`].
#[derive(Clone, Copy)]
pub(super) struct MonsterMemory {
    pub home: Cell,
    /// Where it last saw the player.
    trail: Cell,
    /// Ticks until it thinks again of where to patrol.
    pause: u32,
    pub mood: u8,
    pub tactics: Tactics,
    /// Its place among the things of its floor, from rules 2 on.
    pub thing: u16,
}

// By shifts, since a cast would make the hash depend on the processor's byte order.
impl MonsterMemory {
    /// What a monster is spawned with.
    pub fn first(tactics: Tactics, thing: u16) -> Memory {
        Self { tactics, thing, ..Self::recall(Memory::default()) }.memory()
    }

    pub fn recall(Memory([home, trail, pause, rest]): Memory) -> Self {
        let (mood, tactics, thing) = (rest as u8, Tactics((rest >> 8) as u8), (rest >> 16) as u16);
        let cell = |bits: u32| Cell { x: bits as u16, y: (bits >> 16) as u16 };
        Self { home: cell(home), trail: cell(trail), pause, mood, tactics, thing }
    }

    fn memory(self) -> Memory {
        let bits = |cell: Cell| u32::from(cell.x) | u32::from(cell.y) << 16;
        let rest =
            u32::from(self.mood) | u32::from(self.tactics.0) << 8 | u32::from(self.thing) << 16;
        Memory([bits(self.home), bits(self.trail), self.pause, rest])
    }
}

pub(super) const PATROLLING: u8 = 0;
pub(super) const CHASING: u8 = 1;
pub(super) const TRACKING: u8 = 2;
/// Its stroke will be a shot.
pub(super) const AIMING: u8 = 3;
pub(super) const FLEEING: u8 = 4;

impl Dungeon<'_> {
    /// The ticks from the start of a monster's stroke to its blow: time to step away.
    pub(crate) const fn monster_wind_up(&self) -> u16 {
        if self.has_newer_rules() { 30 } else { 24 }
    }
}

/// Copies of a monster's components, to decide with and then put back.
pub(super) struct Turn {
    pub me: Entity,
    pub body: Body,
    pub agent: Agent,
    pub fighter: Fighter,
    pub mind: MonsterMemory,
}

impl Turn {
    pub fn take(
        me: Entity,
        dungeon: &mut Dungeon<'_>,
        act: impl FnOnce(&mut Self, &mut Dungeon<'_>),
    ) {
        let read = || {
            let (body, agent, fighter) = (*dungeon.get(me)?, *dungeon.get(me)?, *dungeon.get(me)?);
            Some(Self { me, body, agent, fighter, mind: MonsterMemory::recall(*dungeon.get(me)?) })
        };
        let Some(mut turn) = read() else { return };
        act(&mut turn, dungeon);
        if let Some(slot) = dungeon.entities.slot_mut(me) {
            slot.insert(Some(turn.body));
            slot.insert(Some(turn.agent));
            slot.insert(Some(turn.fighter));
            slot.insert(Some(turn.mind.memory()));
        }
    }

    /// Within its sight and 60 degrees of straight ahead, with no wall or shut door between. A boss
    /// sees all round.
    pub fn sees(&self, target: Cell, dungeon: &Dungeon<'_>) -> bool {
        let eye = self.body.nearest_cell();
        let ((dx, dy), (ahead_x, ahead_y)) = (eye.toward(target), self.body.facing.step());
        let (ahead, square) = (dx * ahead_x + dy * ahead_y, dx * dx + dy * dy);
        let sight = if self.mind.tactics == Tactics::NONE { SIGHT } else { KEEN_SIGHT };
        square <= sight * sight
            && (ahead > 0 && 4 * ahead * ahead >= square || self.mind.tactics.has(Tactics::BOSS))
            && dungeon.grid.is_clear(eye, target, Filter::FLYER)
    }

    pub fn hunt(&mut self, target: Cell) {
        self.mind =
            MonsterMemory { trail: target, pause: REACH + PAUSE_TICKS, mood: CHASING, ..self.mind };
        if !self.agent.is_moving() {
            self.body.facing = Facing::of(self.body.cell.toward(target));
        }
        if self.agent.next_cell().steps_to(target) <= 1 {
            self.agent.stop();
        } else {
            self.agent.go_to(target, REACH);
        }
    }

    fn update(&mut self, dungeon: &mut Dungeon<'_>) {
        let player = dungeon.player();
        let Some(target) = dungeon.get::<Body>(player).map(Body::nearest_cell) else { return };
        let beside = !self.agent.is_moving() && self.body.cell.steps_to(target) == 1;
        let wind_up = self.fighter.wind_up(dungeon.monster_wind_up());
        if self.fighter.since_stroke == wind_up && self.mind.mood == AIMING {
            self.shoot(dungeon);
        } else if self.fighter.since_stroke == wind_up && beside {
            dungeon.strike(self.me, player, self.fighter.damage);
        }
        if self.fighter.since_stroke < wind_up
            || dungeon.has_newer_rules() && self.scheme(target, beside, dungeon)
        {
            return;
        }
        // In a fight it keeps track of someone who is next to it, whichever way it came in.
        if self.sees(target, dungeon) || beside && self.mind.mood == CHASING {
            self.hunt(target);
            if beside && self.fighter.is_ready() {
                self.fighter.since_stroke = 0;
            }
        } else if self.mind.mood == CHASING {
            self.mind.mood = TRACKING;
            self.agent.go_to(self.mind.trail, REACH);
        } else if !self.agent.is_moving() {
            self.patrol(dungeon);
        }
    }

    /// Runs at the centre of a cell. Standing still uses up the pause, so a monster whose way is
    /// blocked thinks of something else.
    fn patrol(&mut self, dungeon: &Dungeon<'_>) {
        if self.mind.pause > 0 {
            self.mind.pause -= 1;
            return;
        }
        let dice = Dice::new(dungeon.seed, dungeon.now, PATROL).within(self.me.place());
        (self.mind.mood, self.mind.pause) = (PATROLLING, PAUSE_TICKS + dice.below(0, PAUSE_TICKS));
        let (here, home) = (self.body.cell, self.mind.home);
        if here.steps_to(home) > LEASH && dice.below(1, 4) > 0 {
            return self.agent.go_to(home, REACH);
        }
        // Never the same way twice, so that it looks all round. It does not stare at walls.
        let first = dice.below(2, 3) as i32;
        let mut ways = (0..3).map(|turn| self.body.facing.turned(1 + (first + turn) % 3));
        let has_view = |way: &Facing| self.run(*way, 1, Filter::FLYER, dungeon) != here;
        let floats = self.agent.filter() == Filter::GHOST;
        self.body.facing = ways.find(|way| floats || has_view(way)).unwrap_or(self.body.facing);
        let free = self.agent.filter().avoiding(Terrain::TAKEN);
        self.agent.go_to(self.run(self.body.facing, 1 + dice.below(3, LEG), free, dungeon), LEG);
    }

    /// The last of up to so many cells in a line that a filter admits.
    pub fn run(&self, way: Facing, cells: u32, filter: Filter, dungeon: &Dungeon<'_>) -> Cell {
        let next = |cell: &Cell| {
            Some(cell.offset(way.step())).filter(|&next| dungeon.grid.admits(next, filter))
        };
        let line = core::iter::successors(Some(self.body.cell), next);
        line.take(cells as usize + 1).last().unwrap_or(self.body.cell)
    }

    fn suffer(&mut self, by: Entity, damage: Amount, dungeon: &mut Dungeon<'_>) {
        let name = dungeon.level.names.get(self.body.name);
        if self.fighter.health > Amount::ZERO {
            let left = self.fighter.health;
            dungeon.log.say(format_args!("{name} takes {damage}, and has {left} left."));
            // A shot goes where it was aimed.
            if let Some(attacker) = dungeon.get::<Body>(by).filter(|_| self.mind.mood != AIMING) {
                self.hunt(attacker.nearest_cell());
            }
            return;
        }
        dungeon.log.say(format_args!("{name} is slain."));
        dungeon.player.slain = dungeon.player.slain.saturating_add(1);
        dungeon.despawn(self.me);
        let remains = Blueprint::at(self.body.cell).with_behaviour(<dyn Behaviour>::REMAINS);
        // It takes the slot that has just come free.
        if let Ok(remains) = dungeon.spawn(remains)
            && let Some(body) = dungeon.get_mut::<Body>(remains)
        {
            *body = Body { age: 0, ..self.body };
        }
        if self.mind.tactics.has(Tactics::BOSS) {
            dungeon.unseal_exit();
        }
    }
}

pub(super) struct Monster;

impl Behaviour for Monster {
    /// It starts by looking the way that it can see furthest.
    fn create(&self, me: Entity, dungeon: &mut Dungeon<'_>) {
        Turn::take(me, dungeon, |turn, dungeon| {
            let home = turn.body.cell;
            let view = |way: &Facing| home.steps_to(turn.run(*way, 8, Filter::FLYER, dungeon));
            turn.body.facing = Facing::ALL.into_iter().max_by_key(view).unwrap_or_default();
            turn.mind = MonsterMemory {
                home,
                trail: home,
                pause: PAUSE_TICKS,
                mood: PATROLLING,
                ..turn.mind
            };
        });
    }

    fn update(&self, me: Entity, dungeon: &mut Dungeon<'_>) {
        Turn::take(me, dungeon, Turn::update);
    }

    fn event(&self, me: Entity, event: Event, dungeon: &mut Dungeon<'_>) {
        Turn::take(me, dungeon, |turn, dungeon| match event {
            Event::Hit { by, damage } => turn.suffer(by, damage, dungeon),
            // At the end of the trail it looks round without delay.
            Event::Arrived if turn.mind.mood == TRACKING => turn.mind.pause = PAUSE_TICKS / 4,
            _ => {}
        });
    }
}
