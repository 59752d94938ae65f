//! The definitions as one number, so that worlds whose elements differ have different hashes.

use xxhash_rust::xxh64::Xxh64;

use super::reaction::{Effect, Partner, Reaction, When};
use super::{ElementId, Elements, Phase, Properties, Residue, Role};
use crate::state::Sink;

impl Elements {
    /// XXH64 of all that commands and ticks depend on. Colours, looks and descriptions are not.
    pub fn digest(&self) -> u64 {
        let mut hasher = Xxh64::new(0);
        Sink::collect(true, &mut |bytes| hasher.update(bytes), |sink| {
            sink.put([self.rows.len(), self.reactions.len()].map(|len| len as u32));
            self.rows.iter().for_each(|row| put_element(sink, row));
            self.reactions.iter().for_each(|row| put_reaction(sink, row));
        });
        hasher.digest()
    }
}

fn put_element(sink: &mut Sink<'_>, row: &Properties) {
    // Taken apart, so that a new field cannot be forgotten here.
    let Properties {
        name,
        about: _,
        like: _,
        matter,
        role,
        color: _,
        appearance: _,
        density,
        conductivity,
        temperature,
        stored,
        charge,
        life,
        fluidity,
        densest,
        expansion,
        gas,
        strength,
        rubble,
        is_anchor,
        has_roots,
        shatters,
        electric,
        warmed,
        cooled,
    } = *row;
    sink.list(name.as_bytes());
    sink.put([matter as u8, conductivity, gas, strength, electric.part as u8]);
    sink.put(rubble.map(|id| id.0));
    sink.put(match role {
        Role::Plain => [0, 0],
        Role::Source(ElementId(poured)) => [1, poured.into()],
        Role::Sink => [2, 0],
        Role::Thermostat => [3, 0],
        Role::Explosion => [4, 0],
        Role::Fan => [5, 0],
        Role::Heating(degrees) => [6, degrees],
    });
    sink.put([density, life, fluidity, expansion, shatters]);
    sink.put([is_anchor, has_roots]);
    sink.put([temperature, stored, charge, densest]);
    for phase in [warmed, cooled] {
        sink.put(phase.map(|Phase { at, into, residue }| {
            let [sort, residue] = match residue {
                Residue::None => [0, 0],
                Residue::Drawn(ElementId(id)) => [1, id],
                Residue::Carried(ElementId(id)) => [2, id],
            };
            [at, into.0.into(), sort.into(), residue.into()]
        }));
    }
}

fn put_reaction(sink: &mut Sink<'_>, row: &Reaction) {
    let Reaction { actor, when, partner, one_in, chance: _, effect } = *row;
    sink.put(actor.0);
    sink.put(one_in);
    sink.put(match when {
        When::Always => [0, 0],
        When::Above(degrees) => [1, degrees],
        When::Alive => [2, 0],
        When::Spent => [3, 0],
    });
    let (sort, partners): (u8, &[ElementId]) = match partner {
        Partner::None => (0, &[]),
        Partner::OneOf(partners) => (1, partners),
        Partner::Loose => (2, &[]),
    };
    sink.put([sort, partners.len() as u8]);
    partners.iter().for_each(|partner| sink.put(partner.0));
    let (sort, products): (u8, _) = match effect {
        Effect::Become(own, other) => (0, [own, other]),
        Effect::Feed(other) => (1, [None, Some(other)]),
        Effect::Grow => (2, [None; 2]),
        Effect::Pour => (3, [None; 2]),
        Effect::Swallow => (4, [None; 2]),
        Effect::Hold => (5, [None; 2]),
    };
    sink.put(sort);
    sink.put(products.map(|product| product.map(|id| id.0)));
}
