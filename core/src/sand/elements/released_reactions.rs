//! The reactions of rules 1. Recordings depend on every row and on their order.

use super::reaction::{
    Effect, Partner, Reaction, When, alone, beside, both, itself, other, source,
};
use super::released::ids::*;

/// Both stay what they are and only share their heat, far faster than by conduction.
const SHARE: Effect = Effect::Become(None, None);

/// Below this an ember is out, in °C.
const SMOULDER: When = When::Above(160);

pub static REACTIONS: &[Reaction] = &[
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
