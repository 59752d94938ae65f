//! The definitions of a world's elements and reactions, and those that each version starts with.

mod changes;
#[cfg(feature = "rules-2")]
mod digest;
mod properties;
pub(super) mod reaction;
mod released;
mod released_reactions;

use core::fmt;
use core::ops::Index;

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

    /// Those of rules 1, but that brine remembers its salt, and that liquids expand.
    #[cfg(feature = "rules-2")]
    pub const RULES_2: Self = {
        use released::ids::*;
        const EXPANDING: [(ElementId, i32, u16); 7] = [
            (Water, 4, 1500),
            (Brine, -20, 1200),
            (Oil, -20, 1000),
            (Acid, 0, 1200),
            (Mercury, -39, 400),
            (Lava, 1100, 200),
            (MoltenSteel, 1540, 200),
        ];
        static ROWS: [Properties; Element::ALL.len()] = {
            let (mut rows, brine) = (released::ROWS, Brine.0 as usize);
            rows[brine] = rows[brine].above_leaving(105, Steam, Residue::Carried(Salt));
            let mut nth = 0;
            while nth < EXPANDING.len() {
                let (ElementId(id), densest, expansion) = EXPANDING[nth];
                rows[id as usize] = rows[id as usize].expands(densest, expansion);
                nth += 1;
            }
            rows
        };
        Self { rows: &ROWS, ..Self::RULES_1 }
    };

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
