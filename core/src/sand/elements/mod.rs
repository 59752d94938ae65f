//! The definitions of a world's elements and reactions, and those that each version starts with.
//!
//! The build script compiles `core/elements` with the modules that are not about a version, so
//! those import nothing but each other, `cell`, `text` and the plain values.

#[cfg(feature = "rules-2")]
mod built_in;
mod changes;
#[cfg(feature = "rules-2")]
mod digest;
#[cfg(feature = "rules-2")]
pub(super) mod language;
mod properties;
pub(super) mod reaction;
#[cfg(feature = "rules-2")]
mod reference;
mod released;
mod released_reactions;
pub(crate) mod role;
mod set;

#[cfg(feature = "rules-2")]
pub(crate) use properties::Lit;
pub use properties::Matter;
pub(crate) use properties::{Appearance, Light, Phase, Properties, Texture};
#[cfg(feature = "rules-2")]
pub(super) use reference::Reference;
pub use released::Element;
pub(crate) use role::Role;
pub(crate) use set::{ElementId, Elements, Label, Named};

/// Half of most worlds is air, so the exchange of heat has a short cut for its conductivity.
pub(super) const AIR_CONDUCTIVITY: u8 = 5;
