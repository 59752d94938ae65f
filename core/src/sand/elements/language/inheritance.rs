//! What `like` means. An element starts with the row of its parent, and has that one's reactions
//! after its own, both as the actor and as the partner.

use super::super::reaction::{Change, Effect, PARTNERS, Reaction};
use super::super::{ElementId, Elements, Properties, Role};
use super::element_line::{self, Given};
use super::{MOST_REACTIONS, Resolve, checks, too_many};
use crate::text::Words;
use crate::{Error, Size};

/// How many elements can each be like the one before.
const DEEPEST: usize = 8;

/// The most rows of one element, which a byte counts.
const MOST_OF_ONE: usize = 200;

/// Reads the lines of the elements that `names` has labels for, each after that of its parent.
pub fn read_rows(
    names: &Elements<'_>,
    rows: &mut [Properties],
    resolve: Resolve<'_>,
) -> Result<[Given; Elements::MOST], Error> {
    let first = names.built_in.len();
    let mut given = [Given::default(); Elements::MOST];
    let mut read = |id: usize, parent: Option<Properties>| {
        let label = &names.labels[id - first];
        let mut words = Words::new(names.part(label.line), Size::default());
        let read = element_line::read(&mut words, parent.as_ref(), resolve);
        read.map(|read| (given[id] = read.1, read.0).1).map_err(|error| error.on_line(label.number))
    };
    for (id, row) in rows.iter_mut().enumerate().skip(first) {
        *row = read(id, None)?;
    }
    let depth = |rows: &[Properties], id: usize| {
        Elements { rows, ..*names }.lineage(ElementId(id as u8)).take(DEEPEST + 1).count()
    };
    if let Some(id) = (first..rows.len()).rev().find(|&id| depth(rows, id) > DEEPEST) {
        let (id, name) = (ElementId(id as u8), names.name(ElementId(id as u8)));
        let error =
            error!(Invalid, "`{name}` is like itself, or at the end of over {DEEPEST} `like`s");
        return Err(names.blame(id, error));
    }
    for generation in 2..=DEEPEST {
        for id in first..rows.len() {
            if depth(rows, id) == generation {
                rows[id] = read(id, Some(rows[usize::from(rows[id].parent.0)]))?;
            }
        }
    }
    Ok(given)
}

impl Elements<'_> {
    /// An element, and those whose reactions it has.
    fn forebears(&self, id: ElementId) -> impl Iterator<Item = ElementId> {
        let parent = |&id: &ElementId| self[id].parent.get().filter(|_| self[id].inherits);
        core::iter::successors(Some(id), parent)
    }
}

/// Fills `rows` with the reactions of each element in turn, and returns how many there are. Those of
/// `elements` are the built-in ones, which come after the `declared`.
pub fn spread_reactions(
    elements: &Elements<'_>,
    declared: &[Reaction],
    rows: &mut [Reaction],
) -> Result<usize, Error> {
    let (room, mut len) = (rows.len().min(MOST_REACTIONS), 0);
    let is_built_in = |id: &ElementId| elements.label(*id).is_none();
    for actor in elements.ids() {
        let start = len;
        let mut add = |row: Reaction| {
            if len == room {
                return Err(too_many(
                    "reactions, with those that `like` brings",
                    room,
                    room == MOST_REACTIONS,
                ));
            } else if len - start == MOST_OF_ONE {
                let name = elements.name(actor);
                return Err(error!(Full, "too many: `{name}` can have {MOST_OF_ONE} reactions"));
            }
            (rows[len], len) = (row, len + 1);
            Ok(())
        };
        if elements[actor].role == Role::Thermostat {
            add(Reaction::new(actor, &[], 1, Change::new(Effect::Hold)))?;
        }
        let of = |id: ElementId| move |row: &&Reaction| row.actor == id;
        let own = elements.forebears(actor).flat_map(|id| declared.iter().filter(of(id)));
        let base = elements.forebears(actor).find(is_built_in).unwrap_or(ElementId::NONE);
        let built_in = elements.reactions.iter().filter(of(base));
        let rows =
            own.map(|row| (row, 0)).chain(built_in.map(|row| (row, elements.built_in.len())));
        for (row, first_heir) in rows {
            let mut heir = Reaction { actor, ..*row };
            for product in &mut heir.change.products {
                *product = if *product == row.actor { actor } else { *product };
            }
            if row.change.effect != Effect::Hold && checks::misfit(elements, &heir).is_none() {
                add_with_heirs(elements, heir, first_heir, &mut add)?;
            }
        }
    }
    Ok(len)
}

/// Adds a row whose partners also take in the elements from `first_heir` on that are like them. What
/// does not fit goes into further rows.
fn add_with_heirs(
    elements: &Elements<'_>,
    named: Reaction,
    first_heir: usize,
    add: &mut impl FnMut(Reaction) -> Result<(), Error>,
) -> Result<(), Error> {
    let is_named = |id: ElementId| named.partners().contains(&id);
    let is_heir = |&id: &ElementId| {
        !is_named(id)
            && elements.forebears(id).any(is_named)
            && checks::misfit(elements, &Reaction::new(named.actor, &[id], 1, named.change))
                .is_none()
    };
    let mut row = named;
    for heir in elements.ids().skip(first_heir).filter(is_heir) {
        if usize::from(row.partner_count) == PARTNERS {
            add(row)?;
            (row.partners, row.partner_count) = ([ElementId::NONE; PARTNERS], 0);
        }
        row.partners[usize::from(row.partner_count)] = heir;
        row.partner_count += 1;
    }
    add(row)
}
