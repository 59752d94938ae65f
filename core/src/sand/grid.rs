//! The cells of a world, column by column, inside a ring of border cells.
//!
//! Columns are contiguous because things mostly fall: a fall stays in one cache line, and a
//! stripe of columns is one slice that a thread can own.

use core::ops::Range;

use super::Point;
use super::cell::Cell;
use super::elements::{ElementId, Elements};
use super::sleep::Sleep;
use super::table::Kind;
use super::tag::{ACTED, Tag};
use super::version::{Rulebook, Rules};
use crate::storage::{Buffer, words_for};
use crate::{Capacity, Error, Size, Storage};

/// Cells after the last column, so that a vector can be loaded from anywhere in it.
const TAIL: usize = 64;

/// The tag is a parameter of its own, or a world could not stand in for one with a shorter lifetime.
pub(crate) struct Grid<'a, V: Rules, T = <V as Rules>::Tag> {
    pub version: V,
    pub size: Size,
    /// The distance between columns: the height and two border cells.
    pub stride: usize,
    pub tags: Buffer<'a, T>,
    pub words: Buffer<'a, u32>,
    /// Means something only where a tag says so, and may be empty until one does.
    pub colors: Buffer<'a, u8>,
    /// Whether any cell has ever had a colour. It only saves work.
    pub has_colors: bool,
    /// The [gas](super::air) at each place. It is empty in a world without the air.
    #[cfg(feature = "air")]
    pub amounts: Buffer<'a, i16>,
    /// With those, one number: the gas that the sky and edits have added.
    #[cfg(feature = "air")]
    pub gas_ledger: Buffer<'a, i64>,
    /// For each column, where a solid has come or gone since the [pieces](super::pieces) last looked.
    /// It is empty in a world without them.
    #[cfg(feature = "pieces")]
    pub reshaped: Buffer<'a, super::sleep::Bands>,
    pub sleep: Sleep<'a>,
}

pub(super) const fn len(size: Size) -> usize {
    (size.width as usize + 2) * (size.height as usize + 2) + TAIL
}

/// How many of some cells borrowed storage keeps a colour for.
pub(super) const fn colored<T: Tag>(cells: usize, capacity: &Capacity) -> usize {
    if T::COLORED != 0 && capacity.cell_colors { cells } else { 0 }
}

/// Swaps the colours of two cells with these tags, if either has one.
#[inline(always)]
pub(super) fn swap_colors<T: Tag>(colors: &mut [u8], [a, b]: [usize; 2], tags: [T; 2]) {
    if tags[0].with(tags[1].into()).has(T::COLORED) {
        colors.swap(a, b);
    }
}

impl<R: Rulebook> Grid<'_, R> {
    /// The same cells, for the passes to work on.
    #[inline(always)]
    pub fn lend(&mut self) -> Grid<'_, R::Lent<'_>> {
        Grid {
            version: self.version.lend(),
            size: self.size,
            stride: self.stride,
            tags: Buffer::Borrowed(&mut self.tags),
            words: Buffer::Borrowed(&mut self.words),
            colors: Buffer::Borrowed(&mut self.colors),
            has_colors: self.has_colors,
            #[cfg(feature = "air")]
            amounts: Buffer::Borrowed(&mut self.amounts),
            #[cfg(feature = "air")]
            gas_ledger: Buffer::Borrowed(&mut self.gas_ledger),
            #[cfg(feature = "pieces")]
            reshaped: Buffer::Borrowed(&mut self.reshaped),
            sleep: Sleep {
                band_bits: self.sleep.band_bits,
                touched: Buffer::Borrowed(&mut self.sleep.touched),
                awake: Buffer::Borrowed(&mut self.sleep.awake),
            },
        }
    }
}

impl<'a, V: Rules> Grid<'a, V> {
    pub const fn storage_words(size: Size, capacity: &Capacity) -> usize {
        words_for::<V::Tag>(len(size))
            + words_for::<u32>(len(size))
            + words_for::<u8>(colored::<V::Tag>(len(size), capacity))
            + Sleep::storage_words(size)
    }

    pub fn new(version: V, size: Size, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let mut grid = Self {
            version,
            size,
            stride: size.height as usize + 2,
            tags: storage.take(len(size))?,
            words: storage.take(len(size))?,
            colors: storage.take(colored::<V::Tag>(len(size), &storage.capacity()))?,
            has_colors: false,
            #[cfg(feature = "air")]
            amounts: Buffer::Borrowed(&mut []),
            #[cfg(feature = "air")]
            gas_ledger: Buffer::Borrowed(&mut []),
            #[cfg(feature = "pieces")]
            reshaped: Buffer::Borrowed(&mut []),
            sleep: Sleep::new(size, storage)?,
        };
        grid.clear();
        Ok(grid)
    }

    /// Makes sure that cells can have colours of their own.
    pub fn reserve_colors(&mut self) -> Result<(), Error> {
        self.colors.grow_to(self.tags.len(), "coloured cells")?;
        self.has_colors = true;
        Ok(())
    }

    /// Fills the world with air.
    pub fn clear(&mut self) {
        let air = self.elements().cell(ElementId::AIR);
        self.words.fill(air.word());
        self.tags.fill(Tag::BORDER);
        for x in 0..self.size.width {
            let column = self.column(x);
            self.tags[column].fill(Tag::AIR);
        }
        #[cfg(feature = "air")]
        if self.has_air() {
            self.open_to_sky();
        }
        self.sleep.touch_all();
    }

