//! The player: one action at a time, and one key kept for afterwards.

use super::missiles::Missile;
use crate::dungeon::names::Name;
use crate::dungeon::units::SEEN;
use crate::dungeon::{
    Amount, Behaviour, Blueprint, Body, Dungeon, Entity, Event, Facing, Fighter, Look, Status,
};
use crate::nav::{Agent, Cell, Filter, Terrain};
use crate::{Error, TICKS_PER_SECOND};

/// A step, a turn and a stroke each take 0.25 s.
pub(crate) const ACTION_TICKS: u16 = 15;
/// From the start of a stroke to its blow.
pub(crate) const PLAYER_WIND_UP: u16 = 7;
pub(crate) const FULL_HEALTH: Amount = Amount::whole(10);
/// How far the map is filled in, in cells.
const SURVEY: i32 = 6;

/// A key of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the word after `press`")]
#[non_exhaustive]
pub enum Press {
    Forward,
    Back,
    Left,
    Right,
    StrafeLeft,
    StrafeRight,
    Open,
    Attack,
    Throw,
    Torch,
    Drink,
}

impl Press {
    pub(crate) const ALL: [Self; 11] = [
        Self::Forward,
        Self::Back,
        Self::Left,
        Self::Right,
        Self::StrafeLeft,
        Self::StrafeRight,
        Self::Open,
        Self::Attack,
        Self::Throw,
        Self::Torch,
        Self::Drink,
    ];

    /// Whether only rules 2 has it.
    pub(crate) const fn is_newer(self) -> bool {
        self as u8 > Self::Attack as u8
    }

    /// The word after `press`.
    pub const fn name(self) -> &'static str {
        [
            "forward",
            "back",
            "left",
            "right",
            "strafe-left",
            "strafe-right",
            "open",
            "attack",
            "throw",
            "torch",
            "drink",
        ][self as usize]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Weapon {
    /// Empty for the one that the player starts with.
    pub name: Name,
    pub damage: Amount,
    pub attack_speed: Amount,
    pub look: u8,
}

streamed!(Weapon: name damage attack_speed look);

impl Weapon {
    pub fn worth(&self) -> u64 {
        u64::from(self.damage.0) * u64::from(self.attack_speed.0)
    }
}

/// What the player has besides components. It outlasts a floor.
#[derive(Clone, Copy)]
pub(crate) struct Player {
    pub entity: Entity,
    pub weapon: Weapon,
    /// The weapon that it came to this floor with.
    pub brought: Weapon,
    /// One more than the index of the kept key, or 0.
    kept: u8,
    /// Ticks into a turn, counted up to the right and down to the left. 0 is none.
    turn: i8,
    pub since_healed: u16,
    /// Ticks since it walked into something.
    pub since_bump: u16,
    pub slain: u32,
    /// Ticks of play since its first key.
    pub ticks: u32,
    pub has_acted: bool,
    pub leaving: bool,
}

streamed!(Player: entity weapon brought kept turn since_healed since_bump slain ticks has_acted leaving);

impl Default for Player {
    fn default() -> Self {
        let one = Amount::whole(1);
        let weapon =
            Weapon { name: Name::default(), damage: one, attack_speed: one, look: Look::DAGGER.0 };
        Self {
            entity: Entity::default(),
            weapon,
            brought: weapon,
            kept: 0,
            turn: 0,
            since_healed: u16::MAX,
            since_bump: u16::MAX,
            slain: 0,
            ticks: 0,
            has_acted: false,
            leaving: false,
        }
    }
}

impl Player {
    /// The ticks that a turn has taken so far, negative to the left.
    pub fn turned(&self) -> i32 {
        i32::from(self.turn) - i32::from(self.turn.signum())
    }
}

pub(super) struct Hero;

impl Behaviour for Hero {
    fn update(&self, me: Entity, dungeon: &mut Dungeon<'_>) {
        let player = &mut dungeon.player;
        player.since_healed = player.since_healed.saturating_add(1);
        player.since_bump = player.since_bump.saturating_add(1);
        player.ticks = player.ticks.saturating_add(player.has_acted.into());
        player.turn = player.turn.saturating_add(player.turn.signum());
        let turned = player.turned();
        let Some((mut body, _, fighter)) = dungeon.hero() else { return };
        if turned.abs() >= i32::from(ACTION_TICKS) {
            (dungeon.player.turn, body.facing) = (0, body.facing.turned(turned.signum()));
            dungeon.put(me, body);
        }
        if turned.abs() >= i32::from(ACTION_TICKS)
            || body.position != body.was && !dungeon.is_busy()
        {
            dungeon.look_around();
        }
        if fighter.since_stroke == fighter.wind_up(PLAYER_WIND_UP)
            && let Some(target) = dungeon.fighter_in(body.cell.offset(body.facing.step()))
        {
            dungeon.strike(me, target, fighter.damage);
        }
        dungeon.use_kept_key();
    }

