//! What a program asks of the cells: boxes, rays, and where anything has changed.

use core::ops::Range;
use core::str::FromStr;

use super::sleep::{REACH, runs, widened};
use super::{Element, ElementInfo, Sand};
use crate::text::Words;
use crate::{Cells, Error, Size, Vec2};

/// The cell that stopped a ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit<'w> {
    /// Its column and its row.
    pub cell: (i32, i32),
    /// What it is made of.
    pub element: ElementInfo<'w>,
    /// Where the ray enters it.
    pub place: Vec2,
}

impl Sand<'_> {
    /// The cells of a box that lie in the world, column by column.
    pub fn cells_in(
        &self,
        columns: Range<i32>,
        rows: Range<i32>,
    ) -> impl Iterator<Item = ((i32, i32), ElementInfo<'_>)> {
        let inside = |range: Range<i32>, side: u32| range.start.max(0)..range.end.min(side as i32);
        let rows = inside(rows, self.size().height);
        inside(columns, self.size().width)
            .flat_map(move |x| rows.clone().map(move |y| (x, y)))
            .filter_map(|(x, y)| Some(((x, y), self.element(x, y)?)))
    }

    /// The first cell on the way between two places whose element `stops` the ray. It goes from
    /// cell to cell through their sides, so it never slips between two that touch at a corner.
    pub fn ray(
        &self,
        from: Vec2,
        to: Vec2,
        stops: impl Fn(&ElementInfo<'_>) -> bool,
    ) -> Option<Hit<'_>> {
        let [start, end] = [from, to].map(|place| place.to_bits().map(i128::from));
        let along = [end[0] - start[0], end[1] - start[1]];
        let (mut cell, last) = (start.map(|bits| bits >> 16), end.map(|bits| bits >> 16));
        // The share of the way that is behind it, as a fraction.
        let mut share = (0, 1);
        loop {
            let (x, y) = (cell[0] as i32, cell[1] as i32);
            if let Some(element) = self.element(x, y).filter(&stops) {
                let at = |axis: usize| {
                    Cells::from_bits((start[axis] + along[axis] * share.0 / share.1) as i32)
                };
                return Some(Hit { cell: (x, y), element, place: Vec2::new(at(0), at(1)) });
            }
            let [across, down] = [0, 1].map(|axis| {
                let side = (cell[axis] + i128::from(along[axis] > 0)) << 16;
                (cell[axis] != last[axis]).then(|| ((side - start[axis]).abs(), along[axis].abs()))
            });
            let axis = match (across, down) {
                (Some(across), Some(down)) => usize::from(down.0 * across.1 < across.0 * down.1),
                (across, _) => usize::from(across.is_none()),
            };
            share = [across, down][axis]?;
            cell[axis] += along[axis].signum();
        }
    }

    /// The columns and rows of a box outside of which no cell has changed its element in the last
    /// tick, or by an edit since the tick before. It is generous by up to 10 columns, and by two
    /// bands of rows: a band is 32 rows, or more in a world of over a thousand.
    pub fn changed_region(&self) -> Option<(Range<i32>, Range<i32>)> {
        let (size, (sleep, stride)) =
            (self.size(), with_simulation!(self, sand => (&sand.grid.sleep, sand.grid.stride)));
        let (mut columns, mut bands) = (None::<Range<usize>>, 0);
        for (column, (&touched, &awake)) in sleep.touched.iter().zip(sleep.awake.iter()).enumerate()
        {
            if touched | awake != 0 {
                let reach = if touched == 0 { 0 } else { REACH };
                let near = column.saturating_sub(reach)..column + reach + 1;
                columns =
                    Some(columns.map_or(near.clone(), |all| {
                        all.start.min(near.start)..all.end.max(near.end)
                    }));
                bands |= widened(touched) | awake;
            }
        }
        let rows = runs(bands, sleep.band_bits, stride).reduce(|all, run| all.start..run.end)?;
        // The grid has a border of one cell.
        let inside = |range: Range<usize>, side: u32| {
            (range.start as i32 - 1).max(0)..(range.end as i32 - 1).min(side as i32)
        };
        Some((inside(columns?, size.width), inside(rows, size.height)))
    }
}

impl FromStr for Element {
    type Err = Error;

    /// Reads its word in scripts.
    fn from_str(word: &str) -> Result<Self, Error> {
        let mut words = Words::new(word, Size::new(0, 0));
        let element =
            words.choose("element", Self::ALL.iter().copied(), |element| element.name())?;
        words.finish().map(|()| element)
    }
}

impl AsRef<str> for Element {
    fn as_ref(&self) -> &str {
        self.name()
    }
}
