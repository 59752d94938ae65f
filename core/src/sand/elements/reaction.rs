//! A row of the table of reactions. Changes of phase are properties of the elements.
//!
//! A row says only what the cells become. The difference in stored energy goes into their heat,
//! which they then share equally, so no row can make or lose energy. An element's rows stand
//! together and are tried in order.

use super::ElementId;

/// What must be true of the acting cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum When {
    Always,
    /// It is hotter than so many °C.
    Above(i32),
    /// It has life left.
    Alive,
    /// It has none.
    Spent,
}

/// What one of a cell's four neighbours must be.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Partner {
    None,
    OneOf(&'static [ElementId]),
    /// Anything that moves, but for air.
    Loose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// The actor and the partner become these; `None` stays as it is.
    Become(Option<ElementId>, Option<ElementId>),
    /// The actor spends a unit of life, and the partner becomes this.
    Feed(ElementId),
    /// The actor hands its life on to a new cell like it, away from gravity.
    Grow,
    /// The partner becomes the actor's element. The ledger pays.
    Pour,
    /// The partner becomes air. The ledger is paid.
    Swallow,
    /// The actor returns to its set temperature. The ledger pays.
    Hold,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reaction {
    pub actor: ElementId,
    pub when: When,
    pub partner: Partner,
    /// It happens in one of so many ticks in which it could.
    pub one_in: u32,
    /// The same as a part of [`CERTAIN`].
    pub chance: u32,
    pub effect: Effect,
}

/// The chance of what always happens.
pub(crate) const CERTAIN: u32 = 1 << 31;

pub const fn alone(actor: ElementId, when: When, one_in: u32, into: ElementId) -> Reaction {
    source(actor, Partner::None, one_in, itself(into)).only(when)
}

pub const fn beside(
    actor: ElementId,
    with: &'static [ElementId],
    one_in: u32,
    effect: Effect,
) -> Reaction {
    source(actor, Partner::OneOf(with), one_in, effect)
}

pub const fn both(actor: ElementId, partner: ElementId) -> Effect {
    Effect::Become(Some(actor), Some(partner))
}

pub const fn itself(actor: ElementId) -> Effect {
    Effect::Become(Some(actor), None)
}

pub const fn other(partner: ElementId) -> Effect {
    Effect::Become(None, Some(partner))
}

pub const fn source(actor: ElementId, partner: Partner, one_in: u32, effect: Effect) -> Reaction {
    Reaction { actor, when: When::Always, partner, one_in, chance: CERTAIN / one_in, effect }
}

impl Reaction {
    pub const fn only(self, when: When) -> Self {
        Self { when, ..self }
    }
}
