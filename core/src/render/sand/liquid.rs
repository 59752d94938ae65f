//! Liquid that flows: it darkens with depth, foams where it is fast near the air, and its drops
//! leave trails, so that a thin stream is one line.

use super::colors::{self, grain, plain};
use crate::Rgb;
use crate::sand::cell::Velocity;
use crate::sand::elements::Matter;
use crate::sand::tag::{MOVING, Tag};
use crate::sand::version::Rulebook;
use crate::sand::{CELL_A_TICK, Grid, Simulation};

/// The speed at which foam starts, and the longest trail in cells.
const FOAMING: u32 = 7;
const TRAIL: i32 = 6;

/// The colour of a cell of liquid, given its own.
pub fn lit<V: Rulebook>(world: &Simulation<'_, V>, index: usize, color: Rgb) -> Rgb {
    let (grid, (down, side)) = (&world.grid, world.gravity.offsets(world.grid.stride));
    let is_open = |offset: isize| {
        grid.tags.get(index.wrapping_add_signed(offset)).is_none_or(|tag| tag.is_gas())
    };
    let color = match is_open(-down) {
        true => color.mix(Rgb::WHITE, 72),
        false => color.scaled(256 - 14 * super::surface::depth(world, index)),
    };
    let Velocity { down: along, side: across } = Velocity::of(grid.words[index]);
    let speed = (along * along + across * across).unsigned_abs().isqrt();
    if speed < FOAMING / 2 || is_open(-down) && is_open(down) && along > 2 * across.abs() {
        return color;
    }
    let air = [down, side, 2 * (down + side), 2 * (down - side)]
        .map(|offset| u32::from(is_open(offset)) + u32::from(is_open(-offset)));
    let foam = air.iter().sum::<u32>().min(4)
        * speed.saturating_sub(FOAMING).min(14)
        * (2 + (grain(index) >> 30));
    // In few steps, so that a terminal need not draw all of a current anew in each frame.
    color.mix(Rgb::WHITE, (2 * speed + foam / 2).min(176) & !15)
}

/// The hue of a current in 64ths of a cell a tick, which fades into the grey of rest as it slows.
pub fn heading<V: Rulebook>(grid: &Grid<'_, V>, index: usize, (x, y): (i32, i32)) -> Rgb {
    let (speed, rest) = ((x * x + y * y).isqrt(), colors::grey(plain(grid, index).luma()));
    // A slow one is stretched, or it would have few directions.
    let [x, y] = [x, y].map(|part| part * (16 + speed / 16) / speed.max(1));
    rest.mix(colors::heading((x, y)), (16 * (speed - 2).max(0) as u32).min(256) & !31)
}

/// The trails of falling drops.
pub struct Spray<'s, 'a, V: Rulebook> {
    world: Option<&'s Simulation<'a, V>>,
    down: isize,
}

impl<'s, 'a, V: Rulebook> Spray<'s, 'a, V> {
    pub fn of(world: &'s Simulation<'a, V>) -> Self {
        Self {
            world: world.has_currents().then_some(world),
            down: world.gravity.offsets(world.grid.stride).0,
        }
    }

    /// The colour of a cell with the trail of a drop that has just fallen through it.
    #[inline(always)]
    pub fn over(&self, color: Rgb, index: usize) -> Rgb {
        let Some(Simulation { grid, .. }) = self.world else { return color };
        let (mut drop, mut cells) = (index, 0);
        while grid.tags[drop].is_gas() && cells < TRAIL {
            (drop, cells) = (drop.wrapping_add_signed(self.down), cells + 1);
        }
        let (tag, Velocity { down, side }) = (grid.tags[drop], Velocity::of(grid.words[drop]));
        match cells > 0
            && tag.is(Matter::Liquid)
            && tag.has(MOVING)
            && down >= cells * CELL_A_TICK
            && down > 2 * cells * side.abs()
        {
            true => color.mix(plain(grid, drop).mix(Rgb::WHITE, 72), 240 - 16 * cells as u32),
            false => color,
        }
    }
}
