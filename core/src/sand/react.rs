//! Changes of phase and reactions. A cell takes part in at most one a tick, and then does not
//! move in it. Only sources change the total energy, and they enter it in the ledger.

use super::cell::{
    ACTED, AIR, COLDEST, COVERED, Cell, DEGREE, FIRST_DENSE, FIRST_SOLID, HOTTEST, Heat,
    SPARE_BITS, Velocity, celsius, kind,
};
use super::element::Matter;
use super::gravity::Gravity;
use super::grid::Grid;
use super::heat::{Conduction, STRIPE};
use super::motion::nth;
use super::reaction::{Effect, Partner, Reaction, When};
use super::sleep::runs;
use super::{Draws, Element, blast, purpose};
use crate::math::{Dice, mix};

/// How many cells a tap pushes through.
const HEAD: isize = 12;

pub(super) struct Chemistry<'c, 'a> {
    pub grid: &'c mut Grid<'a>,
    pub gravity: &'c Gravity,
    pub ledger: &'c mut i64,
    /// Hears of each covered cell that a blast reaches, and from which way.
    pub on_body_hit: &'c mut dyn FnMut(blast::Hit),
}

impl Chemistry<'_, '_> {
    /// Gives a turn to every cell where conduction found that one may need it.
    pub fn step(&mut self, conduction: &Conduction<'_>, draws: Draws) {
        let dice = draws.dice(purpose::REACTION);
        let (leftward, upward) = (dice.roll(0) & 1 != 0, dice.roll(0) & 2 != 0);
        let (columns, stride) = (1..self.grid.size.width as usize + 1, self.grid.stride);
        for column in (0..columns.len()).map(|n| nth(&columns, n, leftward)) {
            let bands = conduction.stripes[(column - 1) / STRIPE].reactive;
            if bands == 0 {
                continue;
            }
            let mut parts: heapless::Vec<_, 16> =
                runs(bands, self.grid.sleep.band_bits, stride).collect();
            if upward {
                parts.reverse();
            }
            for rows in parts {
                let mut cells = column * stride + rows.start..column * stride + rows.end;
                while let Some(index) = self.next_active(&mut cells, upward) {
                    self.act(index, dice.roll(index as u32));
                }
            }
        }
    }

    /// Takes cells from one end of a range, up to the first that is not inert.
    #[inline]
    fn next_active(&self, cells: &mut core::ops::Range<usize>, from_end: bool) -> Option<usize> {
        let mut rest = self.grid.tags[cells.clone()].iter().zip(&self.grid.words[cells.clone()]);
        let is_active = |(&tag, &word): (&u8, &u32)| {
            let (heat, (low, high)) = ((word >> SPARE_BITS) as Heat, kind(tag).inert);
            heat > high || heat < low
        };
        let index = cells.start
            + if from_end { rest.rposition(is_active) } else { rest.position(is_active) }?;
        *cells = if from_end { cells.start..index } else { index + 1..cells.end };
        Some(index)
    }

    fn act(&mut self, index: usize, mut roll: u32) {
        let (tag, cell) = (self.grid.tags[index], self.grid.get(index));
        if tag & ACTED != 0 {
            return;
        }
        let settled = cell.settled(roll & 1 != 0);
        if settled != cell {
            return self.grid.set(index, settled);
        }
        let mut around = self.grid.around(index);
        if cell.element == Element::Tap {
            self.push_through(index, cell, &mut around);
        }
        for reaction in kind(tag).reactions().iter().filter(|reaction| reaction.applies_to(cell)) {
            roll = mix(roll.wrapping_add(1));
            let mut neighbours = (0..4).map(|turn| around[(roll as usize + turn) % 4]);
            let partner = match reaction.partner {
                Partner::None => None,
                _ => match neighbours.find(|&other| self.suits(reaction, index, other)) {
                    None => continue,
                    found => found,
                },
            };
            if ((roll >> 16) * u32::from(reaction.one_in)) >> 16 != 0 {
                // It may happen in the next tick.
                self.grid.touch(index);
            } else if self.react(reaction.effect, index, partner, roll >> 2) {
                return;
            }
        }
    }

    /// A tap under what it has poured goes on pouring from the top of that.
    fn push_through(&mut self, index: usize, tap: Cell, around: &mut [usize; 4]) {
        let up = -self.gravity.offsets(self.grid.stride).0;
        let is_poured = |at: usize| {
            self.grid.tags[at] < FIRST_SOLID && kind(self.grid.tags[at]).element as u16 == tap.spare
        };
        let above = index.wrapping_add_signed(up);
        if tap.spare != Element::Air as u16 && is_poured(above) {
            let top = (0..HEAD)
                .map(|cells| above.wrapping_add_signed(up * cells))
                .find(|&at| !is_poured(at));
            around.iter_mut().filter(|at| **at == above).for_each(|at| *at = top.unwrap_or(above));
            // It looks further than a sleeping cell would notice a change.
            self.grid.touch(index);
        }
    }

    fn suits(&self, reaction: &Reaction, index: usize, other: usize) -> bool {
        let tag = self.grid.tags[other];
        let (down, _) = self.gravity.offsets(self.grid.stride);
        tag & ACTED == 0
            && tag < COVERED
            && !(reaction.effect == Effect::Grow && other == index.wrapping_add_signed(down))
            && match reaction.partner {
                Partner::OneOf(elements) => elements.contains(&kind(tag).element),
                _ => tag != AIR && tag < FIRST_SOLID,
            }
    }

