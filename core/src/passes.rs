//! The passes that a world of sand can do without, as the header's `without` line names them.

use core::fmt;
use core::str::FromStr;

use crate::text::Words;
use crate::{Error, Size};

const NAMES: [&str; 3] = ["flow", "air", "pieces"];

/// A set of the sand's costly passes. It prints as their names, parted by spaces.
///
/// ```
/// use siltbox_core::Passes;
///
/// assert_eq!("pieces,flow".parse(), Ok(Passes::FLOW.and(Passes::PIECES)));
/// assert_eq!(Passes::ALL.to_string(), "flow air pieces");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Passes(pub(crate) u8);

impl Passes {
    /// No pass.
    pub const NONE: Self = Self(0);
    /// Liquids with momentum and pressure.
    pub const FLOW: Self = Self(1);
    /// The pressure of gases, and wind.
    pub const AIR: Self = Self(2);
    /// Solids that fall.
    pub const PIECES: Self = Self(4);
    /// All three.
    pub const ALL: Self = Self(7);

    /// These and the others.
    #[must_use]
    pub const fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    /// Whether these include all of the others.
    pub const fn contains(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }

    /// Reads one name or more, up to the end of the line. Commas part them as spaces do.
    pub(crate) fn parse(words: &mut Words<'_>) -> Result<Self, Error> {
        let mut passes = Self::NONE;
        while passes == Self::NONE || !words.is_empty() {
            let word = words.word("name of a pass")?;
            for name in word.split(',').filter(|name| !name.is_empty()) {
                let choices = NAMES.into_iter().zip([Self::FLOW, Self::AIR, Self::PIECES]);
                let mut name = Words::new(name, Size::default());
                passes = passes.and(name.choose("pass", choices, |choice| choice.0)?.1);
                name.finish()?;
            }
        }
        Ok(passes)
    }
}

impl FromStr for Passes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(&mut Words::new(text, Size::default()))
    }
}

impl fmt::Display for Passes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = (0..).zip(NAMES).filter(|(bit, _)| self.0 >> bit & 1 != 0);
        names
            .enumerate()
            .try_for_each(|(nth, (_, name))| write!(f, "{}{name}", if nth == 0 { "" } else { " " }))
    }
}
