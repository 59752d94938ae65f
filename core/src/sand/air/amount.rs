//! The amount of gas at a place. It belongs to the place and stays when cells move, so that
//! pockets need no memory, and split and join exactly.
//!
//! A place that liquid has just overrun keeps its gas until the pocket is next spread. One where
//! steam has condensed owes gas, and has less than none.

use super::super::cell::Cell;
use super::super::elements::Matter;
use super::super::grid::Grid;
use super::super::pressure::ATMOSPHERE;
use super::super::tag::Tag;
use super::super::version::Rules;
use super::{ROOM, warmth_at};

/// The amount in a cell at one atmosphere and 20 °C.
pub const CELLFUL: i32 = 256;

/// The least amount. Below it are the numbers that stand for the sky and for paint.
const LEAST: i16 = -8192;

/// A place of the sky has this, and what reactions have made there in this tick. It needs no
/// amount, as it is at one atmosphere however warm.
pub const SKY: i16 = 2 * LEAST;

/// A place that an edit has filled with gas has less than this: the pressure that it had before,
/// in steps above the least number, or no step if it had no gas.
const PAINTED: i16 = 3 * LEAST;
const STEP: i32 = ATMOSPHERE / 128;

#[inline(always)]
pub fn is_sky(amount: i16) -> bool {
    (PAINTED..LEAST).contains(&amount)
}

#[inline(always)]
pub fn is_painted(amount: i16) -> bool {
    amount < PAINTED
}

/// Whether a place has gas of a closed pocket.
#[inline(always)]
pub fn is_held(amount: i16) -> bool {
    (amount >= LEAST) & (amount != 0)
}

/// What a place adds to the world's total.
#[inline(always)]
pub fn counted(amount: i16) -> i32 {
    let own = if amount >= LEAST { amount } else { amount.wrapping_sub(SKY) };
    if is_painted(amount) { 0 } else { own.into() }
}

/// The absolute pressure that a painted place had.
pub fn pressure_before(amount: i16) -> Option<i32> {
    (amount != i16::MIN).then(|| (i32::from(amount) - i32::from(i16::MIN)) * STEP)
}

/// Makes as much of a change as a place has room for, and returns how much that is.
pub fn add(amount: &mut i16, change: i32) -> i32 {
    let (least, most) = match *amount {
        ..PAINTED => return 0,
        PAINTED..LEAST => (PAINTED, LEAST - 1),
        _ => (LEAST, i16::MAX),
    };
    let change =
        change.clamp(i32::from(least) - i32::from(*amount), i32::from(most) - i32::from(*amount));
    *amount = (i32::from(*amount) + change) as i16;
    change
}

impl<V: Rules> Grid<'_, V> {
    /// All the gas that is not the sky's.
    pub fn gas(&self) -> i64 {
        self.amounts.iter().map(|&amount| i64::from(counted(amount))).sum()
    }

    /// Makes every place the sky's.
    pub(in super::super) fn open_to_sky(&mut self) {
        for x in 0..self.size.width {
            let column = self.column(x);
            self.amounts[column].fill(SKY);
        }
        self.gas_ledger[0] = 0;
    }

    /// Hands on the gas of a place that has no cell of it, as far as the other has room.
    pub fn move_gas(&mut self, from: usize, to: usize) {
        let amount = counted(core::mem::take(&mut self.amounts[from]));
        let left = amount - add(&mut self.amounts[to], amount);
        add(&mut self.amounts[from], left);
    }

    /// Accounts for a cell that is about to become a gas, or to stop being one.
    #[inline(never)]
    pub(in super::super) fn trade_gas(&mut self, index: usize, new: Cell) {
        let cellfuls = match self.tags[index].is_gas() {
            true => -i32::from(self.elements()[new.element].gas),
            false => i32::from(self.elements()[self.kind(index).element].gas),
        };
        add(&mut self.amounts[index], cellfuls * CELLFUL);
    }

    /// Makes a place ready for a cell of an edit, so that its pocket keeps its pressure.
    pub(in super::super) fn prime(&mut self, index: usize, new: Cell) {
        let (old, was_gas) = (self.amounts[index], self.tags[index].is_gas());
        let primed = match self.elements()[new.element].matter {
            Matter::Gas if was_gas && old < LEAST => old,
            Matter::Gas if was_gas && old > 0 => {
                let pressure =
                    i64::from(old) * i64::from(warmth_at(self, index) * (ATMOSPHERE / STEP));
                let steps = crate::math::div_round(pressure, (ROOM * CELLFUL).into());
                i16::MIN + steps.clamp(1, i64::from(-LEAST - 1)) as i16
            }
            Matter::Gas => i16::MIN,
            _ => 0,
        };
        self.gas_ledger[0] += i64::from(counted(primed) - counted(old));
        self.amounts[index] = primed;
    }
}
