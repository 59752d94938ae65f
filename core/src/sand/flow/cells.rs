//! The cells as the passes see them that move them one at a time.
//!
//! What takes part in the flow is *afloat*: liquid that is awake, and the grains and bubbles that it carries.
//! Only that has a mass. Whatever else is no gas is *blocked*.

use super::super::grid::{Grid, swap_colors};
use super::super::tag::Tag;
use super::super::version::Version;
use super::course::{Way, course, debt, paid, speed};
use super::fluid::{HEAVIEST, MASS_BITS};
use super::nodes::Nodes;
use super::region::Region;
use super::{Flow, Tick};

/// The x and the y of a cell.
pub type Place = (i32, i32);

/// How far a walk has come with a cell, from 0 to 3, and the way by which it came. It lies
/// in the bits above the mass.
#[derive(Clone, Copy)]
pub struct Mark {
    pub stage: u16,
    pub came: Way,
}

pub struct Cells<'c, 'a, V: Version> {
    pub version: V,
    pub tags: &'c mut [V::Tag],
    pub words: &'c mut [u32],
    pub colors: &'c mut [u8],
    #[cfg(feature = "air")]
    pub amounts: &'c mut [i16],
    pub masses: &'c mut [u16],
    pub courses: [&'c mut [i32]; 2],
    pub nodes: &'c mut Nodes<'a>,
    pub region: &'c mut Region<'a>,
    pub tick: &'c Tick<'c>,
    pub width: usize,
    pub stride: usize,
    pub offsets: [isize; 4],
}

impl<'c, 'a, V: Version> Cells<'c, 'a, V> {
    pub fn new(grid: &'c mut Grid<'_, V>, flow: &'c mut Flow<'a>, tick: &'c Tick<'c>) -> Self {
        let stride = grid.stride;
        Self {
            version: grid.version,
            tags: &mut grid.tags,
            words: &mut grid.words,
            colors: &mut grid.colors,
            #[cfg(feature = "air")]
            amounts: &mut grid.amounts,
            masses: &mut flow.masses,
            courses: flow.courses.each_mut().map(|plane| &mut **plane),
            nodes: &mut flow.nodes,
            region: &mut flow.region,
            tick,
            width: grid.size.width as usize,
            stride,
            offsets: [stride as isize, -(stride as isize), 1, -1],
        }
    }

    #[inline(always)]
    pub fn index(&self, (x, y): Place) -> usize {
        (x + 1) as usize * self.stride + (y + 1) as usize
    }

    #[inline(always)]
    pub fn next(&self, index: usize, way: Way) -> usize {
        index.wrapping_add_signed(self.offsets[usize::from(way.0 % 4)])
    }

    /// The cells that follow one along a way.
    pub fn along(&self, index: usize, way: Way) -> impl Iterator<Item = usize> {
        core::iter::successors(Some(index), move |&at| Some(self.next(at, way))).skip(1)
    }

    /// A bubble that is afloat does not count.
    #[inline(always)]
    pub fn is_gas(&self, index: usize) -> bool {
        self.tags[index].is_gas() & !self.is_afloat(index)
    }

    #[inline(always)]
    pub fn is_afloat(&self, index: usize) -> bool {
        self.masses[index] != 0
    }

    /// A cell's speed and its debt, counted along a way.
    #[inline(always)]
    pub fn toward(&self, index: usize, way: Way) -> (i32, i32) {
        let course = self.courses[way.axis()][index];
        (way.sign() * speed(course), way.sign() * debt(course))
    }

    #[inline(always)]
    pub fn set_toward(&mut self, index: usize, way: Way, speed: i32, debt: i32) {
        self.courses[way.axis()][index] = course(way.sign() * speed, way.sign() * debt);
    }

    /// How fast a cell is along an axis, in either direction.
    #[inline(always)]
    pub fn pace(&self, index: usize, axis: usize) -> i32 {
        speed(self.courses[axis][index]).abs()
    }

    /// Takes a step off a cell's debt.
    #[inline(always)]
    pub fn pay(&mut self, index: usize, way: Way) {
        let course = &mut self.courses[way.axis()][index];
        *course = paid(*course, way.sign());
    }

    #[inline(always)]
    pub fn swap(&mut self, a: usize, b: usize) {
        swap_colors(self.colors, [a, b], [self.tags[a], self.tags[b]]);
        self.tags.swap(a, b);
        self.words.swap(a, b);
        self.masses.swap(a, b);
        self.courses.iter_mut().for_each(|plane| plane.swap(a, b));
    }

    #[inline(always)]
    pub fn mark(&self, index: usize) -> Mark {
        let bits = self.masses[index] >> MASS_BITS;
        Mark { stage: bits >> 2, came: Way(bits as u8 & 3) }
    }

    #[inline(always)]
    pub fn set_mark(&mut self, index: usize, Mark { stage, came }: Mark) {
        let bits = stage << 2 | u16::from(came.0);
        self.masses[index] = self.masses[index] & HEAVIEST | bits << MASS_BITS;
    }

    /// Walks over the connected cells that `enter` takes, from one that it has taken, and marks
    /// them with a stage. It must take a cell only once. The marks are all the memory it needs.
    #[inline(always)]
    pub fn walk(
        &mut self,
        start: Place,
        stage: u16,
        mut enter: impl FnMut(&mut Self, usize, Place) -> bool,
    ) {
        let (mut place, mut index) = (start, self.index(start));
        if !enter(self, index, place) {
            return;
        }
        self.set_mark(index, Mark { stage, came: Way(0) });
        loop {
            // Along the column first, where memory is near.
            let onward = [Way(2), Way(3), Way(0), Way(1)]
                .into_iter()
                .find(|&way| enter(self, self.next(index, way), way.from(place)));
            let way = match onward {
                Some(came) => {
                    self.set_mark(self.next(index, came), Mark { stage, came });
                    came
                }
                None if place == start => return,
                None => self.mark(index).came.back(),
            };
            (place, index) = (way.from(place), self.next(index, way));
        }
    }
}
