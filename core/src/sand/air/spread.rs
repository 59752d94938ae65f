//! Spreads the gas of each pocket evenly over its cells. What a place had too much of starts a
//! wind there, so that a blast is a wave and a boiling pot puffs.

use super::super::grid::Grid;
use super::super::tag::Tag;
use super::super::version::Version;
use super::amount::{counted, is_held};
use super::pockets::{GROUP, Pockets};
use super::wind::Wind;
use super::{CELLFUL, Place, ROOM, SKY, warmth_at};

impl Pockets<'_> {
    #[inline(never)]
    pub(super) fn spread<V: Version>(&mut self, grid: &mut Grid<'_, V>, wind: &mut Wind<'_>) {
        for x in 0..grid.size.width as i32 {
            for run in self.column(x).map(|run| self.runs[run]) {
                let Some(pocket) = self.table[..self.len].get(run.pocket as usize) else {
                    continue;
                };
                let (gas, top) =
                    (self.table[pocket.links[GROUP] as usize].gas, (x, run.start.into()));
                let cells = grid.index(x, run.start.into())..grid.index(x, run.end().into());
                if gas.is_sky != 0 {
                    open(grid, cells, top, wind);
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

/// Makes some cells of a column the sky's.
#[inline(always)]
fn open<V: Version>(
    grid: &mut Grid<'_, V>,
    cells: core::ops::Range<usize>,
    (x, y): Place,
    wind: &mut Wind<'_>,
) {
    let is_stray = |amount: i16| (amount != 0) & (amount != SKY);
    if grid.amounts[cells.clone()].iter().fold(false, |any, &amount| any | is_stray(amount)) {
        for (index, y) in cells.clone().zip(y..) {
            let amount = grid.amounts[index];
            grid.gas_ledger -= i64::from(counted(amount));
            let excess = match is_held(amount) && grid.tags[index].is_gas() {
                true => i32::from(amount) * warmth_at(grid, index) / ROOM - CELLFUL,
                false => counted(amount).max(0),
            };
            if excess.abs() > CELLFUL / 2 {
                wind.puff((x, y), excess);
            }
        }
    }
    for (amount, tag) in grid.amounts[cells.clone()].iter_mut().zip(&grid.tags[cells]) {
        *amount = if tag.is_gas() { SKY } else { 0 };
    }
}

/// Shares an amount among the `own` cells of gas in a part of a column.
#[inline(always)]
fn fill<V: Version>(
    grid: &mut Grid<'_, V>,
    cells: core::ops::Range<usize>,
    (x, y): Place,
    amount: u32,
    own: u32,
    wind: &mut Wind<'_>,
) {
    let (tags, amounts) = (&grid.tags[cells.clone()], &mut grid.amounts[cells]);
    let (each, mut spare) = ((amount / own.max(1)) as i16, (amount % own.max(1)) as usize);
    let (sum, most) =
        amounts.iter().fold((0, 0), |(sum, most), &old| (sum + counted(old), most.max(old)));
    grid.gas_ledger += i64::from(amount) - i64::from(sum);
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
