//! The colour that closes in on the picture after a hit or a potion, and at the end of a game.

use super::eye::{Eye, SUBPIXEL};
use crate::dungeon::{Dungeon, END_TICKS, Status};
use crate::render::light::{BITS, Linear, ONE};

/// How long the halo of a hit or a potion takes to fade, in ticks.
const HALO_TICKS: u16 = 36;

/// The halo along one row.
pub(super) struct Halo {
    color: Linear,
    strength: i32,
    /// The squared distance of the row from the middle, as a share of half the height.
    down: i32,
    /// A pixel as a share of half the width, with 24 fraction bits.
    step: i32,
}

impl Halo {
    /// Red for a hit, green for a potion, and the colours of the two endings.
    pub fn of(world: &Dungeon<'_>, eye: &Eye, y: i32) -> Option<Self> {
        const RED: Linear = Linear([ONE * 2 / 3, 0, 0]);
        const GREEN: Linear = Linear([ONE / 40, ONE * 2 / 3, ONE / 12]);
        const GOLD: Linear = Linear([ONE, ONE * 2 / 3, ONE / 6]);
        let fading =
            |ticks: u16| ONE * i32::from(HALO_TICKS.saturating_sub(ticks)) / i32::from(HALO_TICKS);
        let ending = ONE * i32::from(world.since_end.min(END_TICKS)) / i32::from(END_TICKS);
        let (since_hit, since_healed) = (world.hero()?.2.since_hit, world.player.since_healed);
        let (color, strength) = match world.status() {
            Status::Won => (GOLD, ending),
            Status::Dead => (RED * (ONE - ending * 7 / 8), ONE + ending),
            Status::Playing if since_hit < since_healed => (RED, fading(since_hit)),
            Status::Playing => (GREEN, fading(since_healed)),
        };
        let down = (((y << SUBPIXEL) + 8 - eye.centre[1]) << BITS) / eye.centre[1];
        let step = (1 << (24 + SUBPIXEL)) / eye.centre[0];
        (strength > 0).then_some(Self { color, strength, down: (down * down) >> BITS, step })
    }

    #[inline]
    pub fn over(&self, light: Linear, x: i32) -> Linear {
        let across = ((x * self.step + self.step / 2) >> (24 - BITS)) - ONE;
        let outward = (((across * across) >> BITS) + self.down) / 2;
        let share = (((outward * outward) >> BITS) * self.strength) >> BITS;
        light.mix(self.color, share.min(ONE * 7 / 8))
    }
}
