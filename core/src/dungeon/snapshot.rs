//! The dungeon as a stream of values. What `load` accepts, no later tick or picture panics on.

use super::{Dungeon, Status};
use crate::Error;
use crate::state::{Sink, Source};

impl Dungeon<'_> {
    pub(super) fn write(&self, sink: &mut Sink<'_>) {
        sink.part("level");
        self.level.save(sink);
        sink.part("entities");
        self.entities.save(sink);
        sink.part("progress");
        sink.put(self.is_started());
        if self.is_started() {
            sink.put(self.status as u8);
            sink.put([self.floor as u16, self.since_end]);
            sink.put(self.player);
            sink.part("terrain");
            self.grid.cells[..self.grid.size.area()].iter().for_each(|&cell| sink.put(cell));
        }
        if self.has_newer_rules() {
            sink.part("level");
            sink.put(self.level.seed);
            sink.part("pack");
            sink.put([self.pack, self.brought]);
            sink.part("ground");
            self.grounds().iter().for_each(|&ground| sink.put(ground));
        }
        // The wording of messages is no rule.
        sink.unhashed(|sink| self.log.save(sink));
    }

    pub(super) fn read(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        self.level.load(source, self.has_newer_rules())?;
        self.entities.load(source)?;
        if source.get()? {
            self.judge()
                .map_err(|fault| error!(Damaged, "the snapshot's level is unfit: {fault}"))?;
            self.reserve()?;
            self.status = source.one_of("status", &Status::ALL)?;
            let floors = self.level.floors.len();
            self.floor =
                source.checked("floor", |&floor: &u16| usize::from(floor) < floors)?.into();
            (self.since_end, self.player) = (source.get()?, source.get()?);
            self.grid.size = self.level.floors[self.floor].size();
            for cell in &mut self.grid.cells[..self.grid.size.area()] {
                *cell = source.get()?;
            }
        }
        if self.has_newer_rules() {
            (self.level.seed, [self.pack, self.brought]) = (source.get()?, source.get()?);
            for ground in &mut self.ground[..self.grid.size.area()] {
                *ground = source.get()?;
                self.has_fire |= ground.flame > 0;
            }
        }
        self.log.load(source)
    }
}
