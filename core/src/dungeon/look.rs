//! What a look is: a few tapered, round-ended rods in space, each of one material.
//!
//! Lengths are in hundredths of a cell: x to the figure's right, y ahead of it, z up from the floor.

use super::{Handle, Material};
use crate::Rgb;

/// How a part moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Still,
    /// Its far end swings back and forth as the figure walks.
    Stride,
    /// Its far end beats up and down.
    Flap,
    /// Its far end wavers like a flame.
    Waver,
    /// It rises and comes down with a stroke, the more the further ahead it is.
    Strike,
}

/// A rod between two balls.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// Each as x, y, z and radius.
    pub(crate) ends: [[i8; 4]; 2],
    pub(crate) material: Handle<Material>,
    pub(crate) motion: Motion,
    pub(crate) paired: bool,
    pub(crate) flat: bool,
}

impl Part {
    /// A rod between two balls, each given as x, y, z and radius, in hundredths of a cell: x to
    /// the figure's right, y ahead of it, and z up from the floor.
    pub const fn rod(from: [i8; 4], to: [i8; 4], material: Handle<Material>) -> Self {
        Self { ends: [from, to], material, motion: Motion::Still, paired: false, flat: false }
    }

    /// A ball.
    pub const fn ball(ball: [i8; 4], material: Handle<Material>) -> Self {
        Self::rod(ball, ball, material)
    }

    /// The same on both sides of the figure.
    #[must_use]
    pub const fn paired(self) -> Self {
        Self { paired: true, ..self }
    }

    /// The same, lit as a sheet and not as a solid.
    #[must_use]
    pub const fn flat(self) -> Self {
        Self { flat: true, ..self }
    }

    pub(crate) const fn moving(self, motion: Motion) -> Self {
        Self { motion, ..self }
    }
}

/// How a whole figure moves when it is otherwise still.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Idle {
    Stand,
    Wobble,
    Hover,
    /// It hovers and always shows its front, as items do.
    Display,
    /// It keeps to the grid and casts no shadow, as traps and missiles do.
    Rigid,
}

/// The shape of an entity.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub(crate) name: &'static str,
    pub(crate) parts: &'static [Part],
    pub(crate) idle: Idle,
    /// The colour and the height of the light that it sheds.
    pub(crate) light: Option<(Rgb, i8)>,
}

impl Look {
    /// A figure that stands on the floor.
    pub const fn new(parts: &'static [Part]) -> Self {
        Self::named("", parts)
    }

    /// One that a script can ask for.
    pub(super) const fn named(name: &'static str, parts: &'static [Part]) -> Self {
        Self { name, parts, idle: Idle::Stand, light: None }
    }

    /// The same, bobbing in the air.
    #[must_use]
    pub const fn hovering(self) -> Self {
        self.idling(Idle::Hover)
    }

    /// The same, lighting its surroundings from a height, in hundredths of a cell.
    #[must_use]
    pub const fn shining(self, color: Rgb, height: i8) -> Self {
        Self { light: Some((color, height)), ..self }
    }

    /// The words after `look` in a script that suit a monster, under any rules.
    pub fn monster_names() -> impl Iterator<Item = &'static str> + Clone {
        Self::released().filter(|look| look.idle != Idle::Display).map(|look| look.name)
    }

    /// Those that suit an item.
    pub fn item_names() -> impl Iterator<Item = &'static str> + Clone {
        Self::released().filter(|look| look.idle == Idle::Display).map(|look| look.name)
    }

    fn released() -> impl Iterator<Item = &'static Self> + Clone {
        Self::nameable().take(Self::HAND.0.into()).map(|look| look.1)
    }

    /// The built-in looks that a script may ask for, with their handles.
    pub(super) fn nameable() -> impl Iterator<Item = (u8, &'static Self)> + Clone {
        (0..).zip(super::looks::LOOKS.iter().copied()).filter(|look| !look.1.name.is_empty())
    }

    pub(crate) const fn idling(self, idle: Idle) -> Self {
        Self { idle, ..self }
    }
}
