//! The versions of the sand's rules. Each chooses a layout, a table and the passes that differ;
//! all other code is shared, and is compiled once for each.
//!
//! A world keeps a [`Rulebook`], which under rules 2 holds its own table. For a tick it lends that
//! out as a [`Version`], which kernels can copy.

use super::cell::{Cell, SPARE, heat_of};
#[cfg(feature = "rules-2")]
use super::elements::role::ON;
use super::elements::{ElementId, Elements, Matter};
#[cfg(feature = "rules-2")]
use super::table::WideTable;
use super::table::{Kind, Table, Tables};
use super::tag::{MOVING, NARROW_BOUNDS, Tag};
use crate::Error;
use crate::state::{Sink, Source};

/// All that it takes to read and to write cells.
pub(crate) trait Rules {
    type Tag: Tag;

    /// Whether the gases of a column move in a pass of their own, or each in its turn.
    const GASES_STEP_TOGETHER: bool = Self::IS_NEWER;

    /// Whether air can stay covered after its body has moved on: see [`super::bodies`].
    const LEAVES_COVERS: bool = !Self::IS_NEWER;

    /// Whether the rig's bodies spin, and meet the cells through its solver.
    const BODIES_TURN: bool = Self::IS_NEWER;

    /// Whether it has the passes that `without` can leave out.
    const HAS_HEAVY_PASSES: bool = Self::IS_NEWER;

    /// Whether it has [circuits](super::circuits).
    #[cfg(feature = "rules-2")]
    const HAS_CIRCUITS: bool = Self::IS_NEWER;

    /// Whether powders differ in how steeply they pile.
    const HAS_SLOPES: bool = Self::IS_NEWER;

    /// Whether one draw decides among all reactions of a cell, or each has its own.
    #[cfg(any(feature = "rules-2", feature = "simd"))]
    const HAS_ONE_DRAW: bool = Self::IS_NEWER;

    /// Whether it is rules 2. It is for the items above alone.
    const IS_NEWER: bool;

    fn table(&self) -> Table<'_>;

    /// What the draws of a cell are keyed by, given its index and its place. Down a column, the
    /// keys count up by one.
    #[inline(always)]
    fn key(index: usize, place: impl FnOnce() -> (i32, i32)) -> u32 {
        if !Self::IS_NEWER {
            return index as u32;
        }
        let (x, y) = place();
        (x as u32) << 16 | y as u32
    }

    #[inline(always)]
    fn elements(&self) -> Elements<'_> {
        self.table().elements
    }

    #[inline(always)]
    fn kind(&self, tag: Self::Tag) -> &Kind {
        &self.table().kinds[tag.rank()]
    }

    #[cfg(feature = "flow")]
    #[inline(always)]
    fn fluid(&self, tag: Self::Tag) -> &super::table::Fluid {
        &self.table().fluids[tag.rank()]
    }

    /// The bare tag of an element.
    #[inline(always)]
    fn tag(&self, element: ElementId) -> Self::Tag {
        let tags = self.table().tags;
        Tag::of(tags[usize::from(element.0) % tags.len()].into())
    }

    /// The tag of a cell that has not acted.
    #[inline(always)]
    fn pack(&self, cell: Cell) -> Self::Tag {
        let (tag, bit) = (self.tag(cell.element), |bit: u32, is_set: bool| bit * u32::from(is_set));
        // Of the cells that gas passes, only a shut valve is on.
        #[cfg(feature = "rules-2")]
        let tag = tag.without(bit(super::tag::POROUS, Self::HAS_CIRCUITS && cell.spare & ON != 0));
        tag.with(bit(MOVING, (cell.spare != 0) & tag.is_dense()))
            .with(bit(Self::Tag::RESIDUE, cell.has_residue))
            .with(bit(Self::Tag::COLORED, cell.color.is_some()))
    }

    #[inline(always)]
    fn unpack(&self, tag: Self::Tag, word: u32, color: impl FnOnce() -> u8) -> Cell {
        Cell {
            element: self.kind(tag).element,
            heat: heat_of(word),
            spare: (word & SPARE) as u16,
            has_residue: tag.has(Self::Tag::RESIDUE),
            color: tag.has(Self::Tag::COLORED).then(color),
        }
    }
}

/// The rules as the passes of a tick have them.
pub(crate) trait Version: Rules + Copy + Send + Sync {
    /// [`Kind::displaces`] for two liquids or powders, of which `target` has the lower rank.
    fn displaces(&self, mover: Self::Tag, target: Self::Tag) -> bool;

    /// Whether a liquid or a powder can take the place of `target`. The tags alone tell for most.
    #[inline(always)]
    fn sinks_into(&self, mover: Self::Tag, target: Self::Tag) -> bool {
        target.is_gas() || target < mover.bare() && self.displaces(mover, target)
    }
}

/// The rules as a world keeps them.
pub(crate) trait Rulebook: Rules {
    type Lent<'t>: Version<Tag = Self::Tag>
    where
        Self: 't;

    fn lend(&self) -> Self::Lent<'_>;

    /// Writes what of it is state.
    fn save(&self, _sink: &mut Sink<'_>) {}

    fn load(&mut self, _source: &mut Source<'_>) -> Result<(), Error> {
        Ok(())
    }
}

/// The released rules. Their table never changes, so a world need not point to it.
#[derive(Clone, Copy)]
pub(crate) struct Rules1;

static TABLES_1: Tables<64> = {
    let tables = Tables::new::<u8>(Elements::RULES_1);
    assert!(tables.bounds[0] == NARROW_BOUNDS[0] && tables.bounds[1] == NARROW_BOUNDS[1]);
    tables
};

impl Rules for Rules1 {
    type Tag = u8;

    const IS_NEWER: bool = false;

    #[inline(always)]
    fn table(&self) -> Table<'_> {
        TABLES_1.lend(Elements::RULES_1).table()
    }
}

impl Version for Rules1 {
    /// No two of its densities are equal.
    #[inline(always)]
    fn displaces(&self, mover: u8, target: u8) -> bool {
        self.kind(target).matter == Matter::Liquid || self.kind(mover).matter == Matter::Liquid
    }
}

impl Rulebook for Rules1 {
    type Lent<'t> = Self;

    #[inline(always)]
    fn lend(&self) -> Self {
        Self
    }
}

/// The newest rules, over the table of a world's [definitions](super::definitions).
#[cfg(feature = "rules-2")]
#[derive(Clone, Copy)]
pub(crate) struct Rules2<'t>(pub WideTable<'t>);

#[cfg(feature = "rules-2")]
impl Rules for Rules2<'_> {
    type Tag = u16;

    const IS_NEWER: bool = true;

    #[inline(always)]
    fn table(&self) -> Table<'_> {
        self.0.table()
    }
}

#[cfg(feature = "rules-2")]
impl Version for Rules2<'_> {
    #[inline(always)]
    fn displaces(&self, mover: u16, target: u16) -> bool {
        !(mover & target).has(Matter::Powder as u32 * u16::MATTER)
            && self.kind(target).weight < self.kind(mover).weight
    }
}
