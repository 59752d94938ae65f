//! The air's state as a stream: the gas ledger, the amounts column by column, and then the wind and
//! the strains if there are any. Amounts are given as stretches of equal ones, each with its length.

use super::super::grid::Grid;
use super::super::version::{Rules, Version};
use super::Air;
use super::loads::ENDURANCE;
use crate::state::{Sink, Source};
use crate::{Error, Machine};

/// No ledger comes near this, and sums with it fit.
const MAX_LEDGER: u64 = 1 << 62;

impl Air<'_> {
    pub fn save<V: Rules>(&self, grid: &Grid<'_, V>, sink: &mut Sink<'_>) {
        sink.part("amounts of gas");
        sink.put(grid.gas_ledger[0]);
        for x in 0..grid.size.width {
            for stretch in grid.amounts[grid.column(x)].chunk_by(|a, b| a == b) {
                sink.put([stretch.len() as i16, stretch[0]]);
            }
        }
        sink.part("wind");
        self.wind.save(sink);
        sink.part("strain on walls");
        let has_strains = self.strains.counts.iter().any(|&count| count != 0);
        sink.put(has_strains);
        self.strains.counts.iter().take_while(|_| has_strains).for_each(|&count| sink.put(count));
    }

    pub fn load<V: Version>(
        &mut self,
        grid: &mut Grid<'_, V>,
        source: &mut Source<'_>,
    ) -> Result<(), Error> {
        grid.gas_ledger[0] =
            source.checked("ledger", |ledger: &i64| ledger.unsigned_abs() < MAX_LEDGER)?;
        for x in 0..grid.size.width {
            let mut rest = grid.column(x);
            while !rest.is_empty() {
                let fits = |&[len, _]: &[i16; 2]| len > 0 && len as usize <= rest.len();
                let [len, amount] = source.checked("stretch of gas", fits)?;
                grid.amounts[rest.start..][..len as usize].fill(amount);
                rest.start += len as usize;
            }
        }
        self.wind.load(source)?;
        self.strains.are_any = source.get()?;
        for count in self.strains.counts.iter_mut().take_while(|_| self.strains.are_any) {
            *count = source.checked("strain", |&count| count <= ENDURANCE)?;
        }
        // So that pressures can be read before the next tick.
        self.survey(grid, &|_, _| {}, &Machine::SERIAL);
        self.pockets.share_out();
        Ok(())
    }
}
