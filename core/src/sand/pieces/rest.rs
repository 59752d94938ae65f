//! How pieces come to rest, and what wakes them.

use super::super::grid::Grid;
use super::super::version::Version;
use super::collide::has_powder;
use super::load::Load;
use super::pairs::{FREE, LIVELY, SANDY, SETTLING};
use super::piece::WEARY;
use super::piece::{ASLEEP, AWAKE, Calm, Piece, STANDING, swing};
use super::{Pieces, SMALLEST, Tick};
use crate::rigid::{ONE, Vector, times};

/// A faster piece is never braked.
const SWAYING: i64 = ONE / 4;

/// A piece may sleep once its rim has stayed within a distance for so many ticks. The wide measure
/// is for one that whole cells of liquid keep bobbing.
const CALM: [(i64, u32); 2] = [(ONE / 8, 20), (3 * ONE / 2, 180)];

/// A tick in a jam or among grains counts as so many, as the surface is less certain there.
const JOSTLED: u32 = 8;

/// After so many ticks alone, a floating piece is rocked so far at its rim. That upsets one that is
/// only balanced on end.
const ROCKING: (u32, i64) = (40, ONE / 2);

/// Whether it would sleep if it were alone.
pub fn is_resting(piece: &Piece) -> bool {
    piece.state != AWAKE
        || piece.calms.iter().zip(CALM).any(|(calm, (_, ticks))| calm.ticks == ticks)
}

/// A piece at rest looks at its surroundings in one of so many ticks.
pub const WATCH: u8 = 4;

impl Pieces<'_> {
    /// Wakes a piece that is asleep.
    pub(super) fn rouse(&mut self, id: usize) {
        if self.store.pieces[id].state == ASLEEP {
            self.knock_loose(id);
        }
    }

    /// The same for one that stands, too.
    pub(super) fn knock_loose(&mut self, id: usize) {
        let piece = &mut self.store.pieces[id];
        if piece.state != AWAKE {
            piece.state = AWAKE;
            piece.calms[..2].fill(Calm::default());
        }
    }

    pub fn rouse_all(&mut self) {
        self.store.slots().for_each(|id| self.rouse(id));
    }

    /// A speck that has been woken is no piece.
    pub(super) fn crumble_specks<V: Version>(&mut self, grid: &mut Grid<'_, V>) {
        for id in self.store.slots() {
            let cells = self.store.pieces[id].cells as usize;
            if self.store.pieces[id].state == AWAKE && cells < SMALLEST {
                self.grind(grid, id);
                self.order.retain(|other| usize::from(*other) != id);
            }
        }
    }

    /// [`survey`](Self::survey), with the grains that bear it.
    fn inspect<V: Version>(&mut self, grid: &Grid<'_, V>, id: usize, tick: &Tick<'_>) -> Load {
        let mut load = self.survey(grid, id, tick);
        if has_powder(grid, self.bounds(id, 2 * ONE)) {
            self.each_grain(grid, id, 0, tick.gravity, |_| load.burden.grains += 1);
        }
        load
    }

    /// Wakes those of this tick's share of the resting pieces that no longer would rest.
    pub(super) fn watch<V: Version>(&mut self, grid: &Grid<'_, V>, tick: &Tick<'_>) {
        for id in
            self.store.slots().skip((tick.now % u64::from(WATCH)) as usize).step_by(WATCH.into())
        {
            let piece = self.store.pieces[id];
            if piece.state == STANDING && !self.stands(grid, id, tick)
                || piece.state == ASLEEP
                    && self.inspect(grid, id, tick).differs_from(&piece.burden, tick)
            {
                self.knock_loose(id);
            }
        }
    }

    /// A slow island that is losing speed is swaying, not toppling, so it can be stopped unseen.
    pub(super) fn brake(&mut self) {
        for id in self.store.slots() {
            if self.store.pieces[id].state == AWAKE {
                let (piece, body, transit) =
                    (&self.store.pieces[id], &self.store.bodies[id], self.transits[id]);
                let energy = |velocity: Vector, spin: i64| {
                    let swing = spin * piece.gyration.isqrt() / 256;
                    piece.mass * (velocity.dot(velocity) + times(swing, swing))
                };
                let gain =
                    energy(body.velocity, body.spin) - energy(transit.velocity, transit.spin);
                let is_free = body.pace() > SWAYING || transit.pressed == 0 || self.hands.holds(id);
                let island = self.island(id);
                self.transits[island].gain = self.transits[island].gain.saturating_add(gain);
                self.transits[island].flags |= FREE * u64::from(is_free);
            }
        }
        for id in self.store.slots() {
            if self.store.pieces[id].state == AWAKE {
                let island = self.island(id);
                if self.transits[island].flags & FREE == 0 && self.transits[island].gain < 0 {
                    (self.store.bodies[id].velocity, self.store.bodies[id].spin) =
                        (Vector::ZERO, 0);
                }
            }
        }
    }

    /// Marks the islands in which all have been calm for long enough.
    pub(super) fn find_settling(&mut self, tick: &Tick<'_>) {
        self.store.slots().for_each(|id| self.transits[id].flags &= !LIVELY);
        for id in self.store.slots() {
            let (piece, body) = (&mut self.store.pieces[id], &mut self.store.bodies[id]);
            if piece.state != AWAKE {
                continue;
            }

            for (calm, (distance, ticks)) in piece.calms.iter_mut().zip([CALM[0], CALM[1], WEARY]) {
                if (body.centre - calm.centre).reach() + swing(body, calm.angle) > distance {
                    *calm = Calm { centre: body.centre, angle: body.angle as i32, ticks: 0 };
                }
                calm.ticks = (calm.ticks + 1).min(ticks);
            }
            let transit = &self.transits[id];
            if transit.pressed > 0 || transit.flags & SANDY != 0 {
                piece.calms[2].ticks = (piece.calms[2].ticks + JOSTLED - 1).min(WEARY.1);
            } else if piece.calms[2].ticks == ROCKING.0 && transit.waterline != i64::MAX {
                let side = if tick.roll(body.centre.rounded()) & 1 == 0 { 1 } else { -1 };
                body.spin += side * body.drag * ROCKING.1 / body.radius;
                body.limit();
            }
            let is_calm = is_resting(piece)
                && (transit.waterline == i64::MAX || piece.calms[2].ticks > ROCKING.0 + 1);
            // Under a faint gravity, a fall starts as slowly as that.
            let gain = (body.velocity - self.transits[id].velocity - tick.pull).reach();
            if !is_calm || gain < tick.pull.reach() / 16 || self.hands.holds(id) {
                let island = self.island(id);
                self.transits[island].flags |= LIVELY;
            }
        }
        for id in self.store.slots() {
            if self.store.pieces[id].state == AWAKE {
                let island = self.island(id);
                self.transits[id].island = island as u32;
                self.transits[id].flags |=
                    SETTLING * u64::from(self.transits[island].flags & LIVELY == 0);
            }
        }
    }

    pub(super) fn fall_asleep<V: Version>(&mut self, grid: &Grid<'_, V>, tick: &Tick<'_>) {
        for id in self.store.slots() {
            if self.store.pieces[id].state == AWAKE && self.transits[id].flags & SETTLING != 0 {
                self.store.bodies[id].fix();
                let burden = self.inspect(grid, id, tick).burden;
                let piece = &mut self.store.pieces[id];
                (piece.state, piece.burden) = (ASLEEP, burden);
            }
        }
    }
}
