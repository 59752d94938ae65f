//! The cells of a world, column by column, inside a ring of border cells.
//!
//! Columns are contiguous because things mostly fall: a fall stays in one cache line, and a
//! stripe of columns is one slice that a thread can own.

use super::Element;
use super::cell::{ACTED, AIR, BORDER, Cell};
use super::sleep::Sleep;
use crate::storage::{Buffer, words_for};
use crate::{Error, Size, Storage};

/// Cells after the last column, so that a vector can be loaded from anywhere in it.
const TAIL: usize = 64;

pub(crate) struct Grid<'a> {
    pub size: Size,
    /// The distance between columns: the height and two border cells.
    pub stride: usize,
    pub tags: Buffer<'a, u8>,
    pub words: Buffer<'a, u32>,
    pub sleep: Sleep<'a>,
}

const fn len(size: Size) -> usize {
    (size.width as usize + 2) * (size.height as usize + 2) + TAIL
}

/// How many cells are air from the first on, in whole fours.
#[inline(never)]
pub(crate) fn leading_air(tags: &[u8]) -> usize {
    4 * tags.as_chunks().0.iter().take_while(|&&[a, b, c, d]| a | b | c | d == AIR).count()
}

/// Lets cells act again.
#[inline(always)]
pub(crate) fn clear_acted(tags: &mut [u8]) {
    // A vector unit does better with bytes, and any other processor with words.
    let (head, fours, tail) = match cfg!(feature = "simd") {
        true => (tags, &mut [][..], &mut [][..]),
        false => bytemuck::pod_align_to_mut::<u8, u32>(tags),
    };
    head.iter_mut().for_each(|tag| *tag &= !ACTED);
    fours.iter_mut().for_each(|tags| *tags &= u32::from_ne_bytes([!ACTED; 4]));
    tail.iter_mut().for_each(|tag| *tag &= !ACTED);
}

impl<'a> Grid<'a> {
    pub const fn storage_words(size: Size) -> usize {
        words_for::<u8>(len(size)) + words_for::<u32>(len(size)) + Sleep::storage_words(size)
    }

    pub fn new(size: Size, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let (tags, words) = (storage.take(len(size))?, storage.take(len(size))?);
        let sleep = Sleep::new(size, storage)?;
        let mut grid = Self { size, stride: size.height as usize + 2, tags, words, sleep };
        grid.clear();
        Ok(grid)
    }

    /// Fills the world with air.
    pub fn clear(&mut self) {
        let (tag, word) = Cell::new(Element::Air).pack();
        self.words.fill(word);
        self.tags.fill(BORDER);
        for x in 0..self.size.width {
            let column = self.column(x);
            self.tags[column].fill(tag);
        }
        self.sleep.touch_all();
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

    /// The place of an index.
    pub fn place(&self, index: usize) -> (i32, i32) {
        ((index / self.stride) as i32 - 1, (index % self.stride) as i32 - 1)
    }

    /// The indices of a column, from the top.
    pub fn column(&self, x: u32) -> core::ops::Range<usize> {
        let top = self.index(x as i32, 0);
        top..top + self.size.height as usize
    }

    /// The indices of all cells, column by column.
    pub fn indices(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let (stride, height) = (self.stride, self.size.height as usize);
        (1..=self.size.width as usize).flat_map(move |x| x * stride + 1..x * stride + 1 + height)
    }

    /// The indices of the cells below, right of, above and left of one.
    #[inline]
    pub fn around(&self, index: usize) -> [usize; 4] {
        [index + 1, index + self.stride, index - 1, index - self.stride]
    }

    #[inline]
    pub fn get(&self, index: usize) -> Cell {
        Cell::unpack(self.tags[index], self.words[index])
    }

    /// Replaces a cell, which then has acted, and wakes its surroundings.
    pub fn set(&mut self, index: usize, cell: Cell) {
        let (tag, word) = cell.pack();
        (self.tags[index], self.words[index]) = (tag | ACTED, word);
        self.touch(index);
    }

    /// Keeps the surroundings of a cell awake for another tick.
    pub fn touch(&mut self, index: usize) {
        self.sleep.touch(index / self.stride, index % self.stride);
    }
}
