//! A monster patrols, chases whom it sees, goes to where it last saw them, and strikes.
//!
//! It knows of the player only what it has seen or felt.

use crate::dungeon::{
    Amount, Behaviour, Blueprint, Body, Dungeon, Entity, Event, Facing, Fighter, Memory,
};
use crate::math::{Dice, Purpose};
use crate::nav::{Agent, Cell, Filter, Terrain};

/// How far it sees, in cells.
const SIGHT: i32 = 4;
/// The longest path that it takes, in cells. This bounds the work of a tick on any floor.
const REACH: u32 = 64;
/// How far a patrol strays from where the monster started, in steps.
const LEASH: u32 = 6;
/// The longest leg of a patrol, in cells.
const LEG: u32 = 4;
/// The shortest pause between two legs. The longest is twice that.
const PAUSE_TICKS: u32 = 30;
/// From the start of a stroke to its blow: time for a quick player to step away.
pub(crate) const MONSTER_WIND_UP: u16 = 24;

const PATROL: Purpose = Purpose::new('d', 0);

/// A monster's [`Memory`].
#[derive(Clone, Copy)]
struct MonsterMemory {
    home: Cell,
    /// Where it last saw the player.
    trail: Cell,
    /// Ticks until it thinks again of where to patrol.
    pause: u32,
    mood: u32,
}

// By shifts, since a cast would make the hash depend on the processor's byte order.
impl MonsterMemory {
    fn recall(Memory([home, trail, pause, mood]): Memory) -> Self {
        let cell = |bits: u32| Cell { x: bits as u16, y: (bits >> 16) as u16 };
        Self { home: cell(home), trail: cell(trail), pause, mood }
    }

    fn memory(self) -> Memory {
        let bits = |cell: Cell| u32::from(cell.x) | u32::from(cell.y) << 16;
        Memory([bits(self.home), bits(self.trail), self.pause, self.mood])
    }
}

const PATROLLING: u32 = 0;
const CHASING: u32 = 1;
const TRACKING: u32 = 2;

/// Copies of a monster's components, to decide with and then put back.
struct Turn {
    me: Entity,
    body: Body,
    agent: Agent,
    fighter: Fighter,
    mind: MonsterMemory,
}

impl Turn {
    fn take(me: Entity, dungeon: &mut Dungeon<'_>, act: impl FnOnce(&mut Self, &mut Dungeon<'_>)) {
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

    /// Within four cells and 60 degrees of straight ahead, with no wall or shut door between.
    fn sees(&self, target: Cell, dungeon: &Dungeon<'_>) -> bool {
        let eye = self.body.nearest_cell();
        let ((dx, dy), (ahead_x, ahead_y)) = (eye.toward(target), self.body.facing.step());
        let (ahead, square) = (dx * ahead_x + dy * ahead_y, dx * dx + dy * dy);
        square <= SIGHT * SIGHT
            && ahead > 0
            && 4 * ahead * ahead >= square
            && dungeon.grid.is_clear(eye, target, Filter::FLYER)
    }

    fn hunt(&mut self, target: Cell) {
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
        let wind_up = self.fighter.wind_up(MONSTER_WIND_UP);
        if self.fighter.since_stroke == wind_up && beside {
            dungeon.strike(self.me, player, self.fighter.damage);
        }
        if self.fighter.since_stroke < wind_up {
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
    fn run(&self, way: Facing, cells: u32, filter: Filter, dungeon: &Dungeon<'_>) -> Cell {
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
            if let Some(attacker) = dungeon.get::<Body>(by) {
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
            turn.mind = MonsterMemory { home, trail: home, pause: PAUSE_TICKS, mood: PATROLLING };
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
