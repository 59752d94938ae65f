//! What rules 2 knows of a cell besides its terrain: what bars it, and what burns there.

use bytemuck::{Pod, Zeroable};

use super::Dungeon;
use crate::nav::Cell;

/// The colour that a key shares with its locks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KeyColor(pub u8);

impl KeyColor {
    pub const ALL: [Self; 3] = [Self(0), Self(1), Self(2)];

    pub const fn name(self) -> &'static str {
        ["red", "blue", "gold"][self.index()]
    }

    pub const fn index(self) -> usize {
        self.0 as usize % Self::ALL.len()
    }

    /// Its place in a set of keys.
    pub const fn bit(self) -> u8 {
        1 << self.index()
    }
}

/// Why a door or a wall is more than it seems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Barrier {
    /// A wall that opens.
    Secret,
    /// Bars that a lever lifts.
    Gate,
    /// Bars over the exit, while a boss lives.
    Seal,
    Lock(KeyColor),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Ground {
    barrier: u8,
    stain: u8,
    /// The steps of the fire that it still burns for.
    pub flame: u8,
}

streamed!(Ground: barrier stain flame);

impl Ground {
    const OIL: u8 = 1;
    const SOOT: u8 = 2;

    pub fn barrier(self) -> Option<Barrier> {
        Some(match self.barrier {
            0 => return None,
            1 => Barrier::Secret,
            2 => Barrier::Gate,
            3 => Barrier::Seal,
            lock => Barrier::Lock(KeyColor(lock - 4)),
        })
    }

    pub fn bar(&mut self, barrier: Barrier) {
        self.barrier = match barrier {
            Barrier::Secret => 1,
            Barrier::Gate => 2,
            Barrier::Seal => 3,
            Barrier::Lock(color) => 4 + color.index() as u8,
        };
    }

    pub fn has_oil(self) -> bool {
        self.stain == Self::OIL
    }

    pub fn is_stained(self) -> bool {
        self.stain != 0
    }

    pub fn spill(&mut self) {
        self.stain = Self::OIL;
    }

    pub fn scorch(&mut self) {
        self.stain = Self::SOOT;
    }
}

impl Dungeon<'_> {
    /// The ground of the floor in play, row by row. Under rules 1 there is none.
    pub(crate) fn grounds(&self) -> &[Ground] {
        self.ground.get(..self.grid.size.area()).unwrap_or(&[])
    }

    pub(crate) fn ground(&self, cell: Cell) -> Ground {
        self.ground_index(cell).map_or(Ground::default(), |index| self.ground[index])
    }

    pub(super) fn change_ground(&mut self, cell: Cell, change: impl FnOnce(&mut Ground)) {
        if let Some(index) = self.ground_index(cell) {
            change(&mut self.ground[index]);
        }
    }

    fn ground_index(&self, cell: Cell) -> Option<usize> {
        (self.has_newer_rules() && self.grid.contains(cell)).then(|| self.grid.index(cell))
    }
}
