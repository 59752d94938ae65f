//! The reactions of rules 1. Recordings depend on every row and on their order.

use super::super::cell::celsius;
use super::ElementId;
use super::Elements;
use super::reaction::{ALIVE, Change, Effect, Reaction, SPENT};
use super::released::ids::*;
use super::released::{LABELS, ROWS};

const SAME: ElementId = ElementId::NONE;

/// Both stay what they are and only share their heat, far faster than by conduction.
const SHARE: Change = Change::gives(SAME, SAME);

/// Below this an ember is out, in °C.
const SMOULDER: i32 = 160;

const fn alone(actor: ElementId, one_in: u32, into: ElementId) -> Reaction {
    Reaction::new(actor, &[], one_in, itself(into))
}

const fn beside(actor: ElementId, with: &[ElementId], one_in: u32, change: Change) -> Reaction {
    Reaction::new(actor, with, one_in, change)
}

const fn both(actor: ElementId, partner: ElementId) -> Change {
    Change::gives(actor, partner)
}

const fn itself(actor: ElementId) -> Change {
    Change::gives(actor, SAME)
}

const fn other(partner: ElementId) -> Change {
    Change::gives(SAME, partner)
}

impl Reaction {
    const fn over(self, degrees: i32) -> Self {
        Self { above: celsius(degrees), ..self }
    }

    const fn when(self, life: [u16; 2]) -> Self {
        Self { life, ..self }
    }
}

pub static REACTIONS: &[Reaction] = &[
    alone(Fire, 16, Smoke).when(SPENT),
    alone(Fire, 60, Co2).when(SPENT),
    alone(Fire, 1, Air).when(SPENT),
    beside(Fire, &[Water, Brine, Snow], 2, itself(Air)),
    beside(Fire, &[Gunpowder, Methane], 1, other(Blast)),
    beside(Fire, &[Oil], 10, both(Fire, Fire)),
    beside(Fire, &[Oil], 8, both(Smoke, Fire)),
    beside(Fire, &[Oil], 14, both(Co2, Fire)),
    beside(Fire, &[Oil], 1, SHARE).over(500),
    beside(Fire, &[Plant, Seed, Fuse], 4, other(Ember)),
    beside(Fire, &[Wood], 14, other(Ember)),
    beside(Fire, &[Coal], 90, other(Ember)),
    beside(Fire, &[Air], 4, both(Fire, Fire)).over(440),
    alone(Blast, 1, Fire).when(SPENT),
    beside(Blast, &[Gunpowder, Methane], 1, other(Blast)),
    beside(Blast, &[Glass, Stone], 1, other(Sand)),
    beside(Blast, &[Ice], 1, other(Snow)),
    beside(Blast, &[Wood, Plant, Coal, Fuse], 1, other(Ember)),
    alone(Ember, 8, Ash).when(SPENT),
    alone(Ember, 1, Fire).when(SPENT),
    beside(Ember, &[Fuse], 2, other(Ember)).over(SMOULDER),
    beside(Ember, &[Air], 4, Change { effect: Effect::Feed, ..other(Fire) }).over(SMOULDER),
    beside(Ember, &[Plant], 8, other(Ember)).over(SMOULDER),
    beside(Ember, &[Gunpowder], 1, other(Blast)).over(SMOULDER),
    beside(Lava, &[Water, Brine, Ice, Snow], 6, SHARE),
    beside(Lava, &[Wood, Plant, Fuse], 12, other(Ember)),
    beside(MoltenSteel, &[Water, Brine], 6, SHARE),
    alone(Oil, 16, Fire).over(250),
    beside(Wood, &[Air], 10, itself(Ember)).over(280),
    beside(Coal, &[Air], 10, itself(Ember)).over(380),
    alone(Seed, 4, Ember).over(220),
    beside(Seed, &[Soil, Water], 40, itself(Plant)),
    alone(Plant, 4, Ember).over(220),
    beside(Plant, &[Air], 6, Change::new(Effect::Sprout)).when(ALIVE),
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
    alone(Gunpowder, 1, Blast).over(250),
    beside(Gunpowder, &[Water], 200, both(Brine, Brine)),
    alone(Methane, 1, Blast).over(540),
    alone(Fuse, 2, Ember).over(250),
    beside(Tap, &[Air], 3, Change::new(Effect::Pour)),
    beside(Drain, &[ElementId::LOOSE], 1, Change::new(Effect::Swallow)),
    beside(Heater, &[], 1, Change::new(Effect::Hold)),
    beside(Cooler, &[], 1, Change::new(Effect::Hold)),
];

impl Elements<'_> {
    pub const RULES_1: Elements<'static> =
        Elements { rows: &ROWS, reactions: REACTIONS, built_in: &LABELS, labels: &[], text: &[] };
}
