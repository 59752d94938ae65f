//! Adds up the cells, the warmth and the gas of each pocket.

use super::super::cell::{SPARE_BITS, heat_of};
use super::super::grid::Grid;
use super::super::lanes::Lanes;
use super::super::pressure::ATMOSPHERE;
use super::super::tag::Tag;
use super::super::version::Version;
use super::amount::{counted, is_held, is_painted, is_sky, pressure_before};
use super::bits::Bits;
use super::pockets::{Gas, Paint, Pocket, Pockets};
use super::wind::Wind;
use super::{CELLFUL, ROOM, warmth};
use crate::Machine;

/// A pocket of so many cells with less gas in each than this pays only a part of what it owes: a
/// quarter, and the less the thinner it is.
const ROOMY: u32 = 64;
const THIN: i32 = CELLFUL * 15 / 16;

/// The amount that some cells with a sum of warmths have at one atmosphere, in 256ths.
fn capacity(volume: u32, warmth: i64) -> i64 {
    let mean = (warmth << 8) / i64::from(volume.max(1));
    i64::from(volume) * (i64::from(ROOM * CELLFUL) << 16) / mean.max(1)
}

impl Pockets<'_> {
    /// It also tells the wind how warm its tiles are.
    #[inline(never)]
    pub(super) fn tally<V: Version>(
        &mut self,
        grid: &Grid<'_, V>,
        bits: &Bits<'_>,
        wind: &mut Wind<'_>,
        _machine: &Machine<'_>,
    ) {
        with_lanes!(_machine, true, zero => {
            for x in bits.columns() {
                let (top, runs) = (grid.index(x, 0), self.column(x));
                measure(zero, grid, bits, x, &mut self.warmths);
                wind.add_warmths(x, &self.warmths);
                for run in &self.runs[runs] {
                    if let Some(pocket) = self.table[..self.len].get_mut(run.pocket as usize) {
                        pocket.add(&self.warmths[run.rows()], &grid.amounts[top..][run.rows()]);
                    }
                }
            }
        });
        self.table[..self.len].iter_mut().for_each(Pocket::weigh);
    }
}

/// The warmth of each cell of a column, or zero where there is no gas.
#[inline(always)]
fn measure<V: Version, L: Lanes>(
    zero: L,
    grid: &Grid<'_, V>,
    bits: &Bits<'_>,
    x: i32,
    warmths: &mut [i32],
) {
    let (kinds, places) = (grid.version.table().kinds, zero.of(|lane| 1 << lane));
    for (nth, (word, warmths)) in bits.column(x).iter().zip(warmths.chunks_mut(64)).enumerate() {
        if word.gas == 0 {
            warmths.fill(0);
            continue;
        }
        let top = grid.index(x, 0) + 64 * nth;
        if word.gas & !word.fumes == u64::MAX {
            let cells = warmths.iter_mut().zip(&grid.words[top..]);
            cells.for_each(|(own, &word)| *own = warmth(heat_of(word)).max(1));
            continue;
        }
        for row in (0..warmths.len()).step_by(L::LEN) {
            let has = |bits: u64| places.have((bits >> row) as i32);
            let mut heat =
                zero.load(&grid.words, top + row) >> SPARE_BITS & (u32::MAX >> SPARE_BITS) as i32;
            if (word.fumes >> row) as u8 != 0 {
                let ranks = zero.load(&grid.tags, top + row) >> V::Tag::RANK_SHIFT;
                let [low, high] =
                    ranks.look_up(has(word.fumes), |rank| kinds[rank as usize].plateaus);
                heat = has(word.fumes).select(heat.most(low).least(high), heat);
            }
            (((heat >> 4) + warmth(0)).most(zero + 1) & has(word.gas)).store(warmths, row);
        }
    }
}

impl Pocket {
    #[inline(always)]
    fn add(&mut self, warmths: &[i32], amounts: &[i16]) {
        let (warmth, volume) = warmths
            .iter()
            .fold((0, 0), |(sum, cells), &own| (sum + own, cells + u32::from(own != 0)));
        (self.warmth, self.volume) = (self.warmth + i64::from(warmth), self.volume + volume);
        if self.gas.is_sky != 0 {
            return;
        }
        let mut amount = 0;
        let (mut held, mut skies, mut debt, mut has_paint) = (0, 0, 0, false);
        for &place in amounts {
            amount += counted(place);
            (held, skies) = (held + u32::from(is_held(place)), skies + u32::from(is_sky(place)));
            (debt, has_paint) = (debt - counted(place).min(0), has_paint | is_painted(place));
        }
        (self.held, self.skies) = (self.held + held, self.skies + skies);
        (self.gas.amount, self.debt) =
            (self.gas.amount + i64::from(amount), self.debt + i64::from(debt));
        if has_paint {
            self.paint.add(warmths, amounts);
        }
    }

    /// Finds its gas, with what it has taken from the sky and what edits have given it.
    fn weigh(&mut self) {
        (self.capacity, self.room_volume) = (capacity(self.volume, self.warmth), self.volume);
        let kept = self.volume - self.paint.volume;
        let room = capacity(kept, self.warmth - self.paint.warmth);
        let mut amount = self.gas.amount;
        if self.skies > 0 {
            // Cells have moved since it was sky, so the number of those places says little.
            amount +=
                (room >> 8) * i64::from(kept.saturating_sub(self.held)) / i64::from(kept.max(1));
        }
        if self.paint.volume > 0 {
            let kept = if self.held + self.skies > 0 { i64::from(kept) } else { 0 };
            let own = ATMOSPHERE + Gas { amount, capacity: room, is_sky: 0, ..self.gas }.pressure();
            let sum = kept * i64::from(own) + self.paint.pressure;
            let pressure = sum.checked_div(kept + i64::from(self.paint.had_pressure));
            let made = if kept == 0 { amount } else { 0 };
            amount = made
                + (self.capacity >> 8) * pressure.unwrap_or(ATMOSPHERE.into())
                    / i64::from(ATMOSPHERE);
        }
        // Steam that was painted, or is left in a vented pot, never had all the gas that it takes.
        let (before, usual) = (amount + self.debt, i64::from(self.volume) * i64::from(THIN));
        if self.volume >= ROOMY && (0..usual).contains(&before) {
            amount = before - self.debt * before / usual / 4;
        }
        self.gas = Gas { amount, capacity: self.capacity, volume: self.volume, ..self.gas };
    }
}

impl Paint {
    #[inline(never)]
    fn add(&mut self, warmths: &[i32], amounts: &[i16]) {
        for (&warmth, &amount) in warmths.iter().zip(amounts) {
            if warmth != 0 && is_painted(amount) {
                let before = pressure_before(amount);
                (self.volume, self.warmth) = (self.volume + 1, self.warmth + i64::from(warmth));
                self.pressure += i64::from(before.unwrap_or(0));
                self.had_pressure += u32::from(before.is_some());
            }
        }
    }
}
