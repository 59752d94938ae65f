//! The `expect` lines about bodies, the same in every scene that has them.

use fixed::types::I32F32;

use super::{Body, Pair};
use crate::Error;
use crate::math::Decimal;
use crate::text::{Words, expect};

/// The words that may follow `expect`.
pub(super) const FACTS: &[&str] = &["bodies", "position", "velocity", "calm"];

/// Checks the rest of a line whose `fact` is one of [`FACTS`].
pub(super) fn check(
    fact: &str,
    words: &mut Words<'_>,
    bodies: impl ExactSizeIterator<Item = Body>,
) -> Result<(), Error> {
    let count = bodies.len();
    if fact == "bodies" {
        return expect::count(fact, count, words);
    }
    if fact == "calm" {
        let most = words.span("mean speed")?;
        words.finish()?;
        let sum: i64 = bodies.map(|body| length(body.velocity)).sum();
        let found = Decimal::from_bits(sum / count.max(1) as i64, 16);
        return (found <= most).then_some(()).ok_or_else(|| {
            error!(Expectation, "expected a mean speed of at most {most}, found {found}")
        });
    }
    let number = words.integer("number of the body", 0..=u32::MAX)?;
    let is_position = fact == "position";
    let expected = if is_position { Pair::place(words)? } else { Pair::vector(words, fact)? };
    let tolerance = expect::tolerance(words, Words::span)?;
    let body = find(bodies, number)?;
    let [x, y] = if is_position { body.position } else { body.velocity };
    let off = |found: I32F32, to: Decimal| found.saturating_sub(I32F32::from_bits(to.to_bits(32)));
    if length([off(x, expected.0), off(y, expected.1)]) <= tolerance.to_bits(16) {
        return Ok(());
    }
    let [x, y] = [x, y].map(|part| Decimal::from_bits(part.to_bits(), 32));
    Err(error!(
        Expectation,
        "expected body {number} to have {fact} {expected} within {tolerance}, found {x} {y}"
    ))
}

/// The same for the `angle` or the `spin` of a body.
#[cfg(feature = "workshop")]
pub(super) fn check_turning(
    fact: &str,
    words: &mut Words<'_>,
    bodies: impl Iterator<Item = Body>,
) -> Result<(), Error> {
    let number = words.integer("number of the body", 0..=u32::MAX)?;
    let expected = words.decimal(fact)?;
    let tolerance = expect::tolerance(words, Words::decimal)?;
    let body = find(bodies, number)?;
    let found = if fact == "angle" { body.angle } else { body.spin }.to_bits();
    if found.abs_diff(expected.to_bits(32)) <= tolerance.to_bits(32).max(0) as u64 {
        return Ok(());
    }
    let found = Decimal::from_bits(found >> 16, 16);
    Err(error!(
        Expectation,
        "expected body {number} to have {fact} {expected} within {tolerance}, found {found}"
    ))
}

fn find(mut bodies: impl Iterator<Item = Body>, number: u32) -> Result<Body, Error> {
    (bodies.find(|body| body.number == number))
        .ok_or_else(|| error!(Expectation, "expected body {number}, found none of that number"))
}

/// With 16 fraction bits.
fn length(vector: [I32F32; 2]) -> i64 {
    let [x, y] = vector.map(|part| part.to_bits().unsigned_abs() >> 16);
    x.saturating_mul(x).saturating_add(y.saturating_mul(y)).isqrt() as i64
}
