//! Brings the cells of a running world over to a new table of elements.

use super::cell::{Cell, SPARE, heat_of};
use super::definitions::{Definitions, Renumbering};
use super::elements::{ElementId, Elements, Matter, Role};
use super::tag::{ACTED, Tag};
use super::version::Rules;
use super::{Command, Simulation};
use crate::Error;

impl Renumbering {
    /// The cell that an old tag and its word come to. What is gone becomes air, and what can no
    /// longer be as it was starts anew at its heat.
    fn cell(&self, elements: &Elements<'_>, tag: u16, word: u32, color: Option<u8>) -> Cell {
        let successor = |id: u8| self.successors.get(usize::from(id)).and_then(|id| id.get());
        let (element, heat) = (successor(self.ids[tag.rank()].0), heat_of(word));
        let Some(element) = element else { return elements.cell_at(ElementId::AIR, heat) };
        let (row, mut spare) = (&elements[element], (word & SPARE) as u16);
        if row.role == Role::Tap {
            spare = successor(spare as u8).unwrap_or(ElementId::AIR).0.into();
        }
        let cell = Cell { element, heat, spare, has_residue: tag.has(u16::RESIDUE), color };
        let means_the_same =
            tag.is(row.matter) && (row.life > 0 || !row.can_age() || row.charge > 0 || spare == 0);
        if means_the_same && elements.is_possible(cell) {
            return cell;
        }
        let new = elements.cell_at(element, heat);
        Cell { color: color.filter(|_| elements[new.element].matter != Matter::Gas), ..new }
    }
}

impl Simulation<'_, Definitions<'_>> {
    /// Carries out `element`, `reaction` and `redefine`, and then any other command if no
    /// definition waits.
    pub(super) fn define_or_edit(&mut self, command: &Command<'_>, now: u64) -> Result<(), Error> {
        let renumbering = match *command {
            Command::Define(definition, number) => self.grid.version.add(definition, number)?,
            Command::Redefine(lines) => self.grid.version.redefine(lines)?,
            _ => return self.grid.version.check_whole().and_then(|()| self.edit(command, now)),
        };
        if let Some(renumbering) = renumbering {
            self.renumber(&renumbering, now);
        }
        Ok(())
    }

    #[inline(never)]
    fn renumber(&mut self, renumbering: &Renumbering, _now: u64) {
        let grid = &mut self.grid.lend();
        let version = grid.version;
        let elements = version.elements();
        for index in grid.indices() {
            let tag = grid.tags[index];
            if tag.rank() == 0 || tag >= u16::COVERED {
                continue;
            }
            let color = tag.has(u16::COLORED).then(|| grid.colors[index]);
            let cell = renumbering.cell(&elements, tag, grid.words[index], color);
            let new = version.pack(cell);
            // As painted, a cell of another matter leaves the pressure as it is.
            if tag.is_gas() != new.is_gas() {
                grid.paint(index, cell);
            }
            (grid.tags[index], grid.words[index]) = (new.with(tag.only(ACTED)), cell.word());
            #[cfg(feature = "pieces")]
            if (tag.is_solid() || new.is_solid())
                && usize::from(renumbering.ids[tag.rank()].0) >= elements.built_in.len()
                && let Some(bands) = grid.reshaped.get_mut(index / grid.stride)
            {
                *bands |= 1 << ((index % grid.stride) >> grid.sleep.band_bits);
            }
        }
        for clipboard in self.clipboards.values_mut() {
            for slot in 0..clipboard.size.area() {
                let tag = clipboard.tags[slot];
                let color = tag.has(u16::COLORED).then(|| clipboard.colors[slot]);
                let cell = renumbering.cell(&elements, tag, clipboard.words[slot], color);
                (clipboard.tags[slot], clipboard.words[slot]) = (version.pack(cell), cell.word());
            }
        }
        grid.sleep.touch_all();
        #[cfg(feature = "pieces")]
        self.tell_pieces(false, _now);
        self.circuits.survey_all(&self.grid);
    }
}
