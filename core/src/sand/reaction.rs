//! The table of reactions. Changes of phase are properties of the elements.
//!
//! A row says only what the cells become. The difference in stored energy goes into their heat,
//! which they then share equally, so no row can make or lose energy. An element's rows stand
//! together and are tried in order.

use super::Element::{self, *};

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
    OneOf(&'static [Element]),
    /// Anything that moves, but for air.
    Loose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// The actor and the partner become these; `None` stays as it is.
    Become(Option<Element>, Option<Element>),
    /// The actor spends a unit of life, and the partner becomes this.
    Feed(Element),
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
    pub actor: Element,
    pub when: When,
    pub partner: Partner,
    /// It happens in one of so many ticks in which it could.
    pub one_in: u16,
    pub effect: Effect,
}

const fn alone(actor: Element, when: When, one_in: u16, into: Element) -> Reaction {
    Reaction {
        actor,
        when,
        partner: Partner::None,
        one_in,
        effect: Effect::Become(Some(into), None),
    }
}

const fn beside(actor: Element, with: &'static [Element], one_in: u16, effect: Effect) -> Reaction {
    Reaction { actor, when: When::Always, partner: Partner::OneOf(with), one_in, effect }
}

const fn both(actor: Element, partner: Element) -> Effect {
    Effect::Become(Some(actor), Some(partner))
}

const fn itself(actor: Element) -> Effect {
    Effect::Become(Some(actor), None)
}

const fn other(partner: Element) -> Effect {
    Effect::Become(None, Some(partner))
}

const fn source(actor: Element, partner: Partner, one_in: u16, effect: Effect) -> Reaction {
    Reaction { actor, when: When::Always, partner, one_in, effect }
}

impl Reaction {
    const fn only(self, when: When) -> Self {
        Self { when, ..self }
    }
}

/// Both stay what they are and only share their heat, far faster than by conduction.
const SHARE: Effect = Effect::Become(None, None);

/// Below this an ember is out, in °C.
const SMOULDER: When = When::Above(160);

pub(crate) static REACTIONS: &[Reaction] = &[
    alone(Fire, When::Spent, 16, Smoke),
    alone(Fire, When::Spent, 60, Co2),
    alone(Fire, When::Spent, 1, Air),
    beside(Fire, &[Water, Brine, Snow], 2, itself(Air)),
    beside(Fire, &[Gunpowder, Methane], 1, other(Blast)),
    beside(Fire, &[Oil], 10, both(Fire, Fire)),
    beside(Fire, &[Oil], 8, both(Smoke, Fire)),
    beside(Fire, &[Oil], 14, both(Co2, Fire)),
    beside(Fire, &[Oil], 1, SHARE).only(When::Above(500)),
    beside(Fire, &[Plant, Seed, Fuse], 4, other(Ember)),
    beside(Fire, &[Wood], 14, other(Ember)),
    beside(Fire, &[Coal], 90, other(Ember)),
    beside(Fire, &[Air], 4, both(Fire, Fire)).only(When::Above(440)),
    alone(Blast, When::Spent, 1, Fire),
    beside(Blast, &[Gunpowder, Methane], 1, other(Blast)),
    beside(Blast, &[Glass, Stone], 1, other(Sand)),
    beside(Blast, &[Ice], 1, other(Snow)),
    beside(Blast, &[Wood, Plant, Coal, Fuse], 1, other(Ember)),
    alone(Ember, When::Spent, 8, Ash),
    alone(Ember, When::Spent, 1, Fire),
    beside(Ember, &[Fuse], 2, other(Ember)).only(SMOULDER),
    beside(Ember, &[Air], 4, Effect::Feed(Fire)).only(SMOULDER),
    beside(Ember, &[Plant], 8, other(Ember)).only(SMOULDER),
    beside(Ember, &[Gunpowder], 1, other(Blast)).only(SMOULDER),
    beside(Lava, &[Water, Brine, Ice, Snow], 6, SHARE),
    beside(Lava, &[Wood, Plant, Fuse], 12, other(Ember)),
    beside(MoltenSteel, &[Water, Brine], 6, SHARE),
    alone(Oil, When::Above(250), 16, Fire),
    beside(Wood, &[Air], 10, itself(Ember)).only(When::Above(280)),
    beside(Coal, &[Air], 10, itself(Ember)).only(When::Above(380)),
    alone(Seed, When::Above(220), 4, Ember),
    beside(Seed, &[Soil, Water], 40, itself(Plant)),
    alone(Plant, When::Above(220), 4, Ember),
    beside(Plant, &[Air], 6, Effect::Grow).only(When::Alive),
    beside(Plant, &[Water], 300, other(Plant)),
    beside(Plant, &[Co2], 30, other(Air)),
    beside(Ash, &[Water], 400, itself(Soil)),
    beside(Salt, &[Water], 12, both(Brine, Brine)),
    beside(Salt, &[Ice, Snow], 40, both(Brine, Brine)),
    beside(Acid, &[Stone, Sand, Soil, Ash], 12, both(Air, Air)),
    beside(Acid, &[Stone], 60, both(Co2, Air)),
    beside(Acid, &[Steel, Insulator], 50, both(Smoke, Air)),
    beside(Acid, &[Wood], 16, both(Methane, Methane)),
    beside(Acid, &[Plant], 6, both(Air, Water)),
    alone(Gunpowder, When::Above(250), 1, Blast),
    beside(Gunpowder, &[Water], 200, both(Brine, Brine)),
    alone(Methane, When::Above(540), 1, Blast),
    alone(Fuse, When::Above(250), 2, Ember),
    source(Tap, Partner::OneOf(&[Air]), 3, Effect::Pour),
    source(Drain, Partner::Loose, 1, Effect::Swallow),
    source(Heater, Partner::None, 1, Effect::Hold),
    source(Cooler, Partner::None, 1, Effect::Hold),
];

/// The rows in which an element acts.
pub(crate) const fn rows_of(actor: Element) -> &'static [Reaction] {
    let mut rest = REACTIONS;
    while let [first, tail @ ..] = rest
        && first.actor as u8 != actor as u8
    {
        rest = tail;
    }
    let mut len = 0;
    while len < rest.len() && rest[len].actor as u8 == actor as u8 {
        len += 1;
    }
    rest.split_at(len).0
}
