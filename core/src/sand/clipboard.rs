//! The region that `copy` holds, column by column.

use super::cell::Cell;
use super::elements::ElementId;
use super::grid::{Grid, colored};
use super::tag::{MOVING, Tag};
use super::version::Rules;
use super::{Point, Shape};
use crate::seats::{SeatId, Seats};
use crate::storage::{Buffer, words_for};
use crate::{Capacity, Error, Size, Storage};

pub(super) struct Clipboard<'a, T> {
    pub size: Size,
    pub tags: Buffer<'a, T>,
    pub words: Buffer<'a, u32>,
    /// As long as the others if the grid has room for colours.
    pub colors: Buffer<'a, u8>,
}

impl<'a, T: Tag> Clipboard<'a, T> {
    pub const fn storage_words(capacity: &Capacity) -> usize {
        let cells = capacity.copied_cells;
        words_for::<T>(cells)
            + words_for::<u32>(cells)
            + words_for::<u8>(colored::<T>(cells, capacity))
    }

    pub fn new(storage: &mut Storage<'a>) -> Result<Self, Error> {
        let (cells, capacity) = (storage.capacity().copied_cells, storage.capacity());
        Ok(Self {
            size: Size::default(),
            tags: storage.take(cells)?,
            words: storage.take(cells)?,
            colors: storage.take(colored::<T>(cells, &capacity))?,
        })
    }

    pub fn resize(&mut self, size: Size, has_colors: bool) -> Result<(), Error> {
        self.tags.grow_to(size.area(), "copied cells")?;
        self.words.grow_to(size.area(), "copied cells")?;
        self.colors.grow_to(if has_colors { size.area() } else { 0 }, "copied cells")?;
        self.size = size;
        Ok(())
    }

    /// Takes in a rectangle, with its cells at rest.
    fn copy<V: Rules<Tag = T>>(&mut self, grid: &Grid<'_, V>, region: Shape) -> Result<(), Error> {
        let spans = || region.spans(grid.size);
        let size = Size::new(
            spans().count() as u32,
            spans().next().map_or(0, |(_, rows)| rows.len() as u32),
        );
        if size.area() == 0 {
            let world = grid.size;
            return Err(error!(Invalid, "there is nothing to copy there: the world is {world}"));
        }
        self.resize(size, grid.has_colors)?;
        let indices = spans().flat_map(|(x, rows)| rows.map(move |y| grid.index(x, y)));
        for (slot, index) in indices.enumerate() {
            let cell = grid.get(index);
            let cell =
                Cell { spare: if grid.tags[index].has(MOVING) { 0 } else { cell.spare }, ..cell };
            (self.tags[slot], self.words[slot]) = (grid.version.pack(cell), cell.word());
            cell.color.into_iter().for_each(|color| self.colors[slot] = color);
        }
        Ok(())
    }

    /// The air in a copy leaves the world as it is.
    fn paste<V: Rules<Tag = T>>(&self, grid: &mut Grid<'_, V>, corner: Point) {
        for (x, rows) in Shape::Rect(corner, self.size).spans(grid.size) {
            for y in rows {
                let slot =
                    (x - corner.x) as usize * self.size.height as usize + (y - corner.y) as usize;
                let cell =
                    grid.version.unpack(self.tags[slot], self.words[slot], || self.colors[slot]);
                if cell.element != ElementId::AIR {
                    grid.paint(grid.index(x, y), cell);
                }
            }
        }
    }
}

/// The first seat always has one, in the world's storage. Another gets its own when it copies.
impl<T: Tag> Seats<Clipboard<'_, T>> {
    /// The size of what a seat would paste.
    pub fn copied(&self, seat: SeatId) -> Size {
        self.get(seat).map(|clipboard| clipboard.size).unwrap_or_default()
    }

    pub fn copy<V: Rules<Tag = T>>(
        &mut self,
        grid: &Grid<'_, V>,
        region: Shape,
        seat: SeatId,
    ) -> Result<(), Error> {
        #[cfg(feature = "alloc")]
        if self.get(seat).is_none() {
            let mut clipboard = Clipboard::new(&mut Storage::heap())?;
            return clipboard.copy(grid, region).map(|()| self.set(seat, Some(clipboard)));
        }
        self.get_mut(seat).map_or(Ok(()), |clipboard| clipboard.copy(grid, region))
    }

    pub fn paste<V: Rules<Tag = T>>(
        &self,
        grid: &mut Grid<'_, V>,
        corner: Point,
        seat: SeatId,
    ) -> Result<(), Error> {
        let clipboard = self.get(seat).filter(|clipboard| clipboard.size.area() > 0);
        clipboard
            .map(|clipboard| clipboard.paste(grid, corner))
            .ok_or_else(|| error!(Invalid, "there is nothing to paste: `copy` comes first"))
    }
}
