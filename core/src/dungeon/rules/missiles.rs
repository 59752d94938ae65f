//! What flies along a row or a column: knives, torches, arrows, darts and balls of fire.

use super::pack::Loot;
use crate::dungeon::{
    Amount, Behaviour, Blueprint, Body, Dungeon, Entity, Facing, Fighter, Handle, Look, Memory,
};
use crate::math::{Cells, Vec2};
use crate::nav::{Cell, Filter, Terrain};

/// The most that fly at once. A shot waits for room, so the size of the storage never matters.
pub(super) const MOST_MISSILES: usize = 8;
/// The most thrown knives that lie about. Any more break.
pub(super) const MOST_DROPPED: usize = 9;

/// A dropped knife has this in the last word of its memory.
const DROPPED: u32 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Missile {
    Knife,
    Torch,
    Arrow,
    Dart,
    Fireball,
}

struct Flight {
    name: &'static str,
    look: Handle<Look>,
    /// For each cell. Those of monsters leave time to step aside.
    ticks: u32,
    /// In cells.
    range: u32,
}

impl Missile {
    const ALL: [Self; 5] = [Self::Knife, Self::Torch, Self::Arrow, Self::Dart, Self::Fireball];

    const fn flight(self) -> Flight {
        let (name, look, ticks, range) = match self {
            Self::Knife => ("A knife", Look::FLYING_KNIFE, 5, 8),
            Self::Torch => ("A torch", Look::FLYING_TORCH, 8, 4),
            Self::Arrow => ("An arrow", Look::ARROW, 10, 10),
            Self::Dart => ("A dart", Look::ARROW, 10, 12),
            Self::Fireball => ("A ball of fire", Look::FIREBALL, 14, 8),
        };
        Flight { name, look, ticks, range }
    }

    fn is_the_players(self) -> bool {
        matches!(self, Self::Knife | Self::Torch)
    }
}

/// Its memory holds which it is, its damage and the ticks that it has flown.
pub(super) struct Flying;

impl Behaviour for Flying {
    fn update(&self, me: Entity, dungeon: &mut Dungeon<'_>) {
        let Some((&(mut body), &Memory([kind, damage, ticks, _]))) =
            dungeon.get::<Body>(me).zip(dungeon.get(me))
        else {
            return;
        };
        let missile = Missile::ALL[kind as usize % Missile::ALL.len()];
        let (flight, (dx, dy)) = (missile.flight(), body.facing.step());
        let (ahead, part) = (body.cell.offset((dx, dy)), ticks % flight.ticks + 1);
        // A torch falls on the first oil that it comes to, or fire would be hard to aim.
        let finds_oil =
            missile == Missile::Torch && ticks > 0 && dungeon.ground(body.cell).has_oil();
        let is_stopped = !dungeon.grid.admits(ahead, Filter::FLYER);
        if part == 1 && (is_stopped || finds_oil || ticks >= flight.range * flight.ticks) {
            dungeon.despawn(me);
            return dungeon.land(missile, body.cell, is_stopped.then_some(ahead));
        }
        let share = Cells::from_bits(((part << 16) / flight.ticks) as i32);
        let [x, y] = [body.cell.x, body.cell.y].map(Cells::saturating_from_num);
        body.position = Vec2::new(x + share * dx, y + share * dy);
        body.cell = if part == flight.ticks { ahead } else { body.cell };
        dungeon.put(me, body);
        dungeon.put(me, Memory([kind, damage, ticks.saturating_add(1), 0]));
        let Some((victim, cell)) = dungeon.victim(missile, body.position) else { return };
        dungeon.despawn(me);
        match missile {
            Missile::Knife => dungeon.strike(dungeon.player(), victim, Amount(damage)),
            Missile::Torch => dungeon.strike(dungeon.player(), victim, Amount::whole(1)),
            _ => dungeon.wound_player(flight.name, "hits", Amount(damage)),
        }
        dungeon.land(missile, cell, None);
    }
}

impl Dungeon<'_> {
    /// Starts a missile from the middle of a cell. Returns false if too many are flying.
    pub(super) fn launch(
        &mut self,
        missile: Missile,
        from: Cell,
        facing: Facing,
        damage: Amount,
    ) -> bool {
        let blueprint = (Blueprint::at(from).with_look(missile.flight().look))
            .with_behaviour(<dyn Behaviour>::MISSILE)
            .with_memory(Memory([missile as u32, damage.0, 0, 0]))
            .facing(facing);
        self.with_behaviour(<dyn Behaviour>::MISSILE).count() < MOST_MISSILES
            && self.spawn(blueprint).is_ok()
    }

    /// Whom a missile at a place hits, and in which cell. It passes those of its own side.
    fn victim(&self, missile: Missile, place: Vec2) -> Option<(Entity, Cell)> {
        let is_foe = |entity: &Entity| (*entity == self.player()) != missile.is_the_players();
        self.entities().filter(is_foe).find_map(|entity| {
            let body = self.get::<Fighter>(entity).and(self.get::<Body>(entity))?;
            let Vec2 { x, y } = body.position - place;
            (x.abs().max(y.abs()) < Cells::ONE / 2).then(|| (entity, body.nearest_cell()))
        })
    }

    /// Ends a flight in a cell, perhaps `against` the one beyond it.
    fn land(&mut self, missile: Missile, cell: Cell, against: Option<Cell>) {
        let is_wet = self.grid.at(cell).has(Terrain::WATER);
        match missile {
            Missile::Torch if against.is_some_and(|door| self.kindle(door)) => {}
            Missile::Torch if is_wet => self.say(format_args!("The torch hisses, and is out.")),
            Missile::Torch => self.drop_flame(cell),
            Missile::Fireball => _ = self.kindle(against.unwrap_or(cell)) || self.kindle(cell),
            Missile::Knife if self.grid.admits(cell, Filter::WALKER) => self.drop_knife(cell),
            Missile::Knife | Missile::Arrow | Missile::Dart => {}
        }
    }

    fn drop_knife(&mut self, cell: Cell) {
        let is_dropped =
            |loot: &Entity| self.get::<Memory>(*loot).is_some_and(|memory| memory.0[3] == DROPPED);
        if self.with_behaviour(<dyn Behaviour>::LOOT).filter(is_dropped).count() < MOST_DROPPED
            && let Ok(knife) = self.spawn(Loot::Knives(1).at(cell).with_look(Look::DAGGER))
            && let Some(memory) = self.get_mut::<Memory>(knife)
        {
            memory.0[3] = DROPPED;
        }
    }

    /// Throws a knife or a torch. Returns false if it has to wait.
    pub(super) fn throw(&mut self, missile: Missile, body: Body, fighter: Fighter) -> bool {
        let (held, thing) = match missile {
            Missile::Torch => (self.pack.torches, "torch to spare"),
            _ => (self.pack.knives, "knife"),
        };
        if held == 0 {
            self.say(format_args!("You have no {thing}."));
            return true;
        }
        if !fighter.is_ready() || !self.launch(missile, body.cell, body.facing, fighter.damage) {
            return false;
        }
        match missile {
            Missile::Torch => self.pack.torches -= 1,
            _ => self.pack.knives -= 1,
        }
        // The stroke begins past its blow, so the weapon strikes nobody.
        let since_stroke = fighter.wind_up(super::PLAYER_WIND_UP);
        self.put(self.player(), Fighter { since_stroke, ..fighter });
        true
    }
}
