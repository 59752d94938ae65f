//! What affects everyone in a shared world, and so is not for its guests.

use core::fmt;

/// A change to the world as a whole. It is displayed as what follows a player's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deed {
    /// Everything was removed.
    Clear,
    /// A preset replaced everything.
    Preset,
    /// Gravity was turned, or switched on or off.
    Gravity,
    /// Something that holds for all bodies, or for all of a kind, was changed.
    Setting,
}

impl Deed {
    /// What a guest is told.
    pub const REFUSAL: &str = "That affects everyone, so it is for the room's owner.";
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Clear => "cleared the world",
            Self::Preset => "loaded a preset",
            Self::Gravity => "changed gravity",
            Self::Setting => "changed a setting of the world",
        })
    }
}
