//! What a set of elements does, in words: the manual's reference, and that of any pack.

use core::fmt::{self, Display, Formatter};

use super::super::cell::{DEGREE, Heat, celsius};
use super::language::MATTERS;
use super::reaction::{
    AHEAD, ALIVE, ANY_LIFE, BESIDE, Effect, OVER, Reaction, SPENT, Surroundings, UNDER,
};
use super::{ElementId, Elements, Matter, Role};
use crate::math::Decimal;

pub(crate) struct Reference<'t>(pub Elements<'t>);

impl Display for Reference<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(elements) = self;
        let is_own = |id: ElementId| !id.is_class() && elements.label(id).is_some();
        let has_own = elements.ids().any(is_own)
            || elements.reactions.len() != Elements::RULES_2.reactions.len();
        for id in elements.ids() {
            let of = |rows: &&Reaction| rows.actor == id && rows.change.effect != Effect::Hold;
            let rows = elements.reactions.iter().filter(of);
            let built_in = Elements::RULES_2.reactions.iter().filter(of).count();
            let meets_own = rows.clone().any(|row| row.partners().iter().any(|&id| is_own(id)));
            if !has_own || is_own(id) || meets_own || rows.clone().count() != built_in {
                self.element(f, id)?;
                rows.clone().try_for_each(|row| self.reaction(f, row))?;
                writeln!(f)?;
            }
        }
        Ok(())
    }
}

