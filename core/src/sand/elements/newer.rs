//! What rules 2 changes in the released elements, and those that it adds.

use super::Matter::{Powder, Solid};
use super::Part::{Conductor, Load, Source, Switch};
use super::reaction::{Effect, Partner, Reaction, When, alone, beside, both, itself, other};
use super::released::ids::*;
use super::{
    Element, ElementId, Properties, Residue, Role, Texture, released, released_reactions, row,
};

const FIRST: u8 = Element::ALL.len() as u8;
const SCRAP: ElementId = ElementId(FIRST + 1);
const SAWDUST: ElementId = ElementId(FIRST + 2);
const COAL_DUST: ElementId = ElementId(FIRST + 3);
const STRAW: ElementId = ElementId(FIRST + 4);
const GRAVEL: ElementId = ElementId(FIRST + 5);
const SHARDS: ElementId = ElementId(FIRST + 6);
const WIRE: ElementId = ElementId(FIRST + 8);

const fn named(
    name: &'static str,
    like: Element,
    about: &'static str,
    row: Properties,
) -> Properties {
    Properties { name, about, like, ..row }
}

#[rustfmt::skip]
const ADDED: [Properties; 12] = [
    named("fan", Element::Wall, "Blows gas through itself. Choose it again to turn it.",
        row(Solid, 0x7fb8d8, 8000, 0).role(Role::Fan).texture(Texture::Ribs)),
    named("scrap", Element::Sand, "What is left of steel that has burst.",
        row(Powder, 0x8494a6, 7850, 120).above(1540, MoltenSteel).grain(36)),
    named("sawdust", Element::Ash, "What is left of wood. It floats, drifts and burns.",
        row(Powder, 0xc89858, 500, 16).stores(4500)),
    named("coal-dust", Element::Soil, "Coal that can be poured.",
        row(Powder, 0x2a2a31, 1400, 32).stores(13_500).grain(28)),
    named("straw", Element::Seed, "What is left of plants. It burns in a moment.",
        row(Powder, 0xd9c86a, 200, 12).stores(600)),
    named("gravel", Element::Sand, "What is left of stone. It melts into lava.",
        row(Powder, 0x86828c, 2700, 60).above(1100, Lava).grain(40)),
    named("shards", Element::Sand, "What is left of glass.",
        row(Powder, 0x93c3cc, 2500, 32).stores(50).grain(44)),
    named("battery", Element::Wall, "Powers the conductors and devices that touch it.",
        row(Solid, 0x2f6fe0, 8000, 0).part(Source).mono(208).texture(Texture::Ribs)),
    named("wire", Element::Steel, "Carries power at once, however far. Fire and blasts cut it.",
        row(Solid, 0x8c4a2f, 8900, 24).above(1085, SCRAP).part(Conductor).mono(136)
            .when_on(LIVE, 240, 0)),
    named("switch", Element::Wall, "Conducts while it is closed. Click it to flip it.",
        row(Solid, 0xb02a3c, 8000, 0).part(Switch).mono(72).when_on(0x3cf06e, 255, 0)),
    named("lamp", Element::Wall, "Lights while it has power.",
        row(Solid, 0x55523f, 8000, 0).part(Load).mono(72).when_on(0xfffbe0, 255, 255)),
    named("hotplate", Element::Wall, "A heater of 500 °C while it has power.",
        row(Solid, 0x5c4046, 8000, 205).role(Role::Heating(500)).part(Load).mono(160)
            .texture(Texture::Ribs).when_on(0xff5a28, 200, 0)),
];

/// The colour of a conductor that has power.
const LIVE: u32 = 0xff_d21e;

/// The released elements that conduct. They keep most of their colour when they have power.
const CONDUCTING: [ElementId; 3] = [Steel, Brine, Mercury];

/// Where a liquid is densest, and how it expands from there.
const EXPANDING: [(ElementId, i32, u16); 7] = [
    (Water, 4, 1500),
    (Brine, -20, 1200),
    (Oil, -20, 1000),
    (Acid, 0, 1200),
    (Mercury, -39, 400),
    (Lava, 1100, 200),
    (MoltenSteel, 1540, 200),
];

/// What makes more than a cellful of gas. Real steam and powder smoke take a hundred times the room.
const GASSING: [(ElementId, u8); 7] =
    [(Water, 8), (Brine, 8), (Ice, 8), (Snow, 8), (Oil, 3), (Ember, 2), (Gunpowder, 16)];

/// The solids that can burst.
const BRITTLE: [(ElementId, u8, ElementId); 10] = [
    (Steel, 24, SCRAP),
    (WIRE, 12, SCRAP),
    (Stone, 8, GRAVEL),
    (Insulator, 12, SCRAP),
    (Glass, 6, SHARDS),
    (Wood, 5, SAWDUST),
    (Coal, 4, COAL_DUST),
    (Ice, 3, Snow),
    (Fuse, 8, STRAW),
    (Plant, 1, STRAW),
];

