//! The forms that the `expect` lines of all scenes share.
//!
//! Each reads its line to the end before it judges, so a malformed line is never a mere failure.

use core::fmt::Display;

use super::{Words, within};
use crate::Error;
use crate::math::Decimal;

/// How far a measure may be from what is expected, unless the line says otherwise.
const TOLERANCE: Decimal = Decimal::thousandths(10);

/// Ends a line that expects a `fact` to have one value.
pub(crate) fn equal<T: PartialEq + Display>(
    fact: &str,
    expected: T,
    found: T,
    words: &mut Words<'_>,
) -> Result<(), Error> {
    words.finish()?;
    if expected == found {
        return Ok(());
    }
    Err(error!(Expectation, "expected {fact} {expected}, found {found}"))
}

/// Reads and checks a number of `things`, which is a plural.
pub(crate) fn count(things: &str, found: usize, words: &mut Words<'_>) -> Result<(), Error> {
    let expected = words.integer("count", 0..=u32::MAX)?;
    words.finish()?;
    if expected as usize == found {
        return Ok(());
    }
    Err(error!(Expectation, "expected {expected} {things}, found {found}"))
}

/// Reads the `[within D]` that ends a line. `read` is the scene's way to read a length.
pub(crate) fn tolerance<'t>(
    words: &mut Words<'t>,
    read: fn(&mut Words<'t>, &str) -> Result<Decimal, Error>,
) -> Result<Decimal, Error> {
    let tolerance = match words.option(&["within"])? {
        Some(_) => read(words, "tolerance")?,
        None => TOLERANCE,
    };
    words.finish()?;
    within("tolerance", tolerance, Decimal::ZERO..=Decimal::whole(1_000_000_000))
}