    #[inline(always)]
    pub fn elements(&self) -> Elements<'_> {
        self.version.elements()
    }

    /// The index of a cell, from -1 to the size on each axis.
    #[inline]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (x + 1) as usize * self.stride + (y + 1) as usize
    }

    /// The index of a cell, if it is in the world.
    #[inline]
    pub fn find(&self, x: i32, y: i32) -> Option<usize> {
        ((x as u32) < self.size.width && (y as u32) < self.size.height).then(|| self.index(x, y))
    }

    /// The index of a cell that a command names, which has to be in the world.
    #[inline]
    pub fn inside(&self, at: Point) -> Result<usize, Error> {
        let outside =
            || error!(Invalid, "the cell {at} is outside the world, which is {}", self.size);
        self.find(at.x, at.y).ok_or_else(outside)
    }

    /// The place of an index.
    #[inline]
    pub fn place(&self, index: usize) -> (i32, i32) {
        ((index / self.stride) as i32 - 1, (index % self.stride) as i32 - 1)
    }

    /// What the draws of a cell are keyed by.
    #[inline]
    pub fn key(&self, index: usize) -> u32 {
        V::key(index, || self.place(index))
    }

    /// The indices of a column, from the top.
    pub fn column(&self, x: u32) -> Range<usize> {
        let top = self.index(x as i32, 0);
        top..top + self.size.height as usize
    }

    /// The indices of all cells, column by column.
    pub fn indices(&self) -> impl Iterator<Item = usize> + Clone + use<V> {
        let (stride, height) = (self.stride, self.size.height as usize);
        (1..=self.size.width as usize).flat_map(move |x| x * stride + 1..x * stride + 1 + height)
    }

    /// The indices of the cells below, right of, above and left of one.
    #[inline]
    pub fn around(&self, index: usize) -> [usize; 4] {
        [index + 1, index + self.stride, index - 1, index - self.stride]
    }

    #[inline(always)]
    pub fn kind(&self, index: usize) -> &Kind {
        self.version.kind(self.tags[index])
    }

    #[inline]
    pub fn get(&self, index: usize) -> Cell {
        self.version.unpack(self.tags[index], self.words[index], || self.colors[index])
    }

    /// Replaces a cell, and gives it some flags. It is for the caller to wake its surroundings.
    #[inline]
    pub fn put(&mut self, index: usize, cell: Cell, flags: u32) {
        let tag = self.version.pack(cell).with(flags);
        #[cfg(feature = "pieces")]
        if V::HAS_HEAVY_PASSES
            && !self.reshaped.is_empty()
            && (tag.is_solid() | self.tags[index].is_solid())
            && tag.rank() != self.tags[index].rank()
        {
            self.reshaped[index / self.stride] |=
                1 << ((index % self.stride) >> self.sleep.band_bits);
        }
        (self.tags[index], self.words[index]) = (tag, cell.word());
        if let Some(color) = cell.color.filter(|_| V::Tag::COLORED != 0) {
            self.colors[index] = color;
        }
    }

    /// Replaces a cell, which then has acted, and wakes its surroundings.
    pub fn set(&mut self, index: usize, cell: Cell) {
        self.put(index, cell, ACTED);
        self.touch(index);
    }

    /// Whether gas has pressure. For a version that cannot, the compiler knows.
    #[inline(always)]
    pub fn has_air(&self) -> bool {
        cfg_select! {
            feature = "air" => { V::HAS_HEAVY_PASSES && !self.amounts.is_empty() }
            _ => { false }
        }
    }

    /// Makes or takes the gas for a cell that is about to turn into another.
    #[inline(always)]
    pub fn will_become(&mut self, _index: usize, _new: Cell) {
        #[cfg(feature = "air")]
        if self.has_air() && self.tags[_index].is_gas() != self.version.tag(_new.element).is_gas() {
            self.trade_gas(_index, _new);
        }
    }

    /// [`set`](Self::set) for what a cell has turned into by itself.
    pub fn turn(&mut self, index: usize, cell: Cell) {
        self.will_become(index, cell);
        self.set(index, cell);
    }

    /// [`set`](Self::set) for what an edit paints.
    pub fn paint(&mut self, index: usize, cell: Cell) {
        #[cfg(feature = "air")]
        if self.has_air() {
            self.prime(index, cell);
        }
        self.set(index, cell);
    }

    /// Hands a cell of liquid at rest to the flow, which wakes all that is connected to it.
    pub fn wake(&mut self, index: usize) {
        self.set(index, Cell { spare: 1, ..self.get(index) });
    }

    /// Swaps two cells with their flags.
    pub fn swap(&mut self, a: usize, b: usize) {
        swap_colors(&mut self.colors, [a, b], [self.tags[a], self.tags[b]]);
        self.tags.swap(a, b);
        self.words.swap(a, b);
    }

    /// Keeps the surroundings of a cell awake for another tick.
    pub fn touch(&mut self, index: usize) {
        self.sleep.touch(index / self.stride, index % self.stride);
    }

    /// The same by its place, which spares a division.
    #[cfg(any(feature = "workshop", feature = "pieces"))]
    #[inline]
    pub fn touch_at(&mut self, x: i32, y: i32) {
        self.sleep.touch((x + 1) as usize, (y + 1) as usize);
    }
}
