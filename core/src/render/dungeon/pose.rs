//! How figures stand and move. All of it follows from the state and the clock.

use super::eye::{Eye, pulse, sine};
use super::shading::{Place, UNIT, direction};
use crate::dungeon::look::{Idle, Motion};
use crate::dungeon::rules::{ACTION_TICKS, FADE_TICKS};
use crate::dungeon::{Behaviour, Body, Dungeon, Entity, Fighter, Look, Part};
use crate::nav::Terrain;
use crate::render::light::{BITS, ONE};

/// How long a struck monster flashes, in ticks.
const FLASH_TICKS: u16 = 10;

/// A look in a place and an attitude.
#[derive(Clone, Copy, Default)]
pub(super) struct Figure {
    /// Its feet, as the eye sees them.
    pub at: Place,
    /// Where its own x, y and z axes point, each as long as its scale.
    pub axes: [Place; 3],
    /// Its own clock, in ticks.
    pub time: i32,
    /// The swing of its legs, and of its weapon from raised (negative) to struck.
    pub stride: i32,
    pub strike: i32,
    pub flash: i32,
    /// How much nearer than it is it counts against walls.
    pub proud: i32,
    /// It is in front of everything.
    pub held: bool,
}

pub(super) fn upright([x, y]: [i32; 2], width: i32, height: i32) -> [Place; 3] {
    let [x, y] = [x, y].map(|along| (along * width) >> BITS);
    [[y, -x, 0], [x, y, 0], [0, 0, height]]
}

/// Its front is toward the eye.
pub(super) const FRONT: [i32; 2] = [0, -ONE];

/// A stroke goes from 0 to -[`ONE`] while the weapon is raised, to [`ONE`] at the blow, and back.
pub(super) fn stroke(fighter: &Fighter, usual: u16) -> i32 {
    let (tick, blow) = (i32::from(fighter.since_stroke), i32::from(fighter.wind_up(usual)));
    let (raised, rest) = (blow * 2 / 3, i32::from(ACTION_TICKS));
    match tick {
        _ if tick < raised => -ONE * tick / raised,
        _ if tick < blow => 2 * ONE * (tick - raised) / (blow - raised) - ONE,
        _ => ONE * (rest - (tick - blow)).max(0) / rest,
    }
}

impl Figure {
    /// An entity's attitude, with `at` as an offset from its place.
    pub fn of(world: &Dungeon<'_>, eye: Eye, entity: Entity, body: &Body, look: &Look) -> Self {
        let time = eye.now % 4096 + (entity.place() % 64) as i32 * 37;
        let (fighter, (dx, dy)) = (world.get::<Fighter>(entity), body.facing.step());
        let strike = fighter.map_or(0, |fighter| stroke(fighter, world.monster_wind_up()));
        let flash = fighter
            .map_or(0, |fighter| pulse(fighter.since_hit.saturating_add(3), FLASH_TICKS + 3));
        let stride = sine((body.position.x + body.position.y).to_bits());
        let [x, y, _] = Eye { at: [0; 3], ..eye }.to_view([dx * ONE, dy * ONE, 0]);
        // A figure in profile is hard to know, so it turns partly toward the eye.
        let turned = direction([x, y - x.abs() * 5 / 4, 0]).0.map(|along| along / (UNIT / ONE));
        let (ahead, squash, lift) = match look.idle {
            Idle::Stand => ([turned[0], turned[1]], sine(time * 512) / 80, 0),
            Idle::Wobble => {
                ([turned[0], turned[1]], sine(time * 1024) / 18 + stride / 12 + strike / 6, 0)
            }
            Idle::Hover => ([turned[0], turned[1]], 0, sine(time * 768) / 28),
            Idle::Display => (FRONT, 0, ONE / 30 + sine(time * 512) / 40),
            Idle::Rigid => ([x, y], 0, 0),
        };
        let mut axes = upright(ahead, ONE + squash / 2, ONE - squash);
        if world.behaviour_of(entity) == Some(<dyn Behaviour>::REMAINS) {
            let left = ONE - ONE * i32::from(body.age.min(FADE_TICKS)) / i32::from(FADE_TICKS);
            axes = upright(ahead, (left << BITS).isqrt(), (left * left) >> BITS);
        }
        // It rears back before a blow, lunges with it, and reels when it is hit.
        let lunge = strike / 7 - flash / 10;
        let at = [(x * lunge) >> BITS, (y * lunge) >> BITS, lift];
        // A ghost shows through the face of the wall that it is in.
        let is_walled = world.grid().at(body.nearest_cell()).has(Terrain::WALL | Terrain::DOOR);
        let proud = i32::from(is_walled) * ONE;
        Self { at, axes, time, stride, strike, flash, proud, held: false }
    }

    /// Where an end of a part is, as the eye sees it. `side` mirrors it.
    pub fn place(&self, part: &Part, end: usize, side: i32) -> Place {
        let [x, y, z, _] = part.ends[end].map(|hundredths| i32::from(hundredths) * ONE / 100);
        let (far, phase) = (end as i32, self.time * 2300 + z * 40);
        let [dx, dy, dz] = match part.motion {
            Motion::Still => [0; 3],
            Motion::Stride => {
                [0, far * side * self.stride / 7, far * (side * self.stride).max(0) / 16]
            }
            Motion::Flap => [0, 0, (sine(self.time * 3400) * x) >> (BITS + 1)],
            Motion::Waver => [far * sine(phase) / 50, 0, far * sine(phase * 2 + x * 99) / 60],
            Motion::Strike => {
                let swing = (self.strike * y.max(0)) >> BITS;
                [-swing.max(0), swing.max(0) / 2, if swing < 0 { -swing / 2 } else { -swing }]
            }
        };
        let own = [(x + dx) * side, y + dy, z + dz];
        [0, 1, 2]
            .map(|i| self.at[i] + ((0..3).map(|j| own[j] * self.axes[j][i]).sum::<i32>() >> BITS))
    }

    pub fn scale(&self) -> i32 {
        self.axes[0].iter().map(|along| along * along).sum::<i32>().isqrt()
    }
}
