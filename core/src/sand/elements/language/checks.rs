//! What makes any set of definitions safe: changes of phase that end, heats that stay within the
//! scale, and effects only on cells whose spare means what they take it for.

use super::super::super::cell::{COLDEST, DEGREE, HOTTEST, Heat};
use super::super::changes::MOST_FUEL;
use super::super::reaction::{AHEAD, ANY_LIFE, Effect, Reaction};
use super::super::{ElementId, Elements, Matter, Phase, Properties, Role};
use super::element_line::Given;
use super::reaction_line::Line;
use crate::Error;

/// How often values are inferred from those of others, which may have been inferred too.
const ROUNDS: usize = 4;

/// A new cell starts so many degrees from a change of phase that room temperature would be past.
const CLEARANCE: i32 = 30;

/// What a new cell of an element stores, in degrees.
fn stored(row: &Properties) -> i32 {
    row.stored + row.charge * i32::from(row.life)
}

/// The most latent heat of a change, in degrees. While a cell pays that, its heat has to stay on the
/// scale through one more tick's exchange with the hottest or the coldest neighbours.
fn most_latent(row: &Properties, phase: &Phase, is_warming: bool) -> i32 {
    let room: Heat = if is_warming { HOTTEST - phase.heat() } else { phase.heat() - COLDEST };
    let exchange = room * i32::from(row.conductivity) / 512 + DEGREE;
    let is_undercooled = !is_warming && row.matter == Matter::Liquid;
    (room - exchange - if is_undercooled { Elements::undercooling(phase) } else { 0 })
        .div_euclid(DEGREE)
}

/// The least and the most that an element can store, given what it changes into.
fn storable(rows: &[Properties], row: &Properties) -> [i32; 2] {
    let (of, mut range) = (|id: ElementId| stored(&rows[usize::from(id.0)]), [0, i32::MAX]);
    if let Some(phase) = row.warmed.get() {
        let most = phase.residue.get().map_or(of(phase.into), |id| of(id).min(of(phase.into)));
        range = [(of(phase.into) - most_latent(row, phase, true)).max(0), most];
    }
    if let Some(phase) = row.cooled.get() {
        let most = of(phase.into) + most_latent(row, phase, false);
        range = [range[0].max(of(phase.into)), range[1].min(most)];
    }
    range
}

/// Gives the rows from `first` on a stored energy and a temperature that suit their changes of
/// phase, where their lines state none.
pub fn infer(first: usize, rows: &mut [Properties], given: &[Given]) {
    for id in (0..ROUNDS).flat_map(|_| first..given.len()).filter(|&id| !given[id].stored) {
        if let Some([least, most]) = rows.get(id).map(|row| storable(rows, row))
            && least <= most
        {
            rows[id].stored = rows[id].stored.clamp(least, most);
        }
    }
    for (row, _) in rows.iter_mut().zip(given).skip(first).filter(|(_, given)| !given.temperature) {
        let [low, high] = stable_range(row);
        let middle = (low + high) / 2;
        if row.temperature < low {
            row.temperature = middle.min(low + CLEARANCE);
        } else if row.temperature > high {
            row.temperature = middle.max(high - CLEARANCE);
        }
    }
}

/// The temperatures at which it keeps its phase, in °C.
fn stable_range(row: &Properties) -> [i32; 2] {
    [(row.cooled, -273), (row.warmed, 3500)]
        .map(|(phase, end)| phase.get().map_or(end, |phase| phase.at.into()))
}

/// What an element can become when it is warmed or cooled, or both.
fn successors(
    row: &Properties,
    [warms, cools]: [bool; 2],
) -> impl Iterator<Item = ElementId> + use<> {
    let ids = [(row.warmed.into, warms), (row.warmed.residue, warms), (row.cooled.into, cools)];
    ids.into_iter().filter_map(|(id, is_taken)| id.get().filter(|_| is_taken))
}

/// Whether changes of phase in those directions lead from one element to another, or it is that one.
fn leads(elements: &Elements<'_>, from: ElementId, to: ElementId, ways: [bool; 2]) -> bool {
    let mut found = heapless::Vec::<ElementId, { Elements::MOST }>::from_array([from]);
    let mut done = 0;
    while let Some(&id) = found.get(done).filter(|&&id| id != to) {
        for next in successors(&elements[id], ways) {
            if !found.contains(&next) {
                // Each is listed once, so there is room.
                let _ = found.push(next);
            }
        }
        done += 1;
    }
    done < found.len()
}

/// Refuses changes of phase that could go round for ever. Such a circle either only warms, or only
/// cools, or somewhere cools straight after warming past a lower temperature.
fn check_cycles(elements: &Elements<'_>, id: ElementId) -> Result<(), Error> {
    let (row, name) = (&elements[id], elements.name(id));
    let blame = |other: ElementId, error| elements.blame(ElementId(id.0.max(other.0)), error);
    for (ways, side) in [([true, false], "above"), ([false, true], "below")] {
        if let Some(next) = successors(row, ways).find(|&next| leads(elements, next, id, ways)) {
            let other = elements.name(next);
            return Err(blame(
                next,
                error!(
                    Invalid,
                    "phases would cycle: `{name}` becomes `{other}`, and by `{side}` alone `{name}` again"
                ),
            ));
        }
    }
    for next in successors(row, [true, false]) {
        if let Some(back) = elements[next].cooled.get()
            && back.at > row.warmed.at
            && leads(elements, back.into, id, [true; 2])
        {
            let (other, low, high) = (elements.name(next), row.warmed.at, back.at);
            return Err(blame(
                next,
                error!(
                    Invalid,
                    "phases would cycle: `{name}` becomes `{other}` above {low} °C, which turns back below {high} °C"
                ),
            ));
        }
    }
    Ok(())
}

