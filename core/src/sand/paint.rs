//! Checks what a command paints with, and what it sets a device to.

use super::cell::{Cell, DEGREE, HOTTEST, Heat, celsius};
#[cfg(feature = "rules-2")]
use super::command::Adjustment;
use super::elements::{Elements, Matter, Named, Role};
use super::grid::Grid;
use super::tag::Tag;
use super::version::{Rulebook, Rules};
use super::{Draws, Dye, Paint, Replacing, Simulation, palette, purpose};
use crate::Error;
use crate::math::{Decimal, Dice};
use crate::setup::needs_rules;
use crate::text::within;

/// The heat at a temperature that a command may ask for.
pub(super) fn heat_at(degrees: Decimal) -> Result<Heat, Error> {
    let range = Decimal::thousandths(-273_150)..=Decimal::whole((HOTTEST - celsius(0)) / DEGREE);
    within("temperature", degrees, range).map(|degrees| celsius(0) + degrees.to_bits(8) as Heat)
}

/// A paint that has been checked.
pub(super) struct CheckedPaint {
    cell: Cell,
    /// Out of 2^32.
    chance: u64,
    replacing: Replacing,
    dice: Dice,
}

impl CheckedPaint {
    pub fn apply<V: Rules>(&self, grid: &mut Grid<'_, V>, index: usize) {
        let allowed = match self.replacing {
            Replacing::All => true,
            Replacing::Loose => grid.elements()[grid.kind(index).element].is_loose(),
            Replacing::Only(element) => grid.kind(index).element == element.id,
        };
        let roll = self.dice.roll(grid.key(index));
        if allowed && u64::from(roll) < self.chance {
            grid.paint(index, grid.elements().varied(self.cell, roll));
        }
    }
}

/// The spare of a tap that pours an element.
fn pouring(elements: &Elements<'_>, tap: Named, poured: Named) -> Result<u16, Error> {
    if elements[tap.id].role != Role::Tap {
        return Err(error!(Invalid, "only a tap is `pouring`, not {tap}"));
    } else if !elements[poured.id].is_loose() {
        return Err(error!(Invalid, "a tap pours a powder, a liquid or a gas, not {poured}"));
    }
    Ok(poured.id.0.into())
}

/// A whole number that a device can be set to.
fn setting(role: Role, device: Named, what: &str, value: Decimal) -> Result<i32, Error> {
    let setting = role.setting().ok_or_else(|| error!(Invalid, "{device} has no number to set"))?;
    let range = Decimal::whole(*setting.range.start())..=Decimal::whole(*setting.range.end());
    within(what, value, range).map(|value| value.to_bits(0) as i32)
}

impl<V: Rulebook> Simulation<'_, V> {
    pub(super) fn checked(&mut self, paint: &Paint, draws: Draws) -> Result<CheckedPaint, Error> {
        let (elements, element) = (self.grid.elements(), paint.element);
        let role = elements[element.id].role;
        let mut cell = match paint.temperature {
            Some(degrees) => elements.cell_at(element.id, heat_at(degrees)?),
            None => elements.cell(element.id),
        };
        if let Some(poured) = paint.pouring {
            cell.spare = pouring(&elements, element, poured)?;
        }
        for (what, value) in [("angle", paint.angle), ("setting", paint.setting)] {
            match value {
                Some(_) if !V::HAS_HEAVY_PASSES => return Err(needs_rules(what, 2)),
                Some(_) if what == "angle" && !matches!(role, Role::Fan | Role::Door) => {
                    return Err(error!(
                        Invalid,
                        "only a fan or a door has an `angle`, not {element}"
                    ));
                }
                Some(value) => {
                    cell.spare = role.write(cell.spare, setting(role, element, what, value)?);
                }
                None => {}
            }
        }
        match paint.color {
            Some(_) if V::Tag::COLORED == 0 => return Err(needs_rules("color", 2)),
            Some(_) if elements[cell.element].matter == Matter::Gas => {
                let gas = elements.name(cell.element);
                return Err(error!(Invalid, "a gas has no `color` of its own, and {gas} is one"));
            }
            Some(dye) => {
                self.grid.reserve_colors()?;
                cell.color = Some(match dye {
                    Dye::Color(color) => palette::nearest(color),
                    Dye::Rainbow => palette::rainbow(draws.now),
                });
            }
            None => {}
        }
        let all = Decimal::whole(100);
        let percent = within("percentage", paint.percent.unwrap_or(all), Decimal::ZERO..=all)?;
        self.scatters = self.scatters.wrapping_add(u32::from(percent != all));
        let dice = draws.dice(purpose::PAINT).within(self.scatters);
        Ok(CheckedPaint {
            cell,
            chance: percent.to_bits(32) as u64 / 100,
            replacing: paint.replacing,
            dice,
        })
    }

    #[cfg(feature = "rules-2")]
    pub(super) fn adjust(&mut self, at: super::Point, adjustment: Adjustment) -> Result<(), Error> {
        let (start, elements) = (self.grid.inside(at)?, self.grid.elements());
        let (role, device) =
            (self.grid.kind(start).role, elements.named(self.grid.kind(start).element));
        let value = match adjustment {
            Adjustment::Pouring(poured) => pouring(&elements, device, poured)?.into(),
            Adjustment::Number(value) => setting(role, device, "setting", value)?,
        };
        self.circuits.change(&mut self.grid, start, |spare| role.write(spare, value));
        Ok(())
    }
}
