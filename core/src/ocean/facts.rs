//! What can be read from the ocean: by a program, and by a script's `expect`.

use fixed::types::I48F16;

use super::Ocean;
use super::shark::ANYWHERE;
use crate::Error;
use crate::math::{Cells, Decimal, Vec3};
use crate::text::{Words, expect};

pub(super) const FACTS: &[&str] = &["fish", "sharks", "diver", "speed", "altitude"];

/// The diver or a fish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Swimmer {
    /// x, y and z, in units. The surface is at z = 0.
    pub position: [I48F16; 3],
    /// In units a second.
    pub velocity: [Cells; 3],
    /// The z of the floor below.
    pub seabed: Cells,
}

/// A shark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shark {
    /// x, y and z of its middle, in units.
    pub position: [I48F16; 3],
}

impl Ocean<'_> {
    /// The diver.
    pub fn diver(&self) -> Swimmer {
        self.swimmer(self.diver.at, self.diver.velocity)
    }

    /// The fish, always in the same order.
    pub fn fish(&self) -> impl ExactSizeIterator<Item = Swimmer> {
        self.shoals.in_order().map(|fish| self.swimmer(fish.place(), fish.velocity()))
    }

    /// The sharks of the chunks that live.
    pub fn sharks(&self) -> impl Iterator<Item = Shark> {
        self.poses(ANYWHERE).map(|pose| Shark { position: self.position(pose.at) })
    }

    fn swimmer(&self, at: Vec3, velocity: Vec3) -> Swimmer {
        let seabed = self.sea().bed().sound(at.flat());
        Swimmer {
            position: self.position(at),
            velocity: [velocity.x, velocity.y, velocity.z],
            seabed,
        }
    }

    fn position(&self, at: Vec3) -> [I48F16; 3] {
        let [x, y] = self.diver.anchor;
        [(x, at.x), (y, at.y), (0, at.z)]
            .map(|(anchor, offset)| I48F16::from(anchor) + I48F16::from(offset))
    }

    pub(super) fn check(&self, fact: &str, words: &mut Words<'_>) -> Result<(), Error> {
        let diver = self.diver();
        match fact {
            "fish" => expect::count(fact, self.fish().len(), words),
            "sharks" => expect::count(fact, self.sharks().count(), words),
            "diver" => measure(["diver's x", "diver's y", "diver's z"], diver.position, words),
            "speed" => measure(["speed"], [self.diver.velocity.length().into()], words),
            _ => measure(["altitude"], [diver.position[2] - I48F16::from(diver.seabed)], words),
        }
    }
}

fn measure<const N: usize>(
    names: [&str; N],
    found: [I48F16; N],
    words: &mut Words<'_>,
) -> Result<(), Error> {
    let mut expected = [Decimal::ZERO; N];
    for (value, name) in expected.iter_mut().zip(names) {
        *value = words.decimal(name)?;
    }
    let tolerance = expect::tolerance(words, Words::decimal)?;
    for ((name, expected), found) in names.into_iter().zip(expected).zip(found) {
        if expected.to_bits(16).abs_diff(found.to_bits()) > tolerance.to_bits(16) as u64 {
            let found = Decimal::from_bits(found.to_bits(), 16);
            return Err(error!(
                Expectation,
                "expected the {name} to be {expected} within {tolerance}, found {found}"
            ));
        }
    }
    Ok(())
}