/// No fall is fast enough for the last two, but a blast is.
const SHATTERING: [(ElementId, u16); 4] = [(Glass, 160), (Ice, 180), (Stone, 3000), (Coal, 3000)];

/// A loop over an array in constant code.
macro_rules! each {
    ($pattern:pat in $array:expr => $work:expr) => {{
        let mut nth = 0;
        while nth < $array.len() {
            let $pattern = (nth, $array[nth]);
            $work;
            nth += 1;
        }
    }};
}

pub static ROWS: [Properties; FIRST as usize + ADDED.len()] = {
    let mut rows = [ADDED[0]; _];
    each!((nth, row) in released::ROWS => rows[nth] = row);
    each!((nth, row) in ADDED => rows[FIRST as usize + nth] = row);
    rows[Brine.0 as usize] =
        rows[Brine.0 as usize].above_leaving(105, Steam, Residue::Carried(Salt));
    rows[Fuse.0 as usize].stored *= 2;
    // Light enough for a thin plume to show.
    rows[Smoke.0 as usize].color = crate::Rgb::hex(0x88_858f);
    each!((_, (ElementId(id), densest, expansion)) in EXPANDING => {
        rows[id as usize] = Properties { densest, expansion, ..rows[id as usize] }
    });
    each!((_, (ElementId(id), gas)) in GASSING => rows[id as usize].gas = gas);
    each!((_, (ElementId(id), strength, rubble)) in BRITTLE => {
        rows[id as usize] = Properties { strength, rubble: Some(rubble), ..rows[id as usize] }
    });
    each!((_, (ElementId(id), shatters)) in SHATTERING => rows[id as usize].shatters = shatters);
    each!((_, ElementId(id)) in CONDUCTING => {
        rows[id as usize] = rows[id as usize].part(Conductor).when_on(LIVE, 88, 0);
    });
    each!((nth, row) in rows => rows[nth].is_anchor = row.is_device() || nth == Wall.0 as usize);
    rows[Plant.0 as usize].has_roots = true;
    rows[Stone.0 as usize].about = "Heavy and strong. It melts into lava.";
    rows[Wood.0 as usize].about = "Floats, and burns slowly.";
    rows[Wall.0 as usize].about = "Nothing harms it, and it holds all that touches it.";
    rows
};

const ADDED_REACTIONS: [Reaction; 9] = [
    beside(SCRAP, &[Acid], 25, both(Air, Smoke)),
    beside(SAWDUST, &[Fire, Blast], 6, itself(Ember)),
    beside(SAWDUST, &[Air], 10, itself(Ember)).only(When::Above(280)),
    beside(COAL_DUST, &[Fire, Blast], 30, itself(Ember)),
    beside(COAL_DUST, &[Air], 10, itself(Ember)).only(When::Above(380)),
    beside(STRAW, &[Fire, Blast], 2, itself(Ember)),
    alone(STRAW, When::Above(220), 4, Ember),
    beside(GRAVEL, &[Acid], 12, both(Air, Air)),
    beside(WIRE, &[Fire, Ember], 20, itself(Ash)).only(When::Above(200)),
];

/// An ember puts its fuel into the fuse beside it, even one that a cool flame has lit, and lights it
/// at the latest as it dies. So a fuse does not go out by itself.
const LAST_SPARK: Reaction = beside(Ember, &[Fuse], 1, other(Ember)).only(When::Spent);

/// The rows that go between the released ones of a blast and those of an ember.
const INSERTED: [Reaction; 2] = [beside(Blast, &[WIRE], 1, other(SCRAP)), LAST_SPARK];

const LEN: usize = released_reactions::REACTIONS.len() + INSERTED.len() + ADDED_REACTIONS.len();

pub static REACTIONS: [Reaction; LEN] = {
    let (mut rows, mut len) = ([LAST_SPARK; _], 0);
    each!((nth, mut row) in released_reactions::REACTIONS => {
        let is_of_an_ember = row.actor.0 == Ember.0;
        if is_of_an_ember && released_reactions::REACTIONS[nth - 1].actor.0 != Ember.0 {
            each!((nth, row) in INSERTED => rows[len + nth] = row);
            len += INSERTED.len();
        }
        if let Partner::OneOf([first, _]) = row.partner
            && row.actor.0 == Acid.0
            && first.0 == Steel.0
        {
            row.partner = Partner::OneOf(&[Steel, Insulator, WIRE]);
        }
        if let Partner::OneOf([partner]) = row.partner
            && is_of_an_ember
            && partner.0 == Fuse.0
        {
            row = Reaction { when: When::Above(80), effect: Effect::Feed(Ember), ..row };
        }
        rows[len] = row;
        len += 1;
    });
    each!((nth, row) in ADDED_REACTIONS => rows[len + nth] = row);
    rows
};
