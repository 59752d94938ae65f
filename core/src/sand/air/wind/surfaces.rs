//! Air that blows along a surface trades heat with it far faster than still air does.

use super::super::super::cell::{Cell, Heat, celsius};
use super::super::super::grid::Grid;
use super::super::super::tag::Tag;
use super::super::super::version::Version;
use super::super::STEPS;
use super::super::bits::{Bits, ones};
use super::{ONE, Wind};

/// Each column has its turn in one of so many ticks.
const PERIOD: i32 = 4;

/// The conductivity of a wind of a cell a tick, which is the most. It grows with the root of the
/// speed, as a real one does. A poorer surface keeps its own.
const CONDUCTIVITY: i32 = 64;

/// What is hotter is left to cool as in still air, or a fire's own draught would put it out.
const SMOULDERING: Heat = celsius(100);

impl Wind<'_> {
    #[inline(never)]
    pub fn scour<V: Version>(&self, grid: &mut Grid<'_, V>, bits: &Bits<'_>, now: u64) {
        let first = (now % PERIOD as u64) as usize;
        for x in bits.columns().skip(first).step_by(PERIOD as usize).take_while(|_| !self.is_calm) {
            for (nth, word) in bits.column(x).iter().enumerate() {
                let open = STEPS.iter().fold(!0, |all, (dx, dy)| {
                    all & bits.shifted(x + dx, nth, *dy, |word| word.open)
                });
                for y in ones(word.gas & !word.fumes & !open).map(|bit| (64 * nth + bit) as i32) {
                    let ([along, across], air) = (self.at((x, y)), grid.index(x, y));
                    let most =
                        ((along.abs() + across.abs()).min(ONE) * ONE).isqrt() * CONDUCTIVITY / ONE;
                    for surface in grid.around(air).into_iter().take_while(|_| most > 0) {
                        if grid.tags[air].rank() == 0 && !grid.tags[surface].is_gas() {
                            exchange(grid, [air, surface], most, (x ^ y) & 1 != 0);
                        }
                    }
                }
            }
        }
    }
}

/// As with three neighbours, in each of the ticks since the last turn.
#[inline(always)]
fn exchange<V: Version>(grid: &mut Grid<'_, V>, cells: [usize; 2], most: i32, coin: bool) {
    let [air, surface] = cells.map(|index| grid.kind(index).temperature(grid.words[index]));
    let conductivity = most.min(grid.kind(cells[1]).conductivity.into());
    let flow: Heat = (surface - air) * conductivity / (4096 / (3 * PERIOD));
    let flow = if flow > 0 && surface > SMOULDERING { 0 } else { flow };
    for (index, gain) in cells.into_iter().zip([flow, -flow]).take_while(|_| flow != 0) {
        let cell = grid.get(index);
        grid.turn(index, grid.elements().settled(Cell { heat: cell.heat + gain, ..cell }, coin));
    }
}
