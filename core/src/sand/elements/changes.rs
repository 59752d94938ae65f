//! How cells are made and what they turn into. Only a device changes the total energy.

use super::super::cell::{COLDEST, Cell, DEGREE, HOTTEST, Heat, SPARE, celsius};
#[cfg(feature = "rules-2")]
use super::Part;
use super::reaction::Effect;
use super::{ElementId, Elements, Matter, Phase, Residue, Role};

impl Elements {
    /// A new cell at its usual temperature.
    #[inline]
    pub const fn cell(&self, element: ElementId) -> Cell {
        let row = self.row(element);
        let heat = celsius(row.temperature);
        let spare = match row.role {
            Role::Source(poured) => poured.0 as u16,
            Role::Thermostat => (heat / DEGREE) as u16,
            #[cfg(feature = "rules-2")]
            Role::Heating(degrees) => (celsius(degrees as i32) / DEGREE) as u16,
            _ => row.life,
        };
        Cell { element, heat, spare, has_residue: false, color: None }
    }

    /// A new cell at a temperature, in the phase that its element has there.
    pub fn cell_at(&self, element: ElementId, heat: Heat) -> Cell {
        let row = &self[element];
        let warmed = row.warmed.filter(|phase| heat > celsius(phase.at));
        match warmed.or(row.cooled.filter(|phase| heat < celsius(phase.at))) {
            Some(phase) => self.cell_at(phase.into, heat),
            None if row.role == Role::Thermostat => {
                Cell { heat, spare: ((heat + DEGREE / 2) / DEGREE) as u16, ..self.cell(element) }
            }
            // It gets there only once it has power.
            #[cfg(feature = "rules-2")]
            None if matches!(row.role, Role::Heating(_)) => {
                Cell { spare: ((heat + DEGREE / 2) / DEGREE) as u16, ..self.cell(element) }
            }
            None => Cell { heat, ..self.cell(element) },
        }
    }

    /// One of many new cells. A gas gets between half and all of its life, so that flames do not
    /// end in a line, and half of the cells that can carry a residue do.
    #[inline]
    pub fn varied(&self, cell: Cell, roll: u32) -> Cell {
        let has_residue = roll & 1 << 10 != 0 && self[cell.element].carried().is_some();
        Cell { has_residue, ..self.aged(cell, roll) }
    }

    #[inline]
    fn aged(&self, cell: Cell, roll: u32) -> Cell {
        match self[cell.element].matter {
            Matter::Gas => {
                Cell { spare: cell.spare - (cell.spare * (roll >> 4 & 15) as u16) / 28, ..cell }
            }
            _ => cell,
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
        celsius(phase.at) + self.stored(self.cell(phase.into)) - self.stored(cell)
    }

    /// The change of phase that is paid for. A liquid in motion cools a third further, so that it
    /// lands before it sets.
    #[inline]
    fn due(&self, cell: Cell, moving: bool) -> Option<&Phase> {
        let row = &self[cell.element];
        let moving = moving && row.matter == Matter::Liquid;
        let further = |phase: &Phase| if moving { (phase.at + 273) / 3 * DEGREE } else { 0 };
        let (warmed, cooled) = (row.warmed.as_ref(), row.cooled.as_ref());
        warmed.filter(|phase| cell.heat > self.paid_at(cell, phase)).or_else(|| {
            cooled.filter(|phase| cell.heat < self.paid_at(cell, phase) - further(phase))
        })
    }

    /// The cell after every change of phase that is due, with the same energy. `coin` chooses
    /// between a product and a residue that is drawn. Its own colour lasts until it is a gas.
    #[inline]
    pub fn settled(&self, mut cell: Cell, coin: bool) -> Cell {
        while let Some(phase) = self.due(cell, cell.spare != 0) {
            let next = self.cell(match phase.residue {
                Residue::Drawn(residue) if coin => residue,
                Residue::Carried(residue) if cell.has_residue => residue,
                _ => phase.into,
            });
            let color = cell.color.filter(|_| self[next.element].matter != Matter::Gas);
            cell = Cell { heat: cell.heat + self.stored(cell) - self.stored(next), color, ..next };
        }
        cell
    }

    /// Whether the rules can lead to this cell, as far as later ticks rely on it.
    pub fn is_possible(&self, cell: Cell) -> bool {
        let row = &self[cell.element];
        let spare = match row.role {
            Role::Source(_) => self.rows.get(usize::from(cell.spare)).is_some_and(|e| e.is_loose()),
            Role::Thermostat => (COLDEST..=HOTTEST).contains(&(Heat::from(cell.spare) * DEGREE)),
            Role::Fan => cell.spare < 360,
            #[cfg(feature = "rules-2")]
            Role::Heating(_) => (COLDEST..=HOTTEST).contains(&(Heat::from(cell.spare) * DEGREE)),
            #[cfg(feature = "rules-2")]
            _ if row.electric.part == Part::Switch => cell.spare <= 1,
            _ if row.charge > 0 => cell.spare < 256,
            _ => u32::from(cell.spare) <= SPARE,
        };
        spare
            && (COLDEST..=HOTTEST).contains(&cell.heat)
            && self.due(cell, true).is_none()
            && (!cell.has_residue || row.carried().is_some())
            && (cell.color.is_none() || row.matter != Matter::Gas)
    }

    /// What two cells become by a reaction, or `None` if that would be too hot or too cold to exist.
    #[inline]
    pub fn outcome(
        &self,
        effect: Effect,
        actor: Cell,
        partner: Option<Cell>,
        roll: u32,
    ) -> Option<(Cell, Option<Cell>)> {
        let turned = |cell: Cell, into: Option<ElementId>| {
            into.map_or(cell, |into| self.product(cell, into, roll))
        };
        let (new_actor, new_partner) = match effect {
            Effect::Become(own, other) => {
                (turned(actor, own), partner.map(|cell| turned(cell, other)))
            }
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
                let poured = self.cell(self.ids().nth(actor.spare.into())?);
                return Some((actor, Some(self.varied(poured, roll))));
            }
            Effect::Swallow => return Some((actor, Some(self.cell(ElementId::AIR)))),
            Effect::Hold => {
                return Some((Cell { heat: Heat::from(actor.spare) * DEGREE, ..actor }, None));
            }
        };
        let total = |cell: Cell| cell.heat + self.stored(cell);
        let heat = total(actor) + partner.map_or(0, total)
            - self.stored(new_actor)
            - new_partner.map_or(0, |cell| self.stored(cell));
        let share = if partner.is_some() { heat / 2 } else { 0 };
        let heated = |cell: Cell, heat: Heat| self.settled(Cell { heat, ..cell }, roll & 4 != 0);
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
            false => row.carried() == Some(old.element),
        };
        let new = Cell { has_residue, ..self.cell(element) };
        match (self.stored(old) / DEGREE - row.stored).checked_div(row.charge) {
            Some(life) => {
                Cell { spare: (life - i32::from(row.life > 0)).clamp(0, 255) as u16, ..new }
            }
            None => self.aged(new, roll),
        }
    }
}
