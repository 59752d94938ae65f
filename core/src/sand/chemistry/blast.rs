//! The push of an explosion: rays that throw what is loose, and that solids stop.

use super::super::cell::{Cell, Velocity};
use super::super::elements::reaction::{Effect, Reaction};
use super::super::purpose;
use super::super::stripes::MARGIN;
use super::super::tag::{FLAGS, Tag};
use super::super::version::Version;
use super::Reactor;
use crate::math::{Angle, Dice};

const RAYS: u16 = 8;

/// The steps of a ray. The speed that it gives falls by one unit with each.
const RANGE: i32 = 22;
const _: () = assert!(RANGE + 1 < MARGIN as i32);

/// The steps within which it breaks what it ends on.
const SHATTERS: i32 = 5;

/// A ray that ended on a body, or on a solid that may belong to a piece.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "workshop"), allow(dead_code))]
pub(crate) struct Hit {
    pub place: (i32, i32),
    /// In x and y, in the units of a cell's velocity.
    pub push: (i32, i32),
    pub is_on_solid: bool,
}

impl<V: Version> Reactor<'_, '_, V> {
    /// Throws the surroundings of one exploding cell outward.
    #[inline(never)]
    pub(super) fn throw(&mut self, centre: usize, roll: u32) {
        let first = Angle(Dice::new(roll.into(), 0, purpose::REACTION).roll(0) as u16);
        for ray in 0..RAYS {
            self.cast(centre, first + Angle(ray * (u16::MAX / RAYS + 1)));
        }
    }

    fn cast(&mut self, centre: usize, angle: Angle) {
        let (grid, gravity) = (&mut *self.grid, self.gravity);
        let (cos, sin) = (angle.cos().to_bits() / 256, angle.sin().to_bits() / 256);
        let ((x, y), mut dx, mut dy) = (grid.place(centre), 0_i32, 0_i32);
        for step in 0..RANGE {
            // One axis at a time, so that a slanted wall stops it too.
            if (2 * dx.abs() + 1) * sin.abs() < (2 * dy.abs() + 1) * cos.abs() {
                dx += cos.signum();
            } else {
                dy += sin.signum();
            }
            let (index, speed) = (grid.index(x + dx, y + dy), Velocity::MAX - step);
            let (tag, push) = (grid.tags[index], (cos * speed / 256, sin * speed / 256));
            if tag.is_dense() {
                let mut velocity = gravity.to_frame(push);
                // What is pushed into the ground comes back out of it.
                if !gravity.is_none() {
                    velocity.down = -velocity.down.abs().max(speed / 2);
                }
                let thrown = Cell { spare: velocity.bits() as u16, ..grid.get(index) };
                grid.put(index, thrown, tag.only(FLAGS));
                grid.touch(index);
            } else if tag.bare() == Tag::COVERED {
                return (self.on_hit)(Hit {
                    place: (self.skipped as i32 + x + dx, y + dy),
                    push,
                    is_on_solid: false,
                });
            } else if tag.is_solid() {
                if cfg!(feature = "pieces") && V::HAS_HEAVY_PASSES {
                    (self.on_hit)(Hit {
                        place: (self.skipped as i32 + x + dx, y + dy),
                        push,
                        is_on_solid: true,
                    });
                }
                if step < SHATTERS
                    && let Some(rubble) = self.shattered(centre, index)
                {
                    self.grid.turn(index, rubble);
                }
                return;
            }
        }
    }

    /// What a solid becomes, by the row of the table in which the explosion touches it.
    fn shattered(&self, explosion: usize, solid: usize) -> Option<Cell> {
        let (table, cell) = (self.grid.version.table(), self.grid.get(solid));
        let rows = table.reactions(self.grid.kind(explosion));
        let suits = |row: &&Reaction| {
            row.change.effect == Effect::Become && row.partners().contains(&cell.element)
        };
        let into = rows.iter().filter(suits).find_map(|row| row.change.products[1].get());
        table.elements.turned_into(cell, into.filter(|_| self.grid.tags[solid] != Tag::BORDER)?)
    }
}
