//! The parts of the sand that its language needs, as the crate has them.

#[path = "../src/sand/cell.rs"]
pub mod cell;

#[path = "../src/sand/elements"]
pub mod elements {
    mod changes;
    pub mod language;
    mod properties;
    pub mod reaction;
    pub mod role;
    mod set;

    pub(crate) use properties::{Light, Matter, Phase, Properties, Texture, row};
    pub(crate) use role::Role;
    pub(crate) use set::{ElementId, Elements, Label, Named};
}