    fn event(&self, me: Entity, event: Event, dungeon: &mut Dungeon<'_>) {
        let Event::Hit { by, damage } = event else { return };
        let Some((body, _, fighter)) = dungeon.hero().filter(|_| by != me) else { return };
        let Some(&attacker) = dungeon.get::<Body>(by) else { return };
        let side = Facing::of(body.nearest_cell().toward(attacker.cell));
        let from = ["", " from the right", " from behind", " from the left"];
        let from = (0..).zip(from).find(|&(turn, _)| body.facing.turned(turn) == side);
        let (name, from) = (dungeon.level.names.get(attacker.name), from.map_or("", |from| from.1));
        dungeon.log.say(format_args!("{name} hits you{from} for {damage}."));
        if fighter.health == Amount::ZERO {
            dungeon.finish(Status::Dead);
        }
    }
}

impl Dungeon<'_> {
    pub(super) fn spawn_player(&mut self, entry: Cell, facing: Facing) -> Result<(), Error> {
        let Player { weapon, slain, ticks, has_acted, .. } = self.player;
        self.player =
            Player { weapon, brought: weapon, slain, ticks, has_acted, ..Player::default() };
        let speed = Amount::whole(TICKS_PER_SECOND / u32::from(ACTION_TICKS));
        let blueprint = (Blueprint::at(entry).with_behaviour(<dyn Behaviour>::PLAYER))
            .with_agent(Filter::WALKER, speed)
            .with_fighter(Fighter::new(FULL_HEALTH, weapon.damage, weapon.attack_speed));
        self.player.entity = self.spawn(blueprint)?;
        if let Some(body) = self.get_mut::<Body>(self.player()) {
            body.facing = facing;
        }
        self.look_around();
        Ok(())
    }

    /// Keeps a key in place of any earlier one, and acts on it as soon as the player can.
    pub(in crate::dungeon) fn press(&mut self, key: Press) {
        match self.hero().filter(|_| key == Press::Drink) {
            // It takes no time, and must not be lost under the next key of a fight.
            Some((.., fighter)) => self.drink(fighter),
            None => {
                self.player.kept = key as u8 + 1;
                self.use_kept_key();
            }
        }
        self.player.has_acted = true;
    }

    /// Hurts the player by something that is no fighter.
    pub(super) fn wound_player(&mut self, cause: &str, verb: &str, damage: Amount) {
        let (me, is_playing) = (self.player(), self.status == Status::Playing);
        let Some(fighter) = self.get_mut::<Fighter>(me).filter(|_| is_playing) else { return };
        (fighter.health.0, fighter.since_hit) = (fighter.health.0.saturating_sub(damage.0), 0);
        if fighter.health == Amount::ZERO {
            self.finish(Status::Dead);
        }
        self.say(format_args!("{cause} {verb} you for {damage}."));
    }

