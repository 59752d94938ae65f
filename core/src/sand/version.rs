//! The versions of the sand's rules. Each chooses a layout, a table and the passes that differ;
//! all other code is shared, and is compiled once for each.

use super::cell::{Cell, SPARE, heat_of};
use super::chemistry::{self, Chemistry};
use super::elements::{ElementId, Elements, Matter};
use super::table::{Kind, Table, Tables};
use super::tag::{MOVING, NARROW_BOUNDS, Tag};

pub(crate) trait Version: Copy + Send + Sync {
    type Tag: Tag;
    type Chemistry: Chemistry;

    /// Whether the gases of a column move in a pass of their own, or each in its turn.
    const GASES_STEP_TOGETHER: bool;

    /// Whether air can stay covered after its body has moved on: see [`super::bodies`].
    const LEAVES_COVERS: bool;

    /// Whether the rig's bodies spin, and meet the cells through its solver.
    const BODIES_TURN: bool;

    /// Whether it has the passes that `without` can leave out.
    const HAS_HEAVY_PASSES: bool;

    /// Whether it has [circuits](super::circuits).
    #[cfg(feature = "rules-2")]
    const HAS_CIRCUITS: bool;

    fn table(self) -> Table;

    /// What the draws of a cell are keyed by, given its index and its place. Down a column, the
    /// keys count up by one.
    fn key(index: usize, place: impl FnOnce() -> (i32, i32)) -> u32;

    /// The digest of its elements, if that is a part of the state.
    fn digest(self) -> Option<u64>;

    /// [`Kind::displaces`] for two liquids or powders, of which `target` has the lower rank.
    fn displaces(self, mover: Self::Tag, target: Self::Tag) -> bool;

    #[inline(always)]
    fn elements(self) -> &'static Elements {
        self.table().elements
    }

    #[inline(always)]
    fn kind(self, tag: Self::Tag) -> &'static Kind {
        &self.table().kinds[tag.rank()]
    }

    #[cfg(feature = "flow")]
    #[inline(always)]
    fn fluid(self, tag: Self::Tag) -> &'static super::flow::Fluid {
        &self.table().fluids[tag.rank()]
    }

    /// Whether a liquid or a powder can take the place of `target`. The tags alone tell for most.
    #[inline(always)]
    fn sinks_into(self, mover: Self::Tag, target: Self::Tag) -> bool {
        target.is_gas() || target < mover.bare() && self.displaces(mover, target)
    }

    /// The bare tag of an element.
    #[inline(always)]
    fn tag(self, element: ElementId) -> Self::Tag {
        let tags = self.table().tags;
        Tag::of(tags[usize::from(element.0) % tags.len()].into())
    }

    /// The tag of a cell that has not acted.
    #[inline(always)]
    fn pack(self, cell: Cell) -> Self::Tag {
        let (tag, bit) = (self.tag(cell.element), |bit: u32, is_set: bool| bit * u32::from(is_set));
        tag.with(bit(MOVING, (cell.spare != 0) & tag.is_dense()))
            .with(bit(Self::Tag::RESIDUE, cell.has_residue))
            .with(bit(Self::Tag::COLORED, cell.color.is_some()))
    }

    #[inline(always)]
    fn unpack(self, tag: Self::Tag, word: u32, color: impl FnOnce() -> u8) -> Cell {
        Cell {
            element: self.kind(tag).element,
            heat: heat_of(word),
            spare: (word & SPARE) as u16,
            has_residue: tag.has(Self::Tag::RESIDUE),
            color: tag.has(Self::Tag::COLORED).then(color),
        }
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

impl Version for Rules1 {
    type Tag = u8;
    type Chemistry = chemistry::DrawPerRow;

    const GASES_STEP_TOGETHER: bool = false;
    const LEAVES_COVERS: bool = true;
    const BODIES_TURN: bool = false;
    const HAS_HEAVY_PASSES: bool = false;
    #[cfg(feature = "rules-2")]
    const HAS_CIRCUITS: bool = false;

    #[inline(always)]
    fn table(self) -> Table {
        TABLES_1.table()
    }

    #[inline(always)]
    fn key(index: usize, _: impl FnOnce() -> (i32, i32)) -> u32 {
        index as u32
    }

    fn digest(self) -> Option<u64> {
        None
    }

    /// No two of its densities are equal.
    #[inline(always)]
    fn displaces(self, mover: u8, target: u8) -> bool {
        self.kind(target).matter == Matter::Liquid || self.kind(mover).matter == Matter::Liquid
    }
}

/// The newest rules, over a world's own table.
#[cfg(feature = "rules-2")]
#[derive(Clone, Copy)]
pub(crate) struct Rules2(pub &'static Tables<256>);

#[cfg(feature = "rules-2")]
impl Rules2 {
    pub const BUILT_IN: Self = {
        static TABLES: Tables<256> = Tables::new::<u16>(Elements::RULES_2);
        Self(&TABLES)
    };
}

#[cfg(feature = "rules-2")]
impl Version for Rules2 {
    type Tag = u16;
    type Chemistry = chemistry::DrawPerCell;

    const GASES_STEP_TOGETHER: bool = true;
    const LEAVES_COVERS: bool = false;
    const BODIES_TURN: bool = true;
    const HAS_HEAVY_PASSES: bool = true;
    const HAS_CIRCUITS: bool = true;

    #[inline(always)]
    fn table(self) -> Table {
        self.0.table()
    }

    #[inline(always)]
    fn key(_: usize, place: impl FnOnce() -> (i32, i32)) -> u32 {
        let (x, y) = place();
        (x as u32) << 16 | y as u32
    }

    fn digest(self) -> Option<u64> {
        Some(self.elements().digest())
    }

    #[inline(always)]
    fn displaces(self, mover: u16, target: u16) -> bool {
        !(mover & target).has(Matter::Powder as u32 * u16::MATTER)
            && self.kind(target).weight < self.kind(mover).weight
    }
}
