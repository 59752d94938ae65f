//! The sand's state as a stream. A part that a world has never used is left out, so that it
//! cannot change the hash, in any build.

use super::cell::{Cell, SPARE, heat_of};
use super::clipboard::Clipboard;
use super::elements::ElementId;
use super::grid::Grid;
use super::tag::Tag;
use super::version::{Rulebook, Rules};
use super::{Gravity, Simulation, gravity};
use crate::math::Vec2;
use crate::seats::SeatId;
use crate::state::{Sink, Source};
use crate::{Error, Size};

/// The bits of the byte that says which optional parts follow.
const CLIPBOARD: u8 = 1;
const BODIES: u8 = 2;
/// The air that rules 1 has left covered. Its recordings have hashes without it, so only a
/// snapshot has this part and this bit.
const COVERS: u8 = 4;
#[cfg(feature = "flow")]
const FLOW: u8 = 8;
/// The clipboards of other seats than the first.
const COPIES: u8 = if cfg!(feature = "alloc") { 16 } else { 0 };

/// The bits of a cell's byte of marks.
const HAS_RESIDUE: u8 = 1;
const HAS_COLOR: u8 = 2;

/// A column is the ids of its elements, then for each cell its heat times 4096 plus its spare. If
/// the version has marks, a flag says whether any cell has one. Each cell's marks follow if so,
/// with its colour if it has one.
fn write_column<V: Rules>(
    sink: &mut Sink<'_>,
    version: &V,
    (tags, words): (&[V::Tag], &[u32]),
    colors: &[u8],
) {
    tags.iter().for_each(|&tag| sink.put(version.kind(tag).element.0));
    words.iter().for_each(|&word| sink.put(word));
    if V::Tag::MARKS == 0 {
        return;
    }
    let is_marked = tags.iter().fold(0, |all, tag| all | tag.only(V::Tag::MARKS)) != 0;
    sink.put(is_marked);
    for (row, tag) in tags.iter().enumerate().take_while(|_| is_marked) {
        let bit = |mark: u32, bit: u8| if tag.has(mark) { bit } else { 0 };
        sink.put(bit(V::Tag::RESIDUE, HAS_RESIDUE) | bit(V::Tag::COLORED, HAS_COLOR));
        if tag.has(V::Tag::COLORED) {
            sink.put(colors[row]);
        }
    }
}

fn read_column<V: Rules>(
    source: &mut Source<'_>,
    version: &V,
    (tags, words): (&mut [V::Tag], &mut [u32]),
    set_color: &mut dyn FnMut(usize, u8) -> Result<(), Error>,
) -> Result<(), Error> {
    let elements = version.elements();
    for tag in &mut *tags {
        let id = source.checked("element", |&id| usize::from(id) < elements.rows.len())?;
        *tag = version.tag(ElementId(id));
    }
    for (tag, word) in tags.iter_mut().zip(&mut *words) {
        let plain = elements.cell(version.kind(*tag).element);
        let cell = |word: u32| Cell { heat: heat_of(word), spare: (word & SPARE) as u16, ..plain };
        *word = source.checked("cell", |&word| elements.is_possible(cell(word)))?;
        *tag = version.pack(cell(*word));
    }
    if V::Tag::MARKS == 0 || !source.get::<bool>()? {
        return Ok(());
    }
    for (row, (tag, &word)) in tags.iter_mut().zip(&*words).enumerate() {
        let cell = |marks: u8| Cell {
            has_residue: marks & HAS_RESIDUE != 0,
            color: (marks & HAS_COLOR != 0).then_some(0),
            ..version.unpack(*tag, word, || 0)
        };
        let is_possible = |&marks: &u8| {
            marks & !(HAS_RESIDUE | HAS_COLOR) == 0 && elements.is_possible(cell(marks))
        };
        *tag = version.pack(cell(source.checked("cell", is_possible)?));
        if tag.has(V::Tag::COLORED) {
            set_color(row, source.get()?)?;
        }
    }
    Ok(())
}

