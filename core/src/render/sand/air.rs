//! The view of pressure and wind.

use super::colors::{self, grain, grey, plain};
use crate::Rgb;
use crate::sand::Simulation;
use crate::sand::air::ONE;
use crate::sand::tag::Tag;
use crate::sand::version::Rulebook;

/// The scale, in hundredths of an atmosphere.
pub const PRESSURES: [(i32, Rgb); 7] = [
    (0, Rgb::hex(0x60_d8f8)),
    (90, Rgb::hex(0x1c_48b0)),
    (100, Rgb::hex(0x10_1220)),
    (110, Rgb::hex(0x80_2458)),
    (200, Rgb::hex(0xe0_4828)),
    (500, Rgb::hex(0xfc_b020)),
    (2000, Rgb::hex(0xff_fce0)),
];

/// The colour of a streak of wind.
pub const STREAK: Rgb = Rgb::hex(0xd8_f0e8);

/// Each square of so many cells has a streak.
const SPACING: i32 = 6;

/// Gas has the colour of its pressure, and all else is grey.
pub fn color<V: Rulebook>(world: &Simulation<'_, V>, index: usize, now: u64) -> Rgb {
    let (grid, place) = (&world.grid, world.grid.place(index));
    if !grid.tags[index].is_gas() {
        return grey(48 + plain(grid, index).luma() / 2);
    }
    // In few steps, so that a terminal need not draw every ripple.
    let hundredths = (i64::from(world.pressure(place)) * 100 + (1 << 15)) >> 16;
    let color = colors::on_scale(&PRESSURES, 256 * hundredths as i32);
    color.mix(STREAK, streak(world, place, now))
}

/// How much of a streak a cell shows, in 256ths. A streak lies along the wind in the middle of its
/// square, is longer in a faster one, and has a glint that runs downwind.
fn streak<V: Rulebook>(world: &Simulation<'_, V>, (x, y): (i32, i32), now: u64) -> u32 {
    let middle = |at: i32, side: u32| (at / SPACING * SPACING + SPACING / 2).min(side as i32 - 1);
    let (mx, my) = (middle(x, world.grid.size.width), middle(y, world.grid.size.height));
    let [vx, vy] = world.wind((mx, my));
    let (speed, (dx, dy)) = ((vx * vx + vy * vy).isqrt(), (x - mx, y - my));
    let (along, across) = (dx * vx + dy * vy, (dx * vy - dy * vx).abs());
    let reach = (speed * 8 / ONE + 1).min(SPACING - 1);
    if speed < ONE / 16 || 2 * across > vx.abs().max(vy.abs()) || 2 * along.abs() > reach * speed {
        return 0;
    }
    let phase = grain(world.grid.index(mx, my)) >> 28;
    let lag =
        (now / 4 + u64::from(phase) + (SPACING - (2 * along + 5 * speed) / (2 * speed)) as u64)
            % SPACING as u64;
    (96 + (speed * 128 / ONE).min(160) as u32) * (SPACING as u32 - lag as u32) / SPACING as u32
}
