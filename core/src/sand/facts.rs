//! What a script can expect of the sand.

use core::fmt::Display;

use super::command::{element, rect};
use super::{Point, Sand, Shape};
use crate::Error;
#[cfg(feature = "workshop")]
use crate::bodies::rig;
use crate::math::Decimal;
use crate::setup::needs_rules;
use crate::text::Words;

const OWN_FACTS: [&str; 6] = ["count", "temperature", "pressure", "pieces", "powered", "energy"];

#[cfg(feature = "workshop")]
pub(super) const FACTS: &[&str] = joined!(&OWN_FACTS, rig::FACTS);
#[cfg(not(feature = "workshop"))]
pub(super) const FACTS: &[&str] = &OWN_FACTS;

impl Sand<'_> {
    pub(super) fn check(&self, fact: &str, words: &mut Words<'_>) -> Result<(), Error> {
        match fact {
            "count" => self.check_count(words),
            "temperature" => self.check_temperature(words),
            "pressure" if !self.has_newer_words() => Err(needs_rules("pressure", 2)),
            "pressure" => self.check_pressure(words),
            "pieces" if !self.has_newer_words() => Err(needs_rules("pieces", 2)),
            "pieces" => self.check_pieces(words),
            "powered" if !self.has_newer_words() => Err(needs_rules("powered", 2)),
            #[cfg(feature = "rules-2")]
            "powered" => {
                self.check_cells(&"cells with power", words, &|at| self.is_powered(at.x, at.y))
            }
            #[cfg(feature = "workshop")]
            _ if fact != "energy" => self.rig().expect(fact, words),
            _ => {
                let expected = words.integer("energy", -i64::MAX..=i64::MAX)?;
                words.finish()?;
                match self.energy().wrapping_sub(self.ledger()) {
                    found if found == expected => Ok(()),
                    found => Err(error!(
                        Expectation,
                        "expected an energy less the ledger of {expected}, found {found}"
                    )),
                }
            }
        }
    }

    /// `ELEMENT N [to M] [in X Y W H]`
    fn check_count(&self, words: &mut Words<'_>) -> Result<(), Error> {
        let element = element(&self.definitions(), words)?;
        let is_of_it =
            |at: Point| self.element_at(at.x, at.y).is_some_and(|cell| cell.0 == element.id);
        self.check_cells(&format_args!("cells of {element}"), words, &is_of_it)
    }

    /// `N [to M] [in X Y W H]`, for the `cells` that count.
    fn check_cells(
        &self,
        cells: &dyn Display,
        words: &mut Words<'_>,
        counts: &dyn Fn(Point) -> bool,
    ) -> Result<(), Error> {
        let least = words.integer("count", 0..=u64::MAX)?;
        let (mut most, mut region) = (least, (Point::default(), self.size()));
        while let Some(option) = words.option(&["to", "in"])? {
            match option {
                "to" => most = words.integer("highest count", least..=u64::MAX)?,
                _ => region = rect(words)?,
            }
        }
        match self.places(Shape::Rect(region.0, region.1)).filter(|&at| counts(at)).count() as u64 {
            found if (least..=most).contains(&found) => Ok(()),
            found if least == most => {
                Err(error!(Expectation, "expected {least} {cells}, found {found}"))
            }
            found => Err(error!(Expectation, "expected {least} to {most} {cells}, found {found}")),
        }
    }

    /// `N [to M]`
    fn check_pieces(&self, words: &mut Words<'_>) -> Result<(), Error> {
        let least = words.integer("number of pieces", 0..=u32::MAX)?;
        let most = words
            .option(&["to"])?
            .map_or(Ok(least), |_| words.integer("highest number of pieces", least..=u32::MAX))?;
        words.finish()?;
        match cfg_select! { feature = "pieces" => { self.pieces().count() as u32 } _ => { 0 } } {
            found if (least..=most).contains(&found) => Ok(()),
            found if least == most => {
                Err(error!(Expectation, "expected {least} pieces, found {found}"))
            }
            found => Err(error!(Expectation, "expected {least} to {most} pieces, found {found}")),
        }
    }

    /// `LOW to HIGH [in X Y W H]`, for every cell there.
    fn check_temperature(&self, words: &mut Words<'_>) -> Result<(), Error> {
        let names = ["lowest temperature", "word between the temperatures", "highest temperature"];
        let value = |at: Point| Some(self.cell(at.x, at.y)?.1.to_bits());
        self.check_range(words, names, ("°C", 8, "cell"), &value)
    }

    /// The same for every cell of gas there.
    fn check_pressure(&self, words: &mut Words<'_>) -> Result<(), Error> {
        let names = ["lowest pressure", "word between the pressures", "highest pressure"];
        let value = |at: Point| Some(self.pressure(at.x, at.y)?.to_bits());
        self.check_range(words, names, ("atm", 16, "gas"), &value)
    }

    /// For values in a unit, with so many bits of fraction, that some `holder` has.
    fn check_range(
        &self,
        words: &mut Words<'_>,
        [lowest, between, highest]: [&str; 3],
        (unit, bits, holder): (&str, u32, &str),
        value: &dyn Fn(Point) -> Option<i32>,
    ) -> Result<(), Error> {
        let low = words.decimal(lowest)?;
        words.keyword(between, ["to"])?;
        let high = words.decimal(highest)?;
        let (corner, size) = match words.option(&["in"])? {
            Some(_) => rect(words)?,
            None => (Point::default(), self.size()),
        };
        words.finish()?;
        let places = self.places(Shape::Rect(corner, size));
        let mut values = places.filter_map(|at| Some((at, value(at)?.into()))).peekable();
        if values.peek().is_none() {
            let size = self.size();
            return Err(error!(Invalid, "that region has no {holder}: the world is {size}"));
        }
        match values.find(|(_, found)| !(low.to_bits(bits)..=high.to_bits(bits)).contains(found)) {
            Some((at, found)) => {
                let found = Decimal::from_bits(found, bits);
                Err(error!(
                    Expectation,
                    "expected {low} to {high} {unit}, found {found} {unit} at {at}"
                ))
            }
            None => Ok(()),
        }
    }

    fn places(&self, shape: Shape) -> impl Iterator<Item = Point> {
        shape.spans(self.size()).flat_map(|(x, rows)| rows.map(move |y| Point { x, y }))
    }
}