impl Reference<'_> {
    fn name(&self, id: ElementId) -> &str {
        match id {
            ElementId::LOOSE => "anything loose",
            ElementId::FIRM => "powder or solid",
            ElementId::LIQUID => "liquid",
            _ => self.0.name(id),
        }
    }

    fn element(&self, f: &mut Formatter<'_>, id: ElementId) -> fmt::Result {
        let (row, about) = (&self.0[id], self.0.about(id));
        writeln!(f, "## {}\n", self.name(id))?;
        if !about.is_empty() {
            writeln!(f, "{about}\n")?;
        }
        let thousandths = if row.matter == Matter::Gas { 1 } else { 1000 };
        let density = Decimal::thousandths(i64::from(row.density) * thousandths);
        let stored = self.0.stored(self.0.cell(id)) / DEGREE;
        writeln!(
            f,
            "- It is a {} of {density} kg/m³ that starts at {} °C, conducts {} and stores {stored}.",
            MATTERS[row.matter as usize].0, row.temperature, row.conductivity
        )?;
        if let Some(setting) = row.role.setting() {
            let (value, range) = (row.role.read(self.0.cell(id).spare), setting.range);
            let (least, most, unit) = (range.start(), range.end(), setting.unit);
            writeln!(f, "- It is set to {value}{unit}, and can be from {least} to {most}.")?;
        }
        for (is_so, fact) in [
            (row.is_anchor, "It holds the solids that touch it"),
            (matches!(row.role, Role::Conductor | Role::Wire), "It conducts power"),
            (row.slope >= 80, "It never slides"),
            (row.is_hidden, "The palette leaves it out"),
        ] {
            is_so.then(|| writeln!(f, "- {fact}.")).transpose()?;
        }
        if row.matter == Matter::Powder && row.slope < 80 {
            writeln!(f, "- It piles at about {}°.", row.slope.min(64))?;
        }
        if row.gas > 1 {
            writeln!(f, "- A cell of it makes {} of gas.", row.gas)?;
        }
        if let Some(rubble) = row.rubble.get() {
            let pressure = Decimal::from_bits(row.strength.into(), 2);
            writeln!(
                f,
                "- It bears {pressure} atm a cell, and bursts into {}.",
                self.name(rubble)
            )?;
        }
        for (side, phase) in [("Below", &row.cooled), ("Above", &row.warmed)] {
            if let Some(phase) = phase.get() {
                write!(f, "- {side} {} °C it becomes {}", phase.at, self.name(phase.into))?;
                phase.residue.get().map(|id| write!(f, " or {}", self.name(id))).transpose()?;
                writeln!(f, ".")?;
            }
        }
        Ok(())
    }

    fn reaction(&self, f: &mut Formatter<'_>, row: &Reaction) -> fmt::Result {
        match row.one_in {
            1 => f.write_str("- At once")?,
            ticks => write!(f, "- In one tick of {ticks}")?,
        }
        for (nth, &partner) in row.partners().iter().enumerate() {
            write!(f, "{}{}", if nth == 0 { ", next to " } else { " or " }, self.name(partner))?;
        }
        self.surroundings(f, &row.surroundings)?;
        for (side, heat, none) in [("above", row.above, -1), ("below", row.below, Heat::MAX)] {
            (heat != none)
                .then(|| write!(f, ", {side} {} °C", (heat - celsius(0)) / DEGREE))
                .transpose()?;
        }
        match (row.life, self.0[row.actor].role) {
            (ANY_LIFE, _) => {}
            (ALIVE, Role::Load) => f.write_str(", with power")?,
            (SPENT, Role::Load) => f.write_str(", without power")?,
            (ALIVE, Role::Tap) => f.write_str(", once it holds an element")?,
            (SPENT, Role::Tap) => f.write_str(", while it holds no element")?,
            (ALIVE, _) => f.write_str(", with life left")?,
            (SPENT, _) => f.write_str(", once its life is spent")?,
            ([least, most], _) => write!(f, ", with a life of {least} to {most}")?,
        }
        f.write_str(": ")?;
        self.change(f, row)?;
        writeln!(f, "{}.", if row.change.is_paid { ", and the ledger pays" } else { "" })
    }

    fn surroundings(&self, f: &mut Formatter<'_>, around: &Surroundings) -> fmt::Result {
        let sides = [(UNDER, "under"), (OVER, "over"), (BESIDE, "beside"), (AHEAD, "ahead of")];
        for (nth, (_, side)) in sides.iter().filter(|side| around.sides & side.0 != 0).enumerate() {
            write!(f, "{}{side} it", if nth == 0 { " " } else { " or " })?;
        }
        if let Some(faced) = around.facing.get() {
            write!(f, ", facing {}", self.name(faced))?;
        }
        let Surroundings { count: [least, most], radius, .. } = *around;
        match around.counted.get().map(|id| self.name(id)) {
            None => Ok(()),
            Some(name) if most == 0 => write!(f, ", with no {name} within {radius}"),
            Some(name) => write!(f, ", with {least} to {most} of {name} within {radius}"),
        }
    }

    fn change(&self, f: &mut Formatter<'_>, row: &Reaction) -> fmt::Result {
        let [own, other] = row.change.products.map(|id| id.get().map(|id| self.name(id)));
        match (row.change.effect, own, other) {
            (Effect::Become, Some(own), Some(other)) => write!(f, "they become {own} and {other}"),
            (Effect::Become, Some(own), None) => write!(f, "it becomes {own}"),
            (Effect::Become, None, Some(other)) => write!(f, "the other becomes {other}"),
            (Effect::Become, None, None) => f.write_str("they share their heat"),
            (Effect::Feed, _, Some(other)) => {
                write!(f, "it spends life to make {other} of the other")
            }
            (Effect::Feed, ..) => f.write_str("it spends life"),
            (Effect::Grow, Some(own), Some(other)) => {
                write!(f, "{other} grows on, and leaves {own}")
            }
            (Effect::Grow, _, other) => write!(f, "{} grows from it", other.unwrap_or_default()),
            (Effect::Sprout, ..) => f.write_str("it sprouts"),
            (Effect::Pour | Effect::Hold, ..) => f.write_str("it pours"),
            (Effect::Swallow, ..) => f.write_str("it swallows the other"),
            (Effect::Copy, ..) => f.write_str("it holds that element from then on"),
            (Effect::Move, _, Some(left)) => write!(f, "it moves there, and leaves {left}"),
            (Effect::Move, ..) => f.write_str("they change places"),
            (Effect::Turn, ..) => f.write_str("it turns round"),
            (Effect::Stay, ..) => f.write_str("it stays where it is"),
            (Effect::Burst, _, other) => write!(f, "it bursts into {}", other.unwrap_or_default()),
        }
    }
}
