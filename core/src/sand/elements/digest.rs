//! The definitions as one number, so that worlds whose elements differ have different hashes.

use xxhash_rust::xxh64::Xxh64;

use super::reaction::{Change, Reaction, Surroundings};
use super::{Elements, Phase, Properties};
use crate::state::Sink;

impl Elements<'_> {
    /// XXH64 of all that commands and ticks depend on. Colours, looks and descriptions are not.
    pub fn digest(&self) -> u64 {
        let mut hasher = Xxh64::new(0);
        Sink::collect(true, &mut |bytes| hasher.update(bytes), |sink| {
            sink.put([self.rows.len(), self.reactions.len()].map(|len| len as u32));
            for id in self.ids() {
                sink.list(self.name(id).as_bytes());
                put_element(sink, &self[id]);
            }
            self.reactions.iter().for_each(|row| put_reaction(sink, row));
        });
        hasher.digest()
    }
}

fn put_element(sink: &mut Sink<'_>, row: &Properties) {
    // Taken apart, so that a new field cannot be forgotten here.
    let Properties {
        stored,
        charge,
        temperature,
        matter,
        role,
        conductivity,
        gas,
        warmed,
        cooled,
        density,
        life,
        fluidity,
        densest,
        expansion,
        shatters,
        strength,
        rubble,
        slope,
        parent,
        inherits,
        carries,
        is_anchor,
        has_roots,
        is_living,
        is_hidden: _,
        color: _,
        appearance: _,
        lit: _,
        unused: _,
    } = *row;
    sink.put([stored, charge, temperature, densest.into()]);
    sink.put([matter as u8, role as u8, conductivity, gas, strength, rubble.0, slope, parent.0]);
    sink.put([density, life, fluidity, expansion, shatters]);
    sink.put([inherits, carries, is_anchor, has_roots, is_living]);
    for Phase { at, into, residue } in [warmed, cooled] {
        sink.put([at, into.0.into(), residue.0.into()]);
    }
}

fn put_reaction(sink: &mut Sink<'_>, row: &Reaction) {
    let Reaction { above, below, life, change, one_in, actor, surroundings, .. } = *row;
    let Change { effect, products: [own, other], is_paid } = change;
    let Surroundings { sides, facing, counted, count: [least, most], radius } = surroundings;
    sink.put([above, below]);
    sink.put(life);
    sink.put(one_in);
    sink.put([actor.0, effect as u8, own.0, other.0, is_paid.into()]);
    sink.put([sides, facing.0, counted.0, least, most, radius, row.partner_count]);
    row.partners().iter().for_each(|partner| sink.put(partner.0));
}