    /// A tap that is open at the top is a fountain.
    fn spout(&self, poured: &mut Cell, offset: isize, roll: u32) {
        let (down, _) = self.gravity.offsets(self.grid.stride);
        if (1..=HEAD).any(|cells| offset == -down * cells)
            && poured.element.properties().matter != Matter::Gas
        {
            let (up, side) =
                ((roll >> 1 & 7) as i32, (roll >> 4 & 7) as i32 - (roll >> 7 & 7) as i32);
            poured.spare = Velocity { down: -8 - up, side }.bits() as u16;
        }
    }

    /// Returns false if the products would be too hot or too cold to exist.
    fn react(&mut self, effect: Effect, index: usize, partner: Option<usize>, roll: u32) -> bool {
        let before = (self.grid.get(index), partner.map(|other| self.grid.get(other)));
        let effect = match (effect, partner) {
            // Shoots go up more often than aside.
            (Effect::Grow, Some(other)) if roll & 0x300 != 0 => {
                let up = index.wrapping_add_signed(-self.gravity.offsets(self.grid.stride).0);
                if other != up && self.grid.tags[up] == AIR {
                    return self.react(effect, index, Some(up), roll);
                }
                effect
            }
            _ => effect,
        };
        let Some(mut after) = outcome(effect, before.0, before.1, roll) else {
            self.grid.touch(index);
            return false;
        };
        if let (Effect::Pour, Some(poured), Some(at)) = (effect, &mut after.1, partner) {
            self.spout(poured, at as isize - index as isize, roll);
        }
        let energy = |(actor, partner): (Cell, Option<Cell>)| {
            actor.energy() + partner.map_or(0, Cell::energy)
        };
        *self.ledger = self.ledger.wrapping_add(energy(after) - energy(before));
        let changes = [
            Some((index, before.0, after.0)),
            partner.zip(before.1).zip(after.1).map(|((at, old), new)| (at, old, new)),
        ];
        for (at, old, new) in changes.into_iter().flatten() {
            self.grid.set(at, new);
            // A flame that lights something else still rises.
            if new.element == old.element && self.grid.tags[at] < FIRST_DENSE {
                self.grid.tags[at] &= !ACTED;
            }
            if new.element == Element::Blast && old.element != Element::Blast {
                blast::throw(
                    self.grid,
                    self.gravity,
                    at,
                    Dice::new(roll.into(), 0, purpose::REACTION),
                    self.on_body_hit,
                );
            }
        }
        true
    }
}

impl Reaction {
    fn applies_to(&self, cell: Cell) -> bool {
        match self.when {
            _ if self.effect == Effect::Hold => cell.heat != Heat::from(cell.spare) * DEGREE,
            When::Always => true,
            When::Above(degrees) => cell.heat > celsius(degrees),
            When::Alive => cell.spare != 0,
            When::Spent => cell.spare == 0,
        }
    }
}

/// What two cells become, or `None` if that would be too hot or too cold to exist.
pub(super) fn outcome(
    effect: Effect,
    actor: Cell,
    partner: Option<Cell>,
    roll: u32,
) -> Option<(Cell, Option<Cell>)> {
    let turned =
        |cell: Cell, into: Option<Element>| into.map_or(cell, |into| product(cell, into, roll));
    let (new_actor, new_partner) = match effect {
        Effect::Become(own, other) => (turned(actor, own), partner.map(|cell| turned(cell, other))),
        Effect::Feed(into) => (
            Cell { spare: actor.spare.checked_sub(1)?, ..actor },
            partner.map(|cell| turned(cell, Some(into))),
        ),
        Effect::Grow => {
            let life = actor.spare.checked_sub(1)?;
            // Now and then a shoot forks.
            let kept = if roll & 3 == 0 { life / 3 } else { 0 };
            (Cell { spare: kept, ..actor }, Some(Cell { spare: life - kept, ..actor }))
        }
        Effect::Pour => {
            let poured = *Element::ALL.get(usize::from(actor.spare))?;
            return Some((actor, Some(Cell::new(poured).aged(roll))));
        }
        Effect::Swallow => return Some((actor, Some(Cell::new(Element::Air)))),
        Effect::Hold => {
            return Some((Cell { heat: Heat::from(actor.spare) * DEGREE, ..actor }, None));
        }
    };
    let total = |cell: Cell| cell.heat + cell.stored();
    let heat = total(actor) + partner.map_or(0, total)
        - new_actor.stored()
        - new_partner.map_or(0, Cell::stored);
    let share = if partner.is_some() { heat / 2 } else { 0 };
    let heated = |cell: Cell, heat: Heat| Cell { heat, ..cell }.settled(roll & 4 != 0);
    (COLDEST..HOTTEST)
        .contains(&(heat - share - Heat::from(partner.is_some())))
        .then(|| (heated(new_actor, heat - share), new_partner.map(|cell| heated(cell, share))))
}

/// A cell of another element. If that stores energy in its life, it takes what the old cell
/// stored, but for one unit of an ember's, which lights it.
fn product(old: Cell, element: Element, roll: u32) -> Cell {
    let properties = element.properties();
    match (old.stored() / DEGREE - properties.stored).checked_div(properties.charge) {
        Some(life) => Cell {
            spare: (life - i32::from(properties.life > 0)).clamp(0, 255) as u16,
            ..Cell::new(element)
        },
        None => Cell::new(element).aged(roll),
    }
}

impl Cell {
    /// A gas with between half and all of its life, so that flames do not end in a line.
    pub(super) fn aged(self, roll: u32) -> Self {
        match self.element.properties().matter {
            Matter::Gas => {
                Self { spare: self.spare - (self.spare * (roll >> 4 & 15) as u16) / 28, ..self }
            }
            _ => self,
        }
    }
}
