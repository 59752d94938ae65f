//! What starts a wind: warmth, fans, jets, new gas and the player.

use super::super::super::Gravity;
use super::super::super::elements::role::{LOW, Role, STOPPED};
use super::super::super::gravity::STANDARD;
use super::super::super::grid::Grid;
use super::super::super::version::Version;
use super::super::bits::{Bits, ones};
use super::super::pockets::Pockets;
use super::super::{CELLFUL, KELVIN, Place, ROOM, Warmth, warmth_at};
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
    #[inline(always)]
    pub fn drive<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        bits: &Bits<'_>,
        pockets: &Pockets<'_>,
    ) {
        for column in 1..self.wide - 1 {
            for nth in 0..(self.high - 2).div_ceil(16) {
                self.survey(grid, bits, pockets, (column, nth));
            }
        }
        self.run_fans(grid, bits);
    }

    /// The same for the tiles of a column that the `nth` words cover.
    #[inline(always)]
    fn survey<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        bits: &Bits<'_>,
        pockets: &Pockets<'_>,
        (column, nth): (usize, usize),
    ) {
        let gas = across(bits, column, nth, |word| word.gas);
        let fumes =
            across(bits, column, nth, |word| word.fumes).iter().fold(0, |all, bits| all | bits);
        let (first, len) = (column * self.high + 16 * nth + 1, (self.high - 2 - 16 * nth).min(16));
        let [sums, excesses] = self.scratch.each_mut().map(|plane| &mut plane[first..][..len]);
        let ambients = &mut self.ambients[first..][..len];
        let place = |row: usize, cell: usize| {
            ((4 * column - 4 + cell / 4) as i32, (64 * nth + 4 * row + cell % 4) as i32)
        };
        let ambient_at = |place: Place| pockets.at(place).map_or(ROOM, |pocket| pocket.ambient);
        if gas == [u64::MAX; 4] {
            let ambient = ambient_at(place(0, 0));
            ambients.fill(ambient);
            excesses.iter_mut().zip(sums).for_each(|(excess, sum)| *excess = *sum / 16 - ambient);
        } else {
            excesses.fill(0);
            ambients.fill(ROOM);
            let mut known = None;
            for row in (0..len).take_while(|_| gas != [0; 4]) {
                let (all, room) = (of_tile(&gas, 4 * row), self.rooms[first + row]);
                // Tiles that touch are in the same room of pockets.
                known = known.filter(|_| self.tracks[1][first + row] != 0);
                let Some(cell) = ones((all & room).into()).next() else { continue };
                ambients[row] = *known.get_or_insert_with(|| ambient_at(place(row, cell)));
                let cut_off = ones((all & !room).into()).map(|cell| place(row, cell));
                let sum = sums[row]
                    - cut_off.map(|(x, y)| warmth_at(grid, grid.index(x, y))).sum::<i32>();
                excesses[row] = (sum - ambients[row] * (all & room).count_ones() as i32) / 16;
            }
        }
        for (row, (load, excess)) in self.loads[first..][..len].iter_mut().zip(excesses).enumerate()
        {
            *load = u8::from((fumes >> (4 * row) & 15 != 0) | (excess.abs() > KELVIN / 2));
        }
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
                    let index = grid.index(x, place.1);
                    let spare = grid.words[index] as u16;
                    if grid.kind(index).role != Role::Fan || spare & STOPPED != 0 {
                        continue;
                    }
                    let angle = Angle(((u32::from(spare & LOW) << 16) / 360) as u16);
                    for (axis, part) in [angle.cos(), angle.sin()].into_iter().enumerate() {
                        self.pull(tile, axis, part.to_bits() * FAN / (1 << 16), 1);
                    }
                }
            }
        }
    }
}