impl<V: Rulebook> Simulation<'_, V> {
    pub(super) fn write(&self, sink: &mut Sink<'_>) {
        let (grid, version, clipboards) = (&self.grid, &self.grid.version, &self.clipboards);
        sink.part("definitions of elements");
        version.save(sink);
        sink.part("gravity");
        sink.put(self.gravity.vector);
        sink.part("energy ledger");
        sink.put(self.ledger);
        sink.part("count of random strokes");
        sink.put(self.scatters);
        sink.part("cells, with their speeds, ages and colours");
        for column in (0..grid.size.width).map(|x| grid.column(x)) {
            let colors = grid.colors.get(column.clone()).unwrap_or_default();
            write_column(sink, version, (&grid.tags[column.clone()], &grid.words[column]), colors);
        }
        let is_covered = |&index: &usize| grid.tags[index].bare() == Tag::COVERED;
        let mut covers = 0;
        if V::LEAVES_COVERS {
            sink.unhashed(|_| covers = grid.indices().filter(is_covered).count() as u32);
        }
        let bit = |bit: u8, is_set: bool| if is_set { bit } else { 0 };
        let first = clipboards.get(SeatId::FIRST).filter(|first| first.size.area() > 0);
        let parts = bit(CLIPBOARD, first.is_some())
            | bit(COPIES, !clipboards.others().is_empty())
            | bit(COVERS, covers > 0);
        #[cfg(feature = "workshop")]
        let parts = parts | bit(BODIES, self.bodies.used);
        #[cfg(feature = "flow")]
        let flow = self.flow.as_ref().filter(|flow| self.flows() && flow.has_state());
        #[cfg(feature = "flow")]
        let parts = parts | bit(FLOW, flow.is_some());
        sink.part("");
        sink.put(parts);
        let put_clipboard = |sink: &mut Sink<'_>, clipboard: &Clipboard<'_, V::Tag>| {
            let Clipboard { size, tags, words, colors } = clipboard;
            sink.put([size.width, size.height]);
            write_column(sink, version, (&tags[..size.area()], &words[..size.area()]), colors);
        };
        sink.part("clipboards");
        first.into_iter().for_each(|first| put_clipboard(sink, first));
        if !clipboards.others().is_empty() {
            clipboards.save_others(sink, put_clipboard);
        }
        if parts & COVERS != 0 {
            sink.put(covers);
            for (x, y) in grid.indices().filter(is_covered).map(|index| grid.place(index)) {
                sink.put([x, y]);
            }
        }
        sink.part("flow of liquids");
        #[cfg(feature = "flow")]
        if let Some(flow) = flow {
            flow.save(grid, sink);
        }
        #[cfg(feature = "air")]
        self.air.iter().for_each(|air| air.save(grid, sink));
        sink.part("pieces");
        #[cfg(feature = "pieces")]
        self.solids.iter().for_each(|solids| solids.save(sink));
        #[cfg(feature = "workshop")]
        if parts & BODIES != 0 {
            self.bodies.rig.save(sink);
        }
    }

    pub(super) fn read(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        self.grid.version.load(source)?;
        let is_gravity =
            |g: &Vec2| [g.x, g.y].iter().all(|part| part.unsigned_abs() <= gravity::STRONGEST);
        self.gravity = Gravity::new(source.checked("gravity", is_gravity)?);
        (self.ledger, self.scatters) = (source.get()?, source.get()?);
        self.read_grid(source)?;
        #[cfg(feature = "rules-2")]
        if V::HAS_CIRCUITS {
            self.circuits.survey_all(&self.grid);
        }
        let known = CLIPBOARD | COPIES | BODIES | if V::LEAVES_COVERS { COVERS } else { 0 };
        #[cfg(feature = "flow")]
        let known = known | if self.flows() { FLOW } else { 0 };
        let parts: u8 = source.checked("part", |&parts| parts & !known == 0)?;
        if let Some(first) =
            self.clipboards.get_mut(SeatId::FIRST).filter(|_| parts & CLIPBOARD != 0)
        {
            read_clipboard(source, &mut self.grid, first)?;
        }
        #[cfg(feature = "alloc")]
        if parts & COPIES != 0 {
            self.clipboards.load_others(source, |source| {
                let mut clipboard = Clipboard::new(&mut crate::Storage::heap())?;
                read_clipboard(source, &mut self.grid, &mut clipboard).map(|()| clipboard)
            })?;
        }
        if parts & COVERS != 0 {
            self.read_covers(source)?;
        }
        #[cfg(feature = "flow")]
        if let Some(flow) = self.flow.as_mut().filter(|_| parts & FLOW != 0) {
            flow.load(&self.grid, source)?;
        }
        #[cfg(feature = "air")]
        if let Some(air) = self.air.as_mut().filter(|_| V::HAS_HEAVY_PASSES) {
            air.load(&mut self.grid.lend(), source)?;
        }
        #[cfg(feature = "pieces")]
        if let Some(solids) = self.solids.as_mut().filter(|_| V::HAS_HEAVY_PASSES) {
            solids.load(&self.grid.lend(), source)?;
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

    fn read_grid(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        let (len, grid) = (self.grid.tags.len(), &mut self.grid);
        for x in 0..grid.size.width {
            let column = grid.column(x);
            let cells = (&mut grid.tags[column.clone()], &mut grid.words[column.clone()]);
            read_column(source, &grid.version, cells, &mut |row, color| {
                grid.has_colors = true;
                grid.colors
                    .grow_to(len, "coloured cells")
                    .map(|()| grid.colors[column.start + row] = color)
            })?;
        }
        Ok(())
    }

    fn read_covers(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        let grid = &mut self.grid;
        for _ in 0..source.get::<u32>()? {
            let is_air =
                |&[x, y]: &[i32; 2]| grid.find(x, y).is_some_and(|at| grid.tags[at] == Tag::AIR);
            let [x, y] = source.checked("covered cell", is_air)?;
            let index = grid.index(x, y);
            grid.tags[index] = Tag::COVERED;
        }
        Ok(())
    }
}

fn read_clipboard<V: Rulebook>(
    source: &mut Source<'_>,
    grid: &mut Grid<'_, V>,
    clipboard: &mut Clipboard<'_, V::Tag>,
) -> Result<(), Error> {
    let fits = |&[width, height]: &[u32; 2]| {
        (1..=grid.size.width).contains(&width) && (1..=grid.size.height).contains(&height)
    };
    let [width, height] = source.checked("copy", fits)?;
    clipboard.resize(Size::new(width, height), false)?;
    let len = clipboard.size.area();
    let cells = (&mut clipboard.tags[..len], &mut clipboard.words[..len]);
    read_column(source, &grid.version, cells, &mut |slot, color| {
        // So that a paste cannot be refused halfway.
        grid.has_colors = true;
        grid.colors.grow_to(grid.tags.len(), "coloured cells")?;
        clipboard.colors.grow_to(len, "copied cells").map(|()| clipboard.colors[slot] = color)
    })
}
