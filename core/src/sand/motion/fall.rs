//! The flight of a liquid or a powder that has speed: falls, splashes, runs and impacts.
//!
//! A cell in flight stays in the grid, so it counts as its element all the while.

use super::super::cell::Velocity;
use super::super::elements::Matter;
use super::super::tag::{ACTED, MOVING, Tag};
use super::super::version::Version;
use super::mover::accelerated;
use super::mover::{CELL_A_TICK, Mover, Pull, beyond, is_creeping};

/// The speed that a tick in a liquid takes: 0.8 cells a tick.
const DRAG: i32 = 4;

/// Slower impacts just stop. A fall needs seven cells to get this fast, and no bounce is as high.
const SPLASH: i32 = 9;

/// The fastest run along the ground: five cells a tick.
const MAX_RUN: i32 = 5 * CELL_A_TICK;

#[inline(always)]
fn slowed(speed: i32, by: i32) -> i32 {
    speed - speed.clamp(-by, by)
}

/// `speed` times `share` 256ths, toward zero.
#[inline(always)]
fn part(speed: i32, share: u32) -> i32 {
    speed * share as i32 / 256
}

impl<V: Version> Mover<'_, V> {
    #[inline(never)]
    pub fn fly_anywhere(&mut self, index: usize, tag: V::Tag) -> bool {
        let (params, velocity) = (self.params, Velocity::of(self.words[index]));
        self.fly(&params.pull, params.gain, index, tag, velocity)
    }

    /// For a cell that goes straight down under upright gravity. The masks tell the compiler so.
    #[inline(never)]
    pub fn fly_straight(&mut self, index: usize, tag: V::Tag, word: u32) -> bool {
        let gain = Velocity { down: self.params.gain.down & 15, side: 0 };
        self.fly(&Pull::UPRIGHT, gain, index, tag, Velocity { down: word as i32 & 31, side: 0 })
    }

    #[inline(always)]
    fn fly(
        &mut self,
        pull: &Pull,
        gain: Velocity,
        index: usize,
        tag: V::Tag,
        mut velocity: Velocity,
    ) -> bool {
        let below = beyond(index, pull.down);
        let falling = velocity.down >= 0 && pull.lean.down != 0;
        let grounded = falling && self.supports(tag, below);
        if grounded && velocity.down < SPLASH {
            let friction = match self.kind(tag).matter {
                Matter::Liquid => 1 + (256 - self.fluidity(tag) as i32) / 64,
                _ => 3,
            };
            velocity = Velocity {
                down: 0,
                side: slowed(velocity.side, friction).clamp(-MAX_RUN, MAX_RUN),
            };
            if velocity.side.abs() < CELL_A_TICK {
                return self.leave_rest(index, tag);
            }
        } else if falling
            && !grounded
            && !self.tags[below].is_gas()
            && self.sinks_into(tag, self.tags[below])
        {
            if self.params.flows::<V>()
                && velocity.down >= SPLASH
                && self.tags[below].is(Matter::Liquid)
            {
                // It wakes the liquid, and the flow takes over its momentum.
                if !self.tags[below].has(MOVING) {
                    self.launch(below, Velocity { down: 1, side: 0 });
                }
                return true;
            }
            velocity =
                Velocity { down: slowed(velocity.down, DRAG), side: slowed(velocity.side, DRAG) };
            if velocity.down < CELL_A_TICK {
                return self.leave_rest(index, tag);
            }
        } else {
            velocity.down = accelerated(velocity.down, gain.down, pull.terminal.down);
            velocity.side = accelerated(velocity.side, gain.side, pull.terminal.side);
        }
        self.travel(pull, index, tag, velocity, grounded && velocity.down == 0);
        true
    }

    /// Whether a cell is in the way and not itself falling out of it.
    #[inline(always)]
    fn supports(&self, tag: V::Tag, index: usize) -> bool {
        !self.sinks_into(tag, self.tags[index]) && self.velocity(index).down <= 1
    }

    /// Zero for all but liquids and powders.
    #[inline(always)]
    fn velocity(&self, index: usize) -> Velocity {
        if self.tags[index].has(MOVING) {
            Velocity::of(self.words[index])
        } else {
            Velocity::default()
        }
    }

    /// Follows the line of a velocity, one axis at a time, as far as it is open.
    #[inline(always)]
    fn travel(
        &mut self,
        pull: &Pull,
        start: usize,
        tag: V::Tag,
        mut velocity: Velocity,
        running: bool,
    ) {
        let params = self.params;
        let cells = |speed: i32| match speed {
            0 => 0,
            _ => i32::from(params.cells[speed.unsigned_abs() as usize]),
        };
        let (downs, sides) = (cells(velocity.down), cells(velocity.side).min(5));
        let down = if velocity.down < 0 { -pull.down } else { pull.down };
        let side = if velocity.side < 0 { -params.side } else { params.side };
        let (mut downs_left, mut sides_left) = (downs, sides);
        // The cell stays at `held` while it crosses gas, which it swaps with only at the end.
        let (mut held, mut at, mut impact) = (start, start, None);
        while downs_left + sides_left > 0 {
            let vertical =
                sides_left == 0 || downs_left > 0 && downs_left * sides >= sides_left * downs;
            let next = beyond(at, if vertical { down } else { side });
            let target = self.tags[next];
            if target.is_gas() {
                at = next;
            } else if vertical && velocity.down > 0 && self.sinks_into(tag, target) {
                if at != held {
                    // The drag of the next tick comes first.
                    break;
                }
                self.swap(held, next);
                if velocity.down >= SPLASH && self.tags[beyond(held, -pull.down)].is_gas() {
                    self.splash_up(held, velocity.down, start);
                }
                (held, at) = (next, next);
            } else if vertical {
                let ahead = self.velocity(next).down * velocity.down.signum();
                if ahead > 1 {
                    velocity.down = velocity.down.clamp(-ahead, ahead);
                } else {
                    impact = Some((next, core::mem::take(&mut velocity.down)));
                }
                downs_left = 0;
                continue;
            } else {
                let ahead = self.velocity(next).side * velocity.side.signum();
                velocity.side =
                    if ahead > 1 { velocity.side.clamp(-ahead, ahead) } else { -velocity.side / 4 };
                sides_left = 0;
                continue;
            }
            *(if vertical { &mut downs_left } else { &mut sides_left }) -= 1;
            // What runs along the ground drops into the first hole.
            if running && self.tags[beyond(at, pull.down)].is_gas() {
                velocity = Velocity { down: CELL_A_TICK, side: velocity.side / 2 };
                break;
            }
        }
        if at != held {
            self.swap(held, at);
        }
        if let Some((obstacle, speed)) = impact.filter(|&(_, speed)| speed.abs() >= SPLASH) {
            velocity = self.rebound(pull, start, tag, obstacle, speed, velocity.side);
        }
        self.launch(at, velocity);
    }

    /// Spends the speed of an impact on a bounce or a splash, and on what was hit.
    #[inline(never)]
    fn rebound(
        &mut self,
        pull: &Pull,
        start: usize,
        tag: V::Tag,
        obstacle: usize,
        speed: i32,
        side: i32,
    ) -> Velocity {
        let roll = self.roll(start);
        let toward = if roll & 1 == 0 { -1 } else { 1 };
        let (up, across) = (roll >> 8 & 255, roll >> 16 & 255);
        let (up, across) = match self.kind(tag).matter {
            // Most drops run off, and a few fly high.
            Matter::Liquid => {
                let fluidity = self.fluidity(tag);
                ((((up * up) >> 9) * fluidity) >> 8, ((80 + across / 2) * fluidity) >> 8)
            }
            _ => ((up * up) / 768, across * 3 / 8),
        };
        // A loose cell beside the one that was hit is knocked out of the surface.
        if self.tags[obstacle].is_dense() && roll & 6 == 0 {
            let knocked = beyond(obstacle, self.params.side * -toward as isize);
            self.knock(
                pull,
                knocked,
                Velocity { down: -speed / 4, side: -toward * speed.abs() / 5 },
            );
        }
        Velocity { down: -part(speed, up), side: side / 2 + toward * part(speed.abs(), across) }
    }

    /// Throws up the liquid that a fast cell has just displaced.
    #[inline(never)]
    fn splash_up(&mut self, index: usize, speed: i32, start: usize) {
        let roll = self.roll(start) >> 4;
        let side = part(speed, roll & 127) * if roll & 128 == 0 { -1 } else { 1 };
        self.launch(index, Velocity { down: -part(speed, 48 + (roll >> 8 & 63)), side });
    }

    /// Gives a velocity to a loose cell that is at rest and open to the sky.
    #[inline(always)]
    fn knock(&mut self, pull: &Pull, index: usize, velocity: Velocity) {
        let tag = self.tags[index];
        if tag.is_dense()
            && !tag.has(ACTED)
            && is_creeping(self.words[index])
            && self.tags[beyond(index, -pull.down)].is_gas()
        {
            self.launch(index, velocity);
        }
    }
}