/// Refuses an element of the world's own that a tick could not cope with.
pub fn element(elements: &Elements<'_>, id: ElementId) -> Result<(), Error> {
    check_cycles(elements, id)?;
    let (row, name) = (&elements[id], elements.name(id));
    let ([low, high], [least, most]) = (stable_range(row), storable(elements.rows, row));
    let has_phases = successors(row, [true; 2]).next().is_some();
    let is_device = |id: ElementId| elements[id].role.is_device();
    let cause = match () {
        () if row.carries && row.warmed.get().is_none() => "has `leaving`, which needs an `above`",
        () if row.carries
            && stored(&elements[row.warmed.residue]) > stored(&elements[row.warmed.into]) =>
        {
            "is `leaving` something that stores more than what it changes into"
        }
        () if row.role.is_device() && has_phases => "is a device, which cannot change phase",
        () if row.role.is_device() && (row.charge > 0 || row.is_living) => {
            "is a device, which has no `fuel` and is not `living`"
        }
        () if row.charge > 0 && has_phases => "has `fuel`, so it cannot change phase",
        () if row.charge > 0 && row.life > MOST_FUEL => {
            "has `fuel`, so its `life` can be 255 at most"
        }
        () if successors(row, [true; 2]).any(is_device) => "cannot change into a device",
        () if row.rubble.get().is_some_and(|id| elements[id].matter != Matter::Powder) => {
            "has to burst into a powder"
        }
        () if row.shatters > 0 && row.rubble.get().is_none() => "`shatters`, so it needs `bears`",
        () if low > high => "is never itself: its `below` is higher than its `above`",
        () if !(low..=high).contains(&row.temperature) => {
            "has a `temp` at which it would be in another phase"
        }
        () if least > most => {
            "cannot pay for its changes of phase: a warmer phase stores more, but not by too much"
        }
        () if !(least..=most).contains(&row.stored) => {
            let error = error!(
                Invalid,
                "`{name}` stores {}, but its changes of phase need from {least} to {most}",
                row.stored
            );
            return Err(elements.blame(id, error));
        }
        () if !elements.is_possible(elements.cell(id)) => match row.role {
            Role::Tap => "is a tap, which pours a powder, a liquid or a gas",
            _ => "has a `life` that is no `setting` of its device",
        },
        () => return Ok(()),
    };
    Err(elements.blame(id, error!(Invalid, "`{name}` {cause}")))
}

/// The row of a `reaction` line, unless it does not suit its elements.
pub fn reaction(
    elements: &Elements<'_>,
    Line { mut row, needs_load }: Line,
) -> Result<Reaction, Error> {
    // What has no life to renew stays the cell that it is, with its colour and its speed.
    let partner = if row.partner_count == 1 { row.partners[0] } else { ElementId::NONE };
    for (product, old) in row.change.products.iter_mut().zip([row.actor, partner]) {
        let is_timeless = |row: &Properties| !row.can_age() || row.life == 0 && row.charge == 0;
        let is_plain = matches!(row.change.effect, Effect::Become | Effect::Grow);
        if is_plain && *product == old && !old.is_class() && is_timeless(&elements[old]) {
            *product = ElementId::NONE;
        }
    }
    let cause = match needs_load && elements[row.actor].role != Role::Load {
        true => Some("cannot tell whether it has power: that takes `device load`"),
        false => misfit(elements, &row),
    };
    cause.map_or(Ok(row), |cause| Err(error!(Invalid, "`{}` {cause}", elements.name(row.actor))))
}

/// Why a row does not suit its actor, as the end of a sentence about that.
pub fn misfit(elements: &Elements<'_>, row: &Reaction) -> Option<&'static str> {
    let (actor, around, effect) = (&elements[row.actor], &row.surroundings, row.change.effect);
    let [own, other] = row.change.products.map(|id| id.get().map(|id| &elements[id]));
    let is_loose =
        |&id: &ElementId| id != ElementId::FIRM && (id.is_class() || elements[id].is_loose());
    let faces =
        effect == Effect::Turn || around.sides & AHEAD != 0 || around.facing.get().is_some();
    let has_life = actor.can_age() || matches!(actor.role, Role::Load | Role::Tap);
    Some(match effect {
        _ if row.actor == ElementId::AIR => "never acts: name the other element first",
        _ if row.life != ANY_LIFE && !has_life => "has no life: only gases and solids have one",
        _ if faces && !actor.has_heading() => "faces no side: only a `living` powder does",
        _ if own.into_iter().chain(other).any(|product| product.role.is_device()) => {
            "cannot make a device: only an edit does"
        }
        Effect::Feed | Effect::Grow | Effect::Sprout if !actor.can_age() => {
            "has no life to hand on: only gases and solids have one"
        }
        Effect::Grow if other.is_none() => "has to turn its partner into what it `grows`",
        Effect::Pour | Effect::Copy if actor.role != Role::Tap => "is no `device tap`",
        Effect::Pour if row.partners() != [ElementId::AIR] => "pours into `air` alone",
        Effect::Copy if !row.partners().iter().all(is_loose) => "copies only what is loose",
        Effect::Swallow if !actor.role.is_device() => "is no `device`, and cannot swallow",
        Effect::Move if !actor.is_loose() => "is a solid, which cannot move",
        Effect::Move
            if !other.map_or(row.partners().iter().all(is_loose), Properties::is_loose) =>
        {
            "can move into a solid only by `leaving` something loose"
        }
        Effect::Burst if other.is_none_or(|thrown| thrown.matter != Matter::Powder) => {
            "has to burst into a powder"
        }
        _ => return None,
    })
}
