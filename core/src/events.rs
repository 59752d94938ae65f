//! What happens within a tick, for a program that plays sounds or keeps a score.

#[cfg(feature = "workshop")]
use crate::handles::{BodyId, WallId};

/// Hears of events in the ticks of a [`Machine::with_listener`](crate::Machine::with_listener).
/// Listening changes no result.
pub trait Listener: Sync {
    /// A reaction has turned a cell into another element. With threads, the reactions of a tick are
    /// the same, but come from any of them and in any order.
    #[cfg(feature = "sand")]
    fn reaction(&self, _reaction: Reaction<'_>) {}

    /// A body of rules 2 has struck or pressed on something. Each pair comes once, in a fixed order,
    /// at the end of the tick. What lies asleep is not told of.
    #[cfg(feature = "workshop")]
    fn contact(&self, _contact: Contact) {}
}

/// A cell that has acted on its neighbour or on itself. A change of phase is no reaction.
#[cfg(feature = "sand")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reaction<'w> {
    /// The column and the row of the cell that acted.
    pub cell: (i32, i32),
    /// The name of its element, before and after.
    pub actor: [&'w str; 2],
    /// The same of its neighbour, if one took part.
    pub partner: Option<[&'w str; 2]>,
}

/// A body and what it has touched.
#[cfg(feature = "workshop")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Contact {
    /// Of two bodies, the older.
    pub body: BodyId,
    /// What it has touched.
    pub other: Touched,
}

/// What a body can touch.
#[cfg(feature = "workshop")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Touched {
    /// Another body.
    Body(BodyId),
    /// A wall.
    Wall(WallId),
    /// A side of the world.
    Border,
    /// Powder, or solids that have not come loose.
    Cells,
}
