//! Spreads the gas of each pocket evenly over its cells. What a place had too much of starts a
//! wind there, so that a blast is a wave and a boiling pot puffs.

use core::ops::Range;

use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::amount::{counted, is_held};
use super::bits::Bits;
use super::pockets::{GROUP, Pockets};
use super::wind::Wind;
use super::{CELLFUL, Place, ROOM, SKY, warmth_at};

impl Pockets<'_> {
    #[inline(always)]
    pub(super) fn spread<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        bits: &Bits<'_>,
        wind: &mut Wind<'_>,
    ) {
        for x in 0..grid.size.width as i32 {
            for run in self.column(x).map(|run| self.runs[run]) {
                let Some(pocket) = self.table[..self.len].get(run.pocket as usize) else {
                    continue;
                };
                let (gas, top) =
                    (self.table[pocket.links[GROUP] as usize].gas, (x, run.start.into()));
                let cells = grid.index(x, run.start.into())..grid.index(x, run.end().into());
                if gas.is_sky != 0 {
                    Bits::among(
                        run.rows(),
                        |nth| bits.column(x)[nth].stale,
                        |y| open(grid, (x, y as i32), wind),
                    );
                } else if gas.volume > 0 {
                    let pocket = &mut self.table[run.pocket as usize];
                    let own = grid.tags[cells.clone()]
                        .iter()
                        .map(|tag| u32::from(tag.is_gas()))
                        .sum::<u32>();
                    let amount = pocket.share * i64::from(own) / i64::from(pocket.volume.max(1));
                    (pocket.share, pocket.volume) = (pocket.share - amount, pocket.volume - own);
                    fill(
                        grid,
                        cells,
                        top,
                        amount.min(i64::from(own) * i64::from(i16::MAX)) as u32,
                        own,
                        wind,
                    );
                } else {
                    // It is hidden in a liquid or a powder, and the sky's needs no account.
                    grid.amounts[cells]
                        .iter_mut()
                        .for_each(|amount| *amount = counted(*amount) as i16);
                }
            }
        }
    }
}

/// Makes a place the sky's.
#[inline(always)]
fn open<V: Version>(grid: &mut Grid<'_, V>, place: Place, wind: &mut Wind<'_>) {
    let index = grid.index(place.0, place.1);
    let is_gas = grid.tags[index].is_gas();
    let amount = core::mem::replace(&mut grid.amounts[index], if is_gas { SKY } else { 0 });
    if counted(amount) == 0 {
        return;
    }
    grid.gas_ledger[0] -= i64::from(counted(amount));
    let excess = match is_held(amount) && is_gas {
        true => i32::from(amount) * warmth_at(grid, index) / ROOM - CELLFUL,
        false => counted(amount).max(0),
    };
    if excess.abs() > CELLFUL / 2 {
        wind.puff(place, excess);
    }
}

/// Shares an amount among the `own` cells of gas in a part of a column.
#[inline(always)]
fn fill<V: Version>(
    grid: &mut Grid<'_, V>,
    cells: Range<usize>,
    (x, y): Place,
    amount: u32,
    own: u32,
    wind: &mut Wind<'_>,
) {
    let (tags, amounts) = (&grid.tags[cells.clone()], &mut grid.amounts[cells]);
    let (each, mut spare) = ((amount / own.max(1)) as i16, (amount % own.max(1)) as usize);
    let (sum, most) =
        amounts.iter().fold((0, 0), |(sum, most), &old| (sum + counted(old), most.max(old)));
    grid.gas_ledger[0] += i64::from(amount) - i64::from(sum);
    let plenty = each.saturating_add(2 * CELLFUL as i16);
    for (&old, y) in amounts.iter().zip(y..).take_while(|_| most > plenty) {
        if old > plenty {
            wind.puff((x, y), (old - each).into());
        }
    }
    if own as usize == amounts.len() {
        amounts[spare..].fill(each);
        return amounts[..spare].fill(each.saturating_add(1));
    }
    for (amount, tag) in amounts.iter_mut().zip(tags) {
        let has_more = tag.is_gas() && spare > 0;
        spare -= usize::from(has_more);
        *amount = if tag.is_gas() { each + i16::from(has_more) } else { 0 };
    }
}
