//! Makes the sand's brush keep to a challenge: it paints only air, pours slowly, and shrinks to what
//! is left and to where it may go.

use super::super::Hand;
use crate::sand::elements::ElementId;
use crate::sand::{Brush, Command, Paint, Replacing, Sand, Shape};

/// A brush that is held still pours once in so many ticks, or a click would use up everything.
const POUR_TICKS: u64 = 5;

/// Whether a brush that is held down acts in this tick.
pub(in crate::play) fn is_pouring(hand: &Hand<'_, Sand<'_>>) -> bool {
    hand.challenge().is_none() || hand.now % POUR_TICKS == POUR_TICKS - 1
}

/// As much of an edit as the challenge allows, or nothing if it would change nothing. If no part of
/// it is allowed it stays as it is, so that the player hears why.
pub(in crate::play) fn fitted<'t>(
    edit: Command<'t>,
    hand: &Hand<'_, Sand<'_>>,
) -> Option<Command<'t>> {
    let Some(challenge) = hand.challenge() else { return Some(edit) };
    let (sand, elements) = (hand.world(), hand.world().definitions());
    let plain = |paint: Paint| Paint { angle: paint.angle, ..Paint::new(paint.element) };
    let edit = match edit {
        Command::Paint(shape, paint) if paint.element.id != ElementId::AIR => Command::Paint(
            shape,
            Paint { replacing: Replacing::Only(elements.named(ElementId::AIR)), ..plain(paint) },
        ),
        Command::Paint(shape, paint) => {
            // The eraser takes one element at a time, so that none of it is spent on air.
            let cells = shape.spans(sand.size()).flat_map(|(x, rows)| rows.map(move |y| (x, y)));
            let found = cells.filter_map(|(x, y)| Some(sand.element_at(x, y)?.0));
            let under = found
                .filter(|&it| it != ElementId::AIR)
                .min_by_key(|&it| elements[it].is_anchor)?;
            Command::Paint(
                shape,
                Paint { replacing: Replacing::Only(elements.named(under)), ..plain(paint) },
            )
        }
        edit => edit,
    };
    let resized = |size| match edit {
        Command::Paint(Shape::Line(from, to, brush), paint) if size <= brush.size => {
            Some(Command::Paint(Shape::Line(from, to, Brush { size, ..brush }), paint))
        }
        Command::Heat(degrees, ends, brush) if size <= brush.size => {
            Some(Command::Heat(degrees, ends, Brush { size, ..brush }))
        }
        _ => None,
    };
    let mut tries = [edit].into_iter().chain([5, 3, 2, 1].into_iter().filter_map(resized));
    match tries.find_map(|edit| Some((edit, challenge.bill(sand, &edit, hand.now).ok()?.amount))) {
        Some((_, 0)) => None,
        Some((edit, _)) => Some(edit),
        None => Some(edit),
    }
}
