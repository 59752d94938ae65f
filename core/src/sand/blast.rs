//! The push of an explosion: rays that throw what is loose, and that solids stop.

use super::cell::{COVERED, Cell, FIRST_DENSE, FIRST_SOLID, FLAGS, Velocity};
use super::gravity::Gravity;
use super::grid::Grid;
use super::reaction::{Effect, Partner, rows_of};
use super::{Element, react};
use crate::math::{Angle, Dice};

const RAYS: u16 = 8;

/// The steps of a ray. The speed that it gives falls by one unit with each.
const RANGE: i32 = 22;

/// The steps within which it breaks what it ends on.
const SHATTERS: i32 = 5;

/// A ray that ended on a body.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub place: (i32, i32),
    /// In x and y, in the units of a cell's velocity.
    pub push: (i32, i32),
}

/// Throws the surroundings of one exploding cell outward.
pub(super) fn throw(
    grid: &mut Grid<'_>,
    gravity: &Gravity,
    centre: usize,
    dice: Dice,
    on_body_hit: &mut dyn FnMut(Hit),
) {
    let (first, (x, y)) = (Angle(dice.roll(0) as u16), grid.place(centre));
    for angle in (0..RAYS).map(|ray| first + Angle(ray * (u16::MAX / RAYS + 1))) {
        let (cos, sin) = (angle.cos().to_bits() / 256, angle.sin().to_bits() / 256);
        let (mut dx, mut dy) = (0_i32, 0_i32);
        for step in 0..RANGE {
            // One axis at a time, so that a slanted wall stops it too.
            if (2 * dx.abs() + 1) * sin.abs() < (2 * dy.abs() + 1) * cos.abs() {
                dx += cos.signum();
            } else {
                dy += sin.signum();
            }
            let (index, speed) = (grid.index(x + dx, y + dy), Velocity::MAX - step);
            let push = (cos * speed / 256, sin * speed / 256);
            match grid.tags[index] & !FLAGS {
                ..FIRST_DENSE => {}
                FIRST_DENSE..FIRST_SOLID => {
                    let mut velocity = gravity.to_frame(push);
                    // What is pushed into the ground comes back out of it.
                    if !gravity.is_none() {
                        velocity.down = -velocity.down.abs().max(speed / 2);
                    }
                    let (tag, word) =
                        Cell { spare: velocity.bits() as u16, ..grid.get(index) }.pack();
                    (grid.tags[index], grid.words[index]) = (grid.tags[index] & FLAGS | tag, word);
                    grid.touch(index);
                }
                tag => {
                    if tag == COVERED {
                        on_body_hit(Hit { place: (x + dx, y + dy), push });
                    } else if step < SHATTERS
                        && let Some(rubble) = shattered(grid.get(index))
                    {
                        grid.set(index, rubble);
                    }
                    break;
                }
            }
        }
    }
}

/// What a solid becomes, by the row of the table in which a blast touches it.
fn shattered(cell: Cell) -> Option<Cell> {
    let into = rows_of(Element::Blast).iter().find_map(|row| match (row.partner, row.effect) {
        (Partner::OneOf(elements), Effect::Become(_, into)) if elements.contains(&cell.element) => {
            into
        }
        _ => None,
    });
    react::outcome(Effect::Become(Some(into?), None), cell, None, 0).map(|(rubble, _)| rubble)
}