    /// Whether the player is in the middle of a step, a turn or a stroke.
    pub fn is_busy(&self) -> bool {
        self.hero().is_some_and(|(_, agent, fighter)| {
            let stroke = fighter.attack_speed.period().map_or(0, |ticks| ticks.min(ACTION_TICKS));
            agent.is_moving() || self.player.turn != 0 || fighter.since_stroke < stroke
        })
    }

    pub(crate) fn hero(&self) -> Option<(Body, Agent, Fighter)> {
        let me = self.player();
        Some((*self.get(me)?, *self.get(me)?, *self.get(me)?))
    }

    /// The fighter, other than the player, that is in a cell or on its way in or out.
    pub(crate) fn fighter_in(&self, cell: Cell) -> Option<Entity> {
        let is_there = |agent: &Agent| agent.cell() == cell || agent.next_cell() == cell;
        self.entities().filter(|&entity| entity != self.player()).find(|&entity| {
            self.get::<Fighter>(entity).is_some() && self.get(entity).is_some_and(is_there)
        })
    }

    fn use_kept_key(&mut self) {
        let key = Press::ALL.get(usize::from(self.player.kept.wrapping_sub(1)));
        if key.is_some_and(|&key| !self.is_busy() && self.act(key)) {
            self.player.kept = 0;
        }
    }

    /// Returns false if the key must wait: for the weapon, or for a door that is sliding.
    fn act(&mut self, key: Press) -> bool {
        let Some((body, mut agent, fighter)) = self.hero() else { return true };
        let toward = |quarters| body.cell.offset(body.facing.turned(quarters).step());
        let next = match key {
            Press::Forward => toward(0),
            Press::StrafeRight => toward(1),
            Press::Back => toward(2),
            Press::StrafeLeft => toward(3),
            Press::Left | Press::Right => {
                self.player.turn = if key == Press::Left { -1 } else { 1 };
                return true;
            }
            Press::Attack if !fighter.is_ready() => return false,
            Press::Attack => {
                self.put(self.player(), Fighter { since_stroke: 0, ..fighter });
                return true;
            }
            Press::Open => {
                self.open(body.cell, toward(0));
                return true;
            }
            Press::Throw => return self.throw(Missile::Knife, body, fighter),
            Press::Torch => return self.throw(Missile::Torch, body, fighter),
            Press::Drink => return true,
        };
        if self.is_sliding(next) {
            return false;
        }
        if agent.step_into(&mut self.grid, next) {
            self.put(self.player(), agent);
        } else {
            self.player.since_bump = 0;
            if self.grid.at(next).has(Terrain::WATER) {
                self.say(format_args!("The water is too deep."));
            } else if key == Press::Forward && self.grid.at(next).has(Terrain::DOOR | Terrain::WALL)
            {
                self.explain(next);
            }
        }
        true
    }

    /// Puts on the map the open cells in sight that are not behind the player, and their walls.
    pub(super) fn look_around(&mut self) {
        let Some(&Body { cell: eye, facing, .. }) = self.get(self.player()) else { return };
        let square = |radius: i32| {
            (-radius..=radius).flat_map(move |dy| (-radius..=radius).map(move |dx| (dx, dy)))
        };
        for (dx, dy) in square(SURVEY) {
            let (cell, ahead) = (eye.offset((dx, dy)), dx * facing.step().0 + dy * facing.step().1);
            let in_view = ahead >= dx.abs().max(dy.abs()) / 2 || dx.abs() + dy.abs() == 1;
            if in_view
                && self.grid.admits(cell, Filter::FLYER)
                && self.grid.is_clear(eye, cell, Filter::FLYER)
            {
                self.grid.set(cell, SEEN, true);
                for beside in square(1).map(|by| cell.offset(by)) {
                    if !self.grid.admits(beside, Filter::FLYER) {
                        self.grid.set(beside, SEEN, true);
                    }
                }
            }
        }
    }
}
