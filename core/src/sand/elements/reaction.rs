//! A row of the table of reactions. Changes of phase are properties of the elements.
//!
//! A row says only what the cells become. The difference in stored energy goes into their heat,
//! which they then share equally, or else into the ledger. So no row can make or lose energy. An
//! element's rows stand together and are tried in order.

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};

use super::super::cell::{Heat, SPARE};
use super::ElementId;

/// The digest holds these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, CheckedBitPattern)]
#[repr(u8)]
#[cfg_attr(not(feature = "rules-2"), allow(dead_code))]
pub(crate) enum Effect {
    /// The actor and the partner become the products.
    Become,
    /// The actor spends a unit of life, and the partner becomes its product.
    Feed,
    /// The actor hands its life on to a new cell like it, away from gravity.
    Sprout,
    /// The partner becomes the element that the actor holds. The ledger pays.
    Pour,
    /// The partner becomes air. The ledger is paid.
    Swallow,
    /// The actor returns to its set temperature. The ledger pays.
    Hold,
    /// The rest are new in rules 2. This is `Become`, and the partner's product has the actor's
    /// life less one.
    Grow,
    /// The actor holds the partner's element from now on.
    Copy,
    /// The two change places, and the partner becomes its product.
    Move,
    /// The actor faces the other way.
    Turn,
    /// The actor does not move in this tick.
    Stay,
    /// The actor becomes air, and throws a ring of the second product.
    Burst,
}

/// What happens to the cells.
#[derive(Clone, Copy, Debug, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub(crate) struct Change {
    pub effect: Effect,
    /// What the actor and the partner become. With none, it stays as it is.
    pub products: [ElementId; 2],
    /// Whether the products start at their usual temperatures, and the ledger pays.
    pub is_paid: bool,
}

impl Change {
    pub const fn new(effect: Effect) -> Self {
        Self { effect, products: [ElementId::NONE; 2], is_paid: false }
    }

    pub const fn gives(actor: ElementId, partner: ElementId) -> Self {
        Self { products: [actor, partner], ..Self::new(Effect::Become) }
    }
}

/// The bits of the sides on which a partner may be. Ahead is the one that the actor faces.
pub(crate) const UNDER: u8 = 1;
pub(crate) const OVER: u8 = 2;
pub(crate) const BESIDE: u8 = 4;
pub(crate) const AHEAD: u8 = 8;

/// What few rows ask of the cells round the actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Surroundings {
    /// With none, any will do.
    pub sides: u8,
    /// What the cell ahead must be.
    pub facing: ElementId,
    /// From the first to the second of `count` cells within `radius` must be of `counted`.
    pub counted: ElementId,
    pub count: [u8; 2],
    pub radius: u8,
}

impl Surroundings {
    pub const ANY: Self = Self {
        sides: 0,
        facing: ElementId::NONE,
        counted: ElementId::NONE,
        count: [0; 2],
        radius: 0,
    };
}

/// The most elements that one row can take as its partner.
pub(crate) const PARTNERS: usize = 8;

#[derive(Clone, Copy, Debug, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub(crate) struct Reaction {
    /// The actor's heat is above this and below that. They are whole degrees, or out of all range.
    pub above: Heat,
    pub below: Heat,
    /// The least and the most life that it has.
    pub life: [u16; 2],
    pub change: Change,
    /// It happens in one of so many ticks in which it could.
    pub one_in: u32,
    /// The same as a part of [`CERTAIN`].
    pub chance: u32,
    pub actor: ElementId,
    /// One of the actor's four neighbours must be one of so many `partners`, if there are any.
    pub partner_count: u8,
    pub partners: [ElementId; PARTNERS],
    pub surroundings: Surroundings,
}

/// The chance of what always happens.
pub(crate) const CERTAIN: u32 = 1 << 31;

/// The ranges of life that have a word.
pub(crate) const ANY_LIFE: [u16; 2] = [0, SPARE as u16];
pub(crate) const ALIVE: [u16; 2] = [1, SPARE as u16];
pub(crate) const SPENT: [u16; 2] = [0, 0];

impl Reaction {
    pub const fn new(actor: ElementId, with: &[ElementId], one_in: u32, change: Change) -> Self {
        let mut partners = [ElementId::NONE; PARTNERS];
        partners.split_at_mut(with.len()).0.copy_from_slice(with);
        Self {
            above: -1,
            below: Heat::MAX,
            life: ANY_LIFE,
            change,
            one_in,
            chance: CERTAIN / one_in,
            actor,
            partner_count: with.len() as u8,
            partners,
            surroundings: Surroundings::ANY,
        }
    }

    #[inline(always)]
    pub const fn partners(&self) -> &[ElementId] {
        self.partners.split_at(self.partner_count as usize).0
    }

    /// Whether it asks more than the ranks of the actor's neighbours can tell. A class comes first
    /// among the partners.
    #[inline(always)]
    pub fn is_fussy(&self) -> bool {
        let is_class = matches!(self.partners[0], ElementId::FIRM | ElementId::LIQUID);
        is_class || self.below != Heat::MAX || self.surroundings != Surroundings::ANY
    }
}
