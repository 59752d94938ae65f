//! What starts a wind: warmth, fans, jets, new gas and the player.

use super::super::super::Gravity;
use super::super::super::cell::SPARE;
use super::super::super::gravity::STANDARD;
use super::super::super::grid::Grid;
use super::super::super::version::Version;
use super::super::bits::{Bits, ones};
use super::super::pockets::Pockets;
use super::super::{CELLFUL, KELVIN, Place, Warmth, warmth_at};
use super::rooms::{across, of_tile};
use super::{MAX_PRESSURE, MAX_SPEED, ONE, Wind};
use crate::math::{Angle, Dice};

/// Gas that is so much warmer than its room rises as fast as a stone falls.
const BUOYANT: Warmth = 300 * KELVIN;

/// Heat stops flowing before it is quite even, and what is left must lift nothing.
const STAGNANT: Warmth = 2 * KELVIN;

/// The speed of a fan's wind.
const FAN: i32 = 5 * ONE / 2;

/// The wind's pressure for a cellful of gas.
const PUFF: i32 = ONE / 8;

impl Wind<'_> {
    /// Takes in the warmths of a column of cells.
    #[inline(always)]
    pub fn add_warmths(&mut self, x: i32, warmths: &[i32]) {
        let first = self.tile((x, 0));
        for (sum, [a, b, c, d]) in
            self.scratch[0][first..][..self.high - 2].iter_mut().zip(warmths.as_chunks().0)
        {
            *sum = if x & 3 == 0 { 0 } else { *sum } + a + b + c + d;
        }
    }

    /// Starts a wave with some gas.
    pub fn puff(&mut self, place: Place, amount: i32) {
        if let Some(tile) = self.room_of(place) {
            let pressure = self.pressures[tile] + amount * PUFF / CELLFUL;
            (self.pressures[tile], self.is_calm) =
                (pressure.clamp(-MAX_PRESSURE, MAX_PRESSURE), false);
        }
    }

    /// Takes both faces of a tile on an axis a share of the way to a speed, in quarters.
    fn pull(&mut self, tile: usize, axis: usize, speed: i32, quarters: i32) {
        for face in [tile, tile + self.steps()[axis]] {
            // The rim's faces are no state.
            if face % self.high < self.high - 1 && face / self.high < self.wide - 1 {
                let old = &mut self.speeds[axis][face];
                *old += (speed.clamp(-MAX_SPEED, MAX_SPEED) - *old) * quarters / 4;
            }
        }
        self.is_calm = false;
    }

    pub fn jet(&mut self, place: Place, axis: usize, speed: i32) {
        self.pull(self.tile(place), axis, speed, 2);
    }

    pub fn set(&mut self, place: Place, velocity: [i32; 2]) {
        (0..2).for_each(|axis| self.pull(self.tile(place), axis, velocity[axis], 4));
    }

    /// Notes how warm each tile is and what there is to carry, and runs the fans.
    #[inline(never)]
    pub fn drive<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        bits: &Bits<'_>,
        pockets: &Pockets<'_>,
    ) {
        for column in 1..self.wide - 1 {
            for nth in 0..(self.high - 2).div_ceil(16) {
                let (gas, fumes) = (
                    across(bits, column, nth, |word| word.gas),
                    across(bits, column, nth, |word| word.fumes),
                );
                let (mut known, mut ambient) = (usize::MAX, 0);
                for row in 16 * nth..(16 * nth + 16).min(self.high - 2) {
                    let (tile, corner) =
                        (column * self.high + row + 1, (4 * column as i32 - 4, 4 * row as i32));
                    let (all, room) = (of_tile(&gas, 4 * row % 64), self.rooms[tile]);
                    let place =
                        |cell: usize| (corner.0 + cell as i32 / 4, corner.1 + cell as i32 % 4);
                    let Some(first) = ones((all & room).into()).next() else {
                        (self.loads[tile], self.scratch[1][tile]) = (0, 0);
                        continue;
                    };
                    // Tiles that touch are in the same room of pockets.
                    if known != tile || self.tracks[1][tile] == 0 {
                        ambient = pockets.at(place(first)).map_or(0, |pocket| pocket.ambient);
                    }
                    let cut_off = ones((all & !room).into())
                        .map(place)
                        .map(|(x, y)| warmth_at(grid, grid.index(x, y)));
                    let sum = self.scratch[0][tile] - cut_off.sum::<i32>();
                    let excess = if ambient == 0 {
                        0
                    } else {
                        (sum - ambient * (all & room).count_ones() as i32) / 16
                    };
                    let has_fumes = fumes != [0; 4] && of_tile(&fumes, 4 * row % 64) != 0;
                    self.loads[tile] = u8::from(has_fumes || excess.abs() > KELVIN / 4);
                    (self.ambients[tile], known) = (ambient, tile + 1);
                    self.scratch[1][tile] = excess;
                }
            }
        }
        self.run_fans(grid, bits);
    }

    /// Lifts warm gas and sinks cold gas. Where warm lies under cold, a draw starts the plumes that
    /// an even layer would never form.
    #[inline(never)]
    pub fn lift(&mut self, gravity: &Gravity, dice: Dice) {
        // What a tick of a fall adds is a fifth of a cell a tick, and each face takes half.
        let pull = [gravity.vector.x, gravity.vector.y]
            .map(|part| part.to_num::<i32>() * (ONE / 2) / (5 * STANDARD));
        let (down, steps) = (usize::from(gravity.down.0 == 0), self.steps());
        for column in 1..self.wide - 1 {
            for (row, tile) in (1..self.high - 1).map(|row| (row, column * self.high + row)) {
                let own = self.scratch[1][tile];
                if own.abs() <= STAGNANT {
                    continue;
                }
                let [before, behind] =
                    [(tile, tile - steps[down]), (tile + steps[down], tile + steps[down])].map(
                        |(face, other)| {
                            if self.tracks[down][face] == 0 { own } else { self.scratch[1][other] }
                        },
                    );
                let inversion = ((behind - before) * pull[down].signum()).clamp(0, own.abs());
                let draw = (dice.roll((column << 16 | row) as u32) >> 24) as i32 - 128;
                let excess = own - own.clamp(-STAGNANT, STAGNANT) + inversion * draw / 128;
                for (axis, step) in
                    steps.into_iter().enumerate().filter(|&(axis, _)| pull[axis] != 0)
                {
                    let lift = pull[axis] * excess.clamp(-BUOYANT, BUOYANT) / BUOYANT;
                    self.speeds[axis][tile] -= lift;
                    self.speeds[axis][tile + step] -= lift;
                    self.is_calm &= lift == 0;
                }
            }
        }
    }

    fn run_fans<V: Version>(&mut self, grid: &Grid<'_, V>, bits: &Bits<'_>) {
        for x in bits.columns() {
            for (nth, word) in bits.column(x).iter().enumerate() {
                for place in ones(word.fans).map(|bit| (x, (64 * nth + bit) as i32)) {
                    let Some(tile) = self.room_of(place) else { continue };
                    let angle =
                        Angle((((grid.words[grid.index(x, place.1)] & SPARE) << 16) / 360) as u16);
                    for (axis, part) in [angle.cos(), angle.sin()].into_iter().enumerate() {
                        self.pull(tile, axis, part.to_bits() * FAN / (1 << 16), 1);
                    }
                }
            }
        }
    }
}
