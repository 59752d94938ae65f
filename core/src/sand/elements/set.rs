//! The elements of one world, by number and by name.

pub(crate) use super::super::cell::ElementId;
use core::fmt;
use core::ops::Index;

use bytemuck::{Pod, Zeroable};

use super::Properties;
use super::reaction::Reaction;

impl ElementId {
    /// The first row of every table is the gas that fills an empty world.
    pub const AIR: Self = Self(0);
    /// A reaction can name whole classes: all that moves but air, powders and solids, and liquids.
    pub const LOOSE: Self = Self(250);
    pub const FIRM: Self = Self(251);
    pub const LIQUID: Self = Self(252);
    /// In a row, which has no room for an `Option`.
    pub const NONE: Self = Self(255);

    #[inline(always)]
    pub const fn get(self) -> Option<Self> {
        if self.0 == Self::NONE.0 { None } else { Some(self) }
    }

    #[inline(always)]
    pub const fn is_class(self) -> bool {
        self.0 >= Self::LOOSE.0
    }
}

/// An element as a command holds it, so that the command prints without its world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Named {
    pub id: ElementId,
    len: u8,
    name: [u8; Self::LONGEST],
}

impl Named {
    /// The most letters in a name.
    pub const LONGEST: usize = 18;
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.name[..self.len.into()]).unwrap_or_default())
    }
}

/// Where the definition of a world's own element is in their text, as the starts and the ends of
/// its parts.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Label {
    pub name: [u32; 2],
    pub about: [u32; 2],
    pub line: [u32; 2],
    /// The number of that line, from 1.
    pub number: u32,
}

/// All that defines the elements of a world. The built-in ones come first.
#[derive(Clone, Copy)]
pub(crate) struct Elements<'t> {
    pub rows: &'t [Properties],
    pub reactions: &'t [Reaction],
    /// The name and the description of each built-in element.
    pub built_in: &'static [[&'static str; 2]],
    /// The same for the world's own, which are parts of `text`.
    pub labels: &'t [Label],
    pub text: &'t [u8],
}

impl<'t> Elements<'t> {
    /// The most rows. A tag has 256 ranks, and keeps a few for cells that are of no element.
    pub const MOST: usize = 250;

    pub fn ids(&self) -> impl ExactSizeIterator<Item = ElementId> + Clone + use<> {
        (0..self.rows.len() as u8).map(ElementId)
    }

    /// `None` for a built-in element.
    pub fn label(&self, id: ElementId) -> Option<&'t Label> {
        self.labels.get(usize::from(id.0).checked_sub(self.built_in.len())?)
    }

    /// A part of the text.
    pub fn part(&self, [start, end]: [u32; 2]) -> &'t str {
        str::from_utf8(&self.text[start as usize..end as usize]).unwrap_or_default()
    }

    pub fn name(&self, id: ElementId) -> &'t str {
        self.label(id)
            .map_or_else(|| self.built_in[usize::from(id.0)][0], |own| self.part(own.name))
    }

    /// What it does, in a line. That of a world's own element may be empty.
    pub fn about(&self, id: ElementId) -> &'t str {
        let built_in = || self.built_in[usize::from(id.0)][1];
        self.label(id).map_or_else(built_in, |own| self.part(own.about))
    }

    pub fn named(&self, id: ElementId) -> Named {
        let (text, mut name) = (self.name(id).as_bytes(), [0; Named::LONGEST]);
        name[..text.len()].copy_from_slice(text);
        Named { id, len: text.len() as u8, name }
    }

    /// Indexing, for constant code and for a row that outlives this.
    #[inline]
    pub const fn row(&self, id: ElementId) -> &'t Properties {
        &self.rows[id.0 as usize]
    }

    /// An element, the one that it is `like`, and so on.
    pub fn lineage(&self, id: ElementId) -> impl Iterator<Item = ElementId> + use<'t> {
        let rows = self.rows;
        core::iter::successors(Some(id), move |id| rows[usize::from(id.0)].parent.get())
    }
}

impl Index<ElementId> for Elements<'_> {
    type Output = Properties;

    #[inline]
    fn index(&self, id: ElementId) -> &Properties {
        self.row(id)
    }
}
