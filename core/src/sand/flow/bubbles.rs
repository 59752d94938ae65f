//! Small bubbles under the air. They float along as cells do, and their gas, which otherwise
//! belongs to the place, rides in their spare bits meanwhile.

use super::super::air::{CELLFUL, Pockets, add};
use super::super::cell::SPARE;
use super::super::tag::Tag;
use super::super::version::Version;
use super::cells::Cells;
use super::sweep::Sieve;

/// A larger pocket has a node of its own, and is a [cushion](super::cushions).
const LARGEST: u32 = 4;

impl<V: Version> Cells<'_, '_, V> {
    /// Sets afloat the bubbles of air that hold any gas. Those that hold none are squeezed out.
    #[inline(never)]
    pub fn board(&mut self, pockets: &Pockets<'_>) {
        for place in pockets.bubbles(LARGEST) {
            let index = self.index(place);
            if self.tags[index].is_gas() && i32::from(self.amounts[index]) > CELLFUL / 2 {
                self.enclose(place);
            }
        }
        self.each_bubble(|word, amount| {
            let gas = (*amount).clamp(0, SPARE as i16);
            (*word, *amount) = (*word | gas as u32, *amount - gas);
            0
        });
    }

    /// Returns the gas that there was no room for.
    #[inline(never)]
    pub fn unload(&mut self) -> i64 {
        self.each_bubble(|word, amount| {
            let gas = (*word & SPARE) as i32;
            *word &= !SPARE;
            gas - add(amount, gas)
        })
    }

    /// Flames need their spare bits, and leave their gas behind.
    #[inline(always)]
    fn each_bubble(&mut self, visit: impl Fn(&mut u32, &mut i16) -> i32) -> i64 {
        let mut sum = 0;
        self.sweep(Sieve::Bubble, |cells, index, _| {
            let element = cells.version.kind(cells.tags[index]).element;
            if cells.version.elements()[element].life == 0 {
                sum += i64::from(visit(&mut cells.words[index], &mut cells.amounts[index]));
            }
        });
        sum
    }
}
