//! The sand's state as a stream. A part that a world has never used is left out, so that it
//! cannot change the hash, in any build.

use super::cell::{Cell, Heat, SPARE, SPARE_BITS, kind};
use super::{Element, Gravity, Sand, gravity};
use crate::math::Vec2;
use crate::state::{Sink, Source};
use crate::{Error, Size};

/// The bits of the byte that says which optional parts follow.
const CLIPBOARD: u8 = 1;
const BODIES: u8 = 2;

/// A column is the ids of its elements, then for each cell its heat times 4096 plus its spare.
fn write_column(sink: &mut Sink<'_>, tags: &[u8], words: &[u32]) {
    tags.iter().for_each(|&tag| sink.put(kind(tag).element as u8));
    words.iter().for_each(|&word| sink.put(word));
}

fn read_column(source: &mut Source<'_>, tags: &mut [u8], words: &mut [u32]) -> Result<(), Error> {
    for id in &mut *tags {
        *id = source.checked("element", |&id| usize::from(id) < Element::ALL.len())?;
    }
    for (tag, word) in tags.iter_mut().zip(words) {
        let element = Element::ALL[usize::from(*tag)];
        let cell = |word: u32| Cell {
            element,
            heat: (word >> SPARE_BITS) as Heat,
            spare: (word & SPARE) as u16,
        };
        (*tag, *word) = cell(source.checked("cell", |&word| cell(word).is_possible())?).pack();
    }
    Ok(())
}

impl Sand<'_> {
    pub(super) fn write(&self, sink: &mut Sink<'_>) {
        sink.put(self.gravity.vector);
        sink.put(self.ledger);
        sink.put(self.scatters);
        for column in (0..self.size().width).map(|x| self.grid.column(x)) {
            write_column(sink, &self.grid.tags[column.clone()], &self.grid.words[column]);
        }
        let copied = self.clipboard.size;
        let parts = if copied.area() > 0 { CLIPBOARD } else { 0 };
        #[cfg(feature = "workshop")]
        let parts = parts | if self.bodies.used { BODIES } else { 0 };
        sink.put(parts);
        if parts & CLIPBOARD != 0 {
            sink.put([copied.width, copied.height]);
            write_column(
                sink,
                &self.clipboard.tags[..copied.area()],
                &self.clipboard.words[..copied.area()],
            );
        }
        #[cfg(feature = "workshop")]
        if parts & BODIES != 0 {
            self.bodies.rig.save(sink);
        }
    }

    pub(super) fn read(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        let is_gravity =
            |g: &Vec2| [g.x, g.y].iter().all(|part| part.unsigned_abs() <= gravity::STRONGEST);
        self.gravity = Gravity::new(source.checked("gravity", is_gravity)?);
        (self.ledger, self.scatters) = (source.get()?, source.get()?);
        let world = self.size();
        for x in 0..world.width {
            let column = self.grid.column(x);
            read_column(source, &mut self.grid.tags[column.clone()], &mut self.grid.words[column])?;
        }
        let parts: u8 = source.checked("part", |&parts| parts & !(CLIPBOARD | BODIES) == 0)?;
        if parts & CLIPBOARD != 0 {
            let fits = |&[width, height]: &[u32; 2]| {
                (1..=world.width).contains(&width) && (1..=world.height).contains(&height)
            };
            let [width, height] = source.checked("copy", fits)?;
            self.clipboard.resize(Size::new(width, height))?;
            read_column(source, &mut self.clipboard.tags, &mut self.clipboard.words)?;
        }
        match parts & BODIES {
            0 => Ok(()),
            #[cfg(feature = "workshop")]
            _ => self.bodies.load(source),
            #[cfg(not(feature = "workshop"))]
            _ => Err(error!(
                Unsupported,
                "the snapshot has bodies, which need the `workshop` feature"
            )),
        }
    }
}
