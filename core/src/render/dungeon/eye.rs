//! The camera: where the player looks from, in the middle of a step or a turn too.

use super::shading::{Place, Torch};
use crate::Size;
use crate::dungeon::rules::ACTION_TICKS;
use crate::dungeon::{Dungeon, END_TICKS, Status};
use crate::math::{Angle, Dice, Purpose, noise};
use crate::nav::Cell;
use crate::render::light::{BITS, Linear, ONE};

/// Fraction bits of a place on the screen.
pub(super) const SUBPIXEL: u32 = 4;

/// The eye is behind the centre of its cell, so that the next cell fits into the picture.
const SETBACK: i32 = ONE * 3 / 10;
const HEIGHT: i32 = ONE * 52 / 100;
/// How long the eye takes to come back after a bump, in ticks.
const BUMP_TICKS: u16 = 8;

/// The torch, as seen by the eye: to the left, and behind so that near walls do not glare.
const TORCH_AT: Place = [-ONE / 5, -ONE / 8, ONE / 16];
const TORCH_STRENGTH: Linear = Linear([ONE * 33 / 20, ONE * 26 / 20, ONE * 17 / 20]);

/// Draws that only the picture depends on.
pub(super) const fn scenery(number: u16) -> Dice {
    Dice::new(0, 0, Purpose::new('D', number))
}

/// A sine with [`BITS`] fraction bits, of an angle in 65,536ths of a turn.
#[inline]
pub(super) fn sine(angle: i32) -> i32 {
    Angle(angle as u16).sin().to_bits() >> (16 - BITS)
}

/// Rises from 0 to [`ONE`] and falls back in so many ticks, and is 0 afterwards.
pub(super) fn pulse(tick: u16, ticks: u16) -> i32 {
    if tick < ticks { sine((i32::from(tick) << 15) / i32::from(ticks)) } else { 0 }
}

/// The strength of a flame, about [`ONE`].
pub(super) fn flicker(now: i32, flame: u32) -> i32 {
    let wave = |speed: i32| noise::perlin(scenery(0).within(flame), now.wrapping_mul(speed), 1500);
    ONE + wave(290) / 4 + wave(770) / 8
}

#[derive(Clone, Copy, Default)]
pub(super) struct Eye {
    /// On the floor, where cell (x, y) reaches from (x, y) to (x + 1, y + 1).
    pub at: Place,
    /// The unit vector ahead. The one to the right is (y, -x).
    pub ahead: [i32; 2],
    /// The middle of the screen, and the length there of a cell that is one cell away.
    pub centre: [i32; 2],
    pub focal: i32,
    /// How far through a step the player is, as a [`pulse`].
    pub stride: i32,
    /// The ticks so far, wrapped around.
    pub now: i32,
}

impl Eye {
    pub fn of(world: &Dungeon<'_>, size: Size, now: u64) -> Option<Self> {
        let (body, ..) = world.hero()?;
        // A turn starts and ends gently.
        let turned = world.player.turned().clamp(-i32::from(ACTION_TICKS), ACTION_TICKS.into());
        let eased = (ONE - sine((1 << 14) + (turned << 15) / i32::from(ACTION_TICKS))) * 2;
        let angle = i32::from(body.facing.angle().0) + eased * turned.signum();
        let ahead = [sine(angle), sine(angle + (1 << 14))];
        let [x, y] = [body.position.x, body.position.y].map(|along| along.to_bits());
        let stride = sine(((x + y) & 0xffff) / 2);
        let back = SETBACK - pulse(world.player.since_bump, BUMP_TICKS) / 16;
        let along =
            |bits: i32, ahead: i32| (bits >> (16 - BITS)) + ONE / 2 - ((ahead * back) >> BITS);
        let fall = match world.status() {
            Status::Dead => {
                i32::from(world.since_end.min(END_TICKS)) * (ONE / 3) / i32::from(END_TICKS)
            }
            _ => 0,
        };
        let [width, height] = [size.width, size.height].map(|side| (side << SUBPIXEL) as i32);
        Some(Self {
            at: [along(x, ahead[0]), along(y, ahead[1]), HEIGHT + stride / 64 - fall],
            ahead,
            centre: [width / 2, height / 2],
            // About 75 degrees across in a terminal, and never over 127 either way.
            focal: (height * 6 / 5).min(width * 4 / 5).max(width.max(height) / 4),
            stride,
            now: now as i32 & 0xff_ffff,
        })
    }

    pub fn cell(&self) -> Cell {
        Cell::new((self.at[0] >> BITS) as u16, (self.at[1] >> BITS) as u16)
    }

    /// An offset to the right and ahead, along the floor's axes.
    #[inline]
    pub fn to_floor(self, right: i32, ahead: i32) -> [i32; 2] {
        let [x, y] = self.ahead;
        [(x * ahead + y * right) >> BITS, (y * ahead - x * right) >> BITS]
    }

    /// A place near the eye as it sees it: to the right, ahead and up.
    pub fn to_view(self, place: Place) -> Place {
        let ([x, y], [dx, dy, dz]) = (self.ahead, [0, 1, 2].map(|i| place[i] - self.at[i]));
        [(dx * y - dy * x) >> BITS, (dx * x + dy * y) >> BITS, dz]
    }

    /// The torch as the eye sees it, and along the floor's axes.
    pub fn torches(&self) -> [Torch; 2] {
        let (strength, [right, ahead, up]) = (TORCH_STRENGTH * flicker(self.now, 0), TORCH_AT);
        let up = up + (flicker(self.now, 1) - ONE) / 8;
        let [x, y] = self.to_floor(right, ahead);
        [[right, ahead, up], [x, y, up]].map(|at| Torch { at, strength })
    }
}
