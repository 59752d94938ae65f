//! Cells, what they are made of, and who may enter them. Everything outside a grid is wall.

use core::fmt;
use core::ops::{BitOr, Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

use crate::{Error, Size};

/// The longest side of a grid: a search packs a coordinate into 12 bits.
pub const MAX_SIDE: u32 = 4096;

/// A place on a grid. It prints as `(x, y)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Cell {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

streamed!(Cell: x y);

impl Cell {
    /// A cell from its column and row.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The cell so far away. Below zero it wraps around, to outside every grid.
    #[inline]
    #[must_use]
    pub const fn offset(self, (dx, dy): (i32, i32)) -> Self {
        Self::new(self.x.wrapping_add(dx as u16), self.y.wrapping_add(dy as u16))
    }

    /// The offset that leads to `other`.
    #[inline]
    pub const fn toward(self, other: Self) -> (i32, i32) {
        (other.x as i32 - self.x as i32, other.y as i32 - self.y as i32)
    }

    /// The steps to `other` along rows and columns, with nothing in the way.
    #[inline]
    pub const fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) as u32 + self.y.abs_diff(other.y) as u32
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The flags of a cell. The upper four bits are the program's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Terrain(pub u8);

streamed!(Terrain: 0);

impl Terrain {
    /// No flag: everyone may enter.
    pub const FLOOR: Self = Self(0);
    /// Solid rock.
    pub const WALL: Self = Self(1);
    /// Deep water.
    pub const WATER: Self = Self(2);
    /// A shut door.
    pub const DOOR: Self = Self(4);
    /// An [`Agent`](super::Agent) is in the cell, or on its way in or out.
    pub const TAKEN: Self = Self(8);

    /// Whether it has any of these flags.
    #[inline]
    pub const fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }
}

impl BitOr for Terrain {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The terrain that someone keeps out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Filter(pub(crate) Terrain);

impl Filter {
    /// Goes anywhere.
    pub const GHOST: Self = Self(Terrain::FLOOR);
    /// Crosses floor and water.
    pub const FLYER: Self = Self::GHOST.avoiding(Terrain::WALL).avoiding(Terrain::DOOR);
    /// Keeps to the floor.
    pub const WALKER: Self = Self::FLYER.avoiding(Terrain::WATER);

    /// The same, also kept out of cells with these flags.
    #[must_use]
    pub const fn avoiding(self, flags: Terrain) -> Self {
        Self(Terrain(self.0.0 | flags.0))
    }

    /// The same, no longer stopped by these flags.
    #[must_use]
    pub const fn allowing(self, flags: Terrain) -> Self {
        Self(Terrain(self.0.0 & !flags.0))
    }

    /// Whether it may enter such a cell.
    #[inline]
    pub const fn admits(self, terrain: Terrain) -> bool {
        !terrain.has(self.0)
    }
}

/// The steps that a path may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    /// Along rows and columns.
    Four,
    /// Diagonally too, where both cells beside the diagonal can be entered.
    Eight,
}

/// The straight steps, each a quarter turn on from the one before.
pub(crate) const SIDES: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// Visits the steps from a cell, and whether each is a diagonal. `visit` says whether it leads
/// to an open cell: a diagonal is tried only between two such.
#[inline(always)]
pub(super) fn each_step(moves: Moves, mut visit: impl FnMut((i32, i32), bool) -> bool) {
    let mut open = [false; 4];
    for (open, side) in open.iter_mut().zip(SIDES) {
        *open = visit(side, false);
    }
    for (index, (x, y)) in SIDES.into_iter().enumerate() {
        if moves == Moves::Eight && open[index] && open[(index + 1) % 4] {
            visit((x + y, y - x), true);
        }
    }
}

/// Terrain, row by row, in a slice or a `Vec`.
#[derive(Clone, Debug)]
pub struct Grid<C> {
    pub(crate) size: Size,
    pub(crate) cells: C,
}

impl<C: Deref<Target = [Terrain]>> Grid<C> {
    /// A grid over exactly as many cells as `size` has.
    pub fn new(size: Size, cells: C) -> Result<Self, Error> {
        if size.longer() > MAX_SIDE {
            return Err(error!(Full, "a grid has sides of up to {MAX_SIDE}, not {size}"));
        }
        if cells.len() != size.area() {
            let (needed, found) = (size.area(), cells.len());
            return Err(error!(Invalid, "a grid of {size} has {needed} cells, not {found}"));
        }
        Ok(Self { size, cells })
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the cell is part of it.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        u32::from(cell.x) < self.size.width && u32::from(cell.y) < self.size.height
    }

    /// The flags of a cell.
    #[inline]
    pub fn at(&self, cell: Cell) -> Terrain {
        if self.contains(cell) { self.cells[self.index(cell)] } else { Terrain::WALL }
    }

    /// Whether the cell is part of it, and the filter admits it.
    #[inline]
    pub fn admits(&self, cell: Cell, filter: Filter) -> bool {
        self.contains(cell) && filter.admits(self.cells[self.index(cell)])
    }

    /// All cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<C> {
        let (width, height) = (self.size.width as u16, self.size.height as u16);
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// Whether the line between the centres of two cells crosses only cells that the filter
    /// admits. The ends do not count, and the line may graze one corner but not pass between two.
    pub fn is_clear(&self, from: Cell, to: Cell, filter: Filter) -> bool {
        let (dx, dy) = from.toward(to);
        let (across, up) = ((dx.signum(), 0), (0, dy.signum()));
        let (mut cell, mut lead) = (from, dx.abs() - dy.abs());
        while cell != to {
            if cell != from && !self.admits(cell, filter) {
                return false;
            }
            if lead == 0 && ![across, up].iter().any(|&by| self.admits(cell.offset(by), filter)) {
                return false;
            }
            let side = lead.signum();
            if side >= 0 {
                (cell, lead) = (cell.offset(across), lead - 2 * dy.abs());
            }
            if side <= 0 {
                (cell, lead) = (cell.offset(up), lead + 2 * dx.abs());
            }
        }
        true
    }

    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * self.size.width as usize + usize::from(cell.x)
    }
}

impl<C: DerefMut<Target = [Terrain]>> Grid<C> {
    /// Turns flags of a cell on or off. A cell outside stays wall.
    pub fn set(&mut self, cell: Cell, flags: Terrain, on: bool) {
        if self.contains(cell) {
            let index = self.index(cell);
            let kept = self.cells[index].0 & !flags.0;
            self.cells[index] = Terrain(if on { kept | flags.0 } else { kept });
        }
    }
}
