//! The definitions of a world's elements and reactions, and those that each version starts with.

mod changes;
#[cfg(feature = "rules-2")]
mod digest;
#[cfg(feature = "rules-2")]
mod electric;
#[cfg(feature = "rules-2")]
mod newer;
mod properties;
pub(super) mod reaction;
mod released;
mod released_reactions;

use core::fmt;
use core::ops::Index;

#[cfg(feature = "rules-2")]
pub(crate) use electric::{Electric, Part};
pub(super) use properties::row;
pub(crate) use properties::{Appearance, Light, Matter, Phase, Properties, Residue, Role, Texture};
use reaction::Reaction;
pub use released::Element;

/// Half of most worlds is air, so the exchange of heat has a short cut for its conductivity.
pub(super) const AIR_CONDUCTIVITY: u8 = 5;

/// The number of an element's row. It is what snapshots hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ElementId(pub u8);

impl ElementId {
    /// The first row of every table is the gas that fills an empty world.
    pub const AIR: Self = Self(0);
}

/// An element as a command holds it, so that the command prints without its world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Named {
    pub id: ElementId,
    pub name: &'static str,
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// All that defines the elements of a world.
#[derive(Clone, Copy)]
pub(crate) struct Elements {
    pub rows: &'static [Properties],
    pub reactions: &'static [Reaction],
}

impl Elements {
    /// The most rows. A tag has 256 ranks, and keeps a few for cells that are of no element.
    pub const MOST: usize = 250;

    pub const RULES_1: Self =
        Self { rows: &released::ROWS, reactions: released_reactions::REACTIONS };

    #[cfg(feature = "rules-2")]
    pub const RULES_2: Self = Self { rows: &newer::ROWS, reactions: &newer::REACTIONS };

    pub fn ids(&self) -> impl ExactSizeIterator<Item = ElementId> + Clone + use<> {
        (0..self.rows.len() as u8).map(ElementId)
    }

    pub fn named(&self, id: ElementId) -> Named {
        Named { id, name: self[id].name }
    }

    /// Indexing, for constant code.
    #[inline]
    pub const fn row(&self, id: ElementId) -> &'static Properties {
        &self.rows[id.0 as usize]
    }
}

impl Index<ElementId> for Elements {
    type Output = Properties;

    #[inline]
    fn index(&self, id: ElementId) -> &Properties {
        self.row(id)
    }
}
