//! The dungeon as a stream of values. What `load` accepts, no later tick or picture panics on.

use bytemuck::Pod;

use super::{Dungeon, Status};
use crate::Error;
use crate::state::{Logical, Sink, Source};
use crate::storage::List;

pub(super) fn save_list<T: Logical + Copy>(sink: &mut Sink<'_>, values: &[T]) {
    sink.put(values.len() as u32);
    values.iter().for_each(|&value| sink.put(value));
}

/// The list grows only as values arrive, so a false length takes no memory.
pub(super) fn load_list<T: Logical + Pod>(
    source: &mut Source<'_>,
    list: &mut List<'_, T>,
    what: &str,
    mut possible: impl FnMut(&T) -> bool,
) -> Result<(), Error> {
    (0..source.get::<u32>()?)
        .try_for_each(|_| list.push(source.checked("level", &mut possible)?, what))
}

impl Dungeon<'_> {
    pub(super) fn write(&self, sink: &mut Sink<'_>) {
        self.level.save(sink);
        self.entities.save(sink);
        sink.put(self.is_started());
        if self.is_started() {
            sink.put(self.status as u8);
            sink.put([self.floor as u16, self.since_end]);
            sink.put(self.player);
            self.grid.cells[..self.grid.size.area()].iter().for_each(|&cell| sink.put(cell));
        }
        // The wording of messages is no rule.
        sink.unhashed(|sink| self.log.save(sink));
    }

    pub(super) fn read(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        self.level.load(source)?;
        self.entities.load(source)?;
        if source.get()? {
            self.judge()
                .map_err(|fault| error!(Damaged, "the snapshot's level is unfit: {fault}"))?;
            self.reserve()?;
            let status: u8 =
                source.checked("status", |&status| usize::from(status) < Status::ALL.len())?;
            let floors = self.level.floors.len();
            self.floor =
                source.checked("floor", |&floor: &u16| usize::from(floor) < floors)?.into();
            (self.status, self.since_end) = (Status::ALL[usize::from(status)], source.get()?);
            self.player = source.get()?;
            self.grid.size = self.level.floors[self.floor].size();
            for cell in &mut self.grid.cells[..self.grid.size.area()] {
                *cell = source.get()?;
            }
        }
        self.log.load(source)
    }
}
