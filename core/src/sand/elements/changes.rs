//! How cells are made and what they turn into. The total energy changes only where the ledger pays.

use super::super::cell::{COLDEST, Cell, DEGREE, HOTTEST, Heat, SPARE, celsius};
use super::reaction::{Change, Effect};
use super::{ElementId, Elements, Matter, Phase, Role};

/// The most life of a cell that stores energy in it.
pub(super) const MOST_FUEL: u16 = 255;

impl Phase {
    /// The heat at its temperature.
    #[inline(always)]
    pub const fn heat(&self) -> Heat {
        celsius(self.at as i32)
    }
}

impl Elements<'_> {
    /// A new cell at its usual temperature.
    #[inline]
    pub const fn cell(&self, element: ElementId) -> Cell {
        let row = self.row(element);
        let heat = celsius(row.temperature);
        let spare = match row.role {
            Role::Thermostat => (heat / DEGREE) as u16,
            _ => row.life,
        };
        Cell { element, heat, spare, has_residue: false, color: None }
    }

    /// A new cell at a temperature, in the phase that its element has there.
    pub fn cell_at(&self, mut element: ElementId, heat: Heat) -> Cell {
        while let Some(phase) = (self[element].warmed.get().filter(|phase| heat > phase.heat()))
            .or(self[element].cooled.get().filter(|phase| heat < phase.heat()))
        {
            element = phase.into;
        }
        let (cell, setting) = (self.cell(element), ((heat + DEGREE / 2) / DEGREE) as u16);
        match self[element].role {
            Role::Thermostat => Cell { heat, spare: setting, ..cell },
            // It gets there only once it has power.
            Role::Hotplate => Cell { spare: setting, ..cell },
            _ => Cell { heat, ..cell },
        }
    }

    /// One of many new cells. A gas or a living solid gets between half and all of its life, so that
    /// flames do not end in a line. Half of the cells that can carry a residue or face a side do.
    #[inline]
    pub fn varied(&self, cell: Cell, roll: u32) -> Cell {
        let row = &self[cell.element];
        let has_residue = roll & 1 << 10 != 0 && (row.carries || row.has_heading());
        Cell { has_residue, ..self.aged(cell, roll) }
    }

    #[inline]
    fn aged(&self, cell: Cell, roll: u32) -> Cell {
        let row = &self[cell.element];
        match row.matter == Matter::Gas || row.is_living {
            true => {
                Cell { spare: cell.spare - (cell.spare * (roll >> 4 & 15) as u16) / 28, ..cell }
            }
            false => cell,
        }
    }

    /// The latent and chemical energy.
    #[inline]
    pub const fn stored(&self, cell: Cell) -> i32 {
        let row = self.row(cell.element);
        (row.stored + row.charge * cell.spare as i32) * DEGREE
    }

    /// Heat above 0 °C and stored energy, in 256ths of a degree.
    #[inline]
    pub fn energy(&self, cell: Cell) -> i64 {
        (cell.heat - celsius(0) + self.stored(cell)).into()
    }

    /// The heat at which a cell has gained or lost the latent heat of a change in full.
    #[inline]
    pub const fn paid_at(&self, cell: Cell, phase: &Phase) -> Heat {
        phase.heat() + self.stored(self.cell(phase.into)) - self.stored(cell)
    }

    /// How much further a liquid in motion cools, so that it lands before it sets: a third of the
    /// way to absolute zero.
    #[inline(always)]
    pub const fn undercooling(phase: &Phase) -> Heat {
        (phase.at as i32 + 273) / 3 * DEGREE
    }

    /// The change of phase that is paid for.
    #[inline]
    fn due(&self, cell: Cell, moving: bool) -> Option<&Phase> {
        let row = &self[cell.element];
        let moving = moving && row.matter == Matter::Liquid;
        let further = |phase: &Phase| if moving { Self::undercooling(phase) } else { 0 };
        row.warmed.get().filter(|phase| cell.heat > self.paid_at(cell, phase)).or_else(|| {
            row.cooled.get().filter(|phase| cell.heat < self.paid_at(cell, phase) - further(phase))
        })
    }

    /// The cell after every change of phase that is due, with the same energy. `coin` chooses
    /// between a product and a residue that is drawn. Its own colour lasts until it is a gas.
    #[inline]
    pub fn settled(&self, mut cell: Cell, coin: bool) -> Cell {
        while let Some(phase) = self.due(cell, cell.spare != 0) {
            let leaves = if self[cell.element].carries { cell.has_residue } else { coin };
            let next = self.cell(phase.residue.get().filter(|_| leaves).unwrap_or(phase.into));
            let color = cell.color.filter(|_| self[next.element].matter != Matter::Gas);
            cell = Cell { heat: cell.heat + self.stored(cell) - self.stored(next), color, ..next };
        }
        cell
    }

    /// Whether the rules can lead to this cell, as far as later ticks rely on it.
    pub fn is_possible(&self, cell: Cell) -> bool {
        let row = &self[cell.element];
        let spare = match row.role {
            Role::Tap => self.rows.get(usize::from(cell.spare)).is_some_and(|e| e.is_loose()),
            #[cfg(feature = "rules-2")]
            role if role.is_device() => role.can_hold(cell.spare),
            #[cfg(not(feature = "rules-2"))]
            Role::Thermostat => (COLDEST..=HOTTEST).contains(&(Heat::from(cell.spare) * DEGREE)),
            _ if row.charge > 0 => cell.spare <= MOST_FUEL,
            _ => u32::from(cell.spare) <= SPARE,
        };
        spare
            && (COLDEST..=HOTTEST).contains(&cell.heat)
            && self.due(cell, true).is_none()
            && (!cell.has_residue || row.carries || row.has_heading())
            && (cell.color.is_none() || row.matter != Matter::Gas)
    }

    /// What a cell becomes by itself with the same energy, unless that is too hot or too cold to exist.
    #[inline]
    pub fn turned_into(&self, cell: Cell, element: ElementId) -> Option<Cell> {
        self.outcome(Change::gives(element, ElementId::NONE), cell, None, 0).map(|(cell, _)| cell)
    }

    /// What two cells become by a reaction, or `None` if that would be too hot or too cold to exist.
    #[inline]
    pub fn outcome(
        &self,
        Change { effect, products: [own, other], is_paid }: Change,
        actor: Cell,
        partner: Option<Cell>,
        roll: u32,
    ) -> Option<(Cell, Option<Cell>)> {
        let is_paid = cfg!(feature = "rules-2") && is_paid;
        let turned = |cell: Cell, into: ElementId| match into.get() {
            Some(into) if is_paid => self.varied(self.cell(into), roll),
            Some(into) => self.product(cell, into, roll),
            None => cell,
        };
        let (new_actor, new_partner) = match effect {
            Effect::Feed => (
                Cell { spare: actor.spare.checked_sub(1)?, ..actor },
                partner.map(|cell| turned(cell, other)),
            ),
            Effect::Sprout => {
                let life = actor.spare.checked_sub(1)?;
                // Now and then a shoot forks.
                let kept = if roll & 3 == 0 { life / 3 } else { 0 };
                (Cell { spare: kept, ..actor }, Some(Cell { spare: life - kept, ..actor }))
            }
            Effect::Pour => {
                let poured = self.cell(self.ids().nth(actor.spare.into())?);
                return Some((actor, Some(self.varied(poured, roll))));
            }
            Effect::Swallow => return Some((actor, Some(self.cell(ElementId::AIR)))),
            Effect::Hold => {
                return Some((Cell { heat: Heat::from(actor.spare) * DEGREE, ..actor }, None));
            }
            #[cfg(feature = "rules-2")]
            Effect::Grow => {
                let life = actor.spare.checked_sub(1)?;
                let with_life = |cell: Cell, spare: u16| match &self[cell.element] {
                    row if row.charge > 0 => Cell { spare: spare.min(MOST_FUEL), ..cell },
                    row if row.life > 0 && row.can_age() => Cell { spare, ..cell },
                    _ => cell,
                };
                let grown = partner.map(|cell| with_life(turned(cell, other), life));
                (with_life(turned(actor, own), actor.spare), grown)
            }
            _ => (turned(actor, own), partner.map(|cell| turned(cell, other))),
        };
        let settled = |cell: Cell| self.settled(cell, roll & 4 != 0);
        if is_paid {
            // The partner may have had a change of phase due, and gets no turn for it.
            return Some((new_actor, new_partner.map(settled)));
        }
        let total = |cell: Cell| cell.heat + self.stored(cell);
        let heat = total(actor) + partner.map_or(0, total)
            - self.stored(new_actor)
            - new_partner.map_or(0, |cell| self.stored(cell));
        let share = if partner.is_some() { heat / 2 } else { 0 };
        let heated = |cell: Cell, heat: Heat| settled(Cell { heat, ..cell });
        (COLDEST..HOTTEST)
            .contains(&(heat - share - Heat::from(partner.is_some())))
            .then(|| (heated(new_actor, heat - share), new_partner.map(|cell| heated(cell, share))))
    }

    /// A cell of another element. If that stores energy in its life, it takes what the old cell
    /// stored, but for one unit of an ember's, which lights it.
    #[inline]
    fn product(&self, old: Cell, element: ElementId, roll: u32) -> Cell {
        let row = &self[element];
        let has_residue = match old.element == element {
            true => old.has_residue,
            false => row.carried() == Some(old.element) || row.has_heading() && roll & 1 << 10 != 0,
        };
        let new = Cell { has_residue, ..self.cell(element) };
        match (self.stored(old) / DEGREE - row.stored).checked_div(row.charge) {
            Some(life) => {
                let life = (life - i32::from(row.life > 0)).clamp(0, MOST_FUEL.into());
                Cell { spare: life as u16, ..new }
            }
            None => self.aged(new, roll),
        }
    }
}
