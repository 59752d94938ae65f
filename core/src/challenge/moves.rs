//! A move: which tool, how much of it, and where.

use super::terms::Zone;
use crate::Error;
use crate::bodies::rig::PartKind;

/// The tools that work what is there, and so may be used after time has started.
pub(super) const CONTROLS: [&str; 3] = ["switch", "tilt", "drive"];

pub(crate) enum Move<'w> {
    /// It changes nothing by itself.
    Free,
    Use {
        tool: &'w str,
        amount: u32,
        area: Option<Zone>,
        makes: Option<Parts>,
    },
    /// It deletes a part, which costs a `cut` unless the player has made it.
    Remove(Parts, Zone),
}

impl<'w> Move<'w> {
    pub(super) fn of(tool: &'w str, amount: u32, area: Option<Zone>) -> Self {
        Self::Use { tool, amount, area, makes: None }
    }
}

pub(super) fn forbidden() -> Error {
    error!(Forbidden, "this challenge does not allow that")
}

/// Parts of one kind whose numbers follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parts {
    pub kind: PartKind,
    pub first: u32,
    pub count: u32,
}
