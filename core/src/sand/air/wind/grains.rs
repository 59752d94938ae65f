//! What the wind does to powders and liquids. Light powder drifts in any air, and the rest feels
//! only a gust.

use super::super::super::cell::{Cell, Velocity};
use super::super::super::elements::Matter;
use super::super::super::grid::Grid;
use super::super::super::lanes::Lanes;
use super::super::super::tag::{FLAGS, Tag};
use super::super::super::version::Version;
use super::super::super::{CELL_A_TICK, Gravity};
use super::super::bits::{Bits, LIGHT, Word, ones};
use super::super::{Place, STEPS};
use super::{ONE, Wind};
use crate::Machine;
use crate::math::Dice;

/// The least speed of a gust.
const GUST: i32 = ONE;

/// The 256ths of the wind's speed that a grain takes on in a tick, times its density.
const CATCH: i32 = 30_000;

/// A wind of a cell a tick lifts grains of this density. It takes twice that for four times as much.
const LIFTED: i32 = 1600;

/// The wind that tears drops off a liquid.
const SPRAYING: i32 = 3 * ONE;

impl Wind<'_> {
    #[inline(never)]
    pub fn blow_grains<V: Version>(
        &self,
        grid: &mut Grid<'_, V>,
        bits: &mut Bits<'_>,
        gravity: &Gravity,
        dice: Dice,
        _machine: &Machine<'_>,
    ) {
        let has_gusts =
            !self.is_calm && with_lanes!(_machine, true, zero => self.mark_gusts(zero, bits));
        for x in bits.columns() {
            for (nth, word) in bits.column(x).iter().enumerate() {
                let beside = |field: fn(&Word) -> u64| {
                    STEPS
                        .iter()
                        .fold(0, |all, (dx, dy)| all | bits.shifted(x + dx, nth, *dy, field))
                };
                let light = if word.light == 0 { 0 } else { word.light & beside(|word| word.gas) };
                let heavy = if word.dense == 0 || !has_gusts {
                    0
                } else {
                    word.dense & beside(|word| word.gusts)
                };
                for y in ones(light | heavy).map(|bit| (64 * nth + bit) as i32) {
                    self.blow(grid, (x, y), gravity, dice.roll((x as u32) << 16 | y as u32));
                }
            }
        }
    }

    /// Returns whether there are any.
    #[inline(always)]
    fn mark_gusts<L: Lanes>(&self, zero: L, bits: &mut Bits<'_>) -> bool {
        let ([xs, ys], mut are_any) = ([&*self.speeds[0], &*self.speeds[1]], false);
        for column in 1..self.wide - 1 {
            for row in (0..self.high - 2).step_by(L::LEN) {
                let tile = column * self.high + row + 1;
                let across = (zero.load(xs, tile) + zero.load(xs, tile + self.high)).magnitude();
                let down = (zero.load(ys, tile) + zero.load(ys, tile + 1)).magnitude();
                let tiles = ones(across.most(down).is_above(2 * GUST).bits().into());
                let gusts = tiles.fold(0, |all, lane| all | 15 << (4 * (row + lane) % 64));
                for x in (4 * column as i32 - 4..4 * column as i32).take_while(|_| gusts != 0) {
                    let word = &mut bits.column_mut(x)[row / 16];
                    word.gusts |= word.gas & gusts;
                    are_any |= word.gusts != 0;
                }
            }
        }
        are_any
    }

    fn blow<V: Version>(
        &self,
        grid: &mut Grid<'_, V>,
        (x, y): Place,
        gravity: &Gravity,
        roll: u32,
    ) {
        let ((down, side), index) = ((gravity.down, gravity.side), grid.index(x, y));
        let is_gas = |&(x, y): &Place| grid.tags[grid.index(x, y)].is_gas();
        let around =
            [(-down.0, -down.1), side, (-side.0, -side.1), down].map(|(dx, dy)| (x + dx, y + dy));
        let winds = around.into_iter().filter(is_gas).map(|place| self.at(place));
        let Some([wind_x, wind_y]) = winds.max_by_key(|[x, y]| x * x + y * y) else { return };
        let (wind, old) = (gravity.to_frame((wind_x, wind_y)), Velocity::of(grid.words[index]));
        let row = &grid.elements()[grid.kind(index).element];
        let (density, speed) =
            (i32::from(row.density).max(1), (wind_x * wind_x + wind_y * wind_y).isqrt());
        let new = if is_gas(&around[3]) || old.down < -1 {
            // A gust grips harder.
            let is_light = row.matter == Matter::Powder && row.density < LIGHT;
            let catch = (CATCH * (speed + ONE * i32::from(is_light)) / ONE / density).min(192);
            let taken = |own: i32, wind: i32, dither: u32| {
                let change = (wind * CELL_A_TICK - own * ONE) * catch / ONE;
                own + change.signum() * ((change.abs() + (dither & 255) as i32) >> 8)
            };
            Velocity {
                down: taken(old.down, wind.down, roll),
                side: taken(old.side, wind.side, roll >> 8),
            }
        } else {
            let least = if row.matter == Matter::Liquid { SPRAYING } else { 0 };
            let least = least.max(32 * (ONE * density / LIFTED).isqrt());
            if speed - least <= (roll % (2 * ONE) as u32) as i32 {
                return;
            }
            Velocity {
                down: -3 - speed * CELL_A_TICK / (2 * ONE),
                side: wind.side * CELL_A_TICK / ONE,
            }
        };
        // No speed at all would be rest.
        if new != old && new != Velocity::default() {
            grid.put(
                index,
                Cell { spare: new.bits() as u16, ..grid.get(index) },
                grid.tags[index].only(FLAGS),
            );
            grid.touch(index);
        }
    }
}
